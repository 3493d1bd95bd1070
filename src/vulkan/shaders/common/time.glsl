// Cycles on a clock of 64-bit ticks.
#ifndef COMMON_TIME_GLSL
#define COMMON_TIME_GLSL

#include "common/prelude.glsl"

// How far a cycle has got after `ticks`: one bit of whole cycles above 31 of the present one. The
// product wraps, so it is as exact after a week as after a second.
uint cycle_phase(int64_t ticks, int64_t rate) {
    return uint(ticks * rate >> (TICK_BITS + RATE_BITS - 31));
}

// The same without wrapping, and so less exact.
float cycles_in(int64_t ticks, int64_t rate) {
    return float(ticks) * ldexp(float(rate), -TICK_BITS - RATE_BITS);
}

#endif
