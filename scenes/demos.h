/* Scenes to look at, made in code. To add one: a file that defines it, and a line in demos.c. */
#ifndef DIORAMA_SCENES_DEMOS_H
#define DIORAMA_SCENES_DEMOS_H

#include <diorama/engine.h>

/* Makes the calls that come before each commit. `time` is in seconds. */
typedef void demo_update(dio_scene *scene, double time);

typedef struct demo {
    const char *name, *summary;
    dio_camera camera;
    const dio_grid_style *grid;      /* optional */
    void (*build)(dio_scene *scene); /* may ignore failures, since the scene records them */
    demo_update *update;             /* optional; likewise */
} demo;

extern const demo island_demo, forest_demo, debug_demo, materials_demo;

/* The default comes first, and null last. */
extern const demo *const demos[];

const demo *demo_find(const char *name);

/* Fills a new scene, as it is at time 0. On failure the scene's error says why. */
bool demo_build(const demo *chosen, dio_scene *scene);

#endif
