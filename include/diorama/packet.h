/* The packet: one frame's adds, changes and removals, as one block of plain data with offsets in
 * place of pointers. Only those who write an engine need this header.
 *
 * Things are numbered by their id's index, and 0 is none. A record replaces all that was known of
 * its index, and an index appears at most once in a section. A record may refer to a later one.
 * Values are already checked, and their defaults filled in. Removing what was never sent is
 * allowed. Once the whole packet is applied, nothing refers to a thing that is absent. */
#ifndef DIORAMA_PACKET_H
#define DIORAMA_PACKET_H

#include "animation.h"
#include "billboard.h"
#include "decal.h"
#include "light.h"
#include "material.h"
#include "mesh.h"
#include "model.h"
#include "override.h"
#include "particles.h"
#include "shader.h"

/* Bytes from the packet's start, a multiple of 16. Zero: absent. See also dio_packet_borrows. */
typedef uint64_t dio_offset;

/* An array of records. */
typedef struct dio_section {
    dio_offset offset;
    uint64_t count;
} dio_section;

/* What a texture has been used for. It is sent again when it gains a use. */
typedef enum dio_texture_use {
    DIO_TEXTURE_USE_CHANNELS = 1 << 0, /* each channel counts, whatever the alpha */
    DIO_TEXTURE_USE_COVERAGE = 1 << 1, /* alpha is how much of a texel is there */
    DIO_TEXTURE_USE_SIZE = 1 << 2      /* places in it are counted in texels */
} dio_texture_use;

/* As in dio_texture_desc, which dio_packet_texture_desc gives. */
typedef struct dio_packet_texture {
    uint32_t index;
    uint32_t width, height; /* zero: removed */
    uint32_t linear;
    dio_offset pixels;
    uint32_t format, level_count;
    uint32_t uses; /* zero: any */
    uint32_t unused;
    /* Unless zero, a hash. Textures that have the same one are equal, and in one packet they may
     * share their pixels. */
    uint64_t content;
    dio_offset prepared; /* for Diorama's own engines, if the pixels are borrowed */
} dio_packet_texture;

/* The arrays are those of dio_mesh_desc. Triangles without normals are flat. */
typedef struct dio_packet_mesh {
    uint32_t index;
    uint32_t vertex_count; /* zero: removed, or empty */
    uint32_t index_count;  /* zero: the vertices in order */
    uint16_t topology;
    uint16_t dynamic;
    dio_offset positions, normals, tangents, uvs[2], colors, indices;
    uint32_t influences, target_count;
    dio_offset joints, weights;
    /* Each has the offsets of every target in turn, vertex_count each, or is absent for all. */
    dio_offset target_positions, target_normals, target_tangents;

    /* A terrain has only these, as in dio_terrain_desc, and a vertex_count of columns * rows. */
    dio_offset heights;
    uint32_t columns, rows;
    float width, depth;

    dio_offset target_uvs[2], target_colors; /* as target_positions */

    uint64_t content; /* as for a texture */
    dio_offset lods;  /* optional, for Diorama's own engines */
    uint64_t lods_size;

    dio_offset scalars;
} dio_packet_mesh;

/* Whether a terrain's cell is split from its corner (column, row) to (column + 1, row + 1), rather
 * than along its other diagonal. */
static inline bool dio_terrain_splits_forward(uint32_t column, uint32_t row) {
    return (column / 8 + row / 8) % 2 == 0;
}

/* Material 0, for objects that have none, comes with every snapshot. */
typedef struct dio_packet_material {
    uint32_t index;
    uint32_t removed;
    dio_material_desc desc;
} dio_packet_material;

/* With its ancestors' overrides merged in. Objects may share one. */
typedef struct dio_packet_override {
    uint32_t index;
    dio_override_desc desc; /* no fields: removed */
} dio_packet_override;

/* A pose yields a matrix, character from mesh, for each of its rig's outputs. The first are the
 * joints themselves, in order. Each skin's follow. */
typedef struct dio_packet_output {
    uint32_t joint;
    dio_vec3 joint_from_mesh[4]; /* three axes, then the origin */
} dio_packet_output;

/* One of a rig's `joints`. */
typedef struct dio_packet_joint {
    uint32_t parent; /* an earlier joint, or DIO_NO_JOINT */
    dio_joint_pose rest;
    /* In its own space, no less than the distance to any vertex that it moves directly, in the
     * meshes that the model was made with. */
    float reach;
} dio_packet_joint;

