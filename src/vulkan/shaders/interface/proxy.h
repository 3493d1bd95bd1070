/* The proxy scene: a lone view's world as coarse triangles in one BVH, for its rays to meet. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_PROXY_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_PROXY_H

#include "vulkan/shaders/interface/lists.h"

#define PROXY_ROUNDS 6u /* each allows more error, if the one before took too many triangles */
#define RADIX 256u
#define TIE_PASSES 2u /* of the sort, before those on the key */
#define SORT_PASSES 6u

/* A triangle's flags have its opacity in the low byte, and a hash in the high half. */
#define TRIANGLE_NO_SHADOW 0x100u
#define TRIANGLE_GLOWS 0x200u
#define TRIANGLE_IS_EMITTER 0x400u
#define TRIANGLE_CUTOUT 0x800u
#define TRIANGLE_UNLIT 0x1000u
#define TRIANGLE_CUTTABLE 0x2000u

#define BVH_LEAF 0x20000u /* and a triangle's number */
#define BVH_NONE 0xFFFFFFFFu

/* Counterclockwise from the front. Colours are means over it, with a shared exponent. */
GPU_STRUCT(gpu_proxy_triangle) {
    vec3 corner;
    uint flags;
    vec3 first_side;
    uint albedo;
    vec3 second_side;
    uint emission;
};

/* Its colour map, which only reflections read. */
GPU_STRUCT(gpu_proxy_map) {
    vec2 corner, first_side, second_side;
    uint factor;
    uint image; /* 17 bits, or zero; then 7 of the sampler, and 8 of the alpha cutoff */
};

GPU_STRUCT(gpu_bvh_child) {
    vec3 low;
    uint node;
    vec3 high;
    uint unused;
};

/* Up to four boxes, with a byte of each word for each. Their faces are counted from `origin`, in
 * 256ths of `size`. A missing child's box is inside out. */
GPU_STRUCT(gpu_bvh_node) {
    vec3 origin;
    uint unused;
    uvec3 low;
    uint size_xy; /* the high halves of floats */
    uvec3 high;
    float size_z;
    uvec4 children;
};

GPU_STRUCT(gpu_proxy_object) {
    uint object, level, first_work;
};

GPU_STRUCT(gpu_proxy_meshlet) {
    uint object, meshlet, first_triangle;
};

/* Empty at the start of each build. The work of a list of meshlets is their triangles. */
GPU_STRUCT(gpu_proxy_counters) {
    gpu_list objects[PROXY_ROUNDS], meshlets[PROXY_ROUNDS];
    uint reach[PROXY_ROUNDS]; /* a float: how far from the origin the meshlets lie */
    uint emitter_count, first_round;
};

/* The outcome of the last build. Emitters are the last of the sorted triangles. */
GPU_STRUCT(gpu_proxy_state) {
    uint root;
    uint triangle_count, emitter_count;
    float error; /* as a share of the view scale */
    uint last_round;
};

GPU_ALIGNED_ARRAY(gpu_proxy_triangle, 16)
GPU_ALIGNED_ARRAY(gpu_proxy_map, 16)
GPU_ALIGNED_ARRAY(gpu_bvh_child, 16)
GPU_ALIGNED_ARRAY(gpu_bvh_node, 16)
GPU_ARRAY(gpu_proxy_object)
GPU_ARRAY(gpu_proxy_meshlet)
GPU_ALIGNED_ARRAY(gpu_proxy_counters, 16)
GPU_ARRAY(gpu_proxy_state)

/* X(NAME, type, member, lifetime), as for VIEW_BUFFERS. */
#define PROXY_BUFFERS(X)                                                                           \
    X(PROXY_STATE, gpu_proxy_state, state, KEPT)                                                   \
    X(PROXY_TRIANGLES, gpu_proxy_triangle, triangles, KEPT)                                        \
    X(PROXY_MAPS, gpu_proxy_map, maps, KEPT)                                                       \
    X(BVH_NODES, gpu_bvh_node, nodes, KEPT)                                                        \
    /* Two for each node of the binary tree that those are made from. */                           \
    X(BVH_CHILDREN, gpu_bvh_child, children, SCRATCH)                                              \
    /* Keys and triangles. Passes go from one to the other, and end in the first. */               \
    X(SORTED, uvec2, sorted, KEPT)                                                                 \
    X(HALF_SORTED, uvec2, half_sorted, SCRATCH)                                                    \
    /* How many keys have each digit: in all, and in each group's part. */                         \
    X(DIGIT_TOTALS, uint, digit_totals, SCRATCH)                                                   \
    X(DIGIT_COUNTS, uint, digit_counts, SCRATCH)                                                   \
    /* For each node, one more than the far end of the first child that reached it. */             \
    X(BVH_ARRIVALS, uint, arrivals, SCRATCH)                                                       \
    X(PROXY_COUNTERS, gpu_proxy_counters, counters, SCRATCH)                                       \
    X(PROXY_OBJECTS, gpu_proxy_object, objects, SCRATCH)                                           \
    X(PROXY_MESHLETS, gpu_proxy_meshlet, meshlets, SCRATCH)

GPU_STRUCT(gpu_proxy) {
    PROXY_BUFFERS(BUFFER_POINTER)
    vec3 origin;       /* in relative space. It was the centre of the view scale at the build */
    float least_scale; /* likewise */
    uint triangle_capacity, meshlet_capacity;
};

#endif
