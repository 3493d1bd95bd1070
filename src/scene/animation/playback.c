/* Controlling what a layer is playing, and reading it back. */
#include "scene/state.h"

bool dio_playback_stop(dio_scene *scene, dio_object character, uint32_t layer, float fade) {
    subject about;
    uint32_t index = character_of(scene, character, &about);
    if (!index || !check_play_layer(&about, layer) || !CHECK_NOT_NEGATIVE(&about, "fade", fade))
        return false;
    layer_stop(&scene->characters.items[index], layer, fade);
    character_mark_changed(&scene->characters, index);
    return true;
}

/* A layer that is playing. */
typedef struct layer_edit {
    subject about;
    uint32_t index; /* of the character */
    stored_character *self;
    track *playing;
} layer_edit;

static bool find_playing(dio_scene *scene, dio_object object, uint32_t layer, layer_edit *out) {
    out->index = character_of(scene, object, &out->about);
    if (!out->index || !check_play_layer(&out->about, layer)) return false;
    out->self = &scene->characters.items[out->index];
    out->playing = layer_track(out->self, layer);
    return out->playing ||
           REFUSE(&out->about, DIO_ERROR_ARGUMENT, "layer %u is playing nothing", layer);
}

static bool finish_edit(const layer_edit *edit) {
    character_mark_changed(&edit->about.scene->characters, edit->index);
    return true;
}

bool dio_playback_pause(dio_scene *scene, dio_object character, uint32_t layer, bool paused) {
    layer_edit edit;
    if (!find_playing(scene, character, layer, &edit)) return false;
    for (track *own = tracks_of(edit.self); own <= edit.playing; own++)
        if (own->layer == layer) own->paused = paused;
    return finish_edit(&edit);
}

bool dio_playback_seek(dio_scene *scene, dio_object character, uint32_t layer, double time) {
    layer_edit edit;
    if (!find_playing(scene, character, layer, &edit) || !check_play_timing(&edit.about, time, 0))
        return false;
    track_seek(edit.playing, time);
    return finish_edit(&edit);
}

/* Something that a game may set in every frame. Setting it to what it is sends nothing. */
typedef struct control {
    const char *plural;
    size_t size;
    bool (*check)(const layer_edit *edit, const void *value);
    bool (*set)(const layer_edit *edit, const void *value); /* returns whether anything changed */
} control;

static bool check_speed(const layer_edit *edit, const void *value) {
    return check_play_timing(&edit->about, 0, *(const float *)value);
}

static bool set_speed(const layer_edit *edit, const void *value) {
    float before = edit->playing->wanted_speed;
    edit->playing->wanted_speed = *(const float *)value;
    return edit->playing->wanted_speed != before;
}

static bool check_weight(const layer_edit *edit, const void *value) {
    return CHECK_FINITE(&edit->about, "weight", *(const float *)value);
}

/* The weight also reaches the tracks that are being faded over. */
static bool set_weight(const layer_edit *edit, const void *value) {
    track *own = edit->playing;
    float before = own->weight;
    own->weight = clamp_weight(*(const float *)value);
    if (own == tracks_of(edit->self) || own[-1].layer != own->layer) return own->weight != before;
    layer_reweigh(edit->about.scene, edit->self, own);
    return true;
}

static bool check_position(const layer_edit *edit, const void *value) {
    if (edit->playing->in_space)
        return CHECK_FINITE(&edit->about, "position", *(const dio_vec2 *)value);
    return REFUSE(&edit->about, DIO_ERROR_ARGUMENT, "layer %u is playing a clip, not a blend space",
                  edit->playing->layer);
}

static bool set_position(const layer_edit *edit, const void *value) {
    track *own = edit->playing;
    if (same_bytes(&own->blend->position, value, sizeof(dio_vec2))) return false;
    own->clip =
        blend_move(own->blend, &edit->about.scene->rigs, edit->self->rig, *(const dio_vec2 *)value);
    return true;
}

static const control speed_control = {"speeds", sizeof(float), check_speed, set_speed};
static const control weight_control = {"weights", sizeof(float), check_weight, set_weight};
static const control position_control = {"positions", sizeof(dio_vec2), check_position,
                                         set_position};

