/* Assets into scenes: those that the program has prepared, and those of the calls that wait. */
#include "assets/asset.h"

#include <diorama/scene.h>

static bool await(dio_scene *scene, dio_asset *asset, dio_asset_kind kind) {
    dio_error error;
    if (!scene) return false;
    if (!dio_asset_wait(asset, &error))
        return dio_scene_fail(scene, error.code, "%s", error.message);
    return asset->desc.kind == kind ||
           dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "%s: the asset is of another kind",
                          asset->desc.path ? asset->desc.path : "adopting");
}

dio_model dio_model_adopt(dio_scene *scene, dio_asset *asset) {
    if (!await(scene, asset, DIO_ASSET_MODEL)) return (dio_model){0};
    dio_model model = adopt_model(scene, asset->scene, asset->model);
    if (dio_is_null(model) && asset->desc.path)
        dio_scene_fail(scene, dio_scene_status(scene), "%s: %s", asset->desc.path,
                       dio_scene_error(scene));
    return model;
}

dio_texture dio_texture_adopt(dio_scene *scene, dio_asset *asset) {
    return await(scene, asset, DIO_ASSET_TEXTURE)
               ? adopt_texture(scene, asset->scene, asset->texture)
               : (dio_texture){0};
}

dio_font dio_font_adopt(dio_scene *scene, dio_asset *asset) {
    return await(scene, asset, DIO_ASSET_FONT) ? adopt_font(scene, asset->scene, asset->font)
                                               : (dio_font){0};
}

bool dio_scene_adopt_environment(dio_scene *scene, dio_asset *asset) {
    if (!await(scene, asset, DIO_ASSET_PANORAMA)) return false;
    adopt_environment(scene, asset->scene);
    return true;
}

/* Packets copy it, so they stay single blocks, and it is whole in the next draw. */
static dio_asset *open_blocking(dio_scene *scene, dio_asset_desc desc) {
    dio_asset *asset = scene ? dio_asset_create(&desc) : NULL;
    if (asset)
        asset->for_streaming = false;
    else
        dio_scene_fail(scene, DIO_ERROR_MEMORY, "%s: out of memory",
                       desc.path ? desc.path : "loading");
    return asset;
}

dio_model dio_model_load_with(dio_scene *scene, const char *path, const dio_load_desc *desc) {
    dio_asset *asset = open_blocking(
        scene, (dio_asset_desc){.path = path, .load = desc ? *desc : (dio_load_desc){0}});
    dio_model model = asset ? dio_model_adopt(scene, asset) : (dio_model){0};
    dio_asset_destroy(asset);
    return model;
}

dio_model dio_model_load(dio_scene *scene, const char *path) {
    return dio_model_load_with(scene, path, NULL);
}

dio_texture dio_texture_load(dio_scene *scene, const char *path, bool linear) {
    dio_asset *asset =
        open_blocking(scene, (dio_asset_desc){DIO_ASSET_TEXTURE, path, .linear = linear});
    dio_texture texture = asset ? dio_texture_adopt(scene, asset) : (dio_texture){0};
    dio_asset_destroy(asset);
    return texture;
}

dio_font dio_font_load(dio_scene *scene, const char *path) {
    dio_asset *asset = open_blocking(scene, (dio_asset_desc){DIO_ASSET_FONT, path});
    dio_font font = asset ? dio_font_adopt(scene, asset) : (dio_font){0};
    dio_asset_destroy(asset);
    return font;
}

bool dio_scene_load_environment(dio_scene *scene, const char *path) {
    dio_asset *asset = open_blocking(scene, (dio_asset_desc){DIO_ASSET_PANORAMA, path});
    bool adopted = asset && dio_scene_adopt_environment(scene, asset);
    dio_asset_destroy(asset);
    return adopted;
}
