#include "base/identity.h"

#include "system/clock.h"

#include <stdatomic.h>

uint32_t new_identity(const void *thing) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15u;
    uint64_t nanoseconds = (uint64_t)(clock_seconds() * 1e9);
    return (uint32_t)(((uintptr_t)thing * golden_ratio + nanoseconds) * golden_ratio >> 32) | 1;
}

/* Fibonacci hashing, which spreads consecutive counts evenly. */
uint32_t new_first_generation(void) {
    static atomic_uint made;
    return (atomic_fetch_add(&made, 1) * 0x9E3779B9u >> 1) | 1;
}
