/* A pyramid from the program's own arrays, with a texture from its own pixels. */
#include "picture.h"

static dio_mesh create_pyramid(dio_scene *scene) {
    const dio_vec3 positions[] = {{-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, -1}, {0, 1.3f, 0}};
    const dio_vec2 uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}, {0.5f, 0.5f}};
    const uint32_t indices[] = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 0, 3, 2, 0, 2, 1};

    /* With no normals given, the faces are flat. */
    return dio_mesh_create(scene, &(dio_mesh_desc){.vertex_count = 5,
                                                   .positions = positions,
                                                   .uvs = {uvs},
                                                   .index_count = 18,
                                                   .indices = indices});
}

static dio_material create_chequer(dio_scene *scene) {
    const uint8_t pixels[2][2][4] = {{{233, 196, 106, 255}, {38, 70, 83, 255}},
                                     {{38, 70, 83, 255}, {233, 196, 106, 255}}};
    dio_map map = {.texture = dio_texture_create(
                       scene, &(dio_texture_desc){.width = 2, .height = 2, .pixels = pixels[0][0]}),
                   .sampler = {.magnify = DIO_FILTER_NEAREST},
                   .scale = {4, 4}};
    return dio_material_create(scene, &(dio_material_desc){.color_map = map, .roughness = 0.6f});
}

int main(void) {
    dio_scene *scene = create_scene();
    dio_object_create(scene, &(dio_object_desc){.mesh = create_pyramid(scene),
                                                .material = create_chequer(scene)});
    save_picture(scene, (dio_view_desc){0},
                 (dio_camera){.eye = {1.5, 1.4, 2.2}, .target = {0, 0.3, 0}}, "custom_mesh.png");
    dio_scene_destroy(scene);
    return 0;
}
