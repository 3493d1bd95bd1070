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
    if (c->world > DIO_MAX_WORLDS)
        return error_set(error, DIO_ERROR_LIMIT, "camera: world %u is past the limit of %u",
                         c->world, DIO_MAX_WORLDS);
    if (c->ortho_height < 0)
        return error_set(error, DIO_ERROR_ARGUMENT, "camera: ortho_height is negative");
    if (c->ortho_height == 0 && c->near_clip < 0)
        return error_set(error, DIO_ERROR_ARGUMENT, "camera: near_clip is negative");
    return true;
}

bool intrinsics_are_valid(dio_intrinsics k) {
    const double least_focal = 1e-6, most = 1e12;
    if (k.fx == 0 && k.fy == 0) return k.cx == 0 && k.cy == 0;
    return k.fx >= least_focal && k.fx <= most && k.fy >= least_focal && k.fy <= most &&
           fabs(k.cx) <= most && fabs(k.cy) <= most;
}

bool lens_from_camera(const dio_camera *camera, const dio_view_desc *view,
                      dio_intrinsics intrinsics, dio_lens *out, dio_error *error) {
    dio_point eye = camera->eye, target = camera->target;
    dio_point ahead = minus(target, eye);
    double distance = length_of(ahead);
    if (!check_camera(camera, distance, error)) return false;

    dio_point forward = unit(ahead), right = camera_right(camera, forward, view->z_up);

    bool orthographic = camera->ortho_height > 0;
    bool is_calibrated = camera_is_calibrated(camera, intrinsics);
    dio_point up = cross(right, forward);
    float down = (float)fmin(
        view->height / camera_window_of(camera, intrinsics, view->width, view->height).height,
        1e20);
    dio_vec2 focal = {is_calibrated ? (float)intrinsics.fx : down, down};
    uint32_t layers = view->layers ? view->layers : UINT32_MAX;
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
                      .shadow_layers = view->shadow_layers ? view->shadow_layers : layers,
                      .focus = (float)fmin(distance, FLT_MAX),
                      .near_clip = camera->near_clip != 0 ? camera->near_clip : default_near,
                      .far_clip = camera->far_clip != 0 ? camera->far_clip : INFINITY};
    if (is_calibrated)
        out->principal = (dio_vec2){(float)(intrinsics.cx - (view->width - 1) / 2.0),
                                    (float)(intrinsics.cy - (view->height - 1) / 2.0)};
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
