/* Files as Windows spells them. */
#include "assets/fixture.h"

#include <stdio.h>
#include <windows.h>

static const char *text(const char *format, ...) DIO_PRINTF(1, 2);

/* It lasts for three more calls. */
static const char *text(const char *format, ...) {
    static char texts[4][TEXT_SIZE];
    static size_t next;
    char *out = texts[next++ % 4];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out, TEXT_SIZE, format, arguments);
    va_end(arguments);
    return out;
}

static const char *with_backslashes(const char *path, size_t for_each_slash) {
    static char out[TEXT_SIZE];
    char *end = out;
    for (; *path; path++)
        for (size_t i = 0; i < (*path == '/' ? for_each_slash : 1); i++)
            *end++ = *path == '/' ? '\\' : *path;
    *end = '\0';
    return out;
}

static void put_model(fixture *f, const char *folder, const char *buffer) {
    assert_true(path_make_folders(folder));
    write_bytes(text("%s/a.bin", folder), f->buffer, f->buffer_size);
    write_json(text("%s/m.gltf", folder),
               text("{'asset':{'version':'2.0'},'buffers':[{'uri':'%s','byteLength':36}],"
                    "'bufferViews':[%s],'accessors':[%s]," TRIANGLE_MESH "}",
                    buffer, f->views, f->accessors));
}

static void assert_loads(fixture *f, const char *path) {
    assert_int_equal(first_mesh(f, load_path(f, path)).vertex_count, 3);
}

/* A Polish letter, a Chinese one, and one that takes two units of UTF-16. */
FILE_TEST(names_are_utf8_whatever_the_code_page) {
    put_model(f, "\xC5\xBC\xE6\x9C\xA8\xF0\x9F\x8C\xB2", "a.bin");
    assert_loads(f, "\xC5\xBC\xE6\x9C\xA8\xF0\x9F\x8C\xB2\\m.gltf");
    assert_loads(f, "\xC5\xBB\xE6\x9C\xA8\xF0\x9F\x8C\xB2/M.GLTF");
    assert_int_not_equal(GetFileAttributesW(L"\x017C\x6728\xD83C\xDF32\\m.gltf"),
                         INVALID_FILE_ATTRIBUTES);
    refuse_path(f, "\xFF.gltf", DIO_ERROR_FILE, "cannot be read");
}

FILE_TEST(paths_may_be_longer_than_260_characters) {
    char folder[1024];
    memset(folder, 'a', sizeof folder);
    for (size_t i = 100; i < 1000; i += 100) folder[i] = '/';
    folder[999] = '\0';
    put_model(f, folder, "a.bin");
    assert_loads(f, text("%s/m.gltf", folder));
    write_picture(text("%s/../a.png", folder));
    assert_true(path_exists(text("%s/%.900s/a.png", f->folder, folder)));
}

FILE_TEST(a_path_may_have_a_drive_or_either_slash) {
    put_model(f, "kit", "a.bin");
    assert_int_equal(path_volume_length(f->folder), 2);
    assert_loads(f, text("%s\\kit\\m.gltf", f->folder));
    assert_loads(f, text("%s/kit/m.gltf", with_backslashes(f->folder + 2, 1)));
    assert_loads(f, text("%.2skit\\m.gltf", f->folder));
    assert_loads(f, text("\\\\?\\%s\\kit\\m.gltf", with_backslashes(f->folder, 1)));
}

FILE_TEST(the_root_holds_in_every_spelling) {
    put_model(f, "Private", "a.bin");
    path_remove("Private/m.gltf");
    char names[5][TEXT_SIZE];
    snprintf(names[0], TEXT_SIZE, "..\\\\..\\\\PRIVATE\\\\a.bin");
    snprintf(names[1], TEXT_SIZE, "%s\\\\private\\\\a.bin", with_backslashes(f->folder, 2));
    snprintf(names[2], TEXT_SIZE, "file:///%s/Private/a.bin", f->folder);
    snprintf(names[3], TEXT_SIZE, "%s/Private/a.bin", f->folder + 2);
    snprintf(names[4], TEXT_SIZE, "%c:/../..%s/Private./a.bin", f->folder[0] ^ ' ', f->folder + 2);
    for (size_t i = 0; i < 5; i++) {
        put_model(f, "kit/meshes", names[i]);
        path_remove("kit/meshes/a.bin");
        const char *narrow[] = {NULL, "KIT\\", "Priv"}, *wide[] = {".\\", "pRIVATE", "\\"};
        path_make_folders("Priv");
        for (size_t k = 0; k < 3; k++) {
            f->how.root = narrow[k];
            refuse_path(f, "kit\\meshes\\m.gltf", DIO_ERROR_ARGUMENT, "--root");
            f->how.root = wide[k];
            assert_loads(f, "kit\\meshes\\m.gltf");
        }
    }
}

