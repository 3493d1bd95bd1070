/* What a camera's zeros mean, on which the engines, the tools and the scene must agree. */
#ifndef DIORAMA_BASE_CAMERA_H
#define DIORAMA_BASE_CAMERA_H

#include "base/axes.h"

#include <diorama/camera.h>

static inline double camera_fov(const dio_camera *camera) {
    return camera->fov > 0 ? camera->fov : DIO_PI / 3;
}

/* In perspective, the height that is seen one metre away. */
static inline double camera_spread(const dio_camera *camera) {
    return 2 * tan(camera_fov(camera) / 2);
}

/* What a camera shows, in metres: one metre ahead, or when orthographic anywhere. */
typedef struct camera_window {
    double width, height;
    double right, up; /* of its middle, from the line of sight */
} camera_window;

static inline bool camera_is_calibrated(const dio_camera *camera, dio_intrinsics intrinsics) {
    return !(camera->ortho_height > 0) && intrinsics.fx > 0 && intrinsics.fy > 0;
}

static inline camera_window camera_window_of(const dio_camera *camera, dio_intrinsics k,
                                             double width, double height) {
    if (camera_is_calibrated(camera, k))
        return (camera_window){width / k.fx, height / k.fy, ((width - 1) / 2 - k.cx) / k.fx,
                               (k.cy - (height - 1) / 2) / k.fy};
    double tall = camera->ortho_height > 0 ? camera->ortho_height : camera_spread(camera);
    return (camera_window){width > 0 && height > 0 ? tall * width / height : tall, tall};
}

/* The picture's right, for a unit line of sight. Looking straight along the camera's up, the
 * picture is turned as a map is: +X stays on the right. */
static inline dio_point camera_right(const dio_camera *camera, dio_point ahead, bool z_up) {
    dio_point right = cross(ahead, unit_or(widen(camera->up), world_axis(z_up ? 2 : 1)));
    if (length_of(right) <= 1e-9) right = across(world_axis(fabs(ahead.x) < 0.9 ? 0 : 2), ahead);
    return unit(right);
}

#endif
