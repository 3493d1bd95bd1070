#include "vulkan/store/overlaps/overlaps.h"

#include <diorama/memory.h>

#include <stdlib.h>

/* Every user of a mesh is watched while there are few of them and few watched objects in all. */
enum { FEW_USERS = 1024, FEW_WATCHED = 4096, SAMPLE_OF_MANY = 8, SAMPLE_OF_FEW = 2 };
enum { RARE_USERS = 16, MOST_WATCHED = 1 << 14 }; /* and of a rare mesh, for longer */

enum { MOST_SIBLINGS = 64, MOST_WATCHED_SOCKETS = 4 * FEW_WATCHED };

/* An object that moves in every packet keeps what was last found of it, until it jumps or its turn
 * comes. */
enum { PACKETS_TO_SETTLE = 8, MOST_MOVED_A_PACKET = 32, MOVERS_IN_TURN = 4 };

static void set_record(store *scene, watched_object *one, dio_packet_object record) {
    if (one->record.mesh) scene->overlaps->meshes.items[one->record.mesh].watched_users--;
    if (record.mesh) scene->overlaps->meshes.items[record.mesh].watched_users++;
    one->record = record;
    one->serial = ++scene->overlaps->watched.last_serial;
    if (one->state != WATCH_UNPLACED) one->state = WATCH_DUE;
    scene->overlaps->watched.lost_objects = true;
}

/* Null when memory runs out. The result lasts until another object is added or removed. */
static watched_object *watch(watchlist *list, uint32_t object) {
    watched_object *found = watchlist_find(list, object);
    if (found) return found;
    if (!ARRAY_EXTEND(&list->bits, object / 32 + 1) ||
        !ARRAY_RESERVE(&list->positions, object + 1) ||
        !ARRAY_PUSH(&list->objects, ((watched_object){.record.index = object})))
        return NULL;
    list->bits.items[object / 32] |= 1u << object % 32;
    list->positions.items[object] = (uint32_t)list->objects.count - 1;
    return watchlist_find(list, object);
}

static void unwatch_if_unused(watchlist *list, watched_object *one) {
    if (one->record.mesh || one->is_root) return;
    uint32_t object = one->record.index;
    *one = list->objects.items[--list->objects.count];
    list->positions.items[one->record.index] = list->positions.items[object];
    list->bits.items[object / 32] &= ~(1u << object % 32);
}

static bool take_pose(watchlist *list, const dio_packet_pose *change) {
    if (!ARRAY_EXTEND(&list->poses, change->index + 1)) return false;
    watched_pose *pose = &list->poses.items[change->index];
    watched_object *root = pose->rig && !change->rig ? watchlist_find(list, pose->root) : NULL;
    *pose = (watched_pose){change->rig, change->root};
    if (!root) return true;
    root->is_root = false;
    unwatch_if_unused(list, root);
    return true;
}

static bool watch_root(watchlist *list, uint32_t pose, bool is_seed) {
    if (pose == 0) return true;
    watched_object *root = watch(list, list->poses.items[pose].root);
    if (!root) return false;
    root->is_root = true;
    root->is_seed |= is_seed;
    return true;
}

static bool watch_drawn(store *scene, const dio_packet_object *change, bool is_seed) {
    watched_object *one = watch(&scene->overlaps->watched, change->index);
    if (!one) return false;
    set_record(scene, one, *change);
    one->is_seed |= is_seed;
    return watch_root(&scene->overlaps->watched, change->pose, is_seed);
}

static bool draws_the_same(const dio_packet_object *a, const dio_packet_object *b) {
    return a->generation == b->generation && a->mesh == b->mesh && a->pose == b->pose &&
           a->first_output == b->first_output && a->world == b->world;
}

