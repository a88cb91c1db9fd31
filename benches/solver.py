"""The solver beside HiGHS, as Markdown: outwit's whole process against HiGHS's solve alone, in the same run.

    pip install highspy && cargo build --release && python3 benches/solver.py [DATA]

DATA is a folder of real economies, with `economies/*.json` and `minecraft/{servers,packs}`. Without it only the
generated shapes are run. Each time is the best of `--repeats` runs, and the two sides take turns.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import highs
import loops
import shapes


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    answer: Any


def outwit(*arguments: str | Path) -> Run:
    """Memory is measured by GNU time, as a child of Python would be charged with Python's own."""
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", loops.OUTWIT, *arguments, "--json"], capture_output=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode > 1:
        raise SystemExit(done.stderr.decode())
    answer = json.loads(done.stdout)
    if any(note["code"] == "time-limit" for note in answer.get("notes", [])):
        raise SystemExit(f"the time limit cut short {arguments}")
    return Run(seconds, int(done.stderr.split()[-1]) / 1000, answer)


def highs_verdict(read: highs.Economy) -> tuple[str, float]:
    prices = highs.Prices(read, floor=1)
    return ("none" if prices.exist() else "loop"), prices.seconds


class Bench:
    def __init__(self, folder: Path, repeats: int) -> None:
        self.folder = folder
        self.repeats = repeats

    def shape(self, name: str, goods: int, suffix: str, mispriced: float = 0) -> Path:
        return shapes.write(self.folder / f"{name}{suffix}", shapes.rows(name, goods, mispriced))

    def best(self, *arguments: str | Path) -> Run:
        return min((outwit(*arguments) for _ in range(self.repeats)), key=lambda run: run.seconds)

    def race(self, ours: Callable[[], Run], theirs: Callable[[], tuple[Any, float]]) -> tuple[Run, Any, float]:
        turns = [(ours(), *theirs()) for _ in range(self.repeats)]
        run = min((turn[0] for turn in turns), key=lambda run: run.seconds)
        return run, turns[0][1], min(turn[2] for turn in turns)

    def verdict(self, name: str, world: Path, baseline: Callable[[], tuple[str, float]]) -> float:
        run, theirs, seconds = self.race(partial(outwit, "market", "loops", world), baseline)
        found = run.answer["loops"]
        ours = f"loop of {len(found[0]['steps'])}" if found else "none"
        print(f"| {name} | {ours} | {run.seconds:.3f} | {theirs} | {seconds:.4f} | {seconds / run.seconds:.3g} |")
        return seconds / run.seconds

    def verdicts(self, worlds: list[Path]) -> None:
        print("| `market loops` | outwit | Seconds | HiGHS | Seconds | Times as fast |\n|---|---|--:|---|--:|--:|")
        speeds = []
        for name, goods in [("flat", 19_000), ("tiers", 19_000), ("ring", 19_000), ("web", 1_900)]:
            baseline = partial(highs_verdict, highs.Economy(self.shape(name, goods, ".json")))
            speeds.append(self.verdict(f"`{name}`, {goods:,} goods", self.shape(name, goods, ".csv"), baseline))
        print(f"| Geometric mean of those | | | | | {statistics.geometric_mean(speeds):.2f} |")
        loops.write_map(self.folder / "map.json")
        for world in [*worlds, self.folder / "map.json"]:
            self.verdict(world.stem, world, partial(loops.highs, world))

    def servers(self, minecraft: Path) -> None:
        print("\n| Server | `economy` | Seconds | HiGHS | Seconds | Times as fast |\n|---|---|--:|---|--:|--:|")
        expected = json.loads((minecraft / "expected.json").read_text())
        for server in ["danish", "default-shop"]:
            files = [minecraft / "servers" / server, minecraft / "packs" / expected[server]["pack"]]
            export = self.folder / "read.json"
            subprocess.run([loops.OUTWIT, "economy", "export", *files, "-o", export], capture_output=True, check=True)
            read = highs.Economy(export)
            culprits = {exploit["culprit"] for exploit in outwit("economy", "check", *files).answer["exploits"]}
            questions: list[tuple[str, str, Callable[[], tuple[Any, float]]]] = [
                ("check", "sales", partial(highs.lone_sales, read)),
                ("items", "items", partial(highs.items, read, culprits)),
            ]
            for verb, question, baseline in questions:
                run, _, seconds = self.race(partial(outwit, "economy", verb, *files), baseline)
                speed = seconds / run.seconds
                print(f"| {server} | `{verb}` | {run.seconds:.3f} | `{question}` | {seconds:.3f} | {speed:.1f} |")

    def growth(self) -> None:
        print("\n| `economy check` | Goods | Exploits | Seconds | MB | Time, × the row above | Memory, likewise |")
        print("|---|--:|--:|--:|--:|--:|--:|")
        sizes = [1_900, 19_000]
        shapes = [("flat", 0.1, sizes), ("tiers", 0.02, [*sizes, 95_000]), ("ring", 0.0005, sizes)]
        for (ending, form), (name, mispriced, counts) in product([(".json", "export"), (".csv", "CSV")], shapes):
            last = None
            for goods in counts:
                run = self.best("economy", "check", self.shape(name, goods, ending, mispriced))
                more = f"{run.seconds / last.seconds:.1f} | {run.megabytes / last.megabytes:.1f}" if last else "|"
                figures = f"{goods:,} | {len(run.answer['exploits']):,} | {run.seconds:.3f} | {run.megabytes:.0f}"
                print(f"| `{name}`, {mispriced} mispriced, {form} | {figures} | {more} |")
                last = run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), arguments.repeats)
        bench.verdicts(sorted(arguments.data.glob("economies/*.json")) if arguments.data else [])
        if arguments.data:
            bench.servers(arguments.data / "minecraft")
        bench.growth()


if __name__ == "__main__":
    main()
