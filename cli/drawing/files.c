#include "drawing/files.h"

#include "drawing/own_shader.h"
#include "drawing/stage.h"
#include "support/console.h"

#include <diorama/diorama.h>

#include <stdlib.h>
#include <string.h>

static void show_progress(const char *stage, size_t done, size_t total, void *user) {
    (void)user;
    progress(stage, done, total);
}

static void keep_notice(const char *message, void *user) {
    files *loaded = user;
    size_t size = strlen(message) + 1;
    char *grown = realloc(loaded->notice_text, loaded->notice_size + size);
    if (!grown) return;
    memcpy(grown + loaded->notice_size, message, size);
    loaded->notice_text = grown;
    loaded->notice_size += size;
}

static void check_input(const char *path, void *user) {
    outputs_check_input(path, &((files *)user)->written);
}

dio_object next_object(dio_scene *scene, dio_object root, dio_object object) {
    dio_object next = dio_object_first_child(scene, object);
    dio_object_desc desc;
    while (dio_is_null(next) && !dio_is_same(object, root) &&
           dio_object_get(scene, object, &desc)) {
        next = dio_object_next_sibling(scene, object);
        object = desc.parent;
    }
    return next;
}

const char *object_name(dio_scene *scene, dio_object object) {
    dio_object_desc desc;
    return dio_object_get(scene, object, &desc) && desc.name ? desc.name : "";
}

static bool list_cameras(files *loaded) {
    loaded->cameras = calloc(dio_scene_count(loaded->scene).objects, sizeof *loaded->cameras);
    if (!loaded->cameras) return fail_for_memory();
    for (size_t i = 0; i < loaded->root_count; i++) {
        dio_object root = loaded->roots[i];
        for (dio_object at = root; !dio_is_null(at); at = next_object(loaded->scene, root, at))
            if (dio_object_camera(loaded->scene, at, &(dio_camera){0}))
                loaded->cameras[loaded->camera_count++] = at;
    }
    return true;
}

static dio_model load_model(files *loaded, const char *path, dio_load_desc how) {
    if (!loaded->for_gpu) return dio_model_load_with(loaded->scene, path, &how);
    how.on_progress = NULL;
    dio_asset *asset = asset_open(&(dio_asset_desc){.path = path, .load = how}, loaded->followed);
    dio_model model = dio_model_adopt(loaded->scene, asset);
    dio_asset_destroy(asset);
    return model;
}

static bool load_file(files *loaded, const char *path, const options *given) {
    dio_load_desc how = {.scene_name = given->scene,
                         .root = given->root,
                         .strict = given->strict,
                         .scalars = given->scalars,
                         .z_up = given->view.z_up,
                         .on_progress = show_progress,
                         .on_notice = keep_notice,
                         .on_file = check_input,
                         .user = loaded};
    check_input(path, loaded);
    dio_model model = load_model(loaded, path, how);
    if (loaded->written.clashed || dio_scene_status(loaded->scene) == DIO_ERROR_CANCELLED)
        return false;
    if (dio_is_null(model)) return fail("%s", dio_scene_error(loaded->scene));
    dio_object root = dio_spawn(loaded->scene, model, NULL);
    if (dio_is_null(root)) return fail("%s: %s", path, dio_scene_error(loaded->scene));
    loaded->models[loaded->root_count] = model;
    loaded->roots[loaded->root_count++] = root;
    return true;
}

bool files_load(files *loaded, const options *given, bool for_gpu, opening *followed) {
    *loaded = (files){.scene = dio_scene_create(NULL),
                      .for_gpu = for_gpu,
                      .followed = followed,
                      .paths = given->operands,
                      .models = calloc(given->operand_count, sizeof(dio_model)),
                      .roots = calloc(given->operand_count, sizeof(dio_object))};
    if (!loaded->scene || !loaded->models || !loaded->roots) return fail_for_memory();
    if (!outputs_list(&loaded->written, given)) return false;
    if (given->environment) check_input(given->environment, loaded);
    for (size_t i = 0; i < given->operand_count; i++)
        if (!load_file(loaded, given->operands[i], given)) return false;
    return list_cameras(loaded) && stage_dress(loaded, given) &&
           (!given->shader || own_shader_load(loaded, given->shader, &loaded->shader_error) ||
            fail("%s", loaded->shader_error.message));
}

void files_close(files *loaded, bool succeeded) {
    if (succeeded)
        for (size_t at = 0; at < loaded->notice_size; at += strlen(loaded->notice_text + at) + 1)
            note("%s", loaded->notice_text + at);
    free(loaded->notice_text);
    outputs_free(&loaded->written);
    free(loaded->cameras);
    free(loaded->models);
    free(loaded->roots);
    dio_scene_destroy(loaded->scene);
}

dio_model_desc files_model(const files *loaded, size_t file) {
    dio_model_desc desc = {0};
    dio_model_get(loaded->scene, loaded->models[file], &desc);
    return desc;
}

bool files_find_carrier(const files *loaded, const char *name_or_index, dio_object *out) {
    uint32_t index = 0;
    while (index < loaded->camera_count &&
           strcmp(object_name(loaded->scene, loaded->cameras[index]), name_or_index) != 0)
        index++;
    if (index == loaded->camera_count &&
        !(parse_index(name_or_index, &index) && index < loaded->camera_count))
        return fail("there is no camera \"%s\" among the %zu that 'diorama info' lists",
                    name_or_index, loaded->camera_count);
    *out = loaded->cameras[index];
    return true;
}
