/* The part of interface.h that concerns what is blended: see passes/blend.c. */
#ifndef DIORAMA_VULKAN_SHADERS_BLEND_INTERFACE_H
#define DIORAMA_VULKAN_SHADERS_BLEND_INTERFACE_H

#include "base/shader_types.h"

/* An item is a blended meshlet's first id, or one of these plus an index. */
#define ITEM_BILLBOARD 0x80000000u
#define ITEM_SHAPE 0xC0000000u

#define FILING_SURVEY 0u
#define FILING_COUNT 1u
#define FILING_WRITE 2u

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

GPU_STRUCT(gpu_sprite) {
    vec3 color;
    uint flags;
    vec2 pivot;
    uvec2 sheet;  /* columns and rows */
    int64_t rate; /* through all the frames */
    uint frame_count;
    float alpha_cutoff;
    uint image, filtering;
    uint unused[2];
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
    GPU_POINTER(gpu_shape) lasting_shapes;
    GPU_POINTER(gpu_shape) frame_shapes; /* numbered on from the lasting ones */
    GPU_POINTER(uint) bins;     /* for each cell: its first entry, then the end of each bucket */
    GPU_POINTER(uvec2) entries; /* an item; its rank above its place in its cell */
    uint billboard_limit, lasting_shape_limit, shape_limit;
    uint nearest_depth, rank_shift; /* turn a depth into a rank */
    uint bucket_bits;
    uint cell_levels, cell_count;
    uint first_cells[MAX_CELL_LEVELS + 1];
};

#define GRID_DECADES 8u

/* The grid's plane seen from the eye. Each vec3 is a linear function of a pixel's offset from the
 * view's middle; u, v and z are divided by w. u and v count from an anchor near the view. */
GPU_STRUCT(gpu_grid) {
    vec3 u, v, z, w;
    vec3 normal;
    float finest_cell;
    vec2 phases[GRID_DECADES]; /* how far into its cell the anchor is */
    vec2 anchor;
    vec3 u_color, v_color, color;
    float opacity, axis_opacity;
    float width;
    float far_clip;
    float unused;
};

#ifndef VULKAN
_Static_assert(sizeof(gpu_sprite) == 64, "a table record");
_Static_assert(sizeof(gpu_billboard) == 32, "a table record");
_Static_assert(sizeof(gpu_billboard_extra) == 16, "a table record");
_Static_assert(sizeof(gpu_shape) == 80, "a table record");
_Static_assert(sizeof(gpu_blending) % 8 == 0, "C would pad it, and GLSL would not");
#endif

#endif
