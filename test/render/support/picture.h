/* Drawing, reading back and comparing. A failed comparison saves the pictures beside the program,
 * as PROGRAM.TEST.actual.png and PROGRAM.TEST.expected.png. */
#ifndef DIORAMA_TEST_PICTURE_H
#define DIORAMA_TEST_PICTURE_H

#include "rig.h"

typedef struct pixel {
    uint8_t r, g, b, a;
} pixel;

/* Everything that one draw gave, in rows from the top. */
typedef struct picture {
    const rig *rig;
    uint32_t width, height;
    pixel *color;
    uint32_t *ids;
    float *depth;
    dio_stats stats;
} picture;

/* A view on black with no tone mapping, in which linear light comes out as its sRGB value. */
dio_view_desc plain_view(uint32_t width, uint32_t height);

/* The same with full detail, and with every pose worked out from its curves. */
dio_view_desc exact_view(uint32_t width, uint32_t height);

/* The screen's last draw. */
picture read_screen(rig *r, screen s);

/* Commits the scene, draws it and reads it back. */
picture draw(rig *r, screen s, dio_camera camera);

/* The same in a new view, which has no earlier frame to learn from. */
picture draw_once(rig *r, dio_view_desc desc, dio_camera camera);

/* Draws, and asserts that a view like this one but with no culling shows exactly the same. */
picture draw_against_no_culling(rig *r, screen s, dio_camera camera);

static inline size_t pixel_count(const picture *p) {
    return (size_t)p->width * p->height;
}

static inline size_t place_of(const picture *p, uint32_t x, uint32_t y) {
    return (size_t)y * p->width + x;
}

static inline uint32_t middle_id(const picture *p) {
    return p->ids[place_of(p, p->width / 2, p->height / 2)];
}

size_t pixels_showing(const picture *p, dio_object object);
size_t pixels_covered(const picture *p);

/* Replaces each id by the name of its object, read as a number, so that scenes whose objects were
 * made in different orders can be compared. */
void number_by_name(picture *p);

/* Between linear light and sRGB levels from 0 to 255, by IEC 61966-2-1. */
double srgb_level(double linear);
double linear_light(double level);
dio_rgb linear_color(pixel color);

/* How far two pictures may differ. All zero: not at all. */
typedef struct leeway {
    int levels;    /* in each channel */
    double metres; /* of depth */
    size_t pixels; /* that may differ by any amount, and in id */
} leeway;

#define assert_same_picture(actual, expected) assert_like_picture(actual, expected, (leeway){0})
#define assert_like_picture(actual, expected, allowed)                                             \
    check_pictures(actual, expected, allowed, __FILE__, __LINE__)

/* Asserts that a pixel is opaque and within `levels` of a linear colour, clamped and encoded. */
#define assert_color(p, x, y, linear, levels)                                                      \
    check_color(p, x, y, linear, levels, __FILE__, __LINE__)

/* Asserts `holds`. If it is false, prints the message and saves the picture. */
#define assert_in_picture(p, holds, ...)                                                           \
    ((holds) ? (void)0 : fail_with_picture(p, __FILE__, __LINE__, __VA_ARGS__))

void check_pictures(const picture *actual, const picture *expected, leeway allowed,
                    const char *file, int line);
void check_color(const picture *p, uint32_t x, uint32_t y, dio_rgb linear, double levels,
                 const char *file, int line);
void fail_with_picture(const picture *p, const char *file, int line, const char *format, ...)
    DIO_PRINTF(4, 5);

#endif
