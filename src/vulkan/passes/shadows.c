/* Shadow maps are views like any other. The GPU fits them to this frame's depth, and the culling
 * and raster passes then draw all of them at once. */
#include "vulkan/passes/passes.h"

#include <assert.h>

enum { LIST_BUDGET = 128 << 20, BATCH_LIST_BUDGET = 64 << 20 };

/* Maps that lie one after another in a buffer, and are drawn together. */
typedef struct map_set {
    buffer_name maps;
    uint32_t largest_size;
    size_t count, room;
} map_set;

static map_set own_maps(const frame *f) {
    const gpu_shadow_layout *layout = &f->values.shadow_layout;
    return (map_set){BUFFER_SHADOW_MAPS, layout->cascade_size,
                     (size_t)f->view_count * layout->map_count,
                     (size_t)f->view_capacity * layout->map_count};
}

/* It is drawn with a batch's first cameras. */
static map_set shared_map(const frame *f) {
    uint32_t size = f->values.shadow_layout.shared_size;
    return (map_set){BUFFER_SHARED_MAP, size, size > 0 && f->first_view == 0, size > 0};
}

static uint32_t large_triangle_capacity(map_set set) {
    return set.largest_size * set.largest_size / 32;
}

/* Returns what one map needs in all. */
static size_t plan_map_lists(const frame *f, map_set set, size_t sizes[BUFFER_COUNT]) {
    size_t total = 0;
    memset(sizes, 0, BUFFER_COUNT * sizeof *sizes);
    plan_lists(f, large_triangle_capacity(set), sizes);
    for (buffer_name name = 0; name < VIEW_BUFFER_COUNT; name++)
        total += sizes[name] = ROUND_UP(sizes[name], sizeof(uvec4));
    return total;
}

/* Too many are split into equal parts. */
static uint32_t maps_at_once(const frame *f, map_set set, size_t size_of_each) {
    size_t budget = view_is_batch(f->view) ? BATCH_LIST_BUDGET : LIST_BUDGET;
    size_t most = MIN(MAX(budget / size_of_each, 1), MOST_VIEWS_AT_ONCE);
    return set.room > 0 ? (uint32_t)DIVIDE_UP(set.room, DIVIDE_UP(set.room, most)) : 0;
}

static size_t lists_size(const frame *f, map_set set) {
    size_t sizes[BUFFER_COUNT], each = plan_map_lists(f, set, sizes);
    return each * maps_at_once(f, set, each);
}

size_t shadow_lists_size(const frame *f) {
    return MAX(lists_size(f, own_maps(f)), lists_size(f, shared_map(f)));
}

static void fit_shared_map(frame *f) {
    const uint stage = FIT_SHARED_MAP;
    queue_clear(&f->owner->work, f->buffers[BUFFER_SHARED_DEPTHS], f->sizes[BUFFER_SHARED_DEPTHS]);
    f->has_many_views = false;
    frame_run(f,
              (program){&shader_bound_casters_comp,
                        FEATURES_OF_DEFORMING | FEATURE_SOCKETS | FEATURE_OVERRIDES},
              0, DIVIDE_UP(f->values.shadow_layout.shared_objects, LARGE_GROUP));
    f->has_many_views = true;
    queue_compute_barrier(&f->owner->work);
    if (frame_bind(f, (program){&shader_fit_shadows_comp}, &stage, sizeof stage))
        vkCmdDispatch(f->owner->work.commands, 1, 1, 1);
    queue_compute_barrier(&f->owner->work);
}

static void fit_maps(frame *f) {
    enum { PIXELS_IN_GROUP = 16 * LARGE_GROUP };
    if (frame_has(f, FRAME_HAS_OBJECTS))
        frame_run(f, (program){&shader_reduce_depth_comp}, 0,
                  DIVIDE_UP(frame_pixels(f), PIXELS_IN_GROUP));
    frame_clear(f, BUFFER_SHADOW_DEPTHS);
    frame_clear(f, BUFFER_COARSE_DEPTHS);
    queue_compute_barrier(&f->owner->work);
    if (shared_map(f).count > 0) fit_shared_map(f);
    frame_run(f, (program){&shader_fit_shadows_comp}, FIT_OWN_MAPS, 1);
    if (f->features & FEATURE_LIT_SPRITES) {
        queue_compute_barrier(&f->owner->work);
        frame_run(f, (program){&shader_estimate_overdraw_comp, FEATURE_SOCKETS}, 0,
                  f->values.shadow_layout.map_count);
    }
    queue_barrier(&f->owner->work);
}

/* Gives the maps lists of their own, the counters first. They share all else with the first view.
 */
