#version 460
// Puts each blended item that may show in its bin. It runs to count and then to write, and over
// many billboards first to survey them.
#pragma many_views(also)
#define ARGUMENT uint binning_step
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "animation/deform.glsl"
#include "common/camera.glsl"
#include "common/list_sizes.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "culling/culling.glsl"
#include "culling/hiz.glsl"
#include "culling/screen_bounds.glsl"
#include "scene/billboards.glsl"
#include "scene/corners.glsl"
#include "scene/members.glsl"
#include "scene/shapes.glsl"
#include "scene/transforms.glsl"
#include "shadows/receivers.glsl"
#include "transparency/bins.glsl"
#include "transparency/blended_ranges.glsl"

void measure_deformed(culled_object it, inout gpu_meshlet meshlet) {
    uint last = 0;
    for (uint i = 0; i < meshlet.triangle_count; i++)
        last = max(last,
                   uint(max3(triangle_corners(it.mesh.triangles.at[meshlet.first_triangle + i]))));
    vec3 low = vec3(1e30), high = -low;
    for (uint i = 0; i <= last; i++) {
        vec3 position = posed_position(it.how, it.mesh.corners.at[meshlet.first_corner + i]);
        low = min(low, position), high = max(high, position);
    }
    meshlet.center = (low + high) / 2, meshlet.extent = (high - low) / 2 + vertex_reach(it.how);
}

const float NOT_LIT = -1e30;

float farthest_z(mat4x3 to_clip, vec3 center, vec3 extent) {
    return (to_clip * vec4(center, 1)).z +
           dot(abs(vec3(to_clip[0].z, to_clip[1].z, to_clip[2].z)), extent);
}

// Each kind of item has a pipeline of its own, with only that feature.
screen_rect item_rect(uint index, out uint item, out float along_ground, out float farthest_lit) {
    along_ground = 0, farthest_lit = NOT_LIT;
    if (uses(FEATURE_BILLBOARDS)) {
        uint particle = index - view.billboards_seen.count;
        if (index < view.billboards_seen.count)
            index = seen_billboard(index);
        else if (uses(FEATURE_PARTICLES) && particle < frame.particles.count)
            index = FIRST_PARTICLE + particle;
        else
            return OUT_OF_VIEW;
        item = ITEM_BILLBOARD | index;
        billboard one;
        if (!load_billboard(index, NOW, one) || (one.layers & view.layers) == 0) return OUT_OF_VIEW;
        along_ground = max(0.9998 * one.along_ground - 0.001 * one.size, 0); // less any rounding
        if (uses(FEATURE_LIT_SPRITES) && (sprite_at(one.sprite).flags & SPRITE_LIT) != 0)
            farthest_lit = farthest_z(clip_from_billboard(one), vec3(0.5), vec3(0.5));
        return billboard_rect(one);
    }
    if (uses(FEATURE_SHAPES)) {
        item = ITEM_SHAPE | index;
        if (index >= blending.shape_limit) return OUT_OF_VIEW;
        gpu_shape shape = load_shape(index);
        return shape.kind == SHAPE_NONE ? OUT_OF_VIEW : shape_rect(shape);
    }
    if (index >= list_count(BLENDED_MESHLETS)) return OUT_OF_VIEW;
    uint instance = view.blended_meshlets.at[index];
    item = instance << MESHLET_TRIANGLE_BITS;
    gpu_meshlet_instance part = view.instances.at[instance];
    culled_object it = load_culled_object(part.object);
    gpu_meshlet meshlet = culled_meshlet(it, part.meshlet);
    if (is_deformed(it.how)) measure_deformed(it, meshlet);
    mat4x3 to_clip = clip_from_object(view.camera, it.transform);
    farthest_lit = farthest_z(to_clip, meshlet.center, meshlet.extent);
    return box_rect(view.camera, to_clip, meshlet.center, meshlet.extent, it.margin);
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

void survey(screen_rect rect, bool upright) {
    ivec2 tiles = (rect.high - rect.low) / int(TILE_SIZE) + 1;
    uvec2 sums = subgroupAdd(tiles.x * tiles.y * uvec2(!upright, upright));
    if (!subgroupElect()) return;
    if (sums.x > 0) atomicAdd(counts.tiles_covered[0], uint64_t(sums.x));
    if (sums.y > 0) atomicAdd(counts.tiles_covered[1], uint64_t(sums.y));
}

// The item's nearest point as ranks measure it, whichever pixel it is seen from.
uint ranking_depth(screen_rect rect, float along_ground) {
    if (!ranks_by_ground()) return rect.depth;
    float radius = (length(vec2(rect.high - rect.low)) / 2 + 0.1) /
                   min(view.camera.focal.x, view.camera.focal.y);
    uint depth =
        scale_depth(rect.depth, 1.00001 / ground_share(vec2(rect.low + rect.high) / 2, radius));
    return along_ground > 0 ? min(depth, depth_from_nearness(1 / along_ground)) : depth;
}

void main() {
    uint item;
    float along_ground, farthest_lit;
    screen_rect rect = item_rect(thread_index(), item, along_ground, farthest_lit);
    if (!is_in_view(rect)) return;
    if (IS_ONE_OF_MANY && uses(FEATURE_BILLBOARDS) && binning_step == BINNING_COUNT &&
        frame.shadow_layout.cascade_count > 0 && rect.depth != ~0u)
        report_receivers(rect.depth, rect.depth);
    if (frame_has(FRAME_CULL_BLENDED) && is_behind_hiz(rect)) return;
    if (uses(FEATURE_BILLBOARDS) && binning_step == BINNING_SURVEY) {
        survey(rect, along_ground > 0);
        return;
    }
    if (binning_step == BINNING_COUNT && farthest_lit != NOT_LIT && has_blended_ranges())
        add_blended_range(rect, farthest_lit);
    rect.depth = ranking_depth(rect, along_ground);
    ivec2 span = rect.high - rect.low;
    uint level = findMSB(max(max(span.x, span.y), int(TILE_SIZE) - 1)) + 1 - cell_shift(0);
    ivec2 cell = rect.low >> cell_shift(level);
    uint rank = depth_rank(rect.depth, 0), bucket = rank_bucket(rank);
    uint entry = atomicAdd(view.bins.at[first_bin(cell_number(level, cell)) + 1 + bucket], 1);
    ivec4 box = box_in_cell(rect.low, rect.high, level, cell);
    if (binning_step == BINNING_WRITE) {
        view.bin_entries.at[entry] = uvec2(item, rank << 16 | pack_box(box));
        return;
    }
    report(rect.depth);
    uint kind = uses(FEATURE_BILLBOARDS) ? TILE_OF_BILLBOARDS : TILE_OF_ANYTHING;
    if (lists_tiles() && (box_lines(box) & ~cell_mask(cell_number(level, cell), kind)) != 0)
        atomicOr(cell_mask(cell_number(level, cell), kind), box_lines(box));
}
