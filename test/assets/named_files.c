/* How the files that a model names are found, where they may lie, and what their loss means. */
#include "assets/fixture.h"

#include <stdio.h>

#define TRIANGLE_DATA                                                                              \
    "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"

static void make_folders(const char *path) {
    char folder[TEXT_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)path_folder_length(path), path);
    assert_true(path_make_folders(folder));
}

static void put_picture(const char *path) {
    make_folders(path);
    write_picture(path);
}

static void put_link(const char *path, const char *target) {
    make_folders(path);
    make_link(path, target);
}

static void put_model(const char *path, const char *buffer, const char *picture) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text,
             "{'asset':{'version':'2.0'},'buffers':[{'uri':'%s','byteLength':36}],"
             "'bufferViews':[{'buffer':0,'byteLength':36}],"
             "'accessors':[{" FLOATS "'bufferView':0,'type':'VEC3','count':3}],"
             "'images':[{'uri':'%s'},{'uri':'unused.png'}],'textures':[{'source':0}],"
             "'materials':[{'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0}}],"
             "'meshes':[{'primitives':[{" POSITIONS ",'material':0}]}]}",
             buffer, picture);
    make_folders(path);
    write_json(path, text);
}

/* Either the texture is there and nothing is said, or it is not and one notice is given. */
static bool is_textured(fixture *f, const char *path) {
    f->notice_count = 0;
    dio_material_desc material;
    assert_true(dio_material_get(f->scene, first_drawn(load_path(f, path)).material, &material));
    bool textured = !dio_is_null(material.emissive_map.texture);
    assert_int_equal(f->notice_count, !textured);
    assert_near(material.emissive.r, textured, 0);
    return textured;
}

static bool finds(fixture *f, const char *picture) {
    put_model("kit/meshes/m.gltf", TRIANGLE_DATA, picture);
    return is_textured(f, "kit/meshes/m.gltf");
}

static const char *in_scratch(const fixture *f, const char *scheme, const char *path) {
    static char text[TEXT_SIZE];
    snprintf(text, sizeof text, "%s%s%s/%s", scheme, scheme[0] && f->folder[0] != '/' ? "/" : "",
             f->folder, path);
    return text;
}

FILE_TEST(every_spelling_finds_the_file) {
    put_picture("kit/meshes/Maps/Old wood.png");
    put_picture("kit/meshes/100%25.png");
    put_picture("kit/meshes/\xC3\x89t\xC3\xA9 \xD0\x96.png");
    put_picture("kit/Textures/stone.png");
    put_picture("kit/materials/textures/rust.png");
    const char *names[] = {"maps/OLD WOOD.PNG",
                           ".\\\\Maps\\\\Old%20wood.png",
                           "C:\\\\Users\\\\me\\\\maps\\\\old wood.png",
                           "/gone/Maps/Old wood.png",
                           "../../../gone/Maps/Old wood.png",
                           "file:///C:/a/Maps/Old%20wood.png",
                           "FILE://Maps/Old%20wood.png",
                           "\\\\\\\\server\\\\share\\\\stone.png",
                           "100%25.png",
                           "100%2525.png",
                           "\\u00e9T\\u00c9 \\u0436.PNG",
                           "../textures/stone.png",
                           "stone.png",
                           "rust.png",
                           "model://kit/materials/textures/rust.png"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!finds(f, names[i])) fail_msg("%s", f->last_notice);
    assert_true(finds(f, in_scratch(f, "", "kit/meshes/Maps/Old wood.png")));
    assert_true(finds(f, in_scratch(f, "file://localhost", "kit/Textures/stone.png")));
}

FILE_TEST(the_exact_name_and_then_the_longest_ending_win) {
    put_picture("kit/textures/oak/color.png");
    put_picture("kit/meshes/wood.png");
    write_json("kit/meshes/color.png", "another material's");
    assert_true(finds(f, "D:/work/oak/color.png"));
    if (path_exists("kit/meshes/WOOD.png"))
        return; /* where case is ignored there is no second file */
    write_json("kit/meshes/WOOD.png", "another material's");
    assert_true(finds(f, "wood.png"));
    assert_false(finds(f, "WOOD.png"));
}

static void assert_confined(fixture *f, const char *name) {
    f->how.root = NULL;
    assert_false(finds(f, name));
    assert_contains(f->last_notice, name);
    assert_contains(f->last_notice, "--root");
    put_model("kit/meshes/m.gltf", name, "");
    refuse_path(f, "kit/meshes/m.gltf", DIO_ERROR_ARGUMENT, name);
    f->how.root = "kit";
    assert_false(finds(f, name));
    f->how.root = ".";
    assert_true(finds(f, name));
    char top[8];
    snprintf(top, sizeof top, "%.*s/", (int)path_volume_length(f->folder), f->folder);
    f->how.root = top;
    assert_true(finds(f, name));
    f->how.root = "/";
    assert_true(finds(f, name));
}

FILE_TEST(nothing_outside_the_root_is_read) {
    put_picture("kit-private/secret.png");
    assert_confined(f, "../../kit-private/secret.png");
    assert_confined(f, "%2e%2e/%2e%2e%2fkit-private/SECRET.png");
    assert_confined(f, in_scratch(f, "", "kit-private/secret.png"));
    assert_confined(f, in_scratch(f, "file://", "kit-private/secret.png"));
}

