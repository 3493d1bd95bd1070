"""Conversions between Python's values and C's. _api.py builds its types and calls from these."""

from __future__ import annotations

import ctypes
import enum
import functools
import math
import operator
import os
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import CError, Error, StaleIdError, error_of
from ._ids import ID_DTYPE, Id, Ids, make_id, make_ids
from ._records import Record
from ._resources import AssetState, ErrorLog, Life, Packet, Resource, State, this_thread
from ._types import CLASSES

# _special.py fills these in. A measure gets the call and the structs around the array, from the
# outermost, and gives None if the length cannot be known. The others are by the struct's name.
MEASURES: dict[str, Callable[[Call, list[Any]], int | None]] = {}
BEFORE_WRITING: dict[str, Callable[[dict[str, Any]], dict[str, Any]]] = {}
AFTER_READING: dict[str, Callable[[dict[str, Any]], dict[str, Any]]] = {}
FROM_ARRAY: dict[str, Callable[[NDArray[Any]], dict[str, Any]]] = {}


class Call:
    """What the conversions of one call share."""

    def __init__(self) -> None:
        self.held: dict[str, Resource] = {}  # by C type: those whose locks it has
        self.owners: dict[str, Resource | None] = {}  # likewise: whom the ids that it gives are of
        self.arguments: dict[str, Any] = {}  # as C gets them
        self.outputs: dict[object, NDArray[Any]] = {}  # that C writes to, by parameter
        self.sizes: dict[str, int] = {}
        self.structs: list[Any] = []  # being converted, from the outermost
        self.unmeasured: list[tuple[str, list[Any], int]] = []
        self.kept: list[Any] = []  # what C's pointers point to
        self.failures: list[BaseException] = []

    def set_size(self, name: str | int, size: int) -> None:
        if isinstance(name, str) and name.endswith("()"):
            self.unmeasured.append((name[:-2], self.structs.copy(), size))
        elif size != (
            known := name if isinstance(name, int) else self.sizes.setdefault(name, size)
        ):
            meaning = "" if isinstance(name, int) else f", which is the {name.replace('_', ' ')}"
            raise ValueError(f"it has {size} entries where {known} are needed{meaning}")

    def check_measures(self) -> None:
        for name, structs, size in self.unmeasured:
            needed = MEASURES[name](self, structs)
            if size != needed:
                raise ValueError(
                    f"an array has {size} entries, where there must be one for each of "
                    f"{MEASURES[name].__doc__}: {'there are none' if needed is None else needed}"
                )

    def size(self, name: str | int) -> int | None:
        if isinstance(name, int):
            return name
        if name.endswith("()"):
            return MEASURES[name[:-2]](self, self.structs)
        return self.sizes.get(name, 0)


def named(name: object, error: Exception) -> Exception:
    """The same complaint, saying which argument, field or entry it is about."""
    if isinstance(error, Error):
        return type(error)(f"{name}: {error}")
    return (TypeError if isinstance(error, TypeError) else ValueError)(f"{name}: {error}")


COMPLAINTS = (TypeError, ValueError, OverflowError, StaleIdError)


def wrong_type(wanted: str, value: object) -> TypeError:
    return TypeError(f"it must be {wanted}, not {type(value).__name__}")


class Kind:
    ctype: Any
    dtype: np.dtype[Any] | None = None  # if a NumPy array can hold it
    zero: Any = None

    def to_c(self, value: Any, call: Call) -> Any:
        raise NotImplementedError

    def from_c(self, raw: Any, call: Call) -> Any:
        return raw

    def lend(self, raw: Any, call: Call) -> Any:
        """What a handler gets."""
        return self.from_c(raw, call)

    def null(self, call: Call) -> Any:
        """What C gets for None."""
        return self.ctype()

    def normalize(self, value: Any) -> Any:
        """What a record keeps when it is given this."""
        return self.zero if value is None else value


