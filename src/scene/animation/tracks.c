/* A character's tracks: how they start, take over from each other, and end. */
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

dio_packet_track track_record(const track *started) {
    return (dio_packet_track){
        .start = started->start,
        .offset = started->offset,
        .fade_start = started->fade_start,
        .speed = started->speed,
        .fade_duration = started->fade_duration,
        .weights = {started->fade_from * started->weight, started->leaving ? 0 : started->weight},
        .clip = started->clip,
        .repeat = started->repeat,
    };
}

bool track_is_whole(const track *own) {
    return own->weight == 1 && !own->leaving;
}

/* The share of its weight that its fade lets through. */
static float fade_at(track started, double time) {
    started.weight = 1;
    dio_packet_track record = track_record(&started);
    return track_weight(&record, time);
}

static double fade_end(const track *own) {
    return own->fade_start + own->fade_duration;
}

/* The offset is not wrapped, since that would lose which way a ping-pong is going. */
static void start_speed(track *own, float duration, double time) {
    float speed = own->paused ? 0 : own->wanted_speed;
    if (isnan(own->start)) own->start = time;
    if (speed == own->speed) return;
    double offset = own->offset + own->speed * (time - own->start);
    if (own->repeat == DIO_REPEAT_ONCE && own->speed != 0) offset = fmin(fmax(offset, 0), duration);
    if (isfinite(offset)) own->offset = offset;
    own->start = time;
    own->speed = speed;
}

/* A fade-out that would end sooner is kept, so that interruptions cannot put it off for ever. */
static void start_fade(track *own, double time) {
    if (isnan(own->fade_start)) own->fade_start = time;
    if (own->fade_out > 0 && (!own->leaving || fade_end(own) > time + own->fade_out)) {
        own->fade_from = fade_at(*own, time);
        own->leaving = true;
        own->fade_start = time;
        own->fade_duration = own->fade_out;
    }
    own->fade_out = 0;
}

track track_started(track waiting, const rig_store *rigs, double time) {
    start_speed(&waiting, rigs->clips[waiting.clip].view.duration, time);
    start_fade(&waiting, time);
    return waiting;
}

static float present_weight(const dio_scene *scene, const track *own) {
    return own->weight * fade_at(track_started(*own, &scene->rigs, scene->time), scene->time);
}

static float clip_time_at(const rig_store *rigs, const track *started, double time) {
    dio_packet_track record = track_record(started);
    return (float)track_clip_time(&record, rigs->clips[started->clip].view.duration, time);
}

static void blend_by(const dio_scene *scene, rig_view view, const track *own, float weight,
                     const float *mask, float *values) {
    track started = track_started(*own, &scene->rigs, scene->time);
    pose_blend(&view, own->clip ? &scene->rigs.clips[own->clip].view : NULL,
               clip_time_at(&scene->rigs, &started, scene->time), own->values, weight, mask,
               values);
}

void track_blend(const dio_scene *scene, const stored_rig *rig, const track *own, float *values) {
    blend_by(scene, view_of(rig), own, present_weight(scene, own), own->mask, values);
}

/* The range is posed as if it were a rig of its own, with no joints. */
void tracks_blend_weights(const rig_store *rigs, stored_character *self, weight_range range,
                          double time, float *values) {
    const stored_rig *rig = &rigs->items[self->rig];
    size_t joints = rig->joint_count;
    rig_view view = {.weight_count = range.count, .weights = rig->weights + range.first};
    pose_set_rest(&view, values);
    for (size_t i = 0; i < self->track_count; i++) {
        track own = track_started(tracks_of(self)[i], rigs, time);
        clip_view clip = rigs->clips[own.clip].view;
        if (own.clip) clip.curves += 3 * joints + range.first;
        pose_blend(&view, own.clip ? &clip : NULL, clip_time_at(rigs, &own, time),
                   own.values ? own.values + JOINT_FLOATS * joints + range.first : NULL,
                   own.weight * fade_at(own, time),
                   own.mask ? own.mask + joints + range.first : NULL, values);
    }
}

bool tracks_move_slots(const rig_store *rigs, stored_character *self) {
    for (const track *own = tracks_of(self); own < tracks_of(self) + self->track_count; own++)
        if (own->fade_duration > 0 || own->fade_out > 0 ||
            (rigs->clips[own->clip].has_slots && !own->paused && own->wanted_speed != 0))
            return true;
    return false;
}

static void release_arrays(const track *own) {
    shared_release(own->mask);
    shared_release(own->values);
}

static void drop(stored_character *self, size_t position) {
    track *tracks = tracks_of(self);
    release_arrays(&tracks[position]);
    memmove(&tracks[position], &tracks[position + 1],
            (--self->track_count - position) * sizeof *tracks);
}

void tracks_free(stored_character *self) {
    while (self->track_count > 0) drop(self, self->track_count - 1u);
    if (self->capacity > 1) dio_free(self->several);
}

/* The position of the layer's first track, or where that would be. */
static size_t layer_begin(stored_character *self, uint32_t layer) {
    size_t position = 0;
    while (position < self->track_count && tracks_of(self)[position].layer < layer) position++;
    return position;
}

track *layer_track(stored_character *self, uint32_t layer) {
    size_t end = layer_begin(self, layer + 1);
    track *newest = end > 0 ? &tracks_of(self)[end - 1] : NULL;
    return newest && newest->layer == layer && !newest->leaving && newest->fade_out == 0 ? newest
                                                                                         : NULL;
}

static float masked(const track *own, size_t i) {
    return own->mask ? own->mask[i] : 1;
}

/* Puts in place of two tracks one that holds still the pose that they give now. Drawing toward one
 * by a and then the other by b is drawing by c = a + b - ab toward a point b / c between them. */
