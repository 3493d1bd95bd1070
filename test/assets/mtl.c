/* The materials of OBJ files. */
#include "assets/fixture.h"

#include <stdio.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"

#define BLACK 0x000000FFu
#define RED 0xFF0000FFu
#define GREEN 0x00FF00FFu
#define WHITE 0xFFFFFFFFu

static dio_material_desc load_signed(fixture *f, const char *comment, const char *lines) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "# %s\nnewmtl paint\n%s\n", comment, lines);
    write_json("quad.mtl", text);
    write_json("quad.obj", "mtllib quad.mtl\nusemtl paint\n" TRIANGLE);
    return first_material(f, load_path(f, "quad.obj"));
}

static dio_material_desc load_mtl(fixture *f, const char *lines) {
    return load_signed(f, "", lines);
}

/* In the left half of the picture, and in the right. */
static void assert_halves(fixture *f, dio_map map, uint32_t mask, uint32_t left, uint32_t right) {
    assert_int_equal(texel_at(f, map, 0.25f, 0.5f) & mask, left & mask);
    assert_int_equal(texel_at(f, map, 0.75f, 0.5f) & mask, right & mask);
}

FILE_TEST(phong_and_physical_values) {
    dio_material_desc m = load_mtl(f, "Kd 0.5 0.25 0\nKs 1 1 1\nNs 30\nd 0.5\nKe 0 0 2");
    assert_memory_equal(&m.color, (&(dio_rgba){0.5f, 0.25f, 0, 0.5f}), sizeof m.color);
    assert_near(m.roughness, 0.5, 1e-6); /* the fourth root of 2 / 32 */
    assert_true(m.metallic == 0 && m.emissive.b == 2 && m.alpha_mode == DIO_ALPHA_BLEND);
    assert_near(load_mtl(f, "Ks 0 0 0\nNs 900").roughness, 1, 0);
    assert_near(load_mtl(f, "Kd 0.25").color.b, 0.25, 0);
    assert_near(load_mtl(f, "Kd 255 51 0").color.g, 0.2, 1e-6);
    assert_near(load_mtl(f, "Kd xyz 0.9505 1 1.089").color.r, 1, 1e-3); /* D65 */
    m = load_mtl(f, "Pr 0.25\nPm 1\nPc 0.5\nPcr 0.125\nPs 0.75\naniso 0.5\nanisor 0.25\nNi 1.25");
    assert_true(m.roughness == 0.25f && m.metallic == 1 && m.alpha_mode == DIO_ALPHA_OPAQUE);
    assert_true(m.clearcoat.factor == 0.5f && m.clearcoat.roughness == 0.125f);
    assert_true(m.sheen.color.g == 0.75f && m.specular.ior == 1.25f);
    assert_near(m.anisotropy.rotation, DIO_PI / 2, 1e-6);
}

FILE_TEST(each_exporters_word_for_opacity) {
    const struct {
        const char *lines;
        double opacity;
    } cases[] = {{"Tr 0.25", 0.75}, {"d 0.5\nTr 0.25", 0.5},
                 {"d 1\nTr 1", 1},  {"illum 4\nTf 0.25 0.25 0.25", 0.25},
                 {"Tf 0 0 0", 1},   {"d -halo 0.5", 0.5},
                 {"d 0", 1} /* in a file where nothing else shows */};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_near(load_mtl(f, cases[i].lines).color.a, cases[i].opacity, 1e-6);
}

FILE_TEST(illumination_models) {
    assert_true(load_mtl(f, "illum 0").unlit);
    assert_false(load_signed(f, "Color definition for Tinkercad Obj File", "illum 0").unlit);
    assert_near(load_mtl(f, "illum 1\nKs 1 1 1\nNs 900").roughness, 1, 0);
    assert_near(load_mtl(f, "illum 5\nKd 0 0 0\nKs 0.9 0.9 0.9").metallic, 1, 0);
    dio_material_desc glass = load_mtl(f, "illum 7\nNi 2.5\nTf 0 1 0");
    assert_true(glass.transmission.factor == 1 && glass.specular.ior == 2.5f && glass.color.r == 0);
}

/* It writes 1000 (1 - roughness)² as the exponent, and metalness as the ambient colour. */
FILE_TEST(blenders_own_meanings) {
    dio_material_desc m = load_signed(f, "Blender 3.4.1 MTL File", "Ns 250\nKa 0.75\nillum 3");
    assert_true(m.roughness == 0.5f && m.metallic == 0.75f);
    write_json("two.obj",
               "# Blender 3.4.1\nmtllib quad.mtl\no a\nusemtl paint\n" TRIANGLE "o b\n" TRIANGLE);
    assert_near(material_of(f, node_named(load_path(f, "two.obj"), "b")).metallic, 0, 0);
    WRITE_ROW("mask.png", BLACK, WHITE);
    m = load_signed(f, "Blender MTL File", "map_Ns mask.png\nrefl mask.png");
    assert_halves(f, m.metal_rough_map, 0x00FFFF00, BLACK, WHITE);
}

