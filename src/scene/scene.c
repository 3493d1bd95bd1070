/* A scene's life and its errors. */
#include "base/error.h"
#include "base/identity.h"
#include "scene/state.h"

#include <diorama/memory.h>

static dio_scene *give_own_ids(dio_scene *scene) {
    pool *with_ids[] = {POOLS_WITH_IDS(scene)};
    uint32_t first = new_first_generation();
    for (size_t i = 0; i < COUNT_OF(with_ids); i++) with_ids[i]->first_generation = first;
    return scene;
}

dio_scene *dio_scene_create(const dio_scene_desc *desc) {
    dio_scene *scene = dio_calloc(1, sizeof *scene);
    if (!scene) return NULL;
    if (desc) scene->errors = (error_log){.on_error = desc->on_error, .user = desc->user};
    scene->identity = new_identity(scene);
    sky_init(&scene->sky);
    debug_list_init(&scene->debug, scene);
#define INIT_STORE(type, member) member##_init(&scene->member) &&
    if (SCENE_STORES(INIT_STORE) debug_text_init(&scene->letters)) return give_own_ids(scene);
    dio_scene_destroy(scene);
    return NULL;
}

void dio_scene_destroy(dio_scene *scene) {
    if (!scene) return;
    debug_text_free(scene);
#define FREE_STORE(type, member) member##_free(&scene->member);
    SCENE_STORES(FREE_STORE)
    sky_free(&scene->sky);
    debug_list_free(&scene->debug);
    packet_discard(&scene->commit);
    packet_discard(&scene->snapshot);
    trash_close(&scene->freed);
    dio_free(scene);
}

dio_scene_counts dio_scene_count(const dio_scene *scene) {
    if (!scene) return (dio_scene_counts){0};
    return (dio_scene_counts){
        .objects = scene->objects.ids.live_count,
        .meshes = scene->meshes.pool.ids.live_count,
        .textures = scene->textures.pool.ids.live_count,
        .materials = scene->materials.pool.ids.live_count,
        .lights = scene->lights.ids.live_count,
        .models = scene->models.ids.live_count,
        .sprites = scene->sprites.pool.ids.live_count,
        .billboards = scene->billboards.ids.live_count,
        .shaders = scene->shaders.pool.ids.live_count,
        .decals = scene->decals.ids.live_count,
        .emitters = scene->emitters.ids.live_count,
    };
}

const char *dio_scene_error(const dio_scene *scene) {
    return scene ? scene->errors.latest.message : "the scene is null";
}

dio_status dio_scene_status(const dio_scene *scene) {
    return scene ? scene->errors.latest.code : DIO_ERROR_ARGUMENT;
}

bool dio_scene_fail(dio_scene *scene, dio_status code, const char *format, ...) {
    if (!scene) return false;
    dio_error error;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&error, code, format, arguments);
    va_end(arguments);
    error_log_add(&scene->errors, &error);
    return false;
}