FILE_TEST(nor_is_anything_that_a_link_leads_to) {
    put_picture("kit-private/secret.png");
    put_link("kit/meshes/link.png", "../../kit-private/secret.png");
    put_link("kit/meshes/linked", "../../kit-private");
    assert_confined(f, "link.png");
    assert_confined(f, "linked/secret.png");
    put_link("kit/textures", "../kit-private");
    assert_confined(f, "../textures/secret.png");
}

FILE_TEST(a_refusal_does_not_tell_what_exists) {
    put_picture("private/a.png");
    assert_false(finds(f, "../../private/a.png"));
    char first[sizeof f->last_notice];
    memcpy(first, f->last_notice, sizeof first);
    assert_true(path_remove("private/a.png") && path_remove("private"));
    assert_false(finds(f, "../../private/a.png"));
    assert_string_equal(f->last_notice, first);
}

FILE_TEST(only_pictures_may_lie_beside_the_folder) {
    put_picture("kit/textures/a.png");
    put_picture("kit/textures-old/b.png");
    put_picture("kit/c.png");
    assert_false(finds(f, "../textures-old/b.png") || finds(f, "../c.png"));
    put_model("kit/meshes/m.gltf", "../textures/a.png", "");
    refuse_path(f, "kit/meshes/m.gltf", DIO_ERROR_ARGUMENT, "--root");
}

FILE_TEST(a_root_replaces_the_default_and_is_searched) {
    put_picture("kit/meshes/near.png");
    put_picture("library/far.png");
    put_link("shortcut", "library");
    f->how.root = "shortcut/";
    assert_true(finds(f, "E:/far.png"));
    assert_false(finds(f, "near.png"));
    const char *no_folders[] = {"absent", "library/far.png", ""};
    for (size_t i = 0; i < 3; i++) {
        f->how.root = no_folders[i];
        refuse_path(f, "kit/meshes/m.gltf", DIO_ERROR_FILE, "is no folder");
    }
}

FILE_TEST(models_reached_through_links) {
    put_model("cache/blobs/1f", TRIANGLE_DATA, "maps/a.png");
    put_picture("cache/blobs/2e");
    put_link("cache/snapshot/m.gltf", "../blobs/1f");
    put_link("cache/snapshot/maps/a.png", "../../blobs/2e");
    assert_true(is_textured(f, "cache/snapshot/m.gltf"));

    put_picture("kit/textures/b.png");
    assert_true(finds(f, "../textures/b.png"));
    put_link("desk/latest.gltf", "../kit/meshes/m.gltf");
    put_link("desk/meshes", "../kit/meshes");
    assert_true(is_textured(f, "desk/latest.gltf") && is_textured(f, "desk/meshes/m.gltf"));
}

static void assert_left_out(fixture *f, dio_status code, const char *cause) {
    f->how.strict = false;
    assert_false(finds(f, "wood.png"));
    assert_contains(f->last_notice, cause);
    f->how.strict = true;
    refuse_path(f, "kit/meshes/m.gltf", code, cause);
}

FILE_TEST(a_lost_texture_is_a_notice_unless_the_load_is_strict) {
    const char *path = "kit/meshes/wood.png";
    assert_left_out(f, DIO_ERROR_FILE, "wood.png: cannot be found");
    write_json(path, "GIF89a");
    assert_left_out(f, DIO_ERROR_UNSUPPORTED, "wood.png: is a GIF image");
    uint8_t bytes[256];
    write_picture(path);
    assert_true(finds(f, "wood.png"));
    write_bytes(path, bytes, read_bytes(path, bytes, sizeof bytes) - 20);
    assert_left_out(f, DIO_ERROR_FORMAT, "wood.png: the PNG is truncated");
}

FILE_TEST(a_strict_load_refuses_any_loss_and_nothing_else) {
    f->how.strict = true;
    refuse(f, "'extensionsUsed':['A_one']," TRIANGLE_MESH, DIO_ERROR_UNSUPPORTED, "A_one");
    load(f, "'nodes':[{}]");
    assert_contains(f->last_notice, "no mesh");
}

FILE_TEST(a_refused_file_does_not_give_way_to_a_namesake) {
    put_picture("kit/common/paint.png");
    put_picture("kit/meshes/paint.png");
    assert_false(finds(f, "../common/paint.png"));
    assert_contains(f->last_notice, "--root");
}

static void list_name(const char *path, void *user) {
    fixture *f = user;
    size_t used = strlen(f->views);
    snprintf(f->views + used, sizeof f->views - used, "%s", strrchr(path, '/'));
}

FILE_TEST(every_named_file_is_reported) {
    put_picture("kit/meshes/Used.png");
    put_picture("kit/meshes/unused.png");
    f->how.on_file = list_name;
    assert_true(finds(f, "used.png"));
    assert_contains(f->views, "/Used.png");
    assert_contains(f->views, "/unused.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(every_spelling_finds_the_file),
        WITH_FIXTURE(the_exact_name_and_then_the_longest_ending_win),
        WITH_FIXTURE(nothing_outside_the_root_is_read),
        WITH_FIXTURE(nor_is_anything_that_a_link_leads_to),
        WITH_FIXTURE(a_refusal_does_not_tell_what_exists),
        WITH_FIXTURE(only_pictures_may_lie_beside_the_folder),
        WITH_FIXTURE(a_root_replaces_the_default_and_is_searched),
        WITH_FIXTURE(models_reached_through_links),
        WITH_FIXTURE(a_lost_texture_is_a_notice_unless_the_load_is_strict),
        WITH_FIXTURE(a_strict_load_refuses_any_loss_and_nothing_else),
        WITH_FIXTURE(a_refused_file_does_not_give_way_to_a_namesake),
        WITH_FIXTURE(every_named_file_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