def number_array(value: Any, dtype: np.dtype[Any], *, copies: bool) -> NDArray[Any]:
    """Refuses the conversions that would lose more than precision."""
    given = np.frombuffer(value, np.uint8) if isinstance(value, bytes) else np.asarray(value)
    if given.size and given.dtype != dtype:
        if given.dtype.kind not in ("iufb" if dtype.kind == "f" else "iub"):
            raise TypeError(f"it must hold {dtype.name}, not {given.dtype.name}")
        if dtype.kind in "iu":
            limits = np.iinfo(dtype)
            if int(given.min()) < limits.min or int(given.max()) > limits.max:
                raise ValueError(f"its values must be from {limits.min} to {limits.max}")
    if copies or given.dtype != dtype or not (given.flags.c_contiguous and given.flags.aligned):
        return given.astype(dtype, order="C")
    return given


class Number(Kind):
    dtype: np.dtype[Any]

    def __init__(self, name: str) -> None:
        self.dtype = np.dtype(name)
        self.ctype = np.ctypeslib.as_ctypes_type(self.dtype)
        limits = np.iinfo(self.dtype) if self.dtype.kind != "f" else None
        self.range = range(limits.min, limits.max + 1) if limits else None
        self.zero = 0 if limits else 0.0

    def to_c(self, value: Any, call: Call) -> Any:
        if self.range is None:
            if isinstance(value, str | bytes):
                raise wrong_type("a number", value)
            return float(value)
        whole = operator.index(value)
        if whole not in self.range:
            raise ValueError(f"it must be from {self.range[0]} to {self.range[-1]}, not {whole}")
        return whole


number = functools.cache(Number)


class Bool(Kind):
    ctype, dtype, zero = ctypes.c_bool, np.dtype(bool), False

    def to_c(self, value: Any, call: Call) -> Any:
        if not isinstance(value, int | np.bool_ | np.integer):
            raise wrong_type("True or False", value)
        return bool(value)


class Address(Kind):
    ctype, zero = ctypes.c_void_p, 0

    def to_c(self, value: Any, call: Call) -> Any:
        return number("uintp").to_c(value, call)

    def from_c(self, raw: Any, call: Call) -> Any:
        return raw or 0


class Choice(Kind):
    """An enum. It also takes its members' names in lower case, and for bits several of those."""

    ctype, dtype = ctypes.c_uint32, np.dtype(np.uint32)

    def __init__(self, members: type[enum.IntEnum] | type[enum.IntFlag]) -> None:
        self.members = members
        self.by_name = {name.lower(): each for name, each in members.__members__.items()}
        self.is_bits = issubclass(members, enum.IntFlag)

    def to_c(self, value: Any, call: Call) -> Any:
        return number("uint32").to_c(self.normalize(value), call)

    def from_c(self, raw: Any, call: Call) -> Any:
        return self.normalize(raw)

    def normalize(self, value: Any) -> Any:
        if isinstance(value, enum.Enum):
            if not isinstance(value, self.members):
                raise wrong_type(f"a {self.members.__name__}", value)
            return value
        if isinstance(value, str) and value in self.by_name:
            return self.by_name[value]
        if isinstance(value, str) and not (self.is_bits and len(value.split()) > 1):
            raise ValueError(f"{value!r} is not one of {', '.join(self.by_name)}")
        if self.is_bits and isinstance(value, Iterable):
            parts = value.split() if isinstance(value, str) else value
            return functools.reduce(operator.or_, map(self.normalize, parts), self.members(0))
        given = 0 if value is None else operator.index(value)
        return self.members(given)


class Text(Kind):
    ctype: Any = ctypes.c_char_p

    def to_c(self, value: Any, call: Call) -> Any:
        text = os.fspath(value) if isinstance(value, os.PathLike) else value
        if not isinstance(text, str):
            raise wrong_type("a string", value)
        if "\0" in text:
            raise ValueError("it has a null character")
        call.kept.append(text.encode(errors="surrogateescape"))
        return call.kept[-1]

    def from_c(self, raw: Any, call: Call) -> Any:
        return None if raw is None else raw.decode(errors="surrogateescape")


class Characters(Text):
    zero = ""

    def __init__(self, length: int) -> None:
        self.ctype = ctypes.c_char * length

    def null(self, call: Call) -> Any:
        return b""


