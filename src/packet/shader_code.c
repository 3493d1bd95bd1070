#include "packet/shader_code.h"

static bool is_sound(const shader_header *header, size_t size) {
    uint64_t expected = sizeof *header;
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        expected += (uint64_t)header->word_counts[stage] * sizeof(uint32_t);
    bool sound = expected == size && isfinite(header->reach) &&
                 header->value_count <= DIO_MAX_SHADER_VALUES &&
                 header->texture_count <= DIO_MAX_SHADER_TEXTURES;
    for (size_t i = 0; i < DIO_MAX_SHADER_VALUES; i++)
        sound &= header->values[i][DIO_MAX_PARAMETER_NAME] == 0;
    for (size_t i = 0; i < DIO_MAX_SHADER_TEXTURES; i++)
        sound &= header->textures[i][DIO_MAX_PARAMETER_NAME] == 0;
    return sound;
}

bool check_shader_code(const subject *about, dio_shader_code code) {
    shader_header header;
    if (!CHECK_GIVEN(about, code.data, "the code") ||
        !check_limit(about, "bytes", code.size, DIO_MAX_SHADER_SIZE))
        return false;
    if (code.size < sizeof header.magic ||
        !same_bytes(code.data, SHADER_MAGIC, sizeof header.magic))
        return REFUSE(about, DIO_ERROR_FORMAT,
                      "this is not compiled code: make that from GLSL with `diorama compile` or "
                      "dio_shader_compile");
    if (code.size < sizeof header) return REFUSE(about, DIO_ERROR_FORMAT, "the code is cut short");
    memcpy(&header, code.data, sizeof header);
    if (header.version != SHADER_VERSION)
        return REFUSE(about, DIO_ERROR_UNSUPPORTED,
                      "the code is of version %u, and this release reads %d: compile it again",
                      header.version, SHADER_VERSION);
    return (is_sound(&header, code.size) &&
            header.checksum == shader_checksum(code.data, code.size)) ||
           REFUSE(about, DIO_ERROR_FORMAT, "the code is damaged or cut short");
}