/* One of a rig's `weights`, which drives a morph target. */
typedef struct dio_packet_weight {
    float rest;
    float reach; /* how far a weight of 1 moves any vertex, in the character's space at rest */
} dio_packet_weight;

/* Rigs and clips never change: an index is only used again once nothing refers to it. */
typedef struct dio_packet_rig {
    uint32_t index;
    uint32_t joint_count, output_count, weight_count; /* all zero: removed */
    dio_offset joints, outputs, weights;
} dio_packet_rig;

/* Positions count floats in the clip's `numbers`. A key's value is at first_value + stride * key,
 * or for a cubic curve at first_value + stride * (3 * key + 1), between its two tangents. */
typedef struct dio_packet_curve {
    uint32_t key_count; /* zero: the rest value */
    uint32_t first_time, first_value;
    uint16_t stride;
    uint16_t interpolation;
} dio_packet_curve;

/* The curves that animate one rig. Times are seconds. */
typedef struct dio_packet_clip {
    uint32_t index;
    uint32_t rig; /* zero: removed */
    float duration;
    uint32_t number_count;
    dio_offset curves; /* position, rotation and scale for each joint, then one for each weight */
    dio_offset numbers;
} dio_packet_clip;

/* At scene time t, the clip's time is offset + speed * (t - start), wrapped as `repeat` says. The
 * track's weight goes evenly from weights[0] at fade_start to weights[1] fade_duration later. */
typedef struct dio_packet_track {
    double start, offset, fade_start;
    float speed; /* zero: paused */
    float fade_duration;
    float weights[2];
    uint32_t clip; /* zero: `values`, or without them the rest pose */
    uint32_t repeat;
    dio_offset mask;   /* a factor on the weight for each joint, then for each morph weight */
    dio_offset values; /* a dio_joint_pose for each joint, then a float for each morph weight */
    /* Unless zero, the track adds, by its weight, how its clip differs from the clip's start. */
    uint32_t additive; /* 0 or 1. With no clip: how `values` differ from the rest pose */
    uint32_t unused;
} dio_packet_track;

/* A pose starts at rest. Each track in turn draws it toward the track's own values, by its weight:
 * positions, scales and morph weights along a line, rotations along the shorter arc. */
typedef struct dio_packet_pose {
    uint32_t index;
    uint32_t rig;  /* zero: removed, or hidden */
    uint32_t root; /* the character's object, whose transform is sent as for a drawn one */
    uint32_t track_count;
    dio_offset tracks;
} dio_packet_pose;

#define DIO_NOT_BOUND 0xFFFFu /* for a mesh that its pose does not skin, or does not morph */

/* What an object draws. Its transform comes separately. */
typedef struct dio_packet_object {
    uint32_t index;
    uint32_t generation;
    uint32_t mesh; /* zero: not drawn, being hidden, removed or without a mesh */
    uint32_t material;
    uint32_t overrides;
    uint32_t pose;         /* that deforms the mesh */
    uint16_t first_output; /* of its skin, which covers every joint that the mesh names; or
                              DIO_NOT_BOUND */
    uint16_t first_weight; /* of its morph targets, likewise */
    uint32_t world;        /* these two are also sent for an object that billboards follow */
    uint32_t layers;       /* zero: DIO_DEFAULT_LAYER */
} dio_packet_object;

/* World from object, as in dio_affine. Sent for drawn or followed objects only: when they move, and
 * when they come to be drawn. */
typedef struct dio_packet_transform {
    dio_point origin;
    dio_vec3 axes[3];
    uint32_t index;
} dio_packet_transform;

/* Takes the place of a transform, for an object that follows a joint itself or through its
 * ancestors. A transform replaces it once the object no longer does, or is hidden or removed. */
typedef struct dio_packet_socket {
    dio_packet_transform joint_from_object;
    uint32_t pose, joint;
} dio_packet_socket;

/* A light, as it is placed now. */
typedef struct dio_packet_light {
    uint32_t index;
    uint32_t removed;    /* or hidden */
    dio_light_desc desc; /* with a unit direction. In world space, unless a joint moves its parent:
                            then in the parent's, whose transform is sent as for a drawn object */
    uint32_t world;      /* its parent's */
    uint32_t shown_with; /* optional: a mesh of its model, whose upload it waits for */
} dio_packet_light;

