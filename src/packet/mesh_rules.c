/* What a packet's meshes and terrains may be. */
#include "packet/inspection.h"
#include "packet/lods.h"
#include "packet/mesh_fields.h"

/* Engines keep an offset for every target and vertex, even where the packet pays for none. */
enum { MOST_ABSENT_OFFSETS = 1 << 20 };

static bool define_terrain(inspection *look, const dio_packet_mesh *mesh) {
    dio_terrain_desc terrain = {mesh->columns, mesh->rows, .width = mesh->width,
                                .depth = mesh->depth};
    if (!claim_array(look, "heights", mesh->heights, terrain_height_count(&terrain), sizeof(float)))
        return false;
    terrain.heights = dio_packet_at(look->packet, mesh->heights);
    if (!check_terrain(&look->about, &terrain)) return false;
    dio_packet_mesh bare = {mesh->index,
                            mesh->columns * mesh->rows,
                            .heights = mesh->heights,
                            .columns = mesh->columns,
                            .rows = mesh->rows,
                            .width = mesh->width,
                            .depth = mesh->depth,
                            .content = mesh->content};
    if (!same_bytes(mesh, &bare, sizeof bare))
        return REJECT(look, "a terrain has only heights, with a vertex for each");
    return (mesh->width > 0 && mesh->depth > 0) || REJECT(look, "the terrain has no extent");
}

static bool claim_mesh(inspection *look, const dio_packet_mesh *mesh, dio_mesh_desc *out) {
    uint64_t count = mesh->vertex_count, influences = count * mesh->influences;
    *out = (dio_mesh_desc){count, .influences = mesh->influences, .index_count = mesh->index_count,
                           .topology = mesh->topology};
#define CLAIM(field, wanted)                                                                       \
    (claim_array(look, #field, mesh->field, wanted, sizeof *out->field) &&                         \
     (out->field = dio_packet_at(look->packet, mesh->field), true))
#define CLAIM_IF_THERE(field) (!mesh->field || CLAIM(field, count))
    return CLAIM(positions, count) && CLAIM_IF_THERE(normals) && CLAIM_IF_THERE(tangents) &&
           CLAIM_IF_THERE(uvs[0]) && CLAIM_IF_THERE(uvs[1]) && CLAIM_IF_THERE(colors) &&
           CLAIM_IF_THERE(scalars) && CLAIM(indices, mesh->index_count) &&
           CLAIM(joints, influences) && CLAIM(weights, influences);
#undef CLAIM_IF_THERE
#undef CLAIM
}

static bool check_targets(inspection *look, const dio_packet_mesh *mesh,
                          const dio_mesh_desc *desc) {
    if (!check_limit(&look->about, "morph targets", mesh->target_count, DIO_MAX_MORPH_WEIGHTS))
        return false;
    uint64_t count = (uint64_t)mesh->target_count * mesh->vertex_count;
    bool paid_for = false;
    for (size_t i = 0; i < VERTEX_ARRAYS; i++) {
        dio_offset array = packet_target_array(mesh, i);
        uint64_t floats = count * (target_arrays[i].item_size / sizeof(float));
        if (array && !(check_target_base(&look->about, desc, i) &&
                       claim_floats(look, "morph offsets", array, floats, -FLT_MAX, FLT_MAX)))
            return false;
        paid_for |= array != 0;
    }
    return paid_for ||
           check_limit(&look->about, "absent morph offsets", count, MOST_ABSENT_OFFSETS);
}

static bool measure_skin(inspection *look, const dio_mesh_desc *mesh, uint32_t *joint_limit) {
    for (size_t vertex = 0, at = 0; mesh->influences && vertex < mesh->vertex_count; vertex++) {
        float sum = 0;
        for (size_t end = at + mesh->influences; at < end; at++) {
            sum += mesh->weights[at];
            *joint_limit = MAX(*joint_limit, mesh->joints[at] + 1u);
        }
        if (fabsf(sum - 1) > 1e-3f)
            return REJECT(look, "the weights of vertex %zu sum to %g", vertex, sum);
    }
    return true;
}

static bool claim_lods(inspection *look, const dio_packet_mesh *mesh, dio_mesh_desc desc,
                       uint32_t joint_limit) {
    if (!claim_array(look, "LODs", mesh->lods, mesh->lods_size, 1)) return false;
    const void *lods = dio_packet_at(look->packet, mesh->lods);
    if (!lods || !lods_are_current(lods, mesh->lods_size)) return true;
    if (mesh->dynamic || mesh->target_colors || mesh->target_uvs[0] || mesh->target_uvs[1])
        return REJECT(look, "such a mesh can have no LODs");
    desc.target_count = mesh->target_count;
    return check_lods(&look->about, lods, mesh->lods_size, &desc, joint_limit);
}

static bool is_copy_of(const dio_packet_mesh *mesh, const dio_packet_mesh *earlier) {
    dio_packet_mesh renumbered = *earlier;
    renumbered.index = mesh->index;
    return same_bytes(mesh, &renumbered, sizeof renumbered);
}

/* A removed mesh cannot be told from an empty one, so it may stay in use. */
static bool define_mesh(inspection *look, const void *record, thing *made) {
    const dio_packet_mesh *mesh = record;
    const void *equal;
    made->present = true;
    if (!find_equal(look, SECTION_MESHES, mesh->content, mesh->positions | mesh->heights, record,
                    &equal))
        return false;
    if (equal && is_copy_of(mesh, equal)) {
        made->traits =
            ledger_find(look->book, SECTION_MESHES, ((const dio_packet_mesh *)equal)->index)
                ->traits;
        return true;
    }
    if (mesh->heights || mesh->columns || mesh->rows) return define_terrain(look, mesh);
    dio_mesh_desc desc;
    if (!claim_mesh(look, mesh, &desc) || !check_targets(look, mesh, &desc)) return false;
    made->traits.mesh.target_count = mesh->target_count;
    return check_mesh(&look->about, &desc) &&
           measure_skin(look, &desc, &made->traits.mesh.joint_limit) &&
           claim_lods(look, mesh, desc, made->traits.mesh.joint_limit);
}

const record_rules mesh_rules = {define_mesh};
