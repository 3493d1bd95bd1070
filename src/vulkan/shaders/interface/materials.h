/* Materials and their overrides. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_MATERIALS_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_MATERIALS_H

#include "packet/material_parameters.h"
#include "vulkan/shaders/interface/basics.h"

GPU_STRUCT(gpu_uv_transform) {
    vec2 u_axis, v_axis, offset;
};

GPU_STRUCT(gpu_map) {
    gpu_uv_transform transform;
    uint image;
    uint sampler_and_set; /* the sampler's descriptor above one bit for the coordinates */
};

#define MAP_COLOR 0u
#define MAP_METAL_ROUGH 1u
#define MAP_NORMAL 2u
#define MAP_OCCLUSION 3u
#define MAP_EMISSIVE 4u
#define MAP_LAYER_MASK 5u
#define MAP_SPECULAR 6u
#define MAP_SPECULAR_COLOR 7u
#define MAP_CLEARCOAT 8u
#define MAP_CLEARCOAT_ROUGHNESS 9u
#define MAP_CLEARCOAT_NORMAL 10u
#define MAP_SHEEN_COLOR 11u
#define MAP_SHEEN_ROUGHNESS 12u
#define MAP_TRANSMISSION 13u
#define MAP_THICKNESS 14u
#define MAP_IRIDESCENCE 15u
#define MAP_IRIDESCENCE_THICKNESS 16u
#define MAP_ANISOTROPY 17u
#define MAP_COUNT 18u

/* The bits below these say which maps there are. An override may set or clear any. */
#define MATERIAL_MASKED (1u << 18)      /* has an alpha cutoff */
#define MATERIAL_SEE_THROUGH (1u << 19) /* blends by its own alpha */
#define MATERIAL_FADED (1u << 20)       /* blends by an override's opacity */
#define MATERIAL_DISSOLVES (1u << 21)
#define MATERIAL_DOUBLE_SIDED (1u << 22)
#define MATERIAL_UNLIT (1u << 23)
#define MATERIAL_RIM (1u << 24)
#define MATERIAL_OUTLINED (1u << 25)
#define MATERIAL_UNPICKABLE (1u << 26)
#define MATERIAL_NO_SHADOW (1u << 27)
#define MATERIAL_CATCHES_SHADOW (1u << 28)
#define MATERIAL_TRANSMITS (1u << 29)
#define MATERIAL_GLOSSINESS (1u << 30)

#define MATERIAL_HAS_SHADER (1u << 31)

#define MATERIAL_USES_ALPHA (MATERIAL_MASKED | MATERIAL_SEE_THROUGH)
#define MATERIAL_CUTOUT (MATERIAL_MASKED | MATERIAL_DISSOLVES)
#define MATERIAL_BLENDED                                                                           \
    (MATERIAL_SEE_THROUGH | MATERIAL_FADED | MATERIAL_CATCHES_SHADOW | MATERIAL_TRANSMITS)

GPU_STRUCT(gpu_rim) {
    int64_t scroll_rates[2];
    vec3 light;
    float exponent;
    float noise, noise_scale;
    uint noise_image; /* zero: the built-in noise */
    float scalar;     /* of an override, which has no other room for it */
};

GPU_STRUCT(gpu_dissolve) {
    vec3 edge_color;
    float edge_width, amount, scale;
};

#define FLOATS_IN_float 1
#define FLOATS_IN_vec2 2
#define FLOATS_IN_vec3 3
#define FLOATS_IN_vec4 4
#define DECLARE_PARAMETER(type, name, member, range, fallback) type name;
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a term of a sum */
#define COUNT_PARAMETER(type, name, member, range, fallback) +FLOATS_IN_##type

GPU_STRUCT(gpu_material) {
    gpu_map maps[MAP_COUNT];
    gpu_rim rim;
    uvec4 layers;
    gpu_dissolve dissolve;
    vec2 anisotropy_direction;
    vec3 absorption; /* per metre */
    uint flags;
    MATERIAL_PARAMETERS(DECLARE_PARAMETER)
    uint shader;
    uint is_demanding; /* see FEATURES_DEMANDING */
    uint unused[4 - (2 MATERIAL_PARAMETERS(COUNT_PARAMETER)) % 4];
};

#define OVERRIDES_EMISSIVE 1u
#define OVERRIDES_ROUGHNESS 2u
#define OVERRIDES_METALLIC 4u
#define OVERRIDES_UV 8u
#define OVERRIDES_PARAMETERS 16u
#define OVERRIDES_SCALAR 32u

/* Its first fields change nothing when they are not overridden. */
GPU_STRUCT(gpu_override) {
    uint flags_set, flags_cleared; /* one that sets a map or an effect brings its own */
    uint fields;
    uint image;
    vec3 multiply;
    float opacity;
    vec3 add;
    float roughness;
    vec3 emissive;
    float metallic;
    vec4 outline;
    gpu_rim rim;
    gpu_dissolve dissolve;
    gpu_uv_transform uv;
    uvec4 parameter_keys;
    vec4 parameters[4];
};

#define OVERRIDE_SIZE 256u
#define OVERRIDE_PARAMETERS_AT 176u

#define SHADER_VERTEX 1u
#define SHADER_SURFACE 2u
#define SHADER_LIGHT 4u
#define SHADER_MOVES 16u /* it reads the time */

/* It starts as hooks.h says. */
GPU_STRUCT(gpu_shader) {
    float values[16][4]; /* as vec4[16], glslang would give shared arrays of that type a stride */
    uint textures[8];
    uint given;
    uint tag; /* of its program */
    uint flags;
    float reach;  /* negative: the size of the mesh or billboard */
    uint version; /* of the store, when it last changed */
    uint unused[3];
};

#define SHADER_SIZE 320u

GPU_ALIGNED_ARRAY(gpu_shader, 16)
GPU_ALIGNED_ARRAY(gpu_material, 16)
GPU_ALIGNED_ARRAY(gpu_override, 16)

#ifndef VULKAN
_Static_assert(sizeof(gpu_material) % 16 == 0 && sizeof(gpu_override) == OVERRIDE_SIZE &&
                   sizeof(gpu_shader) == SHADER_SIZE,
               "table records");
#endif

#endif
