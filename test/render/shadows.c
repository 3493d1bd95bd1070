/* Shadows are where geometry says, at any scale, and nowhere else. */
#include "support/props.h"
#include "support/ray_caster.h"
#include "support/skies.h"

#include <stdlib.h>

enum { SIZE = 96 };

/* Pixels from a shadow's true edge within which it may be soft. */
static const double SOFTNESS = 5.5;

static const vector TO_SUN = {-0.6, 0.7, -0.4};

typedef struct block {
    vector centre, size;
} block;

/* Blocks on or over a floor, described in units of `scale` metres from `origin`. */
typedef struct yard {
    vector origin;
    double scale;
    const block *blocks;
    size_t count;
    vector light; /* a direction toward the sun, or a light's position */
    bool point_light;
    dio_object objects[4];
} yard;

static const block BLOCKS[] = {{{0, 0.5, 0}, {1, 1, 1}}, {{-1.5, 0.9, 1.2}, {0.8, 0.4, 0.8}}};

static yard sunny_yard(double scale, vector origin) {
    return (yard){origin, scale, BLOCKS, COUNT_OF(BLOCKS), TO_SUN};
}

static vector in_world(const yard *y, vector point) {
    return plus(y->origin, times(point, y->scale));
}

static void build(rig *r, yard *y) {
    rig_new_scene(r);
    dio_daylight sun = {.sun_direction = narrow(times(y->light, -1)),
                        .sun = grey(y->point_light ? 0 : 3)};
    dio_scene_set_daylight(r->scene, &sun);
    float side = (float)(400 * y->scale);
    dio_object_create(
        r->scene, &(dio_object_desc){dio_mesh_plane(r->scene, side, side), .position = y->origin});
    for (size_t i = 0; i < y->count; i++)
        y->objects[i] = add_box(r->scene, (dio_material){0}, in_world(y, y->blocks[i].centre),
                                narrow(times(y->blocks[i].size, y->scale)));
}

static dio_camera look_at(const yard *y, vector eye, double ortho_height) {
    return (dio_camera){in_world(y, eye), y->origin,
                        .ortho_height = (float)(ortho_height * y->scale)};
}

static bool meets(ray line, double reach, block b, double grown) {
    vector from = minus(line.origin, b.centre);
    const double starts[] = {from.x, from.y, from.z}, sizes[] = {b.size.x, b.size.y, b.size.z};
    const double ways[] = {line.direction.x, line.direction.y, line.direction.z};
    double enters = 0, leaves = reach;
    for (int i = 0; i < 3; i++) {
        double half = sizes[i] / 2 + grown, start = ways[i] < 0 ? -starts[i] : starts[i];
        enters = fmax(enters, (-half - start) / fabs(ways[i]));
        leaves = fmin(leaves, (half - start) / fabs(ways[i]));
    }
    return enters < leaves;
}

/* By the floor, or by any block but the one that the point is on, which is convex. */
static bool is_shaded(const yard *y, vector point, uint32_t id, double grown) {
    ray line = {point, y->point_light ? minus(y->light, point) : y->light};
    for (size_t i = 0; i < y->count; i++)
        if (y->objects[i].index == id
                ? point.y < grown
                : meets(line, y->point_light ? 1 : INFINITY, y->blocks[i], grown))
            return true;
    return false;
}

static double pixel_size(dio_camera camera, double depth) {
    return (camera.ortho_height > 0 ? camera.ortho_height : 2 * tan(DIO_PI / 6) * depth) / SIZE;
}

