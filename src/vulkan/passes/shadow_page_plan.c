/* How large a lone view's page tables, pool and lists of casters are. */
#include "vulkan/passes/casting.h"

#include <math.h>

_Static_assert(CUBE_FACES *DIO_MAX_SHADOWED_LIGHTS < MOST_PAGES, "a page for each face");
_Static_assert(PAGE_SIZE == MAX_BLOCK, "see fill_as_subgroup");

/* Each mipmap takes four times the entries, so many lights have fewer. */
static uint32_t cube_mips(uint32_t cubes) {
    enum { MOST_ENTRIES = 1 << 20 };
    uint32_t mips = CUBE_MIPS;
    while (mips > 1 && (size_t)cubes * CUBE_ENTRIES(mips) > MOST_ENTRIES) mips--;
    return mips;
}

static uint32_t pool_pages(const frame *f, const shadow_cache_key *key) {
    enum { FOR_CLIPMAP = 160, FOR_CUBE = 32, AMPLE_CUBES = 32, TEXELS_FOR_PIXEL = 6 };
    size_t for_pixels = (size_t)((float)frame_pixels(f) * TEXELS_FOR_PIXEL /
                                 powf(PAGE_SIZE * frame_sample_size(f), 2));
    size_t pages = for_pixels + (size_t)FOR_CLIPMAP * key->clipmap_count;
    if (key->cube_count > 0)
        pages += for_pixels / 2 + MAX(FOR_CUBE * MIN(key->cube_count, AMPLE_CUBES),
                                      (size_t)CUBE_FACES * key->cube_count);
    return (uint32_t)MIN(pages, MOST_PAGES);
}

static shadow_cache_key cache_key(const frame *f) {
    const uint32_t *lights = f->scene->shadowed_lights;
    shadow_cache_key key = {.sun_count = 1 + f->values.sky_light.panorama_sun_casts,
                            .cube_count = with_room(MIN(lights[SHADOW_CUBE], f->load.lights)),
                            .first_billboard = with_room(f->load.objects),
                            .no_lod = f->desc->no_lod};
    key.clipmap_count = key.sun_count + MIN(lights[SHADOW_CLIPMAP], f->load.lights);
    key.cube_mips = cube_mips(key.cube_count);
    key.page_count = pool_pages(f, &key);
    key.sphere_count = key.first_billboard +
                       (f->features & FEATURE_LIT_SPRITES ? with_room(f->load.billboards) : 0);
    return key;
}

/* Twice what any frame has needed, so that they seldom run short. */
static uint32_t caster_capacity(const frame *f, size_t maps) {
    enum { AT_FIRST = 1 << 18 };
    uint64_t wanted = MAX(MAX(AT_FIRST, 2 * (uint64_t)f->load.objects),
                          3 * (uint64_t)f->view->shadow_cache.casters_wanted);
    return (uint32_t)MIN(MIN(wanted, (f->load.most_meshlets + 1) * maps), MAX_MESHLET_INSTANCES);
}

size_t plan_page_lists(const frame *f, size_t sizes[BUFFER_COUNT]) {
    const gpu_paging *paging = &f->values.shadow_pages;
    memset(sizes, 0, BUFFER_COUNT * sizeof *sizes);
    sizes[BUFFER_COUNTERS] = sizeof(gpu_counters);
    sizes[BUFFER_INSTANCES] = paging->caster_capacity * sizeof(gpu_meshlet_instance);
    sizes[BUFFER_DRAWS] = paging->caster_capacity * sizeof(uint);
    sizes[BUFFER_LARGE_TRIANGLES] = (size_t)paging->page_count * PAGE_SIZE * sizeof(gpu_triangle);
    return align_lists(sizes);
}

static void size_buffers(frame *f, const shadow_cache_key *key, size_t maps) {
    size_t *sizes = f->sizes, pages = key->page_count, lists[BUFFER_COUNT];
    size_t entries = (size_t)key->clipmap_count * (size_t)CLIPMAP_ENTRIES +
                     (size_t)key->cube_count * CUBE_ENTRIES(key->cube_mips);
    sizes[BUFFER_PAGE_TABLE] = sizes[BUFFER_PAGE_MARKS] = entries * sizeof(uint);
    sizes[BUFFER_PAGING_STATE] = sizeof(gpu_paging_state);
    sizes[BUFFER_PAGES] = pages * sizeof(gpu_page);
    sizes[BUFFER_PAGE_DEPTHS] = pages * PAGE_SIZE * PAGE_SIZE * sizeof(uint);
    sizes[BUFFER_CASTER_SPHERES] = key->sphere_count * sizeof(vec4);
    sizes[BUFFER_CASTER_TAGS] = key->sphere_count * sizeof(uint);
    sizes[BUFFER_CHANGED_SPHERES] = MOST_CHANGES * sizeof(vec4);
    sizes[BUFFER_CLIPMAP_WINDOWS] = sizeof(gpu_clipmap_level) * CLIPMAP_LEVELS * key->clipmap_count;
    sizes[BUFFER_PAGING_COUNTERS] = sizeof(gpu_paging_counters);
    sizes[BUFFER_DIRTY_PAGES] = pages * sizeof(gpu_dirty_page);
    sizes[BUFFER_FREE_PAGES] = pages * sizeof(uint);
    sizes[BUFFER_DIRTY_MAPS] = maps * sizeof(gpu_dirty_map);
    sizes[BUFFER_MAP_SLOTS] = sizeof(uint) * MAPS_IN_SOURCE * (FIRST_LIGHT_SOURCE + f->load.lights);
    sizes[BUFFER_CASTERS] = f->values.shadow_pages.caster_capacity * sizeof(gpu_caster);
    sizes[BUFFER_SHADOW_LISTS] = plan_page_lists(f, lists);
}

/* The levels reach about as far above the pixels at the target as below them. */
static int finest_level(const gpu_camera *camera) {
    enum { LEVELS_BELOW = 14, LEAST = -90, MOST = 50 };
    float pixel = (camera->orthographic ? 1 : camera->focus) / camera->pixels_per_meter;
    return MIN(MAX(ilogbf(fmaxf(pixel, 1e-30f)) - LEVELS_BELOW, LEAST), MOST);
}

void plan_shadow_pages(frame *f) {
    const float SHARPEST_CUBE_LINES = 540;
    shadow_cache *cache = &f->view->shadow_cache;
    shadow_cache_key key = cache_key(f);
    cache->is_valid &= same_bytes(&cache->key, &key, sizeof key);
    cache->key = key;
    uint32_t orthographic_maps = MIN(key.clipmap_count * CLIPMAP_LEVELS, key.page_count);
    size_t maps = orthographic_maps + MIN((size_t)key.cube_count * MAPS_IN_SOURCE, key.page_count);
    f->values.shadow_pages =
        (gpu_paging){.page_count = key.page_count,
                     .stamp = (f->view->samples_drawn + 1) * MARKING_ROUNDS,
                     .clipmap_count = key.clipmap_count,
                     .sun_count = key.sun_count,
                     .cube_count = key.cube_count,
                     .cube_mips = key.cube_mips,
                     .cube_coarseness = fmaxf((float)f->desc->height / SHARPEST_CUBE_LINES, 1),
                     .sample_size = frame_sample_size(f),
                     .finest_level = finest_level(&f->values.first_view.camera),
                     .first_billboard = key.first_billboard,
                     .sphere_count = key.sphere_count,
                     .first_perspective_slot = orthographic_maps,
                     .caster_capacity = caster_capacity(f, maps)};
    size_buffers(f, &key, maps);
    plan_blended_ranges(f);
}
