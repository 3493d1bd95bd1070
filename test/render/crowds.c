/* Many characters, far ones, their culling, and what they carry. */
#include "support/blends.h"
#include "support/puppet.h"

/* In rows of `columns`, 5 m apart, each at its own place in the linear clip. */
static actor *add_crowd(rig *r, puppet_recipe recipe, uint32_t columns, uint32_t count) {
    dio_model model = make_puppet(r, recipe);
    actor *crowd = rig_allocate(r, count, sizeof *crowd);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / columns;
        dio_spawn_desc place = {.position = {2.5 + 5 * (i % columns), 0.5 + 5 * row, 0}};
        crowd[i] = spawn_actor(r, model, place);
        play(r, &crowd[i], (dio_play_desc){.offset = i * 0.0137});
    }
    rig_commit(r);
    return crowd;
}

static void expect_crowd(actor *crowd, size_t count, double time) {
    for (size_t i = 0; i < count; i++)
        expect_clip(&crowd[i], LINEAR_CLIP, fmod(time + (double)i * 0.0137, 2));
}

PICTURE_TEST(baked_poses_stay_within_a_pixel_at_any_distance) {
    actor a = add_puppet(r, (puppet_recipe){0});
    screen usual = open_screen(r, plain_view(96, 96)), exact = open_screen(r, exact_view(96, 96));
    size_t baked = 0;
    uint64_t seed = 5;
    for (uint32_t i = 0; i < 36; i++) {
        double time = random_between(&seed, 0, 2);
        play(r, &a, (dio_play_desc){.clip_index = i % 3, .offset = time});
        expect_clip(&a, i % 3, time);
        dio_camera camera = {{0, 2, 3 * pow(1.06, i)}, {0, 2, 0}};
        picture p = draw(r, usual, camera), truth = draw(r, exact, camera);
        assert_shows(r, &truth, camera, &a, 1);
        assert_in_picture(&p, outlines_agree(&p, &truth), "astray from %g m", camera.eye.z);
        baked += memcmp(p.depth, truth.depth, pixel_count(&p) * sizeof *p.depth) != 0;
    }
    assert_true(baked > 0);
}

/* Their poses take 9 MB, more than a view starts with, and their keys are too close to bake. */
PICTURE_TEST(a_crowd_too_large_for_the_list_of_exact_poses_is_right_in_its_first_frame) {
    enum { COLUMNS = 25, COUNT = COLUMNS * COLUMNS };
    actor *crowd = add_crowd(r, (puppet_recipe){.joints = 100, .keys = 100}, COLUMNS, COUNT);
    expect_crowd(crowd, COUNT, 0);
    dio_camera camera = pixel_camera(5 * COLUMNS, 5 * COLUMNS);
    picture p = draw_once(r, exact_view(5 * COLUMNS, 5 * COLUMNS), camera);
    assert_false(p.stats.detail_reduced);
    assert_shows(r, &p, camera, crowd, COUNT);
}

PICTURE_TEST(each_of_a_crowd_plays_fades_or_rests_on_its_own) {
    enum { COUNT = 9 };
    actor *crowd = add_crowd(r, (puppet_recipe){0}, 3, COUNT);
    for (size_t i = 0; i < COUNT; i += 2)
        dio_playback_stop(r->scene, crowd[i].object, 0, (float)i / 4);
    rig_commit(r);
    expect_crowd(crowd, COUNT, r->time = 0.8);
    actor rest = understudy(r, crowd);
    for (size_t i = 0; i < COUNT; i += 2)
        for (size_t node = 0; node <= PUPPET_GLOVE; node++)
            blend_node(&crowd[i], &rest, node, fmin(0.8 * 4 / (double)i, 1));
    dio_camera camera = pixel_camera(15, 15);
    picture p = draw_once(r, exact_view(96, 96), camera);
    assert_shows(r, &p, camera, crowd, COUNT);
}

PICTURE_TEST(culling_changes_nothing_in_a_moving_crowd) {
    add_crowd(r, (puppet_recipe){0}, 8, 64);
    add_wall(r->scene, (dio_material){0}, (dio_point){10, 10, 4}, (dio_point){30, 30, 4});
    screen s = open_screen(r, plain_view(96, 64));
    uint64_t seed = 9;
    size_t culled = 0;
    for (int i = 0; i < 12; i++, r->time += 0.21) {
        vector at = {random_between(&seed, 5, 35), random_between(&seed, 5, 35), 0};
        picture p = draw_against_no_culling(r, s, (dio_camera){plus(at, (vector){3, 1, 14}), at});
        culled += p.stats.objects_in_view - p.stats.objects_drawn;
    }
    assert_true(culled > 0);
}

