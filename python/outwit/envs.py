"""The market as a PettingZoo environment, on the referee of `outwit.market`. Needs the extra `pettingzoo`."""

import json
import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("outwit.envs needs PettingZoo: install outwit with outwit[pettingzoo]") from error

from . import _native
from ._core import encode, warn
from ._market_players import Player, seat
from ._result import StrPath
from .market import Ending, Wallet, WorldLike

__all__ = ["MarketEnv", "market_env"]

Observation: TypeAlias = dict[str, NDArray[Any]]


def market_env(
    world: WorldLike = "sicily",
    *,
    players: Sequence[Player | None] = (None, None),
    level: int = 5,
    max_time: int = 1000,
    sizes: Sequence[int | None] = (1, 8, 64, None),
    render_mode: str | None = None,
    move_time: float | None = None,
    start_time: float | None = None,
    wallet: Wallet | None = None,
    goods: StrPath | None = None,
    currency: str | None = None,
) -> "MarketEnv":
    """An AEC environment. Each `None` among `players` is an agent's seat; the others are as in `market.play`.

    An agent orders a trade in one of the `sizes`, where `None` is as many times as the referee would accept.

    >>> market_env(players=[None, "greedy", None]).possible_agents
    ['teddy_0', 'teddy_2']
    """
    if isinstance(players, str) or None not in players:
        raise ValueError("no seat is left for an agent: give players as a list with None in it")
    if not sizes or not all(size is None or 0 < operator.index(size) < 2**64 for size in sizes):
        raise ValueError("invalid value for sizes: expected whole numbers from 1, or None for the largest order")
    if render_mode not in (None, *MarketEnv.metadata["render_modes"]):
        raise ValueError(f"unknown render_mode {render_mode!r}: expected ansi or human")
    arguments = {key: value for key, value in locals().items() if key not in ("sizes", "render_mode")}
    arguments |= {"players": ["random" if one is None else seat(one) for one in players], "teddies": len(players)}
    table = _native.Table(*encode(arguments), [one is None for one in players])
    agents = {f"teddy_{index}": index for index, player in enumerate(players) if player is None}
    return MarketEnv(table, agents, max_time, sizes, render_mode)


class MarketEnv(AECEnv):  # type: ignore[misc]
    """The environment that `market_env` makes.

    Action 0 passes, and action `1 + trade * len(sizes) + size` orders a trade of the teddy's exchange. The mask
    allows the orders that the referee would accept; it refuses or punishes the others as in any game.

    An observation holds each good's value, and what is left of each (-1 without a supply). Then, for the agent and
    each other seat in order, Swiper last: its wallet, its exchange one-hot, and its time left; all 0 if evicted.

    A reward is the change in what the wallet is worth. All agents terminate when the game ends, and each one's info
    then has its `value`, its `rank`, and the reason if it was `evicted`.
    """

    metadata: dict[str, Any] = {"name": "outwit_market_v0", "render_modes": ["ansi", "human"]}

    def __init__(
        self,
        table: _native.Table,
        seats: dict[str, int],
        max_time: int,
        sizes: Sequence[int | None],
        render_mode: str | None,
    ) -> None:
        super().__init__()
        text, teddies, warnings = table.describe()
        warn(warnings, 3)
        self.world: dict[str, Any] = json.loads(text)
        self.sizes, self.render_mode, self.possible_agents = tuple(sizes), render_mode, list(seats)
        self.agents: list[str] = []
        self._table, self._seats, self._max_time, self._game = table, seats, max_time, -1
        self._names = {index: name for name, index in seats.items()}
        self._goods = len(self.world["goods"])
        self._stride = self._goods + len(self.world["exchanges"]) + 1
        self._length = 2 * self._goods + teddies * self._stride
        self._actions = 1 + len(sizes) * max(len(exchange.get("trades", ())) for exchange in self.world["exchanges"])
        self.action_spaces = {agent: spaces.Discrete(self._actions) for agent in seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 2.0**64, (self._length,), np.float32),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        """A dict of `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """A pass, and each size of as many trades as the largest exchange has."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts game 0 of `seed`, as `market.play` numbers them; without a seed, the next game."""
        if seed is not None and not 0 <= seed < 2**64:
            raise ValueError(f"invalid value for seed: expected a whole number from 0 to {2**64 - 1}")
        self._game = self._game + 1 if seed is None else 0
        self._table.start(seed, self._game)
        self.agents = list(self.possible_agents)
        self.agent_selection: str = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        # What others do before the first step counts in its reward.
        self._worths = self._table.worths()
        self._advance()

    def observe(self, agent: str) -> Observation:
        """The game as the agent sees it now."""
        own = self._seats[agent]
        teddies, values, left, most = self._table.view(own)
        seen = values + [-1 if amount is None else amount for amount in left]
        seen += [0] * (self._length - len(seen))
        for index, clock, exchange, wallet, last in teddies:
            if last != "evicted":
                at = 2 * self._goods + self._stride * (0 if index == own else index + (index < own))
                seen[at : at + self._goods] = wallet
                seen[at + self._goods + exchange] = 1
                seen[at + self._stride - 1] = max(self._max_time - clock, 0)
        mask = [True] + [times >= (size or 1) for times in most for size in self.sizes]
        mask += [False] * (self._actions - len(mask))
        return {"observation": np.array(seen, np.float32), "action_mask": np.array(mask, np.int8)}

    def step(self, action: int | None) -> None:
        """Plays the selected agent's turn, and then the other players' up to an agent's."""
        if not self.agents:
            raise RuntimeError("no game is under way: call reset()")
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= operator.index(action) < self._actions:
            raise ValueError(f"invalid action {action!r}: expected 0 to {self._actions - 1}")
        self._table.play(self._order(agent, int(action)))
        self._advance()
        before, self._worths = self._worths, self._table.worths()
        self._cumulative_rewards[agent] = 0.0
        for name, index in self._seats.items():
            self.rewards[name] = float(self._worths[index] - before[index])
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _order(self, agent: str, action: int) -> tuple[int, int] | None:
        if action == 0:
            return None
        trade, size = divmod(action - 1, len(self.sizes))
        times = self.sizes[size]
        if times is None:
            most = self._table.view(self._seats[agent])[3]
            times = max([1, *most[trade : trade + 1]])
        return trade, times

    def _advance(self) -> None:
        index = self._table.advance()
        if index is not None:
            self.agent_selection = self._names[index]
            return
        ending = self.ending()
        infos: dict[int, dict[str, Any]] = {row.teddy: {"value": row.value, "rank": row.rank} for row in ending.ranking}
        infos |= {row.teddy: {"value": 0, "rank": None, "evicted": row.reason} for row in ending.evicted}
        self.infos = {name: infos[index] for name, index in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, True)

    def ending(self) -> Ending:
        """The ranking as it stands, in the form of `market.play`'s result."""
        return Ending(json.loads(self._table.ending()))

    def render(self) -> str | None:
        """The ranking as text: returned in the mode `ansi`, and printed in the mode `human`."""
        if self.render_mode is None:
            return None
        text = "\n".join(f"teddy {row.teddy} ({row.strategy}): {row.value:,}" for row in self.ending().ranking)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """Ends the game under way."""
        self.agents = []
