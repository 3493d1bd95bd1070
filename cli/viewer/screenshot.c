#include "console.h"
#include "viewer.h"

#include <stdlib.h>
#include <unistd.h>

static void find_unused_name(char *name, size_t size) {
    unsigned number = 1;
    do snprintf(name, size, "diorama_%04u.png", number++);
    while (access(name, F_OK) == 0);
}

/* Not with dio_view_save_png: an engine's error closes the viewer, and a full disk must not. */
void screenshot_save(viewer *v, dio_view view) {
    char unused[32];
    find_unused_name(unused, sizeof unused);
    const char *path = v->given->output ? v->given->output : unused;
    dio_image image = {v->viewport.width, v->viewport.height};
    image.pixels = calloc((size_t)image.width * image.height, 4);
    dio_error error = {DIO_ERROR_MEMORY, "screenshot: out of memory"};
    if (image.pixels && dio_view_read_color(v->renderer.engine, view, image.pixels) &&
        dio_image_save_png(&image, path, &error)) {
        overlay_tell(v, "Saved %s", path);
    } else {
        overlay_warn(v, error.message);
        note("%s", error.message);
    }
    free(image.pixels);
}