static bool set_one(dio_scene *scene, dio_object character, uint32_t layer, const control *what,
                    const void *value) {
    layer_edit edit;
    if (!find_playing(scene, character, layer, &edit) || !what->check(&edit, value)) return false;
    return !what->set(&edit, value) || finish_edit(&edit);
}

static bool set_many(dio_scene *scene, size_t count, const dio_object *characters, uint32_t layer,
                     const control *what, const void *values) {
    if (!check_objects(scene, count, characters) ||
        !check_array(&(subject){scene, "playback"}, what->plural, values, count, SIZE_MAX))
        return false;
    const char *bytes = values;
    layer_edit edit;
    for (size_t i = 0; i < count; i++)
        if (!find_playing(scene, characters[i], layer, &edit) ||
            !what->check(&edit, bytes + i * what->size))
            return false;
    for (size_t i = 0; i < count; i++)
        set_one(scene, characters[i], layer, what, bytes + i * what->size);
    return true;
}

bool dio_playback_set_speed(dio_scene *scene, dio_object character, uint32_t layer, float speed) {
    return set_one(scene, character, layer, &speed_control, &speed);
}

bool dio_playback_set_weight(dio_scene *scene, dio_object character, uint32_t layer, float weight) {
    return set_one(scene, character, layer, &weight_control, &weight);
}

bool dio_playback_set_blend_position(dio_scene *scene, dio_object character, uint32_t layer,
                                     dio_vec2 position) {
    return set_one(scene, character, layer, &position_control, &position);
}

bool dio_playback_set_speed_many(dio_scene *scene, size_t count, const dio_object *characters,
                                 uint32_t layer, const float *speeds) {
    return set_many(scene, count, characters, layer, &speed_control, speeds);
}

bool dio_playback_set_weight_many(dio_scene *scene, size_t count, const dio_object *characters,
                                  uint32_t layer, const float *weights) {
    return set_many(scene, count, characters, layer, &weight_control, weights);
}

bool dio_playback_set_blend_position_many(dio_scene *scene, size_t count,
                                          const dio_object *characters, uint32_t layer,
                                          const dio_vec2 *positions) {
    return set_many(scene, count, characters, layer, &position_control, positions);
}

bool dio_playback_set_mask(dio_scene *scene, dio_object character, uint32_t layer,
                           const float *mask) {
    layer_edit edit;
    if (!find_playing(scene, character, layer, &edit) ||
        !track_replace_mask(&edit.about, edit.self->rig, edit.playing, mask))
        return false;
    layer_reweigh(scene, edit.self, edit.playing);
    return finish_edit(&edit);
}

static dio_playback playback_of(const dio_scene *scene, const track *playing) {
    const stored_clip *clip = &scene->rigs.clips[playing->clip];
    track started = track_started(*playing, &scene->rigs, scene->time);
    dio_packet_track record = track_record(&started);
    dio_playback now = {
        .active = true,
        .clip_index = clip->position,
        .time = track_clip_time(&record, track_span(&scene->rigs, playing), scene->time),
        .duration = track_mix(&scene->rigs, playing).duration,
        .speed = playing->wanted_speed,
        .paused = playing->paused,
        .weight = playing->weight,
    };
    if (playing->in_space) {
        now.time *= now.duration;
        now.blend_space = scene->rigs.items[clip->rig].space_names.names[playing->blend->space];
        now.blend_position = playing->blend->position;
    }
    double left = playing->wanted_speed < 0 ? now.time : now.duration - now.time;
    now.ended = playing->repeat == DIO_REPEAT_ONCE && left <= KEY_TOLERANCE * now.duration;
    return now;
}

bool dio_playback_get(dio_scene *scene, dio_object character, uint32_t layer, dio_playback *out) {
    subject about;
    uint32_t index = character_of(scene, character, &about);
    if (!index || !check_play_layer(&about, layer) || !CHECK_GIVEN(&about, out, "out"))
        return false;
    const track *playing = layer_track(&scene->characters.items[index], layer);
    *out = playing ? playback_of(scene, playing) : (dio_playback){0};
    return true;
}
