# Each shared economy and report gets its published verdict, in a short loop or a proof that the independent checker accepts.
set -euo pipefail
answer=$(mktemp)
trap 'rm "$answer"' EXIT
for world in "$SHARED"/data/economies/*.json "$SHARED"/data/reports/*.json; do
  name=$(basename "$world" .json)
  case $world in
    *-fixed.json) expected="no loop" ;;
    */reports/*) expected="a positive loop" ;;
    *) grep -qE "^\| $name \|[^|]*\|[^|]*\| yes" "$SHARED/data/README.md" && expected="a positive loop" || expected="no loop" ;;
  esac
  for flag in --best ""; do
    "$OUTWIT" market loops "$world" $flag --json >"$answer" 2>/dev/null
    python3 -B "$SHARED/check/loop_answer.py" "$world" <"$answer" | grep -q "^$expected" || { echo "wrong: $name $flag"; exit 1; }
  done
  python3 -c 'import json, sys; sys.exit(any(len(loop["steps"]) > 12 for loop in json.load(sys.stdin)["loops"]))' <"$answer"
  echo "$name: $expected"
done
