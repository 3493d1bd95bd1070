/* Starting clips and blend spaces. */
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

/* What a descriptor means for one rig. */
typedef struct choice {
    uint32_t rig, clip; /* with no clip, it is the blend space */
    uint32_t space;
    root_choice root;
    float *mask;        /* a shared block, or null */
    blend_state *blend; /* likewise, and each character's own */
} choice;

/* The original clips that a choice may come to show. */
typedef struct clip_list {
    size_t count;
    const uint32_t *items;
} clip_list;

static clip_list clips_of(const rig_store *rigs, const choice *chosen) {
    if (chosen->clip) return (clip_list){1, &chosen->clip};
    const blend_space *space = &rigs->items[chosen->rig].spaces.items[chosen->space];
    return (clip_list){space->layout.point_count, space->clips};
}

bool check_play_layer(const subject *about, uint32_t layer) {
    return check_choice(about, "layer", layer, DIO_MAX_ANIMATION_LAYERS - 1);
}

bool check_play_timing(const subject *about, double offset, float speed) {
    const float fastest = 1e6f;
    return check_time(about, "offset", offset) &&
           CHECK_RANGE(about, "speed", speed, -fastest, fastest);
}

static bool check_conflicts(const subject *about, const dio_play_desc *desc) {
    if (desc->mask && desc->mask_joint)
        return REFUSE(about, DIO_ERROR_ARGUMENT, "give mask or mask_joint, but not both");
    if (desc->blend_space && (desc->clip || desc->clip_index))
        return REFUSE(about, DIO_ERROR_ARGUMENT, "give a clip or a blend_space, but not both");
    return desc->root_motion != DIO_ROOT_MOTION_NONE ||
           !(desc->root_joint || desc->apply_root_motion) ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "%s is given, but root_motion is not",
                  desc->root_joint ? "root_joint" : "apply_root_motion");
}

static bool check_play(const subject *about, const dio_play_desc *desc) {
    return check_choice(about, "repeat", desc->repeat, DIO_REPEAT_PING_PONG) &&
           check_play_timing(about, desc->offset, desc->speed) &&
           CHECK_NOT_NEGATIVE(about, "fade", desc->fade) && check_play_layer(about, desc->layer) &&
           CHECK_FINITE(about, "weight", desc->weight) &&
           CHECK_FINITE(about, "blend_position", desc->blend_position) &&
           check_choice(about, "root_motion", desc->root_motion, DIO_ROOT_MOTION_TRAVEL_AND_TURN) &&
           check_conflicts(about, desc);
}

static bool choose_clips(const subject *about, const stored_rig *rig, const dio_play_desc *desc,
                         choice *made) {
    if (!desc->blend_space) {
        made->clip = rig_find_clip(about, rig, desc->clip, desc->clip_index);
        return made->clip != 0;
    }
    made->space = (uint32_t)name_list_find(&rig->space_names, desc->blend_space);
    if (made->space < rig->spaces.count) return true;
    record_unknown_name(about, "blend space", desc->blend_space, &rig->space_names);
    return false;
}

static bool choose_root(const subject *about, const stored_rig *rig, const dio_play_desc *desc,
                        choice *made) {
    if (desc->root_motion == DIO_ROOT_MOTION_NONE) return true;
    if (rig->joint_count == 0)
        return REFUSE(about, DIO_ERROR_ARGUMENT, "it has no joints, so it has no root motion");
    made->root = (root_choice){desc->root_motion, desc->root_joint
                                                      ? rig_find_joint(about, rig, desc->root_joint)
                                                      : MAX(rig->first_moved, 1) - 1};
    return made->root.joint != DIO_NO_JOINT;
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
    clip_list clips = clips_of(&about->scene->rigs, made);
    for (size_t at = 0; at < clips.count; at++) {
        const dio_packet_curve *curves = about->scene->rigs.clips[clips.items[at]].view.curves;
        for (size_t i = rig->weight_count, joints = rig->joint_count; i < rig_weight_total(rig);
             i++)
            if (curves[3 * joints + i].key_count > 0) mask[joints + i] = 1;
    }
    return fill_pose_mask(about, rig, desc, mask);
}

