#include "trace/color.h"

#include "trace/space.h"

#include <float.h>

static const dio_point WHITE = {1, 1, 1};

/* Khronos PBR Neutral. */
static dio_point neutral(dio_point light) {
    const double knee = 0.76, desaturation = 0.15;
    double darkest = fmin(fmin(light.x, light.y), light.z);
    light = step_along(light, WHITE, darkest < 0.08 ? darkest * (6.25 * darkest - 1) : -0.04);
    double peak = fmax(fmax(light.x, light.y), light.z);
    if (peak < knee) return light;
    double compressed = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    double kept = 1 / (desaturation * (peak - compressed) + 1);
    return step_along(times(light, kept * compressed / peak), WHITE, (1 - kept) * compressed);
}

static double aces_curve(double v) {
    return (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.4329510) + 0.238081);
}

/* Stephen Hill's fit. */
static dio_point aces(dio_point light) {
    static const dio_point aces_from_srgb[3] = {
        {0.59719, 0.07600, 0.02840}, {0.35458, 0.90834, 0.13383}, {0.04823, 0.01566, 0.83777}};
    static const dio_point srgb_from_aces[3] = {{1.60475, -0.10208, -0.00327},
                                                {-0.53108, 1.10813, -0.07276},
                                                {-0.07367, -0.00605, 1.07602}};
    dio_point v = combined(aces_from_srgb, times(light, 1 / 0.6));
    return combined(srgb_from_aces, (dio_point){aces_curve(v.x), aces_curve(v.y), aces_curve(v.z)});
}

dio_rgba color_for_display(const dio_view_desc *view, dio_rgba light) {
    dio_point shown = times((dio_point){light.r, light.g, light.b}, exp2f(view->exposure));
    if (view->tonemap == DIO_TONEMAP_NEUTRAL) shown = neutral(shown);
    if (view->tonemap == DIO_TONEMAP_ACES) shown = aces(shown);
    double most = view->tonemap == DIO_TONEMAP_LINEAR ? FLT_MAX : 1;
    return (dio_rgba){(float)clamped(shown.x, 0, most), (float)clamped(shown.y, 0, most),
                      (float)clamped(shown.z, 0, most), 1};
}

static uint8_t byte_of(float share) {
    return (uint8_t)lround(255 * clamped(share, 0, 1));
}

/* The transfer function of IEC 61966-2-1. */
static uint8_t srgb_byte(float linear) {
    return byte_of(linear <= 0.0031308f ? 12.92f * linear
                                        : 1.055f * powf(linear, 1 / 2.4f) - 0.055f);
}

void color_encode(dio_rgba color, uint8_t bytes[4]) {
    float whole = color.a > 0 ? color.a : 1;
    bytes[0] = srgb_byte(color.r / whole);
    bytes[1] = srgb_byte(color.g / whole);
    bytes[2] = srgb_byte(color.b / whole);
    bytes[3] = byte_of(color.a);
}
