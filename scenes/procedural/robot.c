/* The robot's skeleton, and the model that joins it to the body and the clips. */
#include "procedural/robot_rig.h"

#include <stdlib.h>

/* Where each joint is at rest, in the model's space. None is turned. */
static const struct {
    const char *name, *mirror_name;
    joint parent;
    dio_point at;
} bones[] = {
    [HIPS] = {"hips", NULL, HIPS, {0, HIP_HEIGHT, 0}},
    [SPINE] = {"spine", NULL, HIPS, {0, 0.72, 0}},
    [CHEST] = {"chest", NULL, SPINE, {0, 0.84, 0}},
    [HEAD] = {"head", NULL, CHEST, {0, 1.04, 0}},
    [AERIAL] = {"aerial", NULL, HEAD, {0, 1.4, 0}},
    [ARM] = {"left arm", "right arm", CHEST, {0.25, 0.93, 0}},
    [FOREARM] = {"left forearm", "right forearm", ARM, {0.26, 0.73, 0}},
    [HAND] = {"left hand", "right hand", FOREARM, {0.27, 0.53, 0}},
    [THIGH] = {"left thigh", "right thigh", HIPS, {0.1, 0.57, 0}},
    [SHIN] = {"left shin", "right shin", THIGH, {0.1, 0.33, 0}},
    [FOOT] = {"left foot", "right foot", SHIN, {0.1, 0.09, 0}},
};

typedef struct skeleton {
    dio_model_node nodes[JOINTS + 1]; /* the last is the body */
    uint32_t joints[JOINTS];
    dio_affine inverse_binds[JOINTS];
} skeleton;

static void add_bone(skeleton *out, joint left, bool mirrored) {
    joint above = bones[left].parent;
    uint32_t index = mirrored ? mirror_joint(left) : left;
    double side = mirrored ? -1 : 1;
    dio_point at = bones[left].at, from = left == HIPS ? (dio_point){0} : bones[above].at;
    out->joints[index] = index;
    out->inverse_binds[index] =
        (dio_affine){{-side * at.x, -at.y, -at.z}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    out->nodes[index] =
        (dio_model_node){.name = mirrored ? bones[left].mirror_name : bones[left].name,
                         .position = {side * (at.x - from.x), at.y - from.y, at.z - from.z}};
    if (left != HIPS) out->nodes[index].parent = 1 + (mirrored ? mirror_joint(above) : above);
}

dio_model robot_create(dio_scene *scene) {
    clip_keys *keys = procedural_alloc(scene, ROBOT_CLIPS, sizeof *keys);
    if (!keys) return (dio_model){0};
    dio_clip clips[ROBOT_CLIPS];
    for (robot_clip i = 0; i < ROBOT_CLIPS; i++) clips[i] = robot_animate(i, &keys[i]);

    skeleton rig;
    for (joint i = HIPS; i <= FOOT; i++) add_bone(&rig, i, false);
    for (joint i = ARM; i <= FOOT; i++) add_bone(&rig, i, true);
    rig.nodes[JOINTS] =
        (dio_model_node){.mesh = robot_body(scene), .material = robot_material(scene), .skin = 1};
    dio_model model = dio_model_create(
        scene, &(dio_model_desc){.name = "robot",
                                 .node_count = LENGTH_OF(rig.nodes),
                                 .nodes = rig.nodes,
                                 .skin_count = 1,
                                 .skins = &(dio_skin){JOINTS, rig.joints, rig.inverse_binds},
                                 .clip_count = ROBOT_CLIPS,
                                 .clips = clips,
                                 .owns_parts = true});
    free(keys);
    return model;
}

dio_rgb robot_paint(uint32_t number) {
    static const uint32_t paints[] = {0xf2ede4, 0xe0483c, 0xf6b830, 0x3fb8b4,
                                      0xf2ede4, 0xf07838, 0x4a90e0};
    dio_rgba paint = dio_srgb(paints[number % LENGTH_OF(paints)]);
    return (dio_rgb){paint.r, paint.g, paint.b};
}
