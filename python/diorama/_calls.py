"""Calling a C function: the role of each parameter, and turning failures into exceptions."""

from __future__ import annotations

import ctypes
import functools
from typing import Any

import numpy as np

from . import _kinds as k
from ._errors import (
    ArgumentError,
    BusyError,
    CError,
    DeviceError,
    Error,
    OutOfMemoryError,
    error_of,
)
from ._kinds import Call
from ._library import c_function
from ._records import Record
from ._resources import Forks, Resource, holding, this_thread
from ._types import UNSET

Values = dict[str, Any]  # a method's arguments, by name

FUNCTIONS: dict[str, Function] = {}
NEVER_WAIT = ("dio_asset_poll", "dio_asset_cancel")
LOADERS = ("dio_model_load_with", "dio_model_adopt", "dio_texture_adopt", "dio_font_adopt")


class Role:
    """What one parameter of a C function is for."""

    ctype: Any = ctypes.c_void_p
    stage = 0  # parameters are made in order of this, so that sizes are known when they are needed
    is_output = False

    def resource(self, values: Values) -> Resource | None:
        return None

    def make(self, values: Values, call: Call) -> Any:
        """What C gets."""
        raise NotImplementedError

    def finish(self, argument: Any, values: Values, call: Call) -> Any:
        return None


class Input(Role):
    def __init__(self, name: str, kind: k.Kind, nullable: bool = False) -> None:
        self.name, self.kind, self.nullable, self.ctype = name, kind, nullable, kind.ctype

    def resource(self, values: Values) -> Resource | None:
        if not isinstance(self.kind, k.ResourcePointer):
            return None
        try:
            return self.kind.resource(values[self.name])
        except TypeError as error:
            raise k.named(self.name, error) from None

    def make(self, values: Values, call: Call) -> Any:
        value = values[self.name]
        try:
            if value is None and not self.nullable:
                raise TypeError("it cannot be None")
            raw = self.kind.null(call) if value is None else self.kind.to_c(value, call)
        except k.COMPLAINTS as error:
            if self.name == "self" or isinstance(self.kind, k.ResourcePointer):
                raise
            raise k.named(self.name.rstrip("_"), error) from None
        call.arguments[self.name] = raw
        return raw


class Owner(Role):
    """The scene or the engine of the id that the method is called on."""

    def __init__(self, kind: k.ResourcePointer) -> None:
        self.kind = kind

    def resource(self, values: Values) -> Resource | None:
        return self.kind.resource(values["self"]._known_owner())

    def make(self, values: Values, call: Call) -> Any:
        return self.kind.to_c(call.held[self.kind.name], call)


class Keywords(Role):
    """A descriptor. With no keyword given it is null, which to C means its defaults, or none.

    `whole` names an argument that gives all of it, and `inner` a field whose own fields are
    keywords too. `getter` is the function that gives the values that are not to change.
    """

    def __init__(
        self, struct: k.Struct, whole: str | None, inner: str | None, getter: str | None
    ) -> None:
        self.struct, self.whole, self.inner, self.getter = struct, whole, inner, getter
        self.names = [name for name in struct.shown if name != inner]
        held = struct.shown[inner] if inner else None
        self.inner_names = list(held.shown) if isinstance(held, k.Struct) else []

    def present_values(self, call: Call) -> Any:
        getter, (holder,) = FUNCTIONS[self.getter or ""], call.held.values()
        if len(getter.roles) == 1:
            return getter.raw(holder._address)
        raw = self.struct.ctype()
        getter.raw(holder._address, call.arguments["self"], ctypes.byref(raw))
        return raw

    def make(self, values: Values, call: Call) -> Any:
        given = {name: values[name] for name in self.names if values[name] is not UNSET}
        if inner := {name: values[name] for name in self.inner_names if values[name] is not UNSET}:
            given[self.inner or ""] = inner
        if self.whole and values[self.whole] is not None:
            raw, given = self.struct.ctype(), self.struct.as_dict(values[self.whole]) | given
        elif self.getter:
            raw = self.present_values(call)
        elif self.struct.listeners or any(value is not None for value in given.values()):
            raw = self.struct.ctype()
        else:
            return None
        call.arguments[self.struct.name] = self.struct.write(raw, given, call)
        return ctypes.byref(raw)


