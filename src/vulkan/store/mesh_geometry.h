/* A mesh's LODs of meshlets, in one block of GPU memory. Equal meshes share one. */
#ifndef DIORAMA_VULKAN_STORE_MESH_GEOMETRY_H
#define DIORAMA_VULKAN_STORE_MESH_GEOMETRY_H

#include "geometry/clearance/clearance.h"
#include "geometry/lods.h"
#include "vulkan/gpu/queue.h"
#include "vulkan/shaders/interface/scene.h"

#include <diorama/packet.h>

#include <stdatomic.h>

typedef struct mesh_geometry {
    uint32_t users;
    uint64_t content, traits; /* see packet_mesh_traits */
    /* In `lods` if it has those. Else whole if it is dynamic, for its next version, or trimmed. */
    geometry shape;
    const lods_header *lods; /* a blob */
    bool is_streamed;
    surface_index index; /* the search for close layers builds it, on any thread */

    /* Only while it is provisional: see late_lods.c. */
    dio_packet *source;
    const lods_header *late_lods;
    atomic_bool is_claimed; /* by a thread that builds those */

    gpu_mesh record; /* whose addresses count from the start of `data` */
    buffer data;
    size_t size, sent; /* in bytes */

    uint32_t surveyed, edge_count; /* see edges.c */
    bool is_solid;
    buffer edges;
} mesh_geometry;

/* Gives it the mesh's shape, on any thread. A dynamic mesh's last shape may be there to refresh.
 * False when memory runs out. */
bool mesh_geometry_build(mesh_geometry *own, const dio_packet *packet, const dio_packet_mesh *mesh);

/* The same with full detail alone, which is quick. It keeps the mesh as its `source`. */
bool mesh_geometry_build_provisional(mesh_geometry *own, const dio_packet *packet,
                                     const dio_packet_mesh *mesh);

/* A blob. Null when memory runs out. */
const lods_header *mesh_build_lods(const dio_packet *packet, const dio_packet_mesh *mesh);

/* Whether building its LODs would hold up a frame. */
bool mesh_needs_lods_built(const dio_packet *packet, const dio_packet_mesh *mesh);

/* Fills in the record. Without `lods` it also uploads, as the packet will be gone. */
bool mesh_geometry_describe(queue *work, mesh_geometry *own, const dio_packet *packet,
                            const dio_packet_mesh *mesh);

/* Uploads more of its `lods`, and takes that from the budget. */
bool mesh_geometry_send(queue *work, mesh_geometry *own, size_t *budget);

void mesh_geometry_free(queue *work, mesh_geometry *own);

/* Turns the offsets of a copy of its record into addresses. */
void mesh_geometry_locate(const mesh_geometry *own, gpu_mesh *record);

static inline bool mesh_is_borrowed(const dio_packet *packet, const dio_packet_mesh *mesh) {
    return dio_packet_borrows(packet, mesh->heights ? mesh->heights : mesh->positions);
}

#endif
