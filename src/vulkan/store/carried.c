/* Placing decals and emitters. */
#include "base/transform.h"
#include "base/vector.h"
#include "vulkan/store/store.h"

gpu_transform place_carried(const dio_packet_carrier *carrier, dio_point position,
                            dio_vec3 direction, float roll, dio_vec3 scale) {
    const double NEARLY_UPRIGHT = 0.999;
    transform parent = {
        carrier->origin,
        {widen(carrier->axes[0]), widen(carrier->axes[1]), widen(carrier->axes[2])}};
    dio_point ahead = unit_or(widen(direction), (dio_point){0, 1, 0}),
              top = fabs(ahead.y) < NEARLY_UPRIGHT ? (dio_point){0, 1, 0} : (dio_point){0, 0, -1},
              right = unit_or(cross(top, ahead), (dio_point){1, 0, 0});
    right = plus(times(right, cosf(roll)), times(cross(ahead, right), sinf(roll)));
    gpu_transform out = {0};
    split_point(transformed(&parent, position), out.origin_high, out.origin_low);
    put_vec3(out.axis_x, narrow(combined(parent.axes, times(right, scale.x))));
    put_vec3(out.axis_y, narrow(combined(parent.axes, times(cross(ahead, right), scale.y))));
    put_vec3(out.axis_z, narrow(combined(parent.axes, times(ahead, scale.z))));
    return out;
}
