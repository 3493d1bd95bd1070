/* Primitives against the formulas for their area and volume, and generated normals. */
#include "fixture.h"
#include "scene/objects/space.h"

/* It runs along u, and with its sign gives a bitangent that runs against v. */
static void check_tangent(const dio_mesh_desc *mesh, const uint32_t at[3], int corner) {
    dio_vec4 given = mesh->tangents[at[corner]];
    dio_point tangent = {given.x, given.y, given.z}, normal = widen(mesh->normals[at[corner]]);
    dio_point along_u = {0}, against_v = {0};
    for (int i = 0; i < 3; i++) {
        dio_vec2 next = mesh->uvs[0][at[(i + 1) % 3]], last = mesh->uvs[0][at[(i + 2) % 3]];
        along_u = plus(along_u, times(widen(mesh->positions[at[i]]), last.y - next.y));
        against_v = plus(against_v, times(widen(mesh->positions[at[i]]), last.x - next.x));
    }
    assert_near(dot(tangent, normal), 0, 1e-6);
    assert_near(dot(tangent, along_u) / length_of(along_u), 1, 0.02);
    assert_near(dot(cross(normal, tangent), against_v) * given.w / length_of(against_v), 1, 0.02);
}

/* A face is wound with its normals, and shows its texture unmirrored. Returns its area vector. */
static dio_point check_face(const dio_mesh_desc *mesh, const uint32_t at[3]) {
    dio_point a = widen(mesh->positions[at[0]]);
    dio_point face =
        cross(minus(widen(mesh->positions[at[1]]), a), minus(widen(mesh->positions[at[2]]), a));
    const dio_vec2 uv[3] = {mesh->uvs[0][at[0]], mesh->uvs[0][at[1]], mesh->uvs[0][at[2]]};
    for (int i = 0; i < 3; i++) {
        assert_near(dot(face, widen(mesh->normals[at[i]])) / length_of(face), 1, 0.02);
        assert_near(uv[i].x, 0.5, 0.500001);
        assert_near(uv[i].y, 0.5, 0.500001);
        bool curved =
            length_of(minus(widen(mesh->normals[at[i]]), widen(mesh->normals[at[0]]))) > 0;
        assert_true(mesh->tangents || !curved);
        if (mesh->tangents) check_tangent(mesh, at, i);
    }
    assert_true((uv[1].x - uv[0].x) * (uv[2].y - uv[0].y) <
                (uv[1].y - uv[0].y) * (uv[2].x - uv[0].x));
    return times(face, 0.5);
}

/* Returns the sum of the area vectors, which is zero for a closed surface. */
static dio_point check_shape(dio_scene *scene, dio_mesh id, double area, double volume) {
    dio_mesh_desc mesh;
    assert_true(dio_mesh_get(scene, id, &mesh));
    double area_sum = 0, volume_sum = 0;
    dio_point facing = {0};
    for (size_t i = 0; i < mesh.index_count; i += 3) {
        dio_point face = check_face(&mesh, &mesh.indices[i]);
        area_sum += length_of(face);
        volume_sum += dot(face, widen(mesh.positions[mesh.indices[i]])) / 3;
        facing = plus(facing, face);
    }
    /* A polygon of 24 sides has 98.9% of its circle's area, and one of 48 has 99.7%. */
    assert_near(area_sum, area, 0.015 * area);
    assert_near(volume_sum, volume, 0.015 * volume);
    return facing;
}

static void check_solid(dio_scene *scene, dio_mesh id, double area, double volume, double top) {
    assert_near(length_of(check_shape(scene, id, area, volume)), 0, 1e-9);
    dio_bounds bounds = dio_object_bounds(scene, OBJECT(id));
    assert_xyz(plus(bounds.min, bounds.max), 0, 0, 0);
    assert_near(bounds.max.y, top, 1e-6);
}

SCENE_TEST(primitives_match_their_formulas) {
    const double pi = DIO_PI;
    check_solid(scene, dio_mesh_box(scene, (dio_vec3){2, 3, 4}), 52, 24, 1.5);
    check_solid(scene, dio_mesh_sphere(scene, 2), 16 * pi, 32 * pi / 3, 2);
    check_solid(scene, dio_mesh_cylinder(scene, 2, 3), 20 * pi, 12 * pi, 1.5);
    check_solid(scene, dio_mesh_cone(scene, 3, 4), 24 * pi, 12 * pi, 2);
    check_solid(scene, dio_mesh_capsule(scene, 1, 5), 10 * pi, 13 * pi / 3, 2.5);
    check_solid(scene, dio_mesh_torus(scene, 3, 1), 12 * pi * pi, 6 * pi * pi, 1);
    assert_xyz(check_shape(scene, dio_mesh_plane(scene, 2, 3), 6, 0), 0, 6, 0);
    assert_xyz(check_shape(scene, dio_mesh_quad(scene, 2, 3), 6, 0), 0, 0, 6);
}

SCENE_TEST(smoothing_points_a_cubes_corners_along_its_diagonals) {
    dio_mesh_desc mesh;
    dio_mesh_get(scene, cube, &mesh);
    mesh.normals = NULL;
    mesh.smooth = true;
    assert_true(dio_mesh_update(scene, cube, &mesh));
    assert_true(dio_mesh_get(scene, cube, &mesh));
    for (size_t i = 0; i < 24; i++) {
        dio_point diagonal = times(widen(mesh.positions[i]), 2 / sqrt(3));
        assert_xyz(mesh.normals[i], diagonal.x, diagonal.y, diagonal.z);
    }
}

TEST(srgb_becomes_linear) {
    dio_rgba color = dio_srgb(0xFF8005);
    assert_near(color.r, 1, 0);
    assert_near(color.g, 0.2158605, 1e-6);
    assert_near(color.b, 5 / 255.0 / 12.92, 1e-8);
    assert_near(color.a, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primitives_match_their_formulas),
        cmocka_unit_test(smoothing_points_a_cubes_corners_along_its_diagonals),
        cmocka_unit_test(srgb_becomes_linear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
