"""MuJoCo steps many worlds, and Diorama draws all of their cameras in one call.

    python mujoco_worlds.py --worlds 1024 --compare

It saves a sheet of the first cameras. With --compare, MuJoCo's own renderer draws them too, to
check depth and ids and to time both. With no display, set MUJOCO_GL=egl for that.
"""

from __future__ import annotations

import argparse
import functools
import math
import statistics
import time
from collections.abc import Callable
from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray

import diorama

ARM_AND_TOYS = """
<mujoco>
  <visual><quality offsamples="0"/><map znear="0.002"/></visual>
  <statistic extent="2"/>
  <default><joint damping="1"/><position kp="40"/></default>
  <asset><mesh name="wedge" vertex="-.08 -.06 0  .08 -.06 0  .08 .06 0  -.08 .06 0
                                    -.08 -.06 .1  -.08 .06 .1"/></asset>
  <worldbody>
    <light pos="0 0 3" dir="-.3 .4 -1" directional="true" castshadow="false"/>
    <geom type="plane" size="1.2 1.2 .1" rgba=".55 .58 .6 1"/>
    <geom type="cylinder" size=".1 .04" pos="0 0 .04" rgba=".25 .25 .28 1"/>
    <camera name="front" pos="1 -.7 .75" xyaxes=".66 .75 0 -.37 .33 .87" fovy="42"/>
    <body pos="0 0 .13" euler="0 15 0">
      <joint name="turn" axis="0 0 1"/><joint name="lift" axis="0 1 0"/>
      <geom type="capsule" fromto="0 0 0 0 0 .3" size=".04" rgba=".95 .55 .1 1"/>
      <body pos="0 0 .3" euler="0 95 0">
        <joint name="elbow" axis="0 1 0"/>
        <geom type="capsule" fromto="0 0 0 0 0 .26" size=".032" rgba=".9 .9 .88 1"/>
        <geom type="box" pos="0 0 .3" size=".03 .06 .02" rgba=".25 .25 .28 1"/>
        <camera name="wrist" pos="-.12 0 .12" xyaxes="0 -1 0 -.7 0 .7" fovy="80"/>
      </body>
    </body>
    <body pos=".4 .2 .2"><freejoint/><geom type="box" size=".06 .05 .04" rgba=".8 .15 .1 1"/></body>
    <body pos=".45 0 .3"><freejoint/><geom size=".06" rgba=".15 .4 .85 1"/></body>
    <body pos=".3 -.25 .2"><freejoint/><geom type="mesh" mesh="wedge" rgba=".2 .65 .3 1"/></body>
    <body pos="0 -.35 .2">
      <freejoint/><geom type="ellipsoid" size=".09 .05 .04" rgba=".6 .3 .75 1"/>
    </body>
  </worldbody>
  <actuator><position joint="turn"/><position joint="lift"/><position joint="elbow"/></actuator>
</mujoco>
"""


def geom_mesh(scene: diorama.Scene, model: Any, geom: int) -> diorama.Mesh:
    """In the geom's own frame, where MuJoCo's shapes stand along Z and Diorama's along Y."""
    kind, size = mujoco.mjtGeom(model.geom_type[geom]).name[7:].lower(), model.geom_size[geom]
    if kind == "box":
        return diorama.Mesh.box(scene, 2 * size)
    if kind == "plane":
        return diorama.Mesh.quad(scene, *np.where(size[:2] > 0, 2 * size[:2], 100))
    if kind == "mesh":
        number = model.geom_dataid[geom]
        vertices = model.mesh_vert[model.mesh_vertadr[number] :][: model.mesh_vertnum[number]]
        faces = model.mesh_face[model.mesh_faceadr[number] :][: model.mesh_facenum[number]]
        return diorama.Mesh(scene, vertices, faces)
    if kind in ("sphere", "ellipsoid"):
        mesh = diorama.Mesh.sphere(scene, 1)
        scale = size if kind == "ellipsoid" else size[0]
    elif kind == "cylinder":
        mesh, scale = diorama.Mesh.cylinder(scene, size[0], 2 * size[1]), 1
    elif kind == "capsule":
        mesh, scale = diorama.Mesh.capsule(scene, size[0], 2 * (size[0] + size[1])), 1
    else:
        raise ValueError(f"geom {geom} is a {kind}, which this example does not draw")
    shape, y_to_z = mesh.get(), np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])
    normals = shape.normals @ y_to_z / scale
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    mesh.update(shape.positions @ y_to_z * scale, shape.indices, normals=normals)
    return mesh


