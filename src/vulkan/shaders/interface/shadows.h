/* Shadow maps, each of which is drawn as a view. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_SHADOWS_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_SHADOWS_H

#include "vulkan/shaders/interface/camera.h"

#define CASCADES 4u
#define SHADOWED_LIGHTS 4u
#define CUBE_FACES 6u
#define MOST_COARSENESS 4u
#define CASTER_BOUNDS 8u
#define CASCADE_BORDER 0.06f /* the share of its side over which a map fades into the next */

/* Where a map's casters are: in its own texels, in the batch's shared map, or in both. */
#define CASTERS_OWN 1u
#define CASTERS_SHARED 2u

/* The steps of fit_shadows.comp. */
#define FIT_SHARED_MAP 0u
#define FIT_OWN_MAPS 1u

GPU_STRUCT(gpu_shadow_map) {
    VIEWPOINT_FIELDS
    vec4 caster_planes[CASTER_BOUNDS]; /* casters matter only inside these; in metres */
    vec3 finer_square; /* the centre and half the side of what a finer cascade covers */
    uint casters;      /* zero if it is not in use */
    vec3 eye_offset;   /* from the view's eye */
    uint coarseness;   /* its texels across one of the map that billboards are drawn into */
};

#define SHADOW_MAP_SIZE 320u

GPU_ALIGNED_ARRAY(gpu_shadow_map, 16)

GPU_STRUCT(gpu_shadowed_light) {
    uint light;            /* its number among the view's lights */
    uint first_map, faces; /* ahead, the four sides, behind: as many as its cone needs */
};

/* What each view has of its own. Its maps are the cascades, then these lights' faces. */
GPU_STRUCT(gpu_view_shadows) {
    int64_t eye_across_sun[2]; /* along sun_right and sun_down, in units of eye_unit */
    float eye_unit;
    uint light_count;
    gpu_shadowed_light lights[SHADOWED_LIGHTS];
};

GPU_ALIGNED_ARRAY(gpu_view_shadows, 8)

/* What all the views that are drawn together share. */
GPU_STRUCT(gpu_shadow_layout) {
    vec3 sun_right, sun_down;
    uint cascade_count, cascade_size, face_size;
    uint map_count;                   /* the most that any view has */
    uint shared_size, shared_objects; /* zero without a shared map */
};

#ifndef VULKAN
_Static_assert(sizeof(gpu_shadow_map) == SHADOW_MAP_SIZE && sizeof(gpu_view_shadows) == 72,
               "no padding");
#endif

#endif
