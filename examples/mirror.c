/* A mirror and a minimap: three views in one frame. */
#include "picture.h"

enum { MIRROR_LAYER = 1 << 1, MARKER_LAYER = 1 << 2 };

static void add_props(dio_scene *scene) {
    add_floor(scene, 0xb8b2a4);
    const uint32_t colors[] = {0xe63946, 0x2a9d8f, 0xf4a261};
    const dio_mesh meshes[] = {dio_mesh_sphere(scene, 0.5f),
                               dio_mesh_box(scene, (dio_vec3){0.7f, 1, 0.7f}),
                               dio_mesh_cone(scene, 0.45f, 1)};
    for (int i = 0; i < 3; i++)
        dio_object_create(
            scene, &(dio_object_desc){meshes[i], create_paint(scene, colors[i]),
                                      .position = {1.4 * i - 1.6, 0.5, 0.4 + 0.9 * (i % 2)}});
}

int main(void) {
    dio_scene *scene = create_scene();
    add_props(scene);
    dio_camera player = {.eye = {-2.5, 1.7, 5.5}, .target = {0.4, 0.9, 0}, .fov = 0.75f};
    dio_object_create(scene, &(dio_object_desc){dio_mesh_sphere(scene, 0.3f),
                                                create_paint(scene, 0x1d3557),
                                                .position = player.eye, .layers = MARKER_LAYER});

    /* The mirror's camera is behind it, so the map is turned left to right. */
    dio_texture reflection = dio_texture_create_target(scene, "reflection");
    dio_material_desc glass = {
        .color = dio_srgb(0xd4e4ea), .color_map = {reflection, .scale = {-1, 1}}, .unlit = true};
    dio_rectangle pane = {.center = {0, 1.2, -1}, .across = {5, 0, 0}, .upward = {0, 2.4f, 0}};
    dio_object_create(scene, &(dio_object_desc){dio_mesh_quad(scene, 5, 2.4f),
                                                dio_material_create(scene, &glass),
                                                .position = pane.center, .layers = MIRROR_LAYER});

    dio_view_desc mirror = {640,
                            320,
                            .samples = 2,
                            .tonemap = DIO_TONEMAP_LINEAR,
                            .target = reflection,
                            .layers = DIO_DEFAULT_LAYER};
    dio_camera behind = {.eye = {player.eye.x, player.eye.y, 2 * pane.center.z - player.eye.z}};
    dio_camera_look_through(&behind, &mirror, pane, NULL);

    dio_engine *engine = dio_vulkan_create(&(dio_vulkan_desc){.on_error = quit_on_error});
    dio_view window =
        dio_view_create(engine, &(dio_view_desc){640, 360, .samples = 2,
                                                 .layers = DIO_DEFAULT_LAYER | MIRROR_LAYER});
    dio_view minimap = dio_view_create(
        engine, &(dio_view_desc){110, 110, .samples = 2, .exposure = -1, .no_shadows = true});
    dio_camera overhead = {.eye = {0, 20, 2.5}, .target = {0, 0, 2.5}, .ortho_height = 8};
    const dio_draw draws[] = {{window, player},
                              {dio_view_create(engine, &mirror), behind},
                              {minimap, overhead, .onto = window, .x = 520, .y = 10}};
    dio_engine_apply(engine, dio_scene_commit(scene, 0));
    dio_view_draw_many(engine, 3, draws);

    dio_view_save_png(engine, window, "mirror.png");
    dio_engine_destroy(engine);
    dio_scene_destroy(scene);
    return 0;
}
