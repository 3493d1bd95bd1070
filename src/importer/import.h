/* What every part of the importer uses. The process reads one file and ends, so nothing is freed,
 * and a failure is reported on the spot. */
#ifndef DIORAMA_IMPORTER_IMPORT_H
#define DIORAMA_IMPORTER_IMPORT_H

#include "assets/gltf/draft.h"

typedef struct import {
    draft *draft;
    double metres;              /* in one of the file's units */
    ARRAY(struct node *) nodes; /* each after its parent */
    json plain_materials[2];    /* without and with vertex colours, once they are made */
    ARRAY(json) pictures;       /* the paths of all that the file names, used or not */
    dio_error left_out;         /* its message is a list */
} import;

/* These send the library an error, and end the process. */
_Noreturn void import_fail(dio_status code, const char *format, ...) DIO_PRINTF(2, 3);
_Noreturn void import_fail_for_memory(void);
#define REFUSE(...) import_fail(DIO_ERROR_FORMAT, __VA_ARGS__)

/* Has the library tell its caller that such things, in the plural, are left out. */
void import_leave_out(import *im, const char *things);

void import_name_picture(import *im, const char *path);

/* Zeroed memory. */
void *import_take(size_t count, size_t item_size);
#define NEW(type, count) ((type *)import_take(count, sizeof(type)))
#define PUSH(array, value) (ARRAY_PUSH(array, value) ? (void)0 : import_fail_for_memory())

/* With a zero byte at the end. */
char *import_copy_text(const void *text, size_t length);

/* An ARRAY(json) as a JSON array. */
#define LIST(im, array) draft_group((im)->draft, JSON_ARRAY, (array).count, (array).items)

/* From the name of the program that wrote a file. Zero unless that is Blender. */
double import_blender_version(const char *program);

static inline bool same_text(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

#endif
