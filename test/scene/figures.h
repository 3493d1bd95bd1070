/* A small arm for the tests of animation, whose poses can be worked out by hand. */
#ifndef DIORAMA_TEST_SCENE_FIGURES_H
#define DIORAMA_TEST_SCENE_FIGURES_H

#include "fixture.h"

#define PLAY(character, ...) dio_play(scene, character, &(dio_play_desc){__VA_ARGS__})
#define MODEL(...) dio_model_create(scene, &(dio_model_desc){__VA_ARGS__})
#define FLOATS(...) ((const float[]){__VA_ARGS__})
#define HALF_ROOT_2 0.70710678f

enum { SHOULDER, ELBOW, HAND, ARM_JOINTS };

/* A triangle with a corner at the shoulder, the elbow and the hand, each moved by that joint. Its
 * one target, "flex", lifts the elbow's corner by 1. */
static inline dio_mesh make_sleeve(dio_scene *scene) {
    return MESH(3, (dio_vec3[]){{0}, {1}, {2}}, .influences = 1,
                .joints = (uint16_t[]){SHOULDER, ELBOW, HAND}, .weights = FLOATS(1, 1, 1),
                .target_count = 1,
                .targets = &(dio_morph_target){(dio_vec3[]){{0}, {0, 1}, {0}}, .name = "flex"});
}

/* The joints lie 1 apart along +X. "raise" turns the shoulder a quarter about Z in 1 s, "lower"
 * holds it a quarter the other way, and "bend" holds the elbow at a quarter turn and flex at 1.
 * With a `prop`, the hand carries that, and the shoulder a light. */
static inline dio_model make_arm(dio_scene *scene, dio_mesh sleeve, dio_mesh prop) {
    const dio_model_node nodes[] = {
        {0, "shoulder", .light = prop.index ? &(dio_light_desc){.position = {0, 0, 3}} : NULL},
        {1, "elbow", {1}},
        {2, "hand", {1}},
        {3, "tip", {0.5}, .mesh = prop},
        {0, "sleeve", {7, 7, 7}, .mesh = sleeve, .skin = 1},
    };
    const dio_affine binds[] = {{{0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
                                {{-1}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
                                {{-2}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    const float *times = FLOATS(0, 1), h = HALF_ROOT_2;
    const dio_channel channels[] = {
        {SHOULDER, DIO_PROPERTY_ROTATION, 0, 2, times, FLOATS(0, 0, 0, 1, 0, 0, h, h)},
        {SHOULDER, DIO_PROPERTY_ROTATION, 0, 1, times, FLOATS(0, 0, -h, h)},
        {ELBOW, DIO_PROPERTY_ROTATION, 0, 1, times, FLOATS(0, 0, h, h)},
        {4, DIO_PROPERTY_WEIGHTS, 0, 1, times, FLOATS(1)},
    };
    return MODEL("arm", 5, nodes, 1, &(dio_skin){3, (uint32_t[]){0, 1, 2}, binds}, 3,
                 (dio_clip[]){{"raise", 1, channels},
                              {"lower", 1, channels + 1},
                              {"bend", 2, channels + 2}});
}

static inline dio_object spawn_arm(dio_scene *scene, dio_mesh prop) {
    return dio_spawn(scene, make_arm(scene, make_sleeve(scene), prop), NULL);
}

static inline dio_affine joint_of(dio_scene *scene, dio_object character, uint32_t joint) {
    dio_affine world = {0};
    assert_true(dio_joint_world(scene, character, joint, &world));
    return world;
}

/* How far the upper arm has turned from +X, in quarter turns. */
static inline double raised(dio_scene *scene, dio_object arm) {
    dio_point elbow = joint_of(scene, arm, ELBOW).origin;
    return atan2(elbow.y, elbow.x) / (DIO_PI / 2);
}

static inline double raised_at(dio_scene *scene, dio_object arm, double time) {
    assert_non_null(dio_scene_commit(scene, time));
    return raised(scene, arm);
}

/* The tracks of a packet's only pose. */
static inline const dio_packet_track *sent_tracks(const dio_packet *packet, uint32_t count) {
    assert_int_equal(packet->poses.count, 1);
    assert_int_equal(RECORDS(packet, poses, dio_packet_pose)->track_count, count);
    return dio_packet_at(packet, RECORDS(packet, poses, dio_packet_pose)->tracks);
}

#endif
