/* Finding the triangles that lie back to back with others. */
#ifndef DIORAMA_ASSETS_BACKED_FACES_H
#define DIORAMA_ASSETS_BACKED_FACES_H

#include <diorama/base.h>

typedef struct triangle_list {
    const uint8_t *positions; /* three floats for each vertex */
    size_t stride, vertex_count;
    const uint32_t *indices; /* optional, and in range */
    size_t triangle_count;
    uint64_t space; /* only lists with the same one are compared */
    bool *backed;   /* the result, for each triangle. It must start false */
} triangle_list;

/* A triangle is backed if, at each of its corners, a triangle that faces the other way has a corner
 * too and covers it there. So the two sides may be cut into triangles differently. The work is
 * linear. False when memory runs out. */
bool find_backed_faces(const triangle_list *lists, size_t count);

/* Whether the list is closed and faces outward, with its backed triangles among its walls: a solid
 * that touches another. */
bool is_touching_solid(const triangle_list *list);

/* Stirs 64 more bits into a hash. */
uint64_t hash_more(uint64_t hash, uint64_t bits);

#endif