def quaternion_products(a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    """With w first."""
    aw, av, bw, bv = a[..., :1], a[..., 1:], b[..., :1], b[..., 1:]
    w = aw * bw - np.sum(av * bv, axis=-1, keepdims=True)
    return np.concatenate([w, aw * bv + bw * av + np.cross(av, bv)], axis=-1)


class Simulation:
    """Copies of one model, each driven its own way."""

    def __init__(self, model: Any, count: int, seed: int = 0) -> None:
        self.model, self.worlds = model, [mujoco.MjData(model) for _ in range(count)]
        self.random = np.random.default_rng(seed)
        for data in self.worlds:
            data.qvel = self.random.normal(0, 0.5, model.nv)
            data.ctrl = self.random.uniform(-0.4, 0.4, model.nu)

    def step(self, steps: int) -> None:
        for data in self.worlds:
            mujoco.mj_step(self.model, data, steps)
            mujoco.mj_forward(self.model, data)

    def gather(self, name: str) -> NDArray[Any]:
        return np.array([getattr(data, name) for data in self.worlds])


class Cameras:
    """Every camera of every world. Pictures come in the order [world][camera]."""

    def __init__(self, model: Any, worlds: int, size: int, shadows: bool) -> None:
        self.model, self.engine, scene = model, diorama.Engine(), diorama.Scene()
        shown = np.flatnonzero(model.geom_group < 3)
        columns = []
        for geom in shown.tolist():
            red_green_blue = np.where(
                model.geom_matid[geom] < 0,
                model.geom_rgba[geom],
                model.mat_rgba[model.geom_matid[geom]] if model.nmat else 0,
            )[:3]
            paint = diorama.Material(scene, color=red_green_blue**2.2, roughness=0.6)
            copies = diorama.Objects(scene, geom_mesh(scene, model, geom), paint, count=worlds)
            copies.set_world_index(np.arange(worlds) + 1)
            columns.append(copies)
        objects = diorama.Objects.of(columns)  # of (geoms, worlds)
        self.shown, self.geom_of_id = shown, np.full(objects.index.max() + 1, -1)
        self.geom_of_id[objects.index] = shown[:, None]

        self.engine.apply(scene.commit())
        self.bodies = diorama.Bodies(self.engine, objects)
        self.batch = diorama.Batch(
            self.engine, size, size, z_up=True, no_shadows=not shadows, no_ambient_occlusion=True
        )
        self.cameras = diorama.Camera.array(
            (worlds, model.ncam),
            fov=np.radians(model.cam_fovy),
            world=np.arange(worlds)[:, None] + 1,
            near_clip=model.vis.map.znear * model.stat.extent,
        )

    def draw(self, simulation: Simulation) -> None:
        model, shown = self.model, self.shown
        body_turns = simulation.gather("xquat")[:, model.geom_bodyid[shown]]
        turns = quaternion_products(body_turns, model.geom_quat[shown])
        places = simulation.gather("geom_xpos")[:, shown]
        self.bodies.move(places.swapaxes(0, 1), turns.swapaxes(0, 1), w_first=True)

        axes = simulation.gather("cam_xmat").reshape(*self.cameras.shape, 3, 3)
        self.cameras.eye = simulation.gather("cam_xpos")
        self.cameras.target = self.cameras.eye - axes[..., 2]
        self.cameras.up = axes[..., 1]
        self.batch.draw(self.cameras)


def mujoco_pictures(renderer: Any, worlds: list[Any], kind: str) -> NDArray[Any]:
    """`kind` is color, depth or segmentation."""
    renderer.disable_depth_rendering()
    renderer.disable_segmentation_rendering()
    if kind != "color":
        getattr(renderer, f"enable_{kind}_rendering")()
    pictures = []
    for data in worlds:
        for camera in range(renderer.model.ncam):
            renderer.update_scene(data, camera)
            pictures.append(renderer.render())
    return np.array(pictures)


def agreement(cameras: Cameras, renderer: Any, worlds: list[Any]) -> tuple[float, NDArray[Any]]:
    """Of the pixels where either shows a geom, the share with the same one, and their errors."""
    geoms = mujoco_pictures(renderer, worlds, "segmentation")[..., 0]
    depth = mujoco_pictures(renderer, worlds, "depth")
    ours = cameras.batch.read()
    assert ours.ids is not None and ours.depth is not None
    our_geoms = cameras.geom_of_id[ours.ids[: len(geoms)]]
    covered = (geoms >= 0) | (our_geoms >= 0)
    same = covered & (geoms == our_geoms)
    return same.sum() / covered.sum(), np.abs(ours.depth[: len(geoms)] - depth)[same]


def median_seconds(action: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def compare(simulation: Simulation, cameras: Cameras, size: int) -> None:
    some = simulation.worlds[:64]  # MuJoCo draws one by one, so its rate is the same for any count
    with mujoco.Renderer(simulation.model, size, size) as renderer:
        same, errors = agreement(cameras, renderer, some)
        theirs = {
            kind: median_seconds(functools.partial(mujoco_pictures, renderer, some, kind), 3)
            for kind in ("color", "depth", "segmentation")
        }
        from OpenGL import GL  # MuJoCo has chosen its platform by now

        their_device = GL.glGetString(GL.GL_RENDERER).decode()
    median, worst = 1000 * np.percentile(errors, [50, 99])
    print(f"The same geom at {same:.2%} of pixels.")
    print(f"Depth differs by {median:.3f} mm at the median, {worst:.2f} at the 99th percentile.")

    def ours(finish: Callable[[], object]) -> float:
        def step() -> None:
            cameras.draw(simulation)
            finish()

        return median_seconds(step, 9) / cameras.cameras.size

    count = len(some) * simulation.model.ncam
    print(f"Cameras a second. MuJoCo on {their_device}; Diorama on {cameras.engine.device()}")
    for name, seconds in {
        "MuJoCo, colour alone": theirs["color"] / count,
        "MuJoCo, colour, depth and ids": sum(theirs.values()) / count,
        "Diorama, all three, read to the host": ours(cameras.batch.read),
        "Diorama, all three, left on the device": ours(cameras.batch.wait),
    }.items():
        print(f"  {name:40}{1 / seconds:10,.0f}")


def save_sheet(pictures: NDArray[Any], path: str) -> None:
    columns = min(len(pictures), 8)
    rows, (height, width, _) = min(len(pictures) // columns, 4), pictures.shape[1:]
    tiles = pictures[: rows * columns].reshape(rows, columns, height, width, 4)
    diorama.Image(tiles.swapaxes(1, 2).reshape(rows * height, -1, 4)).save_png(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", help="an MJCF file with cameras; default: an arm")
    parser.add_argument("--worlds", type=int, default=64)
    parser.add_argument("--size", type=int, default=128, help="pixels along a side")
    parser.add_argument("--seconds", type=float, default=0.5, help="to simulate, at 20 Hz")
    parser.add_argument("--compare", action="store_true", help="shadows are then off in both")
    parser.add_argument("-o", "--output", default="worlds.png")
    given = parser.parse_args()

    load = mujoco.MjModel
    model = load.from_xml_path(given.model) if given.model else load.from_xml_string(ARM_AND_TOYS)
    if model.ncam == 0 or given.worlds < 1:
        parser.error("there must be a world, and the model must have a camera")
    if given.compare:
        model.light_castshadow[:], model.vis.quality.offsamples = False, 0
    simulation = Simulation(model, given.worlds)
    cameras = Cameras(model, given.worlds, given.size, shadows=not given.compare)
    for _ in range(max(math.ceil(given.seconds * 20), 1)):
        simulation.step(max(round(0.05 / model.opt.timestep), 1))
        cameras.draw(simulation)  # a policy would now take cameras.batch.tensors()
    color = cameras.batch.read().color
    assert color is not None
    save_sheet(color, given.output)
    if given.compare:
        compare(simulation, cameras, given.size)


if __name__ == "__main__":
    main()
