"""Data frames and lists of dicts, written as the CSV files that the engine reads."""

import csv
import io
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from . import _native
from ._cells import goods, is_collection, labels, price, text


class Frame(Protocol):
    """A `DataFrame` of pandas or of polars."""

    @property
    def columns(self) -> Any: ...


Table: TypeAlias = Frame | Sequence[Mapping[str, Any]]
Roles: TypeAlias = Mapping[str, str] | Iterable[str]
Column: TypeAlias = tuple[str, list[Any]]


class Attachment:
    """A file in memory, which a request refers to by its name."""

    def __init__(self, name: str, content: str) -> None:
        # With a byte order mark, the option `encoding`, which is meant for files, does not apply to it.
        self.name, self.content = name, content.encode("utf-8-sig")
        # `HEADING=ROLE` for the columns that were made of dicts or lists.
        self.roles: list[str] = []
        # The values of a pandas index that was left out, though it is not the plain row numbers.
        self.unread_index: set[str] = set()


class Outline(NamedTuple):
    """What the engine makes of a heading."""

    letter: str
    role: str | None
    holds: Literal["prices", "labels"] | None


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


def all_roles(given_roles: list[str], files: Iterable[object]) -> list[str]:
    """The user's roles, and those of the columns that were made for these files."""
    return given_roles + [entry for file in files if isinstance(file, Attachment) for entry in file.roles]


def reading(given: Mapping[str, Any]) -> dict[str, Any]:
    """A market function's arguments, with the tables of its world as sheets."""
    arguments, stated = dict(given), roles(given["columns"] or ())
    world = [given["world"]] if is_table(given["world"]) else given["world"]
    if isinstance(world, list | tuple):
        world = [sheet(f"world {at + 1}", one, stated) if is_table(one) else one for at, one in enumerate(world)]
        stated = all_roles(stated, world)
    if is_table(given["goods"]):
        arguments["goods"] = sheet("goods", given["goods"])
    return arguments | {"world": world, "columns": stated}


def sheet(name: str, table: Table, given_roles: Sequence[str] = ()) -> Attachment:
    """The table as the file `<name>.csv`, in which row 0 is line 2."""
    given = _columns(table)
    is_spread = any(is_collection(cell) for _, cells in given for cell in cells)
    columns: list[Column] = []
    made_roles = []
    # The engine refuses a role that fits no heading, so such headings stay, at the end and over nothing.
    emptied: list[Column] = []
    outlines = _outlines(given, given_roles)
    for (heading, cells), (letter, role, holds) in zip(given, outlines, strict=True):
        # A column with no heading goes by its letter, which the new columns would change.
        if is_spread and role and not heading.strip():
            heading = letter
        if not any(map(is_collection, cells)):
            columns.append((heading, cells))
        elif holds == "prices":
            columns.append((heading, [price(cell, heading) for cell in cells]))
        elif holds == "labels" and not any(isinstance(cell, Mapping) for cell in cells):
            columns.append((heading, [labels(cell, heading) for cell in cells]))
        else:
            if role:
                emptied.append((heading, [None] * len(cells)))
            if role != "skip":
                pairs = _spread(role or heading, [goods(cell, heading) for cell in _unmixed(cells, heading)])
                made_roles += _shields(pairs, heading, role, given_roles)
                columns += pairs
    columns += emptied
    content = io.StringIO()
    writer = csv.writer(content, lineterminator="\n")
    writer.writerow(text(heading, heading) for heading, _ in columns)
    writer.writerows(zip(*([text(cell, heading) for cell in cells] for heading, cells in columns), strict=True))
    file = Attachment(f"<{name}>.csv", content.getvalue())
    file.roles, file.unread_index = made_roles, _unread_index(table)
    return file


def _outlines(columns: list[Column], given_roles: Sequence[str]) -> list[Outline]:
    arguments = json.dumps({"headings": [heading for heading, _ in columns], "columns": given_roles})
    return [Outline(**one) for one in json.loads(_native.run("economy.outlines", arguments, [], {}).json)]


