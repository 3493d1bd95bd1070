#version 460
// Blends what is see-through over the opaque light and the sky. Unless post.comp is to follow, it
// also finishes the sample. Also built without: FEATURES_RARE Also built without:
// FEATURE_BLENDED_MESHES Also built without: FEATURE_BILLBOARDS | FEATURE_SHAPES
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "material.glsl"
#include "bins.glsl"
#include "billboards.glsl"
#include "shapes.glsl"
#include "pieces.glsl"
#include "fragments.glsl"
#include "stack.glsl"
#include "tile.glsl"
#include "grid.glsl"
#include "outline.glsl"
#include "finish.glsl"

void place_grid(ivec2 pixel, uint64_t opaque_key) {
    float z;
    uint depth = grid_depth(pixel, z);
    if (depth == 0 || depth < key_depth(opaque_key)) return;
    waiting_grid_key = make_key(depth, ITEM_SHAPE - 1);
    waiting_grid = grid_color(pixel, z);
}

// Lines and points are sorted a pixel nearer than they are.
uint64_t at_true_depth(uint64_t key) {
    if (key == 0 || !is_mesh(key_id(key)) ||
        find_triangle(key_id(key)).mesh.topology == TOPOLOGY_TRIANGLES)
        return key;
    float z = distance_from_depth(key_depth(key), frame.lens.orthographic != 0),
          share = 1 / frame.lens.scale;
    z = frame.lens.orthographic != 0 ? z + share : z * (1 + share);
    return make_key(depth_from_nearness(lens_nearness(frame.lens, z)), key_id(key));
}

void store_keys(uint index) {
    bool cleared = frame_has(FRAME_HAS_OBJECTS);
    if (blended.solid != 0 || !cleared) frame.keys.at[index] = at_true_depth(blended.solid);
    if (uses(FEATURE_UNPICKABLE) && (blended.picked != 0 || !cleared))
        frame.pick_keys.at[index] = at_true_depth(blended.picked);
}

void add_backdrop(ivec2 pixel) {
    add_waiting_before(0);
    if (blended.clear < NEGLIGIBLE)
        blended.light *= (1 - blended.display.a) / max(blended.light.a, NEGLIGIBLE);
    else if (shown_key != 0)
        add_light(vec4(unpack_halves(frame.light.at[pixel_index(pixel)]).rgb, 1));
    else if (frame_has(FRAME_SKY))
        add_light(vec4(sky_at_pixel(pixel) * frame.exposure, 1));
}

// Where the scene's light does not fill the pixel, glow must show over the rest as well.
void add_glow() {
    if (!uses(FEATURE_BILLBOARDS) || blended.glow == vec3(0)) return;
    if (blended.light.a > 0.999)
        blended.light.rgb += blended.glow;
    else
        blended.display.rgb +=
            max(tonemap(blended.light.rgb + blended.glow) - tonemap(blended.light.rgb), 0);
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
    if (frame.sample_index + 1 == frame.sample_count) write_picture(index, mean);
}

void main() {
    ivec2 pixel = tile_pixel(group_index());
    if (pixel.y / TILE_SIZE >= divide_up(frame.size.y, TILE_SIZE)) return;
    bool in_view = all(lessThan(pixel, frame.size)),
         has_keys = in_view && frame_has(FRAME_HAS_OBJECTS);
    uint index = pixel_index(pixel);
    shown_key = has_keys ? frame.keys.at[index] : 0;
    if (!in_view) blended.clear = 0;
    if (uses(FEATURE_OUTLINES)) waiting_outline = outline_color(pixel);
    if (uses(FEATURE_GRID)) place_grid(pixel, shown_key);
    if (uses(FEATURES_OF_BLENDING))
        blend_tile(pixel,
                   uses(FEATURE_UNPICKABLE) && has_keys ? frame.pick_keys.at[index] : shown_key);
    if (!in_view) return;
    store_keys(index);
    add_backdrop(pixel);
    add_glow();
    hand_on(index);
}
