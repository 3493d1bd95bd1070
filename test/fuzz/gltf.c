/* The glTF, OBJ, PLY and STL readers, and packing what they read. The linker sends their reads
 * here, off the disk. */
#include "assets/file_search.h"
#include "fuzz/target.h"

#include <diorama/assets.h>
#include <diorama/checker.h>
#include <diorama/packet.h>
#include <diorama/packing.h>
#include <diorama/scene.h>

#include <stdio.h>

/* Globals, because file_read takes no context. */
static const char *model_path;
static byte_span model_file, side_file;

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's own name */
bool __wrap_file_read(file_cache *cache, const char *path, byte_span *out, dio_error *error);

bool __wrap_file_read(file_cache *cache, const char *path, byte_span *out, dio_error *error) {
    (void)error;
    *out = strcmp(path, model_path) == 0 ? model_file : side_file;
    cache->total_size = model_file.size + side_file.size;
    return true;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's own name */
bool __wrap_file_search_read(file_search *search, const char *name, unsigned traits, byte_span *out,
                             dio_error *error);

bool __wrap_file_search_read(file_search *search, const char *name, unsigned traits, byte_span *out,
                             dio_error *error) {
    (void)traits;
    return __wrap_file_read(search->cache, name, out, error);
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's own name */
bool __wrap_gltf_check_size(void *file);

bool __wrap_gltf_check_size(void *file) {
    (void)file;
    return true;
}

/* Whatever loads can be spawned and played, and gives a sound packet. */
static void use_model(dio_scene *scene, dio_model model) {
    dio_play(scene, dio_spawn(scene, model, NULL), &(dio_play_desc){0});
    const dio_packet *packet = dio_scene_commit(scene, 0.5);
    dio_checker *checker = dio_checker_create(NULL);
    dio_error error;
    if (!dio_checker_pass(checker, packet, packet->size, &error)) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    dio_checker_destroy(checker);
    dio_scene_bounds(scene);
}

static void load_model(void) {
    dio_scene *scene = dio_scene_create(NULL);
    dio_scene_counts before = dio_scene_count(scene);
    dio_model model = dio_model_load(scene, model_path);
    dio_scene_counts after = dio_scene_count(scene);
    if (dio_is_null(model))
        REQUIRE(dio_scene_status(scene) != DIO_OK && memcmp(&before, &after, sizeof after) == 0);
    else
        use_model(scene, model);
    dio_scene_destroy(scene);
    dio_error error = {0};
    REQUIRE(dio_is_null(model) ||
            dio_pack(&(dio_pack_desc){model_path, "/dev/null"}, NULL, &error) ||
            error.code != DIO_OK);
}

/* Readers are chosen by name, and a binary STL may start with anything. */
static const char *name_for(const uint8_t *data, size_t size) {
    if (size == 0 || data[0] == '{' || data[0] == 'g') return "model.gltf";
    if (data[0] == 'v' || data[0] == 'm') return "model.obj";
    return data[0] == 'p' ? "model.ply" : "model.stl";
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    model_path = name_for(data, size);
    const uint8_t *mark = memmem(data, size, SIDE_FILE_MARK, strlen(SIDE_FILE_MARK));
    size_t model_size = mark ? (size_t)(mark - data) : size;
    size_t side_start = mark ? model_size + strlen(SIDE_FILE_MARK) : size;
    model_file = (byte_span){exact_copy(data, model_size), model_size};
    side_file = (byte_span){exact_copy(data + side_start, size - side_start), size - side_start};
    load_model();
    free((void *)model_file.data);
    free((void *)side_file.data);
    return 0;
}
