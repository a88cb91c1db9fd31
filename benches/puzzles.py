"""Times the puzzles at their limits, process start included. Usage: puzzles.py OUTWIT [--sweep]

With --sweep, it times every rectangle whose long side is from 91 to 120 instead.
"""

import json
import random
import subprocess
import sys
import time


def timed(arguments: str, given: str = "") -> tuple[float, bytes]:
    command, data = [sys.argv[1], "puzzle", *arguments.split()], given.encode()
    start = time.perf_counter()
    output = subprocess.run(command, input=data, capture_output=True, check=True).stdout
    return time.perf_counter() - start, output


def sweep() -> None:
    sides = [(width, height) for width in range(91, 121) for height in range(1, width + 1)]
    runs = [timed(f"squares {width} {height} --json") for width, height in sides]
    proven = sum(json.loads(output)["best"]["proven"] for _, output in runs)
    print(f"{proven} of {len(runs)} proven, {max(runs)[0]:.2f} s at most")


def limits() -> None:
    draws = random.Random(1)
    numbers = "\n".join(str(draws.randrange(10**9)) for _ in range(10**6))
    for arguments, given in [
        (f"coins {10**18} --coins 1,3,4", ""),
        ("wall --judge", f"1000 {10**6} {numbers}"),
        ("gift --judge", f"{10**6} {10**14} {numbers}"),
        ("search - --seed 1", "".join(f"s{state} -> s{state + 1} 1\n" for state in range(10**6))),
    ]:
        print(f"{arguments}: {timed(arguments, given)[0]:.3f} s")
    seconds, output = timed("squares 10000 9999 --json")
    best = json.loads(output)["best"]
    print(f"squares 10000 9999: {best['count']} squares, at least {best['at_least']}, {seconds:.3f} s")


if __name__ == "__main__":
    if "--sweep" in sys.argv:
        sweep()
    else:
        limits()