/* Returns how many lit pixels must be dark. */
static size_t check_yard(rig *r, const yard *y, dio_camera camera) {
    picture p = draw_once(r, shadowed_view(SIZE), camera),
            open = draw_once(r, plain_view(SIZE, SIZE), camera);
    size_t dark = 0;
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        uint32_t column = i % SIZE, row = i / SIZE;
        if (p.ids[i] == 0 || open.color[i].g < 20) continue;
        vector seen = along(camera_ray(camera, SIZE, SIZE, column + 0.5, row + 0.5), p.depth[i]);
        vector point = times(minus(seen, y->origin), 1 / y->scale);
        double margin = SOFTNESS * pixel_size(camera, p.depth[i]) / y->scale;
        if (!is_shaded(y, point, p.ids[i], margin))
            assert_color(&p, column, row, linear_color(open.color[i]), 2);
        if (!is_shaded(y, point, p.ids[i], -margin)) continue;
        assert_in_picture(&p, linear_light(p.color[i].g) < linear_light(open.color[i].g) / 50,
                          "light reaches pixel %u, %u", column, row);
        dark++;
    }
    return dark;
}

static void check_both_lenses(rig *r, yard y) {
    build(r, &y);
    assert_true(check_yard(r, &y, look_at(&y, (vector){1.5, 2.5, 3}, 0)) > 30);
    assert_true(check_yard(r, &y, look_at(&y, (vector){15, 25, 30}, 5)) > 30);
}

PICTURE_TEST(sun_shadows_are_right_at_any_scale) {
    const double scales[] = {1, 0.001, 10000};
    for (size_t i = 0; i < COUNT_OF(scales); i++)
        check_both_lenses(r, sunny_yard(scales[i], (vector){0}));
}

PICTURE_TEST(sun_shadows_are_right_far_from_the_origin) {
    check_both_lenses(r, sunny_yard(1, (vector){500000, 2000, -300000}));
    check_both_lenses(r, sunny_yard(0.01, (vector){-900000, 0, 400000}));
}

PICTURE_TEST(the_sun_may_be_low_or_overhead) {
    yard y = sunny_yard(1, (vector){0});
    y.light = (vector){-1, 0.1, -0.3};
    check_both_lenses(r, y);
    y.light = (vector){0, 1, 0};
    build(r, &y);
    assert_true(check_yard(r, &y, look_at(&y, (vector){-1.5, 1, 3.2}, 0)) > 5);
}

PICTURE_TEST(shadows_reach_from_underfoot_to_far_away) {
    const block avenue[] = {
        {{-0.5, 0.5, 0}, {1, 1, 1}}, {{0, 3, -12}, {6, 6, 3}}, {{45, 20, -70}, {30, 40, 20}}};
    yard y = {.scale = 1, .blocks = avenue, .count = COUNT_OF(avenue), .light = TO_SUN};
    build(r, &y);
    assert_true(check_yard(r, &y, (dio_camera){{0.5, 1.5, 3}, {0.5, 1, 0}}) > 30);
}

PICTURE_TEST(what_is_out_of_view_casts_shadows_into_it) {
    const block cloud = {times(TO_SUN, 3000), {1.5, 1.5, 1.5}};
    check_both_lenses(r, (yard){.scale = 1, .blocks = &cloud, .count = 1, .light = TO_SUN});
}

PICTURE_TEST(a_shadow_joins_the_foot_of_a_thin_wall) {
    const double scales[] = {1, 0.001, 10000};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const block wall = {{0, 0.5, 0}, {0.002, 1, 40}};
        yard y = {.scale = scales[i], .blocks = &wall, .count = 1, .light = TO_SUN};
        build(r, &y);
        picture p = draw_once(r, shadowed_view(SIZE), look_at(&y, (vector){0, 5, 0.001}, 4));
        for (uint32_t row = 0; row < SIZE; row++) {
            const pixel *foot = &p.color[place_of(&p, SIZE / 2, row)];
            double open = linear_light(foot[-9].g);
            assert_in_picture(
                &p, linear_light(foot[0].g) < 0.6 * open && linear_light(foot[1].g) < open / 5,
                "light leaks under the wall in row %u", row);
        }
    }
}

