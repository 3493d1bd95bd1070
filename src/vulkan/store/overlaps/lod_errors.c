/* Turns the pairs of layers into what LOD selection reads: a overlap_error for each level and
 * group of their meshes, and the objects that it counts for. */
#include "vulkan/store/overlaps/overlaps.h"

#include <diorama/memory.h>

#include <stdlib.h>

enum { PACKETS_BETWEEN_SWEEPS = 64 };

bool overlaps_mark_stale(store *scene, uint32_t mesh) {
    mesh_overlaps *own = &scene->overlaps->meshes.items[mesh];
    if (!own->is_stale && !ARRAY_PUSH(&scene->overlaps->stale_meshes, mesh)) return false;
    own->is_stale = true;
    return true;
}

/* The contacts that one overlap gives one mesh. */
typedef struct mesh_contacts {
    uint32_t mesh; /* first, as the key */
    const contact_list *contacts;
} mesh_contacts;

typedef ARRAY(mesh_contacts) gathered;

static int compare_meshes(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static bool gather_overlap(const store *scene, overlap *found, gathered *out) {
    if (!found || found->gathered_at == scene->overlaps->watched.clock) return true;
    found->gathered_at = scene->overlaps->watched.clock;
    for (int side = 0; side < 2; side++) {
        mesh_contacts part = {found->key.meshes[side], &found->contacts[side]};
        if (scene->overlaps->meshes.items[part.mesh].is_stale && !ARRAY_PUSH(out, part))
            return false;
    }
    return true;
}

static bool has_unwatched_users(const store *scene, uint32_t mesh) {
    return scene->meshes.items[mesh].users > scene->overlaps->meshes.items[mesh].watched_users;
}

static bool mark_layered_object(store *scene, const overlap_pair *pair, size_t side) {
    overlap_search *known = scene->overlaps;
    const uint32_t object = pair->objects[side], *meshes = pair->found->key.meshes;
    if (!ARRAY_EXTEND(&known->object_bits, object / 32 + 1)) return false;
    known->object_bits.items[object / 32] |= 1u << object % 32;
    known->meshes.items[meshes[side]].has_unwatched_pairs |=
        has_unwatched_users(scene, meshes[0]) || has_unwatched_users(scene, meshes[1]);
    return true;
}

/* Lists the stale meshes' contacts by mesh, and finds again which objects are in pairs. */
static bool gather(store *scene, gathered *out) {
    overlap_search *known = scene->overlaps;
    known->object_bits.count = 0;
    for (size_t i = 0; i < known->stale_meshes.count; i++) {
        mesh_overlaps *own = &scene->overlaps->meshes.items[known->stale_meshes.items[i]];
        own->has_unwatched_pairs = false;
        if (!gather_overlap(scene, own->within, out)) return false;
    }
    for (size_t i = 0; i < 2 * known->pairs.count; i++) {
        const overlap_pair *pair = &known->pairs.items[i / 2];
        if (!gather_overlap(scene, pair->found, out) || !mark_layered_object(scene, pair, i % 2))
            return false;
    }
    if (out->count > 0) qsort(out->items, out->count, sizeof *out->items, compare_meshes);
    return true;
}

static bool join_contacts(const gathered *all, size_t *next, uint32_t mesh, contact_list *out) {
    out->count = 0;
    for (; *next < all->count && all->items[*next].mesh == mesh; ++*next) {
        const contact_list *part = all->items[*next].contacts;
        for (size_t i = 0; i < part->count; i++)
            if (!ARRAY_PUSH(out, part->items[i])) return false;
    }
    return true;
}

static bool is_raised(float error, float overlap_error) {
    return overlap_error > error;
}

/* Of the coarsest LOD that needs no care for layers: how large its triangles are, and how many. */
static void measure_kept_level(stored_mesh *mesh, const geometry *shape) {
    const gpu_level *levels = shape->levels.items;
    size_t raised = 1, split_groups = 0;
    while (raised < shape->levels.count &&
           !is_raised(levels[raised].error, levels[raised].overlap_error))
        raised++;
    mesh->record.kept_meshlets = 0;
    if (raised == shape->levels.count) return;

    uint32_t meshlets = levels[raised].first_meshlet - levels[raised - 1].first_meshlet;
    double area = mesh->geometry->index.area;
    mesh->record.kept_edge = (float)sqrt(2 * area / MESHLET_TRIANGLES / meshlets);
    for (size_t g = 0; g < shape->groups.count; g++)
        split_groups +=
            is_raised(shape->groups.items[g].error, shape->groups.items[g].overlap_error);
    bool is_rigid = mesh->record.influence_sets + mesh->record.target_count == 0;
    if (split_groups > 0 && is_rigid)
        meshlets =
            (uint32_t)MIN(meshlets, split_groups * levels[0].meshlet_count / shape->groups.count);
    mesh->record.kept_meshlets = meshlets;
}

/* The geometry may be shared, so a mesh raises errors in a copy of its levels and groups. */
static geometry with_own_errors(const stored_mesh *mesh) {
    geometry shape = mesh->geometry->shape;
    shape.levels.items = mesh->raised;
    shape.groups.items = (gpu_lod_group *)(mesh->raised + shape.levels.count);
    return shape;
}

static size_t errors_size(const geometry *shape) {
    return shape->levels.count * sizeof(gpu_level) + shape->groups.count * sizeof(gpu_lod_group);
}

static bool reset_overlap_errors(stored_mesh *mesh) {
    const geometry *given = &mesh->geometry->shape;
    if (!mesh->raised && !(mesh->raised = dio_malloc(errors_size(given)))) return false;
    geometry own = with_own_errors(mesh);
    memcpy(own.levels.items, given->levels.items, given->levels.count * sizeof(gpu_level));
    for (size_t g = 0; g < given->groups.count; g++) own.groups.items[g] = given->groups.items[g];
    mesh->record.flags &= ~MESH_ALL_OVERLAP;
    return true;
}

/* Where either side of a pair has users that are not watched, any of them may be in such a pair. */
static bool is_all_layered(const store *scene, const stored_mesh *mesh) {
    const mesh_overlaps *own = overlaps_of(scene, mesh);
    return (own->within && own->within->contacts[0].count > 0) || own->has_unwatched_pairs;
}

static bool set_overlap_errors(store *scene, stored_mesh *mesh, contact_list *contacts) {
    gpu_mesh *record = &mesh->record;
    mesh_overlaps *own = overlaps_of(scene, mesh);
    own->is_stale = false;
    own->lost_its_sample &= record->flags & MESH_ALL_OVERLAP && mesh->users > own->watched_users;
    if (record->level_count < 2 || (record->kept_meshlets == 0 && contacts->count == 0))
        return true;
    if ((!own->lost_its_sample || !mesh->raised) && !reset_overlap_errors(mesh))
        return device_out_of_memory(store_gpu(scene));
    record->flags |= flag_if(is_all_layered(scene, mesh), MESH_ALL_OVERLAP);
    geometry shape = with_own_errors(mesh);
    if (!contacts_raise_overlap_errors(contacts, &shape))
        return device_out_of_memory(store_gpu(scene));
    measure_kept_level(mesh, &shape);
    scene->has_overlaps |= record->kept_meshlets > 0;
    queue *work = scene->shaders->work;
    return queue_fit(work, &mesh->raised_copy, errors_size(&shape)) &&
           queue_upload(work, &mesh->raised_copy, 0, mesh->raised, errors_size(&shape));
}

static bool update_stale_meshes(store *scene) {
    overlap_search *known = scene->overlaps;
    gathered all = {0};
    contact_list contacts = {0};
    qsort(known->stale_meshes.items, known->stale_meshes.count, sizeof(uint32_t), compare_meshes);
    bool ok = gather(scene, &all) || device_out_of_memory(store_gpu(scene));
    for (size_t i = 0, next = 0; ok && i < known->stale_meshes.count; i++) {
        uint32_t mesh = known->stale_meshes.items[i];
        ok = join_contacts(&all, &next, mesh, &contacts)
                 ? set_overlap_errors(scene, &scene->meshes.items[mesh], &contacts)
                 : device_out_of_memory(store_gpu(scene));
    }
    dio_free(all.items);
    dio_free(contacts.items);
    return ok;
}

static bool upload_object_bits(store *scene) {
    overlap_search *known = scene->overlaps;
    size_t size = known->object_bits.count * sizeof(uint32_t);
    queue *work = scene->shaders->work;
    scene->overlapping_words = (uint32_t)known->object_bits.count;
    return size == 0 ||
           (queue_fit(work, &scene->overlapping_objects, size) &&
            queue_upload(work, &scene->overlapping_objects, 0, known->object_bits.items, size));
}

static bool publish(store *scene) {
    overlap_search *known = scene->overlaps;
    if (known->stale_meshes.count == 0) return true;
    queue_barrier(scene->shaders->work);
    scene->changes++;
    bool ok = update_stale_meshes(scene) && upload_object_bits(scene) &&
              store_mesh_records(scene, known->stale_meshes.items, known->stale_meshes.count);
    known->stale_meshes.count = 0;
    return ok;
}

/* Pairs of objects that never rest are looked at now and then, in case they have parted. */
static bool update(store *scene, bool all) {
    overlap_search *known = scene->overlaps;
    watchlist *list = &known->watched;
    bool any_due = watchlist_mark_due(scene, all) + known->new_shapes.count > 0;
    bool may_have_parted =
        known->pairs.count > 0 && (list->lost_objects || list->clock % PACKETS_BETWEEN_SWEEPS == 0);
    list->lost_objects = false;
    if ((any_due || may_have_parted) && !overlaps_find_pairs(scene, all))
        return device_out_of_memory(store_gpu(scene));
    return known->running || publish(scene);
}

static bool any_waiting(const store *scene) {
    return scene->overlaps && scene->overlaps->watched.waiting_count > 0;
}

bool store_is_searching(const store *scene) {
    return scene->overlaps && scene->overlaps->running;
}

/* What has come meanwhile is searched next. */
bool store_collect_overlaps(store *scene, bool wait) {
    if (!store_is_searching(scene) || !(wait || overlaps_continue_search(scene))) return true;
    return (overlaps_end_search(scene, false) || device_out_of_memory(store_gpu(scene))) &&
           publish(scene) && update(scene, wait);
}

bool store_overlaps(store *scene, const dio_packet *packet) {
    size_t changes = packet->meshes.count + packet->objects.count + packet->transforms.count +
                     packet->sockets.count;
    if (!store_is_searching(scene) && (changes > 0 || any_waiting(scene)) && !update(scene, false))
        return false;
    /* New meshes do not wait for the search. */
    const overlap_search *known = scene->overlaps;
    return !store_is_searching(scene) || packet->meshes.count == 0 ||
           store_mesh_records(scene, known->stale_meshes.items, known->stale_meshes.count);
}

bool store_settle_overlaps(store *scene) {
    return store_collect_overlaps(scene, true) && (!any_waiting(scene) || update(scene, true));
}

void store_forget_overlaps(store *scene) {
    overlap_search *known = scene->overlaps;
    if (!known) return;
    if (known->running) overlaps_end_search(scene, true);
    for (size_t m = 0; m < known->meshes.count; m++) overlap_release(known->meshes.items[m].within);
    for (size_t i = 0; i < known->pairs.count; i++) overlap_release(known->pairs.items[i].found);
    for (size_t i = 0; known->cache && i < OVERLAP_CACHE_SIZE; i++)
        overlap_release(known->cache[i]);
    void *arrays[] = {known->pairs.items,       (void *)known->cache, known->stale_meshes.items,
                      known->object_bits.items, known->meshes.items,  known->new_shapes.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) dio_free(arrays[i]);
    queue_retire(scene->shaders->work, &scene->overlapping_objects);
    watchlist_free(&known->watched);
    dio_free(known);
    scene->overlaps = NULL;
    scene->overlapping_words = 0;
    scene->has_overlaps = false;
}
