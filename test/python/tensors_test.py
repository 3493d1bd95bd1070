"""Bodies and tensors. Those that need CUDA skip without it and PyTorch."""

import ctypes
import gc
import math
import weakref

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import diorama
from diorama import _dlpack

WORLDS = 5


class Worlds:
    """Each has a body that is scaled and turned, and carries a child."""

    def __init__(self, engine, count=WORLDS, size=32, outputs="depth ids"):
        self.engine, self.scene = engine, diorama.Scene()
        box = diorama.Mesh.box(self.scene, (1, 1, 1))
        nodes = [{"mesh": box}, {"mesh": box, "parent": 1, "position": (1, 0.5, 0)}]
        self.objects = diorama.Model(self.scene, nodes).spawn_many(
            count=count, position=(7, 8, 9), rotation=(1, 2, 3, 4), scale=(0.9, 0.5, 0.3)
        )
        self.objects.set_world_index(np.arange(count) + 1)
        engine.apply(self.scene.commit())
        self.bodies = diorama.Bodies(engine, self.objects)
        self.batch = diorama.Batch(engine, size, size, outputs=outputs, no_shadows=True)
        self.cameras = diorama.Camera.array(count, eye=(0, 0, 4), world=np.arange(count) + 1)

    def poses(self, seed):
        """Rows of a position and a quaternion."""
        return np.random.default_rng(seed).uniform(-1, 1, (len(self.cameras), 7)).astype(np.float32)

    def draw(self):
        self.batch.draw(self.cameras)
        return self.batch

    def through_the_scene(self, poses):
        self.objects.move(positions=poses[:, :3], rotations=poses[:, 3:])
        self.engine.apply(self.scene.commit())
        return self.draw().read()


def assert_same_pictures(found, expected):
    same = (found.ids == expected.ids) & np.isclose(found.depth, expected.depth, 1e-4)
    assert same.mean() > 0.999 and (expected.ids > 0).mean() > 0.02


def test_bodies_move_as_their_objects_would(engine):
    worlds = Worlds(engine)
    poses = worlds.poses(1)
    worlds.bodies.move(poses[:, :3], poses[:, [6, 3, 4, 5]], w_first=True)
    moved = worlds.draw().read()
    assert_array_equal(worlds.objects[0].get().position, (7, 8, 9))
    assert_same_pictures(moved, worlds.through_the_scene(poses))

    later = worlds.poses(2)
    later[1, 0], later[2, 6] = math.nan, math.inf
    worlds.objects[3].destroy()
    diorama.Objects(worlds.scene, diorama.Mesh.sphere(worlds.scene, 0.5), count=3, world=4)
    engine.apply(worlds.scene.commit())
    before = worlds.draw().read()
    worlds.bodies.move(later[:, :3], later[:, 3:])
    changed = (worlds.draw().read().ids != before.ids).any(axis=(1, 2))
    assert changed.tolist() == [True, False, False, False, True]


def test_bodies_refuse_what_they_cannot_do(engine):
    worlds = Worlds(engine)
    poses, objects = worlds.poses(0), worlds.objects
    with pytest.raises(diorama.ArgumentError, match="there are 5, but 4"):
        worlds.bodies.move(poses[1:, :3], poses[1:, 3:])
    with pytest.raises(ValueError, match="rotations: .*4 entries"):
        worlds.bodies.move(poses[:, :3], poses[:, :3])
    with pytest.raises(diorama.ArgumentError, match="entry 0: .*has a parent"):
        diorama.Bodies(engine, [objects[0].first_child()])
    with pytest.raises(diorama.ArgumentError, match="earlier part"):
        diorama.Bodies(engine, objects[[0, 0]])
    unsent = diorama.Objects(worlds.scene, diorama.Mesh.sphere(worlds.scene, 1), count=WORLDS)
    with pytest.raises(diorama.ArgumentError, match="apply its commit"):
        diorama.Bodies(engine, unsent).move(poses[:, :3], poses[:, 3:])
    other = diorama.Scene()
    strangers = diorama.Objects(other, diorama.Mesh.sphere(other, 1), count=WORLDS)
    with pytest.raises(diorama.StaleIdError, match="another scene"):
        diorama.Bodies(engine, strangers).move(poses[:, :3], poses[:, 3:])
    worlds.bodies.destroy()
    with pytest.raises(diorama.StaleIdError):
        worlds.bodies.move(poses[:, :3], poses[:, 3:])


