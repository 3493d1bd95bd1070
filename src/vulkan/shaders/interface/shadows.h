/* The shadow maps of a batch's cameras, each of which is drawn as a view. A lone view has
 * shadow_pages.h instead. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_SHADOWS_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_SHADOWS_H

#include "vulkan/shaders/interface/camera.h"

/* The sources of shadows are these two, and then the view's lights. */
#define SOURCE_SUN 0u
#define SOURCE_PANORAMA 1u
#define FIRST_LIGHT_SOURCE 2u

#define CASCADES 4u
#define CUBE_FACES 6u
#define CUBE_NEAR_CLIP 1e-7f
#define CASTER_BOUNDS 8u
#define CASCADE_BORDER 0.06f /* the share of its side over which a map fades into the next */

/* Where a map's casters are: in its own texels, in the batch's shared map, or in both. */
#define CASTERS_OWN 1u
#define CASTERS_SHARED 2u

/* The steps of fit_batch_maps.comp. */
#define FIT_SHARED_MAP 0u
#define FIT_OWN_MAPS 1u

GPU_STRUCT(gpu_shadow_map) {
    VIEWPOINT_FIELDS
    vec4 caster_planes[CASTER_BOUNDS]; /* casters matter only inside these; in metres */
    vec3 finer_square; /* the centre and half the side of what a finer cascade covers */
    uint casters;      /* zero if it is not in use */
    vec3 eye_offset;   /* from the view's eye */
    uint unused;
};

#define SHADOW_MAP_SIZE 336u

GPU_ALIGNED_ARRAY(gpu_shadow_map, 16)

/* A camera's maps are the sun's cascades, and then six for each source from `first_source` on: its
 * cube's faces, or its own cascades. */
GPU_STRUCT(gpu_shadow_layout) {
    uint cascade_count, sun_map_count; /* the second is zero if there is no sun */
    uint cascade_size, face_size;
    uint first_source;
    uint map_count;                   /* the most that any camera has */
    uint shared_size, shared_objects; /* zero without a shared map */
};

#ifndef VULKAN
_Static_assert(sizeof(gpu_shadow_map) == SHADOW_MAP_SIZE, "no padding");
#endif

#endif
