/* Robots by the thousand: a round dance, and the things that they hold. */
#ifndef DIORAMA_SCENES_DEMOS_DANCE_H
#define DIORAMA_SCENES_DEMOS_DANCE_H

#include "procedural/robot.h"

typedef struct troupe {
    dio_scene *scene;
    dio_model robot;
    dio_object_desc props[3];
    uint32_t count; /* robots so far */
} troupe;

troupe troupe_create(dio_scene *scene);

/* Adds a robot that plays the clip from a point of its own. Some also hold a prop, or wave. */
void troupe_add(troupe *to, const dio_spawn_desc *where, robot_clip clip, dio_rgb color);

/* Adds `count` robots in rings round a point on level ground. A scene can have one dance. */
void dance_create(troupe *dancers, dio_point centre, uint32_t count);

/* Turns the rings that are on the move, and fades the others from clip to clip. */
void dance_update(dio_scene *scene, double time);

#endif
