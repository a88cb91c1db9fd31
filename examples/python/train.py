"""Trains a trader by REINFORCE, plots how it learns, and seats it in `simulate`: python train.py learning.png

Needs outwit[pettingzoo] and matplotlib. The policy is linear: a weight for each feature and action.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray
from outwit import market
from outwit.envs import market_gym

Array = NDArray[np.float64]

LEVEL, MAX_TIME = 2, 60
UPDATES, GAMES, RATE, DISCOUNT = 40, 16, 0.1, 0.95

env = market_gym(players=[None], level=LEVEL, max_time=MAX_TIME, sizes=[1, 32, None], reward="log")
random = np.random.default_rng(1)


class Policy:
    def __init__(self) -> None:
        self.weights = np.zeros((len(env.features), len(env.action_names)))

    def chances(self, seen: Array, mask: Array) -> Array:
        scores = np.where(mask, seen @ self.weights, -np.inf)
        odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=-1, keepdims=True))

    def __call__(self, seen: Array, mask: Array) -> int:
        bounds = self.chances(seen, mask).cumsum()
        return int(bounds.searchsorted(random.random() * bounds[-1], side="right"))


def play(policy: Policy) -> tuple[Array, Array, Array, Array, int]:
    """One game: what was seen, allowed and done on each turn, the rewards from there on, and the final worth."""
    (seen, info), is_over, turns = env.reset(), False, []
    while not is_over:
        action = policy(seen, info["action_mask"])
        turn = (seen, info["action_mask"], action)
        seen, reward, is_over, _, info = env.step(action)
        turns.append((*turn, reward))
    observations, masks, actions, returns = map(np.array, zip(*turns, strict=True))
    for at in reversed(range(len(returns) - 1)):
        returns[at] += DISCOUNT * returns[at + 1]
    return observations, masks, actions, returns, info["value"]


def train(policy: Policy) -> list[float]:
    """Returns the median worth of each batch of games."""
    medians, size = [], np.zeros_like(policy.weights)
    for update in range(1, UPDATES + 1):
        *games, worths = zip(*(play(policy) for _ in range(GAMES)), strict=True)
        seen, masks, actions, returns = map(np.concatenate, games)
        # What the state alone predicts of a return is no merit of the action.
        advantages = returns - seen @ np.linalg.lstsq(seen, returns, rcond=1e-4)[0]
        surprise = np.eye(len(env.action_names))[actions] - policy.chances(seen, masks)
        gradient = seen.T @ (surprise * advantages[:, None])
        # RMSProp: each weight moves at its own scale.
        size = 0.9 * size + 0.1 * gradient**2
        policy.weights += RATE * gradient / (np.sqrt(size / (1 - 0.9**update)) + 1e-8)
        medians.append(float(np.median(worths)))
    return medians


def mean_worth(player: market.Player) -> float:
    batch = market.simulate(players=[player], level=LEVEL, max_time=MAX_TIME, games=100, seed=2)
    return float(batch.strategies[0].mean_value)


def main() -> None:
    env.reset(seed=1)
    policy = Policy()
    medians = train(policy)
    plt.plot(GAMES * np.arange(UPDATES), medians, label="the learner")
    players = {"trained": env.as_player(policy), "untrained": env.as_player(Policy())}
    for name, player in players.items():
        print(f"{name}: {mean_worth(player):,.0f} on average")
    for name, style in (("greedy", "--"), ("planner", ":")):
        plt.axhline(mean_worth(name), color="grey", linestyle=style, label=name)
    plt.xlabel("games played")
    plt.ylabel("final worth (median of a batch)")
    plt.legend()
    plt.savefig(sys.argv[1] if len(sys.argv) > 1 else "learning.png", bbox_inches="tight")


if __name__ == "__main__":
    main()
