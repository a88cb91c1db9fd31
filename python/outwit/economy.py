"""Every exploit of a game's prices and recipes, with its mend, or a proof that there is none: `outwit economy`.

A source is a path, a data frame of pandas or polars, a list of dicts, or an `Export`; a dict of tables gives them
names. A table is read as a sheet is, by its headings. A cell may hold a dict of goods, `{"Iron": 3}`, or a list of
their names. `Fraction` and `Decimal` are taken exactly, and a float less its rounding error. With no source, the paths
are those of `outwit.toml`, or else the working folder. Every function takes the keywords of `Options`.

>>> prices = [{"item": "Iron", "buy": 10}, {"item": "Sword", "sell": 40}]
>>> recipes = [{"inputs": {"Iron": 3}, "outputs": "Sword"}]
>>> check(prices, recipes).exploits[0].gain
{'Coin': Fraction(10, 1)}
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from . import _native
from ._core import Arguments, call, encode, free_name
from ._economy_results import Answer, Exploit, Export, Fix, Item, Items, PriceChange, Step
from ._result import StrPath
from ._sheets import Attachment, Table, all_roles, is_table, roles, sheet

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Answer",
    "Exploit",
    "Export",
    "Fix",
    "Item",
    "Items",
    "Options",
    "PriceChange",
    "Share",
    "Source",
    "Step",
    "check",
    "export",
    "fix",
    "items",
]

Share: TypeAlias = float | Fraction | Decimal | str
Source: TypeAlias = StrPath | Table | Export | Mapping[str, Any] | Iterable[StrPath | Table]


class Options(TypedDict, total=False):
    """How to read an economy, and what to assume of it. A share is a number, or text such as `"20%"`."""

    currency: str
    """The good that prices are in; by default the one that they name, else `Coin`."""
    encoding: str
    """That of text files, such as `windows-1252`."""
    columns: Mapping[str, str] | Iterable[str]
    """What columns hold: `{"Resale": "sell"}`. The role `skip` leaves one out."""
    allow: Iterable[str]
    """Doubts to accept, each as `CODE` or `CODE:NAME`."""
    free: Iterable[str]
    """Goods that cost nothing, like water."""
    gain: Iterable[str]
    """Only loops that increase one of these goods count."""
    ignore: Iterable[str]
    """Globs: a trade whose key or file fits one is left out."""
    discount: Share
    """Comes off every purchase."""
    sell_bonus: Share
    """Is added to every sale."""
    productivity: Share
    """This much more from each recipe that allows it."""
    round: str
    """How each order's money is rounded: `down`, `up` or `nearest`."""
    max_rate: Share
    """Only loops that earn more than this in a unit of time count."""
    settings: bool
    """Whether the working folder's `outwit.toml` applies. By default it does, unless a source is no path."""
    time_limit: float
    """In seconds; 60 by default."""
    threads: int


def check(
    *sources: Source,
    sort: str = "multiple",
    baseline: StrPath | None = None,
    update_baseline: bool = False,
    **options: "Unpack[Options]",
) -> Answer:
    """Lists every exploit, worst first by `multiple`, `gain` or `rate`, or proves that there is none.

    Only the verdict `clean` is a proof. `baseline` is a file of accepted exploits, which `update_baseline` writes.
    """
    return call(Answer, "economy.check", _request(locals()))


def items(
    *sources: Source, good: str | None = None, output: StrPath | None = None, **options: "Unpack[Options]"
) -> Items:
    """What each good costs and is worth, beside its listed prices.

    One `good` comes with the way to get it and the way to sell it. `output` is a .csv or .xlsx file to write.
    """
    return call(Items, "economy.items", _request(locals()))


