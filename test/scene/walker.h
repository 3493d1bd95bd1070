/* A character whose pose shows what is playing, and how far that has got. */
#ifndef DIORAMA_TEST_SCENE_WALKER_H
#define DIORAMA_TEST_SCENE_WALKER_H

#include "base/array.h"
#include "figures.h"

enum { HIPS, GAUGE };
enum { WALK, RUN, STRAFE, STAND };

/* Through each clip the gauge's x goes from 0 to 1, so it is the phase, and its y is the clip's
 * number. The hips start at (0, 1, 0), and rise 0.5 by the middle of a walk.
 *
 *   walk    1 s    1 m along +Z
 *   run     0.5 s  2 m along +Z
 *   strafe  2 s    4 m along +X
 *   stand   a still pose, whose gauge's x is 0 */
static inline dio_model make_walker(dio_scene *scene) {
    const dio_model_node nodes[] = {{0, "hips", {0, 1, 0}}, {1, "gauge"}};
    const dio_property move = DIO_PROPERTY_POSITION;
    const dio_channel channels[] = {
        {HIPS, move, 0, 3, FLOATS(0, 0.5f, 1), FLOATS(0, 1, 0, 0, 1.5f, 0.5f, 0, 1, 1)},
        {GAUGE, move, 0, 2, FLOATS(0, 1), FLOATS(0, WALK, 0, 1, WALK, 0)},
        {HIPS, move, 0, 2, FLOATS(0, 0.5f), FLOATS(0, 1, 0, 0, 1, 2)},
        {GAUGE, move, 0, 2, FLOATS(0, 0.5f), FLOATS(0, RUN, 0, 1, RUN, 0)},
        {HIPS, move, 0, 2, FLOATS(0, 2), FLOATS(0, 1, 0, 4, 1, 0)},
        {GAUGE, move, 0, 2, FLOATS(0, 2), FLOATS(0, STRAFE, 0, 1, STRAFE, 0)},
        {GAUGE, move, 0, 1, FLOATS(0), FLOATS(0, STAND, 0)},
    };
    const dio_clip clips[] = {{"walk", 2, channels},
                              {"run", 2, channels + 2},
                              {"strafe", 2, channels + 4},
                              {"stand", 1, channels + 6}};
    return MODEL("walker", 2, nodes, .clip_count = 4, .clips = clips);
}

#define ADD_SPACE(name, ...)                                                                       \
    dio_model_add_blend_space(scene, model,                                                        \
                              &(dio_blend_space_desc){name,                                        \
                                                      COUNT_OF(((dio_blend_clip[]){__VA_ARGS__})), \
                                                      (dio_blend_clip[]){__VA_ARGS__}})

#define ADD_EVENTS(...)                                                                            \
    dio_model_add_events(scene, model, COUNT_OF(((dio_clip_event[]){__VA_ARGS__})),                \
                         (dio_clip_event[]){__VA_ARGS__})

/* The walker's model has the blend space "gait", with walk at 0 and run at 1. */
#define WALKER_TEST(test)                                                                          \
    static void test##_on(dio_scene *scene, dio_model model, dio_object walker);                   \
    SCENE_TEST(test) {                                                                             \
        dio_model model = make_walker(scene);                                                      \
        assert_true(ADD_SPACE("gait", {"walk", {0}}, {"run", {1}}));                               \
        dio_object walker = dio_spawn(scene, model, &(dio_spawn_desc){.name = "walker"});          \
        dio_scene_commit(scene, 0);                                                                \
        test##_on(scene, model, walker);                                                           \
    }                                                                                              \
    static void test##_on(dio_scene *scene, dio_model model __attribute__((unused)),               \
                          dio_object walker)

static inline dio_vec3 gauge_at(dio_scene *scene, dio_object walker, double time) {
    dio_joint_pose poses[2];
    assert_non_null(dio_scene_commit(scene, time));
    assert_true(dio_pose_get(scene, walker, poses));
    return poses[GAUGE].position;
}

static inline void move_to(dio_scene *scene, dio_object walker, float x, float y) {
    assert_true(dio_playback_set_blend_position(scene, walker, 0, (dio_vec2){x, y}));
}

#endif
