"""The four functions of the brief on greedy algorithms, with its French names, parameters and results.

They are greedy, as it asks. `outwit.puzzles` sets the best answer beside each.
"""

from typing import Literal

from . import puzzles

__all__ = ["mur", "partage", "payer", "recouvrir"]


def recouvrir(largeur: int, longueur: int) -> dict[int, int]:
    """Covers a rectangle, largest square first: how many squares of each side.

    >>> recouvrir(2, 3)
    {2: 1, 1: 2}
    >>> recouvrir(11, 13)
    {11: 1, 2: 5, 1: 2}
    """
    return dict(sorted(puzzles.squares(largeur, longueur, time_limit=0).greedy.squares.items(), reverse=True))


def payer(somme: int, systeme: list[int]) -> dict[int, int]:
    """Pays a sum, largest coin first: how many of each coin used. Raises `ValueError` if that gets stuck.

    >>> payer(48, [50, 20, 10, 5, 2, 1])
    {20: 2, 5: 1, 2: 1, 1: 1}
    >>> payer(48, [30, 24, 12, 6, 2, 1])
    {30: 1, 12: 1, 6: 1}
    """
    payment = puzzles.coins(somme, coins=systeme).greedy
    if payment is None:
        raise ValueError(f"the greedy method cannot pay {somme} with {systeme}")
    return dict(sorted(payment.coins.items(), reverse=True))


def mur(lg: int, masses: list[int]) -> float:
    """The least work, in joules, to lay these bricks in rows of `lg`.

    >>> mur(2, [100, 10, 150])
    6.5
    >>> masses = [21, 15, 5, 9, 5, 7, 9, 11, 11, 11, 20, 3, 8, 21, 8, 10, 19, 15, 6,
    ...           5, 18, 6, 8, 17, 18, 12, 1, 10, 19, 5, 14, 16, 9, 15, 3, 5, 4, 5, 3, 6, 19, 1]
    >>> mur(7, masses)
    436.15
    """
    return float(puzzles.wall(masses, row=lg).work)


def partage(prix: int, budgets: list[int]) -> list[int] | Literal["Impossible"]:
    """Each Ood's share of the price, in the order of the budgets.

    >>> partage(100, [10, 100, 100])
    [10, 45, 45]
    >>> partage(100, [20, 20, 40])
    'Impossible'
    >>> partage(10, [5, 5, 10])
    [3, 3, 4]
    >>> partage(420, [10, 23, 24, 45, 91, 94, 94, 113, 120, 169, 181, 196])
    [10, 23, 24, 40, 40, 40, 40, 40, 40, 41, 41, 41]
    """
    shares = puzzles.gift(budgets, price=prix).shares
    return "Impossible" if shares is None else shares