class Bytes(Kind):
    """Copied to a multiple of 16, as packets must be."""

    ctype = ctypes.c_void_p

    def __init__(self, size: str) -> None:
        self.size = size

    def to_c(self, value: Any, call: Call) -> Any:
        given = np.frombuffer(bytes(memoryview(value)), np.uint8)
        call.set_size(self.size, given.size)
        room = np.empty(given.size + 16, np.uint8)
        start = -room.ctypes.data % 16
        room[start : start + given.size] = given
        call.kept.append(room)
        return room.ctypes.data + start

    def from_c(self, raw: Any, call: Call) -> Any:
        return raw and ctypes.string_at(raw, call.sizes[self.size])


def structure(name: str, fields: Iterable[tuple[str, Any]]) -> Any:
    return type(name, (ctypes.Structure,), {"_fields_": list(fields)})


class Vector(Kind):
    """Any sequence of numbers. A colour may leave out its alpha, which is then 1."""

    dtype: np.dtype[Any]

    def __init__(self, name: str, number_name: str, letters: str) -> None:
        self.number, self.letters = number(number_name), letters
        self.ctype = structure(name, ((letter, self.number.ctype) for letter in letters))
        self.dtype = np.dtype((number_name, (len(letters),)))

    def as_array(self, value: Any, dtype: np.dtype[Any], *, copies: bool) -> NDArray[Any]:
        if self.letters.startswith("rgb") and getattr(value, "dtype", None) == np.uint8:
            raise TypeError("it must hold floats of linear light, in which 1 is white, not uint8")
        given = number_array(value, dtype, copies=copies)
        if self.letters == "rgba" and given.shape[-1:] == (3,):
            return np.concatenate([given, np.ones_like(given[..., :1])], axis=-1)
        if given.shape == (0,):
            return given.reshape(0, len(self.letters))
        if given.shape[-1:] != (len(self.letters),):
            parts = ", ".join(self.letters)
            raise ValueError(f"its last axis must be ({parts}), but its shape is {given.shape}")
        return given

    def normalize(self, value: Any) -> Any:
        if value is None:
            return np.zeros(len(self.letters))
        given = self.as_array(value, np.dtype(np.float64), copies=True)
        if given.ndim != 1:
            raise ValueError(f"it must be one vector, but its shape is {np.shape(value)}")
        return given

    def to_c(self, value: Any, call: Call) -> Any:
        return self.ctype(*self.normalize(value).tolist())

    def from_c(self, raw: Any, call: Call) -> Any:
        return np.frombuffer(raw, self.number.dtype).astype(np.float64)


class Identifier(Kind):
    ctype = structure("dio_id", [("index", ctypes.c_uint32), ("generation", ctypes.c_uint32)])
    dtype = ID_DTYPE

    def __init__(self, name: str, owner: str) -> None:
        self.name, self.owner = name, owner

    def check_owner(self, value: Id | Ids[Any], call: Call) -> None:
        if call.held.get(self.owner, value._owner) is not value._owner:
            raise StaleIdError(f"it belongs to another {self.owner[4:]}")
        if call.owners.get(self.owner) is None:
            call.owners[self.owner] = value._owner

    def to_c(self, value: Any, call: Call) -> Any:
        if not isinstance(value, Id) or value._c_name != self.name:
            raise wrong_type(f"a {CLASSES[self.name].__name__}", value)
        self.check_owner(value, call)
        return self.ctype(value._index, value._generation)

    def from_c(self, raw: Any, call: Call) -> Any:
        owner = call.owners.get(self.owner)
        return make_id(self.name, owner, raw.index, raw.generation) if raw.index else None


class Unused(Kind):
    """A field that Python leaves at zero."""

    def __init__(self, kind: Kind) -> None:
        self.ctype, self.dtype = kind.ctype, kind.dtype


class Size(Unused):
    """A field that its struct's arrays fill in."""

    def __init__(self, kind: Kind) -> None:
        super().__init__(kind)
        self.number = kind


