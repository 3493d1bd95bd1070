#include "packet/effects.h"

dio_rim rim_with_defaults(dio_rim rim) {
    rim.color = rgb_or_white(rim.color);
    if (rim.width == 0) rim.width = 0.33f;
    if (rim.noise_scale == 0) rim.noise_scale = 1;
    return rim;
}

dio_dissolve dissolve_with_defaults(dio_dissolve dissolve) {
    if (dissolve.scale == 0) dissolve.scale = 1;
    return dissolve;
}

bool check_rim(const subject *about, const dio_rim *rim) {
    return CHECK_NOT_NEGATIVE(about, "rim.color", rim->color) &&
           CHECK_NOT_NEGATIVE(about, "rim.width", rim->width) &&
           CHECK_NOT_NEGATIVE(about, "rim.intensity", rim->intensity) &&
           CHECK_RANGE(about, "rim.noise", rim->noise, 0, 1) &&
           CHECK_NOT_NEGATIVE(about, "rim.noise_scale", rim->noise_scale) &&
           CHECK_FINITE(about, "rim.noise_scroll", rim->noise_scroll);
}

bool check_dissolve(const subject *about, const dio_dissolve *dissolve) {
    return CHECK_RANGE(about, "dissolve.amount", dissolve->amount, 0, 1) &&
           CHECK_NOT_NEGATIVE(about, "dissolve.scale", dissolve->scale) &&
           CHECK_NOT_NEGATIVE(about, "dissolve.edge_width", dissolve->edge_width) &&
           CHECK_NOT_NEGATIVE(about, "dissolve.edge_color", dissolve->edge_color);
}
