#include <diorama/base.h>

#include <math.h>

/* The transfer function of IEC 61966-2-1. */
static float linear_from_srgb(uint32_t byte) {
    double encoded = (byte & 0xFF) / 255.0;
    return (float)(encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4));
}

dio_rgba dio_srgb(uint32_t rrggbb) {
    return (dio_rgba){linear_from_srgb(rrggbb >> 16), linear_from_srgb(rrggbb >> 8),
                      linear_from_srgb(rrggbb), 1};
}

dio_rgba dio_fade(dio_rgba color, float opacity) {
    color.a *= opacity;
    if (color.a <= 0) color.a = -0.0f;
    return color;
}
