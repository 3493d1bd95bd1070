/* The benchmark must measure what it says: its scenes against their formulas, and its picture check
 * against arithmetic. */
#include "check.h"

#include "bench/picture_check.h"
#include "procedural/noise.h"
#include "workloads/workloads.h"

enum { COUNT = 1000, SIDE = 60 }; /* 6 times the cube root */

static workload_scene build(const char *name) {
    workload_scene world = {.scene = dio_scene_create(NULL)};
    assert_true(workload_build(&world, workload_find(name), COUNT, (workload_models){0}));
    return world;
}

static void destroy(workload_scene *world) {
    workload_free(world);
    dio_scene_destroy(world->scene);
}

static void assert_point(dio_point actual, double x, double y, double z) {
    assert_near(actual.x, x, 1e-4);
    assert_near(actual.y, y, 1e-4);
    assert_near(actual.z, z, 1e-4);
}

/* A new scene numbers its objects from 1. */
static void assert_pose(const workload_scene *world, uint32_t i, dio_point at, double yaw) {
    dio_affine pose;
    assert_true(dio_object_world(world->scene, dio_object_at(world->scene, i + 1), &pose));
    assert_point(pose.origin, at.x, at.y, at.z);
    assert_near(pose.axes[2].x, sin(yaw), 1e-3);
    assert_near(pose.axes[2].z, cos(yaw), 1e-3);
}

/* The expected hashes were worked out from the formula with Python's integers. */
TEST(the_hash_is_pcg) {
    assert_int_equal((uint64_t)(random_property(0, 0) * 0x1p32), 129708002u);
    assert_int_equal((uint64_t)(random_property(999999, 3) * 0x1p32), 979563540u);
}

TEST(swarm_follows_its_formula) {
    workload_scene world = build("swarm");
    dio_camera camera;
    assert_true(workload_update(&world, 7, &camera) && workload_update(&world, 60, &camera));
    assert_point(camera.eye, 0, 0.3 * SIDE, 1.2 * SIDE);
    for (uint32_t i = 0; i < COUNT; i++) {
        double bob = sin(6 + 2 * DIO_PI * random_property(i, 4));
        dio_point at = {(random_property(i, 0) - 0.5) * SIDE,
                        (random_property(i, 1) - 0.5) * SIDE + bob,
                        (random_property(i, 2) - 0.5) * SIDE};
        assert_pose(&world, i, at, 2 * DIO_PI * random_property(i, 3) + 1);
    }
    destroy(&world);
}

/* Rows of 32, so the side is 128 m. */
TEST(plain_follows_its_formula) {
    workload_scene world = build("plain");
    dio_camera camera;
    assert_true(workload_update(&world, 0, &camera));
    assert_point(camera.eye, 64, 32, 0);
    assert_pose(&world, 67, (dio_point){12 - 64, 0, 8 - 64}, 2 * DIO_PI * random_property(67, 3));
    dio_mesh_desc monkey;
    assert_true(dio_mesh_get(world.scene, world.prop.mesh, &monkey));
    assert_int_equal(monkey.index_count, 3 * 3936);
    assert_null(monkey.uvs[0]);
    destroy(&world);
}

TEST(forest_follows_its_formula) {
    workload_scene world = build("forest");
    const double side = 8 * sqrt(COUNT);
    dio_camera camera;
    assert_true(workload_update(&world, 0, &camera));
    assert_point(camera.eye, side / 2, 20 + side / 20, 0);
    assert_int_equal(dio_scene_count(world.scene).billboards, COUNT);
    dio_billboard_desc tree;
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_true(dio_billboard_get(world.scene, dio_billboard_at(world.scene, i + 1), &tree));
        assert_point(tree.position, (random_property(i, 0) - 0.5) * side, 0,
                     (random_property(i, 1) - 0.5) * side);
        assert_near(tree.size.x, 3 + 7 * random_property(i, 2), 0.01);
        assert_near(tree.size.y, 3 + 7 * random_property(i, 3), 0.01);
    }
    dio_sprite_desc sprite;
    assert_true(dio_sprite_get(world.scene, tree.sprite, &sprite));
    assert_true(sprite.facing == DIO_FACING_UPRIGHT && sprite.blending == DIO_BLENDING_ALPHA);
    destroy(&world);
}

