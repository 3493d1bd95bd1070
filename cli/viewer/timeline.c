#include "viewer/timeline.h"

#include "viewer/panel.h"
#include "viewer/player.h"

#include <math.h>

enum { BUTTON_WIDTH = 34, CLOCK_WIDTH = 124, MOST_ROWS = 16 };

typedef struct timeline {
    painter painter;
    panel bar, button, track, list;
    size_t first, rows; /* the clips in the list: the page that holds the current one */
} timeline;

static timeline lay_out(const viewer *v) {
    timeline t = {painter_of(v, v->scale)};
    float width = t.painter.width - 2 * MARGIN, top = t.painter.height - MARGIN - TIMELINE_HEIGHT;
    t.bar = (panel){MARGIN, top, width, TIMELINE_HEIGHT};
    t.button = (panel){MARGIN, top, BUTTON_WIDTH, TIMELINE_HEIGHT};
    t.track = (panel){MARGIN + BUTTON_WIDTH + 4, top,
                      fmaxf(width - BUTTON_WIDTH - CLOCK_WIDTH - 4, 1), TIMELINE_HEIGHT};
    size_t named = (size_t)fmaxf(1, fminf(t.painter.height / 2 / ROW, MOST_ROWS));
    t.first = v->player.current / named * named;
    t.rows = v->player.clip_count - t.first < named ? v->player.clip_count - t.first : named;
    float height = (float)t.rows * ROW;
    t.list = (panel){MARGIN, top - PADDING - height, CLIP_LIST_WIDTH, height};
    return t;
}

static void draw_list(const viewer *v, const timeline *t) {
    const painter *p = &t->painter;
    paint_panel(p, (panel){t->list.x, t->list.y - 6, t->list.width, t->list.height + 12});
    for (size_t row = 0; row < t->rows; row++) {
        size_t number = t->first + row;
        const char *name = player_clip(v, number).name;
        float y = t->list.y + (float)row * ROW;
        uint32_t ink = number == v->player.current ? INK_ACCENT : INK_BRIGHT;
        paint_text(p, t->list.x + BUTTON_WIDTH - 6, y, 1, INK_DIM, "%zu", number);
        paint_text(p, t->list.x + BUTTON_WIDTH + 4, y, 0, ink, "%s",
                   shortened(name && *name ? name : "Unnamed clip", 18).text);
    }
}

static void draw_button(const painter *p, panel button, bool paused) {
    float x = button.x + button.width / 2, y = button.y + button.height / 2;
    if (paused) paint_text(p, x, y - ROW / 2.0f, 0.5f, INK_BRIGHT, "\u25b6");
    for (int bar = 0; !paused && bar < 2; bar++)
        paint_box(p, (panel){x - 5 + 6 * (float)bar, y - 6, 4, 12}, INK_BRIGHT, 1);
}

void timeline_draw(const viewer *v) {
    timeline t = lay_out(v);
    const painter *p = &t.painter;
    double time = player_time(v), duration = player_clip(v, v->player.current).duration;
    float done = duration > 0 ? t.track.width * (float)(time / duration) : 0;
    float middle = t.bar.y + TIMELINE_HEIGHT / 2.0f;
    draw_list(v, &t);
    paint_panel(p, t.bar);
    draw_button(p, t.button, v->paused);
    paint_box(p, (panel){t.track.x, middle - 2, done, 4}, INK_ACCENT, 1);
    paint_box(p, (panel){t.track.x + done, middle - 2, t.track.width - done, 4}, INK_TRACK, 1);
    paint_box(p, (panel){t.track.x + done - 2, middle - 8, 4, 16}, INK_BRIGHT, 1);
    paint_text(p, t.bar.x + t.bar.width - PADDING, middle - ROW / 2.0f, 1, INK_BRIGHT,
               "%.2f / %.2f s", time, duration);
}

static bool is_under_cursor(const viewer *v, panel box) {
    float x = v->cursor.x / v->scale - box.x, y = v->cursor.y / v->scale - box.y;
    return x >= 0 && x < box.width && y >= 0 && y < box.height;
}

bool timeline_press(viewer *v) {
    if (v->player.clip_count == 0 || v->show_help) return false;
    timeline t = lay_out(v);
    if (is_under_cursor(v, t.list)) {
        player_choose(v, t.first + (size_t)((v->cursor.y / v->scale - t.list.y) / ROW));
    } else if (is_under_cursor(v, t.button)) {
        v->paused = !v->paused;
        v->stale = true;
    } else if (is_under_cursor(v, t.bar)) {
        v->drag.kind = DRAG_SCRUB;
        timeline_scrub(v);
    } else {
        return false;
    }
    return true;
}

/* It stops just short of the end, which would loop to the start. */
void timeline_scrub(viewer *v) {
    panel track = lay_out(v).track;
    double share = (v->cursor.x / v->scale - track.x) / track.width;
    player_seek(v, fmin(fmax(share, 0), 0.9999) * player_clip(v, v->player.current).duration);
}
