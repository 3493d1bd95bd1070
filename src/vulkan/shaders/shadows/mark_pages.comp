#version 460
// Marks the pages that shading may read, and lists those that must be drawn. Receivers are covered
// by spheres: a few for each block of opaque pixels, and a row through each cell of blended things.
#define ARGUMENT uint marking
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "lighting/light_masks.glsl"
#include "shadows/pages.glsl"
#include "transparency/blended_ranges.glsl"

struct receiver {
    vec3 center;
    float radius;
    vec2 ahead; // the least and the most z
    ivec2 first_pixel, last_pixel;
    bool is_blended;
};

void mark_page(paged_map map, uint source_and_map, ivec2 page) {
    uint entry = page_entry(map, page), stamp = paging.stamp + marking;
    if (paging.marks.at[entry] == stamp || atomicExchange(paging.marks.at[entry], stamp) == stamp)
        return;
    atomicAdd(paging_counts.marked[marking], 1);
    uint number = paging.table.at[entry];
    if (number != 0 && paging.pages.at[number].entry == entry) {
        paging.pages.at[number].used = stamp;
        if (paging.pages.at[number].tag == page_tag(map, page)) return;
    } else {
        paging.table.at[entry] = 0;
        number = NEW_PAGE | atomicAdd(paging_counts.missing[marking], 1);
    }
    uint at = atomicAdd(paging_counts.dirty[marking], 1);
    if (at < paging.page_count)
        paging.dirty_pages.at[at] =
            gpu_dirty_page(source_and_map, page.x | page.y << 16, number, 0);
}

// `bounds` are the least and the most texel, from the map's middle.
void mark_texels(paged_map map, uint source_and_map, vec4 bounds, gpu_view_light light) {
    float margin = light.radius > 0 ? WIDEST_PENUMBRA + 6 : 7;
    bounds = clamp(bounds + vec4(-1, -1, 1, 1) * margin + map.projection.middle, 0,
                   map.projection.size - 1);
    ivec2 low = to_integers(floor(bounds.xy)) >> PAGE_BITS,
          high = to_integers(floor(bounds.zw)) >> PAGE_BITS;
    for (ivec2 page = low; page.y <= high.y;
         page = page.x < high.x ? page + ivec2(1, 0) : ivec2(low.x, page.y + 1))
        mark_page(map, source_and_map, page);
}

void mark_clipmap(uint source, gpu_view_light light, receiver it, vec2 texels) {
    int last = level_for(texels.y);
    for (int level = level_for(texels.x); level <= last; level++) {
        paged_map map = clipmap_level(light, level);
        vec2 spot = in_map(map.projection, it.center).xy * map.projection.focal;
        float reach = it.radius * map.projection.focal;
        if (is_within_clipmap(spot, -reach))
            mark_texels(map, name_map(source, clipmap_number(level)),
                        vec4(spot - reach, spot + reach), light);
        if (level == last && !is_within_clipmap(spot, reach)) last = min(last + 1, last_level());
    }
}

uint faces_reached(vec3 center, float radius) {
    vec3 size = abs(center), least = max(size.yzx, size.zxy) - SQRT_2 * radius;
    uvec3 bits = uvec3(greaterThanEqual(center, least)) | uvec3(greaterThanEqual(-center, least))
                                                              << 1;
    return bits.x | bits.y << 2 | bits.z << 4;
}

void mark_cube(uint source, gpu_view_light light, receiver it, vec2 texels) {
    for (uint faces = faces_reached(it.center - light.position, it.radius); faces != 0;
         faces &= faces - 1) {
        uint face = findLSB(faces);
        vec3 at = in_map(face_projection(light, face, 1), it.center);
        vec2 ahead = max(at.z + vec2(-it.radius, it.radius), 1e-30);
        vec4 sides = vec4(at.xy - it.radius, at.xy + it.radius),
             near = clamp(sides / ahead.x, -2, 2), far = clamp(sides / ahead.y, -2, 2);
        vec4 slopes = vec4(min(near.xy, far.xy), max(near.zw, far.zw));
        for (uint mip = mip_for(texels.y, ahead.x); mip <= mip_for(texels.x, ahead.y); mip++) {
            paged_map map = cube_mip(light, face, mip);
            mark_texels(map, name_map(source, mip * CUBE_FACES + face),
                        slopes * map.projection.focal, light);
        }
    }
}

bool may_light(gpu_view_light light, receiver it) {
    vec3 away = it.center - light.position;
    float distance = length(away);
    if (distance <= it.radius) return true;
    float chord = max(length(away / distance - light.direction) - 1.5 * it.radius / distance, 0);
    return (distance - it.radius) * light.inverse_range < 1 &&
           chord * chord * light.cone_scale + light.cone_offset > 0;
}

void mark_source(uint source, receiver it) {
    gpu_view_light light = shadow_source(source);
    if (light.first_entry == NO_SHADOW) return;
    vec2 texels = vec2(wanted_texel(light, it.ahead.x, it.is_blended, marking),
                       wanted_texel(light, it.ahead.y, it.is_blended, marking));
    if (is_directional(light))
        mark_clipmap(source, light, it, texels);
    else if (uses(FEATURE_LIGHTS) && may_light(light, it))
        mark_cube(source, light, it, texels);
}

