"""The market game, and the analysis of any game's economy: `outwit market`.

`world` is a built-in's name (`sicily`, `catane`, `fair`), a path, a table (a data frame or a list of dicts), a list
of CSV paths or tables, or a dict in the form of a world's JSON file. `wallet` replaces the starting wallet, as a dict
or as `"50 Ore + 10 Coal"`. `goods` (a table, or its path), `currency` and `columns` (`{"Resale": "sell"}`) are for
worlds of tables, and `encoding` is that of the files. Without a `seed` one is drawn, and the result tells it.
"""

import os
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import TypeAlias

from ._core import Document, call, plain
from ._market_players import Offer, Player, Players, Strategy, Teddy, View, seated
from ._market_results import (
    Answer,
    Assessment,
    Ending,
    Loop,
    Marking,
    Review,
    Simulation,
    Solution,
    Step,
    Verdict,
    World,
)
from ._result import StrPath
from ._sheets import Roles, Table, reading

__all__ = [
    "Answer",
    "Assessment",
    "Ending",
    "Loop",
    "Marking",
    "Offer",
    "Player",
    "Review",
    "Simulation",
    "Solution",
    "Step",
    "Strategy",
    "Teddy",
    "Verdict",
    "View",
    "Wallet",
    "World",
    "WorldLike",
    "assess",
    "check",
    "convert",
    "generate",
    "import_",
    "loops",
    "mark",
    "play",
    "players",
    "replay",
    "simulate",
    "solve",
    "verify",
]

Wallet: TypeAlias = str | Mapping[str, int]
WorldLike: TypeAlias = Document | World | Table | Iterable[StrPath | Table]


def players() -> list[str]:
    """The names of the built-in strategies.

    >>> "greedy" in players()
    True
    """
    return list(plain("market.players", {}))


def play(
    world: WorldLike = "sicily",
    *,
    players: Players | None = None,
    teddies: int | None = None,
    max_time: int = 1000,
    level: int = 5,
    seed: int | None = None,
    game: int = 0,
    log: StrPath | None = None,
    events: bool = False,
    move_time: float | None = None,
    start_time: float | None = None,
    wallet: Wallet | None = None,
    goods: StrPath | Table | None = None,
    currency: str | None = None,
    columns: Roles = (),
    encoding: str | None = None,
) -> Ending:
    """Plays one game, the one that `simulate` numbers `game`, and writes its events to `log` if that is given.

    `players` are seated in turn. Each is a strategy's name, `exec:COMMAND`, or a callable that takes a `View` and
    returns `(trade, times)`, or `None` to pass. A dict gives them labels. A callable's exception ends the call.
    With `events`, the result has the events too.

    >>> play(players=["greedy", lambda view: None], level=2, seed=7).ranking[1].value
    1000
    """
    return call(Ending, "market.play", reading(locals()), players=seated(players))


def simulate(
    world: WorldLike = "sicily",
    *,
    games: int = 1000,
    game: int = 0,
    rows: bool = False,
    players: Players | None = None,
    teddies: int | None = None,
    max_time: int = 1000,
    level: int = 5,
    seed: int | None = None,
    move_time: float | None = None,
    start_time: float | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    parts: int | None = None,
    wallet: Wallet | None = None,
    goods: StrPath | Table | None = None,
    currency: str | None = None,
    columns: Roles = (),
    encoding: str | None = None,
) -> Simulation:
    """Plays `games` games from the number `game`: win rates and mean values. `players` are as in `play`.

    With `rows`, the result has a row for each game: see `to_frame("rows")` and `to_frame("seats")`.

    An `executor` is given the games as `parts` ranges (64 by default). Neither it nor `threads` changes the result.

    >>> simulate(games=500, seed=5, level=1).games
    500
    """
    return call(Simulation, "market.simulate", reading(locals()), players=seated(players))


def replay(log: StrPath) -> Ending:
    """Referees a game's log again. Raises `CheckError` at the first event that breaks a rule."""
    return call(Ending, "market.replay", locals())


def solve(
    world: WorldLike = "sicily",
    *,
    strategy: str = "planner",
    max_time: int = 1000,
    level: int = 2,
    wallet: Wallet | None = None,
    goods: StrPath | Table | None = None,
    currency: str | None = None,
    columns: Roles = (),
    encoding: str | None = None,
) -> Solution:
    """The best play found alone: a `positional` policy, or the `planner`'s orders. Level 3 adds supplies."""
    return call(Solution, "market.solve", reading(locals()))


