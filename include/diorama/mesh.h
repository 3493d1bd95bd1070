/* Meshes: geometry that any number of objects share. Engines derive their own LODs. */
#ifndef DIORAMA_MESH_H
#define DIORAMA_MESH_H

#include "base.h"

#define DIO_MAX_MESH_VERTICES (1u << 28) /* in one mesh */
#define DIO_MAX_MESH_INDICES (3u << 27)  /* likewise */

/* What a mesh's indices join into. */
typedef enum dio_topology {
    DIO_TOPOLOGY_TRIANGLES, /* counter-clockwise seen from the front */
    DIO_TOPOLOGY_LINES,     /* pairs, as wide as their material's line_width */
    DIO_TOPOLOGY_POINTS     /* discs of their material's point_size */
} dio_topology;

#define DIO_MAX_INFLUENCES 16u /* joints that move one vertex */

/* Offsets that are added to the vertices, times the target's weight. Any array may be null. */
typedef struct dio_morph_target {
    const dio_vec3 *positions, *normals, *tangents;
    const char *name; /* optional */
    /* Only for arrays that the mesh has. With any of these, it is always drawn in full detail. */
    const dio_vec2 *uvs[2];
    const dio_rgba *colors; /* the sum is clamped to 0 and 1, or to the vertex's own if higher */
} dio_morph_target;

/* Vertex arrays have vertex_count entries. All but positions may be null. */
typedef struct dio_mesh_desc {
    size_t vertex_count;
    const dio_vec3 *positions;
    const dio_vec3 *normals;  /* null: flat faces, or see `smooth` */
    const dio_vec4 *tangents; /* w is the bitangent's sign. Null: derived from the coordinates */
    const dio_vec2 *uvs[2];   /* 0, 0 is a texture's top left */
    const dio_rgba *colors;   /* multiply the material's colour */
    uint32_t influences;      /* joints for each vertex: the next two arrays are that much longer */
    const uint16_t *joints;   /* positions in the skin that the mesh is used with: see model.h */
    const float *weights;     /* normalised to sum to one */
    size_t target_count;
    const dio_morph_target *targets;
    size_t index_count;
    const uint32_t *indices; /* null: the vertices in order */
    dio_topology topology;
    bool smooth;          /* with no normals given, average them over faces that share a position */
    bool dynamic;         /* rewritten often: quick to update, and always drawn in full detail */
    const char *name;     /* optional, for error messages */
    const float *scalars; /* for a view's colour map (see engineering.h). Not along with uvs[1] */
} dio_mesh_desc;

/* Positions are metres in the space of each object that uses it. An empty mesh draws nothing. */
DIO_API dio_mesh dio_mesh_create(dio_scene *scene, const dio_mesh_desc *desc);

/* Replaces the geometry, at any size, for every object that uses the mesh. */
DIO_API bool dio_mesh_update(dio_scene *scene, dio_mesh mesh, const dio_mesh_desc *desc);

/* Reads the mesh back. The arrays belong to the scene, and last until an update or destroy. */
DIO_API bool dio_mesh_get(dio_scene *scene, dio_mesh mesh, dio_mesh_desc *out);

/* The id goes stale at once. Objects and models keep the mesh for as long as they use it. */
DIO_API bool dio_mesh_destroy(dio_scene *scene, dio_mesh mesh);

/* Primitives are centred on the origin, with their axis along Y, and have normals and texture
 * coordinates. The round ones have tangents too. Sizes are metres above zero, and `height` is the
 * whole height. */

/* `size` is its whole width, height and depth. */
DIO_API dio_mesh dio_mesh_box(dio_scene *scene, dio_vec3 size);

/* A rectangle that faces +Y, with `width` along X and `depth` along Z. */
DIO_API dio_mesh dio_mesh_plane(dio_scene *scene, float width, float depth);

/* A rectangle that faces +Z, with `width` along X. */
DIO_API dio_mesh dio_mesh_quad(dio_scene *scene, float width, float height);

/* The middle of a texture faces +Z, as on the three shapes below. */
DIO_API dio_mesh dio_mesh_sphere(dio_scene *scene, float radius);

/* Closed at both ends. */
DIO_API dio_mesh dio_mesh_cylinder(dio_scene *scene, float radius, float height);

/* Its tip is at the top, half of `height` above the origin. */
DIO_API dio_mesh dio_mesh_cone(dio_scene *scene, float radius, float height);

/* `height` includes both domes, so it is at least twice the radius. */
DIO_API dio_mesh dio_mesh_capsule(dio_scene *scene, float radius, float height);

/* It lies flat. `ring_radius` is from the origin to the middle of the tube. */
DIO_API dio_mesh dio_mesh_torus(dio_scene *scene, float ring_radius, float tube_radius);

#endif
