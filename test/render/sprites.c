/* What a billboard shows: tints, sheets, flip-books and light; and alpha in the distance. */
#include "support/blends.h"
#include "support/marks.h"
#include "support/reflectance.h"

enum { COLUMNS = 3, ROWS = 2, FRAMES = COLUMNS * ROWS };

static const pixel FRAME_COLORS[FRAMES] = {{255, 0, 0, 255},   {0, 255, 0, 255},
                                           {0, 0, 255, 255},   {255, 255, 0, 255},
                                           {0, 255, 255, 255}, {255, 0, 255, 255}};

static dio_sprite_desc make_frames(rig *r, uint32_t cell) {
    uint32_t width = COLUMNS * cell, height = ROWS * cell;
    pixel *texels = rig_allocate(r, width * height, sizeof *texels);
    for (uint32_t i = 0; i < width * height; i++)
        texels[i] = FRAME_COLORS[i / width / cell * COLUMNS + i % width / cell];
    dio_texture_desc frames = {width, height, (uint8_t *)texels};
    return (dio_sprite_desc){dio_texture_create(r->scene, &frames), .columns = COLUMNS,
                             .rows = ROWS};
}

/* A billboard of size 2 fills the view. */
static picture draw_filled(rig *r, uint32_t size) {
    return draw_once(r, plain_view(size, size), swatch_camera());
}

static void check_filled_with(rig *r, uint32_t size, dio_rgb color, double levels) {
    picture p = draw_filled(r, size);
    for (uint32_t i = 0; i < size * size; i++) assert_color(&p, i % size, i / size, color, levels);
}

static void check_frame_at(rig *r, double time, uint32_t frame) {
    r->time = time;
    check_filled_with(r, 4, linear_color(FRAME_COLORS[frame]), 0.5);
}

PICTURE_TEST(texture_sprite_colour_and_tint_multiply) {
    dio_sprite_desc sprite = {one_texel(r->scene, (uint8_t[]){200, 150, 100, 204}), {0.5f, 1, 4}};
    dio_rgba tint = with_alpha(0xff80c0, 0.6f), texel = dio_srgb(0xc89664);
    add_billboard(r->scene, sprite, (dio_billboard_desc){.size = {2, 2}, .tint = tint});
    dio_rgba product = {texel.r * tint.r / 2, texel.g * tint.g, texel.b * tint.b * 4, 0.8f * 0.6f};
    check_filled_with(r, 4, over(product, (dio_rgb){0}), BLEND_LEVELS);
}

static void check_frames(rig *r, uint32_t cell) {
    const uint32_t sizes[] = {64, 16, 7, 3, 1};

    dio_billboard billboard =
        add_billboard(r->scene, make_frames(r, cell), (dio_billboard_desc){.size = {2, 2}});
    for (uint32_t frame = 0; frame <= FRAMES; frame++) {
        dio_billboard_update_many(r->scene, 1, &billboard,
                                  &(dio_billboard_arrays){.frames = &frame});
        for (size_t i = 0; i < COUNT_OF(sizes); i++)
            check_filled_with(r, sizes[i], linear_color(FRAME_COLORS[frame % FRAMES]), 1);
    }
}

PICTURE_TEST(frames_are_in_reading_order_and_never_bleed) {
    check_frames(r, 16);
}

PICTURE_TEST(frames_that_do_not_halve_evenly_never_bleed) {
    const uint32_t cells[] = {20, 25, 100};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        rig_new_scene(r);
        check_frames(r, cells[i]);
    }
}

/* Stripes 4 texels apart are half white, so far away they are an even half grey. */
PICTURE_TEST(frames_that_do_not_halve_evenly_do_not_shimmer) {
    enum { CELL = 75, VIEW = 16 };
    uint8_t(*texels)[2 * CELL][4] = rig_allocate(r, CELL, sizeof *texels);
    for (int y = 0; y < CELL; y++)
        for (int x = 0; x < 2 * CELL; x++)
            memcpy(texels[y][x], x % 4 < 2 ? "\377\377\377\377" : "\0\0\0\377", 4);
    dio_texture stripes =
        dio_texture_create(r->scene, &(dio_texture_desc){2 * CELL, CELL, texels[0][0]});
    dio_billboard one = add_billboard(
        r->scene, (dio_sprite_desc){stripes, .facing = DIO_FACING_CAMERA, .columns = 2},
        (dio_billboard_desc){.size = {9, 9}});
    for (int step = 0; step < 8; step++) {
        dio_billboard_set_position(r->scene, one, (dio_point){8 + step / 8.0, 8, 0});
        picture p = draw_once(r, plain_view(VIEW, VIEW), pixel_camera(VIEW, VIEW));
        for (uint32_t x = 6; x < 11; x++) assert_color(&p, x, 8, ((dio_rgb){0.5f, 0.5f, 0.5f}), 8);
    }
}

