"""A result's report: drawn when it is first shown, and pickled as the call that can draw it."""

import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from . import _native

# The report as a whole page, and as a part of one.
Pages: TypeAlias = tuple[str, str] | None

# A longer call is not worth repeating for its report, which takes far less to draw.
_QUICK_SECONDS = 1.0
# What the economy's commands write is no part of their answers.
_WRITING = ("output", "write", "update_baseline")


@dataclass(frozen=True)
class Recipe:
    """A call that can be made again, and the digest of the answer that it must give."""

    command: str
    arguments: str
    files: dict[str, bytes]
    digest: bytes

    def __call__(self) -> Pages:
        """`None` if files that it does not carry have changed or gone."""
        try:
            reply = _native.run(self.command, self.arguments, [], self.files)
        except ValueError:
            return None
        return reply.draw() if _digest(reply) == self.digest else None


class Picture:
    """Draws a report once. With no recipe, to draw it is the only way to keep it in a pickle."""

    def __init__(self, draw: Callable[[], Pages] | None, recipe: Recipe | None = None, pages: Pages = None) -> None:
        self._draw, self._recipe, self._pages = draw, recipe, pages

    def __call__(self) -> Pages:
        if draw := self._draw:
            self._pages, self._draw = draw(), None
        return self._pages

    def __reduce__(self) -> tuple[Any, ...]:
        if self._draw and self._recipe:
            return Picture, (self._recipe, self._recipe)
        return Picture, (None, None, self())


def picture_of(reply: _native.Reply, command: str, text: str, files: dict[str, bytes], seconds: float) -> Picture:
    """The report of a reply to these arguments and files, which took so many seconds."""
    if not reply.has_report:
        return Picture(None)
    if command.startswith("economy."):
        # Its report asks the solver more than the answer did, and its folders are too large to carry.
        arguments = {key: value for key, value in json.loads(text).items() if key not in _WRITING}
        return Picture(reply.draw, Recipe(command, json.dumps(arguments), files, _digest(reply)))
    inputs = None if reply.inputs is None or seconds > _QUICK_SECONDS else _contents(reply.inputs)
    if inputs is None:
        return Picture(reply.draw)
    arguments = json.loads(text) | {"seed": reply.seed}
    return Picture(reply.draw, Recipe(command, json.dumps(arguments), files | inputs, _digest(reply)))


def _contents(paths: list[str]) -> dict[str, bytes] | None:
    """`None` if one, such as a pipe, cannot be read again. A built-in's name is a path with nothing there."""
    present = [path for path in paths if os.path.exists(path) and not os.path.isdir(path)]
    if "-" in paths or not all(map(os.path.isfile, present)):
        return None
    try:
        return {path: Path(path).read_bytes() for path in present}
    except OSError:
        return None


def _digest(reply: _native.Reply) -> bytes:
    return hashlib.sha256(reply.json.encode()).digest()