def entries(value: Any) -> list[Any]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(
        value, Sequence | np.ndarray | Ids
    ):
        raise wrong_type("a list", value)
    return list(value)


def c_array(kind: Kind, length: int, values: list[Any], call: Call) -> Any:
    made = (kind.ctype * length)()
    for i, value in enumerate(values):
        try:
            made[i] = kind.null(call) if value is None else kind.to_c(value, call)
        except COMPLAINTS as error:
            raise named(f"entry {i}", error) from None
    return made


class Fixed(Kind):
    """An array within a struct, as a list of up to its length."""

    def __init__(self, element: Kind, length: int, counter: str | None) -> None:
        self.element, self.length, self.counter = element, length, counter
        self.ctype = element.ctype * length
        self.dtype = None if element.dtype is None else np.dtype((element.dtype, (length,)))

    def normalize(self, value: Any) -> Any:
        given = [] if value is None else entries(value)
        # One set of coordinates stands for a list of just that.
        if isinstance(self.element, Array) and given and np.ndim(given[0]) == 1:
            return [value]
        return [self.element.normalize(each) for each in given]

    def null(self, call: Call) -> Any:
        return self.to_c([], call)

    def to_c(self, value: Any, call: Call) -> Any:
        given = self.normalize(value)
        if len(given) > self.length:
            raise ValueError(f"it has {len(given)} entries, past the limit of {self.length}")
        if self.counter:
            call.set_size(self.counter, len(given))
        return c_array(self.element, self.length, given, call)

    def from_c(self, raw: Any, call: Call) -> Any:
        length = call.sizes[self.counter] if self.counter else self.length
        found = [self.element.from_c(each, call) for each in raw[:length]]
        while found and found[-1] is None:
            found.pop()
        return found


def copy_from(address: int, shape: Sequence[int], dtype: np.dtype[Any], call: Call) -> NDArray[Any]:
    piece, size = 8 << 20, math.prod(shape) * dtype.itemsize
    if size <= 2 * piece or "dio_engine" not in call.held:
        made = np.empty(shape, dtype)
        ctypes.memmove(made.ctypes.data, address, size)
        return made
    # A batch's pictures take hundreds of megabytes. One core copies those too slowly, and new
    # pages cost more than the copy, so the memory of arrays that have been dropped is used again.
    spares = call.held["dio_engine"]._state.spares_of(size)
    memory = spares.pop() if spares else np.empty(size, np.uint8).data
    whole = np.frombuffer(memory, np.uint8)  # every view of it has this as its base
    weakref.finalize(whole, spares.append, memory)
    start = whole.ctypes.data
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        for at in range(0, size, piece):
            pool.submit(ctypes.memmove, start + at, address + at, min(piece, size - at))
    return whole.view(dtype.base).reshape(*shape, *dtype.shape)


