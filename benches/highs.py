"""Speed baseline and second opinion: an exported economy put to HiGHS (pip install highspy), in floating point.

    python3 benches/highs.py verdict|sales|items read.json

HiGHS keeps its basis from one question to the next. The time printed leaves out reading and posing.
"""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Collection
from fractions import Fraction
from pathlib import Path

import highspy

INFINITE = highspy.kHighsInf


class Economy:
    """What each trade of an export adds to each good, by its key."""

    def __init__(self, path: Path) -> None:
        data = json.loads(path.read_text(encoding="utf-8"))
        self.currency: str = data.get("currency", "")
        self.changes: dict[str, dict[str, float]] = {}
        for trade in data["trades"]:
            give, get = trade.get("give", {}), trade.get("get", {})
            net = {good: Fraction(get.get(good, 0)) - Fraction(give.get(good, 0)) for good in give | get}
            self.changes[trade["key"]] = {good: float(amount) for good, amount in net.items() if amount}
        self.goods = {good for change in self.changes.values() for good in change}


class Prices:
    """The prices, none below `floor`, at which no trade gains but those set aside."""

    def __init__(self, economy: Economy, aside: Collection[str] = (), floor: float = 0) -> None:
        self.column = {good: index for index, good in enumerate(sorted(economy.goods))}
        self.solver = highspy.Highs()
        self.solver.setOptionValue("output_flag", False)
        self.solver.setOptionValue("threads", 1)
        for good in self.column:
            self.solver.addVar(*((1, 1) if good == economy.currency and not floor else (floor, INFINITE)))
        for key, change in economy.changes.items():
            if key not in aside and change:
                self.solver.addRow(
                    -INFINITE, 0, len(change), [self.column[good] for good in change], list(change.values())
                )
        self.seconds = 0.0

    def exist(self) -> bool:
        began = time.perf_counter()
        self.solver.run()
        self.seconds += time.perf_counter() - began
        return bool(self.solver.getModelStatus() == highspy.HighsModelStatus.kOptimal)

    def least(self, weights: dict[str, float]) -> float:
        for good, weight in weights.items():
            self.solver.changeColCost(self.column[good], weight)
        value = float(self.solver.getObjectiveValue()) if self.exist() else -INFINITE
        for good in weights:
            self.solver.changeColCost(self.column[good], 0)
        return value


def lone_sales(economy: Economy, aside: Collection[str] = ()) -> tuple[dict[str, float], float]:
    """For each sale, what it pays over the least that its goods cost without any sale; and the seconds taken."""
    sales = {key: change for key, change in economy.changes.items() if change.get(economy.currency, 0) > 0}
    prices, multiples = Prices(economy, {*sales, *aside}), {}
    for key, change in sales.items():
        cost = -prices.least({good: amount for good, amount in change.items() if good != economy.currency})
        if key not in aside and cost < INFINITE:
            multiples[key] = change[economy.currency] / cost if cost > 1e-12 else INFINITE
    return multiples, prices.seconds


def items(economy: Economy, aside: Collection[str] = ()) -> tuple[dict[str, tuple[float, float]], float]:
    """Each good's worth and cost; and the seconds taken."""
    prices = Prices(economy, aside)
    worths = {good: prices.least({good: 1}) for good in prices.column}
    return {good: (worth, -prices.least({good: -1})) for good, worth in worths.items()}, prices.seconds


if __name__ == "__main__":
    question, read = sys.argv[1], Economy(Path(sys.argv[2]))
    if question == "verdict":
        fair = Prices(read, floor=1)
        print("no loop" if fair.exist() else "a loop, or no answer", f"in {fair.seconds:.4f} s")
    elif question == "sales":
        found, seconds = lone_sales(read)
        gaining = sum(multiple > 1 + 1e-9 for multiple in found.values())
        print(f"{gaining} of {len(found)} sales gain alone, in {seconds:.3f} s")
    else:
        values, seconds = items(read)
        print(f"{len(values)} goods valued in {seconds:.3f} s")
