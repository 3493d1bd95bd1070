/* Arithmetic on colours, and the way from light to a picture's bytes. */
#ifndef DIORAMA_TRACE_COLOR_H
#define DIORAMA_TRACE_COLOR_H

#include <diorama/engine.h>

static inline dio_rgba opaque(dio_rgb color) {
    return (dio_rgba){color.r, color.g, color.b, 1};
}

static inline dio_point color_vector(dio_rgba color) {
    return (dio_point){color.r, color.g, color.b};
}

static inline dio_rgba color_product(dio_rgba a, dio_rgba b) {
    return (dio_rgba){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

static inline dio_rgba color_added(dio_rgba sum, dio_rgba more, float weight) {
    return (dio_rgba){sum.r + weight * more.r, sum.g + weight * more.g, sum.b + weight * more.b,
                      sum.a + weight * more.a};
}

/* Exposed and tone-mapped into the range from 0 to 1, unless the view is linear. Alpha is ignored,
 * and comes out as 1. */
dio_rgba color_for_display(const dio_view_desc *view, dio_rgba light);

/* From linear and premultiplied, to sRGB with straight alpha. */
void color_encode(dio_rgba color, uint8_t bytes[4]);

#endif
