/* What a channel animates: a node's path, or a pointer of KHR_animation_pointer. */
#ifndef DIORAMA_ASSETS_GLTF_TARGET_H
#define DIORAMA_ASSETS_GLTF_TARGET_H

#include "assets/gltf/document.h"

/* How the file's values become the model's. */
typedef enum key_form {
    KEYS_AS_THEY_ARE,
    KEYS_OF_FLAG,       /* all but zero are 1 */
    KEYS_OF_HALF_SIZE,  /* doubled */
    KEYS_OF_GLOSSINESS, /* taken from 1 */
    /* The model's emission holds the strength at rest, so the factor is multiplied by that, and
     * the strength is divided by it. */
    KEYS_OF_EMISSION,
    KEYS_OF_STRENGTH
} key_form;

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
