#include "scene/objects/space.h"

#include "base/array.h"
#include "base/axes.h"

#include <cglm/mat3.h>

dio_quat dio_rotation(dio_vec3 axis, float angle) {
    if (is_zero(widen(axis))) return (dio_quat){0, 0, 0, 1};
    double half = 0.5 * angle;
    dio_vec3 part = narrow(times(widen(axis), sin(half) / length_of(widen(axis))));
    return (dio_quat){part.x, part.y, part.z, (float)cos(half)};
}

dio_affine affine_product(const dio_affine *parent, const dio_affine *local) {
    dio_affine child = {0};
    place_under(parent, local->origin, load_axes(local->axes), &child.origin, child.axes);
    return child;
}

dio_affine affine_child(const dio_affine *parent, const pose *local) {
    dio_affine parent_from_child = {local->position};
    pose_axes(local->rotation, local->scale, parent_from_child.axes);
    return affine_product(parent, &parent_from_child);
}

dio_point perpendicular_to(dio_point p) {
    dio_point axis = unit_or(p, (dio_point){0, 1, 0});
    return unit_or(across((dio_point){1, 0, 0}, axis), (dio_point){0, 0, -1});
}

/* Gram-Schmidt, which drops any shear. An axis of no length takes its direction from the others. */
static void decompose(const dio_point axes[3], pose *local) {
    dio_point a = times(axes[0], local->scale.x < 0 ? -1 : 1);
    dio_point b = times(axes[1], local->scale.y < 0 ? -1 : 1), c = axes[2];
    dio_point x = unit_or(a, unit_or(cross(b, c), perpendicular_to(plus(b, c))));
    dio_point y = unit_or(across(b, x), unit_or(cross(c, x), perpendicular_to(x)));
    dio_point z = cross(x, y);
    mat3 basis = {{(float)x.x, (float)x.y, (float)x.z},
                  {(float)y.x, (float)y.y, (float)y.z},
                  {(float)z.x, (float)z.y, (float)z.z}};
    versor q;
    glm_mat3_quat(basis, q);
    local->rotation = (dio_quat){q[0], q[1], q[2], q[3]};
    local->scale = narrow((dio_point){dot(axes[0], x), dot(axes[1], y), dot(axes[2], z)});
}

#define WIDE_AXES(affine)                                                                          \
    ((dio_point[3]){widen((affine)->axes[0]), widen((affine)->axes[1]), widen((affine)->axes[2])})

double affine_determinant(const dio_affine *affine) {
    return volume_of(WIDE_AXES(affine));
}

dio_point affine_undo_vector(const dio_affine *affine, dio_point vector) {
    dio_point rows[3];
    invert_axes(WIDE_AXES(affine), rows);
    return dots(rows, vector);
}

bool pose_under(const dio_affine *parent, const dio_affine *world, pose *local) {
    if (affine_determinant(parent) == 0) return false;
    dio_point axes[3];
    for (int i = 0; i < 3; i++) axes[i] = affine_undo_vector(parent, widen(world->axes[i]));
    local->position = affine_undo_vector(parent, minus(world->origin, parent->origin));
    decompose(axes, local);
    return true;
}

dio_point bounds_corner(const dio_bounds *bounds, int corner) {
    return (dio_point){corner & 1 ? bounds->max.x : bounds->min.x,
                       corner & 2 ? bounds->max.y : bounds->min.y,
                       corner & 4 ? bounds->max.z : bounds->min.z};
}

void bounds_add_point(dio_bounds *bounds, dio_point point) {
    dio_point low = bounds->min, high = bounds->max;
    bounds->min = (dio_point){MIN(low.x, point.x), MIN(low.y, point.y), MIN(low.z, point.z)};
    bounds->max = (dio_point){MAX(high.x, point.x), MAX(high.y, point.y), MAX(high.z, point.z)};
}

void bounds_add_box(dio_bounds *bounds, const dio_bounds *box, const dio_affine *bounds_from_box) {
    if (box->min.x > box->max.x) return;
    dio_affine spread = *bounds_from_box;
    for (dio_vec3 *axis = spread.axes; axis < spread.axes + 3; axis++)
        *axis = (dio_vec3){fabsf(axis->x), fabsf(axis->y), fabsf(axis->z)};
    dio_point centre = affine_point(bounds_from_box, times(plus(box->min, box->max), 0.5));
    dio_point reach = affine_vector(&spread, times(minus(box->max, box->min), 0.5));
    bounds_add_point(bounds, minus(centre, reach));
    bounds_add_point(bounds, plus(centre, reach));
}
