/* Transforms and boxes in doubles. */
#ifndef DIORAMA_SCENE_SPACE_H
#define DIORAMA_SCENE_SPACE_H

#include "animation/rotation.h"
#include "base/vector.h"

/* A local transform. The rotation is as it was given, so of any length. */
typedef struct pose {
    dio_point position;
    dio_quat rotation;
    dio_vec3 scale;
} pose;

#define NO_TRANSFORM ((dio_affine){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

/* In a descriptor, a scale of all zero means 1, 1, 1. */
static inline dio_vec3 scale_or_one(dio_vec3 scale) {
    return is_zero(widen(scale)) ? (dio_vec3){1, 1, 1} : scale;
}

/* The pose of any descriptor with a position, a rotation and a scale. */
#define POSE_OF(desc) ((pose){(desc)->position, (desc)->rotation, scale_or_one((desc)->scale)})

dio_affine pose_affine(const pose *local);

/* `local` under `parent`. A result too large to hold collapses to all zero, which draws nothing. */
dio_affine affine_product(const dio_affine *parent, const dio_affine *local);
dio_affine affine_child(const dio_affine *parent, const pose *local);

dio_point affine_vector(const dio_affine *affine, dio_point vector);
dio_point affine_point(const dio_affine *affine, dio_point point);

/* Zero if the transform is flat. */
double affine_determinant(const dio_affine *affine);

/* The inverse of affine_vector, for a transform that is not flat. */
dio_point affine_undo_vector(const dio_affine *affine, dio_point vector);

/* The pose under `parent` that is nearest to `world`. Its scale mirrors the axes that `local`'s did
 * where it can. False if the parent is flat, and so has no inverse. */
bool pose_under(const dio_affine *parent, const dio_affine *world, pose *local);

/* A unit vector at right angles to `p`: the one nearest +X, if there is such. */
dio_point perpendicular_to(dio_point p);

/* Corners are numbered 0 to 7. */
dio_point bounds_corner(const dio_bounds *bounds, int corner);
void bounds_add_point(dio_bounds *bounds, dio_point point);
void bounds_add_box(dio_bounds *bounds, const dio_bounds *box, const dio_affine *bounds_from_box);

#endif
