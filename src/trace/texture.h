/* Reading textures at full resolution. */
#ifndef DIORAMA_TRACE_TEXTURE_H
#define DIORAMA_TRACE_TEXTURE_H

#include "trace/replica.h"

/* The sample that a ray stands for. All zero for a ray with no view. */
typedef struct pixel_sample {
    uint32_t x, y, index;
    float footprint; /* the share of the pixel's width that it filters textures over */
} pixel_sample;

typedef struct texture_lookup {
    uint32_t texture; /* zero: white */
    dio_sampler sampler;
    dio_vec2 uv;
    dio_vec2 derivatives[2]; /* how uv moves from one pixel to the next, in x and in y */
} texture_lookup;

/* Linear, with straight alpha. With `uses_alpha`, clear texels lend filtering no colour. */
dio_rgba texture_read(const replica *scene, const texture_lookup *where, const pixel_sample *sample,
                      bool uses_alpha);

/* Not averaged, which would thin a cut-out with distance. Where a pixel covers many texels it takes
 * one at random: the same one as the Vulkan engine does. */
float texture_cutout_alpha(const replica *scene, const texture_lookup *where,
                           const pixel_sample *sample);

/* Two numbers from -0.5 to 0.5 that look random. */
dio_vec2 texture_scatter(uint32_t x, uint32_t y);

#endif
