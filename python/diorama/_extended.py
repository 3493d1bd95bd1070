"""What the generated classes get besides C's calls."""

from __future__ import annotations

import pathlib
import tempfile
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _api
from ._errors import ArgumentError
from ._ids import make_id
from ._resources import Packet, Resource, holding


def png_bytes(save: Callable[[pathlib.Path], None]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "picture.png")
        save(path)
        return path.read_bytes()


class Scene(_api.SceneBase):
    """Everything there is to draw, with no knowledge of what draws it."""

    def find(self, name: str) -> _api.Object | None:
        """An object of this name, anywhere."""
        everything: _api.Object = make_id("dio_object", self, 0, 0)
        return everything.find(name)


class Engine(_api.EngineBase):
    """Turns a scene's packets into pictures, through any number of views and batches."""

    _scene: Resource | None = None  # whose ids its picks give
    _source: Resource | None = None

    def apply(self, packet: Packet) -> None:
        """Takes in a commit. It must get each one in order, from the first or from a snapshot."""
        # A checker vouches for a packet only after those that it passed before.
        if isinstance(packet, Packet) and self._source not in (None, packet._source):
            if not holding([packet._state], packet._starts_a_scene):
                raise ArgumentError("the packet is from another source: apply a snapshot first")
        self._apply(packet)
        self._source = packet._source
        self._scene = packet._source if isinstance(packet._source, Scene) else None

    def cuda_missing(self) -> str | None:
        """Why Batch.tensors gives host arrays, or None if it gives CUDA tensors."""
        try:
            return self._cuda_missing()
        except ArgumentError:
            return "it is not a Vulkan engine"


class View(_api.ViewBase):
    """An engine's picture, with a size and a look. Jupyter shows its last draw."""

    def _repr_png_(self) -> bytes | None:
        try:
            return png_bytes(self.save_png)
        except ArgumentError:  # nothing has been drawn
            return None


class Image(_api.ImageBase):
    """Pixels of (height, width, 3 or 4), in sRGB with straight alpha. Jupyter shows them."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.pixels, dtype) if copy else np.asarray(self.pixels, dtype)

    def _repr_png_(self) -> bytes:
        return png_bytes(self.save_png)


class Affine(_api.AffineBase):
    """A transform. np.asarray gives its 4 x 4 matrix, and such an array will do in its place."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        matrix = np.diag([0.0, 0.0, 0.0, 1.0])
        matrix[:3, : len(self.axes)] = np.reshape(self.axes, (-1, 3)).T
        matrix[:3, 3] = self.origin
        return np.asarray(matrix, dtype)
