#include "trace/compose.h"

#include "trace/color.h"

#include <diorama/memory.h>

bool fill_target(replica *scene, const traced_view *view) {
    stored_texture *texture = &scene->textures.items[view->base.desc.target.index];
    uint8_t *pixels = dio_realloc(texture->pixels, 4 * view->pixels.count);
    if (!pixels) return false;
    for (size_t i = 0; i < view->pixels.count; i++)
        memcpy(pixels + 4 * i, view->pixels.items[i].color, 4);
    *texture = (stored_texture){view->base.desc.width, view->base.desc.height, false, pixels};
    return true;
}

static dio_rgba premultiplied(const replica *scene, const uint8_t bytes[4]) {
    const float *linear = scene->linear_from_byte[0];
    return color_added((dio_rgba){0},
                       (dio_rgba){linear[bytes[0]], linear[bytes[1]], linear[bytes[2]], 1},
                       (float)bytes[3] / 255);
}

void lay_over(const replica *scene, const dio_draw_call *draw) {
    const traced_view *over = (traced_view *)draw->view, *under = (traced_view *)draw->onto;
    uint32_t width = over->base.desc.width, under_width = under->base.desc.width;
    for (size_t i = 0; i < over->pixels.count; i++) {
        int64_t x = draw->x + (int64_t)(i % width), y = draw->y + (int64_t)(i / width);
        if (x < 0 || y < 0 || x >= under_width || y >= under->base.desc.height) continue;
        uint8_t *bytes = under->pixels.items[y * under_width + x].with_insets;
        dio_rgba color = premultiplied(scene, over->pixels.items[i].color);
        if (color.a > 0)
            color_encode(color_added(color, premultiplied(scene, bytes), 1 - color.a), bytes);
    }
}
