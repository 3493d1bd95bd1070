/* Accessors and primitives. */
#include "assets/fixture.h"

#include <stdio.h>

FILE_TEST(plain_triangle) {
    dio_mesh_desc mesh = load_mesh(f, PRIMITIVE(POSITIONS));
    assert_int_equal(mesh.vertex_count, 3);
    assert_int_equal(mesh.topology, DIO_TOPOLOGY_TRIANGLES);
    assert_xyz(mesh.positions[1], 1, 0, 0);
    assert_xyz(mesh.positions[2], 0, 1, 0);
    assert_null(mesh.normals);
}

FILE_TEST(quantised_and_interleaved_attributes) {
    const struct {
        int16_t position[4];
        int8_t normal[4];
        uint16_t uv[2];
        uint8_t color[4];
    } vertices[3] = {{{-300, 2, 7}, {0, -128, 0}, {65535, 13107}, {255, 51, 0, 9}},
                     {{1, 0, 0}, {127, 0, 0}},
                     {{0, 32767, 0}, {0, 0, -127}}};
    add_view(f, vertices, sizeof vertices, "'byteStride':20");
#define VIEW "'bufferView':1,'count':3,"
    add_accessor(f, VIEW "'componentType':5122,'type':'VEC3'");
    add_accessor(f, VIEW "'componentType':5120,'type':'VEC3','byteOffset':8,'normalized':true");
    add_accessor(f, VIEW SHORTS "'type':'VEC2','byteOffset':12,'normalized':true");
    add_accessor(f, VIEW BYTES "'type':'VEC3','byteOffset':16,'normalized':true");
    dio_mesh_desc mesh =
        load_mesh(f, "'extensionsRequired':['KHR_mesh_quantization']," PRIMITIVE(
                         "'attributes':{'POSITION':1,'NORMAL':2,'TEXCOORD_0':3,'COLOR_0':4}"));
    assert_xyz(mesh.positions[0], -300, 2, 7);
    assert_xyz(mesh.positions[2], 0, 32767, 0);
    assert_xyz(mesh.normals[0], 0, -1, 0);
    assert_xyz(mesh.normals[2], 0, 0, -1);
    assert_near(mesh.uvs[0][0].x, 1, 0);
    assert_near(mesh.uvs[0][0].y, 0.2, 1e-6);
    assert_near(mesh.colors[0].g, 0.2, 1e-6);
    assert_near(mesh.colors[0].a, 1, 0);
}

FILE_TEST(sparse_values_replace_a_view_or_zeros) {
    const uint16_t indices[] = {0, 2};
    const float values[] = {5, 6, 7, 8, 9, 10};
    add_view(f, indices, sizeof indices, "");
    add_view(f, values, sizeof values, "");
#define SPARSE                                                                                     \
    FLOATS "'type':'VEC3','count':3,'sparse':{'count':2,"                                          \
           "'indices':{" SHORTS "'bufferView':1},'values':{'bufferView':2}}"
    add_accessor(f, "'bufferView':0," SPARSE);
    add_accessor(f, SPARSE);
    dio_mesh_desc mesh = load_mesh(f, PRIMITIVE("'attributes':{'POSITION':1}"));
    assert_xyz(mesh.positions[0], 5, 6, 7);
    assert_xyz(mesh.positions[1], 1, 0, 0);
    assert_xyz(mesh.positions[2], 8, 9, 10);
    mesh = load_mesh(f, PRIMITIVE("'attributes':{'POSITION':2}"));
    assert_xyz(mesh.positions[1], 0, 0, 0);
    assert_xyz(mesh.positions[2], 8, 9, 10);
}

/* Accessor 1: five vertices whose x is their number. */
static void add_numbered_vertices(fixture *f) {
    const dio_vec3 vertices[] = {{0, 0, 0}, {1, 1, 0}, {2, 0, 0}, {3, 1, 0}, {4, 0, 1}};
    add_array(f, vertices, sizeof vertices, FLOATS "'type':'VEC3','count':5");
}

