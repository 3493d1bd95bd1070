/* How far characters move between two commits, along the paths that in_place.c extracts. */
#include "animation/curve.h"
#include "scene/state.h"

#include <diorama/vector_math.h>

/* A rigid motion over the ground, in the character's space: a turn about +Y, then an offset. */
typedef struct stride {
    dio_point offset;
    double turn;
} stride;

static dio_point turned_by(dio_point p, double angle) {
    if (angle == 0) return p;
    double cosine = cos(angle), sine = sin(angle);
    return (dio_point){p.x * cosine + p.z * sine, p.y, p.z * cosine - p.x * sine};
}

/* `second` starts where `first` ends. */
static stride stride_then(stride first, stride second) {
    return (stride){plus(first.offset, turned_by(second.offset, first.turn)),
                    first.turn + second.turn};
}

/* What has to follow `from` to make `to`. */
static stride stride_between(stride from, stride to) {
    return (stride){turned_by(minus(to.offset, from.offset), -from.turn), to.turn - from.turn};
}

/* The offsets are equal chords of a circle, so their sum is one chord. `count` may be negative. */
static stride stride_repeated(stride once, double count) {
    double half = remainder(once.turn, 2 * DIO_PI) / 2;
    double chords = half == 0 ? count : sin(count * half) / sin(half);
    return (stride){times(turned_by(once.offset, (count - 1) * half), chords), count * once.turn};
}

static stride stride_added(stride base, stride other, double share) {
    return (stride){step_along(base.offset, other.offset, share), base.turn + share * other.turn};
}

/* From the clip's start to a phase within it. The turn is about the root joint. */
static stride path_until(const stored_clip *clip, double phase) {
    const root_path *path = &clip->root;
    float time = (float)(phase * clip->view.duration), travel[3] = {0}, turn = 0;
    if (path->travel.key_count) curve_floats(&clip->view, &path->travel, time, 3, travel);
    if (path->turn.key_count) curve_floats(&clip->view, &path->turn, time, 1, &turn);
    dio_point swing = minus(path->pivot, turned_by(path->pivot, turn));
    return (stride){plus((dio_point){travel[0], 0, travel[2]}, swing), turn};
}

/* A loop sets off again from where it ended. Other repeats stay on the one path. */
static stride clip_stride(const stored_clip *clip, const noted_track *noted, double from,
                          double to) {
    if (clip->root.choice.mode == DIO_ROOT_MOTION_NONE || noted->span == 0) return (stride){0};
    if (noted->record.repeat != DIO_REPEAT_LOOP)
        return stride_between(
            path_until(clip, track_clip_time(&noted->record, noted->span, from) / noted->span),
            path_until(clip, track_clip_time(&noted->record, noted->span, to) / noted->span));
    double begin = noted_phase(noted, from), end = noted_phase(noted, to);
    double loops = floor(end) - floor(begin);
    stride reached = path_until(clip, end - floor(end));
    if (loops != 0) reached = stride_then(stride_repeated(path_until(clip, 1), loops), reached);
    return stride_between(path_until(clip, begin - floor(begin)), reached);
}

/* A fade may begin or end between the two times, which differ. */
static double mean_weight(const dio_packet_track *record, double from, double to) {
    if (record->fade_duration == 0) return record->weights[1];
    double low = fmin(from, to), high = fmax(from, to);
    double start = clamped(record->fade_start, low, high);
    double end = clamped(record->fade_start + record->fade_duration, low, high);
    double during = (track_weight(record, start) + track_weight(record, end)) / 2.0;
    return (record->weights[0] * (start - low) + during * (end - start) +
            record->weights[1] * (high - end)) /
           (high - low);
}

/* Tracks blend their strides as they do the root joint's pose. */
static stride blended_stride(const rig_store *rigs, const character_report *report, double from,
                             double to) {
    stride whole = {0};
    for (const noted_track *noted = report->tracks; noted < report->tracks + report->track_count;
         noted++) {
        double weight = noted->root_factor * mean_weight(&noted->record, from, to);
        if (weight == 0) continue;
        if (!noted->record.additive) whole = stride_added(whole, whole, -weight);
        for (size_t i = 0; i < noted->mix.count; i++)
            whole =
                stride_added(whole, clip_stride(&rigs->clips[noted->mix.clips[i]], noted, from, to),
                             weight * noted->mix.shares[i]);
    }
    return whole;
}

/* A motion too large to hold is dropped, so that positions stay finite. */
void root_motion_advance(dio_scene *scene, uint32_t root, character_report *report, double from,
                         double to) {
    if (from == to) return;
    stride own = blended_stride(&scene->rigs, report, from, to);
    if (is_zero(own.offset) && own.turn == 0) return;
    pose local = object_pose(&scene->objects, root);
    dio_affine parent_from_root = dio_affine_from_trs(local.position, local.rotation, local.scale);
    dio_point translation = affine_vector(&parent_from_root, own.offset);
    double turn = (local.scale.x < 0) != (local.scale.z < 0) ? -own.turn : own.turn;
    if (!(length_of(translation) + fabs(turn) < MAX_SCALE)) return;
    report->motion.translation = narrow(plus(widen(report->motion.translation), translation));
    report->motion.turn += (float)turn;
    if (!report->applies_motion) return;
    local.position = plus(local.position, translation);
    if (turn != 0)
        local.rotation = dio_quat_multiply(
            local.rotation, dio_rotation((dio_vec3){0, 1, 0}, (float)remainder(turn, 2 * DIO_PI)));
    object_move(&scene->objects, root, &local);
}

bool dio_root_motion_get(dio_scene *scene, size_t count, const dio_object *characters,
                         dio_root_motion *out) {
    if (!check_objects(scene, count, characters)) return false;
    subject about = {scene, "root motion"};
    if (count > 0 && !CHECK_GIVEN(&about, out, "out")) return false;
    for (size_t i = 0; i < count; i++)
        if (!character_of(scene, characters[i], &about)) return false;
    const report_store *store = &scene->characters.reports;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = object_role_of(&scene->objects, characters[i].index).character;
        out[i] = index_set_has(&store->watched, index) ? store->items.items[index]->motion
                                                       : (dio_root_motion){0};
    }
    return true;
}
