/* Render targets, and pictures laid over others. */
#include "support/picture.h"
#include "support/props.h"

enum { SIZE = 32, SECOND_LAYER = 2, THIRD_LAYER = 4 };

static const dio_rgb red = {1, 0, 0}, green = {0, 1, 0}, blue = {0, 0, 1}, black = {0};

static dio_object on_layers(rig *r, dio_object object, uint32_t layers) {
    assert_true(dio_object_set_layers(r->scene, object, layers));
    return object;
}

/* For swatch_camera: red at the top left, green at the bottom right. Returns the red. */
static dio_object add_pattern(rig *r) {
    add_wall(r->scene, unlit(r->scene, GREEN), (dio_point){0, -1}, (dio_point){1, 0});
    return add_wall(r->scene, unlit(r->scene, RED), (dio_point){-1, 0}, (dio_point){0, 1});
}

static void assert_pattern(rig *r, screen s, dio_rgb top_left) {
    picture p = read_screen(r, s);
    assert_color(&p, p.width / 4, p.height / 4, top_left, 1);
    assert_color(&p, 3 * p.width / 4, 3 * p.height / 4, green, 1);
    assert_color(&p, 3 * p.width / 4, p.height / 4, black, 1);
}

static dio_object add_monitor(rig *r, dio_texture shown, uint32_t layers) {
    return on_layers(r,
                     add_swatch(r->scene, swatch_mesh(),
                                (dio_material_desc){.color_map = {shown}, .unlit = true}),
                     layers);
}

static dio_draw draw_of(screen s) {
    return (dio_draw){s.view, swatch_camera()};
}

static screen open_into(rig *r, dio_texture target, uint32_t layers) {
    dio_view_desc desc = plain_view(SIZE, SIZE);
    desc.target = target;
    desc.layers = layers;
    return open_screen(r, desc);
}

PICTURE_TEST(a_chain_of_targets_shows_this_frame_in_whatever_order_it_is_listed) {
    dio_object corner = add_pattern(r);
    dio_texture first = dio_texture_create_target(r->scene, "first"),
                second = dio_texture_create_target(r->scene, NULL);
    add_monitor(r, first, SECOND_LAYER);
    add_monitor(r, second, THIRD_LAYER);
    screen last = open_into(r, (dio_texture){0}, THIRD_LAYER);
    dio_draw draws[] = {draw_of(last), draw_of(open_into(r, second, SECOND_LAYER)),
                        draw_of(open_into(r, first, DIO_DEFAULT_LAYER))};
    rig_commit(r);
    assert_true(dio_view_draw_many(r->engine, 3, draws));
    assert_pattern(r, last, red);

    dio_object_set_material(r->scene, corner, unlit(r->scene, BLUE));
    rig_commit(r);
    assert_true(dio_view_draw_many(r->engine, 3, draws));
    assert_pattern(r, last, blue);
}

PICTURE_TEST(a_target_is_black_until_drawn_and_follows_its_view_in_size) {
    add_pattern(r);
    dio_texture target = dio_texture_create_target(r->scene, NULL);
    add_monitor(r, target, SECOND_LAYER);
    screen source = open_into(r, target, DIO_DEFAULT_LAYER),
           shown = open_into(r, (dio_texture){0}, SECOND_LAYER);
    picture before = draw(r, shown, swatch_camera());
    assert_color(&before, SIZE / 4, SIZE / 4, black, 1);
    const uint32_t widths[] = {SIZE, 300, 10};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        dio_view_desc desc;
        assert_true(dio_view_get(r->engine, source.view, &desc));
        desc.width = desc.height = widths[i];
        assert_true(dio_view_update(r->engine, source.view, &desc));
        draw(r, source, swatch_camera());
        draw(r, shown, swatch_camera());
        assert_pattern(r, shown, red);
    }
    close_screen(r, source);
    draw(r, shown, swatch_camera());
    assert_pattern(r, shown, red);
}

