/* What a track does to a pose: worked out here, or written for engines to work out. Both go through
 * the same parts, one for each of its clips, so they agree. */
#include "scene/state.h"

/* One of a track's clips, as a track of its own. */
typedef struct track_part {
    dio_packet_track record;
    float weight;
    const float *mask;
} track_part;

/* The weight that gives clip `i` its share, if the whole mix is to have `weight`. Each track leaves
 * less of those before it, so these are weighed up to match. Additive ones leave all. */
static float part_weight(const track *own, size_t i, float weight) {
    const float *shares = own->blend->mix.shares;
    if (own->additive) return weight * shares[i];
    float so_far = 0;
    for (size_t earlier = 0; earlier <= i; earlier++) so_far += shares[earlier];
    return weight * shares[i] / (1 - weight + weight * so_far);
}

/* What is being posed: all of a rig, or some of its weights as a rig with no joints. */
typedef struct pose_work {
    const rig_store *rigs;
    const stored_rig *rig;
    double time;
    rig_view view;
    size_t skipped_joints, skipped_weights;
} pose_work;

/* A mask is of what is being posed. The part's own lasts until the next part is asked for. */
static track_part part_of(const pose_work *work, const track *started, size_t i, float weight,
                          const float *mask) {
    track_part part = {track_record(started), weight, mask};
    if (!started->in_space) return part;
    uint32_t clip = started->blend->mix.clips[i];
    double duration = work->rigs->clips[clip].view.duration;
    float *factors = mask ? work->rig->posed.mask : NULL;
    for (size_t at = 0; mask && at < work->view.joint_count + work->view.weight_count; at++)
        factors[at] = part_weight(started, i, weight * mask[at]);
    float own_weight = mask ? 1 : part_weight(started, i, weight);
    dio_packet_track record = {
        .start = work->time,
        .offset = clamped(track_played(&part.record, work->time) * duration, -DBL_MAX, DBL_MAX),
        .speed = (float)clamped(started->speed * duration, ANY_FLOAT),
        .weights = {own_weight, own_weight},
        .clip = clip,
        .repeat = started->repeat,
        .additive = started->additive,
    };
    return (track_part){record, own_weight, factors};
}

static uint32_t part_count(const track *own) {
    return own->in_space ? own->blend->mix.count : 1;
}

static const float *held_values(const track *own) {
    return own->in_space ? NULL : own->values;
}

static void blend_parts(const pose_work *work, const track *started, float weight,
                        const float *mask, float *values) {
    const float *held = held_values(started);
    if (held) held += JOINT_FLOATS * work->skipped_joints + work->skipped_weights;
    if (mask) mask += work->skipped_joints + work->skipped_weights;
    for (size_t i = 0; i < part_count(started); i++) {
        track_part part = part_of(work, started, i, weight, mask);
        clip_view clip = work->rigs->clips[part.record.clip].view;
        if (part.record.clip) clip.curves += 3 * work->skipped_joints + work->skipped_weights;
        float clip_time = (float)track_clip_time(&part.record, clip.duration, work->time);
        (started->additive ? pose_add : pose_blend)(&work->view, part.record.clip ? &clip : NULL,
                                                    clip_time, held, part.weight, part.mask,
                                                    values);
    }
}

static void blend_track(const pose_work *work, const track *own, float *values) {
    track started = track_started(*own, work->rigs, work->time);
    blend_parts(work, &started, track_weight_at(&started, work->time), own->mask, values);
}

void track_blend(const dio_scene *scene, const stored_rig *rig, const track *own, float *values) {
    blend_track(&(pose_work){&scene->rigs, rig, scene->time, view_of(rig)}, own, values);
}

void track_blend_by(const dio_scene *scene, const stored_rig *rig, const track *own, float weight,
                    const float *mask, float *values) {
    track started = track_started(*own, &scene->rigs, scene->time);
    blend_parts(&(pose_work){&scene->rigs, rig, scene->time, view_with_slots(rig)}, &started,
                weight, mask, values);
}

void tracks_blend_weights(const rig_store *rigs, stored_character *self, weight_range range,
                          double time, float *values) {
    const stored_rig *rig = &rigs->items[self->rig];
    rig_view view = {.weight_count = range.count, .weights = rig->weights + range.first};
    pose_work work = {rigs, rig, time, view, rig->joint_count, range.first};
    pose_set_rest(&view, values);
    for (size_t i = 0; i < self->track_count; i++) blend_track(&work, &tracks_of(self)[i], values);
}

uint32_t track_write(const rig_store *rigs, const stored_rig *rig, const track *own,
                     packet_writer *writer, dio_packet_track out[MOST_BLENDED]) {
    pose_work work = {rigs, rig, writer->time, view_of(rig)};
    track started = track_started(*own, rigs, work.time);
    float weight = track_weight_at(&started, work.time);
    size_t unsent = rig->slots.float_count * sizeof(float);
    for (size_t i = 0; i < part_count(own); i++) {
        track_part part = part_of(&work, &started, i, weight, own->mask);
        out[i] = part.record;
        if (part.mask) out[i].mask = packet_append(writer, part.mask, rig_mask_size(rig) - unsent);
        if (held_values(own))
            out[i].values = packet_append(writer, own->values, rig_values_size(rig) - unsent);
    }
    return part_count(own);
}
