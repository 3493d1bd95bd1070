#include "vulkan/frame/dispatch.h"

#include "vulkan/gpu/debug_names.h"
#include "vulkan/gpu/timestamps.h"

#include <assert.h>
#include <string.h>

enum { MOST_TIMED_OF_VIEW = 64, MOST_TIMED_OF_BATCH = 4096 };

bool frame_bind(frame *f, program source, const void *argument, uint32_t size) {
    source.features &= f->features;
    source.library = f->ready.library;
    if (f->has_many_views && source.first->for_many_views) {
        source.first = source.first->for_many_views;
        if (source.fragment) source.fragment = source.fragment->for_many_views;
    }
    pipelines *shaders = &f->owner->shaders;
    if (!f->failed || shaders->prewarming)
        f->failed = !pipelines_bind(shaders, source, argument, size);
    return !f->failed;
}

bool frame_bind_part(frame *f, program source, feature_set demanding, uint phase, uint turn) {
    bool splits =
        f->owner->splits_work && !f->has_many_views && source.features & f->features & demanding;
    for (; turn < 1u + splits; turn++) {
        gpu_split_job job = {phase, !splits ? PART_ALL : turn == 0 ? PART_REST : PART_PLAIN};
        if (job.part == PART_PLAIN) source.features &= ~demanding;
        /* Binding fails while pre-warming, which must still hear of both. */
        if (frame_bind(f, source, &job, sizeof job)) return true;
    }
    return false;
}

void frame_dispatch_rows(frame *f, uint32_t columns, uint32_t rows) {
    if (f->has_many_views)
        vkCmdDispatch(f->owner->work.commands, columns, rows, f->view_count);
    else
        pipelines_dispatch_rows(&f->owner->shaders, columns, rows);
}

void frame_dispatch(frame *f, size_t groups) {
    uint32_t rows = dispatch_row_count(groups);
    if (groups > 0) frame_dispatch_rows(f, (uint32_t)DIVIDE_UP(groups, rows), rows);
}

void frame_run(frame *f, program source, uint argument, size_t groups) {
    if (frame_bind(f, source, &argument, sizeof argument)) frame_dispatch(f, groups);
}

void frame_run_rows(frame *f, program source, uint argument, uint32_t columns, uint32_t rows) {
    if (frame_bind(f, source, &argument, sizeof argument)) frame_dispatch_rows(f, columns, rows);
}

void frame_dispatch_pixels(frame *f, program source, uint32_t halvings) {
    bool strips = source.features & f->features & FEATURE_ON_CPU;
    uint32_t width = strips ? LARGE_GROUP : TILE_SIZE, height = LARGE_GROUP / width;
    frame_dispatch_rows(f, DIVIDE_UP(f->desc->width, width << halvings),
                        DIVIDE_UP(f->desc->height, height << halvings));
}

void frame_run_pixels(frame *f, program source, uint argument, uint32_t halvings) {
    if (frame_bind(f, source, &argument, sizeof argument))
        frame_dispatch_pixels(f, source, halvings);
}

void frame_run_step(frame *f, program source, uint argument, size_t groups) {
    frame_run(f, source, argument, groups);
    frame_barrier(f);
}

void frame_dispatch_list(frame *f, const buffer *lists, size_t list_offset) {
    vkCmdDispatchIndirect(f->owner->work.commands, lists->handle,
                          lists->offset + list_offset + offsetof(gpu_list, groups));
}

void frame_run_list(frame *f, program source, uint argument, size_t list_offset) {
    if (frame_bind(f, source, &argument, sizeof argument))
        frame_dispatch_list(f, &f->counters, list_offset);
}

void frame_defer(frame *f, deferred_step step) {
    assert(f->steps_deferred < MOST_DEFERRED_STEPS);
    f->deferred[f->steps_deferred++] = step;
}

void frame_run_now(frame *f, deferred_step step) {
    if (!frame_bind(f, step.source, &step.argument, sizeof step.argument)) return;
    if (step.lists)
        frame_dispatch_list(f, step.lists, step.list_offset);
    else
        frame_dispatch(f, step.groups);
}

static void run_deferred_step(frame *f) {
    frame_run_now(f, f->deferred[f->steps_run++]);
}

static const char *next_deferred_pass(const frame *f) {
    return f->steps_run < f->steps_deferred ? f->deferred[f->steps_run].pass : NULL;
}

void frame_barrier(frame *f) {
    queue *work = &f->owner->work;
    if (!f->timed && next_deferred_pass(f)) {
        begin_label(work->gpu, work->commands, next_deferred_pass(f));
        run_deferred_step(f);
        end_label(work->gpu, work->commands);
    }
    queue_compute_barrier(work);
}

static void run_deferred_pass(frame *f, const char *name) {
    frame_begin_pass(f, name);
    run_deferred_step(f);
    while (next_deferred_pass(f) && strcmp(next_deferred_pass(f), name) == 0) {
        frame_barrier(f);
        run_deferred_step(f);
    }
    frame_end_pass(f);
}

