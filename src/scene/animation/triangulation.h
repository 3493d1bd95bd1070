/* Points in a plane, joined into triangles so that any position is a blend of three at most. Points
 * in a line are joined only by edges, so one dimension needs nothing of its own. */
#ifndef DIORAMA_SCENE_ANIMATION_TRIANGULATION_H
#define DIORAMA_SCENE_ANIMATION_TRIANGULATION_H

#include <diorama/animation.h>

enum { MOST_BLENDED = 3 };

/* By Euler's formula, n points have under 3n edges and 2n triangles. Corners' numbers rise. */
typedef struct triangulation {
    uint32_t point_count, edge_count, triangle_count;
    dio_vec2 points[DIO_MAX_BLEND_CLIPS];
    uint8_t edges[3 * DIO_MAX_BLEND_CLIPS][2];
    uint8_t triangles[2 * DIO_MAX_BLEND_CLIPS][3];
} triangulation;

/* The points are in rising order. The weights sum to 1, and some may be zero. */
typedef struct barycentrics {
    uint8_t points[MOST_BLENDED];
    double weights[MOST_BLENDED];
} barycentrics;

/* Fills in the rest, given one or more points that all differ. */
void triangulate(triangulation *layout);

/* A position outside the triangles counts as the nearest one on an edge. */
barycentrics triangulation_locate(const triangulation *layout, dio_vec2 position);

#endif
