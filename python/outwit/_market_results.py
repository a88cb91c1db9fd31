"""What the functions of `outwit.market` return. The manual's page on each command explains its fields."""

from typing import Any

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

    event: str
    turns: int
    ranking: list[Standing]
    evicted: list[Eviction]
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

    seed: int
    games: int
    turns: int
    strategies: list[StrategyResult]


class PlannedOrder(Result):
    """One order of a plan, and what the wallet is worth after it."""

    time: int
    exchange: str
    trade: int
    times: int
    value: int


class Solution(Result):
    """The best policy or plan found for a teddy alone. None is worth more than `bound`."""

    strategy: str
    value: int
    optimal: bool
    bound: int
    policy: dict[str, int | None] | None
    orders: list[PlannedOrder] | None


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

    goods: int
    exchanges: int
    trades: int
    findings: list[Finding]
    answer: Answer | None


class World(Result):
    """A world in the form of its JSON file. `seed` is known only if it was generated here."""

    name: str | None
    currency: str
    start: str
    wallet: dict[str, int]
    goods: list[dict[str, Any]]
    exchanges: list[dict[str, Any]]
    seed: int | None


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
    error: str | None


class Marking(Result):
    """A row for each team."""

    teams: list[Team]
