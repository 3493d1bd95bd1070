#include "scene/debug/persistent_shapes.h"
#include "scene/state.h"

#include <diorama/debug.h>
#include <diorama/memory.h>

bool persistent_init(persistent_store *store) {
    group_store *groups = &store->groups;
    pool_layout shape_layout = {
        "debug shape",
        DIO_MAX_DEBUG_SHAPES,
        {POOL_COLUMN(store->items), POOL_COLUMN(store->siblings), POOL_COLUMN(store->by_look.links),
         POOL_COLUMN(store->ends.entries), POOL_COLUMN(store->ends.places)},
        {&store->starting, &store->running},
    };
    pool_layout group_layout = {"debug group", .columns = {POOL_COLUMN(groups->items),
                                                           POOL_COLUMN(groups->by_number.links)}};
    store->latest_tick = -INFINITY;
    return pool_init(&store->ids, &shape_layout) && pool_init(&groups->ids, &group_layout);
}

void persistent_free(persistent_store *store) {
    dio_free(store->by_look.buckets);
    dio_free(store->groups.by_number.buckets);
    pool_free(&store->ids);
    pool_free(&store->groups.ids);
}

static bool check_lookup_room(const subject *about, pool *ids, lookup *table, size_t count) {
    return check_room(about, ids, count) &&
           (lookup_reserve(table, ids->live_count + count) || REFUSE_MEMORY(about));
}

bool persistent_reserve(const subject *about, persistent_store *store, size_t count,
                        size_t group_count) {
    return check_lookup_room(about, &store->ids, &store->by_look, count) &&
           check_lookup_room(about, &store->groups.ids, &store->groups.by_number, group_count);
}

static uint32_t find_group(const group_store *groups, uint32_t number) {
    uint32_t hash = lookup_hash(&number, sizeof number), index = 0;
    do index = lookup_next(&groups->by_number, hash, index);
    while (index && groups->items[index].number != number);
    return index;
}

static uint32_t find_or_add_group(group_store *groups, uint32_t number) {
    uint32_t index = find_group(groups, number);
    if (index) return index;
    index = pool_take(&groups->ids);
    groups->items[index] = (shape_group){number};
    lookup_add(&groups->by_number, index, lookup_hash(&number, sizeof number));
    return index;
}

static void leave_group(persistent_store *store, uint32_t index, uint32_t group) {
    group_store *groups = &store->groups;
    siblings_remove(store->siblings, &groups->items[group].first_member, index);
    if (groups->items[group].first_member) return;
    lookup_remove(&groups->by_number, group);
    pool_remove(&groups->ids, group);
}

static bool is_same(const persistent_shape *stored, const dio_packet_shape *shape, uint32_t group) {
    const void *stored_bytes = &stored->shape, *bytes = shape; /* the record has no padding */
    return stored->group == group && memcmp(stored_bytes, bytes, sizeof *shape) == 0;
}

static uint32_t find_or_add_shape(persistent_store *store, const dio_packet_shape *shape,
                                  uint32_t group) {
    uint32_t hash = lookup_hash(shape, sizeof *shape) + group;
    for (uint32_t index = 0; (index = lookup_next(&store->by_look, hash, index));)
        if (is_same(&store->items[index], shape, group)) return index;

    uint32_t index = pool_take(&store->ids);
    store->items[index] = (persistent_shape){*shape, -INFINITY, 0, -INFINITY, group};
    lookup_add(&store->by_look, index, hash);
    if (group) siblings_append(store->siblings, &store->groups.items[group].first_member, index);
    index_set_add(&store->ids.changed, index);
    return index;
}

static void stop_timing(persistent_store *store, uint32_t index) {
    if (index_set_has(&store->running, index)) heap_remove(&store->ends, index);
    index_set_remove(&store->running, index);
    index_set_remove(&store->starting, index);
}

