/* The arrays of meshes and terrains, and what they may hold. */
#ifndef DIORAMA_PACKET_MESH_FIELDS_H
#define DIORAMA_PACKET_MESH_FIELDS_H

#include "base/corners.h"
#include "packet/checks.h"

#include <diorama/animation.h>
#include <diorama/mesh.h>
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

/* A morph target has offsets for positions, normals and tangents. */
enum { TARGET_ARRAYS = 3 };

static inline const dio_vec3 **target_array(dio_morph_target *target, size_t which) {
    return (const dio_vec3 **[]){&target->positions, &target->normals, &target->tangents}[which];
}

static inline const dio_vec3 *target_offsets_of(const dio_mesh_desc *desc, size_t target,
                                                size_t which) {
    dio_morph_target copy = desc->targets[target];
    return *target_array(&copy, which);
}

static inline size_t terrain_height_count(const dio_terrain_desc *terrain) {
    return (size_t)terrain->columns * terrain->rows;
}

bool check_mesh(const subject *about, const dio_mesh_desc *desc);
bool check_terrain(const subject *about, const dio_terrain_desc *desc);

#endif
