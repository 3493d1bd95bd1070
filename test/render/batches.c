/* Camera batches, against the same cameras drawn one by one. */
#include "support/picture.h"
#include "support/puppet.h"
#include "support/random_scene.h"

#include <math.h>

enum { WIDTH = 40, HEIGHT = 28, PIXELS = WIDTH * HEIGHT, WORLDS = 3 };
enum { ALL_OUTPUTS = DIO_OUTPUT_COLOR | DIO_OUTPUT_DEPTH | DIO_OUTPUT_IDS | DIO_OUTPUT_NORMALS };

static dio_batch_pictures draw_batch(rig *r, dio_batch batch, size_t count,
                                     const dio_camera *cameras) {
    dio_batch_pictures all = {0};
    rig_commit(r);
    assert_true(dio_batch_draw(r->engine, batch, count, cameras) &&
                dio_batch_read(r->engine, batch, &all));
    assert_int_equal(all.count, count);
    return all;
}

static picture picture_of(const rig *r, const dio_batch_pictures *all, size_t number) {
    size_t first = number * all->width * all->height;
    return (picture){r,
                     all->width,
                     all->height,
                     (pixel *)all->color + first,
                     (uint32_t *)all->ids + first,
                     (float *)all->depth + first};
}

static dio_camera *random_cameras(rig *r, uint64_t seed, size_t count) {
    dio_camera *cameras = rig_allocate(r, count, sizeof *cameras);
    for (size_t i = 0; i < count; i++) {
        cameras[i] = random_camera(&seed);
        cameras[i].world = i % (WORLDS + 1);
    }
    return cameras;
}

/* With a character, glass, a billboard and a light of its own in each world. */
static void add_worlds(rig *r, uint64_t seed) {
    kit parts = add_random_scene(r, seed, 30);
    dio_material glass = dio_material_create(
        r->scene, &(dio_material_desc){.color = {0, 1, 1, 0.6f}, .alpha_mode = DIO_ALPHA_BLEND});
    dio_sprite sprite = dio_sprite_create(r->scene, &(dio_sprite_desc){parts.checks});
    for (uint32_t i = 0; i < 20 * WORLDS; i++) {
        recipe made = random_recipe(&seed);
        dio_object object = add_recipe(r, &parts, &made, 100 + i);
        dio_object_set_world_index(r->scene, object, 1 + i % WORLDS);
        if (i >= WORLDS) continue;
        dio_object_set_material(r->scene, object, glass);
        dio_billboard_create(r->scene, &(dio_billboard_desc){sprite, object, {0, 1}, {3, 3}});
        dio_light_create(
            r->scene,
            &(dio_light_desc){.parent = object, .position = {0, 3}, .intensity = 40, .range = 9});
        actor puppet = add_puppet(r, (puppet_recipe){0});
        dio_object_set_world_index(r->scene, puppet.object, 1 + i);
        play(r, &puppet, (dio_play_desc){0});
    }
}

static void assert_like_views(rig *r, dio_view_desc desc, size_t count, leeway allowed) {
    dio_batch batch = dio_batch_create(r->engine, &(dio_batch_desc){desc, ALL_OUTPUTS});
    const dio_camera *cameras = random_cameras(r, count, count);
    dio_batch_pictures all = draw_batch(r, batch, count, cameras);
    desc.keeps_normals = true;
    screen s = open_screen(r, desc);
    dio_vec3 *normals = rig_allocate(r, PIXELS, sizeof *normals);
    for (size_t i = 0; i < count; i++) {
        picture alone = draw(r, s, cameras[i]), batched = picture_of(r, &all, i);
        assert_like_picture(&batched, &alone, allowed);
        assert_true(dio_view_read_normals(s.engine, s.view, normals));
        size_t wrong = 0;
        assert_non_null(all.normals);
        for (size_t at = 0; all.normals && at < PIXELS; at++)
            wrong +=
                length_of(minus(widen(normals[at]), widen(all.normals[i * PIXELS + at]))) > 0.01;
        assert_in_range(wrong, 0, allowed.pixels);
    }
    assert_true(dio_batch_destroy(r->engine, batch));
}

PICTURE_TEST(each_picture_is_what_a_view_would_draw) {
    add_worlds(r, 1);
    r->time = 0.4;
    dio_view_desc desc = exact_view(WIDTH, HEIGHT);
    assert_like_views(r, desc, 24, (leeway){1, 1e-3, 2});
    desc.samples = 4;
    desc.background = DIO_BACKGROUND_SKY;
    desc.tonemap = DIO_TONEMAP_NEUTRAL;
    desc.bloom = 0.1f;
    desc.no_ambient_occlusion = false;
    assert_like_views(r, desc, 9, (leeway){1, 1e-3, 2});
}

