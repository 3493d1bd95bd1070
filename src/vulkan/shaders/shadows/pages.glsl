// Finding the pages of virtual shadow maps (Giegl and Wimmer, Fitted Virtual Shadow Maps, 2007;
// Olsson and others, Efficient Virtual Shadow Maps for Many Lights, 2014). See
// interface/shadow_pages.h.
#ifndef SHADOWS_PAGES_GLSL
#define SHADOWS_PAGES_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "shadows/projection.glsl"

#define paging frame.shadow_pages
#define paging_counts paging.counters.at[0]

const int MAP_SIZE = MAP_PAGES * PAGE_SIZE;
const float SQRT_2 = 1.41421356;

// A point nearer than this to a clipmap's edge takes the next level.
const float CLIPMAP_BORDER = WIDEST_PENUMBRA + 8;

struct paged_map {
    gpu_shadow_projection projection;
    ivec2 first_page;
    uint first_entry;
    uint tag;
};

uint clipmap_number(int level) {
    return level & (CLIPMAP_LEVELS - 1);
}

int last_level() {
    return paging.finest_level + int(CLIPMAP_LEVELS) - 1;
}

paged_map clipmap_level(gpu_view_light light, int level) {
    uint first_entry = light.first_entry + clipmap_number(level) * MAP_PAGES * MAP_PAGES;
    gpu_clipmap_level window = paging.levels.at[first_entry / (MAP_PAGES * MAP_PAGES)];
    return paged_map(
        orthographic_projection(light.direction, window.origin, power_of_two(level), MAP_SIZE),
        window.first_page, first_entry, window.tag);
}

paged_map cube_mip(gpu_view_light light, uint face, uint mip) {
    return paged_map(face_projection(light, face, PAGE_SIZE << mip), ivec2(0),
                     light.first_entry + CUBE_ENTRIES(mip) + (face << 2 * mip), light.shadow_tag);
}

uint name_map(uint source, uint map) {
    return source * MAPS_IN_SOURCE + map;
}

// False if there is no longer such a map.
bool find_map(uint source_and_map, out paged_map map) {
    uint source = source_and_map / MAPS_IN_SOURCE, number = source_and_map % MAPS_IN_SOURCE;
    if (source >= source_count()) return false;
    gpu_view_light light = shadow_source(source);
    if (light.first_entry == NO_SHADOW) return false;
    if (is_directional(light))
        map = clipmap_level(light, paging.finest_level +
                                       int(clipmap_number(int(number) - paging.finest_level)));
    else
        map = cube_mip(light, number % CUBE_FACES, number / CUBE_FACES);
    return true;
}

// A clipmap's table wraps round, so its pages keep their entries as its window moves.
uint page_entry(uint first_entry, ivec2 first_page, int size, ivec2 page) {
    int side = size >> PAGE_BITS;
    page = first_page + page & side - 1;
    return first_entry + page.y * side + page.x;
}

uint page_entry(paged_map map, ivec2 page) {
    return page_entry(map.first_entry, map.first_page, map.projection.size, page);
}

uint page_tag(paged_map map, ivec2 page) {
    return hashed(map.tag, uvec3(map.first_page + page, 0)) | 1;
}

uint texel_in_page(uint page, ivec2 texel) {
    texel &= PAGE_SIZE - 1;
    return page << 2 * PAGE_BITS | texel.y << PAGE_BITS | texel.x;
}

// The texel that a receiver `z` ahead of the eye wants, in metres. A large light's penumbra takes
// coarser ones, so that it fits the filter. What is blended is marked for by the cell, and would
// take too many pages at full detail.
float wanted_texel(gpu_view_light light, float z, bool is_blended, uint round) {
    const float LEAST_BLENDED_Z = 1.0 / 16, SUNLIKE_RADIUS = 0.01, TEXELS_IN_RADIUS = 10;
    if (is_blended) z = max(z, LEAST_BLENDED_Z * view.camera.focus);
    float pixel =
        max(clip_w(view.camera, z), 1e-30) / view.camera.pixels_per_meter * paging.sample_size;
    if (is_blended) pixel *= 2;
    // The rounds make cubes 2, 4, 16 and any number of times coarser, and clipmaps a round later.
    if (is_directional(light))
        return pixel * (1 << (1 << round >> 2)) * clamp(light.radius / SUNLIKE_RADIUS, 1, 8);
    return round + 1 < MARKING_ROUNDS
               ? max(pixel * (1 << (1 << round >> 1)) * paging.cube_coarseness,
                     light.radius / TEXELS_IN_RADIUS)
               : 1e30;
}

// A moving view starts from the round that it needed last, or it would flicker between two.
uint first_round() {
    return frame_has(FRAME_IN_MOTION) ? paging.state.at[0].first_round : 0;
}

// These two give the map whose texels are nearest to that size.

int level_for(float texel) {
    return clamp(floor_log2(texel * SQRT_2), paging.finest_level, last_level());
}

uint mip_for(float texel, float ahead_of_light) {
    float pages = max(ahead_of_light, 0) / (texel * CUBE_FOCAL * PAGE_SIZE);
    return clamp(floor_log2(pages * SQRT_2), 0, int(paging.cube_mips) - 1);
}

bool is_within_clipmap(vec2 spot, float reach) {
    return max(abs(spot.x), abs(spot.y)) + reach < MAP_SIZE / 2 - CLIPMAP_BORDER;
}

#endif
