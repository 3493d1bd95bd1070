/* Numbers that look random and are the same on every run and machine. */
#ifndef DIORAMA_SCENES_PROCEDURAL_NOISE_H
#define DIORAMA_SCENES_PROCEDURAL_NOISE_H

#include <stdint.h>

/* Property k, from 0 to 7, of thing i: pcg(8 i + k) / 2^32, which is at least 0 and under 1. The
 * hash is from Jarzynski and Olano, "Hash Functions for GPU Rendering". */
static inline double random_property(uint32_t i, uint32_t k) {
    uint32_t state = (8 * i + k) * 747796405u + 2891336453u;
    uint32_t word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
    return ((word >> 22) ^ word) / 4294967296.0;
}

/* Smooth hills from 0 to 1, about one unit across, with `octaves` scales of detail. */
double noise_at(double x, double y, int octaves);

#endif
