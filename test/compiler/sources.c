/* Sources as people write them, what is said of faulty ones, and what a scene makes of the code. */
#include "scene/fixture.h"

#include <diorama/compiler.h>

#include <stdio.h>

#define PAINT "void surface(inout dio_surface s) { s.color.r = 1; }"

static dio_shader shader_from(dio_scene *scene, const char *source) {
    dio_error error = {0};
    dio_shader_code code = dio_shader_compile(source, "a.glsl", &error);
    assert_string_equal(error.message, "");
    dio_shader shader = dio_shader_create(scene, code);
    dio_shader_code_destroy(code);
    return shader;
}

TEST(a_fault_names_its_file_its_line_and_its_cause) {
    static const char *const cases[][3] = {
        {"\n\nvoid surface(inout dio_surface s) {\n  s.color = missing;\n}", "4", "missing"},
        {"/* two\nlines */\n#define A \\\n 1\nvoid surface(inout dio_surface s) { s.colour.r = A; "
         "}",
         "5", "colour"},
        {"\r\n\r\nvoid surface(inout dio_surface s) {\r\n  s.color.r = 1\r\n}\r\n", "5", "syntax"},
        {"uniform float a =\n 1;\nvoid surface(inout dio_surface s) {\n b = a; }", "4", "'b'"},
        {"\nvoid surface(dio_surface s) {}", "2", "inout dio_surface"},
        {"\nvec3 light(float x) { return vec3(x); }", "2", "light"},
        {"\nvoid surface(inout dio_surface s) {\n\n", "2", "brackets"},
        {"", "1", "no function called vertex"},
        {"\nvoid main() {}", "2", "define vertex"},
        {"void surface(inout dio_surface s) {\n discard; }", "2", "s.color.a"},
        {"void surface(inout dio_surface s) {\n s.color = gl_FragCoord; }", "2", "gl_FragCoord"},
        {"\nuniform mat4 model;\n" PAINT, "2", "mat4"},
        {"\nuniform float weights[4];\n" PAINT, "2", "array"},
        {"\nfloat x = float(1.5lf);\n" PAINT, "2", "single precision"},
        {"\nvec4 f(sampler2D m) { return texture(m, vec2(0)) + f(m); }\n" PAINT, "2",
         "never itself"},
        {"\nin vec3 normal;\n" PAINT, "2", "v.custom"},
        {"\n#pragma dio reach -1\n" PAINT, "2", "reach R"},
        {"\n#pragma dio range 1\n" PAINT, "2", "reach R"},
        {"\n#include \"/etc/passwd\"\n" PAINT, "2", "include"},
        {"\n#extension GL_EXT_shader_16bit_storage : enable\n" PAINT, "2", "extensions"},
        {"\nuniform float a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q;\n" PAINT, "2", "only 16"},
        {"\nuniform float a_name_of_just_thirty_two_letter;\n" PAINT, "2", "longer than 31"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        dio_error error;
        char start[32];
        assert_null(dio_shader_compile(cases[i][0], "c:/a.glsl", &error).data);
        snprintf(start, sizeof start, "c:/a.glsl:%s: ", cases[i][1]);
        assert_contains(error.message, start);
        assert_contains(error.message, cases[i][2]);
    }
}

SCENE_TEST(a_mark_a_version_and_macros_change_nothing) {
    dio_shader shader =
        shader_from(scene, "\xef\xbb\xbf#version 330 core\r\n// uniform float no; discard, "
                           "é\r\n#define KNOB(n) uniform highp float n\r\n"
                           "KNOB(gain) = max(1, 2), bias;\r\nuniform sampler2D map;\r\n#if "
                           "0\r\nvoid vertex(inout dio_vertex v) {}\r\n#endif\r\n"
                           "vec4 read(sampler2D from) { return texture(from, vec2(bias), 1) + "
                           "texelFetch(from, textureSize(from, 0), 0); }\r\n"
                           "void surface(inout dio_surface s) { vec3 light = vec3(gain); s.color = "
                           "read(map) * light.x; }");
    dio_shader_info info;
    assert_true(dio_shader_get_info(scene, shader, &info));
    assert_int_equal(info.stages, DIO_STAGE_SURFACE);
    assert_true(info.value_count == 2 && info.texture_count == 1 && !info.uses_time);
    assert_string_equal(info.values[1], "bias");
    assert_string_equal(info.textures[0], "map");
}

SCENE_TEST(bad_parameters_are_named_and_change_nothing) {
    dio_shader shader = shader_from(scene, "uniform float a, b, c, d, speed;\n" PAINT);
    dio_object object = OBJECT(cube);
    for (char name[] = "a"; name[0] <= 'd'; name[0]++)
        assert_true(dio_object_set_parameter(scene, object, name, (dio_vec4){1}));
    dio_scene_commit(scene, 0);
    assert_refusal(scene, dio_shader_set(scene, shader, "sped", (dio_vec4){1}), "speed");
    assert_refusal(scene, dio_shader_set(scene, shader, "speed", (dio_vec4){NAN}), "finite");
    assert_refusal(
        scene, dio_shader_set_texture(scene, shader, "speed", (dio_texture){0}, (dio_sampler){0}),
        "speed");
    assert_refusal(scene, dio_object_set_parameter(scene, object, "sped", (dio_vec4){1}), "sped");
    assert_refusal(scene, dio_object_set_parameter(scene, object, "speed", (dio_vec4){1}), "4");
    assert_refusal(scene, dio_shader_update(scene, shader, (dio_shader_code){PAINT, sizeof PAINT}),
                   "not compiled code");
}

SCENE_TEST(code_that_is_cut_or_damaged_is_refused) {
    dio_shader_code code = dio_shader_compile(PAINT, "a.glsl", NULL);
    assert_refusal(
        scene, !dio_is_null(dio_shader_create(scene, (dio_shader_code){code.data, code.size - 4})),
        "cut short");
    ((uint8_t *)code.data)[code.size - 9] ^= 1;
    assert_refusal(scene, !dio_is_null(dio_shader_create(scene, code)), "damaged");
    dio_shader_code_destroy(code);
}

/* Each term is a level of recursion, which the 8 MB of a usual stack would not hold. */
TEST(a_very_long_sum_compiles) {
    enum { TERMS = 30000 };
    static char source[2 * TERMS + 128];
    char *end = source + sprintf(source, "void surface(inout dio_surface s) { float x = s.uv.x; x");
    for (int i = 0; i < TERMS; i++) end += sprintf(end, "+x");
    sprintf(end, "; }");
    dio_shader_code code = dio_shader_compile(source, "sum.glsl", NULL);
    assert_non_null(code.data);
    dio_shader_code_destroy(code);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_names_its_file_its_line_and_its_cause),
        cmocka_unit_test(a_mark_a_version_and_macros_change_nothing),
        cmocka_unit_test(bad_parameters_are_named_and_change_nothing),
        cmocka_unit_test(a_very_long_sum_compiles),
        cmocka_unit_test(code_that_is_cut_or_damaged_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
