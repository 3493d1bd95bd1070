/* Cameras that objects carry. */
#include "base/camera.h"
#include "packet/values.h"
#include "scene/containers/shared.h"
#include "scene/state.h"

bool check_camera(const subject *about, const dio_camera *camera) {
    const float widest_fov = 3.14f;
    float nearest = camera->ortho_height > 0 ? -FLT_MAX : 0;
    if (!check_point(about, "eye", camera->eye) || !check_point(about, "target", camera->target) ||
        !CHECK_FINITE(about, "up", camera->up) ||
        !CHECK_RANGE(about, "fov", camera->fov, 0, widest_fov) ||
        !CHECK_NOT_NEGATIVE(about, "ortho_height", camera->ortho_height) ||
        !CHECK_RANGE(about, "near_clip", camera->near_clip, nearest, FLT_MAX) ||
        !CHECK_NOT_NEGATIVE(about, "far_clip", camera->far_clip) ||
        !check_world(about, camera->world))
        return false;
    return camera->far_clip == 0 || camera->far_clip > camera->near_clip ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "far_clip is %g, but must be beyond near_clip at %g",
                  camera->far_clip, camera->near_clip);
}

bool dio_object_set_camera(dio_scene *scene, dio_object object, const dio_camera *camera) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    subject about = about_object(scene, object.index);
    if (camera && !check_camera(&about, camera)) return false;
    object_extras *extras = object_edit_extras(scene, object.index);
    if (!extras) return false;
    const dio_camera *copy = shared_copy(camera, sizeof *camera);
    if (camera && !copy) return REFUSE_MEMORY(&about);
    shared_release(extras->camera);
    extras->camera = copy;
    return true;
}

/* As in glTF, the object's scale leaves the lens alone. */
static dio_camera camera_in_world(dio_camera camera, const dio_affine *world) {
    dio_point ahead = {0, 0, -1}, up = unit_or(widen(camera.up), (dio_point){0, 1, 0});
    dio_point sight = affine_vector(world, minus(camera.target, camera.eye));
    if (is_zero(sight)) sight = unit_or(affine_vector(world, ahead), ahead);
    camera.eye = affine_point(world, camera.eye);
    camera.target = plus(camera.eye, sight);
    camera.up = narrow(unit_or(affine_vector(world, up), up));
    return camera;
}

bool dio_object_camera(dio_scene *scene, dio_object object, dio_camera *out) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    subject about = about_object(scene, object.index);
    const dio_camera *camera = object_extras_of(&scene->objects, object.index).camera;
    if (!CHECK_GIVEN(&about, out, "out") || !camera) return false;
    dio_affine world = object_world(scene, object.index);
    *out = camera_in_world(properties_camera(scene, object.index, *camera), &world);
    if (out->world == 0)
        out->world = object_inherited(&scene->objects, object.index).visibility.world;
    return true;
}
