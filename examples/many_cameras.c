/* 144 simulations in one scene, each with its own camera, drawn in one step. */
#include "picture.h"

#include <math.h>
#include <string.h>

enum { COLUMNS = 16, ROWS = 9, WORLDS = COLUMNS * ROWS, SIZE = 40 };

static void save_contact_sheet(const dio_batch_pictures *pictures, const char *path) {
    static uint8_t sheet[ROWS][SIZE][COLUMNS][SIZE][4];
    for (size_t i = 0; i < WORLDS; i++)
        for (size_t y = 0; y < SIZE; y++)
            memcpy(sheet[i / COLUMNS][y][i % COLUMNS], pictures->color + (i * SIZE + y) * SIZE * 4,
                   sizeof sheet[0][0][0]);
    dio_error error;
    if (!dio_image_save_png(&(dio_image){COLUMNS * SIZE, ROWS * SIZE, (uint8_t *)sheet}, path,
                            &error))
        quit_on_error(&error, NULL);
}

int main(void) {
    dio_scene *scene = create_scene();
    add_floor(scene, 0xd8d2c4); /* in world 0, so every camera sees it */
    dio_mesh cube = dio_mesh_box(scene, (dio_vec3){0.6f, 0.6f, 0.6f});
    dio_material paints[] = {create_paint(scene, 0xe63946), create_paint(scene, 0x2a9d8f),
                             create_paint(scene, 0x3a6ea5)};
    dio_camera cameras[WORLDS];
    for (uint32_t i = 0; i < WORLDS; i++) {
        dio_object_desc block = {cube, paints[i % 3],
                                 .position = {0.5 * sin(i), 0.3, 0.5 * cos(2.3 * i)},
                                 .world = i + 1};
        dio_object_create(scene, &block);
        cameras[i] = (dio_camera){.eye = {1.2, 1.8, 1.6}, .world = i + 1};
    }

    dio_engine *engine = dio_vulkan_create(&(dio_vulkan_desc){.on_error = quit_on_error});
    dio_batch batch = dio_batch_create(engine, &(dio_batch_desc){.view = {SIZE, SIZE}});
    dio_engine_apply(engine, dio_scene_commit(scene, 0));
    dio_batch_draw(engine, batch, WORLDS, cameras);
    dio_batch_pictures pictures;
    dio_batch_read(engine, batch, &pictures);

    printf("The first camera's middle pixel is %.2f m away\n",
           pictures.depth[SIZE / 2 * SIZE + SIZE / 2]);
    save_contact_sheet(&pictures, "many_cameras.png");
    dio_engine_destroy(engine);
    dio_scene_destroy(scene);
    return 0;
}
