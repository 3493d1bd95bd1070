#include "base/color.h"

#include <diorama/base.h>

static float linear_from_byte(uint32_t byte) {
    return linear_from_srgb((byte & 0xFF) / 255.0);
}

dio_rgba dio_srgb(uint32_t rrggbb) {
    return (dio_rgba){linear_from_byte(rrggbb >> 16), linear_from_byte(rrggbb >> 8),
                      linear_from_byte(rrggbb), 1};
}

dio_rgba dio_fade(dio_rgba color, float opacity) {
    color.a *= opacity;
    if (color.a <= 0) color.a = -0.0f;
    return color;
}
