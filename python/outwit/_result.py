"""Results: a command's JSON, read through typed attributes."""

import copy
import html
import keyword
import os
import reprlib
import types
import typing
from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ._frames import Columns, frame, is_record, plain_columns, typed_columns, without_none
from ._frames import hints as _hints
from ._reports import Pages

StrPath: TypeAlias = str | os.PathLike[str]
_ON_REQUEST = ("rows", "events", "moves", "list")
_MOST_ROWS = 50
_MOST_CHARACTERS = 400


class Result:
    """A read-only result. Its attributes are the fields of the command's `--json`.

    A field that the JSON leaves out reads as `None`, or as empty if it is a list. One that is named by a Python
    keyword takes an underscore: `yield_`.
    """

    # The field that `to_frame()` shows. With none, the result is a row itself.
    _table = ""

    def __init__(self, data: dict[str, Any], seed: int | None = None, draw: Callable[[], Pages] | None = None) -> None:
        vars(self).update(_data=data, _seed=seed, _draw=draw)

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`, as plain dicts and lists of your own."""
        return copy.deepcopy(self._state("_data"))

    def to_frame(self, table: str | None = None, *, library: str | None = None) -> Any:
        """Its main table, or the field `table`, as a data frame. A result with no table is one row.

        The `library` is `pandas` or `polars`; by default the first of them that is installed. Exact numbers become
        floats, and goods become text such as `3 Iron + 1 Wood`.
        """
        return frame(self._columns(table or self._table), library)

    def _columns(self, table: str) -> Columns:
        if not table:
            return _columns_of([self])
        tables = {name: row for name, hint in _hints(type(self)).items() if (row := _row_of(hint))}
        if table not in tables:
            raise ValueError(f"{type(self).__name__} has no table {table!r}: it has {', '.join(tables) or 'none'}")
        rows = self._rows(table)
        return typed_columns(tables[table], rows) if is_record(tables[table]) else plain_columns(rows)

    def _rows(self, table: str) -> list[dict[str, Any]]:
        data = self._state("_data")
        if table in _ON_REQUEST and table not in data:
            raise ValueError(f"this {type(self).__name__} has no {table}: ask for them with {table}=True")
        return data.get(table) or []

    def to_html(self, path: StrPath | None = None) -> str:
        """The page that the command writes with `--report`, which is also written to `path` if one is given.

        Raises `ValueError` if the command has no report, or if an economy's files changed after its result was pickled.
        """
        pages = self._pages()
        if pages is None:
            raise ValueError(f"this {type(self).__name__} has no report")
        if path is not None:
            Path(path).write_text(pages[0], encoding="utf-8", newline="")
        return pages[0]

    def _state(self, name: str) -> dict[str, Any]:
        data: dict[str, Any] = vars(self)[name]
        return data

    def _pages(self) -> Pages:
        draw: Callable[[], Pages] | None = vars(self)["_draw"]
        return draw() if draw else None

    def _fields(self) -> dict[str, Any]:
        names = (key + "_" * keyword.iskeyword(key) for key in self._state("_data"))
        return {name: getattr(self, name) for name in names if name in _hints(type(self))}

    # Hidden from type checkers, so that they refuse a misspelt field.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            hint = _hints(type(self)).get(name)
            if hint is None:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}", name=name, obj=self)
            value = self._data.get(name.removesuffix("_"), self._seed if name == "seed" else None)
            return vars(self).setdefault(name, _typed(hint, value))

        def __setattr__(self, name, value):
            raise AttributeError("a result is read-only: change its to_dict()")

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *_hints(type(self))})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._state("_data") == other._state("_data")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._state("_data"), vars(self)["_seed"], vars(self)["_draw"])

    def __deepcopy__(self, memo: dict[int, Any]) -> "Result":
        return type(self)(self._state("_data"), vars(self)["_seed"], vars(self)["_draw"])

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={_SHORT.repr(value)}" for name, value in self._fields().items())
        return f"{type(self).__name__}({fields})"

    def _repr_html_(self) -> str:
        pages = self._pages()
        if pages:
            return pages[1]
        rows = (f"<tr><th>{name}</th><td>{_markup(value)}</td></tr>" for name, value in self._fields().items())
        return f"<table>{''.join(rows)}</table>"


_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxdict = 8
_SHORT.maxstring = _SHORT.maxlong = 120
_SHORT.maxother = _MOST_CHARACTERS


def _same(pages: Pages) -> Pages:
    """Pickles from the first release call this."""
    return pages


def to_frame(results: Iterable[Result], *, library: str | None = None) -> Any:
    """Results of one kind as a data frame, a row each. `library` is as in `Result.to_frame`."""
    return frame(_columns_of(list(results)), library)


def _columns_of(results: list[Result]) -> Columns:
    kinds = {type(result) for result in results}
    if len(kinds) > 1 or not all(map(is_record, kinds)):
        raise TypeError(f"expected results of one kind, not {', '.join(sorted(kind.__name__ for kind in kinds))}")
    rows = ({"seed": vars(result)["_seed"]} | result._state("_data") for result in results)
    return typed_columns(kinds.pop(), rows) if kinds else {}


def _row_of(hint: Any) -> Any:
    """The type of its rows, if a field is a table."""
    hint = without_none(hint)
    row = typing.get_args(hint)[0] if typing.get_origin(hint) is list else None
    return row if is_record(row) or typing.get_origin(row) is dict else None


def _typed(hint: Any, value: Any) -> Any:
    """A JSON value as its annotation describes it. JSON holds keys, and some large counts, as text."""
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        return None if value is None else _typed(parts[0], value)
    if origin is list:
        return [_typed(parts[0], item) for item in value or ()]
    if origin is dict:
        return {_typed(parts[0], key): _typed(parts[1], item) for key, item in (value or {}).items()}
    if isinstance(hint, type) and issubclass(hint, Result):
        return hint(value)
    if hint is bool:
        return bool(value)
    return hint(value) if hint in (int, Fraction) else copy.deepcopy(value)


def _markup(value: Any) -> str:
    """A value for a table's cell; a list of results is a table of its own."""
    if isinstance(value, Result):
        return _markup(value._fields())
    if isinstance(value, dict):
        return ", ".join(f"{_markup(key)}: {_markup(item)}" for key, item in value.items())
    if not isinstance(value, list):
        text = f"{value:.4g}" if isinstance(value, float) else "" if value is None else str(value)
        return html.escape(text).replace("\n", "<br>")
    shown, more = value[:_MOST_ROWS], f" … and {len(value) - _MOST_ROWS:,} more" * (len(value) > _MOST_ROWS)
    if not (shown and isinstance(shown[0], Result)):
        return "[" + ", ".join(map(_markup, shown)) + more + "]" if shown else ""
    rows = [row._fields() for row in shown]
    names = dict.fromkeys(name for row in rows for name in row)
    head = "".join(f"<th>{name}</th>" for name in names)
    body = "".join("<tr>" + "".join(f"<td>{_markup(row.get(name))}</td>" for name in names) + "</tr>" for row in rows)
    return f"<table><tr>{head}</tr>{body}</table>{more}"
