#include "packet/mesh_fields.h"

#include "base/array.h"
#include "packet/fields.h"

#define PLACES(field) offsetof(dio_morph_target, field), offsetof(dio_packet_mesh, target_##field)

const target_array target_arrays[VERTEX_ARRAYS] = {
    {PLACES(positions), sizeof(dio_vec3)},    {PLACES(normals), sizeof(dio_vec3)},
    {PLACES(tangents), sizeof(dio_vec3)},     {PLACES(uvs[0]), sizeof(dio_vec2), true},
    {PLACES(uvs[1]), sizeof(dio_vec2), true}, {PLACES(colors), sizeof(dio_rgba), true},
};

vertex_arrays vertex_arrays_of(const dio_mesh_desc *desc) {
    return (vertex_arrays){{
        {"position", desc->positions, sizeof(dio_vec3)},
        {"normal", desc->normals, sizeof(dio_vec3)},
        {"tangent", desc->tangents, sizeof(dio_vec4)},
        {"uv", desc->uvs[0], sizeof(dio_vec2)},
        {"second uv", desc->uvs[1], sizeof(dio_vec2)},
        {"colour", desc->colors, sizeof(dio_rgba)},
    }};
}

static bool items_are_finite(const void *context, size_t begin, size_t end) {
    const vertex_array *array = context;
    return floats_within((const char *)array->items + begin * array->item_size,
                         (end - begin) * array->item_size, FLT_MAX);
}

static bool check_vertices(const subject *about, const dio_mesh_desc *desc) {
    vertex_arrays arrays = vertex_arrays_of(desc);
    for (const vertex_array *array = arrays.of; array < arrays.of + VERTEX_ARRAYS; array++) {
        if (!array->items) continue;
        size_t fault = first_fault(desc->vertex_count, items_are_finite, array);
        if (fault < desc->vertex_count)
            return REFUSE(about, DIO_ERROR_ARGUMENT, "%s %zu is not finite", array->what, fault);
    }
    return true;
}

/* Engines keep them in the place of the second coordinates. */
static bool check_scalars(const subject *about, const dio_mesh_desc *desc) {
    if (!desc->scalars) return true;
    if (desc->uvs[1])
        return REFUSE(about, DIO_ERROR_ARGUMENT, "it cannot have both scalars and second uvs");
    size_t fault = first_outside(desc->scalars, desc->vertex_count, SCALAR_VALUES);
    return fault == desc->vertex_count ||
           check_floats(PART_OF(about, "vertex", fault), "its scalar", &desc->scalars[fault],
                        sizeof(float), SCALAR_VALUES);
}

static bool indices_are_in_range(const void *context, size_t begin, size_t end) {
    const dio_mesh_desc *desc = context;
    uint32_t limit = (uint32_t)desc->vertex_count, beyond = 0;
    for (size_t i = begin; i < end; i++) beyond |= desc->indices[i] >= limit;
    return !beyond;
}

static bool check_indices(const subject *about, const dio_mesh_desc *desc) {
    if (desc->index_count == 0) return true;
    if (!CHECK_GIVEN(about, desc->indices, "the array of indices")) return false;
    size_t fault = first_fault(desc->index_count, indices_are_in_range, desc);
    return fault == desc->index_count ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "index %zu is %u, but there are %zu vertices", fault,
                  desc->indices[fault], desc->vertex_count);
}

static bool check_counts(const subject *about, const dio_mesh_desc *desc) {
    return check_limit(about, "vertices", desc->vertex_count, DIO_MAX_MESH_VERTICES) &&
           check_limit(about, "indices", desc->index_count, DIO_MAX_MESH_INDICES) &&
           (desc->vertex_count == 0 ||
            CHECK_GIVEN(about, desc->positions, "the array of positions"));
}

static bool check_topology(const subject *about, const dio_mesh_desc *desc) {
    if (!check_choice(about, "topology", desc->topology, DIO_TOPOLOGY_POINTS)) return false;
    return mesh_corner_count(desc) % corners_per_primitive(desc->topology) == 0 ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "%zu %s do not make whole %s", mesh_corner_count(desc),
                  desc->indices ? "indices" : "vertices",
                  desc->topology == DIO_TOPOLOGY_LINES ? "lines" : "triangles");
}

