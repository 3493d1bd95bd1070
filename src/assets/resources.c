/* Files that each become one thing in the scene: a texture, a terrain, a font or a shader. */
#include "assets/file.h"
#include "assets/image.h"
#include "base/error.h"

#include <diorama/debug.h>
#include <diorama/memory.h>
#include <diorama/scene.h>
#include <diorama/shader.h>
#include <diorama/terrain.h>

#include <math.h>

dio_texture dio_texture_load(dio_scene *scene, const char *path, bool linear) {
    dio_image image = {0};
    dio_error error;
    if (!dio_image_load(path, &image, &error)) {
        dio_scene_fail(scene, error.code, "%s", error.message);
        return (dio_texture){0};
    }
    dio_texture texture = dio_texture_create(
        scene, &(dio_texture_desc){image.width, image.height, image.pixels, linear, path});
    dio_image_destroy(&image);
    return texture;
}

static bool has_path(dio_scene *scene, const char *path, const char *kind) {
    return path || dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "loading a %s needs a path", kind);
}

static float *read_heights(const char *path, float highest, dio_image *image, dio_error *error) {
    if (!isfinite(highest) || highest < 0) {
        error_set(error, DIO_ERROR_ARGUMENT,
                  "the height is %g, but must be finite and not negative", highest);
        return NULL;
    }
    file_cache cache = {0};
    byte_span file;
    bool measured = file_read(&cache, path, &file, error) &&
                    image_measure_within(file, DIO_MAX_TERRAIN_SIZE, image, error);
    float *heights = measured ? image_decode_levels(file, *image, highest, error) : NULL;
    file_cache_free(&cache);
    return heights;
}

dio_mesh dio_terrain_load(dio_scene *scene, const char *path, dio_vec3 size) {
    if (!has_path(scene, path, "terrain")) return (dio_mesh){0};
    dio_image image;
    dio_error error;
    float *heights = read_heights(path, size.y, &image, &error);
    if (!heights) {
        dio_scene_fail(scene, error.code, "%s: %s", path, error.message);
        return (dio_mesh){0};
    }
    dio_mesh terrain = dio_terrain_create(
        scene, &(dio_terrain_desc){image.width, image.height, heights, size.x, size.z, path});
    dio_free(heights);
    return terrain;
}

/* Makes a thing from a file's bytes, and returns whether it did. */
typedef bool thing_maker(dio_scene *scene, byte_span file, void *id);

static void load_whole(dio_scene *scene, const char *path, const char *kind, thing_maker *make,
                       void *id) {
    if (!has_path(scene, path, kind)) return;
    file_cache cache = {0};
    byte_span file;
    dio_error error;
    if (!file_read(&cache, path, &file, &error))
        dio_scene_fail(scene, error.code, "%s: %s", path, error.message);
    else if (!make(scene, file, id))
        dio_scene_fail(scene, dio_scene_status(scene), "%s: %s", path, dio_scene_error(scene));
    file_cache_free(&cache);
}

static bool make_font(dio_scene *scene, byte_span file, void *id) {
    return !dio_is_null(*(dio_font *)id = dio_font_create(scene, file.data, file.size));
}

dio_font dio_font_load(dio_scene *scene, const char *path) {
    dio_font font = {0};
    load_whole(scene, path, "font", make_font, &font);
    return font;
}

static bool make_shader(dio_scene *scene, byte_span file, void *id) {
    return !dio_is_null(*(dio_shader *)id =
                            dio_shader_create(scene, (dio_shader_code){file.data, file.size}));
}

dio_shader dio_shader_load(dio_scene *scene, const char *path) {
    dio_shader shader = {0};
    load_whole(scene, path, "shader", make_shader, &shader);
    return shader;
}
