#include "assets/gltf/geometry.h"

#include "assets/gltf/deformation.h"
#include "base/error.h"

#include <cglm/vec3.h>
#include <float.h>
#include <stdlib.h>

static const struct {
    size_t width;
    const char *noun; /* null: bad values are mended, not refused */
} attribute_forms[PLAIN_ATTRIBUTE_COUNT] = {
    [ATTRIBUTE_POSITION] = {3, "position"},
    [ATTRIBUTE_NORMAL] = {3},
    [ATTRIBUTE_TANGENT] = {4},
    [ATTRIBUTE_UV_0] = {2, "texture coordinate"},
    [ATTRIBUTE_UV_1] = {2, "texture coordinate"},
    [ATTRIBUTE_COLOR] = {4, "colour"},
};

static size_t corner_count(const geometry_source *source) {
    return (source->indices ? source->indices : source->attributes[ATTRIBUTE_POSITION])->count;
}

size_t gltf_geometry_index_count(const geometry_source *source) {
    size_t corners = corner_count(source);
    switch (source->mode) {
    case MODE_POINTS: return corners;
    case MODE_LINES: return corners - corners % 2;
    case MODE_LINE_LOOP: return corners < 2 ? 0 : 2 * corners;
    case MODE_LINE_STRIP: return corners < 2 ? 0 : 2 * (corners - 1);
    case MODE_TRIANGLES: return corners - corners % 3;
    default: return corners < 3 ? 0 : 3 * (corners - 2);
    }
}

size_t gltf_geometry_vertex_count(const geometry_source *source) {
    return MIN(source->attributes[ATTRIBUTE_POSITION]->count, corner_count(source));
}

static bool is_list(size_t mode) {
    return mode == MODE_POINTS || mode == MODE_LINES || mode == MODE_TRIANGLES;
}

size_t gltf_geometry_bytes(const geometry_source *source) {
    size_t floats = source->attributes[ATTRIBUTE_SCALARS] != NULL;
    for (attribute a = 0; a < PLAIN_ATTRIBUTE_COUNT; a++)
        if (source->attributes[a]) floats += attribute_forms[a].width;
    size_t vertex_bytes = floats * sizeof(float) + gltf_deformation_bytes(source);
    return gltf_geometry_vertex_count(source) * vertex_bytes +
           gltf_geometry_index_count(source) * sizeof(uint32_t);
}

/* Which corner of a strip, fan or loop is entry `i` of its list. Triangles keep their winding. */
static size_t corner_at(size_t mode, size_t i, size_t corners) {
    size_t triangle = i / 3, place = i % 3;
    switch (mode) {
    case MODE_TRIANGLE_STRIP: return triangle + (triangle % 2 && place ? 3 - place : place);
    case MODE_TRIANGLE_FAN: return place == 2 ? 0 : triangle + 1 + place;
    default: return (i + 1) / 2 % corners;
    }
}

static bool unroll(const geometry_source *source, arena *memory, dio_mesh_desc *mesh) {
    uint32_t *list = arena_take(memory, mesh->index_count, sizeof *list);
    if (!list) return false;
    for (size_t i = 0, corners = corner_count(source); i < mesh->index_count; i++) {
        size_t corner = corner_at(source->mode, i, corners);
        list[i] = mesh->indices ? mesh->indices[corner] : (uint32_t)corner;
    }
    mesh->indices = list;
    return true;
}

static bool read_indices(const geometry_source *source, arena *memory, dio_mesh_desc *mesh,
                         dio_error *error) {
    if (source->indices) {
        mesh->indices = accessor_indices(source->indices, memory);
        if (!mesh->indices) return error_no_memory(error);
        for (size_t i = 0; i < source->indices->count; i++)
            if (mesh->indices[i] >= mesh->vertex_count)
                return error_set(error, DIO_ERROR_FORMAT,
                                 "index %zu is %u, but there are %zu vertices", i, mesh->indices[i],
                                 mesh->vertex_count);
    }
    mesh->index_count = gltf_geometry_index_count(source);
    if (!is_list(source->mode)) return unroll(source, memory, mesh) || error_no_memory(error);
    if (!mesh->indices) {
        mesh->vertex_count = mesh->index_count;
        mesh->index_count = 0;
    }
    return true;
}

