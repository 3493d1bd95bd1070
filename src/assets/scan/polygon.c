/* Clips ears, as in Meisters, "Polygons Have Ears", 1975. */
#include "assets/scan/polygon.h"

#include "base/vector.h"

static dio_point normal_of(const polygon *p, uint16_t a, uint16_t b, uint16_t c) {
    dio_point from = widen(p->positions[p->corners[a]]);
    return cross(minus(widen(p->positions[p->corners[b]]), from),
                 minus(widen(p->positions[p->corners[c]]), from));
}

/* Above zero if the three turn the way that the polygon does. */
static double turn(const polygon *p, uint16_t a, uint16_t b, uint16_t c) {
    return dot(normal_of(p, a, b, c), p->normal);
}

static bool is_clipped(const polygon *p, uint16_t corner) {
    return p->after[p->before[corner]] != corner;
}

/* If any corner is in the way, a reflex one is. A corner on the cut is in the way too, unless it is
 * at one of the cut's ends. */
static bool is_ear(const polygon *p, uint16_t tip) {
    uint16_t a = p->before[tip], c = p->after[tip];
    if (turn(p, a, tip, c) < 0) return false;
    for (const uint16_t *other = p->reflex; other < p->reflex + p->reflex_count; other++)
        if (!is_clipped(p, *other) && turn(p, c, a, *other) >= 0 && turn(p, a, tip, *other) > 0 &&
            turn(p, tip, c, *other) > 0)
            return false;
    return true;
}

static void link_corners(polygon *p, uint16_t from, uint16_t to) {
    p->after[from] = to;
    p->before[to] = from;
}

static void survey(polygon *p, uint16_t count) {
    p->normal = (dio_point){0};
    p->reflex_count = 0;
    for (uint16_t i = 0; i < count; i++) link_corners(p, i, i + 1 < count ? (uint16_t)(i + 1) : 0);
    if (count == 3) return;
    for (uint16_t i = 1; i + 1 < count; i++)
        p->normal = plus(p->normal, normal_of(p, 0, i, p->after[i]));
    for (uint16_t i = 0; i < count; i++)
        if (turn(p, p->before[i], i, p->after[i]) <= 0) p->reflex[p->reflex_count++] = i;
}

size_t polygon_triangulate(polygon *p) {
    survey(p, (uint16_t)p->count);
    uint16_t *out = p->order;

    /* Only a neighbour's going can make an ear, so a sound polygon has few misses. */
    size_t misses_left = 4 * p->count;
    for (uint16_t tip = 1, left = (uint16_t)p->count; left >= 3;) {
        if (left > 3 && misses_left > 0 && !is_ear(p, tip)) {
            tip = p->after[tip];
            misses_left--;
            continue;
        }
        *out++ = p->before[tip];
        *out++ = tip;
        *out++ = p->after[tip];
        link_corners(p, p->before[tip], p->after[tip]);
        tip = p->before[tip];
        left--;
    }
    return (size_t)(out - p->order);
}
