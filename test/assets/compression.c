/* Compressed geometry and textures load as their plain forms do, or are refused by name. */
#include "assets/fixture.h"

#include "assets/gltf/meshopt.h"
#include "assets/sample.h"
#include "fuzz/target.h"

#include <meshoptimizer.h>
#include <stdio.h>
#include <unistd.h>

/* Adds a view of data that is already compressed. */
static void add_packed(fixture *f, const uint8_t *data, size_t size, const char *members) {
    char text[512];
    snprintf(text, sizeof text,
             "'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteOffset':%zu,'byteLength':%"
             "zu,%s}}",
             f->buffer_size, size, members);
    add_view(f, data, size, text);
}

static void add_filtered(fixture *f, const void *values, size_t stride, const char *filter) {
    uint8_t packed[1024];
    char members[128];
    snprintf(members, sizeof members,
             "'mode':'ATTRIBUTES','count':3,'byteStride':%zu,'filter':'%s'", stride, filter);
    add_packed(f, packed, meshopt_encodeVertexBuffer(packed, sizeof packed, values, 3, stride),
               members);
}

FILE_TEST(every_meshopt_mode_and_filter) {
    uint8_t data[1024];
    const float positions[] = {0, 0, 0, 2.5f, 0, 0, 0, -3, 0};
#if MESHOPTIMIZER_VERSION < 200
    meshopt_encodeFilterExp(data, 3, 12, 16, positions);
#else
    meshopt_encodeFilterExp(data, 3, 12, 16, positions, meshopt_EncodeExpSharedVector);
#endif
    add_filtered(f, data, 12, "EXPONENTIAL");
    meshopt_encodeFilterOct(data, 3, 8, 16, (const float[]){0, 0, 1, 0, 0, 0, -1, 0, 1, 0, 0, 0});
    add_filtered(f, data, 8, "OCTAHEDRAL");
    meshopt_encodeFilterQuat(data, 3, 8, 16,
                             (const float[]){0, 0.6f, 0, 0.8f, 0, 0, 0, 1, 1, 0, 0, 0});
    add_filtered(f, data, 8, "QUATERNION");
    meshopt_encodeIndexVersion(1);
    const unsigned indices[] = {0, 1, 2};
    add_packed(f, data, meshopt_encodeIndexBuffer(data, sizeof data, indices, 3),
               "'mode':'TRIANGLES','count':3,'byteStride':2");
    add_packed(f, data, meshopt_encodeIndexSequence(data, sizeof data, indices + 2, 1),
               "'mode':'INDICES','count':1,'byteStride':2");
#define SIGNED "'componentType':5122,'normalized':true,'count':3,"
    add_accessor(f, FLOATS
                 "'type':'VEC3','count':3,'bufferView':1,'sparse':{'count':1,'indices':{" SHORTS
                 "'bufferView':5},'values':{'bufferView':0,'byteOffset':24}}");
    add_accessor(f, SIGNED "'type':'VEC4','bufferView':2");
    add_accessor(f, SIGNED "'type':'VEC4','bufferView':3");
    add_accessor(f, SHORTS "'type':'SCALAR','count':3,'bufferView':4");
    add_array(f, (const float[]){0, 0, 1, 0, 0, 1, 0, 0, 1}, 36, FLOATS "'type':'VEC3','count':3");
    dio_model_desc model = load(
        f,
        "'extensionsRequired':['EXT_meshopt_compression'],'meshes':[{'primitives':[{'indices':4,"
        "'attributes':{'POSITION':1,'NORMAL':5,'TANGENT':2}}]}],'nodes':[{'mesh':0,'extensions':{"
        "'EXT_mesh_gpu_instancing':{'attributes':{'ROTATION':3}}}}]");
    dio_mesh_desc mesh;
    assert_true(dio_mesh_get(f->scene, model.nodes[1].mesh, &mesh));
    assert_memory_equal(mesh.indices, indices, sizeof indices);
    assert_xyz(mesh.positions[1], 2.5, 0, 0);
    assert_xyz(mesh.positions[2], 0, 1, 0);
    assert_xyz(mesh.tangents[1], 0, 0, -1);
    assert_near(model.nodes[1].rotation.y, 0.6, 1e-4);
}

