/* Each bad file gets one message that names the cause, and leaves the scene as it was. */
#include "assets/fixture.h"

#include <stdio.h>

#define SECOND_POSITIONS PRIMITIVE("'attributes':{'POSITION':1}")
#define TEXTURED                                                                                   \
    "'textures':[{'source':0}],'materials':[{'emissiveTexture':{'index':0}}],"                     \
    "'meshes':[{'primitives':[{" POSITIONS ",'material':0}]}]"

static void refuse_text(fixture *f, const char *text, dio_status code, const char *cause) {
    write_json("model.gltf", text);
    refuse_path(f, "model.gltf", code, cause);
}

FILE_TEST(not_gltf_2) {
    refuse_text(f, "", DIO_ERROR_FORMAT, "is empty");
    refuse_text(f, "solid cube", DIO_ERROR_FORMAT, "is not glTF");
    refuse_text(f, "{'name':'package'}", DIO_ERROR_FORMAT, "asset is missing");
    refuse_text(f, "{\n'a':NaN}", DIO_ERROR_FORMAT, "line 2 near 'NaN}'");
    refuse_text(f, "{'asset':{'version':'1.0'}}", DIO_ERROR_UNSUPPORTED, "version is \"1.0\"");
    refuse_text(f, "{'asset':{'version':'2.1','minVersion':'2.1'}}", DIO_ERROR_UNSUPPORTED,
                "minVersion is \"2.1\"");
    refuse(f, "'extensionsRequired':['ACME_magic']," TRIANGLE_MESH, DIO_ERROR_UNSUPPORTED,
           "ACME_magic");
}

FILE_TEST(deep_json) {
    char text[2000] = "{'a':";
    memset(text + 5, '[', sizeof text - 6);
    refuse_text(f, text, DIO_ERROR_LIMIT, "nests more than");
}

