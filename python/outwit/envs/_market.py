"""The market as a PettingZoo environment."""

import json
import math
import operator
from collections.abc import Sequence
from typing import Any

from .._core import Arguments, Guest, name_apart, warn
from .._market_players import Player, Strategy, Turns, Viewer, seat
from .._result import StrPath
from .._sheets import Roles, Table, reading
from ..market import Ending, Wallet, WorldLike
from ._base import RENDER_MODES, GameEnv
from ._layout import Actions, Array, Layout, Policy, PolicyPlayer
from ._referee import Referee

_AGENT = "agent"


def market_env(
    world: WorldLike = "sicily",
    *,
    players: Sequence[Player | None] = (None, None),
    level: int = 5,
    max_time: int = 1000,
    sizes: Sequence[int | None] = (1, 8, 64, None),
    flat: bool = False,
    reward: str = "worth",
    lenient: bool = False,
    render_mode: str | None = None,
    move_time: float | None = None,
    start_time: float | None = None,
    wallet: Wallet | None = None,
    goods: StrPath | Table | None = None,
    currency: str | None = None,
    columns: Roles = (),
    encoding: str | None = None,
) -> "MarketEnv":
    """An AEC environment. Each `None` among `players` is an agent's seat; the others are as in `market.play`.

    An agent orders a trade in one of the `sizes`, where `None` is as many times as the referee would accept. If it is
    `lenient`, an action that the mask rules out is a pass; if not, the referee refuses or punishes it. `flat` and
    `reward` are as `MarketEnv` describes.

    >>> market_env(players=[None, "greedy", None]).possible_agents
    ['teddy_0', 'teddy_2']
    """
    return MarketEnv(reading(locals()))