FILE_TEST(bad_meshopt_views) {
    const char *cases[][2] = {
        {"'mode':'ATTRIBUTES','count':3,'byteStride':12", "the compressed data is truncated or"},
        {"'mode':'ATTRIBUTES','count':9,'byteStride':6", "byteStride cannot be 6"},
        {"'mode':'ATTRIBUTES','count':9,'byteStride':260", "byteStride cannot be 260"},
        {"'mode':'ATTRIBUTES','count':9,'byteStride':12,'filter':'OCTAHEDRAL'", "cannot be 12"},
        {"'mode':'ATTRIBUTES','count':9,'byteStride':4,'filter':'QUATERNION'", "cannot be 4"},
        {"'mode':'INDICES','count':9,'byteStride':8", "cannot be 8"},
        {"'mode':'TRIANGLES','count':10,'byteStride':4", "10 indices are not whole triangles"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        add_packed(f, (const uint8_t[4]){0xA0}, 4, cases[i][0]);
        snprintf(text, sizeof text, FLOATS "'type':'VEC3','count':3,'bufferView':%zu", i + 1);
        add_accessor(f, text);
        snprintf(text, sizeof text, PRIMITIVE("'attributes':{'POSITION':%zu}"), i + 1);
        refuse(f, text, DIO_ERROR_FORMAT, cases[i][1]);
    }
}

/* The sample holds these words, with each kind of channel and of group. */
TEST(version_1_of_the_attribute_codec) {
    enum { COUNT = 601, STRIDE = 24 };
    static uint32_t words[COUNT][STRIDE / 4];
    sample file = sample_read("attributes.meshopt");
    assert_true(decode_meshopt_attributes((byte_span){file.data, file.size}, COUNT, STRIDE,
                                          (uint8_t *)words));
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t noise = (i * i + 1) * 2654435761u, top = noise >> 24;
        const uint32_t expected[] = {i >> 3 | (i * 3 & 255) << 8 | top >> 5 << 16 |
                                         (i % 19 == 0 ? top << 24 : 0),
                                     (i * 300 & 0xFFFF) | (65535 - i * 77) << 16,
                                     0x40000000 | top << 5,
                                     noise,
                                     7,
                                     top >> 3 | (i < 300 ? 0 : top << 8)};
        assert_memory_equal(words[i], expected, STRIDE);
    }
    for (size_t size = 1; size < file.size; size += 7) {
        uint8_t *cut = exact_copy(file.data, size);
        assert_false(
            decode_meshopt_attributes((byte_span){cut, size}, COUNT, STRIDE, (uint8_t *)words));
        free(cut);
    }
}

/* meshoptimizer 1.2 wrote these streams, with 8 and with 12 bits. */
FILE_TEST(the_color_filter) {
    const uint8_t bytes[38] = {0xA1, 0xFF, 0, 0xA6, 7,    0,           0x50, 0x72, 0,
                               0x8A, 0xD2, 0, 0x7D, 0x7F, [33] = 0x40, 0x7F, 0xC1, 0xFF};
    const uint8_t shorts[51] = {
        0xA1, 0xFF, 0xFF, 0,        0x66, 0x67, 0, 0xA,  0,    0,   0x2F, 0x32,
        0,    0x1B, 7,    0,        0xCA, 0xCD, 0, 8,    0xC,  0,   2,    0,
        0,    5,    7,    [42] = 4, 0xFF, 7,    1, 0xFC, 0xFF, 0xF, 1};
    const float expected[] = {1, 0, 0, 1, 0.2f, 0.6f, 0.9f, 0.5f, 0, 1, 0.25f, 0};
    add_packed(f, bytes, sizeof bytes,
               "'mode':'ATTRIBUTES','count':3,'byteStride':4,'filter':'COLOR'");
    add_packed(f, shorts, sizeof shorts,
               "'mode':'ATTRIBUTES','count':3,'byteStride':8,'filter':'COLOR'");
    add_accessor(f, BYTES "'type':'VEC4','count':3,'bufferView':1");
    add_accessor(f, SHORTS "'type':'VEC4','count':3,'bufferView':2");
    dio_mesh_desc coarse = load_mesh(f, PRIMITIVE("'attributes':{'POSITION':0,'COLOR_0':1}"));
    dio_mesh_desc fine = load_mesh(f, PRIMITIVE("'attributes':{'POSITION':0,'COLOR_0':2}"));
    for (size_t i = 0; i < 12; i++) {
        assert_near(((const float *)coarse.colors)[i], expected[i], 2.0 / 255);
        assert_near(((const float *)fine.colors)[i], expected[i], 2.0 / 4095);
    }
}

