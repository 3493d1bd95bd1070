/* A feature's first frame does not wait for its shaders, and looks as it will with them. */
#include "support/picture.h"
#include "support/random_scene.h"

#include <threads.h>

static struct { unsigned ready, waits, background; } heard;

static void listen(const char *message, void *user) {
    (void)user;
    heard.ready += strstr(message, "fallback shaders are ready") != NULL;
    heard.background += strstr(message, "in the background") != NULL;
    heard.waits += strstr(message, "compiled") && strstr(message, " ms");
}

static picture draw_until(rig *r, screen s, dio_camera camera, const unsigned *count) {
    for (unsigned before = *count; *count == before;) {
        rig_commit(r);
        assert_true(dio_view_draw(s.engine, s.view, &camera));
        assert_int_equal(thrd_sleep(&(struct timespec){.tv_nsec = 50000000}, NULL), 0);
    }
    return draw(r, s, camera);
}

static void add_novelties(rig *r) {
    add_random_scene(r, 5, 40);
    dio_material glass = dio_material_create(
        r->scene, &(dio_material_desc){.color = {0, 0.5f, 1, 0.5f}, .alpha_mode = DIO_ALPHA_BLEND});
    add_box(r->scene, glass, (dio_point){0, 0, 9}, (dio_vec3){3, 3, 1});
    dio_override(r->scene,
                 add_box(r->scene, (dio_material){0}, (dio_point){4, 0, 9}, (dio_vec3){2, 2, 2}),
                 &(dio_override_desc){.fields = DIO_FIELD_OUTLINE, .outline = {1, 0.5f, 0, 1}});
    dio_sprite blank = dio_sprite_create(r->scene, &(dio_sprite_desc){0});
    dio_billboard_create(r->scene,
                         &(dio_billboard_desc){blank, .position = {-4, 0, 9}, .size = {2, 2}});
}

PICTURE_TEST(new_features_are_drawn_at_once_by_fallback_shaders) {
    dio_view_desc desc = {.width = 96, .height = 64, .samples = 1, .grid = true};
    dio_camera camera = {.eye = {1, 4, 20}};
    dio_vulkan_desc eager = {.compiling = DIO_COMPILING_BACKGROUND, .on_log = listen};
    screen hurried = open_screen_on(r, rig_add_engine(r, eager), desc);
    add_box(r->scene, (dio_material){0}, (dio_point){0}, (dio_vec3){1, 1, 1});
    draw_until(r, hurried, camera, &heard.ready);

    add_novelties(r);
    heard.waits = 0;
    picture first = draw(r, hurried, camera), exact = draw_once(r, desc, camera);
    assert_int_equal(heard.waits, 0);
    assert_like_picture(&first, &exact, ((leeway){.levels = 2, .metres = 1e-4, .pixels = 6}));

    picture later = draw_until(r, hurried, camera, &heard.background);
    assert_int_equal(heard.waits, 0);
    assert_same_picture(&later, &exact);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {picture_test(new_features_are_drawn_at_once_by_fallback_shaders)};
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
