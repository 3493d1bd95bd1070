/* The camera and the light that a node carries. Each is null if there is none, or on failure. */
#ifndef DIORAMA_ASSETS_GLTF_ATTACHMENTS_H
#define DIORAMA_ASSETS_GLTF_ATTACHMENTS_H

#include "assets/gltf/document.h"

const dio_camera *gltf_camera_of(element node);
const dio_light_desc *gltf_light_of(element node);

#endif
