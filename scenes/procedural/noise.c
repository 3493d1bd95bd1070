#include "procedural/noise.h"

#include <math.h>

static double corner(double x, double y) {
    return random_property((uint32_t)(int32_t)x + 7919u * (uint32_t)(int32_t)y, 0);
}

static double blend(double from, double to, double t) {
    return from + (to - from) * t * t * (3 - 2 * t);
}

static double one_octave(double x, double y) {
    double left = floor(x), top = floor(y);
    return blend(blend(corner(left, top), corner(left + 1, top), x - left),
                 blend(corner(left, top + 1), corner(left + 1, top + 1), x - left), y - top);
}

double noise_at(double x, double y, int octaves) {
    double sum = 0, weights = 0;
    for (int octave = 0; octave < octaves; octave++) {
        double frequency = 1 << octave;
        sum += one_octave(x * frequency + 17 * octave, y * frequency) / frequency;
        weights += 1 / frequency;
    }
    return sum / weights;
}
