"""Makes a labelled data set of parts on a table, in COCO's format.

    python coco_dataset.py OUT --count 1000 gear.stl bracket.dae
    python coco_dataset.py OUT --count 1000 --shard 3/8 gear.stl bracket.dae

Each picture follows from the seed and its number alone. So a run that was stopped carries on where
it was, and shards can run anywhere. Whichever run finds every picture there writes
annotations.json; after copying shards into one folder, run it once more for that.

    images/N.png   colour
    depth/N.npy    metres along the optical axis, as float32
    labels/N.json  that picture's entries of annotations.json: masks, boxes, poses and calibration
"""

from __future__ import annotations

import argparse
import hashlib
import io
import json
import os
import sys
import tempfile
import time
import uuid
from pathlib import Path
from typing import Any

import numpy as np
import sample_parts
from numpy.typing import NDArray

import diorama

GRID = 3  # the table has this many places along each side


def write_whole(path: Path, content: bytes) -> None:
    """Leaves the whole file or none, whenever the run is stopped."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    partial.write_bytes(content)
    os.replace(partial, path)


def run_lengths(mask: NDArray[np.bool_]) -> dict[str, Any]:
    """COCO's uncompressed RLE: runs down the columns, starting with one of zeros."""
    flat = mask.ravel(order="F")
    edges = np.flatnonzero(np.diff(flat, prepend=False))
    counts = np.diff(edges, prepend=0, append=flat.size)
    return {"size": list(mask.shape), "counts": counts.tolist()}


def box_around(mask: NDArray[np.bool_]) -> list[int]:
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    x, y = int(columns[0]), int(rows[0])
    return [x, y, int(columns[-1]) + 1 - x, int(rows[-1]) + 1 - y]


def looking_at_origin(eye: NDArray[Any]) -> NDArray[Any]:
    """World from camera, with OpenCV's axes."""
    ahead = -eye / np.linalg.norm(eye)
    right = np.cross(ahead, (0, 0, 1))
    right /= np.linalg.norm(right)
    pose = np.eye(4)
    pose[:3] = np.column_stack([right, np.cross(ahead, right), ahead, eye])
    return pose


class Studio:
    def __init__(self, paths: list[Path], given: argparse.Namespace) -> None:
        self.scene, self.engine = diorama.Scene(), diorama.Engine(device=given.device)
        self.models = [diorama.Model.load(self.scene, each, z_up=True) for each in paths]
        # COLLADA says what its unit is, and STL does not.
        self.units = [given.stl_unit if each.suffix.lower() == ".stl" else 1 for each in paths]
        boxes = [model.bounds() for model in self.models]
        spans = [np.linalg.norm(box.max - box.min) for box in boxes]
        self.pitch = float(np.max(np.multiply(spans, self.units)))
        self.table = diorama.Material(self.scene)
        side = 60 * self.pitch
        diorama.Object(self.scene, diorama.Mesh.quad(self.scene, side, side), self.table)
        self.width, self.height = given.size
        self.view = diorama.View(
            self.engine,
            *given.size,
            samples=given.samples,
            z_up=True,
            no_lod=True,  # so that labels are those of the very triangles
            no_indirect_light=True,  # so that no picture depends on the one before
        )

    def light(self, random: np.random.Generator) -> None:
        sky = random.uniform(0.15, 0.5) * random.uniform(0.8, 1, 3)
        self.scene.set_daylight(
            sun_direction=(*random.uniform(-1, 1, 2), -1),
            sun=random.uniform(1, 3.5) * random.uniform(0.8, 1, 3),
            sun_radius=random.uniform(0, 0.1),
            zenith=sky,
            horizon=1.5 * sky,
            ground=sky / 2,
        )
        shade = random.uniform(0.05, 0.5) * random.uniform(0.6, 1, 3)
        self.table.update(color=shade, roughness=random.uniform(0.5, 1))

    def place(self, random: np.random.Generator, cell: int) -> tuple[diorama.Object, int]:
        """Stands a part on the table. Returns it, and its number among the files."""
        number = int(random.integers(len(self.models)))
        model, unit = self.models[number], self.units[number]
        box = model.bounds()
        turn = diorama.rotation((0, 0, 1), random.uniform(0, 2 * np.pi))
        foot = diorama.quat_rotate(turn, unit * np.append((box.min + box.max)[:2] / 2, box.min[2]))
        spot = (np.array(divmod(cell, GRID)) - (GRID - 1) / 2) * self.pitch
        part = model.spawn(position=np.append(spot, 0) - foot, rotation=turn, scale=[unit] * 3)
        part.override(
            multiply=random.uniform(0.1, 1, 3),
            metallic=float(random.random() < 0.4),
            roughness=random.uniform(0.25, 0.8),
        )
        return part, number

    def aim(self, random: np.random.Generator) -> tuple[diorama.Intrinsics, NDArray[Any]]:
        focal = self.width * random.uniform(0.9, 1.3)
        middle = (np.array([self.width, self.height]) - 1) / 2 * random.uniform(0.95, 1.05, 2)
        around, up = random.uniform(0, 2 * np.pi), random.uniform(0.6, 1.3)
        way = np.array([np.cos(around) * np.cos(up), np.sin(around) * np.cos(up), np.sin(up)])
        distance = GRID * self.pitch * random.uniform(1.1, 1.5) * focal / self.width
        lens = diorama.Intrinsics(focal, focal * random.uniform(0.98, 1.02), *middle)
        return lens, looking_at_origin(distance * way)

    def annotate(
        self, parts: dict[diorama.Object, int], world_from_camera: NDArray[Any]
    ) -> list[dict[str, Any]]:
        ids = self.view.read_ids()
        seen = [diorama.Object.at(self.scene, index) for index in np.unique(ids)]
        found = []
        for part, number in parts.items():
            mask = np.isin(ids, [each.index for each in seen if each and each.owner() == part])
            if mask.any():
                pose = np.linalg.inv(world_from_camera) @ np.asarray(part.world())
                found.append(
                    {
                        "category_id": number + 1,
                        "segmentation": run_lengths(mask),
                        "area": int(mask.sum()),
                        "bbox": box_around(mask),
                        "iscrowd": 0,
                        "camera_from_part": pose.tolist(),
                    }
                )
        return found

    def photograph(self, folder: Path, seed: int, index: int) -> None:
        random = np.random.default_rng([seed, index])
        self.light(random)
        cells = random.permutation(GRID * GRID)[: random.integers(3, GRID * GRID + 1)]
        parts = dict(self.place(random, cell) for cell in cells)
        lens, pose = self.aim(random)
        camera = diorama.Camera()
        camera.set_pose(pose, "opencv")
        self.view.update(intrinsics=lens)
        self.engine.apply(self.scene.commit())
        self.view.draw(camera)

        name, depth = f"{index:08}", io.BytesIO()
        self.view.save_png(folder / f"images/{name}.png")
        np.save(depth, self.view.read_depth())
        write_whole(folder / f"depth/{name}.npy", depth.getvalue())
        image = {
            "id": index + 1,
            "file_name": f"images/{name}.png",
            "depth_file_name": f"depth/{name}.npy",
            "width": self.width,
            "height": self.height,
            "intrinsics": dict(lens),
            "world_from_camera": pose.tolist(),
        }
        labels = {"image": image, "annotations": self.annotate(parts, pose)}
        write_whole(labels_path(folder, index), json.dumps(labels).encode())  # last: it means done
        diorama.Objects.of(parts).destroy()


