/* Numbers for a path's choices: Sobol points, shuffled and Owen-scrambled anew for each pair of
 * dimensions (Burley, Practical Hash-based Owen Scrambling, 2020). */
#ifndef DIORAMA_TRACE_PATH_SAMPLER_H
#define DIORAMA_TRACE_PATH_SAMPLER_H

#include "trace/space.h"

typedef struct sampler {
    uint32_t index, seed; /* the sample's number; the pixel's seed, which each draw moves on */
} sampler;

/* Both are at least 0 and below 1. */
typedef struct sample_2d {
    double u, v;
} sample_2d;

sampler sampler_for(uint32_t x, uint32_t y, uint32_t index);
sample_2d sampler_next(sampler *self);

/* Two unit vectors at right angles to a third, then the third. */
void axes_around(dio_point normal, dio_point axes[3]);

#endif