static void carve_lists(frame *casting, map_set set) {
    size_t sizes[BUFFER_COUNT], each = plan_map_lists(casting, set, sizes);
    casting->view_capacity = maps_at_once(casting, set, each);
    casting->counters = *casting->buffers[BUFFER_SHADOW_LISTS];
    uint64_t next = casting->counters.address;
#define CARVE(NAME, type, member, lifetime)                                                        \
    if (sizes[BUFFER_##NAME] > 0) casting->values.first_view.member = next;                        \
    casting->values.strides.member = sizes[BUFFER_##NAME];                                         \
    next += sizes[BUFFER_##NAME] * casting->view_capacity;
    VIEW_BUFFERS(CARVE)
    assert(next - casting->counters.address <= casting->counters.size);
}

/* A batch's labels do not depend on its shadows, so those always take LODs. */
static void set_lod_errors(gpu_frame *values, bool is_exact) {
    const float TEXELS = 0.6f;
    const vec4 errors = {is_exact ? 0 : TEXELS, 4 * TEXELS, 16 * TEXELS, 1e20f};
    memcpy(values->lod_errors, errors, sizeof errors);
}

static frame casting_frame(const frame *f, map_set set) {
    frame casting = *f;
    gpu_frame *values = &casting.values;
    casting.timed = false;
    casting.pass = NULL;
    casting.has_many_views = true;
    casting.features = (f->features | FEATURE_SHADOW_PASS) & ~FEATURES_OF_ONE_VIEW;
    if (set.maps == BUFFER_SHARED_MAP) casting.features &= ~FEATURE_LIT_SPRITES;
    carve_lists(&casting, set);
    set_lod_errors(values, f->desc->no_lod && !f->has_many_views);
    values->first_view_record = f->owner->shaders.view_capacity;
    values->views += values->first_view_record * sizeof(gpu_view);
    values->first_view.size[0] = values->first_view.size[1] = (int)set.largest_size;
    values->large_triangle_capacity = large_triangle_capacity(set);
    values->flags =
        (values->flags & (FRAME_HAS_OBJECTS | FRAME_HARDWARE_RASTER)) | FRAME_CULL_FRUSTUM;
    values->noise_seed = 0;
    values->viewport_middle[0] = values->viewport_middle[1] = 0;
    return casting;
}

static void start_maps(frame *f, buffer_name maps, size_t first) {
    frame_upload_values(f->owner, &f->values);
    frame_reset_counters(f);
    queue_barrier(&f->owner->work);
    frame_prepare_views(f, (gpu_prepare_job){.viewpoints = f->buffers[maps]->address +
                                                           first * sizeof(gpu_shadow_map),
                                             .viewpoint_stride = sizeof(gpu_shadow_map)});
    queue_compute_barrier(&f->owner->work);
}

static void cast_billboards(frame *f, size_t first) {
    start_maps(f, BUFFER_COARSE_MAPS, first);
    frame_run(f, (program){&shader_cast_billboards_comp, f->features}, 0,
              DIVIDE_UP(f->load.billboards, SMALL_GROUP));
    queue_compute_barrier(&f->owner->work);
    pass_raster_large(f, PHASE_EARLY);
    queue_barrier(&f->owner->work);
}

static void draw_maps(frame *f, buffer_name maps, size_t first) {
    uint32_t features = f->features, half = f->values.shadow_layout.cascade_size / 2;
    if (features & FEATURE_LIT_SPRITES) {
        f->features = features & (FEATURE_SHADOW_PASS | FEATURE_BILLBOARDS | FEATURE_SOCKETS);
        cast_billboards(f, first);
    }
    f->features = features & ~FEATURE_BILLBOARDS;
    start_maps(f, maps, first);
    if (features & FEATURE_LIT_SPRITES)
        frame_run(f, (program){&shader_upsample_shadows_comp}, 0,
                  DIVIDE_UP(half * half, LARGE_GROUP));
    if (frame_has(f, FRAME_HAS_OBJECTS)) {
        pass_select_lod(f);
        pass_cull(f, PHASE_EARLY);
        pass_raster(f, PHASE_EARLY);
    }
    f->features = features;
    queue_barrier(&f->owner->work);
}

static void draw_set(frame *f, map_set set) {
    if (set.count == 0) return;
    frame casting = casting_frame(f, set);
    for (size_t first = 0; first < set.count; first += casting.view_capacity) {
        frame_set_view_count(&casting, (uint32_t)MIN(set.count - first, casting.view_capacity));
        draw_maps(&casting, set.maps, first);
    }
    f->failed = casting.failed;
}

void pass_shadows(frame *f) {
    if (!(f->features & FEATURE_SHADOWS) || f->keeps_shadows) return;
    frame_begin_pass(f, "shadows");
    fit_maps(f);
    draw_set(f, shared_map(f));
    draw_set(f, own_maps(f));
    frame_upload_values(f->owner, &f->values);
    apply_metered_exposure(f);
    queue_barrier(&f->owner->work);
    frame_end_pass(f);
}
