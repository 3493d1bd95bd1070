/* Where users' shaders meet ours. Compiled shaders rely on all of this, so any change but an
 * addition takes a new SHADER_VERSION.
 *
 * Both sides trade values through `hook_words`. Storing a program's tag in a `hook_call_`
 * runs that stage of it. Neither is really a buffer: gpu/linker.c makes the first a private array,
 * and the second a call, so the driver sees one ordinary shader. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_HOOKS_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_HOOKS_H

#define FRAME_SET 0
#define TEXTURE_SET 1
#define HOOK_BINDING 2
#define SAMPLER_BINDING 0
#define IMAGE_BINDING 1

/* All stages. */
#define HOOK_RECORDS                                                                               \
    0                 /* the addresses of the gpu_shader, and of the object's parameters or zero   \
                       */
#define HOOK_MOMENT 1 /* the time, the id as bits, and the pixel */

/* Vertices and surfaces. */
#define HOOK_MESH_POSITION 2
#define HOOK_NORMAL 3 /* and roughness */
#define HOOK_CUSTOM 4
#define HOOK_UVS 5
#define HOOK_VERTEX_COLOR 6
#define HOOK_ORIGIN 7
#define HOOK_AXES 8 /* three words */

/* Surfaces and their lights. */
#define HOOK_COLOR 11
#define HOOK_EMISSION 12      /* and metallic */
#define HOOK_THROUGH 13       /* occlusion, transmission, thickness, and the depth behind */
#define HOOK_POSITION 14      /* and the distance ahead */
#define HOOK_SMOOTH_NORMAL 15 /* and 1 on the front */
#define HOOK_TO_EYE 16
#define HOOK_TANGENT 17             /* and its sign */
#define HOOK_UV_STEPS 18            /* these are from one pixel to the next, in x and then in y */
#define HOOK_POSITION_STEPS 19      /* two words */
#define HOOK_MESH_POSITION_STEPS 21 /* two words */
#define HOOK_TO_LIGHT 23            /* and its visibility */
#define HOOK_LIGHT 24               /* its irradiance; and back, the radiance */

/* Effects, with HOOK_COLOR, HOOK_POSITION and HOOK_TO_EYE. */
#define HOOK_PICTURES 25 /* the addresses of the light, and of the depths, ids and normals */
#define HOOK_SIZE 26

#define HOOK_UV2_STEPS 27 /* of surfaces */

#define HOOK_WORDS 28

/* The words of a gpu_shader, whose values come first. */
#define SHADER_TEXTURES 16 /* two words. Each has an image, below a sampler's 8 bits */
#define SHADER_GIVEN 18

#ifdef VULKAN
layout(set = FRAME_SET, binding = HOOK_BINDING) volatile buffer hook_block {
    uvec4 hook_words[HOOK_WORDS];
    uint hook_call_vertex, hook_call_surface, hook_call_light, hook_call_effect;
};

void put_hook(int word, vec4 value) {
    hook_words[word] = floatBitsToUint(value);
}

vec4 get_hook(int word) {
    return uintBitsToFloat(hook_words[word]);
}
#endif

#endif
