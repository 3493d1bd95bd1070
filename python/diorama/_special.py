"""The lengths of arrays that C works out for itself, and the few structs with a friendlier form."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _api
from . import _kinds as k
from ._calls import FUNCTIONS
from ._ids import ID_DTYPE
from ._kinds import Call

Measure = Callable[[Call, list[Any]], int | None]


def measure(function: Measure) -> Measure:
    """Its docstring says what it counts, for errors. It runs with the call's locks."""
    k.MEASURES[function.__name__] = function
    return function


def get(function: str, struct: k.Struct, call: Call, owner: str, thing: Any) -> Any:
    """Null if that fails. The error is left for the call to raise."""
    raw = struct.ctype()
    found = FUNCTIONS[function].raw(call.held[owner]._address, thing, ctypes.byref(raw))
    return raw if found else None


def view_desc(call: Call) -> Any:
    return get("dio_view_get", _api._dio_view_desc, call, "dio_engine", call.arguments["self"])


@measure
def view_width(call: Call, structs: list[Any]) -> int | None:
    return getattr(view_desc(call), "width", None)


@measure
def view_height(call: Call, structs: list[Any]) -> int | None:
    return getattr(view_desc(call), "height", None)


@measure
def texture_width(call: Call, structs: list[Any]) -> int | None:
    return getattr(call.arguments.get("dio_texture_desc"), "width", None)


@measure
def texture_height(call: Call, structs: list[Any]) -> int | None:
    return getattr(call.arguments.get("dio_texture_desc"), "height", None)


@measure
def texture_size(call: Call, structs: list[Any]) -> int | None:
    """the bytes of a texture of that size and format"""
    size: int = FUNCTIONS["dio_texture_size"].raw(ctypes.byref(structs[-1]))
    return size


@measure
def joints(call: Call, structs: list[Any]) -> int | None:
    """the character's joints"""
    given, scene = call.arguments["self"], call.held["dio_scene"]._address
    characters = [given]
    if isinstance(given, int):
        characters = [
            k.Identifier.ctype(*each)
            for each in k.copy_from(given, [call.sizes["count"]], ID_DTYPE, call).tolist()
        ]
    return max((FUNCTIONS["dio_joint_count"].raw(scene, each) for each in characters), default=0)


def target_count(call: Call, node: Any) -> int | None:
    """Unknown if the mesh's id is stale, which is then no error of the call's."""
    mesh = get("dio_mesh_get", _api._dio_mesh_desc, call, "dio_scene", node.mesh)
    state = call.held["dio_scene"]._state
    if mesh is None and state.log:
        state.log.take(state.address)
    return getattr(mesh, "target_count", None)


@measure
def node_targets(call: Call, structs: list[Any]) -> int | None:
    """the morph targets of the node's mesh"""
    return target_count(call, structs[-1])


def member_floats(struct: k.Kind, member: bytes | None) -> int | None:
    if member == b"emissive_strength":
        return 1
    kind: k.Kind | None = struct
    for name in (member or b"").decode(errors="replace").split("."):
        kind = kind.fields.get(name) if isinstance(kind, k.Struct) else None
    return ctypes.sizeof(kind.ctype) // 4 if isinstance(kind, k.Number | k.Vector) else None


def channel_width(call: Call, model: Any, channel: Any) -> int | None:
    properties = _api.Property
    holders = {
        properties.MATERIAL: _api._dio_material_desc,
        properties.LIGHT: _api._dio_light_desc,
        properties.CAMERA: _api._dio_camera,
    }
    if channel.property in holders:
        return member_floats(holders[channel.property], channel.member)
    if channel.property != properties.WEIGHTS:
        widths = {properties.POSITION: 3, properties.ROTATION: 4, properties.SCALE: 3}
        return widths.get(channel.property, 1)
    if channel.node >= model.node_count:
        return None
    nodes = (_api._dio_model_node.ctype * model.node_count).from_address(model.nodes)
    return target_count(call, nodes[channel.node])


