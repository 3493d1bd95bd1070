/* A wind farm from one model and one clip, each turbine turning at its own pace. A file's skinned
 * characters, from dio_model_load, are spawned and played by the same calls. */
#include "picture.h"

#include <math.h>

enum { ROW = 30, COUNT = ROW * ROW, HUB = 1 };

static dio_model create_turbine(dio_scene *scene) {
    const dio_vec3 shaft = {0, 0, 1};
    const float third = (float)(2 * DIO_PI / 3);
    dio_quat turns[4];
    for (int i = 0; i < 4; i++) turns[i] = dio_rotation(shaft, (float)i * third);

    /* Parents are counted from 1, since 0 is the spawned root. */
    dio_model_node nodes[5] = {
        {.mesh = dio_mesh_cone(scene, 0.3f, 8), .position = {0, 4, 0}},
        [HUB] = {.name = "hub", .mesh = dio_mesh_sphere(scene, 0.3f), .position = {0, 7.8, 0.2}}};
    dio_mesh blade = dio_mesh_cone(scene, 0.2f, 3);
    for (int i = 0; i < 3; i++) {
        dio_point middle = {-1.5 * sinf((float)i * third), 1.5 * cosf((float)i * third), 0};
        nodes[2 + i] = (dio_model_node){
            .parent = HUB + 1, .mesh = blade, .position = middle, .rotation = turns[i]};
    }

    dio_channel spin = {.node = HUB,
                        .property = DIO_PROPERTY_ROTATION,
                        .key_count = 4,
                        .times = (float[]){0, 1, 2, 3},
                        .values = &turns[0].x};
    dio_clip clip = {.name = "Spin", .channel_count = 1, .channels = &spin};
    return dio_model_create(
        scene, &(dio_model_desc){.node_count = 5, .nodes = nodes, .clip_count = 1, .clips = &clip});
}

int main(void) {
    dio_scene *scene = create_scene();
    dio_model model = create_turbine(scene);
    dio_object_desc lamp = {
        .mesh = dio_mesh_sphere(scene, 0.15f),
        .material = dio_material_create(
            scene, &(dio_material_desc){.color = dio_srgb(0xe63946), .emissive = {1, 0, 0}}),
        .position = {0, 3, 0}};

    for (int i = 0; i < COUNT; i++) {
        int row = i / ROW;
        dio_point place = {9 * (i % ROW), 0, -14 * row};
        dio_object turbine = dio_spawn(scene, model, &(dio_spawn_desc){.position = place});
        float pace = 1 + (float)(i % 5) / 10;
        dio_play(scene, turbine,
                 &(dio_play_desc){.clip = "Spin", .offset = 0.37 * i, .speed = pace});
        dio_object_attach(scene, dio_object_create(scene, &lamp), turbine, "hub");
    }
    add_floor(scene, 0x6a994e);

    /* From here on, a frame needs only a commit with the new time. */
    save_picture(scene, (dio_view_desc){0}, (dio_camera){.eye = {-3, 9, 13}, .target = {9, 5, -9}},
                 "crowd.png");
    dio_scene_destroy(scene);
    return 0;
}
