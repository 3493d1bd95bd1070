/* Scanners and painting tools write sRGB vertex colours, in ranges that their files do not state.
 */
#ifndef DIORAMA_ASSETS_SCAN_VERTEX_COLORS_H
#define DIORAMA_ASSETS_SCAN_VERTEX_COLORS_H

#include <diorama/base.h>

#include <math.h>

#define NO_COLOR ((dio_rgba){NAN, NAN, NAN, NAN})

/* Makes the colours linear, from 0 to 1. They run to the first of 1, 255 and 65,535 that is at
 * least `least_range` and holds them all, and alpha has a range of its own. NaN becomes 1, and so
 * does alpha that is zero throughout. */
void vertex_colors_normalize(dio_rgba *colors, size_t count, float least_range);

bool vertex_colors_have_alpha(const dio_rgba *colors, size_t count);

#endif
