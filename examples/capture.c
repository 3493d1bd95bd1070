/* Records a bouncing ball with no GPU and no picture. The scene is gone by the time that the
 * capture is played, and its last frame saved. */
#include "picture.h"

#include <math.h>

enum { FRAMES = 40 };

static dio_point bounce(int frame) {
    double height = 2.4 * exp(-0.02 * frame) * fabs(cos(0.2 * frame + 1.5));
    return (dio_point){0.15 * frame - 3, 0.3 + height, 0};
}

static void record(const char *path) {
    dio_scene *scene = create_scene();
    add_floor(scene, 0x506878);
    dio_object ball = dio_object_create(
        scene, &(dio_object_desc){dio_mesh_sphere(scene, 0.3f), create_paint(scene, 0xf08030)});
    dio_camera camera = {.eye = {0.5, 3.5, 7}, .target = {0, 0.9, 0}, .fov = 0.6f};

    dio_engine *recorder = dio_capture_create(&(dio_capture_desc){path, quit_on_error});
    dio_view view = dio_view_create(recorder, &(dio_view_desc){640, 360, .samples = 2});
    for (int frame = 0; frame < FRAMES; frame++) {
        dio_object_set_position(scene, ball, bounce(frame));
        dio_debug_sphere(dio_scene_debug(scene), bounce(frame), 0.1f,
                         &(dio_debug_style){.duration = 1});
        dio_engine_apply(recorder, dio_scene_commit(scene, frame / 60.0));
        dio_view_draw(recorder, view, &camera);
    }
    dio_engine_destroy(recorder);
    dio_scene_destroy(scene);
}

static void play(const char *path) {
    dio_engine *engine = dio_vulkan_create(&(dio_vulkan_desc){.on_error = quit_on_error});

    dio_error error;
    dio_replay *replay = dio_replay_create(&(dio_replay_desc){path}, &error);
    if (!replay) quit_on_error(&error, NULL);
    uint32_t last = dio_replay_describe(replay).frame_count - 1;
    dio_view_save_png(engine, dio_replay_draw(replay, engine, last), "capture.png");
    dio_replay_destroy(replay);

    dio_engine_destroy(engine);
}

int main(void) {
    record("ball.capture");
    play("ball.capture");
    return 0;
}
