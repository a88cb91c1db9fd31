# The loop runner and the planner win on the shared worlds whose loop the starting wallet can start.
set -euo pipefail
for world in course/full-size reports/same-shop reports/kept-tool reports/two-ingredients; do
  for thinker in loop planner; do
    "$OUTWIT" market simulate "$SHARED/data/$world.json" --level 2 --games 200 -s 1 --players $thinker,random,explorer --json |
      python3 -c '
import json, sys
row = json.load(sys.stdin)["strategies"][0]
print(sys.argv[1], row["strategy"], "wins", row["win_rate"], "with", row["mean_value"])
sys.exit(row["win_rate"] < 0.95 or ("full-size" in sys.argv[1] and row["strategy"] == "planner" and row["mean_value"] < 1e9))' $world
  done
done

# Under all the rules, on the one course world with supplies. It takes games, the least win rate, and seats.
wins() {
  "$OUTWIT" market simulate "$SHARED/data/course/course-01.json" --games "$1" -s 1 --players "$3" --json |
    python3 -c '
import json, sys
row = json.load(sys.stdin)["strategies"][0]
print("course-01", row["strategy"], "wins", row["win_rate"], "at level 5")
sys.exit(row["win_rate"] < float(sys.argv[1]))' "$2"
}
wins 100 0.75 loop,random
# champion wins 65% of these games. Twenty are few, so the floor leaves room for a change of luck.
wins 20 0.6 champion,planner,loop,greedy,positional,random
