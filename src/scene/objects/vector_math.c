/* The public face of the arithmetic that the library uses itself. */
#include "animation/curve.h"
#include "base/axes.h"
#include "scene/objects/space.h"

#include <diorama/vector_math.h>

dio_vec3 dio_vec3_add(dio_vec3 a, dio_vec3 b) {
    return narrow(plus(widen(a), widen(b)));
}

dio_vec3 dio_vec3_subtract(dio_vec3 a, dio_vec3 b) {
    return narrow(minus(widen(a), widen(b)));
}

dio_vec3 dio_vec3_scale(dio_vec3 v, float factor) {
    return narrow(times(widen(v), factor));
}

float dio_vec3_dot(dio_vec3 a, dio_vec3 b) {
    return (float)dot(widen(a), widen(b));
}

dio_vec3 dio_vec3_cross(dio_vec3 a, dio_vec3 b) {
    return narrow(cross(widen(a), widen(b)));
}

float dio_vec3_length(dio_vec3 v) {
    return (float)length_of(widen(v));
}

dio_vec3 dio_vec3_normalize(dio_vec3 v) {
    return narrow(unit(widen(v)));
}

dio_vec3 dio_vec3_lerp(dio_vec3 from, dio_vec3 to, float t) {
    return narrow(step_along(times(widen(from), 1.0 - t), widen(to), t));
}

dio_point dio_point_offset(dio_point point, dio_vec3 offset) {
    return plus(point, widen(offset));
}

dio_vec3 dio_point_subtract(dio_point a, dio_point b) {
    return narrow(minus(a, b));
}

double dio_point_distance(dio_point a, dio_point b) {
    return length_of(minus(a, b));
}

dio_quat dio_quat_multiply(dio_quat a, dio_quat b) {
    return quat_product(quat_normalized(a), quat_normalized(b));
}

dio_quat dio_quat_inverse(dio_quat q) {
    return quat_conjugate(quat_normalized(q));
}

dio_vec3 dio_quat_rotate(dio_quat q, dio_vec3 v) {
    return dio_affine_vector(dio_affine_from_trs((dio_point){0}, q, (dio_vec3){1, 1, 1}), v);
}

dio_quat dio_quat_slerp(dio_quat from, dio_quat to, float t) {
    return rotation_between(quat_normalized(from), quat_normalized(to), t);
}

/* The cross product is of the vectors as given, so that parallel ones give exactly zero. */
dio_quat dio_quat_look_along(dio_vec3 forward, dio_vec3 up) {
    dio_point back = is_zero(widen(forward)) ? world_axis(2) : times(widen(forward), -1);
    dio_point above = is_zero(widen(up)) ? world_axis(1) : widen(up);
    dio_point z = unit(back), x = unit_or(cross(above, back), perpendicular_to(z));
    dio_affine basis = {.axes = {narrow(x), narrow(cross(z, x)), narrow(z)}};
    pose found = {0};
    pose_under(&NO_TRANSFORM, &basis, &found);
    return quat_normalized(found.rotation);
}

dio_quat dio_quat_between(dio_vec3 from, dio_vec3 to) {
    dio_point a = widen(from), b = widen(to), axis = cross(a, b);
    if (is_zero(a) || is_zero(b)) return NO_ROTATION;
    return dio_rotation(narrow(unit_or(axis, perpendicular_to(a))),
                        (float)atan2(length_of(axis), dot(a, b)));
}

dio_affine dio_affine_from_trs(dio_point position, dio_quat rotation, dio_vec3 scale) {
    dio_affine affine = {position};
    pose_axes(rotation, scale, affine.axes);
    return affine;
}

dio_affine dio_affine_multiply(dio_affine a, dio_affine b) {
    return affine_product(&a, &b);
}

/* The origin comes from the rounded axes, so that the two cancel however far away it is. The
 * product turns what is not finite into zeros. */
dio_affine dio_affine_inverse(dio_affine affine) {
    dio_affine undo_axes = {0}, undo_origin = NO_TRANSFORM;
    for (int i = 0; i < 3; i++)
        undo_axes.axes[i] = narrow(affine_undo_vector(&affine, world_axis(i)));
    undo_origin.origin = times(affine.origin, -1);
    return affine_product(&undo_axes, &undo_origin);
}

dio_point dio_affine_point(dio_affine affine, dio_point point) {
    return affine_point(&affine, point);
}

dio_vec3 dio_affine_vector(dio_affine affine, dio_vec3 vector) {
    return narrow(affine_vector(&affine, widen(vector)));
}

void dio_affine_to_matrix(dio_affine affine, float out[16]) {
    for (int i = 0; i < 4; i++) {
        dio_vec3 column = i < 3 ? affine.axes[i] : narrow(affine.origin);
        memcpy(&out[4 * i], &(dio_vec4){column.x, column.y, column.z, i == 3}, sizeof(dio_vec4));
    }
}
