/* Moving objects, one at a time or by the million. */
#include "base/system.h"
#include "scene/state.h"

#include <float.h>

enum { STORE_GRAIN = 16384 };

typedef struct batch {
    object_store *objects;
    const dio_object *ids;
    dio_transforms transforms;
} batch;

void object_move(object_store *objects, uint32_t index, const pose *local) {
    object_store_pose(objects, index, local);
    index_set_add(&objects->moved, index);
    if (index_set_has(&objects->parents, index)) object_forget_world(objects, index);
}

pose pose_of_entry(pose shared, const dio_transforms *transforms, size_t i) {
    if (!transforms) return shared;
    if (transforms->positions) shared.position = transforms->positions[i];
    if (transforms->rotations) shared.rotation = transforms->rotations[i];
    if (transforms->scales) shared.scale = transforms->scales[i];
    return shared;
}

static bool ids_are_live(const pool *objects, const dio_object *ids, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!POOL_HAS(objects, ids[i])) return false;
    return true;
}

static bool entries_are_good(const void *context, size_t begin, size_t end) {
    const batch *work = context;
    const dio_transforms *given = &work->transforms;
    size_t count = end - begin;
    return (!work->ids || ids_are_live(&work->objects->ids, work->ids + begin, count)) &&
           (!given->positions || points_are_finite(given->positions + begin, count)) &&
           (!given->rotations ||
            floats_within(given->rotations + begin, count * sizeof(dio_quat), FLT_MAX)) &&
           (!given->scales ||
            floats_within(given->scales + begin, count * sizeof(dio_vec3), MAX_SCALE));
}

bool check_entries(dio_scene *scene, size_t count, const dio_object *ids,
                   const dio_transforms *transforms) {
    if (!ids && !transforms) return true;
    batch work = {&scene->objects, ids, transforms ? *transforms : (dio_transforms){0}};
    size_t fault = first_fault(&scene->workers, count, entries_are_good, &work);
    if (fault == count) return true;
    const subject *about = &(subject){scene, "objects", .part = "entry", .position = fault};
    pose local = pose_of_entry((pose){0}, transforms, fault);
    return (!ids || CHECK_ID(about, &scene->objects.ids, ids[fault])) && check_pose(about, &local);
}

bool check_objects(dio_scene *scene, size_t count, const dio_object *ids,
                   const dio_transforms *transforms) {
    const subject *about = &(subject){scene, "objects"};
    return scene && (count == 0 || CHECK_GIVEN(about, ids, "the array of ids")) &&
           check_entries(scene, count, ids, transforms);
}

/* Marks a word of neighbours at a time. True if the ids are sure to hold no repeats: either they
 * rise, or none was marked already. */
static bool mark_moved(object_store *objects, size_t count, const dio_object *ids) {
    uint64_t repeats = 0;
    uint32_t previous = 0;
    bool rising = true;
    for (size_t i = 0; i < count;) {
        size_t word = ids[i].index / WORD_BITS;
        uint64_t bits = 0;
        for (; i < count && ids[i].index / WORD_BITS == word; previous = ids[i++].index) {
            repeats |= bits & bit_of(ids[i].index);
            bits |= bit_of(ids[i].index);
            rising &= ids[i].index > previous;
        }
        repeats |= bits & objects->moved.words[word];
        index_set_add_word(&objects->moved, word, bits);
        for (bits &= objects->parents.words[word]; bits; bits &= bits - 1)
            object_forget_world(objects, lowest_index(word, bits));
    }
    return rising || !repeats;
}

static void store_entries(void *context, size_t begin, size_t end) {
    const batch *work = context;
    const dio_object *ids = work->ids;
    dio_transforms given = work->transforms;
    dio_point *positions = work->objects->positions;
    dio_quat *rotations = work->objects->rotations;
    dio_vec3 *scales = work->objects->scales;
    for (size_t i = begin; i < end; i++) {
        uint32_t index = ids[i].index;
        if (given.positions) positions[index] = given.positions[i];
        if (given.rotations) rotations[index] = given.rotations[i];
        if (given.scales) scales[index] = given.scales[i];
    }
}

bool dio_objects_move(dio_scene *scene, size_t count, const dio_object *objects,
                      const dio_transforms *transforms) {
    if (!check_objects(scene, count, objects, transforms)) return false;
    if (!transforms || !(transforms->positions || transforms->rotations || transforms->scales))
        return true;
    /* The last entry for an object wins, so repeats are stored in order on one thread. */
    bool distinct = mark_moved(&scene->objects, count, objects);
    crew_run(&scene->workers, count, distinct ? STORE_GRAIN : count, store_entries,
             &(batch){&scene->objects, objects, *transforms});
    return true;
}

static bool move_one(dio_scene *scene, dio_object object, const dio_transforms *change) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    pose local = pose_of_entry(object_pose(&scene->objects, object.index), change, 0);
    if (!entries_are_good(&(batch){.transforms = *change}, 0, 1)) {
        subject about = about_object(scene, object.index);
        return check_pose(&about, &local);
    }
    object_move(&scene->objects, object.index, &local);
    return true;
}

bool dio_object_set_position(dio_scene *scene, dio_object object, dio_point position) {
    return move_one(scene, object, &(dio_transforms){.positions = &position});
}

bool dio_object_set_rotation(dio_scene *scene, dio_object object, dio_quat rotation) {
    return move_one(scene, object, &(dio_transforms){.rotations = &rotation});
}

bool dio_object_set_scale(dio_scene *scene, dio_object object, dio_vec3 scale) {
    return move_one(scene, object, &(dio_transforms){.scales = &scale});
}