/* A batch's shadow maps are smaller than a view's. */
PICTURE_TEST(each_world_has_its_own_shadows) {
    enum { COUNT = 40 };
    dio_scene_set_daylight(r->scene,
                           &(dio_daylight){{0.3f, -1, -0.2f}, {3, 3, 3}, {0.2f, 0.2f, 0.2f}});
    dio_material matte =
        dio_material_create(r->scene, &(dio_material_desc){dio_srgb(GREY), .roughness = 1});
    dio_object_create(r->scene, &(dio_object_desc){dio_mesh_plane(r->scene, 40, 40), matte});
    dio_camera cameras[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        cameras[i] = (dio_camera){.eye = {0, 2, 0.1}, .world = i + 1};
        if (i % 3 == 0)
            dio_object_set_world_index(
                r->scene,
                add_box(r->scene, (dio_material){0}, (dio_point){0, 3}, (dio_vec3){20, 0.1f, 20}),
                i + 1);
    }
    dio_view_desc desc = exact_view(WIDTH, HEIGHT);
    desc.no_shadows = false;
    dio_batch batch = dio_batch_create(r->engine, &(dio_batch_desc){desc});
    dio_batch_pictures all = draw_batch(r, batch, COUNT, cameras);
    picture shaded = draw_once(r, desc, cameras[0]), sunlit = draw_once(r, desc, cameras[1]);
    assert_true(sunlit.color[0].g > shaded.color[0].g + 20);
    for (size_t i = 0; i < COUNT; i++) {
        picture batched = picture_of(r, &all, i);
        assert_like_picture(&batched, i % 3 ? &sunlit : &shaded, ((leeway){1, 1e-4}));
    }
    assert_true(dio_batch_destroy(r->engine, batch));
}

/* The sun is overhead, so the roof of world 0 shades x < 0, and each world's own shades z < 0. */
PICTURE_TEST(many_cameras_get_the_shadows_of_world_zero_and_of_their_own) {
    enum { COUNT = 70 };
    dio_scene_set_daylight(r->scene, &(dio_daylight){{0, -1, 0}, {3, 3, 3}});
    dio_material matte =
        dio_material_create(r->scene, &(dio_material_desc){dio_srgb(GREY), .roughness = 1});
    dio_object_create(r->scene, &(dio_object_desc){dio_mesh_plane(r->scene, 40, 40), matte});
    add_box(r->scene, matte, (dio_point){-10, 3}, (dio_vec3){20, 0.1f, 40});
    dio_camera cameras[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        dio_point spot = {0.01 * i, 0, 0.5 - 0.01 * i};
        cameras[i] = (dio_camera){plus(spot, (vector){0, 2}),
                                  spot,
                                  {0, 0, -1},
                                  .ortho_height = 0.1f * HEIGHT,
                                  .world = i + 1};
    }
    dio_view_desc desc = exact_view(WIDTH, HEIGHT);
    desc.no_shadows = false;
    dio_batch batch = dio_batch_create(r->engine, &(dio_batch_desc){desc});
    for (int has_roofs = 0; has_roofs < 2; has_roofs++) {
        dio_batch_pictures all = draw_batch(r, batch, COUNT, cameras);
        for (uint32_t i = 0; i < COUNT; i++) {
            picture p = picture_of(r, &all, i);
            for (uint32_t at = 0, row = 0; at < PIXELS; row = ++at / WIDTH) {
                double x = cameras[i].eye.x + 0.1 * (at % WIDTH + 0.5 - WIDTH / 2.0),
                       z = cameras[i].eye.z + 0.1 * (row + 0.5 - HEIGHT / 2.0);
                bool shaded = x < 0 || (has_roofs && i % 2 && z < 0);
                if (fabs(x) > 0.25 && fabs(z) > 0.25)
                    assert_in_picture(&p, shaded ? p.color[at].g == 0 : p.color[at].g > 100,
                                      "camera %u at %g, %g", i, x, z);
            }
            if (i % 2)
                dio_object_set_world_index(
                    r->scene,
                    add_box(r->scene, matte, (dio_point){0, 4, -10}, (dio_vec3){40, 0.1f, 20}),
                    i + 1);
        }
    }
    assert_true(dio_batch_destroy(r->engine, batch));
}

