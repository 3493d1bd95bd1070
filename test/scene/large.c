/* Sizes at which recursion would crash, quadratic work would never end, and threads share arrays.
 */
#include "fixture.h"

enum { DEEP = 1000000, MANY = 200000 };

static dio_object *create_many(dio_scene *scene, size_t count, dio_object_desc desc) {
    dio_object *ids = calloc(count, sizeof *ids);
    assert_true(dio_object_create_many(scene, count, &desc, NULL, ids));
    return ids;
}

static void shuffle(dio_object *ids, size_t count) {
    uint64_t seed = 1;
    for (size_t i = count - 1; i > 0; i--) {
        size_t k = random_below(&seed, i + 1);
        dio_object held = ids[i];
        ids[i] = ids[k];
        ids[k] = held;
    }
}

SCENE_TEST(a_chain_of_a_million) {
    dio_object root = OBJECT(cube), tip = root;
    for (int i = 1; i < DEEP; i++) {
        tip = OBJECT(cube, .parent = tip, .position = {1, 0, 0});
        assert_near(world_of(scene, tip).origin.x, i, 0);
    }
    commit_sends(scene, DEEP, DEEP);
    assert_false(dio_object_set_parent(scene, root, tip, DIO_KEEP_LOCAL));
    dio_object_set_position(scene, root, (dio_point){1, 0, 0});
    const dio_packet *packet = commit_sends(scene, 0, DEEP);
    assert_near(RECORDS(packet, transforms, dio_packet_transform)[DEEP - 1].origin.x, DEEP, 0);
    assert_near(dio_object_bounds(scene, root).max.x, DEEP + 0.5, 0);
    dio_object_set_hidden(scene, root, true);
    commit_sends(scene, DEEP, 0);
    dio_object_destroy(scene, root);
    assert_int_equal(dio_scene_count(scene).objects, 0);
}

SCENE_TEST(a_chain_is_linked_and_moved_link_by_link) {
    dio_object *ids = create_many(scene, MANY, (dio_object_desc){cube});
    for (int first = 1; first <= 2; first++)
        for (int i = first; i < MANY; i += 2)
            assert_true(dio_object_set_parent(scene, ids[i], ids[i - 1], DIO_KEEP_LOCAL));
    commit_sends(scene, MANY, MANY);
    for (int i = 0; i < MANY; i++) {
        dio_object_set_position(scene, ids[i], (dio_point){0, 2, 0});
        assert_near(world_of(scene, ids[i]).origin.y, 2 * (i + 1), 0);
    }
    commit_sends(scene, 0, MANY);
    free(ids);
}

SCENE_TEST(a_wide_parent_is_moved_between_queries) {
    dio_object root = OBJECT(0);
    dio_object *ids = create_many(scene, MANY, (dio_object_desc){.parent = root});
    for (int i = 0; i < MANY; i++) {
        dio_object leaf = OBJECT(cube, .parent = ids[i]);
        dio_object_set_position(scene, root, (dio_point){i, 0, 0});
        assert_near(world_of(scene, leaf).origin.x, i, 0);
    }
    commit_sends(scene, MANY, MANY);
    free(ids);
}

SCENE_TEST(a_refill_after_random_removal_costs_what_the_first_fill_did) {
    dio_object *ids = create_many(scene, MANY, (dio_object_desc){cube});
    dio_packet first = *commit_sends(scene, MANY, MANY);
    shuffle(ids, MANY);
    for (int i = 0; i < MANY; i++) assert_true(dio_object_destroy(scene, ids[i]));
    commit_sends(scene, MANY, 0);

    for (int i = 0; i < MANY; i++) assert_int_equal(OBJECT(cube).index, i + 1);
    const dio_packet *second = commit_sends(scene, MANY, MANY);
    assert_int_equal(second->size, first.size);
    assert_int_equal(second->object_limit, MANY + 1);
    assert_false(dio_object_exists(scene, ids[0]));
    for (int frame = 0; frame < 20; frame++) commit_is_empty(scene);
    free(ids);
}

