"""Pictures that stay on the GPU, and poses that come from it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _api, _dlpack
from . import _kinds as k
from ._errors import ArgumentError, ClosedError, StaleIdError

if TYPE_CHECKING:
    from ._extended import Engine

# Each output's element type, and its axes after the cameras, rows and columns.
LAYOUTS: dict[str, tuple[np.dtype[Any], tuple[int, ...]]] = {
    "color": (np.dtype(np.uint8), (4,)),
    "depth": (np.dtype(np.float32), ()),
    "ids": (np.dtype(np.int32), ()),
    "normals": (np.dtype(np.float32), (3,)),
}


class Tensor(_api.TensorBase):
    """One output of one draw of a batch, in CUDA memory: pass it to torch.from_dlpack or the like.

    No later draw changes it, and it outlives the batch and the engine.
    """

    _ends_at_exit = False  # other libraries' tensors may use the memory to the very end
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    _info: _api.TensorInfo

    @property
    def closed(self) -> bool:
        return self._life is None or super().closed

    def close(self) -> None:
        """Lets go of the memory. Whatever was made from it keeps it for as long as it needs."""
        self._life = None

    def __dlpack_device__(self) -> tuple[int, int]:
        return _dlpack.CUDA, self._info.device

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        life = self._life
        if life is None:
            raise ClosedError("the tensor has been closed")
        if copy or (dl_device and tuple(dl_device) != self.__dlpack_device__()):
            raise BufferError("a tensor is only shared in place; Batch.read copies to the host")
        if stream == -1:  # the consumer takes no part in the order, so it may use any stream
            self._wait(_dlpack.PER_THREAD_STREAM)
        else:
            self._wait(stream or _dlpack.DEFAULT_STREAM)
        return _dlpack.export(self._info.address, self._info.device, self.shape, self.dtype, life)

    def __repr__(self) -> str:
        return f"<Tensor of {self.dtype} {self.shape} on cuda:{self._info.device}>"


class BatchTensors(NamedTuple):
    """Each is a Tensor, a NumPy array where there is no CUDA, or None if it is no output.

    Ids are int32, which every library can index with. So billboards' are negative.
    """

    color: Any
    depth: Any
    ids: Any
    normals: Any


class Batch(_api.BatchBase):
    """Thousands of cameras, drawn in one step."""

    def tensors(self) -> BatchTensors:
        """The last draw's pictures, for DLPack. With CUDA it neither copies nor waits."""
        if self.engine.cuda_missing():
            found = self.read()
            ids = None if found.ids is None else found.ids.view(np.int32)
            return BatchTensors(found.color, found.depth, ids, found.normals)
        outputs = self.outputs()
        return BatchTensors(
            *(self._output(n) if _api.BatchOutput[n.upper()] in outputs else None for n in LAYOUTS)
        )

    def _output(self, name: str) -> Tensor:
        tensor = self._tensor(name)
        info = tensor._info = tensor._describe()
        tensor.dtype, channels = LAYOUTS[name]
        tensor.shape = (info.count, info.height, info.width, *channels)
        return tensor


def rows_of(name: str, value: Any, width: int) -> _dlpack.Rows:
    try:
        if _dlpack.is_on_cuda(value):
            return _dlpack.cuda_rows(value, width)
        given = k.number_array(value, np.dtype(np.float32), copies=False)
        if given.shape[-1:] != (width,):
            raise ValueError(f"its last axis must have {width} entries, not be of {given.shape}")
        return _dlpack.Rows(given.ctypes.data, given.size // width, width, given)
    except k.COMPLAINTS as error:
        raise k.named(name, error) from None


class Bodies(_api.BodiesBase):
    """Rigid bodies that a simulator moves in an engine directly, with no commit.

    The scene does not hear of their moves. Their meshes, and those beneath them, follow.
    """

    def __init__(self, engine: Engine, objects: _api.Objects | Sequence[_api.Object]) -> None:
        """The objects have no parents. Apply the commit that has them before the first move."""
        roots = objects if isinstance(objects, _api.Objects) else _api.Objects.of(objects)
        made = self._create(engine, body_count=roots.index.size, parts=roots.list_parts())
        self.__dict__.update(vars(made))
        self._scene = roots._owner

    def move(
        self, positions: Any, rotations: Any, *, w_first: bool = False, wait: bool = True
    ) -> None:
        """Takes a world position and a quaternion for each, from CUDA tensors or host arrays.

        w_first: quaternions are (w, x, y, z), as in MuJoCo and Isaac.
        wait: for CUDA to have read the tensors. Without it they must be changed and freed only on
            the default stream.
        """
        if self.engine._scene not in (None, self._scene):
            raise StaleIdError("the bodies belong to another scene than the engine's")
        on_cuda = _dlpack.is_on_cuda(positions)
        if on_cuda != _dlpack.is_on_cuda(rotations):
            raise ArgumentError("positions and rotations must both be on CUDA, or neither")
        places, turns = rows_of("positions", positions, 3), rows_of("rotations", rotations, 4)
        if places.count != turns.count:
            raise ArgumentError(f"there are {places.count} positions but {turns.count} rotations")
        self._move(
            _api.BodyPoses(
                count=places.count,
                positions=places.address,
                rotations=turns.address,
                position_stride=places.stride,
                rotation_stride=turns.stride,
                w_first=w_first,
                on_cuda=on_cuda,
                no_wait=not wait,
            )
        )
