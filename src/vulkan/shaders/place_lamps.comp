#version 460
// Brings each light into the view's space, and sets its bit in the masks that it reaches.
#include "common.glsl"
#define GROUP_SIZE SMALL_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "visibility.glsl"
#include "lamps.glsl"

gpu_lamp place(gpu_light light) {
    // Exposed light that no pixel would show, even if every lamp left out as much.
    float too_dim = min(1e-4, 2e-3 / frame.light_limit);
    gpu_lamp lamp = gpu_lamp(relative_position(frame.lens, light.position_high, light.position_low),
                             light.inverse_range, light.direction, light.cone_scale,
                             light.intensity, light.cone_offset);
    if (light.parent != 0) {
        gpu_placement parent = load_placement(light.parent);
        lamp.position =
            transform_point(relative_from_object(frame.lens, parent), light.position_high);
        lamp.direction = unit_or(placement_shape(parent) * light.direction, light.direction);
    }
    if (lamp.inverse_range == 0)
        lamp.inverse_range = sqrt(too_dim / max(max3(light.intensity) * frame.exposure, 1e-30));
    return lamp;
}

void main() {
    uint light = thread_index();
    if (light >= frame.light_limit) return;
    gpu_lamp lamp = place(frame.lights.at[light]);
    frame.lamps.at[light] = lamp;
    if (max3(lamp.intensity) == 0) return;

    uvec3 first = lamp_masks(ivec2(0), 0), last = lamp_masks(frame.size - 1, 1e30);
    if (lamp.inverse_range > 0) {
        vec3 center = lens_from_relative(frame.lens, lamp.position);
        float range = min(1.001 / lamp.inverse_range, 1e15);
        footprint print = sphere_footprint(center, range, 1);
        if (!is_in_view(print)) return;
        first = lamp_masks(print.low, center.z - range);
        last = lamp_masks(print.high, center.z + range);
    }
    [[unroll]] for (int axis = 0; axis < 3; axis++) {
        for (uint mask = first[axis]; mask <= last[axis]; mask++)
            atomicOr(frame.lamp_masks.at[mask * lamp_mask_words() + light / 32], 1u << light % 32);
    }
}
