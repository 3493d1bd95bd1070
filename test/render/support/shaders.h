/* Users' shaders from source. Each new program recompiles pipelines, so tests share one. */
#ifndef DIORAMA_TEST_SHADERS_H
#define DIORAMA_TEST_SHADERS_H

#include "picture.h"
#include "props.h"

#include <diorama/compiler.h>

#define GLSL(...) #__VA_ARGS__

static inline dio_shader_code compiled(rig *r, const char *source) {
    dio_error error = {0};
    dio_shader_code code = dio_shader_compile(source, "test.glsl", &error);
    assert_string_equal(error.message, "");
    dio_shader_code kept = {memcpy(rig_allocate(r, code.size, 1), code.data, code.size), code.size};
    dio_shader_code_destroy(code);
    return kept;
}

static inline dio_shader add_shader(rig *r, const char *source) {
    return dio_shader_create(r->scene, compiled(r, source));
}

static inline dio_shader with_value(rig *r, dio_shader shader, const char *name, dio_vec4 value) {
    assert_true(dio_shader_set(r->scene, shader, name, value));
    return shader;
}

static inline dio_material unlit_with(rig *r, dio_shader shader) {
    return dio_material_create(r->scene, &(dio_material_desc){.unlit = true, .shader = shader});
}

#endif
