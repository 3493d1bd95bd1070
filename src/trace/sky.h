/* The sky: a panorama, or else three colours blended by height. */
#ifndef DIORAMA_TRACE_SKY_H
#define DIORAMA_TRACE_SKY_H

#include "trace/replica.h"

/* The sky's radiance in a direction of unit length. */
dio_rgba trace_sky(const replica *scene, dio_point direction, bool z_up);

#endif