/* Entry i goes to x = i, and `count` entries name `drawn` objects. */
static void check_move(dio_scene *scene, const dio_object *ids, size_t count, size_t drawn) {
    dio_point *positions = calloc(count, sizeof *positions);
    for (size_t i = 0; i < count; i++) positions[i].x = (double)i;
    assert_true(dio_object_move_many(scene, count, ids, &(dio_transform_arrays){positions}));
    const dio_packet *packet = commit_sends(scene, 0, drawn);
    const dio_packet_transform *records = RECORDS(packet, transforms, dio_packet_transform);
    for (size_t i = 0; i < drawn; i++) {
        assert_in_range(records[i].origin.x, count - drawn, count - 1);
        assert_int_equal(ids[(size_t)records[i].origin.x].index, records[i].index);
        assert_true(i == 0 || records[i].index > records[i - 1].index);
    }
    positions[count - 2].z = NAN;
    assert_false(dio_object_move_many(scene, count, ids, &(dio_transform_arrays){positions}));
    assert_contains(dio_scene_error(scene), "entry 199998: position");
    free(positions);
}

SCENE_TEST(a_rising_move_with_gaps_reaches_its_own_objects_only) {
    dio_object *ids = create_many(scene, 2 * MANY, (dio_object_desc){cube});
    commit_sends(scene, 2 * MANY, 2 * MANY);
    uint64_t seed = 2;
    for (size_t i = 0, from = 0; i < MANY; i++, from++) {
        if (i / 5000 % 2) from += random_below(&seed, 3);
        ids[i] = ids[from];
    }
    check_move(scene, ids, MANY, MANY);
    ids[MANY / 2 + 7].generation += 2;
    assert_false(dio_object_move_many(scene, MANY, ids, NULL));
    assert_contains(dio_scene_error(scene), "entry 100007: object");
    free(ids);
}

/* Neighbours are worked out four at a time, and others one by one. */
SCENE_TEST(a_transform_is_the_same_in_any_company) {
    enum { COUNT = 300 };
    uint64_t seed = 3;
    dio_object ids[COUNT], parent = OBJECT(.position = {1, 2, 3});
    for (int i = 0; i < COUNT; i++) {
        float v[7];
        for (int k = 0; k < 7; k++) v[k] = (float)random_below(&seed, 9) / 3 - 1;
        float size = i % 41 == 0 ? 1e25f : i % 43 == 0 ? 0 : 1;
        ids[i] = OBJECT(cube, .parent = i % 32 == 31 && i > 99 ? parent : (dio_object){0},
                        .position = {i},
                        .rotation = {v[0] * size, v[1] * size, v[2] * size, v[3] * size},
                        .scale = {v[4], v[5], v[6]});
    }
    const dio_packet *packet = commit_sends(scene, COUNT, COUNT);
    for (int i = 0; i < COUNT; i++) {
        dio_affine world = world_of(scene, ids[i]);
        assert_memory_equal(&RECORDS(packet, transforms, dio_packet_transform)[i], &world,
                            offsetof(dio_packet_transform, index));
    }
}

SCENE_TEST(a_large_mesh_is_bounded_by_the_corners_that_it_draws) {
    enum { CORNERS = 3 * MANY };
    static const dio_vec3 places[] = {{0}, {-1, 2, 0}, {3, 0, -4}, {0, -5, 6}, {99, 99, 99}};
    uint32_t *indices = calloc(CORNERS, sizeof *indices);
    indices[0] = 1, indices[CORNERS / 2] = 2, indices[CORNERS - 1] = 3;
    dio_mesh mesh = MESH(5, places, .index_count = CORNERS, indices);
    dio_bounds bounds = dio_object_bounds(scene, OBJECT(mesh));
    assert_xyz(bounds.min, -1, -5, -4);
    assert_xyz(bounds.max, 3, 2, 6);
    free(indices);
}

SCENE_TEST(big_moves_take_any_order_and_the_last_repeat_wins) {
    dio_object *ids = create_many(scene, MANY, (dio_object_desc){cube});
    commit_sends(scene, MANY, MANY);
    check_move(scene, ids, MANY, MANY);
    shuffle(ids, MANY);
    check_move(scene, ids, MANY, MANY);
    memcpy(ids, ids + MANY / 2, MANY / 2 * sizeof *ids);
    check_move(scene, ids, MANY, MANY / 2);
    free(ids);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_a_million),
        cmocka_unit_test(a_chain_is_linked_and_moved_link_by_link),
        cmocka_unit_test(a_wide_parent_is_moved_between_queries),
        cmocka_unit_test(a_refill_after_random_removal_costs_what_the_first_fill_did),
        cmocka_unit_test(a_rising_move_with_gaps_reaches_its_own_objects_only),
        cmocka_unit_test(a_transform_is_the_same_in_any_company),
        cmocka_unit_test(a_large_mesh_is_bounded_by_the_corners_that_it_draws),
        cmocka_unit_test(big_moves_take_any_order_and_the_last_repeat_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
