/* Clips ears, as in Meisters, "Polygons Have Ears", 1975. */
#include "assets/scan/polygon.h"

#include "base/vector.h"

typedef struct outline {
    const dio_vec3 *positions;
    const uint32_t *corners;
    dio_point normal;
    uint16_t before[MAX_POLYGON_CORNERS], after[MAX_POLYGON_CORNERS]; /* of those that are left */
} outline;

static dio_point normal_of(const outline *o, uint16_t a, uint16_t b, uint16_t c) {
    dio_point from = widen(o->positions[o->corners[a]]);
    return cross(minus(widen(o->positions[o->corners[b]]), from),
                 minus(widen(o->positions[o->corners[c]]), from));
}

/* Above zero if the three turn the way that the polygon does. */
static double turn(const outline *o, uint16_t a, uint16_t b, uint16_t c) {
    return dot(normal_of(o, a, b, c), o->normal);
}

/* A corner on the cut is in the way too, unless it is at one of the cut's ends. */
static bool is_ear(const outline *o, uint16_t tip) {
    uint16_t a = o->before[tip], c = o->after[tip];
    if (turn(o, a, tip, c) < 0) return false;
    for (uint16_t other = o->after[c]; other != a; other = o->after[other])
        if (turn(o, a, tip, other) > 0 && turn(o, tip, c, other) > 0 && turn(o, c, a, other) >= 0)
            return false;
    return true;
}

static void link_corners(outline *o, uint16_t from, uint16_t to) {
    o->after[from] = to;
    o->before[to] = from;
}

void polygon_triangulate(const dio_vec3 *positions, const uint32_t *corners, uint16_t count,
                         uint16_t *out) {
    outline o;
    o.positions = positions;
    o.corners = corners;
    o.normal = (dio_point){0};
    for (uint16_t i = 0; i < count; i++) link_corners(&o, i, i + 1 < count ? (uint16_t)(i + 1) : 0);
    for (uint16_t i = 1; count > 3 && i + 1 < count; i++)
        o.normal = plus(o.normal, normal_of(&o, 0, i, o.after[i]));

    /* Only a neighbour's going can make an ear, so a sound polygon has few misses. */
    int misses_left = 4 * count;
    for (uint16_t tip = 1, left = count; left >= 3;) {
        if (left > 3 && misses_left > 0 && !is_ear(&o, tip)) {
            tip = o.after[tip];
            misses_left--;
            continue;
        }
        *out++ = o.before[tip];
        *out++ = tip;
        *out++ = o.after[tip];
        link_corners(&o, o.before[tip], o.after[tip]);
        tip = o.before[tip];
        left--;
    }
}
