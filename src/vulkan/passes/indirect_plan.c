/* What indirect light needs this sample: see shaders/interface/indirect_light.h. */
#include "base/vector.h"
#include "vulkan/passes/passes.h"
#include "vulkan/views/quality.h"

#include <math.h>

static bool has_indirect_light(const frame *f) {
    return !f->desc->no_indirect_light && !f->has_many_views && frame_has(f, FRAME_HAS_OBJECTS) &&
           !(f->features & FEATURE_VIEW_MODES);
}

/* Through a long lens the scale is least around the target, since the eye sees nothing near it. */
static void place_scale(frame *f) {
    const float USUAL_SLOPE = 0.58f, LONG_SLOPE = 0.35f; /* of half the view's height */
    gpu_indirect *out = &f->values.indirect_light;
    const dio_lens *lens = f->lens;
    float half_height =
        (float)MIN(f->desc->width, f->desc->height) / 2 / MAX(lens->focal.x, lens->focal.y);
    float wide = lens->orthographic ? 0 : fminf(half_height / LONG_SLOPE, 1);
    float ahead = lens->focus * (1 - wide);
    out->least_scale = fmaxf(lens->orthographic ? half_height / USUAL_SLOPE : wide * ahead,
                             lens->orthographic ? 0 : 4 * lens->near_clip);
    dio_vec3 center = narrow(times(widen(lens->forward), ahead));
    put_vec3(out->center, center);
    f->lighting.center = plus(lens->eye, widen(center));
}

static uint batch_rays(const frame *f) {
    enum { ON_CPU = 64, FOR_STILL = 512 };
    if (device_is_cpu(&f->owner->gpu)) return ON_CPU;
    return view_is_still(f->view) ? FOR_STILL
                                  : quality_settings_of(view_quality(f->view))->batch_rays;
}

static const float FEWEST_PROBES = 3;

/* A small picture cannot show as many probes. */
static float probe_density(const frame *f, dio_quality quality) {
    const float PIXELS_APART = 24;
    uint32_t side = MIN(f->view->base.desc.width, f->view->base.desc.height);
    return fminf(fmaxf((float)side / PIXELS_APART, FEWEST_PROBES),
                 quality_settings_of(quality)->probe_density);
}

/* A still has time for more. The table keeps its size, and so its probes, as the quality adapts. */
static void choose_density(frame *f) {
    enum { MOST_SLOTS = 1 << 15 };
    const float FOR_STILL = 1.5f;
    gpu_indirect *out = &f->values.indirect_light;
    float density = probe_density(f, view_quality(f->view));
    bool is_denser = view_is_still(f->view) && density > FEWEST_PROBES,
         is_sparse = probe_density(f, view_best_quality(f->view)) <
                     quality_settings_of(DIO_QUALITY_HIGH)->probe_density;
    out->gather_spacing = 1 / (is_denser ? FOR_STILL * density : density);
    out->bounce_spacing = fmaxf(FAR_SPACING * FEWEST_PROBES / density, FAR_SPACING / 2);
    out->batch_rays = batch_rays(f);
    out->slot_count = (is_sparse ? MOST_SLOTS / 2 : MOST_SLOTS) << is_denser;
}

static void choose_tiles(frame *f) {
    enum { LEAST_TILE_BITS = 2 };
    gpu_indirect *out = &f->values.indirect_light;
    uint32_t side = MIN(f->desc->width, f->desc->height),
             rows = quality_settings_of(view_quality(f->view))->sample_rows;
    for (out->tile_bits = LEAST_TILE_BITS; side >> out->tile_bits > rows;) out->tile_bits++;
    out->tiles[0] = (int)DIVIDE_UP(f->desc->width, 1u << out->tile_bits);
    out->tiles[1] = (int)DIVIDE_UP(f->desc->height, 1u << out->tile_bits);
}

