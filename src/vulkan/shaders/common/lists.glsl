// Appending to the lists in gpu_counters, and sizing the indirect dispatches that read them.
#ifndef COMMON_LISTS_GLSL
#define COMMON_LISTS_GLSL

#include "common/prelude.glsl"
#include "common/list_sizes.glsl"
#include "common/math.glsl"

// Appends an entry for each active thread, and returns its index and the work that comes before it.
// One atomic hands out both, so work rises along the list and a reader can search by it.
uvec2 list_append(gpu_list_array list, uint work) {
    uvec4 callers = subgroupBallot(true);
    uvec2 added = uvec2(subgroupBallotBitCount(callers), subgroupAdd(work)), before = uvec2(0);
    if (subgroupElect())
        before = unpackUint2x32(atomicAdd(list.at[0].packed_count, packUint2x32(added)));
    return subgroupBroadcastFirst(before) +
           uvec2(subgroupBallotExclusiveBitCount(callers), subgroupExclusiveAdd(work));
}

gpu_list_array nth_list(uint64_t lists, uint number) {
    return gpu_list_array(lists + 32 * number);
}

uvec2 list_append(uint list, uint work) {
    return list_append(nth_list(uint64_t(view.counters), list), work);
}

// Views that are drawn together share one dispatch, as large as any needs. The first holds its
// size.
#define dispatches frame.first_view.counters

// Tells the list's reader that it needs `after` groups, where the entries before needed `before`.
void list_grow_dispatch(gpu_list_array list, uint before, uint after) {
    uvec2 rows =
        uvec2(before, after) + (1u << frame.dispatch_row_bits) - 1 >> frame.dispatch_row_bits;
    if (rows.y > rows.x && (!IS_ONE_OF_MANY || rows.y > list.at[0].groups[1]))
        atomicMax(list.at[0].groups[1], min(rows.y, 65535));
}

void list_grow_dispatch(uint list, uint before, uint after) {
    list_grow_dispatch(nth_list(uint64_t(dispatches), list), before, after);
}

// The entries, and the work.
uvec2 list_totals(gpu_list_array list) {
    return unpackUint2x32(list.at[0].packed_count);
}

// For a list that is read with a thread for each unit of work, in small groups.
uvec2 list_append_for_threads(uint list, uint work) {
    uvec2 at = list_append(list, work);
    list_grow_dispatch(list, divide_up(at.y, SMALL_GROUP), divide_up(at.y + work, SMALL_GROUP));
    return at;
}

#endif