def loops(
    world: WorldLike = "sicily",
    *,
    best: bool = False,
    all: bool = False,
    limit: int = 20,
    free: Iterable[str] = (),
    ignore: Iterable[str] = (),
    gain: Iterable[str] = (),
    fail_on_loop: bool = False,
    allow_unreachable: bool = False,
    time_limit: float = 60,
    wallet: Wallet | None = None,
    goods: StrPath | Table | None = None,
    currency: str | None = None,
    columns: Roles = (),
    encoding: str | None = None,
) -> Answer:
    """Finds an infinite-money loop, or proves that there is none.

    `best` asks for a loop within 1% of the best yield; `all` for up to `limit` distinct loops, and trades whose
    removal leaves none. `free` goods cost nothing, trades to `ignore` are left out, and with `gain` only loops that
    increase one of those goods count. Raises `TimeoutError` if it is undecided after `time_limit` seconds. With
    `fail_on_loop`, raises `CheckError` for a loop, and for trades out of reach unless `allow_unreachable`.

    >>> loops("fair").fair_prices["Cake"]
    18.0
    """
    return call(Answer, "market.loops", reading(locals()))


def verify(
    world: WorldLike,
    answer: Document | Answer,
    *,
    wallet: Wallet | None = None,
    goods: StrPath | Table | None = None,
    currency: str | None = None,
    columns: Roles = (),
    encoding: str | None = None,
) -> Verdict:
    """Checks an answer of `loops` without the solver. The verdict is false if the answer is wrong.

    >>> verify("sicily", loops("sicily")).valid
    True
    """
    return call(Verdict, "market.verify", reading(locals()))


def check(
    world: WorldLike = "sicily",
    *,
    time_limit: float = 60,
    wallet: Wallet | None = None,
    goods: StrPath | Table | None = None,
    currency: str | None = None,
    columns: Roles = (),
    encoding: str | None = None,
) -> Review:
    """Reviews a world: dead ends, goods that cannot be had, gifts and loops."""
    return call(Review, "market.check", reading(locals()))


def convert(
    world: WorldLike = "sicily",
    *,
    output: StrPath | None = None,
    to_c: StrPath | None = None,
    goods_output: StrPath | None = None,
    wallet: Wallet | None = None,
    goods: StrPath | Table | None = None,
    currency: str | None = None,
    columns: Roles = (),
    encoding: str | None = None,
) -> World:
    """Reads a world, and writes it where asked.

    The ending of `output` (.toml, .json, .csv) gives its format. `to_c` is a folder for the course's four C files,
    and `goods_output` a file for the table that `goods` reads.
    """
    return call(World, "market.convert", reading(locals()))


def generate(
    *,
    goods: int = 6,
    exchanges: int = 8,
    trades: int = 5,
    loop_free: bool = False,
    seed: int | None = None,
    output: StrPath | None = None,
) -> World:
    """Makes a random world, with so many `trades` at each exchange.

    >>> loops(generate(loop_free=True, seed=7)).loops
    []
    """
    return call(World, "market.generate", locals())


def import_(
    folder: StrPath,
    *,
    output: StrPath | None = None,
    swap: bool = False,
    strict: bool = False,
    brief_limits: bool = False,
    time_limit: float = 5,
) -> World:
    """Compiles and RUNS the course's four C files, with your rights, and returns their world.

    The compiler is `$CC`, or `cc`. Each slip from the brief is a warning, or an error if `strict`.
    """
    return call(World, "market.import", locals(), compiler=_compiler())


def mark(
    folders: Iterable[StrPath],
    *,
    out_dir: StrPath,
    swap: bool = False,
    strict: bool = False,
    brief_limits: bool = False,
    time_limit: float = 5,
) -> Marking:
    """`import --out-dir`: compiles and RUNS each team's C files, writes their worlds, and goes on past failures."""
    return call(Marking, "market.mark", locals(), compiler=_compiler())


def assess(folders: Iterable[StrPath], *, time_limit: float = 5, threads: int | None = None) -> Assessment:
    """`market mark`: compiles and RUNS each team's C files, and tests each function against the course's brief."""
    return call(Assessment, "market.assess", locals(), compiler=_compiler())


def _compiler() -> str | None:
    return os.environ.get("CC", "").strip() or None
