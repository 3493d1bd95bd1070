/* A round dance that reaches into the haze. */
#include "demos/dance.h"
#include "demos/demos.h"
#include "demos/fair_props.h"
#include "procedural/sky.h"

static void gather(dio_scene *scene, uint32_t count) {
    sky_set_evening(scene);
    dio_scene_set_fog(scene, &(dio_fog){.density = 0.004f, .falloff = 12});
    troupe dancers = troupe_create(scene);
    dance_create(&dancers, (dio_point){0}, count);
    fair_add_maypole(scene, (dio_point){0}, 30.2);
    dio_object_create(scene, &(dio_object_desc){dio_mesh_plane(scene, 8000, 8000),
                                                procedural_paint(scene, 0xb8a488, 0.9f)});
}

static void build(dio_scene *scene) {
    gather(scene, 6000);
}

static void build_lighter(dio_scene *scene) {
    gather(scene, 3000);
}

const demo crowd_demo = {
    .name = "crowd",
    .summary = "thousands of robots that walk, run, dance, wave and carry things",
    .camera = {.eye = {6, 4.6, 52}, .target = {0, -4, 0}, .fov = 0.72f},
    .bloom = 0.04f,
    .build = build,
    .build_lighter = build_lighter,
    .update = dance_update,
};
