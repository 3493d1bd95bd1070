/* Balls of car paint, velvet, gold and glass. */
#include "picture.h"

int main(void) {
    dio_scene *scene = create_scene();
    const dio_material_desc finishes[] = {
        {.color = dio_srgb(0xb01818), .metallic = 1, .roughness = 0.5f, .clearcoat = {1, 0.05f}},
        {.color = dio_srgb(0x301050), .roughness = 1, .sheen = {{0.8f, 0.4f, 1}, 0.4f}},
        {.color = dio_srgb(0xffd070), .metallic = 1, .roughness = 0.3f},
        {.color = dio_srgb(0xc8f0e0), .transmission = {.factor = 1, .thickness = 0.5f}}};

    dio_object_desc ball = {.mesh = dio_mesh_sphere(scene, 0.5f)};
    for (int i = 0; i < 4; i++) {
        ball.material = dio_material_create(scene, &finishes[i]);
        ball.position = (dio_point){1.2 * i - 1.8, 0.5, 0};
        dio_object_create(scene, &ball);
    }
    add_floor(scene, 0x9a948a);

    save_picture(scene, (dio_view_desc){0},
                 (dio_camera){.eye = {0, 2.4, 5}, .target = {0, 0.45, 0}, .fov = 0.58f},
                 "materials.png");
    dio_scene_destroy(scene);
    return 0;
}
