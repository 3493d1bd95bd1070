#include "importer/curve.h"

#include <math.h>

static double bezier(double a, double b, double c, double d, double s) {
    double r = 1 - s;
    return r * r * r * a + 3 * r * s * (r * b + s * c) + s * s * s * d;
}

/* Handles are kept within the segment, so that time never runs backwards and bisection holds. */
static double bezier_value(const curve_key *from, const curve_key *to, double time) {
    enum { HALVINGS = 32 };
    double start = from->at.time, end = to->at.time, low = 0, high = 1;
    double first = fmin(fmax(from->handles[0].time, start), end);
    double second = fmin(fmax(from->handles[1].time, start), end);
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(bezier(start, first, second, end, middle) < time ? &low : &high) = middle;
    }
    return bezier(from->at.value, from->handles[0].value, from->handles[1].value, to->at.value,
                  low);
}

double curve_value(curve c, double time) {
    size_t low = 0, high = c.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(c.keys[middle].at.time <= time ? &low : &high) = middle;
    }
    const curve_key *from = &c.keys[low], *to = from + 1;
    if (time <= from->at.time || low + 1 == c.count || from->segment == SEGMENT_STEP)
        return from->at.value;
    if (from->segment == SEGMENT_EARLY_STEP) return to->at.value;
    if (from->segment == SEGMENT_BEZIER) return bezier_value(from, to, time);
    double share = (time - from->at.time) / (to->at.time - from->at.time);
    return from->at.value + (to->at.value - from->at.value) * share;
}
