"""Whatever Python does, there is an exception rather than a crash or a dangling array."""

import gc
import pickle
import threading
import weakref

import numpy as np
import pytest
from conftest import ROOT

import diorama


def test_what_is_closed_raises_and_its_arrays_live_on(scene, tracer):
    mesh = diorama.Mesh.quad(scene, 2, 2)
    thing, lines = diorama.Object(scene, mesh), scene.debug()
    packet, batch = scene.commit(), diorama.Batch(tracer, 64, 64)
    tracer.apply(packet)
    batch.draw([{"eye": (0, 0, 1)}])
    positions, ids = mesh.get().positions, batch.read().ids
    batch.draw([{"eye": (0, 0, 1), "target": (0, 0, 2)}] * 9)
    assert not batch.read().ids.any()
    lines.close()
    later = scene.commit()
    with pytest.raises(diorama.ClosedError, match="later one"):
        tracer.apply(packet)
    scene.close()
    for call in (thing.get, scene.commit, lambda: lines.cross((0, 0, 0), 1), later.__bytes__):
        with pytest.raises(diorama.ClosedError, match="scene has been closed"):
            call()
    tracer.close()
    with pytest.raises(diorama.ClosedError, match="engine has been closed"):
        batch.read()
    assert np.all(ids == thing.index) and np.all(np.abs(positions) == (1, 1, 0))
    with pytest.raises(TypeError):
        pickle.dumps(thing)


def test_large_pictures_share_no_memory_while_any_view_of_them_lives(scene, tracer):
    wall = diorama.Object(scene, diorama.Mesh.quad(scene, 9, 9))
    tracer.apply(scene.commit())
    batch = diorama.Batch(tracer, 1200, 1200, outputs="normals")
    batch.draw([{"eye": (0, 0, 1)}])
    corner, dropped = batch.read().normals[0, -1][-1], batch.read().normals.ctypes.data
    wall.destroy()
    tracer.apply(scene.commit())
    batch.draw([{"eye": (0, 0, 1)}])
    later = [batch.read().normals for _ in range(2)]
    assert later[0].ctypes.data == dropped and not any(each.any() for each in later)
    assert corner == pytest.approx((0, 0, 1), abs=1e-3)


def test_an_id_keeps_its_scene_and_nothing_else_does():
    thing = diorama.Object(diorama.Scene(), name="kept")
    lines, state = thing.scene.debug(), thing.scene._state
    assert thing.get().name == "kept"
    scene = weakref.ref(thing.scene)
    del thing
    lines.cross((0, 0, 0), 1)
    del lines
    gc.collect()
    assert scene() is None and state.ending


def test_code_that_runs_within_a_call_cannot_use_its_scene(scene):
    class Closing:
        def __float__(self):
            scene.close()

    with pytest.raises(diorama.BusyError):
        diorama.Mesh.sphere(scene, Closing())
    ground = diorama.Object(scene, diorama.Mesh.terrain(scene, np.zeros((3, 3))))
    with pytest.raises(diorama.BusyError):
        ground.terrain_scatter(5, density=lambda spot: ground.destroy())
    with pytest.raises(ZeroDivisionError):
        ground.terrain_scatter(5, density=lambda spot: 1 / 0)
    places, _ = ground.terrain_scatter(50, density=lambda spot: spot.position[0] > 0)
    assert places.shape == (50, 3) and places[:, 0].min() > 0


def test_an_assets_handlers(scene):
    lent, started, go = [], threading.Event(), threading.Event()

    def build(own):
        lent.append(own)
        own.close()
        started.set()
        go.wait()
        asset.wait()

    asset = diorama.Asset.start(build=build)
    started.wait()
    assert not asset.poll().is_done
    go.set()
    for call in (asset.wait, lambda: diorama.Model.adopt(scene, asset)):
        with pytest.raises(diorama.BusyError, match="own handler"):
            call()
    with pytest.raises(diorama.ClosedError, match="lent"):
        lent[0].count()
    closing = diorama.Asset("a.obj", read=lambda path: closing.close())
    with pytest.raises((diorama.FileError, diorama.CancelledError)):
        closing.wait()
    with pytest.raises(diorama.ClosedError):
        closing.poll()


def test_a_load_whose_handler_raises_leaves_the_scene_as_it_was(scene, tmp_path):
    path, before = tmp_path / "a.obj", scene.count()
    path.write_text("v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n")

    def fail_at_the_end(stage, done, total):
        if done == total:
            raise KeyError(stage)

    with pytest.raises(KeyError):
        diorama.Model.load(scene, path, on_progress=fail_at_the_end)
    with pytest.raises(KeyError):
        diorama.Model.adopt(scene, diorama.Asset(path, on_progress=fail_at_the_end))
    assert scene.count() == before


def test_threads_share_a_scene_and_an_engine_until_one_closes_them(scene, tracer):
    view, rounds, endings = diorama.View(tracer, 8, 8), threading.Semaphore(0), []
    mesh = diorama.Mesh.sphere(scene, 1)

    def edit(size):
        things = diorama.Objects(scene, mesh, count=size)
        tracer.apply(scene.snapshot())
        view.update(width=size, height=size)
        view.draw(eye=(0, 0, 3))
        view.read_color()
        things.destroy()

    def work(size):
        while not scene.closed:
            try:
                edit(size)
            except diorama.Error:  # another thread's packet or size came between
                pass
            rounds.release()
        endings.append(size)

    threads = [threading.Thread(target=work, args=[size]) for size in (1, 9, 40)]
    for each in threads:
        each.start()
    for _ in range(60):
        while not rounds.acquire(timeout=0.1):
            assert all(each.is_alive() for each in threads)
    tracer.close()
    scene.close()
    for each in threads:
        each.join()
    assert sorted(endings) == [1, 9, 40]


def test_a_forked_child_keeps_scenes_and_is_refused_engines_and_all_may_be_left_open(run_program):
    program = """
        import os, sys, threading, diorama
        scene, engine = diorama.Scene(), diorama.Engine(on_log=lambda line: None)
        view = diorama.View(engine, 4, 4)
        if os.fork() == 0:
            diorama.Objects(scene, count=100_000)
            scene.commit()
            for call in (view.get, diorama.Engine, diorama.Engine.trace):
                try:
                    call()
                except diorama.ClosedError:
                    print("refused")
            sys.exit(0)
        print(os.wait()[1], scene.count().objects)

        def work():
            try:
                while True:
                    diorama.Objects(scene, count=10_000).destroy()
            except diorama.ClosedError:
                pass
        threading.Thread(target=work, daemon=True).start()
        asset = diorama.Asset.start("a.obj", read=lambda path: b"v 0 0 0\\n" * 100_000)
        scene.cycle = [scene, view, asset]
    """
    assert run_program(program).split() == ["refused"] * 3 + ["0", "0"]


def test_no_arguments_crash_any_call(run_program):
    """Each argument of each call gets each odd value, while the others have one that will do."""
    program = f"""
        import sys
        sys.path.insert(0, {str(ROOT / "test/python")!r})
        import odd_arguments
        print(*odd_arguments.try_all())
    """
    calls, successes = map(int, run_program(program).split()[-2:])
    assert calls > 5000 and successes > calls / 10
