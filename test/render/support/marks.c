#include "marks.h"

#include "ray_caster.h"

double light_at(const picture *p, uint32_t x, uint32_t y) {
    pixel c = p->color[place_of(p, x, y)];
    return linear_light(MAX(c.r, MAX(c.g, c.b)));
}

double light_in_column(const picture *p, uint32_t x) {
    double sum = 0;
    for (uint32_t y = 0; y < p->height; y++) sum += light_at(p, x, y);
    return sum;
}

double light_in_row(const picture *p, uint32_t y) {
    double sum = 0;
    for (uint32_t x = 0; x < p->width; x++) sum += light_at(p, x, y);
    return sum;
}

double light_in_picture(const picture *p) {
    double sum = 0;
    for (uint32_t y = 0; y < p->height; y++) sum += light_in_row(p, y);
    return sum;
}

footprint footprint_of(const picture *p) {
    footprint f = {.left = p->width, .top = p->height};
    for (uint32_t y = 0; y < p->height; y++)
        for (uint32_t x = 0; x < p->width; x++)
            if (light_at(p, x, y) > 0)
                f = (footprint){fmin(f.left, x), fmin(f.top, y), fmax(f.right, x + 1),
                                fmax(f.bottom, y + 1), f.pixels + 1};
    return f;
}

void check_footprint(const picture *p, footprint expected, double pixels, const char *file,
                     int line) {
    footprint f = footprint_of(p);
    double across = fmax(fabs(f.left - expected.left), fabs(f.right - expected.right));
    double down = fmax(fabs(f.top - expected.top), fabs(f.bottom - expected.bottom));
    if (fmax(across, down) <= pixels) return;
    fail_with_picture(p, file, line, "drawn from %g, %g to %g, %g, not from %g, %g to %g, %g",
                      f.left, f.top, f.right, f.bottom, expected.left, expected.top, expected.right,
                      expected.bottom);
}

bool is_lit_near(const picture *p, vector place, double reach) {
    for (uint32_t y = (uint32_t)fmax(place.y - reach, 0); y < fmin(place.y + reach, p->height); y++)
        for (uint32_t x = (uint32_t)fmax(place.x - reach, 0); x < fmin(place.x + reach, p->width);
             x++)
            if (hypot(x + 0.5 - place.x, y + 0.5 - place.y) <= reach && light_at(p, x, y) > 0.2)
                return true;
    return false;
}

picture colors_of(rig *r, picture p) {
    p.ids = rig_allocate(r, pixel_count(&p), sizeof *p.ids);
    p.depth = rig_allocate(r, pixel_count(&p), sizeof *p.depth);
    return p;
}

static stroke project(const picture *p, dio_camera camera, stroke s) {
    return (stroke){place_in_view(camera, p->width, p->height, s.from),
                    place_in_view(camera, p->width, p->height, s.to)};
}

static double distance_to(stroke s, vector place) {
    vector way = minus(s.to, s.from), offset = minus(place, s.from);
    double share = dot(way, way) > 0 ? fmin(fmax(dot(offset, way) / dot(way, way), 0), 1) : 0;
    return length_of(minus(offset, times(way, share)));
}

static void check_unbroken(const picture *p, stroke s, const char *file, int line) {
    vector way = minus(s.to, s.from);
    int steps = (int)length_of(way) + 1;
    for (int i = 0; i < steps; i++) {
        vector at = plus(s.from, times(way, (i + 0.5) / steps));
        bool inside = at.x >= 1 && at.y >= 1 && at.x < p->width - 1 && at.y < p->height - 1;
        if (inside && !is_lit_near(p, at, 1.2))
            fail_with_picture(p, file, line, "nothing is drawn at %.1f, %.1f", at.x, at.y);
    }
}

void check_strokes(const picture *p, dio_camera camera, const stroke *strokes, size_t count,
                   double reach, const char *file, int line) {
    for (size_t i = 0; i < count; i++)
        check_unbroken(p, project(p, camera, strokes[i]), file, line);
    for (size_t at = 0; at < pixel_count(p); at++) {
        uint32_t x = (uint32_t)(at % p->width), y = (uint32_t)(at / p->width);
        if (light_at(p, x, y) == 0) continue;
        double away = INFINITY;
        for (size_t i = 0; i < count && away > reach; i++)
            away = fmin(away,
                        distance_to(project(p, camera, strokes[i]), (vector){x + 0.5, y + 0.5, 0}));
        if (away > reach)
            fail_with_picture(p, file, line, "pixel %u, %u is lit, %.1f from any line", x, y, away);
    }
}
