"""Who beats whom in the market, as Markdown.

    cargo build --release && python3 benches/strategies.py table|duels|loop [WORLD...]

`table` seats six strategies at once, `duels` sets `champion` against each other one, and `loop` sets `loop` against
`random`. Each is played at levels 3 and 5, on the worlds given and on some built-in and generated ones.
"""

from __future__ import annotations

import argparse
import json
import os
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

OUTWIT = os.environ.get("OUTWIT", str(Path(__file__).resolve().parent.parent / "target/release/outwit"))
TABLE = ["champion", "planner", "loop", "greedy", "positional", "random"]
OTHERS = [*TABLE[1:], "explorer", "single"]


def outwit(*arguments: object) -> str:
    return subprocess.run([OUTWIT, "market", *map(str, arguments)], capture_output=True, text=True, check=True).stdout


def wins(world: Path, level: int, players: list[str], games: int) -> list[float]:
    """The percentage of games that each player wins."""
    flags = f"--level {level} --games {games} --players {','.join(players)} --threads 1 -s 1 --json".split()
    rows = json.loads(outwit("simulate", world, *flags))["strategies"]
    return [100 * row["win_rate"] for row in rows[: len(players)]]


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def row(contest: str, world: Path, level: int, games: int) -> list[float]:
    if contest == "table":
        return wins(world, level, TABLE, games)
    if contest == "duels":
        return [wins(world, level, ["champion", other], games)[0] for other in OTHERS]
    return wins(world, level, ["loop", "random"], games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contest", choices=["table", "duels", "loop"])
    parser.add_argument("worlds", nargs="*", type=Path)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--generated", type=int, default=3, help="how many worlds to generate, from seed 1 on")
    parser.add_argument("--built-in", nargs="*", type=Path, default=[Path("sicily"), Path("fair")])
    arguments = parser.parse_args()
    columns = {"table": TABLE, "duels": OTHERS, "loop": ["loop", "random"]}[arguments.contest]
    print(f"| World | Level | {' | '.join(columns)} | Seconds |\n|---|--:|" + "--:|" * (len(columns) + 1))
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        worlds = [*arguments.built_in, *arguments.worlds]
        for seed in range(1, arguments.generated + 1):
            worlds.append(Path(folder, f"generated-{seed}.json"))
            outwit("generate", "-s", seed, "-o", worlds[-1])
        for world in worlds:
            for level in (3, 5):
                before = processor_time()
                rows.append(row(arguments.contest, world, level, arguments.games))
                cells = " | ".join(f"{rate:.0f}" for rate in rows[-1])
                print(f"| {world.stem} | {level} | {cells} | {processor_time() - before:.1f} |", flush=True)
    means = " | ".join(f"{statistics.mean(column):.0f}" for column in zip(*rows, strict=True))
    print(f"| Mean | | {means} | |")


if __name__ == "__main__":
    main()
