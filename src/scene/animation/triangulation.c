/* The greedy triangulation: the shortest edges that do not cross. Unlike Delaunay's it has no
 * special case for points on one circle, as those of a grid or a compass rose are. */
#include "scene/animation/triangulation.h"

#include "base/array.h"
#include "base/vector.h"

#include <stdlib.h>

_Static_assert(DIO_MAX_BLEND_CLIPS <= 32, "a point's neighbours are the bits of a word");

typedef struct candidate {
    double length;
    uint8_t from, to;
} candidate;

static dio_point offset_of(dio_vec2 from, dio_vec2 to) {
    return (dio_point){(double)to.x - from.x, (double)to.y - from.y};
}

/* Twice the triangle's area, and negative if it runs clockwise. */
static double signed_area(dio_vec2 a, dio_vec2 b, dio_vec2 c) {
    return cross(offset_of(a, b), offset_of(a, c)).z;
}

/* Where the line from `a`, at 0, to `b`, at 1, comes nearest to `p`. */
static double projected(dio_vec2 a, dio_vec2 b, dio_vec2 p) {
    dio_point edge = offset_of(a, b);
    return dot(offset_of(a, p), edge) / dot(edge, edge);
}

/* Rounding moves a point off the line that it was meant for, and no edge may skip it for that. */
static bool passes_a_point(const triangulation *layout, candidate edge) {
    const double tolerance = 1e-5;
    dio_vec2 a = layout->points[edge.from], b = layout->points[edge.to];
    for (size_t i = 0; i < layout->point_count; i++) {
        dio_vec2 p = layout->points[i];
        double along = projected(a, b, p);
        if (i != edge.from && i != edge.to && along > 0 && along < 1 &&
            fabs(signed_area(a, b, p)) < tolerance * edge.length * edge.length)
            return true;
    }
    return false;
}

static bool crosses_an_edge(const triangulation *layout, candidate edge) {
    dio_vec2 a = layout->points[edge.from], b = layout->points[edge.to];
    for (size_t i = 0; i < layout->edge_count; i++) {
        dio_vec2 c = layout->points[layout->edges[i][0]], d = layout->points[layout->edges[i][1]];
        if (signed_area(a, b, c) * signed_area(a, b, d) < 0 &&
            signed_area(c, d, a) * signed_area(c, d, b) < 0)
            return true;
    }
    return false;
}

static int shortest_first(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (a->length != b->length) return a->length < b->length ? -1 : 1;
    return a->from != b->from ? a->from - b->from : a->to - b->to;
}

static void add_edges(triangulation *layout) {
    candidate all[DIO_MAX_BLEND_CLIPS * DIO_MAX_BLEND_CLIPS / 2];
    size_t count = 0;
    for (uint32_t to = 1; to < layout->point_count; to++)
        for (uint32_t from = 0; from < to; from++)
            all[count++] =
                (candidate){length_of(offset_of(layout->points[from], layout->points[to])),
                            (uint8_t)from, (uint8_t)to};
    qsort(all, count, sizeof *all, shortest_first);
    for (size_t i = 0; i < count && layout->edge_count < COUNT_OF(layout->edges); i++) {
        if (passes_a_point(layout, all[i]) || crosses_an_edge(layout, all[i])) continue;
        layout->edges[layout->edge_count][0] = all[i].from;
        layout->edges[layout->edge_count++][1] = all[i].to;
    }
}

/* Whether the triangle, its edges included, holds `p`. Only then is `out` of use. */
static bool locate_in(const triangulation *layout, const uint8_t corners[3], dio_vec2 p,
                      barycentrics *out) {
    const dio_vec2 *points = layout->points;
    double area = signed_area(points[corners[0]], points[corners[1]], points[corners[2]]);
    for (int i = 0; i < 3; i++) {
        double opposite =
            signed_area(points[corners[(i + 1) % 3]], points[corners[(i + 2) % 3]], p);
        if (area == 0 || opposite * area < 0) return false;
        out->points[i] = corners[i];
        out->weights[i] = opposite / area;
    }
    return true;
}

static bool holds_a_point(const triangulation *layout, const uint8_t corners[3]) {
    barycentrics unused;
    for (uint32_t i = 0; i < layout->point_count; i++)
        if (!memchr(corners, (int)i, 3) && locate_in(layout, corners, layout->points[i], &unused))
            return true;
    return false;
}

static void add_triangles(triangulation *layout) {
    uint32_t later_neighbours[DIO_MAX_BLEND_CLIPS] = {0};
    for (size_t i = 0; i < layout->edge_count; i++)
        later_neighbours[layout->edges[i][0]] |= 1u << layout->edges[i][1];
    for (size_t i = 0; i < layout->edge_count; i++) {
        uint8_t a = layout->edges[i][0], b = layout->edges[i][1];
        for (uint32_t bits = later_neighbours[a] & later_neighbours[b]; bits; bits &= bits - 1) {
            uint8_t corners[3] = {a, b, (uint8_t)__builtin_ctz(bits)};
            if (layout->triangle_count < COUNT_OF(layout->triangles) &&
                !holds_a_point(layout, corners))
                memcpy(layout->triangles[layout->triangle_count++], corners, sizeof corners);
        }
    }
}

void triangulate(triangulation *layout) {
    add_edges(layout);
    add_triangles(layout);
}

static barycentrics nearest_on_edges(const triangulation *layout, dio_vec2 p) {
    barycentrics nearest = {.weights = {1}};
    double least = INFINITY;
    for (size_t i = 0; i < layout->edge_count; i++) {
        const uint8_t *ends = layout->edges[i];
        dio_vec2 a = layout->points[ends[0]], b = layout->points[ends[1]];
        double along = clamped(projected(a, b, p), 0, 1);
        /* The squared distance, less the position's own square, which could swamp it. */
        dio_point on_edge = step_along((dio_point){a.x, a.y}, offset_of(a, b), along);
        double distance = dot(on_edge, step_along(on_edge, (dio_point){p.x, p.y}, -2));
        if (distance >= least) continue;
        least = distance;
        nearest = (barycentrics){{ends[0], ends[1]}, {1 - along, along}};
    }
    return nearest;
}

barycentrics triangulation_locate(const triangulation *layout, dio_vec2 position) {
    barycentrics found;
    for (size_t i = 0; i < layout->triangle_count; i++)
        if (locate_in(layout, layout->triangles[i], position, &found)) return found;
    return nearest_on_edges(layout, position);
}
