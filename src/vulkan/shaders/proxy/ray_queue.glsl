// Rays that a subgroup's threads trace for one another. A thread may need several or none, and on
// its own each would wait for the one that needs most. Define GROUP_SIZE and
// HAS_FEW_RAYS first: see work_stealing.glsl.
#ifndef PROXY_RAY_QUEUE_GLSL
#define PROXY_RAY_QUEUE_GLSL

#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "proxy/rays.glsl"
#include "proxy/work_stealing.glsl"

// It ends after one `step`, unless it is a RAY_SHADOW.
struct queued_ray {
    vec3 origin;
    uint kind;
    vec3 step;
    uint seed;
};

const queued_ray UNBLOCKED_RAY = queued_ray(vec3(0), RAY_SIGHT, vec3(0), 0);

shared queued_ray ray_queue[GROUP_SIZE];

// Whether this thread wants a place and gets one. `queued` counts all that have asked. The whole
// subgroup must call it.
bool take_queue_place(bool wants, inout uint queued, out uint place) {
    uvec4 wanting = subgroupBallot(wants);
    place = queued + subgroupBallotExclusiveBitCount(wanting);
    queued += subgroupBallotBitCount(wanting);
    return wants && place < gl_SubgroupSize;
}

void queue_ray(uint place, queued_ray ray) {
    ray_queue[gl_SubgroupID * gl_SubgroupSize + place] = ray;
}

// Lavapipe's threads run in step, and it takes a subgroup's barrier for the whole group's.
void wait_for_subgroup() {
    if (uses(FEATURE_ON_CPU))
        subgroupMemoryBarrierShared();
    else
        subgroupBarrier();
}

// Returns a ballot of the places whose rays meet nothing. The whole subgroup must call it.
uvec4 trace_queued_rays(uint queued) {
    wait_for_subgroup();
    queued_ray own = ray_queue[index_in_group()];
    wait_for_subgroup();
    bool has_ray = gl_SubgroupInvocationID < queued && own.step != vec3(0);
    float reach = !has_ray ? 0 : own.kind == RAY_SHADOW ? ENDLESS : 1;
    uint kind = clamp(own.kind, RAY_SHADOW, RAY_SIGHT);
    ray_hit hit = HAS_FEW_RAYS ? trace_ray_together(kind, own.origin, own.step, reach, own.seed)
                               : trace_ray(kind, own.origin, own.step, reach, own.seed);
    return subgroupBallot(hit.triangle == BVH_NONE);
}

#endif
