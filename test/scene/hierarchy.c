/* World transforms, bounds, cameras and models, against arithmetic. */
#include "fixture.h"

SCENE_TEST(transforms_compose) {
    dio_object parent =
        OBJECT(.position = {1e6, 0, 0}, .rotation = quarter_turn(0, 0, 1), .scale = {2, 3, -1});
    dio_object child =
        OBJECT(.parent = parent, .position = {1, 0.001, 1}, .rotation = quarter_turn(1, 0, 0));
    dio_affine world = world_of(scene, child);
    assert_xyz(world.origin, 1e6 - 0.003, 2, -1);
    assert_xyz(world.axes[0], 0, 2, 0);
    assert_xyz(world.axes[1], 0, 0, -1);
    assert_xyz(world.axes[2], 3, 0, 0);
    dio_object_set_position(scene, parent, (dio_point){0});
    assert_xyz(world_of(scene, child).origin, -0.003, 2, -1);
}

SCENE_TEST(rotations_of_any_length_are_normalised) {
    const float lengths[] = {1e-40f, 1e-15f, 3, 1e15f, 3e38f};
    for (size_t i = 0; i < 5; i++) {
        dio_object object = OBJECT(.rotation = {0, lengths[i], 0, lengths[i]});
        dio_object_desc desc;
        dio_object_get(scene, object, &desc);
        assert_near(desc.rotation.w, sqrt(0.5), 1e-6);
        assert_xyz(world_of(scene, object).axes[2], 1, 0, 0);
    }
}

SCENE_TEST(reparenting_can_keep_the_world_transform) {
    dio_object parent =
        OBJECT(.position = {1, 2, 3}, .rotation = {1, 2, 3, 4}, .scale = {-2, 2, 2});
    const dio_vec3 scales[] = {{1, 2, 3}, {-1, 1, 1}, {0, 1, 2}, {0, 0, 1}, {1, 0, 0}};
    for (size_t i = 0; i < 5; i++) {
        dio_object child = OBJECT(.position = {4, 0, 1}, .rotation = {3, 1, 0, 2}, scales[i]);
        dio_affine before = world_of(scene, child);
        assert_true(dio_object_set_parent(scene, child, parent, DIO_KEEP_WORLD));
        dio_affine after = world_of(scene, child);
        assert_xyz(after.origin, 4, 0, 1);
        for (int k = 0; k < 3; k++)
            assert_xyz(after.axes[k], before.axes[k].x, before.axes[k].y, before.axes[k].z);
    }
}

SCENE_TEST(children_keep_their_order) {
    dio_object top = OBJECT(0), ids[3], outside = OBJECT(.name = "leg");
    dio_object_create_many(scene, 3, &(dio_object_desc){.parent = top}, NULL, ids);
    dio_object_destroy(scene, ids[2]);
    dio_object last = OBJECT(.parent = top, .name = "leg");
    dio_object_destroy(scene, ids[0]);
    assert_int_equal(dio_object_first_child(scene, top).index, ids[1].index);
    assert_int_equal(dio_object_next_sibling(scene, ids[1]).index, last.index);
    assert_true(dio_is_null(dio_object_next_sibling(scene, last)));
    assert_int_equal(dio_object_find(scene, top, "leg").index, last.index);
    assert_int_equal(dio_object_find(scene, (dio_object){0}, "leg").index, outside.index);
    assert_true(dio_is_null(dio_object_find(scene, ids[1], "leg")));
    assert_true(dio_object_destroy_many(scene, 3, (dio_object[]){top, last, top}));
    assert_int_equal(dio_scene_count(scene).objects, 1);
}

