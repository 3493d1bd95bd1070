#!/usr/bin/env python3
"""Renders a model through ctypes, and says how much of the picture it covers.

Usage: render_model.py LIBDIORAMA MODEL OUT.png
"""

import sys
from contextlib import ExitStack
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_double,
    c_float,
    c_uint32,
    c_uint64,
    c_void_p,
)
from typing import Any

WIDTH, HEIGHT = 320, 240


class Id(Structure):
    _fields_ = [("index", c_uint32), ("generation", c_uint32)]


class Bounds(Structure):
    _fields_ = [("min", c_double * 3), ("max", c_double * 3)]


class Camera(Structure):
    _fields_ = [
        ("eye", c_double * 3),
        ("target", c_double * 3),
        ("up", c_float * 3),
        ("fov", c_float),
        ("ortho_height", c_float),
        ("near_clip", c_float),
        ("far_clip", c_float),
    ]


class ViewDesc(Structure):
    """Zero means default, so fields that are not needed can be left as more than enough zeros."""

    _fields_ = [
        ("width", c_uint32),
        ("height", c_uint32),
        ("samples", c_uint32),
        ("rest", c_uint64 * 64),
    ]


# The result, then the arguments.
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "dio_scene_create": (c_void_p, c_void_p),
    "dio_scene_destroy": (None, c_void_p),
    "dio_scene_error": (c_char_p, c_void_p),
    "dio_scene_bounds": (Bounds, c_void_p),
    "dio_scene_commit": (c_void_p, c_void_p, c_double),
    "dio_model_load": (Id, c_void_p, c_char_p),
    "dio_spawn": (Id, c_void_p, Id, c_void_p),
    "dio_camera_frame": (Camera, Camera, Bounds, c_float),
    "dio_vulkan_create": (c_void_p, c_void_p),
    "dio_engine_destroy": (None, c_void_p),
    "dio_engine_error": (c_char_p, c_void_p),
    "dio_engine_apply": (c_bool, c_void_p, c_void_p),
    "dio_view_create": (Id, c_void_p, POINTER(ViewDesc)),
    "dio_view_draw": (c_bool, c_void_p, Id, POINTER(Camera)),
    "dio_view_read_ids": (c_bool, c_void_p, Id, POINTER(c_uint32)),
    "dio_view_save_png": (c_bool, c_void_p, Id, c_char_p),
}


def load_library(path: str) -> CDLL:
    library = CDLL(path)
    for name, (result, *arguments) in SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def render(dio: CDLL, model_path: str, picture_path: str) -> list[int]:
    """Saves the picture, and returns the id at each pixel."""
    with ExitStack() as cleanup:
        scene = dio.dio_scene_create(None)
        if not scene:
            raise MemoryError
        cleanup.callback(dio.dio_scene_destroy, scene)
        model = dio.dio_model_load(scene, model_path.encode())
        if not model.index or not dio.dio_spawn(scene, model, None).index:
            raise RuntimeError(dio.dio_scene_error(scene).decode())
        camera = dio.dio_camera_frame(Camera(), dio.dio_scene_bounds(scene), WIDTH / HEIGHT)

        engine = dio.dio_vulkan_create(None)
        cleanup.callback(dio.dio_engine_destroy, engine)
        view = dio.dio_view_create(engine, ViewDesc(WIDTH, HEIGHT, 4))
        ids = (c_uint32 * (WIDTH * HEIGHT))()
        if not (
            dio.dio_engine_apply(engine, dio.dio_scene_commit(scene, 0))
            and dio.dio_view_draw(engine, view, camera)
            and dio.dio_view_read_ids(engine, view, ids)
            and dio.dio_view_save_png(engine, view, picture_path.encode())
        ):
            raise RuntimeError(dio.dio_engine_error(engine).decode())
    return list(ids)


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    library_path, model_path, picture_path = sys.argv[1:]
    try:
        ids = render(load_library(library_path), model_path, picture_path)
    except (OSError, RuntimeError) as error:
        sys.exit(str(error))
    print(f"{len(set(ids) - {0})} objects cover {len(ids) - ids.count(0)} pixels")


if __name__ == "__main__":
    main()
