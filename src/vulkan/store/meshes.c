/* Each mesh becomes LODs of meshlets, in one block of GPU memory. */
#include "base/parallel.h"
#include "geometry/geometry.h"
#include "geometry/terrain/terrain.h"
#include "packet/mesh_fields.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

#include <string.h>

_Static_assert(TOPOLOGY_TRIANGLES == DIO_TOPOLOGY_TRIANGLES &&
                   TOPOLOGY_POINTS == DIO_TOPOLOGY_POINTS,
               "passed as is");

/* A mesh up to this size is joined and sent with one command. A larger one is sent as it lies. */
enum { SMALL_MESH_BYTES = 1 << 15 };

typedef struct built_mesh {
    geometry *arrays; /* null if the mesh is removed, or memory ran out */
    bool refreshed;   /* each is the size that it was, so the mesh's buffer still fits */
} built_mesh;

static void discard(geometry *arrays) {
    if (arrays) geometry_free(arrays);
    dio_free(arrays);
}

static dio_mesh_desc mesh_in_packet(const dio_packet *packet, const dio_packet_mesh *mesh) {
    return (dio_mesh_desc){
        .vertex_count = mesh->vertex_count,
        .positions = dio_packet_at(packet, mesh->positions),
        .normals = dio_packet_at(packet, mesh->normals),
        .tangents = dio_packet_at(packet, mesh->tangents),
        .uvs = {dio_packet_at(packet, mesh->uvs[0]), dio_packet_at(packet, mesh->uvs[1])},
        .colors = dio_packet_at(packet, mesh->colors),
        .influences = mesh->influences,
        .joints = dio_packet_at(packet, mesh->joints),
        .weights = dio_packet_at(packet, mesh->weights),
        .target_count = mesh->target_count,
        .index_count = mesh->index_count,
        .indices = dio_packet_at(packet, mesh->indices),
        .topology = mesh->topology,
        .dynamic = mesh->dynamic};
}

#define ARRAY_PART(array)                                                                          \
    { (array).items, (array).count * sizeof *(array).items }

static const size_t address_fields[] = {
    offsetof(gpu_mesh, levels),           offsetof(gpu_mesh, groups),
    offsetof(gpu_mesh, meshlets),         offsetof(gpu_mesh, triangles),
    offsetof(gpu_mesh, source_triangles), offsetof(gpu_mesh, vertices),
    offsetof(gpu_mesh, extras),           offsetof(gpu_mesh, influences),
    offsetof(gpu_mesh, joint_boxes),      offsetof(gpu_mesh, morph_offsets),
    offsetof(gpu_mesh, corners)};

static uint64_t *address_field(gpu_mesh *record, size_t i) {
    return (uint64_t *)((char *)record + address_fields[i]);
}

static dio_terrain_desc terrain_in_packet(const dio_packet *packet, const dio_packet_mesh *mesh) {
    return (dio_terrain_desc){mesh->columns, mesh->rows, dio_packet_at(packet, mesh->heights),
                              mesh->width, mesh->depth};
}

static bool upload_parts(queue *work, buffer *data, const data_part *parts, size_t count,
                         size_t *offsets) {
    size_t size = join_parts(parts, count, NULL, offsets);
    bool sent = data->size > 0 || buffer_create(&work->memory, MEMORY_DEVICE, size, data);
    if (sent && size <= SMALL_MESH_BYTES) {
        char joined[SMALL_MESH_BYTES];
        join_parts(parts, count, memset(joined, 0, size), offsets);
        return queue_upload(work, data, 0, joined, size);
    }
    for (size_t i = 0; sent && i < count; i++)
        sent = queue_upload(work, data, offsets[i], parts[i].data, parts[i].size);
    return sent;
}

static data_part offsets_part(const dio_packet *packet, const dio_packet_mesh *mesh,
                              dio_offset array, size_t item_size) {
    return (data_part){dio_packet_at(packet, array),
                       array ? item_size * mesh->target_count * mesh->vertex_count : 0};
}

