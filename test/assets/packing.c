/* Packed files: what they keep, what a load takes from them, and what it does when they are wrong.
 */
#include "assets/fixture.h"

#include "assets/json.h"
#include "assets/sample.h"
#include "base/hash.h"
#include "texture/bc7_encode.h"
#include "texture/decode.h"

#include <diorama/packet.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static dio_pack_report pack(const char *input, const char *output, bool lossless) {
    dio_pack_report report;
    dio_error error;
    if (!dio_pack(&(dio_pack_desc){input, output, lossless}, &report, &error))
        fail_msg("%s", error.message);
    return report;
}

static sample read_file(const char *path) {
    sample file = {0};
    file.size = read_bytes(path, file.data, sizeof file.data);
    return file;
}

/* The JSON, which follows the GLB's first 20 bytes. */
static const char *text_of(const sample *file) {
    static char text[sizeof file->data];
    snprintf(text, sizeof text, "%.*s", (int)load_le32(file->data + 12),
             (const char *)file->data + 20);
    return text;
}

/* Overwrites the JSON where it first has `old`. */
static void edit(sample *file, const char *old, const char *replacement) {
    const char *text = text_of(file);
    assert_contains(text, old);
    sample_put(file, 20 + (size_t)(strstr(text, old) - text), replacement, strlen(replacement));
}

static dio_model_desc load_sample(fixture *f, const sample *file) {
    write_bytes("packed.glb", file->data, file->size);
    return load_path(f, "packed.glb");
}

/* The bytes of a view within the file. */
static byte_span view_in(const sample *file, const json *root, const json *owner) {
    const json *view =
        &json_member(root, "bufferViews")->items[(size_t)json_member(owner, "bufferView")->number];
    return (byte_span){file->data + 28 + load_le32(file->data + 12) +
                           (size_t)json_member(view, "byteOffset")->number,
                       (size_t)json_member(view, "byteLength")->number};
}

/* Those of the first item of a list: one of the extension's, or else of the root's. */
static byte_span first_of(const sample *file, const char *key) {
    arena memory = {0};
    const json *root = json_parse(span_of_text(text_of(file)), &memory, NULL);
    const json *list =
        json_member(json_member(json_member(root, "extensions"), "DIORAMA_packed"), key);
    byte_span bytes = view_in(file, root, (list ? list : json_member(root, key))->items);
    arena_free(&memory);
    return bytes;
}

static dio_texture_desc color_texture(fixture *f, dio_model_desc model) {
    dio_texture_desc desc;
    assert_true(dio_texture_get(f->scene, first_material(f, model).color_map.texture, &desc));
    return desc;
}

/* Of the meshes that have come since the last commit. A blocking load builds none itself. */
static size_t count_lods(fixture *f) {
    const dio_packet *packet = dio_scene_commit(f->scene, 0);
    const dio_packet_mesh *meshes = dio_packet_at(packet, packet->meshes.offset);
    size_t count = 0;
    for (size_t i = 0; i < packet->meshes.count; i++) count += meshes[i].lods != 0;
    return count;
}

#define TEXTURED(material)                                                                         \
    "'images':[{'uri':'a.png'}],'textures':[{'source':0}],'materials':[{" material                 \
    "}]," PRIMITIVE("'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0")
#define COLOR_MAP "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"

static void write_textured(fixture *f, const char *members) {
    add_array(f, (const float[]){0, 0, 1, 0, 0, 1}, 24, FLOATS "'type':'VEC2','count':3");
    write_gltf(f, "model.gltf", members);
}

/* packed_1.glb is a triangle with a cut-out of two texels: red, and clear green. */
FILE_TEST(version_1_opens_and_is_used) {
    sample file = sample_read("packed_1.glb");
    f->how.strict = true;
    dio_model_desc model = load_sample(f, &file);
    dio_texture_desc texture = color_texture(f, model);
    assert_true(texture.format == DIO_TEXTURE_BC7 && texture.level_count == 2);
    dio_rgba colors[2];
    assert_true(dio_texture_decode(&texture, colors));
    assert_true(colors[0].r > 0.98f && colors[0].a == 1 && colors[1].a == 0);
    assert_xyz(first_mesh(f, model).positions[1], 1, 0, 0);
    assert_int_equal(count_lods(f), 1);
    assert_int_equal(f->notice_count, 0);
}

