#version 460
// Blends what is see-through over the opaque light and the sky. Unless post.comp is to follow, it
// also finishes the sample.
#pragma also_built_without(FEATURES_RARE)
#pragma also_built_without(FEATURE_BLENDED_MESHES)
#pragma also_built_without(FEATURE_BILLBOARDS | FEATURE_SHAPES)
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
#include "compose.glsl"
#include "stack.glsl"
#include "tile.glsl"
#include "outline.glsl"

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

// Where the scene's light does not fill the pixel, glow must show over the rest as well.
void add_glow() {
    if (!uses(FEATURE_BILLBOARDS) || blended.glow == vec3(0)) return;
    if (blended.light.a > 0.999)
        blended.light.rgb += blended.glow;
    else
        blended.display.rgb +=
            max(tonemap(blended.light.rgb + blended.glow) - tonemap(blended.light.rgb), 0);
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!uses(FEATURE_ON_CPU) && group_row() * TILE_SIZE >= frame.size.y) return;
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
    bool has_surface = shown_key != 0;
    add_backdrop(pixel, has_surface,
                 has_surface ? unpack_halves(frame.light.at[index]).rgb : vec3(0));
    add_glow();
    hand_on(index);
    if (uses(FEATURE_TEMPORAL)) hand_on_layer(index, shown_key);
}
