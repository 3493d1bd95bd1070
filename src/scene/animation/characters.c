/* Characters' lives, their poses on the CPU, and their part in a commit. */
#include "scene/state.h"

bool characters_init(character_store *characters) {
    pool_layout layout = {
        "character",
        .columns = {POOL_COLUMN(characters->items), POOL_COLUMN(characters->due.entries),
                    POOL_COLUMN(characters->due.places)},
        .sets = {&characters->scheduled, &characters->properties.animated,
                 &characters->properties.stale, &characters->properties.moving,
                 &characters->reports.watched},
    };
    return pool_init(&characters->ids, &layout);
}

void characters_free(character_store *characters) {
    FOR_EACH_IN(index, &characters->ids.taken) tracks_free(&characters->items[index]);
    properties_free(&characters->properties);
    reports_free(&characters->reports);
    pool_free(&characters->ids);
}

void character_mark_changed(character_store *characters, uint32_t index) {
    index_set_add(&characters->ids.changed, index);
    if (index_set_has(&characters->properties.animated, index))
        index_set_add(&characters->properties.stale, index);
    characters->revision++;
}

static void unschedule(character_store *characters, uint32_t index) {
    if (index_set_has(&characters->scheduled, index)) heap_remove(&characters->due, index);
    index_set_remove(&characters->scheduled, index);
}

uint32_t character_add(dio_scene *scene, uint32_t rig, uint32_t root) {
    uint32_t index = pool_take(&scene->characters.ids);
    scene->characters.items[index] = (stored_character){rig, root};
    resource_retain(&scene->rigs.pool, rig);
    character_mark_changed(&scene->characters, index);
    return index;
}

void character_destroy(dio_scene *scene, uint32_t index) {
    character_store *characters = &scene->characters;
    tracks_free(&characters->items[index]);
    properties_destroy(scene, index);
    reports_forget(&characters->reports, index);
    rig_release(scene, characters->items[index].rig);
    characters->items[index] = (stored_character){0};
    unschedule(characters, index);
    character_mark_changed(characters, index);
    pool_remove(&characters->ids, index);
}

void character_set_shown(character_store *characters, uint32_t index, bool shown) {
    if (characters->items[index].shown == shown) return;
    characters->items[index].shown = shown;
    character_mark_changed(characters, index);
}

uint32_t character_of(dio_scene *scene, dio_object object, subject *about) {
    if (!SCENE_HAS(scene, objects.ids, object)) return 0;
    *about = about_object(scene, object.index);
    uint32_t index = object_role_of(&scene->objects, object.index).character;
    if (!index)
        record_error(about, DIO_ERROR_ARGUMENT,
                     "it is not the root of a model with clips, skins or morph targets");
    return index;
}

stored_rig *character_rig(const dio_scene *scene, uint32_t index) {
    return &scene->rigs.items[scene->characters.items[index].rig];
}

void character_values(dio_scene *scene, uint32_t index, uint32_t layer_limit, float *values) {
    stored_character *self = &scene->characters.items[index];
    const stored_rig *rig = &scene->rigs.items[self->rig];
    rig_view view = view_of(rig);
    pose_set_rest(&view, values);
    const track *tracks = tracks_of(self);
    for (size_t i = 0; i < self->track_count && tracks[i].layer < layer_limit; i++)
        track_blend(scene, rig, &tracks[i], values);
}

const stored_rig *character_pose(dio_scene *scene, uint32_t index) {
    stored_rig *rig = character_rig(scene, index);
    posed_rig *posed = &rig->posed;
    if (posed->character == index && posed->revision == scene->characters.revision) return rig;
    rig_view view = view_of(rig);
    character_values(scene, index, MORPH_LAYER + 1, posed->values);
    pose_outputs(&view, posed->values, posed->outputs);
    posed->character = index;
    posed->revision = scene->characters.revision;
    return rig;
}

bool characters_prune(dio_scene *scene, double time) {
    character_store *characters = &scene->characters;
    for (uint32_t index; (index = heap_top_within(&characters->due, time));) {
        stored_character *self = &characters->items[index];
        tracks_prune(self, &scene->rigs.items[self->rig], time);
        unschedule(characters, index);
        character_mark_changed(characters, index);
    }
    return reports_advance(scene, time);
}

/* The tracks before one that replaces the whole pose need not be sent. */
static size_t first_showing(const track *tracks, size_t count) {
    while (count-- > 1) {
        const track *own = &tracks[count];
        if (!own->mask && track_is_whole(own) && own->fade_duration == 0 && own->fade_out == 0)
            return count;
    }
    return 0;
}

static void write_pose(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    stored_character *self = &scene->characters.items[index];
    dio_packet_pose *out = record;
    out->index = index;
    if (!self->shown) return;
    const stored_rig *rig = &scene->rigs.items[self->rig];
    const track *tracks = tracks_of(self);
    dio_packet_track sent[MOST_SENT_TRACKS];
    for (size_t i = first_showing(tracks, self->track_count); i < self->track_count; i++)
        if (tracks[i].weight > 0)
            out->track_count +=
                track_write(&scene->rigs, rig, &tracks[i], writer, &sent[out->track_count]);
    out->rig = self->rig;
    out->root = self->root;
    if (out->track_count)
        out->tracks = packet_append(writer, sent, out->track_count * sizeof *sent);
}

dio_section poses_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->characters.ids, sizeof(dio_packet_pose), write_pose};
    return packet_write_pool(scene, writer, &section);
}

static void start_character(dio_scene *scene, uint32_t index, double time) {
    character_store *characters = &scene->characters;
    stored_character *self = &characters->items[index];
    track *tracks = tracks_of(self);
    for (size_t i = 0; i < self->track_count; i++)
        tracks[i] = track_started(tracks[i], &scene->rigs, time);
    unschedule(characters, index);
    double due = tracks_due(self, time);
    if (due == INFINITY) return;
    heap_add(&characters->due, index, due);
    index_set_add(&characters->scheduled, index);
}

void characters_start(dio_scene *scene, double time) {
    reports_commit(scene, time);
    FOR_EACH_IN(index, &scene->characters.ids.changed) start_character(scene, index, time);
    index_set_clear(&scene->characters.ids.changed);
    scene->characters.revision++;
}