static int compare_indices(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Primitives often share one large vertex array and use a little of it each. Keeping only the
 * vertices that are used makes their cost follow their own size. */
static bool select_used(arena *memory, dio_mesh_desc *mesh, selection *out) {
    uint32_t *used = arena_take(memory, mesh->index_count, sizeof *used);
    uint32_t *renumbered = arena_take(memory, mesh->index_count, sizeof *renumbered);
    if (!used || !renumbered) return false;
    memcpy(used, mesh->indices, mesh->index_count * sizeof *used);
    qsort(used, mesh->index_count, sizeof *used, compare_indices);
    size_t count = 1;
    for (size_t i = 1; i < mesh->index_count; i++)
        if (used[i] != used[count - 1]) used[count++] = used[i];

    for (size_t i = 0; i < mesh->index_count; i++) {
        uint32_t *found = bsearch(&mesh->indices[i], used, count, sizeof *used, compare_indices);
        renumbered[i] = (uint32_t)(found - used);
    }
    mesh->indices = renumbered;
    mesh->vertex_count = count;
    *out = (selection){count, used};
    return true;
}

bool gltf_check_vertices(const float *values, size_t width, const char *noun, selection chosen,
                         dio_error *error) {
    for (size_t i = 0; i < chosen.count * width; i++)
        if (!isfinite(values[i]))
            return error_set(error, DIO_ERROR_FORMAT, "the %s of vertex %zu is %s", noun,
                             selected_entry(chosen, i / width),
                             isnan(values[i]) ? "NaN" : "infinite");
    return true;
}

static bool read_vertices(const geometry_source *source, selection chosen, arena *memory,
                          dio_mesh_desc *mesh, dio_error *error) {
    const void *arrays[PLAIN_ATTRIBUTE_COUNT] = {0};
    for (attribute a = 0; a < PLAIN_ATTRIBUTE_COUNT; a++) {
        if (!source->attributes[a]) continue;
        accessor values = *source->attributes[a];
        if (a == ATTRIBUTE_COLOR) values.normalized = true; /* some exporters forget to say so */
        arrays[a] = accessor_floats(&values, chosen, attribute_forms[a].width, memory);
        if (!arrays[a]) return error_no_memory(error);
        const char *noun = attribute_forms[a].noun;
        if (noun && !gltf_check_vertices(arrays[a], attribute_forms[a].width, noun, chosen, error))
            return false;
    }
    mesh->positions = arrays[ATTRIBUTE_POSITION];
    mesh->normals = arrays[ATTRIBUTE_NORMAL];
    mesh->tangents = arrays[ATTRIBUTE_TANGENT];
    mesh->uvs[0] = arrays[ATTRIBUTE_UV_0];
    mesh->uvs[1] = arrays[ATTRIBUTE_UV_1];
    mesh->colors = arrays[ATTRIBUTE_COLOR];
    if (!source->attributes[ATTRIBUTE_SCALARS]) return true;
    mesh->scalars = accessor_floats(source->attributes[ATTRIBUTE_SCALARS], chosen, 1, memory);
    return mesh->scalars ? gltf_check_vertices(mesh->scalars, 1, "scalar", chosen, error)
                         : error_no_memory(error);
}

static bool is_direction(dio_vec3 v) {
    float square = v.x * v.x + v.y * v.y + v.z * v.z;
    return square >= FLT_MIN && square <= FLT_MAX;
}

static bool has_sound_normals(const dio_mesh_desc *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (!is_direction(mesh->normals[i])) return false;
    return true;
}

static bool has_sound_tangents(const dio_mesh_desc *mesh) {
    for (const dio_vec4 *t = mesh->tangents; t < mesh->tangents + mesh->vertex_count; t++)
        if (!is_direction((dio_vec3){t->x, t->y, t->z}) || !isfinite(t->w)) return false;
    return true;
}

/* Adds each triangle's normal, weighted by its area, to its vertices. */
static void sum_face_normals(const dio_mesh_desc *mesh, vec3 *sums) {
    size_t count = mesh->indices ? mesh->index_count : mesh->vertex_count;
    for (size_t first = 0; first < count; first += 3) {
        size_t vertices[3];
        vec3 points[3], normal;
        for (size_t c = 0; c < 3; c++) {
            vertices[c] = mesh->indices ? mesh->indices[first + c] : first + c;
            memcpy(points[c], &mesh->positions[vertices[c]], sizeof points[c]);
        }
        glm_vec3_sub(points[1], points[0], points[1]);
        glm_vec3_sub(points[2], points[0], points[2]);
        glm_vec3_cross(points[1], points[2], normal);
        for (size_t c = 0; c < 3; c++) glm_vec3_add(sums[vertices[c]], normal, sums[vertices[c]]);
    }
}

/* Exporters write zero or NaN where they could not find a normal. The others are kept. */
static bool mend_normals(dio_mesh_desc *mesh, arena *memory) {
    vec3 *sums = arena_take(memory, mesh->vertex_count, sizeof *sums);
    dio_vec3 *normals = arena_take(memory, mesh->vertex_count, sizeof *normals);
    if (!sums || !normals) return false;
    if (mesh->topology == DIO_TOPOLOGY_TRIANGLES) sum_face_normals(mesh, sums);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float length = glm_vec3_norm(sums[i]);
        dio_vec3 average = {sums[i][0] / length, sums[i][1] / length, sums[i][2] / length};
        normals[i] = is_direction(mesh->normals[i]) ? mesh->normals[i]
                     : is_direction(average)        ? average
                                                    : (dio_vec3){0, 1, 0};
    }
    mesh->normals = normals;
    return true;
}

