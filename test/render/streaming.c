/* Adopted assets on their way to the device, and mipmaps on their way off it. */
#include "support/picture.h"
#include "support/props.h"

enum { SIZE = 32, TEXTURE_SIZE = 256, TEXTURE_BYTES = 4 * TEXTURE_SIZE * TEXTURE_SIZE / 3 * 4 };
enum { BUDGET = 128 << 10, WALLS = 2 };

static const uint8_t colors[WALLS][2][4] = {{{255, 0, 0, 255}, {0, 0, 255, 255}},
                                            {{0, 255, 0, 255}, {0, 0, 0, 255}}};

static dio_material checked(dio_scene *scene, const dio_texture_desc *checks) {
    return dio_material_create(
        scene,
        &(dio_material_desc){.color_map = {dio_texture_create(scene, checks)}, .unlit = true});
}

/* Two walls side by side, which fill the swatch camera's view. */
static dio_model build_walls(dio_scene *scene, void *checks) {
    dio_model_node nodes[WALLS];
    for (int i = 0; i < WALLS; i++)
        nodes[i] = (dio_model_node){.position = {i - 0.5},
                                    .mesh = dio_mesh_quad(scene, 1, 2 + (float)i),
                                    .material = checked(scene, (dio_texture_desc *)checks + i)};
    return dio_model_create(scene, &(dio_model_desc){"walls", WALLS, nodes, .owns_parts = true});
}

static dio_texture_desc *wall_checks(rig *r) {
    dio_texture_desc *checks = rig_allocate(r, WALLS, sizeof *checks);
    for (int i = 0; i < WALLS; i++) checks[i] = make_checks(r, TEXTURE_SIZE, 64, colors[i]);
    return checks;
}

static dio_model adopt_built(rig *r, dio_model_builder *build, void *user) {
    dio_asset *asset = dio_asset_start(&(dio_asset_desc){.build = build, .load.user = user});
    dio_model model = dio_model_adopt(r->scene, asset);
    dio_asset_destroy(asset);
    return model;
}

static dio_streaming streaming_of(screen s) {
    dio_streaming now;
    assert_true(dio_vulkan_streaming(s.engine, &now));
    return now;
}

static screen open_budgeted(rig *r, dio_vulkan_desc budgets) {
    return open_screen_on(r, rig_add_engine(r, budgets), plain_view(SIZE, SIZE));
}

/* Statistics wait for the draw, but not for uploads. */
static uint32_t objects_drawn(rig *r, screen s) {
    dio_camera camera = swatch_camera();
    dio_stats stats = {0};
    rig_commit(r);
    assert_true(dio_view_draw(s.engine, s.view, &camera) &&
                dio_view_stats(s.engine, s.view, &stats));
    return stats.objects_drawn;
}

static picture walls_made_directly(rig *r, dio_texture_desc *checks) {
    rig_new_scene(r);
    dio_spawn(r->scene, build_walls(r->scene, checks), NULL);
    return draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
}

PICTURE_TEST(a_model_comes_within_the_budget_and_appears_whole) {
    dio_texture_desc *checks = wall_checks(r);
    screen s = open_budgeted(r, (dio_vulkan_desc){.upload_budget = BUDGET});
    screen other = open_screen_on(r, s.engine, plain_view(SIZE, SIZE));
    dio_spawn(r->scene, adopt_built(r, build_walls, checks), NULL);
    rig_commit(r);
    uint64_t left = streaming_of(s).bytes_left;
    assert_near(left, WALLS * TEXTURE_BYTES, 8192);
    uint32_t frames = 0, drawn;
    for (; (drawn = objects_drawn(r, s)) == 0; frames++) {
        assert_int_equal(objects_drawn(r, other), 0);
        assert_true(dio_view_is_refining(s.engine, s.view) && !streaming_of(s).is_done);
        assert_true(left - streaming_of(s).bytes_left <= BUDGET + 4 * TEXTURE_SIZE);
        left = streaming_of(s).bytes_left;
    }
    assert_int_equal(drawn, WALLS);
    assert_in_range(frames, WALLS * TEXTURE_BYTES / BUDGET, 2 * WALLS * TEXTURE_BYTES / BUDGET);
    assert_true(streaming_of(s).is_done);
    picture streamed = read_screen(r, s), direct = walls_made_directly(r, checks);
    assert_same_picture(&streamed, &direct);
}

