#version 460
// Puts traced reflections in place of the assumed ones. A rough one is a mean of its neighbours'
// rays.
#define ARGUMENT uvec2_array shaded_light
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "indirect/reflection_requests.glsl"
#include "lighting/sky.glsl"

// Exposed light from the scene, and in w the share of the sky, which is added without noise.
vec4 found_at(uint index) {
    uint found = reflection_at(TRACED, index);
    return found == SAW_SKY ? vec4(0, 0, 0, 1) : vec4(unpack_rgb9e5(found), 0);
}

vec4 mean_around(ivec2 pixel, reflection_lobe lobe) {
    int reach = lobe.roughness < MIRRORLIKE ? 0 : lobe.roughness < 0.2 ? 1 : 2;
    vec4 sum = vec4(0);
    float total = 0;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            uint index = pixel_index(clamp(pixel + 2 * ivec2(x, y), ivec2(0), view.size - 1));
            if (reflection_at(WEIGHT, index) == 0) continue;
            float weight = likeness(lobe, unpack_lobe(reflection_at(LOBE, index))) *
                           (reach + 1 - abs(x)) * (reach + 1 - abs(y));
            sum += weight * found_at(index), total += weight;
        }
    }
    return sum / total;
}

void main() {
    ivec2 pixel = thread_pixel();
    uint index = pixel_index(pixel);
    if (any(greaterThanEqual(pixel, view.size)) || reflection_at(WEIGHT, index) == 0) return;
    reflection_lobe lobe = unpack_lobe(reflection_at(LOBE, index));
    vec4 found = mean_around(pixel, lobe), light = unpack_halves(shaded_light.at[index]);
    vec3 traced =
        found.rgb + found.w * sky_prefiltered(lobe.direction, lobe.roughness) * frame.exposure;
    light.rgb += min(light.a, 1) * (traced * unpack_rgb9e5(reflection_at(WEIGHT, index)) -
                                    unpack_rgb9e5(reflection_at(ASSUMED, index)));
    shaded_light.at[index] = pack_halves(light);
}