FILE_TEST(coverage_weights_mipmaps_and_fills_clear_texels) {
    WRITE_ROW("a.png", 0xFF0000FF, 0x00FF0000);
    write_textured(f, TEXTURED(COLOR_MAP ",'alphaMode':'MASK'"));
    dio_pack_report report = pack("model.gltf", "packed.glb", false);
    assert_true(report.mesh_count == 1 && report.texture_count == 1 && report.texture_bytes == 32);
    assert_int_equal(report.output_bytes, read_file("packed.glb").size);
    dio_texture_desc texture = color_texture(f, load_path(f, "packed.glb")),
                     small = texture_level(&texture, 1);
    uint8_t texels[8];
    level_decode(&texture, texels);
    assert_true(texels[4] >= 254 && texels[5] <= 1 && texels[7] == 0);
    level_decode(&small, texels);
    assert_memory_equal(texels, "\xFF\0\0\x80", 4);

    assert_true(isinf(pack("model.gltf", "packed.glb", true).psnr));
    texture = color_texture(f, load_path(f, "packed.glb"));
    assert_true(texture.format == DIO_TEXTURE_RGBA8 && texture.level_count == 2);
    assert_memory_equal(texture.pixels, "\xFF\0\0\xFF\0\xFF\0\0\xFF\0\0\x80", 12);
}

FILE_TEST(a_picture_that_also_shows_its_clear_texels_stays_exact) {
    WRITE_ROW("a.png", 0xFF0000FF, 0x00FF0000);
    write_textured(f, TEXTURED(COLOR_MAP ",'alphaMode':'BLEND','emissiveTexture':{'index':0}"));
    pack("model.gltf", "packed.glb", false);
    assert_memory_equal(color_texture(f, load_path(f, "packed.glb")).pixels,
                        "\xFF\0\0\xFF\0\xFF\0\0", 8);
}

FILE_TEST(edits_win_over_packed_data) {
    const sample original = sample_read("packed_1.glb");
    sample file = original;
    ((uint8_t *)first_of(&file, "accessors").data)[15] = 0x40; /* 1 becomes 4 */
    assert_xyz(first_mesh(f, load_sample(f, &file)).positions[1], 4, 0, 0);
    assert_int_equal(count_lods(f), 0);

    file = original;
    byte_span png = first_of(&file, "images");
    ((uint8_t *)png.data)[png.size - 1] ^= 1; /* in the last chunk, which is not read */
    assert_int_equal(color_texture(f, load_sample(f, &file)).format, DIO_TEXTURE_RGBA8);
    assert_int_equal(count_lods(f), 1);

    file = original;
    edit(&file, "\"alphaMode\"", "\"alphaGone\"");
    assert_int_equal(texel_at(f, first_material(f, load_sample(f, &file)).color_map, 0.75f, 0),
                     0x00FF0000);
    assert_int_equal(f->notice_count, 0);
}

FILE_TEST(damage_falls_back_and_other_versions_are_ignored) {
    const sample original = sample_read("packed_1.glb");
    sample file = original;
    ((uint8_t *)first_of(&file, "lods").data)[20] ^= 1;
    ((uint8_t *)first_of(&file, "textures").data)[5] ^= 1;
    assert_int_equal(color_texture(f, load_sample(f, &file)).format, DIO_TEXTURE_RGBA8);
    assert_int_equal(count_lods(f), 0);
    assert_contains(f->last_notice, "packed data that is damaged");
    file = original;
    edit(&file, "\"levels\":2", "\"levels\":9");
    assert_int_equal(color_texture(f, load_sample(f, &file)).format, DIO_TEXTURE_RGBA8);
    assert_int_equal(count_lods(f), 1);
    file = original;
    edit(&file, "BC7", "BC3");
    assert_int_equal(color_texture(f, load_sample(f, &file)).format, DIO_TEXTURE_RGBA8);
    assert_int_equal(count_lods(f), 1);
    f->how.strict = true;
    refuse_path(f, "packed.glb", DIO_ERROR_UNSUPPORTED, "packed data that is damaged");

    file = original;
    edit(&file, "\"version\":1", "\"version\":2");
    assert_int_equal(color_texture(f, load_sample(f, &file)).format, DIO_TEXTURE_RGBA8);
    assert_int_equal(count_lods(f), 0);
}

