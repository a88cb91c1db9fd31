"""Turns a second of `outwit market simulate --players random`, whole process, beside the C baselines in the same run.

    cargo build --release && python3 benches/market.py [WORLD...]

Without worlds, it takes `sicily` and generates one of the brief's full size and two small ones.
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

ROOT = Path(__file__).resolve().parent.parent
OUTWIT = os.environ.get("OUTWIT", str(ROOT / "target/release/outwit"))
SHAPES = {"full": (20, 100, 100), "small": (3, 4, 3), "tiny": (3, 3, 2)}
# For each level: its baseline, and the games times teddies of a run.
BASELINES = {5: ("market_full", 20_000), 1: ("market", 60_000)}
UNLIMITED = 2**64 - 1


def run(*command: object, given: str = "") -> str:
    return subprocess.run(
        [str(word) for word in command], input=given, capture_output=True, text=True, check=True
    ).stdout


def turns_a_second(*command: object, given: str = "") -> float:
    """By the process's own processor time, which a busy machine disturbs less than the clock."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    turns = json.loads(run(*command, given=given))["turns"]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return float(turns) / (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def baseline_input(path: Path) -> str:
    """The world as the list of numbers that the baselines read."""
    world = json.loads(run(OUTWIT, "market", "convert", path, "--json"))
    places = [exchange["name"] for exchange in world["exchanges"]]
    goods = [good["name"] for good in world["goods"]]
    numbers = [len(goods), len(places), places.index(world["start"])]
    for good in world["goods"]:
        numbers += [good["value"], world["wallet"].get(good["name"], 0)]
    for exchange in world["exchanges"]:
        numbers.append(len(exchange["trades"]))
        for trade in exchange["trades"]:
            numbers.append(places.index(trade.get("to", exchange["name"])))
            numbers += [trade[side].get(good, 0) for good in goods for side in ("give", "get")]
    numbers += [good.get("supply", UNLIMITED) for good in world["goods"]]
    return " ".join(map(str, numbers))


def measure(folder: Path, world: Path, level: int, teddies: int, repeats: int) -> tuple[float, float]:
    """The best rate of C and of outwit, taken in turn."""
    baseline, seats = BASELINES[level]
    games, numbers = seats // teddies, baseline_input(world)
    flags = f"--players random -n {teddies} --games {games} --level {level} --threads 1 -s 1 --json".split()
    theirs, ours = [], []
    for _ in range(repeats):
        theirs.append(turns_a_second(folder / baseline, teddies, 1000, games, given=numbers))
        ours.append(turns_a_second(OUTWIT, "market", "simulate", world, *flags))
    return max(theirs), max(ours)


def generated(folder: Path, name: str) -> Path:
    goods, exchanges, trades = SHAPES[name]
    shape = ["--goods", goods, "--exchanges", exchanges, "--trades", trades]
    run(OUTWIT, "market", "generate", *shape, "-s", 1, "-o", folder / f"{name}.json")
    return folder / f"{name}.json"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="*", type=Path)
    parser.add_argument("--repeats", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for baseline, _ in BASELINES.values():
            source = ROOT / f"benches/{baseline}.c"
            run(os.environ.get("CC", "cc"), "-O3", "-march=native", source, "-o", folder / baseline)
        worlds = arguments.worlds or [Path("sicily"), *(generated(folder, shape) for shape in SHAPES)]
        print("| World | Teddies | Level 5: C | outwit | Ratio | Level 1: C | outwit | Ratio |\n|---|" + "--:|" * 7)
        ratios: dict[int, list[float]] = {level: [] for level in BASELINES}
        for world in worlds:
            for teddies in (2, 20):
                cells = []
                for level in BASELINES:
                    theirs, ours = measure(folder, world, level, teddies, arguments.repeats)
                    ratios[level].append(ours / theirs)
                    cells.append(f"{theirs / 1e6:.1f} | {ours / 1e6:.1f} | {ours / theirs:.2f}×")
                print(f"| {world.stem} | {teddies} | {' | '.join(cells)} |", flush=True)
        means = map(statistics.geometric_mean, ratios.values())
        print("| Geometric mean | | | | {:.2f}× | | | {:.2f}× |".format(*means))


if __name__ == "__main__":
    main()
