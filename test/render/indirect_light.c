/* Indirect light, against arithmetic. */
#include "support/blends.h"
#include "support/rooms.h"

#include <stdlib.h>

enum { SIZE = 48 };

static const dio_camera INSIDE = {{0.6, 0.2, 1.2}, {-1, -0.5, -2}, .fov = 1.3f};
static const dio_vec3 ROOM = {4, 3, 5};

static void add_things_that_blend(rig *r) {
    dio_material_desc pane = {{1, 1, 1, 0.5f}, .alpha_mode = DIO_ALPHA_BLEND};
    add_billboard(r->scene, (dio_sprite_desc){.lit = true},
                  (dio_billboard_desc){.position = {0.4, 0, -1}, .size = {0.6f, 0.6f}});
    add_wall(r->scene, dio_material_create(r->scene, &pane), (dio_point){-1.5, -1, -1},
             (dio_point){-0.7, 0, -1});
}

/* Its walls have no thickness. In it are a mirror, a billboard and glass. */
PICTURE_TEST(no_sky_reaches_into_a_sealed_room) {
    light_evenly(r->scene, 50);
    add_box(r->scene, matte(r, grey(0.8), grey(0)), (dio_point){0}, ROOM);
    add_box(r->scene,
            dio_material_create(r->scene, &(dio_material_desc){.metallic = 1, .roughness = 0.05f}),
            (dio_point){-0.3, -1, -1.5}, (dio_vec3){1, 1, 1});
    add_things_that_blend(r);
    const dio_camera cameras[] = {
        INSIDE, {{-1.9, 1.4, 2.4}, {2, -1.5, -2.5}}, {{1.99, 0, 2}, {1.99, 0, 0}}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        picture p = draw_once(r, lit_view(SIZE), cameras[i]);
        assert_in_picture(&p, brightest_level(&p) == 0, "camera %zu sees light", i);
    }
}

