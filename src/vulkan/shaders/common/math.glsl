// Small arithmetic that GLSL lacks.
#ifndef COMMON_MATH_GLSL
#define COMMON_MATH_GLSL

#include "common/prelude.glsl"

const float PI = 3.14159265;

uint divide_up(uint value, uint divisor) {
    return (value + divisor - 1) / divisor;
}

float max3(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float min3(vec3 v) {
    return min(v.x, min(v.y, v.z));
}

// For whole numbers under 2^22 in size. Lavapipe converts floats one thread at a time.
ivec2 to_integers(vec2 whole) {
    const float WITH_UNIT_STEPS = 3 << 22;
    precise vec2 shifted = whole + WITH_UNIT_STEPS;
    return floatBitsToInt(shifted) - floatBitsToInt(WITH_UNIT_STEPS);
}

float power_of_two(int exponent) {
    return intBitsToFloat(exponent + 127 << 23);
}

int floor_log2(float positive) {
    return (floatBitsToInt(positive) >> 23) - 127;
}

vec3 unit_or(vec3 v, vec3 fallback) {
    float squared = dot(v, v);
    return squared > 1e-30 && squared < 1e30 ? v * inversesqrt(squared) : fallback;
}

// Two unit vectors at right angles to a third, then the third.
mat3 axes_around(vec3 ahead) {
    vec3 right = normalize(cross(abs(ahead.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0), ahead));
    return mat3(right, cross(ahead, right), ahead);
}

// Sixteen levels between 0 and 1, each once in any four by four pixels, and well mixed.
float dither(ivec2 pixel) {
    ivec2 low = pixel & 1, high = pixel >> 1 & 1;
    return (8 * (low.x ^ low.y) + 4 * low.y + 2 * (high.x ^ high.y) + high.y + 0.5) / 16;
}

// From 0 to 1, and unlike that of the pixels around and of the samples before (Jimenez, Next
// Generation Post Processing in Call of Duty: Advanced Warfare, 2014).
float pixel_noise(ivec2 pixel) {
    return fract(52.9829189 * fract(dot(vec2(pixel), vec2(0.06711056, 0.00583715))) +
                 0.618034 * frame.noise_seed);
}

// Takes the lowest thread out of a ballot.
uint take_first(inout uvec4 ballot) {
    uint thread = ballot.x != 0 ? findLSB(ballot.x) : 32 + findLSB(ballot.y);
    ballot.xy &= ballot.x != 0 ? uvec2(ballot.x - 1, ~0u) : uvec2(0, ballot.y - 1);
    return thread;
}

// Once inlined in a loop, a variable that is set on only some paths keeps its last value, and holds
// registers all round the loop. Starting it from this function's result costs nothing.
#define DEFINE_UNDEFINED(type)                                                                     \
    type undefined_##type() {                                                                      \
        type value;                                                                                \
        return value;                                                                              \
    }

// Precise, so that a corner lands on the same spot for every triangle that shares it.
vec3 transform_point(mat4x3 m, vec3 p) {
    precise vec3 moved = fma(m[0], p.xxx, fma(m[1], p.yyy, fma(m[2], p.zzz, m[3])));
    return moved;
}

// A matrix without its overall size, which could overflow or vanish in a product of three.
mat3 without_size(mat3 m) {
    return m * (1 / max(max3(max(abs(m[0]), max(abs(m[1]), abs(m[2])))), 1e-37));
}

mat3 cofactors_of(mat3 m) {
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

// Two numbers from -0.5 to 0.5 that look random.
vec2 scatter_offset(uvec2 seed) {
    uint mixed = (seed.x * 0x9E3779B1u) ^ (seed.y * 0x85EBCA77u);
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6Du;
    mixed = (mixed ^ mixed >> 13) * 0x297A2D39u;
    return unpackUnorm2x16(mixed ^ mixed >> 16) - 0.5;
}

// Adds a value to a hash.
uint hashed(uint hash, uint value) {
    hash = (hash ^ value) * 0x9E3779B1u;
    return hash ^ hash >> 15;
}

uint hashed(uint hash, uvec3 values) {
    return hashed(hashed(hashed(hash, values.x), values.y), values.z);
}

uint hashed(uint hash, vec3 values) {
    return hashed(hash, floatBitsToUint(values));
}

// Four numbers from 0 to 1 that look random, in 8 bits each.
vec4 random_bytes(uint seed) {
    return (unpackUnorm4x8(hashed(hashed(seed, 0x68E31DA4u), seed)) * 255 + 0.5) / 256;
}

// Weighted reservoir sampling: whether a candidate replaces the one chosen so far. One random
// number, `chooser`, serves for them all.
bool takes_place(float weight, inout float total, inout float chooser) {
    total += weight;
    float chance = weight / max(total, 1e-30);
    bool takes = chooser < chance;
    chooser = takes ? chooser / chance : (chooser - chance) / (1 - chance);
    return takes;
}

// Finds the last of `count` entries whose `start`, an expression in `probe`, is at most `work`.
#define SEARCH_LIST(found, count, work, start)                                                     \
    found = 0;                                                                                     \
    for (uint stride = 1u << findMSB(count); stride > 0; stride >>= 1) {                           \
        uint probe = found + stride;                                                               \
        if (probe < (count) && (start) <= (work)) found = probe;                                   \
    }

#endif