FILE_TEST(wrong_members) {
    const char *cases[][2] = {
        {"'nodes':[{'name':'box','mesh':3}]",
         "node 0 \"box\": mesh is 3, but the file has 0 meshes"},
        {"'nodes':[{'mesh':-1}]", "mesh is -1"},
        {"'nodes':[{'mesh':0.5}]", "mesh is 0.5"},
        {"'nodes':[{'mesh':'0'}]", "mesh must be a number"},
        {"'nodes':[7]", "node 0: must be an object"},
        {"'nodes':{}", "nodes must be an array"},
        {"'nodes':[{'scale':[1,1]}]", "scale must have 3 numbers"},
        {"'nodes':[{'translation':[null,0,0]}]", "translation holds a value that is not a finite"},
        {"'nodes':[{'rotation':[1e999,0,0,0]}]", "rotation holds a value that is not a finite"},
        {"'nodes':[{'camera':0}],'cameras':[{'type':'fisheye'}]", "type cannot be \"fisheye\""},
        {PRIMITIVE(POSITIONS ",'mode':7"), "mesh 0, primitive 0: mode cannot be 7"},
        {PRIMITIVE(POSITIONS ",'indices':0"), "indices cannot be accessor 0, whose type is VEC3"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        refuse(f, cases[i][0], DIO_ERROR_FORMAT, cases[i][1]);
}

FILE_TEST(cycles_and_second_parents) {
#define LOOP "'nodes':[{'children':[1]},{'children':[0]}]"
    refuse(f, "'scenes':[{'nodes':[0]}]," LOOP, DIO_ERROR_FORMAT, "node 0: is its own ancestor");
    refuse(f, LOOP, DIO_ERROR_FORMAT, "cycle");
    refuse(f, "'nodes':[{'children':[2]},{'children':[2]},{}]", DIO_ERROR_FORMAT,
           "node 2: is in the scene twice");
}

FILE_TEST(index_out_of_range) {
    const uint8_t indices[] = {0, 1, 3};
    add_array(f, indices, sizeof indices, BYTES "'type':'SCALAR','count':3");
    refuse(f, PRIMITIVE(POSITIONS ",'indices':1"), DIO_ERROR_FORMAT,
           "mesh 0, primitive 0: index 2 is 3, but there are 3 vertices");
}

FILE_TEST(offsets_out_of_range) {
    add_accessor(f, FLOATS "'type':'VEC3','count':3,'bufferView':0,'byteOffset':4");
    refuse(f, SECOND_POSITIONS, DIO_ERROR_FORMAT, "end at byte 40, but bufferView 0 has 36 bytes");
    f->buffer_size = 32;
    refuse(f, TRIANGLE_MESH, DIO_ERROR_FORMAT,
           "bufferView 0: ends at byte 36, but buffer 0 has 32");
}

FILE_TEST(attributes_of_unequal_length) {
    add_accessor(f, FLOATS "'type':'VEC3','count':2,'bufferView':0");
    refuse(f, PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':1}"), DIO_ERROR_FORMAT,
           "NORMAL has 2 entries, but POSITION has 3");
}

FILE_TEST(bad_sparse_indices) {
    add_view(f, (const uint8_t[]){1, 1, 3}, 3, "");
#define SPARSE(offset)                                                                             \
    FLOATS "'type':'VEC3','count':3,'sparse':{'count':2,'values':{'bufferView':0},"                \
           "'indices':{" BYTES "'bufferView':1,'byteOffset':" offset "}}"
    add_accessor(f, SPARSE("0"));
    add_accessor(f, SPARSE("1"));
    refuse(f, SECOND_POSITIONS, DIO_ERROR_FORMAT, "accessor 1: sparse: index 1 is 1, but indices");
    refuse(f, PRIMITIVE("'attributes':{'POSITION':2}"), DIO_ERROR_FORMAT,
           "index 1 is 3, but there");
}

#define INSTANCED(accessor)                                                                        \
    ",'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':"                                 \
    "{'attributes':{'TRANSLATION':" accessor "}}}}]"

/* The instance is read last, so its failure must undo a texture, a material and a mesh. */
FILE_TEST(nan_in_a_buffer) {
    const float values[9] = {[4] = NAN};
    add_array(f, values, sizeof values, FLOATS "'type':'VEC3','count':3");
    refuse(f, SECOND_POSITIONS, DIO_ERROR_FORMAT, "the position of vertex 1 is NaN");
    write_picture("a.png");
    refuse(f, "'images':[{'uri':'a.png'}]," TEXTURED INSTANCED("1"), DIO_ERROR_FORMAT,
           "entry 1 of TRANSLATION is NaN");
}

FILE_TEST(absurd_counts) {
    refuse(f, "'nodes':[{'scale':[1,1e38,1]}]", DIO_ERROR_LIMIT, "node 0: a scale is 1e+38");
    add_accessor(f, FLOATS "'type':'VEC3','count':4000000000000");
    add_accessor(f, FLOATS "'type':'VEC3','count':90000000");
    add_accessor(f, FLOATS "'type':'VEC3','count':9000000");
    refuse(f, SECOND_POSITIONS, DIO_ERROR_LIMIT, "but the limits are");
    refuse(f, PRIMITIVE("'attributes':{'POSITION':2}"), DIO_ERROR_LIMIT, "would expand to");
    refuse(f, TRIANGLE_MESH INSTANCED("1"), DIO_ERROR_LIMIT, "more than 16777215 objects");
    refuse(f, TRIANGLE_MESH INSTANCED("3"), DIO_ERROR_LIMIT, "would expand to");
    refuse(f,
           "'meshes':[{'primitives':[{'attributes':{'POSITION':3}},"
           "{'attributes':{'POSITION':3},'mode':0}]}]",
           DIO_ERROR_LIMIT, "primitive 1: ");
}

#define RICH_MEMBERS                                                                               \
    "'images':[{'bufferView':1}],'textures':[{'source':0}],'scenes':[{'nodes':[0]}],"              \
    "'materials':[{'normalTexture':{'index':0,'scale':2}}],'nodes':[{'children':[1],'mesh':0,"     \
    "'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]},{'mesh':0,'extensions':{"                         \
    "'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':0}}}}],'meshes':[{'primitives':["            \
    "{'attributes':{'POSITION':2,'NORMAL':0},'indices':1,'mode':5,'material':0}]}]"

/* A GLB with a little of everything, which loads. */
static size_t make_rich_file(fixture *f, uint8_t bytes[TEXT_SIZE]) {
    write_picture("a.png");
    add_view(f, bytes, read_bytes("a.png", bytes, TEXT_SIZE), "");
    add_array(f, (const uint8_t[]){0, 1, 2, 0}, 4, BYTES "'type':'SCALAR','count':4");
    add_accessor(f, FLOATS "'type':'VEC3','count':3,'sparse':{'count':2,'values':{'bufferView':0},"
                           "'indices':{" BYTES "'bufferView':2}}");
    write_glb(f, "model.glb", RICH_MEMBERS);
    assert_int_equal(load_path(f, "model.glb").node_count, 5);
    return read_bytes("model.glb", bytes, TEXT_SIZE);
}

static void refuse_every_prefix(fixture *f, const uint8_t *bytes, size_t size) {
    for (size_t length = 4; length < size; length++) {
        write_bytes("cut", bytes, length);
        refuse_path(f, "cut", DIO_ERROR_FORMAT, "truncated");
    }
}

FILE_TEST(truncation_at_every_length) {
    uint8_t bytes[TEXT_SIZE];
    refuse_every_prefix(f, bytes, make_rich_file(f, bytes));
    write_gltf(f, "model.gltf", RICH_MEMBERS);
    refuse_every_prefix(f, bytes, read_bytes("model.gltf", bytes, sizeof bytes));
    write_bytes("model.bin", f->buffer, 10);
    refuse_path(f, "model.gltf", DIO_ERROR_FORMAT, "model.bin is truncated: it has 10 of its");
}

/* Digits become other digits, so that most files still parse and reach the later checks. */
static void mutate(uint8_t *bytes, size_t size, size_t binary_size, uint64_t *seed) {
    for (int changes = 0; changes < 2;) {
        size_t at = random_below(seed, size);
        bool digit = bytes[at] >= '0' && bytes[at] <= '9';
        if (!digit && at >= 20 && at < size - binary_size) continue;
        bytes[at] = (uint8_t)(digit ? '0' + random_below(seed, 10) : random_below(seed, 256));
        changes++;
    }
}

FILE_TEST(mutated_files_load_or_leave_no_trace) {
    uint8_t original[TEXT_SIZE], bytes[TEXT_SIZE];
    size_t size = make_rich_file(f, original), loaded = 0;
    dio_scene_counts before = dio_scene_count(f->scene);
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        memcpy(bytes, original, size);
        mutate(bytes, size, f->buffer_size + 8, &seed);
        write_bytes("mutant", bytes, size);
        f->error_count = 0;
        dio_model model = dio_model_load(f->scene, "mutant");
        if (!dio_is_null(model)) loaded += dio_model_destroy(f->scene, model);
        assert_int_equal(f->error_count, dio_is_null(model));
        dio_scene_counts after = dio_scene_count(f->scene);
        assert_memory_equal(&after, &before, sizeof before);
    }
    assert_in_range(loaded, 100, 4900);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(not_gltf_2),
        WITH_FIXTURE(deep_json),
        WITH_FIXTURE(wrong_members),
        WITH_FIXTURE(cycles_and_second_parents),
        WITH_FIXTURE(index_out_of_range),
        WITH_FIXTURE(offsets_out_of_range),
        WITH_FIXTURE(attributes_of_unequal_length),
        WITH_FIXTURE(bad_sparse_indices),
        WITH_FIXTURE(nan_in_a_buffer),
        WITH_FIXTURE(absurd_counts),
        WITH_FIXTURE(truncation_at_every_length),
        WITH_FIXTURE(mutated_files_load_or_leave_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
