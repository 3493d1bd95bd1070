/* Texture coordinates, transforms, wrapping, filtering and mipmaps. */
#include "support/picture.h"
#include "support/props.h"

enum { SIZE = 48, TEXELS = 4 };

static pixel texel_at(int x, int y) {
    return (pixel){(uint8_t)(40 + 70 * x), (uint8_t)(40 + 70 * y), (x + y) % 2 ? 255 : 60, 255};
}

static dio_texture make_chart(rig *r) {
    pixel texels[TEXELS * TEXELS];
    for (int i = 0; i < TEXELS * TEXELS; i++) texels[i] = texel_at(i % TEXELS, i / TEXELS);
    return dio_texture_create(r->scene, &(dio_texture_desc){TEXELS, TEXELS, (uint8_t *)texels});
}

static int wrapped(int i, dio_wrap wrap) {
    if (wrap == DIO_WRAP_CLAMP) return MIN(MAX(i, 0), TEXELS - 1);
    int period = wrap == DIO_WRAP_MIRROR ? 2 * TEXELS : TEXELS;
    i = (i % period + period) % period;
    return i < TEXELS ? i : period - 1 - i;
}

/* The chart at a place in texels, decoded and then filtered. */
static dio_rgb sample_chart(dio_sampler sampler, dio_vec2 at) {
    if (sampler.magnify == DIO_FILTER_NEAREST)
        at = (dio_vec2){floorf(at.x) + 0.5f, floorf(at.y) + 0.5f};
    dio_rgb sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        int x = (int)floorf(at.x - 0.5f) + corner % 2, y = (int)floorf(at.y - 0.5f) + corner / 2;
        float weight = (1 - fabsf(at.x - 0.5f - (float)x)) * (1 - fabsf(at.y - 0.5f - (float)y));
        dio_rgb c = linear_color(texel_at(wrapped(x, sampler.wrap_u), wrapped(y, sampler.wrap_v)));
        sum = (dio_rgb){sum.r + weight * c.r, sum.g + weight * c.g, sum.b + weight * c.b};
    }
    return sum;
}

/* In texels. KHR_texture_transform turns coordinates counter-clockwise, and v points down. */
static dio_vec2 transformed(dio_map map, uint32_t x, uint32_t y) {
    float u = ((float)x + 0.5f) / SIZE * map.scale.x, v = ((float)y + 0.5f) / SIZE * map.scale.y;
    float c = cosf(map.rotation), s = sinf(map.rotation);
    return (dio_vec2){TEXELS * (c * u + s * v + map.offset.x),
                      TEXELS * (c * v - s * u + map.offset.y)};
}

static bool is_between_texels(dio_vec2 at) {
    return fabsf(at.x - roundf(at.x)) < 0.01f || fabsf(at.y - roundf(at.y)) < 0.01f;
}

static picture draw_map(rig *r, dio_mesh_desc mesh, dio_map map) {
    dio_material_desc material = {.color_map = map, .unlit = true};
    dio_object swatch = add_swatch(r->scene, mesh, material);
    picture p = draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
    dio_object_destroy(r->scene, swatch);
    return p;
}

/* Samplers keep eight bits of the position on each axis, which is worth most levels in the dark. */
static double filtering_error(dio_rgb color) {
    double darkest = fminf(color.r, fminf(color.g, color.b));
    return srgb_level(darkest) - srgb_level(darkest - 2.0 / 256);
}

static void check_chart(rig *r, dio_mesh_desc mesh, dio_map map) {
    map.texture = make_chart(r);
    picture p = draw_map(r, mesh, map);
    bool filtered = map.sampler.magnify == DIO_FILTER_LINEAR;
    for (uint32_t y = 0; y < SIZE; y++) {
        for (uint32_t x = 0; x < SIZE; x++) {
            dio_vec2 at = transformed(map, x, y);
            dio_rgb expected = sample_chart(map.sampler, at);
            if (!is_between_texels(at))
                assert_color(&p, x, y, expected, 1 + (filtered ? filtering_error(expected) : 0));
        }
    }
}

PICTURE_TEST(coordinates_start_at_the_top_left_of_the_texture) {
    check_chart(r, swatch_mesh(),
                (dio_map){.scale = {1, 1}, .sampler.magnify = DIO_FILTER_NEAREST});
}

PICTURE_TEST(srgb_is_decoded_before_filtering) {
    check_chart(r, swatch_mesh(), (dio_map){.scale = {1, 1}});
}

PICTURE_TEST(a_linear_texture_is_not_decoded) {
    dio_texture_desc texel = {1, 1, (uint8_t[]){51, 102, 204, 255}, .linear = true};
    picture p = draw_map(r, swatch_mesh(), (dio_map){dio_texture_create(r->scene, &texel)});
    assert_color(&p, 9, 9, ((dio_rgb){0.2f, 0.4f, 0.8f}), 1);
}

PICTURE_TEST(each_axis_repeats_clamps_or_mirrors_under_either_filter) {
    for (int i = 0; i < 18; i++) {
        dio_sampler sampler = {.wrap_u = i % 3, .wrap_v = i / 3 % 3, .magnify = i / 9};
        check_chart(r, swatch_mesh(),
                    (dio_map){.sampler = sampler, .offset = {-1.3f, -0.8f}, .scale = {3.5f, 3}});
    }
}

