/* A mesh as shaders read it. Both C and GLSL compile this file. */
#ifndef DIORAMA_GEOMETRY_LAYOUT_H
#define DIORAMA_GEOMETRY_LAYOUT_H

#include "base/shader_types.h"

#define MESHLET_TRIANGLE_BITS 6u
#define MESHLET_TRIANGLES (1u << MESHLET_TRIANGLE_BITS)
#define MAX_LOD_LEVELS 32u
#define NO_LOD_GROUP 0xFFFFFFFFu

/* An object draws from the coarsest level whose error is small enough at its nearest point.
 * Errors are distances in the mesh's own units, zero for level 0, and never fall at a later one.
 *
 * In a small mesh each level's meshlets are the whole surface once. The first levels of a large
 * mesh are simplified in groups with locked borders, and their range runs on through the coarser
 * grouped levels, so that each part of the surface can choose for itself: see gpu_meshlet. */
GPU_STRUCT(gpu_level) {
    float error; /* the largest of any part */
    uint first_meshlet;
    uint meshlet_count;
    /* For objects with close layers, the error that counts if it is the larger: it follows the size
     * of the patches where one layer could show through another. See clearance.h. */
    float overlap_error;
};

/* Meshlets that were simplified together. A group's sphere holds, and its error is at least, those
 * of every finer group that it replaces. So all meshlets agree on where to change over. */
GPU_STRUCT(gpu_lod_group) {
    vec3 center;
    float radius;
    float error;
    float overlap_error; /* see gpu_level; at most its level's */
};

/* A meshlet in its object's range is drawn if `made_by` is fine enough from where the eye is, and
 * `replaced_by` is not. NO_LOD_GROUP passes either test. */
GPU_STRUCT(gpu_meshlet) {
    vec3 center; /* of its box */
    uint first_corner;
    vec3 extent; /* half the box's size */
    uint first_triangle;
    uint triangle_count; /* 1 to MESHLET_TRIANGLES */
    uint made_by;
    uint replaced_by;
    uint patch_step; /* terrain only: see terrain/layout.h */
};

/* A triangle is one uint: three bytes, lowest first, that count from its meshlet's first_corner.
 * A line repeats its second corner, and a point its only one. */

/* Each meshlet has its own corners, so a coarse level may move them. */
GPU_STRUCT(gpu_corner) {
    vec3 position;
    uint vertex; /* index of its gpu_vertex and gpu_vertex_extra */
};

/* Directions are octahedral with Z as the pole, in two snorm16, x in the low half. */
GPU_STRUCT(gpu_vertex) {
    uint normal;
    uint tangent; /* the lowest bit is set if the bitangent's sign is negative */
    vec2 uv;
};

/* Four of a vertex's influences, heaviest first. The weights of all of them sum to 65535. */
GPU_STRUCT(gpu_influences) {
    uvec2 joints;  /* four uint16 */
    uvec2 weights; /* four unorm16 */
};

/* Holds every corner, of any level, that the joint has a weight in. */
GPU_STRUCT(gpu_joint_box) {
    vec3 center;
    uint joint;
    vec3 extent;
    uint unused;
};

/* What one morph target adds to one vertex. */
GPU_STRUCT(gpu_morph_offset) {
    vec3 position;
    uint directions[3]; /* the normal's, then the tangent's: six halves */
};

/* Only for meshes with colours or a second set of coordinates. */
GPU_STRUCT(gpu_vertex_extra) {
    vec2 uv;
    uvec2 color; /* four half floats; white if the mesh has none */
};

#endif
