/* Batches, worlds, layers, calibrations and targets mean the same to both engines. */
#include "render/support/puppet.h"
#include "render/support/random_scene.h"
#include "tracing.h"

#include <math.h>

enum { WIDTH = 96, HEIGHT = 64, PIXELS = WIDTH * HEIGHT, CAMERAS = 12 };

static dio_batch_pictures draw_batch(dio_engine *engine, const dio_camera *cameras,
                                     const dio_intrinsics *intrinsics) {
    dio_batch_desc desc = {{WIDTH, HEIGHT, .layers = 5, .no_shadows = true},
                           DIO_OUTPUT_COLOR | DIO_OUTPUT_DEPTH | DIO_OUTPUT_IDS};
    dio_batch batch = dio_batch_create(engine, &desc);
    dio_batch_pictures all = {0};
    assert_true(dio_batch_set_intrinsics(engine, batch, CAMERAS, intrinsics) &&
                dio_batch_draw(engine, batch, CAMERAS, cameras) &&
                dio_batch_read(engine, batch, &all));
    return all;
}

static picture picture_of(const rig *r, const dio_batch_pictures *all, size_t number) {
    return (picture){r,
                     WIDTH,
                     HEIGHT,
                     (pixel *)all->color + number * PIXELS,
                     (uint32_t *)all->ids + number * PIXELS,
                     (float *)all->depth + number * PIXELS};
}

PICTURE_TEST(a_batch_agrees_with_the_tracer) {
    uint64_t seed = 5;
    kit parts = make_kit(r, seed);
    for (uint32_t i = 0; i < 150; i++) {
        recipe made = random_recipe(&seed);
        dio_object object = add_recipe(r, &parts, &made, i);
        dio_object_set_world_index(r->scene, object, i % 4);
        dio_object_set_layers(r->scene, object, 1u << i % 3);
    }
    dio_camera cameras[CAMERAS];
    dio_intrinsics intrinsics[CAMERAS];
    for (uint32_t i = 0; i < CAMERAS; i++) {
        cameras[i] = random_camera(&seed);
        cameras[i].world = i % 5;
        intrinsics[i] = (dio_intrinsics){50 + 5 * i, 90 - 3 * i, 8 * i, 64 - 4 * i};
    }
    dio_engine *tracer = add_tracer(r);
    rig_commit(r);
    dio_batch_pictures drawn = draw_batch(r->engine, cameras, intrinsics),
                       traced = draw_batch(tracer, cameras, intrinsics);
    size_t wrong = 0, covered = 0;
    for (size_t i = 0; i < CAMERAS; i++) {
        picture actual = picture_of(r, &drawn, i), expected = picture_of(r, &traced, i);
        wrong += check_agreement(&actual, &expected, "a camera of the batch");
        covered += pixels_covered(&expected);
    }
    assert_true(covered > CAMERAS * PIXELS / 20);
    assert_in_range(wrong, 0, CAMERAS * PIXELS / 1000);
}

static const dio_vec3 *draw_normals(rig *r, dio_engine *engine, dio_camera camera) {
    screen s = open_screen_on(r, engine,
                              (dio_view_desc){WIDTH, HEIGHT, .no_shadows = true, .no_lod = true,
                                              .no_indirect_light = true, .keeps_normals = true});
    dio_vec3 *normals = rig_allocate(r, PIXELS, sizeof *normals);
    assert_true(dio_view_draw(engine, s.view, &camera) &&
                dio_view_read_normals(engine, s.view, normals));
    return normals;
}

/* Of a mirrored character, terrain, and a normal map with tangents that are given and derived. */
PICTURE_TEST(shading_normals_agree_with_the_tracer) {
    const uint8_t leaning[4] = {200, 90, 220, 255};
    dio_material bumpy =
        MATERIAL(.normal_map = {TEXTURE(1, 1, leaning, .linear = true), .rotation = 0.5f},
                 .double_sided = true);
    OBJECT(dio_mesh_sphere(r->scene, 1), bumpy, .position = {-3, 2}, .scale = {-1, 1.5f, 1});
    OBJECT(MESH(4, swatch_mesh().positions, .uvs = {swatch_mesh().uvs[0]}, .index_count = 6,
                .indices = swatch_mesh().indices),
           bumpy, .position = {3, 2}, .scale = {1, 1, -1});
    actor puppet = add_puppet(r, (puppet_recipe){0});
    dio_object_set_scale(r->scene, puppet.object, (dio_vec3){-2, 1, 1});
    play(r, &puppet, (dio_play_desc){.offset = 0.7});
    float heights[33 * 33];
    for (int i = 0; i < 33 * 33; i++)
        heights[i] = 0.3f * sinf(0.3f * (float)(i % 33)) * cosf(0.2f * floorf((float)i / 33));
    OBJECT(.mesh = dio_terrain_create(r->scene, &(dio_terrain_desc){33, 33, heights, 10, 10}));
    dio_engine *tracer = add_tracer(r);
    rig_commit(r);
    const dio_camera camera = {.eye = {0, 4, 6}, .target = {0, 1.5}};
    const dio_vec3 *drawn = draw_normals(r, r->engine, camera),
                   *traced = draw_normals(r, tracer, camera);
    size_t wrong = 0, covered = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        wrong += length_of(minus(widen(drawn[i]), widen(traced[i]))) > 0.03;
        covered += !is_zero(widen(traced[i]));
    }
    assert_true(covered > PIXELS / 3);
    assert_in_range(wrong, 0, covered / 200);
}