FILE_TEST(a_model_opens_no_device_and_no_share) {
    const char *devices[] = {"NUL", "con", "COM1", "../kit/LPT1"};
    for (size_t i = 0; i < 4; i++) {
        put_model(f, "kit", devices[i]);
        refuse_path(f, "kit/m.gltf", DIO_ERROR_FILE, "cannot be found");
    }
    put_model(f, "kit", "\\\\\\\\example.invalid\\\\share\\\\b.bin");
    refuse_path(f, "kit/m.gltf", DIO_ERROR_UNSUPPORTED, "network");
    refuse_path(f, "NUL", DIO_ERROR_FILE, "not a regular file");
}

TEST(a_volume_is_a_drive_or_a_share) {
    assert_int_equal(path_volume_length("//server/share/a"), strlen("//server/share"));
    assert_int_equal(path_volume_length("\\\\server\\share"), strlen("//server/share"));
    assert_int_equal(path_volume_length("/a/b") + path_volume_length("ab:c"), 0);
    assert_int_equal(path_folder_length("C:a.b"), 2);
    assert_int_equal(path_folder_length("a/b\\c"), 4);
}

static bool count_entry(const char *name, void *count) {
    *(int *)count += strspn(name, ".") < strlen(name);
    return true;
}

FILE_TEST(a_save_replaces_in_any_case_or_changes_nothing) {
    const dio_image image = {1, 1, (uint8_t[4]){0}};
    char content[256];
    dio_error error;
    write_json("a.png", "old");
    assert_true(SetFileAttributesA("a.png", FILE_ATTRIBUTE_READONLY));
    assert_false(dio_image_save_png(&image, "a.png", &error));
    assert_contains(error.message, "a.png: cannot be written: Permission denied");
    assert_true(SetFileAttributesA("a.png", FILE_ATTRIBUTE_NORMAL));

    FILE *held = fopen("a.png", "rb"); /* as by a program that shares no deleting */
    assert_false(dio_image_save_png(&image, "a.png", &error));
    fclose(held);
    assert_int_equal(read_bytes("a.png", content, sizeof content), 3);

    assert_false(dio_image_save_png(&image, "what?.png", &error));
    assert_false(dio_image_save_png(&image, "b.png:stream", &error));
    assert_true(dio_image_save_png(&image, "NUL", &error));
    assert_true(dio_image_save_png(&image, ".\\A.PNG", &error));
    assert_true(read_bytes("a.png", content, sizeof content) > 50);
    int count = 0;
    assert_true(path_list(".", count_entry, &count));
    assert_int_equal(count, 1);
}

TEST(the_cache_is_among_the_users_local_data) {
    char folder[PATH_SIZE];
    assert_true(SetEnvironmentVariableW(L"LOCALAPPDATA", L"C:\\Users\\\x017C\\AppData\\Local"));
    assert_true(path_cache_folder("diorama", folder));
    assert_string_equal(folder, "C:\\Users\\\xC5\xBC\\AppData\\Local\\diorama\\cache");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(names_are_utf8_whatever_the_code_page),
        WITH_FIXTURE(paths_may_be_longer_than_260_characters),
        WITH_FIXTURE(a_path_may_have_a_drive_or_either_slash),
        WITH_FIXTURE(the_root_holds_in_every_spelling),
        WITH_FIXTURE(a_model_opens_no_device_and_no_share),
        cmocka_unit_test(a_volume_is_a_drive_or_a_share),
        WITH_FIXTURE(a_save_replaces_in_any_case_or_changes_nothing),
        cmocka_unit_test(the_cache_is_among_the_users_local_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
