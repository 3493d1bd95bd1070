/* From the file's animations to a model's clips. */
#ifndef DIORAMA_ASSETS_GLTF_ANIMATION_H
#define DIORAMA_ASSETS_GLTF_ANIMATION_H

#include "assets/gltf/node.h"

/* Checks the animations, and finds the keys of the nodes that the layout has. */
void gltf_plan_clips(gltf *file, gltf_layout *layout);

/* Once the jobs have run. Clips keep the numbers that they have in the file. */
void gltf_describe_clips(gltf *file, const gltf_layout *layout, dio_model_desc *out);

#endif
