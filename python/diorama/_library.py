"""The C libraries, which lie in the package's own folder."""

from __future__ import annotations

import ctypes
import functools
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "native"


@functools.cache
def _open(name: str) -> ctypes.CDLL:
    return ctypes.CDLL(str(FOLDER / name))


def c_function(name: str, result: Any, *parameters: Any) -> Any:
    """It releases the interpreter lock. The compiler's library is loaded only if it is needed."""
    library = _open("libdiorama.so")
    function = (library if hasattr(library, name) else _open("libdiorama-compiler.so"))[name]
    function.restype, function.argtypes = result, parameters
    return function
