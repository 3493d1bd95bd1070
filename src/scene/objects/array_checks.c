/* Checking the ids and transforms of an array call, on all the cores. */
#include "scene/state.h"

#include <stdatomic.h>

typedef struct entry_check {
    const pool *objects;
    const object_entries *given;
    atomic_bool *unordered;
} entry_check;

/* Ids that were made by one call are usually such, and need no look-up each. */
static bool are_live_neighbours(const pool *objects, const dio_object *ids, size_t count) {
    uint32_t first = ids[0].index, faults = 0;
    if (first + count > objects->limit || ids[count - 1].index != first + count - 1) return false;
    const uint32_t *generations = objects->generations + first;
    for (size_t i = 0; i < count; i++)
        faults |= (ids[i].index ^ (first + (uint32_t)i)) | (ids[i].generation ^ generations[i]) |
                  (~ids[i].generation & 1);
    return !faults;
}

static bool ids_are_live(const entry_check *check, size_t begin, size_t end) {
    const dio_object *ids = check->given->ids;
    /* Of neighbours, only the first can be out of order. */
    if (are_live_neighbours(check->objects, ids + begin, end - begin)) end = begin + 1;
    bool rising = true;
    for (size_t i = begin; i < end; i++) {
        if (!POOL_HAS(check->objects, ids[i])) return false;
        rising &= i == 0 || ids[i].index > ids[i - 1].index;
    }
    if (!rising) *check->unordered = true;
    return true;
}

static bool entries_are_good(const void *context, size_t begin, size_t end) {
    const entry_check *check = context;
    const dio_transform_arrays *given = &check->given->transforms;
    size_t count = end - begin;
    return (!check->given->ids || ids_are_live(check, begin, end)) &&
           (!given->positions || points_are_finite(given->positions + begin, count)) &&
           (!given->rotations ||
            floats_within(given->rotations + begin, count * sizeof(dio_quat), FLT_MAX)) &&
           (!given->scales ||
            floats_within(given->scales + begin, count * sizeof(dio_vec3), MAX_SCALE));
}

bool check_entries(dio_scene *scene, object_entries *given) {
    atomic_bool unordered = false;
    entry_check check = {&scene->objects.ids, given, &unordered};
    size_t fault = first_fault(given->count, entries_are_good, &check);
    given->rising = !unordered;
    if (fault == given->count) return true;
    const subject *about = &(subject){scene, "objects", .part = "entry", .position = fault};
    pose local = pose_of_entry((pose){0}, &given->transforms, fault);
    return (!given->ids || CHECK_ID(about, check.objects, given->ids[fault])) &&
           check_pose(about, &local);
}

bool check_transforms(dio_scene *scene, size_t count, const dio_transform_arrays *transforms) {
    return !transforms || check_entries(scene, &(object_entries){count, NULL, *transforms});
}

bool check_ids_given(dio_scene *scene, size_t count, const dio_object *ids) {
    const subject *about = &(subject){scene, "objects"};
    return scene && (count == 0 || CHECK_GIVEN(about, ids, "the array of ids"));
}

bool check_objects(dio_scene *scene, size_t count, const dio_object *ids) {
    return check_ids_given(scene, count, ids) &&
           check_entries(scene, &(object_entries){count, ids});
}
