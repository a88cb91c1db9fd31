"""What the functions of `outwit.market` return. The manual's page on each command explains its fields."""

from typing import Any

from ._frames import Columns, plain_columns
from ._market_rows import Event, Game, seat_rows, side_by_side
from ._result import Result


class Standing(Result):
    """A teddy that finished the game."""

    teddy: int
    rank: int
    strategy: str
    value: int
    wallet: dict[str, int]


class Eviction(Result):
    """A teddy that broke a rule."""

    teddy: int
    strategy: str
    time: int
    reason: str
    detail: str | None


class Ending(Result):
    """How a game ended: the ranking, best first. `seed` is known only if it was played here."""

    _table = "ranking"

    event: str
    turns: int
    ranking: list[Standing]
    evicted: list[Eviction]
    events: list[Event]
    seed: int | None


class EvictionCount(Result):
    """How often a strategy was evicted for one reason, and the first game in which it was."""

    reason: str
    count: int
    first_game: int


class StrategyResult(Result):
    """How the players of one label did, with 95% intervals."""

    strategy: str
    games: int
    win_rate: float
    win_rate_interval: list[float]
    mean_value: float
    mean_value_interval: list[float]
    value_percentiles: list[float]
    evictions: list[EvictionCount]


class Simulation(Result):
    """Win rates and mean values over many games."""

    _table = "strategies"

    seed: int
    games: int
    turns: int
    strategies: list[StrategyResult]
    rows: list[Game]

    def _columns(self, table: str) -> Columns:
        if table == "rows":
            return super()._columns("rows") | side_by_side(self._rows("rows"))
        return seat_rows(self._rows("rows")) if table == "seats" else super()._columns(table)


class PlannedOrder(Result):
    """One order of a plan, and what the wallet is worth after it."""

    time: int
    exchange: str
    trade: int
    times: int
    value: int


class Solution(Result):
    """The best policy or plan found for a teddy alone. None is worth more than `bound`."""

    _table = "orders"

    strategy: str
    value: int
    optimal: bool
    bound: int
    policy: dict[str, int | None] | None
    orders: list[PlannedOrder] | None

    def _columns(self, table: str) -> Columns:
        if self.policy is not None and table in ("orders", "policy"):
            return {"exchange": list(self.policy), "trade": list(self.policy.values())}
        return super()._columns(table)


class BreakEven(Result):
    """The amount, on one side of a trade, that would end a loop."""

    side: str
    good: str
    amount: float


class TradeAddress(Result):
    """A trade, by its exchange and its index there."""

    exchange: str
    trade: int


class Step(TradeAddress):
    """A trade of a loop, and where it is written."""

    name: str | None
    file: str | None
    line: int | None
    times: int
    times_as_written: int | None
    give: dict[str, int]
    get: dict[str, int]
    to: str
    break_even: BreakEven | None
    invented: bool | None


class Loop(Result):
    """A round trip that turns `stake` into `stake` plus `gain`."""

    _table = "steps"

    steps: list[Step]
    gain: dict[str, int]
    stake: dict[str, int]
    yield_: float | None
    affordable: bool
    break_evens_left_out: int | None


class ProofStep(Result):
    """Exact prices at which no trade of a group of exchanges gains."""

    exchange: str
    prices: dict[str, int]


class Assumed(Result):
    """The terms of the question."""

    free: list[str]
    ignored: list[TradeAddress]
    gain: list[str]


class Diagnostic(Result):
    """A doubt or a note about a world's files. Codes are stable; messages are not."""

    code: str
    severity: str
    name: str | None
    message: str
    hint: str | None
    file: str | None
    line: int | None
    cell: str | None


class Answer(Result):
    """Positive loops, or the proof that there is none."""

    _table = "loops"

    loops: list[Loop]
    more_loops: bool | None
    proof: list[ProofStep] | None
    fair_prices: dict[str, float] | None
    assumed: Assumed
    yield_bound: float | str | None
    remove: list[TradeAddress] | None
    trades: int
    examined: int
    unreachable: int
    warnings: list[str]
    diagnostics: list[Diagnostic]


class Verdict(Result):
    """Whether an answer holds. It is true if it does."""

    valid: bool
    reason: str
    unchecked: list[str]

    def __bool__(self) -> bool:
        return self.valid


class Finding(Result):
    """Something in a world that its designer should look at."""

    kind: str
    message: str
    advice: str
    items: list[str]


class Review(Result):
    """The findings on a world. `answer` is `None` if time ran out before loops were decided."""

    _table = "findings"

    goods: int
    exchanges: int
    trades: int
    findings: list[Finding]
    answer: Answer | None


class World(Result):
    """A world in the form of its JSON file. `seed` is known only if it was generated here."""

    _table = "trades"

    name: str | None
    currency: str
    start: str
    wallet: dict[str, int]
    goods: list[dict[str, Any]]
    exchanges: list[dict[str, Any]]
    seed: int | None

    def _columns(self, table: str) -> Columns:
        if table != "trades":
            return super()._columns(table)
        return plain_columns(
            {"exchange": at["name"]} | trade for at in self.exchanges for trade in at.get("trades", ())
        )


class Slip(Result):
    """A departure from the course's brief."""

    code: str
    message: str


class Team(Result):
    """One team's import: the size of its world, or its error."""

    team: str
    folder: str
    file: str | None
    goods: int | None
    exchanges: int | None
    trades: int | None
    slips: list[Slip]
    notes: list[dict[str, Any]]
    error: str | None


class Marking(Result):
    """A row for each team."""

    _table = "teams"

    teams: list[Team]


class Failure(Result):
    """One reason for which a `part` fails: `"0"`, `"1"`, `"3"`, `"queue"`, or `None` for all."""

    code: str
    part: str | None
    function: str | None
    message: str


class Marks(Result):
    """Which achievements one team's C files pass. `queue` is `None` if it has none."""

    team: str
    found_in: str | None
    achievements: dict[int, bool]
    queue: bool | None
    findings: list[Failure]
    remarks: list[str]


class Assessment(Result):
    """The marks of each team."""

    teams: list[Marks]
