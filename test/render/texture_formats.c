/* Compressed and floating-point textures, and the program's own mipmaps. The driver's decoders and
 * ours check each other. */
#include "base/half.h"
#include "support/picture.h"
#include "support/props.h"

enum { SIZE = 30 }; /* which cuts the last blocks */

static dio_texture_desc random_texture(rig *r, dio_texture_format format, bool linear,
                                       uint32_t levels) {
    dio_texture_desc desc = {SIZE, SIZE, .linear = linear, .format = format, .level_count = levels};
    uint8_t *bytes = rig_allocate(r, dio_texture_size(&desc), 1);
    uint64_t seed = format;
    for (size_t i = 0; i < dio_texture_size(&desc); i++)
        bytes[i] = (uint8_t)random_below(&seed, 256);
    for (size_t i = 0; format == DIO_TEXTURE_RGBA16F && i < dio_texture_size(&desc) / 2; i++)
        ((uint16_t *)bytes)[i] = half_of_float(random_unit(&seed));
    desc.pixels = bytes;
    return desc;
}

static void add_textured(rig *r, const dio_texture_desc *desc, dio_alpha_mode mode,
                         dio_filter filter) {
    dio_map map = {dio_texture_create(r->scene, desc),
                   {.magnify = filter, .minify = filter, .mipmaps = DIO_MIPMAPS_NEAREST}};
    add_swatch(r->scene, swatch_mesh(),
               (dio_material_desc){.color_map = map, .unlit = true, .alpha_mode = mode});
}

static void assert_shows(const picture *p, const dio_rgba *colors, bool blended, double levels) {
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        dio_rgba c = colors[i];
        float a = blended ? c.a : 1;
        dio_rgb lit = {fmaxf(c.r * a, 0), fmaxf(c.g * a, 0), fmaxf(c.b * a, 0)};
        assert_color(p, i % SIZE, i / SIZE, lit, levels);
    }
}

static picture draw_traced(rig *r) {
    dio_engine *tracer = dio_trace_create(NULL);
    if (!tracer) return (picture){0};
    dio_view_desc desc = plain_view(SIZE, SIZE);
    dio_view view = dio_view_create(tracer, &desc);
    dio_camera camera = swatch_camera();
    picture p = {r, SIZE, SIZE, rig_allocate(r, SIZE * SIZE, sizeof(pixel))};
    assert_true(dio_engine_apply(tracer, dio_scene_snapshot(r->scene)) &&
                dio_view_draw(tracer, view, &camera) &&
                dio_view_read_color(tracer, view, (uint8_t *)p.color));
    dio_engine_destroy(tracer);
    return p;
}

/* Decoders of BC1 to BC5 may differ by a few codes, and a code of dark linear data is 13 levels. */
PICTURE_TEST(both_engines_show_every_format_as_it_decodes) {
    dio_rgba *colors = rig_allocate(r, SIZE * SIZE, sizeof *colors);
    for (uint32_t i = 0; i < 4 * (DIO_TEXTURE_BC7 + 1); i++) {
        dio_texture_format format = i / 4;
        bool blended = i % 2,
             linear = format == DIO_TEXTURE_BC4 || format == DIO_TEXTURE_BC5 ? blended : false;
        dio_texture_desc desc = random_texture(r, format, linear, i & 2);
        assert_true(dio_texture_decode(&desc, colors));
        rig_new_scene(r);
        add_textured(r, &desc, blended ? DIO_ALPHA_BLEND : DIO_ALPHA_OPAQUE, DIO_FILTER_NEAREST);
        picture p = draw_once(r, plain_view(SIZE, SIZE), swatch_camera()), traced = draw_traced(r);
        assert_shows(&p, colors, blended,
                     linear                                                   ? 13
                     : format >= DIO_TEXTURE_BC1 && format <= DIO_TEXTURE_BC3 ? 8
                                                                              : 2);
        if (traced.color) assert_shows(&traced, colors, blended, 1);
    }
}

