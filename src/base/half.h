/* IEEE 754 half floats. */
#ifndef DIORAMA_BASE_HALF_H
#define DIORAMA_BASE_HALF_H

#include "base/array.h"

#include <math.h>
#include <stdint.h>

#define LARGEST_HALF 65504.0f
#define SMALLEST_NORMAL_HALF 0x1p-14f

enum {
    HALF_SIGN = 0x8000,
    HALF_ONE = 0x3C00,
    HALF_INFINITY = 0x7C00,
    HALF_DROPPED_BITS = 23 - 10,
    HALF_EXPONENT_SHIFT = (127 - 15) << 23
};

/* A value past their range becomes the largest. */
static inline uint16_t half_of_float(float value) {
    uint32_t sign = value < 0 ? HALF_SIGN : 0, bits;
    float size = MIN(fabsf(value), LARGEST_HALF);
    if (size < SMALLEST_NORMAL_HALF) return (uint16_t)(sign | (uint32_t)lrintf(size * 0x1p24f));
    memcpy(&bits, &size, sizeof bits);
    bits += (1u << (HALF_DROPPED_BITS - 1)) - HALF_EXPONENT_SHIFT;
    return (uint16_t)(sign | bits >> HALF_DROPPED_BITS);
}

static inline float float_of_half(uint16_t half) {
    uint32_t magnitude = half & (HALF_SIGN - 1), bits = magnitude << HALF_DROPPED_BITS;
    bits = magnitude < HALF_INFINITY ? bits + HALF_EXPONENT_SHIFT : bits | 0x7F800000;
    float size;
    memcpy(&size, &bits, sizeof size);
    if (size < SMALLEST_NORMAL_HALF) size = (float)magnitude * 0x1p-24f;
    return half & HALF_SIGN ? -size : size;
}

#endif
