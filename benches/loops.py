"""What `solver.py` needs for `market loops`: HiGHS on a world's pooled problem, and a map to search.

    python3 benches/loops.py map.json

writes the map: 400 exchanges with local prices, joined by plain travel. HiGHS is timed on its solve alone, in floating
point, and ignores travel: its verdict can be wrong.
"""

from __future__ import annotations

import json
import math
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

OUTWIT = os.environ.get("OUTWIT", str(Path(__file__).resolve().parent.parent / "target/release/outwit"))


def write_map(path: Path, side: int = 20, goods: int = 12) -> None:
    rng = random.Random(1)
    waves = [(rng.randint(20, 200), 6 * rng.random(), 6 * rng.random()) for _ in range(goods)]
    exchanges = []
    for x in range(side):
        for y in range(side):
            roads = [
                (a, b) for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if 0 <= a < side and 0 <= b < side
            ]
            trades: list[dict[str, Any]] = [{"to": f"{a},{b}"} for a, b in roads]
            for good in rng.sample(range(goods), 6):
                base, across, down = waves[good]
                price = base * (1 + 0.3 * math.sin(x / 5 + across) * math.sin(y / 5 + down)) * rng.uniform(0.93, 1.07)
                trades.append({"give": {"Honey": math.ceil(1.08 * price)}, "get": {f"Good {good}": 1}})
                trades.append({"give": {f"Good {good}": 1}, "get": {"Honey": math.floor(0.92 * price)}})
            exchanges.append({"name": f"{x},{y}", "trades": trades})
    listed = [{"name": f"Good {good}", "value": wave[0]} for good, wave in enumerate(waves)]
    path.write_text(json.dumps({"goods": [{"name": "Honey"}, *listed], "exchanges": exchanges}))


def highs(path: Path) -> tuple[str, float]:
    """Looks for prices of at least 1 at which no trade gains."""
    import highspy

    world = json.loads(
        subprocess.run([OUTWIT, "market", "convert", path, "--json"], capture_output=True, check=True).stdout
    )
    index = {good["name"]: at for at, good in enumerate(world["goods"])}
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    for _ in index:
        solver.addCol(1.0, 1.0, highspy.kHighsInf, 0, [], [])
    for trade in (trade for exchange in world["exchanges"] for trade in exchange["trades"]):
        change = {good: trade["get"].get(good, 0) - trade["give"].get(good, 0) for good in trade["give"] | trade["get"]}
        solver.addRow(-highspy.kHighsInf, 0.0, len(change), [index[good] for good in change], list(change.values()))
    start = time.perf_counter()
    solver.run()
    seconds = time.perf_counter() - start
    status = solver.modelStatusToString(solver.getModelStatus())
    return {"Optimal": "none", "Infeasible": "loop"}.get(status, "gave up"), seconds


if __name__ == "__main__":
    write_map(Path(sys.argv[1]))
