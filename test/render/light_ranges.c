/* Each kind of light at the ends of its ranges, against sums over texels and inverse squares. */
#include "support/props.h"
#include "support/ray_caster.h"
#include "support/reflectance.h"
#include "support/skies.h"

enum { SIZE = 24 };

typedef struct source {
    vector direction;
    double lux;
} source;

typedef ARRAY(source) source_list;

typedef struct sun {
    double elevation, radius; /* degrees */
} sun;

static vector toward(sun s, double around) {
    double up = s.elevation * DIO_PI / 180;
    return (vector){cos(around) * cos(up), sin(up), sin(around) * cos(up)};
}

/* A black panorama with discs that give `lux` in all, each of at least one texel. */
static source_list set_suns(rig *r, uint32_t width, const sun *suns, size_t count, double lux) {
    uint32_t height = width / 2;
    dio_rgb *pixels = rig_allocate(r, (size_t)width * height, sizeof *pixels);
    source_list lit = {rig_allocate(r, (size_t)width * height, sizeof(source))};
    double total = 0;
    for (uint32_t i = 0; i < width * height; i++) {
        uint32_t row = i / width;
        sun texel = {90 - 180 * (row + 0.5) / height};
        vector way = toward(texel, 2 * DIO_PI * ((i % width + 0.5) / width - 0.5));
        for (size_t s = 0; s < count && pixels[i].r == 0; s++) {
            double radius = fmax(suns[s].radius, 130.0 / height) * DIO_PI / 180;
            if (dot(way, toward(suns[s], 1 + (double)s)) < cos(radius)) continue;
            pixels[i].r = 1;
            lit.items[lit.count] =
                (source){way, hypot(way.x, way.z) * 2 * DIO_PI * DIO_PI / width / height};
            total += lit.items[lit.count++].lux;
        }
    }
    for (size_t i = 0; i < lit.count; i++) lit.items[i].lux *= lux / total;
    for (uint32_t i = 0; i < width * height; i++) pixels[i] = grey(pixels[i].r * lux / total);
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    dio_scene_set_environment(r->scene, &(dio_environment_desc){width, height, pixels});
    return lit;
}

static dio_object add_ball(rig *r, const dio_material_desc *material) {
    sheet ball = make_ball(r, 128, 64, 0);
    ball.mesh.normals = ball.mesh.positions;
    return dio_object_create(r->scene, &(dio_object_desc){dio_mesh_create(r->scene, &ball.mesh),
                                                          dio_material_create(r->scene, material)});
}

/* Within 5%, or 0.5% of white where it is nearly dark. Pixels that clip are passed over. */
static void check_ball(rig *r, const dio_material_desc *material, source_list lit, double stops) {
    dio_camera camera = {.eye = {1, 2, 3}, .ortho_height = 1.3f};
    dio_view_desc view = exact_view(SIZE, SIZE);
    view.exposure = (float)stops;
    picture p = draw_once(r, view, camera);
    size_t bright = 0;
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        uint32_t row = i / SIZE;
        ray line = camera_ray(camera, SIZE, SIZE, i % SIZE + 0.5, row + 0.5);
        lighting at = {along(line, p.depth[i]), times(line.direction, -1)};
        double expected = 0, seen = linear_light(p.color[i].g);
        for (size_t s = 0; s < lit.count; s++) {
            at.to_light = lit.items[s].direction;
            at.light = grey(lit.items[s].lux * exp2(stops));
            if (dot(at.normal, at.to_light) > 0) expected += reflected(material, at).g;
        }
        bright += expected > 0.05;
        assert_in_picture(&p, expected > 0.95 || fabs(seen - expected) <= 0.05 * expected + 0.005,
                          "pixel %u has %.4f of light, not %.4f", i, seen, expected);
    }
    assert_true(bright > SIZE);
}

static const dio_material_desc MATTE = {{0.8f, 0.8f, 0.8f, 1}, .roughness = 1};

