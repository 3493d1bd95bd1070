#include "drawing/own_shader.h"

#include <diorama/compiler.h>
#include <diorama/diorama.h>

#include <stdio.h>

static bool put_on_material(const files *loaded, dio_material material) {
    dio_material_desc desc;
    if (!dio_material_get(loaded->scene, material, &desc)) return false;
    desc.shader = loaded->shader;
    return dio_material_update(loaded->scene, material, &desc);
}

/* Meshes that have no material get `plain`. */
static bool put_on_objects(const files *loaded, dio_object root, dio_material plain) {
    dio_scene *scene = loaded->scene;
    for (dio_object at = root; !dio_is_null(at); at = next_object(scene, root, at)) {
        dio_object_desc desc;
        if (!dio_object_get(scene, at, &desc)) return false;
        if (dio_is_null(desc.mesh)) continue;
        if (!(dio_is_null(desc.material) ? dio_object_set_material(scene, at, plain)
                                         : put_on_material(loaded, desc.material)))
            return false;
    }
    return true;
}

static bool put_on_files(files *loaded, dio_shader_code code) {
    loaded->shader = dio_shader_create(loaded->scene, code);
    if (dio_is_null(loaded->shader)) return false;
    dio_material plain =
        dio_material_create(loaded->scene, &(dio_material_desc){.shader = loaded->shader});
    for (size_t i = 0; i < loaded->root_count; i++)
        if (!put_on_objects(loaded, loaded->roots[i], plain)) return false;
    return true;
}

bool own_shader_load(files *loaded, const char *path, dio_error *error) {
    dio_shader_code code = dio_shader_compile_file(path, error);
    if (!code.data) return false;
    bool is_loaded = dio_is_null(loaded->shader)
                         ? put_on_files(loaded, code)
                         : dio_shader_update(loaded->scene, loaded->shader, code);
    if (!is_loaded)
        snprintf(error->message, sizeof error->message, "%s", dio_scene_error(loaded->scene));
    dio_shader_code_destroy(code);
    return is_loaded;
}

dio_shader_info own_shader_info(dio_scene *scene, dio_shader shader) {
    dio_shader_info info = {0};
    if (!dio_is_null(shader)) dio_shader_get_info(scene, shader, &info);
    return info;
}
