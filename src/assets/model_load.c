/* A load in four steps: parse, plan what the scene needs, run the jobs, make the model. */
#include "assets/model_load.h"

#include "assets/gltf/container.h"
#include "assets/gltf/jobs.h"
#include "assets/gltf/mesh.h"
#include "assets/gltf/node.h"
#include "assets/gltf/packed.h"
#include "assets/importer.h"
#include "assets/obj/obj.h"
#include "assets/scan/scan.h"
#include "base/letter_case.h"
#include "system/plain_locale.h"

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

static bool open_file(gltf *file, dio_asset *asset) {
    const format *other = format_of(file->path);
    const dio_asset_desc *desc = &asset->desc;
    byte_span content;
    return (other || desc->bytes || desc->read || gltf_check_size(file)) &&
           asset_read(asset, &file->files, &content, &file->error) &&
           file_search_start(&file->search, &file->files,
                             desc->bytes && !desc->read ? NULL : file->path, &file->desc,
                             &file->error) &&
           open_content(file, other, content) && gltf_read_packed(file);
}

static bool plan(gltf *file, gltf_layout *layout) {
    if (!gltf_plan_layout(file, layout)) return false;
    for (size_t i = 0; file->purpose != GLTF_FOR_SHOWING && i < gltf_count(file, GLTF_MESHES); i++)
        gltf_mesh_from(gltf_at(file, GLTF_MESHES, i));
    return gltf_ok(file);
}

static dio_model load(gltf *file, dio_asset *asset) {
    dio_scene *scene = asset->scene;
    gltf_layout layout;
    dio_model_desc desc;
    bool described = open_file(file, asset) && plan(file, &layout) && gltf_run_jobs(file, scene) &&
                     gltf_describe_model(file, &layout, &desc);
    if (!described || !gltf_ok(file)) return (dio_model){0};
    dio_model model = dio_model_create(scene, &desc);
    if (dio_is_null(model)) gltf_fail_from_scene(gltf_root(file), scene);
    return model;
}

void model_close(gltf *file) {
    dio_free(file->early_jobs.items);
    dio_free(file->jobs.items);
    dio_free(file->notice_formats.items);
    file_search_end(&file->search);
    file_cache_free(&file->files);
    arena_free(&file->memory);
}

bool model_read(dio_asset *asset, gltf_purpose purpose, gltf *out) {
    *out = (gltf){.path = asset->desc.path ? asset->desc.path : "model",
                  .purpose = purpose,
                  .desc = asset->desc.load,
                  .progress = &asset->progress};
    asset->model = load(out, asset);
    return !dio_is_null(asset->model);
}

/* Unless it holds LODs, the file's memory is freed before sealing takes more. */
bool make_model(dio_asset *asset) {
    gltf file;
    bool read = model_read(asset, GLTF_FOR_SHOWING, &file), has_lods = gltf_has_packed_lods(&file);
    bool ok = read &&
              (!has_lods || asset_seal(asset, &(seal_desc){.find_lods = gltf_find_packed_lods,
                                                           .user = &file})) &&
              gltf_report_packed(&file);
    model_close(&file);
    if (!gltf_ok(&file)) asset->error = file.error;
    return ok && (has_lods || asset_seal(asset, NULL));
}
