"""Data frames and lists of dicts, written as the CSV files that the engine reads."""

import csv
import datetime
import io
import math
import numbers
import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, Protocol, TypeAlias

# With this many significant digits, the engine takes a decimal number for a rounded float.
_COMPUTED_DIGITS = 15
# In a sheet this could also be a number of thousands.
_AMBIGUOUS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


class Frame(Protocol):
    """A `DataFrame` of pandas or of polars."""

    @property
    def columns(self) -> Any: ...


Table: TypeAlias = Frame | Sequence[Mapping[str, Any]]
Roles: TypeAlias = Mapping[str, str] | Iterable[str]
Column: TypeAlias = tuple[str, list[Any]]


class Attachment:
    """A file in memory, which a request refers to by its name."""

    def __init__(self, name: str, text: str, applied: Iterable[str] = ()) -> None:
        self.name, self.content, self.applied = name, text.encode(), set(applied)


def is_frame(value: object) -> bool:
    """Imports neither library: whoever holds a frame has done that."""
    kinds = (("pandas", "DataFrame"), ("polars", "DataFrame"), ("polars", "LazyFrame"))
    return any(isinstance(value, getattr(sys.modules.get(library), kind, ())) for library, kind in kinds)


def is_table(value: object) -> bool:
    if isinstance(value, list | tuple):
        return bool(value) and all(isinstance(row, Mapping) for row in value)
    return is_frame(value)


def roles(columns: Roles) -> list[str]:
    """The option `columns` as the command line takes it."""
    if isinstance(columns, Mapping):
        return [f"{heading}={role}" for heading, role in columns.items()]
    return [columns] if isinstance(columns, str) else list(columns)


def unapplied(given_roles: list[str], files: Iterable[object]) -> list[str]:
    """The roles that are left for the engine."""
    applied = {entry for file in files if isinstance(file, Attachment) for entry in file.applied}
    return [entry for entry in given_roles if entry not in applied]


def reading(given: Mapping[str, Any]) -> dict[str, Any]:
    """A market function's arguments, with the tables of its world as sheets."""
    arguments, stated = dict(given), roles(given["columns"] or ())
    world = [given["world"]] if is_table(given["world"]) else given["world"]
    if isinstance(world, list | tuple):
        world = [sheet(f"world {at + 1}", one, stated) if is_table(one) else one for at, one in enumerate(world)]
        stated = unapplied(stated, world)
    if is_table(given["goods"]):
        arguments["goods"] = sheet("goods", given["goods"])
    return arguments | {"world": world, "columns": stated}


def sheet(name: str, table: Table, given_roles: Iterable[str] = ()) -> Attachment:
    """The table as the file `<name>.csv`, in which row 0 is line 2.

    A column of dicts or lists becomes several, so a role that it is given becomes their heading, and is `applied`.
    """
    stated = {entry.rpartition("=")[0].strip().casefold(): entry for entry in given_roles}
    columns, applied = [], []
    for heading, cells in _columns(table):
        if not any(map(_is_collection, cells)):
            columns.append((heading, cells))
            continue
        if entry := stated.get(heading.strip().casefold()):
            applied.append(entry)
            heading = entry.rpartition("=")[2].strip()
        if heading.casefold() != "skip":
            columns += _spread(heading, cells)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(heading for heading, _ in columns)
    writer.writerows(zip(*([_text(cell, heading) for cell in cells] for heading, cells in columns), strict=True))
    return Attachment(f"<{name}>.csv", text.getvalue(), applied)


def _columns(table: Any) -> list[Column]:
    if not is_frame(table):
        headings = dict.fromkeys(heading for row in table for heading in row)
        return [(str(heading), [row.get(heading) for row in table]) for heading in headings]
    return _pandas_columns(table) if hasattr(table, "iloc") else _polars_columns(table)


def _pandas_columns(frame: Any) -> list[Column]:
    # An index is data, unless it only numbers the rows.
    levels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    series = [(level.name, level) for level in levels if level.name is not None or level.inferred_type != "integer"]
    columns = []
    for name, cells in [*series, *frame.items()]:
        heading = " ".join(map(str, name)).strip() if isinstance(name, tuple) else "" if name is None else str(name)
        columns.append(
            (heading, [None if gone else cell for cell, gone in zip(cells.array, cells.isna(), strict=True)])
        )
    return columns


def _polars_columns(frame: Any) -> list[Column]:
    columns = []
    for series in frame.lazy().collect():
        if series.dtype == sys.modules["polars"].Float32:
            # Widened as it is, 0.1 would be 0.10000000149.
            series = series.cast(str).cast(float)
        columns.append((series.name, series.to_list()))
    return columns


def _spread(heading: str, cells: list[Any]) -> list[Column]:
    """Dicts or lists of goods as pairs of columns, a good and its amount, so that no name is ever split."""
    if any(isinstance(cell, str) and cell for cell in cells):
        raise TypeError(f'the column "{heading}" mixes text with dicts or lists: write all its cells in one way')
    bags = [_goods(cell, heading) for cell in cells]
    columns: list[Column] = []
    for place in range(max(1, *map(len, bags))):
        pairs = [bag[place] if place < len(bag) else (None, None) for bag in bags]
        columns.append((f"{heading} {place + 1}", [good for good, _ in pairs]))
        columns.append((f"{heading} {place + 1} qty", [amount for _, amount in pairs]))
    return columns


def _is_collection(cell: object) -> bool:
    return not isinstance(cell, str | bytes) and isinstance(cell, Iterable)


def _goods(cell: Any, heading: str) -> list[tuple[Any, Any]]:
    if isinstance(cell, Mapping):
        # A struct of polars has every good of its column, with a null for those that this row lacks.
        return [(good, amount) for good, amount in cell.items() if _text(amount, heading) not in ("", "0")]
    if not _is_collection(cell) and not _text(cell, heading):
        return []
    names = list(cell) if _is_collection(cell) else [cell]
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f'the column "{heading}" holds {cell!r}: expected a dict from goods to amounts, or names')
    return list(Counter(names).items())


def _text(cell: Any, heading: str) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    if isinstance(cell, bool) or getattr(getattr(cell, "dtype", None), "kind", None) == "b":
        return "yes" if cell else "no"
    if isinstance(cell, datetime.timedelta):
        return _exact(Fraction(cell // datetime.timedelta(microseconds=1), 10**6))
    if isinstance(cell, numbers.Integral):
        return str(cell)
    if isinstance(cell, Fraction):
        return _exact(cell)
    if isinstance(cell, Decimal | numbers.Real):
        return _decimal(cell)
    if _is_collection(cell) or isinstance(cell, bytes):
        raise TypeError(f'the column "{heading}" holds {cell!r}: expected text or a number')
    return str(cell)


def _exact(number: Fraction) -> str:
    decimal = Decimal(number.numerator) / number.denominator
    return _decimal(decimal) if decimal == number else str(number)


def _decimal(number: Decimal | numbers.Real) -> str:
    """A `Decimal` exactly, and a float as it prints."""
    if math.isnan(number):
        return ""
    if not isinstance(number, Decimal):
        text = str(number).removesuffix(".0")
    elif number.is_finite() and len(number.as_tuple().digits) >= _COMPUTED_DIGITS:
        text = str(Fraction(number))
    else:
        text = f"{number:f}"
    return text + "0" if _AMBIGUOUS.fullmatch(text) else text
