#version 460
// Blends what is see-through over the opaque light, tone-maps the sample, and averages it into the
// picture. Averaging after the curve keeps the edges of bright things smooth.
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "visibility.glsl"
#include "surface.glsl"
#include "sky.glsl"
#include "lighting.glsl"
#include "material.glsl"
#include "bins.glsl"
#include "billboards.glsl"
#include "shapes.glsl"
#include "pieces.glsl"
#include "fragments.glsl"
#include "stack.glsl"
#include "tile.glsl"
#include "grid.glsl"
#include "tonemap.glsl"

void place_grid(ivec2 pixel, uint64_t opaque_key) {
    float z;
    uint depth = grid_depth(pixel, z);
    if (depth == 0 || depth < key_depth(opaque_key)) return;
    waiting_grid_key = make_key(depth, ITEM_SHAPE - 1);
    waiting_grid = grid_color(pixel, z);
}

// Premultiplied, in the display's range.
vec4 finish_sample(ivec2 pixel, bool opaque) {
    add_grid_if_before(0);
    if (is_covered()) blended.clear = 0;
    if (opaque) add_light(vec4(unpack_halves(frame.light.at[pixel_index(pixel)]).rgb, 1));
    else if (frame_has(FRAME_SKY)) add_light(vec4(sky_radiance(normalize(pixel_ray(pixel))) * frame.exposure, 1));
    else add_display(frame.background);

    float share = blended.light.a;
    vec3 color = blended.display;
    if (share > 0) color += share * tonemap(blended.light.rgb / share + blended.glow);
    if (uses(FEATURE_BILLBOARDS) && blended.glow != vec3(0)) color += max(1 - share, 0) * tonemap(blended.glow);
    color = min(color, 1);
    return vec4(color, max(1 - blended.clear, max3(color)));
}

void accumulate(uint index, vec4 sum) {
    if (frame.sample_index > 0) sum += frame.sums.at[index];
    if (frame.sample_index + 1 < frame.sample_count) {
        frame.sums.at[index] = sum;
        return;
    }
    vec3 color = sum.a > 0 ? sum.rgb / sum.a : vec3(0);
    frame.picture.at[index] = packUnorm4x8(vec4(encode_srgb(color), sum.a / frame.sample_count));
}

void main() {
    ivec2 pixel = tile_pixel(group_index());
    bool in_view = all(lessThan(pixel, frame.size));
    uint64_t opaque_key = in_view && frame_has(FRAME_HAS_OBJECTS) ? frame.keys.at[pixel_index(pixel)] : 0;
    if (!in_view) blended.clear = 0;
    if (uses(FEATURE_GRID)) place_grid(pixel, opaque_key);
    if (uses(FEATURES_OF_BLENDING) && pixel.y / TILE_SIZE < divide_up(frame.size.y, TILE_SIZE)) blend_tile(pixel, opaque_key);
    if (!in_view) return;
    if (blended.picked != 0 || !frame_has(FRAME_HAS_OBJECTS)) frame.keys.at[pixel_index(pixel)] = blended.picked;
    accumulate(pixel_index(pixel), finish_sample(pixel, opaque_key != 0));
}
