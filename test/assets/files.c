/* Containers and URIs, in the forms that people's tools save them. */
#include "assets/fixture.h"

#include <locale.h>
#include <pthread.h>
#include <stdio.h>

static void assert_triangle(fixture *f, const char *path) {
    dio_mesh_desc mesh;
    assert_true(dio_mesh_get(f->scene, load_path(f, path).nodes[0].mesh, &mesh));
    assert_xyz(mesh.positions[1], 1, 0, 0);
    assert_xyz(mesh.positions[2], 0, 1, 0);
}

static void write_with_uri(const char *path, const char *uri) {
    char text[TEXT_SIZE];
    snprintf(
        text, sizeof text,
        "\xEF\xBB\xBF{'asset':{'version':'2.1'},\r\n'buffers':[{'uri':'%s','byteLength':3.6e1}],"
        "'bufferViews':[{'buffer':0.0,'byteLength':36}],'extras':18446744073709551616,\r\n"
        "'accessors':[{" FLOATS "'bufferView':0,'type':'VEC3','count':3.0}]," TRIANGLE_MESH "}\r\n",
        uri);
    write_json(path, text);
}

FILE_TEST(a_glb_is_known_by_content_and_may_have_trailing_bytes) {
    uint8_t bytes[TEXT_SIZE] = {0};
    write_glb(f, "MODEL.GLTF", TRIANGLE_MESH);
    assert_triangle(f, "MODEL.GLTF");
    write_bytes("padded.glb", bytes, read_bytes("MODEL.GLTF", bytes, sizeof bytes) + 13);
    assert_triangle(f, "padded.glb");
}

FILE_TEST(file_uris_in_every_spelling) {
    assert_true(path_make_folders("my models/a b"));
    write_bytes("my models/a b/\xE2\x9D\xA4 100%.bin", f->buffer, f->buffer_size);
    const char *uris[] = {"a b/\xE2\x9D\xA4 100%.bin", "a%20b/%e2%9D%A4%20100%25.bin",
                          ".\\\\a b\\\\\\u2764 100%.bin", "../my models/a b/\\u2764 100%25.bin"};
    for (size_t i = 0; i < sizeof uris / sizeof *uris; i++) {
        write_with_uri("my models/model.gltf", uris[i]);
        assert_triangle(f, "my models/model.gltf");
    }
}

FILE_TEST(data_uris) {
#define BASE64 "data:application/octet-stream;base64,"
    write_with_uri("model.gltf", BASE64 "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAA\\nAAAAAAAAgD8AAAAAAA==");
    assert_triangle(f, "model.gltf");
    write_with_uri("model.gltf", BASE64 "AAAA!AAA");
    refuse_path(f, "model.gltf", DIO_ERROR_FORMAT, "buffer 0: character 4");
    write_with_uri("model.gltf", BASE64 "AAAAAAA=");
    refuse_path(f, "model.gltf", DIO_ERROR_FORMAT, "the data URI is truncated: it has 5 of its 36");
}

FILE_TEST(only_local_regular_files_are_read) {
    const char *remote[] = {"https://example.invalid/a.bin", "//example.invalid/a.bin"};
    for (int i = 0; i < 2; i++) {
        write_with_uri("model.gltf", remote[i]);
        refuse_path(f, "model.gltf", DIO_ERROR_UNSUPPORTED, "example.invalid/a.bin: network");
    }
    refuse_path(f, ".", DIO_ERROR_FILE, "is a folder");
    refuse_path(f, "absent.glb", DIO_ERROR_FILE, "No such file");
    write_with_uri("model.gltf", "model.gltf%00.bin");
    refuse_path(f, "model.gltf", DIO_ERROR_FILE, "model.gltf%00.bin: cannot be found");
}

FILE_TEST(optional_extensions_give_one_notice) {
    load(f, "'extensionsUsed':['A_one','KHR_materials_unlit','KHR_xmp_json_ld','B_two']"
            "," TRIANGLE_MESH);
    assert_int_equal(f->notice_count, 1);
    assert_string_equal(f->last_notice, "model.gltf: ignoring optional extensions: A_one, B_two");
}

FILE_TEST(members_of_a_large_object_are_found) {
    dio_model_desc model = load(f, "'nodes':[{'z':0,'y':0,'x':0,'w':0,'v':0,'u':0,'name':'found',"
                                   "'t':0,'s':0,'r':0,'a':0,'b':0,'c':0,'d':0,'e':0,'f':0,'g':0}]");
    assert_string_equal(model.nodes[0].name, "found");
}

FILE_TEST(a_decimal_comma_in_the_locale_changes_nothing) {
    write_gltf(f, "model.gltf", "'nodes':[{'translation':[1.5,0,0]}]");
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8") && !setlocale(LC_NUMERIC, "German")) skip();
    double x = load_path(f, "model.gltf").nodes[0].position.x;
    setlocale(LC_NUMERIC, "C");
    assert_near(x, 1.5, 0);
}

typedef struct progress {
    pthread_t caller;
    size_t done, total;
    bool orderly;
} progress;

static void note_progress(const char *stage, size_t done, size_t total, void *user) {
    progress *seen = user;
    seen->orderly &= stage && done >= seen->done && pthread_equal(pthread_self(), seen->caller);
    seen->done = done;
    seen->total = total;
}

FILE_TEST(progress_rises_to_its_total_on_the_calling_thread) {
    add_accessor(f, FLOATS "'type':'VEC3','count':30000");
    write_gltf(f, "model.gltf",
               "'meshes':[{'primitives':[{'attributes':{'POSITION':1},'mode':0},"
               "{'attributes':{'POSITION':1},'mode':3},{'attributes':{'POSITION':1},'mode':5}]}]");
    progress seen = {.caller = pthread_self(), .orderly = true};
    dio_load_desc desc = {.on_progress = note_progress, .user = &seen};
    assert_false(dio_is_null(dio_model_load_with(f->scene, "model.gltf", &desc)));
    assert_true(seen.orderly && seen.total > 0);
    assert_int_equal(seen.done, seen.total);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_glb_is_known_by_content_and_may_have_trailing_bytes),
        WITH_FIXTURE(file_uris_in_every_spelling),
        WITH_FIXTURE(data_uris),
        WITH_FIXTURE(only_local_regular_files_are_read),
        WITH_FIXTURE(optional_extensions_give_one_notice),
        WITH_FIXTURE(members_of_a_large_object_are_found),
        WITH_FIXTURE(a_decimal_comma_in_the_locale_changes_nothing),
        WITH_FIXTURE(progress_rises_to_its_total_on_the_calling_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