/* Rows of 32, so the side is 48 m. The stand-in's first clip lasts a second. */
TEST(crowd_follows_its_formula) {
    workload_scene world = build("crowd");
    dio_camera camera;
    assert_non_null(dio_scene_commit(world.scene, 0));
    assert_true(workload_update(&world, 60, &camera) && dio_scene_commit(world.scene, 0.25));
    assert_point(camera.eye, 0, 12, 24);
    assert_int_equal(dio_scene_count(world.scene).objects, COUNT);
    assert_pose(&world, 67, (dio_point){4.5 - 24, 0, 3 - 24}, 2 * DIO_PI * random_property(67, 3));
    dio_playback playing;
    assert_true(dio_playback_get(world.scene, dio_object_at(world.scene, 68), 0, &playing));
    assert_near(playing.time, fmod(0.25 + 2 * random_property(67, 4), 1), 1e-5);
    destroy(&world);
}

TEST(in_the_parade_all_hold_a_prop_and_a_tenth_change_clip) {
    workload_scene world = build("parade");
    dio_camera camera;
    dio_playback playing[2][COUNT];
    for (uint32_t step = 0; step < 2; step++) {
        assert_true(workload_update(&world, 30 * step, &camera) &&
                    dio_scene_commit(world.scene, step / 2.0));
        for (uint32_t i = 0; i < COUNT; i++)
            assert_true(dio_playback_get(world.scene, dio_object_at(world.scene, i + 1), 0,
                                         &playing[step][i]));
    }
    int changed = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        changed += playing[0][i].clip_index != playing[1][i].clip_index;
        assert_false(
            dio_is_null(dio_object_first_child(world.scene, dio_object_at(world.scene, i + 1))));
    }
    assert_int_equal(changed, COUNT / 10);
    destroy(&world);
}

static int count_overridden(const char *name) {
    workload_scene world = build(name);
    dio_camera camera;
    assert_true(workload_update(&world, 0, &camera));
    int overridden = 0;
    dio_override_desc own;
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_true(dio_override_get(world.scene, dio_object_at(world.scene, i + 1), &own));
        overridden += own.fields != 0;
    }
    destroy(&world);
    return overridden;
}

TEST(overrides_reach_the_stated_share) {
    assert_int_equal(count_overridden("variety"), COUNT / 10);
    assert_int_equal(count_overridden("overrides"), COUNT);
}

/* The selected robot and its four friends are there at any count. */
TEST(showcase_has_the_stated_numbers) {
    workload_scene world = build("showcase");
    dio_scene_counts counts = dio_scene_count(world.scene);
    assert_int_equal(counts.billboards, COUNT);
    int characters = 0;
    for (uint32_t i = 0; i < counts.objects; i++)
        characters += dio_joint_count(world.scene, dio_object_at(world.scene, i + 1)) > 0;
    assert_int_equal(characters, COUNT / 100 + 5);
    destroy(&world);
}

TEST(churn_replaces_a_hundredth) {
    workload_scene world = build("churn");
    dio_object before[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) before[i] = dio_object_at(world.scene, i + 1);
    dio_camera camera;
    assert_true(workload_update(&world, 59, &camera) && workload_update(&world, 60, &camera));
    assert_point(camera.target, -1, 0, 0);
    int gone = 0;
    for (uint32_t i = 0; i < COUNT; i++) gone += !dio_object_exists(world.scene, before[i]);
    assert_int_equal(gone, 2 * COUNT / 100);
    assert_int_equal(dio_scene_count(world.scene).objects, COUNT);
    destroy(&world);
}

