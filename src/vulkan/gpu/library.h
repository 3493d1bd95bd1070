/* A scene's shader programs at one moment. It never changes, so threads may compile from it while
 * the scene goes on. Only the engine's own thread counts its users. */
#ifndef DIORAMA_VULKAN_GPU_LIBRARY_H
#define DIORAMA_VULKAN_GPU_LIBRARY_H

#include "packet/shader_code.h"

typedef struct library_program {
    shader_header *code; /* null where there is none */
    size_t size;
    /* Shaders' records name it by this. It differs for code whose parameters lie otherwise, so that
     * a pipeline from before an update never misreads them. */
    uint32_t tag;
} library_program;

typedef struct shader_library {
    uint32_t users;
    uint64_t stage_hashes[STAGE_COUNT]; /* zero where no program has the stage */
    size_t count;
    library_program programs[];
} shader_library;

/* It copies the programs that have code. Null when memory runs out. */
shader_library *library_create(const library_program *programs, size_t count);

/* Both allow null, which is a library with no programs. */
shader_library *library_retain(shader_library *library);
void library_release(shader_library *library);

/* Of what these dio_shader_stage bits would link in. Zero if that is nothing. */
uint64_t library_hash(const shader_library *library, uint32_t stages);

#endif