// A word of the lights that are in any of the masks that the receiver spans, on each axis.
uint lights_near(uvec3 first, uvec3 last, uint word) {
    uint all = ~0u;
    [[unroll]] for (int axis = 0; axis < 3; axis++) {
        uint any = 0;
        for (uint mask = first[axis]; mask <= last[axis]; mask++)
            any |= view.light_masks.at[mask * frame.light_mask_words + word];
        all &= any;
    }
    return all;
}

// Several threads may share out the sources, which shortens the longest.
void mark_receiver(receiver it, uint own_bits) {
    uvec3 first = light_masks(it.first_pixel, it.ahead.x),
          last = light_masks(it.last_pixel, it.ahead.y);
    uint words = uses(FEATURE_LIGHTS) ? divide_up(view.lights_seen.count, 32) : 0;
    for (uint word = 0; word <= words; word++) {
        uint base = word == 0 ? 0 : FIRST_LIGHT_SOURCE + 32 * (word - 1);
        for (uint bits = word == 0 ? (1u << paging.sun_count) - 1
                                   : lights_near(first, last, word - 1);
             bits != 0; bits &= bits - 1)
            if ((bits & -bits & own_bits) != 0) mark_source(base + findLSB(bits), it);
    }
}

float pixel_size(float z) {
    return clip_w(view.camera, z) / min(view.camera.focal.x, view.camera.focal.y);
}

// Moves on to the next pixel of the block that the last sphere does not cover. Shading lifts its
// point off the surface, so spheres have some slack.
bool next_opaque(uint block, inout uint done, inout receiver it) {
    const float COVERED = 7, SLACK = 3;
    const int SIDE = int(MARKED_BLOCK);
    uint across = divide_up(view.size.x, SIDE);
    it.first_pixel = ivec2(block % across, block / across) * SIDE;
    it.last_pixel = min(it.first_pixel + SIDE, view.size) - 1;
    for (; it.first_pixel.y < view.size.y && done < SIDE * SIDE; done++) {
        uint from_middle = done ^ SIDE + 1;
        ivec2 pixel =
            min(it.first_pixel + ivec2(from_middle % SIDE, from_middle / SIDE), it.last_pixel);
        uint depth = shown_depth(pixel_index(pixel));
        if (depth == 0) continue;
        float z = distance_from_depth(depth, view.camera.orthographic != 0);
        vec3 position = pixel_origin(pixel) + pixel_ray(pixel) * z;
        bool is_covered = distance(position, it.center) < it.radius * (COVERED / (COVERED + SLACK));
        if (is_covered && z > it.ahead.x + it.radius / 100) continue;
        it.center = position, it.radius = (COVERED + SLACK) * pixel_size(z);
        it.ahead = z + vec2(-it.radius, it.radius);
        // In a tiny view a sphere may reach the eye, where the finest levels would be wanted.
        if (view.camera.orthographic == 0) it.ahead.x = max(it.ahead.x, 0.7 * z);
        return done++, true;
    }
    return false;
}

// Slices are about as deep as the cell is wide, and the group's threads take turns at them.
bool next_blended(uint cell, inout uint done, inout receiver it) {
    const float MOST_SLICES = 1024;
    vec2 range;
    if (!blended_range(cell, range)) return false;
    int side = range_cell_size();
    bool orthographic = view.camera.orthographic != 0;
    if (!orthographic) range = log2(range);
    float count = clamp(ceil((range.y - range.x) / (side * pixel_size(1))), 1, MOST_SLICES),
          slice = done++ * GROUP_SIZE + index_in_group();
    if (slice >= count) return false;
    it.ahead = mix(range.xx, range.yy, vec2(slice - 0.01, slice + 1.01) / count);
    if (!orthographic) it.ahead = exp2(it.ahead + vec2(-1e-3, 1e-3));
    it.first_pixel = ivec2(cell % RANGE_CELLS, cell / RANGE_CELLS) * side;
    it.last_pixel = min(it.first_pixel + side, view.size) - 1;
    vec2 pixel = vec2(it.first_pixel + it.last_pixel) / 2;
    it.center = pixel_origin(pixel) + pixel_ray(pixel) * (it.ahead.x + it.ahead.y) / 2;
    it.radius = length(pixel_ray(pixel)) * (it.ahead.y - it.ahead.x) / 2 +
                (side / SQRT_2 + 3) * pixel_size(it.ahead.y);
    return true;
}

void main() {
    if (marking != first_round() &&
        (marking == 0 || paging_counts.marked[marking - 1] < paging.page_count))
        return;
    uint cells = has_blended_ranges() ? RANGE_CELLS * RANGE_CELLS : 0, done = 0,
         group = group_index() / paging.markers,
         own_bits = ~0u / ((1u << paging.markers) - 1) << group_index() % paging.markers;
    receiver it = receiver(vec3(0), 0, vec2(0), ivec2(0), ivec2(0), group < cells);
    if (!it.is_blended && !frame_has(FRAME_HAS_OBJECTS)) return;
    while (it.is_blended ? next_blended(group, done, it)
                         : next_opaque((group - cells) * GROUP_SIZE + index_in_group(), done, it))
        mark_receiver(it, own_bits);
}
