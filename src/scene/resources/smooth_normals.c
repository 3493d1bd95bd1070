/* Vertex normals averaged over the faces that share a position. Each face counts by its angle at
 * the vertex, so the way that a surface is cut into triangles makes no difference. */
#include "scene/containers/lookup.h"
#include "scene/objects/space.h"
#include "scene/resources/resources.h"

#include <diorama/memory.h>

#include <string.h>

static uint32_t hash_position(dio_vec3 position) {
    float plain[3] = {position.x + 0.0f, position.y + 0.0f, position.z + 0.0f}; /* -0 becomes 0 */
    return lookup_hash(plain, sizeof plain);
}

/* For each vertex, finds the first with the same position. */
static bool find_twins(const dio_vec3 *positions, size_t count, uint32_t *twins) {
    size_t size = 2 * count;
    uint32_t *table = dio_calloc(size, sizeof *table); /* 1 + a vertex */
    if (!table) return false;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        dio_point own = widen(positions[vertex]);
        size_t at = hash_position(positions[vertex]) % size;
        while (table[at] && !is_zero(minus(widen(positions[table[at] - 1]), own)))
            at = (at + 1) % size;
        if (!table[at]) table[at] = vertex + 1;
        twins[vertex] = table[at] - 1;
    }
    dio_free(table);
    return true;
}

static void add_face(const dio_vec3 *positions, const uint32_t vertices[3], dio_vec3 *sums) {
    dio_point edges[3];
    for (int i = 0; i < 3; i++)
        edges[i] = minus(widen(positions[vertices[(i + 1) % 3]]), widen(positions[vertices[i]]));
    dio_point normal = cross(edges[0], edges[1]);
    double twice_area = length_of(normal);
    if (twice_area == 0) return;
    for (int i = 0; i < 3; i++) {
        double angle = atan2(twice_area, -dot(edges[i], edges[(i + 2) % 3]));
        dio_vec3 *sum = &sums[vertices[i]];
        *sum = narrow(plus(widen(*sum), times(normal, angle / twice_area)));
    }
}

static void average_faces(const dio_mesh_desc *desc, const uint32_t *twins, dio_vec3 *normals) {
    memset(normals, 0, desc->vertex_count * sizeof *normals);
    for (size_t corner = 0; corner < mesh_corner_count(desc); corner += 3) {
        uint32_t vertices[3];
        for (size_t i = 0; i < 3; i++) vertices[i] = twins[mesh_corner(desc, corner + i)];
        add_face(desc->positions, vertices, normals);
    }
    for (size_t vertex = 0; vertex < desc->vertex_count; vertex++)
        normals[vertex] = twins[vertex] < vertex
                              ? normals[twins[vertex]]
                              : narrow(unit_or(widen(normals[vertex]), (dio_point){0, 1, 0}));
}

bool mesh_smooth_normals(const dio_mesh_desc *desc, dio_vec3 *normals) {
    uint32_t *twins = dio_calloc(desc->vertex_count, sizeof *twins);
    bool found = twins && find_twins(desc->positions, desc->vertex_count, twins);
    if (found) average_faces(desc, twins, normals);
    dio_free(twins);
    return found;
}
