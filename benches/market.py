"""Turns a second of `outwit market simulate`, whole process, beside the C baseline in the same run.

    cargo build --release && python3 benches/market.py [WORLD...]

Without worlds, it generates one of the brief's full size and two small ones.
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUTWIT = os.environ.get("OUTWIT", str(ROOT / "target/release/outwit"))
SHAPES = {"full": (20, 100, 100), "small": (3, 4, 3), "tiny": (3, 3, 2)}


def run(*command: object, given: str = "") -> str:
    return subprocess.run(
        [str(word) for word in command], input=given, capture_output=True, text=True, check=True
    ).stdout


def turns_a_second(*command: object, given: str = "") -> float:
    start = time.perf_counter()
    turns = json.loads(run(*command, given=given))["turns"]
    return float(turns) / (time.perf_counter() - start)


def baseline_input(path: Path) -> str:
    """The world as the list of numbers that market.c reads."""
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
    return " ".join(map(str, numbers))


def measure(baseline: Path, world: Path, teddies: int, games: int, repeats: int) -> list[float]:
    """The best rate of C, then of outwit at level 1, on two threads, and at level 4, taken in turn."""
    numbers = baseline_input(world)
    ours = [OUTWIT, "market", "simulate", world, "--players", "random", "-n", teddies, "-s", 1, "--json"]
    rounds = [
        [
            turns_a_second(baseline, teddies, 1000, games // 2, given=numbers),
            turns_a_second(*ours, "--games", games, "--level", 1, "--threads", 1),
            turns_a_second(*ours, "--games", games, "--level", 1, "--threads", 2),
            turns_a_second(*ours, "--games", games // 20, "--level", 4, "--threads", 1),
        ]
        for _ in range(repeats)
    ]
    return [max(rates) for rates in zip(*rounds, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="*", type=Path)
    parser.add_argument("--seats", type=int, default=100_000, help="games times teddies in a run")
    parser.add_argument("--repeats", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder, "market")
        run(os.environ.get("CC", "cc"), "-O3", "-march=native", ROOT / "benches/market.c", "-o", baseline)
        worlds = arguments.worlds or [Path(folder, f"{name}.json") for name in SHAPES]
        if not arguments.worlds:
            for world, (goods, exchanges, trades) in zip(worlds, SHAPES.values(), strict=True):
                shape = ["--goods", goods, "--exchanges", exchanges, "--trades", trades]
                run(OUTWIT, "market", "generate", *shape, "-s", 1, "-o", world)
        print(
            "| World | Teddies | C, M turns/s | outwit | Ratio | Two threads | Level 4 |\n|---|--:|--:|--:|--:|--:|--:|"
        )
        ratios, speedups = [], []
        for world in worlds:
            for teddies in (2, 20):
                c, one, two, theft = measure(baseline, world, teddies, arguments.seats // teddies, arguments.repeats)
                ratios.append(one / c)
                speedups.append(two / one)
                cells = f"{c / 1e6:.1f} | {one / 1e6:.1f} | {one / c:.2f}× | {two / one:.2f}× | {theft / 1e6:.1f}"
                print(f"| {world.stem} | {teddies} | {cells} |", flush=True)
        means = map(statistics.geometric_mean, (ratios, speedups))
        print("| Geometric mean | | | | {:.2f}× | {:.2f}× | |".format(*means))


if __name__ == "__main__":
    main()
