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

static void defer_links(frame *f) {
    size_t points = f->sizes[BUFFER_SAMPLES] / sizeof(gpu_sample) -
                    f->sizes[BUFFER_TILE_SAMPLES] / sizeof(uvec2);
    frame_defer(f, (deferred_step){"link_probes",
                                   {&shader_place_samples_comp, FEATURE_UNPICKABLE},
                                   .groups = DIVIDE_UP(points, SMALL_GROUP)});
    for (uint is_retry = 0; is_retry < 2; is_retry++)
        frame_defer(f,
                    (deferred_step){"link_probes",
                                    {&shader_link_probes_comp, FEATURE_SECTIONS | FEATURE_ON_CPU},
                                    {is_retry},
                                    .lists = f->buffers[BUFFER_INDIRECT_LISTS],
                                    offsetof(gpu_indirect_lists, samples)});
}

static const char PASS[] = "trace_probes";

static gpu_probe_round start_round(const frame *f, uint purpose) {
    return (gpu_probe_round){purpose, f->view->light_cache.tick++,
                             purpose == ROUND_MOVING ? f->lighting.change : CHANGE_NONE};
}

static deferred_step on_slots(const frame *f, const shader *code, gpu_probe_round round) {
    return (deferred_step){
        PASS, {code}, {.round = round}, f->values.indirect_light.slot_count / SMALL_GROUP};
}

static deferred_step tracing(const frame *f, gpu_probe_round round) {
    program source = {&shader_trace_probes_comp,
                      FEATURE_PANORAMA | FEATURE_SECTIONS | FEATURE_ON_CPU};
    return (deferred_step){PASS,
                           source,
                           {.round = round},
                           .lists = f->buffers[BUFFER_INDIRECT_LISTS],
                           offsetof(gpu_indirect_lists, jobs)};
}

static deferred_step gathering(const frame *f, gpu_probe_round round) {
    size_t samples = f->sizes[BUFFER_SAMPLES] / sizeof(gpu_sample);
    return (deferred_step){
        PASS, {&shader_gather_probes_comp}, {.round = round}, DIVIDE_UP(samples, SMALL_GROUP)};
}

static void trace_round(frame *f, uint purpose) {
    gpu_probe_round round = start_round(f, purpose);
    const deferred_step steps[] = {on_slots(f, &shader_schedule_probes_comp, round),
                                   tracing(f, round),
                                   on_slots(f, &shader_merge_batches_comp, round)};
    for (size_t i = 0; i < COUNT_OF(steps); i++) frame_run_now(f, steps[i]), frame_barrier(f);
}

/* Leaves the tracing for pass_reflections, unless a sample cannot wait. */
static void defer_moving_round(frame *f) {
    gpu_probe_round round = start_round(f, ROUND_MOVING);
    frame_defer(f, on_slots(f, &shader_schedule_probes_comp, round));
    frame_defer(f, gathering(f, round));
    round.due = DUE_IF_URGENT;
    frame_defer(f, tracing(f, round));
    frame_defer(f, on_slots(f, &shader_merge_batches_comp, round));
    frame_defer(f, gathering(f, round));
    round.due = DUE_UNLESS_URGENT;
    f->lighting.late_round = round;
}

static bool is_moving_on(const frame *f) {
    return frame_has(f, FRAME_IN_MOTION) && !f->lighting.starts_afresh;
}

void defer_probes(frame *f) {
    if (!f->lighting.places_samples) return;
    defer_links(f);
    if (is_moving_on(f)) defer_moving_round(f);
}

void trace_late_probes(frame *f) {
    gpu_probe_round round = f->lighting.late_round;
    if (round.due != DUE_ALWAYS) frame_run_now(f, tracing(f, round));
}

void merge_late_probes(frame *f) {
    gpu_probe_round round = f->lighting.late_round;
    if (round.due != DUE_ALWAYS) frame_run_now(f, on_slots(f, &shader_merge_batches_comp, round));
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
    if (!is_moving_on(f)) {
        frame_begin_pass(f, PASS);
        if (f->lighting.starts_afresh)
            converge(f);
        else if (f->lighting.is_real_time)
            trace_round(f, ROUND_MOVING);
        frame_run_now(f, gathering(f, (gpu_probe_round){0}));
        frame_end_pass(f);
    }
    note_what_was_traced(f);
}
