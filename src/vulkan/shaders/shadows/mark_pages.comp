#version 460
// Marks the pages that shading may read, and lists those that must be drawn. Receivers are covered
// by spheres, one for each cluster: a square of the view, and a slice of depth about as thick.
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

// Several threads may share out the sources. This one takes those of its bits in each word.
void mark_receiver(receiver it, uint own_bits) {
    uvec3 first = light_masks(it.first_pixel, it.ahead.x),
          last = light_masks(it.last_pixel, it.ahead.y);
    uint words = uses(FEATURE_LIGHTS) ? divide_up(view.lights_seen.count, 32) : 0;
    for (uint word = 0; word <= words; word++) {
        uint base = word == 0 ? 0 : FIRST_LIGHT_SOURCE + 32 * (word - 1),
             near = word == 0 ? (1u << paging.sun_count) - 1 : lights_near(first, last, word - 1);
        for (uint bits = near & own_bits; bits != 0; bits &= bits - 1)
            mark_source(base + findLSB(bits), it);
    }
}

float pixel_size(float z) {
    return clip_w(view.camera, z) / min(view.camera.focal.x, view.camera.focal.y);
}

// Slices are of equal thickness in this measure of depth, and pixels are pixel_size(1) wide.
float even_depth(float z) {
    return view.camera.orthographic != 0 ? z : log(z);
}

// Shading lifts its point off the surface, so the sphere has some slack.
receiver cluster_at(ivec2 first_pixel, int side, vec2 even_depths, bool is_blended) {
    const float SLACK = 3, ROUNDING = 1e-5;
    even_depths += vec2(-ROUNDING, ROUNDING) * abs(even_depths);
    vec2 ahead =
        view.camera.orthographic != 0 ? even_depths : exp(even_depths + vec2(-ROUNDING, ROUNDING));
    ivec2 last_pixel = min(first_pixel + side, view.size) - 1;
    vec2 pixel = vec2(first_pixel + last_pixel) / 2;
    vec3 ray = pixel_ray(pixel);
    float half_depth = (ahead.y - ahead.x) / 2, size = pixel_size(ahead.y),
          half_diagonal = length(vec2(last_pixel - first_pixel)) / 2 * size;
    vec2 farthest =
        vec2(half_depth, half_diagonal + half_depth * distance(ray, view.camera.forward));
    return receiver(pixel_origin(pixel) + ray * (ahead.x + half_depth),
                    length(farthest) + SLACK * size, ahead, first_pixel, last_pixel, is_blended);
}

// A group takes two by two squares. Its clusters are keys: a slice, above a square's number.
const int BLOCK = 4, SQUARE = int(MARKED_TILE) / 2;
const uint MOST_CLUSTERS = MARKED_TILE * MARKED_TILE, NO_CLUSTER = 0x80000000u;
shared uint cluster_set[MOST_CLUSTERS], clusters[MOST_CLUSTERS], cluster_count;

float slice_thickness() {
    const float THICKEST = 0.25;
    float wide = SQUARE * pixel_size(1);
    return view.camera.orthographic != 0 ? wide : min(wide, THICKEST);
}

void add_cluster(uint key) {
    for (uint slot = hashed(1, key);; slot++) {
        uint before = atomicCompSwap(cluster_set[slot % MOST_CLUSTERS], NO_CLUSTER, key);
        if (before == NO_CLUSTER) clusters[atomicAdd(cluster_count, 1)] = key;
        if (before == NO_CLUSTER || before == key) return;
    }
}

// Each thread looks at a block of pixels. The whole group must call it.
uint find_clusters(ivec2 corner) {
    const float FARTHEST_SLICE = 1 << 28;
    const uint ACROSS = MARKED_TILE / BLOCK;
    for (uint i = index_in_group(); i < MOST_CLUSTERS; i += GROUP_SIZE) cluster_set[i] = NO_CLUSTER;
    if (index_in_group() == 0) cluster_count = 0;
    barrier();
    ivec2 block = ivec2(index_in_group() % ACROSS, index_in_group() / ACROSS) * BLOCK;
    uint last = NO_CLUSTER, square = block.x / SQUARE | block.y / SQUARE << 1;
    for (int y = 0; y < BLOCK && all(lessThan(corner + block, view.size)); y++) {
        uvec4 depths;
        [[unroll]] for (int x = 0; x < BLOCK; x++) depths[x] =
            shown_depth(pixel_index(min(corner + block + ivec2(x, y), view.size - 1)));
        [[unroll]] for (int x = 0; x < BLOCK; x++) {
            float z = distance_from_depth(depths[x], view.camera.orthographic != 0),
                  slice = floor(even_depth(z) / slice_thickness());
            uint key = int(clamp(slice, -FARTHEST_SLICE, FARTHEST_SLICE)) << 2 | square;
            if (depths[x] != 0 && key != last) add_cluster(last = key);
        }
    }
    barrier();
    return cluster_count;
}

receiver opaque_cluster(ivec2 corner, uint key) {
    return cluster_at(corner + SQUARE * ivec2(key & 1, key >> 1 & 1), SQUARE,
                      ((int(key) >> 2) + vec2(0, 1)) * slice_thickness(), false);
}

// Blended things may be anywhere in their cell's range, which this cuts into slices.
uint slice_cell(uint cell, out vec2 range) {
    const float MOST_SLICES = 1024;
    if (!blended_range(cell, range)) return 0;
    range = vec2(even_depth(range.x), even_depth(range.y));
    return uint(
        clamp(ceil((range.y - range.x) / (range_cell_size() * pixel_size(1))), 1, MOST_SLICES));
}

receiver blended_cluster(uint cell, vec2 range, uint slice, uint count) {
    return cluster_at(ivec2(cell % RANGE_CELLS, cell / RANGE_CELLS) * range_cell_size(),
                      range_cell_size(),
                      mix(range.xx, range.yy, vec2(slice - 0.01, slice + 1.01) / count), true);
}

// The cells of blended things come first, and then the tiles of opaque pixels.
void mark_part(uint part, uint cells) {
    uint across = divide_up(view.size.x, MARKED_TILE), count;
    ivec2 corner = ivec2((part - cells) % across, (part - cells) / across) * int(MARKED_TILE);
    vec2 range = vec2(0);
    if (part < cells)
        count = slice_cell(part, range);
    else
        count = find_clusters(corner);
    uint sharers = 1u << clamp(
                       min(findMSB(GROUP_SIZE / max(count, 1)), findMSB(source_count()) - 1), 0, 4),
         own_bits = ~0u / ((1u << sharers) - 1) << index_in_group() % sharers;
    for (uint i = index_in_group() / sharers; i < count; i += GROUP_SIZE / sharers) {
        receiver it;
        if (part < cells)
            it = blended_cluster(part, range, i, count);
        else
            it = opaque_cluster(corner, clusters[i]);
        mark_receiver(it, own_bits);
    }
}

void main() {
    if (marking != first_round() &&
        (marking == 0 || paging_counts.marked[marking - 1] < paging.page_count))
        return;
    uint cells = has_blended_ranges() ? RANGE_CELLS * RANGE_CELLS : 0,
         tiles = divide_up(view.size.x, MARKED_TILE) * divide_up(view.size.y, MARKED_TILE);
    if (group_index() < cells + (frame_has(FRAME_HAS_OBJECTS) ? tiles : 0))
        mark_part(group_index(), cells);
}