static void assert_corners(dio_mesh_desc mesh, const char *expected, bool reversed) {
    assert_int_equal(mesh.indices ? mesh.index_count : mesh.vertex_count, strlen(expected));
    for (size_t i = 0; expected[i]; i++) {
        int corner = expected[i] - '0';
        assert_near(mesh.positions[mesh.indices ? mesh.indices[i] : i].x,
                    reversed ? 4 - corner : corner, 0);
    }
}

/* The lists are those of the specification's section on topology. */
FILE_TEST(every_mode_becomes_a_list) {
    const char *lists[] = {"01234", "0123",      "0112233440", "01122334",
                           "012",   "012132234", "120230340"};
    const dio_topology topologies[7] = {DIO_TOPOLOGY_POINTS, DIO_TOPOLOGY_LINES, DIO_TOPOLOGY_LINES,
                                        DIO_TOPOLOGY_LINES};
    const uint8_t backwards[] = {4, 3, 2, 1, 0};
    add_numbered_vertices(f);
    add_array(f, backwards, sizeof backwards, BYTES "'type':'SCALAR','count':5");
    for (int i = 0; i < 14; i++) {
        char text[256];
        snprintf(text, sizeof text, PRIMITIVE("'attributes':{'POSITION':1},'mode':%d%s"), i / 2,
                 i % 2 ? ",'indices':2" : "");
        dio_mesh_desc mesh = load_mesh(f, text);
        assert_int_equal(mesh.topology, topologies[i / 2]);
        assert_corners(mesh, lists[i / 2], i % 2);
    }
}

FILE_TEST(a_primitive_keeps_only_its_share_of_shared_vertices) {
    const uint32_t indices[] = {4, 1, 3};
    add_numbered_vertices(f);
    add_array(f, indices, sizeof indices, "'componentType':5125,'type':'SCALAR','count':3");
    dio_mesh_desc mesh = load_mesh(f, PRIMITIVE("'attributes':{'POSITION':1},'indices':2"));
    assert_int_equal(mesh.vertex_count, 3);
    assert_corners(mesh, "413", false);
}

FILE_TEST(bad_normals_are_mended_and_bad_tangents_dropped) {
    const float normals[] = {0, 0, 0, NAN, 0, 0, 1, 0, 0}, tangents[12] = {0};
    add_array(f, normals, sizeof normals, FLOATS "'type':'VEC3','count':3");
    add_array(f, tangents, sizeof tangents, FLOATS "'type':'VEC4','count':3");
    dio_mesh_desc mesh =
        load_mesh(f, PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':1,'TANGENT':2}"));
    assert_xyz(mesh.normals[0], 0, 0, 1);
    assert_xyz(mesh.normals[1], 0, 0, 1);
    assert_xyz(mesh.normals[2], 1, 0, 0);
    assert_null(mesh.tangents);
}

FILE_TEST(primitives_become_named_children_that_share_equal_geometry) {
    dio_model_desc model =
        load(f, "'nodes':[{'name':'crate','mesh':0}],'materials':[{}],'meshes':[{'primitives':["
                "{" POSITIONS "},{'attributes':{}},{" POSITIONS ",'material':0}]}]");
    assert_int_equal(model.node_count, 3);
    assert_true(dio_is_null(model.nodes[0].mesh));
    assert_string_equal(model.nodes[2].name, "crate");
    assert_int_equal(model.nodes[2].parent, 1);
    assert_true(dio_is_same(model.nodes[1].mesh, model.nodes[2].mesh));
    assert_false(dio_is_same(model.nodes[1].material, model.nodes[2].material));
    assert_contains(f->last_notice, "mesh 0, primitive 1: primitives with no positions");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(plain_triangle),
        WITH_FIXTURE(quantised_and_interleaved_attributes),
        WITH_FIXTURE(sparse_values_replace_a_view_or_zeros),
        WITH_FIXTURE(every_mode_becomes_a_list),
        WITH_FIXTURE(a_primitive_keeps_only_its_share_of_shared_vertices),
        WITH_FIXTURE(bad_normals_are_mended_and_bad_tangents_dropped),
        WITH_FIXTURE(primitives_become_named_children_that_share_equal_geometry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
