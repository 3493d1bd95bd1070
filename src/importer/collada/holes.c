/* Holes are joined in order of how far right they reach, each from its rightmost vertex, so no cut
 * can cross a hole that is still loose. See Eberly, "Triangulation by Ear Clipping". */
#include "importer/collada/holes.h"

#include "base/vector.h"

typedef struct plane {
    const dio_vec3 *positions;
    dio_point normal, right;
} plane;

static dio_point corner_at(const plane *p, const index_list *ring, size_t i) {
    return widen(p->positions[ring->items[i % ring->count]]);
}

static dio_point normal_of(const plane *p, const index_list *ring) {
    dio_point sum = {0}, from = corner_at(p, ring, 0);
    for (size_t i = 2; i < ring->count; i++)
        sum = plus(
            sum, cross(minus(corner_at(p, ring, i - 1), from), minus(corner_at(p, ring, i), from)));
    return sum;
}

/* Above zero if the three turn the way that the outline does. */
static double turn(const plane *p, dio_point a, dio_point b, dio_point c) {
    return dot(cross(minus(b, a), minus(c, a)), p->normal);
}

static size_t rightmost(const plane *p, const index_list *ring) {
    size_t best = 0;
    for (size_t i = 1; i < ring->count; i++)
        if (dot(minus(corner_at(p, ring, i), corner_at(p, ring, best)), p->right) > 0) best = i;
    return best;
}

static double reach_of(const plane *p, const index_list *ring) {
    return dot(corner_at(p, ring, rightmost(p, ring)), p->right);
}

/* A cut's end is in the outline twice, and only one of the two faces the point. */
static bool can_see(const plane *p, const index_list *outline, size_t corner, dio_point from) {
    dio_point before = corner_at(p, outline, corner + outline->count - 1),
              at = corner_at(p, outline, corner), after = corner_at(p, outline, corner + 1);
    bool left_of_in = turn(p, before, at, from) >= 0, left_of_out = turn(p, at, after, from) >= 0;
    if (turn(p, before, at, after) >= 0 ? !(left_of_in && left_of_out)
                                        : !(left_of_in || left_of_out))
        return false;
    for (size_t i = 0; i < outline->count; i++) {
        dio_point a = corner_at(p, outline, i), b = corner_at(p, outline, i + 1);
        if (turn(p, from, at, a) * turn(p, from, at, b) < 0 &&
            turn(p, a, b, from) * turn(p, a, b, at) < 0)
            return false;
    }
    return true;
}

static size_t nearest_visible(const plane *p, const index_list *outline, dio_point from) {
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < outline->count; i++) {
        dio_point way = minus(corner_at(p, outline, i), from);
        if (dot(way, p->right) < 0 || dot(way, way) >= least || !can_see(p, outline, i, from))
            continue;
        best = i;
        least = dot(way, way);
    }
    return best;
}

static void join(const plane *p, index_list *outline, const index_list *hole) {
    size_t start = rightmost(p, hole), added = hole->count + 2;
    size_t at = nearest_visible(p, outline, corner_at(p, hole, start));
    size_t step = dot(normal_of(p, hole), p->normal) < 0 ? 1 : hole->count - 1;
    if (!ARRAY_RESERVE(outline, outline->count + added)) import_fail_for_memory();
    uint32_t *cut = outline->items + at;
    memmove(cut + added, cut, (outline->count - at) * sizeof *cut);
    for (size_t i = 0; i <= hole->count; i++)
        cut[1 + i] = hole->items[(start + i * step) % hole->count];
    outline->count += added;
}

void holes_join(const dio_vec3 *positions, index_list *outline, index_list *holes, size_t count) {
    plane p = {positions};
    p.normal = unit(normal_of(&p, outline));
    /* A slanted direction, so that the corners of upright shapes do not tie. */
    p.right = across((dio_point){0.8191, 0.4273, 0.3827}, p.normal);
    for (; count > 0; count--) {
        index_list *next = holes;
        for (index_list *hole = holes + 1; hole < holes + count; hole++)
            if (reach_of(&p, hole) > reach_of(&p, next)) next = hole;
        join(&p, outline, next);
        *next = holes[count - 1];
    }
}
