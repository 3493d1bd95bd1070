/* A view's colour, ids, depth and normals as files. */
#include "assets/exr_write.h"
#include "assets/file.h"
#include "assets/image.h"

#include <diorama/memory.h>

#include <stdio.h>

/* `image` has the view's size, and room for each pixel. */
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

static bool write_file(dio_engine *engine, const char *path, byte_span bytes) {
    dio_error error;
    return file_write(path, bytes, &error) || pass_on(engine, &error);
}

/* In a PFM a negative scale means little-endian, and rows run from the bottom. */
static bool write_pfm(dio_engine *engine, const dio_image *image, size_t channels,
                      const char *path) {
    enum { MAX_HEADER = 32 };
    size_t row_size = image->width * channels * sizeof(float);
    uint8_t *file = dio_malloc(MAX_HEADER + image->height * row_size);
    if (!file) return fail_for_memory(engine, path);
    size_t size = snprintf((char *)file, MAX_HEADER, "%s\n%u %u\n-1.0\n",
                           channels == 1 ? "Pf" : "PF", image->width, image->height);
    for (size_t y = image->height; y-- > 0; size += row_size)
        memcpy(file + size, image->pixels + y * row_size, row_size);
    bool ok = write_file(engine, path, (byte_span){file, size});
    dio_free(file);
    return ok;
}

static bool save_depth(dio_engine *engine, dio_view view, dio_image *image, const char *path) {
    return dio_view_read_depth(engine, view, (void *)image->pixels) &&
           write_pfm(engine, image, 1, path);
}

static bool save_normals(dio_engine *engine, dio_view view, dio_image *image, const char *path) {
    return dio_view_read_normals(engine, view, (void *)image->pixels) &&
           write_pfm(engine, image, 3, path);
}

static bool save_linear(dio_engine *engine, dio_view view, dio_image *image, const char *path) {
    if (!dio_view_read_linear(engine, view, (void *)image->pixels)) return false;
    byte_span file = {0};
    file.data =
        exr_encode(image->width, image->height, (const dio_rgba *)image->pixels, &file.size);
    bool ok = file.data ? write_file(engine, path, file) : fail_for_memory(engine, path);
    exr_free(file.data);
    return ok;
}

static bool save(dio_engine *engine, dio_view view, const char *path, size_t pixel_size,
                 view_saver *saver) {
    if (!path) return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "saving a view needs a path");
    dio_view_desc desc;
    if (!dio_view_get(engine, view, &desc)) return false;
    dio_image image = {.width = desc.width, .height = desc.height};
    dio_error error;
    if (!image_check_size(&image, &error))
        return dio_engine_fail(engine, error.code, "%s: %s", path, error.message);

    image.pixels = dio_malloc(pixel_size * desc.width * desc.height);
    bool ok = image.pixels ? saver(engine, view, &image, path) : fail_for_memory(engine, path);
    dio_image_destroy(&image);
    return ok;
}

bool dio_view_save_png(dio_engine *engine, dio_view view, const char *path) {
    return save(engine, view, path, 4, save_color);
}

bool dio_view_save_ids(dio_engine *engine, dio_view view, const char *path) {
    return save(engine, view, path, 4, save_ids);
}

bool dio_view_save_depth(dio_engine *engine, dio_view view, const char *path) {
    return save(engine, view, path, 4, save_depth);
}

bool dio_view_save_normals(dio_engine *engine, dio_view view, const char *path) {
    return save(engine, view, path, sizeof(dio_vec3), save_normals);
}

bool dio_view_save_exr(dio_engine *engine, dio_view view, const char *path) {
    return save(engine, view, path, sizeof(dio_rgba), save_linear);
}