/* What billboards share. */
typedef struct dio_packet_sprite {
    uint32_t index;
    uint32_t removed;
    dio_sprite_desc desc;
} dio_packet_sprite;

/* As in dio_billboard_desc. */
typedef struct dio_packet_billboard {
    uint32_t index;
    uint32_t sprite; /* zero: hidden or removed */
    uint32_t generation;
    uint32_t parent;    /* the object that it follows */
    dio_point position; /* in the parent's space, as is the axis */
    double start_time;
    dio_vec2 size;
    dio_rgba tint;
    float roll;
    dio_vec3 axis;  /* unit length */
    uint32_t frame; /* below DIO_MAX_SPRITE_FRAMES */
} dio_packet_billboard;

/* Debug shapes, with what their origin and axes mean. */
typedef enum dio_shape_kind {
    DIO_SHAPE_NONE,        /* removed */
    DIO_SHAPE_LINE,        /* from the origin, along axes[0] */
    DIO_SHAPE_BOX,         /* the edges of the cube from -1 to 1 */
    DIO_SHAPE_CIRCLE,      /* cos(a) axes[0] + sin(a) axes[1] */
    DIO_SHAPE_HALF_CIRCLE, /* the same, for a from 0 to pi */
    DIO_SHAPE_BUBBLE,      /* of radius axes[0].x */
    /* A letter, texel for pixel. The x and y of axes[0] are its top left in whole pixels from the
     * origin's pixel, those of axes[1] its size, and those of axes[2] its top left in the texture
     * whose index is axes[2].z. There, green is the letter's coverage and alpha that of the letter
     * with its dark edge. */
    DIO_SHAPE_GLYPH,
    DIO_SHAPE_SCREEN_GLYPH,    /* the same, with the origin a place in the view, 0 to 1 */
    DIO_SHAPE_SCREEN_RECTANGLE /* the same, filled and with no texture */
} dio_shape_kind;

/* A debug shape. Its origin is in world space, but for the kinds of the screen. */
typedef struct dio_packet_shape {
    dio_point origin;
    dio_vec3 axes[3];
    uint32_t index; /* of a persistent shape */
    dio_rgba color;
    float width;
    uint16_t kind;
    uint16_t on_top;
} dio_packet_shape;

/* As in dio_environment_desc. */
typedef struct dio_packet_environment {
    uint32_t width, height; /* zero: removed */
    dio_offset pixels;      /* dio_rgb */
    dio_offset prepared;    /* as for a texture */
} dio_packet_environment;

/* A texture that views draw into. Its own record gives it one black pixel to start with. */
typedef struct dio_packet_target {
    uint32_t index;      /* the texture's */
    uint32_t generation; /* of its id. Zero: removed */
    uint32_t world;      /* of all that shows it, or 0 if those are in several */
    uint32_t layers;     /* that any of those are on */
    uint32_t on_screen;  /* the HUD or an effect shows it */
} dio_packet_target;

/* Compiled code, as dio_shader_create takes it. */
typedef struct dio_packet_program {
    uint32_t index;
    uint32_t size; /* zero: removed */
    dio_offset code;
} dio_packet_program;

/* Values for a program's parameters, in the order that it declares them. */
typedef struct dio_packet_shader {
    uint32_t index;
    uint32_t program;    /* zero: removed */
    uint32_t generation; /* of its id */
    uint32_t given;      /* a bit for each value. The rest keep the program's defaults */
    dio_vec4 values[DIO_MAX_SHADER_VALUES];
    dio_texture textures[DIO_MAX_SHADER_TEXTURES];
    dio_sampler samplers[DIO_MAX_SHADER_TEXTURES];
} dio_packet_shader;

/* Where the parent of a decal or an emitter is now. */
typedef struct dio_packet_carrier {
    dio_point origin; /* world from parent, as in dio_affine */
    dio_vec3 axes[3];
    uint32_t on_joint; /* or instead the object, whose transform is sent as for a drawn one */
    uint32_t world, layers;
} dio_packet_carrier;

/* The parent in its descriptor is null. */
typedef struct dio_packet_decal {
    uint32_t index;
    uint32_t removed; /* or hidden */
    uint64_t serial;  /* it lies over those with a lower one */
    double start;     /* of its lifetime */
    dio_packet_carrier carrier;
    dio_decal_desc desc;
} dio_packet_decal;

