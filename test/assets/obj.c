/* The geometry of OBJ files. */
#include "assets/fixture.h"

#include <stdio.h>

#define CORNERS "v 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\n"

static dio_model_desc load_obj(fixture *f, const char *text) {
    write_json("quad.obj", text);
    return load_path(f, "quad.obj");
}

static void assert_is_the_quad(fixture *f, dio_model_desc model) {
    dio_mesh_desc mesh = first_mesh(f, model);
    assert_true(count_drawn(model) == 1 && mesh.topology == DIO_TOPOLOGY_TRIANGLES);
    assert_int_equal(mesh.index_count, 6);
    double area = 0;
    for (const uint32_t *t = mesh.indices; t < mesh.indices + 6; t += 3) {
        dio_vec3 a = mesh.positions[t[0]], b = mesh.positions[t[1]], c = mesh.positions[t[2]];
        area += ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
    }
    assert_near(area, 1.5, 1e-6);
}

FILE_TEST(every_way_to_write_a_face) {
    const char *const files[] = {
        CORNERS "f 1 2 3 4",
        CORNERS "f 1 2 3\n f 1 3 4\n",
        CORNERS "f -4 -3 -2 -1 # a comment\n",
        CORNERS "f 1 2 \\\n3 \\\r\n4\n",
        CORNERS "vn 0 0 1\nf 1//1 2//1 3//1 4//1\n",
        CORNERS "vt 0\nf 1/1/ 2/1/ 3/1/ 4/1/\n",
        CORNERS "vn 0 0 1\nf 1/1/1 2/2/1 3/3/1 4/4/1\n", /* with no coordinates to name */
        CORNERS "f 1/0/0 2/0/0 3/0/0 4/0/0\n",
        "f 1 2 3 4\n" CORNERS,
        "v 0 0 0 1\nv 1,5 0 0 1\nv\t+1.5e0\t1.\t0\nv 0 1 0\nfo 1 2 3 4\n",
        "# from C:\\models\\\n" CORNERS "vp 0.5\nlod 3\nusemap off\ns off\nf 1 2 3 4\n"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        assert_is_the_quad(f, load_obj(f, files[i]));
    assert_int_equal(f->notice_count, 0);
}

FILE_TEST(text_reads_the_same_however_it_is_saved) {
    for (text_variant variant = 0; variant < VARIANT_COUNT; variant++) {
        write_variant("quad.mtl", "newmtl red\nKd 1 0 0\nmap_Ke glow.png\n", variant);
        write_variant("A.OBJ", "mtllib quad.mtl\n" CORNERS "usemtl red\nf 1 2 3\nf 1 3 4\n",
                      variant);
        write_picture("glow.png");
        dio_model_desc model = load_path(f, "A.OBJ");
        assert_is_the_quad(f, model);
        dio_material_desc material = first_material(f, model);
        assert_true(material.color.g == 0 && !dio_is_null(material.emissive_map.texture));
    }
    assert_int_equal(f->notice_count, 0);
}

FILE_TEST(coordinates_start_from_the_bottom) {
    dio_mesh_desc mesh = first_mesh(f, load_obj(f, CORNERS "vt 0.25 0.125 0\nf 1/1 2/1 3/1\n"));
    assert_true(mesh.uvs[0][0].x == 0.25f && mesh.uvs[0][0].y == 0.875f);
}

FILE_TEST(polygons_lines_and_points) {
    dio_model_desc model = load_obj(f, CORNERS "f 1 2 3\nl 1 4 3\np 2\nf 2 4\n");
    assert_int_equal(count_drawn(model), 3);
    assert_int_equal(mesh_of(f, drawn_at(model, 0)).topology, DIO_TOPOLOGY_TRIANGLES);
    assert_int_equal(mesh_of(f, drawn_at(model, 1)).index_count, 6);
    assert_xyz(mesh_of(f, drawn_at(model, 2)).positions[0], 1.5, 0, 0);
    dio_mesh_desc cloud = first_mesh(f, load_obj(f, CORNERS));
    assert_true(cloud.topology == DIO_TOPOLOGY_POINTS && cloud.vertex_count == 4);
}

/* A fifth in sRGB is 0.0331 in linear light. */
FILE_TEST(vertex_colours_in_each_range) {
    const char *const files[] = {"v 0 0 0 1 0.2 0\n", "v 0 0 0 255 51 0\n", "v 0 0 0 1 0.2 0 1\n",
                                 "v 0 0 0 255 51 0 255\n", "v 0 0 0\n#MRGB ffff3300\n"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        dio_model_desc model = load_obj(f, files[i]);
        dio_rgba color = first_mesh(f, model).colors[0];
        assert_true(color.r == 1 && color.b == 0 && color.a == 1);
        assert_near(color.g, 0.0331, 1e-4);
        assert_near(first_material(f, model).color.g, 1, 0);
    }
    assert_int_equal(first_material(f, load_obj(f, "v 0 0 0 1 1 1 0.5\n")).alpha_mode,
                     DIO_ALPHA_BLEND);
}

/* Two faces meet at a right angle, along the Y axis. */
FILE_TEST(smoothing_groups_join_normals) {
#define FOLD(first, second)                                                                        \
    "v 0 0 0\nv 0 1 0\nv 1 0 0\nv 0 0 -1\ns " first "\nf 1 3 2\ns " second "\nf 1 2 4\n"
    dio_mesh_desc mesh = first_mesh(f, load_obj(f, FOLD("1", "1")));
    assert_xyz(mesh.normals[0], -sqrt(0.5), 0, sqrt(0.5));
    mesh = first_mesh(f, load_obj(f, FOLD("1", "2")));
    assert_xyz(mesh.normals[mesh.indices[0]], 0, 0, 1);
    assert_xyz(mesh.normals[mesh.indices[3]], -1, 0, 0);
    assert_null(first_mesh(f, load_obj(f, FOLD("off", "0"))).normals);
}

FILE_TEST(objects_and_groups_are_named_nodes) {
    dio_model_desc model = load_obj(f, CORNERS "o left arm\ng hand\nf 1 2 3\no Box #2\nf 1 3 4\n"
                                               "o left arm\ng hand\nf 2 3 4\n");
    dio_model_node hand = node_named(model, "hand");
    assert_string_equal(model.nodes[hand.parent - 1].name, "left arm");
    assert_int_equal(mesh_of(f, hand).index_count, 6);
    assert_int_equal(mesh_of(f, node_named(model, "Box #2")).index_count, 3);
}

FILE_TEST(map_coordinates_keep_their_detail) {
    write_json("site.obj", "v 0 4194304 0\nv 1 4194304.001 0\nv 0 4194304.002 0\nf 1 2 3\n");
    dio_bounds bounds = dio_model_bounds(f->scene, dio_model_load(f->scene, "site.obj"));
    assert_near(bounds.min.y, 4194304, 1e-6);
    assert_near(bounds.max.y, 4194304.002, 1e-6);
}

FILE_TEST(what_cannot_be_shown_gets_a_notice) {
    const char *const cases[][2] = {
        {"curv 0 1 1 2\n", "free-form curves and surfaces are left out, from line 6"},
        {"call other.obj\n", "line 6: call"},
        {"vt 0 0\nf 1/1 2/2 3/1\n", "line 7 uses number 2 of 1"},
        {"mtllib lost.mtl\n", "lost.mtl"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[TEXT_SIZE];
        snprintf(text, sizeof text, CORNERS "f 1 2 3\n%s", cases[i][0]);
        f->how.strict = false;
        load_obj(f, text);
        assert_contains(f->last_notice, cases[i][1]);
        f->how.strict = true;
        assert_true(dio_is_null(dio_model_load_with(f->scene, "quad.obj", &f->how)));
    }
}

FILE_TEST(bad_files) {
    const char *const cases[][2] = {
        {"", "is empty"},
        {"# a comment, and nothing else at all\n", "has no vertices"},
        {CORNERS "f 1 2 9\n", "line 5 uses vertex 9, but there are 4 vertices"},
        {CORNERS "f 1 2 -5\n", "line 5 has \"-5\" in place of a vertex's index"},
        {CORNERS "f 0 1 2\n", "\"0\" in place of a vertex's index"},
        {CORNERS "v 1 x 3\n", "line 5 has \"x\" in place of a number"},
        {CORNERS "v 1 2", "is truncated or damaged: line 5 has 2 of the 3 numbers"},
        {"v nan 0 0\n" CORNERS "f 1 2 3\n", "the position of vertex 0 is NaN"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_bytes("a.obj", cases[i][0], strlen(cases[i][0]));
        refuse_path(f, "a.obj", DIO_ERROR_FORMAT, cases[i][1]);
    }
    write_json("a.obj", CORNERS "cstype bezier\nsurf 0 1 0 1 1 2 3 4\nend\n");
    refuse_path(f, "a.obj", DIO_ERROR_UNSUPPORTED, "export it as polygons");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(every_way_to_write_a_face),
        WITH_FIXTURE(text_reads_the_same_however_it_is_saved),
        WITH_FIXTURE(coordinates_start_from_the_bottom),
        WITH_FIXTURE(polygons_lines_and_points),
        WITH_FIXTURE(vertex_colours_in_each_range),
        WITH_FIXTURE(smoothing_groups_join_normals),
        WITH_FIXTURE(objects_and_groups_are_named_nodes),
        WITH_FIXTURE(map_coordinates_keep_their_detail),
        WITH_FIXTURE(what_cannot_be_shown_gets_a_notice),
        WITH_FIXTURE(bad_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
