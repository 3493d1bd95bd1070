/* Several systems in one scene, against a plainer scene that must look the same. */
#include "support/puppet.h"
#include "support/shaders.h"

#include <stdio.h>

#define CAPTURE "together.capture"

enum { SIZE = 64, MIRROR_LAYER = 2, EYE_DISTANCE = 6, FRAMES = 12, SHIFT = 2 };

static const dio_camera player = {.eye = {0, 2, EYE_DISTANCE}, .target = {0, 2, 0}, .fov = 0.8f};
static const dio_camera mirrored = {.eye = {0, 2, -EYE_DISTANCE}, .target = {0, 2, 0}, .fov = 0.8f};

/* A checked floor, and a wall behind the player. */
static dio_model build_level(dio_scene *scene, void *checks) {
    dio_material tiles = dio_material_create(
        scene,
        &(dio_material_desc){.color_map = {dio_texture_create(scene, checks)}, .roughness = 1});
    const dio_model_node nodes[] = {{.position = {0, -0.5, 7},
                                     .mesh = dio_mesh_box(scene, (dio_vec3){14, 1, 14}),
                                     .material = tiles},
                                    {.position = {0, 3, 14},
                                     .mesh = dio_mesh_box(scene, (dio_vec3){14, 6, 1}),
                                     .material = tiles}};
    return dio_model_create(scene,
                            &(dio_model_desc){"level", COUNT_OF(nodes), nodes, .owns_parts = true});
}

static void add_dancer(rig *r, dio_material_desc skin, double x) {
    skin.roughness = 1;
    dio_model model =
        make_puppet(r, (puppet_recipe){.material = dio_material_create(r->scene, &skin)});
    dio_object dancer = dio_spawn(r->scene, model, &(dio_spawn_desc){.position = {x, 0, 7}});
    assert_true(dio_play(r->scene, dancer, &(dio_play_desc){.offset = 0.5}));
}

/* It just fills the player's view. */
static dio_texture add_mirror(rig *r) {
    dio_texture reflection = dio_texture_create_target(r->scene, NULL);
    dio_material_desc glass = {.color_map = {reflection, .scale = {-1, 1}}, .unlit = true};
    float side = 2 * EYE_DISTANCE * tanf(player.fov / 2);
    dio_object_create(r->scene,
                      &(dio_object_desc){dio_mesh_quad(r->scene, side, side),
                                         dio_material_create(r->scene, &glass),
                                         .position = player.target, .layers = MIRROR_LAYER});
    return reflection;
}

static dio_view_desc room_view(void) {
    dio_view_desc desc = exact_view(SIZE, SIZE);
    desc.layers = DIO_DEFAULT_LAYER;
    return desc;
}

static void open_draws(dio_engine *engine, dio_texture reflection, dio_draw draws[2]) {
    dio_view_desc window = plain_view(SIZE, SIZE), mirror = room_view();
    window.layers = MIRROR_LAYER, mirror.target = reflection;
    draws[0] = (dio_draw){dio_view_create(engine, &window), player};
    draws[1] = (dio_draw){dio_view_create(engine, &mirror), mirrored};
}

/* The level is adopted after the first frame, and takes several more to arrive. */
static picture play_and_record(rig *r, dio_texture_desc *checks) {
    dio_shader green =
        add_shader(r, "#pragma dio reach 20\n" GLSL(
                          uniform float shift; void vertex(inout dio_vertex v) {
                              v.position += inverse(mat3(v.world_from_mesh)) * vec3(shift, 0, 0);
                          } void surface(inout dio_surface s) { s.color.rgb = vec3(0, 1, 0); }));
    add_dancer(r, (dio_material_desc){.shader = with_value(r, green, "shift", (dio_vec4){SHIFT})},
               0);
    dio_texture reflection = add_mirror(r);
    dio_vulkan_desc slow = rig_watch(r, (dio_vulkan_desc){.upload_budget = 64 << 10});
    dio_engine *engines[] = {dio_vulkan_create(&slow),
                             dio_capture_create(&(dio_capture_desc){CAPTURE})};
    dio_draw draws[2][2];
    for (int i = 0; i < 2; i++) open_draws(engines[i], reflection, draws[i]);
    dio_asset *level =
        dio_asset_start(&(dio_asset_desc){.build = build_level, .load.user = checks});
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == 1) dio_spawn(r->scene, dio_model_adopt(r->scene, level), NULL);
        const dio_packet *packet = dio_scene_commit(r->scene, frame / 60.0);
        for (int i = 0; i < 2; i++)
            assert_true(dio_engine_apply(engines[i], packet) &&
                        dio_view_draw_many(engines[i], 2, draws[i]));
    }
    picture live = read_screen(r, (screen){engines[0], draws[0][0].view});
    dio_asset_destroy(level);
    for (int i = 0; i < 2; i++) dio_engine_destroy(engines[i]);
    return live;
}

static picture draw_from_behind_the_mirror(rig *r, dio_texture_desc *checks) {
    rig_new_scene(r);
    add_dancer(r, (dio_material_desc){.color = {0, 1, 0, 1}}, SHIFT);
    dio_spawn(r->scene, build_level(r->scene, checks), NULL);
    rig_commit(r);
    r->time = (FRAMES - 1) / 60.0;
    return draw_once(r, room_view(), mirrored);
}

PICTURE_TEST(a_shaded_character_in_a_mirror_in_a_streamed_level_is_recorded_and_replayed) {
    const uint8_t colors[2][4] = {{200, 60, 60, 255}, {200, 200, 200, 255}};
    dio_texture_desc checks = make_checks(r, 256, 64, colors);
    picture live = play_and_record(r, &checks), direct = draw_from_behind_the_mirror(r, &checks);
    picture expected = live;
    expected.color = rig_allocate(r, pixel_count(&live), sizeof *live.color);
    size_t green_pixels = 0;
    for (uint32_t y = 0; y < SIZE; y++)
        for (uint32_t x = 0; x < SIZE; x++) {
            pixel seen = direct.color[place_of(&direct, SIZE - 1 - x, y)];
            expected.color[place_of(&live, x, y)] = seen;
            green_pixels += seen.g > 2 * seen.r;
        }
    assert_true(green_pixels > 50);
    assert_like_picture(&live, &expected, ((leeway){.levels = 3, .pixels = 8}));

    dio_replay *replay = dio_replay_create(&(dio_replay_desc){CAPTURE, .trusted = true}, NULL);
    dio_engine *engine = rig_add_engine(r, (dio_vulkan_desc){0});
    dio_engine_leave_scene(engine);
    picture replayed =
        read_screen(r, (screen){engine, dio_replay_draw(replay, engine, FRAMES - 1)});
    assert_same_picture(&replayed, &live);
    dio_replay_destroy(replay);
    assert_int_equal(remove(CAPTURE), 0);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_shaded_character_in_a_mirror_in_a_streamed_level_is_recorded_and_replayed)};
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
