#include "vulkan/store/store.h"

#include <diorama/memory.h>

#define ABSENT UINT32_MAX
#define ENTRY_OF(array, index) ((index) < (array).count ? (array).items[index] : 0)
#define SET_ENTRY(array, index, value)                                                             \
    ((value) == ENTRY_OF(array, index) ||                                                          \
     (ARRAY_EXTEND(&(array), (index) + 1) && ((array).items[index] = (value), true)))

static bool is_present(const table *of, size_t index) {
    return index < of->present.count && of->present.items[index];
}

/* Whether the change makes it appear or disappear. */
static bool toggles(const table *of, size_t index, bool present) {
    return is_present(of, index) != present;
}

static bool take_objects(store *scene, const dio_packet *packet) {
    worlds *all = &scene->worlds;
    const dio_packet_object *changes = dio_packet_at(packet, packet->objects.offset);
    for (size_t i = 0; i < packet->objects.count; i++) {
        const dio_packet_object *one = &changes[i];
        if (one->world == 0 && all->of_objects.count == 0) continue;
        bool moves = one->world != ENTRY_OF(all->of_objects, one->index);
        all->members[MEMBER_OBJECTS].is_stale |=
            moves || one->mesh != ENTRY_OF(scene->object_meshes, one->index);
        all->members[MEMBER_BILLBOARDS].is_stale |= moves;
        if (!SET_ENTRY(all->of_objects, one->index, one->world)) return false;
    }
    all->members[MEMBER_OBJECTS].is_stale |= packet->meshes.count > 0;
    return true;
}

static bool take_lights(store *scene, const dio_packet *packet) {
    worlds *all = &scene->worlds;
    const dio_packet_light *changes = dio_packet_at(packet, packet->lights.offset);
    for (size_t i = 0; i < packet->lights.count; i++) {
        const dio_packet_light *one = &changes[i];
        all->members[MEMBER_LIGHTS].is_stale |=
            one->world != ENTRY_OF(all->of_lights, one->index) ||
            toggles(&scene->tables[TABLE_LIGHTS], one->index, !one->removed);
        if (!SET_ENTRY(all->of_lights, one->index, one->world)) return false;
    }
    return true;
}

static bool take_billboards(store *scene, const dio_packet *packet) {
    worlds *all = &scene->worlds;
    const dio_packet_billboard *changes = dio_packet_at(packet, packet->billboards.offset);
    for (size_t i = 0; i < packet->billboards.count; i++) {
        const dio_packet_billboard *one = &changes[i];
        if (one->parent == 0 && all->billboard_parents.count == 0) continue;
        all->members[MEMBER_BILLBOARDS].is_stale |=
            one->parent != ENTRY_OF(all->billboard_parents, one->index) ||
            toggles(&scene->tables[TABLE_BILLBOARDS], one->index, one->sprite != 0);
        if (!SET_ENTRY(all->billboard_parents, one->index, one->parent)) return false;
    }
    return true;
}

bool store_worlds(store *scene, const dio_packet *packet) {
    return (take_objects(scene, packet) && take_lights(scene, packet) &&
            take_billboards(scene, packet)) ||
           device_out_of_memory(store_gpu(scene));
}

static uint32_t member_limit(const store *scene, member_kind kind) {
    const table_name tables[] = {TABLE_OBJECTS, TABLE_LIGHTS, TABLE_BILLBOARDS};
    return (uint32_t)scene->tables[tables[kind]].limit;
}

static bool may_have_worlds(const worlds *all, member_kind kind) {
    if (kind == MEMBER_LIGHTS) return all->of_lights.count > 0;
    return all->of_objects.count > 0 &&
           (kind == MEMBER_OBJECTS || all->billboard_parents.count > 0);
}

static uint32_t world_of(const store *scene, member_kind kind, uint32_t index) {
    const worlds *all = &scene->worlds;
    switch (kind) {
    case MEMBER_OBJECTS:
        return scene->object_meshes.items[index] ? ENTRY_OF(all->of_objects, index) : ABSENT;
    case MEMBER_LIGHTS:
        return is_present(&scene->tables[TABLE_LIGHTS], index) ? ENTRY_OF(all->of_lights, index)
                                                               : ABSENT;
    default:
        if (!is_present(&scene->tables[TABLE_BILLBOARDS], index)) return ABSENT;
        index = ENTRY_OF(all->billboard_parents, index);
        return ENTRY_OF(all->of_objects, index);
    }
}

