/* Finds the pairs of watched objects that are layers: by their boxes, then by their surfaces. */
#include "base/parallel.h"
#include "vulkan/store/overlaps/overlaps.h"

#include <diorama/memory.h>

#include <stdatomic.h>

/* This keeps a heap of objects in one place from costing time by the square. */
enum { MOST_NEIGHBOURS = 256 };

enum { OBJECTS_IN_LEAF = 4 };

/* Meshes differ a thousandfold in size, so jobs are as small as is worth while. */
enum { MOST_JOBS = 1024 };

typedef struct object_tree {
    const store *scene;
    const watched_object *objects;
    ARRAY(partition_item) members;
    bvh boxes;
} object_tree;

/* All that measuring needs of an object, or of a lone mesh, so that the store may change meanwhile.
 */
typedef struct surface {
    uint32_t object, serial, mesh, version;
    mesh_geometry *geometry; /* of which it is a user */
    transform world_from_mesh;
} surface;

/* The same surface twice stands for the layers within it. */
typedef struct candidate {
    const surface *sides[2];
    overlap *found;
} candidate;

typedef struct search {
    overlap **cache;
    ARRAY(surface) surfaces;
    ARRAY(candidate) candidates;
    ARRAY(mesh_geometry *) unindexed;
    ARRAY(candidate) unmeasured;
    bool has_streamed; /* among what is new */
    background_task *task;
    work_scope scope;
    atomic_bool out_of_memory, has_ended;
} search;

void overlap_release(overlap *found) {
    if (!found || --found->references > 0) return;
    dio_free(found->contacts[0].items);
    dio_free(found->contacts[1].items);
    dio_free(found);
}

static stored_mesh *mesh_of(const store *scene, const watched_object *one) {
    return &scene->meshes.items[one->record.mesh];
}

/* Boxes. */

static const watched_object *member(const object_tree *tree, size_t i) {
    return &tree->objects[tree->members.items[i].id];
}

static box box_of_member(const void *tree, size_t i) {
    return member(tree, i)->reach;
}

/* A mesh may have been emptied since its object was placed. */
static bool add_member(object_tree *tree, size_t position) {
    box reach = tree->objects[position].reach;
    return reach.low.x > reach.high.x ||
           !mesh_of(tree->scene, &tree->objects[position])->record.level_count ||
           ARRAY_PUSH(&tree->members, ((partition_item){box_center(reach), (uint32_t)position}));
}

static bool build_tree(object_tree *tree) {
    partition(tree->members.items, tree->members.count, OBJECTS_IN_LEAF);
    dio_free(tree->boxes.boxes);
    return bvh_build(tree->members.count, OBJECTS_IN_LEAF, box_of_member, tree, &tree->boxes);
}

/* Leaves in the tree the objects that are due, and the others near them. */
static bool gather_neighbourhood(const watchlist *list, object_tree *tree) {
    for (size_t i = 0; i < list->objects.count; i++)
        if (tree->objects[i].state == WATCH_DUE && !add_member(tree, i)) return false;
    if (tree->members.count == 0) return true;
    if (!build_tree(tree)) return false;
    for (size_t i = 0; i < list->objects.count; i++) {
        if (tree->objects[i].state == WATCH_DUE) continue;
        bvh_query query;
        bvh_query_box(&tree->boxes, tree->objects[i].reach, &query);
        if (bvh_next(&query, &(span){0}) && !add_member(tree, i)) return false;
    }
    return build_tree(tree);
}

static bool are_in_different_worlds(const watched_object *a, const watched_object *b) {
    return a->record.world != 0 && b->record.world != 0 && a->record.world != b->record.world;
}

/* A pair is found from its smaller side, which has the fewer neighbours. */
static bool is_candidate(const store *scene, const watched_object *one,
                         const watched_object *other) {
    if ((one->state != WATCH_DUE && other->state != WATCH_DUE) ||
        are_in_different_worlds(one, other) || !boxes_touch(one->reach, other->reach))
        return false;
    float size = safe_length(box_extent(one->reach)),
          other_size = safe_length(box_extent(other->reach));
    return (size < other_size || (size == other_size && one < other)) &&
           (mesh_of(scene, one)->record.level_count > 1 ||
            mesh_of(scene, other)->record.level_count > 1);
}

