/* Level 0: what went in comes out, whatever its form. */
#include "shapes.h"

#include "geometry/mesh/packing.h"

#include <stdlib.h>

typedef struct plain_triangle {
    float corners[3][5]; /* position and texture coordinates */
} plain_triangle;

static int compare_triangles(const void *a, const void *b) {
    const plain_triangle *first = a, *second = b;
    for (int i = 0; i < 15; i++) {
        float x = first->corners[i / 5][i % 5], y = second->corners[i / 5][i % 5];
        if (x != y) return x < y ? -1 : 1;
    }
    return 0;
}

static void check_same_triangles(const dio_mesh_desc *mesh, const geometry *built) {
    face_list faces = level_faces(built, 0);
    assert_int_equal(3 * faces.count, mesh->indices ? mesh->index_count : mesh->vertex_count);
    plain_triangle *given = calloc(2 * faces.count, sizeof *given), *made = given + faces.count;
    for (size_t i = 0; i < 3 * faces.count; i++) {
        size_t t = i / 3, k = i % 3, v = mesh->indices ? mesh->indices[i] : i;
        memcpy(given[t].corners[k], &mesh->positions[v], sizeof(vec3));
        memcpy(given[t].corners[k] + 3, &mesh->uvs[0][v], sizeof(vec2));
        memcpy(made[t].corners[k], &faces.items[t].points[k], sizeof(vec3));
        memcpy(made[t].corners[k] + 3, built->vertices.items[faces.items[t].vertices[k]].uv,
               sizeof(vec2));
    }
    qsort(given, faces.count, sizeof *given, compare_triangles);
    qsort(made, faces.count, sizeof *made, compare_triangles);
    for (size_t t = 0; t < faces.count; t++)
        assert_int_equal(compare_triangles(&given[t], &made[t]), 0);
    free(given);
    free(faces.items);
}

TEST(level_0_is_the_input_in_full_meshlets) {
    for (int form = 0; form < 4; form++) {
        shape s = shape_torus(60);
        if (form & 1) shape_unindex(&s, false);
        dio_mesh_desc mesh = shape_desc(&s);
        mesh.dynamic = form & 2;
        geometry built = build_checked(&mesh);
        check_same_triangles(&mesh, &built);
        assert_int_equal(built.levels.items[0].meshlet_count, DIVIDE_UP(60 * 30 * 2, 64));
        assert_int_equal(built.levels.count == 1, mesh.dynamic);
        geometry_free(&built);
        shape_free(&s);
    }
}

#define assert_same_array(a, b)                                                                    \
    (assert_int_equal((a).count, (b).count),                                                       \
     assert_true((a).count == 0 ||                                                                 \
                 same_bytes((a).items, (b).items, (a).count * sizeof *(a).items)))

TEST(a_refresh_gives_what_a_build_does_or_declines) {
    for (dio_topology topology = DIO_TOPOLOGY_TRIANGLES; topology <= DIO_TOPOLOGY_POINTS;
         topology++) {
        shape s = shape_torus(200);
        dio_mesh_desc mesh = shape_desc(&s);
        mesh.dynamic = true;
        mesh.topology = topology;
        mesh.uvs[1] = mesh.uvs[0];
        geometry kept = build_checked(&mesh);
        for (size_t v = 0; v < mesh.vertex_count; v++) {
            s.positions.items[v].y += s.positions.items[v].x + 5;
            s.normals.items[v].x += 1;
            s.uvs.items[v].y *= 2;
        }
        assert_true(geometry_refresh(&mesh, &kept));
        geometry fresh = build_checked(&mesh);
        assert_memory_equal(&kept, &fresh, offsetof(geometry, own_size) + sizeof(float));
        assert_same_array(kept.meshlets, fresh.meshlets);
        assert_same_array(kept.corners, fresh.corners);
        assert_same_array(kept.vertices, fresh.vertices);
        assert_same_array(kept.extras, fresh.extras);

        mesh.uvs[1] = NULL;
        assert_false(geometry_refresh(&mesh, &kept));
        mesh.uvs[1] = mesh.uvs[0];
        s.indices.items[mesh.index_count - 1] = 7;
        assert_false(geometry_refresh(&mesh, &fresh));
        geometry_free(&kept);
        geometry_free(&fresh);
        shape_free(&s);
    }
}

