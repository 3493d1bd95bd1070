/* The one descriptor set and layout that all shaders share, and running programs with them. */
#ifndef DIORAMA_VULKAN_GPU_PIPELINES_H
#define DIORAMA_VULKAN_GPU_PIPELINES_H

#include "vulkan/gpu/compiler.h"
#include "vulkan/gpu/queue.h"

typedef struct pipelines {
    queue *work;
    VkDescriptorSetLayout set_layouts[2];
    VkDescriptorPool pool;
    VkDescriptorSet sets[2];
    uint64_t sets_bound_in; /* the last submission in which they were bound for compute */
    buffer uniforms;        /* the gpu_frame that shaders see */
    buffer view_records;    /* of the cameras that are drawn at once, then of the shadow maps */
    uint32_t view_capacity; /* for each of the two */
    compiler compiled;
    bool prewarming; /* binding only notes what is wanted */
} pipelines;

bool pipelines_open(pipelines *all, queue *work, const char *cache_folder);
void pipelines_close(pipelines *all);

/* Makes room for the records of a batch's views. */
bool pipelines_expect_batches(pipelines *all);

/* Binds the program, and pushes `size` bytes of arguments for it. */
bool pipelines_bind(pipelines *all, program source, const void *arguments, uint32_t size);

/* Between these, binding fails quietly and notes what it lacks as wanted. What is recorded
 * meanwhile goes nowhere. */
bool pipelines_start_prewarming(pipelines *all);
void pipelines_end_prewarming(pipelines *all);

/* Run the bound compute program. Above 32 groups there may be more than were asked for, which must
 * do nothing. See group_index in the shaders. */
void pipelines_dispatch(pipelines *all, size_t groups);
void pipelines_dispatch_rows(pipelines *all, uint32_t columns, uint32_t rows);

/* How many rows this many groups are dispatched in. */
uint32_t dispatch_row_count(size_t groups);

/* The size of a lone view's dispatch's third axis. */
uint32_t pipelines_layers(const pipelines *all);

/* The descriptor must not be in use by submitted work. */
void pipelines_set_image(pipelines *all, uint32_t index, VkImageView view);
void pipelines_set_sampler(pipelines *all, uint32_t index, VkSampler sampler);

#endif
