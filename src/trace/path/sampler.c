#include "trace/path/sampler.h"

static uint32_t hash(uint32_t x) {
    x = (x ^ x >> 16) * 0x7FEB352Du;
    x = (x ^ x >> 15) * 0x846CA68Bu;
    return x ^ x >> 16;
}

static uint32_t reverse_bits(uint32_t x) {
    x = __builtin_bswap32(x);
    x = (x & 0x0F0F0F0Fu) << 4 | (x >> 4 & 0x0F0F0F0Fu);
    x = (x & 0x33333333u) << 2 | (x >> 2 & 0x33333333u);
    return (x & 0x55555555u) << 1 | (x >> 1 & 0x55555555u);
}

/* Each bit is flipped by a hash of those above it. */
static uint32_t owen_scramble(uint32_t x, uint32_t seed) {
    static const uint32_t even_factors[] = {0x6C50B47Cu, 0xB82F1E52u, 0xC7AFE638u, 0x8D22F6E6u};
    x = reverse_bits(x) + seed;
    for (size_t i = 0; i < COUNT_OF(even_factors); i++) x ^= x * even_factors[i];
    return reverse_bits(x);
}

static uint32_t second_sobol_dimension(uint32_t index) {
    uint32_t sum = 0;
    for (uint32_t direction = 1u << 31; index; index >>= 1, direction ^= direction >> 1)
        sum ^= index & 1 ? direction : 0;
    return sum;
}

sampler sampler_for(uint32_t x, uint32_t y, uint32_t index) {
    return (sampler){index, hash(x + hash(y))};
}

sample_2d sampler_next(sampler *self) {
    self->seed = hash(self->seed + 0x9E3779B9u);
    uint32_t index = owen_scramble(self->index, self->seed);
    return (sample_2d){owen_scramble(reverse_bits(index), hash(self->seed + 1)) * 0x1p-32,
                       owen_scramble(second_sobol_dimension(index), hash(self->seed + 2)) *
                           0x1p-32};
}

void axes_around(dio_point normal, dio_point axes[3]) {
    axes[0] = unit(cross(world_axis(fabs(normal.x) < 0.9 ? 0 : 1), normal));
    axes[1] = cross(normal, axes[0]);
    axes[2] = normal;
}
