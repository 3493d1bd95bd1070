// The maps that have pages to be drawn. All are drawn into one raster of the largest map's size,
// from its top left corner.
#ifndef SHADOWS_DIRTY_MAPS_GLSL
#define SHADOWS_DIRTY_MAPS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "culling/screen_bounds.glsl"
#include "shadows/pages.glsl"

#define dirty_map(slot) paging.dirty_maps.at[slot]

const uint NO_PAGE = 0;

// The slots of the kind that is being drawn.
uvec2 dirty_slots() {
    bool orthographic = view.camera.orthographic != 0;
    uint first = orthographic ? 0 : paging.first_perspective_slot;
    return uvec2(first,
                 first +
                     paging_counts.dirty_maps[orthographic ? MAPS_ORTHOGRAPHIC : MAPS_PERSPECTIVE]);
}

gpu_camera dirty_camera(uint slot) {
    return shadow_camera(dirty_map(slot).projection, view.camera.middle.x);
}

// LOD depends on the light alone, and not on where in the raster its map lies.
gpu_camera lod_camera(uint slot) {
    return shadow_camera(dirty_map(slot).projection, dirty_map(slot).projection.middle);
}

// The bits of a row's dirty pages, between two columns.
uvec2 dirty_row(uint slot, int row, int left, int right) {
    return unpackUint2x32(dirty_map(slot).rows[row] & (~0ul << left) & (~0ul >> 63 - right));
}

uint count_bits(uvec2 bits) {
    return bitCount(bits.x) + bitCount(bits.y);
}

// Of those that hold any texel from `low` to `high`.
uint count_dirty_pages(uint slot, ivec2 low, ivec2 high) {
    low >>= PAGE_BITS, high >>= PAGE_BITS;
    uint count = 0;
    for (int row = low.y; row <= high.y; row++)
        count += count_bits(dirty_row(slot, row, low.x, high.x));
    return count;
}

// The one with this number among them. Its row is past `high` if there are too few.
ivec2 find_dirty_page(uint slot, ivec2 low, ivec2 high, uint number) {
    low >>= PAGE_BITS, high >>= PAGE_BITS;
    uvec4 bits = uvec4(0);
    for (; low.y <= high.y; low.y++) {
        bits.xy = dirty_row(slot, low.y, low.x, high.x);
        if (number < count_bits(bits.xy)) break;
        number -= count_bits(bits.xy);
    }
    for (uint i = 0; low.y <= high.y && i <= number; i++) low.x = int(take_first(bits));
    return low;
}

// Where in the pool a page lies, if it is dirty.
uint dirty_page_number(uint slot, ivec2 page) {
    if ((dirty_map(slot).rows[page.y] >> page.x & 1) == 0) return NO_PAGE;
    return paging.table.at[page_entry(dirty_map(slot).first_entry, dirty_map(slot).first_page,
                                      dirty_map(slot).projection.size, page)];
}

// The first and the last texel of the rectangle around the dirty pages.
ivec4 dirty_texels(uint slot) {
    return ivec4(dirty_map(slot).low * PAGE_SIZE, dirty_map(slot).high * PAGE_SIZE + PAGE_SIZE - 1);
}

// `sphere` is in the world, as track_casters.comp keeps it.
vec3 relative_center(vec4 sphere) {
    return relative_position(view.camera, sphere.xyz, vec3(0));
}

bool sphere_meets_dirty_pages(uint slot, vec4 sphere) {
    ivec4 texels = dirty_texels(slot);
    return sphere_meets_texels(dirty_map(slot).projection, relative_center(sphere), sphere.w,
                               texels.xy, texels.zw);
}

bool box_meets_dirty_pages(uint slot, mat4x3 to_clip, vec3 center, vec3 extent) {
    ivec4 texels = dirty_texels(slot);
    mat4x3 box = mat4x3(to_clip[0] * extent.x, to_clip[1] * extent.y, to_clip[2] * extent.z,
                        transform_point(to_clip, center));
    vec4 edges = texels + vec4(-2, -2, 2, 2) - view.camera.middle.xyxy;
    if (view.camera.orthographic == 0 &&
        (is_beyond_plane(box, vec3(1, 0, -edges.x)) || is_beyond_plane(box, vec3(0, 1, -edges.y)) ||
         is_beyond_plane(box, vec3(-1, 0, edges.z)) || is_beyond_plane(box, vec3(0, -1, edges.w))))
        return false;
    screen_rect rect = box_rect(view.camera, to_clip, center, extent, 0);
    rect.low = max(rect.low, texels.xy), rect.high = min(rect.high, texels.zw);
    return is_in_view(rect) && count_dirty_pages(slot, rect.low, rect.high) > 0;
}

// Tells the CPU how long the lists must be. Returns whether this entry fits.
bool has_room_for_caster(uint entry) {
    uint wanted = subgroupMax(entry) + 1;
    if (subgroupElect() && 2 * wanted > paging.caster_capacity) {
        atomicMax(frame.report.at[0].casters_wanted, wanted);
        atomicMax(paging.state.at[0].casters_wanted, wanted);
        if (wanted > paging.caster_capacity)
            frame.report.at[0].casters_dropped = paging.state.at[0].casters_dropped = 1;
    }
    return entry < paging.caster_capacity;
}

#endif
