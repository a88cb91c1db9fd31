"""Checks the binary against the published cases. Usage: puzzles.py OUTWIT FOLDER"""

import csv
import itertools
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

OUTWIT, FOLDER = sys.argv[1], Path(sys.argv[2])


def run(*arguments: object, given: str = "") -> str:
    command = [OUTWIT, "puzzle", *map(str, arguments)]
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def answer(*arguments: object) -> Any:
    return json.loads(run(*arguments, "--json"))


def lines(*numbers: int) -> str:
    return "".join(f"{number}\n" for number in numbers)


def check_coins(case: Any) -> None:
    found = answer("coins", case["amount"], "--coins", ",".join(map(str, case["coins"])))
    assert (found["best"] and found["best"]["count"]) == case["fewest"], case
    assert found["ways"] == str(case["ways"]), case
    assert "canonical" not in case or found["canonical"] == case["canonical"], case


def check_wall(case: Any) -> None:
    row, masses = case["row"], case["masses"]
    assert answer("wall", "--row", row, *masses)["work"] == case["work"], case
    assert run("wall", "--judge", given=lines(row, len(masses), *masses)) == case["stdout"] + "\n", case


def check_gift(case: Any) -> None:
    price, budgets, shares = case["price"], case["budgets"], case["shares"]
    found = answer("gift", "--price", price, *budgets)["shares"]
    assert (found and sorted(found)) == shares, case
    expected = lines(*shares) if shares else "IMPOSSIBLE\n"
    assert run("gift", "--judge", given=lines(len(budgets), price, *budgets)) == expected, case


def check_squares(width: int, height: int, minimum: int) -> float:
    start = time.perf_counter()
    best = answer("squares", width, height)["best"]
    seconds = time.perf_counter() - start
    tiles = best["tiles"]
    assert best["proven"] and best["count"] == len(tiles) == minimum, (width, height, best)
    assert sum(side * side for _, _, side in tiles) == width * height, (width, height)
    assert all(0 <= x < x + side <= width and 0 <= y < y + side <= height for x, y, side in tiles), (width, height)
    for (x, y, side), (u, v, other) in itertools.combinations(tiles, 2):
        assert x + side <= u or u + other <= x or y + side <= v or v + other <= y, (width, height)
    return seconds


def main() -> None:
    for name, check in [("coins", check_coins), ("wall", check_wall), ("gift", check_gift)]:
        cases = [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text().splitlines()]
        for case in cases:
            check(case)
        print(f"{name}: {len(cases)} cases agree")
    with (FOLDER / "squares.csv").open() as file:
        times = [check_squares(int(r["width"]), int(r["height"]), int(r["minimum"])) for r in csv.DictReader(file)]
    print(f"squares: {len(times)} cases agree and are proven; {sum(times):.0f} s in all, {max(times):.2f} s at most")


if __name__ == "__main__":
    main()