static void add_surface(store *scene, search *s, uint32_t mesh, const watched_object *one) {
    mesh_geometry *shared = scene->meshes.items[mesh].geometry;
    shared->users++;
    s->has_streamed |= shared->is_streamed && (!one || one->state == WATCH_DUE);
    s->surfaces.items[s->surfaces.count++] =
        (surface){one ? one->record.index : 0,
                  one ? one->serial : 0,
                  mesh,
                  scene->overlaps->meshes.items[mesh].version,
                  shared,
                  .world_from_mesh = one ? one->world_from_mesh : translation((dio_point){0})};
}

static bool add_candidates_of(const store *scene, search *s, const object_tree *tree, size_t one) {
    bvh_query query;
    bvh_query_box(&tree->boxes, member(tree, one)->reach, &query);
    span leaf;
    for (size_t seen = 0; seen < MOST_NEIGHBOURS && bvh_next(&query, &leaf);
         seen += OBJECTS_IN_LEAF)
        for (size_t i = leaf.begin; i < leaf.end; i++)
            if (is_candidate(scene, member(tree, one), member(tree, i)) &&
                !ARRAY_PUSH(&s->candidates,
                            ((candidate){{&s->surfaces.items[one], &s->surfaces.items[i]}})))
                return false;
    return true;
}

static bool add_new_shape(store *scene, search *s, uint32_t mesh) {
    if (scene->meshes.items[mesh].record.level_count < 2) return true; /* it has been replaced */
    add_surface(scene, s, mesh, NULL);
    const surface *added = &s->surfaces.items[s->surfaces.count - 1];
    return ARRAY_PUSH(&s->candidates, ((candidate){{added, added}}));
}

static bool find_candidates(store *scene, search *s) {
    overlap_search *known = scene->overlaps;
    object_tree tree = {scene, known->watched.objects.items};
    bool ok = gather_neighbourhood(&known->watched, &tree) &&
              ARRAY_RESERVE(&s->surfaces, tree.members.count + known->new_shapes.count);
    for (size_t i = 0; ok && i < tree.members.count; i++)
        add_surface(scene, s, member(&tree, i)->record.mesh, member(&tree, i));
    for (size_t i = 0; ok && i < tree.members.count; i++)
        ok = add_candidates_of(scene, s, &tree, i);
    while (ok && known->new_shapes.count > 0)
        ok = add_new_shape(scene, s, known->new_shapes.items[--known->new_shapes.count]);
    dio_free(tree.members.items);
    dio_free(tree.boxes.boxes);
    return ok;
}

/* Surfaces. This part may run on any thread. */

static bool want_index(search *s, mesh_geometry *shared) {
    if (shared->index.mesh) return true;
    if (!ARRAY_PUSH(&s->unindexed, shared)) return false;
    shared->index.mesh = &shared->shape;
    return true;
}

static void build_indexes(void *context, size_t begin, size_t end) {
    search *s = context;
    for (size_t i = begin; i < end; i++) {
        mesh_geometry *shared = s->unindexed.items[i];
        if (work_is_cancelled() || !surface_index_build(&shared->shape, &shared->index))
            s->out_of_memory = true;
    }
}

static void measure_overlaps(void *context, size_t begin, size_t end) {
    search *s = context;
    for (const candidate *pair = s->unmeasured.items + begin; pair < s->unmeasured.items + end;
         pair++) {
        overlap *one = pair->found;
        if (work_is_cancelled() ||
            !contacts_find(&pair->sides[0]->geometry->index, &pair->sides[1]->geometry->index,
                           pair->sides[0] == pair->sides[1] ? NULL : &one->larger_from_smaller,
                           one->contacts))
            s->out_of_memory = true;
    }
}

/* With one reference, the pair's. */
static bool add_overlap(search *s, candidate *pair, overlap_key key,
                        transform larger_from_smaller) {
    pair->found = dio_malloc(sizeof *pair->found);
    if (pair->found) *pair->found = (overlap){key, larger_from_smaller, .references = 1};
    return pair->found && ARRAY_PUSH(&s->unmeasured, *pair);
}

/* Rounded to about a millionth, so that copies of a model have equal keys wherever they stand. */
static void round_transform(const transform *placed, double size, double out[13]) {
    const double off_powers_of_two = 1.3;
    int exponent;
    frexp(off_powers_of_two * length_of(placed->axes[0]), &exponent);
    const dio_point columns[4] = {placed->axes[0], placed->axes[1], placed->axes[2],
                                  times(placed->origin, 1 / size)};
    for (size_t c = 0; c < 4; c++) {
        const double values[] = {columns[c].x, columns[c].y, columns[c].z};
        for (size_t i = 0; i < 3; i++)
            out[3 * c + i] = round(ldexp(values[i], 20 - exponent)) + 0.0;
    }
    out[12] = exponent;
}

