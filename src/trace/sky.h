/* The sky: a panorama, or else three colours blended by height. */
#ifndef DIORAMA_TRACE_SKY_H
#define DIORAMA_TRACE_SKY_H

#include "trace/replica.h"

/* Shares of a panorama's width and height. */
typedef struct sky_place {
    double across, down;
} sky_place;

sky_place sky_place_of(const replica *scene, dio_point direction, bool z_up);
dio_point sky_direction_of(const replica *scene, sky_place place, bool z_up);

/* The sky's radiance in a direction of unit length. */
dio_rgba trace_sky(const replica *scene, dio_point direction, bool z_up);

/* What the sun's disc adds to that, as a camera sees it. */
dio_rgba trace_sun_disc(const replica *scene, dio_point direction, bool z_up);

#endif
