/* Every public test model loads and has something to draw, or is refused for a stated reason. */
#include "corpus.h"
#include "assets/fixture.h"

static const struct {
    const char *path_part, *reason;
} refusals[] = {
    {"Compatibility_04", "minVersion"},
    {"Compatibility_05", "FAKE_materials_quantumRendering"},
#if !DIORAMA_DRACO
    {"glTF-Draco", "KHR_draco_mesh_compression"},
#endif
};

static void check_model(const char *path, void *context) {
    fixture *f = context;
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        if (!strstr(path + strlen(DIORAMA_DATA), refusals[i].path_part)) continue;
        refuse_path(f, path, DIO_ERROR_UNSUPPORTED, refusals[i].reason);
        return;
    }
    dio_model model = dio_model_load(f->scene, path);
    if (dio_is_null(model)) fail_msg("%s", dio_scene_error(f->scene));
    dio_bounds bounds = dio_model_bounds(f->scene, model);
    if (bounds.min.x > bounds.max.x) fail_msg("%s shows nothing", path);
    assert_true(dio_model_destroy(f->scene, model));
    dio_scene_counts left = dio_scene_count(f->scene);
    assert_memory_equal(&left, &(dio_scene_counts){0}, sizeof left);
}

FILE_TEST(every_model_loads_or_is_refused_by_name) {
    size_t count = corpus_visit(check_model, f);
    if (count == 0) skip();
    print_message("%zu models\n", count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(every_model_loads_or_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
