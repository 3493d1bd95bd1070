/* Scenes to look at, made in code. To add one: a file that defines it, and a line in demos.c. */
#ifndef DIORAMA_SCENES_DEMOS_DEMOS_H
#define DIORAMA_SCENES_DEMOS_DEMOS_H

#include <diorama/engine.h>

/* Makes the calls that come before each commit. `time` is in seconds. */
typedef void demo_update(dio_scene *scene, double time);

typedef struct demo {
    const char *name, *summary;
    dio_camera camera;
    const dio_grid_style *grid;              /* optional */
    float bloom;                             /* as in dio_view_desc */
    float exposure;                          /* likewise */
    uint32_t samples;                        /* zero: the usual number */
    void (*build)(dio_scene *scene);         /* may ignore failures, since the scene records them */
    demo_update *update;                     /* optional; likewise */
    void (*build_lighter)(dio_scene *scene); /* optional: with less in it, for demo_lightened */
} demo;

extern const demo festival_demo, crowd_demo, effects_demo, forest_demo, interior_demo, debug_demo,
    materials_demo;

/* The default comes first, and null last. */
extern const demo *const demos[];

const demo *demo_find(const char *name);

/* The demo as a CPU can draw it in reasonable time. */
demo demo_lightened(const demo *chosen);

/* Turns on what the demo asks for, and keeps what `view` has set already. */
void demo_style_view(const demo *chosen, dio_view_desc *view);

/* Fills a new scene, as it is at time 0. On failure the scene's error says why. */
bool demo_build(const demo *chosen, dio_scene *scene);

#endif
