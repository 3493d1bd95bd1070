#include "shapes.h"

#include "geometry/meshlets/meshlets.h"

#include <stdlib.h>

typedef struct frame {
    vec3s center, right, up;
} frame;

typedef void surface_formula(const frame *at, float u, float v, vec3s *position, vec3s *normal);

static void add_vertex(shape *s, vec3s position, vec3s normal, dio_vec2 uv) {
    assert_true(ARRAY_PUSH(&s->positions, ((dio_vec3){position.x, position.y, position.z})));
    assert_true(ARRAY_PUSH(&s->normals, ((dio_vec3){normal.x, normal.y, normal.z})));
    assert_true(ARRAY_PUSH(&s->uvs, uv));
}

static void add_grid(shape *s, uint32_t columns, uint32_t rows, surface_formula *formula,
                     const frame *at) {
    for (uint32_t y = 0; y <= rows; y++)
        for (uint32_t x = 0; x <= columns; x++) {
            uint32_t v = (uint32_t)s->positions.count, above = v + columns + 1;
            dio_vec2 uv = {(float)x / (float)columns, (float)y / (float)rows};
            vec3s position, normal;
            formula(at, uv.x, uv.y, &position, &normal);
            add_vertex(s, position, normal, uv);
            uint32_t cell[] = {v, v + 1, above + 1, v, above + 1, above};
            for (size_t i = 0; x < columns && y < rows && i < COUNT_OF(cell); i++)
                assert_true(ARRAY_PUSH(&s->indices, cell[i]));
        }
}

/* Exact at half turns, so that seams and poles close. */
static vec2s on_circle(float turns) {
    if (turns == 0.5f) return (vec2s){{-1, 0}};
    float angle = 2 * GLM_PIf * fmodf(turns, 1);
    return (vec2s){{cosf(angle), sinf(angle)}};
}

static void on_sphere(const frame *at, float u, float v, vec3s *position, vec3s *normal) {
    (void)at;
    vec2s around = on_circle(u), down = on_circle(v / 2);
    *position = *normal = (vec3s){{around.x * down.y, down.x, around.y * down.y}};
}

static void on_torus(const frame *at, float u, float v, vec3s *position, vec3s *normal) {
    (void)at;
    vec2s ring = on_circle(u), tube = on_circle(v);
    *normal = (vec3s){{ring.x * tube.x, -tube.y, ring.y * tube.x}};
    *position = add_scaled((vec3s){{ring.x, 0, ring.y}}, *normal, 0.3f);
}

static void on_square(const frame *at, float u, float v, vec3s *position, vec3s *normal) {
    *position = add_scaled(add_scaled(at->center, at->right, 2 * u - 1), at->up, 2 * v - 1);
    *normal = direction_of(glms_vec3_cross(at->right, at->up));
}

shape shape_sphere(uint32_t segments) {
    shape s = {0};
    add_grid(&s, segments, segments / 2, on_sphere, NULL);
    return s;
}

shape shape_torus(uint32_t segments) {
    shape s = {0};
    add_grid(&s, segments, segments / 2, on_torus, NULL);
    return s;
}

shape shape_plane(uint32_t cells) {
    shape s = {0};
    add_grid(&s, cells, cells, on_square, &(frame){.right.x = 1, .up.y = 1});
    return s;
}

shape shape_cube(uint32_t cells) {
    shape s = {0};
    for (int side = 0; side < 6; side++) {
        frame at = {0};
        at.center.raw[side % 3] = at.right.raw[(side + 1) % 3] = side < 3 ? 1 : -1;
        at.up.raw[(side + 2) % 3] = 1;
        add_grid(&s, cells, cells, on_square, &at);
    }
    return s;
}

shape shape_cards(uint32_t count) {
    shape s = {0};
    uint64_t seed = 1;
    for (uint32_t i = 0; i < count; i++) {
        vec3s v[3];
        for (int k = 0; k < 9; k++) v[k / 3].raw[k % 3] = random_between(&seed, -1, 1);
        vec3s right = direction_of(v[1]), up = direction_of(glms_vec3_cross(right, v[2]));
        frame at = {v[0], glms_vec3_scale(right, 0.03f), glms_vec3_scale(up, 0.03f)};
        add_grid(&s, 1, 1, on_square, &at);
    }
    return s;
}