def _shields(pairs: list[Column], heading: str, role: str | None, given_roles: Sequence[str]) -> list[str]:
    """Roles by name for the columns made of `heading` that a pattern fits by accident: a name wins over a pattern."""
    shields = []
    for place, ((made, _), outline) in enumerate(zip(pairs, _outlines(pairs, given_roles), strict=True)):
        if outline.role:
            meant = "quantity" if place % 2 else role
            if meant is None:
                raise ValueError(f'a pattern in columns fits "{made}", which is part of "{heading}": give that a role')
            shields.append(f"{made}={meant}")
    return shields


def _columns(table: Any) -> list[Column]:
    if not is_frame(table):
        headings = dict.fromkeys(heading for row in table for heading in row)
        return [(str(heading), [row.get(heading) for row in table]) for heading in headings]
    return _pandas_columns(table) if hasattr(table, "iloc") else _polars_columns(table)


def _pandas_columns(frame: Any) -> list[Column]:
    series = [(level.name, level) for level in _levels(frame) if not _numbers_rows(level)]
    columns = []
    for name, cells in [*series, *frame.items()]:
        heading = " ".join(map(str, name)).strip() if isinstance(name, tuple) else "" if name is None else str(name)
        values = [None if gone else cell for cell, gone in zip(cells.array, cells.isna(), strict=True)]
        is_struct = str(cells.dtype).startswith("struct<") or _were_structs(values)
        columns.append((heading, _without_nulls(values) if is_struct else values))
    return columns


def _levels(frame: Any) -> list[Any]:
    return [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]


def _numbers_rows(level: Any) -> bool:
    """Such an index is what filtering and sorting leave behind. Any other is data."""
    return level.name is None and level.inferred_type == "integer"


def _unread_index(table: Any) -> set[str]:
    levels = [list(level) for level in _levels(table) if _numbers_rows(level)] if hasattr(table, "iloc") else []
    return {str(label) for labels in levels if labels != list(range(len(labels))) for label in labels}


def _were_structs(cells: list[Any]) -> bool:
    """Arrow gives structs to pandas as plain dicts, all with the same keys, each of which some row has a use for."""
    dicts = [cell for cell in cells if cell is not None]
    if not dicts or not all(isinstance(cell, dict) and list(cell) == list(dicts[0]) for cell in dicts):
        return False
    filled = _without_nulls(dicts)
    return all(filled) and {good for cell in filled for good in cell} == set(dicts[0])


def _without_nulls(structs: list[Any]) -> list[Any]:
    """A struct has every good of its column, with a null for those that its row lacks."""
    filled = ({good: amount for good, amount in (cell or {}).items() if amount is not None} for cell in structs)
    return [cell or None for cell in filled]


def _polars_columns(frame: Any) -> list[Column]:
    columns = []
    for series in frame.lazy().collect():
        if series.dtype == sys.modules["polars"].Float32:
            # Widened as it is, 0.1 would be 0.10000000149.
            series = series.cast(str).cast(float)
        is_struct = series.dtype == sys.modules["polars"].Struct
        columns.append((series.name, _without_nulls(series.to_list()) if is_struct else series.to_list()))
    return columns


def _unmixed(cells: list[Any], heading: str) -> list[Any]:
    if any(isinstance(cell, str) and cell for cell in cells):
        raise TypeError(f'the column "{heading}" mixes text with dicts or lists: write all its cells in one way')
    return cells


def _spread(heading: str, bags: list[list[tuple[Any, Any]]]) -> list[Column]:
    """Pairs of columns, a good and its amount, so that no name is ever split.

    A heading such as `inputs[1]` also tells the engine that each row is a whole recipe.
    """
    columns: list[Column] = []
    for place in range(max(1, *map(len, bags))):
        pairs = [bag[place] if place < len(bag) else (None, None) for bag in bags]
        columns.append((f"{heading}[{place + 1}]", [good for good, _ in pairs]))
        columns.append((f"{heading}[{place + 1}] qty", [amount for _, amount in pairs]))
    return columns