class Array(Kind):
    """A pointer to elements. Where its shape has one axis, an array of any shape will do."""

    ctype = ctypes.c_void_p

    def __init__(self, element: Kind, shape: tuple[str | int, ...]) -> None:
        self.element, self.shape = element, shape
        # C checks values before it uses them, so another thread must not change them meanwhile.
        # The floats of an array call come every frame, and are safe whatever they turn into.
        self.copies = shape != ("count",)

    def as_numpy(self, value: Any, call: Call) -> tuple[NDArray[Any], tuple[int, ...]] | None:
        """The array and its shape in elements, or None if they must be converted one by one."""
        element = self.element
        if isinstance(element, Vector):
            given = element.as_array(value, element.number.dtype, copies=self.copies)
            return given, given.shape[:-1]
        if isinstance(element, Number):
            given = number_array(value, element.dtype, copies=self.copies or bool(element.range))
            return given, given.shape
        if isinstance(element, Identifier) and isinstance(value, Ids):
            if value._element != element.name:
                raise wrong_type(f"ids of {CLASSES[element.name].__name__}", value)
            element.check_owner(value, call)
            return value._array, value.shape
        if isinstance(element, Struct) and isinstance(value, np.ndarray):
            return element.as_array(np.asarray(value), copies=self.copies)
        return None

    def to_c(self, value: Any, call: Call) -> Any:
        if found := self.as_numpy(value, call):
            holder, shape = found
            address = holder.ctypes.data
        else:
            given = entries(value)
            holder, shape = c_array(self.element, len(given), given, call), (len(given),)
            address = ctypes.addressof(holder)
        if len(self.shape) == 1:
            shape = (math.prod(shape),)
        if len(shape) != len(self.shape):
            axes = ", ".join(map(str, self.shape + getattr(self.element.dtype, "shape", ())))
            raise ValueError(f"its axes must be ({axes}), but its shape is {np.shape(value)}")
        for name, size in zip(self.shape, shape, strict=True):
            call.set_size(name, size)
        call.kept.append(holder)
        return address

    def sizes(self, call: Call) -> list[int] | None:
        found = [size for name in self.shape if (size := call.size(name)) is not None]
        return found if len(found) == len(self.shape) else None

    def wrap(self, array: NDArray[Any], call: Call) -> Any:
        if isinstance(self.element, Identifier):
            return make_ids(self.element.name, call.owners.get(self.element.owner), array)
        return array.view(np.recarray) if isinstance(self.element, Struct) else array

    def from_c(self, raw: Any, call: Call) -> Any:
        element = self.element
        if element.dtype is None:
            count = (call.size(self.shape[0]) or 0) if raw else 0
            items = (element.ctype * count).from_address(raw) if count else []
            return [element.from_c(each, call) for each in items]
        shape = self.sizes(call) if raw or isinstance(element, Identifier) else None
        if shape is None or (not raw and all(shape)):
            return None
        return self.wrap(copy_from(raw, shape, element.dtype, call), call)


class Struct(Kind):
    def __init__(self, name: str, fields: dict[str, Kind]) -> None:
        self.name, self.fields = name, fields
        self.shown = {n: k for n, k in fields.items() if not isinstance(k, Unused | ErrorHandler)}
        self.sizes = {n: k for n, k in fields.items() if isinstance(k, Size)}
        self.listeners = [n for n, k in fields.items() if isinstance(k, ErrorHandler)]
        self.ctype = structure(name, ((n, k.ctype) for n, k in fields.items()))
        if all(kind.dtype is not None for kind in fields.values()):
            self.dtype = np.dtype([(n, k.dtype) for n, k in fields.items()], align=True)

    def as_array(
        self, value: NDArray[Any], *, copies: bool
    ) -> tuple[NDArray[Any], tuple[int, ...]] | None:
        if self.dtype is not None and value.dtype == self.dtype:
            has_ids = any(isinstance(kind, Identifier) for kind in self.fields.values())
            return number_array(value, self.dtype, copies=copies or has_ids), value.shape
        first, *others = self.fields.values()
        is_alike = isinstance(first, Number) and all(kind is first for kind in others)
        if is_alike and first.dtype is not None and value.shape[-1:] == (len(self.fields),):
            return number_array(value, first.dtype, copies=copies), value.shape[:-1]
        return None

    def as_dict(self, value: Any) -> dict[str, Any]:
        if isinstance(value, Record) and value._struct is self:
            return value.__dict__.copy()
        if isinstance(value, Mapping):
            return dict(value)
        if isinstance(value, np.void) and self.dtype is not None and value.dtype == self.dtype:
            return self.as_dict(self.from_c(self.ctype.from_buffer_copy(value.tobytes()), Call()))
        if isinstance(value, np.ndarray) and value.ndim == 2 and self.name in FROM_ARRAY:
            return FROM_ARRAY[self.name](value)
        is_choice = isinstance(next(iter(self.shown.values()), None), Choice)
        is_first = isinstance(value, Id | bytes) or (
            is_choice and isinstance(value, str | enum.Enum)
        )
        given = [value] if is_first else value
        if isinstance(given, str) or not isinstance(given, Sequence | np.ndarray):
            raise wrong_type(f"a {CLASSES[self.name].__name__}, a dict or a tuple", value)
        if len(given) > len(self.shown):
            raise ValueError(f"it has {len(given)} entries for {', '.join(self.shown)}")
        return dict(zip(self.shown, given, strict=False))

    def normalize(self, value: Any) -> Any:
        if isinstance(value, Record) and value._struct is self:
            return value
        return CLASSES[self.name](**({} if value is None else self.as_dict(value)))

    def normalize_field(self, name: str, value: Any) -> Any:
        try:
            return self.shown[name].normalize(value)
        except COMPLAINTS as error:
            raise named(name, error) from None

    def write(self, raw: Any, given: dict[str, Any], call: Call) -> Any:
        """Sets the given fields of the C struct, and the sizes that they imply."""
        if self.name in BEFORE_WRITING:
            given = BEFORE_WRITING[self.name](given)
        outer = {name: call.sizes.pop(name) for name in self.sizes if name in call.sizes}
        call.structs.append(raw)
        for name, value in given.items():
            if name not in self.shown:
                raise TypeError(f"{name!r} is not one of {', '.join(self.shown)}")
            kind = self.shown[name]
            try:
                setattr(raw, name, kind.null(call) if value is None else kind.to_c(value, call))
            except COMPLAINTS as error:
                raise named(name, error) from None
        call.structs.pop()
        for name, size in self.sizes.items():
            if name in call.sizes:
                setattr(raw, name, size.number.to_c(call.sizes.pop(name), call))
        call.sizes.update(outer)
        for name in self.listeners:
            setattr(raw, name, ERROR_HANDLER.address)
        return raw

    def to_c(self, value: Any, call: Call) -> Any:
        return self.write(self.ctype(), self.as_dict(value), call)

    def from_c(self, raw: Any, call: Call) -> Any:
        outer = call.sizes
        call.sizes = outer | {name: getattr(raw, name) for name in self.sizes}
        call.structs.append(raw)
        found = {name: kind.from_c(getattr(raw, name), call) for name, kind in self.shown.items()}
        call.structs.pop()
        call.sizes = outer
        made = object.__new__(CLASSES[self.name])
        made.__dict__.update(AFTER_READING.get(self.name, dict)(found))
        return made