PICTURE_TEST(a_billboard_shows_a_target_and_a_temporal_view_sees_it_change) {
    add_pattern(r);
    dio_texture target = dio_texture_create_target(r->scene, NULL);
    dio_sprite sprite =
        dio_sprite_create(r->scene, &(dio_sprite_desc){target, .layers = SECOND_LAYER});
    dio_billboard_create(r->scene, &(dio_billboard_desc){sprite, .size = {2, 2}});
    dio_view_desc desc = plain_view(SIZE, SIZE);
    desc.temporal = true;
    desc.layers = SECOND_LAYER;
    screen shown = open_screen(r, desc);
    dio_draw draws[] = {draw_of(shown), draw_of(open_into(r, target, DIO_DEFAULT_LAYER))};
    rig_commit(r);
    do assert_true(dio_view_draw_many(r->engine, 2, draws));
    while (dio_view_is_refining(r->engine, shown.view));
    assert_pattern(r, shown, red);

    draws[1].camera.up = (dio_vec3){0, -1, 0};
    for (int i = 0; i < 2; i++) assert_true(dio_view_draw_many(r->engine, 2, draws));
    picture turned = read_screen(r, shown);
    assert_color(&turned, SIZE / 4, SIZE / 4, green, 1);
}

PICTURE_TEST(a_cycle_of_targets_is_refused_and_draws_nothing) {
    add_pattern(r);
    dio_texture first = dio_texture_create_target(r->scene, NULL),
                second = dio_texture_create_target(r->scene, NULL);
    add_monitor(r, first, SECOND_LAYER);
    add_monitor(r, second, THIRD_LAYER);
    screen bystander = open_into(r, (dio_texture){0}, DIO_DEFAULT_LAYER);
    draw(r, bystander, swatch_camera());
    dio_draw draws[] = {{bystander.view, {.eye = {0, 0, -5}}},
                        draw_of(open_into(r, first, THIRD_LAYER)),
                        draw_of(open_into(r, second, SECOND_LAYER))};
    assert_refused(r, dio_view_draw_many(r->engine, 3, draws), DIO_ERROR_ARGUMENT);
    assert_contains(r->last_error.message, "a cycle of targets");

    draws[1] = draw_of(open_into(r, first, 0));
    assert_refused(r, dio_view_draw_many(r->engine, 2, draws), DIO_ERROR_ARGUMENT);
    assert_contains(r->last_error.message, "sees its own target");

    draws[1] = draw_of(open_into(r, second, DIO_DEFAULT_LAYER));
    assert_refused(r, dio_view_draw_many(r->engine, 3, draws), DIO_ERROR_ARGUMENT);
    assert_contains(r->last_error.message, "the same target");

    draws[1].camera.fov = -1;
    assert_refused(r, dio_view_draw_many(r->engine, 2, draws), DIO_ERROR_ARGUMENT);
    draws[1] = draws[0];
    assert_refused(r, dio_view_draw_many(r->engine, 2, draws), DIO_ERROR_ARGUMENT);
    assert_refused(r, dio_view_draw_many(r->engine, DIO_MAX_DRAWS + 1, draws), DIO_ERROR_LIMIT);
    assert_pattern(r, bystander, red);
}

PICTURE_TEST(only_a_live_target_can_be_drawn_into) {
    const uint8_t texel[4] = {0};
    dio_texture plain = dio_texture_create(r->scene, &(dio_texture_desc){1, 1, texel}),
                gone = dio_texture_create_target(r->scene, NULL);
    dio_camera camera = swatch_camera();
    screen s = open_into(r, gone, 0);
    draw(r, s, camera);
    dio_texture_destroy(r->scene, gone);
    rig_commit(r);
    assert_refused(r, dio_view_draw(r->engine, s.view, &camera), DIO_ERROR_STALE_ID);
    assert_refused(r, dio_view_draw(r->engine, open_into(r, plain, 0).view, &camera),
                   DIO_ERROR_STALE_ID);
}

