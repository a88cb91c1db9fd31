"""The engine's market game, in a form that can be copied and pickled."""

import json
from typing import Any

from .. import _native
from .._core import Arguments, encode
from .._market_players import Choice
from ._base import diverged
from ._layout import Array, Layout, arrays


class Referee:
    """A table, and the choices made at its open seats.

    The engine's strategies keep their thoughts to themselves, so a copy plays the game again up to where it stands.
    """

    def __init__(self, arguments: Arguments, open_seats: list[str | None]) -> None:
        text, _, files = encode(arguments)
        self.table = _native.Table(text, files, open_seats)
        # The world itself stands in for its files, which a copy may not find.
        read = dict.fromkeys(("wallet", "goods", "currency", "columns", "encoding"))
        settled = json.loads(text) | read | {"world": json.loads(self.table.describe()[0])}
        self._terms = json.dumps(settled), open_seats
        self._game: tuple[int, int] | None = None
        self._choices: list[Choice] = []
        self._encoder: _native.Encoder | None = None
        # How the game stood when it was closed. A copy then has nothing to play again.
        self._closing: str | None = None

    def start(self, seed: int, number: int) -> list[int | None]:
        self._game, self._choices, self._closing = None, [], None
        seeds = self.table.start(seed, number)
        self._game = seed, number
        return seeds

    def play(self, choice: Choice) -> None:
        self.table.play(choice)
        self._choices.append(choice)

    def observe(self, seat: int, layout: Layout) -> tuple[Array, Array]:
        """Requires the same layout each time."""
        self._encoder = self._encoder or _native.Encoder(layout)
        return arrays(self.table.observe(seat, self._encoder))

    def ending(self) -> str:
        return self._closing or self.table.ending()

    def close(self) -> None:
        self._game, self._closing = None, self.ending()
        self.table.close()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"table": self.table.ending(), "_choices": list(self._choices), "_encoder": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        arguments, open_seats = state["_terms"]
        self._restore(state, _native.Table(arguments, {}, open_seats))

    def __deepcopy__(self, memo: dict[int, Any]) -> "Referee":
        copy = Referee.__new__(Referee)
        copy._restore(self.__getstate__(), self.table.twin())
        return copy

    def _restore(self, state: dict[str, Any], table: _native.Table) -> None:
        vars(self).update(state, table=table)
        if self._game is not None:
            table.start(*self._game)
            table.replay(self._choices)
            if table.ending() != state["table"]:
                raise diverged()
