/* Bad input gets its code and its message, and changes nothing. */
#include "fixture.h"

SCENE_TEST(stale_ids) {
    dio_object old = OBJECT(0);
    dio_object_destroy(scene, old);
    dio_object reused = OBJECT(0);
    assert_int_equal(reused.index, old.index);
    assert_false(dio_object_exists(scene, old));
    assert_int_equal(dio_scene_status(scene), DIO_OK);

    STALE(dio_object_destroy(scene, old), "object 1 has been destroyed");
    STALE(dio_object_destroy(scene, (dio_object){0}), "the object id is null");
    STALE(dio_object_destroy(scene, (dio_object){9, 1}), "object 9 was never made in this scene");
    STALE(OBJECT(.parent = old).index, "new object: object 1 has been destroyed");
    STALE(LIGHT(.parent = old).index, "light: object 1 has been destroyed");
    STALE(dio_object_set_mesh(scene, reused, (dio_mesh){1, 3}),
          "object 1: mesh 1 was never made in this scene");
    STALE(MATERIAL(.normal_map.texture = {2, 1}).index,
          "material normal_map: texture 2 was never made in this scene");
    STALE(dio_material_destroy(scene, (dio_material){0}), "the material id is null");
    STALE(dio_light_destroy(scene, (dio_light){0}), "the light id is null");
    STALE(dio_spawn(scene, (dio_model){0}, NULL).index, "the model id is null");
}

SCENE_TEST(bad_objects) {
    dio_object top = OBJECT(.name = "top", .scale = {1, 0, 1}), child = OBJECT(.parent = top);
    dio_object other = OBJECT(0);
    BAD(OBJECT(.position.y = NAN, .name = "a\nb").index,
        "new object \"a b\": position is not finite");
    BAD(dio_object_set_rotation(scene, child, (dio_quat){.w = INFINITY}),
        "object 2: rotation is not finite");
    BAD(dio_object_set_scale(scene, top, (dio_vec3){1, 1, 3e38f}),
        "object \"top\": scale holds 3e+38, but must be at most 1e+30");
    BAD(dio_object_set_parent(scene, top, child, DIO_KEEP_LOCAL),
        "object \"top\": it would become its own ancestor");
    BAD(dio_object_set_parent(scene, child, child, DIO_KEEP_LOCAL),
        "object 2: it would become its own ancestor");
    BAD(dio_object_set_parent(scene, other, top, DIO_KEEP_WORLD),
        "object 3: it cannot stay where it is under a parent that is scaled to zero");
    BAD(dio_object_set_parent(scene, other, top, 2),
        "object 3: keep is 2, but must be from 0 to 1");
    BAD(dio_object_get(scene, other, NULL), "object 3: out is null");
    BAD(dio_object_find(scene, top, NULL).index, "find: the name is null");
    BAD(dio_object_set_camera(scene, top, &(dio_camera){.near_clip = 2, .far_clip = 1}),
        "object \"top\": far_clip is 1, but must be beyond near_clip at 2");
    BAD(dio_object_set_camera(scene, top, &(dio_camera){.fov = 60}),
        "object \"top\": fov is 60, but must be at most 3.14");
    PAST_LIMIT(dio_object_create_many(scene, DIO_MAX_OBJECTS - 2, NULL, NULL, NULL),
               "new object: a scene's object count is limited to 16777215");
    PAST_LIMIT(dio_object_create_many(scene, SIZE_MAX, NULL, NULL, NULL),
               "new object: a scene's object count is limited to 16777215");
}

SCENE_TEST(array_calls_do_all_or_nothing) {
    dio_object ids[3];
    dio_object_create_many(scene, 3, &(dio_object_desc){.mesh = cube}, NULL, ids);
    dio_material material = MATERIAL(0);
    dio_scene_commit(scene, 0);
    dio_transform_arrays bad = {.positions =
                                    (dio_point[]){{1, 1, 1}, {2, 2, 2}, {3, -INFINITY, 3}}};
    BAD(dio_object_move_many(scene, 3, ids, &bad), "objects: entry 2: position is not finite");
    BAD(dio_object_create_many(scene, 3, NULL, &bad, NULL),
        "objects: entry 2: position is not finite");
    bad = (dio_transform_arrays){.rotations = (dio_quat[3]){[1].x = NAN}};
    BAD(dio_object_move_many(scene, 3, ids, &bad), "objects: entry 1: rotation is not finite");
    bad = (dio_transform_arrays){.scales = (dio_vec3[3]){[2].z = NAN}};
    BAD(dio_object_move_many(scene, 3, ids, &bad), "objects: entry 2: scale is not finite");
    BAD(dio_object_destroy_many(scene, 1, NULL), "objects: the array of ids is null");

    ids[2] = (dio_object){0};
    const char *message = "objects: entry 2: the object id is null";
    STALE(dio_object_set_hidden_many(scene, 3, ids, true), message);
    STALE(dio_object_set_material_many(scene, 3, ids, material), message);
    STALE(dio_object_destroy_many(scene, 3, ids), message);
    assert_int_equal(dio_scene_count(scene).objects, 3);
    assert_xyz(world_of(scene, ids[0]).origin, 0, 0, 0);
}

