// One pixel's sum of layers, from front to back.
//
// Scene light is tone-mapped and debug colours are not, yet they share one order. So each is summed
// apart, with the share of the pixel that it holds.
#include "grid.glsl"
#include "finish.glsl"

struct blend_sum {
    vec4 light;      // premultiplied
    vec3 glow;       // additive light
    vec4 display;    // premultiplied
    float clear;     // the share of the pixel that is not yet covered
    uint64_t solid;  // the nearest key that is opaque enough to count for ids and depth
    uint64_t picked; // and of those, the nearest that can be picked
};

// Less than this cannot change an 8-bit pixel.
const float NEGLIGIBLE = 1.0 / 4096;

const blend_sum NOTHING_BLENDED = blend_sum(vec4(0), vec3(0), vec4(0), 1, 0, 0);
blend_sum blended = NOTHING_BLENDED;

// The grid is known for each pixel without a search, so it waits here for its turn.
uint64_t waiting_grid_key = 0;
vec4 waiting_grid;

// So does an outline, which is under only what is drawn on top.
vec4 waiting_outline = vec4(0);

// For a temporal view: the blended fragment that shows most, whose motion all of them are given.
uint64_t strongest_key = 0;
float strongest_share = 0;
// And the opaque surface's or the sky's light, with the share of the pixel that is left for it.
vec4 backdrop = vec4(0);

// Call it before the fragment is added. The lowest bit of the depth tells whether it is additive.
void weigh_for_motion(uint64_t key, vec4 color) {
    const float GLOW_PREFERENCE = 4;
    bool glows = color.a == 0;
    float share = blended.clear * (glows ? GLOW_PREFERENCE * max3(color.rgb) : color.a);
    if (!uses(FEATURE_TEMPORAL) || share <= strongest_share) return;
    strongest_share = share;
    strongest_key = make_key(key_depth(key) & ~1u | uint(glows), key_id(key));
}

void add_display(vec4 color) {
    blended.display += blended.clear * color;
    blended.clear *= 1 - color.a;
}

void add_light(vec4 color) {
    blended.light += blended.clear * color;
    blended.clear *= 1 - color.a;
}

void add_waiting_before(uint64_t key) {
    if (uses(FEATURE_OUTLINES) && key_depth(key) < depth_on_top(0)) {
        add_display(waiting_outline);
        waiting_outline = vec4(0);
    }
    if (!uses(FEATURE_GRID) || waiting_grid_key <= key) return;
    add_display(waiting_grid);
    waiting_grid_key = 0;
}

void place_grid(ivec2 pixel, uint64_t opaque_key) {
    float z;
    uint depth = grid_depth(pixel, z);
    if (depth == 0 || depth < key_depth(opaque_key)) return;
    waiting_grid_key = make_key(depth, ITEM_SHAPE - 1);
    waiting_grid = grid_color(pixel, z);
}

// Behind all the rest goes the opaque surface's exposed light, or else the sky.
void add_backdrop(ivec2 pixel, bool has_surface, vec3 light) {
    add_waiting_before(0);
    if (blended.clear < NEGLIGIBLE) {
        blended.light *= (1 - blended.display.a) / max(blended.light.a, NEGLIGIBLE);
        return;
    }
    if (!has_surface && frame_has(FRAME_SKY)) light = sky_at_pixel(pixel) * frame.exposure;
    backdrop = vec4(light, blended.clear);
    if (has_surface || frame_has(FRAME_SKY)) add_light(vec4(light, 1));
}

// Lets temporal.glsl take what is blended apart from what is behind it.
void hand_on_layer(uint index, uint64_t opaque_key) {
    frame.layer_keys.at[index] = strongest_key;
    if (strongest_key != 0)
        frame.backdrops.at[index] = uvec4(unpackUint2x32(opaque_key), pack_halves(backdrop));
}

void hand_on(uint index) {
    if (frame_has(FRAME_POST)) {
        frame.composed.at[index] = pack_halves(blended.light);
        frame.overlay.at[index] = pack_halves(blended.display);
        return;
    }
    vec4 mean =
        accumulate(index, with_overlay(scene_color(blended.light, blended.display.a, vec3(0)),
                                       blended.display));
    if (frame.sample_index + 1 == frame.sample_count) frame.picture.at[index] = encode_pixel(mean);
}
