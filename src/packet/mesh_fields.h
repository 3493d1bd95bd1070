/* The arrays of meshes and terrains, and what they may hold. */
#ifndef DIORAMA_PACKET_MESH_FIELDS_H
#define DIORAMA_PACKET_MESH_FIELDS_H

#include "base/corners.h"
#include "packet/checks.h"

#include <diorama/packet.h>
#include <diorama/terrain.h>

typedef struct vertex_array {
    const char *what;
    const void *items;
    size_t item_size;
} vertex_array;

enum { VERTEX_ARRAYS = 6 };

typedef struct vertex_arrays {
    vertex_array of[VERTEX_ARRAYS];
} vertex_arrays;

vertex_arrays vertex_arrays_of(const dio_mesh_desc *desc);

/* A morph target may have offsets for each of the vertex arrays, in the same order. */
typedef struct target_array {
    size_t in_target, in_packet; /* where a dio_morph_target and a dio_packet_mesh name it */
    size_t item_size;
    bool needs_base; /* the mesh must have the array that it adds to */
} target_array;

extern const target_array target_arrays[VERTEX_ARRAYS];

static inline const void *target_offsets_of(const dio_morph_target *target, size_t which) {
    const void *offsets;
    memcpy((void *)&offsets, (const char *)target + target_arrays[which].in_target, sizeof offsets);
    return offsets;
}

static inline void target_set_offsets(dio_morph_target *target, size_t which, const void *offsets) {
    memcpy((char *)target + target_arrays[which].in_target, (const void *)&offsets, sizeof offsets);
}

static inline dio_offset packet_target_array(const dio_packet_mesh *mesh, size_t which) {
    return *(const dio_offset *)((const char *)mesh + target_arrays[which].in_packet);
}

/* What else must be equal before an engine stores two meshes of the same content once. A checker
 * cannot vouch for a hash, and with these equal, taking one mesh for another is harmless. */
uint64_t packet_mesh_traits(const dio_packet *packet, const dio_packet_mesh *mesh);

/* A packet of its own that holds only this mesh, less any LODs. Free it with dio_free. */
dio_packet *packet_of_mesh(const dio_packet *packet, const dio_packet_mesh *mesh);

/* For a mesh that has offsets for one of the arrays. */
bool check_target_base(const subject *about, const dio_mesh_desc *desc, size_t which);

static inline size_t terrain_height_count(const dio_terrain_desc *terrain) {
    return (size_t)terrain->columns * terrain->rows;
}

bool check_mesh(const subject *about, const dio_mesh_desc *desc);
bool check_terrain(const subject *about, const dio_terrain_desc *desc);

#endif
