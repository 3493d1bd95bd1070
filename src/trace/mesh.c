/* Copying meshes and terrains, and measuring them. */
#include "trace/mesh.h"

#include "base/blob.h"
#include "base/section.h"
#include "packet/mesh_fields.h"

#include <diorama/memory.h>

/* Two triangles for each cell, the first of which has the cell's edge along its own row. */
static void split_cells(uint32_t *indices, uint32_t columns, uint32_t rows) {
    for (uint32_t row = 0; row + 1 < rows; row++)
        for (uint32_t column = 0; column + 1 < columns; column++, indices += 6) {
            uint32_t a = row * columns + column, b = a + 1, c = a + columns, d = c + 1;
            const uint32_t forward[6] = {a, d, b, a, c, d}, backward[6] = {a, c, b, b, c, d};
            memcpy(indices, dio_terrain_splits_forward(column, row) ? forward : backward,
                   sizeof forward);
        }
}

/* From the heights on either side. */
static void find_terrain_normals(stored_mesh *mesh, uint32_t columns, uint32_t rows) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const dio_vec3 *own = &mesh->positions[i];
        uint32_t column = i % columns, row = i / columns;
        dio_point along_x = minus(widen(own[column + 1 < columns]), widen(*(own - (column > 0))));
        dio_point along_z = minus(widen(own[row + 1 < rows ? columns : 0]),
                                  widen(*(own - (row > 0 ? columns : 0))));
        mesh->normals[i] = narrow(unit(cross(along_z, along_x)));
    }
}

static void expand_terrain(stored_mesh *mesh, packet_copier *in, const dio_packet_mesh *record) {
    uint32_t columns = record->columns, rows = record->rows;
    mesh->primitive_count = 2 * (columns - 1) * (rows - 1);
    mesh->positions = copier_allocate(in, mesh->vertex_count, sizeof(dio_vec3));
    mesh->normals = copier_allocate(in, mesh->vertex_count, sizeof(dio_vec3));
    mesh->uvs[0] = copier_allocate(in, mesh->vertex_count, sizeof(dio_vec2));
    mesh->indices = copier_allocate(in, mesh->primitive_count, 3 * sizeof(uint32_t));
    if (in->failed) return;
    const float *heights = dio_packet_at(in->packet, record->heights);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t column = i % columns, row = i / columns;
        double u = column / (columns - 1.0), v = row / (rows - 1.0);
        mesh->uvs[0][i] = (dio_vec2){(float)u, (float)v};
        mesh->positions[i] =
            narrow((dio_point){(u - 0.5) * record->width, heights[i], (v - 0.5) * record->depth});
    }
    find_terrain_normals(mesh, columns, rows);
    split_cells(mesh->indices, columns, rows);
}

static void copy_targets(stored_mesh *mesh, packet_copier *in, const dio_packet_mesh *record) {
    size_t count = (size_t)record->vertex_count * record->target_count;
    mesh->target_count = record->target_count;
    mesh->target_positions = copier_copy(in, record->target_positions, count, sizeof(dio_vec3));
    mesh->target_normals = copier_copy(in, record->target_normals, count, sizeof(dio_vec3));
    mesh->target_tangents = copier_copy(in, record->target_tangents, count, sizeof(dio_vec3));
    for (int set = 0; set < 2; set++)
        mesh->target_uvs[set] = copier_copy(in, record->target_uvs[set], count, sizeof(dio_vec2));
    mesh->target_colors = copier_copy(in, record->target_colors, count, sizeof(dio_rgba));
}

static void copy_arrays(stored_mesh *mesh, packet_copier *in, const dio_packet_mesh *record) {
    size_t count = record->vertex_count;
    mesh->positions = copier_copy(in, record->positions, count, sizeof(dio_vec3));
    mesh->normals = copier_copy(in, record->normals, count, sizeof(dio_vec3));
    mesh->tangents = copier_copy(in, record->tangents, count, sizeof(dio_vec4));
    for (int set = 0; set < 2; set++)
        mesh->uvs[set] = copier_copy(in, record->uvs[set], count, sizeof(dio_vec2));
    mesh->colors = copier_copy(in, record->colors, count, sizeof(dio_rgba));
    mesh->scalars = copier_copy(in, record->scalars, count, sizeof(float));
    mesh->influences = record->influences;
    mesh->joints = copier_copy(in, record->joints, count * mesh->influences, sizeof(uint16_t));
    mesh->weights = copier_copy(in, record->weights, count * mesh->influences, sizeof(float));
    copy_targets(mesh, in, record);

    bool indexed = record->index_count > 0;
    mesh->primitive_count = (indexed ? record->index_count : record->vertex_count) / mesh->corners;
    mesh->indices = indexed
                        ? copier_copy(in, record->indices, record->index_count, sizeof(uint32_t))
                        : copier_allocate(in, count, sizeof(uint32_t));
    for (uint32_t i = 0; !indexed && mesh->indices && i < count; i++) mesh->indices[i] = i;
}

