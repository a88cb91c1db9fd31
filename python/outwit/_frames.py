"""Rows of JSON as a data frame of pandas or polars."""

import functools
import importlib
import importlib.util
import types
import typing
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

Columns: TypeAlias = dict[str, list[Any]]

hints: Callable[[type], dict[str, Any]] = functools.cache(typing.get_type_hints)


def without_none(hint: Any) -> Any:
    """`X` of `X | None`."""
    return typing.get_args(hint)[0] if typing.get_origin(hint) in (types.UnionType, typing.Union) else hint


def is_record(hint: Any) -> bool:
    """Whether it is a kind of result."""
    return isinstance(hint, type) and hasattr(hint, "to_frame")


def typed_columns(kind: type, rows: Iterable[Mapping[str, Any] | None]) -> Columns:
    """A column for each field of a kind of result, even with no row. A nested result gives a column for each of its."""
    present = [row or {} for row in rows]
    columns: Columns = {}
    for field, hint in hints(kind).items():
        name = field.removesuffix("_")
        columns.update(_columns(name, without_none(hint), [row.get(name) for row in present]))
    return columns


def _columns(name: str, hint: Any, cells: list[Any]) -> Iterator[tuple[str, list[Any]]]:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if is_record(hint):
        yield from ((f"{name}_{inner}", column) for inner, column in typed_columns(hint, cells).items())
    elif origin is list and name.endswith("_interval"):
        yield from ((f"{name}_{end}", [cell[at] for cell in cells]) for at, end in enumerate(("low", "high")))
    elif origin is list and is_record(parts[0]):
        # A table of its own, which that row's result has.
        return
    elif origin is list:
        yield name, [list(cell or ()) for cell in cells]
    elif origin is dict:
        yield name, [None if cell is None else as_text(cell) for cell in cells]
    elif hint in (int, Fraction):
        yield name, _numbers(hint, cells)
    else:
        yield name, [bool(cell) for cell in cells] if hint is bool else cells


def _numbers(hint: type, cells: list[Any]) -> list[Any]:
    """Floats, unless all are whole numbers that 64 bits hold."""
    exact = [None if cell is None else hint(cell) for cell in cells]
    if hint is int and all(cell is None or abs(cell) < 2**63 for cell in exact):
        return exact
    return [None if cell is None else _float(cell) for cell in exact]


def _float(number: int | Fraction) -> float:
    try:
        return float(number)
    except OverflowError:
        return float("inf") if number > 0 else float("-inf")


def as_text(amounts: Mapping[str, Any]) -> str:
    """Goods as a sheet has them, `3 Iron + 1 Wood`; a count of coins or squares as `2 × 24`."""
    if any(isinstance(amount, dict | list | None) for amount in amounts.values()):
        return str(amounts)
    return " + ".join(f"{amount} {'× ' * key.isdigit()}{key}" for key, amount in amounts.items())


def plain_columns(rows: Iterable[Mapping[str, Any]]) -> Columns:
    """A column for each key of rows that have no declared type."""
    rows = list(rows)
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: [_plain(row.get(name)) for row in rows] for name in names}


def _plain(cell: Any) -> Any:
    if isinstance(cell, list):
        return ", ".join(str(_plain(item)) for item in cell)
    return as_text(cell) if isinstance(cell, dict) else cell


def frame(columns: Columns, library: str | None) -> Any:
    known = ("pandas", "polars")
    if library not in (None, *known):
        raise ValueError(f"unknown library {library!r}: expected pandas or polars")
    chosen = library or next((name for name in known if importlib.util.find_spec(name)), None)
    if chosen is None:
        raise ModuleNotFoundError("to_frame needs pandas or polars: install either")
    module = importlib.import_module(chosen)
    return module.DataFrame(columns) if chosen == "pandas" else module.DataFrame(columns, strict=False)