PICTURE_TEST(a_sun_of_any_size_and_height_gives_the_cosine_law) {
    const sun suns[] = {{35, 0.27}, {90, 0.27}, {0, 2}, {86, 4}, {20, 6}, {60, 20}};
    const uint32_t widths[] = {1024, 700, 256, 512, 300, 64};
    add_ball(r, &MATTE);
    for (size_t i = 0; i < COUNT_OF(suns); i++)
        check_ball(r, &MATTE, set_suns(r, widths[i], &suns[i], 1, 3), 0);
}

PICTURE_TEST(so_do_several_suns_and_panoramas_in_any_units) {
    const sun suns[] = {{35, 0.3}, {10, 0.3}, {70, 1}};
    add_ball(r, &MATTE);
    check_ball(r, &MATTE, set_suns(r, 512, suns, 3, 0x3p30), -30);
    check_ball(r, &MATTE, set_suns(r, 512, suns, 3, 0x3p-30), 30);
}

PICTURE_TEST(a_small_sun_gives_metals_their_highlight) {
    source_list lit = set_suns(r, 1024, &(sun){35, 0.27}, 1, 0.5);
    for (int tenths = 3; tenths <= 7; tenths += 2) {
        dio_material_desc metal = {{0.9f, 0.9f, 0.9f, 1}, 1, (float)tenths / 10};
        dio_object ball = add_ball(r, &metal);
        check_ball(r, &metal, lit, 0);
        dio_object_destroy(r->scene, ball);
    }
}

/* What a white, matte wall at the origin shows of lights that shine on it squarely. */
static double light_on_wall(rig *r, dio_light_desc light, int copies, float stops) {
    rig_new_scene(r);
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    dio_material_desc chalk = {.roughness = 1, .specular.factor = 1e-9f};
    dio_object_create(r->scene, &(dio_object_desc){dio_mesh_quad(r->scene, 1, 1),
                                                   dio_material_create(r->scene, &chalk)});
    while (copies-- > 0) dio_light_create(r->scene, &light);
    dio_view_desc view = plain_view(1, 1);
    view.exposure = stops;
    return linear_light(
        draw_once(r, view, (dio_camera){.eye = {0, 0, 1}, .ortho_height = 1e-4f}).color->g);
}

PICTURE_TEST(a_narrow_spot_is_as_bright_on_its_axis) {
    dio_light_desc spot = {DIO_LIGHT_SPOT, .position = {0, 0, 2}, .intensity = 2 * (float)DIO_PI};
    for (int step = 0; step < 4; step++) {
        spot.outer_angle = 0.5f * powf(0.1f, (float)step);
        spot.inner_angle = step % 2 ? spot.outer_angle : 0;
        assert_near(light_on_wall(r, spot, 1, 0), 0.5, 0.01);
    }
}

PICTURE_TEST(lights_may_be_far_near_blinding_or_many_and_faint) {
    const float half = (float)DIO_PI / 2;
    assert_near(
        light_on_wall(r, (dio_light_desc){.position.z = 1e6, .intensity = half * 1e12f}, 1, 0), 0.5,
        0.01);
    assert_near(
        light_on_wall(r, (dio_light_desc){.position.z = 1e-3, .intensity = half * 1e-6f}, 1, 0),
        0.5, 0.01);
    assert_near(light_on_wall(r,
                              (dio_light_desc){DIO_LIGHT_DIRECTIONAL, .intensity = half * 0x1p40f},
                              1, -40),
                0.5, 0.01);
    assert_near(light_on_wall(r, (dio_light_desc){.position.z = 100, .intensity = half}, 10000, 0),
                0.5, 0.01);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_sun_of_any_size_and_height_gives_the_cosine_law),
        picture_test(so_do_several_suns_and_panoramas_in_any_units),
        picture_test(a_small_sun_gives_metals_their_highlight),
        picture_test(a_narrow_spot_is_as_bright_on_its_axis),
        picture_test(lights_may_be_far_near_blinding_or_many_and_faint),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
