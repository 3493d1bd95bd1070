#include "vulkan/frame.h"

static void record_passes(frame *f) {
    if (f->values.flags & FRAME_HAS_OBJECTS) {
        pass_choose_detail(f);
        pass_cull(f, PHASE_EARLY);
        pass_raster(f, PHASE_EARLY);
        if (f->values.flags & FRAME_CULL_HIDDEN) {
            pass_depth_pyramid(f);
            pass_cull(f, PHASE_LATE);
            pass_raster(f, PHASE_LATE);
        }
        pass_shade(f);
    }
    if (f->features & FEATURES_OF_BLENDING) pass_file_blended(f);
    pass_resolve(f);
}

static gpu_counters empty_counters(void) {
    gpu_list list = {.groups = {GROUPS_IN_ROW, 0, 1}};
    return (gpu_counters){.deferred_objects = list,
                          .deferred_meshlets = list,
                          .expansions = {list, list},
                          .draws = {list, list},
                          .large_triangles = {list, list},
                          .blended_meshlets = list,
                          .farthest_blended = ~0u,
                          .hardware_draws = {{0, 1}, {0, 1}}};
}

static void write_timestamp(frame *f, uint32_t query) {
    vkCmdWriteTimestamp2(f->owner->work.commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                         f->view->timers, query);
}

static void begin_sample(frame *f) {
    queue *work = &f->owner->work;
    if (f->timed) {
        vkCmdResetQueryPool(work->commands, f->view->timers, 0, DIO_MAX_PASSES + 1);
        write_timestamp(f, 0);
    }
    const buffer *uniforms = &f->owner->shaders.uniforms,
                 *counters = &f->view->buffers[VIEW_COUNTERS];
    gpu_counters empty = empty_counters();
    vkCmdUpdateBuffer(work->commands, uniforms->handle, uniforms->offset, sizeof f->values,
                      &f->values);
    vkCmdUpdateBuffer(work->commands, counters->handle, counters->offset, sizeof empty, &empty);
    if (f->values.flags & FRAME_HAS_OBJECTS)
        queue_clear(work, &f->view->buffers[VIEW_KEYS],
                    sizeof(uint64_t) * f->values.size[0] * f->values.size[1]);
    const gpu_blending *blending = &f->values.blending;
    if (f->features & FEATURES_OF_BLENDING)
        queue_clear(work, &f->view->buffers[VIEW_BINS],
                    sizeof(uint) * blending->cell_count * ((1u << blending->bucket_bits) + 1));
    queue_barrier(work);
    frame_end_pass(f, "clear");
}

static void end_sample(frame *f) {
    queue *work = &f->owner->work;
    const buffer *counters = &f->view->buffers[VIEW_COUNTERS], *reports = &f->view->reports;
    queue_barrier(work);
    VkBufferCopy region = {counters->offset,
                           reports->offset + f->view->latest * sizeof(gpu_counters),
                           sizeof(gpu_counters)};
    vkCmdCopyBuffer(work->commands, counters->handle, reports->handle, 1, &region);
    queue_barrier(work);
}

bool record_sample(renderer *owner, vulkan_view *view, uint32_t sample) {
    const dio_view_desc *desc = &view->base.desc;
    frame f = {.owner = owner,
               .view = view,
               .values = frame_values(owner, view, sample),
               .features = store_features(&owner->scene) | (desc->grid ? FEATURE_GRID : 0),
               .timed = desc->time_passes && view->timers && sample + 1 == desc->samples};
    begin_sample(&f);
    record_passes(&f);
    end_sample(&f);
    return !f.failed;
}

bool frame_bind(frame *f, program source, uint argument) {
    source.features &= f->features;
    f->failed =
        f->failed || !pipelines_bind(&f->owner->shaders, source, &argument, sizeof argument);
    return !f->failed;
}

void frame_run(frame *f, program source, uint argument, size_t groups) {
    if (frame_bind(f, source, argument)) pipelines_dispatch(&f->owner->shaders, groups);
}

void frame_run_list(frame *f, program source, uint argument, size_t list_offset) {
    const buffer *counters = &f->view->buffers[VIEW_COUNTERS];
    if (frame_bind(f, source, argument))
        vkCmdDispatchIndirect(f->owner->work.commands, counters->handle,
                              counters->offset + list_offset + offsetof(gpu_list, groups));
}

size_t frame_tiles(const frame *f) {
    const dio_view_desc *desc = &f->view->base.desc;
    return (size_t)DIVIDE_UP(desc->width, TILE_SIZE) * DIVIDE_UP(desc->height, TILE_SIZE);
}

void frame_end_pass(frame *f, const char *name) {
    queue_compute_barrier(&f->owner->work);
    draw_record *draw = &f->view->draws[f->view->latest];
    if (!f->timed || draw->pass_count == DIO_MAX_PASSES) return;
    draw->pass_names[draw->pass_count++] = name;
    write_timestamp(f, draw->pass_count);
}
