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

GPU_ARRAY(uint)
GPU_ARRAY(float)
GPU_ALIGNED_ARRAY(uint64_t, 8)
GPU_ALIGNED_ARRAY(uvec2, 8)
GPU_ALIGNED_ARRAY(vec4, 16)

/* Time is counted in ticks of 2^-23 s, and rates in 2^-40 cycles a second. */
#define TICK_BITS 23
#define RATE_BITS 40

#include "vulkan/shaders/blend_interface.h"
#include "vulkan/shaders/material_interface.h"
#include "vulkan/shaders/pose_interface.h"

#define FRAME_SET 0
#define TEXTURE_SET 1
#define ARGUMENT_OFFSET 8 /* among the push constants */
#define SAMPLER_BINDING 0
#define IMAGE_BINDING 1
#define SAMPLER_DESCRIPTORS 108u  /* every dio_sampler */
#define IMAGE_DESCRIPTORS 131072u /* each texture as given, and premultiplied */

#define SMALL_GROUP 64u
#define LARGE_GROUP 256u
#define GROUPS_IN_ROW 64u   /* of a dispatch that the GPU sizes */
#define CPU_PIXELS_EACH 32u /* that one thread shades */
#define TILE_SIZE 16u       /* pixels along the side of a large group */

/* Shaders are compiled for the features that the scene uses. */
#define FEATURE_CUTOUTS (1u << 0)
#define FEATURE_MAPS (1u << 1)
#define FEATURE_LIGHTS (1u << 2)
#define FEATURE_TERRAIN (1u << 3)
#define FEATURE_MATERIAL_LAYERS (1u << 4)
#define FEATURE_BLENDED_MESHES (1u << 5) /* lines and points too */
#define FEATURE_BILLBOARDS (1u << 6)
#define FEATURE_LIT_SPRITES (1u << 7)
#define FEATURE_SHAPES (1u << 8)
#define FEATURE_SKINS (1u << 9)
#define FEATURE_MORPHS (1u << 10)
#define FEATURE_SOCKETS (1u << 11)
#define FEATURE_OVERRIDES (1u << 12)
#define FEATURE_EFFECTS (1u << 13) /* rim light and dissolving */
#define FEATURE_OUTLINES (1u << 14)
#define FEATURE_UNPICKABLE (1u << 15)
#define FEATURE_SPECULAR (1u << 16)
#define FEATURE_CLEARCOAT (1u << 17)
#define FEATURE_SHEEN (1u << 18)
#define FEATURE_TRANSMISSION (1u << 19)
#define FEATURE_IRIDESCENCE (1u << 20)
#define FEATURE_ANISOTROPY (1u << 21)
#define FEATURE_PANORAMA (1u << 22)
#define FEATURE_SHADOW_CATCHERS (1u << 23)
/* The rest come from the view. */
#define FEATURE_GRID (1u << 24)
#define FEATURE_INSPECTION (1u << 25) /* any mode but shaded */
#define FEATURE_SHADOWS (1u << 26)
#define FEATURE_CASTING (1u << 27) /* while drawing a shadow map */
#define FEATURE_TEMPORAL (1u << 28)
#define FEATURE_AVERAGING (1u << 29)    /* more than one sample */
#define FEATURE_NOTHING_OVER (1u << 30) /* what is opaque, so shade.comp composes the sample */
#define FEATURE_ON_CPU (1u << 31)       /* the same results, in ways that suit one */

#define FEATURES_OF_DEFORMING (FEATURE_SKINS | FEATURE_MORPHS)
#define FEATURES_OF_CORNERS (FEATURE_TERRAIN | FEATURES_OF_DEFORMING | FEATURE_SOCKETS)
#define FEATURES_OF_LIGHTING (FEATURE_LIGHTS | FEATURE_PANORAMA | FEATURE_SHADOWS)
#define FEATURES_OF_FINISHES                                                                       \
    (FEATURE_SPECULAR | FEATURE_CLEARCOAT | FEATURE_SHEEN | FEATURE_IRIDESCENCE |                  \
     FEATURE_ANISOTROPY)