bool track_replace_mask(const subject *about, uint32_t rig, track *own, const float *mask) {
    choice made =
        own->in_space ? (choice){rig, .space = own->blend->space} : (choice){rig, own->clip};
    if (!make_mask(about, &(dio_play_desc){.layer = own->layer, .mask = mask}, &made))
        return shared_release(made.mask), false;
    shared_release(own->mask);
    own->mask = made.mask;
    return true;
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
    const stored_rig *rig = &scene->rigs.items[own->rig];
    return choose_clips(&about, rig, &desc, own) && choose_root(&about, rig, &desc, own) &&
           make_mask(&about, &desc, own);
}

static uint32_t character_at(const play_batch *batch, size_t i) {
    return object_role_of(&batch->scene->objects, batch->objects[i].index).character;
}

static bool prepare_clips(const subject *about, const choice *chosen) {
    if (chosen->root.mode == DIO_ROOT_MOTION_NONE) return true;
    about->scene->characters.reports.in_use = true;
    clip_list clips = clips_of(&about->scene->rigs, chosen);
    for (size_t i = 0; i < clips.count; i++)
        if (!clip_make_in_place(about, clips.items[i], chosen->root)) return false;
    return true;
}

static bool has_slots(const rig_store *rigs, const choice *chosen) {
    return chosen->clip ? rigs->clips[chosen->clip].has_slots
                        : rigs->items[chosen->rig].spaces.items[chosen->space].has_slots;
}

static bool prepare_entry(const subject *about, const play_batch *batch, size_t i) {
    dio_scene *scene = batch->scene;
    choice *own = &batch->choices[i];
    uint32_t index = character_at(batch, i);
    if ((i == 0 || own[-1].rig != own->rig) && !prepare_clips(about, own)) return false;
    if (has_slots(&scene->rigs, own) && !properties_prepare(about, index)) return false;
    if (!own->clip && !(own->blend = shared_zeroed(sizeof *own->blend)))
        return REFUSE_MEMORY(about);
    character_mark_changed(&scene->characters, index);
    return layer_reserve(scene, &scene->characters.items[index], batch->desc.layer,
                         batch->desc.fade) ||
           REFUSE_MEMORY(about);
}

static bool prepare(const subject *about, const play_batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        if (!check_entry(batch, i)) return false;
    for (size_t i = 0; i < batch->count; i++)
        if (!prepare_entry(about, batch, i)) return false;
    return true;
}

static void give_clips(track *fresh, const rig_store *rigs, const choice *chosen,
                       dio_vec2 position) {
    if (chosen->clip) {
        fresh->clip = clip_in_place(rigs, chosen->clip, chosen->root);
        return;
    }
    fresh->in_space = true;
    fresh->blend = (blend_state *)shared_retain(chosen->blend);
    *fresh->blend = (blend_state){chosen->space, chosen->root};
    fresh->clip = blend_move(fresh->blend, rigs, chosen->rig, position);
}

static void play_entry(const play_batch *batch, size_t i) {
    dio_scene *scene = batch->scene;
    const choice *chosen = &batch->choices[i];
    dio_play_desc desc = desc_of_entry(batch, i);
    track fresh = {
        .fade_start = NAN,
        .fade_duration = desc.fade,
        .fade_from = desc.fade > 0 ? 0 : 1,
        .weight = desc.weight == 0 ? 1 : clamp_weight(desc.weight),
        .wanted_speed = desc.speed,
        .repeat = (uint8_t)desc.repeat,
        .layer = (uint8_t)desc.layer,
        .paused = desc.paused,
        .additive = desc.additive,
        .applies_motion = desc.apply_root_motion,
        .mask = (float *)shared_retain(chosen->mask),
    };
    give_clips(&fresh, &scene->rigs, chosen, desc.blend_position);
    track_seek(&fresh, desc.offset);
    if (desc.repeat == DIO_REPEAT_ONCE && desc.speed < 0 && desc.offset == 0)
        fresh.offset = track_span(&scene->rigs, &fresh);
    layer_play(&scene->characters.items[character_at(batch, i)], &scene->rigs.items[chosen->rig],
               &fresh);
}

static bool play(const play_batch *batch) {
    bool ready = prepare(&(subject){batch->scene, "play"}, batch);
    for (size_t i = 0; i < batch->count; i++) {
        if (ready) play_entry(batch, i);
        shared_release(batch->choices[i].mask);
        shared_release(batch->choices[i].blend);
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
