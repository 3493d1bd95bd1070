/* A camera, and what a view sees through it.
 *
 * Spaces. Object: a mesh's own. Relative: the world's axes, with the eye at the origin. Clip: z is
 * metres ahead, and x / z and y / z are pixels right of and below the view's middle (x and y
 * themselves when orthographic).
 *
 * Depth is reversed. Nearness is 1 / z, or -z when orthographic: either way it is linear across the
 * screen. A depth is a nearness as a uint that sorts the same way. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_CAMERA_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_CAMERA_H

#include "vulkan/shaders/interface/scene.h"

GPU_STRUCT(gpu_camera) {
    vec3 eye_high, eye_low;
    vec3 right, down, forward;
    float pixels_per_meter; /* the larger focal length, for sizes that are taken to be round */
    vec2 focal;             /* pixels per metre, across and down */
    vec2 principal;         /* pixels from the view's middle to the optical axis */
    vec2 middle;            /* of the view, less the jitter; pixel centres are whole numbers */
    float near_clip;
    uint far_depth;
    uint orthographic;
    float focus; /* the distance to its target */
};

/* What is a view's own, apart from its buffers. A gpu_view starts with the same fields. */
#define VIEWPOINT_FIELDS                                                                           \
    gpu_camera camera;                                                                             \
    GPU_POINTER(uint) cast_depths; /* for a shadow map, its texels */                              \
    ivec2 size;                                                                                    \
    gpu_member_range objects_seen, lights_seen, billboards_seen;                                   \
    uint layers, shadow_layers;                                                                    \
    float fog_eye_height; /* above the fog's base */                                               \
    uint first_object;    /* the members before it are left out */                                 \
    uint world, spare[3];

GPU_STRUCT(gpu_viewpoint){VIEWPOINT_FIELDS};

#define VIEWPOINT_SIZE 176u

#ifndef VULKAN
_Static_assert(sizeof(gpu_viewpoint) == VIEWPOINT_SIZE, "C must not pad it");
#endif

#endif
