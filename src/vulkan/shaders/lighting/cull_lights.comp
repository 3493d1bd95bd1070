#version 460
// Brings each light into the view's space, and sets its bit in the masks that it reaches.
#pragma many_views(also)
#define ARGUMENT uint sharers // threads for each light
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"
#include "culling/screen_bounds.glsl"
#include "lighting/light_masks.glsl"
#include "scene/members.glsl"
#include "scene/transform_math.glsl"
#include "scene/transforms.glsl"
#include "shadows/pages.glsl"

bool has_clipmap(gpu_light light) {
    return light.casts_shadows != 0 && light.inverse_range < 0;
}

// Lights of one kind take that kind's tables in order.
uint first_entry(uint number, gpu_light given) {
    if (given.casts_shadows == 0) return NO_SHADOW;
    if (IS_ONE_OF_MANY) return 0;
    bool has_table_for_each = !has_clipmap(given) && paging.cube_count >= view.lights_seen.count;
    uint before = has_table_for_each ? number : 0;
    for (uint i = 0; !has_table_for_each && i < number; i++) {
        gpu_light other = frame.lights.at[seen_light(i)];
        before += uint(other.casts_shadows != 0 && has_clipmap(other) == has_clipmap(given));
    }
    return has_clipmap(given)
               ? (paging.sun_count + before) * CLIPMAP_ENTRIES
               : paging.clipmap_count * CLIPMAP_ENTRIES + before * CUBE_ENTRIES(paging.cube_mips);
}

gpu_view_light place(uint number) {
    gpu_light given = frame.lights.at[seen_light(number)];
    float range = given.inverse_range > 0 ? 1 / given.inverse_range : 1e30;
    // Exposed light that no pixel would show, even if every light left out as much.
    float too_dim = min(1e-4, 2e-3 / view.lights_seen.count);
    gpu_view_light light = gpu_view_light(
        relative_position(view.camera, given.position_high, given.position_low),
        given.inverse_range, given.direction, given.cone_scale, given.intensity, given.cone_offset,
        given.radius, first_entry(number, given),
        hashed(hashed(floatBitsToUint(range), given.position_high), given.position_low), range);
    if (given.parent != 0) {
        gpu_transform parent = load_transform(given.parent, NOW);
        light.position =
            transform_point(relative_from_object(view.camera, parent), given.position_high);
        light.shadow_tag = hashed(light.shadow_tag, parent);
        light.direction = unit_or(transform_shape(parent) * given.direction, given.direction);
    }
    if (light.inverse_range == 0)
        light.inverse_range = sqrt(too_dim / max(max3(light.intensity) * frame.exposure, 1e-30));
    return light;
}

void main() {
    uint number = thread_index() / sharers, sharer = thread_index() % sharers;
    if (number >= view.lights_seen.count) return;
    gpu_view_light light = place(number);
    if (sharer == 0) view.lights.at[number] = light;
    if (max3(light.intensity) == 0) return;

    uvec3 first = light_masks(ivec2(0), 0), last = light_masks(view.size - 1, 1e30);
    if (light.inverse_range > 0) {
        vec3 center = clip_from_relative(view.camera, light.position);
        float range = min(1.001 / light.inverse_range, 1e15);
        screen_rect rect = sphere_rect(center, range, 1);
        if (!is_in_view(rect)) return;
        first = light_masks(rect.low, center.z - range);
        last = light_masks(rect.high, center.z + range);
    }
    [[unroll]] for (int axis = 0; axis < 3; axis++) {
        for (uint mask = first[axis] + sharer; mask <= last[axis]; mask += sharers)
            atomicOr(view.light_masks.at[mask * frame.light_mask_words + number / 32],
                     1u << number % 32);
    }
}