void frame_finish_deferred(frame *f) {
    while (next_deferred_pass(f)) {
        if (f->timed)
            run_deferred_pass(f, next_deferred_pass(f));
        else
            frame_barrier(f);
    }
}

/* Each view gets whole rows, so many small views need narrow ones. */
static uint dispatch_row_bits(const frame *f) {
    enum { MOST_ROWS = 1 << 15 };
    size_t most_groups =
        MAX(DIVIDE_UP(MAX(f->values.instance_capacity, f->load.objects), (size_t)SMALL_GROUP),
            f->scene->tables[TABLE_POSES].limit);
    uint bits = 0;
    while (1u << bits < GROUPS_IN_ROW && (!f->has_many_views || most_groups >> bits > MOST_ROWS))
        bits++;
    return bits;
}

void frame_set_view_count(frame *f, uint32_t count) {
    enum { BUSY_GROUPS = 8192, UNEVENNESS = 4 };
    assert(count > 0 && count <= MOST_VIEWS_AT_ONCE);
    uint32_t ample = device_is_cpu(&f->owner->gpu) ? GROUPS_IN_ROW : BUSY_GROUPS;
    f->view_count = count;
    f->values.ample_groups = MIN(DIVIDE_UP(UNEVENNESS * ample, count), ample);
    /* Thousands of views keep the device busy even if a subgroup fills a whole block. */
    f->values.large_span =
        MAX(f->owner->large_span, UNEVENNESS * count >= BUSY_GROUPS ? MAX_BLOCK : 0);
    f->values.dispatch_row_bits = dispatch_row_bits(f);
}

void frame_prepare_views(frame *f, gpu_prepare_job job) {
    job.count = f->view_count;
    if (frame_bind(f, (program){&shader_prepare_views_comp}, &job, sizeof job))
        pipelines_dispatch(&f->owner->shaders, job.count);
}

void frame_clear(frame *f, buffer_name name) {
    size_t size = f->sizes[name] * (name < VIEW_BUFFER_COUNT ? f->view_count : 1);
    if (size > 0) queue_clear(&f->owner->work, f->buffers[name], size);
}

void frame_write(frame *f, buffer_name name, const void *data, size_t size) {
    const buffer *to = f->buffers[name];
    vkCmdUpdateBuffer(f->owner->work.commands, to->handle, to->offset, size, data);
}

gpu_list frame_empty_list(const frame *f) {
    uint32_t row = 1u << f->values.dispatch_row_bits, layers = pipelines_layers(&f->owner->shaders);
    return f->has_many_views ? (gpu_list){.groups = {row, 0, f->view_count}}
                             : (gpu_list){.groups = {row / layers, 0, layers}};
}

void frame_reset_counters(frame *f) {
    uint32_t row = 1u << f->values.dispatch_row_bits;
    gpu_list list = frame_empty_list(f);
    gpu_counters empty = {.deferred_objects = list,
                          .deferred_meshlets = list,
                          .expansions = {list, list},
                          .draws = {list, list},
                          .large_triangles = {list, list},
                          .blended_meshlets = list,
                          .edge_objects = list,
                          .tiles = {list, list, list},
                          .exact_poses = {.groups = {row, 0, 1}},
                          .hardware_draws = {{0, f->view_count}, {0, f->view_count}},
                          .farthest_blended = ~0u,
                          .farthest_receiver = ~0u};
    vkCmdUpdateBuffer(f->owner->work.commands, f->counters.handle, f->counters.offset, sizeof empty,
                      &empty);
}

void frame_upload_values(renderer *owner, const gpu_frame *values) {
    const buffer *uniforms = &owner->shaders.uniforms;
    vkCmdUpdateBuffer(owner->work.commands, uniforms->handle, uniforms->offset, sizeof *values,
                      values);
}

static uint32_t most_timed(const vulkan_view *view) {
    return view_is_batch(view) ? MOST_TIMED_OF_BATCH : MOST_TIMED_OF_VIEW;
}

static void write_timestamp(frame *f) {
    timestamps_write(&f->owner->work, f->view->timers, (uint32_t)f->view->timed_passes.count);
}

bool frame_start_timing(frame *f) {
    const device *gpu = &f->owner->gpu;
    vulkan_view *view = f->view;
    view->timed_passes.count = 0;
    if (!f->timed) return true;
    uint32_t count = most_timed(view) + 1;
    if (!ARRAY_RESERVE(&view->timed_passes, most_timed(view))) return device_out_of_memory(gpu);
    if (!timestamps_reset(&f->owner->work, &view->timers, count, 0, count)) return false;
    write_timestamp(f);
    return true;
}

void frame_begin_pass(frame *f, const char *name) {
    assert(!f->pass);
    f->pass = name;
    begin_label(&f->owner->gpu, f->owner->work.commands, name);
}

void frame_end_pass(frame *f) {
    assert(f->pass);
    vulkan_view *view = f->view;
    if (f->timed && view->timed_passes.count < most_timed(view)) {
        view->timed_passes.items[view->timed_passes.count++] = f->pass;
        write_timestamp(f);
    }
    f->pass = NULL;
    frame_barrier(f);
    end_label(&f->owner->gpu, f->owner->work.commands);
}