/* Likewise. */
typedef struct dio_packet_emitter {
    uint32_t index;
    uint32_t removed; /* or hidden */
    uint32_t generation;
    float flow;
    double start;
    dio_packet_carrier carrier;
    dio_emitter_desc desc;
} dio_packet_emitter;

/* Its top left is x and y, and its bottom right z and w. Each is the whole pixel nearest to its
 * anchor times the view's size, plus its offset. */
typedef struct dio_packet_hud_box {
    dio_vec4 anchors, offsets;
} dio_packet_hud_box;

/* How an item of the HUD reads its texture. */
typedef enum dio_hud_kind {
    DIO_HUD_SMOOTH,
    DIO_HUD_NEAREST,
    DIO_HUD_LETTER /* as DIO_SHAPE_GLYPH does */
} dio_hud_kind;

/* A panel or a letter. */
typedef struct dio_packet_hud_item {
    dio_packet_hud_box box, clip;
    dio_rgba color;
    dio_vec4 source;  /* its corner and its size, in texels. Zero size: the whole texture */
    dio_vec4 borders; /* left, top, right and bottom, in texels */
    float scale;      /* pixels to a texel of those */
    float corner_radius;
    uint32_t texture, kind, layers;
} dio_packet_hud_item;

/* It replaces the whole HUD. Later items lie on top. */
typedef struct dio_packet_hud {
    uint64_t item_count;
    dio_offset items;
} dio_packet_hud;

/* The header, which the sections follow in the same block. */
struct dio_packet {
    uint64_t size;    /* in bytes, this header included */
    uint64_t version; /* of the scene once this packet is applied; an empty commit keeps it */
    uint64_t base;    /* the version that it applies to. Zero: a snapshot, which replaces all */
    double time;
    dio_daylight daylight;
    bool first_commit; /* its base is zero too, but it does not move an engine to another scene */
    dio_fog fog;
    uint32_t object_limit;      /* above every object index sent so far */
    uint32_t scene;             /* tells one scene from another. It differs from run to run */
    dio_section textures;       /* dio_packet_texture */
    dio_section meshes;         /* dio_packet_mesh */
    dio_section materials;      /* dio_packet_material */
    dio_section overrides;      /* dio_packet_override */
    dio_section rigs;           /* dio_packet_rig */
    dio_section clips;          /* dio_packet_clip */
    dio_section poses;          /* dio_packet_pose */
    dio_section objects;        /* dio_packet_object */
    dio_section transforms;     /* dio_packet_transform */
    dio_section sockets;        /* dio_packet_socket */
    dio_section environments;   /* dio_packet_environment: one at most */
    dio_section lights;         /* dio_packet_light */
    dio_section sprites;        /* dio_packet_sprite */
    dio_section billboards;     /* dio_packet_billboard */
    dio_section lasting_shapes; /* dio_packet_shape */
    dio_section frame_shapes;   /* dio_packet_shape: these replace all those of the packet before */
    dio_section targets;        /* dio_packet_target */
    dio_section programs;       /* dio_packet_program */
    dio_section shaders;        /* dio_packet_shader */
    dio_section decals;         /* dio_packet_decal */
    dio_section emitters;       /* dio_packet_emitter */
    dio_section huds;           /* dio_packet_hud: one at most */
};

/* The data at an offset, or null if it is absent. */
static inline const void *dio_packet_at(const dio_packet *packet, dio_offset offset) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): what is borrowed may lie before the packet */
    return offset ? (const void *)((uintptr_t)packet + (uintptr_t)offset) : NULL;
}

/* The arrays of an adopted asset (see loading.h) are not copied into packets. Their offsets lead
 * outside, to memory that lasts as long as the packet does. */
static inline bool dio_packet_borrows(const dio_packet *packet, dio_offset offset) {
    return offset >= packet->size;
}

/* Makes a packet that borrows nothing, to keep or to send. Returns its size, and writes it only if
 * that is at most `capacity`. `copy` is aligned to 16, or null. Zero when memory runs out. */
DIO_API size_t dio_packet_copy(const dio_packet *packet, void *copy, size_t capacity);

/* It has no name. */
static inline dio_texture_desc dio_packet_texture_desc(const dio_packet *packet,
                                                       const dio_packet_texture *texture) {
    dio_texture_desc desc = {texture->width,
                             texture->height,
                             (const uint8_t *)dio_packet_at(packet, texture->pixels),
                             texture->linear != 0,
                             NULL,
                             (dio_texture_format)texture->format,
                             texture->level_count};
    return desc;
}

#endif