void shape_unindex(shape *s, bool flat) {
    shape loose = {0};
    for (const uint32_t *t = s->indices.items; t < s->indices.items + s->indices.count; t += 3) {
        vec3s p[3];
        for (int k = 0; k < 3; k++) p[k] = vector_of(&s->positions.items[t[k]].x);
        for (int k = 0; k < 3; k++)
            add_vertex(&loose, p[k],
                       flat ? triangle_normal(p[0], p[1], p[2])
                            : vector_of(&s->normals.items[t[k]].x),
                       s->uvs.items[t[k]]);
    }
    shape_free(s);
    *s = loose;
}

dio_mesh_desc shape_desc(const shape *s) {
    return (dio_mesh_desc){.vertex_count = s->positions.count,
                           .positions = s->positions.items,
                           .normals = s->normals.items,
                           .uvs = {s->uvs.items},
                           .colors = s->colors.items,
                           .index_count = s->indices.count,
                           .indices = s->indices.items};
}

void shape_free(shape *s) {
    free(s->positions.items);
    free(s->normals.items);
    free(s->uvs.items);
    free(s->colors.items);
    free(s->indices.items);
}

static void check_inside(const float *point, const float *center, const float *extent) {
    for (int axis = 0; axis < 3; axis++) {
        assert_true(isfinite(center[axis]) && isfinite(extent[axis]));
        assert_near(point[axis], center[axis], (1 + 1e-6) * extent[axis]);
    }
}

static void check_meshlet(const geometry *built, const gpu_meshlet *meshlet) {
    assert_in_range(meshlet->triangle_count, 1, MESHLET_TRIANGLES);
    assert_true(meshlet->first_triangle + meshlet->triangle_count <= built->triangles.count);
    for (size_t i = 0; i < 3 * (size_t)meshlet->triangle_count; i++) {
        uint32_t triangle = built->triangles.items[meshlet->first_triangle + i / 3];
        size_t index = meshlet->first_corner + triangle_corner(triangle, i % 3);
        assert_true(index < built->corners.count);
        const gpu_corner *corner = &built->corners.items[index];
        assert_true(corner->vertex < built->vertices.count);
        check_inside(corner->position, meshlet->center, meshlet->extent);
        check_inside(corner->position, built->center, built->extent);
    }
}

geometry build_checked(const dio_mesh_desc *mesh) {
    geometry built;
    assert_true(geometry_build(mesh, &built));
    assert_true(built.levels.count <= MAX_LOD_LEVELS);
    assert_true(built.extras.count == 0 || built.extras.count == built.vertices.count);
    assert_int_equal(built.source_triangles.count, built.triangles.count);
    assert_int_equal(built.influences.count, built.vertices.count * built.influence_sets);
    assert_int_equal(built.morph_offsets.count, built.vertices.count * mesh->target_count);
    for (size_t l = 0; l < built.levels.count; l++) {
        const gpu_level *level = &built.levels.items[l];
        assert_in_range(level->meshlet_count, 1, built.meshlets.count - level->first_meshlet);
        assert_true(isfinite(level->error));
        assert_true(l ? level->error > 0 && level->error >= level[-1].error : level->error == 0);
    }
    for (size_t m = 0; m < built.meshlets.count; m++)
        check_meshlet(&built, &built.meshlets.items[m]);
    return built;
}

geometry build_shape(shape s) {
    dio_mesh_desc mesh = shape_desc(&s);
    geometry built = build_checked(&mesh);
    shape_free(&s);
    return built;
}

void add_faces(face_list *faces, const geometry *built, const gpu_meshlet *meshlet) {
    const gpu_corner *corners = &built->corners.items[meshlet->first_corner];
    for (size_t t = 0; t < meshlet->triangle_count; t++) {
        face f = {.source = built->source_triangles.items[meshlet->first_triangle + t]};
        for (size_t k = 0; k < 3; k++) {
            gpu_corner corner =
                corners[triangle_corner(built->triangles.items[meshlet->first_triangle + t], k)];
            f.points[k] = vector_of(corner.position);
            f.vertices[k] = corner.vertex;
        }
        assert_true(ARRAY_PUSH(faces, f));
    }
}

face_list level_faces(const geometry *built, size_t level) {
    const gpu_level *at = &built->levels.items[level];
    size_t end = level + 1 < built->levels.count ? at[1].first_meshlet : built->meshlets.count;
    face_list faces = {0};
    for (size_t m = at->first_meshlet; m < end; m++)
        add_faces(&faces, built, &built->meshlets.items[m]);
    return faces;
}

size_t triangles_in_level(const geometry *built, size_t level) {
    face_list faces = level_faces(built, level);
    free(faces.items);
    return faces.count;
}
