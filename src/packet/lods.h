/* A mesh's LODs of meshlets as one block: a header, then its arrays as shaders read them, each at a
 * multiple of 16. Packed files hold these, so any change to the layout, or to the structs of
 * geometry/layout.h, needs a new version. LODs of another version are built anew from their mesh.
 */
#ifndef DIORAMA_PACKET_LODS_H
#define DIORAMA_PACKET_LODS_H

#include "geometry/layout.h"
#include "geometry/terrain/layout.h"
#include "packet/checks.h"

#include <diorama/mesh.h>

enum { LODS_VERSION = 1, LODS_ALIGNMENT = 16 };

/* X(NAME, member of geometry, type). A terrain's heights follow its gpu_terrain, in place of
 * corners. */
#define LOD_ARRAYS(X)                                                                              \
    X(LEVELS, levels, gpu_level)                                                                   \
    X(GROUPS, groups, gpu_lod_group)                                                               \
    X(MESHLETS, meshlets, gpu_meshlet)                                                             \
    X(TRIANGLES, triangles, uint32_t)                                                              \
    X(SOURCE_TRIANGLES, source_triangles, uint32_t)                                                \
    X(VERTICES, vertices, gpu_vertex)                                                              \
    X(EXTRAS, extras, gpu_vertex_extra)                                                            \
    X(INFLUENCES, influences, gpu_influences)                                                      \
    X(JOINT_BOXES, joint_boxes, gpu_joint_box)                                                     \
    X(MORPH_OFFSETS, morph_offsets, gpu_morph_offset)                                              \
    X(MORPH_REACHES, morph_reaches, float)                                                         \
    X(CORNERS, corners, gpu_corner)                                                                \
    X(HEIGHTS, heights, float)

#define NAME_LOD_ARRAY(NAME, ...) LOD_##NAME,
typedef enum lod_array { LOD_ARRAYS(NAME_LOD_ARRAY) LOD_ARRAY_COUNT } lod_array;

/* As in geometry. */
typedef struct lods_header {
    uint32_t version, influence_sets;
    float center[3], extent[3], own_center[3], own_size;
    uint32_t counts[LOD_ARRAY_COUNT];
    uint32_t unused[3];
} lods_header;

_Static_assert(sizeof(lods_header) == 112, "files hold it");

/* From the start of the block. LOD_ARRAY_COUNT gives the block's size. */
uint64_t lods_offset(const lods_header *lods, lod_array which);

static inline const void *lods_array(const lods_header *lods, lod_array which) {
    return (const char *)lods + lods_offset(lods, which);
}

/* Whether a mesh can have such a block. The others are quick to build. */
bool mesh_suits_lods(const dio_mesh_desc *mesh);

/* Whether the block, which is aligned and of this version, is safe to draw as that mesh. It need
 * not look like it. `joint_limit` is above every joint that the mesh names. */
bool check_lods(const subject *about, const lods_header *lods, size_t size,
                const dio_mesh_desc *mesh, uint32_t joint_limit);

static inline bool lods_are_current(const void *lods, size_t size) {
    return size >= sizeof(uint32_t) && *(const uint32_t *)lods == LODS_VERSION;
}

#endif
