/* What a channel animates: a node's path, or a pointer of KHR_animation_pointer. */
#ifndef DIORAMA_ASSETS_GLTF_TARGET_H
#define DIORAMA_ASSETS_GLTF_TARGET_H

#include "assets/gltf/document.h"
#include "assets/gltf/known_path.h"

typedef struct gltf_target {
    element owner; /* a node, mesh, material, light or camera */
    dio_property property;
    const char *member; /* as in dio_channel, as is the next */
    uint32_t morph_target;
    size_t width; /* of the sampler's output */
    key_form keys;
} gltf_target;

/* False if it changes nothing that is drawn, or on failure. */
bool gltf_read_target(element target, gltf_target *out);

/* Whether any channel points into the material. */
bool gltf_is_animated(element material);

#endif
