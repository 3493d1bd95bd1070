#include "vulkan/frame.h"

static void record_passes(frame *f) {
    pass_pose(f);
    if (frame_has(f, FRAME_HAS_OBJECTS)) {
        pass_choose_detail(f);
        pass_cull(f, PHASE_EARLY);
        pass_raster(f, PHASE_EARLY);
        if (frame_has(f, FRAME_CULL_HIDDEN)) {
            pass_depth_pyramid(f);
            pass_cull(f, PHASE_LATE);
            pass_raster(f, PHASE_LATE);
        }
    }
    pass_file_blended(f);
    pass_lamps(f);
    pass_shadows(f);
    pass_shade(f);
    pass_resolve(f);
    pass_post(f);
}

void frame_clear(frame *f, view_buffer name) {
    if (f->sizes[name] > 0) queue_clear(&f->owner->work, &f->view->buffers[name], f->sizes[name]);
}

void frame_reset_counters(frame *f) {
    uint32_t layers = pipelines_layers(&f->owner->shaders);
    gpu_list list = {.groups = {GROUPS_IN_ROW / layers, 0, layers}};
    gpu_counters empty = {.deferred_objects = list,
                          .deferred_meshlets = list,
                          .expansions = {list, list},
                          .draws = {list, list},
                          .large_triangles = {list, list},
                          .blended_meshlets = list,
                          .exact_poses = list,
                          .hardware_draws = {{0, 1}, {0, 1}},
                          .farthest_blended = ~0u,
                          .farthest_receiver = ~0u};
    vkCmdUpdateBuffer(f->owner->work.commands, f->counters->handle, f->counters->offset,
                      sizeof empty, &empty);
}

void frame_upload_values(renderer *owner, const gpu_frame *values, size_t from_offset) {
    const buffer *uniforms = &owner->shaders.uniforms;
    vkCmdUpdateBuffer(owner->work.commands, uniforms->handle, uniforms->offset + from_offset,
                      sizeof *values - from_offset, (const char *)values + from_offset);
}

static void write_timestamp(frame *f, uint32_t query) {
    vkCmdWriteTimestamp2(f->owner->work.commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                         f->view->timers, query);
}

static void note_time(frame *f, const char *name) {
    draw_record *draw = &f->view->draws[f->view->latest];
    if (!f->timed || draw->pass_count == DIO_MAX_PASSES) return;
    draw->pass_names[draw->pass_count++] = name;
    write_timestamp(f, draw->pass_count);
}

static void begin_sample(frame *f) {
    if (f->timed) {
        vkCmdResetQueryPool(f->owner->work.commands, f->view->timers, 0, DIO_MAX_PASSES + 1);
        write_timestamp(f, 0);
    }
    frame_upload_values(f->owner, &f->values, 0);
    frame_reset_counters(f);
    frame_clear(f, VIEW_BINS);
    frame_clear(f, VIEW_LAMP_MASKS);
    if (frame_has(f, FRAME_HAS_OBJECTS)) {
        frame_clear(f, VIEW_KEYS);
        frame_clear(f, VIEW_PICK_KEYS);
        frame_clear(f, VIEW_OUTLINE_KEYS);
    }
    queue_barrier(&f->owner->work);
    note_time(f, "clear");
}

static void end_sample(frame *f) {
    queue *work = &f->owner->work;
    const buffer *reports = &f->view->reports;
    queue_barrier(work);
    VkBufferCopy region = {f->counters->offset,
                           reports->offset + f->view->latest * sizeof(gpu_counters),
                           sizeof(gpu_counters)};
    vkCmdCopyBuffer(work->commands, f->counters->handle, reports->handle, 1, &region);
    queue_barrier(work);
}

/* Goes through the passes on copies, only to learn which pipelines they need. */
static bool rehearse(const frame *f) {
    vulkan_view view = *f->view;
    frame trial = *f;
    trial.view = &view;
    trial.timed = false;
    if (!pipelines_start_rehearsal(&f->owner->shaders)) return false;
    record_passes(&trial);
    return pipelines_end_rehearsal(&f->owner->shaders);
}

bool record_sample(frame *f) {
    if (f->features != f->view->rehearsed_features || f->view->samples_drawn == 0) {
        if (!rehearse(f)) return false;
        f->view->rehearsed_features = f->features;
    }
    begin_sample(f);
    record_passes(f);
    end_sample(f);
    return !f->failed;
}

bool frame_bind(frame *f, program source, uint argument) {
    source.features &= f->features;
    pipelines *shaders = &f->owner->shaders;
    if (!f->failed || shaders->rehearsing)
        f->failed = !pipelines_bind(shaders, source, &argument, sizeof argument);
    return !f->failed;
}

void frame_run(frame *f, program source, uint argument, size_t groups) {
    if (frame_bind(f, source, argument)) pipelines_dispatch(&f->owner->shaders, groups);
}

void frame_run_pixels(frame *f, program source, uint argument, uint32_t halvings) {
    bool strips = source.features & f->features & FEATURE_ON_CPU;
    uint32_t width = strips ? LARGE_GROUP : TILE_SIZE, height = LARGE_GROUP / width;
    if (frame_bind(f, source, argument))
        pipelines_dispatch_rows(&f->owner->shaders, DIVIDE_UP(f->desc->width, width << halvings),
                                DIVIDE_UP(f->desc->height, height << halvings));
}

void frame_run_list(frame *f, program source, uint argument, size_t list_offset) {
    if (frame_bind(f, source, argument))
        vkCmdDispatchIndirect(f->owner->work.commands, f->counters->handle,
                              f->counters->offset + list_offset + offsetof(gpu_list, groups));
}

void frame_end_pass(frame *f, const char *name) {
    note_time(f, name);
    queue_compute_barrier(&f->owner->work);
}
