/* The sky, the sun and fog. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_SKY_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_SKY_H

#include "panorama/layout.h"
#include "vulkan/shaders/interface/basics.h"

#define DFG_SIZE 24u
#define LEAST_SHEEN_ALPHA 0.02f

#define PANORAMA_IMAGE 0u
#define PREFILTERED_IMAGE 1u

GPU_STRUCT(gpu_sky) {
    GPU_POINTER(vec4) dfg;
    GPU_POINTER(vec4) irradiance; /* of a panorama, over pi */
    vec3 to_sun, sun;
    vec3 zenith, horizon, ground, glow; /* see sky_colors */
    vec3 panorama_x, panorama_z;        /* its axes in the world; its y is up */
    vec3 to_panorama_sun, panorama_sun;
    float panorama_sun_alpha; /* of the GGX lobe that is as wide as it */
    float panorama_scale;
    uint panorama_filtering;
    vec3 fog_color;          /* negative: the sky's */
    float fog_density;       /* per metre */
    float fog_thinning;      /* per metre of height */
    float sun_radius;        /* zero: no disc is drawn */
    uint panorama_sun_casts; /* it has one, and that casts shadows */
};

#ifndef VULKAN
_Static_assert(sizeof(gpu_sky) == 176, "C must not pad it");
#endif

#endif
