/* Users' shader programs, and the sets of values for them. */
#include "vulkan/gpu/spirv.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

_Static_assert(SHADER_VERTEX == DIO_STAGE_VERTEX && SHADER_SURFACE == DIO_STAGE_SURFACE &&
                   SHADER_LIGHT == DIO_STAGE_LIGHT &&
                   offsetof(gpu_shader, textures) == SHADER_TEXTURES * sizeof(uvec4) &&
                   offsetof(gpu_shader, given) == SHADER_GIVEN * sizeof(uvec4) &&
                   offsetof(gpu_override, parameter_keys) == OVERRIDE_PARAMETERS_AT,
               "as compiled shaders expect");

static uint32_t program_tag(uint32_t index, const shader_header *code) {
    size_t names = offsetof(shader_header, values);
    return index + (DIO_MAX_SHADER_PROGRAMS * 2) *
                       hash_bytes((const char *)code + names, sizeof *code - names);
}

static bool take_program(store *scene, const dio_packet *packet, const dio_packet_program *change) {
    if (!ARRAY_EXTEND(&scene->programs, change->index + 1))
        return device_out_of_memory(store_gpu(scene));
    library_program *stored = &scene->programs.items[change->index];
    dio_free(stored->code);
    *stored = (library_program){0};
    if (change->size == 0) return true;
    const shader_header *code = dio_packet_at(packet, change->code);
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        if (code->word_counts[stage] > 0 &&
            !spirv_is_well_formed(
                (spirv_module){shader_module(code, stage), code->word_counts[stage]}))
            return dio_engine_fail(store_gpu(scene)->engine, DIO_ERROR_FORMAT,
                                   "shader program %u: its code is damaged", change->index);
    shader_header *copy = dio_malloc(change->size);
    if (!copy) return device_out_of_memory(store_gpu(scene));
    *stored = (library_program){memcpy(copy, code, change->size), change->size,
                                program_tag(change->index, code)};
    return true;
}

static bool take_programs(store *scene, const dio_packet *packet) {
    const dio_packet_program *changes = dio_packet_at(packet, packet->programs.offset);
    for (size_t i = 0; i < packet->programs.count; i++)
        if (!take_program(scene, packet, &changes[i])) return false;
    scene->has_moving_shaders = false;
    for (size_t i = 0; i < scene->programs.count; i++)
        scene->has_moving_shaders |=
            scene->programs.items[i].code && scene->programs.items[i].code->uses & USES_TIME;
    library_release(scene->library);
    scene->library = library_create(scene->programs.items, scene->programs.count);
    return scene->library || device_out_of_memory(store_gpu(scene));
}

static gpu_shader shader_record(const store *scene, const dio_packet_shader *own) {
    if (own->program == 0) return (gpu_shader){0};
    const library_program *source = &scene->programs.items[own->program];
    gpu_shader record = {.given = own->given,
                         .tag = source->tag,
                         .flags = shader_stages(source->code) |
                                  flag_if(source->code->uses & USES_TIME, SHADER_MOVES),
                         .reach = source->code->reach,
                         .version = scene->version};
    memcpy(record.values, own->values, sizeof record.values);
    for (size_t i = 0; i < DIO_MAX_SHADER_TEXTURES; i++)
        record.textures[i] =
            image_number(own->textures[i].index, false) | sampler_number(own->samplers[i]) << 24;
    return record;
}

static void write_shaders(const void *context, size_t first, size_t count, void *records,
                          uint32_t *indices) {
    const store_changes *job = context;
    for (size_t i = 0; i < count; i++) {
        const dio_packet_shader *own = (const dio_packet_shader *)job->changes + first + i;
        ((gpu_shader *)records)[i] = shader_record(job->scene, own);
        indices[i] = own->index;
    }
}

static bool prepare_shader(store *scene, const dio_packet_shader *own) {
    uint32_t stages = own->program ? shader_stages(scene->programs.items[own->program].code) : 0;
    for (size_t i = 0; i < DIO_MAX_SHADER_TEXTURES; i++)
        if (!store_sampler(scene, own->samplers[i])) return false;
    return store_set_features(
        scene, TABLE_SHADERS, own->index,
        flag_if(stages & DIO_STAGE_VERTEX, FEATURE_VERTEX_SHADERS) |
            flag_if(stages & (DIO_STAGE_SURFACE | DIO_STAGE_LIGHT), FEATURE_SURFACE_SHADERS) |
            flag_if(stages & DIO_STAGE_EFFECT, FEATURE_EFFECT_SHADERS));
}

static bool remember_shaders(store *scene, const dio_packet_shader *changes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t known = scene->user_shaders.count;
        if (!ARRAY_EXTEND(&scene->user_shaders, changes[i].index + 1))
            return device_out_of_memory(store_gpu(scene));
        for (; known < changes[i].index; known++)
            scene->user_shaders.items[known].index = (uint32_t)known;
        scene->user_shaders.items[changes[i].index] = changes[i];
    }
    return true;
}

/* Records hold facts of their programs, so all are written again when any of those changes. */
bool store_shaders(store *scene, const dio_packet *packet) {
    const dio_packet_shader *changes = dio_packet_at(packet, packet->shaders.offset);
    size_t count = packet->shaders.count;
    if (!remember_shaders(scene, changes, count)) return false;
    if (packet->programs.count > 0) {
        if (!take_programs(scene, packet)) return false;
        changes = scene->user_shaders.items, count = scene->user_shaders.count;
    }
    for (size_t i = 0; i < count; i++)
        if (!prepare_shader(scene, &changes[i])) return false;
    return table_update(&scene->tables[TABLE_SHADERS], scene->shaders, scene->user_shaders.count,
                        count, write_shaders, &(store_changes){scene, changes});
}

const shader_header *store_shader_code(const store *scene, dio_shader id) {
    if (id.index >= scene->user_shaders.count) return NULL;
    const dio_packet_shader *found = &scene->user_shaders.items[id.index];
    return found->program && found->generation == id.generation
               ? scene->programs.items[found->program].code
               : NULL;
}

void store_forget_shaders(store *scene) {
    for (size_t i = 0; i < scene->programs.count; i++) dio_free(scene->programs.items[i].code);
    dio_free(scene->programs.items);
    dio_free(scene->user_shaders.items);
    memset(&scene->programs, 0, sizeof scene->programs);
    memset(&scene->user_shaders, 0, sizeof scene->user_shaders);
    library_release(scene->library);
    scene->library = NULL;
    scene->has_moving_shaders = false;
}