PICTURE_TEST(a_ball_does_not_shade_its_own_lit_side) {
    dio_scene_set_daylight(r->scene,
                           &(dio_daylight){.sun_direction = {1, -0.6f, -0.4f}, .sun = grey(3)});
    dio_object_create(r->scene, &(dio_object_desc){dio_mesh_sphere(r->scene, 1)});
    for (int distance = 2; distance < 40; distance *= 2) {
        dio_camera camera = {.eye = {0, 0, distance + 0.2}};
        picture p = draw_once(r, shadowed_view(SIZE), camera),
                open = draw_once(r, plain_view(SIZE, SIZE), camera);
        for (size_t i = 0; i < pixel_count(&p); i++)
            assert_in_picture(&p, linear_light(open.color[i].g) - linear_light(p.color[i].g) < 0.02,
                              "pixel %zu is shaded", i);
    }
}

/* Sliding by whole pixels leaves the same points of the floor at their centres. */
PICTURE_TEST(shadows_hold_still_as_the_camera_slides) {
    yard y = sunny_yard(1, (vector){70000, 0, -90000});
    build(r, &y);
    dio_camera camera = look_at(&y, (vector){0, 4, 4}, 5);
    picture first = draw_once(r, shadowed_view(SIZE), camera);
    for (uint32_t step = 1; step <= 5; step++) {
        camera.target.x = camera.eye.x = y.origin.x + step * 5.0 / SIZE;
        picture p = draw_once(r, shadowed_view(SIZE), camera);
        size_t changed = 0; /* a texel on an edge may round either way */
        for (uint32_t row = 0; row < SIZE; row++)
            for (uint32_t x = 0; x + step < SIZE; x++)
                changed += abs(p.color[place_of(&p, x, row)].g -
                               first.color[place_of(&p, x + step, row)].g) > 3;
        assert_in_picture(&p, changed <= SIZE * SIZE / 200, "%zu pixels changed", changed);
    }
}

static void add_light(rig *r, const yard *y, dio_light_desc point_light) {
    point_light.position = in_world(y, y->light);
    point_light.intensity = (float)(20 * y->scale * y->scale);
    dio_light_create(r->scene, &point_light);
}

PICTURE_TEST(point_and_spot_lights_cast_shadows_at_any_scale) {
    const dio_light_desc point_lights[] = {
        {.type = DIO_LIGHT_POINT},
        {.type = DIO_LIGHT_POINT, .direction = {0.3f, 1, 0.2f}},
        {.type = DIO_LIGHT_SPOT, .direction = {1, -2, 1}},
        {.type = DIO_LIGHT_SPOT, .direction = {0, -1, 0}, .outer_angle = 1.5f}};
    const double scales[] = {1, 0.001, 10000};
    for (size_t i = 0; i < COUNT_OF(point_lights) * COUNT_OF(scales); i++) {
        yard y = sunny_yard(scales[i / COUNT_OF(point_lights)], (vector){3000, 0, 0});
        y.point_light = true;
        y.light = (vector){-1.2, 2.2, -0.6};
        build(r, &y);
        add_light(r, &y, point_lights[i % COUNT_OF(point_lights)]);
        assert_true(check_yard(r, &y, look_at(&y, (vector){1.5, 2.5, 3}, 0)) > 30);
    }
}

/* Each of the others asks for pages all over the yard, and adds next to no light. */
PICTURE_TEST(a_light_keeps_its_shadows_among_many) {
    yard y = sunny_yard(1, (vector){0});
    y.point_light = true;
    y.light = (vector){-1.2, 2.2, -0.6};
    build(r, &y);
    for (int i = 0; i < 12; i++)
        dio_light_create(
            r->scene,
            &(dio_light_desc){.position = {1, 2, 2 + i / 20.0}, .intensity = 1e-4f, .range = 30});
    add_light(r, &y, (dio_light_desc){0});
    assert_true(check_yard(r, &y, look_at(&y, (vector){1.5, 2.5, 3}, 0)) > 30);
}