PICTURE_TEST(a_picture_does_not_depend_on_the_other_cameras) {
    enum { COUNT = 50 };
    add_worlds(r, 3);
    dio_view_desc desc = exact_view(WIDTH, HEIGHT);
    desc.no_shadows = false;
    dio_camera *cameras = random_cameras(r, 4, COUNT);
    cameras[0].eye.x = 300;
    cameras[COUNT - 1] = (dio_camera){.eye = {4, 6, 9}, .world = 1};
    dio_batch all = dio_batch_create(r->engine, &(dio_batch_desc){desc}),
              last = dio_batch_create(r->engine, &(dio_batch_desc){desc});
    dio_batch_pictures many = draw_batch(r, all, COUNT, cameras),
                       one = draw_batch(r, last, 1, cameras + COUNT - 1);
    picture among = picture_of(r, &many, COUNT - 1), alone = picture_of(r, &one, 0);
    assert_like_picture(&among, &alone, ((leeway){1, 0, 2}));
    assert_true(dio_batch_destroy(r->engine, all) && dio_batch_destroy(r->engine, last));
}

/* Camera i looks at a wall from i + 1 metres. */
static dio_camera *cameras_at_a_wall(rig *r, size_t count) {
    add_wall(r->scene, unlit(r->scene, RED), (dio_point){-1e5, -1e5}, (dio_point){1e5, 1e5});
    dio_camera *cameras = rig_allocate(r, count, sizeof *cameras);
    for (size_t i = 0; i < count; i++) cameras[i].eye.z = (double)i + 1;
    return cameras;
}

static void assert_depths_from(const dio_batch_pictures *all, size_t count, double first) {
    size_t pixels = (size_t)all->width * all->height;
    assert_int_equal(all->count, count);
    for (size_t at = 0; at < count * pixels; at++) {
        size_t camera = at / pixels;
        assert_near(all->depth[at] / (first + (double)camera), 1, 1e-3);
    }
}

PICTURE_TEST(thousands_of_cameras_each_get_their_own_picture) {
    enum { COUNT = 5000 };
    const dio_camera *cameras = cameras_at_a_wall(r, COUNT);
    dio_batch batch = dio_batch_create(r->engine, &(dio_batch_desc){{5, 3}, DIO_OUTPUT_DEPTH});
    const size_t counts[] = {1, COUNT, 7};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        dio_batch_pictures all = draw_batch(r, batch, counts[i], cameras);
        assert_true(!all.color && !all.ids && !all.normals);
        assert_depths_from(&all, counts[i], 1);
    }
    assert_true(dio_batch_destroy(r->engine, batch));
}

PICTURE_TEST(requests_keep_their_pictures_while_later_draws_go_on) {
    const dio_camera *cameras = cameras_at_a_wall(r, 40);
    dio_batch batch = dio_batch_create(r->engine, &(dio_batch_desc){{WIDTH, HEIGHT}});
    rig_commit(r);
    dio_batch_pictures all = {0};
    assert_refused(r, dio_batch_request(r->engine, batch), DIO_ERROR_ARGUMENT);
    assert_true(dio_batch_draw(r->engine, batch, 3, cameras) &&
                dio_batch_request(r->engine, batch));
    assert_true(dio_batch_draw(r->engine, batch, 20, cameras + 10) &&
                dio_batch_request(r->engine, batch));
    assert_true(dio_batch_draw(r->engine, batch, 30, cameras + 5));
    assert_refused(r, dio_batch_request(r->engine, batch), DIO_ERROR_LIMIT);
    while (!dio_batch_collect(r->engine, batch, false, &all))
        assert_int_equal(r->unexpected_errors, 0);
    assert_depths_from(&all, 3, 1);
    assert_true(dio_batch_collect(r->engine, batch, true, &all));
    assert_depths_from(&all, 20, 11);
    assert_refused(r, dio_batch_collect(r->engine, batch, true, &all), DIO_ERROR_ARGUMENT);
    assert_true(dio_batch_destroy(r->engine, batch));
}

/* Batches share memory that one may leave clear for the next, or not. */
PICTURE_TEST(no_draw_shows_anything_of_the_one_before) {
    const dio_camera *facing = cameras_at_a_wall(r, 9), away = {.eye.z = 1, .target.z = 2},
                     averted[] = {away, away, away};
    const uint32_t outputs[] = {0, ALL_OUTPUTS, DIO_OUTPUT_DEPTH};
    dio_batch checked = dio_batch_create(r->engine, &(dio_batch_desc){{WIDTH, HEIGHT}});
    for (uint32_t i = 0; i < 2 * COUNT_OF(outputs); i++) {
        dio_batch before = dio_batch_create(
            r->engine, &(dio_batch_desc){{WIDTH + 30 * (i % 2), HEIGHT}, outputs[i / 2]});
        draw_batch(r, before, 1 + i, facing);
        if (i % 2) assert_true(dio_batch_destroy(r->engine, before));
        dio_batch_pictures all = draw_batch(r, checked, 3, averted);
        static const uint32_t nothing[3 * PIXELS];
        assert_memory_equal(all.ids, nothing, sizeof nothing);
        if (i % 2 == 0) assert_true(dio_batch_destroy(r->engine, before));
    }
    assert_true(dio_batch_destroy(r->engine, checked));
}

