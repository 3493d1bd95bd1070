/* Nothing else may go in this file: a program that defines these four links without it. A DLL's own
 * calls are bound as it is built, so these pass them on to the program's, which memory.h exports.
 */
#include <diorama/memory.h>

#include <stdlib.h>
#include <windows.h>

static struct allocator {
    void *(*take)(size_t);
    void *(*take_zeroed)(size_t, size_t);
    void *(*resize)(void *, size_t);
    void (*release)(void *);
} chosen = {malloc, calloc, realloc, free};

#define OF_THE_PROGRAM(name)                                                                       \
    (__typeof__(&(name)))(void (*)(void))GetProcAddress(GetModuleHandleW(NULL), #name)

__attribute__((constructor)) static void choose_allocator(void) {
    struct allocator its = {OF_THE_PROGRAM(dio_malloc), OF_THE_PROGRAM(dio_calloc),
                            OF_THE_PROGRAM(dio_realloc), OF_THE_PROGRAM(dio_free)};
    if (its.take && its.take_zeroed && its.resize && its.release && its.take != dio_malloc)
        chosen = its;
}

void *dio_malloc(size_t size) {
    return chosen.take(size);
}

void *dio_calloc(size_t count, size_t size) {
    return chosen.take_zeroed(count, size);
}

void *dio_realloc(void *block, size_t size) {
    return chosen.resize(block, size);
}

void dio_free(void *block) {
    chosen.release(block);
}
