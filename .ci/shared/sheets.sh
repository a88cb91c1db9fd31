# The real tables are each read, or answered with what to do; an oversized CSV file is refused within 1.5 GB.
set -euo pipefail
manual=$PWD/docs/sheets.md
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
ln -s "$SHARED"/data/sheets/* .

# Runs outwit, and requires this exit code and this text in what it prints.
expect() {
  local due=$1 text=$2 code=0
  shift 2
  "$OUTWIT" "$@" >output 2>&1 || code=$?
  [ "$code" = "$due" ] && grep -qF -- "$text" output || { echo "failed with $code: $*"; head -20 output; exit 1; }
}
doubts() { python3 -c 'import json; print(len(json.load(open("output"))["doubts"]))'; }

expect 0 '"clean"' economy check satisfactory.ods --json
expect 2 --column economy check no-economy.ods
expect 1 --column economy check crafting.xlsx
expect 1 --column economy check prosperous-recipes.csv
expect 1 --column economy check prosperous-prices.csv

sed -n '/^```toml$/,/^```$/p' "$manual" | grep -v '^```' >outwit.toml
"$OUTWIT" economy check --json >output 2>notes || [ $? = 1 ]
[ "$(doubts)" = 0 ] || { echo "the manual's outwit.toml leaves doubts"; exit 1; }
rm outwit.toml

python3 -c 'print("give,get\n" + "".join(f"{n % 97 + 2} Ore,Bar\n" for n in range(6_000_000)))' >huge.csv
(ulimit -v 1500000 && expect 2 limit market loops huge.csv && expect 2 limit economy check huge.csv)
echo "5 real tables are read or answered, and an oversized one is refused"
