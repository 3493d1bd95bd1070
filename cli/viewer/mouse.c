#include "viewer/mouse.h"

#include "support/points.h"
#include "viewer/camera.h"
#include "viewer/history.h"
#include "viewer/section.h"
#include "viewer/selection.h"
#include "viewer/status.h"
#include "viewer/timeline.h"

#include <math.h>

static const double zoom_per_notch = 0.88, rotate_step = DIO_PI / 12, scale_step = 0.1;

/* In points. */
static const double click_slack = 4, pick_reach = 4, finest_move_step = 8;

static dio_pick pick_under_cursor(viewer *v, double radius) {
    dio_pick_desc where = dio_pick_desc_at(v->cursor, (uint32_t)(radius * v->scale));
    dio_pick found = {0};
    dio_view_pick(v->renderer.engine, v->view, &where, &found);
    return found;
}

/* On the cursor's own ray, which the middle of the picked pixel is not quite. */
static dio_point point_under_cursor(viewer *v) {
    dio_pick found = pick_under_cursor(v, 0);
    if (!found.hit || v->viewport.camera.ortho_height > 0)
        return dio_viewport_point(&v->viewport, v->cursor);
    dio_ray ray = dio_viewport_ray(&v->viewport, v->cursor);
    dio_point way = {ray.direction.x, ray.direction.y, ray.direction.z};
    return point_add(ray.origin, way, point_distance(ray.origin, found.position));
}

/* Moves snap to the power of ten that suits the zoom, as the grid's lines do. */
static void set_snapping(viewer *v) {
    dio_gizmo *gizmo = &v->gizmo;
    bool snaps = glfwGetKey(v->window, GLFW_KEY_LEFT_CONTROL) == GLFW_PRESS ||
                 glfwGetKey(v->window, GLFW_KEY_RIGHT_CONTROL) == GLFW_PRESS;
    double pixel = dio_viewport_pixel_size(&v->viewport, gizmo->drag.start.origin);
    gizmo->move_step = snaps ? pow(10, ceil(log10(pixel * finest_move_step * v->scale))) : 0;
    gizmo->rotate_step = snaps ? rotate_step : 0;
    gizmo->scale_step = snaps ? scale_step : 0;
}

static void feed_gizmo(viewer *v, bool down, bool cancel) {
    dio_gizmo before = v->gizmo;
    set_snapping(v);
    dio_gizmo_change change =
        dio_gizmo_update(&v->gizmo, &v->viewport, (dio_gizmo_mouse){v->cursor, down, cancel});
    if (section_has_gizmo(v))
        section_follow_gizmo(v, &change);
    else if (!dio_gizmo_apply(v->shown.scene, v->selection.count, v->selection.items, &change))
        status_warn(v, dio_scene_error(v->shown.scene));
    v->stale |=
        change.changed || v->gizmo.handle != before.handle || v->gizmo.dragging != before.dragging;
}

static drag_kind drag_of_left_button(viewer *v) {
    if (timeline_press(v)) return v->drag.kind;
    selection_place_gizmo(v);
    feed_gizmo(v, false, false);
    if (v->gizmo.handle != DIO_HANDLE_NONE && !(v->drag.modifiers & GLFW_MOD_SHIFT))
        feed_gizmo(v, true, false);
    if (!v->gizmo.dragging) return DRAG_UNDECIDED;
    static const char *const names[] = {"move", "rotate", "scale"};
    history_begin(v, section_has_gizmo(v) ? EDIT_SECTION : EDIT_TRANSFORMS, names[v->gizmo.tool]);
    return DRAG_GIZMO;
}

static void press(viewer *v, int button, int modifiers) {
    v->drag = (drag){DRAG_NONE, button, modifiers, v->cursor, point_under_cursor(v)};
    if (button == GLFW_MOUSE_BUTTON_LEFT) v->drag.kind = drag_of_left_button(v);
    if (button == GLFW_MOUSE_BUTTON_MIDDLE) v->drag.kind = DRAG_PAN;
    if (button == GLFW_MOUSE_BUTTON_RIGHT) v->drag.kind = DRAG_LOOK;
}