/* The root comes first. Cube 67 stands at -52, 0, -56, and by frame 60 has turned one radian. */
TEST(both_hierarchies_turn_with_their_root) {
    const char *const names[] = {"hierarchy-deep", "hierarchy-wide"};
    for (int wide = 0; wide < 2; wide++) {
        workload_scene world = build(names[wide]);
        assert_true(workload_update(&world, 60, &(dio_camera){0}));
        dio_point at = {-52 * cos(1) - 56 * sin(1), 0, 52 * sin(1) - 56 * cos(1)};
        assert_pose(&world, 68, at, 1 + wide * 2 * DIO_PI * random_property(67, 3));
        dio_object_desc cube;
        assert_true(dio_object_get(world.scene, dio_object_at(world.scene, 69), &cube));
        assert_int_equal(cube.parent.index, wide ? 1 : 68);
        destroy(&world);
    }
}

/* The selected monkey, the glass and the walker are objects too. */
TEST(growth_starts_with_one_and_ends_with_all) {
    workload_scene world = build("growth");
    assert_true(workload_update(&world, 0, &(dio_camera){0}));
    assert_int_equal(dio_scene_count(world.scene).objects, 1);
    assert_true(workload_update(&world, WORKLOAD_FRAMES - 1, &(dio_camera){0}));
    dio_scene_counts counts = dio_scene_count(world.scene);
    assert_int_equal(counts.objects, COUNT + 3);
    assert_true(counts.lights == 1 && counts.billboards == 1);
    destroy(&world);
}

TEST(the_picture_check_averages_blocks_and_counts_cover) {
    uint8_t rgba[2][8][12][4] = {0};
    uint32_t ids[2][8 * 12] = {{1, 1, 1}, {2, 2, 2, 2}};
    picture tested = {12, 8, 0, rgba[0][0][0], ids[0]},
            reference = {12, 8, 0, rgba[1][0][0], ids[1]};

    rgba[0][0][0][0] = rgba[1][7][7][0] = 255; /* moved within a block */
    picture_difference difference = picture_compare(&tested, &reference);
    assert_near(difference.mean_error, 0, 0);
    assert_near(difference.coverage_error, 2.0 / 5, 0); /* the reference's fifth has only colour */
    assert_near(difference.covered, 3.0 / (8 * 12), 0);
    assert_false(picture_passes(difference, false));

    ids[0][3] = ids[0][4] = 1;
    rgba[0][0][7][1] = rgba[1][0][8][1] = 255; /* moved to the next block */
    difference = picture_compare(&tested, &reference);
    assert_near(difference.mean_error, 2.0 / (3 * 8 * 12), 1e-12);
    assert_true(picture_passes(difference, false));

    memset(rgba[0][3], 255, sizeof rgba[0][3]);
    assert_false(picture_passes(picture_compare(&tested, &reference), false));
}

TEST(a_picture_of_nothing_fails_its_check) {
    uint8_t rgba[2][4] = {{0x10, 0x20, 0x30, 255}, {0x10, 0x20, 0x30, 255}};
    picture blank = {2, 1, 0x102030, rgba[0], (uint32_t[2]){0}};
    assert_false(picture_passes(picture_compare(&blank, &blank), false));
    rgba[1][2]++;
    assert_true(picture_passes(picture_compare(&blank, &blank), false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_pcg),
        cmocka_unit_test(swarm_follows_its_formula),
        cmocka_unit_test(plain_follows_its_formula),
        cmocka_unit_test(forest_follows_its_formula),
        cmocka_unit_test(crowd_follows_its_formula),
        cmocka_unit_test(in_the_parade_all_hold_a_prop_and_a_tenth_change_clip),
        cmocka_unit_test(overrides_reach_the_stated_share),
        cmocka_unit_test(showcase_has_the_stated_numbers),
        cmocka_unit_test(churn_replaces_a_hundredth),
        cmocka_unit_test(both_hierarchies_turn_with_their_root),
        cmocka_unit_test(growth_starts_with_one_and_ends_with_all),
        cmocka_unit_test(the_picture_check_averages_blocks_and_counts_cover),
        cmocka_unit_test(a_picture_of_nothing_fails_its_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
