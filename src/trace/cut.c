#include "trace/cut.h"

double cutting_margin(const ray_query *p, double depth) {
    return (p->view ? meters_per_pixel(p->view, depth) / 64 : 0) + 2e-6 * fabs(depth);
}

static double beyond_plane(const section_planes *planes, uint32_t i, dio_point position) {
    return dot(planes->normals[i], minus(position, planes->points[i]));
}

/* A bit for each. */
static uint32_t planes_passed(const ray_query *p, dio_point position, double depth) {
    const section_planes *planes = &p->styled_by->planes;
    uint32_t passed = 0;
    for (uint32_t i = 0; i < planes->count; i++)
        passed |= (uint32_t)(beyond_plane(planes, i, position) > -cutting_margin(p, depth)) << i;
    return passed;
}

static bool is_cutaway(const ray_query *p) {
    return p->styled_by->desc->section.cutaway;
}

static bool planes_cut(const ray_query *p, uint32_t passed) {
    return is_cutaway(p) ? passed + 1 == 1u << p->styled_by->planes.count : passed != 0;
}

bool is_cut_away(const ray_query *p, dio_point position, double depth) {
    return planes_cut(p, planes_passed(p, position, depth));
}

bool find_crossing(const ray_query *p, section_crossing *out) {
    const section_planes *planes = &p->styled_by->planes;
    uint32_t facing = 0;
    for (uint32_t i = 0; i < planes->count; i++) {
        double approach = -dot(planes->normals[i], p->line.direction);
        if (!(approach > 0)) continue;
        double depth = beyond_plane(planes, i, p->line.origin) / approach;
        if (facing == 0 || (depth < out->depth) == is_cutaway(p))
            *out = (section_crossing){depth, depth + cutting_margin(p, depth) / approach,
                                      planes->normals[i]};
        facing |= 1u << i;
    }
    if (facing == 0 || !(out->depth >= p->near_clip && out->depth <= p->far_clip)) return false;
    uint32_t passed = planes_passed(p, ray_at(p->line, out->depth), out->depth);
    return is_cutaway(p) ? planes_cut(p, passed | facing) : !planes_cut(p, passed & ~facing);
}
