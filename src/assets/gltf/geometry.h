/* From a primitive's accessors to checked arrays for dio_mesh_create. Any thread may do this. */
#ifndef DIORAMA_ASSETS_GLTF_GEOMETRY_H
#define DIORAMA_ASSETS_GLTF_GEOMETRY_H

#include "assets/gltf/tangents.h"

#include <diorama/mesh.h>

typedef enum primitive_mode {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_TRIANGLE_FAN
} primitive_mode;

enum { SET_WIDTH = 4, MAX_INFLUENCE_SETS = DIO_MAX_INFLUENCES / SET_WIDTH };

typedef enum attribute {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_TANGENT,
    ATTRIBUTE_UV_0,
    ATTRIBUTE_UV_1,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_JOINTS_0,
    ATTRIBUTE_WEIGHTS_0 = ATTRIBUTE_JOINTS_0 + MAX_INFLUENCE_SETS,
    ATTRIBUTE_SCALARS = ATTRIBUTE_WEIGHTS_0 + MAX_INFLUENCE_SETS, /* see dio_load_desc.scalars */
    ATTRIBUTE_COUNT,

    /* Those before the joints become plain floats, and can be morphed. */
    PLAIN_ATTRIBUTE_COUNT = ATTRIBUTE_JOINTS_0
} attribute;

typedef struct morph_source {
    const accessor *offsets[PLAIN_ATTRIBUTE_COUNT]; /* each optional */
    const char *name;                               /* optional */
} morph_source;

/* It has no padding, so it compares as bytes. */
typedef struct geometry_source {
    const accessor *attributes[ATTRIBUTE_COUNT]; /* of equal length; all but positions optional */
    const accessor *indices;                     /* optional */
    size_t mode;                                 /* a primitive_mode */
    tangent_basis tangents;                      /* to derive, if it has none */
    size_t target_count;
    const morph_source *targets;
    struct {
        byte_span bytes;             /* null: not compressed */
        size_t ids[ATTRIBUTE_COUNT]; /* 0: not among them; else 1 + its id there */
    } draco;
} geometry_source;

/* The indices of the list that the primitive becomes. Zero if it has no whole shape. */
size_t gltf_geometry_index_count(const geometry_source *source);

/* Upper bounds on the result. */
size_t gltf_geometry_vertex_count(const geometry_source *source);
size_t gltf_geometry_bytes(const geometry_source *source);

/* How a mesh differs from its accessors. */
typedef struct geometry_changes {
    selection chosen; /* the entry that each vertex comes from */
    bool has_new_normals, has_new_tangents;
} geometry_changes;

/* The arrays lie in the file's buffers or in `memory`. */
bool gltf_geometry_build(const geometry_source *source, arena *memory, dio_mesh_desc *out,
                         geometry_changes *changes, dio_error *error);

/* Fails on a value that is not finite, naming it as the `noun` of its vertex. */
bool gltf_check_vertices(const float *values, size_t width, const char *noun, selection chosen,
                         dio_error *error);

#endif
