/* A lone view's virtual shadow maps.
 *
 * A directional light has a clipmap: a map for each texel size that is a power of two, each a
 * window on a grid that is fixed to the world. Any other light has a cube with mipmaps. Maps are
 * cut into pages, and a table says where in the view's pool each page lies. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_SHADOW_PAGES_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_SHADOW_PAGES_H

#include "vulkan/shaders/interface/shadows.h"

#define PAGE_BITS 6
#define PAGE_SIZE 64        /* texels along a side */
#define MAP_PAGES 64        /* along a side of the largest map */
#define CLIPMAP_LEVELS 32u  /* a level's map has its exponent's low bits for a number */
#define CUBE_MIPS 7u        /* the first has one page to a face */
#define MAPS_IN_SOURCE 42u  /* at most */
#define MOST_PAGES 16384u   /* in a pool. Page 0 is always empty */
#define MARKING_ROUNDS 5u   /* each asks for coarser pages, if the last did not fit the pool */
#define MARKED_TILE 32u     /* pixels along a side of what one group marks for */
#define MOST_CHANGES 65536u /* past this many, all pages are drawn again */
#define NEW_PAGE 0x80000000u

#define CLIPMAP_ENTRIES (CLIPMAP_LEVELS * MAP_PAGES * MAP_PAGES)
#define CUBE_ENTRIES(mips) (2u * ((1u << 2u * (mips)) - 1u))

/* The pages of one kind of map are drawn together. */
#define MAPS_ORTHOGRAPHIC 0u
#define MAPS_PERSPECTIVE 1u

/* From relative space to a map's texels. */
GPU_STRUCT(gpu_shadow_projection) {
    vec3 origin;
    float focal;
    vec3 right;
    float middle;
    vec3 down;
    float range; /* zero if it is orthographic */
    vec3 forward;
    int size;
};

GPU_STRUCT(gpu_clipmap_level) {
    vec3 origin;
    uint tag;
    ivec2 first_page; /* of the window, on the grid */
    uint unused[2];
};

/* A page of the pool. */
GPU_STRUCT(gpu_page) {
    uint entry;
    uint source_and_map;
    uint tag;  /* a hash of where it was drawn from; zero once a caster in it has changed */
    uint used; /* the stamp of the last round that marked it */
};

/* A page that is to be drawn. */
GPU_STRUCT(gpu_dirty_page) {
    uint source_and_map;
    uint place;  /* its column and row in the map, 16 bits each */
    uint number; /* in the pool; or NEW_PAGE, and its number among those that need a free one */
    uint unused;
};

/* A map that has such pages. */
GPU_STRUCT(gpu_dirty_map) {
    gpu_shadow_projection projection;
    ivec2 low, high; /* the pages that bound them */
    ivec2 first_page;
    uint first_entry, unused;
    uint64_t rows[MAP_PAGES]; /* a bit for each */
};

/* An object that is to be drawn into a dirty map. */
GPU_STRUCT(gpu_caster) {
    uint object;
    uint map_and_level;
    uint first_work;
};

/* Zero when the cache is empty. */
GPU_STRUCT(gpu_paging_state) {
    uint first_round;
    uint busy_draws; /* in a row, that drew more pages than a moving view can afford */
    uint hand;       /* where the search for free pages goes on from */
    uint casters_wanted, casters_dropped; /* see gpu_counters */
};

/* Zero at the start of each sample. */
GPU_STRUCT(gpu_paging_counters) {
    uint marked[MARKING_ROUNDS], dirty[MARKING_ROUNDS], missing[MARKING_ROUNDS];
    uint round; /* the one that counts */
    uint free_count;
    uint dirty_maps[2]; /* by kind */
    uint changes;
};

GPU_ALIGNED_ARRAY(gpu_clipmap_level, 16)
GPU_ALIGNED_ARRAY(gpu_page, 16)
GPU_ALIGNED_ARRAY(gpu_dirty_page, 16)
GPU_ALIGNED_ARRAY(gpu_dirty_map, 16)
GPU_ARRAY(gpu_caster)
GPU_ARRAY(gpu_paging_state)
GPU_ARRAY(gpu_paging_counters)

/* X(NAME, type, member, lifetime), as for VIEW_BUFFERS. */
#define PAGING_BUFFERS(X)                                                                          \
    /* By entry: a page of the pool, and the stamp of the last round that marked it. */            \
    X(PAGE_TABLE, uint, table, KEPT)                                                               \
    X(PAGE_MARKS, uint, marks, KEPT)                                                               \
    X(PAGING_STATE, gpu_paging_state, state, KEPT)                                                 \
    X(PAGES, gpu_page, pages, KEPT)                                                                \
    X(PAGE_DEPTHS, uint, depths, KEPT)                                                             \
    /* For each of the view's objects, then of its billboards, as it last cast shadows: a sphere   \
     * in the world, and a hash of all that they depend on. Zero: it casts none. */                \
    X(CASTER_SPHERES, vec4, spheres, KEPT)                                                         \
    X(CASTER_TAGS, uint, caster_tags, KEPT)                                                        \
    X(CHANGED_SPHERES, vec4, changed_spheres, SCRATCH)                                             \
    X(CLIPMAP_WINDOWS, gpu_clipmap_level, levels, SCRATCH)                                         \
    X(PAGING_COUNTERS, gpu_paging_counters, counters, SCRATCH)                                     \
    X(DIRTY_PAGES, gpu_dirty_page, dirty_pages, SCRATCH)                                           \
    X(FREE_PAGES, uint, free_pages, SCRATCH)                                                       \
    X(DIRTY_MAPS, gpu_dirty_map, dirty_maps, SCRATCH)                                              \
    /* By source and map: one more than its number among the dirty ones, or zero. */               \
    X(MAP_SLOTS, uint, map_slots, SCRATCH)                                                         \
    X(CASTERS, gpu_caster, casters, SCRATCH)

GPU_STRUCT(gpu_paging) {
    PAGING_BUFFERS(BUFFER_POINTER)
    uint page_count, stamp;
    uint clipmap_count, sun_count; /* the suns' come first in the table, and all before the cubes */
    uint cube_count, cube_mips;
    float cube_coarseness; /* pixels across a cube's texel */
    int finest_level;      /* of the clipmaps */
    uint first_billboard, sphere_count;
    uint first_perspective_slot; /* among the dirty maps */
    uint caster_capacity;
    uint unused;
    float sample_size; /* see frame_sample_size */
};

#endif
