/* Materials, textures and samplers. */
#include "assets/fixture.h"

#include <stdio.h>

#define TEXTURES                                                                                   \
    "'images':[{'uri':'picture.png'},{'uri':'unused and missing.png'}],"                           \
    "'textures':[{'source':0},{'source':0,'sampler':0}],"                                          \
    "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728,'minFilter':9985}],"

static dio_material_desc material_of(fixture *f, dio_model_desc model) {
    dio_material_desc material;
    assert_true(dio_material_get(f->scene, model.nodes[0].material, &material));
    return material;
}

static dio_material_desc load_material(fixture *f, const char *members) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, TEXTURES "'materials':[{%s}]," PRIMITIVE(POSITIONS ",'material':0"),
             members);
    write_picture("picture.png");
    return material_of(f, load(f, text));
}

FILE_TEST(the_default_material_is_white_rough_metal) {
    dio_material_desc material = material_of(f, load(f, PRIMITIVE(POSITIONS)));
    assert_near(material.color.g, 1, 0);
    assert_near(material.metallic, 1, 0);
    assert_near(material.roughness, 1, 0);
}

FILE_TEST(factors_and_flags) {
    dio_material_desc material = load_material(
        f, "'pbrMetallicRoughness':{'baseColorFactor':[0.25,1.0001,-0.001,0.5],'metallicFactor':0,"
           "'roughnessFactor':1.2},'emissiveFactor':[0.5,0,1],'alphaMode':'BLEND',"
           "'doubleSided':true,'extensions':{'KHR_materials_unlit':{},"
           "'KHR_materials_emissive_strength':{'emissiveStrength':8}}");
    assert_memory_equal(&material.color, (&(dio_rgba){0.25f, 1, 0, 0.5f}), sizeof(dio_rgba));
    assert_memory_equal(&material.emissive, (&(dio_rgb){4, 0, 8}), sizeof(dio_rgb));
    assert_near(material.metallic, 0, 0);
    assert_near(material.roughness, 1, 0);
    assert_int_equal(material.alpha_mode, DIO_ALPHA_BLEND);
    assert_true(material.double_sided && material.unlit);
    assert_near(load_material(f, "'alphaMode':'MASK','alphaCutoff':1.5").alpha_cutoff, 1.5, 0);
}

FILE_TEST(zeros_keep_their_meaning) {
    dio_material_desc material = load_material(
        f, "'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,0],'baseColorTexture':{'index':0,"
           "'extensions':{'KHR_texture_transform':{'scale':[0,0]}}}},"
           "'normalTexture':{'index':0,'scale':0},'occlusionTexture':{'index':0,'strength':0},"
           "'alphaMode':'MASK','alphaCutoff':0");
    assert_near(material.color.r, 0, 1e-30);
    assert_near(material.color.a, 0, 0);
    assert_near(material.color_map.scale.x, 0, 1e-30);
    assert_true(dio_is_null(material.normal_map.texture));
    assert_true(dio_is_null(material.occlusion_map.texture));
    assert_int_equal(material.alpha_mode, DIO_ALPHA_OPAQUE);
}

FILE_TEST(an_image_is_created_once_as_colour_and_once_as_data) {
    dio_material_desc material = load_material(
        f, "'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicRoughnessTexture':"
           "{'index':0}},'emissiveTexture':{'index':1},'normalTexture':{'index':1,'scale':-2}");
    assert_int_equal(dio_scene_count(f->scene).textures, 2);
    assert_true(dio_is_same(material.color_map.texture, material.emissive_map.texture));
    assert_near(material.normal_scale, -2, 0);
    dio_texture_desc color, data;
    assert_true(dio_texture_get(f->scene, material.color_map.texture, &color));
    assert_true(dio_texture_get(f->scene, material.metal_rough_map.texture, &data));
    assert_true(data.linear && !color.linear);
    assert_int_equal(color.width, 2);
    assert_memory_equal(data.pixels, "\xFF\0\0\xFF\0\xFF\0\x80", 8);
}

FILE_TEST(sampler_and_transform) {
    dio_map map = load_material(f, "'emissiveTexture':{'index':1,'texCoord':0,'extensions':"
                                   "{'KHR_texture_transform':{'offset':[1,2],'scale':[3,4],"
                                   "'rotation':0.5,'texCoord':1}}}")
                      .emissive_map;
    dio_sampler sampler = {DIO_WRAP_CLAMP, DIO_WRAP_MIRROR, DIO_FILTER_NEAREST, DIO_FILTER_LINEAR,
                           DIO_MIPMAPS_NEAREST};
    assert_memory_equal(&map.sampler, &sampler, sizeof sampler);
    assert_int_equal(map.uv_set, 1);
    assert_near(map.offset.y, 2, 0);
    assert_near(map.scale.x, 3, 0);
    assert_near(map.rotation, 0.5, 0);
}

FILE_TEST(high_coordinate_sets_move_into_the_two) {
    const float threes[6] = {3}, ones[6] = {1};
    add_array(f, threes, sizeof threes, FLOATS "'type':'VEC2','count':3");
    add_array(f, ones, sizeof ones, FLOATS "'type':'VEC2','count':3");
    write_picture("picture.png");
    dio_model_desc model = load(
        f, TEXTURES "'materials':[{'normalTexture':{'index':0,'texCoord':3},'occlusionTexture':"
                    "{'index':0,'texCoord':1},'emissiveTexture':{'index':0}}]," PRIMITIVE(
                        "'attributes':{'POSITION':0,'TEXCOORD_3':1,'TEXCOORD_1':2},'material':0"));
    dio_material_desc material = material_of(f, model);
    dio_mesh_desc mesh;
    assert_true(dio_mesh_get(f->scene, model.nodes[0].mesh, &mesh));
    assert_near(mesh.uvs[material.normal_map.uv_set][0].x, 3, 0);
    assert_near(mesh.uvs[material.occlusion_map.uv_set][0].x, 1, 0);
    assert_true(dio_is_null(material.emissive_map.texture));
    assert_contains(f->last_notice, "third set");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(the_default_material_is_white_rough_metal),
        WITH_FIXTURE(factors_and_flags),
        WITH_FIXTURE(zeros_keep_their_meaning),
        WITH_FIXTURE(an_image_is_created_once_as_colour_and_once_as_data),
        WITH_FIXTURE(sampler_and_transform),
        WITH_FIXTURE(high_coordinate_sets_move_into_the_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
