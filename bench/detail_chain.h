/* A mesh as a game's tools would prepare it for a peer: welded, ordered for the vertex cache, and
 * with simpler versions for the distance. */
#ifndef DIORAMA_BENCH_DETAIL_CHAIN_H
#define DIORAMA_BENCH_DETAIL_CHAIN_H

#include <diorama/diorama.h>

enum { MOST_DETAIL_LEVELS = 12 };

typedef struct detail_vertex {
    dio_vec3 position, normal;
} detail_vertex;

typedef struct detail_level {
    size_t vertex_count, index_count;
    detail_vertex *vertices;
    uint32_t *indices;
    float error; /* metres from the full surface. It rises from each level to the next */
} detail_level;

typedef struct detail_chain {
    size_t level_count;
    detail_level levels[MOST_DETAIL_LEVELS];
} detail_chain;

/* `mesh` is of triangles, with normals, and about its origin. Without `simplify` there is one
 * level. False when memory runs out; free the chain either way. */
bool detail_chain_build(detail_chain *out, const dio_mesh_desc *mesh, bool simplify);
void detail_chain_free(detail_chain *chain);

#endif
