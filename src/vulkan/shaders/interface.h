/* What the CPU and the shaders share. Both C and GLSL compile this file.
 *
 * Spaces. Object: a mesh's own. Relative: the world's axes, with the eye at the origin. Lens: z is
 * metres ahead, and x / z and y / z are pixels right of and below the view's middle (x and y
 * themselves when orthographic).
 *
 * Nearness is 1 / z, or -z when orthographic: either way it is linear across the screen. A depth is
 * a nearness as a uint that sorts the same way. A key is a depth above an id, and zero is nothing.
 * An id is a slot above a triangle of that slot's meshlet. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_H

#include "geometry/layout.h"
#include "geometry/terrain_layout.h"
#include "vulkan/shaders/blend_interface.h"

#define FRAME_SET 0
#define TEXTURE_SET 1
#define SAMPLER_BINDING 0
#define IMAGE_BINDING 1
#define SAMPLER_DESCRIPTORS 108u  /* every dio_sampler */
#define IMAGE_DESCRIPTORS 131072u /* each texture as given, and premultiplied */

#define SMALL_GROUP 64u
#define LARGE_GROUP 256u
#define GROUPS_IN_ROW 64u /* of a dispatch that the GPU sizes */
#define TILE_SIZE 16u     /* pixels along the side of a large group */

/* Shaders are compiled for the features that the scene uses. */
#define FEATURE_CUTOUTS 1u
#define FEATURE_MAPS 2u
#define FEATURE_LIGHTS 4u
#define FEATURE_TERRAIN 8u
#define FEATURE_MATERIAL_LAYERS 0x10u
#define FEATURE_BLENDED_MESHES 0x20u /* lines and points too */
#define FEATURE_BILLBOARDS 0x40u
#define FEATURE_SHAPES 0x80u
#define FEATURE_GRID 0x100u
#define FEATURES_OF_CORNERS FEATURE_TERRAIN
#define FEATURES_OF_SHADING                                                                        \
    (FEATURES_OF_CORNERS | FEATURE_MAPS | FEATURE_LIGHTS | FEATURE_MATERIAL_LAYERS)
#define FEATURES_OF_BLENDING (FEATURE_BLENDED_MESHES | FEATURE_BILLBOARDS | FEATURE_SHAPES)

#define PHASE_EARLY 0u
#define PHASE_LATE 1u

#define GUARD_BAND 8192u /* pixels from the view's middle that a snapped corner may lie */
#define MAX_BLOCK 64u    /* pixels across that 32-bit edge functions can step */
#define LARGE_TRIANGLE_CAPACITY (1u << 18)
#define MAX_SLOTS (1u << (32u - MESHLET_TRIANGLE_BITS))
#define DETAIL_STEPS 4u
#define MAX_PYRAMID_LEVELS 18u
#define PYRAMID_LEVELS_AT_ONCE 6u

/* Records of the scene's tables are a multiple of 16 bytes. */

/* World from object. The origin is a double, split in two floats. */
GPU_STRUCT(gpu_placement) {
    vec3 origin_high, origin_low;
    vec3 axis_x, axis_y, axis_z;
    uint unused;
};

GPU_STRUCT(gpu_object) {
    uint mesh; /* zero: not drawn */
    uint material;
    uint generation;
    uint unused;
};

GPU_ARRAY(float)
GPU_ALIGNED_ARRAY(gpu_terrain, 16)
GPU_ARRAY(gpu_level)
GPU_ARRAY(gpu_detail_group)
GPU_ALIGNED_ARRAY(gpu_meshlet, 16)
GPU_ALIGNED_ARRAY(gpu_corner, 16)
GPU_ALIGNED_ARRAY(gpu_vertex, 16)
GPU_ALIGNED_ARRAY(gpu_vertex_extra, 16)

#define MESH_NORMALS 1u
#define MESH_TANGENTS 2u
#define MESH_EXTRAS 4u
#define MESH_TERRAIN 8u /* its corners are a gpu_terrain, then the heights */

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
    GPU_POINTER(gpu_detail_group) groups;
    uint topology;
    uint unused;
};

