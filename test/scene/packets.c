/* Packets hold what changed, once, and nothing else. */
#include "fixture.h"

TEST(versions_start_with_a_snapshot_and_count_changes) {
    dio_scene *scene = dio_scene_create(NULL);
    assert_true(dio_scene_snapshot(scene)->version >= 1);
    dio_packet first = *dio_scene_commit(scene, 1);
    assert_int_equal(first.base, 0);
    assert_int_equal(first.materials.count, 1);

    dio_scene_set_daylight(scene, &(dio_daylight){.sun_direction = {0, -4, 3}});
    const dio_packet *packet = dio_scene_commit(scene, 2.5);
    assert_int_equal(packet->base, first.version);
    assert_int_equal(packet->version, first.version);
    assert_near(packet->time, 2.5, 0);
    assert_xyz(packet->daylight.sun_direction, 0, -0.8, 0.6);

    MATERIAL(0);
    packet = dio_scene_snapshot(scene);
    assert_int_equal(packet->version, first.version);
    assert_int_equal(packet->materials.count, 2);
    assert_near(RECORDS(packet, materials, dio_packet_material)->desc.roughness, 0.8, 1e-6);
    packet = dio_scene_commit(scene, 3);
    assert_int_equal(packet->base, first.version);
    assert_int_equal(packet->version, first.version + 1);
    dio_scene_destroy(scene);
}

SCENE_TEST(repeated_writes_merge) {
    dio_object object = OBJECT(.mesh = cube);
    commit_sends(scene, 1, 1);
    for (int i = 1; i <= 5; i++) dio_object_set_position(scene, object, (dio_point){i, 0, 0});
    dio_object_set_scale(scene, object, (dio_vec3){2, 2, 2});
    const dio_packet *packet = commit_sends(scene, 0, 1);
    assert_xyz(RECORDS(packet, transforms, dio_packet_transform)->origin, 5, 0, 0);
    assert_xyz(RECORDS(packet, transforms, dio_packet_transform)->axes[1], 0, 2, 0);
    dio_object_set_material(scene, object, MATERIAL(0));
    commit_sends(scene, 1, 0);
}

SCENE_TEST(what_engines_cannot_see_is_not_sent) {
    dio_object object = OBJECT(.mesh = cube), group = OBJECT(0);
    dio_object hidden = OBJECT(.mesh = cube, .hidden = true);
    commit_sends(scene, 1, 1);
    dio_object_set_position(scene, group, (dio_point){1, 2, 3});
    dio_object_set_position(scene, hidden, (dio_point){1, 2, 3});
    dio_object_set_name(scene, object, "crate");
    dio_object_set_mesh(scene, object, cube);
    dio_object_set_hidden(scene, object, true);
    dio_object_set_hidden(scene, object, false);
    dio_object_destroy(scene, OBJECT(.mesh = cube));
    commit_is_empty(scene);
    dio_object_set_hidden(scene, hidden, false);
    commit_sends(scene, 1, 1);
}

SCENE_TEST(a_parent_reaches_its_subtree_once) {
    dio_object top = OBJECT(0), middle = OBJECT(.mesh = cube, .parent = top);
    dio_object leaf = OBJECT(.mesh = cube, .parent = middle);
    OBJECT(.mesh = cube);
    commit_sends(scene, 3, 3);
    dio_object_move_many(scene, 3, (dio_object[]){leaf, top, middle},
                         &(dio_transform_arrays){.positions = (dio_point[]){{1}, {2}, {4}}});
    const dio_packet *packet = commit_sends(scene, 0, 2);
    assert_xyz(RECORDS(packet, transforms, dio_packet_transform)[1].origin, 7, 0, 0);
    dio_object_set_hidden(scene, top, true);
    packet = commit_sends(scene, 2, 0);
    assert_int_equal(RECORDS(packet, objects, dio_packet_object)->mesh, 0);
}

SCENE_TEST(a_commit_takes_back_what_only_a_snapshot_saw) {
    dio_object object = OBJECT(.mesh = cube);
    assert_int_equal(dio_scene_snapshot(scene)->objects.count, 1);
    dio_object_destroy(scene, object);
    const dio_packet *packet = commit_sends(scene, 1, 0);
    assert_int_equal(RECORDS(packet, objects, dio_packet_object)->mesh, 0);
}

