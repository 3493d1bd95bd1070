/* Measuring what was drawn on a black background. Places are pixels from the top left corner. */
#ifndef DIORAMA_TEST_MARKS_H
#define DIORAMA_TEST_MARKS_H

#include "picture.h"
#include "vectors.h"

/* Of the strongest channel, in linear light. */
double light_at(const picture *p, uint32_t x, uint32_t y);

/* Sums of light_at. Across a line of full brightness they give its width. */
double light_in_column(const picture *p, uint32_t x);
double light_in_row(const picture *p, uint32_t y);
double light_in_picture(const picture *p);

/* The box round the pixels that are not black, and their number. */
typedef struct footprint {
    double left, top, right, bottom;
    size_t pixels;
} footprint;

footprint footprint_of(const picture *p);

#define assert_footprint(p, left, top, right, bottom, pixels)                                      \
    check_footprint(p, (footprint){left, top, right, bottom}, pixels, __FILE__, __LINE__)

/* In world space. A point is a stroke of no length. */
typedef struct stroke {
    vector from, to;
} stroke;

/* Asserts that there is light all along each stroke, and none more than `reach` pixels from them.
 * The strokes must be in front of the eye. */
#define assert_strokes(p, camera, strokes, count, reach)                                           \
    check_strokes(p, camera, strokes, count, reach, __FILE__, __LINE__)

/* Whether a pixel whose centre is within `reach` of the place has a fair share of light. */
bool is_lit_near(const picture *p, vector place, double reach);

/* The same colours with no ids and no depth, to compare by colour alone. */
picture colors_of(rig *r, picture p);

void check_footprint(const picture *p, footprint expected, double pixels, const char *file,
                     int line);
void check_strokes(const picture *p, dio_camera camera, const stroke *strokes, size_t count,
                   double reach, const char *file, int line);

#endif
