#include "scene/state.h"

typedef struct carried_store {
    pool *ids;
    tree_node *siblings;
    void (*destroy)(dio_scene *scene, uint32_t index);
    life_span *lives;     /* null for a kind that lasts */
    double *earliest_end; /* none ends before this */
} carried_store;

static carried_store store_of(dio_scene *scene, carried_kind kind) {
    decal_store *decals = &scene->decals;
    emitter_store *emitters = &scene->emitters;
    if (kind == CARRIED_LIGHT)
        return (carried_store){&scene->lights.ids, scene->lights.siblings, light_destroy};
    if (kind == CARRIED_DECAL)
        return (carried_store){&decals->ids, decals->siblings, decal_destroy, decals->lives,
                               &decals->earliest_end};
    return (carried_store){&emitters->ids, emitters->siblings, emitter_destroy, emitters->lives,
                           &emitters->earliest_end};
}

bool carried_prepare_parent(const subject *about, dio_object parent) {
    return dio_is_null(parent) || (CHECK_ID(about, &about->scene->objects.ids, parent) &&
                                   object_edit_extras(about->scene, parent.index));
}

static void note_load(object_store *objects, uint32_t parent) {
    bool carries = false;
    for (carried_kind kind = 0; kind < CARRIED_KINDS; kind++)
        carries |= objects->extras.items[parent].first_carried[kind] != 0;
    index_set_put(&objects->carriers, parent, carries);
    index_set_add(&objects->unsettled, parent);
}

void carried_link(dio_scene *scene, carried_kind kind, uint32_t index, uint32_t parent) {
    carried_store store = store_of(scene, kind);
    index_set_add(&store.ids->changed, index);
    if (!parent) return;
    siblings_append(store.siblings, &scene->objects.extras.items[parent].first_carried[kind],
                    index);
    note_load(&scene->objects, parent);
}

void carried_unlink(dio_scene *scene, carried_kind kind, uint32_t index, uint32_t parent) {
    carried_store store = store_of(scene, kind);
    index_set_add(&store.ids->changed, index);
    if (!parent) return;
    siblings_remove(store.siblings, &scene->objects.extras.items[parent].first_carried[kind],
                    index);
    note_load(&scene->objects, parent);
}

static uint32_t first_carried(const dio_scene *scene, uint32_t object, carried_kind kind) {
    return object_extras_of(&scene->objects, object).first_carried[kind];
}

void carried_mark_changed(dio_scene *scene, uint32_t object) {
    for (carried_kind kind = 0; kind < CARRIED_KINDS; kind++) {
        carried_store store = store_of(scene, kind);
        for (uint32_t at = first_carried(scene, object, kind); at; at = store.siblings[at].next)
            index_set_add(&store.ids->changed, at);
    }
}

void carried_destroy_all(dio_scene *scene, uint32_t object) {
    for (carried_kind kind = 0; kind < CARRIED_KINDS; kind++)
        for (uint32_t index; (index = first_carried(scene, object, kind));)
            store_of(scene, kind).destroy(scene, index);
}

bool carried_place(dio_scene *scene, uint32_t parent, dio_packet_carrier *out) {
    object_store *objects = &scene->objects;
    inherited taken = object_inherited(objects, parent);
    dio_affine world = taken.anchor ? NO_TRANSFORM : object_transform(objects, parent);
    if (!object_is_shown(objects, parent) || !points_are_finite(&world.origin, 1) ||
        !floats_within(world.axes, sizeof world.axes, FLT_MAX))
        return false;
    *out = (dio_packet_carrier){world.origin,
                                {world.axes[0], world.axes[1], world.axes[2]},
                                taken.anchor ? parent : 0,
                                taken.visibility.world,
                                taken.visibility.layers};
    return true;
}

/* Each is in one commit at least. */
static void advance(dio_scene *scene, carried_store store, double time) {
    if (time >= *store.earliest_end) {
        *store.earliest_end = INFINITY;
        FOR_EACH_IN(index, &store.ids->taken) {
            double end = store.lives[index].start + store.lives[index].length;
            if (time >= end)
                store.destroy(scene, index);
            else
                *store.earliest_end = fmin(*store.earliest_end, end);
        }
    }
    FOR_EACH_IN_BOTH(index, &store.ids->changed, &store.ids->taken) {
        life_span *life = &store.lives[index];
        if (isnan(life->start)) life->start = time;
        *store.earliest_end = fmin(*store.earliest_end, life->start + life->length);
    }
}

void carried_advance(dio_scene *scene, double time) {
    advance(scene, store_of(scene, CARRIED_DECAL), time);
    advance(scene, store_of(scene, CARRIED_EMITTER), time);
}