class Changed(Role):
    """A record that the call changes."""

    def __init__(self, name: str, struct: k.Struct) -> None:
        self.name, self.struct = name, struct

    def make(self, values: Values, call: Call) -> Any:
        value = values[self.name]
        if not isinstance(value, Record):
            raise k.named(self.name, k.wrong_type("a record, as it is changed", value))
        return ctypes.pointer(self.struct.to_c(value, call))

    def finish(self, argument: Any, values: Values, call: Call) -> Any:
        values[self.name].__dict__.update(self.struct.from_c(argument[0], call).__dict__)


class Count(Role):
    """The length of the call's arrays, which may also be an argument."""

    ctype, stage = ctypes.c_size_t, 1

    def __init__(self, name: str, is_argument: bool) -> None:
        self.name, self.is_argument = name, is_argument

    def make(self, values: Values, call: Call) -> Any:
        if self.is_argument and values[self.name] is not None:
            given = Input(self.name, k.number("uint32")).make(values, call)
            if call.sizes.setdefault(self.name, given) != given:
                raise ValueError(f"count is {given}, but the arrays have {call.sizes[self.name]}")
        if self.is_argument and self.name not in call.sizes:
            raise TypeError("count or an array must be given")
        return call.sizes.setdefault(self.name, 0)


def free(destroyer: str | None, raw: Any) -> None:
    if destroyer:
        c_function(destroyer, None, type(raw))(raw)


class Output(Role):
    stage, is_output = 2, True

    def __init__(self, kind: k.Kind, destroyer: str | None) -> None:
        self.kind, self.destroyer = kind, destroyer

    def make(self, values: Values, call: Call) -> Any:
        return ctypes.pointer(self.kind.ctype())

    def finish(self, argument: Any, values: Values, call: Call) -> Any:
        try:
            raw = argument[0]
            return self.kind.from_c(raw.value if isinstance(raw, ctypes.Array) else raw, call)
        finally:
            free(self.destroyer, argument)


class ArrayOutput(Role):
    stage, is_output = 2, True

    def __init__(self, kind: k.Array) -> None:
        self.kind = kind

    def make(self, values: Values, call: Call) -> Any:
        element, shape = self.kind.element, self.kind.sizes(call) or [0] * len(self.kind.shape)
        if element.dtype is None:
            return (element.ctype * shape[0])()
        array = call.outputs[self] = np.zeros(shape, element.dtype)
        return array.ctypes.data

    def finish(self, argument: Any, values: Values, call: Call) -> Any:
        written = call.sizes.get("written")
        if isinstance(argument, ctypes.Array):
            return [self.kind.element.from_c(each, call) for each in argument[:written]]
        return self.kind.wrap(call.outputs[self][:written], call)


class CountOutput(Role):
    def make(self, values: Values, call: Call) -> Any:
        return ctypes.pointer(ctypes.c_size_t())

    def finish(self, argument: Any, values: Values, call: Call) -> Any:
        call.sizes["count"] = argument[0]


class ErrorOutput(Role):
    def make(self, values: Values, call: Call) -> Any:
        call.arguments["error"] = CError()
        return ctypes.byref(call.arguments["error"])


class Nothing:
    """What a C function's result is for. This one is void."""

    ctype: Any = None
    kind: k.Kind | None = None

    def is_success(self, raw: Any) -> bool | None:
        """None if the result does not tell."""
        return None


class Success(Nothing):
    """If it is `optional`, false with no error recorded means that there is no answer."""

    ctype = ctypes.c_bool

    def __init__(self, optional: bool) -> None:
        self.optional = optional

    def is_success(self, raw: Any) -> bool | None:
        return bool(raw)


class Written(Nothing):
    """How many entries the outputs have, or would have with the capacity for them."""

    ctype = ctypes.c_size_t


class Result(Nothing):
    kind: k.Kind

    def __init__(self, kind: k.Kind, destroyer: str | None) -> None:
        self.kind, self.destroyer, self.ctype = kind, destroyer, kind.ctype

    def is_success(self, raw: Any) -> bool | None:
        if isinstance(self.kind, k.Identifier):
            return bool(raw.index)
        return bool(raw) if isinstance(self.kind, k.ResourcePointer) else None


