#include "craft.h"
#include "demos.h"

static void build(dio_scene *scene) {
    dio_object_create(scene, &(dio_object_desc){.mesh = craft_blob(scene, 48, 42, 0)});
}

const demo island_demo = {
    .name = "island", .summary = "", .camera = {.eye = {0, 0, 5}}, .build = build};
