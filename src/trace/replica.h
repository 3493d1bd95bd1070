/* The engine's own copy of the scene. Applying a packet only copies; what rays need is worked out
 * by a refresh, for what has changed. */
#ifndef DIORAMA_TRACE_REPLICA_H
#define DIORAMA_TRACE_REPLICA_H

#include "animation/pose.h"
#include "base/daylight.h"
#include "trace/box_index.h"
#include "trace/mesh.h"

#include <stdatomic.h>

/* How far from a line or a point a ray can count as meeting it. */
#define STROKE_PIXELS 2.5f

/* A blob, which equal textures share. */
typedef struct stored_texture {
    dio_texture_desc level; /* the finest, uncompressed. Its pixels are a blob too */
    const float *linear_of_byte;
} stored_texture;

/* Takes over the pixels, which may be null. Null when memory runs out. */
const stored_texture *stored_texture_create(dio_texture_desc level);

typedef struct stored_track {
    dio_packet_track record;
    float *mask, *values;
} stored_track;

typedef struct stored_pose {
    dio_packet_pose record;
    stored_track *tracks;
    float *values, *next_values;
    pose_matrix *outputs;
    bool evaluated;
    bool changed; /* by the refresh now under way */
} stored_pose;

typedef struct stored_object {
    dio_packet_object record;
    dio_packet_socket socket;    /* with no pose, an ordinary transform */
    transform world_from_object; /* world from object */
    /* A deformed or flat object's own shape, which the first ray to come near builds. */
    _Atomic(shape *) posed;
    bool flat; /* the transform has no inverse, so its axes are applied to the shape */
    bool changed, watched;
} stored_object;

typedef struct stored_billboard {
    dio_packet_billboard record;
    dio_point position; /* in the world, as is the axis */
    dio_vec3 axis;
    bool changed, watched;
} stored_billboard;

typedef struct stored_panorama {
    uint32_t width, height;
    dio_rgb *pixels;
} stored_panorama;

typedef struct replica {
    embree_device *device;
    double time;
    dio_daylight daylight;
    sky_colors skies[2]; /* with Y up, and with Z up */
    stored_panorama panorama;
    ARRAY(const stored_texture *) textures;
    ARRAY(stored_mesh) meshes;
    ARRAY(dio_material_desc) materials;
    ARRAY(dio_override_desc) overrides;
    ARRAY(rig_view) rigs;
    ARRAY(clip_view) clips;
    ARRAY(stored_pose) poses;
    ARRAY(stored_object) objects;
    ARRAY(dio_packet_light) lights; /* with no intensity where there is none */
    ARRAY(dio_sprite_desc) sprites;
    ARRAY(stored_billboard) billboards;

    /* What a refresh looks at: things that changed, and things that follow a pose or a parent. */
    ARRAY(uint32_t) watched_objects, watched_billboards;
    bool panorama_changed; /* for whoever has worked something out from it to clear */
    int shader_users;      /* materials and sprites that have one */
    float widest_stroke;   /* in pixels, that any material has had */
    bool stale, meshes_changed, sprites_changed;
    box_index object_boxes, billboard_boxes;
    atomic_bool short_of_memory; /* for a shape that a ray needed */
} replica;

/* Frees all but the device, and leaves an empty scene. */
void replica_clear(replica *self);

/* False when memory runs out. The replica must then be cleared. */
bool replica_apply(replica *self, const dio_packet *packet);

static inline transform transform_of_joint(const pose_matrix *matrix) {
    const float(*r)[4] = matrix->rows;
    transform out = {{r[0][3], r[1][3], r[2][3]}};
    for (int i = 0; i < 3; i++) out.axes[i] = (dio_point){r[0][i], r[1][i], r[2][i]};
    return out;
}

#endif
