// Which sample holds the indirect light for a point. Of those around it, one is taken at random by
// its weight, which costs far less than a blend and differs little.
#ifndef INDIRECT_SAMPLES_GLSL
#define INDIRECT_SAMPLES_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"
#include "transparency/blended_ranges.glsl"

#define indirect frame.indirect_light

const uint NO_SAMPLE = ~0u;

float view_scale(vec3 position) {
    return max(distance(position, indirect.center), indirect.least_scale);
}

vec2 tile_middle(ivec2 tile) {
    return (tile << indirect.tile_bits) + ((1 << indirect.tile_bits) - 1) / 2.0;
}

// Samples count for more the nearer they are to the point's plane.
uint surface_sample(ivec2 pixel, vec3 position, vec3 normal) {
    const float TOLERANCE = 0.02, DEPTH_WEIGHT = 0.15;
    vec2 spot = (pixel + 0.5) / (1 << indirect.tile_bits) - 0.5;
    ivec2 first = to_integers(floor(spot));
    float z = dot(position, view.camera.forward), sharpness = 1 / (TOLERANCE * view_scale(position));
    float total = 0, chooser = pixel_noise(pixel.yx);
    uint chosen = NO_SAMPLE;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1), tile = clamp(first + corner, ivec2(0), indirect.tiles - 1);
        uint index = tile.y * indirect.tiles.x + tile.x;
        uvec2 depths = unpackUint2x32(uint64_t_array(indirect.tile_depths).at[index]);
        bool orthographic = view.camera.orthographic != 0;
        vec2 ahead = vec2(distance_from_depth(depths.x, orthographic), distance_from_depth(depths.y, orthographic));
        bool takes_far = depths.y != 0 && abs(ahead.y - z) < abs(ahead.x - z);
        float sample_z = takes_far ? ahead.y : ahead.x;
        vec3 away = pixel_origin(tile_middle(tile)) + pixel_ray(tile_middle(tile)) * sample_z - position;
        float misfit = min((abs(dot(away, normal)) + DEPTH_WEIGHT * abs(sample_z - z)) * sharpness, 1e3);
        vec2 shares = 1.01 - abs(first + corner - spot);
        float weight = depths.x != 0 ? shares.x * shares.y / (1 + misfit * misfit * misfit * misfit) : 0;
        total += weight;
        float chance = weight / max(total, 1e-30);
        if (chooser < chance) chosen = 2 * index + uint(takes_far);
        chooser = chooser < chance ? chooser / chance : (chooser - chance) / (1 - chance);
    }
    return chosen;
}

// The volume's slices are at whole values of this.
float slice_at(float z) {
    const float NEAREST = 1.0 / 16;
    return view.camera.orthographic != 0 ? 3 * z / indirect.least_scale
                                         : 2 * log2(max(z, NEAREST * view.camera.focus));
}

float z_of_slice(float slice) {
    return view.camera.orthographic != 0 ? slice * indirect.least_scale / 3 : exp2(slice / 2);
}

uint volume_index(ivec2 column, int slice) {
    return 2 * indirect.tiles.x * indirect.tiles.y +
           (column.y * VOLUME_SIDE + column.x) * VOLUME_SLICES + (slice & VOLUME_SLICES - 1);
}

uint volume_sample(ivec2 pixel, vec3 position) {
    vec3 noise = vec3(pixel_noise(pixel), pixel_noise(pixel.yx), dither(pixel + int(frame.noise_seed)));
    ivec2 column = to_integers(floor((pixel + 0.5) / range_cell_size() + 0.999 * noise.xy));
    float slice = floor(slice_at(dot(position, view.camera.forward)) + noise.z);
    return volume_index(column, to_integers(vec2(slice)).x);
}

#endif
