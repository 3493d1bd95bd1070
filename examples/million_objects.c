/* A million balls from one array call. Batching, culling and detail are the engine's job. */
#include "picture.h"

#include <math.h>

enum { SIDE = 1000, COUNT = SIDE * SIDE };

int main(void) {
    dio_point *positions = malloc(COUNT * sizeof *positions);
    if (!positions) return 1;
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            positions[z * SIDE + x] = (dio_point){x, 6 * sin(x * 0.07) * cos(z * 0.05), z};

    dio_scene *scene = create_scene();
    dio_material teal = dio_material_create(
        scene, &(dio_material_desc){.color = dio_srgb(0x2a9d8f), .roughness = 0.4f});
    dio_object_desc ball = {.mesh = dio_mesh_sphere(scene, 0.5f), .material = teal};
    dio_object_create_many(scene, COUNT, &ball, &(dio_transform_arrays){.positions = positions},
                           NULL);
    free(positions);

    dio_scene_set_fog(scene, &(dio_fog){.density = 0.002f});
    save_picture(scene, (dio_view_desc){0},
                 (dio_camera){.eye = {62, 9.5, 50}, .target = {100, -4, 100}},
                 "million_objects.png");
    dio_scene_destroy(scene);
    return 0;
}
