"""What the functions of `outwit.rps` return. The manual's page on the game explains the fields."""

from ._result import Result


class Estimate(Result):
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float


class Faults(Result):
    """The games that one player lost to one kind of fault, and the first of them."""

    player: str
    reason: str
    games: int
    first_game: int
    round: int
    detail: str


class Contest(Result):
    """The terms of a match or a tournament, and the games lost to faults."""

    variant: str
    rounds: int
    games: int
    scoring: str
    seed: int
    faults: list[Faults]


class PlayedRound(Result):
    """A round of a match, from the first player's side."""

    game: int
    round: int
    move: str
    opponent_move: str
    points: int


class Match(Contest):
    """The first player's mean points a game."""

    players: list[str]
    score: float
    error: float
    interval: Estimate
    moves: list[PlayedRound]


class Standing(Result):
    """One player's mean points a game. `index` is its place among the players as they were given."""

    player: str
    index: int
    score: float
    interval: Estimate


class Standings(Contest):
    """A round robin's ranking, best first. `matrix[i][j]` is the score of the ith of them against the jth."""

    _table = "ranking"

    ranking: list[Standing]
    kept: list[str]
    matrix: list[list[float]]


class Evaluation(Result):
    """Points a round against recorded games."""

    score: float
    error: float
    interval: Estimate
    rounds: int
    games: int
    faults: list[Faults]
    seed: int | None


class Settings(Result):
    """The settings of an evolution."""

    variant: str
    fitness: str
    population: int
    generations: int
    max_rules: int
    length: int
    rate: float
    keep: float
    rounds: int
    games: int
    folds: int
    fold: int
    seed: int


class Generation(Result):
    """The fitness of one generation, and its best program's scores on people."""

    generation: int
    best: float
    median: float
    rules: int
    scoring: str | None
    trained: Evaluation | None
    held_out: Evaluation | None


class Evolution(Result):
    """The programs that were bred, as text: `program(evolution.best)` can play."""

    _table = "history"

    best: str
    held_out: Evaluation | None
    held_out_games: list[str]
    history: list[Generation]
    population: list[str]
    settings: Settings


class Cell(Result):
    """One choice of settings, and its score on people held out."""

    settings: Settings
    score: float
    interval: Estimate
    trained: float
    folds: list[float]


class Sweep(Result):
    """The cells of a grid, best first."""

    _table = "table"

    table: list[Cell]


class Program(Result):
    """A program of rules, which can be given wherever a player is taken. `str()` gives its file's text."""

    program: str
    seed: int | None

    def __str__(self) -> str:
        return self.program


class NextMove(Result):
    """A program's move, drawn among its `choices`."""

    move: str
    choices: list[str]
    seed: int


class Habit(Result):
    """Something that the person did more often than chance would."""

    habit: str
    times: int
    out_of: int
    chance: float


class Summary(Result):
    """A person's game, from their side."""

    _table = "rounds"

    against: str
    score: int
    wins: int
    draws: int
    losses: int
    rounds: list[dict[str, str]]
    habits: list[Habit]
    seed: int
    fault: dict[str, str] | None
