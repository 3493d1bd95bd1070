#include "viewer/panel.h"

#include "system/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_LETTER = 4 };

painter painter_of(const viewer *v, float scale) {
    return (painter){dio_scene_debug(v->shown.scene), scale, (float)v->viewport.width / scale,
                     (float)v->viewport.height / scale};
}

void paint_box(const painter *p, panel box, uint32_t ink, float opacity) {
    if (box.width <= 0 || box.height <= 0) return;
    dio_debug_style style = {dio_srgb(ink)};
    style.color.a = opacity;
    dio_debug_screen_rectangle(p->list, (dio_vec2){0},
                               (dio_vec2){box.x * p->scale, box.y * p->scale},
                               (dio_vec2){box.width * p->scale, box.height * p->scale}, &style);
}

void paint_panel(const painter *p, panel box) {
    paint_box(p, box, INK_PANEL, 0.96f);
}

void paint_text(const painter *p, float x, float y, float align, uint32_t ink, const char *format,
                ...) {
    char text[2 * sizeof(line)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    dio_text_style style = {.style.color = dio_srgb(ink),
                            .size = TEXT_SIZE * p->scale,
                            .align = {align, 0.5f},
                            .offset = {x * p->scale, (y + ROW / 2.0f) * p->scale},
                            .no_outline = true};
    dio_debug_screen_text(p->list, (dio_vec2){0}, text, &style);
}

line line_take(const char **text, size_t letters) {
    line taken = {0};
    size_t size = 0;
    for (; **text && taken.letters < letters && size + 2 * LONGEST_LETTER < sizeof taken.text;
         taken.letters++) {
        uint32_t code;
        size_t length = utf8_decode(*text, strnlen(*text, LONGEST_LETTER), &code);
        bool legible = length > 0 && code >= ' ';
        if (!legible) length = 1;
        memcpy(taken.text + size, legible ? *text : "?", length);
        size += length;
        *text += length;
    }
    return taken;
}

line shortened(const char *text, size_t letters) {
    static const char ellipsis[] = "\u2026";
    line taken = line_take(&text, letters);
    if (*text) memcpy(taken.text + strlen(taken.text), ellipsis, sizeof ellipsis);
    return taken;
}
