/* Preprocesses a source, translates it, and compiles it once for each stage that it defines. */
#include "modules/compiler.h"
#include "base/companion.h"
#include "base/error.h"
#include "base/read_file.h"
#include "compiler/translate.h"
#include "system/embed.h"
#include "system/path.h"
#include "system/threads.h"

#include <diorama/compiler.h>
#include <diorama/memory.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* What surrounds a user's source. */
EMBED(glsl_before, FILE_AT(HOOKS_FILE) FILE_AT(GLSL_FOLDER "/prelude.glsl"));
EMBED(glsl_after, FILE_AT(GLSL_FOLDER "/stages.glsl"));

typedef struct compilation {
    const char *name;
    dio_error *error;
    const shaderc_calls *shaderc;
    translation source;
    ARRAY(char) code;
} compilation;

/* A missing semicolon at the end fails past it. */
static void report(const compilation *self, const char *messages) {
    char *cause = (char *)messages;
    unsigned long line = 1;
    if (strncmp(messages, SOURCE_NAME ":", strlen(SOURCE_NAME ":")) == 0)
        line = MAX(strtoul(messages + strlen(SOURCE_NAME ":"), &cause, 10), 1);
    cause += strspn(cause, ": ");
    if (strncmp(cause, "error: ", strlen("error: ")) == 0) cause += strlen("error: ");
    if (strncmp(cause, "'' :", strlen("'' :")) == 0) cause += strspn(cause, "': ");
    if (self->source.last_line > 0) line = MIN(line, self->source.last_line);
    error_set(self->error, DIO_ERROR_FORMAT, "%s:%lu: %.*s", self->name, line,
              (int)strcspn(cause, "\n"), cause);
}

/* Adds what shaderc made to the code. */
static bool take_result(void *context, const char *made, size_t size, const char *messages) {
    compilation *self = context;
    size_t start = self->code.count;
    if (messages) return report(self, messages), false;
    if (!made || !ARRAY_EXTEND(&self->code, start + size)) return error_no_memory(self->error);
    if (self->code.items) memcpy(self->code.items + start, made, size);
    return true;
}

typedef struct step_call {
    glsl_step *step;
    const char *text;
    compilation *self;
    bool succeeded;
} step_call;

static void call_step(void *context) {
    step_call *call = context;
    call->succeeded = call->step(call->text, take_result, call->self);
}

/* glslang recurses for each term of a sum, and a host's stack may be as small as 1 MB. */
static bool run_step(compilation *self, glsl_step *step, const char *text) {
    enum { LEAST_STACK = 8 << 20, STACK_FOR_EACH_BYTE = 512 };
    step_call call = {step, text, self};
    return call_with_stack(LEAST_STACK + STACK_FOR_EACH_BYTE * strlen(text), call_step, &call)
               ? call.succeeded
               : error_no_memory(self->error);
}