static void add_flip_book(rig *r, bool once, double start_time) {
    dio_sprite_desc sprite = make_frames(r, 4);
    sprite.frame_count = 5;
    sprite.frames_per_second = 24;
    sprite.once = once;
    add_billboard(r->scene, sprite,
                  (dio_billboard_desc){.size = {2, 2}, .frame = 1, .start_time = start_time});
}

PICTURE_TEST(a_flip_book_loops_from_its_start_time) {
    add_flip_book(r, false, 2.3);
    for (uint32_t i = 0; i < 12; i++) check_frame_at(r, 2.3 + (i + 0.5) / 24, (1 + i) % 5);
}

PICTURE_TEST(a_flip_book_keeps_time_after_days) {
    const uint32_t days[] = {1, 9, 60, 400};
    add_flip_book(r, false, 0);
    check_frame_at(r, 0, 1);
    for (size_t day = 0; day < COUNT_OF(days); day++)
        for (uint32_t i = 0; i < 3; i++) {
            uint32_t steps = days[day] * 86400 * 24 + i;
            check_frame_at(r, (steps + 0.5) / 24, (1 + steps) % 5);
        }
}

PICTURE_TEST(a_flip_book_played_once_waits_plays_and_stays_on_its_last_frame) {
    const double starts[] = {10, 30 * 86400.0 + 0.3};
    for (size_t start = 0; start < COUNT_OF(starts); start++) {
        rig_new_scene(r);
        add_flip_book(r, true, starts[start]);
        check_frame_at(r, starts[start] - 5, 1);
        for (uint32_t i = 0; i < 7; i++)
            check_frame_at(r, starts[start] + (i + 0.5) / 24, MIN(1 + i, 4));
        for (int power = 0; power < 8; power++)
            check_frame_at(r, starts[start] + pow(10, power), 4);
    }
}

PICTURE_TEST(only_a_lit_sprite_answers_to_light) {
    dio_sprite_desc desc = {.color = {0.8f, 0.4f, 0.2f}};
    dio_sprite sprite = dio_sprite_create(r->scene, &desc);
    dio_billboard_create(r->scene, &(dio_billboard_desc){sprite, .size = {2, 2}});
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    check_filled_with(r, 8, desc.color, 1);

    desc.lit = true;
    dio_sprite_update(r->scene, sprite, &desc);
    check_filled_with(r, 8, (dio_rgb){0}, 0);

    dio_rgb half = {0.5f, 0.5f, 0.5f};
    dio_scene_set_daylight(r->scene,
                           &(dio_daylight){.zenith = half, .horizon = half, .ground = half});
    check_filled_with(r, 8, (dio_rgb){0.4f, 0.2f, 0.1f}, 6);
}

PICTURE_TEST(a_lit_sprite_is_brighter_toward_the_sun_or_a_light) {
    add_billboard(r->scene, (dio_sprite_desc){.lit = true}, (dio_billboard_desc){.size = {2, 2}});
    light_by_sun_alone(r->scene, (lighting){.to_light = {1, 0, 0.3}, .light = {2, 2, 2}});
    picture p = draw_filled(r, 16);
    assert_in_picture(&p, light_at(&p, 14, 8) > 1.5 * light_at(&p, 1, 8),
                      "the sun is to the right");
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    dio_light_create(r->scene, &(dio_light_desc){.position = {-10, 0, 3}, .intensity = 200});
    p = draw_filled(r, 16);
    assert_in_picture(&p, light_at(&p, 1, 8) > 1.5 * light_at(&p, 14, 8),
                      "the lamp is to the left");
}

PICTURE_TEST(a_cut_out_is_solid_from_its_cutoff_up) {
    pixel ramp[16];
    for (int i = 0; i < 16; i++) ramp[i] = (pixel){0, 255, 0, (uint8_t)(16 * i + 8)};
    dio_sprite_desc sprite = {
        dio_texture_create(r->scene, &(dio_texture_desc){16, 1, (uint8_t *)ramp}),
        .blending = DIO_BLENDING_CUTOUT, .alpha_cutoff = 0.25f};
    dio_billboard billboard = add_billboard(r->scene, sprite, (dio_billboard_desc){.size = {2, 2}});
    picture p = draw_filled(r, 16);
    for (uint32_t x = 0; x < 16; x++) {
        assert_color(&p, x, 8, ((dio_rgb){0, x >= 4, 0}), 1);
        assert_int_equal(p.ids[place_of(&p, x, 8)], x >= 4 ? id_of(billboard) : 0);
    }
}

enum { LEAVES_SIZE = 512 };