def fix(
    *sources: Source,
    change: str = "sell",
    margin: Share | None = None,
    write: bool = False,
    **options: "Unpack[Options]",
) -> Fix:
    """The least change of `sell` or `buy` prices that ends every profit, even at a discount of `margin`.

    `write` changes those numbers in the files, which must all be text files on disk. A frame is never changed.

    >>> fix([{"item": "Iron", "buy": 10, "sell": 12}]).changes[0].to
    Fraction(10, 1)
    """
    return call(Fix, "economy.fix", _request(locals()))


def export(*sources: Source, output: StrPath | None = None, **options: "Unpack[Options]") -> Export:
    """The trades that were read, which are also a source. `output` is a .json file to write."""
    return call(Export, "economy.export", _request(locals()))


def _request(given: Arguments) -> Arguments:
    arguments = dict(given)
    sources, options = arguments.pop("sources"), arguments.pop("options")
    for key in options:
        if key not in Options.__annotations__:
            raise TypeError(f"unexpected keyword argument {key!r}")
    arguments |= options
    for key in ("discount", "sell_bonus", "productivity", "max_rate", "margin"):
        if arguments.get(key) is not None:
            arguments[key] = str(arguments[key])
    stated = roles(arguments.get("columns") or ())
    paths = list(_files(sources, stated, set()))
    if arguments.get("settings") is None:
        arguments["settings"] = not any(isinstance(path, Attachment) for path in paths)
    arguments |= {"paths": paths, "columns": all_roles(stated, paths)}
    _refuse_unread_names(arguments)
    return arguments


def _refuse_unread_names(arguments: Arguments) -> None:
    """Raises if recipes name a good that has no price by a value of an index that was left out."""
    indexed = [path for path in arguments["paths"] if isinstance(path, Attachment) and path.unread_index]
    if not indexed:
        return
    reading = {key: value for key, value in arguments.items() if key == "paths" or key in Options.__annotations__}
    priced: set[str] = set()
    crafted: set[str] = set()
    for trade in Export(json.loads(_native.run("economy.export", *encode(reading)).json)).trades:
        (priced if trade.kind in ("purchase", "sale") else crafted).update(trade.give, trade.get)
    for file in indexed:
        if named := file.unread_index & (crafted - priced):
            raise ValueError(
                f'a recipe names the good "{min(named)}", which is also in the unnamed index of {file.name}: '
                "call each good by one name, or use reset_index(drop=True) if the index means nothing"
            )


def _files(sources: Iterable[Any], stated: list[str], names: set[str]) -> Iterator[StrPath | Attachment]:
    """`names` are those of the files in memory so far."""
    for source in sources:
        if isinstance(source, str | os.PathLike):
            yield source
        elif is_table(source):
            yield _table(free_name("table", names), source, stated)
        elif isinstance(source, Export):
            yield Attachment(f"<{free_name('export', names)}>.json", json.dumps(source.to_dict()))
        elif isinstance(source, Mapping) and "format" in source and "trades" in source:
            yield Attachment(f"<{free_name('export', names)}>.json", json.dumps(source, default=str))
        elif isinstance(source, Mapping) and all(map(is_table, source.values())):
            if not source:
                raise ValueError("there is nothing to read in an empty dict")
            for name, table in source.items():
                # A slash would make it a folder.
                yield _table(free_name(str(name).replace("/", " "), names), table, stated)
        elif isinstance(source, Iterable) and not isinstance(source, Mapping | bytes):
            members = list(source)
            if not members:
                raise ValueError(f"there is nothing to read in this {type(source).__name__}: it is empty or used up")
            yield from _files([members] if is_table(members) else members, stated, names)
        else:
            expected = "a path, a data frame, a list of dicts, or a dict of such tables by name"
            raise TypeError(f"outwit cannot read this {type(source).__name__}: expected {expected}")


def _table(name: str, table: Table, stated: list[str]) -> Attachment:
    file = sheet(name, table, stated)
    if not file.content.partition(b"\n")[2]:
        raise ValueError(f"there is nothing to read in {file.name}: it has no rows")
    return file
