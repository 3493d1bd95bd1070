/* The arithmetic of rotations that poses and the scene share. */
#ifndef DIORAMA_ANIMATION_ROTATION_H
#define DIORAMA_ANIMATION_ROTATION_H

#include <diorama/base.h>

#include <math.h>

/* One with no direction becomes no rotation. */
static inline dio_quat quat_normalized(dio_quat q) {
    double x = q.x, y = q.y, z = q.z, w = q.w, squared = x * x + y * y + z * z + w * w;
    if (squared == 0 || !isfinite(squared)) return (dio_quat){0, 0, 0, 1};
    double k = 1 / sqrt(squared);
    return (dio_quat){(float)(x * k), (float)(y * k), (float)(z * k), (float)(w * k)};
}

/* Dividing by the squared length normalises without a square root. */
static inline void pose_axes(dio_quat q, dio_vec3 scale, dio_vec3 axes[3]) {
    float squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    if (squared < 1e-20f || squared > 1e20f) {
        q = quat_normalized(q);
        squared = 1;
    }
    float k = 2 / squared, x = k * q.x, y = k * q.y, z = k * q.z;
    float xx = x * q.x, xy = x * q.y, xz = x * q.z, yy = y * q.y, yz = y * q.z, zz = z * q.z;
    float wx = x * q.w, wy = y * q.w, wz = z * q.w;
    axes[0] = (dio_vec3){(1 - yy - zz) * scale.x, (xy + wz) * scale.x, (xz - wy) * scale.x};
    axes[1] = (dio_vec3){(xy - wz) * scale.y, (1 - xx - zz) * scale.y, (yz + wx) * scale.y};
    axes[2] = (dio_vec3){(xz + wy) * scale.z, (yz - wx) * scale.z, (1 - xx - yy) * scale.z};
}

#endif
