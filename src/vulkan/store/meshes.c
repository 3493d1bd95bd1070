/* Each mesh becomes detail levels of meshlets, in one block of GPU memory. */
#include "base/system.h"
#include "geometry/geometry.h"
#include "geometry/terrain.h"
#include "vulkan/store/store.h"

#include <stdlib.h>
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
        .index_count = mesh->index_count,
        .indices = dio_packet_at(packet, mesh->indices),
        .topology = mesh->topology,
        .dynamic = mesh->dynamic};
}

/* With no bytes yet, it only measures. */
static uint64_t append(packed_mesh *packed, const void *items, size_t size) {
    size_t offset = packed->size;
    if (packed->bytes && size > 0) memcpy(packed->bytes + offset, items, size);
    packed->size += ROUND_UP(size, 16);
    return offset;
}

#define APPEND_ARRAY(packed, array)                                                                \
    append(packed, (array).items, (array).count * sizeof *(array).items)

static void lay_out(packed_mesh *packed, const geometry *built, const dio_terrain_desc *terrain) {
    gpu_mesh *record = &packed->stored.record;
    packed->size = 0;
    record->levels = APPEND_ARRAY(packed, built->levels);
    record->groups = APPEND_ARRAY(packed, built->groups);
    record->meshlets = APPEND_ARRAY(packed, built->meshlets);
    record->triangles = APPEND_ARRAY(packed, built->triangles);
    record->corners = APPEND_ARRAY(packed, built->corners);
    if (terrain->heights) {
        gpu_terrain header = {{(int)terrain->columns - 1, (int)terrain->rows - 1},
                              {terrain->width / (float)(terrain->columns - 1),
                               terrain->depth / (float)(terrain->rows - 1)}};
        append(packed, &header, sizeof header);
        append(packed, terrain->heights, sizeof(float) * terrain->columns * terrain->rows);
    }
    record->vertices = APPEND_ARRAY(packed, built->vertices);
    record->extras = APPEND_ARRAY(packed, built->extras);
}

static void place_at(gpu_mesh *record, VkDeviceAddress address) {
    uint64_t *arrays[] = {&record->levels,    &record->groups,  &record->meshlets,
                          &record->triangles, &record->corners, &record->vertices,
                          &record->extras};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) *arrays[i] += address;
}

static void describe(stored_mesh *mesh, const dio_packet_mesh *desc, const geometry *built) {
    gpu_mesh *record = &mesh->record;
    memcpy(record->center, built->center, sizeof record->center);
    memcpy(record->extent, built->extent, sizeof record->extent);
    record->level_count = (uint)built->levels.count;
    record->topology = desc->topology;
    if (desc->topology != DIO_TRIANGLES) mesh->features = FEATURE_BLENDED_MESHES;
    if (desc->heights) mesh->features = FEATURE_TERRAIN, record->flags |= MESH_TERRAIN;
    /* glTF has tangents ignored when there are no normals. */
    if (desc->normals) record->flags |= MESH_NORMALS | (desc->tangents ? MESH_TANGENTS : 0);
    if (built->extras.count > 0) record->flags |= MESH_EXTRAS;
    for (size_t i = 0; i < built->levels.count; i++) {
        mesh->fewest_meshlets = built->levels.items[i].meshlet_count;
        mesh->most_meshlets = MAX(mesh->most_meshlets, mesh->fewest_meshlets);
    }
}

static bool pack_mesh(const dio_packet *packet, const dio_packet_mesh *mesh, packed_mesh *out) {
    if (mesh->vertex_count == 0) return true;
    dio_mesh_desc desc = mesh_in_packet(packet, mesh);
    dio_terrain_desc terrain = {mesh->columns, mesh->rows, dio_packet_at(packet, mesh->heights),
                                mesh->width, mesh->depth};
    geometry built;
    if (!(terrain.heights ? geometry_build_terrain(&terrain, &built)
                          : geometry_build(&desc, &built)))
        return false;
    describe(&out->stored, mesh, &built);
    lay_out(out, &built, &terrain);
    out->bytes = calloc(MAX(out->size, 1), 1);
    if (out->bytes) lay_out(out, &built, &terrain);
    geometry_free(&built);
    return out->bytes != NULL;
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
    store_change_features(scene, mesh->features, packed->stored.features);
    *mesh = packed->stored;
    mesh->users = users;
    store_count_meshlets(scene, mesh, users);
    if (packed->size == 0) return true;
    if (!buffer_create(&work->memory, MEMORY_DEVICE, packed->size, &mesh->data)) return false;
    place_at(&mesh->record, mesh->data.address);
    return queue_upload(work, &mesh->data, 0, packed->bytes, packed->size);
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
    if (count == 0) return true;
    mesh_job job = {scene, packet, dio_packet_at(packet, packet->meshes.offset),
                    calloc(count, sizeof(packed_mesh))};
    if (!job.packed) return device_out_of_memory(store_gpu(scene));
    parallel_for(count, packing_grain(job.changes, count), pack_range, &job);
    bool stored = true;
    for (size_t i = 0; i < count; i++) {
        stored = stored && replace_mesh(scene, job.changes[i].index, &job.packed[i]);
        free(job.packed[i].bytes);
    }
    free(job.packed);
    return stored && table_update(&scene->tables[TABLE_MESHES], scene->shaders, scene->meshes.count,
                                  count, write_meshes, &job);
}
