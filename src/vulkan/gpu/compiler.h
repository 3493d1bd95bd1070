/* Turns shaders into pipelines, each for just the features in use, when they are first needed.
 *
 * That would stall a running program. So once it is seen to run, a fallback pipeline of every
 * shader is compiled in the background. It is slower, and serves while the exact one is compiled.
 */
#ifndef DIORAMA_VULKAN_GPU_COMPILER_H
#define DIORAMA_VULKAN_GPU_COMPILER_H

#include "base/array.h"
#include "base/parallel.h"
#include "vulkan/gpu/device.h"

#include <stdatomic.h>

typedef struct shader {
    const char *name; /* of its source file */
    const uint32_t *code;
    size_t size;
    uint32_t left_out;                   /* features that this build lacks */
    const struct shader *leaner;         /* another build, which lacks more */
    const struct shader *for_many_views; /* another, or null: see MANY_VIEWS in prelude.glsl */
    bool has_fallback;
} shader;

/* A compute shader, or a vertex and a fragment shader, and the FEATURE_ bits to compile for. */
typedef struct program {
    const shader *first;
    uint32_t features;
    const shader *fragment;
} program;

/* One of each shader, with no features. It ends with a null one. The build writes it. */
extern const program all_programs[];

typedef struct built_pipeline {
    program source;
    VkPipeline handle;
    VkResult result;
} built_pipeline;

typedef ARRAY(built_pipeline) pipeline_list;

/* Pipelines that a thread compiles in order. The list is not resized meanwhile. */
typedef struct background {
    const struct compiler *owner;
    pipeline_list list;
    bool fallback;
    background_task *thread;
    atomic_size_t done;
    atomic_bool cancelled;
} background;

typedef struct compiler {
    const device *gpu;
    VkPipelineLayout layout;
    pipeline_list built;
    pipeline_list wanted;    /* for compiler_build_wanted */
    pipeline_list postponed; /* until `exact` is free */
    background fallback, exact;
    bool allows_fallbacks;
} compiler;

void compiler_close(compiler *all);

/* Compiles one at once, on any thread. The pipeline is the caller's to destroy. */
VkResult compiler_create_pipeline(const compiler *all, program source, bool fallback,
                                  VkPipeline *out);

/* The program's pipeline or its fallback. If there is neither, it is null and the program is
 * wanted. False if memory ran out. */
bool compiler_find(compiler *all, program source, VkPipeline *out);

/* On every core. Those that fail are forgotten, to be tried again when they are next needed. */
bool compiler_build_wanted(compiler *all);

/* Call it for each frame of a running program. It starts the background's work and collects it. */
void compiler_tend(compiler *all);

#endif
