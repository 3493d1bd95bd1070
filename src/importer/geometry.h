/* A file's mesh as glTF's. It has a part for each material, and each node that shows it may paint
 * the parts differently. */
#ifndef DIORAMA_IMPORTER_GEOMETRY_H
#define DIORAMA_IMPORTER_GEOMETRY_H

#include "importer/materials.h"
#include "importer/nodes.h"

/* A morph target. Its weight is 0 when the file's value is `low`, and 1 at `peak`. An in-between
 * shape has a `high` too, at which it is 0 again. */
typedef struct morph {
    const char *name;
    double *value;
    double low, peak, high;
    bool follows_another;
} morph;

enum { MAX_PART_UV_SETS = 8 };

/* A joint, by its position among the geometry's, that moves a vertex. */
typedef struct influence {
    uint32_t vertex, joint;
    float weight;
} influence;

/* All arrays but the positions are optional. */
typedef struct part {
    size_t vertex_count;
    dio_vec3 *positions, *normals;
    dio_rgba *colors;                /* as the file has them */
    dio_vec2 *uvs[MAX_PART_UV_SETS]; /* as glTF has them */
    ARRAY(uint32_t) indices[3];      /* of points, lines and triangles */
    ARRAY(influence) influences;
    ARRAY(json) targets; /* one for each morph */

    /* Accessors, once they are made. */
    ARRAY(json) attributes;
    json uv_accessors[MAX_PART_UV_SETS], index_accessors[3];
} part;

/* How a node shows one part. */
typedef struct paint {
    const material *material;    /* null: plain */
    size_t uv_sets[MAX_UV_SETS]; /* the part's set for each of the material's */
} paint;

typedef struct joint {
    const char *name;
    matrix inverse_bind;
} joint;

typedef struct geometry {
    const char *name;
    ARRAY(part) parts;
    ARRAY(morph) morphs;
    ARRAY(joint) joints;
    dio_point origin; /* what has been taken off its positions */
    dio_bounds bounds;

    bool has_unweighted; /* such vertices follow one more joint: the node that holds the mesh */
    const paint *last_paints;
    json last_mesh;
} geometry;

double morph_weight(const morph *m);

void bounds_include(dio_bounds *bounds, dio_point point);

/* Zero, unless what has these bounds lies so far out that floats would lose its detail. */
dio_point geometry_origin_for(dio_bounds bounds);

dio_bounds geometry_measure(const geometry *g);

/* The arrays have an offset for each vertex, and are not copied. `normals` may be null. */
void part_add_target(import *im, part *p, const dio_vec3 *positions, const dio_vec3 *normals);

/* Once it has its joints, and its parts and their targets. */
void geometry_finish(import *im, geometry *g);

/* Shows it at `offset` from `owner`, and returns the node that holds it. `paints` is not copied. */
node *geometry_attach(import *im, node *owner, matrix offset, geometry *g, const paint *paints);

#endif
