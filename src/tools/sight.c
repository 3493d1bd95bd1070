/* Between the window, the picture and the world. */
#include "sight.h"

#include "base/camera.h"

sight sight_of(const dio_viewport *viewport) {
    const dio_camera *camera = &viewport->camera;
    dio_point line = between(camera->eye, camera->target);
    sight s = {.ahead = unit_or(line, (dio_point){0, 0, -1}),
               .upright = world_axis(viewport->z_up ? 2 : 1),
               .distance = length_of(line),
               .spread = camera_spread(camera),
               .orthographic = camera->ortho_height > 0};
    s.right = camera_right(camera, s.ahead, viewport->z_up);
    s.up = cross(s.right, s.ahead);
    return s;
}

static double pixel_size_at(const dio_viewport *viewport, const sight *s, double depth) {
    double height = s->orthographic ? viewport->camera.ortho_height : s->spread * depth;
    return fmax(height, 0) / fmax(viewport->height, 1);
}

static dio_point offset_from_axis(const dio_viewport *viewport, const sight *s, dio_vec2 pixel,
                                  double depth) {
    dio_point pixels = step_along(times(s->right, pixel.x - viewport->width / 2.0), s->up,
                                  viewport->height / 2.0 - pixel.y);
    return times(pixels, pixel_size_at(viewport, s, depth));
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
    return pixel_size_at(viewport, &s, dot(between(viewport->camera.eye, point), s.ahead));
}

bool dio_viewport_project(const dio_viewport *viewport, dio_point point, dio_vec2 *pixel) {
    sight s = sight_of(viewport);
    dio_point offset = between(viewport->camera.eye, point);
    double size = pixel_size_at(viewport, &s, dot(offset, s.ahead));
    if (!(size > 0)) return false;
    *pixel = (dio_vec2){(float)(viewport->width / 2.0 + dot(offset, s.right) / size),
                        (float)(viewport->height / 2.0 - dot(offset, s.up) / size)};
    return true;
}
