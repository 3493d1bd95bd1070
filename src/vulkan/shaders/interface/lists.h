/* What culling and rasterising pass from one dispatch to the next. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_LISTS_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_LISTS_H

#include "geometry/layout.h"
#include "vulkan/shaders/interface/basics.h"

#define PHASE_EARLY 0u
#define PHASE_LATE 1u

#define GUARD_BAND 8192u /* pixels from the view's middle that a snapped corner may lie */
#define MAX_BLOCK 64u    /* pixels across that 32-bit edge functions can step */
#define MAX_MESHLET_INSTANCES (1u << (32u - MESHLET_TRIANGLE_BITS))
#define LOD_STEPS 4u
#define OVERLAP_BINS 16u
#define OVERLAP_BUDGET (1u << 18) /* meshlets with triangles under a pixel: see clearance.glsl */
#define MAX_HIZ_LEVELS 18u
#define HIZ_LEVELS_AT_ONCE 6u

/* What a tile has to blend: see list_tiles.comp. */
#define TILE_OF_ANYTHING 0u
#define TILE_OF_BILLBOARDS 1u
#define TILE_OF_NOTHING 2u
#define TILE_KINDS 3u /* or, for a job, every tile */
#define TILE_LOADS 8u
#define CELL_WORDS 3u /* see cell_mask */

/* A list that shaders append to, and the size of the dispatch that will read it. */
GPU_STRUCT(gpu_list) {
    uint64_t
        packed_count; /* entries in the low half; the work that they stand for in the high half */
    uint groups[3];
    uint unused[3];
};

GPU_STRUCT(gpu_counters) {
    gpu_list deferred_objects, deferred_meshlets;
    gpu_list expansions[2], draws[2], large_triangles[2]; /* by phase */
    gpu_list blended_meshlets, exact_poses, edge_objects;
    gpu_list tiles[TILE_KINDS];
    uvec4 hardware_draws[2];
    uvec4 caster_bounds; /* see bound_casters.comp */
    uint64_t triangles_drawn;
    uint64_t exact_words;      /* wanted by poses that do not mix */
    uint64_t tiles_covered[2]; /* by other billboards, then by upright ones */
    uint64_t overlap_meshlets[OVERLAP_BINS];
    uint objects_drawn[2];
    uint lod_step;         /* above zero if the meshlet instances ran short */
    uint instances_wanted; /* at step zero */
    uint blend_entries;
    uint billboards_drawn, shapes_drawn;
    uint nearest_blended, farthest_blended; /* depths, to spread a later frame's ranks over */
    uint mixed_words;
    uint nearest_receiver, farthest_receiver; /* depths that a batch's cascades must cover */
    uint is_adapting;     /* automatic exposure or indirect light has further to go */
    uint casters_wanted;  /* entries, of either list that shadow pages are drawn from */
    uint casters_dropped; /* one was too short, so the cached pages are not all right */
    uint pages_drawn;
    int log_scale_sum; /* of the view scale, in sixteenths, over the samples of indirect light */
    uint scale_count;
    uint unused[2];
};

#define COUNTERS_SIZE 736u

/* The LOD of one of the view's objects. */
GPU_STRUCT(gpu_choice) {
    uint levels; /* see lod_choice.glsl */
    uint first_instance;
};

/* An object whose meshlets are to be tested one by one. */
GPU_STRUCT(gpu_expansion) {
    uint member; /* its number among the view's objects */
    uint first_work;
};

/* One meshlet of one object. */
GPU_STRUCT(gpu_meshlet_instance) {
    uint object;
    uint meshlet;
};

/* Snapped to 1/256 pixel with pixel centres at whole pixels, and clockwise on the screen. */
GPU_STRUCT(gpu_triangle) {
    ivec2 a, b, c;
    vec3 nearness;
    uint id;
    uint flags;       /* its object's MATERIAL_ flags */
    uint first_block; /* in the list of large triangles */
};

GPU_ALIGNED_ARRAY(gpu_list, 16)
GPU_ALIGNED_ARRAY(gpu_counters, 16)
GPU_ALIGNED_ARRAY(gpu_choice, 8)
GPU_ALIGNED_ARRAY(gpu_expansion, 8)
GPU_ALIGNED_ARRAY(gpu_meshlet_instance, 8)
GPU_ALIGNED_ARRAY(gpu_triangle, 16)

#ifndef VULKAN
_Static_assert(sizeof(gpu_list) == 32, "shaders step through lists by address");
_Static_assert(sizeof(gpu_counters) == COUNTERS_SIZE && COUNTERS_SIZE % 16 == 0 &&
                   COUNTERS_SIZE <= 16 * SMALL_GROUP,
               "a group copies it, 16 bytes to a thread");
_Static_assert(sizeof(gpu_triangle) == 48, "read 16 bytes at a time");
#endif

#endif
