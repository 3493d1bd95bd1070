"""Ids, and arrays of them. Each keeps its scene or engine alive."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Generic, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from ._errors import StaleIdError
from ._resources import Resource
from ._types import CLASSES, Bound

ID_DTYPE = np.dtype([("index", np.uint32), ("generation", np.uint32)], align=True)

AnyId = TypeVar("AnyId", bound="Id")
AnyIds = TypeVar("AnyIds", bound="Ids[Any]")


class Owned(Bound):
    _owner: Resource | None  # unknown for a scene's id from an engine that was fed by a replay

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} is made by another call")

    def _known_owner(self) -> Any:
        if self._owner is None:
            raise StaleIdError(f"the {type(self).__name__} belongs to no scene of this program")
        return self._owner


class Id(Owned):
    """It lives until it is destroyed, as at the end of a `with`, or its owner is closed."""

    _index: int
    _generation: int

    @property
    def index(self) -> int:
        """For an object, its value in a picture of ids."""
        return self._index

    def __bool__(self) -> bool:
        return self._index != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Id) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[str, int, int, int]:
        return self._c_name, self._index, self._generation, id(self._owner)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._index}>"

    def __enter__(self: AnyId) -> AnyId:
        if not hasattr(self, "destroy"):
            raise TypeError(f"a {type(self).__name__} cannot be destroyed")
        return self

    def __exit__(self: Any, *exception: object) -> None:
        if not self._known_owner().closed:
            self.destroy()


def make_id(c_name: str, owner: Resource | None, index: int, generation: int) -> Any:
    made = object.__new__(CLASSES[c_name])
    made._owner, made._index, made._generation = owner, index, generation
    return made


class Ids(Owned, Generic[AnyId]):
    """An array of ids of any shape. It is indexed and sliced as NumPy's are."""

    _element: str
    _array: NDArray[np.void]

    @classmethod
    def of(cls: type[AnyIds], ids: Iterable[Id | AnyIds]) -> AnyIds:
        """Joins single ids, or arrays of one shape, along a new first axis."""
        items: list[Any] = list(ids)
        names = {str(getattr(e, "_element", "") or getattr(e, "_c_name", "")) for e in items}
        wanted = getattr(cls, "_c_name", None)
        if len(names) != 1 or "" in names or wanted not in (None, f"{min(names)}s"):
            raise TypeError(f"{cls.__name__}.of takes one or more ids of its own type")
        if len({id(each._owner) for each in items}) != 1:
            raise StaleIdError("the ids belong to different scenes")
        rows = [e._array if isinstance(e, Ids) else (e._index, e._generation) for e in items]
        made: AnyIds = make_ids(min(names), items[0]._owner, np.array(rows, ID_DTYPE))
        return made

    @property
    def index(self) -> NDArray[np.uint32]:
        """For objects, their values in a picture of ids."""
        return np.array(self._array["index"], np.uint32)

    @property
    def shape(self) -> tuple[int, ...]:
        return self._array.shape

    def reshape(self: AnyIds, *shape: int) -> AnyIds:
        made: AnyIds = make_ids(self._element, self._owner, self._array.reshape(shape))
        return made

    def __len__(self) -> int:
        return len(self._array)

    @overload
    def __getitem__(self: AnyIds, key: slice | list[int] | NDArray[Any]) -> AnyIds: ...
    @overload
    def __getitem__(self, key: SupportsIndex | tuple[Any, ...]) -> Any: ...
    def __getitem__(self, key: Any) -> Any:
        found = self._array[key]
        if found.dtype != ID_DTYPE:
            raise TypeError("ids are indexed by position")
        if found.ndim == 0:
            return make_id(self._element, self._owner, *found.item())
        return make_ids(self._element, self._owner, found)

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Ids)
            and (self._element, self._owner) == (other._element, other._owner)
            and np.array_equal(self._array, other._array)
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of shape {self.shape}>"


def make_ids(element: str, owner: Resource | None, array: NDArray[Any]) -> Any:
    """Nothing else may write to the array, as C checks the ids and then trusts them."""
    made = object.__new__(CLASSES.get(f"{element}s", Ids))
    made._element, made._owner, made._array = element, owner, np.ascontiguousarray(array)
    return made
