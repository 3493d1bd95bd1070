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

static dio_camera with_lens(dio_camera camera, const options *given, const dio_view_desc *view) {
    if (given->intrinsics.fx > 0) {
        /* One that is too far off axis is left for the engine to refuse. */
        if (!dio_camera_set_intrinsics(&camera, given->intrinsics, view->width, view->height, NULL))
            camera.shift.x = INFINITY;
        if (given->intrinsics.fx == given->intrinsics.fy)
            camera.aspect = 0; /* so that a window may be resized */
    }
    if (given->fov > 0 || given->ortho_height > 0) {
        camera.fov = given->fov;
        camera.ortho_height = given->ortho_height;
    }
    return camera;
}

static dio_camera frame(const options *given, dio_bounds bounds, const dio_view_desc *view) {
    dio_camera lens = with_lens((dio_camera){.up = {0, !view->z_up, view->z_up}}, given, view);
    if (given->turntable) bounds = swept_bounds(bounds, view->z_up);
    return dio_camera_frame(lens, bounds, (float)view->width / (float)view->height);
}

shot shot_of_bounds(const options *given, dio_bounds bounds, const dio_camera *preset,
                    const dio_view_desc *view) {
    if (bounds_are_empty(bounds)) bounds = (dio_bounds){{-1, -1, -1}, {1, 1, 1}};
    dio_camera camera = with_lens(preset ? *preset : frame(given, bounds, view), given, view);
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