/* Walls that give E and reflect a share of it show E / (1 - share), at any size and anywhere. */
PICTURE_TEST(bounces_add_up_as_a_geometric_series) {
    const struct {
        double scale, albedo;
        dio_point origin;
    } cases[] = {{1, 0.5}, {1, 0.75}, {0.002, 0.5}, {3000, 0.5}, {1, 0.5, {700000, 300, -900000}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double scale = cases[i].scale, expected = 0.1 / (1 - cases[i].albedo);
        dio_point origin = cases[i].origin;
        rig_new_scene(r);
        add_box(r->scene, matte(r, grey(cases[i].albedo), grey(0.1)), origin,
                narrow(times(widen(ROOM), scale)));
        picture p = draw_once(r, lit_view(SIZE),
                              (dio_camera){plus(origin, times(INSIDE.eye, scale)),
                                           plus(origin, times(INSIDE.target, scale))});
        assert_in_picture(&p, fabs(mean_light(&p) / expected - 1) < 0.06,
                          "case %zu: %.3f, not %.3f", i, mean_light(&p), expected);
    }
}

PICTURE_TEST(it_reaches_billboards_and_what_is_blended) {
    light_evenly(r->scene, 0);
    add_box(r->scene, matte(r, grey(0), grey(0.3)), (dio_point){0}, ROOM);
    add_things_that_blend(r);
    picture p = draw_once(r, lit_view(SIZE), INSIDE);
    for (uint32_t i = 0; i < SIZE * SIZE; i++) assert_color(&p, i % SIZE, i / SIZE, grey(0.3), 12);
}

/* A ball of radiance L and radius r, at height h, gives the floor under it L r^2 / h^2. One ray in
 * ten thousand would find this one by chance. The probes lie a little above the floor. */
PICTURE_TEST(a_small_emitter_gives_its_light) {
    light_evenly(r->scene, 0);
    dio_object_create(
        r->scene, &(dio_object_desc){dio_mesh_plane(r->scene, 9, 9), matte(r, grey(0.5), grey(0))});
    dio_object_create(r->scene,
                      &(dio_object_desc){dio_mesh_sphere(r->scene, 0.1f),
                                         matte(r, grey(0), grey(1000)), .position = {0, 5, 0}});
    picture p = draw_once(r, lit_view(SIZE), (dio_camera){{0, 0.5, 0.01}});
    assert_near(mean_light(&p), 0.5 * 1000 * 0.01 / 25, 0.025);
}

PICTURE_TEST(a_lone_ball_looks_as_it_does_under_the_whole_sky) {
    dio_material_desc paint = {{0.7f, 0.3f, 0.2f, 1}, .roughness = 0.2f};
    dio_object_create(r->scene, &(dio_object_desc){dio_mesh_sphere(r->scene, 1),
                                                   dio_material_create(r->scene, &paint)});
    const dio_camera cameras[] = {
        {{0, 1, 3}}, {{0, 10, 30}, .fov = 0.1f}, {{0, 10, 30}, .ortho_height = 3}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        picture p = draw_once(r, lit_view(SIZE), cameras[i]),
                plain = draw_once(r, shadowed_view(SIZE), cameras[i]);
        assert_like_picture(&p, &plain, ((leeway){6, 0, 20}));
    }
}

/* So many that the proxy has to leave most out, or make them coarser. */
PICTURE_TEST(a_room_stays_sealed_among_countless_things) {
    uint64_t seed = 1;
    light_evenly(r->scene, 50);
    dio_mesh ball = dio_mesh_sphere(r->scene, 0.5f);
    for (int i = 0; i < 20000; i++)
        dio_object_create(r->scene,
                          &(dio_object_desc){ball, .position = {random_between(&seed, 4, 40),
                                                                random_between(&seed, -20, 20),
                                                                random_between(&seed, -20, 20)}});
    add_box(r->scene, matte(r, grey(0.8), grey(0)), (dio_point){0}, ROOM);
    picture p = draw_once(r, lit_view(SIZE), INSIDE);
    assert_in_picture(&p, brightest_level(&p) == 0, "the room is lit");
}

static dio_light add_lit_room(rig *r) {
    light_evenly(r->scene, 0);
    add_box(r->scene, matte(r, grey(0.6), grey(0)), (dio_point){0}, ROOM);
    return dio_light_create(r->scene, &(dio_light_desc){DIO_LIGHT_SPOT, .direction = {0, 0, 1},
                                                        .position = {0, 0, 1.3}, .intensity = 30});
}

PICTURE_TEST(a_still_owes_nothing_to_earlier_draws) {
    dio_light spot = add_lit_room(r);
    screen s = open_screen(r, lit_view(SIZE));
    draw(r, s, (dio_camera){{1, 1, -1}});
    dio_light_set_color(r->scene, spot, (dio_rgb){1, 0.5f, 0});
    picture later = draw(r, s, INSIDE), again = draw(r, s, INSIDE),
            fresh = draw_once(r, lit_view(SIZE), INSIDE);
    assert_same_picture(&later, &fresh);
    assert_same_picture(&again, &fresh);
}

static screen open_moving_screen(rig *r) {
    dio_view_desc desc = lit_view(SIZE);
    desc.temporal = true;
    return open_screen(r, desc);
}

/* All that the eye sees is lit by bounces. Thirty draws are half a second. */
PICTURE_TEST(it_settles_within_half_a_second) {
    dio_light spot = add_lit_room(r);
    screen s = open_moving_screen(r);
    picture p = draw(r, s, INSIDE);
    double full = mean_light(&p);
    const double shares[] = {0.3, 1};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        dio_light_set_color(r->scene, spot, grey(shares[i]));
        for (int frame = 0; frame < 30; frame++) p = draw(r, s, INSIDE);
        assert_near(mean_light(&p), shares[i] * full, 0.07 * full);
    }
    for (int frame = 0; frame < 60; frame++) draw(r, s, INSIDE);
    assert_false(dio_view_is_refining(s.engine, s.view));
}

PICTURE_TEST(it_follows_a_light_that_never_stops_changing) {
    dio_light spot = add_lit_room(r);
    screen s = open_moving_screen(r);
    picture p = draw(r, s, INSIDE);
    double full = mean_light(&p);
    for (int frame = 0; frame < 45; frame++) {
        dio_light_set_color(r->scene, spot, grey(0.3 + 0.001 * (frame % 2)));
        p = draw(r, s, INSIDE);
    }
    assert_near(mean_light(&p), 0.3 * full, 0.07 * full);
}

