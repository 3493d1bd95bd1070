/* A tentacle of joints, each the child of the last: small local turns add up to a spiral. */
#include "picture.h"

int main(void) {
    dio_scene *scene = create_scene();
    dio_material coral = dio_material_create(
        scene, &(dio_material_desc){.color = dio_srgb(0xe76f51), .roughness = 0.35f});
    dio_object_desc joint = {.mesh = dio_mesh_capsule(scene, 0.3f, 1.2f),
                             .material = coral,
                             .position = {0, 0.9, 0},
                             .rotation = dio_rotation((dio_vec3){0, 0.3f, 1}, 0.4f),
                             .scale = {0.95f, 0.95f, 0.95f}};
    for (int i = 0; i < 40; i++) joint.parent = dio_object_create(scene, &joint);

    dio_affine tip;
    dio_object_world(scene, joint.parent, &tip);
    printf("The tip is at %.2f, %.2f, %.2f\n", tip.origin.x, tip.origin.y, tip.origin.z);

    save_picture(scene, (dio_view_desc){0},
                 dio_camera_frame((dio_camera){0}, dio_scene_bounds(scene), 16.0f / 9),
                 "hierarchy.png");
    dio_scene_destroy(scene);
    return 0;
}