@measure
def channel_floats(call: Call, structs: list[Any]) -> int | None:
    """the numbers that the channel's node, member and keys need"""
    channel = structs[-1]
    width = channel_width(call, structs[0], channel)
    each_key = 3 if channel.interpolation == _api.Interpolation.CUBIC else 1
    return width and width * each_key * channel.key_count


def with_alpha(pixels: NDArray[Any], opaque: int) -> NDArray[Any]:
    if pixels.ndim != 3 or pixels.shape[2] != 3:
        return pixels
    return np.concatenate([pixels, np.full_like(pixels[..., :1], opaque)], axis=2)


def write_image(given: dict[str, Any]) -> dict[str, Any]:
    if given.get("pixels") is None:
        return given
    return given | {"pixels": with_alpha(np.asarray(given["pixels"]), 255)}


def write_texture(given: dict[str, Any]) -> dict[str, Any]:
    """An array of (height, width, 3 or 4) gives the size, and floats give the format too."""
    if given.get("pixels") is None or isinstance(given["pixels"], bytes):
        return given
    pixels = np.asarray(given["pixels"])
    if pixels.ndim == 1:
        return given
    if pixels.ndim != 3 or pixels.shape[2] not in (3, 4):
        raise ValueError(f"pixels: its axes must be (height, width, 3 or 4), not {pixels.shape}")
    implied: dict[str, Any] = {"height": pixels.shape[0], "width": pixels.shape[1]}
    if pixels.dtype.kind == "f":
        halves = np.ascontiguousarray(with_alpha(pixels, 1), np.float16)
        return given | implied | {"pixels": halves.view(np.uint8), "format": "rgba16f"}
    return given | implied | {"pixels": with_alpha(pixels, 255)}


def read_texture(found: dict[str, Any]) -> dict[str, Any]:
    formats = _api.TextureFormat
    dtype = {formats.RGBA8: np.uint8, formats.RGBA16F: np.float16}.get(found["format"])
    if dtype and found["level_count"] <= 1 and found["pixels"] is not None:
        found["pixels"] = found["pixels"].view(dtype).reshape(found["height"], found["width"], 4)
    return found


def write_mesh(given: dict[str, Any]) -> dict[str, Any]:
    """C sees only a list of indices, so it would draw quads, or no rows, as other triangles."""
    shape = np.shape(given.get("indices", ()))
    if len(shape) < 2:
        return given
    topology = _api._dio_mesh_desc.normalize_field("topology", given.get("topology"))
    corners = {_api.Topology.TRIANGLES: 3, _api.Topology.LINES: 2}.get(topology, 1)
    if shape[-1] > 1 and shape[-1] % corners:
        name = topology.name.lower()
        raise ValueError(f"indices: rows of {shape[-1]} are not {name}, which have {corners}")
    if 0 in shape and given.get("positions") is not None and np.size(given["positions"]):
        raise ValueError("indices: there are no rows: for an empty mesh, give no positions either")
    return given


def write_override(given: dict[str, Any]) -> dict[str, Any]:
    """The keywords that are given are the fields that count."""
    if "fields" in given:
        return given
    names = [name for name, value in given.items() if value is not None or name == "texture"]
    return given | {"fields": ["uv" if name.startswith("uv_") else name for name in names]}


def affine_from_matrix(matrix: NDArray[Any]) -> dict[str, Any]:
    if matrix.shape != (4, 4) or not np.array_equal(matrix[3], (0, 0, 0, 1)):
        raise ValueError("a matrix must be 4 x 4, with (0, 0, 0, 1) as its last row")
    return {"origin": matrix[:3, 3], "axes": matrix[:3, :3].T}


k.BEFORE_WRITING.update(
    dio_image=write_image,
    dio_mesh_desc=write_mesh,
    dio_texture_desc=write_texture,
    dio_override_desc=write_override,
)
k.AFTER_READING.update(dio_texture_desc=read_texture)
k.FROM_ARRAY.update(dio_affine=affine_from_matrix)
