/* A second opinion on animation: the curves, skins and morph targets of the glTF 2.0 specification
 * (sections 3.7 and 3.11, and appendix C), in doubles. */
#ifndef DIORAMA_TEST_ACTOR_H
#define DIORAMA_TEST_ACTOR_H

#include "ray_caster.h"

/* Three axes, then the origin. */
typedef struct matrix {
    vector columns[4];
} matrix;

vector moved_by(matrix m, vector point);

/* The numbers of each dio_property. */
typedef struct node_pose {
    double *values[4];
    size_t sizes[4];
} node_pose;

/* A spawned model, and how the test expects it to stand. */
typedef struct actor {
    dio_object object;
    dio_model_desc model;
    matrix world_from_model;
    node_pose *nodes;
} actor;

actor spawn_actor(rig *r, dio_model model, dio_spawn_desc desc);

void expect_rest(actor *a);

/* `time` is within the clip. */
void expect_clip(actor *a, uint32_t clip, double time);

/* Takes one node `share` of the way to where `other` has it. */
void blend_node(actor *a, const actor *other, size_t node, double share);

/* The same model in the same place, at rest, with a pose of its own. */
actor understudy(rig *r, const actor *a);

matrix world_from_node(const actor *a, size_t node);

/* Looks at the whole actor as it is expected to stand, from the front, right and above. */
dio_camera camera_on(rig *r, const actor *a);

/* Whether what each picture covers is within a pixel of what the other does. */
bool outlines_agree(const picture *a, const picture *b);

/* Asserts that the ids and depth show something, and that it is these actors and no more. */
#define assert_shows(r, p, camera, actors, count)                                                  \
    check_actors(r, p, camera, actors, count, __FILE__, __LINE__)

/* Draws the scene, which holds this actor alone, and asserts the same. */
#define assert_stands_as_expected(r, s, a) check_actor(r, s, a, __FILE__, __LINE__)

void check_actors(rig *r, const picture *p, dio_camera camera, const actor *actors, size_t count,
                  const char *file, int line);
void check_actor(rig *r, screen s, const actor *a, const char *file, int line);

#endif
