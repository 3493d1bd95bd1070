/* Ten thousand running copies of a model, such as the Fox of Khronos's glTF samples. */
#include <diorama/diorama.h>
#include <stdio.h>

int main(int argc, char **argv) {
    dio_scene *scene = dio_scene_create(NULL);
    dio_model fox = dio_model_load(scene, argc > 1 ? argv[1] : "fox.glb");
    if (dio_is_null(fox)) return fprintf(stderr, "%s\n", dio_scene_error(scene)), 1;

    double size = dio_model_bounds(scene, fox).max.y * 2;
    for (int i = 0; i < 10000; i++) {
        int column = i % 100, row = i / 100;
        dio_point place = {column * size, 0, row * size};
        dio_object one = dio_spawn(scene, fox, &(dio_spawn_desc){.position = place});
        dio_play(scene, one, &(dio_play_desc){.clip = "Run", .offset = i * 0.1});
    }

    dio_engine *engine = dio_vulkan_create(NULL);
    dio_view view =
        dio_view_create(engine, &(dio_view_desc){1280, 720, .samples = 4, .grid = true});
    dio_camera camera = {.eye = {-size, 2 * size, -size}, .target = {4 * size, 0, 4 * size}};
    dio_engine_apply(engine, dio_scene_commit(scene, 0.0));
    dio_view_draw(engine, view, &camera);
    if (dio_view_save_png(engine, view, "foxes.png")) return 0;
    return fprintf(stderr, "%s\n", dio_engine_error(engine)), 1;
}
