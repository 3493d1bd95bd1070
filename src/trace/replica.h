/* The engine's own copy of the scene. Applying a packet only copies; what rays need is worked out
 * by a refresh, for what has changed. */
#ifndef DIORAMA_TRACE_REPLICA_H
#define DIORAMA_TRACE_REPLICA_H

#include "animation/pose.h"
#include "trace/box_index.h"
#include "trace/embree.h"

#include <stdatomic.h>

/* How far from a line or a point a ray can count as meeting it. */
#define STROKE_PIXELS 2.5f

/* A mesh's primitives in one pose, ready for rays. */
typedef struct shape {
    const dio_vec3 *positions;
    dio_vec3 *own_positions;
    embree_mesh *triangles;
    box_tree strokes; /* lines or points */
} shape;

/* A terrain is expanded to triangles, and there are always indices. */
typedef struct kept_mesh {
    uint32_t vertex_count, primitive_count;
    uint32_t corners; /* of each primitive: 3, 2 or 1 */
    uint32_t influences, target_count;
    dio_vec3 *positions, *target_positions;
    dio_vec2 *uvs[2], *target_uvs[2];
    dio_rgba *colors, *target_colors;
    uint32_t *indices;
    uint16_t *joints;
    float *weights;
    dio_bounds box;
    ARRAY(dio_bounds) joint_boxes; /* around the vertices that each moves */
    double *target_reaches;
    shape *at_rest; /* built once an object needs it */
    bool dynamic, changed;
} kept_mesh;

typedef struct kept_texture {
    uint32_t width, height;
    bool linear;
    uint8_t *pixels;
} kept_texture;

typedef struct kept_track {
    dio_packet_track record;
    float *mask, *values;
} kept_track;

typedef struct kept_pose {
    dio_packet_pose record;
    kept_track *tracks;
    float *values, *next_values;
    pose_matrix *outputs;
    bool evaluated;
    bool changed; /* by the refresh now under way */
} kept_pose;

typedef struct kept_object {
    dio_packet_object record;
    dio_packet_socket socket; /* with no pose, an ordinary transform */
    transform placement;      /* world from object */
    /* A deformed or flat object's own shape, which the first ray to come near builds. */
    _Atomic(shape *) posed;
    bool flat; /* the placement has no inverse, so its axes are applied to the shape */
    bool changed, watched;
} kept_object;

typedef struct kept_billboard {
    dio_packet_billboard record;
    dio_point position; /* in the world, as is the axis */
    dio_vec3 axis;
    bool changed, watched;
} kept_billboard;

typedef struct kept_panorama {
    uint32_t width, height;
    dio_rgb *pixels;
} kept_panorama;

typedef struct replica {
    embree_device *device;
    double time;
    dio_daylight daylight;
    kept_panorama panorama;
    ARRAY(kept_texture) textures;
    ARRAY(kept_mesh) meshes;
    ARRAY(dio_material_desc) materials;
    ARRAY(dio_override_desc) overrides;
    ARRAY(rig_view) rigs;
    ARRAY(clip_view) clips;
    ARRAY(kept_pose) poses;
    ARRAY(kept_object) objects;
    ARRAY(dio_sprite_desc) sprites;
    ARRAY(kept_billboard) billboards;

    /* What a refresh looks at: things that changed, and things that follow a pose or a parent. */
    ARRAY(uint32_t) watched_objects, watched_billboards;
    bool stale, meshes_changed, sprites_changed;
    box_index object_boxes, billboard_boxes;
    atomic_bool short_of_memory;    /* for a shape that a ray needed */
    float linear_from_byte[2][256]; /* for sRGB textures, then for linear ones */
} replica;

/* Frees all but the device, and leaves an empty scene. */
void replica_clear(replica *self);

/* These return false when memory runs out. The replica must then be cleared. */
bool replica_apply(replica *self, const dio_packet *packet);
bool replica_refresh(replica *self);

/* Copies from one packet, and remembers whether memory ever ran out. */
typedef struct intake {
    const dio_packet *packet;
    bool failed;
} intake;

/* Zeroed and with EMBREE_PADDING. Null on failure, and for a copy of what is absent. */
void *intake_allocate(intake *in, size_t count, size_t size);
void *intake_copy(intake *in, dio_offset offset, size_t count, size_t size);

void kept_mesh_fill(kept_mesh *mesh, intake *in, const dio_packet_mesh *record);
void kept_mesh_free(kept_mesh *mesh);

static inline transform transform_of_joint(const pose_matrix *matrix) {
    const float(*r)[4] = matrix->rows;
    transform out = {{r[0][3], r[1][3], r[2][3]}};
    for (int i = 0; i < 3; i++) out.axes[i] = (dio_point){r[0][i], r[1][i], r[2][i]};
    return out;
}

#endif