/* White leaves four texels wide on 30% of the picture, and see-through black between them. */
static dio_texture make_leaves(rig *r) {
    pixel *texels = rig_allocate(r, LEAVES_SIZE * LEAVES_SIZE, sizeof *texels);
    enum { ACROSS = LEAVES_SIZE / 4 };
    const uint32_t *ranks = shuffled(r, ACROSS * ACROSS, 12);
    for (uint32_t i = 0; i < LEAVES_SIZE * LEAVES_SIZE; i++)
        if (ranks[i / LEAVES_SIZE / 4 * ACROSS + i % LEAVES_SIZE / 4] < ACROSS * ACROSS * 3 / 10)
            texels[i] = (pixel){255, 255, 255, 255};
    return dio_texture_create(r->scene,
                              &(dio_texture_desc){LEAVES_SIZE, LEAVES_SIZE, (uint8_t *)texels});
}

static void add_leaves(rig *r, bool as_mesh, bool cut_out, float cutoff) {
    dio_material_desc material = {.color_map.texture = make_leaves(r),
                                  .alpha_mode = cut_out ? DIO_ALPHA_MASK : DIO_ALPHA_BLEND,
                                  .alpha_cutoff = cutoff,
                                  .unlit = true};
    dio_sprite_desc sprite = {material.color_map.texture,
                              .blending = cut_out ? DIO_BLENDING_CUTOUT : DIO_BLENDING_ALPHA,
                              .alpha_cutoff = cutoff};
    if (as_mesh)
        add_swatch(r->scene, swatch_mesh(), material);
    else
        add_billboard(r->scene, sprite, (dio_billboard_desc){.size = {2, 2}});
}

static void check_leaves_cover_their_share(rig *r, double least, double most) {
    const uint32_t sizes[] = {512, 90, 64, 23, 16};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        picture p = draw_filled(r, sizes[i]);
        double share = light_in_picture(&p) / (double)pixel_count(&p);
        assert_in_picture(&p, share >= least && share <= most, "at %u pixels they cover %.3f",
                          sizes[i], share);
    }
}

PICTURE_TEST(a_cut_out_billboard_does_not_thin_with_distance) {
    add_leaves(r, false, true, 0);
    check_leaves_cover_their_share(r, 0.22, 0.38);
}

PICTURE_TEST(a_cut_out_mesh_does_not_thin_with_distance) {
    add_leaves(r, true, true, 0);
    check_leaves_cover_their_share(r, 0.22, 0.38);
}

PICTURE_TEST(cut_outs_keep_their_cover_at_other_cutoffs) {
    for (int i = 0; i < 4; i++) {
        rig_new_scene(r);
        add_leaves(r, i % 2, true, i < 2 ? 0.3f : 0.7f);
        check_leaves_cover_their_share(r, 0.2, 0.4);
    }
}

PICTURE_TEST(blended_leaves_keep_their_average_with_distance) {
    for (int as_mesh = 0; as_mesh < 2; as_mesh++) {
        rig_new_scene(r);
        add_leaves(r, as_mesh, false, 0);
        check_leaves_cover_their_share(r, 0.28, 0.32);
    }
}

/* White leaves on white: any black that filtering lets in from the empty texels shows. */
PICTURE_TEST(empty_texels_leave_no_dark_fringe) {
    const uint32_t sizes[] = {300, 90, 16};
    for (int i = 0; i < 4; i++) {
        rig_new_scene(r);
        add_leaves(r, i % 2, i / 2, 0);
        add_wall(r->scene, unlit(r->scene, WHITE), (dio_point){-2, -2, -1}, (dio_point){2, 2, -1});
        for (size_t size = 0; size < COUNT_OF(sizes); size++)
            check_filled_with(r, sizes[size], (dio_rgb){1, 1, 1}, 2);
        picture near =
            draw_once(r, plain_view(48, 48), (dio_camera){.eye = {0, 0, 5}, .ortho_height = 0.05f});
        assert_in_picture(&near, light_in_picture(&near) > 0.99 * 48 * 48,
                          "magnified edges are dark");
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(texture_sprite_colour_and_tint_multiply),
        picture_test(frames_are_in_reading_order_and_never_bleed),
        picture_test(frames_that_do_not_halve_evenly_never_bleed),
        picture_test(frames_that_do_not_halve_evenly_do_not_shimmer),
        picture_test(a_flip_book_loops_from_its_start_time),
        picture_test(a_flip_book_keeps_time_after_days),
        picture_test(a_flip_book_played_once_waits_plays_and_stays_on_its_last_frame),
        picture_test(only_a_lit_sprite_answers_to_light),
        picture_test(a_lit_sprite_is_brighter_toward_the_sun_or_a_light),
        picture_test(a_cut_out_is_solid_from_its_cutoff_up),
        picture_test(a_cut_out_billboard_does_not_thin_with_distance),
        picture_test(a_cut_out_mesh_does_not_thin_with_distance),
        picture_test(cut_outs_keep_their_cover_at_other_cutoffs),
        picture_test(blended_leaves_keep_their_average_with_distance),
        picture_test(empty_texels_leave_no_dark_fringe),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
