"""The way into the engine: arguments go in as JSON, and the command's `--json` comes back."""

import json
import numbers
import os
import time
import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor, Future, as_completed
from typing import Any, NamedTuple, TypeAlias, TypeVar

from . import _native
from ._errors import InputWarning
from ._reports import Picture, picture_of
from ._result import Result, StrPath
from ._sheets import Attachment, is_frame, sheet

Document: TypeAlias = StrPath | Mapping[str, Any]
Arguments: TypeAlias = dict[str, Any]
R = TypeVar("R", bound=Result)

DEFAULT_PARTS = 64


class Guest:
    """A Python player. The engine calls it when a game starts, and gets what plays that game."""

    def __init__(self, player: Any, name: str | None) -> None:
        self.player = player
        self.name: str = name or getattr(player, "__name__", type(player).__name__)


def name_apart(players: list[Any]) -> list[Any]:
    """Numbers the guests whose name another player has: results would take the two for one."""
    taken = {player.partition("=")[0].strip().casefold() for player in players if isinstance(player, str)}
    named: list[Guest] = []
    for guest in (player for player in players if isinstance(player, Guest)):
        same = next((other for other in named if other.player is guest.player or _same_method(other, guest)), None)
        guest.name = same.name if same else free_name(guest.name, taken)
        named.append(guest)
    return players


def _same_method(one: Guest, other: Guest) -> bool:
    """Each mention of `agent.play` makes a new object."""
    return hasattr(one.player, "__self__") and bool(one.player == other.player)


def free_name(name: str, taken: set[str]) -> str:
    """`name`, or else `name 2`, `name 3`…, which is then taken too."""
    free, number = name, 1
    while free.casefold() in taken:
        number += 1
        free = f"{name} {number}"
    taken.add(free.casefold())
    return free


class Request(NamedTuple):
    """Arguments in JSON, with the Python players and the files in memory that they refer to."""

    text: str
    players: list[object]
    files: dict[str, bytes]


def encode(arguments: Arguments) -> Request:
    players: list[object] = []
    files: dict[str, bytes] = {}

    def plain(value: Any) -> Any:
        if isinstance(value, Guest):
            players.append(value)
            return {"name": value.name, "callable": len(players) - 1}
        if is_frame(value):
            value = sheet(f"table {len(files) + 1}", value)
        if isinstance(value, Attachment):
            files[value.name] = value.content
            return value.name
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

    return Request(json.dumps(arguments, default=plain, allow_nan=False, ensure_ascii=False), players, files)


def warn(messages: list[str], stacklevel: int) -> None:
    for message in messages:
        warnings.warn(message, InputWarning, stacklevel=stacklevel + 1)


def plain(command: str, arguments: Arguments) -> Any:
    """Runs a command whose answer is plain data."""
    reply = _native.run(command, *encode(arguments))
    warn(reply.warnings, 3)
    return json.loads(reply.json)


def call(kind: type[R], command: str, arguments: Arguments, /, **changes: Any) -> R:
    """Runs a command on a function's `locals()`, with `changes`; on its executor, if it has one."""
    arguments = arguments | changes
    executor, parts = arguments.pop("executor", None), arguments.pop("parts", None)
    request, started = encode(arguments), time.monotonic()
    if executor is None:
        reply = _native.run(command, *request)
        picture = picture_of(reply, command, request.text, request.files, time.monotonic() - started)
    else:
        reply = _spread(executor, command, request, parts)
        picture = Picture(reply.draw)
    warn(reply.warnings, 3)
    return kind(json.loads(reply.json), reply.seed, picture)


def _spread(executor: Executor, command: str, request: Request, parts: int | None) -> _native.Reply:
    """Cuts the work into ranges, and merges what the executor makes of them."""
    parts = DEFAULT_PARTS if parts is None else parts
    if not isinstance(parts, int) or parts < 1:
        raise ValueError(f"invalid value for parts: expected a whole number from 1, not {parts!r}")
    plan = _native.run(f"{command}.plan", *request)
    warn(plan.warnings, 4)
    count, settled = json.loads(plan.json)
    shared = json.loads(request.text) | settled
    # The executor brings the parallelism.
    shared["threads"] = shared["threads"] or 1
    parts = min(parts, count)
    futures: list[Future[str]] = []
    try:
        for part in range(parts):
            span = {"start": count * part // parts, "stop": count * (part + 1) // parts}
            futures.append(executor.submit(_part, f"{command}.part", json.dumps(shared | span), request.players))
        for future in as_completed(futures):
            future.result()
    finally:
        for future in futures:
            future.cancel()
    done = [json.loads(future.result()) for future in futures]
    return _native.run(f"{command}.merge", json.dumps(shared | {"parts": done}), request.players, {})


def _part(command: str, arguments: str, players: list[object]) -> str:
    return _native.run(command, arguments, players, {}).json
