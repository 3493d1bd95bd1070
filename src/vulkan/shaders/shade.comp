#version 460
// Shades the nearest opaque surface of each pixel, once.
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "surface.glsl"
#include "sky.glsl"
#include "lighting.glsl"
#include "material.glsl"

void main() {
    ivec2 pixel = tile_pixel(group_index());
    if (any(greaterThanEqual(pixel, frame.size))) return;
    uint64_t key = frame.keys.at[pixel_index(pixel)];
    vec4 light = vec4(0);
    if (key != 0) {
        vec3 radiance = shade_surface(find_surface(key_id(key), pixel), pixel).rgb;
        light = vec4(radiance * frame.exposure, 1);
    }
    frame.light.at[pixel_index(pixel)] = pack_halves(light);
}
