/* A mesh that comes while views are running is shown at once, in full detail. Its LODs are built in
 * the background, and then take its place as if a packet had brought them. */
#include "base/blob.h"
#include "base/parallel.h"
#include "vulkan/store/mesh_geometry.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

/* Past this, drawing every object in full detail would cost more than waiting does. */
enum { MOST_TRIANGLES_DRAWN = 4 << 20 };

typedef struct late_mesh {
    uint32_t index;
    mesh_geometry *provisional; /* of which this is a user */
} late_mesh;

typedef ARRAY(late_mesh) late_list;

typedef struct late_lods {
    late_list waiting, building; /* only the task reads the second, until it ends */
    background_task *task;
    work_scope scope;
    atomic_bool has_ended;
} late_lods;

bool store_expect_lods(store *scene, uint32_t mesh) {
    mesh_geometry *provisional = scene->meshes.items[mesh].geometry;
    if (!(scene->late || (scene->late = dio_calloc(1, sizeof *scene->late))) ||
        !ARRAY_PUSH(&scene->late->waiting, ((late_mesh){mesh, provisional})))
        return device_out_of_memory(store_gpu(scene));
    provisional->users++;
    return true;
}

static dio_packet_mesh *record_in(dio_packet *source) {
    return (dio_packet_mesh *)dio_packet_at(source, source->meshes.offset);
}

static void build_range(void *context, size_t begin, size_t end) {
    const late_list *list = context;
    for (size_t i = begin; i < end; i++) {
        mesh_geometry *provisional = list->items[i].provisional;
        if (!atomic_exchange(&provisional->is_claimed, true))
            provisional->late_lods =
                mesh_build_lods(provisional->source, record_in(provisional->source));
    }
}

static void build(void *context) {
    late_lods *late = context;
    work_scope *before = work_scope_enter(&late->scope);
    parallel_for(late->building.count, 1, build_range, &late->building);
    work_scope_enter(before);
    late->has_ended = true;
}

static bool is_current(const store *scene, late_mesh one) {
    return scene->meshes.items[one.index].geometry == one.provisional;
}

static bool take_lods(store *scene, late_mesh one) {
    dio_packet *source = one.provisional->source;
    const lods_header *lods = one.provisional->late_lods;
    if (!lods) return device_out_of_memory(store_gpu(scene));
    dio_packet_mesh *record = record_in(source);
    record->index = one.index;
    record->lods = (uintptr_t)lods - (uintptr_t)source;
    record->lods_size = blob_size(lods);
    hash_table_remove(&scene->geometries, one.provisional->content, one.provisional);
    scene->version++, scene->changes++, scene->geometry_changes++;
    queue_barrier(scene->shaders->work);
    if (!store_meshes(scene, source) || !store_mesh_overlaps(scene, source)) return false;
    scene->meshes.items[one.index].geometry->is_streamed = true;
    return true;
}

static void release_all(store *scene, late_list *list) {
    while (list->count > 0) store_release_geometry(scene, list->items[--list->count].provisional);
}

static bool collect(store *scene, late_lods *late) {
    background_task_finish(late->task);
    late->task = NULL;
    bool taken = true, had_any = late->building.count > 0;
    for (size_t i = 0; taken && i < late->building.count; i++)
        taken = !is_current(scene, late->building.items[i]) ||
                take_lods(scene, late->building.items[i]);
    release_all(scene, &late->building);
    return taken && (!had_any || store_overlaps(scene, &(dio_packet){.meshes.count = 1}));
}

static void drop_replaced(store *scene, late_list *list) {
    for (size_t i = list->count; i-- > 0;) {
        if (is_current(scene, list->items[i])) continue;
        store_release_geometry(scene, list->items[i].provisional);
        list->items[i] = list->items[--list->count];
    }
}

static uint64_t triangles_drawn(const store *scene, const late_list *list) {
    uint64_t meshlets = 0;
    for (size_t i = 0; i < list->count; i++) {
        const stored_mesh *mesh = &scene->meshes.items[list->items[i].index];
        meshlets += (uint64_t)mesh->users * mesh->most_meshlets;
    }
    return meshlets * MESHLET_TRIANGLES;
}

bool store_advance_lods(store *scene, bool waits) {
    late_lods *late = scene->late;
    if (!store_has_late_lods(scene)) return true;
    drop_replaced(scene, &late->waiting);
    waits |= triangles_drawn(scene, &late->waiting) + triangles_drawn(scene, &late->building) >
             MOST_TRIANGLES_DRAWN;
    if ((waits || late->has_ended) && !collect(scene, late)) return false;
    if (late->building.count > 0 || late->waiting.count == 0) return true;

    late_list emptied = late->building;
    late->building = late->waiting, late->waiting = emptied;
    late->has_ended = false;
    late->scope.most_threads = waits ? 0 : background_task_limit();
    if (!waits && (late->task = background_task_start(build, late))) return true;
    build(late);
    return collect(scene, late);
}

bool store_has_late_lods(const store *scene) {
    return scene->late && scene->late->waiting.count + scene->late->building.count > 0;
}

void store_forget_late_lods(store *scene) {
    late_lods *late = scene->late;
    if (!late) return;
    late->scope.cancelled = true;
    background_task_finish(late->task);
    release_all(scene, &late->waiting);
    release_all(scene, &late->building);
    dio_free(late->waiting.items);
    dio_free(late->building.items);
    dio_free(late);
    scene->late = NULL;
}
