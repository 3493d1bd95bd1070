// Tracing where there are too few rays to fill the GPU, so that a pass takes as long as its longest
// ray. Once half of a subgroup's threads have finished, they take over parts of the others' rays.
#ifndef PROXY_WORK_STEALING_GLSL
#define PROXY_WORK_STEALING_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "proxy/rays.glsl"

// An idle thread takes the top of its partner's stack. `owner` is the thread whose ray this is.
void steal_visit(inout traversal it, inout uint owner, uint partner, bool takes_any_hit) {
    bool is_idle = it.visit == BVH_NONE, has_more = it.depth > 0;
    uvec4 idle = subgroupBallot(is_idle), having_more = subgroupBallot(has_more);
    bool gives = has_more && subgroupBallotBitExtract(idle, partner),
         takes = is_idle && subgroupBallotBitExtract(having_more, partner);
    if (!subgroupAny(takes)) return;
    uint given = BVH_NONE, from = takes ? partner : gl_SubgroupInvocationID;
    if (gives) given = traversal_stack[--it.depth];
    given = subgroupShuffle(given, from);
    if (takes) it.visit = given;
    owner = subgroupShuffle(owner, from);
    if (takes_any_hit) it.kind = clamp(subgroupShuffle(it.kind, from), RAY_SHADOW, RAY_SIGHT);
    it.seed = subgroupShuffle(it.seed, from);
    it.origin = subgroupShuffle(it.origin, from);
    it.direction = subgroupShuffle(it.direction, from);
    it.inverse = subgroupShuffle(it.inverse, from);
    it.hit.distance = subgroupShuffle(it.hit.distance, from);
}

// Tells each ray's owner of its new hits, and all the threads that have parts of it.
void share_hits(inout traversal it, uint owner, bool takes_any_hit, inout ray_hit own) {
    for (uvec4 finders = subgroupBallot(it.hit.triangle != BVH_NONE); finders.xy != uvec2(0);) {
        uint finder = take_first(finders), whose = subgroupShuffle(owner, finder);
        ray_hit found = ray_hit(subgroupShuffle(it.hit.triangle, finder),
                                subgroupShuffle(it.hit.distance, finder),
                                subgroupShuffle(it.hit.weights, finder));
        if (takes_any_hit) found = ray_hit(0, 0, vec2(0));
        if (whose == owner && takes_any_hit) it.visit = BVH_NONE, it.depth = 0;
        if (whose == owner) it.hit.distance = min(it.hit.distance, found.distance);
        if (whose == gl_SubgroupInvocationID && found.distance < own.distance) own = found;
    }
    it.hit.triangle = BVH_NONE;
}

// As trace_ray, but if any hit will do it tells only whether there is one. The threads that call it
// together must all take any hit, or all want the nearest of one kind.
ray_hit trace_ray_together(uint kind, vec3 origin, vec3 direction, float reach, uint seed) {
    traversal it = start_traversal(kind, origin, direction, reach, seed);
    bool takes_any_hit = kind >= RAY_SHADOW;
    while (uses(FEATURE_ON_CPU)
               ? it.visit != BVH_NONE
               : 2 * subgroupBallotBitCount(subgroupBallot(it.visit != BVH_NONE)) > gl_SubgroupSize)
        if (uses(FEATURE_ON_CPU) || it.visit != BVH_NONE) visit_node(it, takes_any_hit);
    ray_hit own = it.hit;
    it.hit.triangle = BVH_NONE;
    for (uint owner = gl_SubgroupInvocationID, apart = 1;
         !uses(FEATURE_ON_CPU) && subgroupAny(it.visit != BVH_NONE);
         apart = 2 * apart < gl_SubgroupSize ? 2 * apart : 1) {
        steal_visit(it, owner, gl_SubgroupInvocationID ^ apart, takes_any_hit);
        if (it.visit != BVH_NONE) visit_node(it, takes_any_hit);
        share_hits(it, owner, takes_any_hit, own);
    }
    return own;
}

#endif