PICTURE_TEST(a_character_that_leaps_from_behind_a_wall_is_culled_by_its_pose) {
    actor a = add_puppet(r, (puppet_recipe){.own_clip = leap_clip()}), end = understudy(r, &a);
    add_wall(r->scene, (dio_material){0}, (dio_point){-9, -9, 2}, (dio_point){3, 9, 2});
    screen close = open_screen(r, plain_view(48, 48)), wide = open_screen(r, plain_view(96, 48));
    expect_clip(&end, OWN_CLIP, 1);
    for (int fades = 0; fades < 2; fades++) {
        dio_playback_stop(r->scene, a.object, 0, 0);
        play(r, &a,
             (dio_play_desc){"leap", .repeat = DIO_REPEAT_ONCE, .offset = fades,
                             .fade = (float)fades});
        rig_commit(r);
        for (int step = 1; step <= 4; step++) {
            r->time += 0.25;
            expect_rest(&a);
            for (size_t i = 0; i < PUPPET_JOINTS; i++) blend_node(&a, &end, i, step / 4.0);
            vector hand = world_from_node(&a, PUPPET_GLOVE).columns[3];
            dio_camera on_hand = {plus(hand, (vector){0, 0, 1.5}), hand};
            picture p = draw_against_no_culling(r, close, on_hand);
            assert_int_equal(middle_id(&p), dio_object_find(r->scene, a.object, "glove").index);
            p = draw_against_no_culling(r, wide, (dio_camera){{5, 1, 18}, {5, 1, 0}});
            assert_true(pixels_showing(&p, dio_object_find(r->scene, a.object, "body")) > 0);
        }
    }
}

static actor attach_actor(rig *r, dio_model model, const actor *carrier, const char *joint) {
    actor a = spawn_actor(r, model, (dio_spawn_desc){0});
    assert_true(dio_object_attach(r->scene, a.object, carrier->object, joint));
    return a;
}

PICTURE_TEST(a_marker_is_on_the_hand_of_one_in_a_thousand_from_the_first_frame) {
    actor *walker = &add_crowd(r, (puppet_recipe){0}, 40, 1000)[617];
    dio_object marker =
        add_box(r->scene, (dio_material){0}, (dio_point){0, 0, 2}, (dio_vec3){0.04f, 0.04f, 0.04f});
    dio_object_attach(r->scene, marker, walker->object, "3");
    screen s = open_screen(r, plain_view(33, 33));
    uint64_t seed = 3;
    for (int i = 0; i < 6; i++) {
        double time = random_between(&seed, 0, 2);
        dio_playback_seek(r->scene, walker->object, 0, time);
        expect_clip(walker, LINEAR_CLIP, time);
        vector at = moved_by(world_from_node(walker, PUPPET_HAND), (vector){0, 0, 2});
        picture p = draw(r, s, (dio_camera){plus(at, (vector){0, 0, 0.6}), at});
        assert_int_equal(middle_id(&p), marker.index);
    }
}

PICTURE_TEST(riders_on_riders_follow_their_joints_far_from_the_origin) {
    dio_model model = make_puppet(r, (puppet_recipe){0});
    actor stack[3] = {spawn_actor(r, model, (dio_spawn_desc){.position = {4e5, 0, -7e5}})};
    for (uint32_t i = 1; i < 3; i++) stack[i] = attach_actor(r, model, &stack[i - 1], "2");
    for (uint32_t i = 0; i < 3; i++) play(r, &stack[i], (dio_play_desc){.clip_index = i});
    screen s = open_screen(r, exact_view(96, 96));
    for (int frame = 0; frame < 4; frame++, r->time += 0.55) {
        for (uint32_t i = 0; i < 3; i++) {
            expect_clip(&stack[i], i, r->time);
            if (i > 0) stack[i].world_from_model = world_from_node(&stack[i - 1], 2);
        }
        dio_camera camera = camera_on(r, &stack[1]);
        picture p = draw_against_no_culling(r, s, camera);
        assert_shows(r, &p, camera, stack, 3);
    }
}