PICTURE_TEST(an_unlit_mesh_gives_the_light_that_it_shows) {
    light_evenly(r->scene, 0);
    dio_material_desc walls = {{0.4f, 0.4f, 0.4f, 1}, .unlit = true, .double_sided = true};
    add_box(r->scene, dio_material_create(r->scene, &walls), (dio_point){0}, ROOM);
    add_box(r->scene, matte(r, grey(0.5), grey(0)), (dio_point){0}, (dio_vec3){1, 1, 1});
    picture p = draw_once(r, lit_view(SIZE), (dio_camera){{0, 0, 1}});
    assert_near(mean_light(&p), 0.5 * 0.4, 0.02);
}

PICTURE_TEST(lights_elsewhere_take_no_bounces_from_a_room) {
    add_lit_room(r);
    picture alone = draw_once(r, lit_view(SIZE), INSIDE);
    dio_light_create(r->scene, &(dio_light_desc){.position = {3, 0, 0}, .intensity = 1000});
    for (int i = 0; i < 2000; i++)
        dio_light_create(
            r->scene, &(dio_light_desc){
                          .position = {100 + i}, .intensity = 1, .range = 1, .no_shadows = true});
    picture among = draw_once(r, lit_view(SIZE), INSIDE);
    assert_near(mean_light(&among), mean_light(&alone), 0.05 * mean_light(&alone));
}

PICTURE_TEST(the_first_picture_after_a_cut_has_its_bounces) {
    add_lit_room(r);
    screen s = open_moving_screen(r);
    for (int frame = 0; frame < 3; frame++) draw(r, s, (dio_camera){{60, 0, 0}, {70, 0, 0}});
    picture cut = draw(r, s, INSIDE), still = draw_once(r, lit_view(SIZE), INSIDE);
    assert_near(mean_light(&cut), mean_light(&still), 0.15 * mean_light(&still));
}

static double mean_step(const picture *a, const picture *b) {
    double sum = 0;
    for (size_t i = 0; i < pixel_count(a); i++) sum += abs(a->color[i].g - b->color[i].g);
    return sum / (double)pixel_count(a);
}

/* Something outside moves all the while, so every probe is traced again and again. */
PICTURE_TEST(it_holds_steady_on_a_walk) {
    add_lit_room(r);
    dio_object stirrer = add_box(r->scene, (dio_material){0}, (dio_point){9}, (dio_vec3){1, 1, 1});
    screen s = open_moving_screen(r);
    dio_camera camera = {{0, 0, 1.2}, {0, 0, -2.5}, .fov = 0.6f};
    picture before = draw(r, s, camera);
    for (int frame = 0; frame < 40; frame++) {
        dio_object_set_position(r->scene, stirrer, (dio_point){9, frame / 10.0});
        camera.eye.z -= 0.04;
        picture after = draw(r, s, camera);
        assert_in_picture(&after, mean_step(&before, &after) < 1.5, "frame %d steps by %.2f levels",
                          frame, mean_step(&before, &after));
        before = after;
    }
    picture fresh = draw_once(r, lit_view(SIZE), camera);
    assert_near(mean_light(&before), mean_light(&fresh), 0.1 * mean_light(&fresh));
}

PICTURE_TEST(a_headlight_comes_on_only_in_the_dark) {
    dio_view_desc desc = lit_view(SIZE);
    desc.headlight = true;
    dio_light spot = add_lit_room(r);
    picture with = draw_once(r, desc, INSIDE), without = draw_once(r, lit_view(SIZE), INSIDE);
    assert_same_picture(&with, &without);
    dio_light_destroy(r->scene, spot);
    with = draw_once(r, desc, INSIDE);
    assert_true(mean_light(&with) > 0.1);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(no_sky_reaches_into_a_sealed_room),
        picture_test(bounces_add_up_as_a_geometric_series),
        picture_test(it_reaches_billboards_and_what_is_blended),
        picture_test(a_small_emitter_gives_its_light),
        picture_test(a_lone_ball_looks_as_it_does_under_the_whole_sky),
        picture_test(a_room_stays_sealed_among_countless_things),
        picture_test(a_still_owes_nothing_to_earlier_draws),
        picture_test(it_settles_within_half_a_second),
        picture_test(it_follows_a_light_that_never_stops_changing),
        picture_test(an_unlit_mesh_gives_the_light_that_it_shows),
        picture_test(lights_elsewhere_take_no_bounces_from_a_room),
        picture_test(the_first_picture_after_a_cut_has_its_bounces),
        picture_test(it_holds_steady_on_a_walk),
        picture_test(a_headlight_comes_on_only_in_the_dark),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