TEST(equal_vertices_are_welded_and_others_are_not) {
    shape s = shape_cube(1);
    shape_unindex(&s, false);
    dio_mesh_desc mesh = shape_desc(&s);
    geometry built = build_checked(&mesh);
    assert_int_equal(built.vertices.count, 24);
    assert_int_equal(built.levels.count, 1);
    geometry_free(&built);

    mesh.normals = NULL, mesh.uvs[0] = NULL;
    built = build_checked(&mesh);
    assert_int_equal(built.vertices.count, 8);
    geometry_free(&built);
    shape_free(&s);
}

TEST(attributes_are_packed_as_the_layout_says) {
    geometry built = build_checked(&(dio_mesh_desc){
        .vertex_count = 3,
        .positions = (dio_vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
        .normals = (dio_vec3[]){{0, 0, 0}, {-3e38f, 0, 0}, {0, 0, -1e-40f}},
        .tangents = (dio_vec4[]){{0, 0, 0, -1}, {1, 0, 0, 1}, {0, 2, 0, -1}},
        .uvs = {NULL, (dio_vec2[]){{0, 0}, {7, -2}, {0, 0}}},
        .colors = (dio_rgba[]){{1, 0.5f, 0, -2}, {1e9f, 0x1p-24f, 0, 0}, {0, 0, 0, 0}}});
    const uint32_t normals[] = {0, 0x8001, 0x7FFF7FFF}, tangents[] = {1, 0x7FFE, 0x7FFF0001};
    for (size_t v = 0; v < 3; v++) {
        assert_int_equal(built.vertices.items[v].normal, normals[v]);
        assert_int_equal(built.vertices.items[v].tangent, tangents[v]);
    }
    assert_int_equal(built.extras.items[0].color[0], 0x38003C00);
    assert_int_equal(built.extras.items[0].color[1], 0xC0000000);
    assert_int_equal(built.extras.items[1].color[0], 0x00017BFF);
    assert_near(built.extras.items[1].uv[0], 7, 0);
    geometry_free(&built);
}

TEST(packing_keeps_directions_and_colours) {
    uint64_t seed = 1;
    for (int i = 0; i < 10000; i++) {
        vec3s v;
        for (int k = 0; k < 3; k++) v.raw[k] = random_between(&seed, -1, 1);
        vec3s unpacked = unpack_direction(pack_direction(v.x, v.y, v.z));
        assert_near(glms_vec3_distance(unpacked, direction_of(v)), 0, 1e-4);
        vec2s halves = unpack_halves(pack_halves(v.x, v.y * 1e-5f));
        assert_near(halves.x, v.x, 0x1p-12);
        assert_near(halves.y, v.y * 1e-5f, 0x1p-25);
    }
}

TEST(lines_and_points_are_grouped_by_place) {
    enum { COUNT = 1024, STRIDE = 389 };
    dio_vec3 positions[2 * COUNT];
    for (size_t size = 1; size <= 2; size++) {
        for (size_t v = 0; v < size * COUNT; v++)
            positions[v] = (dio_vec3){(float)(v / size * STRIDE % COUNT), (float)(v % size), 0};
        geometry built = build_checked(
            &(dio_mesh_desc){size * COUNT, positions,
                             .topology = size == 1 ? DIO_TOPOLOGY_POINTS : DIO_TOPOLOGY_LINES});
        assert_int_equal(built.levels.count, 1);
        for (size_t m = 0; m < built.meshlets.count; m++)
            assert_near(built.meshlets.items[m].extent[0], 31.5, 0);
        face_list faces = level_faces(&built, 0);
        assert_int_equal(faces.count, COUNT);
        for (const face *f = faces.items; f < faces.items + faces.count; f++) {
            assert_int_equal(f->vertices[1], f->vertices[0] + size - 1);
            assert_int_equal(f->vertices[2], f->vertices[1]);
        }
        free(faces.items);
        geometry_free(&built);
    }
}

static void check_sources(const dio_mesh_desc *mesh, size_t corners_each) {
    geometry built = build_checked(mesh);
    for (size_t l = 0; l < built.levels.count; l++) {
        face_list faces = level_faces(&built, l);
        for (const face *f = faces.items; f < faces.items + faces.count; f++) {
            assert_true(f->source < mesh->index_count / corners_each);
            float nearest = INFINITY, furthest = 0;
            for (size_t k = 0; k < corners_each; k++) {
                vec3s given =
                    vector_of(&mesh->positions[mesh->indices[f->source * corners_each + k]].x);
                nearest = fminf(nearest, glms_vec3_distance(given, f->points[0]));
                furthest = fmaxf(furthest, glms_vec3_distance(given, f->points[k]));
            }
            /* A coarse corner has moved by a few times its level's error at most. */
            assert_near(l ? nearest : furthest, 0, 4 * built.levels.items[l].error);
        }
        free(faces.items);
    }
    geometry_free(&built);
}

TEST(sources_are_exact_at_level_0_and_close_at_others) {
    const dio_topology topologies[] = {DIO_TOPOLOGY_POINTS, DIO_TOPOLOGY_LINES,
                                       DIO_TOPOLOGY_TRIANGLES};
    shape s = shape_sphere(144); /* large enough for groups, and its poles lose triangles */
    for (size_t form = 0; form < 2 * COUNT_OF(topologies); form++) {
        dio_mesh_desc mesh = shape_desc(&s);
        mesh.topology = topologies[form / 2];
        mesh.dynamic = form % 2;
        check_sources(&mesh, form / 2 + 1);
    }
    shape_free(&s);
}

TEST(nothing_to_draw_gives_no_levels) {
    const dio_vec3 same[300] = {0};
    for (size_t count = 0; count <= COUNT_OF(same); count += COUNT_OF(same)) {
        geometry built = build_checked(&(dio_mesh_desc){count, same});
        assert_int_equal(built.levels.count, 0);
        geometry_free(&built);
    }
}

TEST(triangles_with_two_corners_in_one_place_are_dropped) {
    geometry built = build_shape(shape_sphere(16));
    assert_int_equal(triangles_in_level(&built, 0), 16 * 8 * 2 - 2 * 16);
    geometry_free(&built);
}

TEST(a_surface_with_no_area_keeps_one_level) {
    shape s = shape_plane(16);
    for (size_t v = 0; v < s.positions.count; v++)
        s.positions.items[v] = (dio_vec3){(float)v, 0, 0};
    geometry built = build_shape(s);
    assert_int_equal(built.levels.count, 1);
    geometry_free(&built);
}

TEST(one_triangle_many_times_over_is_built) {
    shape s = shape_plane(100);
    for (size_t i = 0; i < s.indices.count; i++) s.indices.items[i] = s.indices.items[i % 3];
    geometry built = build_shape(s);
    assert_int_equal(triangles_in_level(&built, 0), 20000);
    geometry_free(&built);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_0_is_the_input_in_full_meshlets),
        cmocka_unit_test(a_refresh_gives_what_a_build_does_or_declines),
        cmocka_unit_test(equal_vertices_are_welded_and_others_are_not),
        cmocka_unit_test(attributes_are_packed_as_the_layout_says),
        cmocka_unit_test(packing_keeps_directions_and_colours),
        cmocka_unit_test(lines_and_points_are_grouped_by_place),
        cmocka_unit_test(sources_are_exact_at_level_0_and_close_at_others),
        cmocka_unit_test(nothing_to_draw_gives_no_levels),
        cmocka_unit_test(triangles_with_two_corners_in_one_place_are_dropped),
        cmocka_unit_test(a_surface_with_no_area_keeps_one_level),
        cmocka_unit_test(one_triangle_many_times_over_is_built),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
