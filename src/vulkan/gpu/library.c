#include "vulkan/gpu/library.h"

#include <diorama/memory.h>

static uint64_t mixed_in(uint64_t hash, uint64_t value) {
    return (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15) + 1;
}

static void add_program(shader_library *library, library_program program, void *place) {
    program.code = memcpy(place, program.code, program.size);
    library->programs[library->count++] = program;
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        size_t size = program.code->word_counts[stage] * sizeof(uint32_t);
        uint64_t own =
            (uint64_t)program.tag << 32 | hash_bytes(shader_module(program.code, stage), size);
        if (size > 0) library->stage_hashes[stage] = mixed_in(library->stage_hashes[stage], own);
    }
}

shader_library *library_create(const library_program *programs, size_t count) {
    size_t size = sizeof(shader_library) + count * sizeof *programs;
    for (size_t i = 0; i < count; i++) size += programs[i].size;
    shader_library *library = dio_calloc(1, size);
    if (!library) return NULL;
    char *next = (char *)(library->programs + count);
    for (size_t i = 0; i < count; next += programs[i++].size)
        if (programs[i].code) add_program(library, programs[i], next);
    return library_retain(library);
}

shader_library *library_retain(shader_library *library) {
    if (library) library->users++;
    return library;
}

void library_release(shader_library *library) {
    if (library && --library->users == 0) dio_free(library);
}

uint64_t library_hash(const shader_library *library, uint32_t stages) {
    uint64_t hash = 0;
    for (int stage = 0; library && stage < STAGE_COUNT; stage++)
        if (stages >> stage & 1 && library->stage_hashes[stage])
            hash = mixed_in(hash, library->stage_hashes[stage]);
    return hash;
}