static bool freeze_pair(const dio_scene *scene, stored_character *self, size_t position) {
    const stored_rig *rig = &scene->rigs.items[self->rig];
    track *older = &tracks_of(self)[position], *newer = older + 1;
    track frozen = {.fade_from = 1,
                    .weight = 1,
                    .layer = older->layer,
                    .mask = shared_zeroed(rig_mask_size(rig)),
                    .values = shared_zeroed(rig_values_size(rig))};
    if (!frozen.mask || !frozen.values) return release_arrays(&frozen), false;
    float old_weight = present_weight(scene, older), new_weight = present_weight(scene, newer);
    size_t count = rig_mask_count(rig);
    for (size_t i = 0; i < count; i++) {
        float a = old_weight * masked(older, i), b = new_weight * masked(newer, i);
        frozen.mask[i] = b > 0 ? b / (a + b - a * b) : 0;
    }
    rig_view with_slots = view_of(rig);
    with_slots.weight_count = rig_weight_total(rig);
    blend_by(scene, with_slots, older, 1, NULL, frozen.values);
    blend_by(scene, with_slots, newer, 1, frozen.mask, frozen.values);
    for (size_t i = 0; i < count; i++)
        frozen.mask[i] =
            1 - (1 - old_weight * masked(older, i)) * (1 - new_weight * masked(newer, i));
    release_arrays(older);
    *older = frozen;
    drop(self, position + 1);
    return true;
}

static bool reserve_tracks(stored_character *self, size_t count) {
    if (count <= MAX(self->capacity, 1)) return true;
    track *several = dio_malloc(count * sizeof *several);
    if (!several) return false;
    memcpy(several, tracks_of(self), self->track_count * sizeof *several);
    if (self->capacity > 1) dio_free(self->several);
    self->several = several;
    self->capacity = (uint8_t)count;
    return true;
}

bool layer_reserve(const dio_scene *scene, stored_character *self, uint32_t layer, float fade) {
    size_t begin = layer_begin(self, layer), count = layer_begin(self, layer + 1) - begin;
    if (fade == 0) return reserve_tracks(self, self->track_count - count + 1);
    return count < MOST_LAYER_TRACKS ? reserve_tracks(self, self->track_count + 1u)
                                     : freeze_pair(scene, self, begin);
}

/* Whether nothing of `older` shows once `newer` has faded in. */
static bool covers(const stored_rig *rig, const track *newer, const track *older) {
    for (size_t i = 0; newer->mask && i < rig_mask_count(rig); i++)
        if (masked(older, i) > 0 && newer->mask[i] < 1) return false;
    return track_is_whole(newer);
}

/* A track that will be covered keeps its weight, so that what is beneath never shows through. */
static void give_way(stored_character *self, uint32_t layer, float fade, const stored_rig *rig,
                     const track *fresh) {
    for (size_t i = layer_begin(self, layer + 1), begin = layer_begin(self, layer); i-- > begin;) {
        track *old = &tracks_of(self)[i];
        bool never_shown = isnan(old->fade_start) && old->fade_duration > 0;
        if (fade == 0 || never_shown)
            drop(self, i);
        else if (!fresh || !covers(rig, fresh, old))
            old->fade_out = fade;
    }
}

void layer_stop(stored_character *self, uint32_t layer, float fade) {
    give_way(self, layer, fade, NULL, NULL);
}

void layer_play(stored_character *self, const stored_rig *rig, const track *fresh) {
    give_way(self, fresh->layer, fresh->fade_duration, rig, fresh);
    size_t position = layer_begin(self, fresh->layer + 1u);
    track *place = &tracks_of(self)[position];
    memmove(place + 1, place, (self->track_count++ - position) * sizeof *place);
    *place = *fresh;
}

/* Older tracks that were to be covered, and no longer will be, fade out as the newest fades in. */
void layer_reweigh(const dio_scene *scene, stored_character *self, const track *newest) {
    const stored_rig *rig = &scene->rigs.items[self->rig];
    track started = track_started(*newest, &scene->rigs, scene->time);
    float left = fmaxf((float)(fade_end(&started) - scene->time), FLT_MIN);
    for (track *old = &tracks_of(self)[layer_begin(self, newest->layer)]; old < newest; old++) {
        old->weight = fminf(old->weight, newest->weight);
        if (!old->leaving && old->fade_out == 0 && !covers(rig, newest, old)) old->fade_out = left;
    }
}

double tracks_fade_end(stored_character *self) {
    double end = INFINITY;
    for (const track *own = tracks_of(self); own < tracks_of(self) + self->track_count; own++)
        if (own->fade_duration > 0) end = fmin(end, fade_end(own));
    return end;
}

static bool is_spent(stored_character *self, const stored_rig *rig, size_t position) {
    const track *tracks = tracks_of(self), *own = &tracks[position];
    for (size_t i = position + 1; i < self->track_count && tracks[i].layer == own->layer; i++)
        if (tracks[i].fade_duration == 0 && covers(rig, &tracks[i], own)) return true;
    return own->fade_duration == 0 && own->leaving;
}

void tracks_prune(stored_character *self, const stored_rig *rig, double time) {
    for (size_t i = self->track_count; i-- > 0;) {
        track *own = &tracks_of(self)[i];
        if (fade_end(own) <= time) {
            own->fade_from = own->leaving ? 0 : 1;
            own->fade_duration = 0;
        }
        if (is_spent(self, rig, i)) drop(self, i);
    }
    if (self->capacity <= 1 || self->track_count > 1) return;
    track *several = self->several;
    self->only = several[0];
    self->capacity = 1;
    dio_free(several);
}