GPU_STRUCT(gpu_map) {
    vec2 u_axis, v_axis, offset;
    uint image;
    uint sampler_and_set; /* the sampler's descriptor above one bit for the coordinates */
};

#define MAP_COLOR 0u
#define MAP_METAL_ROUGH 1u
#define MAP_NORMAL 2u
#define MAP_OCCLUSION 3u
#define MAP_EMISSIVE 4u
#define MAP_LAYER_MASK 5u
#define MAP_COUNT 6u

/* The bits below these say which maps there are. */
#define MATERIAL_CUTOUT 0x100u
#define MATERIAL_BLENDED 0x200u
#define MATERIAL_DOUBLE_SIDED 0x400u
#define MATERIAL_UNLIT 0x800u

GPU_STRUCT(gpu_material) {
    vec4 color;
    vec3 emissive;
    uint flags;
    float metallic, roughness, normal_scale, occlusion_strength;
    gpu_map maps[MAP_COUNT];
    float alpha_cutoff;
    uint unused[3];
    uvec4 layers;
};

GPU_STRUCT(gpu_light) {
    vec3 position_high, position_low;
    vec3 direction;
    vec3 intensity;                /* zero when removed */
    float inverse_range;           /* negative for a directional light */
    float cone_scale, cone_offset; /* turn the cosine from the axis into a fade */
    uint unused;
};

/* A list that shaders append to, and the size of the dispatch that will read it. */
GPU_STRUCT(gpu_list) {
    uint64_t tally; /* entries in the low half; the work that they stand for in the high half */
    uint groups[3];
    uint unused[3];
};

GPU_STRUCT(gpu_counters) {
    gpu_list deferred_objects, deferred_meshlets;
    gpu_list expansions[2], draws[2], large_triangles[2]; /* by phase */
    gpu_list blended_meshlets;
    uvec4 hardware_draws[2];
    uint64_t triangles_drawn;
    uint objects_drawn[2];
    uint detail_step;  /* above zero if the slots ran short */
    uint slots_wanted; /* at step zero */
    uint blend_entries;
    uint billboards_drawn, shapes_drawn;
    uint nearest_blended, farthest_blended; /* depths, to spread a later frame's ranks over */
    uint unused;
};

GPU_STRUCT(gpu_choice) {
    uint levels; /* see choice.glsl */
    uint first_slot;
};

/* An object whose meshlets are to be tested one by one. */
GPU_STRUCT(gpu_expansion) {
    uint object;
    uint first_work;
};

GPU_STRUCT(gpu_slot) {
    uint object;
    uint meshlet;
};

/* Snapped to 1/256 pixel with pixel centres at whole pixels, and clockwise on the screen. */
GPU_STRUCT(gpu_triangle) {
    ivec2 a, b, c;
    vec3 nearness;
    uint id;
    uint cutout;
    uint first_block; /* in the list of large triangles */
};

GPU_STRUCT(gpu_lens) {
    vec3 eye_high, eye_low;
    vec3 right, down, forward;
    float scale; /* pixels per metre */
    vec2 middle; /* where the view axis lands, with pixel centres at whole numbers */
    float near_clip;
    uint far_depth;
    uint orthographic;
    uint unused;
};

GPU_ALIGNED_ARRAY(uint64_t, 8)
GPU_ALIGNED_ARRAY(uvec4, 16)
GPU_ALIGNED_ARRAY(vec4, 16)
GPU_ALIGNED_ARRAY(gpu_placement, 16)
GPU_ALIGNED_ARRAY(gpu_object, 16)
GPU_ALIGNED_ARRAY(gpu_mesh, 16)
GPU_ALIGNED_ARRAY(gpu_material, 16)
GPU_ALIGNED_ARRAY(gpu_light, 16)
GPU_ALIGNED_ARRAY(gpu_list, 16)
GPU_ALIGNED_ARRAY(gpu_counters, 16)
GPU_ALIGNED_ARRAY(gpu_choice, 8)
GPU_ALIGNED_ARRAY(gpu_expansion, 8)
GPU_ALIGNED_ARRAY(gpu_slot, 8)
GPU_ALIGNED_ARRAY(gpu_triangle, 16)

