/* Viridis and inferno are by van der Walt and Smith, turbo by Mikhailov, and cool to warm by
 * Moreland. Their stops are samples of the tables in Matplotlib 3.6. */
#include "base/color_map.h"

#include "base/color.h"
#include "base/vector.h"

const uint32_t *color_map_stops(dio_color_map map) {
    static const uint32_t stops[][COLOR_STOP_COUNT] = {
        [DIO_COLOR_MAP_VIRIDIS] = {0x440154, 0x48186a, 0x472d7b, 0x424086, 0x3b528b, 0x33638d,
                                   0x2c728e, 0x26828e, 0x21918c, 0x1f9f88, 0x27ad81, 0x3dbc74,
                                   0x5cc863, 0x81d34d, 0xaadc32, 0xd5e21a, 0xfde725},
        [DIO_COLOR_MAP_INFERNO] = {0x000004, 0x0b0724, 0x210c4a, 0x3d0965, 0x57106e, 0x71196e,
                                   0x8a226a, 0xa32c61, 0xbc3754, 0xd04545, 0xe35933, 0xf1711f,
                                   0xf98c0a, 0xfcaa0f, 0xf9c932, 0xf2e865, 0xfcffa4},
        [DIO_COLOR_MAP_TURBO] = {0x30123b, 0x4040a2, 0x466be3, 0x4294ff, 0x28bceb, 0x18ddc2,
                                 0x32f298, 0x6dfe62, 0xa4fc3c, 0xcbed34, 0xecd13a, 0xfdae35,
                                 0xfb8122, 0xec530f, 0xd23105, 0xac1701, 0x7a0403},
        [DIO_COLOR_MAP_COOL_WARM] = {0x3b4cc0, 0x4d68d7, 0x6282ea, 0x779af7, 0x8db0fe, 0xa3c2ff,
                                     0xb8d0f9, 0xccd9ee, 0xdddddd, 0xecd3c5, 0xf5c4ad, 0xf7b194,
                                     0xf49a7b, 0xec7f63, 0xde604d, 0xcb3e38, 0xb40426},
        [DIO_COLOR_MAP_GREY] = {0x000000, 0x101010, 0x202020, 0x303030, 0x404040, 0x505050,
                                0x606060, 0x707070, 0x808080, 0x8f8f8f, 0x9f9f9f, 0xafafaf,
                                0xbfbfbf, 0xcfcfcf, 0xdfdfdf, 0xefefef, 0xffffff}};
    return stops[map];
}

static bool is_valid_end(const dio_scalar_style *style, float end) {
    return fabsf(end) <= DIO_MAX_SCALAR && (end > 0 || !style->logarithmic);
}

const char *scalar_style_fault(const dio_scalar_style *style) {
    if ((unsigned)style->map > DIO_COLOR_MAP_GREY) return "scalars.map";
    if (!is_valid_end(style, style->low)) return "scalars.low";
    if (!is_valid_end(style, style->high)) return "scalars.high";
    return style->bands > DIO_MAX_COLOR_BANDS ? "scalars.bands" : NULL;
}

static double on_axis(const dio_scalar_style *style, double value) {
    return style->logarithmic ? log2(fmax(value, 0x1p-126)) : value;
}

/* Between equal ends, every value has the first colour. */
scalar_axis scalar_axis_of(const dio_scalar_style *style) {
    if (style->low == 0 && style->high == 0) return (scalar_axis){0, 1};
    double start = on_axis(style, style->low), span = on_axis(style, style->high) - start;
    return (scalar_axis){start, fabs(span) > 0x1p-126 ? 1 / span : 0};
}

static float channel_between(const uint32_t stops[2], int shift, double share) {
    double from = stops[0] >> shift & 0xFF, to = stops[1] >> shift & 0xFF;
    return linear_from_srgb((from + (to - from) * share) / 255);
}

/* The first and the last band have the colours of the map's ends. */
dio_rgba color_map_at(const dio_scalar_style *style, double share) {
    double bands = style->bands;
    share = clamped(share, 0, 1);
    if (bands > 0) share = fmin(floor(share * bands), bands - 1) / fmax(bands - 1, 1);
    double place = share * (COLOR_STOP_COUNT - 1),
           before = fmin(floor(place), COLOR_STOP_COUNT - 2);
    const uint32_t *stops = color_map_stops(style->map) + (size_t)before;
    return (dio_rgba){channel_between(stops, 16, place - before),
                      channel_between(stops, 8, place - before),
                      channel_between(stops, 0, place - before), 1};
}

dio_rgba dio_scalar_color(const dio_scalar_style *style, float value) {
    if (!style || style->map == DIO_COLOR_MAP_NONE || scalar_style_fault(style))
        return (dio_rgba){0};
    scalar_axis axis = scalar_axis_of(style);
    return color_map_at(style, (on_axis(style, value) - axis.start) * axis.rate);
}
