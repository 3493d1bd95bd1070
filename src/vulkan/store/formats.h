/* Numbers in the forms that shaders read. */
#ifndef DIORAMA_VULKAN_STORE_FORMATS_H
#define DIORAMA_VULKAN_STORE_FORMATS_H

#include "vulkan/shaders/interface/frame.h"

#include <diorama/base.h>

#include <math.h>
#include <string.h>

/* Splits a double into two floats whose sum holds 48 bits of it. The bits are cut rather than
 * rounded through a float, because GCC 12's vectoriser takes that round trip for no change. */
static inline void split_double(double value, float *high, float *low) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= ~UINT64_C(0) << (52 - 23);
    double cut;
    memcpy(&cut, &bits, sizeof cut);
    *high = (float)cut;
    *low = (float)(value - cut);
}

static inline void split_point(dio_point point, float high[3], float low[3]) {
    split_double(point.x, &high[0], &low[0]);
    split_double(point.y, &high[1], &low[1]);
    split_double(point.z, &high[2], &low[2]);
}

static inline void put_vec3(float out[3], dio_vec3 v) {
    out[0] = v.x, out[1] = v.y, out[2] = v.z;
}

static inline void put_rgb(float out[3], dio_rgb color, float scale) {
    out[0] = color.r * scale, out[1] = color.g * scale, out[2] = color.b * scale;
}

#define flag_if(condition, flag) ((condition) ? (flag) : 0)

/* For a value from 0 to 1. */
static inline uint32_t to_unorm(float value, uint32_t largest) {
    return (uint32_t)(value * (float)largest + 0.5f);
}

static inline int64_t to_fixed_point(double value, int fraction_bits) {
    const double LARGEST = 0x1p61;
    return llround(fmax(fmin(ldexp(value, fraction_bits), LARGEST), -LARGEST));
}

static inline int64_t to_ticks(double seconds) {
    return to_fixed_point(seconds, TICK_BITS);
}

static inline int64_t to_rate(double cycles_a_second) {
    return to_fixed_point(cycles_a_second, RATE_BITS);
}

#endif
