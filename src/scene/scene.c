/* A scene's life and its errors. */
#include "base/error.h"
#include "scene/state.h"

#include <diorama/memory.h>

static dio_scene *give_own_ids(dio_scene *scene) {
    pool *with_ids[] = {
        &scene->objects.ids,        &scene->meshes.pool.ids, &scene->textures.pool.ids,
        &scene->materials.pool.ids, &scene->lights.ids,      &scene->models.ids,
        &scene->sprites.pool.ids,   &scene->billboards.ids,  &scene->letters.font_ids,
    };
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
    if (objects_init(&scene->objects) && meshes_init(&scene->meshes) &&
        textures_init(&scene->textures) && materials_init(&scene->materials) &&
        overrides_init(&scene->overrides) && lights_init(&scene->lights) &&
        models_init(&scene->models) && variants_init(&scene->variants) && rigs_init(&scene->rigs) &&
        characters_init(&scene->characters) && sprites_init(&scene->sprites) &&
        billboards_init(&scene->billboards) && lasting_init(&scene->lasting) &&
        lettering_init(&scene->letters))
        return give_own_ids(scene);
    dio_scene_destroy(scene);
    return NULL;
}

void dio_scene_destroy(dio_scene *scene) {
    if (!scene) return;
    crew_dismiss(&scene->workers);
    objects_free(&scene->objects);
    meshes_free(&scene->meshes);
    lettering_free(scene);
    textures_free(&scene->textures);
    pool_free(&scene->materials.pool.ids);
    pool_free(&scene->overrides.ids);
    pool_free(&scene->lights.ids);
    models_free(&scene->models);
    variants_free(&scene->variants);
    rigs_free(&scene->rigs);
    characters_free(&scene->characters);
    pool_free(&scene->sprites.pool.ids);
    billboards_free(&scene->billboards);
    sky_free(&scene->sky);
    lasting_free(&scene->lasting);
    debug_list_free(&scene->debug);
    packet_discard(&scene->commit);
    packet_discard(&scene->snapshot);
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
