"""What the engine raises, and warns of."""

import os
from typing import Any


class FileError(OSError, ValueError):
    """A file could not be read or written.

    It has the `errno` and the `filename` where they are known, and is then also the usual kind of `OSError`, such as
    `FileNotFoundError`.
    """

    def __str__(self) -> str:
        return str(self.args[0]) if len(self.args) == 1 else super().__str__()

    def __reduce__(self) -> tuple[Any, ...]:
        return _file_error, (str(self), self.errno, self.filename), vars(self)


class CheckError(ValueError):
    """A log or a world was read, and fails the check that was asked for."""


class InputWarning(UserWarning):
    """What the command line prints as a warning."""


def file_error(message: str, code: int | None, filename: str | None) -> FileError:
    """`code` is the system's own. Windows has other numbers than `errno`, which the fourth argument translates."""
    return _file_error(message, None if code is None else OSError(code, "", None, code).errno, filename)


def _file_error(message: str, errno: int | None, filename: str | None) -> FileError:
    error = _also(type(OSError(errno, "")))(message)
    error.filename = filename
    if errno is not None:
        error.errno, error.strerror = errno, os.strerror(errno)
    return error


_KINDS: dict[type[OSError], type[FileError]] = {OSError: FileError}


def _also(usual: type[OSError]) -> type[FileError]:
    """The `FileError` that is also this kind of `OSError`."""
    if usual not in _KINDS:
        _KINDS[usual] = type("FileError", (FileError, usual), {"__module__": __name__})
    return _KINDS[usual]
