/* Loads a model from the program's own archive, in the background, while frames go on. */
#include "picture.h"

#include <string.h>

static const struct {
    const char *path, *content;
} archive[] = {{"levels/tent.obj", "mtllib tent.mtl\nusemtl canvas\n"
                                   "v -1 0 1\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\nv 0 1.2 1\nv 0 1.2 -1\n"
                                   "f 1 2 5\nf 3 4 6\nf 2 3 6 5\nf 4 1 5 6\n"},
               {"levels/tent.mtl", "newmtl canvas\nKd 0.8 0.35 0.1\n"}};

static bool read_archive(const char *path, void *buffer, size_t *size, void *user) {
    (void)user;
    for (size_t i = 0; i < sizeof archive / sizeof *archive; i++) {
        if (strcmp(path, archive[i].path) != 0) continue;
        *size = strlen(archive[i].content);
        if (buffer) memcpy(buffer, archive[i].content, *size);
        return true;
    }
    return false;
}

int main(void) {
    dio_scene *scene = create_scene();
    dio_engine *engine = dio_vulkan_create(&(dio_vulkan_desc){.on_error = quit_on_error});
    dio_view view = dio_view_create(engine, &(dio_view_desc){640, 360});
    dio_camera camera = {.eye = {3, 2, 4}, .target = {0, 0.4, 0}};

    dio_asset *level =
        dio_asset_start(&(dio_asset_desc){.path = "levels/tent.obj", .read = read_archive});
    dio_streaming uploads = {0};
    for (int frame = 0; level || !uploads.is_done; frame++) {
        if (level && dio_asset_poll(level).is_done) {
            dio_spawn(scene, dio_model_adopt(scene, level), NULL);
            dio_asset_destroy(level);
            level = NULL;
        }
        dio_engine_apply(engine, dio_scene_commit(scene, frame / 60.0));
        dio_view_draw(engine, view, &camera);
        dio_vulkan_streaming(engine, &uploads);
    }

    dio_view_save_png(engine, view, "loading.png");
    dio_engine_destroy(engine);
    dio_scene_destroy(scene);
    return 0;
}