class Pointer(Kind):
    """To one struct."""

    ctype = ctypes.c_void_p

    def __init__(self, struct: Struct) -> None:
        self.struct = struct

    def normalize(self, value: Any) -> Any:
        return None if value is None else self.struct.normalize(value)

    def to_c(self, value: Any, call: Call) -> Any:
        raw = self.struct.to_c(value, call)
        call.kept.append(raw)
        return ctypes.addressof(raw)

    def from_c(self, raw: Any, call: Call) -> Any:
        return raw and self.struct.from_c(self.struct.ctype.from_address(raw), call)


class Handler(Kind):
    """A Python function that C calls. Its first exception is raised once C has returned."""

    ctype = ctypes.c_void_p

    def __init__(self, result: Kind | None, parameters: list[Kind]) -> None:
        self.result, self.parameters = result, parameters
        # ctypes cannot return a struct, but an id travels as a 64-bit integer does.
        is_id = isinstance(result, Identifier)
        returned: Any = ctypes.c_uint64 if is_id else result and result.ctype
        types = [each.ctype for each in parameters]
        self.prototype = ctypes.CFUNCTYPE(returned, *types, ctypes.c_void_p)

    def adapt(self, function: Any) -> Callable[..., Any]:
        """Gives the function C's parameters and result."""

        def adapted(*raw: Any) -> Any:
            call = Call()
            try:
                heard = zip(self.parameters, raw, strict=False)
                answer: Any = function(*[kind.lend(each, call) for kind, each in heard])
                answer = self.result and self.result.to_c(answer, call)
            finally:
                for lent in call.held.values():
                    lent._state.take_back()
            is_id = isinstance(self.result, Identifier)
            return ctypes.c_uint64.from_buffer(answer).value if is_id else answer

        return adapted

    def to_c(self, value: Any, call: Call) -> Any:
        if not callable(value):
            raise wrong_type("a function", value)
        failures, adapted = call.failures, self.adapt(value)

        def run(*raw: Any) -> Any:
            outer, this_thread.handler = this_thread.handler, failures
            try:
                return 0 if failures else adapted(*raw)
            except BaseException as error:
                failures.append(error)
                return 0
            finally:
                this_thread.handler = outer

        call.kept.append(self.prototype(run))
        return ctypes.cast(call.kept[-1], ctypes.c_void_p).value


