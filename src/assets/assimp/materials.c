/* Phong materials, and the physical ones that some exporters add, as metal-rough ones. */
#include "assets/assimp/textures.h"

#include <math.h>

/* A key is three arguments, as Assimp's macros give them. */
static float value_of(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index, float fallback) {
    float value;
    bool found = aiGetMaterialFloatArray(material, key, type, index, &value, &(unsigned){1}) ==
                 aiReturn_SUCCESS;
    return found && isfinite(value) ? value : fallback;
}

static struct aiColor4D color_of(const struct aiMaterial *material, const char *key, unsigned type,
                                 unsigned index, struct aiColor4D fallback) {
    struct aiColor4D color = fallback;
    aiGetMaterialColor(material, key, type, index, &color);
    return isfinite(color.r + color.g + color.b) ? color : fallback;
}

static bool is_present(json value) {
    return value.type != JSON_NULL;
}

static bool has_map(const struct aiMaterial *material, enum aiTextureType type) {
    return aiGetMaterialTextureCount(material, type) > 0;
}

static json translate_either_map(translation *t, const struct aiMaterial *material,
                                 enum aiTextureType physical, enum aiTextureType classic) {
    return translate_map(t, material, has_map(material, physical) ? physical : classic);
}

/* Exporters disagree on which way it runs, and nobody saves an invisible material. */
static float opacity_of(const struct aiMaterial *material) {
    float opacity = value_of(material, AI_MATKEY_OPACITY, 1);
    return opacity > 0 ? opacity : 1;
}

/* A Phong exponent n has the highlight of a microfacet width of sqrt(2 / (n + 2)), which is the
 * square of the roughness. Assimp gives every OBJ material a roughness, 1 if the file has none. */
static float roughness_of(const struct aiMaterial *material) {
    float stated = value_of(material, AI_MATKEY_ROUGHNESS_FACTOR, 1);
    if (stated < 1) return stated;
    struct aiColor4D highlight =
        color_of(material, AI_MATKEY_COLOR_SPECULAR, (struct aiColor4D){1, 1, 1});
    if (highlight.r + highlight.g + highlight.b <= 0) return 1;
    return powf(2 / (fmaxf(value_of(material, AI_MATKEY_SHININESS, 0), 0) + 2), 0.25f);
}

/* In the tools that write these formats, a map takes the place of its colour. */
static json translate_surface(translation *t, const struct aiMaterial *material) {
    const struct aiColor4D white = {1, 1, 1};
    json map = translate_either_map(t, material, aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE);
    struct aiColor4D diffuse = color_of(material, AI_MATKEY_COLOR_DIFFUSE, white);
    struct aiColor4D c =
        is_present(map) ? white : color_of(material, AI_MATKEY_BASE_COLOR, diffuse);
    float metallic = value_of(material, AI_MATKEY_METALLIC_FACTOR, 0);
    /* A grey roughness map will do for both channels only where there is no metal. */
    json rough_map =
        metallic == 0 ? translate_map(t, material, aiTextureType_DIFFUSE_ROUGHNESS) : ABSENT;
    return OBJECT(
        t->draft, named("baseColorTexture", map),
        named("baseColorFactor",
              draft_floats(t->draft, 4, (float[]){c.r, c.g, c.b, opacity_of(material)})),
        named("metallicFactor", number(metallic)), named("metallicRoughnessTexture", rough_map),
        named("roughnessFactor", number(is_present(rough_map) ? 1 : roughness_of(material))));
}

static void notice_lost_maps(translation *t, const struct aiMaterial *material) {
    if (has_map(material, aiTextureType_HEIGHT) || has_map(material, aiTextureType_SPECULAR) ||
        has_map(material, aiTextureType_SHININESS) || has_map(material, aiTextureType_METALNESS))
        gltf_notice(gltf_root(t->file),
                    "bump, specular, shininess and metalness maps are left out");
}

static bool is_made_up(const struct aiMaterial *material) {
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    return strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0 &&
           !has_map(material, aiTextureType_DIFFUSE);
}

static bool has_vertex_colors(const struct aiScene *scene) {
    for (size_t i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mColors[0]) return true;
    return false;
}

/* Both sides are drawn, since these formats do not promise a winding. */
static json translate_material(translation *t, const struct aiMaterial *material) {
    json glow_map =
        translate_either_map(t, material, aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE);
    struct aiColor4D glow =
        is_present(glow_map) ? (struct aiColor4D){1, 1, 1}
                             : color_of(material, AI_MATKEY_COLOR_EMISSIVE, (struct aiColor4D){0});
    bool blended = opacity_of(material) < 1 || has_map(material, aiTextureType_OPACITY);
    json surface = is_made_up(material)
                       ? draft_plain_surface(t->draft, has_vertex_colors(t->scene), ABSENT)
                       : translate_surface(t, material);
    notice_lost_maps(t, material);
    return OBJECT(
        t->draft, named("pbrMetallicRoughness", surface),
        named("normalTexture", translate_either_map(t, material, aiTextureType_NORMAL_CAMERA,
                                                    aiTextureType_NORMALS)),
        named("occlusionTexture", translate_map(t, material, aiTextureType_AMBIENT_OCCLUSION)),
        named("emissiveTexture", glow_map),
        named("emissiveFactor", draft_floats(t->draft, 3, (float[]){glow.r, glow.g, glow.b})),
        named("alphaMode", string(blended ? "BLEND" : "OPAQUE")), named("doubleSided", flag(true)));
}

void translate_materials(translation *t) {
    for (size_t i = 0; i < t->scene->mNumMaterials; i++)
        draft_add(t->draft, GLTF_MATERIALS, translate_material(t, t->scene->mMaterials[i]));
    forget_images(t);
}