FILE_TEST(bad_draco_data_is_never_an_empty_success) {
    add_accessor(f, FLOATS "'type':'VEC3','count':3");
    refuse(f,
           PRIMITIVE("'attributes':{'POSITION':1},'extensions':{'KHR_draco_mesh_compression':"
                     "{'bufferView':0," POSITIONS "}}"),
           DIORAMA_DRACO ? DIO_ERROR_FORMAT : DIO_ERROR_UNSUPPORTED,
           DIORAMA_DRACO ? "the Draco data is truncated or damaged" : "KHR_draco_mesh_compression");
}

static dio_mesh_desc public_mesh(fixture *f, const char *path) {
    if (access(path, R_OK) != 0) skip();
    return first_mesh(f, load_path(f, path));
}

FILE_TEST(both_meshopt_extensions_give_the_same_model) {
    dio_mesh_desc newer =
        public_mesh(f, DIORAMA_DATA "/extensions/meshopt-khr/meshopt-no-fallback.gltf");
    dio_mesh_desc older =
        public_mesh(f, DIORAMA_DATA "/extensions/meshopt-ext/meshopt-fallback.gltf");
    assert_true(newer.vertex_count == older.vertex_count && newer.index_count == older.index_count);
    assert_memory_equal(newer.positions, older.positions, older.vertex_count * sizeof(dio_vec3));
    assert_memory_equal(newer.indices, older.indices, older.index_count * sizeof(uint32_t));
    assert_int_equal(f->notice_count, 0);
}

static float distance(dio_vec3 a, dio_vec3 b) {
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z);
}

static float mean_joint(const dio_mesh_desc *mesh, size_t vertex) {
    float sum = 0;
    for (size_t i = vertex * mesh->influences; i < (vertex + 1) * mesh->influences; i++)
        sum += (float)mesh->joints[i] * mesh->weights[i];
    return sum;
}

/* Draco reorders vertices and rounds them. */
static bool has_twin(const dio_mesh_desc *mesh, size_t i, const dio_mesh_desc *plain) {
    for (size_t j = 0; j < plain->vertex_count; j++)
        if (distance(mesh->positions[i], plain->positions[j]) < 0.02f &&
            distance(mesh->normals[i], plain->normals[j]) < 0.1f &&
            fabsf(mean_joint(mesh, i) - mean_joint(plain, j)) < 0.02f)
            return true;
    return false;
}

#define PAIR(name)                                                                                 \
    {                                                                                              \
        DIORAMA_DATA "/khronos/" name "/glTF-Draco/" name ".gltf",                                 \
            DIORAMA_DATA "/khronos/" name "/glTF-Binary/" name ".glb"                              \
    }

FILE_TEST(draco_models_match_their_plain_forms) {
    if (!DIORAMA_DRACO) skip();
    const char *pairs[][2] = {PAIR("Box"), PAIR("RiggedSimple"), PAIR("MorphPrimitivesTest")};
    for (size_t p = 0; p < sizeof pairs / sizeof *pairs; p++) {
        dio_mesh_desc mesh = public_mesh(f, pairs[p][0]), plain = public_mesh(f, pairs[p][1]);
        assert_int_equal(mesh.index_count, plain.index_count);
        assert_int_equal(mesh.target_count, plain.target_count);
        for (size_t i = 0; i < mesh.vertex_count; i++) assert_true(has_twin(&mesh, i, &plain));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(every_meshopt_mode_and_filter),
        WITH_FIXTURE(bad_meshopt_views),
        cmocka_unit_test(version_1_of_the_attribute_codec),
        WITH_FIXTURE(the_color_filter),
        WITH_FIXTURE(both_meshopt_extensions_give_the_same_model),
        WITH_FIXTURE(bad_draco_data_is_never_an_empty_success),
        WITH_FIXTURE(draco_models_match_their_plain_forms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
