"""Giving and taking CUDA memory by DLPack, with no compiled extension."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass
from typing import Any

import numpy as np

CUDA = 2  # a DLDeviceType
FLOAT32 = (2, 32, 1)  # a DLDataType
DEFAULT_STREAM = 1  # CUDA's legacy one, which is PyTorch's default
PER_THREAD_STREAM = 2


class DLTensor(ctypes.Structure):
    _fields_ = [
        ("data", ctypes.c_void_p),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    ]


_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def tensor_in(capsule: object) -> DLTensor:
    """It starts the DLManagedTensor, and lasts as long as the capsule."""
    return DLTensor.from_address(_capsule_pointer(capsule, b"dltensor"))


class Placeholder:
    """One element, repeated over a shape."""

    def __init__(self, shape: tuple[int, ...], dtype: np.dtype[Any], owner: object) -> None:
        self.owner, self.element = owner, np.zeros(1, dtype)
        layout = {"shape": shape, "strides": (0,) * len(shape)}
        self.__array_interface__ = self.element.__array_interface__ | layout


def export(
    address: int, device: int, shape: tuple[int, ...], dtype: np.dtype[Any], owner: object
) -> Any:
    """A capsule for packed CUDA memory, which keeps `owner` until its consumer is done.

    A capsule's destructor and its tensor's deleter may run at any moment, even after the
    interpreter has ended, so they cannot be ctypes callbacks. NumPy's are made for that: this has
    it export a placeholder, and then points the result at the real memory.
    """
    capsule = np.asarray(Placeholder(shape, dtype, owner)).__dlpack__()
    tensor = tensor_in(capsule)
    tensor.data, tensor.device_type, tensor.device_id = address, CUDA, device
    stride = 1
    for axis in reversed(range(len(shape) if tensor.strides else 0)):
        tensor.strides[axis] = stride
        stride *= shape[axis]
    return capsule


def is_on_cuda(value: object) -> bool:
    return hasattr(value, "__dlpack_device__") and value.__dlpack_device__()[0] == CUDA


@dataclass
class Rows:
    """Evenly spaced rows of floats."""

    address: int
    count: int
    stride: int  # in floats
    holder: object


def cuda_rows(value: Any, width: int) -> Rows:
    """Work on the default stream follows whatever was queued to fill them."""
    capsule = value.__dlpack__(stream=DEFAULT_STREAM)
    tensor = tensor_in(capsule)
    shape = tuple(tensor.shape[: tensor.ndim])
    if (tensor.code, tensor.bits, tensor.lanes) != FLOAT32:
        raise TypeError("a CUDA tensor must hold float32")
    if shape[-1:] != (width,):
        raise ValueError(f"its last axis must have {width} entries, but its shape is {shape}")
    count, stride = 1, width
    strides = tensor.strides[: tensor.ndim] if tensor.strides else None
    for axis in reversed(range(len(shape) - 1)):
        if strides and shape[axis] > 1:
            stride = strides[axis] if count == 1 else stride
            if strides[axis] != stride * count or stride < width:
                raise ValueError("its rows are not evenly spaced: make it contiguous")
        count *= shape[axis]
    if strides and strides[-1] != 1:
        raise ValueError("its rows are not packed: make it contiguous")
    return Rows((tensor.data or 0) + tensor.byte_offset, count, stride, capsule)
