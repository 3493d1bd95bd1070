#version 460
// Blends what is see-through over the opaque light and the sky. Unless bloom or TAA is to follow,
// it also finishes the sample.
#pragma many_views(also)
#define ARGUMENT uint tile_kind
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/list_sizes.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "editor/outline.glsl"
#include "materials/surface.glsl"
#include "post/tonemap.glsl"
#include "raster/stroke_depth.glsl"
#include "scene/transforms.glsl"
#include "transparency/composite.glsl"
#include "transparency/primitives.glsl"
#include "transparency/tile.glsl"

uint64_t label_of(uint64_t depth_id) {
    return depth_id != 0 && is_mesh(id_of(depth_id)) ? at_true_depth(depth_id) : depth_id;
}

void store_visibility(blend_sum blended, uint index) {
    bool cleared = frame_has(FRAME_HAS_OBJECTS);
    if (blended.solid != 0 || !cleared) view.visibility.at[index] = label_of(blended.solid);
    if (uses(FEATURE_UNPICKABLE) && (blended.picked != 0 || !cleared))
        view.pick_visibility.at[index] = label_of(blended.picked);
}

// Where the scene's light does not fill the pixel, glow must show over the rest as well.
void add_glow(inout blend_sum blended) {
    if (!uses(FEATURE_BILLBOARDS) || blended.glow == vec3(0)) return;
    if (blended.light.a > 0.999)
        blended.light.rgb += blended.glow;
    else
        blended.display.rgb +=
            max(tonemap(blended.light.rgb + blended.glow) - tonemap(blended.light.rgb), 0);
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!IS_ONE_OF_MANY && tile_kind != TILE_KINDS) {
        if (group_index() >= list_count(TILES + tile_kind)) return;
        pixel =
            corner_of_numbered_tile(listed_tile(tile_kind, group_index())) + pixel_within_tile();
    } else if (!uses(FEATURE_ON_CPU) && group_row() * TILE_SIZE >= view.size.y) {
        return;
    }
    bool in_view = all(lessThan(pixel, view.size)),
         has_visibility = in_view && frame_has(FRAME_HAS_OBJECTS);
    uint index = pixel_index(pixel);
    uint64_t shown = has_visibility ? view.visibility.at[index] : 0;
    blend_sum sum = NOTHING_BLENDED;
    if (!in_view) sum.clear = 0;
    if (uses(FEATURE_OUTLINES)) sum.waiting_outline = outline_color(pixel);
    if (uses(FEATURE_GRID)) place_grid(sum, pixel, shown);
    if (uses(FEATURE_EDGES) && in_view) sum.waiting_edge = frame.edge_texels.at[index];
    if (uses(FEATURES_OF_BLENDING))
        blend_tile(sum, pixel, shown,
                   uses(FEATURE_UNPICKABLE) && has_visibility ? view.pick_visibility.at[index]
                                                              : shown);
    if (!in_view) return;
    store_visibility(sum, index);
    add_backdrop(sum, pixel, shown != 0,
                 shown != 0 ? unpack_halves(view.radiance.at[index]).rgb : vec3(0));
    add_glow(sum);
    write_sum(sum, index);
    if (uses(FEATURE_TAA)) write_taa_layer(sum, index, shown);
}
