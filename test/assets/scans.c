/* PLY and STL files. */
#include "assets/fixture.h"

#include <stdio.h>
#include <stdlib.h>

#define PLY_HEADER(format, faces)                                                                  \
    "ply\nformat " format " 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"           \
    "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n" faces      \
    "end_header\n"
#define STL_TEXT                                                                                   \
    "solid part\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n"                     \
    "vertex 0 3 0\nendloop\nendfacet\nendsolid"
#define PLY_FACE "element face 1\nproperty list uchar int vertex_indices\n"
#define PLY_VERTICES "0 0 0 255 128 0\n1 0 0 0 0 0\n0 1 2 0 0 0\n"

FILE_TEST(ply_meshes_and_point_clouds) {
    write_json("scan.ply", PLY_HEADER("ascii", "") PLY_VERTICES);
    dio_mesh_desc mesh = first_mesh(f, load_path(f, "scan.ply"));
    assert_int_equal(mesh.topology, DIO_TOPOLOGY_POINTS);
    assert_xyz(mesh.positions[2], 0, 1, 2);
    assert_near(mesh.colors[0].g, 0.21586, 1e-4);
    write_json("scan.ply", PLY_HEADER("ascii", PLY_FACE) PLY_VERTICES "3 0 1 2\n");
    assert_int_equal(first_mesh(f, load_path(f, "scan.ply")).topology, DIO_TOPOLOGY_TRIANGLES);
}

FILE_TEST(an_stl_with_decimal_commas_and_loose_ends) {
    write_json("part.stl", "solidpart\nfacet normal -1.#IND 0 0\nouter loop\nvertex 0 0 0\n"
                           "vertex 1 0 0\nvertex 0 3,5E+00 0\nendloop\nendfacet\nend solid\n");
    assert_xyz(first_mesh(f, load_path(f, "part.stl")).positions[2], 0, 3.5, 0);
}

FILE_TEST(a_binary_stl_may_lack_its_count) {
    uint8_t binary[84 + 50] = {0};
    memcpy(binary + 96, (const float[]){0, 0, 0, 1, 0, 0, 0, 4, 0}, 36);
    write_bytes("part.stl", binary, sizeof binary);
    assert_xyz(first_mesh(f, load_path(f, "part.stl")).positions[2], 0, 4, 0);
}

static void refuse_prefixes(fixture *f, const char *path, const void *file, size_t from,
                            size_t to) {
    for (size_t length = from; length < to; length++) {
        write_bytes(path, file, length);
        refuse_path(f, path, DIO_ERROR_FORMAT, "truncated");
    }
}

FILE_TEST(binary_ply_that_starts_with_a_line_feed_and_truncated_files) {
    const char header[] = PLY_HEADER("binary_little_endian", PLY_FACE);
    const uint8_t body[3 * 15 + 13] = {'\n', 0, 0x80, 0x3F, [45] = 3, [50] = 1, [54] = 2};
    uint8_t file[sizeof header - 1 + sizeof body];
    memcpy(file, header, sizeof header);
    memcpy(file + sizeof header - 1, body, sizeof body);
    write_bytes("scan.ply", file, sizeof file);
    assert_near(first_mesh(f, load_path(f, "scan.ply")).positions[0].x, 1 + 10 * 0x1p-23, 0);
    refuse_prefixes(f, "scan.ply", file, 1, sizeof file);
    const char text[] = PLY_HEADER("ascii", PLY_FACE) PLY_VERTICES "3 0 1 2";
    refuse_prefixes(f, "scan.ply", text, 1, strlen(text));
    refuse_prefixes(f, "part.stl", STL_TEXT, strlen("solid"), strlen(STL_TEXT));
}

FILE_TEST(text_reads_the_same_however_it_is_saved) {
    for (text_variant variant = 0; variant < VARIANT_COUNT; variant++) {
        write_variant("a.ply", PLY_HEADER("ascii", PLY_FACE) PLY_VERTICES "3 0 1 2\n", variant);
        dio_mesh_desc mesh = first_mesh(f, load_path(f, "a.ply"));
        assert_xyz(mesh.positions[2], 0, 1, 2);
        assert_true(mesh.index_count == 3 && mesh.colors[0].r == 1);
        write_variant("a.stl", STL_TEXT " part\n" STL_TEXT "\n", variant);
        dio_model_desc model = load_path(f, "a.stl");
        assert_int_equal(model.node_count, 2);
        assert_string_equal(first_drawn(model).name, variant == VARIANT_CAPITALS ? "PART" : "part");
        assert_xyz(first_mesh(f, model).positions[2], 0, 3, 0);
    }
}