#define TONEMAP_NEUTRAL 0u
#define TONEMAP_ACES 1u

#define FRAME_CULL_FRUSTUM 1u
#define FRAME_CULL_HIDDEN 2u
#define FRAME_HAS_HISTORY 4u
#define FRAME_HARDWARE_RASTER 8u
#define FRAME_SKY 16u
#define FRAME_HAS_OBJECTS 32u /* else nothing has cleared the keys or written the light */

/* One sample of one view. */
GPU_STRUCT(gpu_frame) {
    vec4 background;    /* premultiplied; used without FRAME_SKY */
    vec4 detail_errors; /* metres allowed per metre of distance, by detail step */
    gpu_lens lens;
    gpu_lens previous_lens; /* that the pyramid was built with */

    GPU_POINTER(gpu_placement) placements;
    GPU_POINTER(gpu_object) objects;
    GPU_POINTER(gpu_mesh) meshes;
    GPU_POINTER(gpu_material) materials;
    GPU_POINTER(gpu_light) lights;

    GPU_POINTER(gpu_counters) counters;
    GPU_POINTER(gpu_choice) choices; /* by object */
    GPU_POINTER(uvec4) group_slots;  /* by large group of objects: counts, then its first slot */
    GPU_POINTER(uint) deferred_objects;
    GPU_POINTER(gpu_expansion) expansions;
    GPU_POINTER(gpu_slot) slots;
    GPU_POINTER(uint) draws; /* slots; the blended ones run back from the end */
    GPU_POINTER(uint) deferred_meshlets;
    GPU_POINTER(gpu_triangle) large_triangles;

    GPU_POINTER(uint64_t) keys; /* the visibility buffer */
    GPU_POINTER(uint) pyramid;  /* farthest depths; level 0 is half the view's size */
    GPU_POINTER(uvec2) light;   /* exposed, as half floats */
    GPU_POINTER(vec4) sums;
    GPU_POINTER(uint) picture;

    int64_t time; /* in ticks */
    gpu_blending blending;
    gpu_grid grid;

    ivec2 size;
    uint flags;
    uint object_limit, light_limit, slot_capacity;
    uint large_span;
    float clip_reach; /* pixels from the middle that triangles are clipped to */
    uint pyramid_offsets[MAX_PYRAMID_LEVELS];

    vec3 world_up;
    vec3 to_sun, sun;
    vec3 zenith, horizon, ground;
    float exposure;
    float texture_footprint; /* of a sample, in pixels */
    uint tonemap;
    uint sample_index, sample_count;
};

GPU_STRUCT(gpu_scatter) {
    GPU_POINTER(uvec4) records;
    GPU_POINTER(uint) indices;
    GPU_POINTER(uvec4) table;
    uint quads_each, quad_count;
};

GPU_STRUCT(gpu_export) {
    GPU_POINTER(uint64_t) keys;
    GPU_POINTER(gpu_slot) slots;
    GPU_POINTER(uint) destination;
    uint first, count;
    uint ids; /* or else depth */
    uint first_billboard_id;
    uint orthographic;
};

#ifndef VULKAN
_Static_assert(sizeof(gpu_placement) == 64, "a table record");
_Static_assert(sizeof(gpu_object) == 16, "a table record");
_Static_assert(sizeof(gpu_mesh) == 96, "a table record");
_Static_assert(sizeof(gpu_material) == 272, "a table record");
_Static_assert(sizeof(gpu_light) == 64, "a table record");
_Static_assert(sizeof(gpu_list) == 32, "shaders step through lists by address");
_Static_assert(sizeof(gpu_triangle) == 48, "read 16 bytes at a time");
_Static_assert(sizeof(gpu_lens) % 8 == 0, "addresses follow it");
#endif

#endif
