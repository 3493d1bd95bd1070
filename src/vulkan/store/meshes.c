/* Each mesh becomes detail levels of meshlets, in one block of GPU memory. */
#include "base/system.h"
#include "geometry/geometry.h"
#include "geometry/terrain.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

#include <string.h>

_Static_assert(TOPOLOGY_TRIANGLES == DIO_TRIANGLES && TOPOLOGY_POINTS == DIO_POINTS,
               "passed as is");

/* A mesh ready to upload. The record's addresses count from the start of `bytes`. */
typedef struct packed_mesh {
    stored_mesh stored;
    char *bytes;
    size_t size;
    bool failed;
} packed_mesh;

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
    offsetof(gpu_mesh, morph_reaches),    offsetof(gpu_mesh, corners)};

static uint64_t *address_field(gpu_mesh *record, size_t i) {
    return (uint64_t *)((char *)record + address_fields[i]);
}

static bool join_arrays(packed_mesh *packed, const geometry *built,
                        const dio_terrain_desc *terrain) {
    gpu_terrain header = {{(int)terrain->columns - 1, (int)terrain->rows - 1}};
    if (terrain->heights) {
        header.spacing[0] = terrain->width / (float)header.last[0];
        header.spacing[1] = terrain->depth / (float)header.last[1];
    }
    /* In the order of address_fields. A terrain has no corners, so its last two take their place.
     */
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
                         ARRAY_PART(built->morph_reaches),
                         ARRAY_PART(built->corners),
                         {&header, sizeof header},
                         {terrain->heights, sizeof(float) * terrain->columns * terrain->rows}};
    size_t offsets[COUNT_OF(parts)];
    packed->size = join_parts(parts, COUNT_OF(parts), NULL, offsets);
    packed->bytes = dio_calloc(packed->size, 1);
    if (!packed->bytes) return false;
    join_parts(parts, COUNT_OF(parts), packed->bytes, offsets);
    for (size_t i = 0; i < COUNT_OF(address_fields); i++)
        *address_field(&packed->stored.record, i) = offsets[i];
    return true;
}

static uint32_t mesh_features(const gpu_mesh *mesh) {
    return flag_if(mesh->topology != DIO_TRIANGLES, FEATURE_BLENDED_MESHES) |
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
    for (size_t i = 0; i < built->levels.count; i++) {
        mesh->fewest_meshlets = built->levels.items[i].meshlet_count;
        mesh->most_meshlets = MAX(mesh->most_meshlets, mesh->fewest_meshlets);
    }
}

static const dio_vec3 *target_offsets(const dio_packet *packet, dio_offset all, size_t skipped) {
    return all ? (const dio_vec3 *)dio_packet_at(packet, all) + skipped : NULL;
}

static bool build_mesh(const dio_packet *packet, const dio_packet_mesh *mesh, geometry *out) {
    dio_morph_target *targets = dio_calloc(mesh->target_count + 1, sizeof *targets);
    if (!targets) return false;
    for (size_t i = 0, skipped = 0; i < mesh->target_count; i++, skipped += mesh->vertex_count)
        targets[i] = (dio_morph_target){target_offsets(packet, mesh->target_positions, skipped),
                                        target_offsets(packet, mesh->target_normals, skipped),
                                        target_offsets(packet, mesh->target_tangents, skipped)};
    dio_mesh_desc desc = mesh_in_packet(packet, mesh);
    desc.targets = targets;
    bool built = geometry_build(&desc, out);
    dio_free(targets);
    return built;
}

static bool pack_mesh(const dio_packet *packet, const dio_packet_mesh *mesh, packed_mesh *out) {
    if (mesh->vertex_count == 0) return true;
    dio_terrain_desc terrain = {mesh->columns, mesh->rows, dio_packet_at(packet, mesh->heights),
                                mesh->width, mesh->depth};
    geometry built;
    if (!(terrain.heights ? geometry_build_terrain(&terrain, &built)
                          : build_mesh(packet, mesh, &built)))
        return false;
    describe(&out->stored, mesh, &built);
    bool joined = join_arrays(out, &built, &terrain);
    geometry_free(&built);
    return joined;
}

typedef struct mesh_job {
    const store *scene;
    const dio_packet *packet;
    const dio_packet_mesh *changes;
    packed_mesh *packed;
} mesh_job;

static void pack_range(void *context, size_t begin, size_t end) {
    const mesh_job *job = context;
    for (size_t i = begin; i < end; i++)
        job->packed[i].failed = !pack_mesh(job->packet, &job->changes[i], &job->packed[i]);
}

static bool replace_mesh(store *scene, uint32_t index, const packed_mesh *packed) {
    queue *work = scene->shaders->work;
    if (packed->failed || !ARRAY_EXTEND(&scene->meshes, index + 1))
        return device_out_of_memory(work->gpu);
    stored_mesh *mesh = &scene->meshes.items[index];
    uint32_t users = mesh->users;
    store_count_meshlets(scene, mesh, -(int64_t)users);
    queue_retire(work, &mesh->data);

    *mesh = packed->stored;
    mesh->users = users;
    store_count_meshlets(scene, mesh, users);
    if (packed->size > 0 && !queue_upload_new(work, &mesh->data, packed->bytes, packed->size))
        return false;
    for (size_t i = 0; i < COUNT_OF(address_fields); i++)
        *address_field(&mesh->record, i) += mesh->data.address;
    return store_note_features(scene, TABLE_MESHES, index, mesh_features(&mesh->record));
}

static void write_meshes(const void *context, size_t first, size_t count, void *records,
                         uint32_t *indices) {
    const mesh_job *job = context;
    for (size_t i = 0; i < count; i++) {
        indices[i] = job->changes[first + i].index;
        ((gpu_mesh *)records)[i] = job->scene->meshes.items[indices[i]].record;
    }
}

/* Enough meshes in a range that it is worth a thread. */
static size_t packing_grain(const dio_packet_mesh *changes, size_t count) {
    enum { VERTICES_IN_RANGE = 512 };
    size_t vertices = 1;
    for (size_t i = 0; i < count; i++) vertices += changes[i].vertex_count;
    return DIVIDE_UP(count * VERTICES_IN_RANGE, vertices);
}

bool store_meshes(store *scene, const dio_packet *packet) {
    size_t count = packet->meshes.count;
    if (count == 0 || packet->meshes.offset == 0) return true;
    mesh_job job = {scene, packet, dio_packet_at(packet, packet->meshes.offset),
                    dio_calloc(count, sizeof(packed_mesh))};
    if (!job.packed) return device_out_of_memory(store_gpu(scene));
    parallel_for(count, packing_grain(job.changes, count), pack_range, &job);
    bool stored = true;
    for (size_t i = 0; i < count; i++) {
        stored = stored && replace_mesh(scene, job.changes[i].index, &job.packed[i]);
        dio_free(job.packed[i].bytes);
    }
    dio_free(job.packed);
    return stored && table_update(&scene->tables[TABLE_MESHES], scene->shaders, scene->meshes.count,
                                  count, write_meshes, &job);
}