class FileReader(Handler):
    """The function gives a file's bytes, or None. C asks for the size, and then for the bytes."""

    def __init__(self) -> None:
        super().__init__(BOOL, [TEXT, ADDRESS, ADDRESS])

    def adapt(self, function: Any) -> Callable[..., Any]:
        measured: dict[bytes, bytes] = {}

        def adapted(path: bytes, buffer: int | None, size_address: int, user: Any) -> bool:
            size = ctypes.c_size_t.from_address(size_address)
            found = measured.pop(path) if path in measured else function(os.fsdecode(path))
            if found is None:
                return False
            content = found if isinstance(found, bytes) else bytes(memoryview(found))
            if not buffer:
                measured[path], size.value = content, len(content)
            elif len(content) >= size.value:
                ctypes.memmove(buffer, content, size.value)
            return len(content) >= size.value

        return adapted


class ErrorHandler(Kind):
    """Only a handler can hear why an engine could not be created."""

    ctype = ctypes.c_void_p

    def __init__(self) -> None:
        self.function = ctypes.CFUNCTYPE(None, ctypes.POINTER(CError), ctypes.c_void_p)(self.hear)
        self.address = ctypes.cast(self.function, ctypes.c_void_p).value

    @staticmethod
    def hear(error: Any, user: Any) -> None:
        this_thread.creation_error = error_of(error[0].code, error[0].message)


class ResourcePointer(Kind):
    ctype = ctypes.c_void_p

    def __init__(self, name: str, has_log: bool) -> None:
        self.name, self.has_log = name, has_log

    def resource(self, value: Any) -> Resource:
        if not isinstance(value, Resource) or value._c_name != self.name:
            raise wrong_type(f"a {CLASSES[self.name].__name__}", value)
        return value

    def to_c(self, value: Any, call: Call) -> Any:
        value._state.check_open()
        return value._address

    def adopt(self, raw: int) -> Any:
        made = object.__new__(CLASSES[self.name])
        state_class = AssetState if self.name == "dio_asset" else State
        made._state = state_class(self.name, raw, ErrorLog(self.name) if self.has_log else None)
        made._address, made._life = raw, None
        return made

    def lend(self, raw: Any, call: Call) -> Any:
        made = call.held[self.name] = self.adopt(raw)
        made._state.is_lent = True
        return made

    def from_c(self, raw: Any, call: Call) -> Any:
        if not raw:
            return None
        if self.name == "dio_debug" and "dio_scene" in call.held:  # the scene's own list
            made, scene = object.__new__(CLASSES[self.name]), call.held["dio_scene"]
            made._address, made._state, made._life = raw, scene._state, scene._life
            return made
        made = self.adopt(raw)
        made._state.kept, made._state.failures = call.kept, call.failures
        made._life = Life(made._state, made._ends_at_exit)
        return made


class PacketPointer(ResourcePointer):
    def __init__(self) -> None:
        super().__init__("dio_packet", False)

    def resource(self, value: Any) -> Resource:
        if not isinstance(value, Packet):
            raise wrong_type("a Packet from Scene.commit", value)
        return value._source

    def to_c(self, value: Any, call: Call) -> Any:
        value._check()
        return value._address

    def from_c(self, raw: Any, call: Call) -> Any:
        if not raw:
            return None
        made = object.__new__(Packet)
        (made._source,) = call.held.values()
        made._state, made._address = made._source._state, raw
        made._state.kept = call.kept  # a checker's packet is the bytes that it was given
        made._number = made._state.packet_count
        return made


BOOL, ADDRESS, TEXT, ERROR_HANDLER = Bool(), Address(), Text(), ErrorHandler()
