/* Path tracing, against arithmetic and against Cycles. */
#include "render/support/skies.h"
#include "tracing.h"

#include <float.h>
#include <math.h>

static dio_material lambertian(rig *r, float albedo, float emission) {
    return MATERIAL({albedo, albedo, albedo, 1}, .emissive = grey(emission), .double_sided = true,
                    .specular.factor = FLT_MIN);
}

static dio_view_desc linear_view(uint32_t size, uint32_t samples) {
    return (dio_view_desc){size, size, samples, .tonemap = DIO_TONEMAP_LINEAR};
}

/* Of the green of all pixels. */
static double mean_radiance_in(rig *r, dio_view_desc desc, dio_camera camera) {
    screen s = open_screen(r, desc);
    size_t count = (size_t)desc.width * desc.height;
    dio_rgba *colors = rig_allocate(r, count, sizeof *colors);
    rig_commit(r);
    assert_true(dio_view_draw(s.engine, s.view, &camera) &&
                dio_view_read_linear(s.engine, s.view, colors));
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += colors[i].g;
    return sum / (double)count;
}

static double mean_radiance(rig *r, dio_camera camera) {
    return mean_radiance_in(r, linear_view(12, 128), camera);
}

/* Straight down, at a spot of the floor a millimetre wide. */
static dio_camera over(double x, double z) {
    return (dio_camera){{x, 0.01, z}, {x, 0, z}, .ortho_height = 0.001f};
}

static void add_floor_in_the_dark(rig *r) {
    light_evenly(r->scene, 0);
    OBJECT(dio_mesh_plane(r->scene, 100, 100), lambertian(r, 0.5f, 0));
}

static const double floor_brdf = 0.5 / DIO_PI;

PICTURE_TEST(white_things_vanish_in_a_furnace) {
    for (int i = 0; i < 8; i++) {
        rig_new_scene(r);
        light_evenly(r->scene, 0.7);
        dio_material white =
            MATERIAL(.metallic = (float)(i / 4 % 2), .roughness = (float)(i % 4) / 3);
        OBJECT(dio_mesh_torus(r->scene, 0.6f, 0.4f), white);
        OBJECT(dio_mesh_sphere(r->scene, 0.3f), white, .position = {0, 0.5});
        assert_near(mean_radiance_in(r, linear_view(16, 512),
                                     (dio_camera){.eye = {0, 2, 1}, .ortho_height = 1.5f}),
                    0.7, 0.007);
    }
}

/* Each bounce keeps the albedo of the one before, so they sum to 1 / (1 - albedo). */
PICTURE_TEST(light_inside_a_ball_is_a_geometric_series) {
    const dio_camera inside = {.eye = {0.3, 0.2, 0.5}};
    const float albedos[] = {0.3f, 0.9f};
    for (size_t i = 0; i < COUNT_OF(albedos); i++) {
        double albedo = albedos[i], lit = albedo / DIO_PI * 5 / (2 * 2) / (1 - albedo),
               glowing = 0.2 / (1 - albedo);
        rig_new_scene(r);
        dio_object ball = OBJECT(dio_mesh_sphere(r->scene, 2), lambertian(r, albedos[i], 0));
        dio_light light = dio_light_create(r->scene, &(dio_light_desc){.intensity = 5});
        assert_near(mean_radiance(r, inside), lit, 0.02 * lit);
        dio_light_destroy(r->scene, light);
        dio_object_set_material(r->scene, ball, lambertian(r, albedos[i], 0.2f));
        assert_near(mean_radiance(r, inside), glowing, 0.02 * glowing);
    }
}

PICTURE_TEST(each_kind_of_light_follows_its_law) {
    add_floor_in_the_dark(r);
    /* The spot of the floor is 5 m from the light, whose rays meet it at a cosine of 0.8. */
    const double whole = floor_brdf * 0.8 * 10, spot = (0.8 - cos(0.8)) / (cos(0.5) - cos(0.8));
    const struct {
        dio_light_desc desc;
        double expected;
    } cases[] = {{{.position = {0, 4}, .intensity = 10}, whole / 25},
                 {{.position = {0, 4}, .intensity = 10, .range = 10}, whole / 25 * (1 - 0.0625)},
                 {{DIO_LIGHT_SPOT,
                   .position = {0, 4},
                   {0, -1},
                   .intensity = 10,
                   .inner_angle = 0.5f,
                   .outer_angle = 0.8f},
                  whole / 25 * spot * spot},
                 {{DIO_LIGHT_DIRECTIONAL, .direction = {3, -4}, .intensity = 10}, whole}};
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        dio_light_create(r->scene, &cases[i].desc);
        sum += cases[i].expected;
        assert_near(mean_radiance(r, over(3, 0)), sum, 1e-3 * sum);
    }
    dio_light_create(
        r->scene,
        &(dio_light_desc){.parent = OBJECT(.world = 1), .position = {3, 1}, .intensity = 10});
    dio_scene_set_daylight(r->scene, &(dio_daylight){{0, -4, 3}, grey(10)});
    assert_near(mean_radiance(r, over(3, 0)), sum + whole, 1e-3 * sum);
}