#define FEATURES_OF_SHADING                                                                        \
    (FEATURES_OF_CORNERS | FEATURES_OF_LIGHTING | FEATURES_OF_FINISHES | FEATURE_MAPS |            \
     FEATURE_MATERIAL_LAYERS | FEATURE_OVERRIDES | FEATURE_EFFECTS | FEATURE_INSPECTION)
#define FEATURES_OF_LAYER (FEATURE_BLENDED_MESHES | FEATURE_BILLBOARDS) /* see temporal.glsl */
#define FEATURES_OF_BLENDING (FEATURES_OF_LAYER | FEATURE_SHAPES)

/* For the leaner builds of shaders: see CMakeLists.txt. */
#define FEATURES_RARE                                                                              \
    (FEATURES_OF_FINISHES | FEATURE_EFFECTS | FEATURE_INSPECTION | FEATURE_TRANSMISSION |          \
     FEATURE_SHADOW_CATCHERS | FEATURE_MATERIAL_LAYERS | FEATURE_MORPHS)

#define PHASE_EARLY 0u
#define PHASE_LATE 1u

#define GUARD_BAND 8192u /* pixels from the view's middle that a snapped corner may lie */
#define MAX_BLOCK 64u    /* pixels across that 32-bit edge functions can step */
#define LARGE_TRIANGLE_CAPACITY (1u << 18)
#define MAX_SLOTS (1u << (32u - MESHLET_TRIANGLE_BITS))
#define DETAIL_STEPS 4u
#define LAYER_BINS 16u
#define LAYER_BUDGET (1u << 18) /* meshlets with triangles under a pixel: see clearance.glsl */
#define MAX_PYRAMID_LEVELS 18u
#define PYRAMID_LEVELS_AT_ONCE 6u

/* Records of the scene's tables are a multiple of 16 bytes. */

/* World from object. The origin is a double, split in two floats. With a socket it is
 * joint from object instead, and origin_low.x is the joint's number. */
GPU_STRUCT(gpu_placement) {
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
    uint unused[2];
};

GPU_ALIGNED_ARRAY(gpu_terrain, 16)
GPU_ARRAY(gpu_level)
GPU_ARRAY(gpu_detail_group)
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
#define MESH_ALL_LAYERED 0x80u /* every object that uses it has close layers */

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
    GPU_POINTER(uint) source_triangles;
    GPU_POINTER(gpu_influences) influences;
    GPU_POINTER(gpu_joint_box) joint_boxes;
    GPU_POINTER(gpu_morph_offset) morph_offsets;
    GPU_POINTER(float) morph_reaches;
    uint influence_sets, joint_box_count, target_count, vertex_count;
    uint topology;
    vec3 own_center; /* of the mesh as given, whatever its detail levels reach to */
    float own_size;
    uint edition; /* of the store, when it last changed */
    /* Of the coarsest level that keeps close layers apart: the length of a usual edge, and how many
     * meshlets it takes. No meshlets: the mesh has no such layers. */
    float kept_edge;
    uint kept_meshlets;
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
    gpu_list blended_meshlets, exact_poses;
    uvec4 hardware_draws[2];
    uint64_t triangles_drawn;
    uint64_t exact_quads;      /* wanted by poses that do not mix */
    uint64_t tiles_covered[2]; /* by other billboards, then by upright ones */
    uint64_t layer_meshlets[LAYER_BINS];
    uint objects_drawn[2];
    uint detail_step;  /* above zero if the slots ran short */
    uint slots_wanted; /* at step zero, by the view or any of its shadow maps */
    uint blend_entries;
    uint billboards_drawn, shapes_drawn;
    uint nearest_blended, farthest_blended; /* depths, to spread a later frame's ranks over */
    uint mixed_quads;
    uint nearest_receiver, farthest_receiver; /* depths that shadows must cover */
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
    uint flags;       /* its object's MATERIAL_ flags */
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

#include "vulkan/shaders/light_interface.h"