class MarketEnv(GameEnv):
    """The environment that `market_env` makes.

    Action 0 passes, and action `1 + trade * len(sizes) + size` orders a trade of the teddy's exchange. The mask
    allows the orders that the referee would accept. `action_names` and `features` name the actions and the numbers
    of an observation.

    An observation holds each good's value, and what is left of each (-1 without a supply). Then, for the agent and
    each other seat in order, Swiper last: its wallet, its exchange one-hot, and its time left; all 0 if evicted. It is
    a dict of that `observation` and the `action_mask`. A `flat` one is the array alone, with each number scaled to
    between 0 and 1, and the mask is in the agent's info.

    The reward `worth` is the change in what the wallet is worth, and `log` the change in its logarithm. `rank` comes
    at the end: 1 for beating all the others, down to -1 for losing to all or being evicted. All agents terminate when
    the game ends, and each one's info then has its `value`, its `rank`, and the reason if it was `evicted`.

    `reset(seed=s)` starts the game of `market.play(seed=s)`, and each `reset()` the next `game`.
    """

    metadata: dict[str, Any] = {"name": "outwit_market_v0", "render_modes": RENDER_MODES}

    def __init__(self, arguments: Arguments) -> None:
        own = {key: arguments.pop(key) for key in ("players", "sizes", "flat", "reward", "lenient", "render_mode")}
        _check(own["players"], own["sizes"], own["reward"])
        self._seats = {f"teddy_{index}": index for index, player in enumerate(own["players"]) if player is None}
        self._names = {index: name for name, index in self._seats.items()}
        super().__init__(list(self._seats), own["render_mode"])
        # Only one agent takes its turns in a cycle, as PettingZoo's conversion to a parallel environment requires.
        self.metadata = self.metadata | {"is_parallelizable": len(self._seats) == 1}

        players = name_apart([_AGENT if player is None else seat(player) for player in own["players"]])
        self._guests: dict[int, Any] = {index: one for index, one in enumerate(players) if isinstance(one, Guest)}
        labels = dict.fromkeys(self._names, _AGENT) | {index: guest.name for index, guest in self._guests.items()}
        # Python plays the open seats, so whoever the engine puts there is never asked.
        stand_ins = ["random" if index in labels else player for index, player in enumerate(players)]
        open_seats = [labels.get(index) for index in range(len(players))]
        self._referee = Referee(arguments | {"players": stand_ins, "teddies": len(players)}, open_seats)

        text, teddies, warnings = self._referee.table.describe()
        warn(warnings, 3)
        self.world: dict[str, Any] = json.loads(text)
        self.sizes: tuple[int | None, ...] = tuple(size and int(size) for size in own["sizes"])
        self._layout = Layout(
            goods=[good["name"] for good in self.world["goods"]],
            values=self._referee.table.view(0)[1],
            supplies=self._referee.table.view(0)[2],
            worth=self._referee.table.worths()[0],
            exchanges=[exchange["name"] for exchange in self.world["exchanges"]],
            teddies=teddies,
            has_swiper=teddies > len(players),
            actions=1 + len(self.sizes) * max(len(at.get("trades", ())) for at in self.world["exchanges"]),
            sizes=self.sizes,
            max_time=int(arguments["max_time"]),
            flat=bool(own["flat"]),
            lenient=bool(own["lenient"]),
        )
        self._reward: str = own["reward"]
        self._viewer = Viewer(json.loads(text), arguments["level"], self._layout.max_time)
        self.action_spaces = {agent: Actions(self._layout.actions) for agent in self._seats}
        self.observation_spaces = {agent: self._layout.space() for agent in self._seats}

    @property
    def features(self) -> list[str]:
        """The name of each number of an observation."""
        return self._layout.features()

    @property
    def action_names(self) -> list[str]:
        """The name of each action."""
        return self._layout.action_names()

    def as_player(self, policy: Policy, name: str = "policy") -> Strategy:
        """A strategy for `market.simulate`, `market.play` or another environment, in a world like this one.

        `policy(observation, action_mask)` is given two arrays, as an agent here sees them, and returns an action.
        """
        return PolicyPlayer(self._layout, policy, name)

    def observe(self, agent: str) -> dict[str, Array] | Array:
        """The game as the agent sees it now."""
        observation, mask = self._referee.observe(self._seats[agent], self._layout)
        return observation if self._layout.flat else {"observation": observation, "action_mask": mask}

    def action_mask(self, agent: str) -> Array:
        """1 for each action that the referee would accept from the agent now."""
        return self._referee.observe(self._seats[agent], self._layout)[1]

    def ending(self) -> Ending:
        """The ranking as it stands, in the form of `market.play`'s result."""
        return Ending(json.loads(self._referee.ending()))

    def close(self) -> None:
        """Ends the game under way, and stops any bot."""
        super().close()
        self._referee.close()

    def _start(self, seed: int, game: int) -> None:
        seeds = self._referee.start(seed, game)
        self._turns = {index: Turns(guest, self._viewer, seeds[index] or 0) for index, guest in self._guests.items()}
        # What others do before the first step counts in its reward.
        self._worths = self._referee.table.worths()
        self._advance()

    def _play(self, agent: str, action: int) -> None:
        table = self._referee.table
        self._referee.play(self._layout.choice(action, lambda: table.view(self._seats[agent])[3]))
        self._advance()
        before, self._worths = self._worths, table.worths()
        for name, index in self._seats.items():
            if self._reward == "worth":
                self.rewards[name] = float(self._worths[index] - before[index])
            elif self._reward == "log":
                self.rewards[name] = math.log1p(self._worths[index]) - math.log1p(before[index])
            elif self.terminations[name]:
                self.rewards[name] = _standing(self.ending(), index)

    def _advance(self) -> None:
        table = self._referee.table
        while (index := table.advance()) in self._turns:
            assert index is not None
            self._referee.play(self._turns[index](*table.view(index)))
        if index is None:
            self._finish()
        else:
            self.agent_selection = self._names[index]
        if self._layout.flat:
            self.infos = {agent: info | {"action_mask": self.action_mask(agent)} for agent, info in self.infos.items()}

    def _finish(self) -> None:
        ending = self.ending()
        infos: dict[int, dict[str, Any]] = {row.teddy: {"value": row.value, "rank": row.rank} for row in ending.ranking}
        infos |= {row.teddy: {"value": 0, "rank": None, "evicted": row.reason} for row in ending.evicted}
        self.infos = {name: infos[index] for name, index in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, True)

    def _text(self) -> str:
        return "\n".join(f"teddy {row.teddy} ({row.strategy}): {row.value:,}" for row in self.ending().ranking)


def _check(players: Sequence[Player | None], sizes: Sequence[int | None], reward: str) -> None:
    if isinstance(players, str) or None not in players:
        raise ValueError("no seat is left for an agent: give players as a list with None in it")
    if not len(sizes) or not all(size is None or 0 < operator.index(size) < 2**64 for size in sizes):
        raise ValueError("invalid value for sizes: expected whole numbers from 1, or None for the largest order")
    if reward not in ("worth", "log", "rank"):
        raise ValueError(f"unknown reward {reward!r}: expected worth, log or rank")


def _standing(ending: Ending, teddy: int) -> float:
    """The share of the other teddies that this one beat, less the share that beat it."""
    values = {row.teddy: row.value for row in ending.ranking}
    if teddy not in values:
        return -1.0
    lead = len(ending.evicted) + sum((values[teddy] > value) - (values[teddy] < value) for value in values.values())
    return lead / max(len(values) + len(ending.evicted) - 1, 1)
