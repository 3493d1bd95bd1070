#include "viewer/camera.h"

#include "support/points.h"
#include "viewer/selection.h"
#include "viewer/status.h"

#include <math.h>

static const double radians_per_point = 0.006;

void camera_find_home(viewer *v, const options *given) {
    dio_view_desc view = {v->viewport.width, v->viewport.height, .z_up = v->viewport.z_up,
                          .intrinsics = v->viewport.intrinsics};
    v->home = subject_shot(&v->shown, given, &view).camera;
    camera_go_home(v);
}

/* A calibration is for the size that was asked for. Like a field of view, it keeps its height. */
void camera_resize(viewer *v, uint32_t width, uint32_t height) {
    v->viewport.width = width;
    v->viewport.height = height;
    dio_intrinsics k = v->look.intrinsics;
    if (k.fx == 0 || height == 0) return;
    double scale = (double)height / v->look.height;
    v->viewport.intrinsics = (dio_intrinsics){
        k.fx * scale, k.fy * scale, (k.cx - (v->look.width - 1) / 2.0) * scale + (width - 1) / 2.0,
        (k.cy + 0.5) * scale - 0.5};
}

void camera_go_home(viewer *v) {
    v->viewport.camera = v->home;
    v->left_home = v->on_axis = false;
    v->stale = true;
}

/* Clips that suited one place would cut the scene off from another. */
void camera_moved(viewer *v) {
    v->viewport.camera.near_clip = v->viewport.camera.far_clip = 0;
    v->left_home = v->stale = true;
}

void camera_orbit(viewer *v, dio_point pivot, dio_vec2 pixels) {
    double rate = radians_per_point / v->scale;
    dio_viewport_orbit(&v->viewport, pivot, -pixels.x * rate, pixels.y * rate);
    if (v->on_axis && v->was_perspective) dio_viewport_set_orthographic(&v->viewport, false);
    v->on_axis = false;
    camera_moved(v);
}

/* Without the floor of --ground, which is far wider than the files. */
static dio_bounds bounds_of_all(const viewer *v) {
    const files *loaded = v->files;
    dio_bounds all = v->document ? EMPTY_BOUNDS : dio_scene_bounds(v->shown.scene);
    for (size_t i = 0; i < loaded->root_count; i++)
        all = bounds_joined(all, dio_object_bounds(loaded->scene, loaded->roots[i]));
    return all;
}

void camera_frame_selection(viewer *v) {
    dio_bounds bounds = v->selection.count > 0 ? selection_bounds(v) : bounds_of_all(v);
    if (bounds_are_empty(bounds)) return;
    camera_moved(v);
    float aspect = (float)v->viewport.width / (float)v->viewport.height;
    dio_camera *camera = &v->viewport.camera;
    *camera = dio_camera_frame(*camera, bounds, aspect);
    /* Room for the gizmo, and to see what is around. */
    if (v->selection.count > 0) dio_viewport_zoom(&v->viewport, camera->target, 1.4);
}

void camera_look_from(viewer *v, dio_side side) {
    static const char *const names[] = {"Front", "Back", "Right", "Left", "Top", "Bottom"};
    if (!v->on_axis) v->was_perspective = v->viewport.camera.ortho_height == 0;
    v->on_axis = true;
    dio_viewport_look_from(&v->viewport, side);
    dio_viewport_set_orthographic(&v->viewport, true);
    camera_moved(v);
    status_tell(v, "%s view", names[side]);
}

void camera_toggle_projection(viewer *v) {
    bool orthographic = v->viewport.camera.ortho_height == 0;
    dio_viewport_set_orthographic(&v->viewport, orthographic);
    v->on_axis = false;
    camera_moved(v);
    status_tell(v, "%s", orthographic ? "Orthographic" : "Perspective");
}

/* An orthographic eye may be anywhere along its axis, so what is behind it has to show too. */
dio_camera camera_to_draw(const viewer *v) {
    dio_camera camera = v->viewport.camera;
    dio_bounds all = v->shown.bounds;
    if (camera.ortho_height == 0 || !v->left_home) return camera;
    double reach = bounds_are_empty(all)
                       ? 0
                       : point_distance(camera.eye, all.min) + point_distance(all.min, all.max);
    camera.near_clip = (float)-(reach + 10 * camera.ortho_height);
    return camera;
}

/* In an axis view the ground may be edge on, so the grid faces the eye from behind the scene. */
dio_grid_style camera_grid(const viewer *v) {
    dio_grid_style style = v->look.grid_style;
    style.width = (style.width > 0 ? style.width : 1) * v->scale;
    dio_bounds all = v->shown.bounds;
    if (!v->on_axis || bounds_are_empty(all)) return style;
    dio_vec3 ahead = dio_viewport_ray(&v->viewport, (dio_vec2){0}).direction;
    dio_point far = ahead.x + ahead.y + ahead.z > 0 ? all.max : all.min;
    bool along_x = fabsf(ahead.x) > 0.5f, along_y = fabsf(ahead.y) > 0.5f;
    style.plane = along_x ? DIO_GRID_YZ : along_y ? DIO_GRID_XZ : DIO_GRID_XY;
    style.offset = along_x ? far.x : along_y ? far.y : far.z;
    return style;
}
