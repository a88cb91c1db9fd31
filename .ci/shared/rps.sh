# Rock-paper-scissors against the recorded people: evolution and the reader, each on people held out.
set -euo pipefail
adaptive="$SHARED/data/rps/adaptive_bots.csv" fixed="$SHARED/data/rps/fixed_bots.csv"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# at_least NAME LEAST KEY...: checks the number at those keys of the JSON on standard input.
at_least() {
  python3 -c '
import json, sys
name, least, *keys = sys.argv[1:]
found = json.load(sys.stdin)
for key in keys:
    found = found[int(key) if key.isdigit() else key]
print(f"{name}: {found:+.3f} (at least {least})")
sys.exit(found < float(least))' "$@"
}

"$OUTWIT" rps sweep --humans "$adaptive" --fitness humans --seed 1 --json |
  at_least "evolved on people, five folds" 0.19 table 0 score
"$OUTWIT" rps fit-reader "$adaptive" "$fixed" --folds 5 --json |
  at_least "reader, five folds" 0.36 whole score

# What is shipped is what its command makes.
"$OUTWIT" rps fit-reader "$adaptive" "$fixed" --out "$scratch/prior.txt"
cmp "$scratch/prior.txt" src/rps/players/reader/prior.txt
"$OUTWIT" rps evolve --out "$scratch/run" --fitness humans --humans "$adaptive" --generations 100 --seed 1 > /dev/null
grep -v '^#' src/rps/players/evolved.rps | cmp - "$scratch/run/best.rps"
echo "the shipped prior and program are reproduced"