PICTURE_TEST(a_picture_that_is_read_waits_and_so_does_a_late_engine) {
    dio_texture_desc *checks = wall_checks(r);
    screen s = open_budgeted(r, (dio_vulkan_desc){.upload_budget = 1});
    dio_spawn(r->scene, adopt_built(r, build_walls, checks), NULL);
    picture read = draw(r, s, swatch_camera());
    picture late =
        draw(r, open_budgeted(r, (dio_vulkan_desc){.upload_budget = 1}), swatch_camera());
    picture direct = walls_made_directly(r, checks);
    assert_same_picture(&read, &direct);
    assert_same_picture(&late, &direct);
}

PICTURE_TEST(a_model_may_go_and_come_again_at_any_point_of_its_upload) {
    dio_texture_desc *checks = wall_checks(r);
    picture direct = walls_made_directly(r, checks);
    rig_new_scene(r);
    screen s = open_budgeted(r, (dio_vulkan_desc){.upload_budget = BUDGET});
    for (int frames = 0; frames < 8; frames++) {
        dio_model model = adopt_built(r, build_walls, checks);
        dio_object root = dio_spawn(r->scene, model, NULL);
        for (int i = 0; i < frames; i++) objects_drawn(r, s);
        dio_object_destroy(r->scene, root), dio_model_destroy(r->scene, model);
        if (frames % 2) assert_int_equal(objects_drawn(r, s), 0);
    }
    dio_spawn(r->scene, adopt_built(r, build_walls, checks), NULL);
    picture last = draw(r, s, swatch_camera());
    assert_memory_equal(last.color, direct.color, pixel_count(&last) * sizeof *last.color);
}

PICTURE_TEST(equal_textures_are_uploaded_once) {
    dio_texture_desc *checks = wall_checks(r);
    screen s = open_budgeted(r, (dio_vulkan_desc){0});
    for (int i = 0; i < 20; i++) {
        dio_spawn(r->scene, adopt_built(r, build_walls, checks), NULL);
        if (i % 8 == 0) draw(r, s, swatch_camera());
    }
    assert_int_equal(draw(r, s, swatch_camera()).stats.objects, 20 * WALLS);
    assert_near(streaming_of(s).texture_bytes, WALLS * TEXTURE_BYTES, 64);
}

static dio_model build_lit_wall(dio_scene *scene, void *checks) {
    dio_model_node nodes[] = {
        {.position = {9}, .mesh = dio_mesh_quad(scene, 1, 1), .material = checked(scene, checks)},
        {.position = {0, 0, 1}, .light = &(dio_light_desc){.intensity = 2}}};
    return dio_model_create(scene, &(dio_model_desc){"lit wall", 2, nodes});
}

/* Its pictures wait for no upload. */
static screen open_running(rig *r) {
    dio_view_desc running = plain_view(SIZE, SIZE);
    running.temporal = running.no_shadows = running.no_indirect_light =
        running.no_ambient_occlusion = true;
    return open_screen_on(r, rig_add_engine(r, (dio_vulkan_desc){.upload_budget = BUDGET}),
                          running);
}

PICTURE_TEST(a_small_texture_does_not_wait_behind_a_model) {
    /* A TGA of 2 x 2 green pixels. */
    static const uint8_t green[] = {0, 0,  2, 0, 0,   0, 0, 0,   0, 0, 0,   0, 2, 0,   2,
                                    0, 24, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0};
    screen s = open_running(r);
    adopt_built(r, build_walls, wall_checks(r));
    rig_commit(r);
    dio_asset *asset =
        dio_asset_start(&(dio_asset_desc){DIO_ASSET_TEXTURE, .bytes = green, .size = sizeof green});
    dio_material_desc look = {.color_map = {dio_texture_adopt(r->scene, asset)}, .unlit = true};
    dio_asset_destroy(asset);
    add_swatch(r->scene, swatch_mesh(), look);
    picture p = draw(r, s, swatch_camera());
    assert_false(streaming_of(s).is_done);
    assert_int_equal(p.color[place_of(&p, SIZE / 2, SIZE / 2)].g, 255);
}

