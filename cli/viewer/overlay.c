#include "viewer/overlay.h"

#include "viewer/help.h"
#include "viewer/panel.h"
#include "viewer/section.h"
#include "viewer/status.h"
#include "viewer/timeline.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { GIZMO_POINTS = 96, STATS_WIDTH = 250, NOTICE_LETTERS = 90 };

/* For what is selected, or else for each file. */
static void draw_bounds_and_skeletons(const viewer *v) {
    dio_scene *scene = v->shown.scene;
    const files *loaded = v->files;
    bool selected = v->selection.count > 0;
    const dio_object *objects = selected ? v->selection.items : loaded->roots;
    dio_debug_style box = {dio_srgb(0xffd24d), 1.5f * v->scale};
    dio_debug_style bones = {dio_srgb(0x22e0ff), 2.5f * v->scale, .on_top = true};
    dio_object previous = {0};
    for (size_t i = 0; i < (selected ? v->selection.count : loaded->root_count); i++) {
        dio_object owner = dio_object_owner(scene, objects[i]);
        if (v->show_bounds) dio_debug_bounds(scene, objects[i], &box);
        if (v->show_skeleton && !dio_is_same(owner, previous) && dio_joint_count(scene, owner) > 0)
            dio_debug_skeleton(scene, owner, &bones);
        previous = owner;
    }
}

