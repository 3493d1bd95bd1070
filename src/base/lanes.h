/* Four floats in a vector register, by the extension that GCC and Clang have for any processor. */
#ifndef DIORAMA_BASE_LANES_H
#define DIORAMA_BASE_LANES_H

#include <stdbool.h>
#include <stdint.h>

#define ALWAYS_INLINE inline __attribute__((always_inline))

enum { LANE_COUNT = 4 };

typedef float lanes __attribute__((vector_size(16)));
typedef int32_t lane_tests __attribute__((vector_size(16))); /* what comparing lanes gives */

static ALWAYS_INLINE bool all_lanes(lane_tests passed) {
#ifdef __SSE__
    return __builtin_ia32_movmskps((lanes)passed) == 0xF;
#else
    return passed[0] & passed[1] & passed[2] & passed[3];
#endif
}

/* False for NaN. */
static ALWAYS_INLINE bool lanes_within(lanes values, float low, float high) {
    return all_lanes((values >= low) & (values <= high));
}

static ALWAYS_INLINE lanes lanes_of(float value) {
    return (lanes){value, value, value, value};
}

static ALWAYS_INLINE lanes lanes_choose(lane_tests test, lanes passed, lanes failed) {
    return (lanes)((test & (lane_tests)passed) | (~test & (lane_tests)failed));
}

static ALWAYS_INLINE lanes lanes_min(lanes a, lanes b) {
#ifdef __SSE__
    return __builtin_ia32_minps(a, b);
#else
    return lanes_choose(a < b, a, b);
#endif
}

static ALWAYS_INLINE lanes lanes_max(lanes a, lanes b) {
#ifdef __SSE__
    return __builtin_ia32_maxps(a, b);
#else
    return lanes_choose(a > b, a, b);
#endif
}

/* Toward zero, of values that an int32_t can hold. */
static ALWAYS_INLINE lanes lanes_truncate(lanes values) {
    return __builtin_convertvector(__builtin_convertvector(values, lane_tests), lanes);
}

static ALWAYS_INLINE float lanes_sum(lanes values) {
    return (values[0] + values[2]) + (values[1] + values[3]);
}

/* Lanes 0 to 3 are those of `a`, and 4 to 7 those of `b`. */
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (lane_tests){__VA_ARGS__})
#endif

static ALWAYS_INLINE void transpose_lanes(lanes rows[LANE_COUNT]) {
    lanes a = rows[0], b = rows[1], c = rows[2], d = rows[3];
    lanes low_ab = SHUFFLE(a, b, 0, 4, 1, 5), high_ab = SHUFFLE(a, b, 2, 6, 3, 7);
    lanes low_cd = SHUFFLE(c, d, 0, 4, 1, 5), high_cd = SHUFFLE(c, d, 2, 6, 3, 7);
    rows[0] = SHUFFLE(low_ab, low_cd, 0, 1, 4, 5);
    rows[1] = SHUFFLE(low_ab, low_cd, 2, 3, 6, 7);
    rows[2] = SHUFFLE(high_ab, high_cd, 0, 1, 4, 5);
    rows[3] = SHUFFLE(high_ab, high_cd, 2, 3, 6, 7);
}

#endif
