/* KHR_materials_variants. */
#ifndef DIORAMA_ASSETS_GLTF_VARIANTS_H
#define DIORAMA_ASSETS_GLTF_VARIANTS_H

#include "assets/gltf/material.h"

/* Queues the primitive's other materials, adds the coordinates that they need to `sets`, and
 * returns where an id for each variant will be. Null if it has none, or on failure. */
const dio_material *gltf_variant_materials_of(element primitive, gltf_uv_sets *sets);

void gltf_describe_variants(gltf *file, dio_model_desc *out);

#endif