PICTURE_TEST(a_models_lights_come_on_as_it_appears) {
    screen s = open_running(r);
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    add_swatch(r->scene, swatch_mesh(), (dio_material_desc){.roughness = 1});
    dio_spawn(r->scene, adopt_built(r, build_lit_wall, wall_checks(r)), NULL);
    for (int frames = 0, is_shown = false; !is_shown; frames++) {
        picture p = draw(r, s, swatch_camera());
        is_shown = streaming_of(s).is_done;
        assert_int_equal(p.color[place_of(&p, SIZE / 2, SIZE / 2)].r > 0, is_shown);
        assert_true(frames > 0 || !is_shown);
    }
}

static void show_through(rig *r, screen s, dio_camera camera, int frames) {
    rig_commit(r);
    for (int i = 0; i < frames; i++)
        assert_true(dio_view_draw(s.engine, s.view, &camera) && dio_view_wait(s.engine, s.view));
}

/* There is room for one of four textures. Each is shown texel for pixel, where its checks of one
 * texel would be grey at any other level. */
PICTURE_TEST(when_memory_is_short_unseen_mipmaps_leave_and_come_back) {
    enum { COUNT = 4, SIDE = 1024, BYTES = 4 * SIDE * SIDE / 3 * 4, BUFFERS = 16 << 20 };
    const uint8_t black_and_white[2][4] = {{0, 0, 0, 255}, {255, 255, 255, 255}};
    dio_texture_desc checks = make_checks(r, SIDE, 1, black_and_white);
    for (int i = 0; i < COUNT; i++)
        add_wall(r->scene, checked(r->scene, &checks), (dio_point){2 * i * SIDE},
                 (dio_point){(2 * i + 1) * SIDE, SIDE});
    screen s = open_budgeted(r, (dio_vulkan_desc){.memory_budget = BUFFERS + BYTES * 3 / 2});
    for (int i = 0; i < 2 * COUNT; i++) {
        dio_camera camera = pixel_camera(SIZE, SIZE);
        camera.eye.x = camera.target.x += 2 * (i % COUNT) * SIDE;
        if (i >= COUNT)
            show_through(r, s, camera, 40); /* a running view gets them without reading */
        if (i >= COUNT) assert_true(streaming_of(s).texture_bytes >= BYTES);
        picture p = draw(r, s, camera), whole = draw_once(r, plain_view(SIZE, SIZE), camera);
        assert_same_picture(&p, &whole);
        assert_int_equal(p.color[0].r + p.color[1].r, 255);
        assert_in_range(streaming_of(s).texture_bytes, BYTES, BYTES * 3 / 2);
        assert_near(streaming_of(s).texture_bytes + streaming_of(s).evicted_bytes, COUNT * BYTES,
                    1024);
    }
    /* From afar they all fit. */
    dio_camera far = {{4 * SIDE, 0, 100}, {4 * SIDE}, .ortho_height = 8 * SIDE};
    picture p = draw(r, s, far), whole = draw_once(r, plain_view(SIZE, SIZE), far);
    assert_same_picture(&p, &whole);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_model_comes_within_the_budget_and_appears_whole),
        picture_test(a_picture_that_is_read_waits_and_so_does_a_late_engine),
        picture_test(a_model_may_go_and_come_again_at_any_point_of_its_upload),
        picture_test(equal_textures_are_uploaded_once),
        picture_test(a_small_texture_does_not_wait_behind_a_model),
        picture_test(a_models_lights_come_on_as_it_appears),
        picture_test(when_memory_is_short_unseen_mipmaps_leave_and_come_back),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
