"""What the functions of `outwit.economy` return. The manual's page on economies explains the fields."""

from fractions import Fraction

from ._market_results import Diagnostic
from ._result import Result


class Step(Result):
    """A trade, and how many times it is made. `give` and `get` are for one time."""

    key: str
    times: int
    kind: str
    give: dict[str, Fraction]
    get: dict[str, Fraction]
    place: str | None
    file: str
    line: int | None
    cell: str | None


class Exploit(Result):
    """Steps that can be played from the `stake`, and end with `gain` more. The `culprit` is the step to blame."""

    _table = "steps"

    culprit: str
    kind: str
    multiple: float | None
    paid: Fraction
    received: Fraction
    gain: dict[str, Fraction]
    stake: dict[str, Fraction]
    growth: float | None
    rate: float | None
    cap: float | None
    stems_from: str | None
    file: str
    line: int | None
    cell: str | None
    steps: list[Step]


class NearMiss(Result):
    """A sale that comes close to gaining."""

    _table = "steps"

    key: str
    multiple: float
    steps: list[Step]
    file: str
    line: int | None
    cell: str | None


class RankMargin(Result):
    """A rank of players whose prices are multiplied, and whether that stays within the headroom."""

    name: str
    buying: float
    selling: float
    is_safe: bool
    file: str
    line: int | None
    cell: str | None


class Assumed(Result):
    """The assumptions in force."""

    gain: list[str]
    free: list[str]
    ignored: list[str]
    discount: float | None
    sell_bonus: float | None
    productivity: float | None
    round: str | None
    max_rate: float | None


class ColumnRead(Result):
    """The role that a column was given: `skip` if it is harmless, and `unread` if it is a doubt."""

    heading: str
    role: str


class TableRead(Result):
    """A table of a sheet."""

    _table = "columns"

    columns: list[ColumnRead]
    file: str
    line: int | None
    cell: str | None


class FileRead(Result):
    """A file that was used, and how many trades it gave."""

    file: str
    format: str
    trades: int
    tables: list[TableRead]


class Joined(Result):
    """A good that is spelled in more than one way."""

    good: str
    spellings: list[str]


class Reading(Result):
    """What was read, doubted and assumed. A doubt is something not understood, which could hide an exploit."""

    currency: str | None
    doubts: list[Diagnostic]
    notes: list[Diagnostic]
    assumed: Assumed
    read: list[FileRead]
    joined: list[Joined]


class Answer(Reading):
    """The exploits, worst first. At the prices of `proof`, no other trade gains."""

    _table = "exploits"

    verdict: str
    exploits: list[Exploit]
    proof: dict[str, Fraction] | None
    accepted: list[str]
    best_multiple: float | None
    safe_discount: float | None
    safe_sell_bonus: float | None
    safe_productivity: float | None
    near_misses: list[NearMiss]
    ranks: list[RankMargin]
    trades: int


class Route(Result):
    """The steps that get, or sell, so many `units` of a good."""

    _table = "steps"

    units: Fraction
    steps: list[Step]


class Item(Result):
    """The least that gets one of a good (`cost`) and the most that one brings (`worth`), beside its listed prices."""

    good: str
    cost: float | None
    worth: float
    buy: float | None
    sell: float | None
    is_group: bool
    cost_route: Route | None
    worth_route: Route | None


class Items(Reading):
    """Every good, valued without the `culprits`."""

    _table = "items"

    items: list[Item]
    culprits: list[str]


class PriceChange(Result):
    """One number, and its new value. In a table that was given from Python, row 0 is line 2."""

    key: str
    from_: Fraction
    to: Fraction
    file: str
    line: int | None
    cell: str | None


class SafeYield(Result):
    """The most that a recipe may give without a duplication; less than that if `is_exclusive`."""

    key: str
    from_: dict[str, Fraction]
    to: dict[str, Fraction]
    is_exclusive: bool


class Fix(Reading):
    """New prices, at which there is no exploit but those whose culprits are `unfixed`."""

    _table = "changes"

    changes: list[PriceChange]
    unfixed: list[str]
    amounts: list[SafeYield]
    change: str
    margin: float | None


class Trade(Result):
    """A purchase, a sale or a recipe."""

    key: str
    kind: str
    give: dict[str, Fraction]
    get: dict[str, Fraction]
    place: str | None
    time: Fraction | None
    limit: Fraction | None
    file: str
    line: int | None
    cell: str | None


class Export(Result):
    """An economy in the export format."""

    _table = "trades"

    format: int
    currency: str | None
    gain: list[str]
    charged_rate: Fraction | None
    doubts: list[Diagnostic]
    trades: list[Trade]
