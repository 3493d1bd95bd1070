#include "assets/gltf/deformation.h"

#include "base/error.h"

#include <math.h>

static size_t influence_set_count(const geometry_source *source) {
    size_t count = 0;
    while (count < MAX_INFLUENCE_SETS && source->attributes[ATTRIBUTE_JOINTS_0 + count]) count++;
    return count;
}

size_t gltf_deformation_bytes(const geometry_source *source) {
    size_t bytes = influence_set_count(source) * SET_WIDTH * (sizeof(uint16_t) + sizeof(float));
    for (size_t t = 0; t < source->target_count; t++)
        for (attribute a = 0; a < MORPHED_ATTRIBUTE_COUNT; a++)
            if (source->targets[t].offsets[a]) bytes += sizeof(dio_vec3);
    return bytes;
}

typedef struct influence_table {
    size_t width;
    uint16_t *joints;
    float *weights;
} influence_table;

/* An influence with no weight keeps joint 0, since exporters leave anything there. */
static bool copy_influences(const float *joints, const float *weights, selection chosen, size_t set,
                            influence_table *table, dio_error *error) {
    for (size_t i = 0; i < chosen.count * SET_WIDTH; i++) {
        size_t vertex = i / SET_WIDTH, at = vertex * table->width + set * SET_WIDTH + i % SET_WIDTH;
        if (weights[i] <= 0) continue;
        if (!(joints[i] >= 0 && joints[i] <= UINT16_MAX && joints[i] == floorf(joints[i])))
            return error_set(error, DIO_ERROR_FORMAT, "a joint of vertex %zu cannot be %g",
                             selected_entry(chosen, vertex), joints[i]);
        table->joints[at] = (uint16_t)joints[i];
        table->weights[at] = weights[i];
    }
    return true;
}

static bool read_influence_set(const geometry_source *source, selection chosen, size_t set,
                               influence_table *table, dio_error *error) {
    accessor joints = *source->attributes[ATTRIBUTE_JOINTS_0 + set];
    accessor weights = *source->attributes[ATTRIBUTE_WEIGHTS_0 + set];
    joints.normalized = false;
    weights.normalized = true;
    arena scratch = {0};
    const float *j = accessor_floats(&joints, chosen, SET_WIDTH, &scratch);
    const float *w = accessor_floats(&weights, chosen, SET_WIDTH, &scratch);
    bool ok = j && w ? gltf_check_vertices(w, SET_WIDTH, "joint weight", chosen, error) &&
                           copy_influences(j, w, chosen, set, table, error)
                     : error_no_memory(error);
    arena_free(&scratch);
    return ok;
}

static bool read_influences(const geometry_source *source, selection chosen, arena *memory,
                            dio_mesh_desc *mesh, dio_error *error) {
    size_t set_count = influence_set_count(source), width = set_count * SET_WIDTH;
    if (set_count == 0) return true;
    influence_table table = {width, arena_take(memory, chosen.count, width * sizeof(uint16_t)),
                             arena_take(memory, chosen.count, width * sizeof(float))};
    if (!table.joints || !table.weights) return error_no_memory(error);
    for (size_t set = 0; set < set_count; set++)
        if (!read_influence_set(source, chosen, set, &table, error)) return false;
    mesh->influences = (uint32_t)width;
    mesh->joints = table.joints;
    mesh->weights = table.weights;
    return true;
}

static bool read_target(const morph_source *source, const dio_mesh_desc *mesh, selection chosen,
                        arena *memory, dio_morph_target *out, dio_error *error) {
    const void *bases[MORPHED_ATTRIBUTE_COUNT] = {mesh->positions, mesh->normals, mesh->tangents};
    const void *offsets[MORPHED_ATTRIBUTE_COUNT] = {0};
    for (attribute a = 0; a < MORPHED_ATTRIBUTE_COUNT; a++) {
        if (!source->offsets[a] || !bases[a]) continue;
        offsets[a] = accessor_floats(source->offsets[a], chosen, 3, memory);
        if (!offsets[a]) return error_no_memory(error);
        if (gltf_check_vertices(offsets[a], 3, "offset", chosen,
                                a == ATTRIBUTE_POSITION ? error : NULL))
            continue;
        if (a == ATTRIBUTE_POSITION) return false;
        offsets[a] = NULL; /* bad directions are not worth refusing a model for */
    }
    *out = (dio_morph_target){offsets[ATTRIBUTE_POSITION], offsets[ATTRIBUTE_NORMAL],
                              offsets[ATTRIBUTE_TANGENT], source->name};
    return true;
}

bool gltf_deformation_build(const geometry_source *source, selection chosen, arena *memory,
                            dio_mesh_desc *mesh, dio_error *error) {
    if (!read_influences(source, chosen, memory, mesh, error)) return false;
    if (source->target_count == 0) return true;
    dio_morph_target *targets = arena_take(memory, source->target_count, sizeof *targets);
    if (!targets) return error_no_memory(error);
    for (size_t t = 0; t < source->target_count; t++)
        if (!read_target(&source->targets[t], mesh, chosen, memory, &targets[t], error))
            return error_set(error, error->code, "morph target %zu: %s", t, error->message);
    mesh->target_count = source->target_count;
    mesh->targets = targets;
    return true;
}