static bool upload_mesh(queue *work, stored_mesh *mesh, const geometry *built,
                        const dio_packet *packet, const dio_packet_mesh *change) {
    /* In the order of address_fields. A terrain has no corners: the next two take their place. For
     * the last four, see MESH_MORPHS_COLORS. */
    data_part parts[] = {ARRAY_PART(built->levels),
                         ARRAY_PART(built->groups),
                         ARRAY_PART(built->meshlets),
                         ARRAY_PART(built->triangles),
                         ARRAY_PART(built->source_triangles),
                         ARRAY_PART(built->vertices),
                         ARRAY_PART(built->extras),
                         ARRAY_PART(built->influences),
                         ARRAY_PART(built->joint_boxes),
                         ARRAY_PART(built->morph_offsets),
                         ARRAY_PART(built->corners),
                         {&built->terrain, sizeof built->terrain},
                         ARRAY_PART(built->heights),
                         ARRAY_PART(built->morph_reaches),
                         offsets_part(packet, change, change->target_colors, sizeof(dio_rgba)),
                         offsets_part(packet, change, change->target_uvs[0], sizeof(dio_vec2)),
                         offsets_part(packet, change, change->target_uvs[1], sizeof(dio_vec2))};
    size_t offsets[COUNT_OF(parts)];
    if (!upload_parts(work, &mesh->data, parts, COUNT_OF(parts), offsets)) return false;
    for (size_t i = 0; i < COUNT_OF(address_fields); i++)
        *address_field(&mesh->record, i) = mesh->data.address + offsets[i];
    mesh->record.morph_reaches = mesh->data.address + offsets[COUNT_OF(parts) - 4];
    return true;
}

static feature_set mesh_features(const gpu_mesh *mesh) {
    return flag_if(mesh->topology != DIO_TOPOLOGY_TRIANGLES, FEATURE_BLENDED_MESHES) |
           flag_if(mesh->flags & MESH_TERRAIN, FEATURE_TERRAIN) |
           flag_if(mesh->influence_sets > 0, FEATURE_SKINS) |
           flag_if(mesh->target_count > 0, FEATURE_MORPHS);
}

static void describe(stored_mesh *mesh, const dio_packet_mesh *desc, const geometry *built) {
    gpu_mesh *record = &mesh->record;
    memcpy(record->center, built->center, sizeof record->center);
    memcpy(record->extent, built->extent, sizeof record->extent);
    memcpy(record->own_center, built->own_center, sizeof record->own_center);
    record->own_size = built->own_size;
    record->level_count = (uint)built->levels.count;
    record->topology = desc->topology;
    record->influence_sets = built->influence_sets;
    record->joint_box_count = (uint)built->joint_boxes.count;
    record->target_count = (uint)built->morph_reaches.count;
    record->vertex_count = (uint)built->vertices.count;
    if (desc->heights) record->flags |= MESH_TERRAIN;
    /* glTF has tangents ignored when there are no normals. */
    if (desc->normals) record->flags |= MESH_NORMALS | (desc->tangents ? MESH_TANGENTS : 0);
    if (built->extras.count > 0) record->flags |= MESH_EXTRAS;
    record->flags |= flag_if(desc->target_uvs[0], MESH_MORPHS_UV0) |
                     flag_if(desc->target_uvs[1], MESH_MORPHS_UV1) |
                     flag_if(desc->target_colors, MESH_MORPHS_COLORS);
    for (size_t i = 0; i < built->levels.count; i++) {
        mesh->fewest_meshlets = built->levels.items[i].meshlet_count;
        mesh->most_meshlets = MAX(mesh->most_meshlets, mesh->fewest_meshlets);
    }
}

static void point_at_offsets(const dio_packet *packet, const dio_packet_mesh *mesh, size_t which,
                             dio_morph_target *targets) {
    const char *all = dio_packet_at(packet, packet_target_array(mesh, which));
    for (size_t i = 0; all && i < mesh->target_count; i++)
        target_set_offsets(&targets[i], which,
                           all + i * mesh->vertex_count * target_arrays[which].item_size);
}

static bool build_mesh(const dio_packet *packet, const dio_packet_mesh *mesh, geometry *out) {
    dio_morph_target *targets = dio_calloc(mesh->target_count + 1, sizeof *targets);
    if (!targets) return false;
    for (size_t which = 0; which < VERTEX_ARRAYS; which++)
        point_at_offsets(packet, mesh, which, targets);
    dio_mesh_desc desc = mesh_in_packet(packet, mesh);
    desc.targets = targets;
    bool built = geometry_build(&desc, out);
    dio_free(targets);
    return built;
}

typedef struct mesh_job {
    store *scene;
    const dio_packet *packet;
    const dio_packet_mesh *changes;
    built_mesh *built;
} mesh_job;

