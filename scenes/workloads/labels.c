/* Labels laid out as cloud: one call each, anew each frame, with a number that changes. */
#include "workloads/kit.h"

#include <stdio.h>

static bool update(workload_scene *world, uint32_t frame) {
    static const dio_text_style centred = {.size = 12, .align = {0.5f, 0.5f}};
    dio_debug *list = dio_scene_debug(world->scene);
    double side = cloud_side(world);
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < world->count; i++) {
        char text[32];
        snprintf(text, sizeof text, "unit %u", i + frame);
        drawn = dio_debug_text(list, cloud_position(i, side), text, &centred);
    }
    return drawn;
}

const workload labels_workload = {
    .name = "labels",
    .summary = "short labels that change, one call each, anew each frame",
    .counts = {1000, 10000},
    .software_count = 1000,
    .extra = true,
    .update = update,
    .camera = swarm_camera,
};
