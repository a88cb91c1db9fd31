"""Finds the best way to play a small game, and shows why it is best.

`economy`, `market`, `rps`, `wonders` and `puzzles` mirror the commands, and `exercices` is the puzzles' brief, in
French. `steps` is the 7 Wonders exercise. `outwit.envs` (PettingZoo and Gymnasium) is imported by name, as it needs
an extra.

>>> import outwit
>>> outwit.puzzles.coins(48, coins="british").best.coins
{24: 2}
"""

from . import distributed, economy, exercices, market, puzzles, rps, steps, wonders
from ._errors import CheckError, FileError, InputWarning
from ._native import __version__
from ._result import Result, to_frame

__all__ = [
    "CheckError",
    "FileError",
    "InputWarning",
    "Result",
    "__version__",
    "distributed",
    "economy",
    "exercices",
    "market",
    "puzzles",
    "rps",
    "steps",
    "to_frame",
    "wonders",
]
