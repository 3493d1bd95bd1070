// One group takes the finest LOD step that fits, and gives each group of objects its first meshlet
// instance. Instances go in object order whatever is hidden, so depth ties always fall the same
// way.
#ifndef CULLING_INSTANCES_GLSL
#define CULLING_INSTANCES_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"

shared vec4 subgroup_totals[GROUP_SIZE / 4];

// In floats, which cannot overflow. Past the range where they are exact, it errs high.
vec4 total_meshlets(uint first, uint end) {
    vec4 total = vec4(0);
    for (uint i = first; i < end; i++) total += vec4(view.group_instances.at[i]);
    total = subgroupAdd(total);
    if (subgroupElect()) subgroup_totals[gl_SubgroupID] = total;
    barrier();
    total = vec4(0);
    for (uint i = 0; i < gl_NumSubgroups; i++) total += subgroup_totals[i];
    return mix(total, total * 1.0001, greaterThanEqual(total, vec4(1 << 24)));
}

// The whole group must call it.
void assign_instances() {
    uint groups = divide_up(view.objects_seen.count, OBJECT_GROUP(IS_ONE_OF_MANY)),
         share = divide_up(groups, GROUP_SIZE);
    uint first = index_in_group() * share, end = min(first + share, groups);

    vec4 total = total_meshlets(first, end);
    uint lod_step = 0;
    while (lod_step < LOD_STEPS - 1 && total[lod_step] > frame.instance_capacity) lod_step++;
    if (index_in_group() == 0) {
        counts.lod_step = lod_step;
        uint wanted = uint(min(total[0], float(MAX_MESHLET_INSTANCES)));
        if (wanted > frame.report.at[0].instances_wanted)
            atomicMax(frame.report.at[0].instances_wanted, wanted);
    }

    uint own = 0, all;
    for (uint i = first; i < end; i++) own += view.group_instances.at[i][lod_step];
    uint instance = group_prefix_sum(own, all);
    for (uint i = first; i < end; i++) {
        uint count = view.group_instances.at[i][lod_step];
        view.group_instances.at[i].x = instance;
        instance += count;
    }
}

#endif
