// Spherical harmonics up to the second band (Ramamoorthi and Hanrahan, An Efficient Representation
// for Irradiance Environment Maps, 2001).
#ifndef INDIRECT_HARMONICS_GLSL
#define INDIRECT_HARMONICS_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/memory.glsl"

// A gpu_harmonics, with a column for each channel. The coefficients multiply 1, x, y and z; xy, yz,
// zx and xx - yy; and 3zz - 1, to give the cosine-weighted mean of the light.
struct harmonics {
    mat3x4 low, high;
    vec4 ninth_and_openness;
};

const harmonics DARKNESS = harmonics(mat3x4(0), mat3x4(0), vec4(0));

vec4 second_band(vec3 v) {
    return vec4(v * v.yzx, v.x * v.x - v.y * v.y);
}

// Its mean over all directions gives the coefficients.
harmonics project(vec3 light, vec3 v) {
    return harmonics(outerProduct(vec4(1, 2 * v), light),
                     outerProduct(second_band(v) * vec4(3.75, 3.75, 3.75, 0.9375), light),
                     vec4(light * (0.3125 * (3 * v.z * v.z - 1)), 0));
}

void add_harmonics(inout harmonics sum, harmonics more, float weight) {
    sum.low += more.low * weight, sum.high += more.high * weight;
    sum.ninth_and_openness += more.ninth_and_openness * weight;
}

// `from_sky` is what the open sky would give about that normal. Ringing can take it below zero,
// which is right in a mean of many.
vec3 evaluate_signed(harmonics light, vec3 normal, vec3 from_sky) {
    return vec4(1, normal) * light.low + second_band(normal) * light.high +
           (3 * normal.z * normal.z - 1) * light.ninth_and_openness.rgb +
           light.ninth_and_openness.w * from_sky;
}

vec3 evaluate(harmonics light, vec3 normal, vec3 from_sky) {
    return max(evaluate_signed(light, normal, from_sky), 0);
}

vec3 mean_over_sphere(harmonics light) {
    return vec4(1, 0, 0, 0) * light.low;
}

vec4 unpack_shares(uvec2 bits) {
    return vec4(unpackSnorm2x16(bits.x), unpackSnorm2x16(bits.y));
}

uvec2 pack_shares(vec4 shares) {
    return uvec2(packSnorm2x16(shares.xy), packSnorm2x16(shares.zw));
}

harmonics load_harmonics(gpu_harmonics_array from, uint index) {
    uvec4 last = read_word(uint64_t(from), 4 * index + 3);
    float scale = uintBitsToFloat(last.z);
    harmonics light;
    [[unroll]] for (int i = 0; i < 3; i++) {
        uvec4 channel = read_word(uint64_t(from), 4 * index + i);
        light.low[i] = unpack_shares(channel.xy) * scale,
        light.high[i] = unpack_shares(channel.zw) * scale;
    }
    light.ninth_and_openness = unpack_shares(last.xy) * vec4(vec3(scale), 1);
    return light;
}

// Whether no ray found any light, nor the sky.
bool is_darkness(gpu_harmonics_array from, uint index) {
    uvec4 last = read_word(uint64_t(from), 4 * index + 3);
    return last.y == 0 && uintBitsToFloat(last.z) < 1e-20;
}

void store_harmonics(gpu_harmonics_array to, uint index, harmonics light) {
    vec4 most = vec4(abs(light.ninth_and_openness.rgb), 1e-30);
    [[unroll]] for (int i = 0; i < 3; i++) most =
        max(most, max(abs(light.low[i]), abs(light.high[i])));
    float scale = min(max(max3(most.xyz), most.w), 1e30);
    [[unroll]] for (int i = 0; i < 3; i++) uvec4_array(to).at[4 * index + i] =
        uvec4(pack_shares(light.low[i] / scale), pack_shares(light.high[i] / scale));
    uvec4_array(to).at[4 * index + 3] = uvec4(
        pack_shares(light.ninth_and_openness / vec4(vec3(scale), 1)), floatBitsToUint(scale), 0);
}

#endif
