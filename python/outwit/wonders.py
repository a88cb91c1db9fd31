"""The cheapest way to build a card in 7 Wonders: `outwit wonders`.

A position is a file's path, a dict in the same form, or the keywords of `Seats`. So is a `deck`, but for the
keywords; by default it is the base game, in its `edition` 1 or 2. `add_deck` adds one deck or several to it. `method`
is `exact`, or `pools`, which may miss the best. The steps of the classroom exercise are in `outwit.steps`.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from ._core import Arguments, Document, call, plain
from ._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Choices", "Cost", "Deck", "Payment", "Purchase", "Seats", "cards", "cost", "costs", "options"]

Card: TypeAlias = str | Mapping[str, Any]


class Seats(TypedDict, total=False):
    """A position by keywords. Each seat has a civilization with its stages built, or just what it produces."""

    civilization: str
    produces: Iterable[str]
    stages: int
    gold: int
    cards: Iterable[Card]
    left_civilization: str
    left_produces: Iterable[str]
    left_stages: int
    left_cards: Iterable[Card]
    right_civilization: str
    right_produces: Iterable[str]
    right_stages: int
    right_cards: Iterable[Card]


class Purchase(Result):
    """One unit bought from a neighbour."""

    resource: str
    from_: str
    price: int


class Payment(Result):
    """One cheapest way to pay."""

    _table = "buys"

    left: int
    right: int
    bank: int
    buys: list[Purchase]


class Cost(Result):
    """Whether a card can be built, and for how much. `cost` is `None` if no gold would do."""

    _table = "payments"

    card: str
    cost: int | None
    chain: bool
    chained_from: str | None
    buildable: bool
    reason: str | None
    missing: list[str]
    payments: list[Payment]
    best_cost: int | None
    caveats: list[str]


class Choices(Result):
    """The cost of each card, and of the next stage of the wonder."""

    _table = "options"

    age: int | None
    options: list[Cost]
    stage: Cost | None
    caveats: list[str]


class Deck(Result):
    """A deck in the form of its JSON file."""

    _table = "cards"

    resources: dict[str, str]
    cards: list[dict[str, Any]]
    civilizations: list[dict[str, Any]]


Decks: TypeAlias = Document | Deck | Iterable[Document | Deck]


def _with_seats(arguments: Arguments) -> Arguments:
    arguments = dict(arguments)
    seats = arguments.pop("seats")
    for key in seats:
        if key not in Seats.__annotations__:
            raise TypeError(f"unexpected keyword argument {key!r}")
        if arguments["position"] is not None:
            raise ValueError(f"position cannot be used with {key}")
    return arguments | dict(seats)


def cost(
    position: Document | None = None,
    *,
    build: Card | None = None,
    needs: Iterable[str] = (),
    method: str = "exact",
    deck: Document | Deck | None = None,
    edition: int | None = None,
    add_deck: Decks = (),
    **seats: "Unpack[Seats]",
) -> Cost:
    """Whether a card can be built, and what to buy from whom.

    The card is `build`, or one that `needs` these resources, or else the one that the position names.

    >>> cost(needs=["stone", "wood"], produces=["stone"], left_produces=["wood"]).cost
    2
    """
    return call(Cost, "wonders.cost", _with_seats(locals()))


def costs(
    position: Document,
    *,
    method: str = "exact",
    deck: Document | Deck | None = None,
    edition: int | None = None,
    add_deck: Decks = (),
) -> list[Cost]:
    """The `cost` of each position of a `.jsonl` batch."""
    return [Cost(answer) for answer in plain("wonders.costs", dict(locals()))]


def options(
    position: Document | None = None,
    *,
    age: int | None = None,
    hand: Iterable[Card] | None = None,
    method: str = "exact",
    deck: Document | Deck | None = None,
    edition: int | None = None,
    add_deck: Decks = (),
    **seats: "Unpack[Seats]",
) -> Choices:
    """What each card of a `hand`, of an age, or of all ages, would cost."""
    return call(Choices, "wonders.options", _with_seats(locals()))


def cards(
    *, age: int | None = None, deck: Document | Deck | None = None, edition: int | None = None, add_deck: Decks = ()
) -> Deck:
    """The deck, or only the cards of one age."""
    return call(Deck, "wonders.cards", locals())