def test_without_cuda_tensors_are_host_arrays(engine):
    if not engine.cuda_missing():
        pytest.skip("there is CUDA")
    worlds = Worlds(engine)
    expected, found = worlds.through_the_scene(worlds.poses(0)), worlds.batch.tensors()
    assert found.color is None and found.ids.dtype == np.int32
    assert_array_equal(np.from_dlpack(found.depth), expected.depth)


def test_a_capsule_describes_the_memory_and_keeps_its_owner():
    owner = ctypes.create_string_buffer(1)
    capsule, alive = _dlpack.export(4096, 3, (2, 5, 4), np.dtype("f4"), owner), weakref.ref(owner)
    del owner

    class Producer:
        def __dlpack__(self, stream):
            return capsule

    tensor = _dlpack.tensor_in(capsule)
    assert (tensor.device_type, tensor.device_id, tensor.strides[:3]) == (2, 3, [20, 4, 1])
    rows = _dlpack.cuda_rows(Producer(), 4)
    assert (rows.address, rows.count, rows.stride) == (4096, 10, 4) and alive()
    tensor.strides[0] = 21
    with pytest.raises(ValueError, match="evenly"):
        _dlpack.cuda_rows(Producer(), 4)
    rows = capsule = None
    assert alive() is None


@pytest.fixture
def torch(engine):
    if reason := engine.cuda_missing():
        pytest.skip(reason)
    return pytest.importorskip("torch")


def keep_busy(torch):
    """Queues some milliseconds of work, so that whatever is not ordered after it comes early."""
    torch.cuda._sleep(20_000_000)


def test_pytorch_sees_the_hosts_copies_and_keeps_them_past_draws_and_the_engine(torch):
    engine = diorama.Engine(device="cuda:0", validate=True)
    worlds, steps = Worlds(engine, 300, 64, "color depth ids normals"), []
    for step, count in enumerate((300, 300, 300, 7, 300)):
        poses = worlds.poses(step)
        worlds.bodies.move(poses[:, :3], poses[:, 3:])
        worlds.batch.draw(worlds.cameras[:count])
        steps.append(([torch.from_dlpack(t) for t in worlds.batch.tensors()], worlds.batch.read()))
    assert not torch.equal(steps[0][0][1], steps[1][0][1])
    engine.close()
    gc.collect()
    churn = [torch.full((1 << 22,), 1.0, device="cuda") for _ in range(8)]
    for tensors, pictures in steps:
        for tensor, array in zip(tensors, dict(pictures).values(), strict=True):
            assert tensor.device == churn[0].device and tensor.is_contiguous()
            assert_array_equal(tensor.cpu().numpy(), array)


@pytest.mark.parametrize("on_side_stream", [False, True])
def test_poses_and_pictures_keep_their_order_with_cudas_work(torch, engine, on_side_stream):
    worlds = Worlds(engine, 2000, 64)
    given = torch.tensor(np.array([worlds.poses(step) for step in range(6)]), device="cuda")
    state, copies, addresses = torch.zeros_like(given[0]), [], set()
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream() if on_side_stream else None):
        for poses in given:
            keep_busy(torch)
            state.copy_(poses)
            worlds.bodies.move(state[:, :3], state[:, 3:], wait=on_side_stream)
            state.zero_()
            _, depth, ids, _ = worlds.draw().tensors()
            depth, ids = torch.from_dlpack(depth), torch.from_dlpack(ids)
            early = depth.clone()
            keep_busy(torch)
            copies.append((early, ids.clone()))
            addresses.add(ids.data_ptr())
            del depth, ids
            worlds.batch.draw(worlds.cameras[::-1])  # into the memory that is still being read
    torch.cuda.synchronize()
    assert len(addresses) == 1
    for poses, (depth, ids) in zip(given, copies, strict=True):
        found = diorama.BatchPictures(depth=depth.cpu().numpy(), ids=ids.cpu().numpy())
        assert_same_pictures(found, worlds.through_the_scene(poses.cpu().numpy()))


def test_tensors_may_be_left_to_the_end_or_to_a_fork(torch, run_program):
    program = """
        import os, sys, torch, diorama
        engine = diorama.Engine()
        engine.apply(diorama.Scene().commit())
        batch = diorama.Batch(engine, 8, 8, outputs="depth")
        batch.draw([{"eye": (0, 0, 1)}])
        tensor, copy = batch.tensors().depth, batch.read().depth
        kept, unused = torch.from_dlpack(tensor), tensor.__dlpack__()
        tensor.close()
        if os.fork() == 0:
            del kept, unused, tensor, batch, engine
            os._exit(int(copy.min() != float("inf")))
        print(os.wait()[1], kept.isinf().all().item())
    """
    assert run_program(program).split() == ["0", "True"]