GPU_ALIGNED_ARRAY(uvec4, 16)
GPU_ALIGNED_ARRAY(gpu_placement, 16)
GPU_ALIGNED_ARRAY(gpu_object, 16)
GPU_ALIGNED_ARRAY(gpu_mesh, 16)
GPU_ALIGNED_ARRAY(gpu_list, 16)
GPU_ALIGNED_ARRAY(gpu_counters, 16)
GPU_ALIGNED_ARRAY(gpu_choice, 8)
GPU_ALIGNED_ARRAY(gpu_expansion, 8)
GPU_ALIGNED_ARRAY(gpu_slot, 8)
GPU_ALIGNED_ARRAY(gpu_triangle, 16)

/* The records of a table at a temporal view's last draw, where they have changed since. */
GPU_STRUCT(gpu_moves) {
    GPU_POINTER(uvec4) records; /* the first is only the tally of the rest: see remember.comp */
    GPU_POINTER(uvec2) marks;   /* by index: the period of its last change, and its record here */
    uint limit;                 /* of the marks; zero if nothing has changed */
    uint period;                /* rises with each draw */
};

#define HISTORY_PLANES 2u /* for each layer: its colours, then its notes */

#define MODE_WIREFRAME 1u
#define MODE_NORMALS 2u
#define MODE_IDS 3u
#define MODE_DEPTH 4u
#define MODE_DETAIL 5u
#define MODE_OVERDRAW 6u

/* The alpha of a pixel's light where it hides an outlined object. Otherwise 1, or 0 if empty. */
#define COVERS_OUTLINED 2.0f

#define TONEMAP_NEUTRAL 0u
#define TONEMAP_ACES 1u

#define FRAME_CULL_FRUSTUM 0x1u
#define FRAME_CULL_HIDDEN 0x2u
#define FRAME_CULL_BLENDED 0x4u
#define FRAME_HAS_PYRAMID 0x8u  /* from an earlier frame */
#define FRAME_IN_MOTION 0x10u   /* a temporal sample that is no part of a still */
#define FRAME_HAS_OBJECTS 0x20u /* else nothing has cleared the keys or written the light */
#define FRAME_HARDWARE_RASTER 0x40u
#define FRAME_SKY 0x80u
#define FRAME_AMBIENT_OCCLUSION 0x100u
#define FRAME_POST 0x200u /* post.comp finishes the sample */

#define BLUR_LEVELS 7u
#define BLUR_COMPOSED 0x100u /* rather than the opaque light */
#define BLUR_UPWARD 0x200u

