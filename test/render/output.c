/* From light to pixels: exposure, tone mapping, backgrounds and averaged samples. */
#include "support/picture.h"
#include "support/props.h"

enum { SIZE = 16, SAMPLES = 64 };

/* How near to its true coverage a pixel must come with that many well-spread samples. */
#define COVERAGE_MARGIN 0.05

static const dio_rgb LIGHTS[] = {
    {0, 0, 0},         {0.02f, 0.03f, 0.05f}, {0.18f, 0.18f, 0.18f}, {0.7f, 0.3f, 0.1f},
    {1, 1, 1},         {0.1f, 1.5f, 0.4f},    {6, 2, 0.5f},          {0, 0, 40},
    {900, 1000, 1100},
};

/* Asserts that each of LIGHTS, emitted by one pixel, comes out as `curve` says. */
static void check_curve(rig *r, dio_tonemap tonemap, float exposure, vector (*curve)(vector)) {
    uint32_t count = COUNT_OF(LIGHTS);
    rig_new_scene(r);
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    for (uint32_t x = 0; x < count; x++) {
        dio_material glow =
            dio_material_create(r->scene, &(dio_material_desc){.emissive = LIGHTS[x]});
        add_wall(r->scene, glow, (dio_point){x, 0, 0}, (dio_point){x + 1, 1, 0});
    }
    dio_view_desc view = {.width = count,
                          .height = 1,
                          .tonemap = tonemap,
                          .exposure = exposure,
                          .no_indirect_light = true};
    picture p = draw_once(r, view, pixel_camera(count, 1));
    for (uint32_t x = 0; x < count; x++) {
        vector light = times((vector){LIGHTS[x].r, LIGHTS[x].g, LIGHTS[x].b}, exp2f(exposure));
        dio_vec3 mapped = narrow(curve(light));
        assert_color(&p, x, 0, ((dio_rgb){mapped.x, mapped.y, mapped.z}), 1);
    }
}

static vector unchanged(vector light) {
    return light;
}

static vector grey(double level) {
    return (vector){level, level, level};
}

static vector pbr_neutral(vector light) {
    const double f90 = 0.04, knee = 0.8 - f90, desaturation = 0.15;
    double least = fmin(light.x, fmin(light.y, light.z));
    light = minus(light, grey(least <= 2 * f90 ? least - least * least / (4 * f90) : f90));
    double peak = fmax(light.x, fmax(light.y, light.z));
    if (peak <= knee) return light;
    double new_peak = 1 - pow(1 - knee, 2) / (peak + 1 - 2 * knee);
    double kept = 1 / (desaturation * (peak - new_peak) + 1);
    return plus(times(light, kept * new_peak / peak), grey((1 - kept) * new_peak));
}

static vector by_rows(const vector rows[3], vector v) {
    return (vector){dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)};
}

static double hill_fit(double v) {
    return (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.4329510) + 0.238081);
}

static vector hill_aces(vector light) {
    const vector in[] = {
        {0.59719, 0.35458, 0.04823}, {0.07600, 0.90834, 0.01566}, {0.02840, 0.13383, 0.83777}};
    const vector out[] = {{1.60475, -0.53108, -0.07367},
                          {-0.10208, 1.10813, -0.00605},
                          {-0.00327, -0.07276, 1.07602}};
    vector v = by_rows(in, times(light, 1 / 0.6));
    return by_rows(out, (vector){hill_fit(v.x), hill_fit(v.y), hill_fit(v.z)});
}

PICTURE_TEST(no_tone_mapping_clamps) {
    check_curve(r, DIO_TONEMAP_NONE, 0, unchanged);
}

PICTURE_TEST(the_default_curve_is_khronos_pbr_neutral) {
    check_curve(r, 0, 0, pbr_neutral);
}

PICTURE_TEST(the_aces_curve_is_hills_fit) {
    check_curve(r, DIO_TONEMAP_ACES, 0, hill_aces);
}

PICTURE_TEST(exposure_is_in_stops_and_comes_before_the_curve) {
    check_curve(r, DIO_TONEMAP_NONE, 1, unchanged);
    check_curve(r, DIO_TONEMAP_NONE, -11, unchanged);
    check_curve(r, DIO_TONEMAP_NEUTRAL, -1.5f, pbr_neutral);
}

static void check_exact(const picture *p, size_t place, pixel expected) {
    pixel c = p->color[place];
    assert_in_picture(p, !memcmp(&c, &expected, sizeof c), "%d %d %d %d is not %d %d %d %d", c.r,
                      c.g, c.b, c.a, expected.r, expected.g, expected.b, expected.a);
}

PICTURE_TEST(every_unlit_level_comes_out_exact) {
    for (uint32_t x = 0; x < 256; x++)
        add_wall(r->scene, unlit(r->scene, x << 16 | (255 - x) << 8 | (x ^ 0x55)),
                 (dio_point){x, -1, 0}, (dio_point){x + 1, 2, 0});
    picture p = draw_once(r, plain_view(256, 1), pixel_camera(256, 1));
    for (int x = 0; x < 256; x++)
        check_exact(&p, x, (pixel){(uint8_t)x, (uint8_t)(255 - x), (uint8_t)(x ^ 0x55), 255});
}