static void click(viewer *v) {
    dio_pick found = pick_under_cursor(v, 0);
    if (!found.hit) found = pick_under_cursor(v, pick_reach);
    if (!(v->drag.modifiers & GLFW_MOD_SHIFT)) selection_clear(v);
    selection_toggle(v, found.object);
    if (found.has_scalar && v->look.scalars.map)
        status_tell(v, "Value: %.6g", (double)found.scalar);
}

static void select_in_box(viewer *v) {
    dio_pick_desc from = dio_pick_desc_at(v->drag.start, 0), to = dio_pick_desc_at(v->cursor, 0);
    dio_selection found = {0};
    dio_view_pick_rectangle(v->renderer.engine, v->view, from.x, from.y, to.x, to.y, &found);
    for (size_t i = 0; i < found.object_count; i++) selection_add(v, found.objects[i]);
    v->stale = true;
}

static void release(viewer *v) {
    if (v->drag.kind == DRAG_UNDECIDED) click(v);
    if (v->drag.kind == DRAG_BOX) select_in_box(v);
    if (v->drag.kind == DRAG_GIZMO) feed_gizmo(v, false, false);
    history_end(v);
    v->drag.kind = DRAG_NONE;
    status_update_title(v);
}

void mouse_cancel_drag(viewer *v) {
    if (v->drag.kind == DRAG_GIZMO) feed_gizmo(v, false, true);
    history_cancel(v);
    v->drag.kind = DRAG_NONE;
    v->stale = true;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    viewer *v = viewer_of(window);
    if (v->opening) return;
    if (action == GLFW_PRESS && v->drag.kind == DRAG_NONE) press(v, button, modifiers);
    if (action == GLFW_RELEASE && button == v->drag.button) release(v);
}

static drag_kind drag_for_modifiers(int modifiers) {
    if (modifiers & GLFW_MOD_SHIFT) return DRAG_BOX;
    return modifiers & GLFW_MOD_CONTROL ? DRAG_PAN : DRAG_ORBIT;
}

static void follow(viewer *v, dio_vec2 moved) {
    dio_camera camera = v->viewport.camera;
    switch (v->drag.kind) {
    case DRAG_NONE: feed_gizmo(v, false, false); break;
    case DRAG_UNDECIDED: break;
    case DRAG_ORBIT: camera_orbit(v, camera.target, moved); break;
    case DRAG_LOOK: camera_orbit(v, camera.eye, (dio_vec2){moved.x / 2, moved.y / 2}); break;
    case DRAG_PAN:
        dio_viewport_pan(&v->viewport, v->drag.grabbed, moved);
        camera_moved(v);
        break;
    case DRAG_BOX: v->stale = true; break;
    case DRAG_GIZMO: feed_gizmo(v, true, false); break;
    case DRAG_SCRUB: timeline_scrub(v); break;
    }
}

static void on_cursor(GLFWwindow *window, double x, double y) {
    viewer *v = viewer_of(window);
    int width, height;
    glfwGetWindowSize(window, &width, &height);
    dio_vec2 from = v->drag.kind == DRAG_UNDECIDED ? v->drag.start : v->cursor;
    v->cursor = dio_viewport_pixel(&v->viewport, (dio_window_area){0, 0, width, height}, x, y);
    dio_vec2 moved = {v->cursor.x - from.x, v->cursor.y - from.y};
    if (v->drag.kind == DRAG_UNDECIDED && hypotf(moved.x, moved.y) > click_slack * v->scale)
        v->drag.kind = drag_for_modifiers(v->drag.modifiers);
    if (!v->opening) follow(v, moved);
}

static void on_scroll(GLFWwindow *window, double sideways, double notches) {
    (void)sideways;
    viewer *v = viewer_of(window);
    if (v->drag.kind == DRAG_GIZMO || v->opening || notches == 0) return;
    dio_viewport_zoom(&v->viewport, point_under_cursor(v), pow(zoom_per_notch, notches));
    camera_moved(v);
}

void mouse_listen(viewer *v) {
    glfwSetMouseButtonCallback(v->window, on_button);
    glfwSetCursorPosCallback(v->window, on_cursor);
    glfwSetScrollCallback(v->window, on_scroll);
    double x, y;
    glfwGetCursorPos(v->window, &x, &y);
    on_cursor(v->window, x, y);
}
