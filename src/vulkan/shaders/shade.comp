#version 460
// Shades the nearest opaque surface of each pixel, once.
#pragma also_built_without(FEATURES_RARE | FEATURE_TERRAIN)
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "material.glsl"
#include "compose.glsl"

uint64_t shown_key(uint index) {
    uint64_t key = frame.pick_keys.at[index];
    if (uses(FEATURE_UNPICKABLE))
        frame.keys.at[index] = key = nearer_key(key, frame.keys.at[index]);
    return key;
}

void store_light(ivec2 pixel, uint64_t key, vec4 light) {
    if (!uses(FEATURE_NOTHING_OVER)) {
        frame.light.at[pixel_index(pixel)] = pack_halves(light);
        return;
    }
    blended = NOTHING_BLENDED;
    if (uses(FEATURE_GRID)) place_grid(pixel, key);
    add_backdrop(pixel, key != 0, as_halves(light).rgb);
    hand_on(pixel_index(pixel));
}

void shade_pixel(ivec2 pixel) {
    uint64_t key = shown_key(pixel_index(pixel));
    vec4 light = vec4(0);
    if (key != 0) {
        vec3 radiance = shade_surface(find_surface(key_id(key), pixel), pixel, true).rgb;
        bool covers = uses(FEATURE_OUTLINES) && key > frame.outline_keys.at[pixel_index(pixel)];
        light = vec4(radiance * frame.exposure, covers ? COVERS_OUTLINED : 1);
    }
    store_light(pixel, key, light);
}

// On a CPU a thread has many pixels of a row, interleaved with its neighbours'. It does the empty
// ones first, so that no thread idles while another shades.
const int INTERLEAVED = 8;

// Returns a bit for each of the rest.
uint fill_empty_pixels(ivec2 pixel) {
    bool all_alike = uses(FEATURE_NOTHING_OVER) && !uses(FEATURE_GRID | FEATURE_AVERAGING) &&
                     !frame_has(FRAME_SKY | FRAME_POST);
    uint background = encode_pixel(frame.background), covered = 0;
    for (uint bit = 1; bit != 0 && pixel.x < frame.size.x; bit += bit, pixel.x += INTERLEAVED) {
        uint index = pixel_index(pixel);
        if (shown_key(index) != 0)
            covered |= bit;
        else if (all_alike)
            frame.picture.at[index] = background;
        else
            store_light(pixel, 0, vec4(0));
    }
    return covered;
}

void main() {
    ivec2 pixel = thread_pixel();
    if (uses(FEATURE_ON_CPU))
        pixel.x = (pixel.x & -INTERLEAVED) * int(CPU_PIXELS_EACH) + (pixel.x & (INTERLEAVED - 1));
    if (any(greaterThanEqual(pixel, frame.size))) return;
    for (uint left = uses(FEATURE_ON_CPU) ? fill_empty_pixels(pixel) : 1; left != 0;
         left &= left - 1)
        shade_pixel(pixel + ivec2(INTERLEAVED * findLSB(left), 0));
}