FILE_TEST(map_options) {
    WRITE_ROW("two tones.png", GREEN, RED);
    assert_halves(f, load_mtl(f, "map_Kd two tones.png  ").color_map, WHITE, GREEN, RED);
    assert_halves(f, load_mtl(f, "map_Kd -o 0.5 0 0 -s 0.4 1 1 two tones.png").color_map, WHITE,
                  RED, RED);
    assert_halves(f, load_mtl(f, "map_Kd 'two tones.png' -o 0.5").color_map, WHITE, RED, GREEN);
    assert_halves(f, load_mtl(f, "map_Kd -mm 0.2 0.8 two tones.png").color_map, WHITE, 0x33FF33FF,
                  0xFF3333FF);
    dio_map map =
        load_mtl(f, "map_Kd -blendu on -clamp on -boost 2 -texres 64 two tones.png").color_map;
    assert_int_equal(map.sampler.wrap_v, DIO_WRAP_CLAMP);
    assert_halves(f, load_mtl(f, "map_Pr -imfchan r two tones.png").metal_rough_map, 0x00FF0000,
                  BLACK, WHITE);
    assert_int_equal(f->notice_count, 0);
}

FILE_TEST(an_opacity_map_cuts_or_blends) {
    WRITE_ROW("green.png", GREEN);
    WRITE_ROW("mask.png", BLACK, WHITE);
    WRITE_ROW("veil.png", 0x404040FF, 0x808080FF);
    write_picture("leaf.png");
    dio_material_desc m = load_mtl(f, "map_Kd green.png\nmap_d mask.png");
    assert_int_equal(m.alpha_mode, DIO_ALPHA_MASK);
    assert_halves(f, m.color_map, WHITE, 0x00FF0000, GREEN);
    assert_halves(f, load_mtl(f, "map_Tr mask.png").color_map, 0xFF, 0xFF, 0);
    m = load_mtl(f, "map_d veil.png");
    assert_int_equal(m.alpha_mode, DIO_ALPHA_BLEND);
    assert_halves(f, m.color_map, 0xFF, 0x40, 0x80);
    assert_halves(f, load_mtl(f, "map_Kd leaf.png\nmap_d leaf.png").color_map, 0xFF, 0xFF, 0x80);
}

FILE_TEST(maps_of_highlights_and_light) {
    WRITE_ROW("mask.png", BLACK, WHITE);
    WRITE_ROW("other.png", WHITE, BLACK);
    dio_material_desc m = load_mtl(f, "map_Pr mask.png\nmap_Pm other.png\nmap_Ks mask.png\n"
                                      "map_Ke other.png\nKd 0.5\nmap_Ka mask.png\nmap_Ps mask.png");
    assert_true(m.roughness == 1 && m.metallic == 1 && m.emissive.g == 1);
    assert_halves(f, m.metal_rough_map, 0x00FFFF00, 0x0000FF00, 0x00FF0000);
    assert_halves(f, m.specular.color_map, WHITE, BLACK, WHITE);
    assert_halves(f, m.emissive_map, WHITE, WHITE, BLACK);
    assert_halves(f, m.occlusion_map, WHITE, BLACK, WHITE);
    assert_halves(f, m.sheen.color_map, WHITE, BLACK, WHITE);
    /* An exponent of 0 is fully rough, and one of 30 half so. */
    assert_halves(f, load_mtl(f, "Ns 30\nmap_Ns mask.png").metal_rough_map, 0x00FF0000, WHITE,
                  0x00800000);
}

FILE_TEST(a_bump_map_holds_heights_or_normals) {
    WRITE_ROW("ramp.png", BLACK, 0x404040FF, 0x808080FF, 0xC0C0C0FF);
    WRITE_ROW("normals.png", 0x8080FFFF, 0xB080F5FF);
    uint32_t rising = texel_at(f, load_mtl(f, "bump ramp.png").normal_map, 0.4f, 0.5f);
    assert_true(rising >> 24 < 0x78); /* it leans away from the rise */
    assert_near(rising >> 16 & 0xFF, 127.5, 0.5);
    dio_material_desc m = load_mtl(f, "map_Bump -bm 0.5 normals.png");
    assert_halves(f, m.normal_map, WHITE, 0x8080FFFF, 0xB080F5FF);
    assert_near(m.normal_scale, 0.5, 0);
    assert_true(dio_is_null(load_mtl(f, "bump -bm 0 ramp.png").normal_map.texture));
}

