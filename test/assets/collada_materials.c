/* The materials of COLLADA files. */
#include "assets/collada_text.h"

#define MATERIAL(id, parameters, shading)                                                          \
    "<library_effects><effect id='" id "-e'><profile_COMMON>" parameters "<technique>" shading     \
    "</technique></profile_COMMON></effect></library_effects><library_materials><material id='" id \
    "'><instance_effect url='#" id "-e'/></material></library_materials>"
#define BOUND(bindings)                                                                            \
    "<node><instance_geometry url='#g'><bind_material><technique_common>" bindings                 \
    "</technique_common></bind_material></instance_geometry></node>"
#define IMAGE(id, content) "<library_images><image id='" id "'>" content "</image></library_images>"
#define COLOR(property, values) "<" property "><color>" values "</color></" property ">"
#define TEXTURE(property, name)                                                                    \
    "<" property "><texture texture='" name "' texcoord='UV'/></" property ">"

static dio_material_desc load_effect(fixture *f, const char *parameters, const char *shading) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text,
             QUAD IMAGE("old", "<init_from>file:///C:/art/two%%20tones.png</init_from>")
                 IMAGE("new", "<init_from><ref>two tones.png</ref></init_from>")
                     IMAGE("tga", "<data>000002000000000000000000010001001800 3264C8</data>")
                         MATERIAL("m", "%s", "%s"),
             parameters, shading);
    WRITE_ROW("two tones.png", 0x000000FF, 0xFFFFFF00);
    return first_material(
        f, load_collada(f, text, BOUND("<instance_material symbol='coat' target='#m'/>")));
}

FILE_TEST(colours_may_be_padded_or_parameters) {
    dio_material_desc m = load_effect(
        f, "<newparam sid='glow'><float4>0 0 2 1</float4></newparam>",
        "<phong>" COLOR("diffuse",
                        "\n  1 0 0 1\n") "<emission><param ref='glow'/></emission>"
                                         "<shininess><float> 30 </float></shininess></phong>");
    assert_memory_equal(&m.color, (&(dio_rgba){1, 0, 0, 1}), sizeof m.color);
    assert_near(m.emissive.b, 2, 0);
    assert_near(m.roughness, 0.5, 1e-6);
    m = load_effect(f, "", "<constant>" COLOR("emission", "0 1 0 1") "</constant>");
    assert_true(m.unlit && m.color.r == 0 && m.color.g == 1);
}

FILE_TEST(each_mode_of_transparency) {
    const struct {
        const char *mode, *color, *factor;
        double opacity;
    } cases[] = {{"A_ONE", "0 0 0 0.5", "0.5", 0.25},
                 {"A_ZERO", "0 0 0 0.5", "0.5", 0.75},
                 {"RGB_ZERO", "0.25 0.25 0.25 1", "1", 0.75},
                 {"RGB_ONE", "1 1 1 1", "0.25", 0.25},
                 {"A_ONE", "1 1 1 1", "0", 1},
                 {"RGB_ZERO", "1 1 1 1", "1", 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "<lambert><transparent opaque='%s'><color>%s</color></transparent>"
                 "<transparency><float>%s</float></transparency></lambert>",
                 cases[i].mode, cases[i].color, cases[i].factor);
        dio_material_desc m = load_effect(f, "", text);
        assert_near(m.color.a, cases[i].opacity, 1e-6);
        assert_int_equal(m.alpha_mode, cases[i].opacity < 1 ? DIO_ALPHA_BLEND : DIO_ALPHA_OPAQUE);
    }
    dio_material_desc m = load_effect(
        f, "", "<lambert>" TEXTURE("diffuse", "old") TEXTURE("transparent", "old") "</lambert>");
    assert_int_equal(m.alpha_mode, DIO_ALPHA_MASK);
    assert_int_equal(texel_at(f, m.color_map, 0.75f, 0) & 0xFF, 0);
}

FILE_TEST(every_way_to_reach_an_image) {
    const char *const parameters[] = {
        "<newparam sid='u'><surface><init_from>old</init_from></surface></newparam><newparam "
        "sid='s'>"
        "<sampler2D><source>u</source><wrap_t>CLAMP</wrap_t></sampler2D></newparam>",
        "<newparam sid='s'><sampler2D><instance_image "
        "url='#new'/><wrap_t>CLAMP</wrap_t></sampler2D>"
        "</newparam>"};
    for (size_t i = 0; i < 2; i++) {
        dio_map map =
            load_effect(f, parameters[i], "<blinn>" TEXTURE("diffuse", "s") "</blinn>").color_map;
        assert_int_equal(texel_at(f, map, 0.25f, 0), 0x000000FF);
        assert_true(map.sampler.wrap_u == DIO_WRAP_REPEAT && map.sampler.wrap_v == DIO_WRAP_CLAMP);
    }
    dio_map embedded = load_effect(f, "", "<phong>" TEXTURE("diffuse", "tga") "</phong>").color_map;
    assert_int_equal(texel_at(f, embedded, 0, 0), 0xC86432FF);
    assert_int_equal(f->notice_count, 0);
}

FILE_TEST(mayas_tiling_and_bumps) {
    dio_material_desc m = load_effect(
        f, "",
        "<phong><diffuse><texture texture='old'><extra><technique "
        "profile='MAYA'><repeatU>4</repeatU>"
        "<mirrorU>1</mirrorU></technique></extra></texture></diffuse></phong>"
        "<extra><technique profile='FCOLLADA'>" TEXTURE("bump", "old") "</technique></extra>");
    assert_true(m.color_map.scale.x == 4 && m.color_map.sampler.wrap_u == DIO_WRAP_MIRROR);
    assert_false(dio_is_null(m.normal_map.texture));
}

#define PAINT(id, color) MATERIAL(id, "", "<lambert>" COLOR("diffuse", color) "</lambert>")

FILE_TEST(each_instance_binds_its_own_materials) {
    dio_model_desc model =
        load_collada(f, QUAD PAINT("red", "1 0 0 1") PAINT("blue", "0 0 1 1"),
                     "<node><translate>5 0 0</translate>" BOUND(
                         "<instance_material symbol='coat' "
                         "target='#red'/>") "</node>" BOUND("<instance_material symbol='coat' "
                                                            "target='#blue'/>"));
    assert_near(material_of(f, drawn_at(model, 0)).color.r +
                    material_of(f, drawn_at(model, 1)).color.r,
                1, 0);
}

FILE_TEST(a_sheet_with_two_paints) {
    dio_model_desc model =
        load_collada(f,
                     GEOMETRY("g", CORNERS,
                              "<triangles material='red'>" VERTEX "<p>0 1 2 0 2 3</p></triangles>"
                              "<triangles material='blue'>" VERTEX "<p>2 1 0 3 2 0</p></triangles>")
                         PAINT("red", "1 0 0 1") PAINT("blue", "0 0 1 1"),
                     SHOWN);
    dio_material_desc front = material_of(f, drawn_at(model, 0)),
                      back = material_of(f, drawn_at(model, 1));
    assert_true(front.color.r == 1 && back.color.b == 1 && !front.double_sided &&
                !back.double_sided);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(colours_may_be_padded_or_parameters),
        WITH_FIXTURE(each_mode_of_transparency),
        WITH_FIXTURE(every_way_to_reach_an_image),
        WITH_FIXTURE(mayas_tiling_and_bumps),
        WITH_FIXTURE(each_instance_binds_its_own_materials),
        WITH_FIXTURE(a_sheet_with_two_paints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
