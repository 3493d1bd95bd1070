/* Cutting a polygon into triangles. */
#ifndef DIORAMA_ASSETS_SCAN_POLYGON_H
#define DIORAMA_ASSETS_SCAN_POLYGON_H

#include <diorama/base.h>

/* The work grows with the square of the count. */
enum { MAX_POLYGON_CORNERS = 4096 };

/* For each of the count - 2 triangles, gives three numbers of corners, wound as the polygon is. It
 * may be concave or bent; one that crosses itself gets triangles that overlap. `corners` are
 * indices of `positions`, and there are at least three. */
void polygon_triangulate(const dio_vec3 *positions, const uint32_t *corners, uint16_t count,
                         uint16_t *out);

#endif
