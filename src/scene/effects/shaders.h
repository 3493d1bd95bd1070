/* How shaders are stored: programs, which are code, and the sets of values that share them. */
#ifndef DIORAMA_SCENE_EFFECTS_SHADERS_H
#define DIORAMA_SCENE_EFFECTS_SHADERS_H

#include "packet/shader_code.h"
#include "scene/resources/resources.h"

typedef struct stored_program {
    shader_header *code;
    size_t size;
} stored_program;

typedef struct program_store {
    resource_pool pool;
    stored_program *items;
} program_store;

typedef struct shader_store {
    resource_pool pool;
    dio_packet_shader *items;
} shader_store;

bool programs_init(program_store *programs);
void programs_free(program_store *programs);
dio_section programs_write(dio_scene *scene, packet_writer *writer);

bool shaders_init(shader_store *shaders);
void shaders_free(shader_store *shaders);
void shader_release(dio_scene *scene, uint32_t index);
dio_section shaders_write(dio_scene *scene, packet_writer *writer);

/* That some shader of the scene has a number or a vector of this name. */
bool check_parameter_name(const subject *about, const char *name);

#endif