PICTURE_TEST(pictures_are_laid_over_a_view_in_order_by_their_alpha_and_clipped) {
    add_pattern(r);
    dio_view_desc desc = plain_view(2 * SIZE, SIZE);
    desc.background_color = (dio_rgba){0, 0, 1, 1};
    screen window = open_screen(r, desc);
    desc = plain_view(SIZE, SIZE);
    screen opaque = open_screen(r, desc);
    desc.background = DIO_BACKGROUND_TRANSPARENT;
    screen clear = open_screen(r, desc);
    rig_commit(r);
    const dio_draw draws[] = {{opaque.view, swatch_camera(), window.view, -8, 0},
                              {clear.view, swatch_camera(), window.view, 16, 8}};
    assert_true(dio_view_draw_many(r->engine, 2, draws));
    picture p = read_screen(r, window);
    assert_color(&p, 7, 15, red, 1);
    assert_color(&p, 8, 15, black, 1);
    assert_color(&p, 16, 23, red, 1);
    assert_color(&p, 16, 24, green, 1);
    assert_color(&p, 24, 24, blue, 1);
    assert_color(&p, 47, 31, green, 1);
    assert_color(&p, 48, 31, blue, 1);
    assert_int_equal(pixels_covered(&p), 0);
    assert_pattern(r, opaque, red);
}

PICTURE_TEST(insets_reach_targets_and_linear_colour_and_outlast_a_pick) {
    dio_object corner = add_pattern(r);
    dio_texture target = dio_texture_create_target(r->scene, NULL);
    add_monitor(r, target, SECOND_LAYER);
    dio_view_desc desc = plain_view(SIZE, SIZE);
    desc.tonemap = DIO_TONEMAP_LINEAR;
    desc.layers = DIO_DEFAULT_LAYER;
    desc.exposure = 1;
    screen inset = open_screen(r, desc), shown = open_into(r, (dio_texture){0}, SECOND_LAYER);
    desc.layers = THIRD_LAYER;
    desc.target = target;
    screen base = open_screen(r, desc);
    const dio_draw draws[] = {
        draw_of(shown), draw_of(base), {inset.view, swatch_camera(), base.view}};
    rig_commit(r);
    assert_true(dio_view_draw_many(r->engine, 3, draws));
    assert_pattern(r, shown, red);
    dio_rgba *colors = rig_allocate(r, (size_t)SIZE * SIZE, sizeof *colors);
    assert_true(dio_view_read_linear(r->engine, base.view, colors));
    assert_near(colors[0].r, 2, 0.01);

    dio_object_set_material(r->scene, corner, unlit(r->scene, BLUE));
    draw(r, inset, swatch_camera());
    assert_true(dio_view_pick(r->engine, base.view, &(dio_pick_desc){0}, &(dio_pick){0}));
    assert_pattern(r, base, red);
    draw(r, shown, swatch_camera());
    assert_pattern(r, shown, red);
}

/* At full detail the balls have more meshlets than a first draw's lists hold. */
PICTURE_TEST(an_inset_that_ran_short_is_drawn_again_before_its_base_is_read) {
    enum { SIDE = 200 };
    dio_mesh ball = dio_mesh_sphere(r->scene, 0.6f);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            dio_object_create(r->scene, &(dio_object_desc){ball, .position = {x, y}});
    screen base = open_screen(r, plain_view(SIZE, SIZE)),
           inset = open_screen(r, exact_view(SIZE, SIZE));
    rig_commit(r);
    assert_true(dio_view_draw_many(r->engine, 1,
                                   &(dio_draw){inset.view, pixel_camera(SIDE, SIDE), base.view}));
    picture composed = read_screen(r, base), own = read_screen(r, inset);
    assert_false(own.stats.detail_reduced);
    assert_memory_equal(composed.color, own.color, pixel_count(&own) * sizeof(pixel));
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_chain_of_targets_shows_this_frame_in_whatever_order_it_is_listed),
        picture_test(a_target_is_black_until_drawn_and_follows_its_view_in_size),
        picture_test(a_billboard_shows_a_target_and_a_temporal_view_sees_it_change),
        picture_test(a_cycle_of_targets_is_refused_and_draws_nothing),
        picture_test(only_a_live_target_can_be_drawn_into),
        picture_test(pictures_are_laid_over_a_view_in_order_by_their_alpha_and_clipped),
        picture_test(insets_reach_targets_and_linear_colour_and_outlast_a_pick),
        picture_test(an_inset_that_ran_short_is_drawn_again_before_its_base_is_read),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
