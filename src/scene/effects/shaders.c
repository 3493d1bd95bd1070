/* Checking, storing and sending shaders. */
#include "scene/state.h"

#include <diorama/memory.h>

#include <stdio.h>

enum { SHADER_TEXTURE_USES = DIO_TEXTURE_USE_CHANNELS | DIO_TEXTURE_USE_SIZE };

bool programs_init(program_store *programs) {
    return resource_pool_init(&programs->pool, "shader program", DIO_MAX_SHADER_PROGRAMS,
                              (pool_column)POOL_COLUMN(programs->items));
}

void programs_free(program_store *programs) {
    FOR_EACH_IN(index, &programs->pool.ids.taken) dio_free(programs->items[index].code);
    pool_free(&programs->pool.ids);
}

bool shaders_init(shader_store *shaders) {
    return resource_pool_init(&shaders->pool, "shader", DIO_MAX_SHADERS,
                              (pool_column)POOL_COLUMN(shaders->items));
}

void shaders_free(shader_store *shaders) {
    pool_free(&shaders->pool.ids);
}

static const shader_header *code_of(const dio_scene *scene, uint32_t shader) {
    return scene->programs.items[scene->shaders.items[shader].program].code;
}

/* Parameters of one kind. */
typedef struct parameter_list {
    const char (*names)[PARAMETER_NAME_SIZE];
    uint32_t count;
    const char *noun;
} parameter_list;

static parameter_list values_of(const shader_header *code) {
    return (parameter_list){code->values, code->value_count, "number or vector"};
}

static parameter_list textures_of(const shader_header *code) {
    return (parameter_list){code->textures, code->texture_count, "sampler2D"};
}

/* The count if it is absent. */
static uint32_t find_name(parameter_list list, const char *name) {
    uint32_t at = 0;
    while (at < list.count && strcmp(list.names[at], name) != 0) at++;
    return at;
}

static bool require_name(const subject *about, parameter_list list, const char *name,
                         uint32_t *at) {
    if (!CHECK_GIVEN(about, name, "the name")) return false;
    *at = find_name(list, name);
    if (*at < list.count) return true;
    char known[DIO_MAX_SHADER_VALUES * (PARAMETER_NAME_SIZE + 2)] = "none";
    for (size_t i = 0, used = 0; i < list.count; i++)
        used += (size_t)snprintf(known + used, sizeof known - used, "%s%s", i > 0 ? ", " : "",
                                 list.names[i]);
    return REFUSE(about, DIO_ERROR_ARGUMENT, "no %s is named \"%.*s\"; it has %s", list.noun,
                  quoted_length(name), name, known);
}

bool check_parameter_name(const subject *about, const char *name) {
    const program_store *programs = &about->scene->programs;
    if (!CHECK_GIVEN(about, name, "the name")) return false;
    FOR_EACH_IN(index, &programs->pool.ids.taken) {
        parameter_list list = values_of(programs->items[index].code);
        if (find_name(list, name) < list.count) return true;
    }
    return REFUSE(about, DIO_ERROR_ARGUMENT,
                  "no shader in the scene has a number or vector named \"%.*s\"",
                  quoted_length(name), name);
}

static bool copy_code(const subject *about, dio_shader_code code, stored_program *out) {
    if (!check_shader_code(about, code)) return false;
    *out = (stored_program){dio_malloc(code.size), code.size};
    if (!out->code) return REFUSE_MEMORY(about);
    memcpy(out->code, code.data, code.size);
    return true;
}

static void retain_textures(dio_scene *scene, const dio_packet_shader *shader) {
    for (size_t i = 0; i < DIO_MAX_SHADER_TEXTURES; i++)
        texture_retain(scene, shader->textures[i].index, SHADER_TEXTURE_USES);
}

static void release_textures(dio_scene *scene, const dio_packet_shader *shader) {
    for (size_t i = 0; i < DIO_MAX_SHADER_TEXTURES; i++)
        texture_release(scene, shader->textures[i].index);
}

/* It takes over a user of its program. */
static dio_shader add_shader(dio_scene *scene, dio_packet_shader shader) {
    shader.index = resource_take(&scene->shaders.pool);
    shader.generation = pool_generation(&scene->shaders.pool.ids, shader.index);
    scene->shaders.items[shader.index] = shader;
    retain_textures(scene, &shader);
    return (dio_shader){shader.index, shader.generation};
}

dio_shader dio_shader_create(dio_scene *scene, dio_shader_code code) {
    const subject *about = &(subject){scene, "shader"};
    stored_program copy;
    if (!scene || !check_room(about, &scene->programs.pool.ids, 1) ||
        !check_room(about, &scene->shaders.pool.ids, 1) || !copy_code(about, code, &copy))
        return (dio_shader){0};
    uint32_t program = resource_take(&scene->programs.pool);
    scene->programs.items[program] = copy;
    return add_shader(scene, (dio_packet_shader){.program = program});
}

dio_shader dio_shader_copy(dio_scene *scene, dio_shader shader) {
    if (!SCENE_HAS(scene, shaders.pool.ids, shader) ||
        !check_room(&(subject){scene, "shader"}, &scene->shaders.pool.ids, 1))
        return (dio_shader){0};
    resource_retain(&scene->programs.pool, scene->shaders.items[shader.index].program);
    return add_shader(scene, scene->shaders.items[shader.index]);
}