/* The light of the picture's pixels, each times its solid angle, is what the sun gives. */
static double light_in_view(rig *r, dio_engine *engine, float fov, uint32_t samples) {
    enum { SIDE = 64 };
    screen s = open_screen_on(r, engine,
                              (dio_view_desc){SIDE, SIDE, samples, .tonemap = DIO_TONEMAP_LINEAR});
    dio_rgba *colors = rig_allocate(r, (size_t)SIDE * SIDE, sizeof *colors);
    rig_commit(r);
    assert_true(dio_view_draw(engine, s.view, &(dio_camera){.target = {0, 1, 1.01}, .fov = fov}) &&
                dio_view_read_linear(engine, s.view, colors));
    double sum = 0, side = 2 * tan(fov / 2.0) / SIDE;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) sum += colors[i].g * side * side;
    return sum;
}

PICTURE_TEST(the_suns_disc_has_the_suns_light_however_small_it_looks) {
    dio_engine *tracer = add_tracer(r);
    dio_daylight day = {
        {0, -1, -1}, {2, 2, 2}, .sun_radius = dio_scene_daylight(r->scene).sun_radius};
    dio_scene_set_daylight(r->scene, &day);
    assert_near(light_in_view(r, r->engine, 0.03f, 1), 2, 0.02);
    assert_near(light_in_view(r, r->engine, 1, 1), 2, 0.1);
    assert_near(light_in_view(r, tracer, 0.03f, 16), 2, 0.02);
    day.sun_radius = 0;
    dio_scene_set_daylight(r->scene, &day);
    assert_near(light_in_view(r, r->engine, 0.03f, 1), 0, 0);
}

PICTURE_TEST(casts_keep_to_their_world_and_layers) {
    dio_mesh cube = dio_mesh_box(r->scene, (dio_vec3){1, 1, 1});
    dio_object first = OBJECT(cube, .position = {2}, .world = 1),
               second = OBJECT(cube, .position = {4}, .layers = 2),
               third = OBJECT(cube, .position = {6});
    dio_engine *tracer = add_tracer(r);
    const dio_cast_desc casts[] = {{.world = 1}, {.world = 2}, {.layers = DIO_DEFAULT_LAYER}};
    const dio_object expected[] = {first, second, third};
    for (size_t i = 0; i < COUNT_OF(casts); i++) {
        dio_ray_hit hit;
        assert_true(dio_trace_cast(tracer, 1, &(dio_ray){.direction = {1}}, &casts[i], &hit));
        assert_true(dio_is_same(hit.object, expected[i]));
    }
}

/* A monitor that shows a wall, with the wall itself laid over its corner. */
static picture draw_monitor(rig *r, dio_engine *engine, dio_texture target) {
    dio_view_desc desc = plain_view(64, 64);
    desc.layers = 2;
    screen shown = open_screen_on(r, engine, desc);
    desc.width = desc.height = 16;
    desc.layers = DIO_DEFAULT_LAYER;
    desc.target = target;
    const dio_draw draws[] = {
        {shown.view, swatch_camera()},
        {open_screen_on(r, engine, desc).view, swatch_camera(), shown.view, 44, 4}};
    assert_true(dio_view_draw_many(engine, 2, draws));
    return read_screen(r, shown);
}

PICTURE_TEST(targets_and_insets_agree_with_the_tracer) {
    add_wall(r->scene, unlit(r->scene, 0xc08040), (dio_point){-1, 0}, (dio_point){0, 1});
    dio_texture target = dio_texture_create_target(r->scene, NULL);
    dio_object_set_layers(r->scene,
                          add_swatch(r->scene, swatch_mesh(),
                                     (dio_material_desc){.color_map = {target}, .unlit = true}),
                          2);
    dio_engine *tracer = add_tracer(r);
    rig_commit(r);
    picture drawn = draw_monitor(r, r->engine, target), traced = draw_monitor(r, tracer, target);
    assert_color(&traced, 16, 16, linear_color((pixel){0xc0, 0x80, 0x40}), 1);
    assert_color(&traced, 46, 6, linear_color((pixel){0xc0, 0x80, 0x40}), 1);
    assert_like_picture(&drawn, &traced, ((leeway){3, 1e-4}));
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_batch_agrees_with_the_tracer),
        picture_test(shading_normals_agree_with_the_tracer),
        picture_test(the_suns_disc_has_the_suns_light_however_small_it_looks),
        picture_test(casts_keep_to_their_world_and_layers),
        picture_test(targets_and_insets_agree_with_the_tracer),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
