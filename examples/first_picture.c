/* A golden ring that tumbles for a few frames. The last is saved as first_picture.png. */
#include <diorama/diorama.h>
#include <stdio.h>
#include <stdlib.h>

/* With this as the error handler, no call's result needs checking. */
static void quit_on_error(const dio_error *error, void *user) {
    (void)user;
    fprintf(stderr, "%s\n", error->message);
    exit(1);
}

int main(void) {
    dio_scene *scene = dio_scene_create(&(dio_scene_desc){.on_error = quit_on_error});
    dio_material_desc gold = {.color = dio_srgb(0xffd070), .metallic = 1, .roughness = 0.3f};
    dio_object_desc torus = {.mesh = dio_mesh_torus(scene, 0.7f, 0.25f),
                             .material = dio_material_create(scene, &gold),
                             .position = {0, 0.9, 0}};
    dio_object ring = dio_object_create(scene, &torus);

    dio_engine *engine = dio_vulkan_create(&(dio_vulkan_desc){.on_error = quit_on_error});
    dio_view view = dio_view_create(engine, &(dio_view_desc){640, 360, .samples = 2, .grid = true});
    dio_camera camera = {.eye = {1.2, 1.8, 2.2}, .target = {0, 0.8, 0}};

    for (int frame = 0; frame < 5; frame++) {
        double time = frame / 5.0;
        dio_object_set_rotation(scene, ring, dio_rotation((dio_vec3){1, 0, 0}, (float)time));
        dio_engine_apply(engine, dio_scene_commit(scene, time));
        dio_view_draw(engine, view, &camera);
    }
    dio_view_save_png(engine, view, "first_picture.png");

    dio_engine_destroy(engine);
    dio_scene_destroy(scene);
    return 0;
}
