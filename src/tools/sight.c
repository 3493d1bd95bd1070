/* Between the window, the picture and the world. */
#include "sight.h"

#include "base/camera.h"

sight sight_of(const dio_viewport *viewport) {
    const dio_camera *camera = &viewport->camera;
    dio_point line = between(camera->eye, camera->target);
    sight s = {.ahead = unit_or(line, (dio_point){0, 0, -1}),
               .upright = world_axis(viewport->z_up ? 2 : 1),
               .distance = length_of(line),
               .spread = viewport->intrinsics.fy > 0 ? viewport->height / viewport->intrinsics.fy
                                                     : camera_spread(camera),
               .orthographic = camera->ortho_height > 0};
    s.right = camera_right(camera, s.ahead, viewport->z_up);
    s.up = cross(s.right, s.ahead);
    return s;
}

/* What the picture covers at a distance ahead. */
static camera_window window_at(const dio_viewport *viewport, const sight *s, double depth) {
    camera_window seen = camera_window_of(&viewport->camera, viewport->intrinsics, viewport->width,
                                          viewport->height);
    double scale = s->orthographic ? 1 : fmax(depth, 0);
    return (camera_window){seen.width * scale, seen.height * scale, seen.right * scale,
                           seen.up * scale};
}

static dio_point offset_from_axis(const dio_viewport *viewport, const sight *s, dio_vec2 pixel,
                                  double depth) {
    camera_window seen = window_at(viewport, s, depth);
    double across = (pixel.x - viewport->width / 2.0) / fmax(viewport->width, 1),
           down = (pixel.y - viewport->height / 2.0) / fmax(viewport->height, 1);
    return step_along(times(s->right, seen.right + across * seen.width), s->up,
                      seen.up - down * seen.height);
}

dio_vec2 dio_viewport_pixel(const dio_viewport *viewport, dio_window_area area, double x,
                            double y) {
    if (!(area.width > 0 && area.height > 0)) return (dio_vec2){-1, -1};
    return (dio_vec2){(float)((x - area.x) * viewport->width / area.width),
                      (float)((y - area.y) * viewport->height / area.height)};
}

static int32_t whole_pixel(float place) {
    return (int32_t)fminf(fmaxf(floorf(place), -1), DIO_MAX_VIEW_SIZE);
}

dio_pick_desc dio_pick_desc_at(dio_vec2 pixel, uint32_t radius) {
    return (dio_pick_desc){whole_pixel(pixel.x), whole_pixel(pixel.y), radius};
}

dio_ray dio_viewport_ray(const dio_viewport *viewport, dio_vec2 pixel) {
    sight s = sight_of(viewport);
    dio_point eye = viewport->camera.eye, offset = offset_from_axis(viewport, &s, pixel, 1);
    if (s.orthographic) return (dio_ray){plus(eye, offset), narrow(s.ahead)};
    return (dio_ray){eye, narrow(unit_or(plus(s.ahead, offset), s.ahead))};
}

dio_point dio_viewport_point(const dio_viewport *viewport, dio_vec2 pixel) {
    sight s = sight_of(viewport);
    return plus(viewport->camera.target, offset_from_axis(viewport, &s, pixel, s.distance));
}

double dio_viewport_pixel_size(const dio_viewport *viewport, dio_point point) {
    sight s = sight_of(viewport);
    return window_at(viewport, &s, dot(between(viewport->camera.eye, point), s.ahead)).height /
           fmax(viewport->height, 1);
}

bool dio_viewport_project(const dio_viewport *viewport, dio_point point, dio_vec2 *pixel) {
    sight s = sight_of(viewport);
    dio_point offset = between(viewport->camera.eye, point);
    camera_window seen = window_at(viewport, &s, dot(offset, s.ahead));
    if (!(seen.height > 0)) return false;
    *pixel = (dio_vec2){
        (float)(viewport->width * (0.5 + (dot(offset, s.right) - seen.right) / seen.width)),
        (float)(viewport->height * (0.5 - (dot(offset, s.up) - seen.up) / seen.height))};
    return true;
}