#define TRIANGLE(...) MESH(3, triangle, __VA_ARGS__).index

SCENE_TEST(bad_meshes) {
    dio_vec3 bad[3] = {[1].z = NAN};
    BAD(TRIANGLE(.index_count = 3, .indices = (uint32_t[]){0, 1, 3}, .name = "crate"),
        "mesh \"crate\": index 2 is 3, but there are 3 vertices");
    BAD(TRIANGLE(.index_count = 2, .indices = (uint32_t[]){0, 1}),
        "mesh: 2 indices do not make whole triangles");
    BAD(TRIANGLE(.topology = DIO_TOPOLOGY_LINES), "mesh: 3 vertices do not make whole lines");
    BAD(TRIANGLE(.topology = 7), "mesh: topology is 7, but must be from 0 to 2");
    BAD(TRIANGLE(.index_count = 3), "mesh: the array of indices is null");
    BAD(TRIANGLE(.normals = bad), "mesh: normal 1 is not finite");
    BAD(TRIANGLE(.tangents = (dio_vec4[3]){[2].w = NAN}), "mesh: tangent 2 is not finite");
    BAD(TRIANGLE(.uvs[0] = (dio_vec2[3]){[2].y = INFINITY}), "mesh: uv 2 is not finite");
    BAD(TRIANGLE(.uvs[1] = (dio_vec2[3]){[0].x = NAN}), "mesh: second uv 0 is not finite");
    BAD(TRIANGLE(.colors = (dio_rgba[3]){[2].a = NAN}), "mesh: colour 2 is not finite");
    BAD(MESH(.vertex_count = 3).index, "mesh: the array of positions is null");
    BAD(dio_mesh_update(scene, cube, &(dio_mesh_desc){3, bad}),
        "mesh \"box\": position 1 is not finite");
    PAST_LIMIT(MESH(DIO_MAX_MESH_VERTICES + 1, triangle).index,
               "mesh: 268435457 vertices are more than the limit of 268435456");
    PAST_LIMIT(TRIANGLE(.index_count = DIO_MAX_MESH_INDICES + 1),
               "mesh: 402653185 indices are more than the limit of 402653184");
    BAD(dio_mesh_sphere(scene, 0).index, "mesh \"sphere\": radius is 0, but must be above 0");
    BAD(dio_mesh_cone(scene, 1, NAN).index, "mesh \"cone\": height is not finite");
    BAD(dio_mesh_capsule(scene, 1, 1).index,
        "mesh \"capsule\": height is 1, but must be at least 2");
}

SCENE_TEST(bad_textures_and_materials) {
    BAD(TEXTURE(0, 4, one_pixel, .name = "bark").index, "texture \"bark\": 0 x 4 has no pixels");
    BAD(TEXTURE(1, 1).index, "texture: the array of pixels is null");
    PAST_LIMIT(TEXTURE(1, 16385, one_pixel).index,
               "texture: 1 x 16385 is more than the limit of 16384 a side");
    BAD(MATERIAL(.roughness = 1.5f).index, "material: roughness is 1.5, but must be at most 1");
    BAD(MATERIAL(.color.g = -1).index, "material: color holds -1, but must be at least 0");
    BAD(MATERIAL(.emissive.b = NAN).index, "material: emissive is not finite");
    BAD(MATERIAL(.alpha_mode = 3).index, "material: alpha_mode is 3, but must be from 0 to 2");
    BAD(MATERIAL(.color_map.uv_set = 2).index,
        "material: color_map.uv_set is 2, but must be from 0 to 1");

    for (uint32_t i = 0; i < DIO_MAX_TEXTURES; i++) assert_true(TEXTURE(1, 1, one_pixel).index);
    dio_scene_commit(scene, 0);
    PAST_LIMIT(TEXTURE(1, 1, one_pixel).index,
               "texture: a scene's texture count is limited to 65535");
}

