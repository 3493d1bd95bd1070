/* Meshes: which geometry each has, and when it is shown. */
#include "base/parallel.h"
#include "packet/mesh_fields.h"
#include "vulkan/store/mesh_geometry.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

typedef struct mesh_change {
    const dio_packet_mesh *record;
    mesh_geometry *geometry; /* null if the mesh is removed */
    bool is_first_user;      /* so it builds that */
    bool failed;
} mesh_change;

typedef struct mesh_job {
    const dio_packet *packet;
    mesh_change *changes;
    bool defers_lods;
} mesh_job;

void store_release_geometry(store *scene, mesh_geometry *shared) {
    if (!shared || --shared->users > 0) return;
    hash_table_remove(&scene->geometries, shared->content, shared);
    trash_hold(&scene->freed, shared->lods);
    mesh_geometry_free(scene->shaders->work, shared);
    dio_free(shared);
}

/* A dynamic mesh takes its last geometry, if that is its alone. */
static bool choose_geometry(store *scene, const dio_packet *packet, mesh_change *change) {
    const dio_packet_mesh *record = change->record;
    if (!ARRAY_EXTEND(&scene->meshes, record->index + 1)) return false;
    if (record->vertex_count == 0) return true;
    uint64_t content = record->dynamic ? 0 : record->content,
             traits = content ? packet_mesh_traits(packet, record) : 0;
    mesh_geometry *found = hash_table_find(&scene->geometries, content),
                  *last = scene->meshes.items[record->index].geometry;
    change->is_first_user = !found || found->traits != traits;
    if (change->is_first_user)
        found = record->dynamic && last && last->users == 1 && !last->content && !last->lods &&
                        !last->source
                    ? last
                    : dio_calloc(1, sizeof *found);
    if (!(change->geometry = found)) return false;
    found->users++;
    if (!change->is_first_user || !content) return true;
    found->content = content;
    found->traits = traits;
    return hash_table_set(&scene->geometries, content, found);
}

static void build_range(void *context, size_t begin, size_t end) {
    const mesh_job *job = context;
    for (mesh_change *change = job->changes + begin; change < job->changes + end; change++) {
        bool defers = job->defers_lods && mesh_needs_lods_built(job->packet, change->record);
        change->failed = change->is_first_user &&
                         !(defers ? mesh_geometry_build_provisional : mesh_geometry_build)(
                             change->geometry, job->packet, change->record);
    }
}

/* Enough meshes in a range that it is worth a thread. */
static size_t building_grain(const dio_packet *packet, const mesh_change *changes, size_t count) {
    enum { VERTICES_IN_RANGE = 512 };
    size_t vertices = 1;
    for (size_t i = 0; i < count; i++)
        if (changes[i].is_first_user && !dio_packet_borrows(packet, changes[i].record->lods))
            vertices += changes[i].record->vertex_count;
    return DIVIDE_UP(count * VERTICES_IN_RANGE, vertices);
}

static bool advance_mesh(store *scene, upload *job, size_t *budget) {
    mesh_geometry *shared = job->item;
    bool is_wanted = scene->meshes.items[job->index].held_by == job->serial;
    if (is_wanted && !mesh_geometry_send(scene->shaders->work, shared, budget)) return false;
    job->is_sent = !is_wanted || shared->sent == shared->size;
    return true;
}

static bool show_mesh(store *scene, const upload *job) {
    stored_mesh *mesh = &scene->meshes.items[job->index];
    if (mesh->held_by != job->serial) return true;
    mesh->held_by = 0;
    mesh->record.version = scene->version;
    return ARRAY_PUSH(&scene->uploads.shown_meshes, job->index) ||
           device_out_of_memory(store_gpu(scene));
}

static void release_geometry(store *scene, void *shared) {
    store_release_geometry(scene, shared);
}

static bool send_geometry(store *scene, const dio_packet *packet, const mesh_change *change,
                          stored_mesh *mesh) {
    static const upload_type type = {advance_mesh, show_mesh, release_geometry};
    mesh_geometry *shared = mesh->geometry;
    if (!mesh_is_borrowed(packet, change->record))
        return mesh_geometry_send(scene->shaders->work, shared, &(size_t){SIZE_MAX});
    shared->users++;
    shared->is_streamed = true;
    mesh->held_by = uploads_add(scene, (upload){&type, shared, change->record->index,
                                                change->is_first_user ? shared->size : 0});
    return mesh->held_by != 0;
}

static feature_set mesh_features(const gpu_mesh *mesh) {
    return flag_if(mesh->topology == DIO_TOPOLOGY_LINES, FEATURES_OF_FORCED_BLENDING) |
           flag_if(mesh->topology == DIO_TOPOLOGY_POINTS, FEATURE_POINTS) |
           flag_if(mesh->flags & MESH_TERRAIN, FEATURE_TERRAIN) |
           flag_if(mesh->influence_sets > 0, FEATURE_SKINS) |
           flag_if(mesh->target_count > 0, FEATURE_MORPHS);
}

