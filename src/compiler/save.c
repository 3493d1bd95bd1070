/* Writes compiled code to a file, as it is or as a C header. */
#include "system/save.h"
#include "base/array.h"
#include "base/error.h"

#include <diorama/compiler.h>
#include <diorama/memory.h>

#include <errno.h>
#include <stdio.h>

enum { NAME_SIZE = 256, BYTES_A_LINE = 24 };

static void name_after(const char *path, char out[NAME_SIZE]) {
    const char *file = path + path_folder_length(path);
    snprintf(out, NAME_SIZE, "%s%.*s", strspn(file, "0123456789.") ? "shader_" : "",
             (int)(strlen(file) - strlen(".h")), file);
    while (*(out += strspn(out, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")))
        *out = '_';
}

/* Null if memory ran out. */
static char *write_header(dio_shader_code code, const char *path) {
    char name[NAME_SIZE], *text = dio_malloc(code.size * sizeof "255,\n" + 8 * sizeof name),
                          *end = text;
    if (!text) return NULL;
    name_after(path, name);
    end += sprintf(
        end,
        "#pragma once\n#include <diorama/shader.h>\n\nstatic const unsigned char %s_bytes[] = {",
        name);
    for (size_t i = 0; i < code.size; i++)
        end += sprintf(end, "%s%d,", i % BYTES_A_LINE ? "" : "\n", ((const uint8_t *)code.data)[i]);
    sprintf(end, "};\nstatic const dio_shader_code %s = {%s_bytes, sizeof %s_bytes};\n", name, name,
            name);
    return text;
}

bool dio_shader_code_save(dio_shader_code code, const char *path, dio_error *error) {
    if (!code.data || !path)
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "saving a shader: the code or the path is null");
    const char *extension = strrchr(path, '.');
    char *header = NULL;
    if (extension && strcmp(extension, ".h") == 0) {
        if (!(header = write_header(code, path))) return error_no_memory(error);
        code = (dio_shader_code){header, strlen(header)};
    }
    save_target target;
    bool is_saved =
        (save_find_target(path, &target) && save_write(&target, code.data, code.size)) ||
        error_set(error, DIO_ERROR_FILE, "%s: %s", path, strerror(errno));
    dio_free(header);
    return is_saved;
}
