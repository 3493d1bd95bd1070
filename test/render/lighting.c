/* Lit surfaces against the arithmetic of glTF and KHR_lights_punctual. */
#include "support/props.h"
#include "support/ray_caster.h"
#include "support/reflectance.h"

enum { SIZE = 16 };

static const dio_material_desc CLAY = {.color = {0.8f, 0.4f, 0.2f, 1}, .roughness = 0.7f};
static const lighting SLANTING = {{0, 0, 1}, {0, 0, 1}, {0.5, 0.3, 1}, {2, 1.8f, 1.5f}};

static picture draw_swatch(rig *r) {
    return draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
}

static void check_middle(rig *r, dio_rgb expected) {
    picture p = draw_swatch(r);
    assert_color(&p, SIZE / 2, SIZE / 2, expected, SHADING_LEVELS);
}

static dio_point point_under(uint32_t x, uint32_t y) {
    return along(camera_ray(swatch_camera(), SIZE, SIZE, x + 0.5, y + 0.5), 5);
}

PICTURE_TEST(the_sun_reflects_by_lambert_and_ggx) {
    dio_object swatch = add_swatch(r->scene, swatch_mesh(), CLAY);
    const vector suns[] = {{0, 0, 1}, {0.3, 0.2, 1}, {-1, 0.5, 1}, {0, -3, 1}, {1, 0, -0.2}};
    const dio_vec2 finishes[] = {{0, 1}, {0, 0.35f}, {1, 0.9f}, {1, 0.55f}, {0.5f, 0.6f}};
    for (size_t i = 0; i < COUNT_OF(finishes); i++) {
        dio_material_desc material = CLAY;
        material.metallic = finishes[i].x;
        material.roughness = finishes[i].y;
        dio_object_set_material(r->scene, swatch, dio_material_create(r->scene, &material));
        for (size_t j = 0; j < COUNT_OF(suns); j++) {
            lighting at = {{0, 0, 1}, {0, 0, 1}, suns[j], {1.2f, 1, 0.8f}};
            light_by_sun_alone(r->scene, at);
            check_middle(r, reflected(&material, at));
        }
    }
}

PICTURE_TEST(a_highlight_follows_the_eye_in_perspective) {
    dio_material_desc metal = {.color = {0.9f, 0.7f, 0.3f, 1}, .metallic = 1, .roughness = 0.45f};
    add_swatch(r->scene, swatch_mesh(), metal);
    lighting at = {.normal = {0, 0, 1}, .to_light = {0.2, 0.1, 1}, .light = {0.4f, 0.4f, 0.4f}};
    light_by_sun_alone(r->scene, at);
    dio_camera camera = {.eye = {0, 0, 3}, .fov = 0.6f};
    picture p = draw_once(r, plain_view(SIZE, SIZE), camera);
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        uint32_t x = i % SIZE, y = i / SIZE;
        at.to_eye = times(camera_ray(camera, SIZE, SIZE, x + 0.5, y + 0.5).direction, -1);
        assert_color(&p, x, y, reflected(&metal, at), SHADING_LEVELS);
    }
}

/* The share of a light's intensity that arrives at a point. */
static double falloff(const dio_light_desc *light, dio_point point) {
    if (light->type == DIO_LIGHT_DIRECTIONAL) return 1;
    vector outward = minus(point, light->position);
    double share = 1 / dot(outward, outward);
    if (light->range > 0) share *= fmax(1 - pow(length_of(outward) / light->range, 4), 0);
    if (light->type == DIO_LIGHT_POINT) return share;
    double inner = cosf(light->inner_angle), outer = cosf(light->outer_angle);
    double cone = (dot(unit(outward), unit(widen(light->direction))) - outer) / (inner - outer);
    return share * pow(fmin(fmax(cone, 0), 1), 2);
}

static dio_rgb lit_from(const dio_light_desc *lights, size_t count, dio_point point,
                        vector to_eye) {
    dio_rgb sum = {0};
    for (const dio_light_desc *light = lights; light < lights + count; light++) {
        lighting at = {{0, 0, 1}, to_eye, minus(light->position, point), light->color};
        if (light->type == DIO_LIGHT_DIRECTIONAL) at.to_light = times(widen(light->direction), -1);
        dio_rgb one = reflected(&CLAY, at);
        float lux = light->intensity * (float)falloff(light, point);
        sum = (dio_rgb){sum.r + lux * one.r, sum.g + lux * one.g, sum.b + lux * one.b};
    }
    return sum;
}

static dio_rgb lit_by(const dio_light_desc *lights, size_t count, dio_point point) {
    return lit_from(lights, count, point, (vector){0, 0, 1});
}

