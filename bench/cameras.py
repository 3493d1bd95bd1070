"""Times the workloads of many cameras through Python, beside `diorama bench`.

    PYTHONPATH=build/python python3 bench/cameras.py Suzanne.gltf Sponza.glb

The scenes are those of scenes/workloads/cameras.c. With PyTorch and CUDA it also times a step that
takes poses from tensors and hands the pictures to PyTorch.
"""

from __future__ import annotations

import argparse
import importlib.util
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import diorama

FRAMES = 240
PATH = 2 * np.pi * np.arange(FRAMES) / FRAMES


def random_property(count: int) -> NDArray[Any]:
    state = 8 * np.arange(count, dtype=np.uint32) * np.uint32(747796405) + np.uint32(2891336453)
    word = ((state >> ((state >> 28) + 4)) ^ state) * np.uint32(277803737)
    return ((word >> 22) ^ word) / 2.0**32


def stacked(*parts: Any) -> NDArray[Any]:
    return np.stack(np.broadcast_arrays(*parts), axis=-1)


def rolls(angles: NDArray[Any]) -> NDArray[Any]:
    return stacked(0, 0, np.sin(angles / 2), np.cos(angles / 2)).astype(np.float32)


class Workload:
    name: str
    size: int
    cameras: Any
    moving: diorama.Objects | None = None
    positions: NDArray[Any]  # of (frames, parts, 3)
    rotations: NDArray[Any]

    def __init__(self, count: int) -> None:
        self.count, self.scene = count, diorama.Scene()
        grey = [0.25] * 3
        self.scene.set_daylight(((-0.4, -0.8, -0.4), [2.5] * 3, grey, grey, grey))
        self.phases = (np.arange(FRAMES)[:, None] + 37 * np.arange(count)) % FRAMES

    def paint(self, rrggbb: int, roughness: float) -> diorama.Material:
        return diorama.Material(self.scene, color=diorama.srgb(rrggbb), roughness=roughness)

    def fill(self, parts: list[dict[str, Any]], eye: tuple[float, ...], height: float) -> None:
        """One by one, so that objects are numbered as in C."""
        worlds = range(1, self.count + 1)
        made = [diorama.Object(self.scene, **part, world=i) for i in worlds for part in parts]
        moving = self.positions.shape[1]
        self.poses = self.positions[self.phases[0]], self.rotations[self.phases[0]]
        self.moving = diorama.Objects.of(made).reshape(self.count, -1)[:, -moving:]
        self.cameras = diorama.Camera.array(
            self.count, eye=eye, target=(0, height, 0), world=worlds
        )
        self.cameras.eye[:, 0] += 0.4 * (random_property(self.count) - 0.5)

    def update(self, frame: int) -> None:
        assert self.moving
        phases = self.phases[frame]
        positions = self.positions.take(phases, 0, self.poses[0], "clip")
        rotations = self.rotations.take(phases, 0, self.poses[1], "clip")
        self.moving.move(positions=positions, rotations=rotations)


class Carts(Workload):
    name, size = "cameras-simple", 64

    def __init__(self, count: int) -> None:
        super().__init__(count)
        x, lean = 1.2 * np.sin(PATH), 0.7 * np.sin(3 * PATH)
        pole = stacked(x - 0.6 * np.sin(lean), 0.6 + 0.6 * np.cos(lean), 0.2)
        self.positions = np.stack([stacked(x, 0.6, 0), pole], axis=1)
        self.rotations = rolls(stacked(0, lean))
        floor, box = diorama.Mesh.plane(self.scene, 8, 8), diorama.Mesh.box(self.scene, (1, 1, 1))
        rail = {"position": (0, 0.6, 0), "scale": (4, 0.06, 0.06)}
        parts: list[dict[str, Any]] = [
            {"mesh": floor, "material": self.paint(0x9098A0, 0.9)},
            {"mesh": box, "material": self.paint(0x404040, 0.5), **rail},
            {"mesh": box, "material": self.paint(0x3060C0, 0.5), "scale": (0.5, 0.3, 0.3)},
            {"mesh": box, "material": self.paint(0xD08040, 0.5), "scale": (0.1, 1.2, 0.1)},
        ]
        self.fill(parts, (0, 1.6, 3.5), 0.8)


