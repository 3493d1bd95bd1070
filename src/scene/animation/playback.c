/* Playing, stopping, pausing and seeking clips. */
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

static const float fastest = 1e6f;

/* What a descriptor means for one rig. */
typedef struct choice {
    uint32_t rig, clip;
    float *mask; /* a shared block, or null */
} choice;

static bool check_layer(const subject *about, uint32_t layer) {
    return check_choice(about, "layer", layer, DIO_MAX_ANIMATION_LAYERS - 1);
}

static bool check_timing(const subject *about, double offset, float speed) {
    return check_time(about, "offset", offset) &&
           CHECK_RANGE(about, "speed", speed, -fastest, fastest);
}

static bool check_play(const subject *about, const dio_play_desc *desc) {
    return check_choice(about, "repeat", desc->repeat, DIO_REPEAT_PING_PONG) &&
           check_timing(about, desc->offset, desc->speed) &&
           CHECK_NOT_NEGATIVE(about, "fade", desc->fade) && check_layer(about, desc->layer) &&
           CHECK_FINITE(about, "weight", desc->weight) &&
           (!(desc->mask && desc->mask_joint) ||
            REFUSE(about, DIO_ERROR_ARGUMENT, "give mask or mask_joint, but not both"));
}

static uint32_t choose_clip(const subject *about, const stored_rig *rig,
                            const dio_play_desc *desc) {
    size_t count = rig->clips.count;
    size_t position = desc->clip ? name_list_find(&rig->clip_names, desc->clip) : desc->clip_index;
    if (position < count) return rig->clips.items[position];
    if (desc->clip)
        record_unknown_name(about, "clip", desc->clip, &rig->clip_names);
    else
        record_unknown_number(about, "clip", position, &rig->clip_names);
    return 0;
}

static bool fill_joint_mask(const subject *about, const stored_rig *rig, const dio_play_desc *desc,
                            float *mask) {
    if (desc->mask) {
        for (size_t i = 0; i < rig->joint_count; i++) mask[i] = clamp_weight(desc->mask[i]);
        return check_floats(about, "mask", desc->mask, rig->joint_count * sizeof *mask, -FLT_MAX,
                            FLT_MAX);
    }
    uint32_t top = rig_find_joint(about, rig, desc->mask_joint);
    if (top == DIO_NO_JOINT) return false;
    mask[top] = 1;
    for (uint32_t joint = top + 1; joint < rig->joint_count; joint++)
        if (rig->joints[joint].parent != DIO_NO_JOINT)
            mask[joint] = mask[rig->joints[joint].parent];
    return true;
}

static bool fill_pose_mask(const subject *about, const stored_rig *rig, const dio_play_desc *desc,
                           float *mask) {
    if (!desc->mask && !desc->mask_joint) {
        for (size_t i = 0; i < rig->joint_count + rig->weight_count; i++) mask[i] = 1;
        return true;
    }
    if (!fill_joint_mask(about, rig, desc, mask)) return false;
    for (size_t i = 0; i < rig->weight_count; i++)
        if (rig->weight_carriers[i]) mask[rig->joint_count + i] = mask[rig->weight_carriers[i] - 1];
    return true;
}

/* A higher layer needs a mask in any case, to leave alone the slots that it does not animate.
 * `made` has no mask yet, and its mask is to be released even if this fails. */
static bool make_mask(const subject *about, const dio_play_desc *desc, choice *made) {
    const stored_rig *rig = &about->scene->rigs.items[made->rig];
    if (!desc->mask && !desc->mask_joint && (desc->layer == 0 || rig->slots.count == 0))
        return true;
    float *mask = made->mask = shared_zeroed(rig_mask_size(rig));
    if (!mask) return REFUSE_MEMORY(about);
    const dio_packet_curve *curves = about->scene->rigs.clips[made->clip].view.curves;
    for (size_t i = rig->weight_count, joints = rig->joint_count; i < rig_weight_total(rig); i++)
        mask[joints + i] = curves[3 * joints + i].key_count > 0 ? 1 : 0;
    return fill_pose_mask(about, rig, desc, mask);
}

