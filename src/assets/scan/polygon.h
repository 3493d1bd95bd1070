/* Cutting a polygon into triangles. */
#ifndef DIORAMA_ASSETS_SCAN_POLYGON_H
#define DIORAMA_ASSETS_SCAN_POLYGON_H

#include <diorama/base.h>

/* The work grows with the count times the number of concave corners. */
enum { MAX_POLYGON_CORNERS = 16384 };

/* It is too large for the stack, and may be used for one polygon after another. */
typedef struct polygon {
    const dio_vec3 *positions;
    size_t count;                          /* from 3 to the limit */
    uint32_t corners[MAX_POLYGON_CORNERS]; /* indices of the positions */

    /* The result: three numbers of corners for each of the count - 2 triangles. */
    uint16_t order[3 * MAX_POLYGON_CORNERS];

    /* Work space. */
    dio_point normal;
    uint16_t before[MAX_POLYGON_CORNERS], after[MAX_POLYGON_CORNERS]; /* of those that are left */
    uint16_t reflex[MAX_POLYGON_CORNERS]; /* the corners that are not convex */
    size_t reflex_count;
} polygon;

/* The triangles are wound as the polygon is. It may be concave or bent; one that crosses itself
 * gets triangles that overlap. Returns how many entries the order has. */
size_t polygon_triangulate(polygon *p);

#endif
