/* Arithmetic on the value types of base.h. These functions need no scene, and any thread may call
 * them. As in every call, a dio_quat is normalised first, and all zero is no rotation. */
#ifndef DIORAMA_VECTOR_MATH_H
#define DIORAMA_VECTOR_MATH_H

#include "base.h"

/* a + b. */
DIO_API dio_vec3 dio_vec3_add(dio_vec3 a, dio_vec3 b);

/* a - b. */
DIO_API dio_vec3 dio_vec3_subtract(dio_vec3 a, dio_vec3 b);

/* v * factor. */
DIO_API dio_vec3 dio_vec3_scale(dio_vec3 v, float factor);

/* The product of their lengths and the cosine of the angle between them. */
DIO_API float dio_vec3_dot(dio_vec3 a, dio_vec3 b);

/* Right-handed: +X and +Y give +Z. */
DIO_API dio_vec3 dio_vec3_cross(dio_vec3 a, dio_vec3 b);

/* Its squares neither overflow nor underflow. */
DIO_API float dio_vec3_length(dio_vec3 v);

/* The same direction at length 1. Zero if it has none. */
DIO_API dio_vec3 dio_vec3_normalize(dio_vec3 v);

/* `from` at a `t` of 0 and `to` at 1. Beyond those it carries on. */
DIO_API dio_vec3 dio_vec3_lerp(dio_vec3 from, dio_vec3 to, float t);

/* point + offset. */
DIO_API dio_point dio_point_offset(dio_point point, dio_vec3 offset);

/* a - b, the vector from `b` to `a`. It is rounded to floats only after subtracting. */
DIO_API dio_vec3 dio_point_subtract(dio_point a, dio_point b);

/* Along the straight line. */
DIO_API double dio_point_distance(dio_point a, dio_point b);

/* The rotation by `b` and then by `a`. See also dio_rotation. */
DIO_API dio_quat dio_quat_multiply(dio_quat a, dio_quat b);

/* The rotation that undoes `q`. */
DIO_API dio_quat dio_quat_inverse(dio_quat q);

/* `v` turned by `q`. */
DIO_API dio_vec3 dio_quat_rotate(dio_quat q, dio_vec3 v);

/* `from` at a `t` of 0 and `to` at 1, at an even pace along the shorter arc. */
DIO_API dio_quat dio_quat_slerp(dio_quat from, dio_quat to, float t);

/* Points -Z, the way that cameras and lights face, along `forward`, with +Y as near to `up` (zero:
 * +Y) as it can be. A glTF character faces +Z, so give it the opposite of `forward`. */
DIO_API dio_quat dio_quat_look_along(dio_vec3 forward, dio_vec3 up);

/* The least rotation that turns one direction into another. None if either is zero. */
DIO_API dio_quat dio_quat_between(dio_vec3 from, dio_vec3 to);

/* Scales, rotates, then translates, as an object does. Zero scale means zero here. */
DIO_API dio_affine dio_affine_from_trs(dio_point position, dio_quat rotation, dio_vec3 scale);

/* The transform by `b` and then by `a`, as of a child under its parent. All zero if too large. */
DIO_API dio_affine dio_affine_multiply(dio_affine a, dio_affine b);

/* The transform that undoes it, shear included. All zero if it is flat, and so has none. */
DIO_API dio_affine dio_affine_inverse(dio_affine affine);

/* Transforms a position. */
DIO_API dio_point dio_affine_point(dio_affine affine, dio_point point);

/* Transforms a direction or an offset, which the origin does not move. */
DIO_API dio_vec3 dio_affine_vector(dio_affine affine, dio_vec3 vector);

/* Writes a 4x4 matrix by columns, as GLSL and glTF have it: the origin is at 12, 13 and 14. */
DIO_API void dio_affine_to_matrix(dio_affine affine, float out[16]);

#endif