PICTURE_TEST(labels_ignore_lod_and_anti_aliasing) {
    sheet ball = make_ball(r, 120, 120, 0.1);
    dio_object_create(r->scene, &(dio_object_desc){dio_mesh_create(r->scene, &ball.mesh)});
    const dio_camera camera = {.eye = {1, 2, 3}};
    dio_batch batch = dio_batch_create(r->engine, &(dio_batch_desc){{WIDTH, HEIGHT, .samples = 8}});
    dio_batch_pictures all = draw_batch(r, batch, 1, &camera);
    picture exact = draw_once(r, exact_view(WIDTH, HEIGHT), camera),
            batched = picture_of(r, &all, 0);
    assert_like_picture(&batched, &exact, ((leeway){255, 1e-5}));
    assert_true(dio_batch_destroy(r->engine, batch));
}

PICTURE_TEST(each_camera_may_have_its_own_calibration) {
    add_random_scene(r, 2, 40);
    dio_view_desc desc = exact_view(WIDTH, HEIGHT);
    desc.intrinsics = (dio_intrinsics){30, 30, 10, 10};
    const dio_intrinsics own[] = {{20, 25, 30, 5}, {0}},
                         expected[] = {own[0], desc.intrinsics, desc.intrinsics};
    const dio_camera camera = {.eye = {3, 4, 12}}, cameras[] = {camera, camera, camera};
    dio_batch batch = dio_batch_create(r->engine, &(dio_batch_desc){desc});
    assert_true(dio_batch_set_intrinsics(r->engine, batch, 2, own));
    assert_refused(r, dio_batch_set_intrinsics(r->engine, batch, 1, &(dio_intrinsics){NAN}),
                   DIO_ERROR_ARGUMENT);
    dio_batch_pictures all = draw_batch(r, batch, 3, cameras);
    for (size_t i = 0; i < 3; i++) {
        desc.intrinsics = expected[i];
        picture alone = draw_once(r, desc, camera), batched = picture_of(r, &all, i);
        assert_like_picture(&batched, &alone, ((leeway){1, 1e-3, 2}));
    }
    assert_true(dio_batch_destroy(r->engine, batch));
}

PICTURE_TEST(a_bad_camera_or_too_many_change_nothing) {
    dio_camera *cameras = cameras_at_a_wall(r, 9);
    dio_batch batch = dio_batch_create(r->engine, &(dio_batch_desc){{64, 64}});
    draw_batch(r, batch, 4, cameras);
    cameras[7].fov = NAN;
    assert_refused(r, dio_batch_draw(r->engine, batch, 8, cameras + 1), DIO_ERROR_ARGUMENT);
    assert_contains(r->last_error.message, "entry 6");
    assert_refused(r, dio_batch_draw(r->engine, batch, 0, cameras), DIO_ERROR_ARGUMENT);
    assert_refused(r, dio_batch_draw(r->engine, batch, DIO_MAX_BATCH_CAMERAS + 1, cameras),
                   DIO_ERROR_LIMIT);
    assert_refused(r,
                   dio_batch_draw(r->engine, batch, DIO_MAX_BATCH_PIXELS / (64 * 64) + 1, cameras),
                   DIO_ERROR_LIMIT);
    dio_batch_pictures all = {0};
    assert_true(dio_batch_read(r->engine, batch, &all));
    assert_depths_from(&all, 4, 1);

    assert_refused(r, dio_view_draw(r->engine, (dio_view){batch.index, batch.generation}, cameras),
                   DIO_ERROR_STALE_ID);
    assert_true(dio_batch_destroy(r->engine, batch));
    assert_refused(r, dio_batch_wait(r->engine, batch), DIO_ERROR_STALE_ID);
    assert_refused(r,
                   dio_batch_create(r->engine, &(dio_batch_desc){{8, 8, .temporal = true}}).index,
                   DIO_ERROR_ARGUMENT);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(each_picture_is_what_a_view_would_draw),
        picture_test(each_world_has_its_own_shadows),
        picture_test(many_cameras_get_the_shadows_of_world_zero_and_of_their_own),
        picture_test(a_picture_does_not_depend_on_the_other_cameras),
        picture_test(thousands_of_cameras_each_get_their_own_picture),
        picture_test(requests_keep_their_pictures_while_later_draws_go_on),
        picture_test(no_draw_shows_anything_of_the_one_before),
        picture_test(labels_ignore_lod_and_anti_aliasing),
        picture_test(each_camera_may_have_its_own_calibration),
        picture_test(a_bad_camera_or_too_many_change_nothing),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
