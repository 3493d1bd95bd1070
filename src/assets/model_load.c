/* A load in four steps: parse, plan what the scene needs, run the jobs, make the model. */
#include "assets/gltf/container.h"
#include "assets/gltf/jobs.h"
#include "assets/gltf/mesh.h"
#include "assets/gltf/node.h"
#include "assets/importer.h"
#include "assets/obj/obj.h"
#include "assets/scan/scan.h"
#include "base/letter_case.h"
#include "base/plain_locale.h"

#include <diorama/memory.h>
#include <diorama/scene.h>

typedef struct format {
    const char *ending;
    bool (*open)(gltf *file, byte_span content);
} format;

/* These go by name, since some have no signature. Any other name is for glTF. */
static const format *format_of(const char *path) {
    static const format formats[] = {{".fbx", fbx_open},
                                     {".obj", obj_open},
                                     {".dae", collada_open},
                                     {".ply", ply_open},
                                     {".stl", stl_open}};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(formats); i++)
        if (same_in_any_case(ending, formats[i].ending)) return &formats[i];
    return NULL;
}

static bool open_content(gltf *file, const format *other, byte_span content) {
    if (content.size == 0) return error_set(&file->error, DIO_ERROR_FORMAT, "is empty");
    /* The user's locale must not change how letters and numbers are read. */
    void *users = plain_locale_enter();
    if (!users) return gltf_fail_for_memory(file);
    bool opened = (other ? other->open : gltf_open)(file, content);
    plain_locale_leave(users);
    return opened;
}

static bool open_file(gltf *file) {
    const format *other = format_of(file->path);
    byte_span content;
    return (other || gltf_check_size(file)) &&
           file_read(&file->files, file->path, &content, &file->error) &&
           file_search_start(&file->search, &file->files, file->path, &file->desc, &file->error) &&
           open_content(file, other, content);
}

static dio_model load(gltf *file, dio_scene *scene) {
    gltf_layout layout;
    dio_model_desc desc;
    bool described = open_file(file) && gltf_plan_layout(file, &layout) &&
                     gltf_run_jobs(file, scene) && gltf_describe_model(file, &layout, &desc);
    if (!described || !gltf_ok(file)) return (dio_model){0};
    dio_model model = dio_model_create(scene, &desc);
    if (dio_is_null(model)) gltf_fail_from_scene(gltf_root(file), scene);
    return model;
}

static void close_file(gltf *file) {
    gltf_forget_geometry(file);
    dio_free(file->early_jobs.items);
    dio_free(file->jobs.items);
    dio_free(file->notice_formats.items);
    file_search_end(&file->search);
    file_cache_free(&file->files);
    arena_free(&file->memory);
}

dio_model dio_model_load_with(dio_scene *scene, const char *path, const dio_load_desc *desc) {
    if (!path) {
        dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "loading a model needs a path");
        return (dio_model){0};
    }
    gltf file = {.path = path, .desc = desc ? *desc : (dio_load_desc){0}};
    dio_model model = load(&file, scene);
    if (dio_is_null(model)) {
        gltf_undo_jobs(&file, scene);
        dio_scene_fail(scene, file.error.code, "%s: %s", path, file.error.message);
    }
    close_file(&file);
    return model;
}

dio_model dio_model_load(dio_scene *scene, const char *path) {
    return dio_model_load_with(scene, path, NULL);
}