static bool preprocess_and_translate(compilation *self, const char *source) {
    if (strncmp(source, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        source += strlen(BYTE_ORDER_MARK);
    if (!run_step(self, self->shaderc->preprocess, source)) return false;
    if (!ARRAY_PUSH(&self->code, 0)) return error_no_memory(self->error);
    bool is_translated = translate(self->code.items, self->name, &self->source, self->error);
    self->code.count = 0;
    return is_translated;
}

/* A fault in calling the stage's function is put on that function's line. */
static int write_stage(const translation *source, int stage, char *out, size_t size) {
    return snprintf(
        out, size,
        "#version 460\n"
        "#extension GL_EXT_buffer_reference_uvec2 : require\n"
        "#extension GL_EXT_buffer_reference : require\n"
        "#extension GL_EXT_control_flow_attributes : require\n"
        "#extension GL_EXT_nonuniform_qualifier : require\n"
        "#define DIO_STAGE %d\n#define DIO_SITES %u\n%s#line 1\n%s"
        "#line %u\n%s\n%s",
        stage, source->site_count, glsl_before, source->text.items, source->stage_lines[stage],
        stage == STAGE_LIGHT ? "vec3 dio_try(dio_surface s, dio_light l) { return light(s, l); }"
                             : "",
        glsl_after);
}

static bool compile_stage(compilation *self, int stage) {
    size_t length = (size_t)write_stage(&self->source, stage, NULL, 0), start = self->code.count;
    char *text = dio_malloc(length + 1);
    if (!text) return error_no_memory(self->error);
    write_stage(&self->source, stage, text, length + 1);
    bool is_compiled = run_step(self, self->shaderc->compile, text);
    self->source.header.word_counts[stage] =
        (uint32_t)((self->code.count - start) / sizeof(uint32_t));
    dio_free(text);
    return is_compiled;
}

static bool compile(compilation *self, const char *source) {
    if (!preprocess_and_translate(self, source)) return false;
    shader_header *header = &self->source.header;
    if (!ARRAY_EXTEND(&self->code, sizeof *header)) return error_no_memory(self->error);
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        if (self->source.stages >> stage & 1 && !compile_stage(self, stage)) return false;
    if (self->code.count > DIO_MAX_SHADER_SIZE)
        return error_set(self->error, DIO_ERROR_LIMIT, "%s:1: it compiles to more than %u bytes",
                         self->name, DIO_MAX_SHADER_SIZE);
    memcpy(header->magic, SHADER_MAGIC, sizeof header->magic);
    header = memcpy(self->code.items, header, sizeof *header);
    header->checksum = shader_checksum(header, self->code.count);
    return true;
}

static bool check_size(const char *name, uint64_t size, dio_error *error) {
    return size <= DIO_MAX_SHADER_SOURCE ||
           error_set(error, DIO_ERROR_LIMIT, "%s: a shader's source can have only %u bytes", name,
                     DIO_MAX_SHADER_SOURCE);
}

dio_shader_code dio_shader_compile(const char *source, const char *name, dio_error *error) {
    if (!name) name = "shader";
    if (!source)
        return error_set(error, DIO_ERROR_ARGUMENT, "%s: the source is null", name),
               (dio_shader_code){0};
    if (!check_size(name, strlen(source), error)) return (dio_shader_code){0};
    static const companion module = {COMPILER_NAME, "the shader compiler", "DIORAMA_COMPILER"};
    compilation self = {name, error, companion_load_module(&module, error)};
    bool is_compiled = self.shaderc && compile(&self, source);
    dio_free(self.source.text.items);
    if (is_compiled) return (dio_shader_code){self.code.items, self.code.count};
    dio_free(self.code.items);
    return (dio_shader_code){0};
}

static bool read_source(const char *path, char **out, dio_error *error) {
    path_status status;
    size_t size;
    if (!path) return error_set(error, DIO_ERROR_ARGUMENT, "shader: the path is null");
    if (!path_examine(path, &status))
        return error_set(error, DIO_ERROR_FILE, "%s: %s", path, strerror(errno));
    if (!status.is_regular) return error_set(error, DIO_ERROR_FILE, "%s: not a regular file", path);
    if (!check_size(path, status.size, error)) return false;
    if (!(*out = dio_calloc(1, status.size + 1))) return error_no_memory(error);
    if (!read_file_start(path, PATH_ANY, (uint8_t *)*out, status.size, &size))
        return error_set(error, DIO_ERROR_FILE, "%s: %s", path, strerror(errno));
    return strlen(*out) == size ||
           error_set(error, DIO_ERROR_FORMAT, "%s:1: this is not GLSL saved as UTF-8", path);
}

dio_shader_code dio_shader_compile_file(const char *path, dio_error *error) {
    char *source = NULL;
    dio_shader_code code = read_source(path, &source, error)
                               ? dio_shader_compile(source, path, error)
                               : (dio_shader_code){0};
    dio_free(source);
    return code;
}

void dio_shader_code_destroy(dio_shader_code code) {
    dio_free((void *)code.data);
}
