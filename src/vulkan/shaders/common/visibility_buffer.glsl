// The texels of the visibility buffer (Burns and Hunt, The Visibility Buffer: A Cache-Friendly
// Approach to Deferred Shading, 2013). interface/view.h describes them.
#ifndef COMMON_VISIBILITY_BUFFER_GLSL
#define COMMON_VISIBILITY_BUFFER_GLSL

#include "common/prelude.glsl"

uint pixel_index(ivec2 pixel) {
    return pixel.y * view.size.x + pixel.x;
}

uint depth_from_nearness(float nearness) {
    uint bits = floatBitsToUint(nearness);
    return bits ^ (uint(int(bits) >> 31) | 0x80000000u);
}

float nearness_from_depth(uint depth) {
    return uintBitsToFloat(depth ^ (~uint(int(depth) >> 31) | 0x80000000u));
}

float distance_from_depth(uint depth, bool orthographic) {
    float nearness = nearness_from_depth(depth);
    return orthographic ? -nearness : 1 / nearness;
}

// Depths above that of infinite nearness, in the same order, for what is drawn on top.
uint depth_on_top(uint depth) {
    return 0xFF800000u + (depth >> 10);
}

uint depth_of(uint64_t depth_id) {
    return unpackUint2x32(depth_id).y;
}

uint id_of(uint64_t depth_id) {
    return unpackUint2x32(depth_id).x;
}

uint64_t pack_depth_id(uint depth, uint id) {
    return packUint2x32(uvec2(id, depth));
}

// Use this in place of a 64-bit max, which RADV 25 miscompiles in some places.
uint64_t nearer_depth_id(uint64_t a, uint64_t b) {
    if (b > a) a = b;
    return a;
}

// Of the opaque surface, before shading has merged the pickable and the unpickable.
uint shown_depth(uint index) {
    uint depth = depth_of(view.pick_visibility.at[index]);
    return uses(FEATURE_UNPICKABLE) ? max(depth, depth_of(view.visibility.at[index])) : depth;
}

// `flags` are the object's MATERIAL_ ones.
bool is_outlined(uint flags) {
    return uses(FEATURE_OUTLINES) && (flags & MATERIAL_OUTLINED) != 0;
}

void write_visibility(uint index, uint64_t depth_id, uint flags) {
    if (is_outlined(flags)) atomicMax(view.outline_visibility.at[index], depth_id);
    if (is_outlined(flags) && (flags & MATERIAL_BLENDED) != 0) return;
    if (uses(FEATURE_UNPICKABLE) && (flags & MATERIAL_UNPICKABLE) != 0)
        atomicMax(view.visibility.at[index], depth_id);
    else
        atomicMax(view.pick_visibility.at[index], depth_id);
}

// The meshlet instance that holds the triangle with this visibility id.
gpu_meshlet_instance instance_of(uint id) {
    uvec2 fields = unpackUint2x32(uint64_t_array(view.instances).at[id >> MESHLET_TRIANGLE_BITS]);
    return gpu_meshlet_instance(fields.x, fields.y);
}

// Metres from `z` to the opaque surface, for a pixel that has not yet been blended.
float depth_behind(ivec2 pixel, float z) {
    const float FAR = 1e9;
    uint depth =
        frame_has(FRAME_HAS_OBJECTS) ? depth_of(view.visibility.at[pixel_index(pixel)]) : 0;
    return depth != 0 ? max(distance_from_depth(depth, view.camera.orthographic != 0) - z, 0) : FAR;
}

#endif