/* Moves a shader's values to the places that other code has for their names. */
static void rearrange(dio_scene *scene, dio_packet_shader *shader, const shader_header *from,
                      const shader_header *to) {
    dio_packet_shader moved = {shader->index, shader->program, shader->generation};
    for (uint32_t i = 0; i < to->value_count; i++) {
        uint32_t old = find_name(values_of(from), to->values[i]);
        if (old == from->value_count) continue;
        moved.values[i] = shader->values[old];
        moved.given |= (shader->given >> old & 1) << i;
    }
    for (uint32_t i = 0; i < to->texture_count; i++) {
        uint32_t old = find_name(textures_of(from), to->textures[i]);
        if (old == from->texture_count) continue;
        moved.textures[i] = shader->textures[old];
        moved.samplers[i] = shader->samplers[old];
    }
    retain_textures(scene, &moved);
    release_textures(scene, shader);
    *shader = moved;
    index_set_add(&scene->shaders.pool.ids.changed, moved.index);
}

bool dio_shader_update(dio_scene *scene, dio_shader shader, dio_shader_code code) {
    stored_program copy;
    if (!SCENE_HAS(scene, shaders.pool.ids, shader) ||
        !copy_code(&(subject){scene, "shader"}, code, &copy))
        return false;
    uint32_t program = scene->shaders.items[shader.index].program;
    stored_program *stored = &scene->programs.items[program];
    FOR_EACH_IN(index, &scene->shaders.pool.ids.taken) {
        dio_packet_shader *user = &scene->shaders.items[index];
        if (user->program == program) rearrange(scene, user, stored->code, copy.code);
    }
    dio_free(stored->code);
    *stored = copy;
    index_set_add(&scene->programs.pool.ids.changed, program);
    return true;
}

bool dio_shader_set(dio_scene *scene, dio_shader shader, const char *name, dio_vec4 value) {
    const subject *about = &(subject){scene, "shader"};
    uint32_t at;
    if (!SCENE_HAS(scene, shaders.pool.ids, shader) ||
        !require_name(about, values_of(code_of(scene, shader.index)), name, &at) ||
        !CHECK_FINITE(about, name, value))
        return false;
    scene->shaders.items[shader.index].values[at] = value;
    scene->shaders.items[shader.index].given |= 1u << at;
    index_set_add(&scene->shaders.pool.ids.changed, shader.index);
    return true;
}

bool dio_shader_set_texture(dio_scene *scene, dio_shader shader, const char *name,
                            dio_texture texture, dio_sampler sampler) {
    const subject *about = &(subject){scene, "shader"};
    uint32_t at;
    if (!SCENE_HAS(scene, shaders.pool.ids, shader) ||
        !require_name(about, textures_of(code_of(scene, shader.index)), name, &at) ||
        !CHECK_OPTIONAL_ID(about, &scene->textures.pool.ids, texture) ||
        !check_sampler(about, sampler))
        return false;
    dio_packet_shader *stored = &scene->shaders.items[shader.index];
    texture_retain(scene, texture.index, SHADER_TEXTURE_USES);
    texture_release(scene, stored->textures[at].index);
    stored->textures[at] = texture;
    stored->samplers[at] = sampler;
    index_set_add(&scene->shaders.pool.ids.changed, shader.index);
    return true;
}

bool dio_shader_get_info(dio_scene *scene, dio_shader shader, dio_shader_info *out) {
    const subject *about = &(subject){scene, "shader"};
    if (!SCENE_HAS(scene, shaders.pool.ids, shader) || !CHECK_GIVEN(about, out, "out"))
        return false;
    const shader_header *code = code_of(scene, shader.index);
    *out = (dio_shader_info){shader_stages(code), code->uses & USES_TIME, code->value_count,
                             code->texture_count};
    for (uint32_t i = 0; i < code->value_count; i++) out->values[i] = code->values[i];
    for (uint32_t i = 0; i < code->texture_count; i++) out->textures[i] = code->textures[i];
    return true;
}

void shader_release(dio_scene *scene, uint32_t index) {
    if (!resource_release(&scene->shaders.pool, index)) return;
    dio_packet_shader *shader = &scene->shaders.items[index];
    release_textures(scene, shader);
    if (resource_release(&scene->programs.pool, shader->program)) {
        pool_retire(&scene->programs.pool.ids, shader->program);
        dio_free(scene->programs.items[shader->program].code);
        scene->programs.items[shader->program] = (stored_program){0};
    }
    *shader = (dio_packet_shader){index};
}

bool dio_shader_destroy(dio_scene *scene, dio_shader shader) {
    if (!SCENE_HAS(scene, shaders.pool.ids, shader)) return false;
    pool_retire(&scene->shaders.pool.ids, shader.index);
    shader_release(scene, shader.index);
    return true;
}

static void write_program(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    stored_program program = scene->programs.items[index];
    *(dio_packet_program *)record = (dio_packet_program){
        index, (uint32_t)program.size, packet_append(writer, program.code, program.size)};
}

dio_section programs_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->programs.pool.ids, sizeof(dio_packet_program), write_program};
    return packet_write_pool(scene, writer, &section);
}

static void write_shader(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    (void)writer;
    *(dio_packet_shader *)record = scene->shaders.items[index];
}

dio_section shaders_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->shaders.pool.ids, sizeof(dio_packet_shader), write_shader};
    return packet_write_pool(scene, writer, &section);
}