static void draw_selection_box(const viewer *v) {
    painter p = painter_of(v, 1);
    dio_vec2 a = v->drag.start, b = v->cursor;
    panel box = {fminf(a.x, b.x), fminf(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
    float edge = roundf(v->scale);
    paint_box(&p, box, INK_ACCENT, 0.15f);
    for (int far = 0; far < 2; far++) {
        paint_box(&p, (panel){box.x, box.y + (float)far * box.height, box.width + edge, edge},
                  INK_ACCENT, 1);
        paint_box(&p, (panel){box.x + (float)far * box.width, box.y, edge, box.height}, INK_ACCENT,
                  1);
    }
}

/* The card and the tags draw at `y`, and return where the next goes. */

static float draw_selection_card(const viewer *v, const painter *p, float y) {
    static const char *const tools[] = {"Move", "Rotate", "Scale"};
    line label = status_selection_label(v);
    dio_point at = v->gizmo.frame.origin;
    char place[128];
    int letters = snprintf(place, sizeof place, "%.3f, %.3f, %.3f", at.x, at.y, at.z);
    float width = fmaxf((float)label.letters, (float)letters) * LETTER_WIDTH;
    panel card = {MARGIN, y, width + 2 * PADDING, 3 * ROW + PADDING};
    paint_panel(p, card);
    float x = MARGIN + PADDING, top = y + PADDING / 2.0f;
    bool local = v->gizmo.local || v->gizmo.tool == DIO_GIZMO_SCALE;
    paint_text(p, x, top, 0, INK_ACCENT, "%s", label.text);
    paint_text(p, x, top + ROW, 0, INK_BRIGHT, "%s", place);
    paint_text(p, x, top + 2 * ROW, 0, INK_DIM, "%s, %s axes", tools[v->gizmo.tool],
               local ? "local" : "world");
    return y + card.height + 4;
}

/* `side` is 0 for the left of the window and 1 for the right. */
static float draw_tag(const painter *p, float side, float y, uint32_t ink, const char *text) {
    float width = (float)strlen(text) * LETTER_WIDTH + 2 * PADDING;
    float x = MARGIN + side * (p->width - 2 * MARGIN - width);
    paint_panel(p, (panel){x, y, width, ROW + 4});
    paint_text(p, x + width / 2, y + 2, 0.5f, ink, "%s", text);
    return y + ROW + 8;
}

/* Whatever makes the picture other than the plain scene says so. */
static void draw_status(const viewer *v, const painter *p) {
    static const char *const modes[] = {"Shaded", "Wireframe", "Normals",  "Object ids",
                                        "Depth",  "LOD",       "Overdraw", "Drawing"};
    static const char *const edges[] = {NULL, "Feature edges", "All edges"};
    static const char *const hidden_lines[] = {NULL, "Hidden lines dashed", "Hidden lines solid"};
    float y = v->selection.count > 0 ? draw_selection_card(v, p, MARGIN) : MARGIN;
    if (v->look.mode != DIO_MODE_SHADED) y = draw_tag(p, 0, y, INK_BRIGHT, modes[v->look.mode]);
    dio_edge_style lines = v->look.edges;
    if (lines.kind) y = draw_tag(p, 0, y, INK_BRIGHT, edges[lines.kind]);
    if (lines.hidden && (lines.kind || v->look.mode == DIO_MODE_DRAWING))
        y = draw_tag(p, 0, y, INK_BRIGHT, hidden_lines[lines.hidden]);
    if (section_count(v) > 0)
        y = draw_tag(p, 0, y, INK_BRIGHT, v->look.section.cutaway ? "Cutaway" : "Section");
    if (v->look.freeze_culling) y = draw_tag(p, 0, y, INK_BRIGHT, "Culling frozen");
    char hidden[64];
    snprintf(hidden, sizeof hidden, "%zu hidden: U shows all", v->hidden.count);
    if (v->hidden.count > 0) draw_tag(p, 0, y, INK_BRIGHT, hidden);
}

static void draw_hints(const viewer *v, const painter *p) {
    float y = draw_tag(p, 1, MARGIN, INK_DIM, "F1  Help");
    if (v->paused && v->shown.update) draw_tag(p, 1, y, INK_BRIGHT, "Paused");
}

typedef struct figure {
    const char *name;
    double value;
    int decimals;
    const char *unit;
} figure;

static float draw_figure(const painter *p, float y, figure shown) {
    float right = p->width - MARGIN - PADDING;
    paint_text(p, right - STATS_WIDTH + 2 * PADDING, y, 0, INK_DIM, "%s", shown.name);
    paint_text(p, right, y, 1, INK_BRIGHT, "%.*f%s", shown.decimals, shown.value, shown.unit);
    return y + ROW;
}

static void draw_stats(const viewer *v, const painter *p) {
    const dio_stats *stats = &v->stats;
    const figure figures[] = {{"Frame", v->frame_ms, 1, " ms"},
                              {"Rows drawn", stats->render_height, 0, ""},
                              {"Objects", stats->objects, 0, ""},
                              {"  in view", stats->objects_in_view, 0, ""},
                              {"  drawn", stats->objects_drawn, 0, ""},
                              {"Triangles", (double)stats->triangles_drawn, 0, ""},
                              {"Billboards", stats->billboards_drawn, 0, ""},
                              {"GPU memory", (double)stats->gpu_bytes / 1e6, 0, " MB"}};
    size_t count = sizeof figures / sizeof *figures;
    float room = p->height - TIMELINE_HEIGHT - 3 * MARGIN - 2 * PADDING - (float)(1 + count) * ROW;
    uint32_t passes = (uint32_t)fmaxf(0, fminf(room / ROW, (float)stats->pass_count));
    panel box = {p->width - MARGIN - STATS_WIDTH, MARGIN, STATS_WIDTH,
                 (float)(1 + count + passes) * ROW + 2 * PADDING};
    paint_panel(p, box);
    float y = box.y + PADDING / 2.0f;
    paint_text(p, box.x + PADDING, y, 0, INK_ACCENT, "%s",
               shortened(dio_engine_device(v->renderer.engine), 28).text);
    y += ROW;
    for (size_t i = 0; i < count; i++) y = draw_figure(p, y, figures[i]);
    y += PADDING;
    for (uint32_t i = 0; i < passes; i++)
        y = draw_figure(p, y, (figure){stats->passes[i].name, stats->passes[i].ms, 2, " ms"});
}

/* Breaks after a space where there is one. */
static line take_wrapped(const char **text, size_t letters) {
    const char *start = *text;
    line taken = line_take(text, letters);
    const char *end = *text;
    while (**text && end > start && end[-1] != ' ') end--;
    if (end == start || end == *text) return taken;
    taken.text[end - start] = '\0';
    *text = end;
    return taken;
}

static void draw_notice(const viewer *v, const painter *p) {
    bool has_clips = v->player.clip_count > 0;
    float left = has_clips ? MARGIN + CLIP_LIST_WIDTH : 0, middle = (left + p->width) / 2;
    float room = (p->width - left - 2 * (MARGIN + PADDING)) / LETTER_WIDTH;
    size_t letters = (size_t)fmaxf(8, fminf(room, NOTICE_LETTERS)), widest = 0, rows = 0;
    for (const char *rest = v->notice.text; *rest; rows++) {
        size_t taken = take_wrapped(&rest, letters).letters;
        if (taken > widest) widest = taken;
    }
    panel box = {.width = (float)widest * LETTER_WIDTH + 2 * PADDING,
                 .height = (float)rows * ROW + PADDING};
    box.x = middle - box.width / 2;
    box.y = p->height - MARGIN - box.height - (has_clips ? TIMELINE_HEIGHT + 4 : 0);
    paint_box(p, box, v->notice.is_error ? INK_ERROR : INK_PANEL, 1);
    float y = box.y + PADDING / 2.0f;
    for (const char *rest = v->notice.text; *rest; y += ROW)
        paint_text(p, middle, y, 0.5f, INK_BRIGHT, "%s", take_wrapped(&rest, letters).text);
}

void overlay_draw(viewer *v) {
    painter p = painter_of(v, v->scale);
    if (v->show_bounds || v->show_skeleton) draw_bounds_and_skeletons(v);
    if (v->show_help) {
        help_draw(v);
        return;
    }
    v->gizmo.size = GIZMO_POINTS * v->scale;
    dio_gizmo_draw(&v->gizmo, &v->viewport, p.list, 0);
    if (v->drag.kind == DRAG_BOX) draw_selection_box(v);
    draw_status(v, &p);
    (v->show_stats ? draw_stats : draw_hints)(v, &p);
    if (v->player.clip_count > 0) timeline_draw(v);
    if (v->notice.text[0]) draw_notice(v, &p);
}