def labels_path(folder: Path, index: int) -> Path:
    return folder / f"labels/{index:08}.json"


def join_labels(folder: Path, count: int, paths: list[Path]) -> None:
    images: list[Any] = []
    annotations: list[Any] = []
    for index in range(count):
        labels = json.loads(labels_path(folder, index).read_text())
        images.append(labels["image"])
        for each in labels["annotations"]:
            annotations.append({"id": len(annotations) + 1, "image_id": index + 1, **each})
    whole = {
        "info": {"description": "Parts on a table, drawn by Diorama"},
        "images": images,
        "annotations": annotations,
        "categories": [{"id": i + 1, "name": path.stem} for i, path in enumerate(paths)],
    }
    write_whole(folder / "annotations.json", json.dumps(whole).encode())


def claim_folder(paths: list[Path], given: argparse.Namespace) -> None:
    """Refuses to mix pictures that were made with different settings."""
    settings = {name: getattr(given, name) for name in ("seed", "size", "samples", "stl_unit")}
    settings["parts"] = [[p.name, hashlib.sha256(p.read_bytes()).hexdigest()] for p in paths]
    text, path = json.dumps(settings, indent=1), given.folder / "settings.json"
    if path.exists() and path.read_text() != text:
        raise ValueError(f"{given.folder} was made with other parts or options: see {path}")
    for name in ("images", "depth", "labels"):
        (given.folder / name).mkdir(parents=True, exist_ok=True)
    write_whole(path, text.encode())


def show_progress(done: int, total: int, seconds: float) -> None:
    """A log gets a line for each tenth."""
    is_terminal = sys.stderr.isatty()
    if is_terminal or done * 10 // total > (done - 1) * 10 // total:
        line = f"{done} of {total}, {done / seconds:.1f} a second"
        line += f", {(total - done) * seconds / done:.0f} s left  "
        print(line, end="\r" if is_terminal and done < total else "\n", file=sys.stderr)


def make(paths: list[Path], given: argparse.Namespace) -> None:
    claim_folder(paths, given)
    folder, (shard, shards) = given.folder, given.shard
    wanted = [i for i in range(shard, given.count, shards) if not labels_path(folder, i).exists()]
    if wanted:
        studio, start = Studio(paths, given), time.monotonic()
        for done, index in enumerate(wanted, 1):
            studio.photograph(folder, given.seed, index)
            show_progress(done, len(wanted), time.monotonic() - start)
    missing = sum(not labels_path(folder, i).exists() for i in range(given.count))
    if not missing:
        join_labels(folder, given.count, paths)
    print(f"Other shards have {missing} to go" if missing else folder / "annotations.json")


def size(text: str) -> list[int]:
    width, height = map(int, text.split("x"))
    if min(width, height) < 1:
        raise ValueError(text)
    return [width, height]


def shard(text: str) -> tuple[int, int]:
    number, count = map(int, text.split("/"))
    if not 0 <= number < count:
        raise ValueError(text)
    return number, count


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", type=Path, nargs="*", help="with Z up; default: four samples")
    parser.add_argument("--count", type=int, default=20, help="pictures, in all shards together")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--size", type=size, default="640x480")
    parser.add_argument("--samples", type=int, default=8, help="of colour, for each pixel")
    parser.add_argument("--stl-unit", type=float, default=0.001, help="in metres")
    parser.add_argument("--shard", type=shard, default="0/1", help="I/N, with I from 0")
    parser.add_argument("--device", help="part of a GPU's name, or cuda:N")
    given = parser.parse_intermixed_args(arguments)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            make(given.parts or sample_parts.write(Path(scratch)), given)
    except (diorama.Error, OSError, ValueError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("\nStopped. The same command carries on from here.")


if __name__ == "__main__":
    main()
