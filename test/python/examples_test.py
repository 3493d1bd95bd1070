"""The two examples, against arithmetic and against MuJoCo's own renderer."""

import json
import os

import coco_dataset
import numpy as np
import pytest
import sample_parts
from numpy.testing import assert_allclose, assert_array_equal

import diorama

OPTIONS = ["--count", "3", "--size", "96x64", "--samples", "1", "--seed", "5"]


@pytest.fixture(scope="module")
def data_set(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    coco_dataset.main([str(folder), *OPTIONS])
    return folder


def decoded(segmentation):
    runs = segmentation["counts"]
    return np.repeat(np.arange(len(runs)) % 2 == 1, runs).reshape(segmentation["size"], order="F")


def depths_of(triangles, rays):
    """Where rays from the origin, each with a z of 1, first meet the triangles."""
    a, b, c = triangles.transpose(1, 0, 2)
    sides = np.stack([rays @ np.cross(p, q).T for p, q in ((a, b), (b, c), (c, a))])
    normals = np.cross(b - a, c - a)
    with np.errstate(divide="ignore", invalid="ignore"):
        depths = np.sum(normals * a, axis=1) / (rays @ normals.T)
    return np.where((sides < 0).all(axis=0), depths, np.inf).min(axis=-1)


def test_labels_are_what_rays_through_the_calibration_meet(data_set):
    whole = json.loads((data_set / "annotations.json").read_text())
    assert {each["category_id"] for each in whole["annotations"]} == {1, 2, 3, 4}
    for image in whole["images"]:
        lens, pose = image["intrinsics"], np.array(image["world_from_camera"])
        v, u = np.mgrid[:64, :96]
        rays = np.dstack([(u - lens["cx"]) / lens["fx"], (v - lens["cy"]) / lens["fy"], 0 * u + 1])
        labels = [each for each in whole["annotations"] if each["image_id"] == image["id"]]
        layers = [-pose[2, 3] / (rays @ pose[2, :3])]  # the table, at z = 0
        for each in labels:
            name, millimetres = list(sample_parts.PARTS.items())[each["category_id"] - 1]
            corners = millimetres * (0.001 if name.endswith(".dae") else 1)  # the file's unit
            matrix = np.array(each["camera_from_part"])
            triangles = corners @ matrix[:3, :3].T + matrix[:3, 3]
            assert abs((triangles @ pose[2, :3] + pose[2, 3]).min()) < 1e-5
            layers.append(depths_of(triangles, rays))
        nearest, depth = np.argmin(layers, axis=0), np.load(data_set / image["depth_file_name"])
        assert np.mean(np.abs(depth - np.min(layers, axis=0)) < 1e-4) > 0.998
        for number, each in enumerate(labels, 1):
            mask = decoded(each["segmentation"])
            rows, columns = np.nonzero(nearest == number)
            box = [columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1]
            assert np.sum(mask != (nearest == number)) <= 2 and each["area"] == mask.sum()
            assert_allclose(each["bbox"], box, atol=1)
        assert diorama.Image.load(data_set / image["file_name"]).pixels.shape == (64, 96, 4)


def test_shards_and_a_stop_give_the_same_data_set(data_set, tmp_path, capsys):
    coco_dataset.main([str(tmp_path), *OPTIONS, "--shard", "1/2"])
    assert not (tmp_path / "annotations.json").exists()
    (tmp_path / "images/00000002.png").write_bytes(b"as if stopped before its labels")
    made = os.stat(tmp_path / "images/00000001.png")
    coco_dataset.main([str(tmp_path), *OPTIONS])
    assert "2 of 2" in capsys.readouterr().err
    assert os.stat(tmp_path / "images/00000001.png").st_ino == made.st_ino
    for path in data_set.rglob("*.*"):
        assert (tmp_path / path.relative_to(data_set)).read_bytes() == path.read_bytes(), path
    with pytest.raises(SystemExit, match="other parts or options"):
        coco_dataset.main([str(tmp_path), *OPTIONS, "--seed", "6"])


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_pycocotools_reads_the_same_masks_and_boxes(data_set):
    coco = pytest.importorskip("pycocotools.coco").COCO(data_set / "annotations.json")
    masks = pytest.importorskip("pycocotools.mask")
    assert len(coco.anns) >= 9
    for each in coco.anns.values():
        assert_array_equal(coco.annToMask(each), decoded(each["segmentation"]))
        assert masks.toBbox(coco.annToRLE(each)).tolist() == each["bbox"]


def test_mujoco_draws_the_same_depth_and_ids():
    mujoco = pytest.importorskip("mujoco")
    import mujoco_worlds

    model = mujoco.MjModel.from_xml_string(mujoco_worlds.ARM_AND_TOYS)
    simulation = mujoco_worlds.Simulation(model, 4)
    cameras = mujoco_worlds.Cameras(model, 4, 96, shadows=False)
    simulation.step(200)
    cameras.draw(simulation)
    with mujoco.Renderer(model, 96, 96) as renderer:
        same, errors = mujoco_worlds.agreement(cameras, renderer, simulation.worlds)
    # Each cuts round shapes into its own triangles, which stray by a hundredth of the radius.
    assert same > 0.995 and np.median(errors) < 1e-4 and np.percentile(errors, 99) < 3e-3
    assert set(cameras.geom_of_id[cameras.batch.read().ids].flat) >= set(range(model.ngeom))