typedef struct play_batch {
    dio_scene *scene;
    size_t count;
    const dio_object *objects;
    dio_play_desc desc;
    const double *offsets;
    const float *speeds;
    choice *choices;
} play_batch;

static dio_play_desc desc_of_entry(const play_batch *batch, size_t i) {
    dio_play_desc desc = batch->desc;
    if (batch->offsets) desc.offset = batch->offsets[i];
    if (batch->speeds)
        desc.speed = batch->speeds[i];
    else if (desc.speed == 0)
        desc.speed = 1;
    return desc;
}

static bool check_entry(const play_batch *batch, size_t i) {
    dio_scene *scene = batch->scene;
    subject about;
    uint32_t index = character_of(scene, batch->objects[i], &about);
    dio_play_desc desc = desc_of_entry(batch, i);
    if (!index || !check_play(&about, &desc)) return false;
    choice *own = &batch->choices[i];
    own->rig = scene->characters.items[index].rig;
    if (i > 0 && own[-1].rig == own->rig) {
        *own = own[-1];
        shared_retain(own->mask);
        return true;
    }
    if (desc.mask && scene->rigs.items[own->rig].joint_count !=
                         scene->rigs.items[batch->choices[0].rig].joint_count)
        return REFUSE(
            &about, DIO_ERROR_ARGUMENT,
            "its joints are not as many as the first character's, so they cannot share a mask");
    own->clip = choose_clip(&about, &scene->rigs.items[own->rig], &desc);
    return own->clip && make_mask(&about, &desc, own);
}

static uint32_t character_at(const play_batch *batch, size_t i) {
    return object_role_of(&batch->scene->objects, batch->objects[i].index).character;
}

static bool prepare(const subject *about, const play_batch *batch) {
    character_store *characters = &batch->scene->characters;
    for (size_t i = 0; i < batch->count; i++)
        if (!check_entry(batch, i)) return false;
    for (size_t i = 0; i < batch->count; i++) {
        uint32_t index = character_at(batch, i);
        if (batch->scene->rigs.clips[batch->choices[i].clip].has_slots &&
            !properties_prepare(about, index))
            return false;
        character_mark_changed(characters, index);
        if (!layer_reserve(batch->scene, &characters->items[index], batch->desc.layer,
                           batch->desc.fade))
            return REFUSE_MEMORY(about);
    }
    return true;
}

static void play_entry(const play_batch *batch, size_t i) {
    dio_scene *scene = batch->scene;
    const choice *chosen = &batch->choices[i];
    dio_play_desc desc = desc_of_entry(batch, i);
    if (desc.repeat == DIO_REPEAT_ONCE && desc.speed < 0 && desc.offset == 0)
        desc.offset = scene->rigs.clips[chosen->clip].view.duration;
    track fresh = {
        .start = NAN,
        .offset = desc.offset,
        .fade_start = NAN,
        .fade_duration = desc.fade,
        .fade_from = desc.fade > 0 ? 0 : 1,
        .weight = desc.weight == 0 ? 1 : clamp_weight(desc.weight),
        .clip = chosen->clip,
        .wanted_speed = desc.speed,
        .repeat = (uint8_t)desc.repeat,
        .layer = (uint8_t)desc.layer,
        .paused = desc.paused,
        .mask = (float *)shared_retain(chosen->mask),
    };
    layer_play(&scene->characters.items[character_at(batch, i)], &scene->rigs.items[chosen->rig],
               &fresh);
}

static bool play(const play_batch *batch) {
    bool ready = prepare(&(subject){batch->scene, "play"}, batch);
    for (size_t i = 0; i < batch->count; i++) {
        if (ready) play_entry(batch, i);
        shared_release(batch->choices[i].mask);
    }
    return ready;
}

