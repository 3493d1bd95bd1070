#version 460
// Gives each node of the binary tree up to four descendants, by opening the largest, and quantises
// their boxes (Ylitie, Karras and Laine, Efficient Incoherent Ray Traversal on GPUs Through
// Compressed Wide BVHs, 2017). A ray then waits for memory about half as often. Nodes that were
// opened are never reached.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"
#include "proxy/building.glsl"

const int WIDTH = 4;

// Negative for a leaf.
float opening_gain(gpu_bvh_child child) {
    vec3 size = child.high - child.low;
    return child.node < BVH_LEAF ? dot(size, size.yzx) : -1;
}

int find_descendants(uint node, out gpu_bvh_child found[WIDTH]) {
    found[0] = proxy.children.at[2 * node];
    found[1] = found[2] = found[3] = proxy.children.at[2 * node + 1];
    int count = 2;
    for (; count < WIDTH; count++) {
        int best = 0;
        for (int i = 1; i < count; i++)
            if (opening_gain(found[i]) > opening_gain(found[best])) best = i;
        uint opened = found[best].node;
        if (opened >= BVH_LEAF) break;
        found[best] = proxy.children.at[2 * opened];
        found[count] = proxy.children.at[2 * opened + 1];
    }
    return count;
}

void main() {
    const float STEPS = 256, SLACK = 0.01;
    if (thread_index() + 1 >= proxy.state.at[0].triangle_count) return;
    gpu_bvh_child found[WIDTH];
    int count = find_descendants(thread_index(), found);
    vec3 low = found[0].low, high = found[0].high;
    for (int i = 1; i < count; i++) low = min(low, found[i].low), high = max(high, found[i].high);
    uvec3 size_bits = floatBitsToUint(max((high - low) * 1.01, 1e-20)) + 0xFFFF & 0xFFFF0000u;
    vec3 size = uintBitsToFloat(size_bits);
    low -= size * (SLACK / STEPS);
    gpu_bvh_node made = gpu_bvh_node(low, 0, uvec3(0), size_bits.x | size_bits.y >> 16, uvec3(0),
                                     size.z, uvec4(BVH_NONE));
    [[unroll]] for (int i = 0; i < WIDTH; i++) {
        vec3 from = floor((found[i].low - low) / size * STEPS - SLACK),
             to = ceil((found[i].high - low) / size * STEPS + SLACK);
        made.low |= uvec3(i < count ? clamp(from, 0, STEPS - 1) : vec3(STEPS - 1)) << 8 * i;
        made.high |= uvec3(i < count ? clamp(to, 0, STEPS - 1) : vec3(0)) << 8 * i;
        if (i < count) made.children[i] = found[i].node;
    }
    proxy.nodes.at[thread_index()] = made;
}
