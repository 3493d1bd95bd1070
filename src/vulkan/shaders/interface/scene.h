/* The records of objects and meshes. Those of the scene's tables are a multiple of 16 bytes. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_SCENE_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_SCENE_H

#include "geometry/layout.h"
#include "geometry/terrain/layout.h"
#include "vulkan/shaders/interface/basics.h"

/* World from object. The origin is a double, split in two floats. With a socket it is
 * joint from object instead, and origin_low.x is the joint's number. */
GPU_STRUCT(gpu_transform) {
    vec3 origin_high, origin_low;
    vec3 axis_x, axis_y, axis_z;
    uint socket; /* a pose, or zero */
};

GPU_STRUCT(gpu_object) {
    uint mesh; /* zero: not drawn */
    uint material;
    uint overrides;
    uint pose;
    uint binding; /* its first morph weight above its skin's first output */
    uint generation;
    uint layers;
    uint unused;
};

GPU_ALIGNED_ARRAY(gpu_terrain, 16)
GPU_ARRAY(gpu_level)
GPU_ARRAY(gpu_lod_group)
GPU_ALIGNED_ARRAY(gpu_meshlet, 16)
GPU_ALIGNED_ARRAY(gpu_corner, 16)
GPU_ALIGNED_ARRAY(gpu_vertex, 16)
GPU_ALIGNED_ARRAY(gpu_vertex_extra, 16)
GPU_ALIGNED_ARRAY(gpu_influences, 16)
GPU_ALIGNED_ARRAY(gpu_joint_box, 16)
GPU_ALIGNED_ARRAY(gpu_morph_offset, 8)

#define MESH_NORMALS 1u
#define MESH_TANGENTS 2u
#define MESH_EXTRAS 4u
#define MESH_TERRAIN 8u        /* its corners are a gpu_terrain, then the heights */
#define MESH_ALL_OVERLAP 0x80u /* every object that uses it has close layers */
#define MESH_COLORS 0x800u
#define MESH_SCALARS 0x1000u /* in the first of its extras' coordinates */
#define MESH_SOLID 0x2000u   /* known only once a view has had sections or edges */

#define TOPOLOGY_TRIANGLES 0u
#define TOPOLOGY_POINTS 2u

GPU_STRUCT(gpu_mesh) {
    vec3 center;
    uint level_count; /* zero: nothing to draw */
    vec3 extent;
    uint flags;
    GPU_POINTER(gpu_level) levels;
    GPU_POINTER(gpu_meshlet) meshlets;
    GPU_POINTER(uint) triangles;
    GPU_POINTER(gpu_corner) corners;
    GPU_POINTER(gpu_vertex) vertices;
    GPU_POINTER(gpu_vertex_extra) extras;
    GPU_POINTER(gpu_lod_group) groups;
    GPU_POINTER(uint) source_triangles;
    GPU_POINTER(gpu_influences) influences;
    GPU_POINTER(gpu_joint_box) joint_boxes;
    GPU_POINTER(gpu_morph_offset) morph_offsets;
    GPU_POINTER(float) morph_reaches;
    uint influence_sets, joint_box_count, target_count, vertex_count;
    uint topology;
    vec3 own_center; /* of the mesh as given, whatever its LODs reach to */
    float own_size;
    uint version; /* of the store, when it last changed */
    /* Of the coarsest level that keeps close layers apart: the length of a usual edge, and how many
     * meshlets it takes. No meshlets: the mesh has no such layers. */
    float kept_edge;
    uint kept_meshlets;
    GPU_POINTER(uvec4) edges; /* each a mesh_edge, once a view has had edges */
    uint edge_count, unused;
};

GPU_ALIGNED_ARRAY(gpu_transform, 16)
GPU_ALIGNED_ARRAY(gpu_object, 16)
GPU_ALIGNED_ARRAY(gpu_mesh, 16)

/* The records of a table at a temporal view's last draw, where they have changed since. */
GPU_STRUCT(gpu_table_history) {
    GPU_POINTER(uvec4)
    records;                  /* the first is only the count of the rest: see keep_previous.comp */
    GPU_POINTER(uvec2) marks; /* by index: the period of its last change, and its record here */
    uint limit;               /* of the marks; zero if nothing has changed */
    uint period;              /* rises with each draw */
};

/* The indices of the objects, lights or billboards, sorted by world. Null: all are in world 0. */
GPU_STRUCT(gpu_members) {
    GPU_POINTER(uint) indices;
    uint shared_count; /* those of world 0, which come first */
    uint unused;
};

/* What a view sees of them: `count` in all, the shared ones and then its world's from `first`. */
GPU_STRUCT(gpu_member_range) {
    uint first, count;
};

#ifndef VULKAN
_Static_assert(sizeof(gpu_transform) == 64, "a table record");
_Static_assert(sizeof(gpu_object) == 32, "a table record");
_Static_assert(sizeof(gpu_mesh) == 192, "a table record");
#endif

#endif