static bool take_object(store *scene, const dio_packet_object *change) {
    watched_object *known = watchlist_find(&scene->overlaps->watched, change->index);
    if (known && draws_the_same(&known->record, change)) return true;
    if (known) {
        set_record(scene, known, *change);
        unwatch_if_unused(&scene->overlaps->watched, known);
        return change->mesh == 0 || watch_root(&scene->overlaps->watched, change->pose, false);
    }
    if (change->mesh == 0) return true;
    const stored_mesh *mesh = &scene->meshes.items[change->mesh];
    bool is_common = mesh->users > FEW_USERS;
    bool is_seed =
        overlaps_of(scene, mesh)->watched_users < (is_common ? SAMPLE_OF_MANY : SAMPLE_OF_FEW);
    size_t room = mesh->users <= RARE_USERS ? MOST_WATCHED : FEW_WATCHED;
    if (!is_seed && (is_common || scene->overlaps->watched.objects.count >= room)) return true;
    return watch_drawn(scene, change, is_seed);
}

/* A seed on a joint makes its character's root a seed. */
static bool watch_socket_roots(watchlist *list, const dio_packet *packet) {
    const dio_packet_socket *sockets = dio_packet_at(packet, packet->sockets.offset);
    for (size_t i = 0; i < packet->sockets.count; i++) {
        const watched_object *one = watchlist_find(list, sockets[i].joint_from_object.index);
        if (one && !watch_root(list, sockets[i].pose, one->is_seed)) return false;
    }
    return true;
}

bool watchlist_take_objects(store *scene, const dio_packet *packet) {
    const dio_packet_pose *poses = dio_packet_at(packet, packet->poses.offset);
    const dio_packet_object *objects = dio_packet_at(packet, packet->objects.offset);
    bool ok = true;
    for (size_t i = 0; ok && i < packet->poses.count; i++)
        ok = take_pose(&scene->overlaps->watched, &poses[i]);
    for (size_t i = 0; ok && i < packet->objects.count; i++) ok = take_object(scene, &objects[i]);
    return (ok && watch_socket_roots(&scene->overlaps->watched, packet)) ||
           device_out_of_memory(store_gpu(scene));
}

/* Siblings. The parts of one spawned model mostly share its origin, or else hang on its joints. */

typedef struct seed {
    dio_point origin; /* first, as the key */
    uint32_t siblings;
} seed;

typedef ARRAY(seed) seed_list;

static int compare_origins(const void *a, const void *b) {
    return memcmp(a, b, sizeof(dio_point));
}

static bool list_seeds(watchlist *list, seed_list *out) {
    for (watched_object *one = list->objects.items; one < list->objects.items + list->objects.count;
         one++) {
        if (one->is_seed && one->moved && !ARRAY_PUSH(out, ((seed){one->sent.origin})))
            return false;
        one->is_seed = false;
    }
    if (out->count > 0) qsort(out->items, out->count, sizeof(seed), compare_origins);
    return true;
}

/* take_siblings fills in the record, if the packet has one. */
static bool watch_sibling(watchlist *list, const dio_packet_transform *change) {
    if (!watch(list, change->index)) return false;
    watchlist_take_move(list, change);
    return true;
}

static bool watch_at_seeds(store *scene, const dio_packet *packet, const seed_list *seeds) {
    const dio_packet_transform *changes = dio_packet_at(packet, packet->transforms.offset);
    for (size_t i = 0; seeds->count > 0 && i < packet->transforms.count; i++) {
        if (watchlist_find(&scene->overlaps->watched, changes[i].index)) continue;
        seed *found =
            bsearch(&changes[i].origin, seeds->items, seeds->count, sizeof(seed), compare_origins);
        if (found && found->siblings++ < MOST_SIBLINGS &&
            !watch_sibling(&scene->overlaps->watched, &changes[i]))
            return false;
    }
    return true;
}

static bool take_socket(watchlist *list, const dio_packet_socket *socket) {
    const dio_packet_transform *change = &socket->joint_from_object;
    bool is_sibling = watchlist_find(list, list->poses.items[socket->pose].root) &&
                      list->objects.count < MOST_WATCHED_SOCKETS;
    if (!is_sibling && !watchlist_find(list, change->index)) return true;
    if (!watch_sibling(list, change)) return false;
    watched_object *one = watchlist_find(list, change->index);
    one->socket_pose = socket->pose;
    one->socket_joint = socket->joint;
    return watch_root(list, socket->pose, false);
}

