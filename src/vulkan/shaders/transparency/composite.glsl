// One pixel's sum of layers, from front to back.
//
// Scene light is tone-mapped and debug colours are not, yet they share one order. So each is summed
// apart, with the share of the pixel that it holds.
#ifndef TRANSPARENCY_COMPOSITE_GLSL
#define TRANSPARENCY_COMPOSITE_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "editor/grid.glsl"
#include "lighting/fog.glsl"
#include "output/picture.glsl"

struct blend_sum {
    vec4 light;      // premultiplied
    vec3 glow;       // additive light
    vec4 display;    // premultiplied
    float clear;     // the transmittance: the share of the pixel that is not yet covered
    uint64_t solid;  // the nearest fragment that is opaque enough to count for ids and depth
    uint64_t picked; // and of those, the nearest that can be picked

    // The grid, an edge and an outline are known for each pixel without a search, so they wait for
    // their turn.
    uint64_t waiting_grid_depth_id, waiting_edge; // see draw_edges.comp for the second
    vec4 waiting_grid, waiting_outline;

    // For TAA: the blended fragment that shows most, whose motion all of them are given; and the
    // light of the opaque surface or the sky, with the share of the pixel that is left for it.
    uint64_t strongest_depth_id;
    float strongest_share;
    vec4 backdrop;
};

// Less than this cannot change an 8-bit pixel.
const float NEGLIGIBLE = 1.0 / 4096;

const blend_sum NOTHING_BLENDED =
    blend_sum(vec4(0), vec3(0), vec4(0), 1, 0, 0, 0, 0, vec4(0), vec4(0), 0, 0, vec4(0));

// Call it before the fragment is added. The lowest bit of the depth tells whether it is additive.
void weigh_for_motion(inout blend_sum sum, uint64_t depth_id, vec4 color) {
    const float GLOW_PREFERENCE = 4;
    bool glows = color.a == 0;
    float share = sum.clear * (glows ? GLOW_PREFERENCE * max3(color.rgb) : color.a);
    if (!uses(FEATURE_TAA) || share <= sum.strongest_share) return;
    sum.strongest_share = share;
    sum.strongest_depth_id = pack_depth_id(depth_of(depth_id) & ~1u | uint(glows), id_of(depth_id));
}

void add_display(inout blend_sum sum, vec4 color) {
    sum.display += sum.clear * color;
    sum.clear *= 1 - color.a;
}

void add_light(inout blend_sum sum, vec4 color) {
    sum.light += sum.clear * color;
    sum.clear *= 1 - color.a;
}

// An outline is under only what is drawn on top.
void add_waiting_before(inout blend_sum sum, uint64_t depth_id) {
    if (uses(FEATURE_OUTLINES) && depth_of(depth_id) < depth_on_top(0)) {
        add_display(sum, sum.waiting_outline);
        sum.waiting_outline = vec4(0);
    }
    if (uses(FEATURE_EDGES) && unpackUint2x32(sum.waiting_edge).x > depth_of(depth_id)) {
        float opacity = uintBitsToFloat(unpackUint2x32(sum.waiting_edge).y);
        add_display(sum, vec4(frame.edge_style.color, 1) * opacity);
        sum.waiting_edge = 0;
    }
    if (!uses(FEATURE_GRID) || sum.waiting_grid_depth_id <= depth_id) return;
    add_display(sum, sum.waiting_grid);
    sum.waiting_grid_depth_id = 0;
}

void place_grid(inout blend_sum sum, ivec2 pixel, uint64_t opaque_depth_id) {
    float z;
    uint depth = grid_depth(pixel, z);
    if (depth == 0 || depth < depth_of(opaque_depth_id)) return;
    sum.waiting_grid_depth_id = pack_depth_id(depth, ITEM_SHAPE - 1);
    sum.waiting_grid = grid_color(pixel, z);
}

// Behind all the rest goes the opaque surface's exposed light, or else the sky.
void add_backdrop(inout blend_sum sum, ivec2 pixel, bool has_surface, vec3 light) {
    add_waiting_before(sum, 0);
    if (sum.clear < NEGLIGIBLE) {
        sum.light *= (1 - sum.display.a) / max(sum.light.a, NEGLIGIBLE);
        return;
    }
    if (!has_surface && frame_has(FRAME_SKY)) light = sky_at_pixel(pixel) * frame.exposure;
    sum.backdrop = vec4(light, sum.clear);
    if (has_surface || frame_has(FRAME_SKY)) add_light(sum, vec4(light, 1));
}

// Lets TAA take what is blended apart from what is behind it.
void write_taa_layer(blend_sum sum, uint index, uint64_t opaque_depth_id) {
    frame.blended_visibility.at[index] = sum.strongest_depth_id;
    if (sum.strongest_depth_id != 0)
        frame.backdrops.at[index] =
            uvec4(unpackUint2x32(opaque_depth_id), pack_halves(sum.backdrop));
}

// Finishes the sample, or leaves it for bloom or TAA to.
void write_sum(blend_sum sum, uint index) {
    if (frame_has(FRAME_POST)) {
        view.composed.at[index] = pack_halves(sum.light);
        view.overlay.at[index] = pack_halves(sum.display);
        return;
    }
    vec4 mean = accumulate(
        index, with_overlay(scene_color(sum.light, sum.display.a, vec3(0)), sum.display));
    if (frame.sample_index + 1 == frame.sample_count) write_picture(index, mean);
}

#endif
