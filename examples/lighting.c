/* A colonnade at dusk: a low sun, ground mist, and a lantern in each bay. */
#include "picture.h"

enum { BAYS = 12 };

static void set_dusk(dio_scene *scene) {
    dio_daylight dusk = dio_scene_daylight(scene);
    dusk.sun_direction = (dio_vec3){-1, -0.25f, 0.6f};
    dusk.sun = (dio_rgb){1.6f, 0.7f, 0.3f};
    dusk.zenith = (dio_rgb){0.03f, 0.06f, 0.2f};
    dusk.horizon = (dio_rgb){0.5f, 0.28f, 0.25f};
    dusk.ground = (dio_rgb){0.05f, 0.04f, 0.05f};
    dio_scene_set_daylight(scene, &dusk);
    dio_scene_set_fog(scene, &(dio_fog){.density = 0.02f, .falloff = 6});
}

static void add_columns(dio_scene *scene, double x) {
    dio_material stone = create_paint(scene, 0xd8d0c0);
    dio_object_desc shaft = {dio_mesh_cylinder(scene, 0.3f, 4), stone};
    dio_object_desc block = {dio_mesh_box(scene, (dio_vec3){0.85f, 0.3f, 0.85f}), stone};
    for (int bay = 0; bay < BAYS; bay++) {
        shaft.position = (dio_point){x, 2, -3 * bay};
        dio_object_create(scene, &shaft);
        for (int end = 0; end < 2; end++) {
            block.position = (dio_point){x, 0.15 + 4 * end, -3 * bay};
            dio_object_create(scene, &block);
        }
    }
}

static void add_lanterns(dio_scene *scene, double x) {
    dio_object_desc globe = {
        dio_mesh_sphere(scene, 0.13f),
        dio_material_create(scene, &(dio_material_desc){.emissive = {12, 6, 2}})};
    for (int bay = 0; bay < BAYS; bay++) {
        globe.position = (dio_point){x, 0.7, -3 * bay - 1.5};
        dio_object lantern = dio_object_create(scene, &globe);
        dio_light_desc flame = {
            .parent = lantern, .color = {1, 0.6f, 0.25f}, .intensity = 4, .range = 6};
        dio_light_create(scene, &flame);
    }
}

int main(void) {
    dio_scene *scene = create_scene();
    set_dusk(scene);
    add_floor(scene, 0x8a8480);
    for (int side = -1; side <= 1; side += 2) {
        add_columns(scene, 2.5 * side);
        add_lanterns(scene, 2.5 * side);
    }
    save_picture(scene, (dio_view_desc){.bloom = 0.05f},
                 (dio_camera){.eye = {0.9, 1.7, 4.5}, .target = {-0.6, 1.7, -10}, .fov = 0.9f},
                 "lighting.png");
    dio_scene_destroy(scene);
    return 0;
}
