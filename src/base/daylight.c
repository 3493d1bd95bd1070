/* A physical sky, by single scattering in a round atmosphere (Nishita and others, Display of the
 * Earth Taking into Account Atmospheric Scattering, 1993). Lengths are kilometres, and Y is up. */
#include "base/daylight.h"

#include <math.h>

enum { STEPS = 16 };

static const double EARTH = 6360, TOP = 6420, AIR_HEIGHT = 8, HAZE_HEIGHT = 1.2;

/* Optical depths straight up, for red, green and blue. */
static const dio_point AIR = {0.046, 0.108, 0.265}, OZONE = {0.01, 0.028, 0.001};
static const double HAZE_PER_TURBIDITY = 0.04;

/* What light that is scattered more than once adds. */
static const double MULTIPLE_SCATTERING = 2.5;

/* As shares of what lies straight above the ground. */
typedef struct depths {
    double air, haze;
} depths;

typedef struct path_step {
    dio_point middle;
    depths crossed;
} path_step;

/* Steps grow along the way, since the air thins. */
static path_step step_of(dio_point from, dio_point way, int number) {
    double along = dot(from, way);
    double length = sqrt(fmax(along * along + TOP * TOP - dot(from, from), 0)) - along;
    double start = length * number * number / (STEPS * STEPS),
           end = length * (number + 1) * (number + 1) / (STEPS * STEPS);
    dio_point middle = step_along(from, way, (start + end) / 2);
    double height = fmax(length_of(middle) - EARTH, -20 * HAZE_HEIGHT);
    return (path_step){middle,
                       {exp(-height / AIR_HEIGHT) * (end - start) / AIR_HEIGHT,
                        exp(-height / HAZE_HEIGHT) * (end - start) / HAZE_HEIGHT}};
}

/* A way that dips under the ground crosses so much that nothing is left. */
static depths depths_to_space(dio_point from, dio_point way, depths sum) {
    for (int i = 0; i < STEPS; i++) {
        depths crossed = step_of(from, way, i).crossed;
        sum = (depths){sum.air + crossed.air, sum.haze + crossed.haze};
    }
    return sum;
}

static dio_point transmittance(depths crossed, double haze) {
    dio_point depth = times(plus(AIR, OZONE), crossed.air);
    double grey = haze * crossed.haze;
    return (dio_point){exp(-depth.x - grey), exp(-depth.y - grey), exp(-depth.z - grey)};
}

static dio_point at_height(double sine, double azimuth) {
    double level = sqrt(1 - sine * sine);
    return (dio_point){level * cos(azimuth), sine, level * sin(azimuth)};
}

/* For a sun of 1. The haze scatters by Henyey and Greenstein's function. */
static dio_point sky_toward(dio_point way, dio_point to_sun, double haze) {
    const double FORWARD = 0.6;
    double cosine = dot(way, to_sun), by_air = 3 * (1 + cosine * cosine) / (16 * DIO_PI);
    double by_haze =
        (1 - FORWARD * FORWARD) / (4 * DIO_PI * pow(1 + FORWARD * (FORWARD - 2 * cosine), 1.5));
    dio_point sum = {0};
    depths before = {0};
    for (int i = 0; i < STEPS; i++) {
        path_step step = step_of((dio_point){0, EARTH, 0}, way, i);
        double grey = haze * step.crossed.haze * by_haze;
        dio_point scattered =
            plus(times(AIR, step.crossed.air * by_air), (dio_point){grey, grey, grey});
        depths halfway = {before.air + step.crossed.air / 2, before.haze + step.crossed.haze / 2};
        sum =
            plus(sum, product(scattered,
                              transmittance(depths_to_space(step.middle, to_sun, halfway), haze)));
        before = (depths){before.air + step.crossed.air, before.haze + step.crossed.haze};
    }
    return times(sum, MULTIPLE_SCATTERING);
}

static dio_rgb tinted(dio_point light, dio_rgb tint) {
    return (dio_rgb){(float)fmax(light.x, 0) * tint.r, (float)fmax(light.y, 0) * tint.g,
                     (float)fmax(light.z, 0) * tint.b};
}

/* The three colours are taken well away from the sun, and the glow makes up the rest near it. */
sky_colors daylight_colors(const dio_daylight *daylight, bool z_up) {
    if (daylight->turbidity == 0)
        return (sky_colors){daylight->sun, daylight->zenith, daylight->horizon, daylight->ground};
    const double LOW = 0.05, GLOW_RADIUS = 0.3, GLOW_THERE = 0.7;
    dio_point given = daylight_to_sun(daylight, z_up);
    double height = clamped(z_up ? given.z : given.y, -1, 1),
           haze = HAZE_PER_TURBIDITY * fmax(daylight->turbidity - 1, 0);
    dio_point to_sun = at_height(height, 0);
    dio_point sun =
        times(transmittance(depths_to_space((dio_point){0, EARTH, 0}, to_sun, (depths){0}), haze),
              clamped(100 * height + 1, 0, 1));
    dio_point zenith = sky_toward(at_height(0.7, DIO_PI), to_sun, haze),
              horizon = sky_toward(at_height(LOW, 2), to_sun, haze);
    double beside = sin(fabs(asin(fmax(height, LOW)) - (height > 0.5 ? GLOW_RADIUS : 0))),
           low = pow(1 - beside, 3);
    dio_point glow =
        minus(sky_toward(at_height(beside, height > 0.5 ? 0 : GLOW_RADIUS), to_sun, haze),
              plus(times(horizon, low), times(zenith, 1 - low)));
    dio_point on_land =
        plus(times(sun, fmax(height, 0) / DIO_PI), plus(times(zenith, 0.9), times(horizon, 0.1)));
    dio_rgb light = daylight->sun, land = daylight->ground;
    return (sky_colors){tinted(sun, light), tinted(zenith, light), tinted(horizon, light),
                        tinted(product(on_land, (dio_point){land.r, land.g, land.b}), light),
                        tinted(times(glow, 1 / GLOW_THERE), light)};
}