PICTURE_TEST(coordinates_are_scaled_then_rotated_then_offset) {
    check_chart(r, swatch_mesh(),
                (dio_map){.offset = {0.2f, -0.35f}, .scale = {1.5f, -0.7f}, .rotation = 0.5f});
}

PICTURE_TEST(a_map_can_read_the_second_set_of_coordinates) {
    dio_mesh_desc mesh = swatch_mesh();
    const dio_vec2 *upright = mesh.uvs[0], turned[] = {{1, 0}, {0, 0}, {0, 1}, {1, 1}};
    mesh.uvs[1] = turned;
    check_chart(r, mesh, (dio_map){.scale = {1, 1}});
    mesh.uvs[0] = turned;
    mesh.uvs[1] = upright;
    check_chart(r, mesh, (dio_map){.scale = {1, 1}, .uv_set = 1});
}

/* Black and white cells, `cell` texels wide, at `density` texels to a pixel. */
static picture draw_checks(rig *r, uint32_t cell, float density, dio_sampler sampler) {
    dio_texture_desc checks =
        make_checks(r, 64, cell, (const uint8_t[2][4]){{0, 0, 0, 255}, {255, 255, 255, 255}});
    float scale = density * SIZE / 64;
    dio_map map = {dio_texture_create(r->scene, &checks), sampler, .scale = {scale, scale}};
    return draw_map(r, swatch_mesh(), map);
}

static size_t count_greys(const picture *p) {
    size_t greys = 0;
    for (size_t i = 0; i < pixel_count(p); i++) greys += p->color[i].r > 8 && p->color[i].r < 253;
    return greys;
}

PICTURE_TEST(mipmaps_average_linear_light) {
    picture p = draw_checks(r, 1, 5.3f, (dio_sampler){0});
    for (uint32_t i = 0; i < SIZE * SIZE; i++)
        assert_color(&p, i % SIZE, i / SIZE, ((dio_rgb){0.5f, 0.5f, 0.5f}), 2);
}

PICTURE_TEST(a_texel_to_a_pixel_stays_sharp) {
    picture p = draw_checks(r, 1, 1, (dio_sampler){0});
    assert_int_equal(count_greys(&p), 0);
    assert_int_not_equal(p.color[0].r, p.color[1].r);
}

PICTURE_TEST(without_mipmaps_the_minifying_filter_reads_the_full_texture) {
    dio_sampler sampler = {.minify = DIO_FILTER_NEAREST, .mipmaps = DIO_MIPMAPS_NONE};
    picture nearest = draw_checks(r, 1, 5.3f, sampler);
    assert_int_equal(count_greys(&nearest), 0);
    sampler.minify = DIO_FILTER_LINEAR;
    picture linear = draw_checks(r, 1, 5.3f, sampler);
    assert_true(count_greys(&linear) > SIZE * SIZE / 2);
}

/* The density asks for level 1.3. Level 1 is still black and white, and level 2 is grey. */
PICTURE_TEST(nearest_mipmaps_read_one_level_and_linear_ones_blend_two) {
    dio_sampler sampler = {.magnify = DIO_FILTER_NEAREST, .minify = DIO_FILTER_NEAREST};
    picture blended = draw_checks(r, 2, 2.46f, sampler);
    assert_int_equal(count_greys(&blended), SIZE * SIZE);
    sampler.mipmaps = DIO_MIPMAPS_NEAREST;
    picture single = draw_checks(r, 2, 2.46f, sampler);
    assert_int_equal(count_greys(&single), 0);
}

PICTURE_TEST(mipmaps_of_an_odd_size_keep_the_last_texel) {
    const pixel texels[] = {{0, 0, 0, 255}, {0, 0, 0, 255}, {255, 255, 255, 255}};
    dio_texture_desc strip = {3, 1, (const uint8_t *)texels};
    dio_map map = {dio_texture_create(r->scene, &strip), .scale = {500, 500}};
    picture p = draw_map(r, swatch_mesh(), map);
    assert_color(&p, 9, 9, ((dio_rgb){1 / 3.0f, 1 / 3.0f, 1 / 3.0f}), 2);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(coordinates_start_at_the_top_left_of_the_texture),
        picture_test(srgb_is_decoded_before_filtering),
        picture_test(a_linear_texture_is_not_decoded),
        picture_test(each_axis_repeats_clamps_or_mirrors_under_either_filter),
        picture_test(coordinates_are_scaled_then_rotated_then_offset),
        picture_test(a_map_can_read_the_second_set_of_coordinates),
        picture_test(mipmaps_average_linear_light),
        picture_test(a_texel_to_a_pixel_stays_sharp),
        picture_test(without_mipmaps_the_minifying_filter_reads_the_full_texture),
        picture_test(nearest_mipmaps_read_one_level_and_linear_ones_blend_two),
        picture_test(mipmaps_of_an_odd_size_keep_the_last_texel),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
