/* An engine that only remembers what packets have told it. */
#ifndef DIORAMA_TEST_SCENE_FOLLOWER_H
#define DIORAMA_TEST_SCENE_FOLLOWER_H

#include "animation/pose.h"
#include "figures.h"

enum { LIMIT = 96, SHAPE_LIMIT = 256, RIG_LIMIT = 32, ARM_VALUES = ARM_JOINTS * JOINT_FLOATS + 1 };

/* Every rig is an arm's. */
typedef struct kept_rig {
    dio_packet_joint joints[ARM_JOINTS];
    dio_packet_weight weight;
} kept_rig;

typedef struct kept_clip {
    uint32_t rig;
    float duration, numbers[16];
    dio_packet_curve curves[3 * ARM_JOINTS + 1];
} kept_clip;

typedef struct kept_track {
    dio_packet_track track; /* whose offsets are 0 or 1 */
    float mask[ARM_JOINTS + 1], values[ARM_VALUES];
} kept_track;

typedef struct kept_pose {
    uint32_t rig, root, track_count;
    kept_track tracks[10];
} kept_pose;

/* Meshes, textures and panoramas are reduced to a number in their data. */
typedef struct mirror {
    uint64_t version;
    double time;
    float environment;
    uint8_t textures[4 * LIMIT];
    uint32_t meshes[LIMIT];
    dio_packet_material materials[LIMIT];
    dio_packet_object objects[LIMIT];
    dio_packet_socket places[LIMIT]; /* with no pose for a transform */
    dio_packet_override overrides[LIMIT];
    kept_rig rigs[RIG_LIMIT];
    kept_clip clips[4 * RIG_LIMIT];
    kept_pose poses[RIG_LIMIT];
    dio_packet_light lights[LIMIT];
    dio_packet_sprite sprites[LIMIT];
    dio_packet_billboard billboards[LIMIT];
    dio_packet_shape lasting_shapes[SHAPE_LIMIT], frame_shapes[SHAPE_LIMIT];
} mirror;

#define KEEP_RECORDS(section, type, present)                                                       \
    FOR_EACH_RECORD(section, type) {                                                               \
        assert_in_range(record->index, 0, sizeof seen->section / sizeof *record - 1);              \
        memcpy(&seen->section[record->index], record, sizeof *record);                             \
        if (!(present)) memset(&seen->section[record->index], 0, sizeof *record);                  \
    }

static inline void apply_resources(mirror *seen, const dio_packet *packet) {
    FOR_EACH_RECORD(textures, dio_packet_texture) {
        const uint8_t *pixels = dio_packet_at(packet, record->pixels);
        seen->textures[record->index] = pixels ? pixels[0] : 0;
    }
    FOR_EACH_RECORD(meshes, dio_packet_mesh) {
        const dio_vec3 *positions = dio_packet_at(packet, record->positions);
        const float *first = positions ? &positions->x : dio_packet_at(packet, record->heights);
        seen->meshes[record->index] = first ? 1 + (uint32_t)*first : 0;
    }
    KEEP_RECORDS(materials, dio_packet_material, !record->removed)
    KEEP_RECORDS(sprites, dio_packet_sprite, !record->removed)
    KEEP_RECORDS(overrides, dio_packet_override, record->desc.fields)
    FOR_EACH_RECORD(environments, dio_packet_environment) {
        seen->environment =
            record->width ? *(const float *)dio_packet_at(packet, record->pixels) : 0;
    }
}

/* Returns whether the block is there. */
static inline bool keep_block(void *kept, size_t size, const dio_packet *packet,
                              dio_offset offset) {
    if (offset) memcpy(kept, (const char *)packet + offset, size);
    return offset != 0;
}

#define CLEARED(array)                                                                             \
    (assert_in_range(record->index, 1, sizeof(array) / sizeof *(array)-1),                         \
     memset(&(array)[record->index], 0, sizeof *(array)))

static inline void keep_pose(kept_pose *pose, const dio_packet *packet,
                             const dio_packet_pose *record) {
    const dio_packet_track *tracks = dio_packet_at(packet, record->tracks);
    pose->rig = record->rig;
    pose->root = record->root;
    pose->track_count = record->track_count;
    assert_in_range(record->track_count, 0, 10);
    for (uint32_t i = 0; i < record->track_count; i++) {
        kept_track *own = &pose->tracks[i];
        own->track = tracks[i];
        own->track.mask = keep_block(own->mask, sizeof own->mask, packet, tracks[i].mask);
        own->track.values = keep_block(own->values, sizeof own->values, packet, tracks[i].values);
    }
}

static inline void apply_animation(mirror *seen, const dio_packet *packet) {
    FOR_EACH_RECORD(rigs, dio_packet_rig) {
        kept_rig *rig = CLEARED(seen->rigs);
        keep_block(rig->joints, sizeof rig->joints, packet, record->joints);
        keep_block(&rig->weight, sizeof rig->weight, packet, record->weights);
    }
    FOR_EACH_RECORD(clips, dio_packet_clip) {
        kept_clip *clip = CLEARED(seen->clips);
        clip->rig = record->rig;
        clip->duration = record->duration;
        keep_block(clip->curves, sizeof clip->curves, packet, record->curves);
        keep_block(clip->numbers, record->number_count * sizeof(float), packet, record->numbers);
    }
    FOR_EACH_RECORD(poses, dio_packet_pose) keep_pose(CLEARED(seen->poses), packet, record);
}

