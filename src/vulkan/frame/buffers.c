#include "vulkan/passes/passes.h"

#include <inttypes.h>

typedef enum lifetime { SCRATCH, KEPT, HISTORY, OUTPUT } lifetime;

#define OF_VIEW(NAME, type, member, lasts)                                                         \
    [BUFFER_##NAME] = {lasts, offsetof(gpu_frame, first_view.member),                              \
                       offsetof(gpu_frame, strides.member)},
#define OF_FRAME(NAME, member, lasts) [BUFFER_##NAME] = {lasts, offsetof(gpu_frame, member)},
#define OF_PAGING(NAME, type, member, lasts) OF_FRAME(NAME, shadow_pages.member, lasts)
#define OF_PROXY(NAME, type, member, lasts) OF_FRAME(NAME, proxy_scene.member, lasts)
#define OF_INDIRECT(NAME, type, member, lasts) OF_FRAME(NAME, indirect_light.member, lasts)

static const struct {
    lifetime lasts;
    size_t address_offset, stride_offset; /* in gpu_frame, or zero */
} kinds[BUFFER_COUNT] = {[BUFFER_PREVIOUS_POSE_SCRATCH] = {KEPT},
                         VIEW_BUFFERS(OF_VIEW) FRAME_BUFFERS(OF_FRAME) PAGING_BUFFERS(OF_PAGING)
                             PROXY_BUFFERS(OF_PROXY) INDIRECT_BUFFERS(OF_INDIRECT)};

static bool is_scratch(const frame *f, buffer_name name) {
    lifetime lasts = kinds[name].lasts;
    if (view_is_batch(f->view)) return lasts != OUTPUT;
    return lasts == SCRATCH || (lasts == HISTORY && !f->desc->temporal);
}

/* Outputs are packed, as programs expect. The others start where any vector can be read. */
static void align_sizes(size_t sizes[BUFFER_COUNT]) {
    for (buffer_name name = 0; name < VIEW_BUFFER_COUNT; name++)
        if (kinds[name].lasts != OUTPUT) sizes[name] = ROUND_UP(sizes[name], sizeof(uvec4));
}

size_t scratch_per_view(const frame *f) {
    size_t total = 0;
    for (buffer_name name = 0; name < VIEW_BUFFER_COUNT; name++)
        if (is_scratch(f, name)) total += f->sizes[name];
    return total;
}

static size_t whole_size(const frame *f, buffer_name name) {
    if (name >= VIEW_BUFFER_COUNT || !f->has_many_views) return f->sizes[name];
    return f->sizes[name] *
           (kinds[name].lasts == OUTPUT ? f->view->base.camera_count : f->view_capacity);
}

static bool check_sizes(const frame *f) {
    const device *gpu = &f->owner->gpu;
    size_t largest = 0;
    for (buffer_name name = 0; name < BUFFER_COUNT; name++)
        largest = MAX(largest, whole_size(f, name));
    return largest <= gpu->largest_allocation ||
           dio_engine_fail(gpu->engine, DIO_ERROR_MEMORY,
                           "%s %u: at %ux%u it needs a buffer of %" PRIu64
                           " MiB, but %s allows %" PRIu64,
                           view_is_batch(f->view) ? "batch" : "view", f->view->base.id.index,
                           f->desc->width, f->desc->height, mebibytes(largest),
                           gpu->properties.deviceName, mebibytes(gpu->largest_allocation));
}

static void set_scratch_size(renderer *owner, vulkan_view *view, buffer_name name, size_t size) {
    size_t before = view->scratch_sizes[name], *most = &owner->scratch.sizes[name];
    view->scratch_sizes[name] = size;
    if (size >= *most || before < *most) {
        *most = MAX(*most, size);
        return;
    }
    *most = size;
    for (const vulkan_view *other = owner->views; other && *most < before; other = other->next)
        *most = MAX(*most, other->scratch_sizes[name]);
}

static bool fit_buffer(frame *f, buffer_name name) {
    scratch_memory *scratch = &f->owner->scratch;
    bool is_shared = is_scratch(f, name);
    size_t size = whole_size(f, name);
    set_scratch_size(f->owner, f->view, name, is_shared ? size : 0);
    f->buffers[name] = is_shared ? &scratch->buffers[name] : &f->view->buffers[name];
    VkDeviceSize before = scratch->buffers[name].size;
    bool fitted = queue_fit(&f->owner->work, &f->view->buffers[name], is_shared ? 0 : size) &&
                  queue_fit(&f->owner->work, &scratch->buffers[name], scratch->sizes[name]);
    if (name == BUFFER_VISIBILITY && scratch->buffers[name].size != before)
        scratch->clear_visibility = 0;
    return fitted;
}

void release_buffers(renderer *owner, vulkan_view *view) {
    view->shadow_cache.is_valid = view->light_cache.is_valid = false;
    for (buffer_name name = 0; name < BUFFER_COUNT; name++) {
        size_t before = owner->scratch.sizes[name];
        queue_retire(&owner->work, &view->buffers[name]);
        set_scratch_size(owner, view, name, 0);
        if (owner->scratch.sizes[name] < before || owner->scratch.sizes[name] == 0)
            queue_retire(&owner->work, &owner->scratch.buffers[name]);
    }
}

/* A view that cannot have all of its buffers keeps none, which leaves the memory to others. */
static bool fit_buffers(frame *f) {
    queue *work = &f->owner->work;
    bool fitted = true;
    for (buffer_name name = 0; fitted && name < BUFFER_COUNT; name++) fitted = fit_buffer(f, name);
    if (fitted) return true;
    release_buffers(f->owner, f->view);
    queue_drain(work);
    return false;
}

static void put_word(gpu_frame *values, size_t offset, uint64_t word) {
    if (offset > 0) memcpy((char *)values + offset, &word, sizeof word);
}

static void put_addresses(frame *f) {
    gpu_frame *values = &f->values;
    for (buffer_name name = 0; name < BUFFER_COUNT; name++) {
        uint64_t before = kinds[name].lasts == OUTPUT ? f->first_view * f->sizes[name] : 0;
        put_word(values, kinds[name].address_offset, f->buffers[name]->address + before);
        put_word(values, kinds[name].stride_offset, f->sizes[name]);
    }
    if (f->sizes[BUFFER_PICK_VISIBILITY] == 0) {
        values->first_view.pick_visibility = values->first_view.visibility;
        values->strides.pick_visibility = values->strides.visibility;
    }
    if (f->sizes[BUFFER_BLENDED_RANGES] == 0) values->blended_ranges = 0;
    values->views = f->owner->shaders.view_records.address;
    values->report = values->first_view.counters;
    f->counters = *f->buffers[BUFFER_COUNTERS];
}

bool provide_buffers(frame *f) {
    vulkan_view *view = f->view;
    align_sizes(f->sizes);
    if (f->has_many_views) f->sizes[BUFFER_VIEWPOINTS] = f->view_capacity * sizeof(gpu_viewpoint);
    if (!check_sizes(f) || !fit_buffers(f)) return false;
    put_addresses(f);
    return view->reports.block ||
           buffer_create(&f->owner->work.memory, MEMORY_HOST,
                         DRAWS_IN_FLIGHT * sizeof(gpu_counters), &view->reports);
}
