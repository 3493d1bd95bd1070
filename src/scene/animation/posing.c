/* Joints and morph weights that the program holds, over whatever plays. */
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <ctype.h>
#include <stdlib.h>

static bool add_held_track(const dio_scene *scene, stored_character *self, const stored_rig *rig,
                           uint32_t layer) {
    track held = {.fade_from = 1,
                  .weight = 1,
                  .layer = (uint8_t)layer,
                  .mask = shared_zeroed(rig_mask_size(rig)),
                  .values = shared_zeroed(rig_values_size(rig))};
    if (!held.mask || !held.values || !layer_reserve(scene, self, layer, 0)) {
        shared_release(held.mask);
        shared_release(held.values);
        return false;
    }
    rig_view view = view_of(rig);
    pose_set_rest(&view, held.values);
    layer_play(self, rig, &held);
    return true;
}

/* The layer's one track, marked as changed, whose arrays are its own to write. At first it holds
 * nothing. Null, with an error recorded, when memory runs out. */
static track *edit_held(const subject *about, uint32_t index, uint32_t layer) {
    dio_scene *scene = about->scene;
    stored_character *self = &scene->characters.items[index];
    if (!layer_track(self, layer) &&
        !add_held_track(scene, self, character_rig(scene, index), layer))
        return (void)REFUSE_MEMORY(about), NULL;
    character_mark_changed(&scene->characters, index);
    return layer_track(self, layer);
}

static bool let_go(dio_scene *scene, uint32_t index, uint32_t layer) {
    stored_character *self = &scene->characters.items[index];
    if (layer_track(self, layer)) character_mark_changed(&scene->characters, index);
    layer_stop(self, layer, 0);
    return true;
}

static bool check_joint_pose(const subject *about, const dio_joint_pose *local, float weight) {
    return CHECK_FINITE(about, "weight", weight) &&
           (weight <= 0 ||
            (CHECK_RANGE(about, "position", local->position, -MAX_SCALE, MAX_SCALE) &&
             check_pose(about, &(pose){{0}, local->rotation, local->scale})));
}

bool dio_pose_set(dio_scene *scene, dio_object character, const dio_joint_pose *poses,
                  const float *weights) {
    subject about;
    uint32_t index = character_of(scene, character, &about);
    if (!index) return false;
    if (!poses) return let_go(scene, index, POSE_LAYER);
    size_t count = character_rig(scene, index)->joint_count;
    const char *kind = about.kind ? about.kind : "pose";
    for (size_t i = 0; i < count; i++)
        if (!check_joint_pose(&(subject){scene, kind, about.name, "joint", i}, &poses[i],
                              weights ? weights[i] : 1))
            return false;
    track *held = edit_held(&about, index, POSE_LAYER);
    for (size_t i = 0; held && i < count; i++) {
        held->mask[i] = weights ? clamp_weight(weights[i]) : 1;
        if (held->mask[i] == 0) continue;
        dio_joint_pose local = {poses[i].position, quat_normalized(poses[i].rotation),
                                poses[i].scale};
        memcpy(held->values + i * JOINT_FLOATS, &local, sizeof local);
    }
    return held != NULL;
}

bool dio_pose_get(dio_scene *scene, dio_object character, dio_joint_pose *out) {
    subject about;
    uint32_t index = character_of(scene, character, &about);
    if (!index || !CHECK_GIVEN(&about, out, "out")) return false;
    stored_rig *rig = character_rig(scene, index);
    rig->posed.character = 0;
    character_values(scene, index, POSE_LAYER, rig->posed.values);
    memcpy(out, rig->posed.values, rig->joint_count * sizeof *out);
    return true;
}

/* A name comes before a number. Not below the count of targets if there is no such. */
static size_t find_target(const name_list *names, const char *target) {
    size_t position = name_list_find(names, target);
    if (position < names->count) return position;
    char *end;
    size_t number = strtoul(target, &end, 10);
    return isdigit((unsigned char)*target) && !*end ? number : SIZE_MAX;
}

/* The rig's morph weight for one of a part's targets, or SIZE_MAX. */
static size_t weight_of(const dio_scene *scene, uint32_t part, const char *target) {
    const stored_mesh *mesh = &scene->meshes.items[scene->objects.states[part].mesh];
    binding bound = binding_for(object_role_of(&scene->objects, part).bound, mesh);
    size_t position = find_target(&mesh->deforms.target_names, target);
    return position < bound.weight_count ? bound.first_weight + position : SIZE_MAX;
}

bool dio_morph_set(dio_scene *scene, dio_object object, const char *target, float weight) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    subject about = about_object(scene, object.index);
    if (!CHECK_GIVEN(&about, target, "the target") ||
        !CHECK_RANGE(&about, "weight", weight, -MAX_SCALE, MAX_SCALE))
        return false;
    uint32_t index = object_character(&scene->objects, object.index);
    track *held = NULL;
    for (uint32_t at = object.index; at && index;
         at = next_part(&scene->objects, object.index, at)) {
        size_t position = weight_of(scene, at, target),
               joints = character_rig(scene, index)->joint_count;
        if (position == SIZE_MAX) continue;
        if (!held && !(held = edit_held(&about, index, MORPH_LAYER))) return false;
        held->mask[joints + position] = 1;
        held->values[joints * JOINT_FLOATS + position] = weight;
    }
    return held || REFUSE(&about, DIO_ERROR_ARGUMENT, "it has no morph target \"%s\"", target);
}

bool dio_morph_clear(dio_scene *scene, dio_object character) {
    subject about;
    uint32_t index = character_of(scene, character, &about);
    return index && let_go(scene, index, MORPH_LAYER);
}
