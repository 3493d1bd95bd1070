"""Writes a few machine parts for coco_dataset.py, as CAD would: Z up, and in millimetres."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

COLLADA = """<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.001"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="shape"><mesh>
<source id="xyz"><float_array id="numbers" count="{floats}">{numbers}</float_array>
<technique_common><accessor source="#numbers" count="{corners}" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
</accessor></technique_common></source>
<vertices id="corners"><input semantic="POSITION" source="#xyz"/></vertices>
<triangles count="{triangles}"><input semantic="VERTEX" source="#corners" offset="0"/>
<p>{indices}</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="part">
<node><instance_geometry url="#shape"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#part"/></scene>
</COLLADA>
"""


def ring(radii: NDArray[Any], bore: float, height: float) -> NDArray[Any]:
    """The triangles of an outline around a round hole, extruded along Z."""
    angles = np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    around = np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=1)
    outer, inner, up = around * radii[:, None], around * bore, np.array([0, 0, height])
    loops = np.array([outer, outer + up, inner + up, inner])
    a, d = loops, np.roll(loops, -1, axis=0)
    b, c = np.roll(a, -1, axis=1), np.roll(d, -1, axis=1)
    return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)


def polygon(sides: int, apothem: float) -> NDArray[Any]:
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False) % (2 * np.pi / sides)
    radii: NDArray[Any] = apothem / np.cos(angles - np.pi / sides)
    return radii


PARTS = {
    "gear.stl": ring(np.tile([42, 50, 50, 42, 42], 14), 12, 14),
    "nut.stl": ring(polygon(6, 28), 16, 26),
    "plate.dae": ring(polygon(4, 34), 10, 8),
    "bushing.dae": ring(np.full(48, 22), 15, 55),
}


def stl(triangles: NDArray[Any]) -> bytes:
    rows = np.zeros(len(triangles), [("normal", "<f4", 3), ("at", "<f4", (3, 3)), ("spare", "<u2")])
    rows["at"] = triangles
    return bytes(80) + len(rows).to_bytes(4, "little") + rows.tobytes()


def collada(triangles: NDArray[Any]) -> bytes:
    return COLLADA.format(
        floats=triangles.size,
        corners=triangles.size // 3,
        triangles=len(triangles),
        numbers=" ".join(f"{each:.5f}" for each in triangles.flat),
        indices=" ".join(map(str, range(triangles.size // 3))),
    ).encode()


def write(folder: Path) -> list[Path]:
    for name, triangles in PARTS.items():
        (folder / name).write_bytes((stl if name.endswith(".stl") else collada)(triangles))
    return [folder / name for name in PARTS]
