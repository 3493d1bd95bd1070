#version 460
// Lists the points at which indirect light is worked out. All can be seen from the eye.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/depth_buffer.glsl"
#include "common/workgroup.glsl"
#include "indirect/probes.glsl"

void add_sample(uint index, vec3 position, vec3 normal) {
    uvec2 at = list_append(sample_list(), SAMPLE_LINKS);
    list_grow_dispatch(sample_list(), divide_up(at.y, SMALL_GROUP),
                       divide_up(at.y + SAMPLE_LINKS, SMALL_GROUP));
    indirect.samples.at[at.x] = gpu_sample(position, index, normal, 0);
    ivec2 sums = subgroupAdd(ivec2(16 * log2(view_scale(position)), 1));
    if (subgroupElect())
        atomicAdd(counts.log_scale_sum, sums.x), atomicAdd(counts.scale_count, sums.y);
}

// The middle of a tile that is flat; or else its nearest and its farthest pixel.
void place_in_tile(uint index) {
    const float FLAT = 0.02;
    ivec2 tile = ivec2(index % indirect.tiles.x, index / indirect.tiles.x),
          first = tile << indirect.tile_bits,
          last = min(first + (1 << indirect.tile_bits), view.size) - 1, middle = (first + last) / 2;
    uvec2 depths = uvec2(0, ~0u);
    ivec4 pixels = middle.xyxy;
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            uint depth = shown_depth(pixel_index(ivec2(x, y)));
            if (depth > depths.x) depths.x = depth, pixels.xy = ivec2(x, y);
            if (depth != 0 && depth < depths.y) depths.y = depth, pixels.zw = ivec2(x, y);
        }
    }
    uint own = shown_depth(pixel_index(middle));
    float between = (nearness_from_depth(depths.x) + nearness_from_depth(depths.y)) / 2;
    vec3 center = shown_position(middle);
    bool is_flat = own != 0 && abs(distance_from_depth(depth_from_nearness(between),
                                                       view.camera.orthographic != 0) -
                                   dot(center, view.camera.forward)) < FLAT * view_scale(center);
    if (is_flat) depths.x = own, pixels.xy = middle;
    if (is_flat || depths.x == 0) depths.y = 0;
    [[dont_unroll]] for (uint layer = 0; layer < 2 && depths[layer] != 0; layer++) {
        ivec2 pixel = layer == 0 ? pixels.xy : pixels.zw;
        vec3 position = shown_position(pixel), normal = shown_normal(pixel, position);
        add_sample(2 * index + layer, position, normal);
        depths[layer] = pack_sample(depths[layer], normal);
    }
    indirect.tile_samples.at[index] = depths;
}

// A column of the volume stands at a corner of four cells, and serves all that is in them. It stops
// short of what is opaque.
void place_in_volume(uint number) {
    ivec2 column =
        ivec2(number / VOLUME_SLICES % VOLUME_SIDE, number / VOLUME_SLICES / VOLUME_SIDE);
    vec2 all = vec2(1e30, -1e30), range;
    for (int i = 0; i < 4; i++) {
        ivec2 cell = clamp(column - ivec2(i & 1, i >> 1), 0, int(RANGE_CELLS) - 1);
        if (blended_range(cell.y * RANGE_CELLS + cell.x, range))
            all = vec2(min(all.x, range.x), max(all.y, range.y));
    }
    float slice = floor(slice_at(all.x) - 0.01) + number % VOLUME_SLICES;
    if (all.x > all.y || slice > ceil(slice_at(all.y) + 0.01)) return;
    ivec2 pixel = min(column * range_cell_size(), view.size - 1);
    vec3 opaque = shown_position(pixel);
    float z = min(z_of_slice(slice), dot(opaque, view.camera.forward) - 0.05 * view_scale(opaque));
    add_sample(volume_index(column, int(slice)), pixel_origin(pixel) + pixel_ray(pixel) * z,
               vec3(0));
}

void main() {
    uint tiles = indirect.tiles.x * indirect.tiles.y;
    if (thread_index() < tiles)
        place_in_tile(thread_index());
    else if (has_blended_ranges() &&
             thread_index() - tiles < VOLUME_SIDE * VOLUME_SIDE * VOLUME_SLICES)
        place_in_volume(thread_index() - tiles);
}
