/* One step of simplification: fewer triangles among the same vertices. */
#ifndef DIORAMA_GEOMETRY_LOD_REDUCE_H
#define DIORAMA_GEOMETRY_LOD_REDUCE_H

#include "geometry/lod/poses.h"

typedef struct reduce_goal {
    size_t triangle_count;
    const bool *locked; /* for each vertex, whether it must stay; null if none must */
    bool by_thinning;   /* only leave triangles out, which suits loose leaves */
} reduce_goal;

/* A step is only worth its memory if it removes a fifth of the triangles. */
static inline bool is_worthwhile(size_t before, size_t after) {
    return after > 0 && after <= before * 4 / 5;
}

/* The nearest count that fills its meshlets, if that is near. */
size_t round_to_meshlets(size_t triangle_count);

typedef struct reduction {
    triangle_list triangles;
    float error; /* against the patch's own triangles, in its space */
} reduction;

/* What each way of simplifying gave, the least error for its triangles first. */
typedef struct reductions {
    reduction ranked[3 * MOST_GUIDES];
    size_t count; /* zero if none was worthwhile */
} reductions;

/* Free `results` even when this fails, which it does when memory runs out. */
bool reduce(const patch *source, triangle_list from, reduce_goal goal, reductions *results);

void reductions_free(reductions *results);

#endif
