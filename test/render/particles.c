/* Particles, against the equations of motion. */
#include "support/picks.h"

enum { SIZE = 32 };

static const dio_rgb white = {1, 1, 1}, black = {0};

/* One solid white square of 2 pixels, which lives for 10 seconds. */
static dio_emitter_desc lone_particle(rig *r, dio_sprite_desc sprite) {
    sprite.facing = DIO_FACING_CAMERA;
    return (dio_emitter_desc){dio_sprite_create(r->scene, &sprite),
                              .position = {4, 4},
                              .burst = 1,
                              .lifetime = 10,
                              .size = {2, 2},
                              .key_count = 1,
                              .keys = {{0, 1, {1, 1, 1, 1}}}};
}

static screen start(rig *r, dio_emitter_desc desc, dio_emitter *out) {
    dio_emitter made = dio_emitter_create(r->scene, &desc);
    if (out) *out = made;
    return show_pixels(r, SIZE, SIZE);
}

static picture at_time(rig *r, screen s, double time) {
    r->time = time;
    return draw(r, s, pixel_camera(SIZE, SIZE));
}

static void assert_square_at(const picture *p, uint32_t x, uint32_t y) {
    for (uint32_t row = 0; row < SIZE; row++)
        for (uint32_t column = 0; column < SIZE; column++)
            assert_color(p, column, row, column + 1 - x < 2 && SIZE - row - y < 2 ? white : black,
                         0.5);
}

PICTURE_TEST(one_flies_in_a_parabola_and_its_emitter_goes_when_it_dies) {
    dio_emitter_desc desc = lone_particle(r, (dio_sprite_desc){0});
    desc.direction = (dio_vec3){3, 4}, desc.speed = 10, desc.gravity.y = -2;
    dio_emitter emitter;
    screen s = start(r, desc, &emitter);
    picture p = at_time(r, s, 3);
    assert_square_at(&p, 4 + 6 * 3, 4 + 8 * 3 - 3 * 3);
    assert_int_equal(pixels_covered(&p), 0);
    at_time(r, s, 11);
    p = at_time(r, s, 12);
    assert_square_at(&p, 2 * SIZE, 0);
    assert_false(dio_emitter_exists(r->scene, emitter));
}

PICTURE_TEST(drag_brings_it_to_the_speed_of_the_wind) {
    dio_emitter_desc desc = lone_particle(r, (dio_sprite_desc){0});
    desc.speed = 20, desc.drag = 2, desc.wind.x = 2;
    picture p = at_time(r, start(r, desc, NULL), 8);
    assert_square_at(&p, 4 + 2 * 8 - 2 / 2, 4 + 20 / 2);
}

PICTURE_TEST(they_are_left_behind_unless_carried) {
    for (int carried = 0; carried < 2; carried++) {
        rig_new_scene(r), r->time = 0;
        dio_emitter_desc desc = lone_particle(r, (dio_sprite_desc){0});
        desc.parent = dio_object_create(r->scene, &(dio_object_desc){0}), desc.carried = carried;
        screen s = start(r, desc, NULL);
        dio_object_set_position(r->scene, desc.parent, (dio_point){10});
        picture p = at_time(r, s, 1);
        assert_square_at(&p, carried ? 14 : 4, 4);
    }
}

PICTURE_TEST(a_rate_keeps_rate_times_lifetime_alive_and_keys_tint_them) {
    dio_emitter_desc desc = lone_particle(
        r, (dio_sprite_desc){.color = {0.01f, 0.01f, 0.01f}, .blending = DIO_BLENDING_ADDITIVE});
    desc.burst = 0, desc.rate = 25, desc.lifetime = 2;
    desc.key_count = 2, desc.keys[1] = (dio_particle_key){1, 1, {1, 0, 1, 1}};
    picture p = at_time(r, start(r, desc, NULL), 7.02);
    assert_color(&p, 4, SIZE - 4, ((dio_rgb){0.5f, 0.25f, 0.5f}), 2);
}

PICTURE_TEST(a_trail_stays_when_its_emitter_is_given_an_end) {
    dio_emitter_desc desc = lone_particle(r, (dio_sprite_desc){0});
    desc.burst = 0, desc.rate = 1, desc.parent = dio_object_create(r->scene, &(dio_object_desc){0});
    dio_emitter emitter;
    screen s = start(r, desc, &emitter);
    dio_object_set_position(r->scene, desc.parent, (dio_point){14});
    picture before = at_time(r, s, 3.5);
    desc.duration = 3.6f;
    assert_true(dio_emitter_update(r->scene, emitter, &desc));
    picture after = at_time(r, s, 5);
    assert_color(&before, 8, SIZE - 4, white, 0.5);
    assert_same_picture(&after, &before);
}

static picture draw_cloud(rig *r, uint32_t seed, int steps) {
    rig_new_scene(r), r->time = 0;
    dio_emitter_desc desc = lone_particle(r, (dio_sprite_desc){0});
    desc.position = (dio_point){16, 16}, desc.rate = 20, desc.speed = 5, desc.spread = 3,
    desc.turbulence = 2, desc.seed = seed;
    screen s = start(r, desc, NULL);
    for (int step = 1; step < steps; step++) at_time(r, s, 2.0 * step / steps);
    return at_time(r, s, 2);
}

PICTURE_TEST(a_seed_gives_the_same_particles_at_any_frame_rate) {
    picture stepped = draw_cloud(r, 1, 7), direct = draw_cloud(r, 1, 1),
            other = draw_cloud(r, 2, 1);
    assert_same_picture(&stepped, &direct);
    assert_memory_not_equal(other.color, direct.color, pixel_count(&other) * sizeof(pixel));
}

PICTURE_TEST(they_blend_in_order_fade_at_surfaces_and_can_stay_out_of_fog) {
    dio_material_desc glass = {
        .unlit = true, .alpha_mode = DIO_ALPHA_BLEND, .color = {0, 0, 1, 0.5f}};
    add_strip(r, dio_material_create(r->scene, &glass), 0, 8, 5);
    add_strip(r, unlit(r->scene, RED), 8, 16, -1);
    dio_emitter_desc desc = lone_particle(r, (dio_sprite_desc){.soft_distance = 2, .no_fog = true});
    desc.size.x = 40;
    screen s = start(r, desc, NULL);
    picture p = at_time(r, s, 1);
    assert_color(&p, 4, SIZE - 4, ((dio_rgb){0.5f, 0.5f, 1}), 1);
    assert_color(&p, 12, SIZE - 4, ((dio_rgb){1, 0.5f, 0.5f}), 1);
    assert_true(dio_scene_set_fog(r->scene, &(dio_fog){.density = 1, .color = {0, 1, 0}}));
    p = at_time(r, s, 2);
    assert_color(&p, 20, SIZE - 4, white, 1);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(one_flies_in_a_parabola_and_its_emitter_goes_when_it_dies),
        picture_test(drag_brings_it_to_the_speed_of_the_wind),
        picture_test(they_are_left_behind_unless_carried),
        picture_test(a_rate_keeps_rate_times_lifetime_alive_and_keys_tint_them),
        picture_test(a_trail_stays_when_its_emitter_is_given_an_end),
        picture_test(a_seed_gives_the_same_particles_at_any_frame_rate),
        picture_test(they_blend_in_order_fade_at_surfaces_and_can_stay_out_of_fog)};
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
