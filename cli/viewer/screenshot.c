#include "viewer/screenshot.h"

#include "support/console.h"
#include "support/interrupts.h"
#include "system/path.h"
#include "viewer/status.h"

#include <stdlib.h>

static void find_unused_name(char *name, size_t size) {
    unsigned number = 1;
    do snprintf(name, size, "diorama_%04u.png", number++);
    while (path_exists(name));
}

static bool save(const dio_image *image, const char *path, dio_error *error) {
    interrupts_hold();
    bool saved = dio_image_save_png(image, path, error);
    interrupts_release();
    return saved;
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
        save(&image, path, &error)) {
        status_tell(v, "Saved %s", path);
    } else {
        status_warn(v, error.message);
        note("%s", error.message);
    }
    free(image.pixels);
}
