/* Cameras and lights. Assimp loses orthographic lenses, the axis of the field of view, targets and
 * area lights. */
#include "importer/attachments.h"
#include "importer/fbx/model.h"

enum { APERTURE_BOTH, APERTURE_HORIZONTAL, APERTURE_VERTICAL, APERTURE_FOCAL_LENGTH };
enum { GATE_FITS_WIDTH = 2, PROJECTION_ORTHOGRAPHIC = 1, ASPECT_OF_WINDOW = 0 };
enum { LIGHT_POINT, LIGHT_DIRECTIONAL, LIGHT_SPOT, LIGHT_AREA };

static double half_extent(const fbx_object *lens, const char *angle) {
    return tan(radians(fbx_number(lens, angle, 40)) / 2);
}

/* The film's size is in inches, and the focal length in millimetres. */
static double half_height_in_perspective(const fbx_object *lens, double aspect) {
    double width = fbx_number(lens, "FilmWidth", 0.816),
           height = fbx_number(lens, "FilmHeight", 0.612);
    double mode = fbx_number(lens, "ApertureMode", APERTURE_VERTICAL);
    if (mode == APERTURE_BOTH) return half_extent(lens, "FieldOfViewY");
    if (mode == APERTURE_VERTICAL) return half_extent(lens, "FieldOfView");
    if (!(aspect > 0)) aspect = width / height;
    if (mode == APERTURE_HORIZONTAL) return half_extent(lens, "FieldOfView") / aspect;
    if (fbx_number(lens, "GateFit", 0) == GATE_FITS_WIDTH) height = width / aspect;
    return height * 25.4 / 2 / fbx_number(lens, "FocalLength", 35);
}

static camera camera_from(const fbx_document *doc, const fbx_object *lens) {
    bool has_aspect = fbx_number(lens, "AspectRatioMode", ASPECT_OF_WINDOW) != ASPECT_OF_WINDOW;
    double aspect = fbx_number(lens, "AspectWidth", 0) / fbx_number(lens, "AspectHeight", 1);
    camera made = {fbx_number(lens, "CameraProjectionType", 0) == PROJECTION_ORTHOGRAPHIC,
                   half_height_in_perspective(lens, has_aspect ? aspect : 0),
                   fbx_number(lens, "NearPlane", 10), fbx_number(lens, "FarPlane", 4000)};
    /* A zoom of 1 is a width of 30 units, but Blender gives the width itself, in metres. */
    double width =
        fbx_number(lens, "OrthoZoom", 1) * (doc->blender_version > 0 ? 1 / doc->im->metres : 30);
    if (made.is_orthographic) made.half_height = width / 2 / (aspect > 0 ? aspect : 1);
    return made;
}

/* An area light becomes a spot that fades out toward its own plane. */
static const light *light_from(const fbx_document *doc, const fbx_object *punctual) {
    double type = fbx_number(punctual, "LightType", LIGHT_POINT);
    light *made = NEW(light, 1);
    *made =
        (light){type == LIGHT_DIRECTIONAL                  ? DIO_LIGHT_DIRECTIONAL
                : type == LIGHT_SPOT || type == LIGHT_AREA ? DIO_LIGHT_SPOT
                                                           : DIO_LIGHT_POINT,
                .strength = fbx_number(punctual, "Intensity", 100) / 100,
                .is_in_watts = doc->blender_version >= 2.8,
                .inner_angle = type == LIGHT_AREA ? 0 : fbx_number(punctual, "InnerAngle", 0),
                .outer_angle = type == LIGHT_AREA ? 180 : fbx_number(punctual, "OuterAngle", 45)};
    if (type == LIGHT_AREA && made->is_in_watts) made->strength *= 4; /* all of it goes forward */
    fbx_vector(punctual, "Color", 1, made->color);
    double power = fmin(fmax(fbx_number(punctual, "DecayType", 0), 0), 2);
    double start = fbx_number(punctual, "DecayStart", 0);
    made->falloff[(int)power] = pow(start > 0 ? start : 1, -power);
    return made;
}

/* Without a target, it faces along `ahead`. */
static matrix aim(const fbx_model *model, dio_point ahead, dio_point own_up, dio_point world_up) {
    const fbx_object *target = fbx_part(model->object, "Model", NULL, "LookAtProperty");
    if (!target || !target->made) return matrix_looking_at((dio_point){0}, ahead, own_up);
    matrix world = model->node->world;
    dio_point aimed_at = ((const fbx_model *)target->made)->node->world.origin;
    matrix turned =
        PRODUCT(matrix_inverse(world), matrix_looking_at(world.origin, aimed_at, world_up));
    return matrix_looking_at((dio_point){0}, times(turned.z, -1), turned.y);
}

void fbx_add_camera_or_light(fbx_document *doc, const fbx_model *model, node *owner, dio_point up) {
    const fbx_object *lens = fbx_part(model->object, "NodeAttribute", "Camera", NULL);
    const fbx_object *punctual = fbx_part(model->object, "NodeAttribute", "Light", NULL);
    if (lens)
        nodes_holder(doc->im, owner, aim(model, (dio_point){1, 0, 0}, (dio_point){0, 1, 0}, up))
            ->camera = camera_describe(doc->im, camera_from(doc, lens));
    if (punctual && fbx_number(punctual, "CastLightOnObject", 1) != 0)
        nodes_holder(doc->im, owner, aim(model, (dio_point){0, -1, 0}, (dio_point){0, 0, -1}, up))
            ->light = light_from(doc, punctual);
}