static void size_proxy(frame *f) {
    enum { MOST_TRIANGLES = BVH_LEAF, MOST_MESHLETS = MOST_TRIANGLES / 4 };
    gpu_proxy *out = &f->values.proxy_scene;
    out->meshlet_capacity = with_room((uint32_t)MIN(f->load.most_meshlets + 1, MOST_MESHLETS));
    out->triangle_capacity = MIN(out->meshlet_capacity * MESHLET_TRIANGLES, MOST_TRIANGLES);
    size_t *sizes = f->sizes, triangles = out->triangle_capacity;
    sizes[BUFFER_PROXY_STATE] = sizeof(gpu_proxy_state);
    sizes[BUFFER_PROXY_TRIANGLES] = triangles * sizeof(gpu_proxy_triangle);
    sizes[BUFFER_PROXY_MAPS] = triangles * sizeof(gpu_proxy_map);
    sizes[BUFFER_BVH_NODES] = triangles * sizeof(gpu_bvh_node);
    sizes[BUFFER_BVH_CHILDREN] = 2 * triangles * sizeof(gpu_bvh_child);
    sizes[BUFFER_SORTED] = sizes[BUFFER_HALF_SORTED] = triangles * sizeof(uvec2);
    sizes[BUFFER_DIGIT_TOTALS] = RADIX * sizeof(uint);
    sizes[BUFFER_DIGIT_COUNTS] = ROUND_UP(triangles, RADIX) * sizeof(uint);
    sizes[BUFFER_BVH_ARRIVALS] = triangles * sizeof(uint);
    sizes[BUFFER_PROXY_COUNTERS] = sizeof(gpu_proxy_counters);
    sizes[BUFFER_PROXY_OBJECTS] = out->meshlet_capacity * sizeof(gpu_proxy_object);
    sizes[BUFFER_PROXY_MESHLETS] = out->meshlet_capacity * sizeof(gpu_proxy_meshlet);
}

/* One for each pixel, and a small group's worth of padding for each group that lists them. */
static size_t most_reflection_rays(const frame *f) {
    size_t groups = (size_t)DIVIDE_UP(f->desc->width, 2 * TILE_SIZE) *
                    DIVIDE_UP(f->desc->height, 2 * TILE_SIZE);
    return frame_pixels(f) + groups * SMALL_GROUP;
}

static void size_probes(frame *f) {
    const gpu_indirect *out = &f->values.indirect_light;
    size_t *sizes = f->sizes, slots = out->slot_count,
           tiles = (size_t)out->tiles[0] * out->tiles[1];
    size_t samples = 2 * tiles;
    if (sizes[BUFFER_BLENDED_RANGES] > 0)
        samples += (size_t)VOLUME_SIDE * VOLUME_SIDE * VOLUME_SLICES;
    sizes[BUFFER_PROBE_KEYS] = slots * sizeof(uint);
    sizes[BUFFER_PROBES] = slots * sizeof(gpu_probe);
    sizes[BUFFER_PROBE_LIGHT] = slots * sizeof(gpu_harmonics);
    sizes[BUFFER_BATCH_LIGHT] = slots * GATHER_BATCHES * sizeof(gpu_harmonics);
    sizes[BUFFER_PROBE_TOTALS] = 2 * sizeof(gpu_probe_totals);
    sizes[BUFFER_INDIRECT_LISTS] = sizeof(gpu_indirect_lists);
    sizes[BUFFER_PROBE_JOBS] = slots * GATHER_BATCHES * sizeof(uint);
    sizes[BUFFER_SAMPLES] = samples * sizeof(gpu_sample);
    sizes[BUFFER_LINKS] = samples * SAMPLE_LINKS * sizeof(uvec2);
    sizes[BUFFER_TILE_SAMPLES] = tiles * sizeof(uvec2);
    sizes[BUFFER_SAMPLE_LIGHT] = samples * sizeof(gpu_harmonics);
    sizes[BUFFER_DARKNESS] = sizeof(uvec2);
    sizes[BUFFER_REFLECTIONS] = 4 * frame_pixels(f) * sizeof(uint);
    sizes[BUFFER_REFLECTION_RAYS] = most_reflection_rays(f) * sizeof(uint);
}

