/* The transfer function of IEC 61966-2-1. */
#ifndef DIORAMA_BASE_COLOR_H
#define DIORAMA_BASE_COLOR_H

#include <math.h>

static inline float linear_from_srgb(double encoded) {
    return (float)(encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4));
}

#endif
