"""Rock-paper-scissors: `outwit rps`.

A player is a built-in's name, a program's path, a `Program`, `exec:COMMAND`, or a callable that takes a `History`
and returns a move. `humans` are recorded games: CSV paths, data frames or lists of rows with the same columns, or
dicts such as `{"name": "first", "rounds": [("rock", "paper")]}`, with the person's move first. `variant` is `classic`
or `spock`. Without a `seed` one is drawn, and the result tells it.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from random import Random
from typing import Any, TypeAlias, cast

from ._cells import is_collection
from ._core import Document, Guest, call, free_name, name_apart, plain
from ._result import StrPath
from ._rps_results import Evaluation, Evolution, Match, NextMove, Program, Standings, Summary, Sweep
from ._sheets import Table, is_frame, is_table, sheet

__all__ = [
    "Evaluation",
    "Evolution",
    "History",
    "Match",
    "NextMove",
    "Player",
    "Program",
    "Standings",
    "Summary",
    "Sweep",
    "cross",
    "drop",
    "evaluate",
    "evolve",
    "extract",
    "match",
    "move",
    "mutate",
    "play",
    "players",
    "program",
    "sweep",
    "tournament",
]


class History(list[tuple[str, str]]):
    """The rounds so far, oldest first, each as (own move, opponent's move).

    `moves` are those of the variant, and `rounds` is the most that the game will have. `random` is seeded for this
    player and game, and `memory` lasts for the game: a player that uses only these two plays the same games on any
    executor.
    """

    def __init__(self, moves: list[str], rounds: int, seed: int) -> None:
        self.moves, self.rounds, self.random = moves, rounds, Random(seed)
        self.memory: dict[Any, Any] = {}


ProgramLike: TypeAlias = StrPath | Program
Player: TypeAlias = ProgramLike | Callable[[History], str]
Humans: TypeAlias = Document | Table | Iterable[Document | Table]
Whole: TypeAlias = int | Iterable[int]
Real: TypeAlias = float | Iterable[float]


class _Seat(Guest):
    def __call__(self, moves: list[str], rounds: int, seed: int) -> Callable[[tuple[str, str] | None], str]:
        history = History(moves, rounds, seed)

        def choose(last: tuple[str, str] | None) -> str:
            if last is not None:
                history.append(last)
            answer = self.player(history)
            if not isinstance(answer, str):
                raise ValueError(f"{self.name} answered {answer!r}: expected one of {', '.join(moves)}")
            return answer

        return choose


def _seat(player: Player, name: str | None = None) -> Any:
    if callable(player):
        return _Seat(player, name)
    return player if name is None else {"name": name, "player": player}


def _seats(players: Iterable[Player]) -> list[Any]:
    """The players, with a number after any name that a callable or a `Program` would share."""
    seats = name_apart([_seat(player) for player in players])
    taken = {seat.name.casefold() for seat in seats if isinstance(seat, Guest)}
    return [_seat(seat, free_name("program", taken)) if isinstance(seat, Program) else seat for seat in seats]


def _recordings(humans: Humans) -> Any:
    """With each table of dicts as a sheet. A data frame needs no help."""
    if isinstance(humans, Mapping) or is_frame(humans) or not is_collection(humans):
        return humans
    given = list(cast("Iterable[Any]", humans))
    if _are_rows(given):
        return sheet("humans", given)
    return [sheet(f"humans {at + 1}", one) if _are_rows(one) else one for at, one in enumerate(given)]


def _are_rows(given: Any) -> bool:
    """A dict with `rounds` is a whole game."""
    return not is_frame(given) and is_table(given) and not any("rounds" in row for row in given)


def players(*, variant: str = "classic") -> list[str]:
    """The names of the built-in players.

    >>> players()[:4]
    ['random', 'rock', 'paper', 'scissors']
    """
    return list(plain("rps.players", {"variant": variant}))


def program(text: str, *, variant: str = "classic") -> Program:
    """Reads a program from its text.

    >>> match(program("-> paper"), "rock", exact=True).score
    9.0
    """
    return call(Program, "rps.program", {"program": {"program": text}, "variant": variant})


def play(
    moves: Iterable[str],
    *,
    against: Player = "reader",
    variant: str = "classic",
    seed: int | None = None,
    move_time: float = 2,
    start_time: float = 10,
) -> Summary:
    """Plays a person's moves against the machine, which sees each only after it has chosen its own.

    With the same seed, one more move leaves the rounds before it as they were.
    """
    return call(Summary, "rps.play", locals(), against=_seat(against))


def match(
    a: Player,
    b: Player,
    *,
    rounds: int = 9,
    games: int = 1000,
    exact: bool = False,
    moves: bool = False,
    variant: str = "classic",
    seed: int | None = None,
    threads: int | None = None,
    move_time: float = 2,
    start_time: float = 10,
) -> Match:
    """The score of `a` against `b`. `exact` computes its expectation, where both are programs.

    With `moves`, the result has every round, and `to_frame("moves")` is a recording that `evaluate` takes.

    >>> match(lambda history: "paper", "rock", games=10).score
    9.0
    """
    return call(Match, "rps.match", locals(), **dict(zip("ab", _seats([a, b]), strict=True)))


def tournament(
    players: Iterable[Player] | Mapping[str, Player],
    *,
    keep: float = 10,
    rounds: int = 9,
    games: int = 1000,
    exact: bool = False,
    variant: str = "classic",
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    parts: int | None = None,
    move_time: float = 2,
    start_time: float = 10,
) -> Standings:
    """Holds a round robin, and selects the best `keep` percent. A dict gives the players names.

    An `executor` is given the pairs as `parts` ranges (64 by default). Neither it nor `threads` changes the result.

    >>> tournament(["rock", "paper", "copy"], exact=True).kept
    ['paper']
    """
    return call(Standings, "rps.tournament", locals(), players=_field(players))


def _field(players: Iterable[Player] | Mapping[str, Player]) -> list[Any]:
    if isinstance(players, Mapping):
        return [_seat(player, name) for name, player in players.items()]
    return [players] if isinstance(players, str | os.PathLike) else _seats(players)


def evaluate(
    player: Player,
    humans: Humans,
    *,
    rounds: int | None = None,
    columns: str | None = None,
    variant: str = "classic",
    seed: int | None = None,
    threads: int | None = None,
    move_time: float = 2,
    start_time: float = 10,
) -> Evaluation:
    """Scores a player against people's recorded games, or the first `rounds` of each.

    `columns` names a CSV file's columns, if they are not `move,opponent_move,game`.
    """
    return call(Evaluation, "rps.evaluate", locals(), player=_seat(player), humans=_recordings(humans))


def evolve(
    *,
    out: StrPath | None = None,
    humans: Humans = (),
    resume: bool = False,
    force: bool = False,
    fitness: str | None = None,
    population: int | None = None,
    generations: int | None = None,
    max_rules: int | None = None,
    length: int | None = None,
    rate: float | None = None,
    keep: float | None = None,
    rounds: int | None = None,
    games: int | None = None,
    folds: int | None = None,
    fold: int | None = None,
    variant: str | None = None,
    columns: str | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Evolution:
    """Breeds programs by mutation, crossing and selection.

    `out` is a folder for the best program and the checkpoint; `resume` goes on with the run there, and `force`
    replaces it. A setting left at `None` is the resumed run's, or else the command's default: `fitness`
    "tournament", `population` 100, `generations` 50, `max_rules` 20, `length` 3, `rate` 0.1, `keep` 10, `rounds` 9,
    `games` 1000, `folds` 5 and `fold` 0.
    """
    return call(Evolution, "rps.evolve", locals(), humans=_recordings(humans))


def sweep(
    humans: Humans,
    *,
    fitness: str | Iterable[str] = (),
    population: Whole = (),
    generations: Whole = (),
    max_rules: Whole = (),
    length: Whole = (),
    rate: Real = (),
    keep: Real = (),
    rounds: Whole = (),
    games: Whole = (),
    folds: int = 5,
    variant: str = "classic",
    columns: str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    parts: int | None = None,
) -> Sweep:
    """Tries each combination of settings for `evolve`, and judges it on people held out.

    An `executor` is given the cells as `parts` ranges (64 by default). Neither it nor `threads` changes the result.
    """
    return call(Sweep, "rps.sweep", locals(), humans=_recordings(humans))


def move(
    program: ProgramLike,
    rounds: Iterable[str | tuple[str, str]] = (),
    *,
    side: str = "left",
    variant: str = "classic",
    seed: int | None = None,
) -> NextMove:
    """A program's next move after these rounds, oldest first. `side` says which move of each is its own.

    >>> move("copy", [("rock", "paper")]).move
    'paper'
    """
    return call(NextMove, "rps.move", locals())


def drop(program: ProgramLike, *, variant: str = "classic", seed: int | None = None) -> Program:
    """The program less one random rule."""
    return call(Program, "rps.drop", locals())


def cross(
    first: ProgramLike, second: ProgramLike, *, max_rules: int = 20, variant: str = "classic", seed: int | None = None
) -> Program:
    """A cross of two programs."""
    return call(Program, "rps.cross", locals())


def mutate(program: ProgramLike, *, rate: float = 0.1, variant: str = "classic", seed: int | None = None) -> Program:
    """The program with each round or move changed with the probability `rate`."""
    return call(Program, "rps.mutate", locals())


def extract(
    humans: Humans,
    *,
    game: str | None = None,
    length: int = 3,
    max_rules: int = 20,
    columns: str | None = None,
    variant: str = "classic",
    seed: int | None = None,
) -> Program:
    """A program that imitates a person's `game`, in rules of `length` rounds."""
    return call(Program, "rps.extract", locals(), humans=_recordings(humans))