/* Gives the siblings from `first` on their records, and lets go of those that are not new. */
static bool describe_siblings(store *scene, const dio_packet *packet, size_t first) {
    watchlist *list = &scene->overlaps->watched;
    const dio_packet_object *changes = dio_packet_at(packet, packet->objects.offset);
    for (size_t i = 0; first < list->objects.count && i < packet->objects.count; i++) {
        const watched_object *one = watchlist_find(list, changes[i].index);
        if (one && one >= list->objects.items + first && !watch_drawn(scene, &changes[i], false))
            return false;
    }
    for (size_t i = list->objects.count; i-- > first;)
        unwatch_if_unused(list, &list->objects.items[i]);
    return true;
}

bool watchlist_take_siblings(store *scene, const dio_packet *packet) {
    watchlist *list = &scene->overlaps->watched;
    const dio_packet_socket *sockets = dio_packet_at(packet, packet->sockets.offset);
    size_t first = list->objects.count;
    seed_list seeds = {0};
    bool ok = packet->objects.count == 0 ||
              (list_seeds(list, &seeds) && watch_at_seeds(scene, packet, &seeds));
    dio_free(seeds.items);
    for (size_t i = 0; ok && i < packet->sockets.count; i++) ok = take_socket(list, &sockets[i]);
    return (ok && describe_siblings(scene, packet, first)) ||
           device_out_of_memory(store_gpu(scene));
}

/* When to search. */

static const watched_object *root_of(const watchlist *list, const watched_object *one) {
    return one->socket_pose ? watchlist_find(list, list->poses.items[one->socket_pose].root) : NULL;
}

static void note_new_shape(const store *scene, watched_object *one) {
    const stored_mesh *mesh = &scene->meshes.items[one->record.mesh];
    if (one->mesh_version == overlaps_of(scene, mesh)->version || one->state == WATCH_UNPLACED)
        return;
    one->moved = true;
    if (mesh->record.level_count > 1) one->state = WATCH_DUE;
}

/* Whether its last step was far longer than the one before, as when it is put on a character. */
static bool has_jumped(watched_object *one) {
    enum { TIMES_LONGER = 16 };
    double before = one->last_step;
    one->last_step = length_of(minus(one->sent.origin, one->last_origin));
    one->last_origin = one->sent.origin;
    return one->last_step > TIMES_LONGER * before;
}

/* Of the objects that keep moving, the next few are searched every few packets. */
static size_t take_turns(watchlist *list) {
    size_t taken = 0;
    if (list->clock % PACKETS_TO_SETTLE != 0) return 0;
    for (size_t i = 0; i < list->objects.count && taken < MOVERS_IN_TURN; i++) {
        watched_object *one = &list->objects.items[list->next_in_turn++ % list->objects.count];
        if (one->state != WATCH_WAITING) continue;
        one->state = WATCH_DUE;
        taken++;
    }
    return taken;
}

/* `allowance` counts down the moved objects that may still be searched. */
static void advance(const watchlist *list, watched_object *one, bool all, size_t *allowance) {
    bool was_at_rest = has_jumped(one) || list->clock - one->moved_at >= PACKETS_TO_SETTLE;
    if (one->moved && one->state == WATCH_UNPLACED) {
        one->state = WATCH_DUE;
        one->moved_at = list->clock - PACKETS_TO_SETTLE;
    } else if (one->moved && one->state != WATCH_DUE) {
        one->state = WATCH_WAITING;
        one->moved_at = list->clock;
    }
    one->moved = false;
    if (one->state != WATCH_WAITING || !(all || (was_at_rest && *allowance > 0))) return;
    one->state = WATCH_DUE;
    if (!all) --*allowance;
}

size_t watchlist_mark_due(store *scene, bool all) {
    watchlist *list = &scene->overlaps->watched;
    watched_object *first = list->objects.items;
    for (size_t i = 0; i < list->objects.count; i++) {
        const watched_object *root = root_of(list, &first[i]);
        first[i].moved |= root && root->moved;
        if (first[i].record.mesh == 0) continue;
        note_new_shape(scene, &first[i]);
        first[i].mesh_version = scene->overlaps->meshes.items[first[i].record.mesh].version;
    }
    size_t allowance = MOST_MOVED_A_PACKET, due = 0;
    list->clock++;
    list->waiting_count = 0;
    for (size_t i = 0; i < list->objects.count; i++) {
        advance(list, &first[i], all, &allowance);
        due += first[i].state == WATCH_DUE;
        list->waiting_count += first[i].state == WATCH_WAITING;
    }
    return due + take_turns(list);
}

