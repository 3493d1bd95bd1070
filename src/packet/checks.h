/* Checks on what callers and packets give, and the errors that they lead to. Each check returns
 * whether it passed, having recorded the error if not. */
#ifndef DIORAMA_PACKET_CHECKS_H
#define DIORAMA_PACKET_CHECKS_H

#include "base/array.h"
#include "base/lanes.h"

#include <diorama/base.h>

#include <diorama/texture.h>

#include <float.h>
#include <math.h>
#include <string.h>

/* Leaves room for rounding, so that a rotated scale is always finite. */
#define MAX_SCALE 1e30f

/* A scene starts with this, so that checks can report to one without depending on the rest. */
typedef struct error_log {
    dio_error latest;
    dio_error_handler *on_error;
    void *user;
} error_log;

void error_log_add(error_log *log, const dio_error *error);

/* What an error is about. It reads: kind "name": part position: member.cause. */
typedef struct subject {
    dio_scene *scene;
    const char *kind;
    const char *name;   /* optional */
    const char *part;   /* optional, such as "node" */
    size_t position;    /* of the part */
    dio_error *sink;    /* optional: keeps the first error, and the scene hears of none */
    const char *member; /* optional: the nested struct that the cause lies in */
} subject;

#define PART_OF(about, part, position)                                                             \
    (&(subject){(about)->scene, (about)->kind, (about)->name, part, position, (about)->sink})

/* How much of a name to quote: enough to leave room for the cause, ending between characters. */
int quoted_length(const char *name);

__attribute__((cold)) void record_error(const subject *about, dio_status code, const char *format,
                                        ...) DIO_PRINTF(3, 4);

#define REFUSE(about, code, ...) (record_error(about, code, __VA_ARGS__), false)
#define REFUSE_MEMORY(about) REFUSE(about, DIO_ERROR_MEMORY, "out of memory")
#define CHECK_GIVEN(about, pointer, what)                                                          \
    ((pointer) != NULL || REFUSE(about, DIO_ERROR_ARGUMENT, "%s is null", what))

/* `what` is a plural, such as "nodes". An array with no entries may be null. */
bool check_limit(const subject *about, const char *what, size_t count, size_t most);
bool check_array(const subject *about, const char *what, const void *items, size_t count,
                 size_t most);

/* Says why `value`, which is `what` or a part of it, is not from `low` to `high`. */
__attribute__((cold)) void record_range_error(const subject *about, const char *what, bool whole,
                                              double value, double low, double high);

/* The same, for the first of four that is not. */
__attribute__((cold)) void record_lane_error(const subject *about, const char *what, bool whole,
                                             lanes values, float low, float high);

/* Past the end, the last. */
static ALWAYS_INLINE float float_at(const void *values, size_t size, size_t at) {
    float value;
    memcpy(&value, (const char *)values + MIN(at * sizeof value, size - sizeof value),
           sizeof value);
    return value;
}

/* Each float of a float or a struct of floats is from `low` to `high`, which are finite. */
static ALWAYS_INLINE bool check_floats(const subject *about, const char *what, const void *values,
                                       size_t size, float low, float high) {
    for (size_t at = 0; at < size / sizeof(float); at += LANE_COUNT) {
        lanes four = {float_at(values, size, at), float_at(values, size, at + 1),
                      float_at(values, size, at + 2), float_at(values, size, at + 3)};
        bool whole = size == sizeof(float);
        if (whole ? four[0] >= low && four[0] <= high : lanes_within(four, low, high)) continue;
        record_lane_error(about, what, whole, four, low, high);
        return false;
    }
    return true;
}
#define CHECK_RANGE(about, what, value, low, high)                                                 \
    check_floats(about, what, &(value), sizeof(value), low, high)
#define CHECK_FINITE(about, what, value) CHECK_RANGE(about, what, value, -FLT_MAX, FLT_MAX)
#define CHECK_NOT_NEGATIVE(about, what, value) CHECK_RANGE(about, what, value, 0, FLT_MAX)

/* Tweens overshoot, so what a program may tween is clamped. NaN and infinity stay, to be refused.
 */
static ALWAYS_INLINE float clamp_finite(float value, float low, float high) {
    return isfinite(value) ? MIN(MAX(value, low), high) : value;
}

static ALWAYS_INLINE dio_rgba clamp_color(dio_rgba c) {
    if (lanes_within((lanes){c.r, c.g, c.b, c.a}, 0, 1)) return c;
    return (dio_rgba){clamp_finite(c.r, 0, 1), clamp_finite(c.g, 0, 1), clamp_finite(c.b, 0, 1),
                      clamp_finite(c.a, 0, 1)};
}

/* Zero times anything is zero, unless that is not finite. */
static inline bool check_point(const subject *about, const char *what, dio_point point) {
    return !isnan(0 * point.x * point.y * point.z) ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "%s is not finite", what);
}

static inline bool check_time(const subject *about, const char *what, double time) {
    return check_point(about, what, (dio_point){time});
}

/* Whether floats were left at zero. -0 is a zero that was meant, such as one read back. */
static ALWAYS_INLINE bool is_unset(const void *floats, size_t size) {
    return same_bytes(floats, &(dio_rgba){0}, size);
}

static inline float meant(float value) {
    return value == 0 ? -0.0f : value;
}

/* In a descriptor, a colour of all zero means opaque white. */
static inline dio_rgba color_or_white(dio_rgba color) {
    return is_unset(&color, sizeof color) ? (dio_rgba){1, 1, 1, 1} : color;
}

static inline dio_vec2 vec2_or_one(dio_vec2 size) {
    return is_unset(&size, sizeof size) ? (dio_vec2){1, 1} : size;
}

static inline bool check_picture(const subject *about, uint32_t width, uint32_t height,
                                 uint32_t most, const void *pixels) {
    if (width == 0 || height == 0)
        return REFUSE(about, DIO_ERROR_ARGUMENT, "%u x %u has no pixels", width, height);
    if (width > most || height > most)
        return REFUSE(about, DIO_ERROR_LIMIT, "%u x %u is more than the limit of %u a side", width,
                      height, most);
    return CHECK_GIVEN(about, pixels, "the array of pixels");
}

/* All but its pixels' values, which may be any. */
bool check_texture_shape(const subject *about, const dio_texture_desc *desc);

/* For enums and other choices numbered from 0. */
bool check_choice(const subject *about, const char *what, uint32_t value, uint32_t last);

/* Whether no float in `size` bytes is NaN or further from zero than `limit`. */
bool floats_within(const void *values, size_t size, float limit);
bool points_are_finite(const dio_point *points, size_t count);

/* Whether all the entries in [begin, end) are good. */
typedef bool range_test(const void *context, size_t begin, size_t end);

/* The first bad entry, or `count`. Long arrays are shared among the cores.
 */
size_t first_fault(size_t count, range_test *test, const void *context);

/* The first of `count` floats that is not from `low` to `high`, or `count`. */
size_t first_outside(const void *floats, size_t count, float low, float high);

#endif
