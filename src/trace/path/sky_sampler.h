/* Choosing directions by how bright a panorama is there, so that paths find its sun. */
#ifndef DIORAMA_TRACE_PATH_SKY_SAMPLER_H
#define DIORAMA_TRACE_PATH_SKY_SAMPLER_H

#include "trace/path/sampler.h"
#include "trace/sky.h"

typedef struct sky_sampler {
    uint32_t columns, rows;     /* of its cells. Zero without a panorama that has light */
    ARRAY(double) running_sums; /* of the cells' power, from zero */
} sky_sampler;

/* False when memory runs out. */
bool sky_sampler_build(sky_sampler *self, const stored_panorama *panorama);

sky_place sky_sampler_choose(const sky_sampler *self, sample_2d random);

/* By solid angle. */
double sky_sampler_pdf(const sky_sampler *self, sky_place place);

#endif
