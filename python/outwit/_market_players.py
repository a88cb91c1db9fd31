"""Python callables as market strategies."""

import json
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from ._core import Guest

if TYPE_CHECKING:
    from ._native import Seen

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


@dataclass(slots=True)
class View(Teddy):
    """What a strategy sees on its turn. It is a copy: changing it changes nothing in the game.

    `left` names the goods that have a supply. `random` is seeded for this seat and game, and `memory` is the same
    dict on each of its turns: a strategy that uses only these two plays the same games on any executor.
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


Strategy: TypeAlias = Callable[[View], tuple[int, int] | None]
Player: TypeAlias = str | Strategy
Players: TypeAlias = Player | Iterable[Player] | Mapping[str, Player]


class _Seat(Guest):
    def __call__(self, text: str | None, level: int, max_time: int, seed: int) -> Callable[..., tuple[int, int] | None]:
        if text is not None:
            self.world: dict[str, Any] = json.loads(text)
            self.goods = [good["name"] for good in self.world["goods"]]
        world, goods, exchanges = self.world, self.goods, self.world["exchanges"]
        random = Random(seed)
        memory: dict[Any, Any] = {}

        def teddy(seen: "Seen") -> tuple[int, int, str, dict[str, int], str | None]:
            return seen[0], seen[1], exchanges[seen[2]]["name"], dict(zip(goods, seen[3], strict=True)), seen[4]

        def decide(seats: "list[Seen]", values: list[int], left: list[int | None], most: list[int]) -> Any:
            here = exchanges[seats[0][2]]
            trades = [
                Offer(
                    index,
                    trade.get("name"),
                    dict(trade.get("give", {})),
                    dict(trade.get("get", {})),
                    trade.get("to", here["name"]) if level > 0 else here["name"],
                    most[index],
                )
                for index, trade in enumerate(here.get("trades", []))
            ]
            view = View(
                *teddy(seats[0]),
                trades=trades,
                values=dict(zip(goods, values, strict=True)),
                left={good: amount for good, amount in zip(goods, left, strict=True) if amount is not None},
                rivals=[Teddy(*teddy(seen)) for seen in seats[1:]],
                level=level,
                max_time=max_time,
                world=world,
                random=random,
                memory=memory,
            )
            return self.checked(self.player(view))

        return decide

    def checked(self, answer: Any) -> tuple[int, int] | None:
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
    return [seat(players)] if callable(players) else [seat(player) for player in players]
