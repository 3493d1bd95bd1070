/* Directions follow Cigolle and others, "A Survey of Efficient Representations for Independent Unit
 * Vectors", 2014. */
#include "geometry/mesh/packing.h"

#include <string.h>

#define SNORM_ONE 32767.0f
#define LARGEST_HALF 65504.0f
#define SMALLEST_NORMAL_HALF 0x1p-14f

enum { HALF_SIGN = 0x8000, DROPPED_BITS = 23 - 10, EXPONENT_SHIFT = (127 - 15) << 23 };

static uint32_t pack_snorm(float value) {
    return (uint16_t)(int)(value * SNORM_ONE + copysignf(0.5f, value));
}

/* Swaps the inner diamond of the square, which is the upper hemisphere, with its corners. */
static vec2s fold(vec2s p) {
    return (vec2s){{copysignf(1 - fabsf(p.y), p.x), copysignf(1 - fabsf(p.x), p.y)}};
}

uint32_t pack_direction(float x, float y, float z) {
    double sum = (double)fabsf(x) + fabsf(y) + fabsf(z);
    if (sum == 0) return 0;
    /* Adding zero makes negative zero positive, so that equal directions pack equally. */
    vec2s p = {{(float)(x / sum) + 0.0f, (float)(y / sum) + 0.0f}};
    if (z < 0) p = fold(p);
    return pack_snorm(p.x) | pack_snorm(p.y) << 16;
}

vec3s unpack_direction(uint32_t packed) {
    vec2s p = {{(int16_t)packed / SNORM_ONE, (int16_t)(packed >> 16) / SNORM_ONE}};
    float z = 1 - fabsf(p.x) - fabsf(p.y);
    if (z < 0) p = fold(p);
    return direction_of((vec3s){{p.x, p.y, z}});
}

static uint32_t pack_half(float value) {
    uint32_t sign = value < 0 ? HALF_SIGN : 0, bits;
    float size = MIN(fabsf(value), LARGEST_HALF);
    if (size < SMALLEST_NORMAL_HALF) return sign | (uint32_t)lrintf(size * 0x1p24f);
    memcpy(&bits, &size, sizeof bits);
    return sign | (bits - EXPONENT_SHIFT + (1u << (DROPPED_BITS - 1))) >> DROPPED_BITS;
}

static float unpack_half(uint32_t half) {
    uint32_t magnitude = half & (HALF_SIGN - 1);
    uint32_t bits = (magnitude << DROPPED_BITS) + EXPONENT_SHIFT;
    float size;
    memcpy(&size, &bits, sizeof size);
    if (size < SMALLEST_NORMAL_HALF) size = (float)magnitude * 0x1p-24f;
    return half & HALF_SIGN ? -size : size;
}

uint32_t pack_halves(float low, float high) {
    return pack_half(low) | pack_half(high) << 16;
}

vec2s unpack_halves(uint32_t packed) {
    return (vec2s){{unpack_half(packed), unpack_half(packed >> 16)}};
}
