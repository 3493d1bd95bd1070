/* From the mouse to a change. Each drag follows the cursor on one plane through its start, and
 * hands out the difference between its new total and its last. */
#include "handles.h"

static const double smallest_factor = 0.01, flattest_ring = 0.25;

static double snapped(double value, double step) {
    return step > 0 && isfinite(step) ? round(value / step) * step : value;
}

/* A ring seen almost edge on is rolled like a wheel, since its plane is of no use. */
static bool is_rolled(const layout *start, dio_gizmo_handle handle) {
    return fabs(dot(handle_axis(start, handle), start->to_eye)) < flattest_ring;
}

static dio_point drag_plane(const layout *start, dio_gizmo_handle handle) {
    dio_point axis = handle_axis(start, handle);
    if (start->tool == DIO_GIZMO_ROTATE) return is_rolled(start, handle) ? start->to_eye : axis;
    return handle < DIO_HANDLE_YZ ? across(start->to_eye, axis) : axis;
}

/* From the gizmo's start to the cursor on the drag's plane. False past the plane's horizon. */
static bool reach_cursor(const layout *start, dio_gizmo_handle handle, dio_vec2 pixel,
                         dio_point *out) {
    dio_ray ray = dio_viewport_ray(start->viewport, pixel);
    dio_point normal = drag_plane(start, handle), from = between(start->origin, ray.origin);
    dio_point way = widen(ray.direction);
    double distance = -dot(from, normal) / dot(way, normal);
    *out = step_along(from, way, distance);
    return isfinite(length_of(*out)) && (distance > 0 || start->sight.orthographic);
}

static bool acts_along(dio_gizmo_handle handle, int number) {
    return handle == DIO_HANDLE_VIEW || (axis_number(handle) == number) != is_plane(handle);
}

static void follow_move(dio_gizmo *gizmo, const layout *start, dio_point cursor) {
    dio_point pull = between(gizmo->drag.grabbed, cursor), offset = {0};
    for (int i = 0; i < 3; i++)
        if (acts_along(gizmo->handle, i))
            offset = step_along(offset, start->axes[i],
                                snapped(dot(pull, start->axes[i]), gizmo->move_step));
    gizmo->drag.offset = offset;
}

static void follow_rotation(dio_gizmo *gizmo, const layout *start, dio_point cursor) {
    dio_gizmo_drag *drag = &gizmo->drag;
    dio_point axis = handle_axis(start, gizmo->handle);
    if (is_rolled(start, gizmo->handle)) {
        dio_point tangent = cross(axis, start->to_eye);
        drag->free_angle = dot(between(drag->grabbed, cursor), tangent) / start->metres;
    } else {
        double angle = atan2(dot(cross(drag->grabbed, cursor), axis), dot(drag->grabbed, cursor));
        drag->free_angle += remainder(angle - drag->free_angle, 2 * DIO_PI);
    }
    drag->angle = snapped(drag->free_angle, gizmo->rotate_step);
}

/* The hub doubles the size for each axis length to the right or up; other handles stay under the
 * cursor. */
static double free_factor(const dio_gizmo *gizmo, const layout *start, dio_point cursor) {
    dio_point grabbed = gizmo->drag.grabbed, outward = {0};
    if (gizmo->handle == DIO_HANDLE_VIEW) {
        outward = plus(start->sight.right, start->sight.up);
        return exp2(dot(between(grabbed, cursor), outward) / start->metres);
    }
    for (int i = 0; i < 3; i++)
        outward = step_along(outward, start->axes[i], acts_along(gizmo->handle, i));
    return dot(cursor, outward) / dot(grabbed, outward);
}

static void follow_scale(dio_gizmo *gizmo, const layout *start, dio_point cursor) {
    double factor = 1 + snapped(free_factor(gizmo, start, cursor) - 1, gizmo->scale_step);
    if (isfinite(factor)) gizmo->drag.factor = fmax(factor, smallest_factor);
}

