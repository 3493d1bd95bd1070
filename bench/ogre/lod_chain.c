#include "lod_chain.h"

#include <cglm/struct/vec3.h>
#include <math.h>
#include <meshoptimizer.h>
#include <stdlib.h>

/* Coarser levels no longer have the mesh's outline. */
enum { LEAST_TRIANGLES = 48 };

static lod_level *add_level(lod_chain *chain, size_t vertex_count, size_t index_count) {
    lod_level *level = &chain->levels[chain->level_count++];
    *level = (lod_level){vertex_count, index_count, calloc(vertex_count, sizeof(lod_vertex)),
                         calloc(index_count, sizeof(uint32_t))};
    return level->vertices && level->indices ? level : NULL;
}

static void drop_level(lod_chain *chain) {
    lod_level *level = &chain->levels[--chain->level_count];
    free(level->vertices);
    free(level->indices);
}

/* Orders the level's triangles, then gives it those of `source`'s vertices that they use. */
static void put_in_order(lod_level *level, const lod_level *source) {
    meshopt_optimizeVertexCache(level->indices, level->indices, level->index_count,
                                source->vertex_count);
    level->vertex_count =
        meshopt_optimizeVertexFetch(level->vertices, level->indices, level->index_count,
                                    source->vertices, source->vertex_count, sizeof(lod_vertex));
}

static bool weld(lod_level *level, const dio_mesh_desc *mesh) {
    uint32_t *remap = calloc(mesh->vertex_count, sizeof *remap);
    if (!remap) return false;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        level->vertices[i] = (lod_vertex){mesh->positions[i], mesh->normals[i]};
    level->vertex_count =
        meshopt_generateVertexRemap(remap, mesh->indices, level->index_count, level->vertices,
                                    mesh->vertex_count, sizeof(lod_vertex));
    meshopt_remapIndexBuffer(level->indices, mesh->indices, level->index_count, remap);
    meshopt_remapVertexBuffer(level->vertices, level->vertices, mesh->vertex_count,
                              sizeof(lod_vertex), remap);
    free(remap);
    return true;
}

static vec3s position_of(const lod_level *level, size_t vertex) {
    dio_vec3 at = level->vertices[vertex].position;
    return (vec3s){{at.x, at.y, at.z}};
}

static float surface_area(const lod_level *level) {
    float area = 0;
    for (const uint32_t *at = level->indices; at < level->indices + level->index_count; at += 3) {
        vec3s a = position_of(level, at[0]), b = position_of(level, at[1]),
              c = position_of(level, at[2]);
        area += glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a))) / 2;
    }
    return area;
}

/* A simplified surface lies inside its source, and would fail the check of covered area. */
static void restore_area(lod_level *level, const lod_level *full) {
    float scale = sqrtf(surface_area(full) / surface_area(level));
    for (size_t i = 0; isfinite(scale) && i < level->vertex_count; i++) {
        vec3s at = glms_vec3_scale(position_of(level, i), scale);
        level->vertices[i].position = (dio_vec3){at.x, at.y, at.z};
    }
}

static void halve(lod_level *level, const lod_level *finer, const lod_level *full) {
    const float *positions = &full->vertices->position.x;
    float share = 0,
          scale = meshopt_simplifyScale(positions, full->vertex_count, sizeof(lod_vertex));
    level->index_count = meshopt_simplify(level->indices, full->indices, full->index_count,
                                          positions, full->vertex_count, sizeof(lod_vertex),
                                          finer->index_count / 2, 1, 0, &share);
    level->error = fmaxf(share * scale, nextafterf(finer->error, INFINITY));
    put_in_order(level, full);
    restore_area(level, full);
}

static bool add_simpler_levels(lod_chain *chain) {
    const lod_level *full = chain->levels;
    for (const lod_level *finer = full; chain->level_count < MOST_LOD_LEVELS; finer++) {
        lod_level *level = add_level(chain, full->vertex_count, full->index_count);
        if (!level) return false;
        halve(level, finer, full);
        if (level->index_count / 3 >= LEAST_TRIANGLES && level->index_count < finer->index_count)
            continue;
        drop_level(chain);
        break;
    }
    return true;
}

bool lod_chain_build(lod_chain *out, const dio_mesh_desc *mesh, bool simplify) {
    *out = (lod_chain){0};
    lod_level *full =
        add_level(out, mesh->vertex_count, mesh->indices ? mesh->index_count : mesh->vertex_count);
    if (!full || !weld(full, mesh)) return false;
    put_in_order(full, full);
    return !simplify || add_simpler_levels(out);
}

void lod_chain_free(lod_chain *chain) {
    while (chain->level_count > 0) drop_level(chain);
}
