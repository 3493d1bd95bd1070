/* Finds the pairs of watched objects that are layers: by their boxes, then by their surfaces. */
#include "base/parallel.h"
#include "vulkan/store/overlaps/overlaps.h"

#include <diorama/memory.h>

#include <stdatomic.h>

/* This keeps a heap of objects in one place from costing time by the square. */
enum { MOST_NEIGHBOURS = 256 };

enum { OBJECTS_IN_LEAF = 4, OVERLAPS_PER_JOB = 8, INDEXES_PER_JOB = 8 };

typedef struct object_tree {
    const watched_object *objects;
    ARRAY(partition_item) members;
    bvh boxes;
} object_tree;

typedef struct candidate {
    const watched_object *objects[2];
    overlap *found;
} candidate;

typedef struct search {
    store *scene;
    ARRAY(candidate) candidates;
    ARRAY(uint32_t) unindexed; /* meshes */
    ARRAY(overlap *) unmeasured;
    atomic_bool out_of_memory;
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

static bool add_member(object_tree *tree, size_t position) {
    box reach = tree->objects[position].reach;
    return reach.low.x > reach.high.x ||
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

/* A pair is found from its smaller side, which has the fewer neighbours. */
static bool is_candidate(const store *scene, const watched_object *one,
                         const watched_object *other) {
    if ((one->state != WATCH_DUE && other->state != WATCH_DUE) ||
        !boxes_touch(one->reach, other->reach))
        return false;
    float size = safe_length(box_extent(one->reach)),
          other_size = safe_length(box_extent(other->reach));
    return (size < other_size || (size == other_size && one < other)) &&
           (mesh_of(scene, one)->record.level_count > 1 ||
            mesh_of(scene, other)->record.level_count > 1);
}

static bool add_candidates_of(search *s, const object_tree *tree, const watched_object *one) {
    bvh_query query;
    bvh_query_box(&tree->boxes, one->reach, &query);
    span leaf;
    for (size_t seen = 0; seen < MOST_NEIGHBOURS && bvh_next(&query, &leaf);
         seen += OBJECTS_IN_LEAF)
        for (size_t i = leaf.begin; i < leaf.end; i++)
            if (is_candidate(s->scene, one, member(tree, i)) &&
                !ARRAY_PUSH(&s->candidates, ((candidate){{one, member(tree, i)}})))
                return false;
    return true;
}

static bool find_candidates(search *s) {
    object_tree tree = {s->scene->overlaps->watched.objects.items};
    bool ok = gather_neighbourhood(&s->scene->overlaps->watched, &tree);
    for (size_t i = 0; ok && i < tree.members.count; i++)
        ok = add_candidates_of(s, &tree, member(&tree, i));
    dio_free(tree.members.items);
    dio_free(tree.boxes.boxes);
    return ok;
}

/* Surfaces. */

static bool want_index(search *s, uint32_t mesh) {
    stored_mesh *stored = &s->scene->meshes.items[mesh];
    if (overlaps_of(s->scene, stored)->index.mesh) return true;
    if (!ARRAY_PUSH(&s->unindexed, mesh)) return false;
    overlaps_of(s->scene, stored)->index.mesh = stored->kept;
    return true;
}

static void build_indexes(void *context, size_t begin, size_t end) {
    search *s = context;
    for (size_t i = begin; i < end; i++) {
        stored_mesh *mesh = &s->scene->meshes.items[s->unindexed.items[i]];
        if (!surface_index_build(mesh->kept, &overlaps_of(s->scene, mesh)->index))
            s->out_of_memory = true;
    }
}

static bool build_wanted_indexes(search *s) {
    parallel_for(s->unindexed.count, INDEXES_PER_JOB, build_indexes, s);
    return !s->out_of_memory;
}

static void measure_overlaps(void *context, size_t begin, size_t end) {
    search *s = context;
    for (size_t i = begin; i < end; i++) {
        overlap *one = s->unmeasured.items[i];
        const mesh_overlaps *meshes = s->scene->overlaps->meshes.items;
        bool is_within = meshes[one->key.meshes[0]].within == one;
        if (!contacts_find(&meshes[one->key.meshes[0]].index, &meshes[one->key.meshes[1]].index,
                           is_within ? NULL : &one->larger_from_smaller, one->contacts))
            s->out_of_memory = true;
    }
}

static bool measure_new_overlaps(search *s) {
    parallel_for(s->unmeasured.count, OVERLAPS_PER_JOB, measure_overlaps, s);
    return !s->out_of_memory;
}

/* With one reference, the caller's. Null when memory runs out. */
static overlap *new_overlap(search *s, overlap_key key, transform larger_from_smaller) {
    overlap *made = dio_malloc(sizeof *made);
    if (made && ARRAY_PUSH(&s->unmeasured, made)) {
        *made = (overlap){key, larger_from_smaller, .references = 1};
        return made;
    }
    dio_free(made);
    return NULL;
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

static overlap_key key_of(const store *scene, const candidate *pair, const transform *placed) {
    overlap_key key;
    for (int side = 0; side < 2; side++) {
        key.meshes[side] = pair->objects[side]->record.mesh;
        key.versions[side] = overlaps_of(scene, mesh_of(scene, pair->objects[side]))->version;
    }
    round_transform(placed, mesh_of(scene, pair->objects[0])->record.own_size, key.transform);
    return key;
}

static size_t cache_slot(const overlap_key *key) {
    uint32_t hash = hash_bytes(key, sizeof *key);
    return (hash ^ hash >> 16) % OVERLAP_CACHE_SIZE;
}

static double world_area(const store *scene, const watched_object *one) {
    return overlaps_of(scene, mesh_of(scene, one))->index.area *
           pow(fabs(volume_of(one->world_from_mesh.axes)), 2.0 / 3);
}

static bool look_up_overlap(search *s, candidate *pair) {
    if (world_area(s->scene, pair->objects[0]) > world_area(s->scene, pair->objects[1]))
        *pair = (candidate){{pair->objects[1], pair->objects[0]}};
    transform larger_from_world = transform_inverse(&pair->objects[1]->world_from_mesh);
    transform placed = transform_product(&larger_from_world, &pair->objects[0]->world_from_mesh);
    transform in_place = translation((dio_point){0});
    overlap_key key = key_of(s->scene, pair, &placed), twins = key_of(s->scene, pair, &in_place);
    /* Copies of a mesh in one place take the same LOD. */
    if (key.meshes[0] == key.meshes[1] && same_bytes(&key, &twins, sizeof key)) return true;

    overlap **cached = &s->scene->overlaps->cache[cache_slot(&key)];
    if (!*cached || !same_bytes(&(*cached)->key, &key, sizeof key)) {
        overlap_release(*cached);
        if (!(*cached = new_overlap(s, key, placed))) return false;
    }
    pair->found = *cached;
    pair->found->references++;
    return true;
}

static bool measure_candidates(search *s) {
    overlap_search *known = s->scene->overlaps;
    if (s->candidates.count == 0) return true;
    if (!known->cache && !(known->cache = dio_calloc(OVERLAP_CACHE_SIZE, sizeof(overlap *))))
        return false;
    for (size_t i = 0; i < 2 * s->candidates.count; i++)
        if (!want_index(s, s->candidates.items[i / 2].objects[i % 2]->record.mesh)) return false;
    if (!build_wanted_indexes(s)) return false;
    for (size_t i = 0; i < s->candidates.count; i++)
        if (!look_up_overlap(s, &s->candidates.items[i])) return false;
    return measure_new_overlaps(s);
}

/* Pairs. */

static bool mark_meshes_stale(store *scene, const overlap *found) {
    return overlaps_mark_stale(scene, found->key.meshes[0]) &&
           overlaps_mark_stale(scene, found->key.meshes[1]);
}

static bool keep_if_overlapping(store *scene, const candidate *pair) {
    if (!pair->found || pair->found->contacts[0].count == 0) return true;
    const watched_object *smaller = pair->objects[0], *larger = pair->objects[1];
    overlap_pair kept = {{smaller->record.index, larger->record.index},
                         {smaller->serial, larger->serial},
                         pair->found};
    if (!ARRAY_PUSH(&scene->overlaps->pairs, kept)) return false;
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

static void search_free(search *s) {
    for (size_t i = 0; i < s->candidates.count; i++) overlap_release(s->candidates.items[i].found);
    dio_free(s->candidates.items);
    dio_free(s->unindexed.items);
    dio_free((void *)s->unmeasured.items);
}

bool overlaps_find_pairs(store *scene) {
    search s = {scene};
    bool ok = watchlist_place(scene) && drop_outdated_pairs(scene) && find_candidates(&s) &&
              measure_candidates(&s);
    for (size_t i = 0; ok && i < s.candidates.count; i++)
        ok = keep_if_overlapping(scene, &s.candidates.items[i]);
    search_free(&s);
    for (size_t i = 0; i < scene->overlaps->watched.objects.count; i++) {
        watched_object *one = &scene->overlaps->watched.objects.items[i];
        if (one->state == WATCH_DUE) one->state = WATCH_SETTLED;
    }
    return ok;
}

/* Layers of one mesh differ in colour only through its vertex colours or texture coordinates. */
static bool take_new_shape(search *s, const dio_packet_mesh *change) {
    stored_mesh *mesh = &s->scene->meshes.items[change->index];
    mesh_overlaps *own = overlaps_of(s->scene, mesh);
    own->version = ++s->scene->overlaps->last_version;
    own->lost_its_sample = false;
    surface_index_free(&own->index);
    overlap_release(own->within);
    own->within = NULL;
    if (!overlaps_mark_stale(s->scene, change->index)) return false;
    bool is_painted = change->colors || change->uvs[0] || change->uvs[1];
    if (mesh->record.level_count < 2 || !is_painted) return true;
    own->within = new_overlap(s, (overlap_key){{change->index, change->index}}, (transform){0});
    return own->within && want_index(s, change->index);
}

bool store_mesh_overlaps(store *scene, const dio_packet *packet) {
    const dio_packet_mesh *changes = dio_packet_at(packet, packet->meshes.offset);
    search s = {scene};
    bool ok = (scene->overlaps || (scene->overlaps = dio_calloc(1, sizeof *scene->overlaps))) &&
              ARRAY_EXTEND(&scene->overlaps->meshes, scene->meshes.count);
    for (size_t i = 0; ok && i < packet->meshes.count; i++) ok = take_new_shape(&s, &changes[i]);
    ok = ok && build_wanted_indexes(&s) && measure_new_overlaps(&s);
    search_free(&s);
    return ok || device_out_of_memory(store_gpu(scene));
}
