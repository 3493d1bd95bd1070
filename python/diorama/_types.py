"""Names for annotations, and the classes that stand for C's types."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

Integer: TypeAlias = SupportsIndex
Path: TypeAlias = "str | os.PathLike[str]"
Vector: TypeAlias = NDArray[np.float64]
RecordArray: TypeAlias = "np.recarray[Any, Any]"
Fields: TypeAlias = Mapping[str, Any] | Sequence[Any] | NDArray[Any] | np.void


class Unset:
    def __repr__(self) -> str:
        return "..."


UNSET: Any = Unset()  # a keyword that was not given, since None sets its field to zero

CLASSES: dict[str, Any] = {}  # by the name of the C type


class Bound:
    """A class that stands for a C type. Of the package's own, the most derived one is used."""

    _c_name: str

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.__module__.startswith("diorama.") and hasattr(cls, "_c_name"):
            CLASSES[cls._c_name] = cls
