/* A batch's shadow maps are views like any other. The GPU fits them to each camera's depth, and the
 * culling and raster passes then draw all of them at once. Nothing is kept for the next step. */
#include "vulkan/passes/casting.h"

enum { LIST_BUDGET = 64 << 20 };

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

/* Returns what one map needs in all. */
static size_t plan_map_lists(const frame *f, map_set set, size_t sizes[BUFFER_COUNT]) {
    memset(sizes, 0, BUFFER_COUNT * sizeof *sizes);
    plan_lists(f, set.largest_size * set.largest_size / 32, sizes);
    return align_lists(sizes);
}

/* Too many are split into equal parts. */
static uint32_t maps_at_once(map_set set, size_t size_of_each) {
    size_t most = MIN(MAX(LIST_BUDGET / size_of_each, 1), MOST_VIEWS_AT_ONCE);
    return set.room > 0 ? (uint32_t)DIVIDE_UP(set.room, DIVIDE_UP(set.room, most)) : 0;
}

static size_t lists_size(const frame *f, map_set set) {
    size_t sizes[BUFFER_COUNT], each = plan_map_lists(f, set, sizes);
    return each * maps_at_once(set, each);
}

size_t batch_shadow_lists_size(const frame *f) {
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
    frame_barrier(f);
    if (frame_bind(f, (program){&shader_fit_batch_maps_comp}, &stage, sizeof stage))
        vkCmdDispatch(f->owner->work.commands, 1, 1, 1);
    frame_barrier(f);
}

static void fit_maps(frame *f) {
    enum { PIXELS_IN_GROUP = 16 * LARGE_GROUP };
    if (frame_has(f, FRAME_HAS_OBJECTS))
        frame_run(f, (program){&shader_reduce_depth_comp}, 0,
                  DIVIDE_UP(frame_pixels(f), PIXELS_IN_GROUP));
    frame_clear(f, BUFFER_SHADOW_DEPTHS);
    frame_barrier(f);
    if (shared_map(f).count > 0) fit_shared_map(f);
    frame_run(f, (program){&shader_fit_batch_maps_comp, FEATURE_LIGHTS}, FIT_OWN_MAPS,
              DIVIDE_UP(f->values.shadow_layout.map_count, SMALL_GROUP));
}

static void draw_maps(frame *f, buffer_name maps, size_t first) {
    queue_barrier(&f->owner->work);
    frame_upload_values(f->owner, &f->values);
    frame_reset_counters(f);
    queue_barrier(&f->owner->work);
    frame_prepare_views(f, (gpu_prepare_job){.viewpoints = f->buffers[maps]->address +
                                                           first * sizeof(gpu_shadow_map),
                                             .viewpoint_stride = sizeof(gpu_shadow_map)});
    frame_barrier(f);
    if (frame_has(f, FRAME_HAS_OBJECTS)) {
        pass_select_lod(f);
        pass_cull(f, PHASE_EARLY);
        pass_raster(f, PHASE_EARLY);
    }
    if (maps != BUFFER_SHARED_MAP) cast_billboards(f, 1);
}

static void draw_set(frame *f, map_set set) {
    if (set.count == 0) return;
    size_t sizes[BUFFER_COUNT], each = plan_map_lists(f, set, sizes);
    frame casting = casting_frame(f, set.largest_size, sizes, maps_at_once(set, each));
    casting.values.first_view_record = f->owner->shaders.view_capacity;
    casting.values.views += casting.values.first_view_record * sizeof(gpu_view);
    for (size_t first = 0; first < set.count; first += casting.view_capacity) {
        frame_set_view_count(&casting, (uint32_t)MIN(set.count - first, casting.view_capacity));
        draw_maps(&casting, set.maps, first);
    }
    end_casting(f, &casting);
}

void pass_batch_shadows(frame *f) {
    if (!(f->features & FEATURE_SHADOWS) || f->keeps_shadows) return;
    frame_begin_pass(f, "shadows");
    fit_maps(f);
    draw_set(f, shared_map(f));
    draw_set(f, own_maps(f));
    frame_end_pass(f);
}