static void measure_joints(stored_mesh *mesh, packet_copier *in) {
    for (size_t i = 0; i < (size_t)mesh->vertex_count * mesh->influences; i++) {
        if (mesh->weights[i] <= 0) continue;
        while (mesh->joint_boxes.count <= mesh->joints[i] && !in->failed)
            in->failed = !ARRAY_PUSH(&mesh->joint_boxes, EMPTY_BOUNDS);
        if (in->failed) return;
        dio_bounds *box = &mesh->joint_boxes.items[mesh->joints[i]];
        *box = box_with(*box, widen(mesh->positions[i / mesh->influences]));
    }
}

static void measure_targets(stored_mesh *mesh, packet_copier *in) {
    mesh->target_reaches = copier_allocate(in, mesh->target_count, sizeof(double));
    for (size_t i = 0; !in->failed && i < (size_t)mesh->vertex_count * mesh->target_count; i++) {
        double *reach = &mesh->target_reaches[i / mesh->vertex_count];
        *reach = fmax(*reach, length_of(widen(mesh->target_positions[i])));
    }
}

static bool encloses_solid(const stored_mesh *mesh) {
    dio_point middle = box_middle(mesh->box), size = box_size(mesh->box), corners[3];
    surface_moments sum = {0};
    for (size_t t = 0; t < mesh->primitive_count; t++) {
        for (size_t k = 0; k < 3; k++)
            corners[k] = minus(widen(mesh->positions[mesh->indices[3 * t + k]]), middle);
        moments_add_triangle(&sum, corners);
    }
    return moments_enclose_solid(&sum, fmax(fmax(size.x, size.y), size.z));
}

static void copy_mesh(stored_mesh *mesh, packet_copier *in, const dio_packet_mesh *record) {
    *mesh = (stored_mesh){.vertex_count = record->vertex_count,
                          .corners = (uint32_t)corners_per_primitive(record->topology),
                          .box = EMPTY_BOUNDS,
                          .dynamic = record->dynamic,
                          .is_terrain = record->heights != 0};
    if (record->vertex_count == 0) return;
    (record->heights ? expand_terrain : copy_arrays)(mesh, in, record);
    if (in->failed) return;
    for (size_t i = 0; i < (size_t)mesh->primitive_count * mesh->corners; i++)
        mesh->box = box_with(mesh->box, widen(mesh->positions[mesh->indices[i]]));
    mesh->is_solid = mesh->corners == 3 && !mesh->is_terrain && encloses_solid(mesh);
    measure_joints(mesh, in);
    if (mesh->target_positions) measure_targets(mesh, in);
}

static void free_arrays(void *blob) {
    stored_mesh *mesh = blob;
    void *blocks[] = {mesh->positions,      mesh->target_positions, mesh->uvs[0],
                      mesh->uvs[1],         mesh->colors,           mesh->indices,
                      mesh->joints,         mesh->weights,          mesh->joint_boxes.items,
                      mesh->target_reaches, mesh->target_uvs[0],    mesh->target_uvs[1],
                      mesh->target_colors,  mesh->normals,          mesh->tangents,
                      mesh->target_normals, mesh->target_tangents,  mesh->scalars};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) dio_free(blocks[i]);
}

void stored_mesh_fill(stored_mesh *mesh, packet_copier *in, const dio_packet_mesh *record,
                      uint64_t key) {
    uint64_t traits = key ? packet_mesh_traits(in->packet, record) : 0;
    const stored_mesh *owner = blob_find(key);
    if (owner && owner->traits != traits) blob_release(owner), owner = NULL, key = 0;
    stored_mesh *made = owner ? NULL : blob_create(sizeof *made, free_arrays);
    if (made) {
        copy_mesh(made, in, record);
        made->traits = traits;
        owner = blob_register(made, key);
    }
    in->failed |= !owner;
    *mesh = owner ? *owner : (stored_mesh){0};
    mesh->owner = owner;
}

void stored_mesh_free(stored_mesh *mesh) {
    shape_free(mesh->at_rest);
    blob_release(mesh->owner);
}
