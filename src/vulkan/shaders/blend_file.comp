#version 460
// Files each blended item that may show in its bin. It runs to count and then to write, and over
// many billboards first to survey them.
#define ARGUMENT uint step_of_filing
#include "common.glsl"
#define GROUP_SIZE SMALL_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "visibility.glsl"
#include "textures.glsl"
#include "bins.glsl"
#include "billboards.glsl"
#include "shapes.glsl"

void measure_deformed(subject it, inout gpu_meshlet meshlet) {
    uint last = 0;
    for (uint i = 0; i < meshlet.triangle_count; i++)
        last = max(last,
                   uint(max3(triangle_corners(it.mesh.triangles.at[meshlet.first_triangle + i]))));
    vec3 low = vec3(1e30), high = -low;
    for (uint i = 0; i <= last; i++) {
        vec3 position = deform_position(it.how, it.mesh.corners.at[meshlet.first_corner + i]);
        low = min(low, position), high = max(high, position);
    }
    meshlet.center = (low + high) / 2, meshlet.extent = (high - low) / 2;
}

// Each kind of item has a pipeline of its own, with only that feature.
footprint item_footprint(uint index, out uint item, out float along_ground) {
    along_ground = 0;
    if (uses(FEATURE_BILLBOARDS)) {
        item = ITEM_BILLBOARD | index;
        billboard one;
        if (index >= blending.billboard_limit || !load_billboard(index, one)) return OUT_OF_VIEW;
        along_ground = max(0.9998 * one.along_ground - 0.001 * one.size, 0); // less any rounding
        return billboard_footprint(one);
    }
    if (uses(FEATURE_SHAPES)) {
        item = ITEM_SHAPE | index;
        if (index >= blending.shape_limit) return OUT_OF_VIEW;
        gpu_shape shape = load_shape(index);
        return shape.kind == SHAPE_NONE ? OUT_OF_VIEW : shape_footprint(shape);
    }
    if (index >= list_count(BLENDED_MESHLETS)) return OUT_OF_VIEW;
    uint slot = frame.blended_meshlets.at[index];
    item = slot << MESHLET_TRIANGLE_BITS;
    gpu_slot part = frame.slots.at[slot];
    subject it = load_subject(part.object);
    gpu_meshlet meshlet = it.mesh.meshlets.at[part.meshlet];
    if (is_deformed(it.how)) measure_deformed(it, meshlet);
    return box_footprint(frame.lens, lens_from_object(frame.lens, it.placement), meshlet.center,
                         meshlet.extent, mesh_margin(it.mesh));
}

void report(uint depth) {
    bool ordinary = depth < depth_on_top(0);
    uint drawn = subgroupBallotBitCount(subgroupBallot(true));
    uint nearest = subgroupMax(ordinary ? depth : 0),
         farthest = subgroupMin(ordinary ? depth : ~0u);
    if (!subgroupElect()) return;
    if (uses(FEATURE_BILLBOARDS)) atomicAdd(counts.billboards_drawn, drawn);
    if (uses(FEATURE_SHAPES)) atomicAdd(counts.shapes_drawn, drawn);
    if (nearest > counts.nearest_blended) atomicMax(counts.nearest_blended, nearest);
    if (farthest < counts.farthest_blended) atomicMin(counts.farthest_blended, farthest);
}

void survey(footprint print, bool upright) {
    ivec2 tiles = (print.high - print.low) / int(TILE_SIZE) + 1;
    uvec2 sums = subgroupAdd(tiles.x * tiles.y * uvec2(!upright, upright));
    if (!subgroupElect()) return;
    if (sums.x > 0) atomicAdd(counts.tiles_covered[0], uint64_t(sums.x));
    if (sums.y > 0) atomicAdd(counts.tiles_covered[1], uint64_t(sums.y));
}

// The item's nearest point as ranks measure it, whichever pixel it is seen from.
uint ranking_depth(footprint print, float along_ground) {
    if (!ranks_by_ground()) return print.depth;
    float radius = (length(vec2(print.high - print.low)) / 2 + 0.1) / frame.lens.scale;
    uint depth =
        scale_depth(print.depth, 1.00001 / ground_share(vec2(print.low + print.high) / 2, radius));
    return along_ground > 0 ? min(depth, depth_from_nearness(1 / along_ground)) : depth;
}

void main() {
    uint item;
    float along_ground;
    footprint print = item_footprint(thread_index(), item, along_ground);
    if (!is_in_view(print)) return;
    // Hidden ones count too, or occlusion culling would move the shadows.
    if (uses(FEATURE_BILLBOARDS) && step_of_filing == FILING_COUNT &&
        frame.shadow_maps.cascade_count > 0 && print.depth != ~0u)
        report_receivers(print.depth, print.depth);
    if (frame_has(FRAME_CULL_BLENDED) && is_behind_pyramid(print)) return;
    if (uses(FEATURE_BILLBOARDS) && step_of_filing == FILING_SURVEY) {
        survey(print, along_ground > 0);
        return;
    }
    print.depth = ranking_depth(print, along_ground);
    ivec2 span = print.high - print.low;
    uint level = findMSB(max(max(span.x, span.y), int(TILE_SIZE) - 1)) + 1 - cell_shift(0);
    ivec2 cell = print.low >> cell_shift(level);
    uint rank = depth_rank(print.depth), bucket = rank_bucket(rank);
    uint entry = atomicAdd(blending.bins.at[first_bin(cell_number(level, cell)) + 1 + bucket], 1);
    if (step_of_filing == FILING_COUNT)
        report(print.depth);
    else
        blending.entries.at[entry] =
            uvec2(item, rank << 16 | pack_box(box_in_cell(print.low, print.high, level, cell)));
}
