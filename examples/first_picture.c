/* A golden ring, saved as first_picture.png. */
#include <diorama/diorama.h>

#include <stdio.h>

int main(void) {
    dio_scene *scene = dio_scene_create(NULL);
    if (!scene) return 1;
    dio_material gold = dio_material_create(
        scene, &(dio_material_desc){.color = dio_srgb(0xffd070), .metallic = 1, .roughness = 0.3f});
    dio_object_create(
        scene, &(dio_object_desc){.mesh = dio_mesh_torus(scene, 1, 0.35f), .material = gold});

    dio_engine *engine = dio_vulkan_create(NULL);
    dio_view view =
        dio_view_create(engine, &(dio_view_desc){.width = 640, .height = 360, .samples = 8});
    bool saved = dio_engine_apply(engine, dio_scene_commit(scene, 0)) &&
                 dio_view_draw(engine, view, &(dio_camera){.eye = {0, 1.6, 2.4}}) &&
                 dio_view_save_png(engine, view, "first_picture.png");
    if (!saved) fprintf(stderr, "%s\n", dio_engine_error(engine));

    dio_engine_destroy(engine);
    dio_scene_destroy(scene);
    return !saved;
}
