"""Rock-paper-scissors as a PettingZoo environment."""

import dataclasses
import json
import operator
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces

from .. import _native
from .._core import Arguments, Guest, encode, plain
from ..rps import History, Player
from ._base import RENDER_MODES, GameEnv, checked_action, diverged
from ._layout import Array

_MOST_ROUNDS = 10**6


def rps_env(
    opponent: Player | None = "reader",
    *,
    rounds: int = 9,
    memory: int = 3,
    variant: str = "classic",
    render_mode: str | None = None,
    move_time: float = 2,
    start_time: float = 10,
) -> "RpsEnv":
    """An AEC environment of `rounds` rounds against any player of `outwit.rps`; against a second agent for `None`.

    An agent sees the last `memory` rounds.

    >>> rps_env(None).possible_agents
    ['player_0', 'player_1']
    """
    return RpsEnv(dict(locals()))


@dataclasses.dataclass(frozen=True)
class _Sight:
    """What an agent sees of a game."""

    moves: list[str]
    memory: int

    def features(self) -> list[str]:
        played = [f"{side} {move}" for side in ("own", "opponent") for move in self.moves]
        return [*(f"{ago} ago: {one}" for ago in range(1, self.memory + 1) for one in played), "rounds left"]

    def observation(self, latest: Sequence[tuple[int, int]], left: float) -> Array:
        """Requires at most `memory` rounds, oldest first."""
        seen = np.zeros(2 * self.memory * len(self.moves) + 1, np.float32)
        for ago, (own, opponent) in enumerate(reversed(latest)):
            seen[2 * ago * len(self.moves) + own] = seen[(2 * ago + 1) * len(self.moves) + opponent] = 1
        seen[-1] = left
        return seen


class _PolicyPlayer:
    def __init__(self, sight: _Sight, policy: Callable[[Array], Any], name: str) -> None:
        self._sight, self._policy, self.__name__ = sight, policy, name

    def __call__(self, history: History) -> str:
        moves = self._sight.moves
        if history.moves != moves:
            raise ValueError(f"{self.__name__} was made for the variant with {', '.join(moves)}")
        latest = [(moves.index(own), moves.index(other)) for own, other in history[-self._sight.memory :]]
        seen = self._sight.observation(latest, 1 - len(history) / history.rounds)
        return moves[checked_action(self._policy(seen), len(moves))]


class _Callable:
    """A Python player as the opponent."""

    def __init__(self, player: Callable[[History], str], moves: list[str]) -> None:
        self._guest, self._moves = Guest(player, None), moves

    def start(self, rounds: int, seed: int) -> None:
        self._history = History(list(self._moves), rounds, seed)

    def answer(self, move: int) -> int | None:
        answer = self._guest.player(self._history)
        if answer not in self._moves:
            raise ValueError(f"{self._guest.name} answered {answer!r}: expected one of {', '.join(self._moves)}")
        self._history.append((answer, self._moves[move]))
        return self._moves.index(answer)

    def fault(self) -> str | None:
        return None

    def close(self) -> None:
        pass


class _Engine:
    """One of the engine's players as the opponent. A copy plays the game again up to where it stands."""

    def __init__(self, arguments: Arguments) -> None:
        text, _, files = encode(arguments)
        self._player = _native.Opponent(text, files)
        # A program's text stands in for its file, which a copy may not find.
        program = self._player.program()
        self._arguments = text if program is None else json.dumps(json.loads(text) | {"against": {"program": program}})
        self._game: tuple[int, int] | None = None
        self._moves: list[int] = []
        self._answers: list[int] = []

    def start(self, rounds: int, seed: int) -> None:
        self._player.start(rounds, seed)
        self._game, self._moves, self._answers = (rounds, seed), [], []

    def answer(self, move: int) -> int | None:
        """`None` if it gave the game up."""
        answers = self._player.play([move])
        self._moves.append(move)
        self._answers += answers
        return answers[0] if answers else None

    def fault(self) -> str | None:
        return self._player.fault()

    def close(self) -> None:
        self._game = None
        self._player.close()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_player": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _player=_native.Opponent(state["_arguments"], {}))
        if self._game is not None:
            self._player.start(*self._game)
            if self._player.play(self._moves) != self._answers:
                raise diverged()


