/* The files through which Godot gets its scene. A call that fails says why. */
#ifndef DIORAMA_BENCH_GODOT_FILES_H
#define DIORAMA_BENCH_GODOT_FILES_H

#include "support/json.h"

#include <diorama/assets.h>

bool path_join(char path[DIO_MAX_PATH], const char *folder, const char *name, const char *ending);

FILE *file_create(const char *folder, const char *name, const char *ending);

/* False if any write to it failed, or if it is null. */
bool file_close(FILE *file);

void json_floats(json *out, const char *key, const float *values, size_t count);

#endif
