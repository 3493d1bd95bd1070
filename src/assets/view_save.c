/* A view's colour, ids and depth as files. */
#include "assets/file.h"
#include "assets/image.h"

#include <diorama/memory.h>

#include <stdio.h>

/* `image` has the view's size, and four bytes of room for each pixel. */
typedef bool view_saver(dio_engine *engine, dio_view view, dio_image *image, const char *path);

static bool pass_on(dio_engine *engine, const dio_error *error) {
    return dio_engine_fail(engine, error->code, "%s", error->message);
}

static bool fail_for_memory(dio_engine *engine, const char *path) {
    return dio_engine_fail(engine, DIO_ERROR_MEMORY, "%s: out of memory", path);
}

static bool write_png(dio_engine *engine, const dio_image *image, const char *path) {
    dio_error error;
    return dio_image_save_png(image, path, &error) || pass_on(engine, &error);
}

static bool save_color(dio_engine *engine, dio_view view, dio_image *image, const char *path) {
    return dio_view_read_color(engine, view, image->pixels) && write_png(engine, image, path);
}

/* A little-endian id is already R, G, B, and needs only its alpha. */
void dio_image_color_ids(dio_image *image) {
    const uint32_t opaque = 0xFF000000, white = UINT32_MAX;
    for (size_t at = 0, end = image ? image_byte_count(image) : 0; at < end; at += 4) {
        uint32_t id;
        memcpy(&id, image->pixels + at, sizeof id);
        id = id & DIO_ID_BILLBOARD ? white : id | opaque;
        memcpy(image->pixels + at, &id, sizeof id);
    }
}

static bool save_ids(dio_engine *engine, dio_view view, dio_image *image, const char *path) {
    if (!dio_view_read_ids(engine, view, (void *)image->pixels)) return false;
    dio_image_color_ids(image);
    return write_png(engine, image, path);
}

/* In a PFM a negative scale means little-endian, and rows run from the bottom. */
static bool save_depth(dio_engine *engine, dio_view view, dio_image *image, const char *path) {
    enum { MAX_HEADER = 32 };
    if (!dio_view_read_depth(engine, view, (void *)image->pixels)) return false;
    uint8_t *file = dio_malloc(MAX_HEADER + image_byte_count(image));
    if (!file) return fail_for_memory(engine, path);

    size_t size =
        snprintf((char *)file, MAX_HEADER, "Pf\n%u %u\n-1.0\n", image->width, image->height);
    size_t row_size = image->width * sizeof(float);
    for (size_t y = image->height; y-- > 0; size += row_size)
        memcpy(file + size, image->pixels + y * row_size, row_size);

    dio_error error;
    bool ok = file_write(path, (byte_span){file, size}, &error) || pass_on(engine, &error);
    dio_free(file);
    return ok;
}

static bool save(dio_engine *engine, dio_view view, const char *path, view_saver *saver) {
    if (!path) return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "saving a view needs a path");
    dio_view_desc desc;
    if (!dio_view_get(engine, view, &desc)) return false;
    dio_image image = {.width = desc.width, .height = desc.height};
    dio_error error;
    if (!image_check_size(&image, &error))
        return dio_engine_fail(engine, error.code, "%s: %s", path, error.message);

    image.pixels = dio_malloc(image_byte_count(&image));
    bool ok = image.pixels ? saver(engine, view, &image, path) : fail_for_memory(engine, path);
    dio_image_destroy(&image);
    return ok;
}

bool dio_view_save_png(dio_engine *engine, dio_view view, const char *path) {
    return save(engine, view, path, save_color);
}

bool dio_view_save_ids(dio_engine *engine, dio_view view, const char *path) {
    return save(engine, view, path, save_ids);
}

bool dio_view_save_depth(dio_engine *engine, dio_view view, const char *path) {
    return save(engine, view, path, save_depth);
}
