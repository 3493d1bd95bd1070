/* Hills from an array of heights, with trees stood on the gentler slopes. For heights in a picture,
 * see dio_terrain_load. */
#include "picture.h"

#include <math.h>

enum { SIDE = 257, TREES = 2000 };

static dio_mesh create_hills(dio_scene *scene) {
    static float heights[SIDE][SIDE];
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            heights[z][x] = (float)(12 * sin(x * 0.04) * cos(z * 0.05) + 2 * sin((x + z) * 0.11));
    return dio_terrain_create(
        scene, &(dio_terrain_desc){.columns = SIDE, .rows = SIDE, .heights = heights[0]});
}

int main(void) {
    dio_scene *scene = create_scene();
    dio_object hills =
        dio_object_create(scene, &(dio_object_desc){.mesh = create_hills(scene),
                                                    .material = create_paint(scene, 0x9ab858)});

    dio_point spots[TREES];
    size_t count = dio_terrain_scatter(scene, hills, &(dio_scatter_desc){.max_slope = 0.25f}, TREES,
                                       spots, NULL);
    for (size_t i = 0; i < count; i++) spots[i].y += 2; /* a cone's origin is half way up */
    dio_object_desc tree = {.mesh = dio_mesh_cone(scene, 1.2f, 4.5f),
                            .material = create_paint(scene, 0x2f6a48)};
    dio_object_create_many(scene, count, &tree, &(dio_transform_arrays){.positions = spots}, NULL);

    dio_ground ground;
    dio_terrain_ground(scene, hills, (dio_point){0, 0, 100}, &ground);
    dio_camera camera = {.eye = ground.position};
    camera.eye.y += 35;
    save_picture(scene, (dio_view_desc){0}, camera, "terrain.png");
    dio_scene_destroy(scene);
    return 0;
}