FILE_TEST(a_line_feed_after_a_header_of_carriage_returns_is_data) {
    const char file[] = "ply\rformat binary_little_endian 1.0\relement vertex 1\rproperty uchar x\r"
                        "property uchar y\rend_header\r\n\r";
    write_bytes("a.ply", file, strlen(file));
    assert_xyz(first_mesh(f, load_path(f, "a.ply")).positions[0], 10, 13, 0);
}

FILE_TEST(stl_in_text_and_binary) {
    write_json("part.stl", STL_TEXT " part\n");
    assert_xyz(first_mesh(f, load_path(f, "part.stl")).positions[2], 0, 3, 0);
    uint8_t binary[84 + 50] = {'{', 'G', 'U', 'I', 'D', '}', [80] = 1};
    memcpy(binary + 96, (const float[]){0, 0, 0, 1, 0, 0, 0, 4, 0}, 36);
    write_bytes("part.stl", binary, sizeof binary);
    dio_mesh_desc mesh = first_mesh(f, load_path(f, "part.stl"));
    assert_xyz(mesh.positions[2], 0, 4, 0);
    assert_null(mesh.normals);
    write_bytes("part.stl", binary, sizeof binary - 9);
    refuse_path(f, "part.stl", DIO_ERROR_FORMAT, "truncated");
}

/* Three doubles, a signed byte to skip, and a face of two-byte indices. */
FILE_TEST(big_endian_doubles_in_map_coordinates_keep_their_detail) {
    const char header[] =
        "ply\nformat binary_big_endian 1.0\nelement face 1\n"
        "property list uint ushort vertex_index\nelement vertex 3\nproperty double x\n"
        "property double y\nproperty double z\nproperty char quality\nend_header\n";
    uint8_t file[sizeof header - 1 + 10 + 3 * 25] = {0}, *body = file + sizeof header - 1;
    memcpy(file, header, sizeof header - 1);
    memcpy(body, (uint8_t[]){0, 0, 0, 3, 0, 2, 0, 1, 0, 0}, 10);
    const double places[3][3] = {{5000000, 1, 0}, {5000000.001, 1, 0}, {5000000, 2, -3}};
    uint8_t bytes[sizeof places];
    memcpy(bytes, places, sizeof places);
    for (size_t i = 0; i < sizeof bytes; i++) body[10 + i / 24 * 25 + i % 24] = bytes[i ^ 7];
    write_bytes("site.ply", file, sizeof file);
    dio_model_desc model = load_path(f, "site.ply");
    dio_mesh_desc mesh = first_mesh(f, model);
    assert_xyz(first_drawn(model).position, 5000000, 0, 0);
    assert_xyz(mesh.positions[1], 0.001, 1, 0);
    assert_xyz(mesh.positions[mesh.indices[0]], 0, 2, -3);
}

#define FLAT_PLY(vertices, faces)                                                                  \
    "ply\nformat ascii 1.0\ncomment TextureFile old wood.png\nelement vertex " #vertices           \
    "\nproperty float x\nproperty float y\n" faces "end_header\n"

/* Every triangle must face +Z, so none can lie outside or over another if the areas agree. */
static void assert_area(dio_mesh_desc mesh, size_t triangles, double expected) {
    assert_int_equal(mesh.index_count, 3 * triangles);
    double sum = 0;
    for (const uint32_t *t = mesh.indices; t < mesh.indices + mesh.index_count; t += 3) {
        dio_vec3 a = mesh.positions[t[0]], b = mesh.positions[t[1]], c = mesh.positions[t[2]];
        double area = ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
        assert_true(area >= 0);
        sum += area;
    }
    assert_near(sum, expected, 1e-6);
}

