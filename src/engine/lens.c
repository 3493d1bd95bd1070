/* From a camera as given to what engines work with. */
#include "engine/engine.h"

#include "base/camera.h"
#include "base/error.h"

#include <float.h>
#include <math.h>

static bool check_camera(const dio_camera *c, double distance, dio_error *error) {
    double values[] = {c->eye.x, c->eye.y, c->eye.z, c->target.x, c->target.y,     c->target.z,
                       c->up.x,  c->up.y,  c->up.z,  c->fov,      c->ortho_height, c->near_clip};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (!(fabs(values[i]) <= FLT_MAX))
            return error_set(error, DIO_ERROR_ARGUMENT, "camera: a value is not finite");
    if (distance == 0)
        return error_set(error, DIO_ERROR_ARGUMENT, "camera: the eye and the target coincide");
    if (c->fov < 0 || c->fov >= (float)DIO_PI)
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "camera: fov is %g, but must be between 0 and pi radians", c->fov);
    if (c->aspect != 0 && !(c->aspect >= 1 / MOST_ASPECT && c->aspect <= MOST_ASPECT))
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "camera: aspect is %g, but must be from %g to %g", c->aspect,
                         1 / MOST_ASPECT, MOST_ASPECT);
    if (!(fabsf(c->shift.x) <= MOST_SHIFT && fabsf(c->shift.y) <= MOST_SHIFT))
        return error_set(error, DIO_ERROR_ARGUMENT, "camera: shift is not within %g of zero",
                         MOST_SHIFT);
    if (c->world > DIO_MAX_WORLDS)
        return error_set(error, DIO_ERROR_LIMIT, "camera: world %u is past the limit of %u",
                         c->world, DIO_MAX_WORLDS);
    if (c->ortho_height < 0)
        return error_set(error, DIO_ERROR_ARGUMENT, "camera: ortho_height is negative");
    if (c->ortho_height == 0 && c->near_clip < 0)
        return error_set(error, DIO_ERROR_ARGUMENT, "camera: near_clip is negative");
    return true;
}

bool lens_from_camera(const dio_camera *camera, const dio_view_desc *view, dio_lens *out,
                      dio_error *error) {
    dio_point eye = camera->eye, target = camera->target;
    dio_point ahead = minus(target, eye);
    double distance = length_of(ahead);
    if (!check_camera(camera, distance, error)) return false;

    dio_point forward = unit(ahead), right = camera_right(camera, forward, view->z_up);

    bool orthographic = camera->ortho_height > 0;
    camera_window seen = camera_window_of(camera, view->width, view->height);
    dio_point up = cross(right, forward);
    dio_vec2 focal = {(float)fmin(view->width / seen.width, 1e20),
                      (float)fmin(view->height / seen.height, 1e20)};
    if (camera->aspect == 0) focal.x = focal.y;
    uint32_t layers = camera->layers ? camera->layers : UINT32_MAX;
    float default_near = orthographic ? 0 : (float)fmax(fmin(distance / 1000, 0.01), 1e-20);
    *out = (dio_lens){.eye = eye,
                      .right = narrow(right),
                      .up = narrow(up),
                      .forward = narrow(forward),
                      .orthographic = orthographic,
                      .pixels_per_meter = focal.y,
                      .focal = focal,
                      .world = camera->world,
                      .layers = layers,
                      .shadow_layers = camera->shadow_layers ? camera->shadow_layers : layers,
                      .focus = (float)fmin(distance, FLT_MAX),
                      .near_clip = camera->near_clip != 0 ? camera->near_clip : default_near,
                      .far_clip = camera->far_clip != 0 ? camera->far_clip : INFINITY};
    if (orthographic)
        out->eye = step_along(step_along(eye, right, seen.right), up, seen.up);
    else
        out->principal = (dio_vec2){-camera->shift.x * (float)view->width,
                                    camera->shift.y * (float)view->height};
    if (out->far_clip > out->near_clip) return true;
    return error_set(error, DIO_ERROR_ARGUMENT, "camera: far_clip is %g, not beyond near_clip %g",
                     out->far_clip, out->near_clip);
}

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    while (b != 0) {
        uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* A lattice with one sample in every row and column, stepping by about the golden ratio so that
 * slanted edges are evenly sampled too. */
dio_vec2 dio_sample_offset(uint32_t index, uint32_t count) {
    uint32_t step = (uint32_t)(count * 0.381966);
    while (common_divisor(step, count) != 1) step = step > 1 ? step - 1 : 1;
    uint32_t column = count - 1 - index, row = column * step % count;
    float x = (float)column / (float)count, y = (float)row / (float)count;
    return (dio_vec2){x < 0.5f ? x : x - 1, y <= 0.5f ? y : y - 1};
}
