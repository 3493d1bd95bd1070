/* Pipelines that are compiled in the background, or ahead of need. */
#include "support/shaders.h"

#include "system/clock.h"

static unsigned waits;

static const dio_view_desc small = {
    .width = 64, .height = 48, .samples = 1, .no_indirect_light = true, .no_shadows = true};
static const dio_camera camera = {.eye = {1, 2, 6}};

static void count_waits(const char *message, void *user) {
    (void)user;
    waits += strstr(message, "compiled") && strstr(message, " ms");
}

static screen open_listening(rig *r, dio_compiling compiling) {
    add_box(r->scene, (dio_material){0}, (dio_point){0}, (dio_vec3){1, 1, 1});
    return open_screen_on(
        r, rig_add_engine(r, (dio_vulkan_desc){.compiling = compiling, .on_log = count_waits}),
        small);
}

static void add_novelties(rig *r) {
    dio_shader shader =
        add_shader(r, GLSL(void surface(inout dio_surface s) { s.color.rg = s.uv; }));
    add_box(r->scene, unlit_with(r, shader), (dio_point){2}, (dio_vec3){1, 1, 1});
    dio_sprite blank = dio_sprite_create(r->scene, &(dio_sprite_desc){0});
    dio_billboard_create(r->scene, &(dio_billboard_desc){blank, .position = {-2}});
}

PICTURE_TEST(a_running_view_never_waits_and_shows_what_is_new_once_it_can) {
    screen s = open_listening(r, DIO_COMPILING_BACKGROUND);
    rig_commit(r);
    assert_true(dio_view_draw(s.engine, s.view, &camera));
    add_novelties(r);
    rig_commit(r);
    waits = 0;
    do {
        assert_true(dio_view_draw(s.engine, s.view, &camera));
        pause_briefly();
    } while (dio_view_is_refining(s.engine, s.view));
    assert_int_equal(waits, 0);
    picture later = read_screen(r, s), exact = draw_once(r, small, camera);
    assert_same_picture(&later, &exact);
}

PICTURE_TEST(rays_leave_out_the_first_light_until_it_is_ready) {
    const dio_view_desc lit = {.width = 32, .height = 24, .samples = 1, .no_shadows = true};
    add_box(r->scene, (dio_material){0}, (dio_point){0}, (dio_vec3){1, 1, 1});
    add_box(r->scene, (dio_material){0}, (dio_point){0, -1}, (dio_vec3){9, 1, 9});
    screen s = open_screen_on(
        r, rig_add_engine(r, (dio_vulkan_desc){.compiling = DIO_COMPILING_BACKGROUND}), lit);
    rig_commit(r);
    assert_true(dio_view_draw(s.engine, s.view, &camera));
    dio_light_create(r->scene, &(dio_light_desc){.position = {0, 1, 2}, .intensity = 9});
    picture first = draw(r, s, camera), exact = draw_once(r, lit, camera);
    assert_like_picture(&first, &exact, (leeway){.levels = 12}); /* their probes differ */
}

static uint64_t triangles_in_next_draw(screen s) {
    dio_stats stats = {0};
    assert_true(dio_view_draw(s.engine, s.view, &camera) &&
                dio_view_stats(s.engine, s.view, &stats));
    return stats.triangles_drawn;
}

static void add_far_spheres(rig *r, double x, size_t count) {
    dio_mesh sphere = dio_mesh_sphere(r->scene, 1);
    for (size_t i = 0; i < count; i++)
        dio_object_create(r->scene,
                          &(dio_object_desc){sphere, .position = {x, 0, -20 - (double)i / 64}});
}

/* A sphere of about 2,000 triangles, three pixels wide, needs under a tenth of them. */
PICTURE_TEST(a_mesh_made_while_running_shows_at_once_and_gets_its_lods_later) {
    screen s = open_listening(r, DIO_COMPILING_BACKGROUND);
    dio_object_set_hidden(r->scene, dio_object_at(r->scene, 1), true);
    rig_commit(r);
    for (int i = 0; i < 2; i++) assert_true(dio_view_draw(s.engine, s.view, &camera));
    for (int twin = 0; twin < 2; twin++) add_far_spheres(r, -4 * twin, 1);
    dio_mesh soon_gone = dio_mesh_sphere(r->scene, 2);
    rig_commit(r);
    assert_true(triangles_in_next_draw(s) > 1000);
    dio_mesh_destroy(r->scene, soon_gone);
    rig_commit(r);
    do assert_true(dio_view_draw(s.engine, s.view, &camera));
    while (dio_view_is_refining(s.engine, s.view));
    assert_in_range(triangles_in_next_draw(s), 4, 400);
    picture later = read_screen(r, s), exact = draw_once(r, small, camera);
    assert_same_picture(&later, &exact);
}

PICTURE_TEST(too_many_objects_of_a_new_mesh_wait_for_its_lods) {
    enum { SPHERES = 3000 };
    screen s = open_listening(r, DIO_COMPILING_BACKGROUND);
    rig_commit(r);
    for (int i = 0; i < 2; i++) assert_true(dio_view_draw(s.engine, s.view, &camera));
    add_far_spheres(r, 0, SPHERES);
    rig_commit(r);
    assert_true(triangles_in_next_draw(s) < 200 * SPHERES);
}

PICTURE_TEST(a_picture_that_is_read_is_whole) {
    screen s = open_listening(r, DIO_COMPILING_BACKGROUND);
    rig_commit(r);
    assert_true(dio_view_draw(s.engine, s.view, &camera));
    add_novelties(r);
    picture first = draw(r, s, camera), exact = draw_once(r, small, camera);
    assert_same_picture(&first, &exact);
}

PICTURE_TEST(after_prewarming_a_first_draw_compiles_nothing) {
    screen s = open_listening(r, DIO_COMPILING_WAIT);
    add_novelties(r);
    rig_commit(r);
    dio_prewarming progress;
    do {
        assert_true(dio_vulkan_prewarm(s.engine, s.view, &progress));
        pause_briefly();
    } while (progress.ready < progress.total);
    waits = 0;
    assert_true(dio_view_draw(s.engine, s.view, &camera));
    assert_int_equal(waits, 0);
}

/* Such an engine splits its work as on a GPU. */
PICTURE_TEST(a_view_with_nothing_to_blend_is_composed_all_the_same) {
    dio_view_desc view = small;
    view.grid = true;
    screen s = open_screen_on(
        r, rig_add_engine(r, (dio_vulkan_desc){.compiling = DIO_COMPILING_BACKGROUND}), view);
    picture empty = draw(r, s, camera), expected = draw_once(r, view, camera);
    assert_same_picture(&empty, &expected);
    dio_object box = add_box(r->scene, (dio_material){0}, (dio_point){0}, (dio_vec3){1, 1, 1});
    dio_override(r->scene, box, &(dio_override_desc){DIO_FIELD_OUTLINE, .outline = {1, 0, 0, 1}});
    picture outlined = draw(r, s, camera);
    expected = draw_once(r, view, camera);
    assert_same_picture(&outlined, &expected);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_running_view_never_waits_and_shows_what_is_new_once_it_can),
        picture_test(rays_leave_out_the_first_light_until_it_is_ready),
        picture_test(a_mesh_made_while_running_shows_at_once_and_gets_its_lods_later),
        picture_test(too_many_objects_of_a_new_mesh_wait_for_its_lods),
        picture_test(a_picture_that_is_read_is_whole),
        picture_test(a_view_with_nothing_to_blend_is_composed_all_the_same),
        picture_test(after_prewarming_a_first_draw_compiles_nothing)};
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
