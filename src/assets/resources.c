/* Files that each become one thing: a texture, a panorama, a font, a terrain or a shader. */
#include "assets/asset.h"
#include "assets/exr/exr.h"
#include "assets/image.h"
#include "base/error.h"

#include <diorama/debug.h>
#include <diorama/memory.h>
#include <diorama/scene.h>
#include <diorama/shader.h>
#include <diorama/terrain.h>

#include <math.h>

/* Puts what the file holds in the asset's scene. */
typedef bool file_decoder(dio_asset *asset, byte_span file);

static bool make_with(dio_asset *asset, file_decoder *decode) {
    file_cache cache = {0};
    byte_span file;
    bool read = asset_read(asset, &cache, &file, &asset->error);
    progress_report(&asset->progress, STAGE_DECODING, 0, 0);
    bool decoded = read && !work_is_cancelled() && decode(asset, file);
    file_cache_free(&cache);
    return decoded && asset_seal(asset, NULL);
}

static bool decode_texture(dio_asset *asset, byte_span file) {
    dio_image image;
    dio_texture_desc texture;
    if (!image_measure(file, &image, &asset->error) ||
        !image_decode_texture(file, image, &texture, &asset->error))
        return false;
    texture.linear = asset->desc.linear;
    texture.name = asset->desc.path;
    asset->texture = dio_texture_create(asset->scene, &texture);
    dio_free((void *)texture.pixels);
    return !dio_is_null(asset->texture) || asset_fail_from_scene(asset);
}

static bool decode_panorama(dio_asset *asset, byte_span file) {
    dio_environment_desc panorama;
    bool is_exr = span_starts_with(file, EXR_SIGNATURE);
    if (!(is_exr ? exr_read_panorama : image_load_panorama)(file, &panorama, &asset->error))
        return false;
    bool set = dio_scene_set_environment(asset->scene, &panorama);
    if (is_exr)
        dio_free((void *)panorama.pixels);
    else
        image_free_panorama(&panorama);
    return set || asset_fail_from_scene(asset);
}

static bool decode_font(dio_asset *asset, byte_span file) {
    asset->font = dio_font_create(asset->scene, file.data, file.size);
    return !dio_is_null(asset->font) || asset_fail_from_scene(asset);
}

bool make_texture(dio_asset *asset) {
    return make_with(asset, decode_texture);
}

bool make_panorama(dio_asset *asset) {
    return make_with(asset, decode_panorama);
}

bool make_font(dio_asset *asset) {
    return make_with(asset, decode_font);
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

dio_shader dio_shader_load(dio_scene *scene, const char *path) {
    dio_shader shader = {0};
    if (!has_path(scene, path, "shader")) return shader;
    file_cache cache = {0};
    byte_span file;
    dio_error error;
    if (!file_read(&cache, path, &file, &error))
        dio_scene_fail(scene, error.code, "%s: %s", path, error.message);
    else if (!(shader = dio_shader_create(scene, (dio_shader_code){file.data, file.size})).index)
        dio_scene_fail(scene, dio_scene_status(scene), "%s: %s", path, dio_scene_error(scene));
    file_cache_free(&cache);
    return shader;
}
