#include "assets/gltf/extensions.h"

#include "base/error.h"

static const char *const supported_extensions[] = {
    "EXT_mesh_gpu_instancing", OLDER_MESHOPT_EXTENSION,     "EXT_texture_webp",
    "KHR_animation_pointer",   "KHR_lights_punctual",       "KHR_materials_anisotropy",
    "KHR_materials_clearcoat", "KHR_materials_dispersion",  "KHR_materials_emissive_strength",
    "KHR_materials_ior",       "KHR_materials_iridescence", "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",     "KHR_materials_specular",    "KHR_materials_transmission",
    "KHR_materials_unlit",     "KHR_materials_variants",    "KHR_materials_volume",
    "KHR_mesh_quantization",   "KHR_node_visibility",       "KHR_texture_transform",
    "KHR_texture_basisu",      "MSFT_texture_dds",          MESHOPT_EXTENSION,
    PACKED_EXTENSION,
#if DIORAMA_DRACO
    DRACO_EXTENSION,
#endif
};

/* These hold metadata, or what only an editor or an interactive program acts on. */
static const char *const invisible_extensions[] = {
    "EXT_instance_features",   "EXT_mesh_features", "EXT_mesh_manifold",
    "EXT_structural_metadata", "FB_ngon_encoding",  "KHR_node_hoverability",
    "KHR_node_selectability",  "KHR_xmp",           "KHR_xmp_json_ld",
};

static bool is_listed(const char *extension, const char *const *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(extension, list[i]) == 0) return true;
    return false;
}

static bool is_supported(const char *extension) {
    return is_listed(extension, supported_extensions, COUNT_OF(supported_extensions)) ||
           is_listed(extension, invisible_extensions, COUNT_OF(invisible_extensions));
}

/* Writes the list's unsupported names into a message, and returns whether there are any. */
static bool list_unsupported(element root, const char *key, bool with_draco, dio_error *list) {
    const json *names = gltf_array(root, key);
    *list = (dio_error){0};
    for (size_t i = 0; i < names->count; i++) {
        const json *name = &names->items[i];
        if (name->type != JSON_STRING)
            return gltf_fail(root, DIO_ERROR_FORMAT, "%s must hold strings", key);
        if (!is_supported(name->string) &&
            (with_draco || strcmp(name->string, DRACO_EXTENSION) != 0))
            error_set(list, DIO_ERROR_UNSUPPORTED, "%s%s%s", list->message,
                      list->message[0] ? ", " : "", name->string);
    }
    return list->code != DIO_OK;
}

bool gltf_check_extensions(element root) {
    dio_error list;
    if (list_unsupported(root, "extensionsRequired", false, &list))
        return gltf_fail(root, list.code, "requires an unsupported extension: %s", list.message);
    if (list_unsupported(root, "extensionsUsed", true, &list))
        gltf_notice(root, "ignoring optional extensions: %s", list.message);
    return gltf_ok(root.file);
}