class RpsEnv(GameEnv):
    """The environment that `rps_env` makes.

    An action is the index of one of `moves`. An observation holds the last rounds, the latest first, each as the
    agent's move and its opponent's, one-hot; and then the share of the rounds that is left. `features` names those
    numbers. A second agent does not see the first one's move before it has made its own.

    The reward is 1 for a round won, and -1 for one lost. At the end, info has the agent's `score`. A bot that fails
    loses the rounds that are left, and info then has its `fault`.
    """

    metadata: dict[str, Any] = {"name": "outwit_rps_v0", "render_modes": RENDER_MODES, "is_parallelizable": True}

    def __init__(self, arguments: Arguments) -> None:
        opponent = arguments.pop("opponent")
        super().__init__(["player_0", "player_1"] if opponent is None else ["player_0"], arguments.pop("render_mode"))
        self._rounds, memory = (_count(arguments, key) for key in ("rounds", "memory"))
        rules = plain("rps.rules", {"variant": arguments["variant"]})
        self.moves: list[str] = rules["moves"]
        self._points: list[list[int]] = rules["points"]
        self._sight = _Sight(list(self.moves), memory)
        self._opponent: _Callable | _Engine | None = None
        if callable(opponent):
            self._opponent = _Callable(opponent, list(self.moves))
        elif opponent is not None:
            self._opponent = _Engine(arguments | {"against": opponent})
        self._history: list[tuple[int, int]] = []
        self._score, shape = 0, (len(self.features),)
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents}
        self.observation_spaces = {agent: spaces.Box(0, 1, shape, np.float32) for agent in self.possible_agents}

    @property
    def features(self) -> list[str]:
        """The name of each number of an observation."""
        return self._sight.features()

    def as_player(self, policy: Callable[[Array], Any], name: str = "policy") -> Callable[[History], str]:
        """A player for `outwit.rps` or another environment. `policy(observation)` returns an action."""
        return _PolicyPlayer(self._sight, policy, name)

    def observe(self, agent: str) -> Array:
        """The game as the agent sees it now."""
        latest = self._history[-self._sight.memory :]
        if agent == "player_1":
            latest = [(second, first) for first, second in latest]
        return self._sight.observation(latest, 1 - len(self._history) / self._rounds)

    def close(self) -> None:
        """Ends the game under way, and stops any bot."""
        super().close()
        if self._opponent:
            self._opponent.close()

    def _start(self, seed: int, game: int) -> None:
        self._history, self._score = [], 0
        if self._opponent:
            self._opponent.start(self._rounds, Random(f"{seed} {game}").getrandbits(64))

    def _play(self, agent: str, action: int) -> None:
        if self._opponent is None and agent == "player_0":
            self._sealed, self.agent_selection = action, "player_1"
            self._clear_rewards()
        elif self._opponent is None:
            self.agent_selection = "player_0"
            self._settle(self._sealed, action)
        elif (answer := self._opponent.answer(action)) is not None:
            self._settle(action, answer)
        else:
            self._award(self._rounds - len(self._history))
            self._finish({"fault": self._opponent.fault()})

    def _settle(self, first: int, second: int) -> None:
        self._history.append((first, second))
        self._award(self._points[first][second])
        if len(self._history) == self._rounds:
            self._finish({})

    def _award(self, points: int) -> None:
        self._score += points
        self.rewards = dict(zip(self.agents, (float(points), float(-points)), strict=False))

    def _finish(self, more: dict[str, Any]) -> None:
        scores = zip(self.agents, (self._score, -self._score), strict=False)
        self.infos = {agent: {"score": score} | more for agent, score in scores}
        self.terminations = dict.fromkeys(self.agents, True)

    def _text(self) -> str:
        last = "".join(f"{self.moves[first]} against {self.moves[second]}, " for first, second in self._history[-1:])
        return f"round {len(self._history)} of {self._rounds}: {last}score {self._score}"


def _count(arguments: Arguments, key: str) -> int:
    """Takes the argument out."""
    count = operator.index(arguments.pop(key))
    if not 1 <= count <= _MOST_ROUNDS:
        raise ValueError(f"invalid value for {key}: expected a whole number from 1 to {_MOST_ROUNDS}")
    return count