bool dio_play(dio_scene *scene, dio_object character, const dio_play_desc *desc) {
    return scene && play(&(play_batch){scene, 1, &character, desc ? *desc : (dio_play_desc){0},
                                       .choices = &(choice){0}});
}

bool dio_play_many(dio_scene *scene, size_t count, const dio_object *characters,
                   const dio_play_desc *shared, const double *offsets, const float *speeds) {
    if (!check_objects(scene, count, characters)) return false;
    const subject *about = &(subject){scene, "play"};
    choice *choices = dio_calloc(count + 1, sizeof *choices);
    if (!choices) return REFUSE_MEMORY(about);
    bool played = play(&(play_batch){
        scene, count, characters, shared ? *shared : (dio_play_desc){0}, offsets, speeds, choices});
    dio_free(choices);
    return played;
}

bool dio_playback_stop(dio_scene *scene, dio_object character, uint32_t layer, float fade) {
    subject about;
    uint32_t index = character_of(scene, character, &about);
    if (!index || !check_layer(&about, layer) || !CHECK_NOT_NEGATIVE(&about, "fade", fade))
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
    if (!out->index || !check_layer(&out->about, layer)) return false;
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
    if (!find_playing(scene, character, layer, &edit) || !check_timing(&edit.about, time, 0))
        return false;
    edit.playing->start = NAN;
    edit.playing->offset = time;
    return finish_edit(&edit);
}

bool dio_playback_set_speed(dio_scene *scene, dio_object character, uint32_t layer, float speed) {
    layer_edit edit;
    if (!find_playing(scene, character, layer, &edit) || !check_timing(&edit.about, 0, speed))
        return false;
    edit.playing->wanted_speed = speed;
    return finish_edit(&edit);
}

bool dio_playback_set_weight(dio_scene *scene, dio_object character, uint32_t layer, float weight) {
    layer_edit edit;
    if (!find_playing(scene, character, layer, &edit) ||
        !CHECK_FINITE(&edit.about, "weight", weight))
        return false;
    edit.playing->weight = clamp_weight(weight);
    layer_reweigh(scene, edit.self, edit.playing);
    return finish_edit(&edit);
}

bool dio_playback_set_mask(dio_scene *scene, dio_object character, uint32_t layer,
                           const float *mask) {
    layer_edit edit;
    if (!find_playing(scene, character, layer, &edit)) return false;
    choice made = {edit.self->rig, edit.playing->clip};
    if (!make_mask(&edit.about, &(dio_play_desc){.layer = layer, .mask = mask}, &made))
        return shared_release(made.mask), false;
    shared_release(edit.playing->mask);
    edit.playing->mask = made.mask;
    layer_reweigh(scene, edit.self, edit.playing);
    return finish_edit(&edit);
}

static dio_playback playback_of(const dio_scene *scene, const track *playing) {
    const stored_clip *clip = &scene->rigs.clips[playing->clip];
    track started = track_started(*playing, &scene->rigs, scene->time);
    dio_packet_track record = track_record(&started);
    double duration = clip->view.duration;
    double time = track_clip_time(&record, clip->view.duration, scene->time);
    double left = playing->wanted_speed < 0 ? time : duration - time;
    return (dio_playback){
        .active = true,
        .clip_index = clip->position,
        .time = time,
        .duration = duration,
        .speed = playing->wanted_speed,
        .paused = playing->paused,
        .ended = playing->repeat == DIO_REPEAT_ONCE && left <= KEY_TOLERANCE * duration,
        .weight = playing->weight,
    };
}

bool dio_playback_get(dio_scene *scene, dio_object character, uint32_t layer, dio_playback *out) {
    subject about;
    uint32_t index = character_of(scene, character, &about);
    if (!index || !check_layer(&about, layer) || !CHECK_GIVEN(&about, out, "out")) return false;
    const track *playing = layer_track(&scene->characters.items[index], layer);
    *out = playing ? playback_of(scene, playing) : (dio_playback){0};
    return true;
}