/* How far away what is in view was, a draw or two ago. */
static double usual_scale(const frame *f) {
    const gpu_counters *report = &f->view->last_report;
    return report->scale_count > 0 ? exp2(report->log_scale_sum / 16.0 / report->scale_count)
                                   : f->lens->focus;
}

static double camera_step(const frame *f) {
    return length_of(minus(f->lighting.center, f->view->light_cache.center));
}

/* A long step that comes suddenly. New probes would take half a second to get their bounces. */
static bool is_camera_cut(const frame *f) {
    return camera_step(f) > fmax(usual_scale(f) / 2, 4 * f->view->light_cache.last_step);
}

/* The proxy's detail suits the place that it was built for, as far as what is in view is away. */
static bool has_left_proxy(const frame *f) {
    const light_cache *cache = &f->view->light_cache;
    float least = f->values.indirect_light.least_scale;
    return length_of(minus(f->lighting.center, cache->origin)) > usual_scale(f) / 2 ||
           cache->least_scale > fmax(2 * least, usual_scale(f));
}

/* A view that is not drawn in real time owes nothing to its earlier draws, unless they were alike.
 */
static void choose_work(frame *f) {
    const light_cache *cache = &f->view->light_cache;
    const gpu_proxy *proxy = &f->values.proxy_scene;
    light_work *work = &f->lighting;
    bool is_real_time = work->is_real_time =
        f->desc->temporal || (f->view->is_watched && f->desc->samples == 1);
    const dio_lens *before = &cache->lens, *lens = f->lens;
    work->step = work->is_real_time && cache->is_valid ? camera_step(f) : 0;
    /* A new picture in a render target counts among a view's edits. */
    bool has_geometry_changed = cache->view_edits != f->view->base.edits ||
                                cache->geometry_changes != f->scene->geometry_changes ||
                                before->world != lens->world || before->layers != lens->layers ||
                                before->shadow_layers != lens->shadow_layers;
    work->change = cache->light_changes != f->scene->light_changes ? CHANGE_OF_LIGHTS
                   : has_geometry_changed                          ? CHANGE_OF_GEOMETRY
                                                                   : CHANGE_NONE;
    bool is_same_again = cache->scene_changes == f->scene->changes &&
                         cache->view_edits == f->view->base.edits &&
                         same_bytes(before, lens, sizeof *lens);
    work->starts_afresh = !cache->is_valid || (is_real_time ? is_camera_cut(f) : !is_same_again) ||
                          cache->slot_count != f->values.indirect_light.slot_count;
    work->places_samples = f->values.sample_index == 0 || work->starts_afresh;
    work->builds_proxy =
        work->places_samples &&
        (work->starts_afresh || has_geometry_changed || (is_real_time && has_left_proxy(f)) ||
         cache->triangle_capacity != proxy->triangle_capacity);
}

void plan_indirect_light(frame *f) {
    light_cache *cache = &f->view->light_cache;
    if (!has_indirect_light(f)) {
        cache->is_valid = false;
        return;
    }
    f->features |= FEATURE_INDIRECT_LIGHT;
    f->values.flags |= FRAME_POST; /* reflections are added to the light */
    f->values.indirect_light.tick = cache->tick;
    f->values.indirect_light.has_shadows = !f->desc->no_shadows;
    f->values.indirect_light.has_headlight = f->desc->headlight;
    f->values.indirect_light.roughest_traced =
        quality_settings_of(view_quality(f->view))->roughest_traced;
    plan_blended_ranges(f);
    place_scale(f);
    choose_density(f);
    choose_tiles(f);
    size_proxy(f);
    size_probes(f);
    choose_work(f);

    gpu_proxy *proxy = &f->values.proxy_scene;
    dio_point origin = f->lighting.builds_proxy ? f->lighting.center : cache->origin;
    put_vec3(proxy->origin, narrow(minus(origin, f->lens->eye)));
    proxy->least_scale =
        f->lighting.builds_proxy ? f->values.indirect_light.least_scale : cache->least_scale;
}
