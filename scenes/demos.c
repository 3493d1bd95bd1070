#include "demos.h"

#include <diorama/scene.h>

#include <string.h>

const demo *const demos[] = {&island_demo, &forest_demo, &debug_demo, &materials_demo, NULL};

const demo *demo_find(const char *name) {
    const demo *const *each = demos;
    while (*each && strcmp((*each)->name, name) != 0) each++;
    return *each;
}

bool demo_build(const demo *chosen, dio_scene *scene) {
    chosen->build(scene);
    if (chosen->update) chosen->update(scene, 0);
    return dio_scene_status(scene) == DIO_OK;
}
