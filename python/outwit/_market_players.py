"""Python callables as market strategies."""

import json
import marshal
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from ._core import Guest, name_apart

# A teddy's seat, clock, exchange, wallet and last outcome.
Seen: TypeAlias = tuple[int, int, int, list[int], str | None]
# A seat and then its rivals, the goods' values, what is left of each, and the largest order of each trade here.
Snapshot: TypeAlias = tuple[list[Seen], list[int], list[int | None], list[int]]

_LARGEST = 2**64 - 1


@dataclass(slots=True)
class Offer:
    """A trade at the teddy's exchange. `most_times` is the largest order that the referee would accept now."""

    index: int
    name: str | None
    give: dict[str, int]
    get: dict[str, int]
    to: str
    most_times: int


@dataclass(slots=True)
class Teddy:
    """A seat. Its wallet names every good; `last` is `trade`, `pass`, `refused`, or `None` before its first turn."""

    teddy: int
    time: int
    exchange: str
    wallet: dict[str, int]
    last: str | None


class _Deferring(Teddy):
    """Copies the world only for a view that looks at it."""

    __slots__ = ("_packed_world",)

    def _defer_world(self, packed: bytes) -> None:
        self._packed_world = packed
        delattr(self, "world")

    # Hidden from type checkers, so that they refuse a misspelt field.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name != "world":
                raise AttributeError(f"'View' object has no attribute {name!r}", name=name, obj=self)
            self.world = marshal.loads(self._packed_world)
            return self.world


@dataclass(slots=True)
class View(_Deferring):
    """What a strategy sees on its turn. It is a copy: changing it changes nothing in the game.

    `left` names the goods that have a supply. `random` is seeded for this seat and game, and `memory` is the same
    dict on each of its turns: a strategy that uses only these two plays the same games on any executor. `world` is
    copied on each turn that reads it, so keep what you need of a large one in `memory`.
    """

    trades: list[Offer]
    values: dict[str, int]
    left: dict[str, int]
    rivals: list[Teddy]
    level: int
    max_time: int
    world: dict[str, Any]
    random: Random
    memory: dict[Any, Any]


Choice: TypeAlias = tuple[int, int] | None
Strategy: TypeAlias = Callable[[View], Choice]
Player: TypeAlias = str | Strategy
Players: TypeAlias = Player | Iterable[Player] | Mapping[str, Player]


class Viewer:
    """Makes the views of one world under one set of rules."""

    def __init__(self, world: dict[str, Any], level: int, max_time: int) -> None:
        self._exchanges, self._packed_world = world["exchanges"], marshal.dumps(world)
        self._goods = [good["name"] for good in world["goods"]]
        self._level, self._max_time = level, max_time

    def __deepcopy__(self, memo: dict[int, Any]) -> "Viewer":
        return self

    def view(self, snapshot: Snapshot, random: Random, memory: dict[Any, Any]) -> View:
        seats, values, left, most = snapshot
        view = View(
            *self._teddy(seats[0]),
            trades=self._offers(self._exchanges[seats[0][2]], most),
            values=dict(zip(self._goods, values, strict=True)),
            left={good: amount for good, amount in zip(self._goods, left, strict=True) if amount is not None},
            rivals=[Teddy(*self._teddy(seen)) for seen in seats[1:]],
            level=self._level,
            max_time=self._max_time,
            world={},
            random=random,
            memory=memory,
        )
        view._defer_world(self._packed_world)
        return view

    def _teddy(self, seen: Seen) -> tuple[int, int, str, dict[str, int], str | None]:
        seat, clock, exchange, wallet, last = seen
        return seat, clock, self._exchanges[exchange]["name"], dict(zip(self._goods, wallet, strict=True)), last

    def _offers(self, here: dict[str, Any], most: list[int]) -> list[Offer]:
        return [
            Offer(
                index,
                trade.get("name"),
                dict(trade.get("give", {})),
                dict(trade.get("get", {})),
                trade.get("to", here["name"]) if self._level > 0 else here["name"],
                most[index],
            )
            for index, trade in enumerate(here.get("trades", []))
        ]


class Turns:
    """A strategy in one game, with its own draws and memory."""

    def __init__(self, seat: "_Seat", viewer: Viewer, seed: int) -> None:
        self._seat, self._viewer, self._random = seat, viewer, Random(seed)
        self._memory: dict[Any, Any] = {}

    def __call__(self, seats: list[Seen], values: list[int], left: list[int | None], most: list[int]) -> Choice:
        view = self._viewer.view((seats, values, left, most), self._random, self._memory)
        return self._seat.checked(self._seat.player(view))


class _Seat(Guest):
    def __call__(self, text: str | None, level: int, max_time: int, seed: int) -> Callable[..., Choice]:
        if text is not None:
            self.viewer = Viewer(json.loads(text), level, max_time)
        return Turns(self, self.viewer, seed)

    def checked(self, answer: Any) -> Choice:
        if answer is None:
            return None
        try:
            trade, times = map(operator.index, answer)
            if trade >= 0 and times >= 0:
                return min(trade, _LARGEST), min(times, _LARGEST)
        except (TypeError, ValueError):
            pass
        raise ValueError(f"{self.name} answered {answer!r}: expected (trade, times) in whole numbers, or None to pass")


def seat(player: Player | None, label: str | None = None) -> Any:
    """A player as the engine takes it."""
    if callable(player):
        return _Seat(player, label)
    return player if label is None else f"{label}={player}"


def seated(players: Players | None) -> list[Any]:
    if players is None:
        return []
    if isinstance(players, str):
        return list(players.split(","))
    if isinstance(players, Mapping):
        return [seat(player, label) for label, player in players.items()]
    return [seat(players)] if callable(players) else name_apart([seat(player) for player in players])
