/* Directions follow Cigolle and others, "A Survey of Efficient Representations for Independent Unit
 * Vectors", 2014. */
#include "geometry/mesh/packing.h"

#include "base/half.h"

#define SNORM_ONE 32767.0f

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

uint32_t pack_halves(float low, float high) {
    return half_of_float(low) | (uint32_t)half_of_float(high) << 16;
}

vec2s unpack_halves(uint32_t packed) {
    return (vec2s){{float_of_half((uint16_t)packed), float_of_half((uint16_t)(packed >> 16))}};
}