/* An E lying on its back: 5 by 3, less two gaps of 1 by 2. */
FILE_TEST(a_concave_polygon_is_filled_from_any_first_corner) {
    for (int first = 0; first < 12; first++) {
        char text[TEXT_SIZE] =
            FLAT_PLY(12, PLY_FACE) "0 0 5 0 5 3 4 3 4 1 3 1 3 3 2 3 2 1 1 1 1 3 0 3\n12";
        for (int i = 0; i < 12; i++) snprintf(text + strlen(text), 8, " %d", (first + i) % 12);
        write_json("e.ply", text);
        assert_area(first_mesh(f, load_path(f, "e.ply")), 10, 11);
    }
}

FILE_TEST(a_cloud_loses_its_missing_points_and_keeps_its_detail) {
    write_json("lidar.ply", FLAT_PLY(4, "property uchar red\n") "nan nan 0\n5000000 0 255\n"
                                                                "0 nan 0\n5000000.001 0 255\n");
    dio_mesh_desc mesh = first_mesh(f, load_path(f, "lidar.ply"));
    assert_int_equal(mesh.vertex_count, 2);
    assert_xyz(mesh.positions[1], 0.001, 0, 0);
    assert_true(mesh.colors[0].r == 1 && mesh.colors[1].r == 1);
}

FILE_TEST(strips_keep_their_winding) {
    write_json(
        "strip.ply",
        FLAT_PLY(
            5,
            "element tristrips 1\nproperty list int int vertex_indices\n") "0 1 0 0 1 1 1 0 2 1\n9 "
                                                                           "0 1 2 3 4 -1 0 1 2\n");
    assert_area(first_mesh(f, load_path(f, "strip.ply")), 4, 2);
}

FILE_TEST(faces_may_have_coordinates_colours_and_a_texture) {
    write_picture("old wood.png");
    write_json("quad.ply", FLAT_PLY(4, PLY_FACE "property list uchar float texcoord\nproperty "
                                                "ushort red\n") "0 0 1 0 1 1 0 1\n4 0 1 2 3 8 0 0 "
                                                                "0.5 0 0.5 0.25 0 0.25 0\n");
    dio_model_desc model = load_path(f, "quad.ply");
    dio_mesh_desc mesh = first_mesh(f, model);
    assert_int_equal(mesh.vertex_count, 6);
    for (size_t v = 0; v < 6; v++) {
        assert_near(mesh.uvs[0][v].x, mesh.positions[v].x / 2, 0);
        assert_near(mesh.uvs[0][v].y, 1 - mesh.positions[v].y / 4, 0);
        assert_true(mesh.colors[v].r == 0 && mesh.colors[v].g == 1);
    }
    dio_material_desc material;
    assert_true(dio_material_get(f->scene, first_drawn(model).material, &material));
    assert_false(dio_is_null(material.color_map.texture));
}

FILE_TEST(each_face_takes_the_texture_that_it_names) {
    WRITE_ROW("old wood.png", 0x00FF00FF);
    WRITE_ROW("scan_tex.png", 0xFF0000FF);
    write_json("scan.ply", FLAT_PLY(3, "comment TextureFile <this>_tex.png\nelement face 3\n"
                                       "property list uchar int vertex_indices\n"
                                       "property list uchar float texcoord\nproperty int "
                                       "texnumber\n") "0 0 1 0 0 1\n3 0 1 2 6 0 0 1 0 0 1 1\n3 0 1 "
                                                      "2 6 0 0 1 0 0 1 0\n"
                                                      "3 0 1 2 6 0 0 1 0 0 1 1\n");
    dio_model_desc model = load_path(f, "scan.ply");
    assert_int_equal(count_drawn(model), 2);
    for (size_t i = 0; i < 2; i++) {
        dio_model_node part = drawn_at(model, i);
        assert_int_equal(mesh_of(f, part).vertex_count, 3 + 3 * i);
        assert_int_equal(texel_at(f, material_of(f, part).color_map, 0, 0),
                         i == 0 ? 0x00FF00FF : 0xFF0000FF);
    }
}

#define RGB(type) "property " type " red\nproperty " type " green\nproperty " type " blue\n"

