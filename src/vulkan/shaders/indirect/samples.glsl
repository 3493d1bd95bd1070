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

// Its depth, with its normal in place of the low twelve bits. Zero is no sample.
uint pack_sample(uint depth, vec3 normal) {
    uvec3 steps = uvec3(normal * 7 + 8.5);
    return depth & ~0xFFFu | steps.x | steps.y << 4 | steps.z << 8;
}

// A sample counts for more the nearer it is to the point's plane, and the more it faces the same
// way.
float sample_fit(uint bits, vec3 origin, vec3 ray, vec3 normal, float z, float tolerance) {
    const float DEPTH_WEIGHT = 0.15, TURN_WEIGHT = 4;
    float sample_z = distance_from_depth(bits, view.camera.orthographic != 0),
          facing = dot(vec3(uvec3(bits, bits >> 4, bits >> 8) & 15) - 8, normal) / 7;
    float misfit = min(
        (abs(dot(origin + ray * sample_z, normal)) + DEPTH_WEIGHT * abs(sample_z - z)) / tolerance +
            TURN_WEIGHT * max(0.9 - facing, 0),
        1e3);
    return bits != 0 ? 1 / (1 + misfit * misfit * misfit * misfit) : 0;
}

uint surface_sample(ivec2 pixel, vec3 position, vec3 normal) {
    const float TOLERANCE = 0.02;
    vec2 spot = (pixel + 0.5) / (1 << indirect.tile_bits) - 0.5;
    ivec2 first = to_integers(floor(spot));
    float z = dot(position, view.camera.forward), tolerance = TOLERANCE * view_scale(position);
    float total = 0, chooser = pixel_noise(pixel.yx);
    uint chosen = NO_SAMPLE;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1),
              tile = clamp(first + corner, ivec2(0), indirect.tiles - 1);
        uint index = tile.y * indirect.tiles.x + tile.x;
        uvec2 both = unpackUint2x32(uint64_t_array(indirect.tile_samples).at[index]);
        vec3 origin = pixel_origin(tile_middle(tile)) - position,
             ray = pixel_ray(tile_middle(tile));
        vec2 fits = vec2(sample_fit(both.x, origin, ray, normal, z, tolerance), 0),
             shares = 1.01 - abs(first + corner - spot);
        [[dont_flatten]] if (both.y != 0) fits.y =
            sample_fit(both.y, origin, ray, normal, z, tolerance);
        float weight = shares.x * shares.y * max(fits.x, fits.y);
        if (takes_place(weight, total, chooser)) chosen = 2 * index + uint(fits.y > fits.x);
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
    vec3 noise =
        vec3(pixel_noise(pixel), pixel_noise(pixel.yx), dither(pixel + int(frame.noise_seed)));
    ivec2 column = to_integers(floor((pixel + 0.5) / range_cell_size() + 0.999 * noise.xy));
    float slice = floor(slice_at(dot(position, view.camera.forward)) + noise.z);
    return volume_index(column, to_integers(vec2(slice)).x);
}

#endif
