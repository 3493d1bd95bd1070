// Order-independent transparency for one pixel, with a k-buffer (Bavoil and others, Multi-Fragment
// Effects on the GPU Using the k-Buffer, 2007).
//
// Fragments arrive roughly in order. The nearest few wait in the buffer until nothing still to come
// can be nearer. If one has to be dropped, those behind it are left for another pass.
#ifndef TRANSPARENCY_K_BUFFER_GLSL
#define TRANSPARENCY_K_BUFFER_GLSL

#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "scene/billboards.glsl"
#include "scene/transforms.glsl"
#include "transparency/bins.glsl"
#include "transparency/composite.glsl"
#include "transparency/primitives.glsl"

const int K = 4;

// Multiples of this add up exactly to well past white, so their order leaves no trace.
const float GLOW_STEP = 1.0 / (1 << 22);

// Thousands of debug lines in one place would take a pass for every few. So after this many passes,
// shapes within 0.2% of one depth are merged as they come, by weighted blending (McGuire and
// Bavoil, 2013). That is exact if they are of one colour.
const uint ORDERED_PASSES = 4;
const uint64_t DEPTH_SLICE = 0xFFFFC00000000000ul;

// Each uint64_t is a depth and an id, as in the visibility buffer, so the larger is the nearer.
struct k_buffer {
    blend_sum sum;
    uint64_t waiting[K]; // nearest first; zero is empty
    uvec2 colors[K];
    uint64_t shown;       // the opaque surface. Fragments behind it come if it cannot be picked
    uint64_t hidden_from; // this and all behind it cannot show
    uint64_t blended_until, resume_after, dropped;
    float rank_scale;
    uint longest_reach; // the most ranks by which a fragment has lain behind its item's nearest
                        // point
    uint pass_count;

    // Additive fragments need no order among themselves. So a pass finds the nearest fragment of
    // any other kind, and the next adds all those in front of that as they come.
    uint64_t nearest_cover, only_glow_until;

    // Likewise for shapes that are merged.
    uint64_t nearest_unmergeable, merges_until;
    vec4 merged; // the sum of their premultiplied colours
    float merged_clear;
};

k_buffer start_k_buffer(blend_sum sum, uint64_t shown, uint64_t hidden_from, float rank_scale) {
    return k_buffer(sum, uint64_t[K](0, 0, 0, 0), uvec2[K](uvec2(0), uvec2(0), uvec2(0), uvec2(0)),
                    shown, hidden_from, ~0ul, ~0ul, 0, rank_scale, 0, 0, ~0ul, 0, 0, 0, vec4(0), 1);
}

uint rank_of(k_buffer k, uint64_t depth_id) {
    return depth_rank(depth_of(depth_id), k.rank_scale);
}

bool is_pickable(uint id) {
    if (!uses(FEATURE_UNPICKABLE)) return true;
    if (id < ITEM_BILLBOARD)
        return (object_flags(frame.objects.at[instance_of(id).object]) & MATERIAL_UNPICKABLE) == 0;
    uint sprite = blending.billboards.at[id - ITEM_BILLBOARD].sprite_and_roll & 0xFFFF;
    return (sprite_at(sprite).flags & SPRITE_UNPICKABLE) == 0;
}

// Whether it may be in ids, depth and picks.
bool has_label(uint id) {
    return !is_shape(id) && !(id >= ITEM_BILLBOARD && is_particle(id - ITEM_BILLBOARD));
}

// The colour is premultiplied, and an additive one has no alpha.
void add_fragment(inout blend_sum sum, uint64_t shown, uint64_t depth_id, vec4 color) {
    if (has_label(id_of(depth_id)) && color.a >= frame.pick_opacity) {
        if (depth_id > shown) sum.solid = nearer_depth_id(sum.solid, depth_id);
        if (sum.picked == 0 && is_pickable(id_of(depth_id))) sum.picked = depth_id;
    }
    if (depth_id < shown || sum.clear < NEGLIGIBLE) return;
    add_waiting_before(sum, depth_id);
    if (!is_shape(id_of(depth_id))) weigh_for_motion(sum, depth_id, color);
    if (is_shape(id_of(depth_id))) {
        add_display(sum, color);
    } else if (color.a == 0) {
        sum.glow += round(sum.clear * color.rgb / GLOW_STEP) * GLOW_STEP;
    } else {
        add_light(sum, color);
    }
}

void track_cover(inout k_buffer k, uint64_t depth_id) {
    if (uses(FEATURE_BILLBOARDS) && depth_id < k.resume_after)
        k.nearest_cover = nearer_depth_id(k.nearest_cover, depth_id);
}

void track_unmergeable(inout k_buffer k, uint64_t depth_id) {
    if (uses(FEATURE_SHAPES) && depth_id < k.resume_after)
        k.nearest_unmergeable = nearer_depth_id(k.nearest_unmergeable, depth_id);
}