PICTURE_TEST(what_is_see_through_casts_a_part_shadow) {
    add_floor_in_the_dark(r);
    dio_scene_set_daylight(r->scene, &(dio_daylight){{0, -1, 0}, grey(2)});
    dio_material veil =
        MATERIAL({1e-6f, 0, 0, 0.25f}, .alpha_mode = DIO_ALPHA_BLEND, .unlit = true);
    dio_object last = {0};
    for (int i = 1; i <= 10; i++)
        last = OBJECT(dio_mesh_plane(r->scene, 1, 1), veil, .position = {0, i});
    assert_near(mean_radiance(r, over(0, 0)), 2 * floor_brdf * pow(0.75, 10), 1e-5);
    OVERRIDE(last, DIO_FIELD_NO_SHADOW, .no_shadow = true);
    assert_near(mean_radiance(r, over(0, 0)), 2 * floor_brdf * pow(0.75, 9), 1e-5);
}

PICTURE_TEST(a_sealed_room_is_dark_though_its_walls_have_no_thickness) {
    const dio_point places[] = {{0}, {4e6, 300, -2e6}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        rig_new_scene(r);
        OBJECT(dio_mesh_box(r->scene, (dio_vec3){4, 3, 5}), lambertian(r, 0.8f, 0),
               .position = places[i], .rotation = dio_rotation((dio_vec3){1, 2, 3}, 0.4f));
        dio_light_create(r->scene, &(dio_light_desc){.position = plus(places[i], (vector){4, 1}),
                                                     .intensity = 1000});
        assert_near(mean_radiance(r, (dio_camera){plus(places[i], (vector){0, 0, 1}),
                                                  plus(places[i], (vector){2, 1.5, -2.5})}),
                    0, 0);
    }
}

/* One texel, 60 degrees up, gives as much as a sun. Without importance sampling few paths would
 * find it. */
PICTURE_TEST(a_panoramas_sun_is_found_wherever_it_is_turned) {
    enum { COLUMNS = 2046, ROWS = 1023, ROW = 170 };
    dio_rgb *texels = rig_allocate(r, (size_t)COLUMNS * ROWS, sizeof *texels);
    double polar = DIO_PI * (ROW + 0.5) / ROWS,
           solid_angle = 2 * DIO_PI / COLUMNS * DIO_PI / ROWS * sin(polar);
    texels[ROW * COLUMNS + COLUMNS / 2] = grey(3 / solid_angle);
    for (int z_up = 0; z_up < 2; z_up++) {
        rig_new_scene(r);
        dio_scene_set_environment(r->scene, &(dio_environment_desc){COLUMNS, ROWS, texels});
        dio_scene_set_daylight(
            r->scene, &(dio_daylight){.environment_rotation = 2, .environment_exposure = 1});
        OBJECT(z_up ? dio_mesh_quad(r->scene, 9, 9) : dio_mesh_plane(r->scene, 9, 9),
               lambertian(r, 0.5f, 0));
        dio_view_desc desc = linear_view(12, 128);
        desc.z_up = z_up;
        double expected = floor_brdf * 6 * cos(polar);
        assert_near(mean_radiance_in(r, desc, (dio_camera){.eye = {0, !z_up, z_up}}), expected,
                    0.02 * expected);
    }
}

/* In sRGB levels, between the means of blocks of 4 by 4. */
static double mean_difference(const picture *p, const dio_image *reference) {
    double total = 0;
    for (uint32_t block = 0; block < 3 * pixel_count(p) / 16; block++) {
        uint32_t channel = block % 3, x = block / 3 % (p->width / 4) * 4,
                 y = block / 3 / (p->width / 4) * 4;
        int sum = 0;
        for (uint32_t i = 0; i < 16; i++) {
            size_t at = 4 * place_of(p, x + i % 4, y + i / 4) + channel;
            sum += ((const uint8_t *)p->color)[at] - reference->pixels[at];
        }
        total += fabs((double)sum);
    }
    return total / (3 * (double)pixel_count(p));
}

static picture draw_room(rig *r, const char *path, uint32_t width, uint32_t height) {
    rig_new_scene(r);
    light_evenly(r->scene, 1);
    dio_object root = dio_spawn(r->scene, dio_model_load(r->scene, path), NULL);
    dio_camera camera;
    assert_true(dio_object_camera(r->scene, dio_object_find(r->scene, root, "camera"), &camera));
    return draw_once(r, (dio_view_desc){width, height, 256, .tonemap = DIO_TONEMAP_NONE}, camera);
}

/* The references are from bench/cycles.py. Noise alone gives nearly a level, and the polished
 * floor's BRDF differs. */
PICTURE_TEST(rooms_look_as_they_do_in_cycles) {
    const struct {
        const char *model, *reference;
        double levels;
    } rooms[] = {{ROOMS "window.gltf", ROOMS "window.png", 1.5},
                 {ROOMS "doorway.gltf", ROOMS "doorway.png", 1.5},
                 {ROOMS "polished.gltf", ROOMS "polished.png", 4}};
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        dio_image reference;
        assert_true(dio_image_load(rooms[i].reference, &reference, NULL));
        picture traced = draw_room(r, rooms[i].model, reference.width, reference.height);
        double levels = mean_difference(&traced, &reference);
        dio_image_destroy(&reference);
        print_message("%s: %.2f levels\n", strrchr(rooms[i].model, '/') + 1, levels);
        assert_in_picture(&traced, levels < rooms[i].levels, "too far from Cycles");
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(white_things_vanish_in_a_furnace),
        picture_test(light_inside_a_ball_is_a_geometric_series),
        picture_test(each_kind_of_light_follows_its_law),
        picture_test(what_is_see_through_casts_a_part_shadow),
        picture_test(a_sealed_room_is_dark_though_its_walls_have_no_thickness),
        picture_test(a_panoramas_sun_is_found_wherever_it_is_turned),
        picture_test(rooms_look_as_they_do_in_cycles),
    };
    return run_path_tests(argc, argv, tests, COUNT_OF(tests));
}
