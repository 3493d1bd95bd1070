/* Placing a camera so that a box fills its view. */
#include "base/camera.h"
#include "scene/validate.h"

#include <diorama/camera.h>

static const double margin = 1.08;

typedef struct view_axes {
    dio_point right, up, back;
    bool any_roll; /* it looks along its up axis, so the picture may be turned any way */
} view_axes;

static view_axes axes_of(const dio_camera *camera) {
    dio_point up = unit_or(widen(camera->up), (dio_point){0, 1, 0});
    dio_point side = perpendicular_to(up), front = cross(side, up);
    dio_point usual = unit_or(plus(front, plus(times(side, 0.55), times(up, 0.4))), front);
    view_axes axes = {.back = unit_or(minus(camera->eye, camera->target), usual)};
    dio_point right = cross(up, axes.back);
    axes.any_roll = length_of(right) < 1e-4;
    axes.right = unit_or(right, side);
    axes.up = cross(axes.back, axes.right);
    return axes;
}

/* Nothing, or a point, is framed as a metre cube. */
static dio_bounds with_some_size(dio_bounds bounds) {
    dio_point size = minus(bounds.max, bounds.min);
    if (size.x < 0 || !isfinite(length_of(size))) bounds = (dio_bounds){0};
    if (length_of(minus(bounds.max, bounds.min)) > 0) return bounds;
    dio_point half = {0.5, 0.5, 0.5};
    return (dio_bounds){minus(bounds.min, half), plus(bounds.max, half)};
}

/* Half the height of the view that just holds a point at `offset` from its middle. */
static double half_height_for(const view_axes *axes, dio_point offset, double aspect) {
    double x = fabs(dot(offset, axes->right)), y = fabs(dot(offset, axes->up));
    if (axes->any_roll) x = y = hypot(x, y);
    return margin * fmax(y, x / aspect);
}

dio_camera dio_camera_frame(dio_camera camera, dio_bounds bounds, float aspect) {
    if (!isfinite(aspect) || aspect <= 0) aspect = 1;
    bounds = with_some_size(bounds);
    view_axes axes = axes_of(&camera);
    dio_point half = times(minus(bounds.max, bounds.min), 0.5), centre = plus(bounds.min, half);
    double radius = length_of(half);
    double slope = camera_spread(camera.fov < DIO_PI ? &camera : &(dio_camera){0}) / 2;

    double half_height = 0.01 * radius, distance = 0, depth = 0;
    for (int corner = 0; corner < 8; corner++) {
        dio_point offset = minus(bounds_corner(&bounds, corner), centre);
        double needed = half_height_for(&axes, offset, aspect);
        half_height = fmax(half_height, needed);
        distance = fmax(distance, dot(offset, axes.back) + needed / slope);
        depth = fmax(depth, dot(offset, axes.back));
    }
    if (camera.ortho_height > 0) {
        camera.ortho_height = (float)(2 * half_height);
        distance = 2 * radius;
    }
    distance = fmax(distance, depth + fmax(margin * camera.near_clip, 0.05 * radius));
    if (camera.far_clip > 0)
        camera.far_clip = fmaxf(camera.far_clip, (float)(margin * (distance + depth)));
    camera.target = centre;
    camera.eye = plus(centre, times(axes.back, distance));
    return camera;
}
