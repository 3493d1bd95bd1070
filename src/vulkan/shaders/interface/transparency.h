/* Billboards, debug shapes, and the bins of order-independent transparency. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_TRANSPARENCY_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_TRANSPARENCY_H

#include "vulkan/shaders/interface/basics.h"

/* An item is a blended meshlet's first id, or one of these plus an index. */
#define ITEM_BILLBOARD 0x80000000u
#define ITEM_SHAPE 0xC0000000u

#define BINNING_SURVEY 0u
#define BINNING_COUNT 1u
#define BINNING_WRITE 2u

#define RANGE_CELLS 16u /* along a side of the view: see blended_ranges.glsl */

#define RANK_BITS 16u
#define MAX_BLEND_BUCKETS 256u
#define MAX_CELL_LEVELS 11u

#define SPRITE_TEXTURED 1u
#define SPRITE_FACES_CAMERA 2u
#define SPRITE_OWN_AXIS 4u
#define SPRITE_CUTOUT 8u
#define SPRITE_ADDITIVE 0x10u
#define SPRITE_LIT 0x20u
#define SPRITE_PIXEL_SIZE 0x40u
#define SPRITE_ONCE 0x80u
#define SPRITE_UNPICKABLE 0x100u
#define SPRITE_NO_FOG 0x200u

GPU_STRUCT(gpu_sprite) {
    vec3 color;
    uint flags;
    vec2 pivot;
    uvec2 sheet;  /* columns and rows */
    int64_t rate; /* through all the frames */
    uint frame_count;
    float alpha_cutoff;
    uint image, filtering;
    uint layers; /* zero: those of each billboard's parent */
    uint shader;
    float soft_distance;
    uint unused[3];
};

#define BILLBOARD_HAS_EXTRA 0x80000000u

GPU_STRUCT(gpu_billboard) {
    vec3 position;
    uint position_rest;   /* three unorm10, in units of position / 2^23 */
    uint size;            /* two halves */
    uint tint;            /* square roots, in 11, 11 and 10 bits */
    uint sprite_and_roll; /* 16 bits each; sprite zero is no billboard */
    uint alpha_and_frame; /* 16 bits, 15 bits, and BILLBOARD_HAS_EXTRA */
};

/* For the few that follow an object, have their own axis or start at their own time. */
GPU_STRUCT(gpu_billboard_extra) {
    int64_t start;
    uint parent;
    uint axis; /* octahedral */
};

#define SHAPE_NONE 0u
#define SHAPE_LINE 1u
#define SHAPE_BOX 2u
#define SHAPE_CIRCLE 3u
#define SHAPE_HALF_CIRCLE 4u
#define SHAPE_BUBBLE 5u
#define SHAPE_GLYPH 6u
#define SHAPE_SCREEN_GLYPH 7u
#define SHAPE_SCREEN_RECTANGLE 8u

/* As dio_packet_shape. */
GPU_STRUCT(gpu_shape) {
    vec3 origin_high, origin_low;
    vec3 axis_x, axis_y, axis_z;
    float width;
    uvec2 color; /* four unorm16 */
    uint kind;
    uint on_top;
};

GPU_ALIGNED_ARRAY(gpu_sprite, 16)
GPU_ALIGNED_ARRAY(gpu_billboard, 16)
GPU_ALIGNED_ARRAY(gpu_billboard_extra, 16)
GPU_ALIGNED_ARRAY(gpu_shape, 16)

GPU_STRUCT(gpu_blending) {
    GPU_POINTER(gpu_sprite) sprites;
    GPU_POINTER(gpu_billboard) billboards;
    GPU_POINTER(gpu_billboard_extra) billboard_extras;
    GPU_POINTER(gpu_shape) persistent_shapes;
    GPU_POINTER(gpu_shape) frame_shapes; /* numbered on from the lasting ones */
    uint billboard_limit, persistent_shape_limit, shape_limit;
    uint nearest_depth, rank_shift; /* turn a depth into a rank */
    uint bucket_bits;
    uint cell_levels, cell_count;
    uint first_cells[MAX_CELL_LEVELS];
    uint first_mask; /* in the bins, or zero: see cell_mask. The lists of tiles follow */
};

#ifndef VULKAN
_Static_assert(sizeof(gpu_sprite) == 80, "a table record");
_Static_assert(sizeof(gpu_billboard) == 32, "a table record");
_Static_assert(sizeof(gpu_billboard_extra) == 16, "a table record");
_Static_assert(sizeof(gpu_shape) == 80, "a table record");
_Static_assert(sizeof(gpu_blending) % 8 == 0, "C would pad it, and GLSL would not");
#endif

#endif
