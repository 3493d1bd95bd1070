/* The Vulkan engine's own limits, which only a draw can find. It refuses the draw, and draws again
 * once the scene has shrunk. */
#include "check.h"

#include <diorama/diorama.h>

#include <stdlib.h>

static bool draws(dio_scene *scene, dio_engine *engine, dio_view view) {
    assert_true(dio_engine_apply(engine, dio_scene_commit(scene, 0)));
    return dio_view_draw(engine, view, &(dio_camera){.eye = {0, 0, 1}}) &&
           dio_view_wait(engine, view);
}

/* `crowd` holds all that is too much. This ends the scene. */
static void check_refused(dio_scene *scene, dio_object crowd, const char *cause) {
    assert_string_equal(dio_scene_error(scene), "");
    dio_engine *engine = dio_vulkan_create(NULL);
    dio_view view = dio_view_create(engine, &(dio_view_desc){8, 8, .no_shadows = true});
    assert_false(draws(scene, engine, view));
    assert_int_equal(dio_engine_status(engine), DIO_ERROR_LIMIT);
    assert_contains(dio_engine_error(engine), cause);

    assert_true(dio_object_destroy(scene, crowd));
    assert_true(draws(scene, engine, view));
    dio_engine_destroy(engine);
    dio_scene_destroy(scene);
}

/* A dynamic mesh is never simplified, so each copy has at least one meshlet for 64 triangles. */
static dio_object create_meshlets(dio_scene *scene, size_t count) {
    enum { MESHLETS = 1024, VERTICES = 3 * 64 * MESHLETS };
    dio_vec3 *positions = calloc(VERTICES, sizeof *positions);
    assert_non_null(positions);
    uint64_t seed = 1;
    for (size_t i = 0; i < VERTICES; i++)
        positions[i] = (dio_vec3){random_unit(&seed), random_unit(&seed)};
    dio_object_desc copy = {
        dio_mesh_create(scene, &(dio_mesh_desc){VERTICES, positions, .dynamic = true}),
        .parent = dio_object_create(scene, NULL)};
    free(positions);
    dio_object_create_many(scene, count / MESHLETS, &copy, NULL, NULL);
    return copy.parent;
}

TEST(too_many_meshlets) {
    dio_scene *scene = dio_scene_create(NULL);
    check_refused(scene, create_meshlets(scene, 1 << 26), "past the limit of 67108864");
}

TEST(half_as_many_beside_a_billboard) {
    dio_scene *scene = dio_scene_create(NULL);
    dio_object crowd = create_meshlets(scene, 1 << 25);
    dio_billboard_create(scene, &(dio_billboard_desc){dio_sprite_create(scene, NULL), crowd});
    check_refused(scene, crowd, "past the limit of 33554432");
}

/* One skinned triangle, with all the joints that a model may have. */
static dio_model create_centipede(dio_scene *scene) {
    static dio_model_node nodes[DIO_MAX_JOINTS + 1];
    static uint32_t joints[DIO_MAX_JOINTS];
    for (uint32_t i = 0; i < DIO_MAX_JOINTS; i++) joints[i] = i;
    dio_mesh_desc triangle = {3, (dio_vec3[]){{0, 0}, {1, 0}, {0, 1}}, .influences = 1,
                              .joints = (uint16_t[]){0, 1, 2}, .weights = (float[]){1, 1, 1}};
    nodes[DIO_MAX_JOINTS] = (dio_model_node){.mesh = dio_mesh_create(scene, &triangle), .skin = 1};
    dio_channel step = {
        .key_count = 2, .times = (float[]){0, 1}, .values = (float[]){0, 0, 0, 1, 0, 0}};
    return dio_model_create(
        scene, &(dio_model_desc){.node_count = DIO_MAX_JOINTS + 1,
                                 .nodes = nodes,
                                 .skin_count = 1,
                                 .skins = &(dio_skin){DIO_MAX_JOINTS, joints},
                                 .clip_count = 1,
                                 .clips = &(dio_clip){.channel_count = 1, .channels = &step}});
}

/* A joint's matrix alone is 48 bytes. */
TEST(too_many_poses_that_fade_at_once) {
    enum { COUNT = (1u << 31) / (48 * DIO_MAX_JOINTS) + 1 };
    dio_scene *scene = dio_scene_create(NULL);
    dio_object crowd = dio_object_create(scene, NULL), characters[COUNT];
    dio_spawn_many(scene, create_centipede(scene), COUNT, &(dio_spawn_desc){crowd}, NULL,
                   characters);
    dio_play_many(scene, COUNT, characters, &(dio_play_desc){.fade = 1}, NULL, NULL);
    check_refused(scene, crowd, "the limit of 2 GiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_many_meshlets),
        cmocka_unit_test(half_as_many_beside_a_billboard),
        cmocka_unit_test(too_many_poses_that_fade_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
