#include "files.h"

#include "support/console.h"

#include <errno.h>
#include <string.h>

bool path_join(char path[DIO_MAX_PATH], const char *folder, const char *name, const char *ending) {
    return snprintf(path, DIO_MAX_PATH, "%s/%s%s", folder, name, ending) < DIO_MAX_PATH ||
           fail("%s: the path is too long", folder);
}

FILE *file_create(const char *folder, const char *name, const char *ending) {
    char path[DIO_MAX_PATH];
    if (!path_join(path, folder, name, ending)) return NULL;
    FILE *file = fopen(path, "wb");
    if (!file) fail("%s: %s", path, strerror(errno));
    return file;
}

bool file_close(FILE *file) {
    if (!file) return false;
    bool written = !ferror(file);
    return (fclose(file) == 0 && written) || fail("Godot's scene: %s", strerror(errno));
}

void json_floats(json *out, const char *key, const float *values, size_t count) {
    json_open(out, key, '[');
    for (size_t i = 0; i < count; i++) json_number(out, NULL, values[i]);
    json_close(out, ']');
}