/* One sample of one view. */
GPU_STRUCT(gpu_frame) {
    VANTAGE_FIELDS
    vec4 background;       /* premultiplied; used without FRAME_SKY */
    gpu_lens pyramid_lens; /* that it was built with */
    gpu_lens drawn_lens;   /* of the last draw */

    GPU_POINTER(gpu_placement) placements;
    GPU_POINTER(gpu_object) objects;
    GPU_POINTER(gpu_mesh) meshes;
    GPU_POINTER(gpu_material) materials;
    GPU_POINTER(gpu_light) lights;
    GPU_POINTER(gpu_override) overrides;
    GPU_POINTER(uint) layered_objects; /* a bit for each */
    gpu_moves placement_moves, billboard_moves;

    GPU_POINTER(gpu_counters) counters;
    GPU_POINTER(gpu_counters) report; /* the view's own counters, even while drawing a shadow map */
    GPU_POINTER(gpu_choice) choices;  /* by object */
    GPU_POINTER(uvec4) group_slots;   /* by large group of objects: counts, then its first slot */
    GPU_POINTER(uint) deferred_objects;
    GPU_POINTER(gpu_expansion) expansions;
    GPU_POINTER(gpu_slot) slots;
    GPU_POINTER(uint) draws; /* slots, as are the next two */
    GPU_POINTER(uint) blended_meshlets;
    GPU_POINTER(uint) deferred_meshlets;
    GPU_POINTER(gpu_triangle) large_triangles;
    GPU_POINTER(gpu_lamp) lamps;
    GPU_POINTER(uint) lamp_masks;

    /* For each pixel. Colours are premultiplied half floats. */
    GPU_POINTER(uint64_t) keys;         /* the visibility buffer */
    GPU_POINTER(uint64_t) pick_keys;    /* the same, or another without what is unpickable */
    GPU_POINTER(uint64_t) outline_keys; /* of outlined objects alone; or else counts of overdraw */
    GPU_POINTER(uvec2) light;           /* of opaque surfaces, exposed */
    GPU_POINTER(uvec2) composed;        /* with the sky and what is blended */
    GPU_POINTER(uvec2) overlay;         /* what comes out as given */
    GPU_POINTER(uint64_t) layer_keys;   /* see hand_on_layer in compose.glsl */
    GPU_POINTER(uvec4) backdrops;
    GPU_POINTER(uint64_t) history;
    GPU_POINTER(uint64_t) next_history;
    GPU_POINTER(vec4) sums;
    GPU_POINTER(uint) picture;

    /* From half the view's size down. */
    GPU_POINTER(uint) pyramid; /* farthest depths */
    GPU_POINTER(uvec2) blurs;
    GPU_POINTER(uint) ambient;

    int64_t time; /* in ticks */
    gpu_sky sky_light;
    gpu_shadows shadow_maps;
    gpu_posing posing;
    gpu_blending blending;
    gpu_grid grid;

    uint flags;
    uint light_limit, slot_capacity, layered_words;
    uint large_span;
    uint ample_groups; /* that keep the whole device busy */
    ivec2 viewport_middle;
    float clip_reach; /* pixels from the middle that triangles are clipped to */
    uint pyramid_offsets[MAX_PYRAMID_LEVELS];
    vec3 world_up;
    float exposure, bloom;
    float texture_footprint; /* of a sample, in pixels */
    float outline_width, pick_opacity;
    float focus; /* the distance to the camera's target */
    uint mode, tonemap;
    uint sample_index, sample_count;
    uint noise_seed;
    uint history_layers, past_layers; /* in next_history, and in history: zero if it has none */
    uint edition, drawn_edition;      /* of the store, now and at the last draw */
};

GPU_STRUCT(gpu_scatter) {
    GPU_POINTER(uvec4) records;
    GPU_POINTER(uint) indices;
    GPU_POINTER(uvec4) table;
    gpu_moves moves;
    uint quads_each, quad_count;
};

#define EXPORT_COLOR 0u
#define EXPORT_DEPTH 1u
#define EXPORT_IDS 2u
#define EXPORT_OWNERS 3u /* from the picking buffer, each with its generation */
#define EXPORT_DEVICE_DEPTH 4u

/* `count` of a rectangle's pixels, from number `first` in reading order. */
GPU_STRUCT(gpu_export) {
    GPU_POINTER(uint) destination;
    ivec2 corner;
    uint width, first, count;
    uint kind;
    vec2 nearness_range; /* that a device depth maps to 0 and 1 */
};

GPU_STRUCT(gpu_pick) {
    vec3 position; /* relative */
    float depth;
    vec3 normal;
    uint triangle;
    ivec2 pixel;
    uint owner, generation; /* see owners.glsl */
};

GPU_ALIGNED_ARRAY(gpu_pick, 16)

GPU_STRUCT(gpu_pick_job) {
    GPU_POINTER(gpu_pick) answer;
    ivec2 pixel;
    int radius;
};

#ifndef VULKAN
#include <stddef.h>
_Static_assert(sizeof(gpu_placement) == 64, "a table record");
_Static_assert(sizeof(gpu_object) == 32, "a table record");
_Static_assert(sizeof(gpu_mesh) == 176, "a table record");
_Static_assert(offsetof(gpu_frame, background) == sizeof(gpu_shadow_map), "copied over its start");
_Static_assert(sizeof(gpu_list) == 32, "shaders step through lists by address");
_Static_assert(sizeof(gpu_triangle) == 48, "read 16 bytes at a time");
_Static_assert(sizeof(gpu_lens) % 8 == 0, "addresses follow it");
#endif

#endif