FILE_TEST(a_map_that_is_damaged_within_is_left_out) {
    uint8_t bytes[256];
    WRITE_ROW("cut.png", BLACK, WHITE, RED, GREEN);
    write_bytes("cut.png", bytes, read_bytes("cut.png", bytes, sizeof bytes) - 24);
    dio_material_desc m = load_mtl(f, "map_d cut.png");
    assert_true(dio_is_null(m.color_map.texture) && m.alpha_mode == DIO_ALPHA_OPAQUE);
    assert_contains(f->last_notice, "cut.png");
}

FILE_TEST(textures_are_found_wherever_the_author_kept_them) {
    assert_true(path_make_folders("Maps") && path_make_folders("Textures"));
    write_picture("Maps/Old wood.png");
    write_picture("Textures/stone.png");
    const char *lines[] = {"map_Kd Maps\\Old wood.png", "map_Kd maps/OLD WOOD.PNG",
                           "map_Kd C:\\Users\\me\\maps\\old wood.png",
                           "map_Kd /gone/Maps/Old wood.png", "Kd 0 0 0\nmap_Kd stone.png"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        dio_material_desc material = load_mtl(f, lines[i]);
        assert_false(dio_is_null(material.color_map.texture));
        assert_near(material.color.r, 1, 0);
    }
    assert_int_equal(f->notice_count, 0);
    assert_near(load_mtl(f, "Kd 0.5 0 0\nmap_Kd lost.png").color.r, 0.5, 0);
    assert_contains(f->last_notice, "missing are left out: lost.png");
}

FILE_TEST(libraries_are_found_however_they_are_named) {
    write_json("old paint.mtl", "newmtl Material #2\nKd 1 0 0\n");
    write_json("quad.mtl", "newmtl Material #2\nKd 0 1 0\n");
    write_json("other.mtl", "newmtl unused\n");
    const struct {
        const char *statement;
        double red;
    } cases[] = {{"mtllib old paint.mtl", 1},
                 {"mtllib other.mtl 'old paint.mtl'", 1},
                 {"mtllib .\\OLD PAINT.MTL", 1},
                 {"mtllib renamed.mtl", 0},
                 {"", 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[TEXT_SIZE];
        snprintf(text, sizeof text, "%s\nusemtl material #2\n" TRIANGLE, cases[i].statement);
        write_json("quad.obj", text);
        assert_near(first_material(f, load_path(f, "quad.obj")).color.r, cases[i].red, 0);
    }
    assert_int_equal(f->notice_count, 0);
    write_json("quad.obj", "mtllib quad.mtl\nusemtl chrome\n" TRIANGLE);
    load_path(f, "quad.obj");
    assert_contains(f->last_notice, "no .mtl file defines are left out: chrome");
}

FILE_TEST(a_hash_between_spaces_is_part_of_a_name_or_else_a_comment) {
    write_picture("tile # 2.png");
    write_json("quad.mtl", "newmtl Material # 1\nKd 1 1 1\nnewmtl Material # 2\nKd 0 1 1\n"
                           "map_Kd tile # 2.png\nnewmtl paint # shiny\nKd 0 0 1\n"
                           "newmtl twice\nKd 1 1 1\nnewmtl twice\nKd 0 0 0\n");
    const char *const uses[] = {"Material # 2", "paint", "paint # dull", "twice"};
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        char text[TEXT_SIZE];
        snprintf(text, sizeof text, "mtllib quad.mtl\ng C:\\parts\\\nusemtl %s\n" TRIANGLE,
                 uses[i]);
        write_json("quad.obj", text);
        dio_material_desc material = first_material(f, load_path(f, "quad.obj"));
        assert_true(i == 0 ? material.color_map.texture.index > 0 : material.color.r == 0);
    }
    assert_int_equal(f->notice_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(phong_and_physical_values),
        WITH_FIXTURE(each_exporters_word_for_opacity),
        WITH_FIXTURE(illumination_models),
        WITH_FIXTURE(blenders_own_meanings),
        WITH_FIXTURE(map_options),
        WITH_FIXTURE(an_opacity_map_cuts_or_blends),
        WITH_FIXTURE(maps_of_highlights_and_light),
        WITH_FIXTURE(a_bump_map_holds_heights_or_normals),
        WITH_FIXTURE(a_map_that_is_damaged_within_is_left_out),
        WITH_FIXTURE(textures_are_found_wherever_the_author_kept_them),
        WITH_FIXTURE(libraries_are_found_however_they_are_named),
        WITH_FIXTURE(a_hash_between_spaces_is_part_of_a_name_or_else_a_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
