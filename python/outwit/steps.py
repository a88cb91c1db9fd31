"""The 7 Wonders exercise, question by question: each resource in turn, from the cheapest pool.

Positions and decks are given as in `outwit.wonders`. With either-or production these steps may miss the best
payment, which `wonders.cost` finds.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ._core import Arguments, Document, plain
from .wonders import Card, Deck, Decks, Seats, _with_seats

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Pool", "consume", "free_by_chain", "pools", "price", "price_without_chain", "total_production"]


class Setting(Seats, total=False):
    """A position by keywords, and its deck."""

    deck: Document | Deck
    edition: int
    add_deck: Decks


_DECK = Setting.__annotations__.keys() - Seats.__annotations__.keys()


def _request(position: Document | None, setting: Setting) -> Arguments:
    seats = {key: value for key, value in setting.items() if key not in _DECK}
    return _with_seats({"position": position, "seats": seats}) | _deck(setting)


def _deck(setting: Mapping[str, Any]) -> Arguments:
    return {key: value for key, value in setting.items() if key in _DECK}


class Pool:
    """Question 5: the `units` that are not yet used, and their `price`: one number, or one for each category."""

    def __init__(
        self,
        units: Iterable[str],
        price: int | Mapping[str, int] = 0,
        *,
        deck: Document | Deck | None = None,
        edition: int | None = None,
        add_deck: Decks = (),
    ) -> None:
        self._deck = {"deck": deck, "edition": edition, "add_deck": add_deck}
        self.units = ["/".join(name for name, _ in unit) for unit in self._look_up(units)]
        self.price = price

    def _look_up(self, units: Iterable[str]) -> list[list[tuple[str, str]]]:
        """For each unit, the name and category of each resource that it can yield."""
        found: list[list[tuple[str, str]]] = plain("wonders.steps.units", {"units": units, **self._deck})
        return found

    def _offer(self, resource: str) -> tuple[int, str] | None:
        """The price of the resource here, and the first unit that yields it."""
        (name, category), *others = self._look_up([resource])[0]
        if others:
            raise ValueError(f"{resource} is an either-or unit: name one resource")
        price = self.price[category] if isinstance(self.price, Mapping) else self.price
        return next(((price, unit) for unit in self.units if name in unit.split("/")), None)

    def __repr__(self) -> str:
        return f"Pool({self.units!r}, price={self.price!r})"


def free_by_chain(build: Card, position: Document | None = None, **setting: "Unpack[Setting]") -> bool:
    """Question 4: whether the player has built a card that this one chains from."""
    return bool(_prices(build, position, setting)["free_by_chain"])


def total_production(position: Document | None = None, **setting: "Unpack[Setting]") -> list[str]:
    """Question 7: every unit that the player produces: the board's, then the stages', then the cards'.

    >>> total_production(civilization="Giza A", cards=["Sawmill", "Mine"])
    ['stone', 'wood', 'wood', 'stone/ore']
    """
    return pools(position, **setting)[0].units


def pools(position: Document | None = None, **setting: "Unpack[Setting]") -> list[Pool]:
    """Question 5: the player's own pool, the left neighbour's and the right's, at the player's prices."""
    found = plain("wonders.steps.pools", _request(position, setting))
    return [Pool(pool["units"], pool["price"], **_deck(setting)) for pool in found]


def consume(resource: str, pools: Iterable[Pool]) -> int | None:
    """Question 5: takes a resource from the pool that has it cheapest, the first of equals, and gives its price.

    >>> stock = [Pool(["pierre"], price=2), Pool(["pierre"], price=1), Pool([])]
    >>> [consume("pierre", stock) for _ in range(3)]
    [1, 2, None]
    """
    offers = [(*offer, pool) for pool in pools if (offer := pool._offer(resource))]
    if not offers:
        return None
    paid, unit, pool = min(offers, key=lambda offer: offer[0])
    pool.units.remove(unit)
    return paid


def price_without_chain(build: Card, position: Document | None = None, **setting: "Unpack[Setting]") -> int | None:
    """Question 8: the gold that the card takes from the three pools, with its own cost; `None` if they run out."""
    return _prices(build, position, setting)["price_without_chain"]


def price(build: Card, position: Document | None = None, **setting: "Unpack[Setting]") -> int | None:
    """Question 9: 0 if the card is free by chain, else `price_without_chain`."""
    return _prices(build, position, setting)["price"]


def _prices(build: Card, position: Document | None, setting: Setting) -> dict[str, int | None]:
    prices: dict[str, int | None] = plain("wonders.steps.prices", _request(position, setting) | {"build": build})
    return prices