PICTURE_TEST(a_background_colour_is_exact_whatever_the_curve_exposure_and_samples) {
    dio_view_desc view = plain_view(4, 4);
    view.background_color = dio_srgb(0x0380f1);
    view.background_color.a = 0.3f;
    view.exposure = 2;
    for (view.tonemap = 0; view.tonemap <= DIO_TONEMAP_NONE; view.tonemap++) {
        for (view.samples = 1; view.samples <= 7; view.samples += 6) {
            picture p = draw_once(r, view, swatch_camera());
            check_exact(&p, 5, (pixel){0x03, 0x80, 0xf1, 255});
            assert_true(p.ids[5] == 0 && p.depth[5] == INFINITY);
        }
    }
}

PICTURE_TEST(the_sky_shows_zenith_horizon_and_ground_for_either_up_axis) {
    dio_daylight sky = {
        .zenith = {0.1f, 0.2f, 0.8f}, .horizon = {0.7f, 0.7f, 0.6f}, .ground = {0.3f, 0.2f, 0.1f}};
    dio_scene_set_daylight(r->scene, &sky);
    const dio_rgb expected[] = {sky.ground, sky.horizon, sky.zenith};
    for (int i = 0; i < 6; i++) {
        dio_view_desc view = {.width = 1, .height = 1, .tonemap = DIO_TONEMAP_NONE, .z_up = i >= 3};
        vector up = view.z_up ? (vector){0, 0, 1} : (vector){0, 1, 0};
        dio_camera camera = {.target = i % 3 == 1 ? (vector){1, 0, 0} : times(up, i % 3 - 1)};
        picture p = draw_once(r, view, camera);
        assert_color(&p, 0, 0, expected[i % 3], 2);
    }
}

/* Under pixel_camera: everything below a line that rises across the view. */
static double slope_height(double x) {
    return 3.2 + 0.37 * x;
}

static void add_slope(rig *r, uint32_t rrggbb) {
    dio_vec3 corners[] = {narrow((vector){-40, slope_height(-40), 0}),
                          {60, -90, 5},
                          narrow((vector){60, slope_height(60), 9})};
    add_swatch(r->scene, (dio_mesh_desc){.vertex_count = 3, .positions = corners},
               (dio_material_desc){.color = dio_srgb(rrggbb), .unlit = true});
}

static double slope_coverage(size_t place) {
    size_t column = place % SIZE, row = SIZE - 1 - place / SIZE;
    double sum = 0;
    for (int i = 0; i < 100; i++)
        sum += fmin(fmax(slope_height((double)column + (i + 0.5) / 100) - (double)row, 0), 1);
    return sum / 100;
}

static picture draw_slope(rig *r, uint32_t samples, dio_background background) {
    dio_view_desc view = plain_view(SIZE, SIZE);
    view.samples = samples;
    view.background = background;
    return draw_once(r, view, pixel_camera(SIZE, SIZE));
}

PICTURE_TEST(samples_average_to_the_covered_area_in_linear_light) {
    add_slope(r, WHITE);
    picture p = draw_slope(r, SAMPLES, DIO_BACKGROUND_COLOR);
    for (size_t i = 0; i < pixel_count(&p); i++)
        assert_near(linear_light(p.color[i].g), slope_coverage(i), COVERAGE_MARGIN);
}

PICTURE_TEST(ids_and_depth_stay_those_of_pixel_centres_at_any_sample_count) {
    add_slope(r, WHITE);
    picture centres = draw_slope(r, 1, DIO_BACKGROUND_COLOR);
    const uint32_t counts[] = {2, 5, 16};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        picture averaged = draw_slope(r, counts[i], DIO_BACKGROUND_COLOR);
        assert_like_picture(&averaged, &centres, (leeway){.levels = 255});
    }
}

PICTURE_TEST(a_transparent_background_gives_coverage_as_straight_alpha) {
    add_slope(r, 0xe08020);
    picture p = draw_slope(r, SAMPLES, DIO_BACKGROUND_TRANSPARENT);
    for (size_t i = 0; i < pixel_count(&p); i++) {
        double coverage = slope_coverage(i);
        pixel c = p.color[i];
        assert_near(c.a / 255.0, coverage, coverage == 0 || coverage == 1 ? 0 : COVERAGE_MARGIN);
        if (c.a) check_exact(&p, i, (pixel){0xe0, 0x80, 0x20, c.a});
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(no_tone_mapping_clamps),
        picture_test(the_default_curve_is_khronos_pbr_neutral),
        picture_test(the_aces_curve_is_hills_fit),
        picture_test(exposure_is_in_stops_and_comes_before_the_curve),
        picture_test(every_unlit_level_comes_out_exact),
        picture_test(a_background_colour_is_exact_whatever_the_curve_exposure_and_samples),
        picture_test(the_sky_shows_zenith_horizon_and_ground_for_either_up_axis),
        picture_test(samples_average_to_the_covered_area_in_linear_light),
        picture_test(ids_and_depth_stay_those_of_pixel_centres_at_any_sample_count),
        picture_test(a_transparent_background_gives_coverage_as_straight_alpha),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
