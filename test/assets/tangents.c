/* Derived tangents, against arithmetic and against a file whose own are MikkTSpace's. */
#include "assets/fixture.h"

#include <stdio.h>
#include <unistd.h>

static dio_mesh_desc load_mapped(fixture *f, const char *map, const char *faces) {
    char text[TEXT_SIZE];
    WRITE_ROW("normals.png", 0x8080FFFF);
    snprintf(text, sizeof text, "newmtl m\n%s normals.png\n", map);
    write_json("quad.mtl", text);
    snprintf(text, sizeof text,
             "usemtl m\nvn 0 0 1\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv -1 0 0\nv -1 1 0\n"
             "vt 0 0\nvt 1 0\nvt 0 1\nvt -1 1\nvt -1 2\n%s",
             faces);
    write_json("quad.obj", text);
    return first_mesh(f, load_path(f, "quad.obj"));
}

/* On the right u runs along X. On the left it runs along (1, 1), in half the angle. */
FILE_TEST(faces_share_a_mean_weighted_by_angle) {
    dio_mesh_desc mesh = load_mapped(f, "norm", "f 1/1/1 2/2/1 3/3/1\nf 1/1/1 3/3/1 5/5/1\n");
    double x = 2 + sqrt(0.5), y = sqrt(0.5);
    assert_xyz(mesh.tangents[0], x / hypot(x, y), y / hypot(x, y), 0);
    assert_near(mesh.tangents[0].w, 1, 0);
}

FILE_TEST(a_vertex_where_the_map_mirrors_becomes_two) {
    dio_mesh_desc mesh = load_mapped(f, "norm", "f 1/1/1 2/2/1 3/3/1\nf 1/1/1 3/3/1 4/2/1\n");
    assert_int_equal(mesh.vertex_count, 6);
    for (size_t c = 0; c < 6; c++) {
        dio_vec4 tangent = mesh.tangents[mesh.indices[c]];
        assert_true(tangent.x == (c < 3 ? 1 : -1) && tangent.w == tangent.x);
    }
    assert_xyz(mesh.positions[mesh.indices[4]], 0, 1, 0);
}

FILE_TEST(they_follow_the_map_and_only_a_map_needs_them) {
    dio_vec4 tangent = load_mapped(f, "norm -s -1 1", "f 1/1/1 2/2/1 3/3/1\n").tangents[0];
    assert_true(tangent.x == -1 && tangent.w == -1);
    assert_null(load_mapped(f, "map_Kd", "f 1/1/1 2/2/1 3/3/1\n").tangents);
}

FILE_TEST(they_are_those_that_blender_exported) {
    const char *path =
        DIORAMA_DATA "/khronos/NormalTangentMirrorTest/glTF-Binary/NormalTangentMirrorTest.glb";
    static char bytes[1 << 22];
    if (access(path, R_OK) != 0) skip();
    size_t size = read_bytes(path, bytes, sizeof bytes);
    *strstr(bytes + 20, "TANGENT") = '_'; /* the JSON starts after the headers */
    write_bytes("bare.glb", bytes, size);
    dio_mesh_desc given = first_mesh(f, load_path(f, path));
    dio_mesh_desc derived = first_mesh(f, load_path(f, "bare.glb"));
    assert_int_equal(derived.index_count, given.index_count);
    for (size_t c = 0; c < given.index_count; c++) {
        dio_vec4 a = given.tangents[given.indices[c]], b = derived.tangents[derived.indices[c]];
        assert_near(a.x * b.x + a.y * b.y + a.z * b.z, 1, 1e-4);
        assert_near(a.w, b.w, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(faces_share_a_mean_weighted_by_angle),
        WITH_FIXTURE(a_vertex_where_the_map_mirrors_becomes_two),
        WITH_FIXTURE(they_follow_the_map_and_only_a_map_needs_them),
        WITH_FIXTURE(they_are_those_that_blender_exported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
