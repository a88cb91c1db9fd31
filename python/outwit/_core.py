"""The way into the engine: arguments go in as JSON, and the command's `--json` comes back."""

import json
import numbers
import os
import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor, Future, as_completed
from typing import Any, TypeAlias, TypeVar

from . import _native
from ._result import Result, StrPath

Document: TypeAlias = StrPath | Mapping[str, Any]
Arguments: TypeAlias = dict[str, Any]
R = TypeVar("R", bound=Result)

DEFAULT_PARTS = 64


class FileError(OSError, ValueError):
    """A file could not be read or written."""


class CheckError(ValueError):
    """A log or a world was read, and fails the check that was asked for."""


class InputWarning(UserWarning):
    """What the command line prints as a warning."""


class Guest:
    """A Python player. The engine calls it when a game starts, and gets what plays that game."""

    def __init__(self, player: Any, name: str | None) -> None:
        self.player = player
        self.name: str = name or getattr(player, "__name__", type(player).__name__)


def encode(arguments: Arguments) -> tuple[str, list[object]]:
    """The arguments in JSON, and the Python players that it refers to."""
    players: list[object] = []

    def plain(value: Any) -> Any:
        if isinstance(value, Guest):
            players.append(value)
            return {"name": value.name, "callable": len(players) - 1}
        if isinstance(value, Result):
            return value.to_dict()
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, numbers.Real):
            return int(value) if isinstance(value, numbers.Integral) else float(value)
        if isinstance(value, Mapping):
            return dict(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
            return list(value)
        raise TypeError(f"outwit cannot take {value!r}")

    return json.dumps(arguments, default=plain, allow_nan=False, ensure_ascii=False), players


def warn(messages: list[str], stacklevel: int) -> None:
    for message in messages:
        warnings.warn(message, InputWarning, stacklevel=stacklevel + 1)


def run(command: str, arguments: Arguments) -> _native.Reply:
    return _native.run(command, *encode(arguments))


def plain(command: str, arguments: Arguments) -> Any:
    """Runs a command whose answer is plain data."""
    reply = run(command, arguments)
    warn(reply.warnings, 3)
    return json.loads(reply.json)


def call(kind: type[R], command: str, arguments: Arguments, /, **changes: Any) -> R:
    """Runs a command on a function's `locals()`, with `changes`; on its executor, if it has one."""
    arguments = arguments | changes
    executor = arguments.pop("executor", None)
    parts = arguments.pop("parts", None)
    reply = run(command, arguments) if executor is None else _spread(executor, command, arguments, parts)
    warn(reply.warnings, 3)
    return kind(json.loads(reply.json), reply.seed, reply.draw)


def _spread(executor: Executor, command: str, arguments: Arguments, parts: int | None) -> _native.Reply:
    """Cuts the work into ranges, and merges what the executor makes of them."""
    parts = DEFAULT_PARTS if parts is None else parts
    if not isinstance(parts, int) or parts < 1:
        raise ValueError(f"invalid value for parts: expected a whole number from 1, not {parts!r}")
    text, players = encode(arguments)
    plan = _native.run(f"{command}.plan", text, players)
    warn(plan.warnings, 4)
    count, settled = json.loads(plan.json)
    shared = json.loads(text) | settled
    # The executor brings the parallelism.
    shared["threads"] = shared["threads"] or 1
    parts = min(parts, count)
    futures: list[Future[str]] = []
    try:
        for part in range(parts):
            span = {"start": count * part // parts, "stop": count * (part + 1) // parts}
            futures.append(executor.submit(_part, f"{command}.part", json.dumps(shared | span), players))
        for future in as_completed(futures):
            future.result()
    finally:
        for future in futures:
            future.cancel()
    done = [json.loads(future.result()) for future in futures]
    return _native.run(f"{command}.merge", json.dumps(shared | {"parts": done}), players)


def _part(command: str, arguments: str, players: list[object]) -> str:
    return _native.run(command, arguments, players).json
