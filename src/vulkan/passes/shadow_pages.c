/* A lone view's shadows. Only the pages that its pixels need are drawn, and each is kept until a
 * caster in it or its light changes. See shaders/interface/shadow_pages.h. */
#include "vulkan/passes/casting.h"

enum { MAP_SIZE = MAP_PAGES * PAGE_SIZE };

#define FEATURES_OF_CASTERS (FEATURES_OF_DEFORMING | FEATURE_SOCKETS)

void clear_shadow_pages(frame *f) {
    static const buffer_name cached[] = {BUFFER_PAGE_TABLE,     BUFFER_PAGE_MARKS,
                                         BUFFER_PAGING_STATE,   BUFFER_PAGES,
                                         BUFFER_CASTER_SPHERES, BUFFER_CASTER_TAGS};
    if (f->sizes[BUFFER_PAGES] == 0) return;
    frame_clear(f, BUFFER_PAGING_COUNTERS);
    frame_clear(f, BUFFER_MAP_SLOTS);
    if (f->view->shadow_cache.is_valid) return;
    for (size_t i = 0; i < COUNT_OF(cached); i++) frame_clear(f, cached[i]);
    queue_clear(&f->owner->work, f->buffers[BUFFER_PAGE_DEPTHS],
                sizeof(uint) * PAGE_SIZE * PAGE_SIZE);
}

/* A character's pose depends on how near the eye is, so it may change when nothing else does. */
static bool casters_may_differ(const frame *f) {
    const shadow_cache *cache = &f->view->shadow_cache;
    return !cache->is_valid || cache->scene_changes != f->scene->changes ||
           cache->view_edits != f->view->base.edits || cache->world != f->lens->world ||
           f->values.texture_version != f->view->values.texture_version ||
           (f->values.posing.pose_limit > 0 && f->values.sample_index == 0);
}

static bool has_pages(const frame *f) {
    return f->features & FEATURE_SHADOWS && !f->has_many_views;
}

void pass_invalidate_pages(frame *f) {
    if (!has_pages(f)) return;
    const gpu_paging *paging = &f->values.shadow_pages;
    shadow_cache *cache = &f->view->shadow_cache;
    frame_begin_pass(f, "mark_pages");
    frame_run(f, (program){&shader_fit_clipmaps_comp, FEATURE_LIGHTS}, 0,
              FIRST_LIGHT_SOURCE +
                  (paging->clipmap_count > paging->sun_count ? f->load.lights : 0));
    if (casters_may_differ(f)) {
        frame_run_step(
            f,
            (program){&shader_track_casters_comp, FEATURES_OF_CASTERS | FEATURE_OVERRIDES |
                                                      FEATURE_SECTIONS | FEATURE_LIT_SPRITES},
            0, DIVIDE_UP(paging->sphere_count, LARGE_GROUP));
        frame_run(f, (program){&shader_invalidate_pages_comp, FEATURE_LIGHTS}, 0,
                  paging->page_count);
    }
    frame_end_pass(f);
    cache->is_valid = true;
    cache->scene_changes = f->scene->changes;
    cache->view_edits = f->view->base.edits;
    cache->world = f->lens->world;
}

void pass_mark_pages(frame *f) {
    if (!has_pages(f)) return;
    uint32_t pages = f->values.shadow_pages.page_count;
    size_t tiles =
        (size_t)DIVIDE_UP(f->desc->width, MARKED_TILE) * DIVIDE_UP(f->desc->height, MARKED_TILE);
    size_t cells = f->sizes[BUFFER_BLENDED_RANGES] / sizeof(uvec2);
    frame_begin_pass(f, "mark_pages");
    for (uint round = 0; round < MARKING_ROUNDS; round++)
        frame_run_step(f, (program){&shader_mark_pages_comp, FEATURE_LIGHTS | FEATURE_UNPICKABLE},
                       round, cells + tiles);
    frame_run_step(f, (program){&shader_find_free_pages_comp}, 0, 1);
    frame_run_step(f, (program){&shader_assign_pages_comp, FEATURE_LIGHTS}, 0,
                   DIVIDE_UP(pages, SMALL_GROUP));
    frame_run(f, (program){&shader_clear_pages_comp}, 0, MIN(pages, f->values.ample_groups / 4));
    frame_end_pass(f);
}

/* Enough threads for each caster to keep the device busy. */
static uint sharers_for(const frame *f, uint32_t casters) {
    enum { MOST = 256 };
    return MIN(DIVIDE_UP(f->values.ample_groups / 4, casters / SMALL_GROUP + 1), MOST);
}

static void draw_pages(frame *f, bool orthographic) {
    gpu_camera *raster = &f->values.first_view.camera;
    raster->middle[0] = raster->middle[1] = (MAP_SIZE - 1) / 2.0f;
    raster->near_clip = orthographic ? -1e30f : CUBE_NEAR_CLIP;
    raster->far_depth = 1;
    raster->orthographic = orthographic;
    queue_barrier(&f->owner->work);
    frame_upload_values(f->owner, &f->values);
    frame_reset_counters(f);
    queue_barrier(&f->owner->work);
    if (frame_has(f, FRAME_HAS_OBJECTS)) {
        uint sharers = sharers_for(f, f->load.objects);
        frame_run_step(f, (program){&shader_cull_casters_comp, FEATURES_OF_CASTERS}, sharers,
                       (size_t)DIVIDE_UP(f->load.objects, SMALL_GROUP) * sharers);
        frame_run_list(f, (program){&shader_cull_caster_meshlets_comp, FEATURES_OF_CASTERS}, 0,
                       LIST(expansions));
        frame_barrier(f);
        pass_raster(f, PHASE_EARLY);
    }
    cast_billboards(f, sharers_for(f, f->load.billboards));
}

void pass_shadow_pages(frame *f) {
    if (!has_pages(f)) return;
    size_t sizes[BUFFER_COUNT];
    plan_page_lists(f, sizes);
    frame casting = casting_frame(f, MAP_SIZE, sizes, 1);
    casting.values.first_view.cast_depths = f->values.shadow_pages.depths;
    casting.values.flags &= ~FRAME_HARDWARE_RASTER; /* it cannot skip the pages that are kept */
    casting.values.large_span = f->owner->large_span_in_pages;
    frame_begin_pass(f, "shadows");
    if (is_lit(f->values.sky_light.sun) || f->values.shadow_pages.clipmap_count > 1)
        draw_pages(&casting, true);
    if (f->view->shadow_cache.key.cube_count > 0) draw_pages(&casting, false);
    end_casting(f, &casting);
    frame_end_pass(f);
}
