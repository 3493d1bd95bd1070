/* Drawing the gizmo. Debug drawing fills nothing, so solid parts are lines laid side by side. */
#include "handles.h"

#include <stdio.h>

enum { HEAD_SPOKES = 14, SQUARE_LINES = 7 };

/* In lengths of an axis. */
static const double line_width = 0.03, head_length = 0.22, head_radius = 0.06, knob_width = 0.14;

typedef struct brush {
    const layout *gizmo;
    dio_debug *list;
    dio_debug_style style;
    bool failed;
} brush;

static void paint_stroke(brush *b, const stroke *line, double width) {
    b->style.width = (float)(width * b->gizmo->pixels);
    b->failed |= !dio_debug_polyline(b->list, line->count, line->points, false, &b->style);
}

static void paint_line(brush *b, dio_point from, dio_point to, double width) {
    paint_stroke(b, &(stroke){2, {from, to}}, width);
}

static dio_rgba handle_color(dio_gizmo_handle handle, bool lit) {
    static const uint32_t axis_colors[] = {0xf5404f, 0x7fd420, 0x3388ff};
    if (lit) return dio_srgb(0xffdd33);
    return dio_srgb(handle == DIO_HANDLE_VIEW ? 0xf2f2f2 : axis_colors[axis_number(handle)]);
}

static void paint_arrowhead(brush *b, int number, dio_point tip) {
    const layout *gizmo = b->gizmo;
    dio_point axis = gizmo->axes[number],
              base = step_along(tip, axis, -head_length * gizmo->metres);
    stroke rim = {HEAD_SPOKES + 1};
    for (int i = 0; i <= HEAD_SPOKES; i++) {
        dio_point spoke = turned(gizmo->axes[(number + 1) % 3], axis, 2 * DIO_PI * i / HEAD_SPOKES);
        rim.points[i] = step_along(base, spoke, head_radius * gizmo->metres);
        if (i > 0) paint_line(b, tip, rim.points[i], line_width);
    }
    paint_stroke(b, &rim, line_width);
}

static void fill_square(brush *b, const dio_point corners[4]) {
    dio_point side = between(corners[0], corners[3]);
    for (int i = 1; i < SQUARE_LINES; i++) {
        double share = (double)i / SQUARE_LINES;
        paint_line(b, step_along(corners[0], side, share), step_along(corners[1], side, share),
                   1.3 * line_width);
    }
}

static void paint_handle(brush *b, dio_gizmo_handle handle) {
    const layout *gizmo = b->gizmo;
    stroke line = handle_stroke(gizmo, handle);
    if (line.count == 0) return;
    paint_stroke(b, &line, handle == DIO_HANDLE_VIEW ? 0.7 * line_width : line_width);
    if (gizmo->tool == DIO_GIZMO_ROTATE || handle == DIO_HANDLE_VIEW) return;
    dio_point tip = line.points[1];
    if (is_plane(handle))
        fill_square(b, line.points);
    else if (gizmo->tool == DIO_GIZMO_MOVE)
        paint_arrowhead(b, axis_number(handle), tip);
    else
        paint_line(b, step_along(tip, handle_axis(gizmo, handle), -0.01 * gizmo->metres), tip,
                   knob_width);
}

/* Where the drag began, and how far it has come. */
static void paint_trail(brush *b, const dio_gizmo *gizmo) {
    const dio_gizmo_drag *drag = &gizmo->drag;
    dio_point origin = b->gizmo->origin, axis = handle_axis(b->gizmo, gizmo->handle);
    if (drag->tool == DIO_GIZMO_MOVE) paint_line(b, drag->start.origin, origin, line_width / 2);
    if (drag->tool != DIO_GIZMO_ROTATE) return;
    dio_point spoke = unit_or(across(drag->grabbed, axis), b->gizmo->to_eye);
    for (int end = 0; end < 2; end++)
        paint_line(b, origin,
                   step_along(origin, turned(spoke, axis, end * drag->angle), b->gizmo->metres),
                   line_width / 2);
}

static void paint_amount(brush *b, const dio_gizmo_drag *drag) {
    char text[40];
    if (drag->tool == DIO_GIZMO_MOVE)
        snprintf(text, sizeof text, "%.4g m", length_of(drag->offset));
    else if (drag->tool == DIO_GIZMO_ROTATE)
        snprintf(text, sizeof text, "%.1f\u00b0", drag->angle * 180 / DIO_PI);
    else
        snprintf(text, sizeof text, "\u00d7%.2f", drag->factor);
    float size = (float)fmin(0.15 * b->gizmo->pixels, 256);
    float drop = drag->tool == DIO_GIZMO_ROTATE ? (float)(1.25 * b->gizmo->pixels) : size;
    dio_text_style style = {b->style, size, .align = {0.5f, 0}, .offset = {0, drop}};
    b->failed |= !dio_debug_text(b->list, b->gizmo->origin, text, &style);
}

bool dio_gizmo_draw(const dio_gizmo *gizmo, const dio_viewport *viewport, dio_debug *list,
                    uint32_t group) {
    layout seen;
    if (!layout_gizmo(gizmo, viewport, &seen)) return true;
    brush b = {&seen, list, {.on_top = true, .group = group}};
    for (dio_gizmo_handle handle = DIO_HANDLE_X; handle <= DIO_HANDLE_VIEW; handle++) {
        b.style.color = handle_color(handle, handle == gizmo->handle);
        if (!gizmo->dragging || handle == gizmo->handle) paint_handle(&b, handle);
    }
    if (gizmo->dragging) {
        b.style.color = dio_srgb(0xffffff);
        paint_trail(&b, gizmo);
        paint_amount(&b, &gizmo->drag);
    }
    return !b.failed;
}
