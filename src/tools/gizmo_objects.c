/* The gizmo and the scene's objects. */
#include "sight.h"
#include "topmost.h"

#include <diorama/gizmo.h>
#include <diorama/memory.h>
#include <diorama/object.h>
#include <diorama/scene.h>

static bool check_objects(dio_scene *scene, size_t count, const dio_object *objects) {
    if (count > 0 && !objects)
        return dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "gizmo: the array of objects is null");
    for (size_t i = 0; i < count; i++)
        if (!dio_object_exists(scene, objects[i]))
            return dio_scene_fail(scene, DIO_ERROR_STALE_ID,
                                  "gizmo: the id at position %zu is null or stale", i);
    return true;
}

bool dio_gizmo_place(dio_gizmo *gizmo, dio_scene *scene, size_t count, const dio_object *objects) {
    bool valid = check_objects(scene, count, objects);
    gizmo->shown = valid && count > 0;
    if (!gizmo->shown || gizmo->dragging) return valid;
    dio_point mean = {0};
    for (size_t i = 0; i < count; i++) {
        dio_object_world(scene, objects[i], &gizmo->frame);
        mean = step_along(mean, gizmo->frame.origin, 1 / (double)count);
    }
    gizmo->frame.origin = mean;
    return true;
}

static dio_point rotated(dio_point v, dio_quat q) {
    dio_point part = {q.x, q.y, q.z};
    return turned(v, unit_or(part, world_axis(0)), 2 * atan2(length_of(part), q.w));
}

/* `q` after a turn about an axis of the space that it takes vectors from. */
static dio_quat turned_within(dio_quat q, dio_point axis, double angle) {
    dio_point a = {q.x, q.y, q.z}, b = times(axis, sin(angle / 2));
    double aw = length_of(a) > 0 || q.w != 0 ? q.w : 1, bw = cos(angle / 2);
    dio_vec3 part = narrow(step_along(step_along(cross(a, b), b, aw), a, bw));
    return (dio_quat){part.x, part.y, part.z, (float)(aw * bw - dot(a, b))};
}

static dio_point parent_vector(dio_scene *scene, dio_object parent, dio_point v) {
    dio_affine world;
    if (dio_is_null(parent) || !dio_object_world(scene, parent, &world)) return v;
    return combined((dio_point[]){widen(world.axes[0]), widen(world.axes[1]), widen(world.axes[2])},
                    v);
}

/* An object's axes in the world, before its own scale. They are taken from its own transform where
 * they can be, since that includes any joint that carries it. */
static void unscaled_axes(dio_scene *scene, const dio_object_desc *local, const dio_affine *world,
                          dio_point axes[3]) {
    float scales[] = {local->scale.x, local->scale.y, local->scale.z};
    for (int i = 0; i < 3; i++)
        axes[i] = scales[i] != 0 ? times(widen(world->axes[i]), 1.0 / scales[i])
                                 : parent_vector(scene, local->parent,
                                                 rotated(world_axis(i), local->rotation));
}

static dio_point displacement(const dio_gizmo_change *change, dio_point point) {
    double factors[] = {change->scale.x, change->scale.y, change->scale.z};
    dio_point arm = between(change->pivot.origin, point), stretched = arm;
    for (int i = 0; i < 3; i++) {
        dio_point axis = widen(change->pivot.axes[i]);
        stretched = step_along(stretched, axis, (factors[i] - 1) * dot(arm, axis));
    }
    return plus(change->offset, between(arm, turned(stretched, change->axis, change->angle)));
}

/* A geometric mean, so that the steps of a drag multiply to its total and a drag back undoes it. */
static float stretch_along(const dio_gizmo_change *change, dio_point axis) {
    double factors[] = {change->scale.x, change->scale.y, change->scale.z}, stretch = 1;
    for (int i = 0; i < 3; i++) {
        double cosine = dot(unit_or(axis, axis), widen(change->pivot.axes[i]));
        stretch *= pow(factors[i], cosine * cosine);
    }
    return (float)stretch;
}

typedef struct batch {
    size_t count;
    dio_object *objects;
    dio_point *positions;
    dio_quat *rotations;
    dio_vec3 *scales;
} batch;

static bool work_out(batch *to, size_t at, dio_scene *scene, const dio_gizmo_change *change) {
    dio_object object = to->objects[at];
    dio_object_desc local;
    dio_affine world;
    if (!dio_object_get(scene, object, &local) || !dio_object_world(scene, object, &world))
        return false;
    dio_point axes[3], inverse[3];
    unscaled_axes(scene, &local, &world, axes);
    double volume = volume_of(axes);
    if (!isnormal(volume))
        return dio_scene_fail(scene, DIO_ERROR_ARGUMENT,
                              "gizmo: object %u is under a parent with a scale of zero",
                              object.index);
    invert_axes(axes, inverse);
    dio_point step = dots(inverse, displacement(change, world.origin));
    dio_point axis = unit_or(dots(inverse, change->axis), world_axis(0));
    to->positions[at] = plus(local.position, rotated(step, local.rotation));
    to->rotations[at] =
        turned_within(local.rotation, axis, volume > 0 ? change->angle : -change->angle);
    to->scales[at] = (dio_vec3){local.scale.x * stretch_along(change, axes[0]),
                                local.scale.y * stretch_along(change, axes[1]),
                                local.scale.z * stretch_along(change, axes[2])};
    return true;
}

static bool change_all(batch *all, dio_scene *scene, const dio_gizmo_change *change) {
    for (size_t i = 0; i < all->count; i++)
        if (!work_out(all, i, scene, change)) return false;
    return dio_object_move_many(
        scene, all->count, all->objects,
        &(dio_transform_arrays){all->positions, all->rotations, all->scales});
}

bool dio_gizmo_apply(dio_scene *scene, size_t count, const dio_object *objects,
                     const dio_gizmo_change *change) {
    if (!change) return dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "gizmo: the change is null");
    if (!change->changed || count == 0) return true;
    if (!check_objects(scene, count, objects)) return false;
    batch all = {.objects = dio_calloc(count, sizeof *all.objects),
                 .positions = dio_calloc(count, sizeof *all.positions),
                 .rotations = dio_calloc(count, sizeof *all.rotations),
                 .scales = dio_calloc(count, sizeof *all.scales)};
    if (all.objects && all.positions && all.rotations && all.scales)
        all.count = find_topmost(scene, count, objects, all.objects);
    bool done = all.count > 0 ? change_all(&all, scene, change)
                              : dio_scene_fail(scene, DIO_ERROR_MEMORY, "gizmo: out of memory");
    dio_free(all.objects);
    dio_free(all.positions);
    dio_free(all.rotations);
    dio_free(all.scales);
    return done;
}
