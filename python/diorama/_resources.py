"""Scenes, engines and whatever else C hands out by pointer: their lifetimes and their locks.

A call holds the lock of every resource that it touches, from before its arguments are converted
until its results have been copied. So no other thread can close one or free its arrays meanwhile.
"""

from __future__ import annotations

import contextlib
import ctypes
import os
import threading
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ._errors import BusyError, ClosedError, Error, error_of
from ._library import c_function
from ._types import Bound

T = TypeVar("T")
AnyResource = TypeVar("AnyResource", bound="Resource")


class ThreadState(threading.local):
    handler: list[BaseException] | None = None  # while C is calling one, where its exceptions go
    creation_error: Error | None = None


this_thread = ThreadState()


class ErrorLog:
    """The most recent error of a scene or an engine."""

    def __init__(self, c_name: str) -> None:
        pointer = ctypes.c_void_p
        self.status = c_function(f"{c_name}_status", ctypes.c_int, pointer)
        self.message = c_function(f"{c_name}_error", ctypes.c_char_p, pointer)
        self.fail = c_function(f"{c_name}_fail", None, pointer, ctypes.c_int, ctypes.c_char_p)

    def take(self, address: int) -> Error | None:
        """Success leaves the last error in place, so this clears it for the next call."""
        status = self.status(address)
        if not status:
            return None
        error = error_of(status, self.message(address))
        self.fail(address, 0, b"")
        return error


class State:
    """What C holds of one resource. Its finalizer keeps this, but not the resource."""

    everyone: weakref.WeakSet[State] = weakref.WeakSet()

    def __init__(self, c_name: str, address: int, log: ErrorLog | None) -> None:
        self.noun, self.address, self.log = c_name[4:], address, log
        self.destroy = c_function(f"{c_name}_destroy", None, ctypes.c_void_p)
        self.lock = threading.RLock()
        self.is_busy = False
        self.is_lent = False  # to a handler, so it is not Python's to destroy
        self.ending = ""  # why it can no longer be used
        self.kept: list[Any] = []  # handlers that C may call, and bytes that it may read
        self.failures: list[BaseException] = []  # of those handlers
        self.packet_count = 0
        self.spares: dict[int, deque[Any]] = {}
        State.everyone.add(self)

    def spares_of(self, size: int) -> deque[Any]:
        """Memory to use again. It is kept for two sizes, as a batch's pictures have at most."""
        if size not in self.spares:
            self.spares = dict([*list(self.spares.items())[-1:], (size, deque(maxlen=3))])
        return self.spares[size]

    def check_open(self) -> None:
        if self.ending:
            raise ClosedError(f"the {self.noun} {self.ending}")

    def hold(self, action: Callable[[], T]) -> T:
        if this_thread.handler is None:
            with self.lock:
                return self._while_busy(action)
        # The thread that has the lock may be waiting for this handler.
        if not self.lock.acquire(blocking=False):
            raise BusyError(f"the {self.noun} is in the middle of a call")
        try:
            return self._while_busy(action)
        finally:
            self.lock.release()

    def _while_busy(self, action: Callable[[], T]) -> T:
        if self.is_busy:
            raise BusyError(f"the {self.noun} is in the middle of a call")
        try:
            self.is_busy = True
            return action()
        finally:
            self.is_busy = False

    def close(self) -> None:
        if not self.ending and not self.is_lent:
            self.hold(self._close_held)

    def _close_held(self) -> None:
        if not self.ending:
            self.ending = "has been closed"
            self._free()

    def _free(self) -> None:
        self.destroy(self.address)
        self.kept, self.spares = [], {}

    def take_back(self) -> None:
        with self.lock:
            self.ending = "was lent only until the handler returned"

    def finalize(self) -> None:
        outside_handlers(self.close)


