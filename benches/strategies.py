"""Every market strategy against every other, two at a time, on the built-in worlds at levels 2 and 5.

cargo build --release && python3 benches/strategies.py
"""

from __future__ import annotations

import json
import os
import subprocess
from itertools import combinations
from pathlib import Path

OUTWIT = os.environ.get("OUTWIT", str(Path(__file__).resolve().parent.parent / "target/release/outwit"))
STRATEGIES = ["random", "explorer", "greedy", "positional", "loop", "planner"]
WORLDS = {"sicily": [], "fair": [], "catane": ["--wallet", "1000 Honey + 50 Monkey Wrench"]}
GAMES = 400


def main() -> None:
    print("| World, level | Strategy |", " | ".join(STRATEGIES), "|\n|---|---|" + "--:|" * len(STRATEGIES))
    for world, flags in WORLDS.items():
        for level in (2, 5):
            wins = {}
            for a, b in combinations(STRATEGIES, 2):
                game = f"market simulate {world} --level {level} --games {GAMES} -s 1 --players {a},{b} --json"
                result = json.loads(
                    subprocess.run([OUTWIT, *game.split(), *flags], capture_output=True, check=True).stdout
                )
                wins[a, b], wins[b, a] = (f"{100 * row['win_rate']:.0f}" for row in result["strategies"][:2])
            for own in STRATEGIES:
                title = f"{world}, {level}" if own == STRATEGIES[0] else ""
                print(
                    f"| {title} | {own} |",
                    " | ".join(wins.get((own, other), "") for other in STRATEGIES),
                    "|",
                    flush=True,
                )


if __name__ == "__main__":
    main()
