"""What `outwit.market` keeps only on request: a game's events, and a row for each game of a simulation."""

from typing import Any

from ._frames import Columns, typed_columns
from ._result import Result


class Event(Result):
    """A line of a game's log. Its `event` is `trade`, `pass`, `refused`, `theft`, `price` or `evicted`."""

    event: str
    time: int
    teddy: int | None
    trade: int | None
    times: int | None
    thief: int | None
    victim: int | None
    took: str | None
    gave: str | None
    good: str | None
    value: int | None
    reason: str | None
    detail: str | None
    orders: list[dict[str, Any]]


class Seat(Result):
    """How a teddy did in one game. One that was `evicted` has no rank, and a value of 0."""

    teddy: int
    strategy: str
    value: int
    rank: int | None
    evicted: str | None


class Game(Result):
    """One game of a simulation. `play` with the same seed and this `game` plays it again."""

    _table = "seats"

    game: int
    turns: int
    winners: list[str]
    seats: list[Seat]


def seat_rows(games: list[dict[str, Any]]) -> Columns:
    """A row for each seat of each game."""
    numbers = [game["game"] for game in games for _ in game["seats"]]
    return {"game": numbers} | typed_columns(Seat, (seat for game in games for seat in game["seats"]))


def side_by_side(games: list[dict[str, Any]]) -> Columns:
    """For a row for each game: its winners as text, and each seat's strategy and value."""
    columns: Columns = {"winners": [", ".join(game["winners"]) for game in games]}
    for teddy in range(len(games[0]["seats"])):
        seat = typed_columns(Seat, (game["seats"][teddy] for game in games))
        columns |= {f"{name}_{teddy}": seat[name] for name in ("strategy", "value")}
    return columns
