#include "trace/compose.h"

#include "base/blob.h"
#include "trace/color.h"

bool fill_target(replica *scene, const traced_view *view) {
    const stored_texture **texture = &scene->textures.items[view->base.desc.target.index];
    uint8_t *pixels = blob_create(4 * view->pixels.count, NULL);
    if (!pixels) return false;
    for (size_t i = 0; i < view->pixels.count; i++)
        memcpy(pixels + 4 * i, view->pixels.items[i].color, 4);
    const stored_texture *fresh = stored_texture_create(
        (dio_texture_desc){view->base.desc.width, view->base.desc.height, pixels});
    if (!fresh) return false;
    blob_release(*texture);
    *texture = fresh;
    return true;
}

static dio_rgba premultiplied(dio_rgba color) {
    return color_product(color, (dio_rgba){color.a, color.a, color.a, 1});
}

void lay_over(const dio_draw_call *draw) {
    const traced_view *over = (traced_view *)draw->view, *under = (traced_view *)draw->onto;
    uint32_t width = over->base.desc.width, under_width = under->base.desc.width;
    for (size_t i = 0; i < over->pixels.count; i++) {
        int64_t x = draw->x + (int64_t)(i % width), y = draw->y + (int64_t)(i / width);
        if (x < 0 || y < 0 || x >= under_width || y >= under->base.desc.height) continue;
        traced_pixel *pixel = &under->pixels.items[y * under_width + x];
        dio_rgba color = premultiplied(over->pixels.items[i].linear);
        pixel_set_color(pixel, color_added(color, premultiplied(pixel->linear), 1 - color.a));
    }
}
