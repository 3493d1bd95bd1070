#version 460
// Shades the nearest opaque surface of each pixel, once.
// Also built without: FEATURES_RARE | FEATURE_TERRAIN
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "material.glsl"

void main() {
    ivec2 pixel = tile_pixel(group_index());
    if (any(greaterThanEqual(pixel, frame.size))) return;
    uint index = pixel_index(pixel);
    uint64_t key = frame.pick_keys.at[index];
    if (uses(FEATURE_UNPICKABLE)) frame.keys.at[index] = key = max(key, frame.keys.at[index]);
    vec4 light = vec4(0);
    if (key != 0) {
        vec3 radiance = shade_surface(find_surface(key_id(key), pixel), pixel, true).rgb;
        bool covers = uses(FEATURE_OUTLINES) && key > frame.outline_keys.at[index];
        light = vec4(radiance * frame.exposure, covers ? COVERS_OUTLINED : 1);
    }
    frame.light.at[index] = pack_halves(light);
}
