"""Times the brief's round robin against the C baseline, a default evolution, and the two learning players.

Usage: python3 benches/rps_speed.py OUTWIT [GAMES.csv]
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MOVES = ["rock", "paper", "scissors"]


def random_program(rng: random.Random) -> str:
    """Twenty different rules: a default, and others of one to three rounds."""
    rules = {f"-> {rng.choice(MOVES)}"}
    while len(rules) < 20:
        rounds = " ".join(f"{rng.choice(MOVES)},{rng.choice(MOVES)}" for _ in range(rng.randint(1, 3)))
        rules.add(f"{rounds} -> {rng.choice(MOVES)}")
    return "\n".join(sorted(rules)) + "\n"


def timed(command: list[str], runs: int) -> tuple[float, str]:
    """The least wall time of the whole process, and what it printed."""
    times, printed = [], ""
    for _ in range(runs):
        start = time.perf_counter()
        printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        times.append(time.perf_counter() - start)
    return min(times), printed


def round_robin(rps: list[str], folder: Path) -> None:
    rng = random.Random(1)
    files = [str(folder / f"{number}.rps") for number in range(100)]
    for file in files:
        Path(file).write_text(random_program(rng))
    baseline = str(folder / "baseline")
    subprocess.run(["cc", "-O3", "-march=native", Path(__file__).with_name("rps.c"), "-o", baseline], check=True)
    ours = [*rps, "tournament", *files, "--threads=1", "--json"]
    commands = [[baseline, "9", "1000", *files], [*ours, "--seed=1"], [*ours, "--exact"]]
    # In turns, so that a busy spell of the machine weighs on all alike.
    turns = [[timed(command, 1) for command in commands] for _ in range(7)]
    (base, printed), *best = (min(runs) for runs in zip(*turns, strict=True))
    expected = {file: float(score) for file, score in (line.rsplit(" ", 1) for line in printed.splitlines())}
    print(f"round robin, baseline: {base * 1000:.0f} ms")
    for name, (seconds, printed) in zip(["sampled", "exact"], best, strict=True):
        gap = max(abs(row["score"] - expected[row["player"]]) for row in json.loads(printed)["ranking"])
        print(
            f"round robin, {name}: {seconds * 1000:.1f} ms, {base / seconds:.1f} times as fast; scores within {gap:.3f}"
        )
        if gap > 0.05:
            sys.exit("the scores are not the baseline's")


def main() -> None:
    rps = [sys.argv[1], "rps"]
    with tempfile.TemporaryDirectory() as folder:
        # First, so that the peak memory is theirs and not the compiler's.
        evolve = [*rps, "evolve", "--out", f"{folder}/run", "--force", "--seed=1", "--threads=1"]
        people = [
            ["--humans", file, f"--fitness={fitness}"] for file in sys.argv[2:] for fitness in ["tournament", "humans"]
        ]
        for flags in [[], *people]:
            seconds, _ = timed(evolve + flags, 1)
            peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
            print(f"evolve {' '.join(flags[2:])}: {seconds:.1f} s, at most {peak:.0f} MB")
        round_robin(rps, Path(folder))
    for player in ["reader", "champion"]:
        for variant in ["classic", "spock"]:
            match = ["match", player, "random", "--rounds=1000", "--games=30", "--seed=1", "--threads=1"]
            seconds, _ = timed([*rps, *match, "--variant", variant], 3)
            print(f"{player}, {variant}: {seconds / 30_000 * 1e6:.1f} µs a move")


if __name__ == "__main__":
    main()
