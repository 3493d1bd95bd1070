"""The exceptions: one for each dio_status, and two of Python's own."""

from __future__ import annotations

import ctypes
from typing import Any


class Error(Exception):
    """A call failed. The message names the thing and the cause."""

    partial: Any = None
    """What a call that skips bad entries made of the good ones."""


class ArgumentError(Error, ValueError):
    """NaN, an index out of range, a cycle, a missing array."""


class StaleIdError(Error, LookupError):
    """The id is null, destroyed, or belongs to another scene or engine."""


class LimitError(Error):
    """Past a limit of docs/limits.md."""


class OutOfMemoryError(Error, MemoryError):
    """Host or GPU memory ran out."""


class FileError(Error, OSError):
    """A file cannot be read or written."""


class FormatError(Error):
    """A file is damaged or breaks its specification."""


class UnsupportedError(Error):
    """A valid file or call needs a feature that is lacking."""


class DeviceError(Error):
    """There is no usable device, or it failed."""


class CancelledError(Error):
    """An asset was cancelled before it was ready."""


class ClosedError(Error, ValueError):
    """The scene, engine or packet has ended."""


class BusyError(Error, RuntimeError):
    """A handler used a scene or an engine that is in the middle of a call."""


BY_STATUS: dict[int, type[Error]] = {
    1: ArgumentError,
    2: StaleIdError,
    3: LimitError,
    4: OutOfMemoryError,
    5: FileError,
    6: FormatError,
    7: UnsupportedError,
    8: DeviceError,
    9: CancelledError,
}


def error_of(status: int, message: bytes) -> Error:
    return BY_STATUS.get(status, Error)(message.decode(errors="replace"))


class CError(ctypes.Structure):
    """dio_error"""

    _fields_ = [("code", ctypes.c_int), ("message", ctypes.c_char * 1024)]
