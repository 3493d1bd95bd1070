/* How the longer examples end; first_picture.c shows the same steps on their own. */
#ifndef PICTURE_H
#define PICTURE_H

#include <diorama/diorama.h>

#include <stdio.h>
#include <stdlib.h>

/* With this as the error handler, no call's result needs checking. */
static void stop(const dio_error *error, void *user) {
    (void)user;
    fprintf(stderr, "%s\n", error->message);
    exit(1);
}

static dio_scene *create_scene(void) {
    dio_scene *scene = dio_scene_create(&(dio_scene_desc){.on_error = stop});
    if (!scene) exit(1);
    return scene;
}

/* `look` is a view's settings, apart from its size and samples. */
static inline void save_picture(dio_scene *scene, dio_view_desc look, dio_camera camera,
                                const char *path) {
    look.width = 640;
    look.height = 360;
    look.samples = 2;
    dio_engine *engine = dio_vulkan_create(&(dio_vulkan_desc){.on_error = stop});
    dio_view view = dio_view_create(engine, &look);
    dio_engine_apply(engine, dio_scene_commit(scene, 0));
    dio_view_draw(engine, view, &camera);
    dio_view_save_png(engine, view, path);
    dio_engine_destroy(engine);
}

#endif
