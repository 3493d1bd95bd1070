/* An animation curve of one number, as FBX and COLLADA have them. */
#ifndef DIORAMA_IMPORTER_CURVE_H
#define DIORAMA_IMPORTER_CURVE_H

#include <stdbool.h>
#include <stddef.h>

/* How a curve goes from a key to the next. An early step takes the next key's value at once. */
typedef enum segment { SEGMENT_LINEAR, SEGMENT_STEP, SEGMENT_EARLY_STEP, SEGMENT_BEZIER } segment;

typedef struct curve_point {
    double time, value; /* in seconds */
} curve_point;

typedef struct curve_key {
    curve_point at;
    segment segment;
    curve_point handles[2]; /* the inner control points of a Bezier segment */
} curve_key;

typedef struct curve {
    size_t count;    /* at least 1 */
    curve_key *keys; /* in order of time */
} curve;

/* Level before the first key and after the last. */
double curve_value(curve c, double time);

#endif
