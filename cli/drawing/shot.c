#include "drawing/shot.h"

#include "support/points.h"

static dio_point turn_vector(dio_point v, bool z_up, double angle) {
    double c = cos(angle), s = sin(angle);
    return z_up ? (dio_point){v.x * c - v.y * s, v.x * s + v.y * c, v.z}
                : (dio_point){v.x * c + v.z * s, v.y, v.z * c - v.x * s};
}

/* The box around all that `bounds` sweeps in a full turn about its upright axis. */
static dio_bounds swept_bounds(dio_bounds bounds, bool z_up) {
    dio_point centre = bounds_centre(bounds), half = point_add(bounds.max, centre, -1);
    double *across = z_up ? &half.y : &half.z;
    half.x = *across = hypot(half.x, *across);
    return (dio_bounds){point_add(centre, half, -1), point_add(centre, half, 1)};
}

/* How far to the side a picture reaches on its shorter side of the axis, one metre ahead. An axis
 * outside it gets a little. */
static double reach_from_axis(double pixels, double focal, double principal) {
    return fmax(pixels / 2 - fabs(principal - (pixels - 1) / 2), pixels / 20) / focal;
}

static dio_camera with_lens(dio_camera camera, const options *given) {
    if (given->view.intrinsics.fx > 0) camera.ortho_height = 0;
    if (given->fov > 0 || given->ortho_height > 0) {
        camera.fov = given->fov;
        camera.ortho_height = given->ortho_height;
    }
    return camera;
}

static dio_camera frame(const options *given, dio_bounds bounds, const dio_view_desc *view) {
    dio_camera lens = with_lens((dio_camera){.up = {0, !view->z_up, view->z_up}}, given);
    double aspect = (double)view->width / view->height;
    dio_intrinsics k = view->intrinsics;
    if (k.fx > 0) {
        double up = reach_from_axis(view->height, k.fy, k.cy);
        lens.fov = (float)(2 * atan(up));
        aspect = reach_from_axis(view->width, k.fx, k.cx) / up;
    }
    if (given->turntable) bounds = swept_bounds(bounds, view->z_up);
    return dio_camera_frame(lens, bounds, (float)aspect);
}

shot shot_of_bounds(const options *given, dio_bounds bounds, const dio_camera *preset,
                    const dio_view_desc *view) {
    if (bounds_are_empty(bounds)) bounds = (dio_bounds){{-1, -1, -1}, {1, 1, 1}};
    dio_camera camera = with_lens(preset ? *preset : frame(given, bounds, view), given);
    dio_point pivot = given->target.given ? given->target.at : bounds_centre(bounds);
    if (!preset && given->target.given)
        camera.eye = point_add(camera.eye, point_add(pivot, camera.target, -1), 1);
    if (given->target.given || (!preset && given->eye.given)) camera.target = pivot;
    if (given->eye.given) camera.eye = given->eye.at;
    if (!preset && given->eye.given) camera.near_clip = camera.far_clip = 0;
    return (shot){camera, pivot, view->z_up};
}

static dio_point turn_point(const shot *about, dio_point point, double angle) {
    return point_add(about->pivot,
                     turn_vector(point_add(point, about->pivot, -1), about->z_up, angle), 1);
}

shot shot_turn(shot from, double angle) {
    if (angle == 0) return from;
    dio_camera *camera = &from.camera;
    dio_point up =
        turn_vector((dio_point){camera->up.x, camera->up.y, camera->up.z}, from.z_up, angle);
    camera->up = (dio_vec3){(float)up.x, (float)up.y, (float)up.z};
    camera->eye = turn_point(&from, camera->eye, angle);
    camera->target = turn_point(&from, camera->target, angle);
    return from;
}