SCENE_TEST(resources_last_as_long_as_their_users) {
    dio_texture texture = TEXTURE(1, 1, one_pixel);
    dio_material material = MATERIAL(.color_map.texture = texture);
    dio_object object = OBJECT(cube, material);
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_memory_equal(
        dio_packet_at(packet, RECORDS(packet, textures, dio_packet_texture)->pixels), one_pixel, 4);

    dio_material_desc desc;
    assert_true(dio_texture_destroy(scene, texture) && dio_material_get(scene, material, &desc));
    assert_true(dio_material_update(scene, material, &desc));
    assert_int_equal(dio_scene_commit(scene, 0)->textures.count, 0);
    assert_true(dio_material_destroy(scene, material) && dio_mesh_destroy(scene, cube));
    assert_false(dio_mesh_destroy(scene, cube));
    commit_is_empty(scene);

    dio_object_destroy(scene, object);
    packet = commit_sends(scene, 1, 0);
    assert_int_equal(RECORDS(packet, textures, dio_packet_texture)->width, 0);
    assert_int_equal(RECORDS(packet, meshes, dio_packet_mesh)->vertex_count, 0);
    assert_true(RECORDS(packet, materials, dio_packet_material)->removed);
    assert_int_equal(MESH(0).index, cube.index);
}

SCENE_TEST(mesh_arrays_are_copied_and_sent) {
    uint32_t indices[3] = {2, 0, 1};
    dio_mesh_update(scene, cube, &(dio_mesh_desc){3, triangle, .index_count = 3, indices});
    indices[0] = 99;
    dio_mesh_desc own;
    assert_true(dio_mesh_get(scene, cube, &own) && dio_mesh_update(scene, cube, &own));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    const dio_packet_mesh *mesh = RECORDS(packet, meshes, dio_packet_mesh);
    assert_int_equal(packet->meshes.count, 1);
    assert_int_equal(mesh->normals, 0);
    assert_int_equal(mesh->indices % 16, 0);
    assert_memory_equal(dio_packet_at(packet, mesh->positions), triangle, sizeof triangle);
    assert_memory_equal(dio_packet_at(packet, mesh->indices), ((uint32_t[]){2, 0, 1}), 12);
}

SCENE_TEST(lights_follow_their_parent) {
    dio_object arm = OBJECT(.position = {5, 0, 0}, .scale = {2, 2, 2});
    LIGHT(DIO_LIGHT_SPOT, OBJECT(.parent = arm), .position = {0, 0, 1});
    dio_scene_commit(scene, 0);
    dio_object_set_rotation(scene, arm, quarter_turn(0, 1, 0));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    dio_light_desc light = RECORDS(packet, lights, dio_packet_light)->desc;
    assert_xyz(light.position, 7, 0, 0);
    assert_xyz(light.direction, -1, 0, 0);
    assert_true(dio_is_null(light.parent));
    assert_near(light.outer_angle, DIO_PI / 4, 1e-6);

    dio_object_set_hidden(scene, arm, true);
    packet = dio_scene_commit(scene, 0);
    assert_true(RECORDS(packet, lights, dio_packet_light)->removed);
    dio_object_destroy(scene, arm);
    assert_int_equal(dio_scene_count(scene).lights, 0);
}

SCENE_TEST(an_overflowing_transform_collapses) {
    dio_vec3 huge = {1e25f, 1e25f, 1e25f};
    OBJECT(.mesh = cube, .scale = huge, .parent = OBJECT(.scale = huge));
    OBJECT(.mesh = cube, .position.x = 1e308, .parent = OBJECT(.position.x = 1e308));
    const dio_packet *packet = commit_sends(scene, 2, 2);
    for (int i = 0; i < 2; i++) {
        assert_xyz(RECORDS(packet, transforms, dio_packet_transform)[i].origin, 0, 0, 0);
        assert_xyz(RECORDS(packet, transforms, dio_packet_transform)[i].axes[0], 0, 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versions_start_with_a_snapshot_and_count_changes),
        cmocka_unit_test(repeated_writes_merge),
        cmocka_unit_test(what_engines_cannot_see_is_not_sent),
        cmocka_unit_test(a_parent_reaches_its_subtree_once),
        cmocka_unit_test(a_commit_takes_back_what_only_a_snapshot_saw),
        cmocka_unit_test(resources_last_as_long_as_their_users),
        cmocka_unit_test(mesh_arrays_are_copied_and_sent),
        cmocka_unit_test(lights_follow_their_parent),
        cmocka_unit_test(an_overflowing_transform_collapses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
