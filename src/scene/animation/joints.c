/* Asking about a character's joints, and putting objects on them. */
#include "scene/state.h"

uint32_t dio_joint_count(dio_scene *scene, dio_object character) {
    if (!SCENE_HAS(scene, objects.ids, character)) return 0;
    return character_rig(scene, object_role_of(&scene->objects, character.index).character)
        ->joint_count;
}

uint32_t dio_joint_find(dio_scene *scene, dio_object character, const char *name) {
    subject about;
    uint32_t index = character_of(scene, character, &about);
    return index ? rig_find_joint(&about, character_rig(scene, index), name) : DIO_NO_JOINT;
}

/* The character, or zero with an error recorded. */
static uint32_t check_query(dio_scene *scene, dio_object object, uint32_t joint, const void *out) {
    subject about;
    uint32_t index = character_of(scene, object, &about);
    if (!index || !CHECK_GIVEN(&about, out, "out")) return 0;
    uint32_t count = character_rig(scene, index)->joint_count;
    if (joint < count) return index;
    record_error(&about, DIO_ERROR_ARGUMENT, "it has no joint %u, only %u joints", joint, count);
    return 0;
}

bool dio_joint_get(dio_scene *scene, dio_object character, uint32_t joint, dio_joint_info *out) {
    uint32_t index = check_query(scene, character, joint, out);
    if (!index) return false;
    const stored_rig *rig = character_rig(scene, index);
    *out = (dio_joint_info){rig->joint_names.names[joint], rig->joints[joint].parent,
                            rig->joints[joint].rest};
    return true;
}

bool dio_joint_world(dio_scene *scene, dio_object character, uint32_t joint, dio_affine *out) {
    uint32_t index = check_query(scene, character, joint, out);
    if (!index) return false;
    dio_affine world = object_world(scene, character.index);
    dio_affine character_from_joint = rig_output(character_pose(scene, index), joint);
    *out = affine_product(&world, &character_from_joint);
    return true;
}

bool dio_object_attach(dio_scene *scene, dio_object object, dio_object character,
                       const char *joint) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    uint32_t found = dio_joint_find(scene, character, joint);
    return found != DIO_NO_JOINT && object_rehang(scene, object.index, character.index,
                                                  (uint16_t)(found + 1), DIO_KEEP_LOCAL);
}
