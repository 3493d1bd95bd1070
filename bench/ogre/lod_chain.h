/* A mesh as a game's tools would prepare it for a peer: welded, ordered for the vertex cache, and
 * with simpler versions for the distance. */
#ifndef DIORAMA_BENCH_OGRE_LOD_CHAIN_H
#define DIORAMA_BENCH_OGRE_LOD_CHAIN_H

#include <diorama/diorama.h>

enum { MOST_LOD_LEVELS = 12 };

typedef struct lod_vertex {
    dio_vec3 position, normal;
} lod_vertex;

typedef struct lod_level {
    size_t vertex_count, index_count;
    lod_vertex *vertices;
    uint32_t *indices;
    float error; /* metres from the full surface. It rises from each level to the next */
} lod_level;

typedef struct lod_chain {
    size_t level_count;
    lod_level levels[MOST_LOD_LEVELS];
} lod_chain;

/* `mesh` is of triangles, with normals, and about its origin. Without `simplify` there is one
 * level. False when memory runs out; free the chain either way. */
bool lod_chain_build(lod_chain *out, const dio_mesh_desc *mesh, bool simplify);
void lod_chain_free(lod_chain *chain);

#endif