PICTURE_TEST(the_programs_own_mipmaps_are_the_ones_shown) {
    /* A BC1 block of one 5:6:5 colour for each level of 16 x 16 that is one block, from 4 x 4. */
    uint16_t blocks[16 + 4 + 3][4] = {[20] = {0xF800}, [21] = {0x07E0}, [22] = {0x001F}};
    const dio_rgb expected[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    add_textured(r,
                 &(dio_texture_desc){16, 16, (uint8_t *)blocks, .format = DIO_TEXTURE_BC1_OPAQUE,
                                     .level_count = 5},
                 DIO_ALPHA_OPAQUE, DIO_FILTER_LINEAR);
    for (uint32_t i = 0; i < 3; i++) {
        picture p = draw_once(r, plain_view(4 >> i, 4 >> i), swatch_camera());
        assert_color(&p, 0, 0, expected[i], 1);
    }
}

PICTURE_TEST(half_floats_hold_light_above_one) {
    uint16_t texel[] = {half_of_float(4), half_of_float(2), half_of_float(1), half_of_float(0.5f)};
    add_textured(r, &(dio_texture_desc){1, 1, (uint8_t *)texel, .format = DIO_TEXTURE_RGBA16F},
                 DIO_ALPHA_BLEND, DIO_FILTER_LINEAR);
    dio_view_desc dark = plain_view(SIZE, SIZE);
    dark.exposure = -2;
    picture p = draw_once(r, dark, swatch_camera());
    assert_color(&p, 9, 9, ((dio_rgb){0.5f, 0.25f, 0.125f}), 1);
}

PICTURE_TEST(a_normal_map_of_two_channels_lights_as_one_of_three) {
    const uint8_t block[16] = {204, 204, [8] = 128, 128},
                  texel[] = {204, 128, 230, 255}; /* 0.6, 0, 0.8 */
    const dio_texture_desc maps[] = {
        {4, 4, block, true, .format = DIO_TEXTURE_BC5, .level_count = 1}, {1, 1, texel, true}};
    picture drawn[2];
    for (int i = 0; i < 2; i++) {
        rig_new_scene(r);
        add_swatch(r->scene, swatch_mesh(),
                   (dio_material_desc){.normal_map = {dio_texture_create(r->scene, &maps[i])},
                                       .roughness = 1});
        drawn[i] = draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
    }
    assert_like_picture(&drawn[0], &drawn[1], (leeway){.levels = 1});
}

static uint64_t texture_bytes(rig *r) {
    dio_streaming now;
    rig_commit(r);
    assert_true(dio_vulkan_streaming(r->engine, &now));
    return now.texture_bytes;
}

PICTURE_TEST(a_texture_with_alpha_has_one_image_unless_it_is_used_both_ways) {
    const uint8_t red_and_clear_green[2][4] = {{255, 0, 0, 255}, {0, 255, 0, 0}};
    const uint64_t one_image = 4 * (4 + 1);
    dio_texture_desc checks = make_checks(r, 2, 1, red_and_clear_green);
    dio_material_desc desc = {.color_map = {dio_texture_create(r->scene, &checks)},
                              .unlit = true,
                              .alpha_mode = DIO_ALPHA_BLEND};
    assert_int_equal(texture_bytes(r), one_image);
    dio_object swatch = add_swatch(r->scene, swatch_mesh(), desc);
    assert_int_equal(texture_bytes(r), one_image);
    picture blended = draw_once(r, plain_view(1, 1), swatch_camera());
    assert_color(&blended, 0, 0, ((dio_rgb){0.5f}), 1);

    desc.alpha_mode = DIO_ALPHA_OPAQUE;
    dio_object_set_material(r->scene, swatch, dio_material_create(r->scene, &desc));
    assert_int_equal(texture_bytes(r), 2 * one_image);
    picture opaque = draw_once(r, plain_view(1, 1), swatch_camera());
    assert_color(&opaque, 0, 0, ((dio_rgb){0.5f, 0.5f}), 1);
}

PICTURE_TEST(a_bad_format_or_count_of_levels_is_refused) {
    dio_texture_desc desc = {4, 2, (uint8_t[64]){0}, .format = DIO_TEXTURE_BC7, .level_count = 3};
    assert_int_equal(dio_texture_size(&desc), 3 * 16);
    desc.level_count = 4;
    assert_refused(r, !dio_is_null(dio_texture_create(r->scene, &desc)), DIO_ERROR_ARGUMENT);
    assert_contains(r->last_error.message, "level_count is 4, but 4 x 2 has only 3 levels");
    desc.level_count = 1, desc.format++;
    assert_refused(r, !dio_is_null(dio_texture_create(r->scene, &desc)), DIO_ERROR_ARGUMENT);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(both_engines_show_every_format_as_it_decodes),
        picture_test(the_programs_own_mipmaps_are_the_ones_shown),
        picture_test(half_floats_hold_light_above_one),
        picture_test(a_normal_map_of_two_channels_lights_as_one_of_three),
        picture_test(a_texture_with_alpha_has_one_image_unless_it_is_used_both_ways),
        picture_test(a_bad_format_or_count_of_levels_is_refused),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
