#include "modules/compiler.h"

#include "modules/module.h"

#include <pthread.h>
#include <shaderc/shaderc.h>

static shaderc_compile_options_t make_options(void) {
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    if (!options) return NULL;
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_3);
    shaderc_compile_options_set_forced_version_profile(options, 460, shaderc_profile_core);
    shaderc_compile_options_set_optimization_level(options, shaderc_optimization_level_performance);
    shaderc_compile_options_set_suppress_warnings(options);
    return options;
}

static bool tell(shaderc_compilation_result_t result, glsl_listener *listen, void *context) {
    if (!result) return listen(context, NULL, 0, NULL);
    return shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success
               ? listen(context,
                        shaderc_result_get_length(result) ? shaderc_result_get_bytes(result) : "",
                        shaderc_result_get_length(result), NULL)
               : listen(context, NULL, 0, shaderc_result_get_error_message(result));
}

/* glslang parses its built-in functions again whenever the last compiler has gone, so one stays. */
static shaderc_compiler_t compiler;

static void start(void) {
    compiler = shaderc_compiler_initialize();
}

static bool run(__typeof__(shaderc_compile_into_spv) *step, const char *text, glsl_listener *listen,
                void *context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    shaderc_compile_options_t options = make_options();
    shaderc_compilation_result_t result =
        compiler && options ? step(compiler, text, strlen(text), shaderc_compute_shader,
                                   SOURCE_NAME, "main", options)
                            : NULL;
    bool is_taken = tell(result, listen, context);
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    return is_taken;
}

static bool preprocess(const char *text, glsl_listener *listen, void *context) {
    return run(shaderc_compile_into_preprocessed_text, text, listen, context);
}

static bool compile(const char *text, glsl_listener *listen, void *context) {
    return run(shaderc_compile_into_spv, text, listen, context);
}

static const shaderc_calls calls = {preprocess, compile};

DEFINE_MODULE(COMPILER_NAME, calls)
