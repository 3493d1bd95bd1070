/* Moving the camera. */
#include "sight.h"

#include "base/camera.h"

#include <float.h>

static const double closest_zoom = 1e-6, farthest_zoom = 1e9;

static void move_to(dio_viewport *viewport, dio_camera camera) {
    bool in_range = length_of(camera.eye) < FLT_MAX && length_of(camera.target) < FLT_MAX &&
                    isfinite(camera.ortho_height);
    if (in_range && length_of(between(camera.eye, camera.target)) > 0) viewport->camera = camera;
}

static void slide(dio_viewport *viewport, dio_point offset) {
    dio_camera camera = viewport->camera;
    camera.eye = plus(camera.eye, offset);
    camera.target = plus(camera.target, offset);
    move_to(viewport, camera);
}

typedef struct swing {
    dio_point right, upright;
    double tilt, turn;
} swing;

static dio_point swung(const swing *by, dio_point v) {
    return turned(turned(v, by->right, -by->tilt), by->upright, by->turn);
}

/* The camera is left with the picture's own up, which keeps its heading when it looks straight
 * down. */
void dio_viewport_orbit(dio_viewport *viewport, dio_point pivot, double turn, double tilt) {
    if (!isfinite(tilt)) return;
    sight s = sight_of(viewport);
    dio_point level = cross(s.ahead, s.upright);
    double dip = atan2(-dot(s.ahead, s.upright), length_of(level));
    swing by = {length_of(level) > 1e-6 ? unit_or(level, s.right) : s.right, s.upright,
                fmax(-DIO_PI / 2, fmin(dip + tilt, DIO_PI / 2)) - dip, turn};
    dio_camera camera = viewport->camera;
    camera.eye = plus(pivot, swung(&by, between(pivot, camera.eye)));
    camera.target = plus(pivot, swung(&by, between(pivot, camera.target)));
    camera.up = narrow(swung(&by, cross(by.right, s.ahead)));
    move_to(viewport, camera);
}

void dio_viewport_pan(dio_viewport *viewport, dio_point grabbed, dio_vec2 pixels) {
    sight s = sight_of(viewport);
    double size = dio_viewport_pixel_size(viewport, grabbed);
    dio_intrinsics k = viewport->intrinsics;
    double stretch = camera_is_calibrated(&viewport->camera, k) ? k.fy / k.fx : 1;
    slide(viewport, step_along(times(s.right, -pixels.x * size * stretch), s.up, pixels.y * size));
}

void dio_viewport_zoom(dio_viewport *viewport, dio_point fixed, double factor) {
    sight s = sight_of(viewport);
    dio_camera camera = viewport->camera;
    double extent = factor * (s.orthographic ? camera.ortho_height : s.distance);
    if (factor < 1 ? extent < closest_zoom : extent > farthest_zoom) return;
    camera.target = step_along(camera.target, between(camera.target, fixed), 1 - factor);
    camera.eye = step_along(camera.target, s.ahead, s.orthographic ? -s.distance : -extent);
    if (s.orthographic) camera.ortho_height = (float)extent;
    move_to(viewport, camera);
}

void dio_viewport_fly(dio_viewport *viewport, double right, double up, double ahead) {
    sight s = sight_of(viewport);
    slide(viewport, step_along(step_along(times(s.right, right), s.upright, up), s.ahead, ahead));
}

void dio_viewport_look_from(dio_viewport *viewport, dio_side side) {
    if ((unsigned)side > DIO_SIDE_BOTTOM) return;
    sight s = sight_of(viewport);
    dio_point front = cross(world_axis(0), s.upright);
    dio_point outward[] = {front, world_axis(0), s.upright};
    double sign = side % 2 ? -1 : 1;
    dio_camera camera = viewport->camera;
    camera.eye = step_along(camera.target, outward[side / 2], sign * s.distance);
    camera.up = narrow(side < DIO_SIDE_TOP ? s.upright : times(front, -sign));
    move_to(viewport, camera);
}

void dio_viewport_set_orthographic(dio_viewport *viewport, bool orthographic) {
    sight s = sight_of(viewport);
    if (orthographic == s.orthographic) return;
    dio_camera camera = viewport->camera;
    if (!orthographic)
        camera.eye = step_along(camera.target, s.ahead, -camera.ortho_height / s.spread);
    camera.ortho_height = orthographic ? (float)(s.spread * s.distance) : 0;
    camera.near_clip = camera.far_clip = 0;
    move_to(viewport, camera);
}
