/* The life of an asset: preparing it on some thread, and cancelling that. */
#include "assets/asset.h"

#include "base/array.h"

#include <diorama/memory.h>
#include <diorama/scene.h>

static size_t text_size(const char *text) {
    return text ? strlen(text) + 1 : 0;
}

static void keep_text(const char **text, char **room) {
    size_t size = text_size(*text);
    if (*text) *text = memcpy(*room, *text, size);
    *room += size;
}

dio_asset *dio_asset_create(const dio_asset_desc *desc) {
    dio_asset_desc given = desc ? *desc : (dio_asset_desc){0};
    dio_asset *asset =
        dio_calloc(1, sizeof *asset + text_size(given.path) + text_size(given.load.scene_name) +
                          text_size(given.load.root) + text_size(given.load.scalars));
    if (!asset) return NULL;
    char *room = (char *)(asset + 1);
    keep_text(&given.path, &room);
    keep_text(&given.load.scene_name, &room);
    keep_text(&given.load.root, &room);
    keep_text(&given.load.scalars, &room);
    asset->desc = given;
    asset->for_streaming = true;
    asset->progress.desc = &asset->desc.load;
    pthread_mutex_init(&asset->lock, NULL);
    return asset;
}

bool asset_read(dio_asset *asset, file_cache *cache, byte_span *out, dio_error *error) {
    const dio_asset_desc *desc = &asset->desc;
    cache->read = desc->read;
    cache->user = desc->load.user;
    if (!desc->bytes) return file_read(cache, desc->path, out, error);
    *out = (byte_span){desc->bytes, desc->size};
    cache->total_size = desc->size;
    return true;
}

bool asset_fail_from_scene(dio_asset *asset) {
    return error_set(&asset->error, dio_scene_status(asset->scene), "%s",
                     dio_scene_error(asset->scene));
}

static void report_sealing(size_t done, size_t total, void *progress) {
    progress_report(progress, STAGE_PREPARING, done, total);
}

bool asset_seal(dio_asset *asset, const seal_desc *desc) {
    seal_desc whole = desc ? *desc : (seal_desc){0};
    whole.for_streaming = asset->for_streaming;
    whole.on_progress = asset->for_streaming ? report_sealing : NULL;
    whole.progress = &asset->progress;
    progress_report(&asset->progress, STAGE_PREPARING, 0, 0);
    return scene_seal(asset->scene, &whole) || asset_fail_from_scene(asset);
}

static bool build_model(dio_asset *asset) {
    asset->model = asset->desc.build(asset->scene, asset->desc.load.user);
    if (dio_is_null(asset->model) && dio_scene_status(asset->scene) == DIO_OK)
        return error_set(&asset->error, DIO_ERROR_ARGUMENT, "the builder gave no model");
    if (dio_is_null(asset->model) ||
        !dio_model_get(asset->scene, asset->model, &(dio_model_desc){0}))
        return asset_fail_from_scene(asset);
    return asset_seal(asset, NULL);
}

static bool make(dio_asset *asset) {
    static const struct {
        const char *noun;
        asset_maker *make;
    } kinds[] = {{"model", make_model},
                 {"texture", make_texture},
                 {"panorama", make_panorama},
                 {"font", make_font}};
    const dio_asset_desc *desc = &asset->desc;
    if ((unsigned)desc->kind >= COUNT_OF(kinds))
        return error_set(&asset->error, DIO_ERROR_ARGUMENT, "the asset's kind is out of range");
    if (!desc->path && !desc->bytes && !desc->build)
        return error_set(&asset->error, DIO_ERROR_ARGUMENT, "loading a %s needs a path",
                         kinds[desc->kind].noun);
    if (desc->build && (desc->kind != DIO_ASSET_MODEL || desc->bytes))
        return error_set(&asset->error, DIO_ERROR_ARGUMENT,
                         "a builder makes only models, and needs no bytes");
    asset->scene = dio_scene_create(NULL);
    if (!asset->scene) return error_no_memory(&asset->error);
    return desc->build ? build_model(asset) : kinds[desc->kind].make(asset);
}

/* The caller holds the lock. */
static void prepare(dio_asset *asset) {
    if (dio_asset_poll(asset).is_done) return;
    asset->progress.listener = pthread_self();
    work_scope *outer = work_scope_enter(&asset->scope);
    /* A load within a builder stops with that builder's asset. */
    if (outer && !asset->for_streaming) work_scope_enter(outer);
    bool made = !work_is_cancelled() && make(asset);
    if (work_is_cancelled()) made = error_set(&asset->error, DIO_ERROR_CANCELLED, "cancelled");
    work_scope_enter(outer);
    if (!made) {
        if (asset->desc.path) error_prefix(&asset->error, asset->desc.path);
        dio_scene_destroy(asset->scene);
        asset->scene = NULL;
    }
    progress_report(&asset->progress, STAGE_DONE, 0, 0);
}

/* A thread that is waiting for it may have come first. */
static void prepare_in_background(void *context) {
    dio_asset *asset = context;
    if (pthread_mutex_trylock(&asset->lock) != 0) return;
    asset->scope.most_threads = background_task_limit();
    prepare(asset);
    pthread_mutex_unlock(&asset->lock);
}

dio_asset *dio_asset_start(const dio_asset_desc *desc) {
    dio_asset *asset = dio_asset_create(desc);
    if (asset && !(asset->task = background_task_start(prepare_in_background, asset)))
        dio_asset_wait(asset, NULL);
    return asset;
}

bool dio_asset_wait(dio_asset *asset, dio_error *error) {
    if (!asset) return error_set(error, DIO_ERROR_ARGUMENT, "the asset is null");
    pthread_mutex_lock(&asset->lock);
    prepare(asset);
    bool is_made = asset->scene;
    if (!is_made && error) *error = asset->error;
    pthread_mutex_unlock(&asset->lock);
    return is_made;
}

dio_asset_progress dio_asset_poll(dio_asset *asset) {
    if (!asset) return (dio_asset_progress){true, 1, "done"};
    /* A mesh's levels add up to twice its triangles. */
    return progress_read(&asset->progress,
                         asset->scope.triangles_simplified * BYTES_PER_TRIANGLE / 2);
}

/* If no thread is at work on it, none may ever be, so it is ended here. */
void dio_asset_cancel(dio_asset *asset) {
    if (!asset) return;
    asset->scope.cancelled = true;
    if (pthread_mutex_trylock(&asset->lock) != 0) return;
    prepare(asset);
    pthread_mutex_unlock(&asset->lock);
}

void dio_asset_destroy(dio_asset *asset) {
    if (!asset) return;
    dio_asset_cancel(asset);
    background_task_finish(asset->task);
    dio_asset_wait(asset, NULL); /* it shows as done just before a thread that waits lets go */
    dio_scene_destroy(asset->scene);
    pthread_mutex_destroy(&asset->lock);
    dio_free(asset);
}
