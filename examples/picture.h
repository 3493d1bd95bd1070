/* How the longer examples begin and end; first_picture.c shows the same steps on their own. */
#ifndef PICTURE_H
#define PICTURE_H

#include <diorama/diorama.h>

#include <stdio.h>
#include <stdlib.h>

/* With this as the error handler, no call's result needs checking. */
static void quit_on_error(const dio_error *error, void *user) {
    (void)user;
    fprintf(stderr, "%s\n", error->message);
    exit(1);
}

static dio_scene *create_scene(void) {
    dio_scene *scene = dio_scene_create(&(dio_scene_desc){.on_error = quit_on_error});
    if (!scene) exit(1);
    return scene;
}

static inline dio_material create_paint(dio_scene *scene, uint32_t rrggbb) {
    dio_material_desc matte = {.color = dio_srgb(rrggbb), .roughness = 0.9f};
    return dio_material_create(scene, &matte);
}

static inline void add_floor(dio_scene *scene, uint32_t rrggbb) {
    dio_object_create(scene, &(dio_object_desc){.mesh = dio_mesh_plane(scene, 4000, 4000),
                                                .material = create_paint(scene, rrggbb)});
}

/* `look` is a view's settings, apart from its size and samples. */
static inline void save_picture(dio_scene *scene, dio_view_desc look, dio_camera camera,
                                const char *path) {
    look.width = 640;
    look.height = 360;
    look.samples = 2;
    dio_engine *engine = dio_vulkan_create(&(dio_vulkan_desc){.on_error = quit_on_error});
    dio_view view = dio_view_create(engine, &look);
    dio_engine_apply(engine, dio_scene_commit(scene, 0));
    dio_view_draw(engine, view, &camera);
    dio_view_save_png(engine, view, path);
    dio_engine_destroy(engine);
}

#endif