static bool check_influences(const subject *about, const dio_mesh_desc *desc) {
    if (!check_limit(about, "influences", desc->influences, DIO_MAX_INFLUENCES)) return false;
    if (desc->influences == 0)
        return !(desc->joints || desc->weights) ||
               REFUSE(about, DIO_ERROR_ARGUMENT, "it has joints or weights, but influences is 0");
    size_t count = desc->vertex_count * desc->influences;
    if (count > 0 && (!CHECK_GIVEN(about, desc->joints, "the array of joints") ||
                      !CHECK_GIVEN(about, desc->weights, "the array of weights")))
        return false;
    size_t fault = first_outside(desc->weights, count, 0, FLT_MAX);
    return fault == count || CHECK_NOT_NEGATIVE(PART_OF(about, "vertex", fault / desc->influences),
                                                "a weight", desc->weights[fault]);
}

bool check_target_base(const subject *about, const dio_mesh_desc *desc, size_t which) {
    vertex_array base = vertex_arrays_of(desc).of[which];
    return base.items || !target_arrays[which].needs_base || desc->vertex_count == 0 ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "it morphs a %s that the vertices lack", base.what);
}

static bool check_target(const subject *about, const dio_mesh_desc *desc) {
    for (size_t which = 0; which < VERTEX_ARRAYS; which++) {
        const void *offsets = target_offsets_of(&desc->targets[about->position], which);
        if (!offsets) continue;
        if (!check_target_base(about, desc, which)) return false;
        size_t width = target_arrays[which].item_size / sizeof(float);
        size_t fault =
            first_outside(offsets, width * desc->vertex_count, -FLT_MAX, FLT_MAX) / width;
        if (fault < desc->vertex_count)
            return REFUSE(about, DIO_ERROR_ARGUMENT, "%s %zu is not finite",
                          vertex_arrays_of(desc).of[which].what, fault);
    }
    return true;
}

static bool check_deformation(const subject *about, const dio_mesh_desc *desc) {
    if (!check_influences(about, desc) || !check_array(about, "morph targets", desc->targets,
                                                       desc->target_count, DIO_MAX_MORPH_WEIGHTS))
        return false;
    for (size_t i = 0; i < desc->target_count; i++)
        if (!check_target(PART_OF(about, "morph target", i), desc)) return false;
    return true;
}

bool check_mesh(const subject *about, const dio_mesh_desc *desc) {
    return check_counts(about, desc) && check_indices(about, desc) && check_topology(about, desc) &&
           check_vertices(about, desc) && check_scalars(about, desc) &&
           check_deformation(about, desc);
}

static bool check_heights(const subject *about, const dio_terrain_desc *desc) {
    if (!CHECK_GIVEN(about, desc->heights, "the array of heights")) return false;
    size_t count = terrain_height_count(desc);
    size_t fault = first_outside(desc->heights, count, -MAX_SCALE, MAX_SCALE);
    if (fault == count) return true;
    return CHECK_RANGE(PART_OF(about, "entry", fault), "height", desc->heights[fault], -MAX_SCALE,
                       MAX_SCALE);
}

bool check_terrain(const subject *about, const dio_terrain_desc *desc) {
    if (MIN(desc->columns, desc->rows) < 2)
        return REFUSE(about, DIO_ERROR_ARGUMENT, "%u x %u heights are fewer than 2 a side",
                      desc->columns, desc->rows);
    if (MAX(desc->columns, desc->rows) > DIO_MAX_TERRAIN_SIZE)
        return REFUSE(about, DIO_ERROR_LIMIT, "%u x %u is more than the limit of %u a side",
                      desc->columns, desc->rows, DIO_MAX_TERRAIN_SIZE);
    return CHECK_RANGE(about, "width", desc->width, 0, MAX_SCALE) &&
           CHECK_RANGE(about, "depth", desc->depth, 0, MAX_SCALE) && check_heights(about, desc);
}

uint64_t packet_mesh_traits(const dio_packet *packet, const dio_packet_mesh *mesh) {
    const uint16_t *joints = dio_packet_at(packet, mesh->joints);
    uint16_t highest = 0;
    for (size_t i = 0; i < (size_t)mesh->vertex_count * mesh->influences; i++)
        highest = MAX(highest, joints[i]);
    return (uint64_t)mesh->target_count << 32 | mesh->influences << 16 | highest;
}
