#include "base/section.h"

section_planes section_planes_of(const dio_section_style *style) {
    section_planes used = {0};
    for (size_t i = 0; i < DIO_MAX_SECTION_PLANES; i++) {
        dio_point normal = widen(style->planes[i].normal);
        if (is_zero(normal)) continue;
        used.points[used.count] = style->planes[i].point;
        used.normals[used.count++] = unit(normal);
    }
    return used;
}

void moments_add_triangle(surface_moments *sum, const dio_point corners[3]) {
    dio_point area =
        times(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])), 0.5);
    dio_point middle = times(plus(plus(corners[0], corners[1]), corners[2]), 1.0 / 3);
    sum->area = plus(sum->area, area);
    sum->first[0] = step_along(sum->first[0], area, middle.x);
    sum->first[1] = step_along(sum->first[1], area, middle.y);
    sum->first[2] = step_along(sum->first[2], area, middle.z);
}

bool moments_enclose_solid(const surface_moments *sum, double size) {
    const double TOLERANCE = 1e-3;
    double volume = (sum->first[0].x + sum->first[1].y + sum->first[2].z) / 3;
    double error = length_of(sum->area) * size +
                   length_of(minus(sum->first[0], (dio_point){volume, 0, 0})) +
                   length_of(minus(sum->first[1], (dio_point){0, volume, 0})) +
                   length_of(minus(sum->first[2], (dio_point){0, 0, volume}));
    return error < TOLERANCE * volume;
}
