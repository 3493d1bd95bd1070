#version 460
// Builds the hierarchy and its boxes at once, from the leaves up (Apetrei, Fast and Simple
// Agglomerative LBVH Construction, 2014). Node i lies between the sorted triangles i and i + 1.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "proxy/sorting.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) coherent buffer shared_children {
    uvec4 at[];
};

// How unlike the keys on either side of a node are.
uint64_t difference(uint node) {
    return packUint2x32(
        uvec2(node ^ node + 1, proxy.sorted.at[node].x ^ proxy.sorted.at[node + 1].x));
}

gpu_bvh_child leaf(uint number) {
    gpu_proxy_triangle t = proxy.triangles.at[number];
    vec3 low = t.corner + min(min(t.first_side, t.second_side), 0),
         high = t.corner + max(max(t.first_side, t.second_side), 0),
         rounding = 1e-6 * max(abs(low), abs(high));
    return gpu_bvh_child(low - rounding, BVH_LEAF | number, high + rounding, 0);
}

// The first child to arrive leaves the rest of the way to the second. Returns the root, or
// BVH_NONE.
uint climb(uint first, uint count) {
    shared_children children = shared_children(proxy.children);
    gpu_bvh_child own = leaf(proxy.sorted.at[first].y);
    for (uint last = first; first > 0 || last + 1 < count;) {
        bool is_left = first == 0 || (last + 1 < count && difference(last) < difference(first - 1));
        uint parent = is_left ? last : first - 1, side = uint(!is_left);
        children.at[4 * parent + 2 * side] = uvec4(floatBitsToUint(own.low), own.node);
        children.at[4 * parent + 2 * side + 1] = uvec4(floatBitsToUint(own.high), 0);
        memoryBarrierBuffer();
        uint other_end = atomicExchange(proxy.arrivals.at[parent], (is_left ? first : last) + 1);
        if (other_end == 0) return BVH_NONE;
        memoryBarrierBuffer();
        own.low = min(own.low, uintBitsToFloat(children.at[4 * parent + 2 * (1 - side)].xyz));
        own.high = max(own.high, uintBitsToFloat(children.at[4 * parent + 2 * (1 - side) + 1].xyz));
        own.node = parent;
        first = min(first, other_end - 1), last = max(last, other_end - 1);
    }
    return own.node;
}

void main() {
    uint count = sorted_count(), round = final_round();
    uint root = thread_index() < count ? climb(thread_index(), count) : BVH_NONE;
    if (root == BVH_NONE && (count > 0 || thread_index() > 0)) return;
    proxy.state.at[0].root = root;
    proxy.state.at[0].triangle_count = count;
    proxy.state.at[0].emitter_count = proxy.counters.at[0].emitter_count;
    proxy.state.at[0].error = round_error(round);
    proxy.state.at[0].last_round = round;
}
