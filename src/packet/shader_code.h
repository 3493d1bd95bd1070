/* Compiled shaders, as the compiler writes them and scenes and engines read them.
 *
 * A header, then a SPIR-V module for each stage that the source defines. A module trades values
 * with the engine through an array of 16-byte words, as shaders/interface/hooks.h lays out. */
#ifndef DIORAMA_PACKET_SHADER_CODE_H
#define DIORAMA_PACKET_SHADER_CODE_H

#include "base/hash.h"
#include "packet/checks.h"

#include <diorama/shader.h>

#define SHADER_MAGIC "DIOSHADR"

enum { SHADER_VERSION = 1, STAGE_COUNT = 4, PARAMETER_NAME_SIZE = DIO_MAX_PARAMETER_NAME + 1 };

/* In the order of dio_shader_stage's bits. */
enum { STAGE_VERTEX, STAGE_SURFACE, STAGE_LIGHT, STAGE_EFFECT };

/* What a source makes use of. */
enum { USES_TIME = 1, USES_DEPTHS = 2, USES_NORMALS = 4, USES_COLORS = 8 };

typedef struct shader_header {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* of all that follows it */
    uint32_t uses;
    float reach; /* negative if the source does not say */
    uint32_t value_count, texture_count;
    uint32_t word_counts[STAGE_COUNT];
    char values[DIO_MAX_SHADER_VALUES][PARAMETER_NAME_SIZE];
    char textures[DIO_MAX_SHADER_TEXTURES][PARAMETER_NAME_SIZE];
} shader_header;

static inline uint32_t shader_checksum(const void *code, size_t size) {
    size_t first = offsetof(shader_header, uses);
    return hash_bytes((const char *)code + first, size - first);
}

/* What stands for a name in dio_object_parameters. */
static inline uint32_t parameter_key(const char *name) {
    return hash_bytes(name, strlen(name)) | 1;
}

static inline uint32_t shader_stages(const shader_header *code) {
    uint32_t stages = 0;
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        stages |= (uint32_t)(code->word_counts[stage] > 0) << stage;
    return stages;
}

static inline const uint32_t *shader_module(const shader_header *code, int stage) {
    const uint32_t *words = (const uint32_t *)(code + 1);
    while (stage-- > 0) words += code->word_counts[stage];
    return words;
}

/* Checks the container, and not what its modules do. */
bool check_shader_code(const subject *about, dio_shader_code code);

#endif