/* A counting sort, which keeps each world's in order of index. */
static bool sort_members(const store *scene, member_kind kind, member_list *list) {
    uint32_t limit = member_limit(scene, kind);
    if (!ARRAY_EXTEND(&list->starts, 3) || !ARRAY_RESERVE(&list->indices, limit + 1)) return false;
    for (uint32_t index = 0; index < limit; index++) {
        uint32_t world = world_of(scene, kind, index);
        if (world == ABSENT) continue;
        if (!ARRAY_EXTEND(&list->starts, world + 3)) return false;
        list->starts.items[world + 2]++;
    }
    uint32_t *starts = list->starts.items, most_own = 0;
    for (size_t i = 3; i < list->starts.count; i++) {
        most_own = MAX(most_own, starts[i]);
        starts[i] += starts[i - 1];
    }
    for (uint32_t index = 0; index < limit; index++) {
        uint32_t world = world_of(scene, kind, index);
        if (world != ABSENT) list->indices.items[starts[world + 1]++] = index;
    }
    list->starts.count--;
    list->indices.count = starts[list->starts.count - 1];
    list->most_seen = starts[1] + most_own;
    return true;
}

static void count_meshlets(store *scene) {
    worlds *all = &scene->worlds;
    const member_list *list = &all->members[MEMBER_OBJECTS];
    uint64_t shared[2] = {0}, largest[2] = {0};
    for (size_t world = 0; world + 1 < list->starts.count; world++) {
        uint64_t own[2] = {0};
        for (uint32_t i = list->starts.items[world]; i < list->starts.items[world + 1]; i++) {
            const stored_mesh *mesh =
                &scene->meshes.items[scene->object_meshes.items[list->indices.items[i]]];
            own[0] += mesh->fewest_meshlets;
            own[1] += mesh->most_meshlets;
        }
        uint64_t *kept = world == 0 ? shared : largest;
        for (int i = 0; i < 2; i++) kept[i] = MAX(kept[i], own[i]);
    }
    all->fewest_meshlets = shared[0] + largest[0];
    all->most_meshlets = shared[1] + largest[1];
}

static bool upload_members(queue *work, member_list *list) {
    size_t size = list->indices.count * sizeof(uint32_t);
    if (!queue_fit(work, &list->on_gpu, size + sizeof(uint32_t))) return false;
    queue_barrier(work);
    return queue_upload(work, &list->on_gpu, 0, list->indices.items, size);
}

bool store_sort_worlds(store *scene) {
    for (member_kind kind = 0; kind < MEMBER_KIND_COUNT; kind++) {
        member_list *list = &scene->worlds.members[kind];
        if (!list->is_stale || !may_have_worlds(&scene->worlds, kind)) continue;
        list->starts.count = 0;
        if (!sort_members(scene, kind, list)) return device_out_of_memory(store_gpu(scene));
        if (kind == MEMBER_OBJECTS) count_meshlets(scene);
        if (!upload_members(scene->shaders->work, list)) return false;
        list->is_stale = false;
    }
    return true;
}

static bool is_sorted(const store *scene, member_kind kind) {
    return scene->worlds.members[kind].starts.count > 0;
}

static uint32_t most_seen(const store *scene, member_kind kind) {
    return is_sorted(scene, kind) ? scene->worlds.members[kind].most_seen
                                  : member_limit(scene, kind);
}

view_load store_view_load(const store *scene) {
    uint64_t hidden = uploads_have_just_started(&scene->uploads) ? store_hidden_meshlets(scene) : 0;
    bool has_worlds = is_sorted(scene, MEMBER_OBJECTS);
    return (view_load){most_seen(scene, MEMBER_OBJECTS), most_seen(scene, MEMBER_LIGHTS),
                       most_seen(scene, MEMBER_BILLBOARDS),
                       has_worlds ? scene->worlds.fewest_meshlets : scene->fewest_meshlets,
                       has_worlds ? scene->worlds.most_meshlets
                                  : MAX(scene->most_meshlets - hidden, scene->fewest_meshlets)};
}

gpu_members members_of(const store *scene, member_kind kind) {
    const member_list *list = &scene->worlds.members[kind];
    if (!is_sorted(scene, kind)) return (gpu_members){0};
    return (gpu_members){list->on_gpu.address, list->starts.items[1]};
}

gpu_member_range members_seen(const store *scene, member_kind kind, uint32_t world) {
    const member_list *list = &scene->worlds.members[kind];
    const uint32_t *starts = list->starts.items;
    if (!is_sorted(scene, kind)) return (gpu_member_range){0, member_limit(scene, kind)};
    if (world == 0 || world + 1 >= list->starts.count) return (gpu_member_range){0, starts[1]};
    return (gpu_member_range){starts[world], starts[1] + starts[world + 1] - starts[world]};
}

void store_forget_worlds(store *scene) {
    worlds *all = &scene->worlds;
    for (member_list *list = all->members; list < all->members + MEMBER_KIND_COUNT; list++) {
        dio_free(list->starts.items);
        dio_free(list->indices.items);
        queue_retire(scene->shaders->work, &list->on_gpu);
    }
    dio_free(all->of_objects.items);
    dio_free(all->of_lights.items);
    dio_free(all->billboard_parents.items);
    *all = (worlds){0};
}
