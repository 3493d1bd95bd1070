"""The C library, which lies in the package's own folder."""

from __future__ import annotations

import ctypes
import functools
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "native"


@functools.cache
def _open() -> ctypes.CDLL:
    return ctypes.CDLL(str(FOLDER / "libdiorama.so"))


def c_function(name: str, result: Any, *parameters: Any) -> Any:
    """It releases the interpreter lock."""
    function = _open()[name]
    function.restype, function.argtypes = result, parameters
    return function
