/* Brings a view's probes up to date, and gives their light to its samples. In real time that is one
 * round of tracing. A still takes as many as its bounces need. */
#include "vulkan/passes/passes.h"

void clear_indirect_light(frame *f) {
    static const buffer_name cached[] = {BUFFER_PROXY_STATE, BUFFER_PROBE_KEYS, BUFFER_PROBES,
                                         BUFFER_PROBE_TOTALS};
    if (!(f->features & FEATURE_INDIRECT_LIGHT)) return;
    gpu_list empty = frame_empty_list(f);
    queue_clear(&f->owner->work, f->buffers[BUFFER_REFLECTIONS], frame_pixels(f) * sizeof(uint));
    frame_write(f, BUFFER_INDIRECT_LISTS, &(gpu_indirect_lists){empty, empty, empty},
                sizeof(gpu_indirect_lists));
    for (size_t i = 0; f->lighting.starts_afresh && i < COUNT_OF(cached); i++)
        frame_clear(f, cached[i]);
    if (f->lighting.places_samples) frame_clear(f, BUFFER_DARKNESS);
    if (!f->lighting.builds_proxy) return;
    gpu_proxy_counters counters = {0};
    for (uint round = 0; round < PROXY_ROUNDS; round++)
        counters.objects[round] = counters.meshlets[round] = empty;
    frame_write(f, BUFFER_PROXY_COUNTERS, &counters, sizeof counters);
    frame_clear(f, BUFFER_BVH_ARRIVALS);
}

void defer_probe_links(frame *f) {
    if (!f->lighting.places_samples) return;
    size_t points = f->sizes[BUFFER_SAMPLES] / sizeof(gpu_sample) -
                    f->sizes[BUFFER_TILE_SAMPLES] / sizeof(uvec2);
    frame_defer(f, (deferred_step){"link_probes",
                                   {&shader_place_samples_comp, FEATURE_UNPICKABLE},
                                   .groups = DIVIDE_UP(points, SMALL_GROUP)});
    for (uint is_retry = 0; is_retry < 2; is_retry++)
        frame_defer(f,
                    (deferred_step){"link_probes",
                                    {&shader_link_probes_comp, FEATURE_SECTIONS | FEATURE_ON_CPU},
                                    is_retry,
                                    .lists = f->buffers[BUFFER_INDIRECT_LISTS],
                                    offsetof(gpu_indirect_lists, samples)});
}

static void run_on_slots(frame *f, const shader *code, const gpu_probe_round *round) {
    if (frame_bind(f, (program){code}, round, sizeof *round))
        frame_dispatch(f, f->values.indirect_light.slot_count / SMALL_GROUP);
}

static gpu_probe_round schedule(frame *f, uint purpose) {
    gpu_probe_round round = {purpose, f->view->light_cache.tick++,
                             purpose == ROUND_MOVING ? f->lighting.change : CHANGE_NONE};
    run_on_slots(f, &shader_schedule_probes_comp, &round);
    return round;
}

static void trace(frame *f, const gpu_probe_round *round) {
    if (frame_bind(f,
                   (program){&shader_trace_probes_comp,
                             FEATURE_PANORAMA | FEATURE_SECTIONS | FEATURE_ON_CPU},
                   round, sizeof *round))
        frame_dispatch_list(f, f->buffers[BUFFER_INDIRECT_LISTS],
                            offsetof(gpu_indirect_lists, jobs));
}

static void gather(frame *f, const gpu_probe_round *round) {
    if (frame_bind(f, (program){&shader_gather_probes_comp}, round, sizeof *round))
        frame_dispatch(f, DIVIDE_UP(f->sizes[BUFFER_SAMPLES] / sizeof(gpu_sample), SMALL_GROUP));
}

static void finish_round(frame *f, const gpu_probe_round *round) {
    frame_barrier(f);
    trace(f, round);
    frame_barrier(f);
    run_on_slots(f, &shader_merge_batches_comp, round);
    frame_barrier(f);
}

static void trace_round(frame *f, uint purpose) {
    gpu_probe_round round = schedule(f, purpose);
    finish_round(f, &round);
}

/* Leaves the round for pass_reflections, unless a sample cannot wait. */
static void start_moving_round(frame *f) {
    gpu_probe_round round = schedule(f, ROUND_MOVING);
    gather(f, &round);
    round.due = DUE_IF_URGENT;
    finish_round(f, &round);
    gather(f, &round);
    round.due = DUE_UNLESS_URGENT;
    f->lighting.late_round = round;
}

void trace_late_probes(frame *f) {
    if (f->lighting.late_round.due != DUE_ALWAYS) trace(f, &f->lighting.late_round);
}

void merge_late_probes(frame *f) {
    if (f->lighting.late_round.due != DUE_ALWAYS)
        run_on_slots(f, &shader_merge_batches_comp, &f->lighting.late_round);
}

/* The CPU cannot know how many bounces it takes, so it records the most. Once the far probes have
 * stopped changing, the GPU skips the rest. */
static void converge(frame *f) {
    enum { MOST_BOUNCES = 24 };
    trace_round(f, ROUND_SEEDING);
    for (int bounce = 0; bounce < MOST_BOUNCES; bounce++) trace_round(f, ROUND_FAR);
    trace_round(f, ROUND_BOUNCE);
    trace_round(f, ROUND_GATHER);
}

static void note_what_was_traced(const frame *f) {
    light_cache *cache = &f->view->light_cache;
    cache->is_valid = true;
    cache->slot_count = f->values.indirect_light.slot_count;
    cache->scene_changes = f->scene->changes;
    cache->geometry_changes = f->scene->geometry_changes;
    cache->light_changes = f->scene->light_changes;
    cache->view_edits = f->view->base.edits;
    cache->center = f->lighting.center;
    cache->last_step = f->lighting.step;
    cache->lens = *f->lens;
    if (f->lighting.change != CHANGE_NONE) cache->changed_at = cache->tick;
    if (f->lighting.starts_afresh) cache->changed_at = 0;
}

void pass_probes(frame *f) {
    if (!f->lighting.places_samples) return;
    frame_begin_pass(f, "trace_probes");
    if (frame_has(f, FRAME_IN_MOTION) && !f->lighting.starts_afresh) {
        start_moving_round(f);
    } else {
        if (f->lighting.starts_afresh)
            converge(f);
        else if (f->lighting.is_real_time)
            trace_round(f, ROUND_MOVING);
        gather(f, &(gpu_probe_round){0});
    }
    frame_end_pass(f);
    note_what_was_traced(f);
}
