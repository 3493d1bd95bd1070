#include "slider.h"

dio_object add_slider(dio_scene *scene, dio_material_desc material, dio_vec3 travel) {
    dio_mesh_desc mesh = swatch_mesh();
    mesh.influences = 1;
    mesh.joints = (uint16_t[]){0, 0, 0, 0};
    mesh.weights = (float[]){1, 1, 1, 1};
    const dio_model_node nodes[] = {{.name = "joint"},
                                    {.mesh = dio_mesh_create(scene, &mesh),
                                     .material = dio_material_create(scene, &material),
                                     .skin = 1}};
    dio_channel slide = {.key_count = 2,
                         .times = (float[]){0, 1},
                         .values = (float[]){0, 0, 0, travel.x, travel.y, travel.z}};
    dio_model_desc model = {.node_count = COUNT_OF(nodes),
                            .nodes = nodes,
                            .skin_count = 1,
                            .skins = &(dio_skin){1, (uint32_t[]){0}},
                            .clip_count = 1,
                            .clips = &(dio_clip){.channel_count = 1, .channels = &slide}};
    dio_object slider = dio_spawn(scene, dio_model_create(scene, &model), NULL);
    dio_play(scene, slider, &(dio_play_desc){.repeat = DIO_REPEAT_ONCE});
    return slider;
}