static overlap_key key_of(const candidate *pair, const transform *placed) {
    overlap_key key;
    for (int side = 0; side < 2; side++) {
        key.meshes[side] = pair->sides[side]->mesh;
        key.versions[side] = pair->sides[side]->version;
    }
    round_transform(placed, pair->sides[0]->geometry->shape.own_size, key.transform);
    return key;
}

static size_t cache_slot(const overlap_key *key) {
    uint32_t hash = hash_bytes(key, sizeof *key);
    return (hash ^ hash >> 16) % OVERLAP_CACHE_SIZE;
}

static double world_area(const surface *one) {
    return one->geometry->index.area * pow(fabs(volume_of(one->world_from_mesh.axes)), 2.0 / 3);
}

static bool look_up_overlap(search *s, candidate *pair) {
    const surface *first = pair->sides[0];
    if (first == pair->sides[1])
        return add_overlap(s, pair, (overlap_key){{first->mesh, first->mesh}}, (transform){0});
    if (world_area(first) > world_area(pair->sides[1]))
        *pair = (candidate){{pair->sides[1], first}};
    transform larger_from_world = transform_inverse(&pair->sides[1]->world_from_mesh);
    transform placed = transform_product(&larger_from_world, &pair->sides[0]->world_from_mesh);
    transform in_place = translation((dio_point){0});
    overlap_key key = key_of(pair, &placed), twins = key_of(pair, &in_place);
    /* Copies of a mesh in one place take the same LOD. */
    if (pair->sides[0]->geometry == pair->sides[1]->geometry &&
        same_bytes(&key, &twins, sizeof key))
        return true;

    overlap **cached = &s->cache[cache_slot(&key)];
    if (*cached && same_bytes(&(*cached)->key, &key, sizeof key)) {
        pair->found = *cached;
    } else {
        if (!add_overlap(s, pair, key, placed)) return false;
        overlap_release(*cached);
        *cached = pair->found;
    }
    pair->found->references++;
    return true;
}

static bool measure_candidates(search *s) {
    for (size_t i = 0; i < 2 * s->candidates.count; i++)
        if (!want_index(s, s->candidates.items[i / 2].sides[i % 2]->geometry)) return false;
    parallel_for(s->unindexed.count, 1 + s->unindexed.count / MOST_JOBS, build_indexes, s);
    for (size_t i = 0; i < s->candidates.count; i++)
        if (s->out_of_memory || !look_up_overlap(s, &s->candidates.items[i])) return false;
    parallel_for(s->unmeasured.count, 1 + s->unmeasured.count / MOST_JOBS, measure_overlaps, s);
    return true;
}

static void run_search(void *context) {
    search *s = context;
    work_scope *before = work_scope_enter(&s->scope);
    if (!measure_candidates(s)) s->out_of_memory = true;
    work_scope_enter(before);
    s->has_ended = true;
}

/* Pairs. */

static bool mark_meshes_stale(store *scene, const overlap *found) {
    return overlaps_mark_stale(scene, found->key.meshes[0]) &&
           overlaps_mark_stale(scene, found->key.meshes[1]);
}

static bool is_unchanged(const store *scene, const surface *one) {
    const watched_object *now = watchlist_find(&scene->overlaps->watched, one->object);
    return scene->overlaps->meshes.items[one->mesh].version == one->version &&
           (!one->object || (now && now->serial == one->serial));
}

static bool keep_if_overlapping(store *scene, const candidate *pair) {
    const surface *smaller = pair->sides[0], *larger = pair->sides[1];
    if (!pair->found || pair->found->contacts[0].count == 0 || !is_unchanged(scene, smaller) ||
        !is_unchanged(scene, larger))
        return true;
    overlap_pair kept = {
        {smaller->object, larger->object}, {smaller->serial, larger->serial}, pair->found};
    if (smaller == larger) {
        overlap **within = &scene->overlaps->meshes.items[smaller->mesh].within;
        overlap_release(*within);
        *within = pair->found;
    } else if (!ARRAY_PUSH(&scene->overlaps->pairs, kept)) {
        return false;
    }
    pair->found->references++;
    return mark_meshes_stale(scene, pair->found);
}