PICTURE_TEST(any_directional_light_casts_shadows) {
    yard y = sunny_yard(1, (vector){0});
    build(r, &y);
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    for (int i = 0; i < 6; i++)
        dio_light_create(r->scene, &(dio_light_desc){DIO_LIGHT_DIRECTIONAL,
                                                     .direction = narrow(times(y.light, -1)),
                                                     .intensity = 0.5f});
    assert_true(check_yard(r, &y, look_at(&y, (vector){1.5, 2.5, 3}, 0)) > 30);
}

/* One texel in the middle column, which is +X, and 45 degrees up. */
PICTURE_TEST(a_panoramas_sun_casts_shadows) {
    enum { COLUMNS = 1023, ROWS = 510 };
    dio_rgb *texels = rig_allocate(r, (size_t)COLUMNS * ROWS, sizeof *texels);
    texels[ROWS / 4 * COLUMNS + COLUMNS / 2] = grey(1e5);
    yard y = sunny_yard(1, (vector){0});
    y.light = (vector){1, 1, 0};
    build(r, &y);
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    dio_scene_set_environment(r->scene, &(dio_environment_desc){COLUMNS, ROWS, texels});
    assert_true(check_yard(r, &y, look_at(&y, (vector){-1.5, 2.5, 3}, 0)) > 30);
}

/* The share of a disc that lies beyond a straight edge, `offset` radii from its middle. */
static double disc_beyond(double offset) {
    offset = fmax(fmin(offset, 1), -1);
    return (acos(offset) - offset * sqrt(1 - offset * offset)) / DIO_PI;
}

/* A roof 2 m up covers x < 0, and the eye is below it. Either light's penumbra reaches 0.3 m. */
PICTURE_TEST(a_penumbra_is_as_wide_as_its_light_is_large) {
    const dio_light_desc lights[] = {
        {DIO_LIGHT_DIRECTIONAL, .direction = {0, -1, 0}, .intensity = 2, .radius = 0.15f},
        {.position = {0, 6, 0}, .intensity = 72, .radius = 0.6f}};
    const block roof = {{-10, 2, 0}, {20, 0.001, 20}};
    dio_camera camera = {{0, 1, 0}, {0}, {0, 0, -1}, .ortho_height = 1};
    dio_view_desc desc = shadowed_view(SIZE);
    desc.samples = 8;
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        build(
            r,
            &(yard){.scale = 1, .blocks = &roof, .count = 1, .light = TO_SUN, .point_light = true});
        dio_light_create(r->scene, &lights[i]);
        picture p = draw_once(r, desc, camera), open = draw_once(r, plain_view(SIZE, SIZE), camera);
        for (uint32_t x = 0; x < SIZE; x++) {
            double share = 0, expected = disc_beyond((0.5 - (x + 0.5) / SIZE) / 0.3);
            for (uint32_t row = 0; row < SIZE; row++)
                share += linear_light(p.color[place_of(&p, x, row)].g) /
                         linear_light(open.color[place_of(&p, x, row)].g) / SIZE;
            assert_in_picture(&p, fabs(share - expected) < 0.12,
                              "light %zu, column %u: %.2f, not %.2f", i, x, share, expected);
        }
    }
}

PICTURE_TEST(a_light_shines_out_of_a_glowing_bulb_but_not_a_dull_one) {
    dio_camera camera = {{1.5, 2.5, 3}};
    for (int glows = 0; glows < 2; glows++) {
        yard y = sunny_yard(1, (vector){0});
        y.point_light = true;
        y.light = (vector){-1.2, 2.2, -0.6};
        build(r, &y);
        add_light(r, &y, (dio_light_desc){0});
        dio_material_desc shade = {
            .color = {0, 0, 0, 1}, .emissive = grey(glows * 1e-4), .double_sided = true};
        dio_object_create(r->scene, &(dio_object_desc){dio_mesh_sphere(r->scene, 0.05f),
                                                       dio_material_create(r->scene, &shade),
                                                       .position = y.light});
        picture p = draw_once(r, shadowed_view(SIZE), camera);
        if (glows) assert_true(check_yard(r, &y, camera) > 30);
        for (size_t i = 0; !glows && i < pixel_count(&p); i++) assert_int_equal(p.color[i].g, 0);
    }
}

