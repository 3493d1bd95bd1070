/* A C face for the Draco decoder. Any thread may call it. */
#ifndef DIORAMA_ASSETS_GLTF_DRACO_SHIM_H
#define DIORAMA_ASSETS_GLTF_DRACO_SHIM_H

#include <diorama/base.h>

typedef struct draco_model draco_model;

typedef struct draco_counts {
    size_t points, indices; /* a point cloud has no indices */
} draco_counts;

/* Null on failure. */
DIO_LINKAGE draco_model *draco_decode(const uint8_t *data, size_t size, draco_counts *counts,
                                      dio_error *error);
DIO_LINKAGE void draco_free(draco_model *model);

DIO_LINKAGE void draco_copy_indices(const draco_model *model, uint32_t *out);

/* Writes `width` floats for each point. Integers keep their values, whether normalised or not.
 * False if there is no such attribute of that width. */
DIO_LINKAGE bool draco_copy_attribute(const draco_model *model, uint32_t id, size_t width,
                                      float *out, bool *integers);

#endif