static inline void apply_shapes(mirror *seen, const dio_packet *packet) {
    KEEP_RECORDS(lasting_shapes, dio_packet_shape, record->kind)
    assert_in_range(packet->frame_shapes.count, 0, SHAPE_LIMIT);
    memset(seen->frame_shapes, 0, sizeof seen->frame_shapes);
    dio_packet_shape *next = seen->frame_shapes;
    FOR_EACH_RECORD(frame_shapes, dio_packet_shape) *next++ = *record;
}

/* What is neither drawn nor followed has no transform, and no socket outlasts its pose. */
static inline void forget_unused_transforms(mirror *seen) {
    bool followed[LIMIT] = {0};
    for (int i = 0; i < LIMIT; i++) {
        followed[seen->billboards[i].parent] = followed[seen->lights[i].desc.parent.index] = true;
        followed[seen->poses[i % RIG_LIMIT].root] = true;
        assert_true(!seen->places[i].pose || seen->poses[seen->places[i].pose].rig);
    }
    for (int i = 0; i < LIMIT; i++)
        if (!followed[i] && !seen->objects[i].mesh) seen->places[i] = (dio_packet_socket){0};
}

static inline void apply(mirror *seen, const dio_packet *packet) {
    if (packet->base == 0) memset(seen, 0, sizeof *seen);
    assert_int_equal(packet->base, seen->version);
    seen->time = packet->time;
    if (packet->version == packet->base) return;
    seen->version = packet->version;
    apply_resources(seen, packet);
    apply_animation(seen, packet);
    FOR_EACH_RECORD(objects, dio_packet_object) {
        assert_in_range(record->index, 1, packet->object_limit - 1);
        seen->objects[record->index] = record->mesh ? *record : (dio_packet_object){0};
        if (!record->mesh) seen->places[record->index].joint_from_object.index = 0;
    }
    FOR_EACH_RECORD(transforms, dio_packet_transform)
    seen->places[record->index] = (dio_packet_socket){*record};
    FOR_EACH_RECORD(sockets, dio_packet_socket)
    seen->places[record->joint_from_object.index] = *record;
    KEEP_RECORDS(lights, dio_packet_light, !record->removed)
    KEEP_RECORDS(billboards, dio_packet_billboard, record->sprite)
    apply_shapes(seen, packet);
}

static inline void check_same(mirror seen, mirror fresh) {
    forget_unused_transforms(&seen);
    forget_unused_transforms(&fresh);
    assert_memory_equal(&seen, &fresh, sizeof fresh);
}

static inline dio_point moved_by(const dio_packet_transform *transform, dio_point p) {
    const dio_vec3 *a = transform->axes;
    return (dio_point){transform->origin.x + p.x * a[0].x + p.y * a[1].x + p.z * a[2].x,
                       transform->origin.y + p.x * a[0].y + p.y * a[1].y + p.z * a[2].y,
                       transform->origin.z + p.x * a[0].z + p.y * a[1].z + p.z * a[2].z};
}

static inline dio_point moved_by_joint(const mirror *seen, const kept_pose *pose, uint32_t joint,
                                       dio_point p) {
    const kept_rig *rig = &seen->rigs[pose->rig];
    rig_view view = {ARM_JOINTS, ARM_JOINTS, 1, rig->joints, .weights = &rig->weight};
    float values[ARM_VALUES];
    pose_matrix outputs[ARM_JOINTS];
    pose_set_rest(&view, values);
    for (const kept_track *own = pose->tracks; own < pose->tracks + pose->track_count; own++) {
        const kept_clip *kept = &seen->clips[own->track.clip];
        clip_view clip = {kept->duration, kept->curves, kept->numbers};
        assert_true(!own->track.clip || kept->rig == pose->rig);
        pose_blend(&view, own->track.clip ? &clip : NULL,
                   (float)track_clip_time(&own->track, clip.duration, seen->time), own->values,
                   track_weight(&own->track, seen->time), own->track.mask ? own->mask : NULL,
                   values);
    }
    pose_outputs(&view, values, outputs);
    const float *x = outputs[joint].rows[0], *y = outputs[joint].rows[1],
                *z = outputs[joint].rows[2];
    return moved_by(
        &(dio_packet_transform){{x[3], y[3], z[3]},
                                {{x[0], y[0], z[0]}, {x[1], y[1], z[1]}, {x[2], y[2], z[2]}}},
        p);
}

/* Where an engine would draw an object's origin. */
static inline dio_point drawn_origin(const mirror *seen, uint32_t index) {
    dio_point p = {0};
    for (;;) {
        const dio_packet_socket *place = &seen->places[index];
        assert_int_equal(place->joint_from_object.index, index);
        p = moved_by(&place->joint_from_object, p);
        if (!place->pose) return p;
        p = moved_by_joint(seen, &seen->poses[place->pose], place->joint, p);
        index = seen->poses[place->pose].root;
    }
}

#endif