static void check_lights(rig *r, const dio_light_desc *lights, size_t count) {
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    add_swatch(r->scene, swatch_mesh(), CLAY);
    for (size_t i = 0; i < count; i++) dio_light_create(r->scene, &lights[i]);
    picture p = draw_swatch(r);
    for (uint32_t y = 0; y < SIZE; y++)
        for (uint32_t x = 0; x < SIZE; x++)
            assert_color(&p, x, y, lit_by(lights, count, point_under(x, y)), SHADING_LEVELS);
}

static const dio_light_desc BULB = {
    .position = {0.3, 0.2, 0.8}, .color = {1, 1, 0.5f}, .intensity = 2};

PICTURE_TEST(a_point_light_fades_with_the_square_of_distance) {
    check_lights(r, &BULB, 1);
}

PICTURE_TEST(a_point_light_ends_at_its_range) {
    dio_light_desc bulb = BULB;
    bulb.range = 1.4f;
    check_lights(r, &bulb, 1);
}

PICTURE_TEST(a_spot_light_fades_between_its_cones) {
    dio_light_desc spot = BULB;
    spot.type = DIO_LIGHT_SPOT;
    spot.direction = (dio_vec3){-0.3f, -0.1f, -1};
    spot.inner_angle = 0.3f;
    spot.outer_angle = 0.7f;
    check_lights(r, &spot, 1);
}

PICTURE_TEST(a_directional_light_is_the_same_everywhere) {
    dio_light_desc beam = BULB;
    beam.type = DIO_LIGHT_DIRECTIONAL;
    beam.direction = (dio_vec3){1, -0.5f, -2};
    check_lights(r, &beam, 1);
}

PICTURE_TEST(hundreds_of_lights_add_up) {
    dio_light_desc lights[300];
    uint64_t seed = 41;
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        lights[i] = (dio_light_desc){.color = {1, 1, 1}, .intensity = 0.01f, .position.z = 0.3};
        lights[i].position.x = random_between(&seed, -1.5f, 1.5f);
        lights[i].position.y = random_between(&seed, -1.5f, 1.5f);
    }
    check_lights(r, lights, COUNT_OF(lights));
}

/* In perspective and over many cells and depths, since each pixel sums only the lights near it. */
PICTURE_TEST(two_thousand_lights_with_ranges_add_up) {
    enum { LIGHTS = 2000, WIDTH = 100, HEIGHT = 70 };
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    dio_object_set_scale(r->scene, add_swatch(r->scene, swatch_mesh(), CLAY),
                         (dio_vec3){90, 90, 90});
    dio_light_desc *point_lights = rig_allocate(r, LIGHTS, sizeof *point_lights);
    uint64_t seed = 6;
    for (dio_light_desc *point_light = point_lights; point_light < point_lights + LIGHTS;
         point_light++) {
        *point_light = (dio_light_desc){.color = {1, 1, 1},
                                        .intensity = 0.15f,
                                        .position.z = 0.5,
                                        .direction = {0, 0.5f, -1},
                                        .outer_angle = 1};
        point_light->type = random_below(&seed, 2) ? DIO_LIGHT_POINT : DIO_LIGHT_SPOT;
        point_light->position.x = random_between(&seed, -15, 15);
        point_light->position.y = random_between(&seed, -15, 15);
        point_light->range = random_between(&seed, 0.6f, 3);
        dio_light_create(r->scene, point_light);
    }
    dio_camera camera = {.eye = {2, -6, 7}};
    picture p = draw_once(r, plain_view(WIDTH, HEIGHT), camera);
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i += 3) {
        uint32_t x = i % WIDTH, y = i / WIDTH;
        ray sight = camera_ray(camera, WIDTH, HEIGHT, x + 0.5, y + 0.5);
        dio_point point = along(sight, -sight.origin.z / sight.direction.z);
        assert_color(&p, x, y, lit_from(point_lights, LIGHTS, point, times(sight.direction, -1)),
                     SHADING_LEVELS);
    }
}

PICTURE_TEST(a_light_goes_out_when_hidden_or_destroyed) {
    dio_light_desc bulb = BULB;
    bulb.parent = dio_object_create(r->scene, NULL);
    check_lights(r, &bulb, 1);
    dio_object_set_hidden(r->scene, bulb.parent, true);
    check_middle(r, (dio_rgb){0});
    dio_object_set_hidden(r->scene, bulb.parent, false);
    check_middle(r, lit_by(&bulb, 1, point_under(SIZE / 2, SIZE / 2)));
    dio_object_destroy(r->scene, bulb.parent);
    check_middle(r, (dio_rgb){0});
}

/* Within the few percent that the surface's gloss takes and gives. */
PICTURE_TEST(a_matte_surface_under_an_even_sky_shows_its_colour) {
    dio_rgb white = {1, 1, 1};
    dio_daylight sky = {.zenith = white, .horizon = white, .ground = white};
    dio_scene_set_daylight(r->scene, &sky);
    add_swatch(r->scene, swatch_mesh(), CLAY);
    dio_rgb seen = linear_color(draw_swatch(r).color[0]);
    assert_near(seen.r, CLAY.color.r, 0.05);
    assert_near(seen.g, CLAY.color.g, 0.05);
    assert_near(seen.b, CLAY.color.b, 0.05);
}

