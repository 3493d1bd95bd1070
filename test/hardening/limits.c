/* Input past the limits of docs/limits.md is refused before it costs memory or time. The system
 * caps both here, so anything else ends as another error, or ends the program. */
#include "assets/fixture.h"

#include <diorama/packet.h>

#include <stdalign.h>
#include <sys/resource.h>
#include <unistd.h>

#define PAST(succeeds) check_past(f, succeeds)

/* Far shorter than any count below says, so it must not be read. */
static const dio_vec3 few[4];

/* Another error follows, so that each refusal has to give its own. */
static void check_past(fixture *f, bool succeeded) {
    assert_false(succeeded);
    assert_int_equal(dio_scene_status(f->scene), DIO_ERROR_LIMIT);
    dio_scene_fail(f->scene, DIO_ERROR_ARGUMENT, "none yet");
}

static bool makes_mesh(fixture *f, dio_mesh_desc desc) {
    desc.positions = few;
    return !dio_is_null(dio_mesh_create(f->scene, &desc));
}

FILE_TEST(counts_given_to_the_scene) {
    dio_scene *scene = f->scene;
    dio_model pair = dio_model_create(
        scene, &(dio_model_desc){.node_count = 2, .nodes = (dio_model_node[2]){{0}}});
    dio_billboard_desc billboard = {.sprite =
                                        dio_sprite_create(scene, &(dio_sprite_desc){.columns = 1})};
    PAST(dio_object_create_many(scene, DIO_MAX_OBJECTS + 1, NULL, NULL, NULL));
    PAST(dio_spawn_many(scene, pair, DIO_MAX_OBJECTS / 2 + 1, NULL, NULL, NULL));
    PAST(dio_billboard_create_many(scene, DIO_MAX_BILLBOARDS + 1, &billboard, NULL, NULL));
    PAST(dio_debug_polyline(dio_scene_debug(scene), DIO_MAX_DEBUG_SHAPES + 1, &(dio_point){0}, true,
                            NULL));
    PAST(makes_mesh(f, (dio_mesh_desc){DIO_MAX_MESH_VERTICES + 1}));
    PAST(makes_mesh(f, (dio_mesh_desc){3, .index_count = DIO_MAX_MESH_INDICES + 3}));
    PAST(makes_mesh(f, (dio_mesh_desc){3, .target_count = DIO_MAX_MORPH_WEIGHTS + 1,
                                       .targets = &(dio_morph_target){few}}));
}

FILE_TEST(sizes_given_to_the_scene) {
    const void *data = few;
    const uint32_t side = DIO_MAX_TEXTURE_SIZE + 1, rows = DIO_MAX_TERRAIN_SIZE + 1;
    PAST(dio_texture_create(f->scene, &(dio_texture_desc){side, side, data}).index);
    PAST(dio_terrain_create(f->scene, &(dio_terrain_desc){rows, rows, data}).index);
    PAST(dio_scene_set_environment(
        f->scene, &(dio_environment_desc){DIO_MAX_ENVIRONMENT_SIZE + 1, 8192, data}));
}

/* The file is one hole, which takes no room on the disk. */
FILE_TEST(a_file_that_is_too_long) {
    write_json("long.glb", "");
    assert_int_equal(truncate("long.glb", ((off_t)8 << 30) + 1), 0);
    refuse_path(f, "long.glb", DIO_ERROR_LIMIT, "larger than 8 GiB");
}

FILE_TEST(json_that_is_too_deep) {
    char text[100000] = "{\"a\":";
    memset(text + strlen(text), '[', sizeof text - strlen(text));
    write_bytes("deep.gltf", text, sizeof text);
    refuse_path(f, "deep.gltf", DIO_ERROR_LIMIT, "nests more than 256");
}

FILE_TEST(a_small_model_that_would_expand) {
    add_accessor(f, FLOATS "'type':'VEC3','count':200000001");
    refuse(f, PRIMITIVE("'attributes':{'POSITION':1}"), DIO_ERROR_LIMIT, "would expand to");
}

FILE_TEST(pictures_that_say_they_are_huge) {
    const uint8_t tga[32] = {[2] = 2, [12] = 1, 64, 1, 64, 32}; /* 16,385 pixels a side */
    write_bytes("huge.tga", tga, sizeof tga);
    PAST(dio_texture_load(f->scene, "huge.tga", false).index);
    write_json("huge.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16000 +X 16385\n1234");
    PAST(dio_scene_load_environment(f->scene, "huge.hdr"));
}

FILE_TEST(a_small_packet_that_asks_for_long_tables) {
    alignas(16)
        dio_packet packet = {.size = sizeof packet, .version = 1, .object_limit = DIO_MAX_OBJECTS};
    dio_checker *checker = dio_checker_create(NULL);
    dio_error error;
    assert_null(dio_checker_pass(checker, &packet, sizeof packet, &error));
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
    dio_checker_destroy(checker);
}

static dio_engine *record_to(const char *path) {
    return dio_capture_create(&(dio_capture_desc){path});
}

static bool draws(dio_engine *engine, uint32_t side) {
    dio_view view = dio_view_create(engine, &(dio_view_desc){side, side});
    return !dio_is_null(view) && dio_view_draw(engine, view, &(dio_camera){.eye = {0, 0, 1}});
}

static void check_engine_past(dio_engine *engine, bool succeeded) {
    assert_false(succeeded);
    assert_int_equal(dio_engine_status(engine), DIO_ERROR_LIMIT);
    dio_engine_destroy(engine);
}

FILE_TEST(views_that_are_too_large_or_too_many) {
    dio_engine *engine = record_to("large");
    assert_true(draws(engine, 8193)); /* 8,192 squared is all that a replay allows */
    check_engine_past(engine, draws(engine, DIO_MAX_VIEW_SIZE + 1));

    engine = record_to("copy");
    dio_replay *replay = dio_replay_create(&(dio_replay_desc){"large"}, NULL);
    check_engine_past(engine, dio_replay_draw(replay, engine, 0).index);
    dio_replay_destroy(replay);

    engine = record_to("many");
    for (uint32_t i = 0; i < DIO_MAX_CAPTURE_VIEWS; i++) assert_true(draws(engine, 1));
    check_engine_past(engine, draws(engine, 1));
}

int main(void) {
    const rlim_t bytes = 64 << 20, seconds = 1; /* of the processor, for all the tests together */
    if (setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes}) != 0 ||
        setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds}) != 0)
        return 1;
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(counts_given_to_the_scene),
        WITH_FIXTURE(sizes_given_to_the_scene),
        WITH_FIXTURE(a_file_that_is_too_long),
        WITH_FIXTURE(json_that_is_too_deep),
        WITH_FIXTURE(a_small_model_that_would_expand),
        WITH_FIXTURE(pictures_that_say_they_are_huge),
        WITH_FIXTURE(a_small_packet_that_asks_for_long_tables),
        WITH_FIXTURE(views_that_are_too_large_or_too_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
