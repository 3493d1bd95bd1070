/* Materials, textures and samplers. */
#include "assets/fixture.h"

#include <stdio.h>

#define TEXTURES                                                                                   \
    "'images':[{'uri':'picture.png'},{'uri':'unused and missing.png'}],"                           \
    "'textures':[{'source':0},{'source':0,'sampler':0}],"                                          \
    "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728,'minFilter':9985}],"

static dio_material_desc load_material(fixture *f, const char *members) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, TEXTURES "'materials':[{%s}]," PRIMITIVE(POSITIONS ",'material':0"),
             members);
    write_picture("picture.png");
    return first_material(f, load(f, text));
}

FILE_TEST(the_default_material_is_white_rough_metal) {
    dio_material_desc material = first_material(f, load(f, PRIMITIVE(POSITIONS)));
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
    dio_material_desc material = first_material(f, model);
    dio_mesh_desc mesh;
    assert_true(dio_mesh_get(f->scene, model.nodes[0].mesh, &mesh));
    assert_near(mesh.uvs[material.normal_map.uv_set][0].x, 3, 0);
    assert_near(mesh.uvs[material.occlusion_map.uv_set][0].x, 1, 0);
    assert_true(dio_is_null(material.emissive_map.texture));
    assert_contains(f->last_notice, "third set");
}

static bool is_data(fixture *f, dio_map map) {
    dio_texture_desc texture;
    assert_true(dio_texture_get(f->scene, map.texture, &texture));
    return texture.linear;
}

FILE_TEST(coats_and_films) {
    dio_material_desc m = load_material(
        f,
        "'extensions':{'KHR_materials_clearcoat':{'clearcoatFactor':0.5,"
        "'clearcoatRoughnessFactor':0.25,'clearcoatTexture':{'index':0},"
        "'clearcoatRoughnessTexture':{'index':0},'clearcoatNormalTexture':{'index':0,'scale':3}},"
        "'KHR_materials_sheen':{'sheenColorFactor':[0,1,0],'sheenRoughnessFactor':0.75,"
        "'sheenColorTexture':{'index':0},'sheenRoughnessTexture':{'index':0}},"
        "'KHR_materials_iridescence':{'iridescenceFactor':1,'iridescenceThicknessMaximum':900,"
        "'iridescenceTexture':{'index':0},'iridescenceThicknessTexture':{'index':0}},"
        "'KHR_materials_anisotropy':{'anisotropyStrength':0.125,'anisotropyRotation':-2,"
        "'anisotropyTexture':{'index':0}}}");
    assert_true(m.clearcoat.factor == 0.5f && m.clearcoat.roughness == 0.25f &&
                m.clearcoat.normal_scale == 3);
    assert_true(m.sheen.color.g == 1 && m.sheen.roughness == 0.75f);
    assert_true(m.iridescence.ior == 1.3f && m.iridescence.thickness_min == 100 &&
                m.iridescence.thickness_max == 900);
    assert_true(m.anisotropy.strength == 0.125f && m.anisotropy.rotation == -2);
    const dio_map data[] = {m.clearcoat.map,        m.clearcoat.roughness_map,
                            m.clearcoat.normal_map, m.sheen.roughness_map,
                            m.iridescence.map,      m.iridescence.thickness_map,
                            m.anisotropy.map};
    for (size_t i = 0; i < sizeof data / sizeof *data; i++) assert_true(is_data(f, data[i]));
    assert_false(is_data(f, m.sheen.color_map));
}

FILE_TEST(glass) {
    dio_material_desc m = load_material(
        f, "'extensions':{'KHR_materials_ior':{'ior':2.5},'KHR_materials_transmission':"
           "{'transmissionFactor':1,'transmissionTexture':{'index':0}},'KHR_materials_volume':"
           "{'thicknessFactor':4,'attenuationDistance':8,'thicknessTexture':{'index':0}},"
           "'KHR_materials_specular':{'specularFactor':0.5,'specularColorFactor':[2,0,0],"
           "'specularTexture':{'index':0},'specularColorTexture':{'index':0}}}");
    assert_true(m.specular.ior == 2.5f && m.specular.factor == 0.5f && m.specular.color.r == 2);
    assert_true(m.transmission.factor == 1 && m.transmission.thickness == 4);
    assert_true(m.transmission.attenuation_distance == 8 &&
                m.transmission.attenuation_color.b == 1);
    assert_true(is_data(f, m.transmission.map) && is_data(f, m.transmission.thickness_map));
    assert_true(is_data(f, m.specular.map) && !is_data(f, m.specular.color_map));
}

FILE_TEST(zeros_in_extensions_keep_their_meaning) {
    dio_material_desc m = load_material(
        f,
        "'extensions':{'KHR_materials_ior':{'ior':0},'KHR_materials_specular':{'specularFactor':0,"
        "'specularColorFactor':[0,0,0]},'KHR_materials_clearcoat':{'clearcoatTexture':{'index':0}}"
        "}");
    assert_near(m.specular.factor, 0, 1e-30);
    assert_near(m.specular.color.g, 0, 1e-30);
    assert_near((m.specular.ior - 1) / (m.specular.ior + 1), 1, 0.01);
    assert_int_equal(dio_scene_count(f->scene).textures, 0);
}

FILE_TEST(specular_glossiness_wins_over_its_fallback) {
    dio_material_desc m =
        load_material(f, "'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]},'extensions':{"
                         "'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0,0.5,0,1],'"
                         "glossinessFactor':0.75,"
                         "'specularFactor':[0,0,0],'specularGlossinessTexture':{'index':0},'"
                         "diffuseTexture':{'index':0}}}");
    assert_true(m.specular.glossiness && m.metallic == 0 && m.roughness == 0.25f &&
                m.color.g == 0.5f);
    assert_near(m.specular.color.r, 0, 1e-30);
    assert_false(is_data(f, m.specular.color_map) || is_data(f, m.color_map));
}

#define VARIANTS(mapped)                                                                           \
    "'extensions':{'KHR_materials_variants':{'variants':[{'name':'Plain'},{'name':'Matte'}]}},"    \
    "'materials':[{'pbrMetallicRoughness':{'metallicFactor':0.25}}]," PRIMITIVE(                   \
        POSITIONS                                                                                  \
        ",'extensions':{'KHR_materials_variants':{'mappings':[{'material':0,'variants':[" mapped   \
        "]}]}}")

FILE_TEST(variants) {
    dio_model_desc model = load(f, VARIANTS("1"));
    assert_int_equal(model.variant_count, 2);
    assert_string_equal(model.variants[1], "Matte");
    assert_true(dio_is_null(model.nodes[0].variant_materials[0]));
    dio_material_desc matte;
    assert_true(dio_material_get(f->scene, model.nodes[0].variant_materials[1], &matte));
    assert_near(matte.metallic, 0.25, 0);
    refuse(f, VARIANTS("2"), DIO_ERROR_FORMAT, "a variant is 2, but the file has 2 variants");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(the_default_material_is_white_rough_metal),
        WITH_FIXTURE(factors_and_flags),
        WITH_FIXTURE(zeros_keep_their_meaning),
        WITH_FIXTURE(an_image_is_created_once_as_colour_and_once_as_data),
        WITH_FIXTURE(sampler_and_transform),
        WITH_FIXTURE(high_coordinate_sets_move_into_the_two),
        WITH_FIXTURE(coats_and_films),
        WITH_FIXTURE(glass),
        WITH_FIXTURE(zeros_in_extensions_keep_their_meaning),
        WITH_FIXTURE(specular_glossiness_wins_over_its_fallback),
        WITH_FIXTURE(variants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