PICTURE_TEST(emission_adds_to_reflected_light) {
    dio_material_desc glowing = CLAY;
    glowing.emissive = (dio_rgb){0.1f, 0.3f, 0.6f};
    add_swatch(r->scene, swatch_mesh(), glowing);
    light_by_sun_alone(r->scene, SLANTING);
    dio_rgb lit = reflected(&CLAY, SLANTING);
    check_middle(r, (dio_rgb){lit.r + 0.1f, lit.g + 0.3f, lit.b + 0.6f});
}

PICTURE_TEST(a_back_face_is_culled_unless_double_sided_and_then_lit_as_a_front) {
    dio_object swatch = add_swatch(r->scene, swatch_mesh(), CLAY);
    dio_object_set_rotation(r->scene, swatch, dio_rotation((dio_vec3){0, 1, 0}, (float)DIO_PI));
    light_by_sun_alone(r->scene, SLANTING);
    picture culled = draw_swatch(r);
    assert_int_equal(pixels_covered(&culled), 0);

    dio_material_desc both_sides = CLAY;
    both_sides.double_sided = true;
    dio_object_set_material(r->scene, swatch, dio_material_create(r->scene, &both_sides));
    check_middle(r, reflected(&CLAY, SLANTING));
}

static void check_normal(rig *r, vector normal) {
    lighting at = SLANTING;
    at.normal = normal;
    light_by_sun_alone(r->scene, at);
    check_middle(r, reflected(&CLAY, at));
}

PICTURE_TEST(a_mesh_without_normals_is_flat) {
    dio_mesh_desc tilted = swatch_mesh();
    tilted.positions = (dio_vec3[]){{-1, 1, -0.4f}, {-1, -1, -0.4f}, {1, -1, 0.4f}, {1, 1, 0.4f}};
    tilted.normals = NULL;
    dio_object swatch = add_swatch(r->scene, tilted, CLAY);
    check_normal(r, (vector){-0.4, 0, 1});
    dio_object_set_scale(r->scene, swatch, (dio_vec3){-1, 1, 1});
    check_normal(r, (vector){0.4, 0, 1});
}

PICTURE_TEST(normals_follow_the_inverse_transpose) {
    dio_vec3 n = narrow(unit((vector){-0.8, 0.1, 1}));
    dio_mesh_desc mesh = swatch_mesh();
    mesh.normals = (dio_vec3[]){n, n, n, n};
    dio_object swatch = add_swatch(r->scene, mesh, CLAY);
    const dio_vec3 scales[] = {{3, 1, 1}, {-2, 1, 1}, {1, -1, 0.4f}, {-400, -300, 200}};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        dio_object_set_scale(r->scene, swatch, scales[i]);
        check_normal(r, (vector){n.x / scales[i].x, n.y / scales[i].y, n.z / scales[i].z});
    }
}

PICTURE_TEST(normals_are_blended_across_a_face) {
    dio_vec3 left = {-0.6f, 0, 0.8f}, right = {0.6f, 0, 0.8f};
    dio_mesh_desc mesh = swatch_mesh();
    mesh.normals = (dio_vec3[]){left, left, right, right};
    add_swatch(r->scene, mesh, CLAY);
    lighting at = SLANTING;
    light_by_sun_alone(r->scene, at);
    picture p = draw_swatch(r);
    for (uint32_t x = 0; x < SIZE; x++) {
        at.normal = (vector){0.6 * point_under(x, 5).x, 0, 0.8};
        assert_color(&p, x, 5, reflected(&CLAY, at), SHADING_LEVELS);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(the_sun_reflects_by_lambert_and_ggx),
        picture_test(a_highlight_follows_the_eye_in_perspective),
        picture_test(a_point_light_fades_with_the_square_of_distance),
        picture_test(a_point_light_ends_at_its_range),
        picture_test(a_spot_light_fades_between_its_cones),
        picture_test(a_directional_light_is_the_same_everywhere),
        picture_test(hundreds_of_lights_add_up),
        picture_test(two_thousand_lights_with_ranges_add_up),
        picture_test(a_light_goes_out_when_hidden_or_destroyed),
        picture_test(a_matte_surface_under_an_even_sky_shows_its_colour),
        picture_test(emission_adds_to_reflected_light),
        picture_test(a_back_face_is_culled_unless_double_sided_and_then_lit_as_a_front),
        picture_test(a_mesh_without_normals_is_flat),
        picture_test(normals_follow_the_inverse_transpose),
        picture_test(normals_are_blended_across_a_face),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