class Arms(Workload):
    name, size = "cameras-arms", 128

    def __init__(self, count: int, monkey: str) -> None:
        super().__init__(count)
        scene, links = self.scene, np.arange(8)
        leans = 0.3 * links * np.sin(PATH[:, None] + 0.2 * links)
        steps = 0.15 * stacked(-np.sin(leans), np.cos(leans), 0)
        self.positions, self.rotations = steps.cumsum(1) - steps + (0, 0.075, 0), rolls(leans)
        v, u = (np.mgrid[:512, :512] + 0.5) / 512
        wood = (0.85 + 0.15 * np.sin(90 * v + 4 * np.sin(7 * u)))[..., None] * (0.75, 0.55, 0.35)
        grain = diorama.Texture(scene, (255 * wood).astype(np.uint8))
        table: dict[str, Any] = {
            "mesh": diorama.Mesh.box(scene, (2.4, 0.1, 1.6)),
            "material": diorama.Material(scene, color_map=grain, roughness=0.6),
            "position": (0, -0.05, 0),
        }
        with diorama.Model.load(scene, monkey) as model:
            shape = next(node.mesh for node in model.get().nodes or [] if node.mesh).get()
        link = {
            "mesh": diorama.Mesh(scene, shape.positions, shape.indices, normals=shape.normals),
            "material": diorama.Material(scene, color=(0.8, 0.6, 0.4), roughness=0.7),
            "scale": [0.09] * 3,
        }
        self.fill([table] + [link] * 8, (0, 1, 1.4), 0.4)


class Level(Workload):
    name, size = "cameras-level", 128

    def __init__(self, count: int, level: str) -> None:
        super().__init__(count)
        grey = [0.4] * 3
        self.scene.set_daylight(((-0.2, -1, -0.15), [3] * 3, grey, grey, grey))
        diorama.Model.load(self.scene, level).spawn()
        shares = (np.arange(count)[:, None] * (0.618, 0.271, 0.377) + (0.2, 0.5, 0.3)) % 1
        self.cameras = diorama.Camera.array(count, eye=(-10, 1, -3.5) + shares * (19, 2, 6.5))
        self.headings = 2 * np.pi * random_property(count)

    def update(self, frame: int) -> None:
        angles = PATH[frame] + self.headings
        self.cameras.target = self.cameras.eye + 4 * stacked(np.cos(angles), 0, np.sin(angles))


def median_ms(step: Callable[[int], object], frames: int) -> float:
    times = []
    for frame in range(-min(frames, 20), frames):
        start = time.perf_counter()
        step(max(frame, 0) * FRAMES // frames)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[-frames:])


def torch_step(work: Workload, batch: diorama.Batch) -> Callable[[int], object]:
    import torch

    bodies = work.moving and diorama.Bodies(batch.engine, work.moving)
    if bodies:
        path = torch.tensor(np.dstack([work.positions, work.rotations])).float().cuda()
        phases = torch.tensor(work.phases).cuda()

    def step(frame: int) -> object:
        if bodies:
            poses = path[phases[frame]]
            bodies.move(poses[..., :3], poses[..., 3:], wait=False)
        else:
            work.update(frame)
        batch.draw(work.cameras)
        color, _, _ = (torch.from_dlpack(each) for each in batch.tensors()[:3])
        return color[-1, -1, -1, 0].item()  # which waits for all of that

    return step


def measure(work: Workload, given: argparse.Namespace) -> None:
    command = [sys.executable, "-m", "diorama", "bench", work.name, "--count", str(work.count)]
    command += ["--monkey", given.monkey, "--level", given.level, "--no-check", "--json"]
    in_c = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    with diorama.Engine() as engine:
        batch = diorama.Batch(
            engine,
            work.size,
            work.size,
            no_shadows=True,
            no_ambient_occlusion=True,
            background="color",
            background_color=diorama.srgb(0x202830),
        )
        engine.apply(work.scene.commit())

        def step(frame: int, finish: Callable[[], object]) -> None:
            work.update(frame)
            engine.apply(work.scene.commit(frame / 60))
            batch.draw(work.cameras)
            finish()

        frames = in_c["frames"]
        times = [in_c["median_ms"], median_ms(lambda i: step(i, batch.wait), frames)]
        times += [in_c["host_copy_ms"], median_ms(lambda i: step(i, batch.read), min(frames, 20))]
        if not engine.cuda_missing() and importlib.util.find_spec("torch"):
            times.append(median_ms(torch_step(work, batch), frames))
        print(f"{work.name:16}{work.count:8}", *(f"{ms:12.2f}" for ms in times), engine.device())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("monkey")
    parser.add_argument("level")
    parser.add_argument("--scale", type=float, default=1, help="of each count of cameras")
    given = parser.parse_args()
    titles = ("C", "Python", "C, read", "Python, read", "PyTorch")
    print(f"{'Milliseconds':16}{'Cameras':>8}", *(f"{title:>12}" for title in titles))
    measure(Carts(int(8192 * given.scale)), given)
    measure(Arms(int(4096 * given.scale), given.monkey), given)
    measure(Level(int(1024 * given.scale), given.level), given)


if __name__ == "__main__":
    main()
