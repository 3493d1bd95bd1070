#include "assets/gltf/attachments.h"

#include <float.h>
#include <math.h>

/* Some exporters write degrees, and some write zero for a default. */
static void read_perspective(element lens, dio_camera *camera) {
    const float widest = 3.14f, least_in_degrees = 4, narrowest = 1e-6f;
    float fov = gltf_amount(lens, "yfov", 0);
    if (fov >= least_in_degrees) {
        gltf_remark(lens, "yfov is %g, which is taken as degrees", fov);
        fov *= (float)(DIO_PI / 180);
    }
    camera->fov = fov > 0 ? fminf(fmaxf(fov, narrowest), widest) : (float)(DIO_PI / 3);
    camera->near_clip = gltf_amount(lens, "znear", 0);
}

static void read_orthographic(element lens, dio_camera *camera) {
    float half = gltf_float(lens, "ymag", 0);
    if (!isnormal(half)) half = gltf_float(lens, "xmag", 0);
    camera->ortho_height = gltf_clamp(2 * (isnormal(half) ? fabsf(half) : 1), FLT_MAX);
    camera->near_clip = gltf_float(lens, "znear", 0);
}

static void read_camera(element item, void *part) {
    static const char *const types[] = {"perspective", "orthographic", NULL};
    dio_camera *camera = part;
    size_t type = gltf_choice(item, "type", types);
    element lens = gltf_object(item, types[type]);
    (type == 0 ? read_perspective : read_orthographic)(lens, camera);
    camera->far_clip = gltf_amount(lens, "zfar", 0);
    if (camera->far_clip <= camera->near_clip) camera->far_clip = 0;
}

const dio_camera *gltf_camera_of(element node) {
    return gltf_once(gltf_reference(node, "camera", GLTF_CAMERAS), sizeof(dio_camera), read_camera);
}

static void read_light(element item, void *part) {
    static const char *const types[] = {[DIO_LIGHT_POINT] = "point",
                                        [DIO_LIGHT_SPOT] = "spot",
                                        [DIO_LIGHT_DIRECTIONAL] = "directional",
                                        NULL};
    dio_light_desc *light = part;
    light->color = gltf_color(item, "color", 1, FLT_MAX);
    gltf_require(item, "type");
    light->type = (dio_light_type)gltf_choice(item, "type", types);
    light->intensity = gltf_amount(item, "intensity", 1);
    light->range = gltf_amount(item, "range", 0);

    element spot = gltf_object(item, "spot");
    const float right_angle = (float)(DIO_PI / 2);
    light->outer_angle =
        gltf_clamp(gltf_float(spot, "outerConeAngle", right_angle / 2), right_angle);
    light->inner_angle = gltf_clamp(gltf_float(spot, "innerConeAngle", 0), light->outer_angle);

    /* The API would read these zeros as white and as the default cone. */
    if (light->color.r + light->color.g + light->color.b == 0) light->color.r = FLT_MIN;
    light->outer_angle = fmaxf(light->outer_angle, FLT_MIN);
}

const dio_light_desc *gltf_light_of(element node) {
    element extension = gltf_extension(node, "KHR_lights_punctual");
    return gltf_once(gltf_reference(extension, "light", GLTF_LIGHTS), sizeof(dio_light_desc),
                     read_light);
}