static void clear_mesh(store *scene, stored_mesh *mesh) {
    store_release_geometry(scene, mesh->geometry);
    queue_retire(scene->shaders->work, &mesh->raised_copy);
    dio_free(mesh->raised);
    *mesh = (stored_mesh){.users = mesh->users};
}

static bool replace_mesh(store *scene, const dio_packet *packet, mesh_change *change) {
    mesh_geometry *shared = change->geometry;
    if (change->failed) return device_out_of_memory(store_gpu(scene));
    if (change->is_first_user &&
        !mesh_geometry_describe(scene->shaders->work, shared, packet, change->record))
        return false;
    stored_mesh *mesh = &scene->meshes.items[change->record->index];
    store_count_meshlets(scene, mesh, -(int64_t)mesh->users);
    clear_mesh(scene, mesh);
    mesh->geometry = shared;
    change->geometry = NULL;
    if (shared) mesh->record = shared->record;
    mesh->record.version = scene->version;
    for (size_t i = 0; shared && i < shared->shape.levels.count; i++) {
        mesh->fewest_meshlets = shared->shape.levels.items[i].meshlet_count;
        mesh->most_meshlets = MAX(mesh->most_meshlets, mesh->fewest_meshlets);
    }
    store_count_meshlets(scene, mesh, mesh->users);
    return (!shared || send_geometry(scene, packet, change, mesh)) &&
           (!shared || !shared->source || store_expect_lods(scene, change->record->index)) &&
           store_set_features(scene, TABLE_MESHES, change->record->index,
                              mesh_features(&mesh->record));
}

static gpu_mesh record_to_send(const stored_mesh *mesh) {
    if (!mesh->geometry || mesh->held_by) return (gpu_mesh){.version = mesh->record.version};
    gpu_mesh record = mesh->record;
    mesh_geometry_locate(mesh->geometry, &record);
    record.flags |= flag_if(mesh->geometry->is_solid, MESH_SOLID);
    record.edges = mesh->geometry->edges.address;
    record.edge_count = mesh->geometry->edge_count;
    if (!mesh->raised) return record;
    record.levels = mesh->raised_copy.address;
    record.groups = record.levels + record.level_count * sizeof(gpu_level);
    return record;
}

static void write_meshes(const void *context, size_t first, size_t count, void *records,
                         uint32_t *indices) {
    const store_changes *job = context;
    for (size_t i = 0; i < count; i++) {
        indices[i] = ((const uint32_t *)job->changes)[first + i];
        ((gpu_mesh *)records)[i] = record_to_send(&job->scene->meshes.items[indices[i]]);
    }
}

bool store_mesh_records(store *scene, const uint32_t *indices, size_t count) {
    return table_update(&scene->tables[TABLE_MESHES], scene->shaders, scene->meshes.count, count,
                        write_meshes, &(store_changes){scene, indices});
}

/* Their records are sent by store_overlaps, which completes them. */
bool store_meshes(store *scene, const dio_packet *packet) {
    size_t count = packet->meshes.count;
    const dio_packet_mesh *records = dio_packet_at(packet, packet->meshes.offset);
    if (count == 0 || !records) return true;
    scene->surveyed = 0;
    mesh_change *changes = dio_calloc(count, sizeof *changes);
    bool stored = changes != NULL;
    for (size_t i = 0; stored && i < count; i++) {
        changes[i].record = &records[i];
        stored = choose_geometry(scene, packet, &changes[i]);
    }
    if (stored || device_out_of_memory(store_gpu(scene)))
        parallel_for(count, building_grain(packet, changes, count), build_range,
                     &(mesh_job){packet, changes, scene->is_running && packet->base != 0});
    for (size_t i = 0; changes && i < count; i++) {
        stored = stored && replace_mesh(scene, packet, &changes[i]);
        store_release_geometry(scene, changes[i].geometry);
    }
    dio_free(changes);
    return stored;
}

uint64_t store_hidden_meshlets(const store *scene) {
    uint64_t count = 0;
    for (size_t i = 0; i < scene->uploads.jobs.count; i++) {
        const upload *job = &scene->uploads.jobs.items[i];
        const stored_mesh *mesh =
            job->type->advance == advance_mesh ? &scene->meshes.items[job->index] : NULL;
        if (mesh && mesh->held_by == job->serial)
            count += (uint64_t)mesh->users * mesh->most_meshlets;
    }
    return count;
}

void store_forget_meshes(store *scene) {
    while (scene->meshes.count > 0) clear_mesh(scene, &scene->meshes.items[--scene->meshes.count]);
}