static void follow(dio_gizmo *gizmo, const layout *start, dio_vec2 pixel) {
    dio_point cursor;
    if (!reach_cursor(start, gizmo->handle, pixel, &cursor)) return;
    switch (start->tool) {
    case DIO_GIZMO_MOVE: follow_move(gizmo, start, cursor); break;
    case DIO_GIZMO_ROTATE: follow_rotation(gizmo, start, cursor); break;
    case DIO_GIZMO_SCALE: follow_scale(gizmo, start, cursor); break;
    }
}

static dio_gizmo_change change_since(const dio_gizmo *gizmo, const layout *start,
                                     const dio_gizmo_drag *before) {
    const dio_gizmo_drag *now = &gizmo->drag;
    double factor = now->factor / before->factor, factors[3];
    for (int i = 0; i < 3; i++) factors[i] = acts_along(gizmo->handle, i) ? factor : 1;
    dio_gizmo_change change = {.changed = true,
                               .pivot = now->start,
                               .scale = {factors[0], factors[1], factors[2]},
                               .axis = handle_axis(start, gizmo->handle),
                               .angle = now->angle - before->angle,
                               .offset = between(before->offset, now->offset)};
    change.pivot.origin = gizmo->frame.origin;
    bool changed = factor != 1 || change.angle != 0 || length_of(change.offset) > 0;
    return changed ? change : (dio_gizmo_change){0};
}

static void carry_frame(dio_gizmo *gizmo, const dio_gizmo_change *change) {
    gizmo->frame.origin = plus(gizmo->drag.start.origin, gizmo->drag.offset);
    for (int i = 0; change->angle != 0 && i < 3; i++)
        gizmo->frame.axes[i] =
            narrow(turned(widen(gizmo->frame.axes[i]), change->axis, change->angle));
}

static dio_gizmo_change continue_drag(dio_gizmo *gizmo, const dio_viewport *viewport,
                                      dio_gizmo_mouse mouse) {
    dio_gizmo at_start = *gizmo;
    at_start.frame = gizmo->drag.start;
    layout start;
    bool seen = layout_gizmo(&at_start, viewport, &start);
    if (mouse.cancel)
        gizmo->drag = (dio_gizmo_drag){start.tool, at_start.frame, .factor = 1};
    else if (seen)
        follow(gizmo, &start, mouse.pixel);
    dio_gizmo_change change = change_since(gizmo, &start, &at_start.drag);
    carry_frame(gizmo, &change);
    gizmo->dragging = mouse.down && !mouse.cancel;
    return change;
}

static void begin_drag(dio_gizmo *gizmo, const layout *now, dio_vec2 pixel) {
    gizmo->drag = (dio_gizmo_drag){now->tool, {now->origin}, .factor = 1};
    for (int i = 0; i < 3; i++) gizmo->drag.start.axes[i] = narrow(now->axes[i]);
    /* Grabbed with the very axes that later updates see, so that a still mouse changes nothing. */
    gizmo->dragging = true;
    layout start;
    gizmo->dragging = layout_gizmo(gizmo, now->viewport, &start) &&
                      reach_cursor(&start, gizmo->handle, pixel, &gizmo->drag.grabbed);
}

dio_gizmo_change dio_gizmo_update(dio_gizmo *gizmo, const dio_viewport *viewport,
                                  dio_gizmo_mouse mouse) {
    bool held = mouse.down && gizmo->mouse_was_down;
    gizmo->mouse_was_down = mouse.down;
    if (!gizmo->shown) gizmo->dragging = false;
    if (gizmo->dragging) return continue_drag(gizmo, viewport, mouse);

    layout now;
    bool open = layout_gizmo(gizmo, viewport, &now) && !held;
    gizmo->handle = open ? handle_at(&now, mouse.pixel) : DIO_HANDLE_NONE;
    if (gizmo->handle != DIO_HANDLE_NONE && mouse.down) begin_drag(gizmo, &now, mouse.pixel);
    return (dio_gizmo_change){0};
}