void persistent_add(persistent_store *store, const dio_packet_shape *shape, const lifetime *life) {
    uint32_t group = life->group ? find_or_add_group(&store->groups, life->group) : 0;
    uint32_t index = find_or_add_shape(store, shape, group);
    persistent_shape *stored = &store->items[index];
    bool ticked = !isnan(life->tick);
    stored->repeats |= ticked || index_set_has(&store->running, index);
    stop_timing(store, index);
    if (life->duration == 0) stored->end = INFINITY;
    if (stored->end == INFINITY) return;
    index_set_add(&store->starting, index);
    stored->duration = MAX(stored->duration, life->duration);
    stored->tick_end = ticked ? MAX(stored->tick_end, life->tick + life->duration) : INFINITY;
    if (ticked) store->latest_tick = MAX(store->latest_tick, life->tick);
}

static void remove_shape(persistent_store *store, uint32_t index) {
    stop_timing(store, index);
    lookup_remove(&store->by_look, index);
    if (store->items[index].group) leave_group(store, index, store->items[index].group);
    pool_remove(&store->ids, index);
    index_set_add(&store->ids.changed, index);
}

void persistent_clear(persistent_store *store, uint32_t group_number) {
    if (group_number == 0) {
        FOR_EACH_IN(index, &store->ids.taken) remove_shape(store, index);
        return;
    }
    const shape_group *group = &store->groups.items[find_group(&store->groups, group_number)];
    while (group->first_member) remove_shape(store, group->first_member);
}

static double age_of(const persistent_store *store) {
    return store->time + store->rewound;
}

/* How far apart two ages may be that a program meant to be the same. */
static double rounding_at(double age) {
    return 1e-6 + 4 * DBL_EPSILON * fabs(age);
}

/* A shape that repeats outlasts its end by the rounding, in case its tick comes a hair late. When
 * that tick has come, the cutoff takes the allowance back, so there is neither gap nor overlap. */
void persistent_expire(persistent_store *store, double time) {
    store->backward = time < store->time;
    if (store->backward) store->rewound += 2 * (store->time - time);
    if (store->ids.live_count == 0) store->rewound = 0;
    store->time = time;
    double age = age_of(store), tick_age = MIN(store->latest_tick, time) + store->rewound;
    double cutoff = MAX(age, tick_age + 2 * rounding_at(age));
    for (uint32_t index; (index = heap_top_within(&store->ends, cutoff));)
        remove_shape(store, index);
}

/* A tick from before the clock was turned back does not lengthen a shape's life. */
static double time_left(const persistent_store *store, const persistent_shape *stored) {
    double left = stored->tick_end - store->time;
    return store->backward || stored->tick_end == INFINITY ? MIN(left, stored->duration) : left;
}

void persistent_start(persistent_store *store) {
    double age = age_of(store), rounding = rounding_at(age);
    FOR_EACH_IN(index, &store->starting) {
        persistent_shape *stored = &store->items[index];
        stored->end = fmax(stored->end, age + time_left(store, stored));
        stored->duration = 0;
        stored->tick_end = -INFINITY;
        heap_add(&store->ends, index, stored->end + (stored->repeats ? rounding : -rounding));
    }
    index_set_move_to(&store->starting, &store->running);
    store->latest_tick = -INFINITY;
}

static void write_shapes(void *context, const uint32_t *indices, size_t count, size_t rank) {
    const section_work *work = context;
    const persistent_store *store = work->store;
    dio_packet_shape *records = (dio_packet_shape *)work->records + rank;
    for (size_t i = 0; i < count; i++) {
        bool present = index_set_has(&store->ids.taken, indices[i]);
        records[i] = present ? store->items[indices[i]].shape : (dio_packet_shape){0};
        records[i].index = indices[i];
    }
}

dio_section lasting_shapes_write(dio_scene *scene, packet_writer *writer) {
    persistent_store *store = &scene->persistent;
    return packet_write_set(writer, packet_indices(writer, &store->ids), sizeof(dio_packet_shape),
                            write_shapes, store);
}
