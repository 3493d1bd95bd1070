/* MikkTSpace: see Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008. Corners that agree
 * in position, normal, coordinates and handedness share the mean of their faces' tangents, weighted
 * by their angles. */
#include "assets/gltf/tangents.h"

#include "assets/backed_faces.h"
#include "base/corners.h"
#include "base/vector.h"

enum { RIGHT_HANDED, LEFT_HANDED, NO_HAND };

typedef struct vertex_key {
    dio_vec3 position, normal;
    dio_vec2 uv;
} vertex_key;

typedef struct deriver {
    const dio_mesh_desc *mesh;
    tangent_basis basis;
    uint32_t *leaders;   /* for each vertex, the first that equals it */
    dio_vec3 (*sums)[2]; /* for each leader and hand */
    uint8_t *hands;      /* of each triangle */
} deriver;

static vertex_key key_of(const deriver *d, size_t vertex) {
    return (vertex_key){d->mesh->positions[vertex], d->mesh->normals[vertex],
                        d->mesh->uvs[d->basis.uv_set][vertex]};
}

static uint64_t hash_key(vertex_key key) {
    uint64_t words[sizeof key / sizeof(uint64_t)], hash = 0;
    memcpy(words, &key, sizeof key);
    for (size_t i = 0; i < COUNT_OF(words); i++) hash = hash_more(hash, words[i]);
    return hash;
}

static bool find_leaders(deriver *d, arena *memory) {
    size_t size = 2 * d->mesh->vertex_count + 1;
    uint32_t *table = arena_take(memory, size, sizeof *table); /* of 1 + a vertex */
    for (uint32_t v = 0; table && v < d->mesh->vertex_count; v++) {
        vertex_key own = key_of(d, v), other;
        size_t at = hash_key(own) % size;
        while (table[at] &&
               (other = key_of(d, table[at] - 1), !same_bytes(&own, &other, sizeof own)))
            at = (at + 1) % size;
        if (!table[at]) table[at] = v + 1;
        d->leaders[v] = table[at] - 1;
    }
    return table != NULL;
}

/* With v running up the picture. */
static dio_point uv_step(const deriver *d, const vertex_key *from, const vertex_key *to) {
    double u = ((double)to->uv.x - from->uv.x) * d->basis.scale.x;
    double v = ((double)to->uv.y - from->uv.y) * d->basis.scale.y;
    double c = cosf(d->basis.rotation), s = sinf(d->basis.rotation);
    return (dio_point){c * u + s * v, s * u - c * v};
}

static dio_point side_of(const vertex_key *from, const vertex_key *to) {
    return minus(widen(to->position), widen(from->position));
}

static void add_triangle(deriver *d, size_t triangle) {
    vertex_key at[3];
    for (size_t c = 0; c < 3; c++) at[c] = key_of(d, mesh_corner(d->mesh, 3 * triangle + c));
    dio_point first = uv_step(d, &at[0], &at[1]), second = uv_step(d, &at[0], &at[2]);
    double area = cross(first, second).z;
    dio_point along_u = times(
        minus(times(side_of(&at[0], &at[1]), second.y), times(side_of(&at[0], &at[2]), first.y)),
        copysign(1, area));
    uint8_t hand = d->hands[triangle] = area == 0 || is_zero(along_u) ? NO_HAND
                                        : area > 0                    ? RIGHT_HANDED
                                                                      : LEFT_HANDED;
    for (size_t c = 0; hand != NO_HAND && c < 3; c++) {
        dio_point normal = unit(widen(at[c].normal));
        dio_point ahead = unit(across(side_of(&at[c], &at[(c + 1) % 3]), normal));
        dio_point back = unit(across(side_of(&at[c], &at[(c + 2) % 3]), normal));
        dio_vec3 *sum = &d->sums[d->leaders[mesh_corner(d->mesh, 3 * triangle + c)]][hand];
        *sum = narrow(step_along(widen(*sum), unit(across(along_u, normal)),
                                 acos(fmax(fmin(dot(ahead, back), 1), -1))));
    }
}

/* A vertex that only degenerate faces use takes any direction. */
static dio_vec4 tangent_of(const deriver *d, size_t vertex, size_t hand) {
    dio_point normal = unit(widen(d->mesh->normals[vertex]));
    dio_point any = unit_or(cross(normal, (dio_point){0, 1, 0}), (dio_point){1, 0, 0});
    dio_vec3 t = narrow(unit_or(widen(d->sums[d->leaders[vertex]][hand]), any));
    return (dio_vec4){t.x, t.y, t.z, hand == RIGHT_HANDED ? 1 : -1};
}

static size_t first_hand(const deriver *d, size_t vertex) {
    return is_zero(widen(d->sums[d->leaders[vertex]][RIGHT_HANDED])) ? LEFT_HANDED : RIGHT_HANDED;
}

const dio_vec4 *gltf_derive_tangents(dio_mesh_desc *mesh, tangent_basis basis, selection *chosen,
                                     arena *memory) {
    size_t count = mesh->vertex_count, corners = mesh_corner_count(mesh);
    deriver d = {mesh, basis, arena_take(memory, count, sizeof *d.leaders),
                 arena_take(memory, count, sizeof *d.sums), arena_take(memory, corners / 3, 1)};
    dio_vec4 *tangents = arena_take(memory, 2 * count, sizeof *tangents);
    uint32_t *entries = arena_take(memory, 2 * count, sizeof *entries);
    uint32_t *twins = arena_take(memory, count, sizeof *twins);
    uint32_t *indices = arena_take(memory, corners, sizeof *indices);
    if (!d.leaders || !d.sums || !d.hands || !tangents || !entries || !twins || !indices ||
        !find_leaders(&d, memory))
        return NULL;
    for (size_t t = 0; t < corners / 3; t++) add_triangle(&d, t);
    for (size_t v = 0; v < count; v++) {
        tangents[v] = tangent_of(&d, v, first_hand(&d, v));
        entries[v] = (uint32_t)selected_entry(*chosen, v);
    }
    for (size_t c = 0; c < corners; c++) {
        size_t v = indices[c] = (uint32_t)mesh_corner(mesh, c), hand = d.hands[c / 3];
        if (hand == NO_HAND || hand == first_hand(&d, v)) continue;
        if (!twins[v]) {
            tangents[count] = tangent_of(&d, v, hand);
            entries[count] = entries[v];
            twins[v] = (uint32_t)count++;
        }
        indices[c] = twins[v];
    }
    if (count == mesh->vertex_count) return tangents;
    *chosen = (selection){count, entries};
    mesh->vertex_count = count;
    mesh->index_count = corners;
    mesh->indices = indices;
    return tangents;
}
