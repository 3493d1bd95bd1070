#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

static void clear_events(report_store *store) {
    while (store->events.count > 0) shared_release(store->events.items[--store->events.count].name);
    store->committed_events = 0;
}

void reports_free(report_store *store) {
    clear_events(store);
    dio_free(store->events.items);
    for (size_t i = 0; i < store->items.count; i++) dio_free(store->items.items[i]);
    dio_free((void *)store->items.items);
}

void reports_forget(report_store *store, uint32_t character) {
    if (!index_set_has(&store->watched, character)) return;
    dio_free(store->items.items[character]);
    store->items.items[character] = NULL;
    index_set_remove(&store->watched, character);
}

static bool has_motion(const rig_store *rigs, const track *own) {
    return rigs->clips[own->clip].root.choice.mode != DIO_ROOT_MOTION_NONE;
}

static bool needs_report(const rig_store *rigs, stored_character *self) {
    for (const track *own = tracks_of(self); own < tracks_of(self) + self->track_count; own++)
        if (own->clip &&
            (has_motion(rigs, own) || clip_original(rigs, own->clip)->events.count > 0))
            return true;
    return false;
}

static bool reserve_report(report_store *store, uint32_t character, uint8_t track_count) {
    if (!ARRAY_EXTEND(&store->items, character + 1)) return false;
    character_report *old = store->items.items[character];
    if (old && old->capacity >= track_count) return true;
    bool is_new = !old;
    character_report *report = dio_realloc(old, sizeof *report + track_count * sizeof(noted_track));
    if (!report) return false;
    if (is_new) memset(report, 0, sizeof *report);
    report->capacity = track_count;
    store->items.items[character] = report;
    index_set_add(&store->watched, character);
    return true;
}

/* Whether it has faded in, and leaves nothing of the joints beneath it. */
static bool hides_joints(const stored_rig *rig, const track *own) {
    if (!track_is_whole(own) || own->fade_duration > 0 || own->fade_out > 0) return false;
    for (size_t i = 0; own->mask && i < rig->joint_count; i++)
        if (own->mask[i] < 1) return false;
    return rig->joint_count > 0;
}

/* Only a layer's newest track reports, so that a cross-fade has one set of footsteps. */
static bool reports_events(const rig_store *rigs, stored_character *self, const track *own) {
    if (!own->clip || own->weight == 0 || own != layer_track(self, own->layer)) return false;
    const track *end = tracks_of(self) + self->track_count;
    for (const track *above = own + 1; above < end && above->layer < POSE_LAYER; above++)
        if (hides_joints(&rigs->items[self->rig], above)) return false;
    return true;
}

static noted_track note_track(const rig_store *rigs, stored_character *self, const track *own,
                              double time) {
    track started = track_started(*own, rigs, time);
    return (noted_track){track_record(&started), track_mix(rigs, own), track_span(rigs, own),
                         .layer = own->layer, .has_events = reports_events(rigs, self, own)};
}

/* The events at the very start of what has just been played or sought. */
static bool list_landings(dio_scene *scene, stored_character *self, const event_listing before[],
                          double time) {
    dio_object id = POOL_ID(dio_object, &scene->objects.ids, self->root);
    for (const track *own = tracks_of(self); own < tracks_of(self) + self->track_count; own++) {
        if (!own->clip || !isnan(own->start)) continue;
        noted_track noted = note_track(&scene->rigs, self, own, time);
        const event_listing *previous = before[own->layer].noted ? &before[own->layer] : NULL;
        if (noted.has_events &&
            !events_list_landed(&(event_listing){scene, id, &noted, own->clip}, previous, time))
            return false;
    }
    return true;
}