SCENE_TEST(bounds_hold_what_is_shown) {
    assert_true(dio_scene_bounds(scene).min.x > dio_scene_bounds(scene).max.x);
    dio_object top = OBJECT(.position = {10, 0, 0});
    OBJECT(cube, .parent = top, .rotation = dio_rotation((dio_vec3){0, 5, 0}, (float)(DIO_PI / 4)));
    OBJECT(cube, .parent = OBJECT(.parent = top, .hidden = true), .position = {0, 50, 0});
    OBJECT(cube, .scale = {-2, 4, 6});
    OBJECT(MESH(0), .position = {0, 0, 99});
    assert_xyz(dio_object_bounds(scene, top).max, 10 + sqrt(0.5), 0.5, sqrt(0.5));
    assert_xyz(dio_scene_bounds(scene).min, -1, -2, -3);
    assert_xyz(dio_scene_bounds(scene).max, 10 + sqrt(0.5), 2, 3);
}

SCENE_TEST(an_object_carries_a_camera) {
    dio_object object = OBJECT(.position = {1, 2, 3}, quarter_turn(1, 0, 0), .scale = {5, 5, 5});
    dio_camera camera;
    assert_false(dio_object_camera(scene, object, &camera));
    assert_int_equal(dio_scene_status(scene), DIO_OK);
    dio_object_set_camera(scene, object, &(dio_camera){.fov = 1});
    assert_true(dio_object_camera(scene, object, &camera));
    assert_xyz(camera.eye, 1, 2, 3);
    assert_xyz(camera.target, 1, 3, 3);
    assert_xyz(camera.up, 0, 0, 1);
    assert_near(camera.fov, 1, 0);
}

SCENE_TEST(a_model_spawns_its_hierarchy) {
    dio_material material = MATERIAL(.color_map.texture = TEXTURE(1, 1, one_pixel));
    dio_model_node nodes[] = {
        {.position = {0, 1, 0}, .scale = {2, 2, 2}, .camera = &(dio_camera){.fov = 1}},
        {1,
         "hand",
         {1, 0, 0},
         .mesh = cube,
         .material = material,
         .light = &(dio_light_desc){.range = 1}},
        {.hidden = true, .position = {0, 0, 9}, .mesh = cube},
    };
    dio_model model =
        dio_model_create(scene, &(dio_model_desc){"arm", 3, nodes, .owns_parts = true});
    assert_xyz(dio_model_bounds(scene, model).max, 3, 2, 1);
    dio_object roots[2];
    assert_true(dio_spawn_many(
        scene, model, 2, NULL,
        &(dio_transform_arrays){.positions = (dio_point[]){{0, 0, 0}, {10, 0, 0}}}, roots));
    assert_true(dio_model_destroy(scene, model));
    dio_scene_counts counts = dio_scene_count(scene);
    assert_memory_equal(&counts, (&(dio_scene_counts){.objects = 8, .lights = 2}), sizeof counts);
    assert_xyz(world_of(scene, dio_object_find(scene, roots[1], "hand")).origin, 12, 1, 0);
    dio_camera camera;
    assert_true(dio_object_camera(scene, dio_object_first_child(scene, roots[1]), &camera));
    assert_xyz(camera.eye, 10, 1, 0);
    commit_sends(scene, 2, 2);
}

SCENE_TEST(a_plain_model_is_one_object) {
    dio_model_node node = {.name = "crate", .mesh = cube};
    dio_model model = dio_model_create(scene, &(dio_model_desc){NULL, 1, &node});
    dio_object_desc desc;
    dio_object_get(scene, dio_spawn(scene, model, &(dio_spawn_desc){.user = &node}), &desc);
    assert_int_equal(dio_scene_count(scene).objects, 1);
    assert_true(dio_is_same(desc.mesh, cube));
    assert_string_equal(desc.name, "crate");
    assert_ptr_equal(desc.user, &node);
    dio_model_destroy(scene, model);
    assert_int_equal(dio_scene_count(scene).meshes, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_compose),
        cmocka_unit_test(rotations_of_any_length_are_normalised),
        cmocka_unit_test(reparenting_can_keep_the_world_transform),
        cmocka_unit_test(children_keep_their_order),
        cmocka_unit_test(bounds_hold_what_is_shown),
        cmocka_unit_test(an_object_carries_a_camera),
        cmocka_unit_test(a_model_spawns_its_hierarchy),
        cmocka_unit_test(a_plain_model_is_one_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