/* Where they are. */

/* The outputs of the last rig that was asked for, since a character's parts lie together. */
typedef struct rest_pose {
    uint32_t rig;
    pose_matrix *outputs;
} rest_pose;

static bool load_rest_pose(const store *scene, uint32_t rig, rest_pose *rest) {
    if (rest->outputs && rest->rig == rig) return true;
    const rig_view *view = &scene->rigs.items[rig].view;
    dio_free(rest->outputs);
    *rest = (rest_pose){rig, dio_malloc(view->output_count * sizeof(pose_matrix) +
                                        pose_value_count(view) * sizeof(float))};
    if (!rest->outputs) return false;
    float *values = (float *)(rest->outputs + view->output_count);
    pose_set_rest(view, values);
    pose_outputs(view, values, rest->outputs);
    return true;
}

static bool append_output(const store *scene, uint32_t pose, uint32_t output, rest_pose *rest,
                          transform *placed) {
    if (!load_rest_pose(scene, scene->overlaps->watched.poses.items[pose].rig, rest)) return false;
    const pose_matrix *m = &rest->outputs[output];
    dio_point columns[4];
    for (int c = 0; c < 4; c++)
        columns[c] = (dio_point){m->rows[0][c], m->rows[1][c], m->rows[2][c]};
    *placed =
        transform_product(placed, &(transform){columns[3], {columns[0], columns[1], columns[2]}});
    return true;
}

static transform transform_of(const dio_packet_transform *sent) {
    return (transform){sent->origin,
                       {widen(sent->axes[0]), widen(sent->axes[1]), widen(sent->axes[2])}};
}

static box reach_of(const gpu_mesh *mesh, const transform *placed) {
    dio_point center = {mesh->center[0], mesh->center[1], mesh->center[2]};
    dio_point extent = {mesh->extent[0], mesh->extent[1], mesh->extent[2]};
    dio_bounds own = {minus(center, extent), plus(center, extent)};
    dio_bounds world = box_transformed(placed, box_grown(own, OVERLAP_REACH * mesh->own_size));
    return (box){vector_of_point(world.min), vector_of_point(world.max)};
}

static bool place(const store *scene, watched_object *one, rest_pose *rest) {
    const watched_object *root = root_of(&scene->overlaps->watched, one);
    const gpu_mesh *mesh = &scene->meshes.items[one->record.mesh].record;
    one->reach = box_empty();
    if (one->socket_pose && (!root || root->state == WATCH_UNPLACED || root->socket_pose))
        return true;
    if (mesh->level_count == 0 || mesh->topology != TOPOLOGY_TRIANGLES) return true;

    transform placed = transform_of(&one->sent);
    if (root) {
        transform joint = transform_of(&root->sent);
        if (!append_output(scene, one->socket_pose, one->socket_joint, rest, &joint)) return false;
        placed = transform_product(&joint, &placed);
    }
    bool is_skinned = one->record.pose && one->record.first_output != DIO_NOT_BOUND;
    if (is_skinned &&
        !append_output(scene, one->record.pose, one->record.first_output, rest, &placed))
        return false;
    one->world_from_mesh = placed;
    if (isnormal(volume_of(placed.axes))) one->reach = reach_of(mesh, &placed);
    return true;
}

bool watchlist_place(store *scene) {
    rest_pose rest = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->overlaps->watched.objects.count; i++) {
        watched_object *one = &scene->overlaps->watched.objects.items[i];
        if (one->state == WATCH_UNPLACED || one->record.mesh == 0)
            one->reach = box_empty();
        else if (one->state != WATCH_SETTLED)
            ok = place(scene, one, &rest);
    }
    dio_free(rest.outputs);
    return ok;
}

void watchlist_free(watchlist *list) {
    dio_free(list->objects.items);
    dio_free(list->bits.items);
    dio_free(list->positions.items);
    dio_free(list->poses.items);
    *list = (watchlist){0};
}
