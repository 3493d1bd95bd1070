/* Reading SPIR-V's instructions, as far as linking and specializing need. */
#ifndef DIORAMA_VULKAN_GPU_SPIRV_H
#define DIORAMA_VULKAN_GPU_SPIRV_H

#include "base/array.h"

#include <spirv/unified1/spirv.h>
#include <stdint.h>

enum { SPIRV_HEADER_WORDS = 5, SPIRV_BOUND_WORD = 3 };

/* An entry point lists every global variable, after its model, its function and the name "main". */
enum { SPIRV_FIRST_INTERFACE_WORD = 5 };

typedef ARRAY(uint32_t) word_array;

typedef struct spirv_module {
    const uint32_t *words;
    size_t count;
} spirv_module;

static inline SpvOp spirv_opcode(const uint32_t *instruction) {
    return (SpvOp)(*instruction & SpvOpCodeMask);
}

static inline uint32_t spirv_length(const uint32_t *instruction) {
    return *instruction >> SpvWordCountShift;
}

#define FOR_EACH_INSTRUCTION(at, module)                                                           \
    for (const uint32_t *(at) = (module).words + SPIRV_HEADER_WORDS;                               \
         (at) < (module).words + (module).count; (at) += spirv_length(at))

/* Whether it has a header and whole instructions, whose ids are all below its bound. */
bool spirv_is_well_formed(spirv_module module);

/* For the instructions that GLSL's functions and textures compile to. */
bool spirv_is_id(SpvOp opcode, uint32_t word);

/* The parts of a module, in the order that they must come. */
typedef enum spirv_section {
    SPIRV_CAPABILITIES,
    SPIRV_EXTENSIONS,
    SPIRV_IMPORTS,
    SPIRV_MEMORY_MODEL,
    SPIRV_ENTRY_POINT,
    SPIRV_EXECUTION_MODES,
    SPIRV_DEBUG,
    SPIRV_DECORATIONS,
    SPIRV_DECLARATIONS,
    SPIRV_FUNCTIONS,
    SPIRV_SECTIONS
} spirv_section;

/* `before` is that of the instruction before. */
spirv_section spirv_section_of(SpvOp opcode, spirv_section before);

/* A module may declare such a type only once. */
bool spirv_is_unique_type(SpvOp opcode);

#endif
