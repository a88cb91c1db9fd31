"""Times the Python package: `simulate` beside the command line, and the environment beside PettingZoo's `rps_v2`.

python benches/python_package.py target/release/outwit

Needs a release build of outwit[pettingzoo], and pygame for `rps_v2`. The two sides take turns; medians are shown.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from outwit import market
from outwit.envs import market_env, rps_env
from pettingzoo.classic import rps_v2

RUNS = 5
STEPS = 20_000


def medians(*jobs: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> list[float]:
    def seconds(job: Callable[[], object]) -> float:
        start = clock()
        job()
        return clock() - start

    runs = [[seconds(job) for job in jobs] for _ in range(RUNS)]
    return [statistics.median(times) for times in zip(*runs, strict=True)]


def compare_simulate(binary: str, **terms: Any) -> None:
    command = [binary, "market", "simulate", "--json", *(f"--{key}={value}" for key, value in terms.items())]
    assert market.simulate(**terms).to_dict() == json.loads(subprocess.check_output(command))
    ours, theirs = medians(partial(market.simulate, **terms), partial(subprocess.check_output, command))
    print(f"simulate {terms}: Python {ours:.3f} s, command {theirs:.3f} s, ratio {ours / theirs:.2f}")


def step_at_random(env: Any) -> None:
    """The usual loop: observe, draw a legal action, step; and reset when the game ends."""
    env.reset(seed=1)
    for _ in range(STEPS):
        if not env.agents:
            env.reset()
        seen, _, terminated, truncated, info = env.last()
        mask = seen["action_mask"] if isinstance(seen, dict) else info.get("action_mask")
        env.step(None if terminated or truncated else env.action_space(env.agent_selection).sample(mask))


def main() -> None:
    compare_simulate(sys.argv[1], games=40_000, level=1, seed=5, threads=1)
    compare_simulate(sys.argv[1], games=10_000, level=5, seed=5, threads=2)
    envs = {
        "rps_v2.env()": rps_v2.env(),
        "rps_v2.raw_env()": rps_v2.raw_env(),
        "market_env()": market_env(),
        "market_env(flat=True)": market_env(flat=True),
        "market_env(players=[None, 'greedy'])": market_env(players=[None, "greedy"]),
        "outwit's rps_env(None)": rps_env(None),
    }
    times = medians(*(partial(step_at_random, env) for env in envs.values()), clock=time.process_time)
    for name, seconds in zip(envs, times, strict=True):
        print(f"{name}: {STEPS / seconds:,.0f} steps a second, {times[0] / seconds:.2f} times rps_v2.env()")


if __name__ == "__main__":
    main()
