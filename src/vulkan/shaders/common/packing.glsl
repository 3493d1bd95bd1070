// Half floats, octahedral directions and sRGB.
#ifndef COMMON_PACKING_GLSL
#define COMMON_PACKING_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"

// Rounded by hand, so that a colour is the same whether or not it is stored on its way. A compiler
// may drop a packing that is undone at once.
vec4 as_halves(vec4 v) {
    const float LARGEST_HALF = 65504;
    return uintBitsToFloat((floatBitsToUint(clamp(v, 0, LARGEST_HALF)) + 0x1000) & ~0x1FFFu);
}

uvec2 pack_halves(vec4 v) {
    v = as_halves(v);
    return uvec2(packHalf2x16(v.xy), packHalf2x16(v.zw));
}

vec4 unpack_halves(uvec2 bits) {
    return vec4(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y));
}

// Nine bits for each channel, and an exponent that they share.
uint pack_rgb9e5(vec3 color) {
    color = clamp(color, 0, 65000);
    int exponent = max(floor_log2(max3(color) * 1.002) + 1, -15);
    uvec3 steps = uvec3(color * power_of_two(9 - exponent) + 0.5);
    return steps.r | steps.g << 9 | steps.b << 18 | exponent + 15 << 27;
}

vec3 unpack_rgb9e5(uint bits) {
    return vec3(uvec3(bits, bits >> 9, bits >> 18) & 0x1FF) * power_of_two(int(bits >> 27) - 24);
}

uint encode_direction(vec3 v) {
    v /= abs(v.x) + abs(v.y) + abs(v.z);
    if (v.z < 0) v.xy = (1 - abs(v.yx)) * mix(vec2(-1), vec2(1), greaterThanEqual(v.xy, vec2(0)));
    return packSnorm2x16(v.xy);
}

vec3 decode_direction(uint bits) {
    vec2 folded = vec2(ivec2(bits << 16, bits) >> 16) * (1.0 / 32767);
    vec3 v = vec3(folded, 1 - abs(folded.x) - abs(folded.y));
    v.xy += mix(vec2(max(-v.z, 0)), vec2(min(v.z, 0)), greaterThanEqual(v.xy, vec2(0)));
    return normalize(v);
}

// A minimax fit in the fourth root, within a hundredth of an 8-bit level, and far quicker on a CPU
// than the power.
vec3 encode_srgb(vec3 linear) {
    vec3 root = sqrt(sqrt(linear));
    vec3 curved =
        -0.0648 + root * (0.1978073 + root * (1.1175616 + root * (-0.3290476 + root * 0.0784787)));
    return mix(12.92 * linear, curved, greaterThan(linear, vec3(0.0031308)));
}

vec3 decode_srgb(vec3 encoded) {
    return mix(encoded / 12.92, pow((max(encoded, 0) + 0.055) / 1.055, vec3(2.4)),
               greaterThan(encoded, vec3(0.04045)));
}

#endif