class Function:
    def __init__(self, name: str, result: Nothing, *roles: Role) -> None:
        self.name, self.result, self.roles = name, result, roles
        self.staged = sorted(enumerate(roles), key=lambda each: each[1].stage)
        self.finished = [(i, r) for i, r in enumerate(roles) if type(r).finish is not Role.finish]
        self.holders = [r for r in roles if isinstance(getattr(r, "kind", 0), k.ResourcePointer)]
        self.has_capacity = any(getattr(each, "name", "") == "capacity" for each in roles)
        makes_engine = getattr(result.kind, "name", "") == "dio_engine"
        self.uses_drivers = makes_engine or name == "dio_vulkan_list_devices"
        FUNCTIONS[name] = self

    @functools.cached_property
    def raw(self) -> Any:
        return c_function(self.name, self.result.ctype, *(each.ctype for each in self.roles))

    def __call__(self, values: Values) -> Any:
        call = Call()
        for role in self.holders:
            resource = role.resource(values)
            assert resource is not None
            call.held[resource._c_name] = resource
        call.owners = {"dio_scene": getattr(call.held.get("dio_engine"), "_scene", None)}
        call.owners.update(call.held)
        if self.uses_drivers:
            Forks.use_drivers()
        asset = call.held.get("dio_asset")
        if asset and asset._state.failures is this_thread.handler and self.name not in NEVER_WAIT:
            raise BusyError("an asset's own handler cannot wait for it")
        states = sorted({each._state for each in call.held.values()}, key=id)
        return holding(states, lambda: self.run(values, call))

    def invoke(self, values: Values, call: Call) -> tuple[Any, list[Any]]:
        arguments: list[Any] = [None] * len(self.roles)
        for position, role in self.staged:
            arguments[position] = role.make(values, call)
        call.check_measures()
        if isinstance(self.result.kind, k.PacketPointer):
            for each in call.held.values():
                each._state.packet_count += 1
        this_thread.creation_error = None
        return self.raw(*arguments), arguments

    def run(self, values: Values, call: Call) -> Any:
        try:
            raw, arguments = self.invoke(values, call)
            if self.has_capacity and raw:
                call.sizes["capacity"] = raw
                raw, arguments = self.invoke(values, call)
        finally:
            error = self.take_error(call)
        success = self.result.is_success(raw)
        # The library recovers from some errors by itself, but the validation layers' always count.
        if success and not isinstance(error, DeviceError):
            error = None
        if success is False and not error:
            error = self.unrecorded_error()
        is_answered = success is not False and not error
        answer = self.answer(raw, arguments, values, call) if is_answered else None
        if self.name not in NEVER_WAIT and (failure := self.take_failure(call, answer)):
            if answer is not None and self.name in LOADERS:  # the caller never gets its id
                FUNCTIONS[f"{answer._c_name}_destroy"].raw(answer._owner._address, raw)
            raise failure
        if error and self.name == "dio_billboard_create_many":
            error.partial = self.answer(raw, arguments, values, call)
        if error:
            raise error
        return answer

    @staticmethod
    def take_failure(call: Call, answer: Any) -> BaseException | None:
        """That of a handler. An asset's handlers run on, so it is kept for whoever waits."""
        if getattr(answer, "_c_name", "") == "dio_asset":
            return None
        if (asset := call.held.get("dio_asset")) and asset._state.failures:
            return asset._state.failures[0]
        for failures in (call.failures, *(each._state.failures for each in call.held.values())):
            if failures:
                return failures.pop()
        return None

    @staticmethod
    def take_error(call: Call) -> Error | None:
        given = call.arguments.get("error")
        error = error_of(given.code, given.message) if given and given.code else None
        for each in call.held.values():
            state = each._state
            if state.log and not state.ending:
                error = state.log.take(state.address) or error
        return error

    def unrecorded_error(self) -> Error | None:
        if isinstance(self.result.kind, k.ResourcePointer):
            return this_thread.creation_error or OutOfMemoryError(f"{self.name}: out of memory")
        if isinstance(self.result, Success) and not self.result.optional:
            return ArgumentError(f"{self.name}: a value is out of range or not finite")
        return None

    def answer(self, raw: Any, arguments: list[Any], values: Values, call: Call) -> Any:
        if isinstance(self.result, Written):
            call.sizes["written"] = raw
        results = [(role, role.finish(arguments[i], values, call)) for i, role in self.finished]
        if isinstance(self.result, Result):
            try:
                return self.result.kind.from_c(raw, call)
            finally:
                free(self.result.destroyer, raw)
        outputs = tuple(value for role, value in results if role.is_output)
        return outputs[0] if len(outputs) == 1 else outputs or None
