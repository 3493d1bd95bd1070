/* The part of interface.h that concerns lights, shadows and the sky. It needs gpu_lens. */
#ifndef DIORAMA_VULKAN_SHADERS_LIGHT_INTERFACE_H
#define DIORAMA_VULKAN_SHADERS_LIGHT_INTERFACE_H

#include "base/shader_types.h"

#define REFLECTANCE_SIZE 24u
#define LEAST_SHEEN_ALPHA 0.02f

#define PANORAMA_IMAGE 0u
#define PREFILTERED_IMAGE 1u
#define PREFILTERED_WIDTH 512u
#define PREFILTERED_LEVELS 5u
#define PREFILTER_CURVE 1.3f /* a level's roughness is ((level + 1) / levels) to this power */
#define IRRADIANCE_SIZE 129u /* points along a side of an octahedral map, both ends included */

/* As the scene has it. */
GPU_STRUCT(gpu_light) {
    vec3 position_high, position_low;
    vec3 direction;
    vec3 intensity;                /* zero when removed */
    float inverse_range;           /* negative for a directional light */
    float cone_scale, cone_offset; /* turn the squared chord from the axis into a fade */
    uint parent;                   /* an object in whose space it is given, or zero */
};

/* A light as one view has it, in relative space and with a range. */
GPU_STRUCT(gpu_lamp) {
    vec3 position;
    float inverse_range;
    vec3 direction;
    float cone_scale;
    vec3 intensity;
    float cone_offset;
};

/* A lamp's bit is set in a mask for each column and each row of the view, and each slice of its
 * depth, that it reaches. A point has the lamps that are in all three of its masks. */
#define LAMP_CELL_SIZE 32u
#define LAMP_SLICES 128u

#define CASCADES 4u
#define SHADOWED_LAMPS 4u
#define CUBE_FACES 6u
#define MOST_COARSENESS 4u
#define CASTER_BOUNDS 8u
#define CASCADE_BORDER 0.06f /* the share of its side over which a map fades into the next */

/* All that differs between a view and its shadow maps. A gpu_frame starts with it, so that the GPU
 * can aim a shadow map by copying. */
#define VANTAGE_FIELDS                                                                             \
    vec4 bounds[CASTER_BOUNDS]; /* planes that casters matter inside of, in metres */              \
    vec4 detail_errors;         /* metres allowed per metre of distance, by detail step */         \
    vec4 served; /* the centre and half the side of the square that a finer map takes over */      \
    gpu_lens lens;                                                                                 \
    gpu_lens cull_lens; /* the same, unless culling is frozen */                                   \
    GPU_POINTER(uint) shadow_depths;                                                               \
    ivec2 size;                                                                                    \
    uint object_limit, caster_limit; /* the second counts billboards */                            \
    vec3 eye_offset;                 /* from the view's eye */                                     \
    uint in_use;                                                                                   \
    uint coarseness; /* texels across one of the map that its billboards are drawn into */         \
    uint unused;

GPU_STRUCT(gpu_shadow_map){VANTAGE_FIELDS};

GPU_STRUCT(gpu_shadowed_lamp) {
    uint light;
    uint first_map, faces; /* ahead, the four sides, behind: as many as its cone needs */
};

GPU_ALIGNED_ARRAY(gpu_light, 16)
GPU_ALIGNED_ARRAY(gpu_lamp, 16)
GPU_ALIGNED_ARRAY(gpu_shadow_map, 16)

GPU_STRUCT(gpu_shadows) {
    GPU_POINTER(gpu_shadow_map) maps; /* the cascades, the lamps' faces, then each for billboards */
    GPU_POINTER(uint) coarse_depths;
    uint64_t depths;           /* of every map, in that order */
    int64_t eye_across_sun[2]; /* along sun_right and sun_down, in units of eye_unit */
    vec3 sun_right, sun_down;
    float eye_unit;
    uint cascade_count, cascade_size, face_size;
    uint lamp_count, map_count;
    gpu_shadowed_lamp lamps[SHADOWED_LAMPS];
};

GPU_STRUCT(gpu_sky) {
    GPU_POINTER(vec4) reflectance;
    GPU_POINTER(vec4) irradiance; /* of a panorama, over pi */
    vec3 to_sun, sun;
    vec3 zenith, horizon, ground;
    vec3 panorama_x, panorama_z; /* its axes in the world; its y is up */
    vec3 to_panorama_sun, panorama_sun;
    float panorama_sun_alpha; /* of the GGX lobe that is as wide as it */
    float panorama_scale;
    uint panorama_filtering;
    vec3 fog_color;       /* negative: the sky's */
    float fog_density;    /* per metre */
    float fog_thinning;   /* per metre of height */
    float fog_eye_height; /* above the fog's base */
};

#ifndef VULKAN
_Static_assert(sizeof(gpu_light) == 64, "a table record");
_Static_assert(sizeof(gpu_shadow_map) == 384 && sizeof(gpu_shadows) == 136 &&
                   sizeof(gpu_sky) == 160,
               "C must not pad these");
#endif

#endif
