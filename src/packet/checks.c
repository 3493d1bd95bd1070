#include "packet/checks.h"

#include "base/array.h"
#include "base/error.h"
#include "base/parallel.h"
#include "texture/levels.h"

#include <float.h>
#include <stdatomic.h>
#include <string.h>

enum { LONGEST_QUOTED_NAME = 256, TEST_GRAIN = 2048 };

int quoted_length(const char *name) {
    int length = (int)MIN(strlen(name), LONGEST_QUOTED_NAME);
    while (length > 0 && ((unsigned char)name[length] & 0xC0) == 0x80) length--;
    return length;
}

void error_log_add(error_log *log, const dio_error *error) {
    log->latest = *error;
    if (log->on_error) log->on_error(&log->latest, log->user);
}

void record_error(const subject *about, dio_status code, const char *format, ...) {
    if (about->sink && about->sink->code != DIO_OK) return;
    dio_error cause;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&cause, code, format, arguments);
    va_end(arguments);

    if (about->member) error_set(&cause, code, "%s.%s", about->member, cause.message);
    if (about->part)
        error_set(&cause, code, "%s %zu: %s", about->part, about->position, cause.message);
    if (about->name)
        error_set(&cause, code, "%s \"%.*s\": %s", about->kind, quoted_length(about->name),
                  about->name, cause.message);
    else if (about->kind)
        error_set(&cause, code, "%s: %s", about->kind, cause.message);
    if (about->sink)
        *about->sink = cause;
    else if (about->scene)
        error_log_add((error_log *)about->scene, &cause);
}

bool check_limit(const subject *about, const char *what, size_t count, size_t most) {
    return count <= most || REFUSE(about, DIO_ERROR_LIMIT, "%zu %s are more than the limit of %zu",
                                   count, what, most);
}

bool check_array(const subject *about, const char *what, const void *items, size_t count,
                 size_t most) {
    return check_limit(about, what, count, most) &&
           (items || count == 0 ||
            REFUSE(about, DIO_ERROR_ARGUMENT, "the array of %s is null", what));
}

void record_range_error(const subject *about, const char *what, bool whole, double value,
                        double low, double high) {
    if (isfinite(value))
        record_error(about, DIO_ERROR_ARGUMENT, "%s %s %g, but must be at %s %g", what,
                     whole ? "is" : "holds", value, value < low ? "least" : "most",
                     value < low ? low : high);
    else
        record_error(about, DIO_ERROR_ARGUMENT, "%s is not finite", what);
}

void record_lane_error(const subject *about, const char *what, bool whole, lanes values, float low,
                       float high) {
    int lane = 0;
    while (lane < LANE_COUNT - 1 && values[lane] >= low && values[lane] <= high) lane++;
    record_range_error(about, what, whole, values[lane], low, high);
}

bool check_choice(const subject *about, const char *what, uint32_t value, uint32_t last) {
    return value <= last || REFUSE(about, DIO_ERROR_ARGUMENT, "%s is %d, but must be from 0 to %u",
                                   what, (int)value, last);
}

/* Without their signs, floats order as their bits do, with infinity and NaN on top. So subtracting
 * from the limit borrows into the top bit for any that is beyond it, and the loop has no branch. */
bool floats_within(const void *values, size_t size, float limit) {
    uint32_t most, borrows = 0;
    memcpy(&most, &limit, sizeof most);
    for (size_t i = 0; i < size / sizeof(float); i++) {
        uint32_t bits;
        memcpy(&bits, (const char *)values + i * sizeof bits, sizeof bits);
        borrows |= most - (bits & INT32_MAX);
    }
    return borrows <= INT32_MAX;
}

bool points_are_finite(const dio_point *points, size_t count) {
    uint64_t most, borrows = 0;
    memcpy(&most, &(double){DBL_MAX}, sizeof most);
    for (size_t i = 0; i < 3 * count; i++) {
        uint64_t bits;
        memcpy(&bits, (const char *)points + i * sizeof bits, sizeof bits);
        borrows |= most - (bits & INT64_MAX);
    }
    return borrows <= INT64_MAX;
}

typedef struct fault_search {
    range_test *test;
    const void *context;
    atomic_bool found;
} fault_search;

static void search_range(void *context, size_t begin, size_t end) {
    fault_search *search = context;
    if (!search->test(search->context, begin, end)) search->found = true;
}

size_t first_fault(size_t count, range_test *test, const void *context) {
    fault_search search = {.test = test, .context = context};
    parallel_for_fine(count, TEST_GRAIN, search_range, &search);
    if (!search.found) return count;
    size_t first = 0;
    while (first < count && test(context, first, first + 1)) first++;
    return first;
}

typedef struct float_range {
    const char *floats;
    float low, high;
} float_range;

static bool floats_are_in_range(const void *context, size_t begin, size_t end) {
    const float_range *range = context;
    int inside = 1;
    for (size_t i = begin; i < end; i++) {
        float value;
        memcpy(&value, range->floats + i * sizeof value, sizeof value);
        inside &= (value >= range->low) & (value <= range->high);
    }
    return inside;
}

size_t first_outside(const void *floats, size_t count, float low, float high) {
    return first_fault(count, floats_are_in_range, &(float_range){floats, low, high});
}

bool check_texture_shape(const subject *about, const dio_texture_desc *desc) {
    return check_picture(about, desc->width, desc->height, DIO_MAX_TEXTURE_SIZE, desc->pixels) &&
           check_choice(about, "format", desc->format, DIO_TEXTURE_BC7) &&
           (dio_texture_size(desc) > 0 ||
            REFUSE(about, DIO_ERROR_ARGUMENT, "level_count is %u, but %u x %u has only %u levels",
                   desc->level_count, desc->width, desc->height,
                   texture_full_level_count(desc->width, desc->height)));
}
