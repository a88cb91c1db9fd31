"""Plays a player, and greenberg for comparison, against the 43 RoShamBo competition bots of OpenSpiel.

Usage: pip install open-spiel; python3 benches/roshambo.py OUTWIT [--player champion] [--matches 30]
"""

import argparse
import ctypes
import json
import math
import statistics
import subprocess
from collections.abc import Callable
from typing import Any

import pyspiel

ROUNDS = 1000
MOVES = ["rock", "paper", "scissors"]
GAME = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={ROUNDS})")

# From the state and the last round to a move; and from a seed to that, for one match.
Mover = Callable[[Any, tuple[int, int] | None], int]
Entrant = Callable[[int], Mover]


def served(process: "subprocess.Popen[str]") -> Entrant:
    """A player behind `outwit rps bot`."""

    def send(**message: object) -> None:
        print(json.dumps(message), file=process.stdin, flush=True)

    def move(_state: Any, last: tuple[int, int] | None) -> int:
        assert process.stdout
        send(event="turn", last=last and {"own": MOVES[last[0]], "opponent": MOVES[last[1]]})
        return MOVES.index(json.loads(process.stdout.readline())["move"])

    def start(seed: int) -> Mover:
        send(event="end")
        send(event="start", game="rps", variant="classic", rounds=ROUNDS, seed=seed)
        return move

    return start


def greenberg(_seed: int) -> Mover:
    bot = pyspiel.make_roshambo_bot(0, "greenberg", ROUNDS)
    return lambda state, _last: int(bot.step(state))


def play(entrant: Entrant, opponent: str, seed: int) -> float:
    """The entrant's wins less its losses in one match."""
    ctypes.CDLL(None).srandom(seed)
    move, bot = entrant(seed), pyspiel.make_roshambo_bot(1, opponent, ROUNDS)
    state, last = GAME.new_initial_state(), None
    for _ in range(ROUNDS):
        last = (move(state, last), int(bot.step(state)))
        state.apply_actions(list(last))
    return float(state.returns()[0])


def measure(entrant: Entrant, matches: int, seed: int) -> dict[str, tuple[float, float]]:
    """The mean return against each bot, with its standard error."""
    results = {}
    for number, opponent in enumerate(sorted(pyspiel.roshambo_bot_names())):
        returns = [play(entrant, opponent, seed + number * matches + match) for match in range(matches)]
        results[opponent] = (statistics.mean(returns), statistics.stdev(returns) / math.sqrt(matches))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outwit")
    parser.add_argument("--player", default="champion")
    parser.add_argument("--matches", type=int, default=30)
    parser.add_argument("--seed", type=int, default=5_000_000)
    options = parser.parse_args()
    command = [options.outwit, "rps", "bot", options.player]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        ours = measure(served(process), options.matches, options.seed)
    theirs = measure(greenberg, options.matches, options.seed)

    print(f"{'against':18} {options.player:>15} {'greenberg':>15}")
    for opponent in sorted(ours, key=lambda name: ours[name]):
        cells = [f"{mean:8.1f} ± {1.96 * error:4.1f}" for mean, error in (ours[opponent], theirs[opponent])]
        print(f"{opponent:18}", *cells)
    for name, results in [(options.player, ours), ("greenberg", theirs)]:
        means, errors = zip(*results.values(), strict=True)
        ahead = [opponent for opponent, (mean, error) in results.items() if mean + 1.96 * error < 0]
        spread = 1.96 * math.hypot(*errors) / len(errors)
        print(f"{name}: {statistics.mean(means):.1f} ± {spread:.1f}; ahead of it beyond noise: {ahead or 'none'}")


if __name__ == "__main__":
    main()
