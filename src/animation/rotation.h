/* The arithmetic of rotations that poses and the scene share. */
#ifndef DIORAMA_ANIMATION_ROTATION_H
#define DIORAMA_ANIMATION_ROTATION_H

#include "base/lanes.h"

#include <diorama/base.h>

#include <math.h>
#include <string.h>

#define NO_ROTATION ((dio_quat){0, 0, 0, 1})

/* One with no direction becomes no rotation. */
static inline dio_quat quat_normalized(dio_quat q) {
    double x = q.x, y = q.y, z = q.z, w = q.w, squared = x * x + y * y + z * z + w * w;
    if (squared == 0 || !isfinite(squared)) return NO_ROTATION;
    double k = 1 / sqrt(squared);
    return (dio_quat){(float)(x * k), (float)(y * k), (float)(z * k), (float)(w * k)};
}

/* The Hamilton product: of rotations, `b` and then `a`. */
static inline dio_quat quat_product(dio_quat a, dio_quat b) {
    return (dio_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/* The inverse of a unit rotation. */
static inline dio_quat quat_conjugate(dio_quat q) {
    return (dio_quat){-q.x, -q.y, -q.z, q.w};
}

/* An argument arrives in two halves, which GCC stores and then loads whole. That load waits for
 * every store before it, cache misses included, so this reads the parts one by one. */
static inline dio_quat quat_argument(const volatile dio_quat *q) {
    return (dio_quat){q->x, q->y, q->z, q->w};
}

/* Each has a spare lane, which is zero. */
typedef struct axis_lanes {
    lanes x, y, z;
} axis_lanes;

/* Dividing by the squared length normalises without a square root, while it is within these. */
#define LEAST_SQUARED 1e-20f
#define MOST_SQUARED 1e20f

#define PICK(v, a, b, c) SHUFFLE(v, v, a, b, c, 3)

static ALWAYS_INLINE axis_lanes axes_of_pose(dio_quat rotation, dio_vec3 scale) {
    enum { X, Y, Z, W };
    lanes q = {rotation.x, rotation.y, rotation.z, rotation.w}, squares = q * q;
    squares += SHUFFLE(squares, squares, Y, X, W, Z);
    float squared = squares[X] + squares[Z];
    if (__builtin_expect(squared < LEAST_SQUARED || squared > MOST_SQUARED, 0)) {
        rotation = quat_normalized(rotation);
        q = (lanes){rotation.x, rotation.y, rotation.z, rotation.w};
        squared = 1;
    }
    lanes x = PICK(q, Y, X, X) * PICK(q, Y, Y, Z) * (lanes){-1, 1, 1} +
              PICK(q, Z, W, W) * PICK(q, Z, Z, Y) * (lanes){-1, 1, -1};
    lanes y = PICK(q, X, X, Y) * PICK(q, Y, X, Z) * (lanes){1, -1, 1} +
              PICK(q, W, Z, W) * PICK(q, Z, Z, X) * (lanes){-1, -1, 1};
    lanes z = PICK(q, X, Y, X) * PICK(q, Z, Z, X) * (lanes){1, 1, -1} +
              PICK(q, W, W, Y) * PICK(q, Y, X, Y) * (lanes){1, -1, -1};
    float k = 2 / squared;
    return (axis_lanes){((lanes){1, 0, 0} + k * x) * scale.x, ((lanes){0, 1, 0} + k * y) * scale.y,
                        ((lanes){0, 0, 1} + k * z) * scale.z};
}

static ALWAYS_INLINE axis_lanes load_axes(const dio_vec3 axes[3]) {
    return (axis_lanes){{axes[0].x, axes[0].y, axes[0].z},
                        {axes[1].x, axes[1].y, axes[1].z},
                        {axes[2].x, axes[2].y, axes[2].z}};
}

/* Each store overwrites the spare lane of the one before. */
static ALWAYS_INLINE void store_axes(dio_vec3 axes[3], axis_lanes from) {
    memcpy(axes, &from.x, sizeof from.x);
    memcpy((char *)axes + sizeof *axes, &from.y, sizeof from.y);
    axes[2] = (dio_vec3){from.z[0], from.z[1], from.z[2]};
}

static ALWAYS_INLINE void pose_axes(dio_quat rotation, dio_vec3 scale, dio_vec3 axes[3]) {
    store_axes(axes, axes_of_pose(rotation, scale));
}

/* pose_axes for four neighbours, a lane each, in under half the time and to the same bits. Each of
 * `axes` is three vectors. It does nothing, and returns false, if a rotation's length is extreme.
 */
static ALWAYS_INLINE bool four_pose_axes(const dio_quat rotations[LANE_COUNT],
                                         const dio_vec3 scales[LANE_COUNT],
                                         dio_vec3 *const axes[LANE_COUNT]) {
    lanes q[LANE_COUNT];
    for (int i = 0; i < LANE_COUNT; i++) memcpy(&q[i], &rotations[i], sizeof *q);
    transpose_lanes(q);
    lanes x = q[0], y = q[1], z = q[2], w = q[3];
    lanes squared = (x * x + y * y) + (z * z + w * w), k = 2 / squared;
    if (!lanes_within(squared, LEAST_SQUARED, MOST_SQUARED)) return false;
    const dio_vec3 *s = scales;
    lanes along_x = {s[0].x, s[1].x, s[2].x, s[3].x}, along_y = {s[0].y, s[1].y, s[2].y, s[3].y},
          along_z = {s[0].z, s[1].z, s[2].z, s[3].z};
    lanes first[] = {(1 - k * (y * y + z * z)) * along_x, (0 + k * (x * y + w * z)) * along_x,
                     (0 + k * (x * z - w * y)) * along_x, (0 + k * (x * y - w * z)) * along_y};
    lanes second[] = {(1 - k * (x * x + z * z)) * along_y, (0 + k * (y * z + w * x)) * along_y,
                      (0 + k * (x * z + w * y)) * along_z, (0 + k * (y * z - w * x)) * along_z};
    lanes last = (1 - k * (x * x + y * y)) * along_z;
    transpose_lanes(first);
    transpose_lanes(second);
    for (int i = 0; i < LANE_COUNT; i++) {
        memcpy(axes[i], &first[i], sizeof *first);
        memcpy((char *)axes[i] + sizeof *first, &second[i], sizeof *second);
        axes[i][2].z = last[i];
    }
    return true;
}

#endif