static void build(const dio_packet *packet, const dio_packet_mesh *change, built_mesh *out) {
    dio_mesh_desc desc = mesh_in_packet(packet, change);
    out->refreshed = out->arrays && out->arrays->vertices.count > 0 && desc.positions &&
                     geometry_refresh(&desc, out->arrays);
    if (out->refreshed) return;
    discard(out->arrays);
    out->arrays = change->vertex_count > 0 ? dio_calloc(1, sizeof *out->arrays) : NULL;
    dio_terrain_desc terrain = terrain_in_packet(packet, change);
    if (!out->arrays || (terrain.heights ? geometry_build_terrain(&terrain, out->arrays)
                                         : build_mesh(packet, change, out->arrays)))
        return;
    dio_free(out->arrays);
    out->arrays = NULL;
}

static void build_range(void *context, size_t begin, size_t end) {
    const mesh_job *job = context;
    for (size_t i = begin; i < end; i++) build(job->packet, &job->changes[i], &job->built[i]);
}

static void take_kept_arrays(const mesh_job *job, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (job->changes[i].index >= job->scene->meshes.count) continue;
        stored_mesh *mesh = &job->scene->meshes.items[job->changes[i].index];
        job->built[i].arrays = mesh->kept;
        mesh->kept = NULL;
    }
}

static bool replace_mesh(const mesh_job *job, const dio_packet_mesh *change, built_mesh *built) {
    store *scene = job->scene;
    queue *work = scene->shaders->work;
    bool present = change->vertex_count > 0;
    if ((present && !built->arrays) || !ARRAY_EXTEND(&scene->meshes, change->index + 1))
        return device_out_of_memory(work->gpu);
    stored_mesh *mesh = &scene->meshes.items[change->index];
    store_count_meshlets(scene, mesh, -(int64_t)mesh->users);
    if (!built->refreshed) queue_retire(work, &mesh->data);
    discard(mesh->kept);

    *mesh =
        (stored_mesh){.data = mesh->data, .record.version = scene->version, .users = mesh->users};
    if (present) {
        describe(mesh, change, built->arrays);
        if (!upload_mesh(work, mesh, built->arrays, job->packet, change)) return false;
    }
    if (present && (!change->dynamic || change->heights)) geometry_trim(built->arrays);
    mesh->kept = built->arrays;
    built->arrays = NULL;
    store_count_meshlets(scene, mesh, mesh->users);
    return store_set_features(scene, TABLE_MESHES, change->index, mesh_features(&mesh->record));
}

static void write_meshes(const void *context, size_t first, size_t count, void *records,
                         uint32_t *indices) {
    const store_changes *job = context;
    for (size_t i = 0; i < count; i++) {
        indices[i] = ((const uint32_t *)job->changes)[first + i];
        ((gpu_mesh *)records)[i] = job->scene->meshes.items[indices[i]].record;
    }
}

bool store_mesh_records(store *scene, const uint32_t *indices, size_t count) {
    return table_update(&scene->tables[TABLE_MESHES], scene->shaders, scene->meshes.count, count,
                        write_meshes, &(store_changes){scene, indices});
}

/* Enough meshes in a range that it is worth a thread. */
static size_t building_grain(const dio_packet_mesh *changes, size_t count) {
    enum { VERTICES_IN_RANGE = 512 };
    size_t vertices = 1;
    for (size_t i = 0; i < count; i++) vertices += changes[i].vertex_count;
    return DIVIDE_UP(count * VERTICES_IN_RANGE, vertices);
}

/* Their records are sent by store_overlaps, which completes them. */
bool store_meshes(store *scene, const dio_packet *packet) {
    size_t count = packet->meshes.count;
    if (count == 0 || packet->meshes.offset == 0) return true;
    mesh_job job = {scene, packet, dio_packet_at(packet, packet->meshes.offset),
                    dio_calloc(count, sizeof(built_mesh))};
    if (!job.built) return device_out_of_memory(store_gpu(scene));
    take_kept_arrays(&job, count);
    parallel_for(count, building_grain(job.changes, count), build_range, &job);
    bool stored = true;
    for (size_t i = 0; i < count; i++) {
        stored = stored && replace_mesh(&job, &job.changes[i], &job.built[i]);
        discard(job.built[i].arrays);
    }
    dio_free(job.built);
    return stored;
}

void store_forget_meshes(store *scene) {
    while (scene->meshes.count > 0) {
        stored_mesh *mesh = &scene->meshes.items[--scene->meshes.count];
        queue_retire(scene->shaders->work, &mesh->data);
        discard(mesh->kept);
    }
}
