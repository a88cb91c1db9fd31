"""Who beats whom in the market, as Markdown.

    cargo build --release && python3 benches/strategies.py table|duels|loop|time [WORLD...]

`table` seats six strategies at once, `duels` sets `champion` against each other one, and `loop` sets `loop` against
`random` where it has a loop to run, and counts the games that it wins and those that it ends above `random`. Each is
played at levels 3 and 5, on the worlds given and on some built-in and generated ones. A duel is told as the wins of
`champion`, then of its opponent; the rest are Swiper's. `time` gives the milliseconds of processor time of the table of
six: for the thinking before a batch, and then for each game.
"""

from __future__ import annotations

import argparse
import json
import os
import resource
import statistics
import subprocess
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

OUTWIT = os.environ.get("OUTWIT", str(Path(__file__).resolve().parent.parent / "target/release/outwit"))
TABLE = ["champion", "planner", "loop", "greedy", "positional", "random"]
OTHERS = [*TABLE[1:], "explorer", "single"]
COLUMNS = {
    "table": [*TABLE, "swiper"],
    "duels": OTHERS,
    "loop": ["loop", "random", "swiper", "loop above random"],
    "time": ["Before the batch", "Each game"],
}

# The numbers of a cell.
Cell = tuple[float, ...]


def outwit(*arguments: object) -> str:
    return subprocess.run([OUTWIT, "market", *map(str, arguments)], capture_output=True, text=True, check=True).stdout


@dataclass
class Games:
    world: Path
    level: int
    count: int
    seed: int

    def simulate(self, players: list[str], field: str) -> dict[str, float]:
        flags = f"--level {self.level} --games {self.count} -s {self.seed} --threads 1 --json".split()
        rows = json.loads(outwit("simulate", self.world, "--players", ",".join(players), *flags))["strategies"]
        return {row["strategy"]: row[field] for row in rows}

    def wins(self, players: list[str]) -> dict[str, float]:
        """The percentage of games that each player wins, and Swiper."""
        return {"swiper": 0.0} | {name: 100 * rate for name, rate in self.simulate(players, "win_rate").items()}

    def ends_above(self, one: str, other: str) -> float:
        """The percentage of their games in which one player ends above the other, wherever Swiper is."""
        flags = f"--players {one},{other} --level {self.level} -s {self.seed} --json".split()
        endings = (json.loads(outwit("play", self.world, "--game", game, *flags)) for game in range(self.count))
        ranks = ({row["strategy"]: row["rank"] for row in ending["ranking"]} for ending in endings)
        return 100 * statistics.fmean(rank[one] < rank[other] for rank in ranks)

    def milliseconds(self) -> float:
        before = processor_time()
        self.wins(TABLE)
        return 1000 * (processor_time() - before)

    def row(self, contest: str) -> list[Cell]:
        if contest == "time":
            first = replace(self, count=1).milliseconds()
            each = (replace(self, count=self.count + 1).milliseconds() - first) / self.count
            return [(max(0, first - each),), (each,)]
        if contest == "duels":
            duels = {other: self.wins(["champion", other]) for other in OTHERS}
            return [(wins["champion"], wins[other]) for other, wins in duels.items()]
        if contest == "loop":
            wins = self.wins(["loop", "random"])
            return [(wins["loop"],), (wins["random"],), (wins["swiper"],), (self.ends_above("loop", "random"),)]
        wins = self.wins(TABLE)
        return [(wins[name],) for name in COLUMNS[contest]]


def can_start_a_loop(world: Path) -> bool:
    """With no loop to run, `loop` plays as `positional`."""
    alone = Games(world, level=3, count=1, seed=1)
    return len({alone.simulate([name], "mean_value")[name] for name in ("loop", "positional")}) > 1


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def told(row: list[Cell]) -> str:
    return " | ".join("–".join(f"{rate:.0f}" for rate in cell) for cell in row)


def mean(cells: tuple[Cell, ...]) -> Cell:
    return tuple(map(statistics.mean, zip(*cells, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contest", choices=list(COLUMNS))
    parser.add_argument("worlds", nargs="*", type=Path)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--generated", nargs="*", type=int, default=[61, 62, 63], help="seeds of worlds to generate")
    parser.add_argument("--built-in", nargs="*", type=Path, default=[Path("sicily"), Path("fair")])
    arguments = parser.parse_args()
    columns = COLUMNS[arguments.contest]
    print(f"| World | Level | {' | '.join(columns)} |\n|---|--:|" + "--:|" * len(columns))
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        worlds = [*arguments.built_in, *arguments.worlds]
        for seed in arguments.generated:
            worlds.append(Path(folder, f"generated-{seed}.json"))
            outwit("generate", "-s", seed, "-o", worlds[-1])
        for world in filter(can_start_a_loop, worlds) if arguments.contest == "loop" else worlds:
            for level in (3, 5):
                rows.append(Games(world, level, arguments.games, arguments.seed).row(arguments.contest))
                print(f"| {world.stem} | {level} | {told(rows[-1])} |", flush=True)
    print(f"| Mean | | {told([mean(column) for column in zip(*rows, strict=True)])} |")


if __name__ == "__main__":
    main()
