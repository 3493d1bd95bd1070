#include "assets/gltf/target.h"

#include "assets/gltf/material.h"

#include <ctype.h>
#include <stdlib.h>

#define WEIGHTS                                                                                    \
    { "weights", 1, .property = DIO_PROPERTY_WEIGHTS }

static const known_path node_paths[] = {
    {"translation", 3, .property = DIO_PROPERTY_POSITION},
    {"rotation", 4, .property = DIO_PROPERTY_ROTATION},
    {"scale", 3, .property = DIO_PROPERTY_SCALE},
    WEIGHTS,
    {"extensions/KHR_node_visibility/visible", 1, .keys = KEYS_OF_FLAG, DIO_PROPERTY_VISIBLE},
    {0},
};

static const known_path mesh_paths[] = {WEIGHTS, {0}};

static const known_path light_paths[] = {
    {"color", 3, "color"},
    {"intensity", 1, "intensity"},
    {"range", 1, "range"},
    {"spot/innerConeAngle", 1, "inner_angle"},
    {"spot/outerConeAngle", 1, "outer_angle"},
    {0},
};

/* Cameras take their aspect from the view. */
static const known_path camera_paths[] = {
    {"perspective/yfov", 1, "fov"},
    {"perspective/znear", 1, "near_clip"},
    {"perspective/zfar", 1, "far_clip"},
    {"perspective/aspectRatio"},
    {"orthographic/ymag", 1, "ortho_height", KEYS_OF_HALF_SIZE},
    {"orthographic/znear", 1, "near_clip"},
    {"orthographic/zfar", 1, "far_clip"},
    {"orthographic/xmag"},
    {0},
};

typedef struct owner_kind {
    const char *start; /* of its pointers, up to the index */
    gltf_table table;
    const known_path *paths;
    dio_property property; /* of its members */
} owner_kind;

static const owner_kind owner_kinds[] = {
    {"/nodes/", GLTF_NODES, node_paths},
    {"/meshes/", GLTF_MESHES, mesh_paths},
    {"/materials/", GLTF_MATERIALS, gltf_material_paths, DIO_PROPERTY_MATERIAL},
    {"/cameras/", GLTF_CAMERAS, camera_paths, DIO_PROPERTY_CAMERA},
    {"/extensions/KHR_lights_punctual/lights/", GLTF_LIGHTS, light_paths, DIO_PROPERTY_LIGHT},
};

/* What follows `start` in the text, or null if it does not start so. */
static const char *after(const char *text, const char *start) {
    size_t length = strlen(start);
    return strncmp(text, start, length) == 0 ? text + length : NULL;
}

/* What follows `start` and a number, or null. */
static const char *after_index(const char *text, const char *start, double *index) {
    const char *digits = after(text, start);
    if (!digits || !isdigit((unsigned char)*digits)) return NULL;
    char *end;
    *index = (double)strtoull(digits, &end, 10);
    return end;
}

typedef struct pointer_parts {
    const owner_kind *kind; /* null: it points to something else */
    double index;
    const char *path;
} pointer_parts;

static pointer_parts split_pointer(const char *pointer) {
    for (const owner_kind *kind = owner_kinds; kind < owner_kinds + COUNT_OF(owner_kinds); kind++) {
        double index;
        const char *rest = after_index(pointer, kind->start, &index);
        if (rest && *rest == '/') return (pointer_parts){kind, index, rest + 1};
    }
    return (pointer_parts){0};
}

static bool find_path(const owner_kind *kind, const char *path, gltf_target *out) {
    double index = 0;
    const char *rest = after_index(path, "weights/", &index);
    bool is_one_weight = rest && *rest == '\0';
    const known_path *known = kind->paths;
    while (known->path && strcmp(known->path, is_one_weight ? "weights" : path) != 0) known++;
    *out = (gltf_target){.property = known->member ? kind->property : known->property,
                         .member = known->member,
                         .morph_target = (uint32_t)MIN(index, UINT32_MAX),
                         .width = known->width,
                         .keys = known->keys};
    if (is_one_weight) out->property = DIO_PROPERTY_WEIGHT;
    return known->path != NULL;
}

/* A camera has one lens, and a material is read in one of two models. */
static bool is_in_use(element owner, const char *path) {
    if (owner.table == GLTF_CAMERAS) return after(path, gltf_string(owner, "type", "")) != NULL;
    bool is_older = gltf_extension(owner, "KHR_materials_pbrSpecularGlossiness").value != NULL;
    if (after(path, IN(pbrSpecularGlossiness))) return is_older;
    return !is_older ||
           !(after(path, METAL_ROUGH) || after(path, IN(specular)) || after(path, IN(ior)));
}

static bool read_pointer(element target, gltf_target *out) {
    element extension = gltf_extension(target, "KHR_animation_pointer");
    if (!gltf_require(extension, "pointer")) return false;
    const char *pointer = gltf_string(extension, "pointer", "");
    pointer_parts parts = split_pointer(pointer);
    if (!parts.kind || !find_path(parts.kind, parts.path, out)) {
        if (!strstr(pointer, "/extras/")) /* those are for the program that wrote the file */
            gltf_notice(target, "channels that point to \"%s\" are left out", pointer);
        return false;
    }
    json index = {.type = JSON_NUMBER, .number = parts.index};
    out->owner = gltf_resolve(target, "the pointer's index", &index, parts.kind->table);
    return out->owner.value && out->width > 0 && is_in_use(out->owner, parts.path);
}

bool gltf_read_target(element target, gltf_target *out) {
    if (!gltf_require(target, "path")) return false;
    const char *path = gltf_string(target, "path", "");
    if (strcmp(path, "pointer") == 0) return read_pointer(target, out);
    if (!find_path(owner_kinds, path, out)) {
        gltf_notice(target, "channels whose path is \"%s\" are left out", path);
        return false;
    }
    out->owner = gltf_reference(target, "node", GLTF_NODES);
    return out->owner.value != NULL;
}

static void mark_materials(element animation, bool *animated) {
    for (size_t i = 0; i < gltf_array(animation, "channels")->count; i++) {
        element target = gltf_object(gltf_item(animation, "channels", "channel", i), "target");
        pointer_parts parts = split_pointer(
            gltf_string(gltf_extension(target, "KHR_animation_pointer"), "pointer", ""));
        if (parts.kind && parts.kind->table == GLTF_MATERIALS &&
            parts.index < gltf_count(animation.file, GLTF_MATERIALS))
            animated[(size_t)parts.index] = true;
    }
}

bool gltf_is_animated(element material) {
    gltf *file = material.file;
    if (!material.value) return false;
    if (!file->animated_materials) {
        file->animated_materials = gltf_take(file, gltf_count(file, GLTF_MATERIALS), sizeof(bool));
        for (size_t i = 0; i < gltf_count(file, GLTF_ANIMATIONS) && gltf_ok(file); i++)
            mark_materials(gltf_at(file, GLTF_ANIMATIONS, i), file->animated_materials);
    }
    return gltf_ok(file) && file->animated_materials[material.index];
}