PICTURE_TEST(a_rider_follows_a_carrier_that_moves_and_outlives_it_once_taken_off) {
    dio_model model = make_puppet(r, (puppet_recipe){0});
    actor pair[2];
    pair[0] = spawn_actor(r, model, (dio_spawn_desc){0});
    pair[1] = attach_actor(r, model, pair, "3");
    matrix at_origin = pair[1].world_from_model;
    play(r, &pair[0], (dio_play_desc){.offset = 1, .paused = true});
    screen s = open_screen(r, exact_view(64, 64));
    draw(r, s, swatch_camera());

    pair[0].world_from_model.columns[3] = (vector){30, 1, 2};
    dio_object_set_position(r->scene, pair[0].object, pair[0].world_from_model.columns[3]);
    expect_clip(&pair[0], LINEAR_CLIP, 1);
    pair[1].world_from_model = world_from_node(&pair[0], PUPPET_HAND);
    dio_camera camera = camera_on(r, &pair[1]);
    picture p = draw(r, s, camera);
    assert_shows(r, &p, camera, pair, 2);

    dio_object_set_parent(r->scene, pair[1].object, (dio_object){0}, DIO_KEEP_LOCAL);
    dio_object_destroy(r->scene, pair[0].object);
    pair[1].world_from_model = at_origin;
    assert_stands_as_expected(r, s, &pair[1]);
}

PICTURE_TEST(billboards_and_lights_on_a_socket_are_drawn_where_the_joint_is) {
    actor a = add_puppet(r, (puppet_recipe){0});
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    add_wall(r->scene, (dio_material){0}, (dio_point){-9, -9, -4}, (dio_point){9, 9, -4});
    dio_object holder = dio_object_create(r->scene, NULL);
    dio_object_attach(r->scene, holder, a.object, "3");
    dio_billboard_desc flag = {
        dio_sprite_create(r->scene, NULL), holder, {-1, 0.5, 0}, {0.9f, 0.9f}};
    dio_billboard billboard = dio_billboard_create(r->scene, &flag);
    dio_light_desc point_light = {
        DIO_LIGHT_SPOT, holder, {0, 0, 1}, .intensity = 30, .outer_angle = 1};
    dio_light light = dio_light_create(r->scene, &point_light);
    play(r, &a, (dio_play_desc){0});
    screen s = open_screen(r, exact_view(64, 64));
    dio_camera camera = {{0, 2, 7}, {0, 2, 0}};
    for (int frame = 0; frame < 4; frame++, r->time += 0.55) {
        dio_billboard_update(r->scene, billboard, &flag);
        dio_light_update(r->scene, light, &point_light);
        picture carried = draw(r, s, camera);

        expect_clip(&a, LINEAR_CLIP, r->time);
        matrix hand = world_from_node(&a, PUPPET_HAND);
        dio_billboard_desc placed_flag = {flag.sprite, .position = moved_by(hand, flag.position),
                                          .size = flag.size};
        dio_light_desc placed_light = point_light;
        placed_light.parent = (dio_object){0};
        placed_light.position = moved_by(hand, point_light.position);
        placed_light.direction = narrow(times(hand.columns[2], -1));
        dio_billboard_update(r->scene, billboard, &placed_flag);
        dio_light_update(r->scene, light, &placed_light);
        picture placed = draw(r, s, camera);
        assert_true(pixels_showing(&placed, (dio_object){id_of(billboard)}) > 0);
        assert_like_picture(&carried, &placed, ((leeway){1, 1e-4, 1}));
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(baked_poses_stay_within_a_pixel_at_any_distance),
        picture_test(a_crowd_too_large_for_the_list_of_exact_poses_is_right_in_its_first_frame),
        picture_test(each_of_a_crowd_plays_fades_or_rests_on_its_own),
        picture_test(culling_changes_nothing_in_a_moving_crowd),
        picture_test(a_character_that_leaps_from_behind_a_wall_is_culled_by_its_pose),
        picture_test(a_marker_is_on_the_hand_of_one_in_a_thousand_from_the_first_frame),
        picture_test(riders_on_riders_follow_their_joints_far_from_the_origin),
        picture_test(a_rider_follows_a_carrier_that_moves_and_outlives_it_once_taken_off),
        picture_test(billboards_and_lights_on_a_socket_are_drawn_where_the_joint_is),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
