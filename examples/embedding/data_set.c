/* Writes colour, depth and id pictures from three sides, with no display. With the argument "trace"
 * it needs no Vulkan driver either, and the colours are unlit. */
#include "toys.h"

#include <string.h>

static void save_frame(dio_engine *engine, dio_view view, int frame) {
    char path[64];
    snprintf(path, sizeof path, "color_%03d.png", frame);
    dio_view_save_png(engine, view, path);
    snprintf(path, sizeof path, "depth_%03d.pfm", frame);
    dio_view_save_depth(engine, view, path);
    snprintf(path, sizeof path, "ids_%03d.png", frame);
    dio_view_save_ids(engine, view, path);
}

int main(int argc, char **argv) {
    bool traced = argc > 1 && strcmp(argv[1], "trace") == 0;
    dio_engine *engine = traced ? dio_trace_create(&(dio_trace_desc){.on_error = quit_on_error})
                                : dio_vulkan_create(&(dio_vulkan_desc){.on_error = quit_on_error});
    /* Labels should follow the true shapes, so detail is never reduced. */
    dio_view view = dio_view_create(
        engine, &(dio_view_desc){.width = 320, .height = 240, .samples = 4, .no_lod = true});

    toys shown = create_toys();
    for (int frame = 0; frame < 3; frame++) {
        dio_engine_apply(engine, advance_toys(shown, 4.0 * frame));
        dio_view_draw(engine, view, &TOYS_CAMERA);
        save_frame(engine, view, frame);
    }

    dio_engine_destroy(engine);
    dio_scene_destroy(shown.scene);
    return 0;
}