/* A hash is no guard against one who means harm. */
FILE_TEST(false_lods_with_a_true_hash_are_checked) {
    const sample original = sample_read("packed_1.glb");
    byte_span lods = first_of(&original, "lods");
    char before[17], after[17];
    snprintf(before, sizeof before, "%016llx",
             (unsigned long long)hash_content(lods.data, lods.size));
    size_t refused = 0;
    for (size_t start = (size_t)(lods.data - original.data), at = 4; at < lods.size; at += 4) {
        sample file = original;
        sample_put32(&file, start + at, 0x7FFFFFFF);
        snprintf(after, sizeof after, "%016llx",
                 (unsigned long long)hash_content(file.data + start, lods.size));
        edit(&file, before, after);
        write_bytes("packed.glb", file.data, file.size);
        if (!dio_is_null(dio_model_load(f->scene, "packed.glb"))) continue;
        assert_contains(dio_scene_error(f->scene), "its LODs");
        refused++;
    }
    assert_true(refused >= 13); /* the header has that many counts */
}

FILE_TEST(the_rest_of_the_document_is_kept) {
    write_picture("a.png");
    write_textured(
        f, "'extras':{'a':[null,0.1,-3e300,'\\u0001\\\\\xC3\xA9'],'b':null},'extensions':{'X_y':{'"
           "z':[]}},"
           "'scenes':[{'nodes':[0]},{'name':'other','nodes':[1]}],'nodes':[{'mesh':0},{'mesh':1}],"
           "'meshes':[{'primitives':[{" POSITIONS
           "}]},{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],"
           "'images':[{'uri':'a.png'},{'uri':'missing.png'}],'textures':[{'source':0}],'materials':"
           "[{" COLOR_MAP "}]");
    assert_int_equal(pack("model.gltf", "packed.glb", false).mesh_count, 2);
    const sample file = read_file("packed.glb"), png = read_file("a.png");
    assert_contains(text_of(&file),
                    "{\"a\":[null,0.1,-3e+300,\"\\u0001\\\\\xC3\xA9\"],\"b\":null}");
    assert_contains(text_of(&file), "\"X_y\":{\"z\":[]}");
    assert_contains(text_of(&file), "{\"uri\":\"missing.png\"}");
    assert_memory_equal(first_of(&file, "images").data, png.data, png.size);
    assert_true(remove("a.png") == 0 && remove("model.bin") == 0);
    f->how.scene_name = "other";
    assert_int_equal(color_texture(f, load_path(f, "packed.glb")).format, DIO_TEXTURE_BC7);
    assert_int_equal(count_lods(f), 1);
    assert_int_equal(pack("packed.glb", "again.glb", false).output_bytes, file.size);
}

static void assert_same_mesh(dio_mesh_desc a, dio_mesh_desc b) {
    assert_true(a.vertex_count == b.vertex_count && a.index_count == b.index_count);
    assert_true(!a.tangents == !b.tangents && a.influences == b.influences &&
                a.target_count == b.target_count);
    assert_memory_equal(a.positions, b.positions, a.vertex_count * sizeof *a.positions);
    assert_memory_equal(a.indices, b.indices, a.index_count * sizeof *a.indices);
    assert_memory_equal(a.joints, b.joints, a.vertex_count * a.influences * sizeof *a.joints);
    if (a.tangents)
        assert_memory_equal(a.tangents, b.tangents, a.vertex_count * sizeof *a.tangents);
    for (size_t i = 0; i < a.target_count; i++)
        assert_memory_equal(a.targets[i].positions, b.targets[i].positions,
                            a.vertex_count * sizeof *a.positions);
}

