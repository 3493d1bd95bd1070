/* A load in four steps: parse, plan what the scene needs, run the jobs, make the model. */
#include "assets/assimp/import.h"
#include "assets/gltf/container.h"
#include "assets/gltf/jobs.h"
#include "assets/gltf/mesh.h"
#include "assets/gltf/node.h"

#include <diorama/memory.h>
#include <diorama/scene.h>

static const char *const foreign_endings[FOREIGN_FORMAT_COUNT] = {[FORMAT_FBX] = ".fbx",
                                                                  [FORMAT_OBJ] = ".obj",
                                                                  [FORMAT_PLY] = ".ply",
                                                                  [FORMAT_STL] = ".stl",
                                                                  [FORMAT_DAE] = ".dae"};

static bool open_foreign(gltf *file, foreign_format format, byte_span content) {
#if DIORAMA_ASSIMP
    return assimp_open(file, format, content);
#else
    (void)content;
    return gltf_fail(gltf_root(file), DIO_ERROR_UNSUPPORTED,
                     "%s files need Assimp: build Diorama with it, or convert the file to glTF",
                     foreign_endings[format]);
#endif
}

/* The other formats go by name, since some have no signature. Any other name is for glTF. */
static bool open_file(gltf *file) {
    byte_span content;
    if (!file_read(&file->files, file->path, &content, &file->error)) return false;
    const char *ending = strrchr(file->path, '.');
    for (foreign_format format = 0; ending && format < FOREIGN_FORMAT_COUNT; format++)
        if (same_in_any_case(ending, foreign_endings[format]))
            return open_foreign(file, format, content);
    return gltf_open(file, content);
}

static dio_model load(gltf *file, dio_scene *scene) {
    gltf_layout layout;
    dio_model_desc desc;
    bool described = open_file(file) && gltf_plan_layout(file, &layout) &&
                     gltf_run_jobs(file, scene) && gltf_describe_model(file, &layout, &desc);
    if (!described) return (dio_model){0};
    dio_model model = dio_model_create(scene, &desc);
    if (dio_is_null(model)) gltf_fail_from_scene(gltf_root(file), scene);
    return model;
}

static void close_file(gltf *file) {
#if DIORAMA_ASSIMP
    assimp_close(file);
#endif
    gltf_forget_geometry(file);
    dio_free(file->early_jobs.items);
    dio_free(file->jobs.items);
    dio_free(file->notice_formats.items);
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