SCENE_TEST(bad_lights_and_models) {
    BAD(LIGHT(.intensity = -1).index, "light: intensity is -1, but must be at least 0");
    BAD(LIGHT(.inner_angle = 1, .outer_angle = 0.5f).index,
        "light: inner_angle is 1, but must be at most 0.5");
    BAD(dio_scene_set_daylight(scene, &(dio_daylight){.ground.r = NAN}),
        "daylight: ground is not finite");
    BAD(dio_scene_commit(scene, NAN) != NULL, "commit: time is not finite");

    dio_model_node nodes[2] = {[1].parent = 2};
    dio_model_desc desc = {"fox", 2, nodes};
    BAD(dio_model_create(scene, &desc).index,
        "model \"fox\": node 1: its parent, node 1, does not come before it");
    nodes[1] = (dio_model_node){.light = &(dio_light_desc){.range = NAN}};
    BAD(dio_model_create(scene, &desc).index, "model \"fox\": node 1: range is not finite");
    nodes[1] = (dio_model_node){.mesh = cube};
    PAST_LIMIT(
        dio_spawn_many(scene, dio_model_create(scene, &desc), SIZE_MAX / 3 + 1, NULL, NULL, NULL),
        "model \"fox\": a scene's object count is limited to 16777215");
}

SCENE_TEST(a_long_name_leaves_room_for_the_cause) {
    char name[3001] = "";
    for (size_t i = 0; i < sizeof name - 1; i++) name[i] = "\xE6\xA3\xAE"[i % 3];
    assert_true(dio_is_null(OBJECT(.name = name, .position.x = NAN)));
    assert_contains(dio_scene_error(scene), "\xAE\": position is not finite");
}

static void count_error(const dio_error *error, void *user) {
    assert_int_equal(error->code, DIO_ERROR_STALE_ID);
    ++*(int *)user;
}

TEST(the_handler_hears_each_error_once) {
    int heard = 0;
    dio_scene *scene = dio_scene_create(&(dio_scene_desc){count_error, &heard});
    assert_string_equal(dio_scene_error(scene), "");
    dio_mesh_destroy(scene, (dio_mesh){0});
    assert_int_equal(heard, 1);
    assert_false(dio_scene_fail(scene, DIO_ERROR_STALE_ID, "a.glb: %s", dio_scene_error(scene)));
    assert_string_equal(dio_scene_error(scene), "a.glb: the mesh id is null");
    dio_scene_destroy(scene);
}

TEST(a_null_scene_fails_harmlessly) {
    dio_scene *scene = NULL;
    dio_object object = {1, 1};
    assert_false(OBJECT(0).index || MESH(0).index || MATERIAL(0).index || LIGHT(0).index ||
                 TEXTURE(1, 1, one_pixel).index || dio_mesh_sphere(scene, 1).index ||
                 dio_mesh_sphere(scene, -1).index || dio_model_create(scene, NULL).index);
    assert_false(dio_object_move_many(scene, 1, &object, NULL) ||
                 dio_object_destroy(scene, object) || dio_object_at(scene, 1).index ||
                 dio_object_find(scene, object, "a").index || dio_scene_set_daylight(scene, NULL) ||
                 dio_scene_count(scene).objects);
    assert_null(dio_scene_commit(scene, 0));
    assert_null(dio_scene_snapshot(scene));
    assert_true(dio_scene_bounds(scene).min.x > dio_scene_bounds(scene).max.x);
    assert_string_equal(dio_scene_error(scene), "the scene is null");
    dio_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stale_ids),
        cmocka_unit_test(bad_objects),
        cmocka_unit_test(array_calls_do_all_or_nothing),
        cmocka_unit_test(bad_meshes),
        cmocka_unit_test(bad_textures_and_materials),
        cmocka_unit_test(bad_lights_and_models),
        cmocka_unit_test(a_long_name_leaves_room_for_the_cause),
        cmocka_unit_test(the_handler_hears_each_error_once),
        cmocka_unit_test(a_null_scene_fails_harmlessly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