static bool still_holds(store *scene, const overlap_pair *pair) {
    const watched_object *sides[2];
    for (int side = 0; side < 2; side++) {
        sides[side] = watchlist_find(&scene->overlaps->watched, pair->objects[side]);
        if (sides[side] && sides[side]->serial == pair->serials[side]) continue;
        for (int each = 0; each < 2; each++)
            scene->overlaps->meshes.items[pair->found->key.meshes[each]].lost_its_sample = true;
        return false;
    }
    return sides[0]->state != WATCH_DUE && sides[1]->state != WATCH_DUE &&
           boxes_touch(sides[0]->reach, sides[1]->reach);
}

static bool drop_outdated_pairs(store *scene) {
    for (size_t i = scene->overlaps->pairs.count; i-- > 0;) {
        overlap_pair *pair = &scene->overlaps->pairs.items[i];
        if (still_holds(scene, pair)) continue;
        if (!mark_meshes_stale(scene, pair->found)) return false;
        overlap_release(pair->found);
        *pair = scene->overlaps->pairs.items[--scene->overlaps->pairs.count];
    }
    return true;
}

bool overlaps_continue_search(store *scene) {
    search *s = scene->overlaps->running;
    if (!s->task && !s->has_ended && !uploads_have_just_started(&scene->uploads) &&
        !(s->task = background_task_start(run_search, s)))
        run_search(s);
    return s->has_ended;
}

bool overlaps_end_search(store *scene, bool cancel) {
    search *s = scene->overlaps->running;
    s->scope.cancelled = cancel;
    background_task_finish(s->task);
    if (!s->has_ended && !cancel) run_search(s);
    bool ok = !cancel && !s->out_of_memory;
    for (size_t i = 0; i < s->candidates.count; i++) {
        ok = ok && keep_if_overlapping(scene, &s->candidates.items[i]);
        overlap_release(s->candidates.items[i].found);
    }
    for (size_t i = 0; i < s->surfaces.count; i++)
        store_release_geometry(scene, s->surfaces.items[i].geometry);
    void *arrays[] = {s->surfaces.items, s->candidates.items, (void *)s->unindexed.items,
                      s->unmeasured.items, s};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) dio_free(arrays[i]);
    scene->overlaps->running = NULL;
    return ok;
}

bool overlaps_find_pairs(store *scene, bool at_once) {
    overlap_search *known = scene->overlaps;
    search *s = known->running = dio_calloc(1, sizeof *s);
    if (!s) return false;
    bool ok = watchlist_place(scene) && drop_outdated_pairs(scene) && find_candidates(scene, s) &&
              (s->candidates.count == 0 || known->cache ||
               (known->cache = dio_calloc(OVERLAP_CACHE_SIZE, sizeof(overlap *))));
    for (size_t i = 0; i < known->watched.objects.count; i++) {
        watched_object *one = &known->watched.objects.items[i];
        if (one->state == WATCH_DUE) one->state = WATCH_SETTLED;
    }
    s->cache = known->cache;
    if (ok && s->has_streamed && s->candidates.count > 0 && !at_once) {
        s->scope.most_threads = scene->uploads.budget == SIZE_MAX ? 0 : background_task_limit();
        overlaps_continue_search(scene);
        return true;
    }
    if (ok) run_search(s);
    return overlaps_end_search(scene, !ok);
}

/* Layers of one mesh differ in colour only through its vertex colours or texture coordinates. */
static bool take_new_shape(store *scene, const dio_packet_mesh *change) {
    stored_mesh *mesh = &scene->meshes.items[change->index];
    mesh_overlaps *own = overlaps_of(scene, mesh);
    own->version = ++scene->overlaps->last_version;
    own->lost_its_sample = false;
    overlap_release(own->within);
    own->within = NULL;
    bool is_painted = change->colors || change->uvs[0] || change->uvs[1] || change->scalars;
    return overlaps_mark_stale(scene, change->index) &&
           (mesh->record.level_count < 2 || !is_painted ||
            ARRAY_PUSH(&scene->overlaps->new_shapes, change->index));
}

bool store_mesh_overlaps(store *scene, const dio_packet *packet) {
    const dio_packet_mesh *changes = dio_packet_at(packet, packet->meshes.offset);
    bool ok = (scene->overlaps || (scene->overlaps = dio_calloc(1, sizeof *scene->overlaps))) &&
              ARRAY_EXTEND(&scene->overlaps->meshes, scene->meshes.count);
    for (size_t i = 0; ok && i < packet->meshes.count; i++) ok = take_new_shape(scene, &changes[i]);
    return ok || device_out_of_memory(store_gpu(scene));
}
