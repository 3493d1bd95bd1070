/* Skins: their joints and inverse bind matrices. */
#ifndef DIORAMA_ASSETS_GLTF_SKIN_H
#define DIORAMA_ASSETS_GLTF_SKIN_H

#include "assets/gltf/accessor.h"
#include "assets/gltf/node.h"

typedef struct gltf_skin {
    element source;
    const json *joints;
    const accessor *inverse_binds; /* optional */
    uint32_t place;                /* in the model's skins, counted from 1 */
} gltf_skin;

/* Null if the node has none, or on failure. */
const gltf_skin *gltf_skin_of(element node);

/* Once the jobs have run: every skin that was asked for. */
void gltf_describe_skins(gltf *file, const gltf_layout *layout, dio_model_desc *out);

#endif
