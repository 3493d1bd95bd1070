"""Values on their way to C and back, and what the calls then do."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import diorama

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
FRONT = diorama.Camera(eye=(0, 0, 5), ortho_height=4)


def cube(scene, **more):
    return diorama.Object(scene, diorama.Mesh.box(scene, (1, 1, 1)), **more)


def drawn(engine, scene, size=8, **settings):
    view = diorama.View(engine, size, size, **settings)
    engine.apply(scene.commit())
    view.draw(FRONT)
    return view


def test_fields_are_keywords_and_an_update_changes_only_those_given(scene):
    texture = diorama.Texture(scene, np.zeros((2, 2, 3), np.uint8))
    material = diorama.Material(
        scene, color=(1, 0.5, 0), alpha_mode="mask", color_map=texture, rim={"intensity": 3}
    )
    material.update(roughness=0.25)
    found = material.get()
    assert_array_equal(found.color, (1, 0.5, 0, 1))
    assert (found.roughness, found.rim.intensity, found.color_map.texture) == (0.25, 3, texture)
    assert found.alpha_mode is diorama.AlphaMode.MASK
    assert diorama.Material(scene, **found).get() == found
    material.update(color_map=None)
    assert material.get().color_map.texture is None

    zenith = scene.daylight().zenith
    scene.set_daylight(sun=(1, 2, 3))
    assert_array_equal([scene.daylight().sun, scene.daylight().zenith], [(1, 2, 3), zenith])


def test_an_override_counts_the_keywords_that_are_given(scene):
    thing = cube(scene)
    thing.override(roughness=0, uv_offset=(1, 2))
    assert thing.override_get().fields == diorama.Field.ROUGHNESS | diorama.Field.UV
    thing.override_clear("uv")
    assert thing.override_get().fields == diorama.Field.ROUGHNESS


def test_meshes_and_textures_come_back_as_they_went(scene):
    uvs = np.arange(6.0).reshape(3, 2)
    mesh = diorama.Mesh(scene, TRIANGLE, [[0, 1, 2]], uvs=uvs, targets=[{"positions": TRIANGLE}])
    found = mesh.get()
    assert_array_equal(found.targets[0].positions, TRIANGLE)
    assert_array_equal(found.uvs, [uvs])
    assert found.indices.tolist() == [0, 1, 2] and found.normals is None
    assert diorama.Mesh(scene, **found).get() == found

    pixels = np.arange(24, dtype=np.uint8).reshape(2, 3, 4)
    assert_array_equal(diorama.Texture(scene, pixels[:, ::-1]).get().pixels, pixels[:, ::-1])
    light = diorama.Texture(scene, np.full((1, 2, 3), 7.5)).get()
    assert_array_equal(diorama.texture_decode(**light), [[(7.5, 7.5, 7.5, 1)] * 2])
    red_block = bytes([0, 0xF8, 0, 0, 0, 0, 0, 0])
    block = diorama.Texture(scene, red_block, width=4, height=4, format="bc1").get()
    assert_array_equal(diorama.texture_decode(**block), np.tile((1, 0, 0, 1), (4, 4, 1)))


def test_arrays_of_objects(scene):
    places = np.arange(18.0).reshape(2, 3, 3)
    things = diorama.Objects(scene, positions=places).reshape(2, 3)
    things[:, 1].move(positions=-places[:, 1])
    things.set_world_index(np.arange(6) + 1)
    assert [each.get().position[0] for each in things.reshape(-1)] == [0, -3, 6, 9, -12, 15]
    assert things[1, 2].get().world == 6
    assert diorama.Object.at(scene, things.index[1, 0]) == things[1][0]
    with pytest.raises(diorama.LimitError, match="entry 1"):
        things[0].set_world_index([9, diorama.MAX_WORLDS + 1, 9])
    assert things[0, 0].get().world == 1
    diorama.Objects.of([things[0, 0], things[1, 1]]).destroy()
    assert scene.count().objects == 4


def test_billboards_that_are_skipped_leave_the_rest(scene):
    with pytest.raises(diorama.ArgumentError, match="entry 1") as caught:
        diorama.Billboards(scene, diorama.Sprite(scene), rolls=[0, math.nan, 0.5])
    assert [bool(each) for each in caught.value.partial] == [True, False, True]


def test_errors_have_the_librarys_message_and_do_not_linger(scene):
    with pytest.raises(diorama.ArgumentError, match='"crate": index 2 is 9, but there are 3'):
        diorama.Mesh(scene, TRIANGLE, [0, 1, 9], name="crate")
    assert cube(scene).camera() is None and scene.find("nothing") is None
    with pytest.raises(diorama.FileError, match="absent.glb"):
        diorama.Model.load(scene, "absent.glb")
    with pytest.raises(diorama.DeviceError, match='named "no such card"'):
        diorama.Engine(device="no such card")
    with pytest.raises(diorama.DeviceError, match='named "cuda:999": .*(libcuda|CUDA)'):
        diorama.Engine(device="cuda:999")
    with cube(scene) as thing:
        assert thing.exists()
    with pytest.raises(diorama.StaleIdError, match="destroyed"):
        thing.bounds()


def test_pictures_picks_and_rays(scene, tracer, tmp_path):
    red = diorama.Material(scene, color=(1, 0, 0), unlit=True)
    thing = cube(scene, material=red, name="box")
    view = drawn(tracer, scene, tonemap="none", background="transparent", keeps_normals=True)
    inside = np.zeros((8, 8), bool)
    inside[3:5, 3:5] = True
    assert_array_equal(view.read_ids(), inside * thing.index)
    assert_allclose(view.read_depth(), np.where(inside, 4.5, np.inf), 1e-6)
    assert_array_equal(view.read_color(), inside[..., None] * (255, 0, 0, 255))
    assert_allclose(view.read_normals(), inside[..., None] * (0, 0, 1), atol=1e-3)
    assert view.pick(3, 4).object.get().name == "box"
    assert view.request_pick(0, 0).collect().hit is False
    assert list(view.pick_rectangle(0, 0, 7, 7).objects) == [thing]
    (tmp_path / "shown.png").write_bytes(view._repr_png_())
    assert_array_equal(diorama.Image.load(tmp_path / "shown.png"), view.read_color())

    rays = diorama.Ray.array(2, origin=[(0, 3, 0), (2, 3, 0)], direction=(0, -1, 0))
    hits = tracer.cast(rays)
    assert hits.hit.tolist() == [True, False] and hits.distance[0] == pytest.approx(2.5)
    assert not tracer.cast(rays, ignore=[thing]).hit.any()


def test_a_batch_draws_each_world_with_its_own_calibration(scene, tracer):
    things = diorama.Objects(
        scene, diorama.Mesh.quad(scene, 1, 1), positions=[(0, 0, -1), (0, 0, -2)]
    )
    things.set_world_index([1, 2])
    tracer.apply(scene.commit())
    batch = diorama.Batch(tracer, 8, 6, outputs="depth ids")
    batch.set_intrinsics(np.array([(2, 2, 3.5, 2.5), (8, 4, 1.5, 2.5)]))
    batch.draw(diorama.Camera.array(2, target=(0, 0, -1), world=[1, 2]))
    expected = np.zeros((2, 6, 8))
    expected[0, 2:4, 3:5], expected[1, 2:4, 0:4] = things.index
    pictures = batch.read()
    assert_array_equal(pictures.ids, expected)
    assert pictures.color is None and pictures.depth[1, 2, 0] == pytest.approx(2)
    assert_array_equal(np.from_dlpack(batch.tensors().ids), expected)


def test_records_are_changed_in_place_and_matrices_stand_for_transforms(scene):
    pose = np.array([[0, 0, 1, 5], [1, 0, 0, 6], [0, 1, 0, 7], [0, 0, 0, 1.0]])
    camera = diorama.Camera(fov=1)
    camera.set_pose(pose, "opencv")
    assert_allclose([camera.eye, camera.target, camera.up], [(5, 6, 7), (6, 6, 7), (0, 0, -1)])
    viewport = diorama.Viewport(camera, 100, 50)
    assert_allclose(viewport.project((9, 6, 7)), (50, 25), atol=1e-4)
    assert viewport.project((0, 6, 7)) is None
    moved = cube(scene, position=(1, 2, 3), rotation=diorama.rotation((0, 0, 1), math.pi / 2))
    matrix = [[0, -1, 0, 1], [1, 0, 0, 2], [0, 0, 1, 3], [0, 0, 0, 1]]
    assert_allclose(np.asarray(moved.world().multiply(pose)), matrix @ pose, atol=1e-5)


def slider(scene, **channel):
    """A model whose one joint moves a metre along X in a second."""
    keys = {"times": [0, 1], "values": [(0, 0, 0), (1, 0, 0)]} | channel
    node = {"name": "slide", "mesh": diorama.Mesh(scene, TRIANGLE), "light": {"intensity": 1}}
    return diorama.Model(scene, [node], clips=[{"name": "go", "channels": [keys]}])


def test_models_and_animation(scene):
    model = slider(scene)
    model.add_events([{"clip": "go", "name": "step", "time": 0.125}])
    assert model.get().clips[0].channels[0].values.tolist() == [0, 0, 0, 1, 0, 0]
    assert diorama.Model(scene, **model.get()).get() == model.get()
    crowd = model.spawn_many(count=2)
    crowd.play("go", speeds=[1, 2])
    scene.commit(0)
    scene.commit(0.25)
    assert [each.pose_get().position[0, 0] for each in crowd] == [0.25, 0.5]
    assert [(e.character, e.name) for e in scene.playback_events()] == [(c, "step") for c in crowd]
    crowd[0].pose_set(diorama.JointPose.array(1, position=(0, 7, 0), scale=1))
    assert crowd[0].joint_world(0).origin[1] == 7
    slider(scene, property="light", member="color")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda s: cube(s, position=(1, 2)), ValueError, r"position: .*\(x, y, z\)"),
        (lambda s: cube(s, material=cube(s)), TypeError, "material: .*Material, not Object"),
        (lambda s: cube(s, parent=cube(diorama.Scene())), diorama.StaleIdError, "another scene"),
        (lambda s: cube(s, layers=-1), ValueError, "layers: .*from 0"),
        (lambda s: cube(s, name="a\0b"), ValueError, "null character"),
        (lambda s: cube(s).set_position(None), TypeError, "cannot be None"),
        (lambda s: diorama.Light(s, "sun"), ValueError, "not one of point, spot"),
        (lambda s: diorama.Material(s, rim={"wide": 1}), TypeError, "rim: 'wide' is not one of"),
        (lambda s: diorama.Mesh(s, TRIANGLE, normals=TRIANGLE[:2]), ValueError, "2 .* where 3"),
        (lambda s: diorama.Mesh(s, TRIANGLE, [0.0, 1.0, 2.0]), TypeError, "indices: .*uint32"),
        (lambda s: diorama.Mesh(s, TRIANGLE, [0, 1, 2**32]), ValueError, "indices: .*from 0"),
        (lambda s: diorama.Mesh(s, TRIANGLE, [[0, 1, 2, 0]] * 3), ValueError, "4 are not triangle"),
        (lambda s: diorama.Mesh(s, TRIANGLE, [[0] * 3] * 2, topology="lines"), ValueError, "of 3"),
        (lambda s: diorama.Mesh(s, TRIANGLE, np.zeros((0, 3), int)), ValueError, "no rows"),
        (lambda s: diorama.Mesh(s, TRIANGLE, colors=np.uint8(TRIANGLE)), TypeError, "not uint8"),
        (lambda s: diorama.Mesh(s, TRIANGLE, targets=[(TRIANGLE[:1],)]), ValueError, "entry 0"),
        (lambda s: diorama.Texture(s, bytes(8), width=9, height=9), ValueError, "8 .*: 324"),
        (lambda s: s.set_environment(np.ones((4, 3))), ValueError, "height, width, 3"),
        (lambda s: diorama.Objects(s, count=2).move(positions=TRIANGLE), ValueError, "where 2"),
        (lambda s: diorama.Objects(s), TypeError, "count"),
        (lambda s: slider(s, property="rotation"), ValueError, "6 entries.*: 8"),
        (lambda s: slider(s, interpolation="cubic"), ValueError, "6 entries.*: 18"),
        (lambda s: slider(s).spawn().play(mask=[]), ValueError, "joints: 1"),
        (lambda s: slider(s).spawn_many(count=2).play(mask=[1, 1]), ValueError, "joints: 1"),
    ],
)
def test_what_is_wrong_is_named(scene, call, error, message):
    with pytest.raises(error, match=message):
        call(scene)


def test_packets_travel_as_bytes_and_captures_replay(scene, tracer, tmp_path):
    thing = cube(scene)
    packet = scene.commit()
    with diorama.Engine.capture(tmp_path / "one.capture") as recorder:
        recorder.apply(packet)
        diorama.View(recorder, 4, 4).draw(eye=(0, 0, 1))
    checker = diorama.Checker()
    tracer.apply(checker.check(bytes(packet)))
    assert tracer.cast([((0, 0, 3), (0, 0, -1))]).object["index"].tolist() == [thing.index]
    with pytest.raises(diorama.ArgumentError, match="another source"):
        tracer.apply(scene.commit())
    with pytest.raises(diorama.FormatError):
        checker.check(bytes(scene.commit())[:-1])
    with diorama.Replay(tmp_path / "one.capture") as replay:
        assert_allclose(replay.draw(diorama.Engine.trace(), 0).read_depth()[2, 2], 0.5, 1e-5)


def test_shaders_compile(scene):
    code = diorama.shader_compile("uniform float glow;\nvoid surface(inout dio_surface s) {}")
    assert diorama.Shader(scene, code.data).get_info().values == ["glow"]
    with pytest.raises(diorama.Error, match="bad.glsl:2:"):
        diorama.shader_compile("\nvoid surface(inout dio_surface s) { oops; }", "bad.glsl")


def test_assets_come_from_memory_readers_and_builders(scene):
    text = b"v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n"

    def build(own):
        return diorama.Model(own, [{"mesh": diorama.Mesh.quad(own, 4, 6)}])

    for given in ({"data": text}, {"read": {"a.obj": text}.get}, {"build": build}):
        with diorama.Asset.start("a.obj", **given) as asset:
            assert_array_equal(diorama.Model.adopt(scene, asset).bounds().max, (2, 3, 0))
            assert asset.poll().is_done
    with pytest.raises(diorama.FileError, match="b.obj"):
        diorama.Asset("b.obj", read={}.get).wait()


def test_a_model_is_packed_and_its_progress_heard(scene, tmp_path):
    source, packed, stages = tmp_path / "a.obj", tmp_path / "a.glb", []
    source.write_text("v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n")
    assert diorama.pack(source, packed).output_bytes == packed.stat().st_size
    model = diorama.Model.load(scene, packed, on_progress=lambda *heard: stages.append(heard))
    assert_array_equal(model.bounds().max, (2, 3, 0))
    assert isinstance(stages[-1][0], str) and stages[-1][1] == stages[-1][2]


def test_scalars_and_their_legend(scene):
    style = diorama.ScalarStyle("grey")
    assert scene.fit_scalars(style) is False
    mesh = diorama.Mesh(scene, TRIANGLE, scalars=[2, 3, 5])
    diorama.Objects(scene, mesh, count=2).override(scalars=[1, 4])
    cube(scene).override(scalar=9)
    assert scene.fit_scalars(style) and (style.low, style.high) == (1, 9)
    assert_allclose(diorama.scalar_color(style, 9), (1, 1, 1, 1), atol=1e-5)
    scene.hud_legend(style, "Stress (MPa)")
    with pytest.raises(ValueError, match="scalars: .*where 3"):
        diorama.Mesh(scene, TRIANGLE, scalars=[2, 3])


def test_a_section_is_capped(scene, tracer):
    thing = cube(scene)
    planes = [{"point": (0, 0, 0.25), "normal": (0, 0, 1)}]
    view = drawn(tracer, scene, section={"planes": planes})
    found = view.pick(3, 4)
    assert (found.object, found.on_cap, found.depth) == (thing, True, pytest.approx(4.75))
    view.update(edges="feature")
    assert view.get().edges.kind is diorama.Edges.FEATURE
