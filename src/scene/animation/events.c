/* Giving a model's clips events, and handing the program those that a commit has listed. */
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

#include <stdlib.h>

typedef struct new_event {
    uint32_t clip;
    size_t entry;
    clip_event event;
} new_event;

/* The name of `out` is to be released even if this fails. */
static bool read_event(const subject *about, const stored_rig *rig, const dio_clip_event *given,
                       new_event *out) {
    out->clip = rig_find_clip(about, rig, given->clip, given->clip_index);
    float duration = about->scene->rigs.clips[out->clip].view.duration;
    if (!out->clip || !CHECK_GIVEN(about, given->name, "its name") ||
        !CHECK_RANGE(about, "time", given->time, 0, duration))
        return false;
    out->event =
        (clip_event){shared_text(given->name), duration > 0 ? (double)given->time / duration : 0};
    return out->event.name || REFUSE_MEMORY(about);
}

static int by_clip_and_phase(const void *first, const void *second) {
    const new_event *a = first, *b = second;
    if (a->clip != b->clip) return a->clip < b->clip ? -1 : 1;
    if (a->event.phase != b->event.phase) return a->event.phase < b->event.phase ? -1 : 1;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

/* How many of the sorted events are of the first one's clip. */
static size_t run_length(const new_event *events, size_t count) {
    size_t length = 1;
    while (length < count && events[length].clip == events->clip) length++;
    return length;
}

static bool reserve(const subject *about, const new_event *events, size_t count) {
    for (size_t at = 0, length; at < count; at += length) {
        stored_clip *clip = &about->scene->rigs.clips[events[at].clip];
        length = run_length(&events[at], count - at);
        if (!check_limit(about, "events in a clip", clip->events.count + length,
                         DIO_MAX_CLIP_EVENTS))
            return false;
        if (!ARRAY_RESERVE(&clip->events, clip->events.count + length)) return REFUSE_MEMORY(about);
    }
    return true;
}

/* From the back, so that nothing moves twice. At one moment, those added first come first. */
static void merge(stored_clip *clip, const new_event *events, size_t count) {
    clip_event *items = clip->events.items;
    size_t old = clip->events.count;
    clip->events.count += count;
    while (count-- > 0) {
        clip_event fresh = events[count].event;
        for (; old > 0 && items[old - 1].phase > fresh.phase; old--)
            items[old + count] = items[old - 1];
        items[old + count] = (clip_event){shared_retain(fresh.name), fresh.phase};
    }
}

/* A commit starts to watch a character when it has changed. */
static void watch_characters(dio_scene *scene, uint32_t rig) {
    character_store *characters = &scene->characters;
    characters->reports.in_use = true;
    if (scene->rigs.pool.users[rig] == 1) return; /* only the model */
    FOR_EACH_IN(index, &characters->ids.taken) {
        if (characters->items[index].rig == rig) character_mark_changed(characters, index);
    }
}

static bool add_events(const subject *about, uint32_t rig, const dio_clip_event *given,
                       new_event *events, size_t count) {
    rig_store *rigs = &about->scene->rigs;
    for (size_t i = 0; i < count; i++) {
        events[i].entry = i;
        if (!read_event(PART_OF(about, "event", i), &rigs->items[rig], &given[i], &events[i]))
            return false;
    }
    qsort(events, count, sizeof *events, by_clip_and_phase);
    if (!reserve(about, events, count)) return false;
    for (size_t at = 0, length; at < count; at += length) {
        length = run_length(&events[at], count - at);
        merge(&rigs->clips[events[at].clip], &events[at], length);
    }
    watch_characters(about->scene, rig);
    return true;
}

bool dio_model_add_events(dio_scene *scene, dio_model model, size_t count,
                          const dio_clip_event *events) {
    if (!SCENE_HAS(scene, models.ids, model)) return false;
    const stored_model *own = &scene->models.items[model.index];
    const subject *about = &(subject){scene, "model", own->desc.name};
    if (!check_array(about, "events", events, count, UINT32_MAX)) return false;
    if (count == 0) return true;
    new_event *sorted = dio_calloc(count, sizeof *sorted);
    if (!sorted) return REFUSE_MEMORY(about);
    bool added = add_events(about, own->rig, events, sorted, count);
    for (size_t i = 0; i < count; i++) shared_release(sorted[i].event.name);
    dio_free(sorted);
    return added;
}

const dio_playback_event *dio_playback_events(dio_scene *scene, size_t *count) {
    if (count) *count = 0;
    if (!scene || !CHECK_GIVEN((&(subject){scene, "events"}), count, "count")) return NULL;
    *count = scene->characters.reports.committed_events;
    return scene->characters.reports.events.items;
}
