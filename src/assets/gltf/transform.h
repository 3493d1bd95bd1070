/* The places of nodes and of their instances. */
#ifndef DIORAMA_ASSETS_GLTF_TRANSFORM_H
#define DIORAMA_ASSETS_GLTF_TRANSFORM_H

#include "assets/gltf/accessor.h"

/* Sets the position, rotation and scale. As glTF intends, a scale of zero hides the node. */
void gltf_place_node(element node, dio_model_node *out);

/* No one position, rotation and scale make a matrix with shear, but two do, one within the other.
 */
bool gltf_has_shear(element node);
void gltf_place_sheared_node(element node, dio_model_node *parent, dio_model_node *out);

enum { INSTANCE_TRANSLATION, INSTANCE_ROTATION, INSTANCE_SCALE, INSTANCE_ATTRIBUTE_COUNT };

/* EXT_mesh_gpu_instancing. */
typedef struct gltf_instances {
    size_t count;
    const accessor *attributes[INSTANCE_ATTRIBUTE_COUNT]; /* each optional */
} gltf_instances;

/* Null if the node is not instanced, or on failure. */
const gltf_instances *gltf_instances_of(element node);

/* Places one of `out` for each instance. */
void gltf_place_instances(element node, const gltf_instances *instances, dio_model_node *out);

#endif