/* The coordinates mirror along the shared edge, so its two vertices become four. */
FILE_TEST(derived_tangents_are_written_with_every_attribute) {
    write_picture("a.png");
    add_array(f, (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0}, 48,
              FLOATS "'type':'VEC3','count':4");
    add_array(f, (const float[]){0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 48,
              FLOATS "'type':'VEC3','count':4");
    add_array(f, (const float[]){0, 0, 1, 0, 0, 1, 1, 0}, 32, FLOATS "'type':'VEC2','count':4");
    add_array(f, (const uint16_t[]){0, 1, 2, 0, 2, 3}, 12, SHORTS "'type':'SCALAR','count':6");
    add_array(f, "abcd", 4, BYTES "'type':'SCALAR','count':4");
    write_gltf(
        f, "model.gltf",
        "'images':[{'uri':'a.png'}],'textures':[{'source':0}],'materials':[{'normalTexture':{'"
        "index':0}}]," PRIMITIVE("'attributes':{'POSITION':1,'NORMAL':2,'TEXCOORD_0':3,'_OWN':5},'"
                                 "indices':4,'material':0,'targets':[{'POSITION':1}]"));
    pack("model.gltf", "packed.glb", false);
    const sample file = read_file("packed.glb");
    assert_contains(text_of(&file), "\"TANGENT\"");
    assert_contains(text_of(&file), "\"componentType\":5121,\"count\":6");
    dio_mesh_desc mesh = first_mesh(f, load_path(f, "packed.glb"));
    assert_int_equal(mesh.vertex_count, 6);
    assert_int_equal(count_lods(f), 1);
    assert_same_mesh(mesh, first_mesh(f, load_path(f, "model.gltf")));
}

FILE_TEST(other_formats_become_plain_gltf) {
    WRITE_ROW("color.png", 0x804020FF, 0x804020FF);
    WRITE_ROW("mask.png", 0xFFFFFFFF, 0x000000FF);
    sample blocks = sample_read("bc7.dds");
    write_bytes("glow.dds", blocks.data, blocks.size);
    write_json("a.mtl", "newmtl a\nmap_Kd color.png\nmap_d mask.png\nnewmtl b\nKe 4 2 0\nnewmtl "
                        "c\nmap_Ke glow.dds\n");
    write_json("a.obj",
               "mtllib a.mtl\no caf\xE9\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 5\n"
               "usemtl a\nf 1/1/1 2/1/1 3/1/1\nusemtl b\nf 1 2 3\nusemtl c\nf 1/1 2/1 3/1\n");
    pack("a.obj", "packed.glb", false);
    f->how.strict = true;
    dio_model_desc model = load_path(f, "packed.glb");
    assert_int_equal(count_lods(f), 3);
    assert_string_equal(first_drawn(model).name, "caf\xC3\xA9");
    assert_xyz(first_mesh(f, model).normals[0], 0, 0, 1);
    assert_int_equal(first_material(f, model).alpha_mode, DIO_ALPHA_MASK);
    assert_int_equal(color_texture(f, model).format, DIO_TEXTURE_BC7);
    assert_near(material_of(f, drawn_at(model, 1)).emissive.g, 2, 1e-6);
    dio_texture_desc glow;
    assert_true(
        dio_texture_get(f->scene, material_of(f, drawn_at(model, 2)).emissive_map.texture, &glow));
    assert_memory_equal(glow.pixels, blocks.data + 148, blocks.size - 148);
    const sample file = read_file("packed.glb");
    assert_null(strstr(text_of(&file), "dds\",\"bufferView"));
    assert_contains(text_of(&file), "\"emissiveFactor\":[1,0.5,0]");
}

FILE_TEST(compressed_geometry_is_expanded) {
    const char *paths[] = {DIORAMA_DATA "/extensions/meshopt-khr/meshopt-no-fallback.gltf",
                           DIORAMA_DATA "/khronos/RiggedSimple/glTF-Draco/RiggedSimple.gltf",
                           DIORAMA_DATA
                           "/khronos/MorphPrimitivesTest/glTF-Draco/MorphPrimitivesTest.gltf"};
    if (access(paths[0], R_OK) != 0) skip();
    for (size_t i = 0; i < (DIORAMA_DRACO ? 3 : 1); i++) {
        pack(paths[i], "packed.glb", false);
        assert_same_mesh(first_mesh(f, load_path(f, "packed.glb")),
                         first_mesh(f, load_path(f, paths[i])));
        assert_true(count_lods(f) > 0);
        static char text[1 << 20];
        read_bytes("packed.glb", text, sizeof text);
        assert_null(strstr(text + 20, "_compression"));
    }
}

FILE_TEST(no_input_is_replaced) {
    write_picture("a.png");
    write_textured(f, TEXTURED(COLOR_MAP));
    make_link("link.glb", "a.png");
    const char *outputs[] = {"./model.gltf", "model.bin", "link.glb"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const sample before = read_file(outputs[i]);
        dio_error error;
        assert_false(dio_pack(&(dio_pack_desc){"model.gltf", outputs[i]}, NULL, &error));
        assert_contains(error.message, "is being read");
        assert_memory_equal(read_file(outputs[i]).data, before.data, sizeof before.data);
    }
    dio_error error;
    assert_false(dio_pack(&(dio_pack_desc){"a.png", "out.glb"}, NULL, &error));
    assert_contains(error.message, "a.png: is not glTF");
    assert_int_not_equal(access("out.glb", F_OK), 0);
}

/* Each kind of block suits one of the modes exactly, but for the rounding of its endpoints: two
 * colours; two pairs of them, by rows; and two with a channel that goes its own way. */
TEST(the_encoder_finds_the_mode_that_fits) {
    uint64_t seed = 1;
    int squares[3] = {0};
    for (int round = 0; round < 600; round++) {
        uint8_t colors[4][4], texels[BLOCK_TEXELS][4], block[16], decoded[BLOCK_TEXELS][4];
        for (int i = 0; i < 16; i++)
            colors[i / 4][i % 4] = i % 4 < 3 ? (uint8_t)random_below(&seed, 256) : 255;
        for (int i = 0; i < BLOCK_TEXELS; i++) {
            memcpy(texels[i], colors[i % 2 + (round % 3 == 1 && i >= 8 ? 2 : 0)], 4);
            if (round % 3 == 2) texels[i][round % 4] = i % 7 < 3 ? 0 : 255;
        }
        level_encode_bc7(&(dio_texture_desc){4, 4, texels[0]}, block);
        decode_bc7(block, decoded);
        for (int i = 0; i < 4 * BLOCK_TEXELS; i++) {
            int miss = decoded[i / 4][i % 4] - texels[i / 4][i % 4];
            squares[round % 3] += miss * miss;
            if (i % 4 == 3) assert_int_equal(miss, 0);
        }
    }
    /* Endpoints of 7 bits are off by at most 1. */
    for (int kind = 0; kind < 3; kind++) assert_in_range(squares[kind], 0, 200 * 3 * BLOCK_TEXELS);
}

TEST(every_solid_colour_is_exact) {
    for (int value = 0; value < 256; value++) {
        uint8_t color[4] = {(uint8_t)value, (uint8_t)~value, (uint8_t)(value * 7), (uint8_t)value};
        uint8_t block[16], decoded[BLOCK_TEXELS][4];
        level_encode_bc7(&(dio_texture_desc){1, 1, color}, block);
        decode_bc7(block, decoded);
        assert_memory_equal(decoded[5], color, 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(version_1_opens_and_is_used),
        WITH_FIXTURE(coverage_weights_mipmaps_and_fills_clear_texels),
        WITH_FIXTURE(a_picture_that_also_shows_its_clear_texels_stays_exact),
        WITH_FIXTURE(edits_win_over_packed_data),
        WITH_FIXTURE(damage_falls_back_and_other_versions_are_ignored),
        WITH_FIXTURE(false_lods_with_a_true_hash_are_checked),
        WITH_FIXTURE(the_rest_of_the_document_is_kept),
        WITH_FIXTURE(derived_tangents_are_written_with_every_attribute),
        WITH_FIXTURE(other_formats_become_plain_gltf),
        WITH_FIXTURE(compressed_geometry_is_expanded),
        WITH_FIXTURE(no_input_is_replaced),
        cmocka_unit_test(the_encoder_finds_the_mode_that_fits),
        cmocka_unit_test(every_solid_colour_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
