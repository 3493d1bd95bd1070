#include "vulkan/store/mesh_geometry.h"

#include "base/blob.h"
#include "geometry/terrain/terrain.h"
#include "packet/mesh_fields.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

_Static_assert(TOPOLOGY_TRIANGLES == DIO_TOPOLOGY_TRIANGLES &&
                   TOPOLOGY_POINTS == DIO_TOPOLOGY_POINTS,
               "passed as is");

/* A mesh up to this size is joined and sent with one command. A larger one is sent as it lies. */
enum { SMALL_MESH_BYTES = 1 << 15 };

static dio_mesh_desc mesh_in_packet(const dio_packet *packet, const dio_packet_mesh *mesh) {
    return (dio_mesh_desc){
        .vertex_count = mesh->vertex_count,
        .positions = dio_packet_at(packet, mesh->positions),
        .normals = dio_packet_at(packet, mesh->normals),
        .tangents = dio_packet_at(packet, mesh->tangents),
        .uvs = {dio_packet_at(packet, mesh->uvs[0]), dio_packet_at(packet, mesh->uvs[1])},
        .colors = dio_packet_at(packet, mesh->colors),
        .scalars = dio_packet_at(packet, mesh->scalars),
        .influences = mesh->influences,
        .joints = dio_packet_at(packet, mesh->joints),
        .weights = dio_packet_at(packet, mesh->weights),
        .target_count = mesh->target_count,
        .index_count = mesh->index_count,
        .indices = dio_packet_at(packet, mesh->indices),
        .topology = mesh->topology,
        .dynamic = mesh->dynamic};
}

/* In the order of LOD_ARRAYS. */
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

