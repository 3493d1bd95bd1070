#include "assets/gltf/deformation.h"

#include "base/error.h"

#include <math.h>

static const size_t offset_widths[PLAIN_ATTRIBUTE_COUNT] = {
    [ATTRIBUTE_POSITION] = 3, [ATTRIBUTE_NORMAL] = 3, [ATTRIBUTE_TANGENT] = 3,
    [ATTRIBUTE_UV_0] = 2,     [ATTRIBUTE_UV_1] = 2,   [ATTRIBUTE_COLOR] = 4};

static size_t influence_set_count(const geometry_source *source) {
    size_t count = 0;
    while (count < MAX_INFLUENCE_SETS && source->attributes[ATTRIBUTE_JOINTS_0 + count]) count++;
    return count;
}

size_t gltf_deformation_bytes(const geometry_source *source) {
    size_t bytes = influence_set_count(source) * SET_WIDTH * (sizeof(uint16_t) + sizeof(float));
    for (size_t t = 0; t < source->target_count; t++)
        for (attribute a = 0; a < PLAIN_ATTRIBUTE_COUNT; a++)
            if (source->targets[t].offsets[a]) bytes += offset_widths[a] * sizeof(float);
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

/* Three components leave alpha as it is. */
static const float *read_color_offsets(accessor given, selection chosen, arena *memory) {
    given.normalized = true; /* as for the colours themselves */
    const float *values = accessor_floats(&given, chosen, given.width, memory);
    if (!values || given.width == 4) return values;
    float *padded = arena_take(memory, chosen.count, sizeof(dio_rgba));
    for (size_t i = 0; padded && i < chosen.count; i++)
        memcpy(padded + 4 * i, values + 3 * i, sizeof(dio_rgb));
    return padded;
}

static bool read_target(const morph_source *source, const dio_mesh_desc *mesh, selection chosen,
                        arena *memory, dio_morph_target *out, dio_error *error) {
    const void *bases[PLAIN_ATTRIBUTE_COUNT] = {mesh->positions, mesh->normals, mesh->tangents,
                                                mesh->uvs[0],    mesh->uvs[1],  mesh->colors};
    const void *offsets[PLAIN_ATTRIBUTE_COUNT] = {0};
    for (attribute a = 0; a < PLAIN_ATTRIBUTE_COUNT; a++) {
        if (!source->offsets[a] || !bases[a]) continue;
        offsets[a] = a == ATTRIBUTE_COLOR
                         ? read_color_offsets(*source->offsets[a], chosen, memory)
                         : accessor_floats(source->offsets[a], chosen, offset_widths[a], memory);
        if (!offsets[a]) return error_no_memory(error);
        bool is_direction = a == ATTRIBUTE_NORMAL || a == ATTRIBUTE_TANGENT;
        if (gltf_check_vertices(offsets[a], offset_widths[a], "offset", chosen,
                                is_direction ? NULL : error))
            continue;
        if (!is_direction) return false;
        offsets[a] = NULL; /* bad directions are not worth refusing a model for */
    }
    *out = (dio_morph_target){offsets[ATTRIBUTE_POSITION],
                              offsets[ATTRIBUTE_NORMAL],
                              offsets[ATTRIBUTE_TANGENT],
                              source->name,
                              {offsets[ATTRIBUTE_UV_0], offsets[ATTRIBUTE_UV_1]},
                              offsets[ATTRIBUTE_COLOR]};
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