static void build_crowded_yard(rig *r) {
    add_box(r->scene, (dio_material){0}, (dio_point){0, -2, 0}, (dio_vec3){60, 1, 60});
    add_box(r->scene, (dio_material){0}, (dio_point){-3, 1, 9}, (dio_vec3){12, 9, 1});
    add_cubes(r, 200, (dio_point){0, 1, -3}, (dio_vec3){9, 3, 9});
}

/* From near the ground, so that all the cascades are in use, under suns from every side. */
PICTURE_TEST(casters_out_of_view_or_in_a_finer_cascade_lose_no_shadow) {
    uint64_t seed = 3;
    add_box(r->scene, (dio_material){0}, (dio_point){0, -1, 0}, (dio_vec3){400, 2, 400});
    add_cubes(r, 300, (dio_point){0, 3, 0}, (dio_vec3){12, 3, 12});
    add_cubes(r, 900, (dio_point){0, 8, 0}, (dio_vec3){90, 8, 90});
    screen s = open_screen(r, shadowed_view(SIZE));
    for (int i = 0; i < 12; i++) {
        dio_vec3 travel = {random_between(&seed, -1, 1), random_between(&seed, -1, -0.1f),
                           random_between(&seed, -1, 1)};
        dio_scene_set_daylight(r->scene,
                               &(dio_daylight){.sun_direction = travel, .sun = {3, 3, 3}});
        dio_point target = {random_between(&seed, -9, 9), 0, random_between(&seed, -9, 9)};
        draw_against_no_culling(r, s, (dio_camera){{0, 0.5 + i % 3, 0}, target});
    }
}

PICTURE_TEST(culling_changes_neither_shadows_nor_ambient_occlusion) {
    build_crowded_yard(r);
    screen s = open_screen(r, (dio_view_desc){SIZE, SIZE, .no_indirect_light = true});
    for (int step = 0; step < 4; step++) {
        picture p = draw_against_no_culling(r, s, (dio_camera){.eye = {2 * step, 2, 18}});
        assert_true(p.stats.objects_drawn < p.stats.objects_in_view);
    }
}

PICTURE_TEST(the_first_frame_equals_the_hundredth) {
    build_crowded_yard(r);
    screen s = open_screen(r, (dio_view_desc){SIZE / 2, SIZE / 2});
    dio_camera camera = {.eye = {9, 6, 15}};
    picture first = draw(r, s, camera);
    for (int i = 2; i < 100; i++) dio_view_draw(s.engine, s.view, &camera);
    picture last = draw(r, s, camera);
    assert_same_picture(&last, &first);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(sun_shadows_are_right_at_any_scale),
        picture_test(sun_shadows_are_right_far_from_the_origin),
        picture_test(the_sun_may_be_low_or_overhead),
        picture_test(shadows_reach_from_underfoot_to_far_away),
        picture_test(what_is_out_of_view_casts_shadows_into_it),
        picture_test(a_shadow_joins_the_foot_of_a_thin_wall),
        picture_test(a_ball_does_not_shade_its_own_lit_side),
        picture_test(shadows_hold_still_as_the_camera_slides),
        picture_test(point_and_spot_lights_cast_shadows_at_any_scale),
        picture_test(a_light_keeps_its_shadows_among_many),
        picture_test(any_directional_light_casts_shadows),
        picture_test(a_panoramas_sun_casts_shadows),
        picture_test(a_penumbra_is_as_wide_as_its_light_is_large),
        picture_test(a_light_shines_out_of_a_glowing_bulb_but_not_a_dull_one),
        picture_test(casters_out_of_view_or_in_a_finer_cascade_lose_no_shadow),
        picture_test(culling_changes_neither_shadows_nor_ambient_occlusion),
        picture_test(the_first_frame_equals_the_hundredth),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
