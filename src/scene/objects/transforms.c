/* Moving objects, one at a time or by the million. */
#include "base/parallel.h"
#include "scene/state.h"

enum { STORE_GRAIN = 2048 };

typedef struct batch {
    object_store *objects;
    size_t count;
    const dio_object *ids;
    dio_transform_arrays transforms;
} batch;

static inline void mark_moved(object_store *objects, uint32_t index) {
    index_set_add(&objects->moved, index);
    if (index_set_has(&objects->parents, index)) object_forget_world(objects, index);
}

void object_move(object_store *objects, uint32_t index, const pose *local) {
    object_store_pose(objects, index, local);
    mark_moved(objects, index);
}

static size_t word_of(const batch *work, size_t entry) {
    return work->ids[entry].index / WORD_BITS;
}

static void store_entries(void *context, size_t begin, size_t end) {
    const batch *work = context;
    const dio_object *ids = work->ids;
    dio_transform_arrays given = work->transforms;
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

static void store_neighbours(const batch *work, size_t begin, size_t count) {
    const dio_transform_arrays *given = &work->transforms;
    object_store *objects = work->objects;
    uint32_t first = work->ids[begin].index;
    if (given->positions)
        memcpy(&objects->positions[first], &given->positions[begin], count * sizeof(dio_point));
    if (given->rotations)
        memcpy(&objects->rotations[first], &given->rotations[begin], count * sizeof(dio_quat));
    if (given->scales)
        memcpy(&objects->scales[first], &given->scales[begin], count * sizeof(dio_vec3));
}

/* For rising ids. A word of the set belongs to the range that holds its first entry. */
static void mark_and_store(void *context, size_t begin, size_t end) {
    const batch *work = context;
    const dio_object *ids = work->ids;
    size_t i = begin;
    while (i > 0 && i < end && word_of(work, i) == word_of(work, i - 1)) i++;
    while (i < end) {
        size_t word = word_of(work, i);
        uint64_t bits = 0;
        if (i + WORD_BITS <= work->count && word_of(work, i + WORD_BITS - 1) == word)
            bits = UINT64_MAX, i += WORD_BITS;
        for (; i < work->count && word_of(work, i) == word; i++) bits |= bit_of(ids[i].index);
        work->objects->moved.words[word] |= bits;
    }
    if (ids[end - 1].index - ids[begin].index == end - 1 - begin)
        store_neighbours(work, begin, end - begin);
    else
        store_entries(context, begin, end);
}

static void move_rising(batch *work) {
    object_store *objects = work->objects;
    parallel_for_fine(work->count, STORE_GRAIN, mark_and_store, work);
    index_set_summarise(&objects->moved, work->ids[0].index, work->ids[work->count - 1].index);
    for (size_t i = 0; objects->branches.known_count > 0 && i < work->count; i++)
        if (index_set_has(&objects->parents, work->ids[i].index))
            object_forget_world(objects, work->ids[i].index);
}

/* The last entry for an object wins, so what may hold repeats is stored in order on one thread. */
static void move_in_any_order(batch *work) {
    bool repeats = false;
    for (size_t i = 0; i < work->count; i++) {
        repeats |= index_set_has(&work->objects->moved, work->ids[i].index);
        mark_moved(work->objects, work->ids[i].index);
    }
    parallel_for_fine(work->count, repeats ? work->count : STORE_GRAIN, store_entries, work);
}

bool dio_object_move_many(dio_scene *scene, size_t count, const dio_object *objects,
                          const dio_transform_arrays *transforms) {
    object_entries given = {count, objects, transforms ? *transforms : (dio_transform_arrays){0}};
    if (!check_ids_given(scene, count, objects) || !check_entries(scene, &given)) return false;
    const dio_transform_arrays *parts = &given.transforms;
    if (count == 0 || !(parts->positions || parts->rotations || parts->scales)) return true;
    batch work = {&scene->objects, count, objects, *parts};
    /* Mending the set's summary must not cost more than the entries do. */
    bool close = (objects[count - 1].index - objects[0].index) / WORD_BITS < count;
    if (count > WORD_BITS && close && given.rising)
        move_rising(&work);
    else
        move_in_any_order(&work);
    return true;
}

static ALWAYS_INLINE bool check_move(dio_scene *scene, dio_object object, pose parts) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    subject about = about_object(scene, object.index);
    return check_pose(&about, &parts);
}

bool dio_object_set_position(dio_scene *scene, dio_object object, dio_point position) {
    if (!check_move(scene, object, (pose){.position = position})) return false;
    scene->objects.positions[object.index] = position;
    mark_moved(&scene->objects, object.index);
    return true;
}

bool dio_object_set_rotation(dio_scene *scene, dio_object object, dio_quat rotation) {
    dio_quat turn = quat_argument(&rotation);
    if (!check_move(scene, object, (pose){.rotation = turn})) return false;
    scene->objects.rotations[object.index] = turn;
    mark_moved(&scene->objects, object.index);
    return true;
}

bool dio_object_set_scale(dio_scene *scene, dio_object object, dio_vec3 scale) {
    if (!check_move(scene, object, (pose){.scale = scale})) return false;
    scene->objects.scales[object.index] = scale;
    mark_moved(&scene->objects, object.index);
    return true;
}
