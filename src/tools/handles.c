#include "handles.h"

/* In lengths of an axis. */
static const double shaft_start = 0.2, square_start = 0.36, square_side = 0.17;
static const double hub_radius = 0.1, outer_radius = 1.18, reach = 0.1;

static const double usual_pixels = 96, steepest_axis = 0.985, flattest_plane = 0.2;

/* Unit, square and right-handed, whatever the frame's scale, shear and mirroring. */
static void square_up(const dio_vec3 given[3], dio_point axes[3]) {
    dio_point y = widen(given[1]), z = widen(given[2]);
    axes[0] = unit_or(widen(given[0]), unit_or(cross(y, z), world_axis(0)));
    dio_point any = across(world_axis(fabs(axes[0].y) < 0.9 ? 1 : 2), axes[0]);
    dio_point fallback = unit_or(cross(z, axes[0]), unit_or(any, any));
    axes[1] = unit_or(across(y, axes[0]), fallback);
    axes[2] = cross(axes[0], axes[1]);
}

bool layout_gizmo(const dio_gizmo *gizmo, const dio_viewport *viewport, layout *out) {
    *out = (layout){.viewport = viewport,
                    .sight = sight_of(viewport),
                    .tool = gizmo->dragging ? gizmo->drag.tool : gizmo->tool,
                    .dragging = gizmo->dragging,
                    .origin = gizmo->frame.origin,
                    .axes = {world_axis(0), world_axis(1), world_axis(2)},
                    .pixels = gizmo->size > 0 ? gizmo->size : usual_pixels};
    if (gizmo->dragging)
        square_up(gizmo->drag.start.axes, out->axes);
    else if (gizmo->local || gizmo->tool == DIO_GIZMO_SCALE)
        square_up(gizmo->frame.axes, out->axes);
    out->to_eye = times(out->sight.ahead, -1);
    if (!out->sight.orthographic)
        out->to_eye = unit_or(between(out->origin, viewport->camera.eye), out->to_eye);
    out->metres = out->pixels * dio_viewport_pixel_size(viewport, out->origin);
    return gizmo->shown && isnormal(out->metres) && viewport->width > 0 && viewport->height > 0;
}

dio_point handle_axis(const layout *gizmo, dio_gizmo_handle handle) {
    return handle == DIO_HANDLE_VIEW ? times(gizmo->sight.ahead, -1)
                                     : gizmo->axes[axis_number(handle)];
}

/* Reaches `half_angle` to each side of the unit vector `middle`. */
static stroke arc(const layout *gizmo, dio_point axis, dio_point middle, double radius,
                  double half_angle) {
    stroke line = {RING_SEGMENTS + 1};
    for (int i = 0; i <= RING_SEGMENTS; i++) {
        dio_point spoke = turned(middle, axis, half_angle * (2.0 * i / RING_SEGMENTS - 1));
        line.points[i] = step_along(gizmo->origin, spoke, radius * gizmo->metres);
    }
    return line;
}

/* Only the near half of a slanting ring shows, so that the three do not tangle. */
static stroke ring(const layout *gizmo, int number) {
    dio_point axis = gizmo->axes[number];
    bool whole = gizmo->dragging || fabs(dot(axis, gizmo->to_eye)) > 0.95;
    dio_point middle = gizmo->axes[(number + 1) % 3];
    if (!whole) middle = unit_or(across(gizmo->to_eye, axis), middle);
    return arc(gizmo, axis, middle, 1, whole ? DIO_PI : DIO_PI / 2);
}

static stroke shaft(const layout *gizmo, dio_point axis) {
    return (stroke){2,
                    {step_along(gizmo->origin, axis, shaft_start * gizmo->metres),
                     step_along(gizmo->origin, axis, gizmo->metres)}};
}

static stroke square(const layout *gizmo, int number) {
    dio_point a = times(gizmo->axes[(number + 1) % 3], gizmo->metres);
    dio_point b = times(gizmo->axes[(number + 2) % 3], gizmo->metres);
    stroke line = {5};
    for (int i = 0; i < 5; i++) {
        dio_point edge =
            step_along(gizmo->origin, a, square_start + square_side * (i == 1 || i == 2));
        line.points[i] = step_along(edge, b, square_start + square_side * (i == 2 || i == 3));
    }
    return line;
}

stroke handle_stroke(const layout *gizmo, dio_gizmo_handle handle) {
    bool rotates = gizmo->tool == DIO_GIZMO_ROTATE;
    dio_point axis = handle_axis(gizmo, handle);
    if (handle == DIO_HANDLE_VIEW)
        return arc(gizmo, axis, gizmo->sight.right, rotates ? outer_radius : hub_radius, DIO_PI);
    if (rotates) return is_plane(handle) ? (stroke){0} : ring(gizmo, axis_number(handle));
    double facing = fabs(dot(axis, gizmo->to_eye));
    bool usable = is_plane(handle) ? facing > flattest_plane : facing < steepest_axis;
    if (!usable && !gizmo->dragging) return (stroke){0};
    return is_plane(handle) ? square(gizmo, axis_number(handle)) : shaft(gizmo, axis);
}

static double distance_to_segment(dio_vec2 pixel, dio_vec2 from, dio_vec2 to) {
    dio_point run = {to.x - from.x, to.y - from.y}, offset = {pixel.x - from.x, pixel.y - from.y};
    double share = fmin(fmax(dot(offset, run) / dot(run, run), 0), 1);
    return length_of(step_along(offset, run, -share));
}

static double distance_to_stroke(const layout *gizmo, const stroke *line, dio_vec2 pixel) {
    double nearest = INFINITY;
    dio_vec2 from, to;
    for (size_t i = 1; i < line->count; i++)
        if (dio_viewport_project(gizmo->viewport, line->points[i - 1], &from) &&
            dio_viewport_project(gizmo->viewport, line->points[i], &to))
            nearest = fmin(nearest, distance_to_segment(pixel, from, to));
    return nearest;
}

dio_gizmo_handle handle_at(const layout *gizmo, dio_vec2 pixel) {
    dio_gizmo_handle found = DIO_HANDLE_NONE;
    double nearest = 1.05 * reach * gizmo->pixels;
    for (dio_gizmo_handle handle = DIO_HANDLE_X; handle <= DIO_HANDLE_VIEW; handle++) {
        stroke line = handle_stroke(gizmo, handle);
        double distance = distance_to_stroke(gizmo, &line, pixel);
        if (distance < nearest) nearest = distance, found = handle;
    }
    return found;
}
