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
        .additive = started->additive,
    };
}

bool track_is_whole(const track *own) {
    return own->weight == 1 && !own->leaving && !own->additive;
}

/* The share of its weight that its fade lets through. */
static float fade_at(track started, double time) {
    started.weight = 1;
    dio_packet_track record = track_record(&started);
    return track_weight(&record, time);
}

float track_weight_at(const track *started, double time) {
    return started->weight * fade_at(*started, time);
}

static double fade_end(const track *own) {
    return own->fade_start + own->fade_duration;
}

/* The offset is not wrapped, since that would lose which way a ping-pong is going. */
static void start_speed(track *own, float duration, double time) {
    float speed = own->paused ? 0 : own->wanted_speed;
    if (own->in_space) speed = (float)clamped(blend_cycles(own->blend, speed), ANY_FLOAT);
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
    start_speed(&waiting, track_span(rigs, &waiting), time);
    start_fade(&waiting, time);
    return waiting;
}

void track_seek(track *own, double seconds) {
    own->start = NAN;
    own->offset =
        own->in_space ? clamped(blend_cycles(own->blend, seconds), -DBL_MAX, DBL_MAX) : seconds;
}

static float present_weight(const dio_scene *scene, const track *own) {
    track started = track_started(*own, &scene->rigs, scene->time);
    return track_weight_at(&started, scene->time);
}

static bool has_slots(const rig_store *rigs, const track *own) {
    clip_mix mix = track_mix(rigs, own);
    for (size_t i = 0; i < mix.count; i++)
        if (rigs->clips[mix.clips[i]].has_slots) return true;
    return false;
}

bool tracks_move_slots(const rig_store *rigs, stored_character *self) {
    for (const track *own = tracks_of(self); own < tracks_of(self) + self->track_count; own++)
        if (own->fade_duration > 0 || own->fade_out > 0 ||
            (has_slots(rigs, own) && !own->paused && own->wanted_speed != 0))
            return true;
    return false;
}

static void release_arrays(const track *own) {
    shared_release(own->mask);
    shared_release(own->values); /* or `blend` */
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

/* Drawing toward one pose by a and then another by b is drawing by c = a + b - ab toward a point
 * b / c between them. */
static void freeze_blended(const dio_scene *scene, const stored_rig *rig, const track *older,
                           track *frozen) {
    const track *newer = older + 1;
    float old_weight = present_weight(scene, older), new_weight = present_weight(scene, newer);
    size_t count = rig_mask_count(rig);
    for (size_t i = 0; i < count; i++) {
        float a = old_weight * track_factor(older, i), b = new_weight * track_factor(newer, i);
        frozen->mask[i] = b > 0 ? b / (a + b - a * b) : 0;
    }
    track_blend_by(scene, rig, older, 1, NULL, frozen->values);
    track_blend_by(scene, rig, newer, 1, frozen->mask, frozen->values);
    for (size_t i = 0; i < count; i++)
        frozen->mask[i] = 1 - (1 - old_weight * track_factor(older, i)) *
                                  (1 - new_weight * track_factor(newer, i));
}

/* Held values add how they differ from the rest pose, so both tracks are added to that. */
static void freeze_added(const dio_scene *scene, const stored_rig *rig, const track *older,
                         track *frozen) {
    rig_view with_slots = view_with_slots(rig);
    pose_set_rest(&with_slots, frozen->values);
    for (const track *own = older; own <= older + 1; own++)
        track_blend_by(scene, rig, own, present_weight(scene, own), own->mask, frozen->values);
    for (size_t i = 0; i < rig_mask_count(rig); i++) frozen->mask[i] = 1;
}

/* Puts in place of two tracks of a kind one that holds still the pose that they give now. */
static bool freeze_pair(const dio_scene *scene, stored_character *self, size_t position) {
    const stored_rig *rig = &scene->rigs.items[self->rig];
    track *older = &tracks_of(self)[position];
    track frozen = {.fade_from = 1,
                    .weight = 1,
                    .layer = older->layer,
                    .additive = older->additive,
                    .mask = shared_zeroed(rig_mask_size(rig)),
                    .values = shared_zeroed(rig_values_size(rig))};
    if (!frozen.mask || !frozen.values) return release_arrays(&frozen), false;
    (frozen.additive ? freeze_added : freeze_blended)(scene, rig, older, &frozen);
    release_arrays(older);
    *older = frozen;
    drop(self, position + 1);
    return true;
}

/* Takes one track from a full layer. No single track can stand for an additive and an ordinary one,
 * so where they alternate the oldest additive one is dropped. */
static bool thin_layer(const dio_scene *scene, stored_character *self, size_t begin) {
    const track *tracks = tracks_of(self);
    for (size_t i = begin; i + 1 < begin + MOST_LAYER_TRACKS; i++)
        if (tracks[i].additive == tracks[i + 1].additive) return freeze_pair(scene, self, i);
    drop(self, tracks[begin].additive ? begin : begin + 1);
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
                                     : thin_layer(scene, self, begin);
}

/* Whether nothing of `older` shows once `newer` has faded in. */
static bool covers(const stored_rig *rig, const track *newer, const track *older) {
    for (size_t i = 0; newer->mask && i < rig_mask_count(rig); i++)
        if (track_factor(older, i) > 0 && newer->mask[i] < 1) return false;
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

/* The weights of a blend space's clips do not follow a fade in a straight line, so each commit of
 * the fade sends them. Their speeds are rounded apart, so now and then their phase is sent anew. */
static double track_due(const track *own, double time) {
    const double seconds_in_phase = 100;
    if (own->fade_duration > 0) return own->in_space ? -INFINITY : fade_end(own);
    return own->in_space && own->speed != 0 ? time + seconds_in_phase : INFINITY;
}

double tracks_due(stored_character *self, double time) {
    double due = INFINITY;
    for (const track *own = tracks_of(self); own < tracks_of(self) + self->track_count; own++)
        due = fmin(due, track_due(own, time));
    return due;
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