static dio_topology topology_of(size_t mode) {
    if (mode == MODE_POINTS) return DIO_TOPOLOGY_POINTS;
    return mode < MODE_TRIANGLES ? DIO_TOPOLOGY_LINES : DIO_TOPOLOGY_TRIANGLES;
}

static bool read_mended(const geometry_source *source, geometry_changes *changes, arena *memory,
                        dio_mesh_desc *mesh, dio_error *error) {
    if (!read_vertices(source, changes->chosen, memory, mesh, error)) return false;
    if (mesh->tangents && !(mesh->normals && has_sound_tangents(mesh))) mesh->tangents = NULL;
    changes->has_new_normals = mesh->normals && !has_sound_normals(mesh);
    return !changes->has_new_normals || mend_normals(mesh, memory) || error_no_memory(error);
}

static bool complete_tangents(const geometry_source *source, geometry_changes *changes,
                              arena *memory, dio_mesh_desc *mesh, dio_error *error) {
    if (mesh->tangents || !needs_tangents(source->tangents) || !mesh->normals ||
        !mesh->uvs[source->tangents.uv_set] || mesh->topology != DIO_TOPOLOGY_TRIANGLES)
        return true;
    size_t before = changes->chosen.count;
    const dio_vec4 *tangents =
        gltf_derive_tangents(mesh, source->tangents, &changes->chosen, memory);
    if (!tangents) return error_no_memory(error);
    if (changes->chosen.count > before && !read_mended(source, changes, memory, mesh, error))
        return false;
    mesh->tangents = tangents;
    changes->has_new_tangents = true;
    return true;
}

bool gltf_geometry_build(const geometry_source *source, arena *memory, dio_mesh_desc *out,
                         geometry_changes *changes, dio_error *error) {
    out->topology = topology_of(source->mode);
    out->vertex_count = source->attributes[ATTRIBUTE_POSITION]->count;
    if (!read_indices(source, memory, out, error)) return false;

    *changes = (geometry_changes){{out->vertex_count}};
    bool has_spare_vertices = out->indices && corner_count(source) < out->vertex_count;
    if (has_spare_vertices && !select_used(memory, out, &changes->chosen))
        return error_no_memory(error);
    return read_mended(source, changes, memory, out, error) &&
           complete_tangents(source, changes, memory, out, error) &&
           gltf_deformation_build(source, changes->chosen, memory, out, error);
}
