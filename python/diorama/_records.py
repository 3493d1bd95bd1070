"""The Python form of a C struct. It holds Python values, which are converted for each call."""

from __future__ import annotations

from collections.abc import KeysView
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from ._types import Bound, RecordArray

if TYPE_CHECKING:
    from ._kinds import Struct

Given = TypeVar("Given")
Held = TypeVar("Held")


class Attribute(Generic[Held, Given]):
    """For type checkers: a field takes more types than it gives back."""

    if TYPE_CHECKING:

        def __get__(self, record: object, owner: object) -> Held: ...
        def __set__(self, record: object, value: Given) -> None: ...


def _are_equal(a: Any, b: Any) -> bool:
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_are_equal, a, b))
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return np.array_equal(a, b)
    return bool(a == b)


class Record(Bound):
    """`**record` gives its fields as keywords. Where one is wanted, a dict or a tuple will do."""

    _struct: Struct

    def _assign(self, values: dict[str, Any]) -> None:
        for name in self._struct.shown:
            setattr(self, name, values[name])

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            if name not in self._struct.shown:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            self.__dict__[name] = self._struct.normalize_field(name, value)

    def keys(self) -> KeysView[str]:
        return self.__dict__.keys()

    def __getitem__(self, name: str) -> Any:
        return self.__dict__[name]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Record)
            and other._struct is self._struct
            and all(_are_equal(value, other[name]) for name, value in self.__dict__.items())
        )

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.__dict__.items())
        return f"{type(self).__name__}({fields})"

    @classmethod
    def array(cls, shape: int | tuple[int, ...], **fields: Any) -> RecordArray:
        """A NumPy record array of these, for the calls that take many. Fields are broadcast."""
        if cls._struct.dtype is None:
            raise TypeError(f"a {cls.__name__} holds more than numbers, so use a list")
        made = np.zeros(shape, cls._struct.dtype)
        for name, value in fields.items():
            made[name] = value
        return made.view(np.recarray)
