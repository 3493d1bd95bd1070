/* Turns shaders into pipelines, each for just the features and the users' shaders in use, when they
 * are first needed. Those that a running view can do without are compiled in the background. */
#ifndef DIORAMA_VULKAN_GPU_COMPILER_H
#define DIORAMA_VULKAN_GPU_COMPILER_H

#include "base/array.h"
#include "base/parallel.h"
#include "vulkan/gpu/library.h"
#include "vulkan/gpu/pipeline_cache.h"
#include "vulkan/gpu/spirv.h"
#include "vulkan/shaders/interface/features.h"

#include <stdatomic.h>

typedef struct shader {
    const char *name;                    /* of its source file */
    const char *code, *code_end;         /* SPIR-V, compressed with Zstandard */
    size_t size;                         /* before that */
    const struct shader *for_many_views; /* another, or null: see MANY_VIEWS in prelude.glsl */
} shader;

/* A compute shader, or a vertex and a fragment shader, and what to compile it for. */
typedef struct program {
    const shader *first;
    feature_set features;
    const shader *fragment;
    shader_library *library; /* the users' shaders, as far as the features call for them */
} program;

/* One of each shader, with no features. It ends with a null one. The build writes it. */
extern const program all_programs[];

typedef struct built_pipeline {
    program source; /* it is a user of the library until it has been compiled */
    uint32_t linked_stages;
    uint64_t linked_hash;
    uint64_t last_serial; /* of a submission that used it */
    VkPipeline handle;
    VkResult result;
} built_pipeline;

typedef ARRAY(built_pipeline) pipeline_list;

enum { BACKGROUND_THREADS = 16, BACKGROUND_BATCHES = 4 };

/* Pipelines that threads are compiling. The list is not resized meanwhile. */
typedef struct background {
    struct compiler *owner;
    pipeline_list list;
    background_task *threads[BACKGROUND_THREADS];
    atomic_size_t taken, done;
    atomic_bool is_over;
} background;

typedef struct called_stages {
    const shader *caller;
    uint32_t stages;
} called_stages;

typedef struct compiler {
    const device *gpu;
    VkPipelineLayout layout;
    pipeline_cache cache;
    pipeline_list built;
    pipeline_list wanted; /* for compiler_build_wanted or compiler_defer_wanted */
    background deferred[BACKGROUND_BATCHES];
    ARRAY(called_stages) callers; /* as far as they have been looked into */
} compiler;

/* It waits only for the pipelines that are in the driver's hands. */
void compiler_close(compiler *all);

/* The SPIR-V that a driver gets for one of a program's shaders. The caller frees `out`, even if
 * memory ran out. */
bool compiler_prepare_code(const shader *build, program source, word_array *out);

/* Compiles one at once, on any thread. The pipeline is the caller's to destroy. */
VkResult compiler_create_pipeline(const compiler *all, program source, VkPipeline *out);

/* The program's pipeline, for this submission. If there is none, it is null and the program is
 * wanted. False if memory ran out. */
bool compiler_find(compiler *all, program source, uint64_t serial, VkPipeline *out);

/* On every core. Those that fail are forgotten, to be tried again when they are next needed. */
bool compiler_build_wanted(compiler *all);

/* Starts on those that the background does not have yet, if it has room for another batch. */
void compiler_defer_wanted(compiler *all);

/* Takes in the background's work if it is over, and reports any failure. */
bool compiler_collect(compiler *all);

/* Of the pipelines in the background. Until all are collected, `done` is less than `total`. */
typedef struct compiler_backlog {
    size_t done, total;
} compiler_backlog;

compiler_backlog compiler_get_backlog(const compiler *all);

static inline bool compiler_is_busy(const compiler *all) {
    return compiler_get_backlog(all).total > 0;
}

/* Frees the pipelines of other users' shaders than these that no submission since `serial` used. */
void compiler_drop_outdated(compiler *all, const shader_library *library, uint64_t serial);

#endif
