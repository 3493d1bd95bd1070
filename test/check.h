/* cmocka, with the headers that it needs first, and what every test shares. */
#ifndef DIORAMA_TEST_CHECK_H
#define DIORAMA_TEST_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* Whether engines run under the validation layer. Wine shows a program no layers. */
#ifdef _WIN32
#define VALIDATES false
#else
#define VALIDATES true
#endif

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                                                   \
    check_near((double)(actual), (double)(expected), (double)(tolerance), #actual, __FILE__,       \
               __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

static inline void check_near(double actual, double expected, double tolerance, const char *what,
                              const char *file, int line) {
    if (fabs(actual - expected) <= tolerance) return;
    print_error("%s is %.9g, not %.9g within %g\n", what, actual, expected, tolerance);
    _fail(file, line);
}

static inline void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text, part);
    _fail(file, line);
}

/* The next of a seeded sequence, from 0 up to but not including 1. */
static inline float random_unit(uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (float)(*seed >> 40) / 16777216.0f;
}

static inline float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * random_unit(seed);
}

static inline uint32_t random_below(uint64_t *seed, size_t limit) {
    return (uint32_t)((double)random_unit(seed) * (double)limit);
}

#endif
