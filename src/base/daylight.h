/* What a daylight's values mean, on which the engines must agree. */
#ifndef DIORAMA_BASE_DAYLIGHT_H
#define DIORAMA_BASE_DAYLIGHT_H

#include "base/vector.h"

#include <diorama/light.h>

/* By default it is over the left shoulder of someone who looks at a model's front. */
static inline dio_point daylight_to_sun(const dio_daylight *daylight, bool z_up) {
    dio_point usual = z_up ? (dio_point){0.45, 0.55, -0.7} : (dio_point){0.45, -0.7, -0.55};
    return times(unit_or(widen(daylight->sun_direction), unit(usual)), -1);
}

/* The sky is three colours blended by height. Above the ground it also has a glow around the sun,
 * times ((1 + cosine) / 2) to the 16th power. */
typedef struct sky_colors {
    dio_rgb sun, zenith, horizon, ground, glow;
} sky_colors;

/* Those that are given, or a physical sky's. */
sky_colors daylight_colors(const dio_daylight *daylight, bool z_up);

#endif
