// The depths that shadows must cover.
#ifndef SHADOWS_RECEIVERS_GLSL
#define SHADOWS_RECEIVERS_GLSL

#include "common/prelude.glsl"

// Widens the range of depths that shadows must cover.
void report_receivers(uint nearest, uint farthest) {
    nearest = subgroupMax(nearest), farthest = subgroupMin(farthest);
    if (!subgroupElect()) return;
    if (nearest > counts.nearest_receiver) atomicMax(counts.nearest_receiver, nearest);
    if (farthest < counts.farthest_receiver) atomicMin(counts.farthest_receiver, farthest);
}

#endif