static bool list_events(dio_scene *scene, uint32_t index, double time) {
    stored_character *self = &scene->characters.items[index];
    character_report *report = scene->characters.reports.items.items[index];
    dio_object id = POOL_ID(dio_object, &scene->objects.ids, self->root);
    event_listing layers[DIO_MAX_ANIMATION_LAYERS] = {0};
    for (const noted_track *noted = report->tracks; noted < report->tracks + report->track_count;
         noted++) {
        if (!noted->has_events) continue;
        event_listing *listing = &layers[noted->layer];
        *listing = (event_listing){scene, id, noted, report->event_clips[noted->layer]};
        if (!events_list_passed(listing, scene->time, time)) return false;
        report->event_clips[noted->layer] = listing->clip;
    }
    return !index_set_has(&scene->characters.ids.changed, index) ||
           list_landings(scene, self, layers, time);
}

/* A report outlasts its tracks by one commit, for the program to read their last motion. */
static void move_characters(dio_scene *scene, double time) {
    character_store *characters = &scene->characters;
    report_store *store = &characters->reports;
    double from = store->has_moved ? store->moved_until : scene->time;
    FOR_EACH_IN(index, &store->watched) {
        character_report *report = store->items.items[index];
        if (!store->has_moved) report->motion = (dio_root_motion){0};
        if (report->has_motion)
            root_motion_advance(scene, characters->items[index].root, report, from, time);
        if (report->track_count == 0 && !index_set_has(&characters->ids.changed, index))
            reports_forget(store, index);
    }
    store->has_moved = true;
    store->moved_until = time;
}

bool reports_advance(dio_scene *scene, double time) {
    character_store *characters = &scene->characters;
    report_store *store = &characters->reports;
    if (!store->in_use) return true;
    clear_events(store);
    FOR_EACH_IN(index, &characters->ids.changed) {
        stored_character *self = &characters->items[index];
        if (needs_report(&scene->rigs, self) && !reserve_report(store, index, self->track_count))
            return false;
    }
    FOR_EACH_IN(index, &store->watched) {
        if (!list_events(scene, index, time)) return false;
    }
    move_characters(scene, time);
    return true;
}

/* The last track with root motion says which joint is the root, and whether motion is applied. */
static void note_motion(const rig_store *rigs, const track *tracks, character_report *report) {
    const track *last = NULL;
    for (size_t i = 0; i < report->track_count; i++)
        if (has_motion(rigs, &tracks[i])) last = &tracks[i];
    report->has_motion = last != NULL;
    if (!last) return;
    report->applies_motion = last->applies_motion;
    for (size_t i = 0; i < report->track_count; i++)
        report->tracks[i].root_factor =
            track_factor(&tracks[i], rigs->clips[last->clip].root.choice.joint);
}

/* What dio_pose_set holds is left out: a foot placed by the program must not stop a walk. */
static void note_tracks(const rig_store *rigs, stored_character *self, character_report *report,
                        double time) {
    const track *tracks = tracks_of(self);
    size_t count = needs_report(rigs, self) ? MIN(self->track_count, report->capacity) : 0;
    uint32_t event_clips[DIO_MAX_ANIMATION_LAYERS] = {0};
    report->track_count = 0;
    for (const track *own = tracks; own < tracks + count && own->layer < POSE_LAYER; own++) {
        noted_track *noted = &report->tracks[report->track_count++];
        *noted = note_track(rigs, self, own, time);
        uint32_t carried_on = isnan(own->start) ? 0 : report->event_clips[own->layer];
        if (noted->has_events) event_clips[own->layer] = carried_on ? carried_on : own->clip;
    }
    memcpy(report->event_clips, event_clips, sizeof event_clips);
    note_motion(rigs, tracks, report);
}

void reports_commit(dio_scene *scene, double time) {
    character_store *characters = &scene->characters;
    report_store *store = &characters->reports;
    FOR_EACH_IN_BOTH(index, &store->watched, &characters->ids.changed) {
        note_tracks(&scene->rigs, &characters->items[index], store->items.items[index], time);
    }
    store->committed_events = store->events.count;
    store->has_moved = false;
}