void mesh_geometry_locate(const mesh_geometry *own, gpu_mesh *record) {
    for (size_t i = 0; i < COUNT_OF(address_fields); i++)
        *address_field(record, i) += own->data.address;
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

#define ARRAY_PART(array) ((data_part){(array).items, (array).count * sizeof *(array).items})
#define LIST_PART(NAME, member, type) ARRAY_PART(built->member),

/* A terrain's two parts take the place of corners. For the offsets, see MESH_MORPHS_COLORS. */
static bool upload_shape(queue *work, mesh_geometry *own, const dio_packet *packet,
                         const dio_packet_mesh *mesh) {
    enum {
        FIRST_OFFSETS = LOD_MORPH_REACHES + 1,
        CORNERS = FIRST_OFFSETS + 3,
        PARTS = CORNERS + 3
    };
    const geometry *built = &own->shape;
    data_part parts[PARTS] = {LOD_ARRAYS(LIST_PART)};
    parts[FIRST_OFFSETS] = offsets_part(packet, mesh, mesh->target_colors, sizeof(dio_rgba));
    for (size_t set = 0; set < 2; set++)
        parts[FIRST_OFFSETS + 1 + set] =
            offsets_part(packet, mesh, mesh->target_uvs[set], sizeof(dio_vec2));
    parts[CORNERS] = ARRAY_PART(built->corners);
    parts[CORNERS + 1] = (data_part){&built->terrain, sizeof built->terrain};
    parts[CORNERS + 2] = ARRAY_PART(built->heights);
    size_t offsets[PARTS];
    if (own->size == 0) queue_retire(work, &own->data);
    if (!upload_parts(work, &own->data, parts, PARTS, offsets)) return false;
    for (size_t i = 0; i < COUNT_OF(address_fields); i++)
        *address_field(&own->record, i) = offsets[i == LOD_CORNERS ? CORNERS : i];
    own->size = own->sent = own->data.size;
    return true;
}

bool mesh_geometry_send(queue *work, mesh_geometry *own, size_t *budget) {
    size_t size = MIN(own->size - own->sent, *budget);
    if (size == 0) return true;
    if ((own->sent == 0 && !buffer_create(&work->memory, MEMORY_DEVICE, own->size, &own->data)) ||
        !queue_upload(work, &own->data, own->sent, (const char *)own->lods + own->sent, size))
        return false;
    own->sent += size;
    *budget -= size;
    return true;
}

static void fill_record(gpu_mesh *record, const dio_packet_mesh *desc, const geometry *built) {
    *record = (gpu_mesh){0};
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
    if (built->extras.count > 0)
        record->flags |=
            MESH_EXTRAS | flag_if(desc->colors, MESH_COLORS) | flag_if(desc->scalars, MESH_SCALARS);
    record->flags |= flag_if(desc->target_uvs[0], MESH_MORPHS_UV0) |
                     flag_if(desc->target_uvs[1], MESH_MORPHS_UV1) |
                     flag_if(desc->target_colors, MESH_MORPHS_COLORS);
}

bool mesh_geometry_describe(queue *work, mesh_geometry *own, const dio_packet *packet,
                            const dio_packet_mesh *mesh) {
    fill_record(&own->record, mesh, &own->shape);
    if (!(own->surveyed & SURVEY_EDGES)) {
        queue_retire(work, &own->edges);
        own->edge_count = 0;
    }
    for (lod_array i = 0; own->lods && i < COUNT_OF(address_fields); i++)
        *address_field(&own->record, i) = lods_offset(own->lods, i);
    if (own->lods) return true;
    if (!upload_shape(work, own, packet, mesh)) return false;
    if (!mesh->dynamic || mesh->heights) geometry_trim(&own->shape);
    return true;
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

bool mesh_geometry_build_provisional(mesh_geometry *own, const dio_packet *packet,
                                     const dio_packet_mesh *mesh) {
    dio_packet_mesh without_lods = *mesh;
    without_lods.dynamic = true;
    own->source = packet_of_mesh(packet, mesh);
    return own->source && build_mesh(packet, &without_lods, &own->shape);
}

const lods_header *mesh_build_lods(const dio_packet *packet, const dio_packet_mesh *mesh) {
    geometry built = {0};
    const lods_header *lods = build_mesh(packet, mesh, &built) ? lods_from_geometry(&built) : NULL;
    geometry_free(&built);
    return lods;
}

/* A mesh whose colours or coordinates morph has none, and needs more than a block of LODs holds. */
bool mesh_needs_lods_built(const dio_packet *packet, const dio_packet_mesh *mesh) {
    uint32_t corners = mesh->index_count ? mesh->index_count : mesh->vertex_count;
    return corners > 3 * MESHLET_TRIANGLES && mesh->topology == DIO_TOPOLOGY_TRIANGLES &&
           !mesh->dynamic && !mesh->heights && !mesh->lods && !mesh_is_borrowed(packet, mesh) &&
           !mesh->target_colors && !mesh->target_uvs[0] && !mesh->target_uvs[1];
}

static bool take_lods(mesh_geometry *own, const dio_packet *packet, const dio_packet_mesh *mesh) {
    const void *given = dio_packet_at(packet, mesh->lods);
    own->lods = dio_packet_borrows(packet, mesh->lods) ? blob_retain(given)
                                                       : blob_copy(given, mesh->lods_size);
    if (!own->lods) return false;
    own->shape = geometry_in_lods(own->lods);
    own->size = mesh->lods_size;
    return true;
}

/* A shape that is refreshed keeps its size, and so its buffer and its edges. */
bool mesh_geometry_build(mesh_geometry *own, const dio_packet *packet,
                         const dio_packet_mesh *mesh) {
    dio_mesh_desc desc = mesh_in_packet(packet, mesh);
    surface_index_free(&own->index);
    own->surveyed &= ~SURVEY_SOLID;
    if (own->shape.vertices.count > 0 && desc.positions && geometry_refresh(&desc, &own->shape))
        return true;
    geometry_free(&own->shape);
    own->size = own->surveyed = 0;
    if (mesh->lods && lods_are_current(dio_packet_at(packet, mesh->lods), mesh->lods_size))
        return take_lods(own, packet, mesh);
    dio_terrain_desc terrain = terrain_in_packet(packet, mesh);
    return terrain.heights ? geometry_build_terrain(&terrain, &own->shape)
                           : build_mesh(packet, mesh, &own->shape);
}

void mesh_geometry_free(queue *work, mesh_geometry *own) {
    queue_retire(work, &own->data);
    queue_retire(work, &own->edges);
    surface_index_free(&own->index);
    if (!own->lods) geometry_free(&own->shape);
    blob_release(own->lods);
    blob_release(own->late_lods);
    dio_free(own->source);
}
