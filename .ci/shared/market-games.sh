# Every shared world plays at every level, trades happen, and the log passes both referees.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
games=0
for world in "$SHARED"/data/course/*.json "$SHARED"/data/economies/*.json; do
  # Where no first trade is affordable, take the wallet that the warning suggests.
  wallet=$("$OUTWIT" market play "$world" --level 1 -m 0 -s 1 2>&1 >/dev/null | sed -n 's/.*try --wallet "\(.*\)"$/\1/p')
  for level in 0 1 2 3 4 5; do
    "$OUTWIT" market play "$world" --level $level --players random,explorer,greedy -s $level --json \
      ${wallet:+--wallet "$wallet"} --log "$work/log" >"$work/end" 2>"$work/notes" || { cat "$work/notes"; exit 1; }
    python3 -B "$SHARED/check/game_log.py" "$work/log" | grep -q "'trade'" || { echo "failed: $world, level $level"; exit 1; }
    "$OUTWIT" market replay "$work/log" --json | cmp - "$work/end"
    games=$((games + 1))
  done
done
echo "$games logs follow the rules"