void track_reach(inout k_buffer k, uint64_t depth_id, uint item_rank) {
    if (depth_of(depth_id) != 0)
        k.longest_reach = max(k.longest_reach + item_rank, rank_of(k, depth_id)) - item_rank;
}

void blend_merged(inout k_buffer k) {
    if (!uses(FEATURE_SHAPES) || k.merged.a == 0) return;
    add_waiting_before(k.sum, k.blended_until);
    add_display(k.sum, k.merged * ((1 - k.merged_clear) / k.merged.a));
    k.merged = vec4(0), k.merged_clear = 1;
}

void start_pass(inout k_buffer k) {
    k.merges_until =
        ++k.pass_count <= ORDERED_PASSES
            ? ~0ul
            : nearer_depth_id(nearer_depth_id(k.nearest_unmergeable, k.dropped & DEPTH_SLICE),
                              nearer_depth_id(k.sum.waiting_grid_depth_id, k.shown));
    k.only_glow_until = nearer_depth_id(k.nearest_cover, k.sum.waiting_grid_depth_id);
    k.nearest_cover = k.nearest_unmergeable = k.dropped = 0;
    [[unroll]] for (int i = 0; i < K; i++) k.waiting[i] = 0;
    k.resume_after = k.blended_until;
}

bool is_covered(blend_sum sum) {
    bool may_need_pick = uses(FEATURE_UNPICKABLE) && sum.picked == 0 && sum.solid != 0;
    return sum.clear < NEGLIGIBLE && !may_need_pick;
}

bool is_wanted(k_buffer k, uint64_t depth_id) {
    return depth_of(depth_id) != 0 && depth_id > nearer_depth_id(k.hidden_from, k.dropped) &&
           depth_id < k.resume_after;
}

void blend_in_turn(inout k_buffer k, uint64_t depth_id, uvec2 halves) {
    blend_merged(k);
    if (!is_covered(k.sum)) add_fragment(k.sum, k.shown, depth_id, unpack_halves(halves));
    k.blended_until = depth_id;
}

// Nothing still to come has a rank under `rank`, so a fragment before that need not wait.
void push_fragment(inout k_buffer k, uint64_t depth_id, vec4 color, uint rank) {
    if (uses(FEATURE_SHAPES) && depth_id > k.merges_until) {
        k.merged += color, k.merged_clear *= 1 - color.a;
        if (depth_id < k.blended_until) k.blended_until = depth_id;
        return;
    }
    if (color.a >= 1 && !uses(FEATURE_UNPICKABLE)) k.hidden_from = depth_id - 1;
    uvec2 halves = pack_halves(color);
    if (uses(FEATURE_BILLBOARDS) && depth_id > k.only_glow_until) {
        add_fragment(k.sum, k.shown, depth_id, unpack_halves(halves));
        return;
    }
    if (k.waiting[0] == 0 && rank_of(k, depth_id) < rank) {
        blend_in_turn(k, depth_id, halves);
        return;
    }
    [[unroll]] for (int i = 0; i < K; i++) {
        if (depth_id <= k.waiting[i]) continue;
        uint64_t farther_depth_id = k.waiting[i];
        uvec2 farther_halves = k.colors[i];
        k.waiting[i] = depth_id, k.colors[i] = halves;
        depth_id = farther_depth_id, halves = farther_halves;
    }
    k.dropped = nearer_depth_id(k.dropped, depth_id);
}

void blend_those_before(inout k_buffer k, uint rank) {
    while (k.waiting[0] != 0 && rank_of(k, k.waiting[0]) < rank) {
        blend_in_turn(k, k.waiting[0], k.colors[0]);
        [[unroll]] for (int i = 1; i < K; i++) {
            k.waiting[i - 1] = k.waiting[i];
            k.colors[i - 1] = k.colors[i];
        }
        k.waiting[K - 1] = 0;
    }
}

// Whether this pass has any use for items from this rank on. One that stops cannot tell what lies
// beyond, and so takes it to be of any kind.
bool goes_on_from(inout k_buffer k, uint rank) {
    uint64_t limit = nearer_depth_id(k.hidden_from, k.dropped);
    if (!is_covered(k.sum) && (limit == 0 || rank_of(k, limit) >= rank)) return true;
    uint64_t unseen = pack_depth_id(depth_at_rank(rank, k.rank_scale), ~0u);
    track_cover(k, unseen);
    track_unmergeable(k, unseen);
    return false;
}

// No item of a lower rank has anything left for another pass.
uint first_unfinished_rank(k_buffer k) {
    uint rank = rank_of(k, k.blended_until);
    return rank - min(rank, k.longest_reach);
}

bool needs_another_pass(k_buffer k) {
    return k.dropped > k.hidden_from && !is_covered(k.sum);
}

#endif