class AssetState(State):
    """Any threads may use an asset at once, so one can poll or cancel it while another waits."""

    users = 0

    def hold(self, action: Callable[[], T]) -> T:
        with self.lock:
            self.check_open()
            self.users += 1
        try:
            return action()
        finally:
            with self.lock:
                self.users -= 1
                is_last = self.users == 0 and self.ending == "has been closed"
            if is_last:
                outside_handlers(self._free)

    def close(self) -> None:
        with contextlib.suppress(ClosedError):
            self.hold(self._close_held)

    def _close_held(self) -> None:
        self.ending = "has been closed"
        c_function("dio_asset_cancel", None, ctypes.c_void_p)(self.address)


def outside_handlers(destroy: Callable[[], None]) -> None:
    """Destroying may wait for the very thread that a handler runs on."""
    if this_thread.handler is not None:
        threading.Thread(target=destroy).start()
    else:
        destroy()


def holding(states: Sequence[State], action: Callable[[], T]) -> T:
    """Runs it with their locks, which every caller takes in the same order."""
    if len(states) > 1:
        return states[0].hold(lambda: holding(states[1:], action))
    return states[0].hold(action) if states else action()


class Forks:
    """A forked child lacks the threads of Vulkan's drivers and of Embree."""

    has_used_drivers = False
    forbids_drivers = False

    @classmethod
    def use_drivers(cls) -> None:
        if cls.forbids_drivers:
            raise ClosedError(
                "this process was forked from one that had used an engine, so it cannot: "
                'fork first, or start processes with multiprocessing\'s "spawn"'
            )
        cls.has_used_drivers = True

    @classmethod
    def enter_child(cls) -> None:
        cls.forbids_drivers = cls.has_used_drivers
        if cls.forbids_drivers:
            # Mesa's exit handler would wait for its threads for ever. Python's own still run.
            libc = ctypes.CDLL(None)
            libc.on_exit(libc._exit, None)
        for state in State.everyone:
            state.lock = threading.RLock()
            if not state.ending and (state.is_busy or state.is_lent or state.noun != "scene"):
                state.ending = "belongs to the process that this one was forked from"
            state.is_busy = False


os.register_at_fork(after_in_child=Forks.enter_child)


class Life:
    """The resource is destroyed once nothing refers to this."""

    def __init__(self, state: State, ends_at_exit: bool) -> None:
        finalizer: Any = weakref.finalize(self, state.finalize)
        finalizer.atexit = ends_at_exit


class Resource(Bound):
    """It ends when it is closed, or when neither it nor anything in it is referred to."""

    _state: State
    _address: int
    _life: Life | None
    _ends_at_exit = True

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} is made by another call")

    @property
    def closed(self) -> bool:
        return bool(self._state.ending)

    def close(self) -> None:
        """Frees it now, after any call that another thread is making. Closing twice is allowed."""
        if self._address == self._state.address:  # rather than lent by the state's resource
            self._state.close()

    def __enter__(self: AnyResource) -> AnyResource:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> Any:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")


class Packet:
    """A scene's changes, for Engine.apply. It lasts until the next one from the same source.

    bytes(packet) copies it, for a Checker in another process.
    """

    def __init__(self) -> None:
        raise TypeError("a Packet comes from Scene.commit, Scene.snapshot or Checker.check")

    _source: Resource
    _state: State
    _address: int
    _number: int

    def _starts_a_scene(self) -> bool:
        self._check()
        base_offset = 16  # in dio_packet
        return ctypes.c_uint64.from_address(self._address + base_offset).value == 0

    def _check(self) -> None:
        if self._state.ending:
            raise ClosedError(f"the packet's {self._state.noun} {self._state.ending}")
        if self._number != self._state.packet_count:
            raise ClosedError(f"the packet's {self._state.noun} has made a later one")

    def __bytes__(self) -> bytes:
        def copy() -> bytes:
            self._check()
            pointer, size_t = ctypes.c_void_p, ctypes.c_size_t
            write = c_function("dio_packet_copy", size_t, pointer, pointer, size_t)
            size = write(self._address, None, 0)
            room = ctypes.create_string_buffer(size + 16)
            start = -ctypes.addressof(room) % 16
            if not size or not write(self._address, ctypes.addressof(room) + start, size):
                raise MemoryError
            return bytes(memoryview(room)[start : start + size])

        return holding([self._state], copy)
