/* Nothing else may go in this file: a program that defines these four links without it. */
#include <diorama/memory.h>

#include <stdlib.h>

void *dio_malloc(size_t size) {
    return malloc(size);
}

void *dio_calloc(size_t count, size_t size) {
    return calloc(count, size);
}

void *dio_realloc(void *block, size_t size) {
    return realloc(block, size);
}

void dio_free(void *block) {
    free(block);
}
