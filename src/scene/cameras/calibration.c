/* Cameras from a pose matrix, or from a window to look through. */
#include "base/camera.h"
#include "base/error.h"

#include <diorama/engine.h>

static bool is_positive(double value) {
    return isfinite(value) && value > 0;
}

static dio_point column_of(const double matrix[16], size_t column) {
    return (dio_point){matrix[column], matrix[4 + column], matrix[8 + column]};
}

/* Loose enough for a matrix that was printed with three decimals. */
static bool is_rotation(dio_point x, dio_point y, dio_point z) {
    const double slack = 5e-3;
    return fabs(length_of(x) - 1) < slack && fabs(length_of(y) - 1) < slack &&
           fabs(dot(x, y)) < slack && length_of(minus(cross(x, y), z)) < slack;
}

bool dio_camera_set_pose(dio_camera *camera, const double world_from_camera[16],
                         dio_camera_axes axes, dio_error *error) {
    const double *m = world_from_camera;
    if (!camera || !m || (unsigned)axes > DIO_AXES_OPENGL)
        return error_set(error, DIO_ERROR_ARGUMENT, "pose: an argument is null or out of range");
    if (!(fabs(m[12]) + fabs(m[13]) + fabs(m[14]) + fabs(m[15] - 1) < 1e-6))
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "pose: the last row is not 0 0 0 1; the matrix may be transposed");
    dio_point eye = column_of(m, 3);
    if (!isfinite(length_of(eye)) ||
        !is_rotation(column_of(m, 0), column_of(m, 1), column_of(m, 2)))
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "pose: the matrix scales, shears or mirrors, or is not finite");
    double sign = axes == DIO_AXES_OPENCV ? 1 : -1,
           distance = length_of(minus(camera->target, camera->eye));
    camera->eye = eye;
    camera->target =
        step_along(eye, unit(column_of(m, 2)), sign * (is_positive(distance) ? distance : 1));
    camera->up = narrow(times(column_of(m, 1), -sign));
    return true;
}

bool dio_camera_look_through(dio_camera *camera, dio_view_desc *view, dio_rectangle window,
                             dio_error *error) {
    if (!camera || !view || view->width == 0 || view->height == 0)
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "rectangle: the camera or the view is null, or the view has no size");
    dio_point side = widen(window.across), up = unit(widen(window.upward));
    double width = length_of(side), height = length_of(widen(window.upward));
    if (!is_positive(width) || !is_positive(height) || !(fabs(dot(side, up)) < 1e-3 * width))
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "rectangle: its sides must have a length and be at right angles");
    dio_point to_center = minus(window.center, camera->eye), normal = unit(cross(side, up));
    dio_point ahead = times(normal, copysign(1, dot(to_center, normal)));
    double distance = dot(to_center, ahead);
    if (!is_positive(distance))
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "rectangle: the eye is in its plane, or a position is not finite");
    double pixels_across = view->width / width, pixels_up = view->height / height;
    view->intrinsics =
        (dio_intrinsics){distance * pixels_across, distance * pixels_up,
                         (view->width - 1) / 2.0 - dot(to_center, cross(ahead, up)) * pixels_across,
                         (view->height - 1) / 2.0 + dot(to_center, up) * pixels_up};
    camera->ortho_height = 0;
    camera->target = step_along(camera->eye, ahead, distance);
    camera->up = narrow(up);
    camera->near_clip = (float)distance;
    return true;
}
