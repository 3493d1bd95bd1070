/* The packet: one frame's adds, changes and removals, as one block of plain data with offsets in
 * place of pointers. Only those who write an engine need this header.
 *
 * Things are numbered by their id's index, and 0 is none. A record replaces all that was known of
 * its index, and an index appears at most once in a section. Sections apply in the order listed.
 * Values are already checked, and their defaults filled in. Removing what was never sent is
 * allowed. Once the whole packet is applied, nothing refers to a thing that is absent. */
#ifndef DIORAMA_PACKET_H
#define DIORAMA_PACKET_H

#include "billboard.h"
#include "light.h"
#include "material.h"
#include "mesh.h"

/* Bytes from the start of the packet, a multiple of 16. Zero: absent. */
typedef uint64_t dio_offset;

typedef struct dio_section {
    dio_offset offset;
    uint64_t count;
} dio_section;

typedef struct dio_packet_texture {
    uint32_t index;
    uint32_t width, height; /* zero: removed */
    uint32_t linear;
    dio_offset pixels;
} dio_packet_texture;

/* The arrays are those of dio_mesh_desc. Triangles without normals are flat. */
typedef struct dio_packet_mesh {
    uint32_t index;
    uint32_t vertex_count; /* zero: removed, or empty */
    uint32_t index_count;  /* zero: the vertices in order */
    uint16_t topology;
    uint16_t dynamic;
    dio_offset positions, normals, tangents, uvs[2], colors, indices;

    /* A terrain has only these, as in dio_terrain_desc, and a vertex_count of columns * rows. */
    dio_offset heights;
    uint32_t columns, rows;
    float width, depth;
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

typedef struct dio_packet_object {
    uint32_t index;
    uint32_t generation;
    uint32_t mesh; /* zero: not drawn, being hidden, removed or without a mesh */
    uint32_t material;
} dio_packet_object;

/* World from object, as in dio_affine. Sent for drawn or followed objects only: when they move, and
 * when they come to be drawn. */
typedef struct dio_packet_transform {
    dio_point origin;
    dio_vec3 axes[3];
    uint32_t index;
} dio_packet_transform;

typedef struct dio_packet_light {
    uint32_t index;
    uint32_t removed;    /* or hidden */
    dio_light_desc desc; /* in world space, with a unit direction and no parent */
} dio_packet_light;

typedef struct dio_packet_sprite {
    uint32_t index;
    uint32_t removed;
    dio_sprite_desc desc;
} dio_packet_sprite;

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
    DIO_SHAPE_SCREEN_GLYPH /* the same, with the origin's x and y a place in the view, from 0 to 1
                            */
} dio_shape_kind;

typedef struct dio_packet_shape {
    dio_point origin;
    dio_vec3 axes[3];
    uint32_t index; /* of a lasting shape */
    dio_rgba color;
    float width;
    uint16_t kind;
    uint16_t on_top;
} dio_packet_shape;

struct dio_packet {
    uint64_t size;    /* in bytes, this header included */
    uint64_t version; /* of the scene once this packet is applied; an empty commit keeps it */
    uint64_t base;    /* the version that it applies to. Zero: a snapshot, which replaces all */
    double time;
    dio_daylight daylight;
    uint32_t object_limit;      /* above every object index sent so far */
    dio_section textures;       /* dio_packet_texture */
    dio_section meshes;         /* dio_packet_mesh */
    dio_section materials;      /* dio_packet_material */
    dio_section objects;        /* dio_packet_object */
    dio_section transforms;     /* dio_packet_transform */
    dio_section lights;         /* dio_packet_light */
    dio_section sprites;        /* dio_packet_sprite */
    dio_section billboards;     /* dio_packet_billboard */
    dio_section lasting_shapes; /* dio_packet_shape */
    dio_section frame_shapes;   /* dio_packet_shape: these replace all those of the packet before */
};

/* The data at an offset, or null if it is absent. */
static inline const void *dio_packet_at(const dio_packet *packet, dio_offset offset) {
    return offset ? (const char *)packet + offset : NULL;
}

#endif
