/* Transforms and boxes in doubles. */
#ifndef DIORAMA_SCENE_OBJECTS_SPACE_H
#define DIORAMA_SCENE_OBJECTS_SPACE_H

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

static inline dio_point affine_vector(const dio_affine *affine, dio_point vector) {
    const dio_vec3 *axes = affine->axes;
    return plus(plus(times(widen(axes[0]), vector.x), times(widen(axes[1]), vector.y)),
                times(widen(axes[2]), vector.z));
}

static inline dio_point affine_point(const dio_affine *affine, dio_point point) {
    return plus(affine->origin, affine_vector(affine, point));
}

static ALWAYS_INLINE lanes turn_axis(const axis_lanes *by, lanes axis) {
    return by->x * axis[0] + by->y * axis[1] + by->z * axis[2];
}

/* A local transform under `parent`. A result too large to hold collapses to all zero, which draws
 * nothing. It is written in place: a struct that is filled in piece by piece and then copied whole
 * stalls the processor. */
static ALWAYS_INLINE void place_under(const dio_affine *parent, dio_point position, axis_lanes own,
                                      dio_point *origin, dio_vec3 axes[3]) {
    axis_lanes above = load_axes(parent->axes);
    axis_lanes turned = {turn_axis(&above, own.x), turn_axis(&above, own.y),
                         turn_axis(&above, own.z)};
    dio_point place = affine_point(parent, position);
    lanes zeros = 0 * turned.x + 0 * turned.y + 0 * turned.z; /* or NaN, if any is not finite */
    if (zeros[0] + zeros[1] + zeros[2] + (0 * place.x + 0 * place.y + 0 * place.z) != 0)
        place = (dio_point){0}, turned = (axis_lanes){0};
    *origin = place;
    store_axes(axes, turned);
}

/* The same, for whole transforms. */
dio_affine affine_product(const dio_affine *parent, const dio_affine *local);
dio_affine affine_child(const dio_affine *parent, const pose *local);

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
