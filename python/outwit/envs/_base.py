"""What the two games' environments share."""

import operator
import secrets
from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

RENDER_MODES = ["ansi", "human"]


class GameEnv(AECEnv):  # type: ignore[misc]
    """A series of games, each known by a seed and a number.

    An exception ends the game under way, as nobody knows where it left it. `reset()` starts the next.
    """

    def __init__(self, agents: list[str], render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"unknown render_mode {render_mode!r}: expected ansi or human")
        self.possible_agents, self.render_mode = agents, render_mode
        self.agents: list[str] = []
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        self.action_spaces: dict[str, spaces.Discrete[Any]] = {}
        # It is drawn at the first reset, so that the copies in a vector environment play different games.
        self._seed: int | None = None
        self._game = -1

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts game 0 of `seed`; without a seed, the next game."""
        if seed is not None and not 0 <= operator.index(seed) < 2**64:
            raise ValueError(f"invalid value for seed: expected a whole number from 0 to {2**64 - 1}")
        if seed is not None or self._seed is None:
            self._seed, self._game = secrets.randbits(64) if seed is None else int(seed), -1
        self._game += 1
        self.agents = list(self.possible_agents)
        self.agent_selection: str = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        try:
            self._start(self._seed, self._game)
        except BaseException:
            self.close()
            raise

    def step(self, action: int | None) -> None:
        """Plays the selected agent's turn, and then the other players' up to an agent's."""
        if not self.agents:
            raise RuntimeError("no game is under way: call reset()")
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        index = checked_action(action, self.action_spaces[agent].n)
        self._cumulative_rewards[agent] = 0.0
        try:
            self._play(agent, index)
        except BaseException:
            self.close()
            raise
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The game as text: returned in the mode `ansi`, and printed in the mode `human`."""
        if self.render_mode == "human":
            print(self._text())
        return self._text() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Ends the game under way, and stops any bot."""
        self.agents = []

    def _start(self, seed: int, game: int) -> None:
        raise NotImplementedError

    def _play(self, agent: str, action: int) -> None:
        """Sets `rewards` and `agent_selection` and, at the end, `terminations`."""
        raise NotImplementedError

    def _text(self) -> str:
        raise NotImplementedError


def checked_action(action: Any, actions: Any) -> int:
    index = -1 if action is None else operator.index(action)
    if not 0 <= index < actions:
        raise ValueError(f"invalid action {action!r}: expected 0 to {actions - 1}")
    return index


def diverged() -> RuntimeError:
    return RuntimeError("this game cannot be copied: a bot in it played otherwise when it was given the same turns")