/* Each is full red, a fifth of green and no blue. A fifth in sRGB is 0.0331 in linear light. */
FILE_TEST(colours_of_every_type_and_range) {
    const char *const cases[][2] = {
        {RGB("uchar"), "255 51 0"},
        {RGB("char"), "-1 51 0"},
        {RGB("ushort"), "65535 13107 0"},
        {RGB("ushort"), "255 51 0"},
        {RGB("int"), "255 51 0"},
        {RGB("float"), "1 0.2 0"},
        {RGB("double"), "255 51 0"},
        {RGB("uchar") "property uchar alpha\n", "255 51 0 0"},
        {"property uint8 diffuse_red\nproperty uint8 diffuse_green\nproperty uint8 diffuse_blue\n",
         "255 51 0"},
        {"property uint rgb\n", "16724736"},
        {"property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\n", "2 -1.0635 -2"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[TEXT_SIZE];
        snprintf(text, sizeof text, FLAT_PLY(1, "%s") "0 0 %s\n", cases[i][0], cases[i][1]);
        write_json("point.ply", text);
        dio_rgba color = first_mesh(f, load_path(f, "point.ply")).colors[0];
        assert_true(color.r == 1 && color.b == 0 && color.a == 1);
        assert_near(color.g, 0.0331, 1e-4);
    }
}

FILE_TEST(vertex_alpha_blends_and_intensity_is_grey) {
    write_json("a.ply", FLAT_PLY(1, RGB("uchar") "property uchar alpha\n") "0 0 9 9 9 51\n");
    dio_model_desc model = load_path(f, "a.ply");
    assert_near(first_mesh(f, model).colors[0].a, 0.2, 1e-6);
    assert_int_equal(first_material(f, model).alpha_mode, DIO_ALPHA_BLEND);
    write_json("a.ply", FLAT_PLY(2, "property float intensity\n") "0 0 400\n1 0 2000\n");
    const dio_rgba *colors = first_mesh(f, load_path(f, "a.ply")).colors;
    assert_near(colors[0].b, 0.0331, 1e-4);
    assert_near(colors[1].g, 1, 0);
}

FILE_TEST(edges_are_lines_and_loose_vertices_are_points) {
    write_json("wire.ply", FLAT_PLY(3, "element edge 1\nproperty int vertex1\n"
                                       "property int vertex2\n") "0 0 1 0 7 7\n0 1\n");
    dio_model_desc model = load_path(f, "wire.ply");
    dio_mesh_desc points = mesh_of(f, drawn_at(model, 0)), lines = mesh_of(f, drawn_at(model, 1));
    assert_true(points.topology == DIO_TOPOLOGY_POINTS && points.vertex_count == 1);
    assert_xyz(points.positions[0], 7, 7, 0);
    assert_true(lines.topology == DIO_TOPOLOGY_LINES && lines.index_count == 2);
}

FILE_TEST(numbers_are_read_as_the_c_library_reads_them) {
    const char *const words[] = {
        "-0.1",         "+3.",          ".5",        "1E3",
        "7.000001e-02", "1e-23",        "123e-0003", "0.12345678901234567890123",
        "-2.5e+2",      "4.9999999e-22"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        char text[TEXT_SIZE];
        snprintf(text, sizeof text, FLAT_PLY(1, "") "%s 0", words[i]);
        write_json("point.ply", text);
        assert_true(first_mesh(f, load_path(f, "point.ply")).positions[0].x ==
                    (float)strtod(words[i], NULL));
    }
}

FILE_TEST(each_solid_is_a_named_node) {
    write_json("parts.stl", STL_TEXT "\nsolid nothing\nendsolid\n" STL_TEXT " part\n");
    dio_model_desc model = load_path(f, "parts.stl");
    assert_int_equal(model.node_count, 2);
    assert_string_equal(model.nodes[1].name, "part");
}

/* The low five bits are blue with the flag, and red by the title's custom. */
FILE_TEST(both_customs_of_stl_colour) {
    uint8_t file[84 + 2 * 50] = {'s', 'o', 'l', 'i', 'd', [80] = 2, [132] = 31, 0x80, [182] = 31};
    write_bytes("part.stl", file, sizeof file);
    const dio_rgba *colors = first_mesh(f, load_path(f, "part.stl")).colors;
    assert_true(colors[2].r == 0 && colors[2].b == 1 && colors[3].r == colors[3].b);
    memcpy(file, "COLOR=\0\xFF\0", sizeof "COLOR=\0\xFF\0");
    write_bytes("part.stl", file, sizeof file);
    colors = first_mesh(f, load_path(f, "part.stl")).colors;
    assert_true(colors[0].g == 1 && colors[0].b == 0 && colors[3].r == 1 && colors[3].g == 0);
}

FILE_TEST(bad_files) {
    const char *cases[][3] = {
        {"a.ply", PLY_HEADER("ascii", PLY_FACE) PLY_VERTICES "3 0 1 7\n", "uses vertex 7"},
        {"a.ply", PLY_HEADER("ascii", PLY_FACE) PLY_VERTICES "3 0 -1 2\n", "uses vertex -1"},
        {"a.ply", PLY_HEADER("ascii", PLY_FACE) PLY_VERTICES "-3 0 1 2\n", "ends at face 0 of 1"},
        {"a.ply", FLAT_PLY(4000000000, "") "0 0\n", "ends at vertex 1 of 4000000000"},
        {"a.ply", FLAT_PLY(1, "") "0,5 0\n", "\"0,5\" in place of a number"},
        {"a.ply", FLAT_PLY(1, "") "nan 0\n", "the position of vertex 0 is NaN"},
        {"a.ply", FLAT_PLY(2, "") "0 0 7\n1 1 7\n", "more values than its header describes"},
        {"a.ply", FLAT_PLY(0, ""), "has no vertices"},
        {"a.ply", FLAT_PLY(1, "property quad z\n"), "cannot have \"property quad z\""},
        {"a.stl", "solid\nvertex 0 0 x\nendsolid\n", "\"x\" in place of a number"},
        {"a.stl", "solid\nvertex 0 0 0\nendfacet\nendsolid\n", "facet 0 is not a triangle"},
        {"a.stl", "solid\nendsolid\n", "has no faces"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_json(cases[i][0], cases[i][1]);
        refuse_path(f, cases[i][0], DIO_ERROR_FORMAT, cases[i][2]);
    }
}

FILE_TEST(a_polygon_has_a_limit) {
    const char header[] = FLAT_PLY(1, PLY_FACE) "0 0\n16385";
    char file[sizeof header - 1 + 2 * 16385];
    for (size_t i = 0; i < sizeof file; i++) file[i] = (sizeof file - i) % 2 ? '0' : ' ';
    memcpy(file, header, sizeof header - 1);
    write_bytes("a.ply", file, sizeof file);
    refuse_path(f, "a.ply", DIO_ERROR_LIMIT, "16385 corners, but the limit is 16384");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(ply_meshes_and_point_clouds),
        WITH_FIXTURE(an_stl_with_decimal_commas_and_loose_ends),
        WITH_FIXTURE(a_binary_stl_may_lack_its_count),
        WITH_FIXTURE(binary_ply_that_starts_with_a_line_feed_and_truncated_files),
        WITH_FIXTURE(text_reads_the_same_however_it_is_saved),
        WITH_FIXTURE(a_line_feed_after_a_header_of_carriage_returns_is_data),
        WITH_FIXTURE(stl_in_text_and_binary),
        WITH_FIXTURE(big_endian_doubles_in_map_coordinates_keep_their_detail),
        WITH_FIXTURE(a_concave_polygon_is_filled_from_any_first_corner),
        WITH_FIXTURE(a_cloud_loses_its_missing_points_and_keeps_its_detail),
        WITH_FIXTURE(strips_keep_their_winding),
        WITH_FIXTURE(faces_may_have_coordinates_colours_and_a_texture),
        WITH_FIXTURE(each_face_takes_the_texture_that_it_names),
        WITH_FIXTURE(colours_of_every_type_and_range),
        WITH_FIXTURE(vertex_alpha_blends_and_intensity_is_grey),
        WITH_FIXTURE(edges_are_lines_and_loose_vertices_are_points),
        WITH_FIXTURE(numbers_are_read_as_the_c_library_reads_them),
        WITH_FIXTURE(each_solid_is_a_named_node),
        WITH_FIXTURE(both_customs_of_stl_colour),
        WITH_FIXTURE(bad_files),
        WITH_FIXTURE(a_polygon_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
