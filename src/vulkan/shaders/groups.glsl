// Working as a group, and appending to lists. Define GROUP_SIZE first.
layout(local_size_x = GROUP_SIZE) in;

// See pipelines_dispatch_rows.
uint group_row() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.z + gl_WorkGroupID.z;
}

uint group_index() {
    return group_row() * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

// Numbered by subgroup, which Vulkan does not promise of gl_LocalInvocationIndex.
uint index_in_group() {
    return gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;
}

uint thread_index() {
    return group_index() * GROUP_SIZE + index_in_group();
}

// This thread's pixel under frame_run_pixels. In a tile, eight by four pixels stay together.
ivec2 thread_pixel() {
    uint i = index_in_group();
    if (uses(FEATURE_ON_CPU)) return ivec2(gl_WorkGroupID.x * LARGE_GROUP + i, group_row());
    uvec2 within = uvec2((i & 7) | (i >> 2 & 8), (i >> 3 & 3) | (i >> 4 & 12));
    return ivec2(uvec2(gl_WorkGroupID.x, group_row()) * TILE_SIZE + within);
}

// Widens the range of depths that shadows must cover.
void report_receivers(uint nearest, uint farthest) {
    nearest = subgroupMax(nearest), farthest = subgroupMin(farthest);
    if (!subgroupElect()) return;
    if (nearest > counts.nearest_receiver) atomicMax(counts.nearest_receiver, nearest);
    if (farthest < counts.farthest_receiver) atomicMin(counts.farthest_receiver, farthest);
}

shared uint subgroup_sums[GROUP_SIZE / 4];

// The sum of `value` over the threads before this one. The whole group must call it.
uint group_prefix_sum(uint value, out uint total) {
    uint through = subgroupInclusiveAdd(value);
    barrier();
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1) subgroup_sums[gl_SubgroupID] = through;
    barrier();
    uint before = through - value;
    total = 0;
    for (uint i = 0; i < gl_NumSubgroups; i++) {
        before += i < gl_SubgroupID ? subgroup_sums[i] : 0;
        total += subgroup_sums[i];
    }
    return before;
}

shared uint agreed;

// The least `value` in the group. The whole group must call it.
uint group_min(uint value) {
    barrier();
    if (index_in_group() == 0) agreed = ~0u;
    barrier();
    value = subgroupMin(value);
    if (subgroupElect()) atomicMin(agreed, value);
    barrier();
    return agreed;
}

// The bits that any thread has. The whole group must call it.
uint group_or(uint bits) {
    barrier();
    if (index_in_group() == 0) agreed = 0;
    barrier();
    bits = subgroupOr(bits);
    if (subgroupElect()) atomicOr(agreed, bits);
    barrier();
    return agreed;
}

// Lists are numbered as they lie in gpu_counters. Add the phase to those that have two.
const uint DEFERRED_OBJECTS = 0, DEFERRED_MESHLETS = 1, EXPANSIONS = 2, DRAWS = 4;
const uint LARGE_TRIANGLES = 6, BLENDED_MESHLETS = 8, EXACT_POSES = 9;

#define list_at(list) gpu_list_array(frame.counters).at[list]

uint list_count(uint list) {
    return unpackUint2x32(list_at(list).tally).x;
}

uint list_work(uint list) {
    return unpackUint2x32(list_at(list).tally).y;
}

// Appends an entry for each active thread, and returns its index and the work that comes before it.
// One atomic hands out both, so work rises along the list and a reader can search by it.
uvec2 list_append(uint list, uint work) {
    uvec4 callers = subgroupBallot(true);
    uvec2 added = uvec2(subgroupBallotBitCount(callers), subgroupAdd(work)), before;
    if (subgroupElect())
        before = unpackUint2x32(atomicAdd(list_at(list).tally, packUint2x32(added)));
    return subgroupBroadcastFirst(before) +
           uvec2(subgroupBallotExclusiveBitCount(callers), subgroupExclusiveAdd(work));
}

// Tells the list's reader that it needs `after` groups, where the entries before needed `before`.
void list_grow_dispatch(uint list, uint before, uint after) {
    uint rows = min(divide_up(after, GROUPS_IN_ROW), 65535);
    if (rows > divide_up(before, GROUPS_IN_ROW)) atomicMax(list_at(list).groups[1], rows);
}

// For a list that is read with a thread for each unit of work, in small groups.
uvec2 list_append_for_threads(uint list, uint work) {
    uvec2 at = list_append(list, work);
    list_grow_dispatch(list, divide_up(at.y, SMALL_GROUP), divide_up(at.y + work, SMALL_GROUP));
    return at;
}

// Finds the last of `count` entries whose `start`, an expression in `probe`, is at most `work`.
#define SEARCH_LIST(found, count, work, start)                                                     \
    found = 0;                                                                                     \
    for (uint stride = 1u << findMSB(count); stride > 0; stride >>= 1) {                           \
        uint probe = found + stride;                                                               \
        if (probe < (count) && (start) <= (work)) found = probe;                                   \
    }
