"""Greedy answers, each beside the exact one: `outwit puzzle`."""

import builtins
from collections.abc import Iterable

from ._core import call
from ._result import Result, StrPath

__all__ = ["Change", "Comparison", "Gift", "Squares", "Wall", "coins", "gift", "search", "squares", "wall"]


class Visit(Result):
    """One step of a search: the state visited, the first 50 that then wait, and how many are held."""

    state: str
    frontier: list[str]
    frontier_complete: bool
    held: int


class Trace(Result):
    """The first 1,000 visits of a search, in order."""

    visits: list[Visit]
    complete: bool


class Outcome(Result):
    """What one method of search found, how many edges it took, and the `peak` of the states that it held."""

    method: str
    path: list[str]
    points: int
    moves: int
    edges: int
    peak: int
    complete: bool
    optimal: bool
    best: bool
    width: int | None
    seed: int | None
    trace: Trace | None


class Comparison(Result):
    """The methods, best first."""

    _table = "methods"

    methods: list[Outcome]


class Tiling(Result):
    """`squares` counts the squares of each side; each of the `tiles` is `[x, y, side]`."""

    count: int
    squares: dict[int, int]
    tiles: list[list[int]]


class BestTiling(Tiling):
    """The fewest squares found. No tiling has fewer than `at_least`."""

    proven: bool
    at_least: int


class Squares(Result):
    """A rectangle tiled greedily, and at best."""

    width: int
    height: int
    greedy: Tiling
    best: BestTiling


class Payment(Result):
    """How many of each coin."""

    count: int
    coins: dict[int, int]


class Change(Result):
    """The ways to pay an amount. A payment is `None` if there is none, and `ways` if the amount is too large."""

    amount: int
    system: builtins.list[int]
    greedy: Payment | None
    best: Payment | None
    ways: int | None
    pays_everything: bool
    canonical: bool
    counterexample: int | None
    list: builtins.list[Payment] | None
    list_complete: bool | None


class Wall(Result):
    """The least work, in joules, and the rows from the ground up."""

    work: float
    rows: list[list[int]]


class Gift(Result):
    """Each person's share, or `None` if the budgets fall short."""

    shares: list[int] | None
    price: int
    budgets: list[int]


def search(
    file: StrPath | None = None,
    *,
    text: str | None = None,
    method: str | None = None,
    width: int = 2,
    seed: int | None = None,
    trace: bool = False,
) -> Comparison:
    """Compares five ways to search a one-player game: that of `file`, of `text`, or else a built-in one.

    `method` runs only `breadth`, `depth`, `random`, `greedy` or `beam`, which keeps `width` states.
    `trace` adds the order of visits and the frontier.

    >>> search(text="A -> B 3\\nA -> C 5", method="greedy").methods[0].path
    ['A', 'C']
    """
    if file is not None and text is not None:
        raise ValueError("file cannot be used with text")
    return call(Comparison, "puzzles.search", locals())


def squares(width: int, height: int, *, time_limit: float = 10) -> Squares:
    """Tiles a rectangle with the fewest squares found in `time_limit` seconds.

    >>> squares(13, 11).best.count
    6
    """
    return call(Squares, "puzzles.squares", locals())


def coins(amount: int, *, coins: str | Iterable[int] = "euro", list: bool = False) -> Change:
    """Pays an amount with the fewest `coins` (a list, `euro` or `british`), and counts the ways; `list` lists them.

    >>> coins(6, coins=[1, 3, 4]).ways
    4
    """
    return call(Change, "puzzles.coins", locals())


def wall(masses: Iterable[int], *, row: int) -> Wall:
    """Lays bricks, at most `row` to a row, with the least work."""
    return call(Wall, "puzzles.wall", locals())


def gift(budgets: Iterable[int], *, price: int) -> Gift:
    """Shares a price as evenly as the budgets allow."""
    return call(Gift, "puzzles.gift", locals())
