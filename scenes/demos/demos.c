#include "demos/demos.h"

#include <diorama/scene.h>

#include <string.h>

const demo *const demos[] = {&festival_demo, &crowd_demo, &effects_demo,   &forest_demo,
                             &interior_demo, &debug_demo, &materials_demo, NULL};

const demo *demo_find(const char *name) {
    const demo *const *each = demos;
    while (*each && strcmp((*each)->name, name) != 0) each++;
    return *each;
}

demo demo_lightened(const demo *chosen) {
    demo lighter = *chosen;
    lighter.samples = 4;
    if (chosen->build_lighter) lighter.build = chosen->build_lighter;
    return lighter;
}

void demo_style_view(const demo *chosen, dio_view_desc *view) {
    if (view->samples == 0) view->samples = chosen->samples;
    if (view->bloom == 0) view->bloom = chosen->bloom;
    view->exposure += chosen->exposure;
    if (!chosen->grid) return;
    view->grid = true;
    view->grid_style = *chosen->grid;
}

bool demo_build(const demo *chosen, dio_scene *scene) {
    chosen->build(scene);
    if (chosen->update) chosen->update(scene, 0);
    return dio_scene_status(scene) == DIO_OK;
}
