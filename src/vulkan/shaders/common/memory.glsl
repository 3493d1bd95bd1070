// Reading and writing 16-byte words by address.
// Lavapipe reads each component of a vector apart, so the busiest records are read in 64-bit ones.
#ifndef COMMON_MEMORY_GLSL
#define COMMON_MEMORY_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"

GPU_ALIGNED_ARRAY(u64vec2, 16)

uvec4 read_word(uint64_t address, uint index) {
    u64vec2 halves = u64vec2_array(address).at[index];
    return uvec4(unpackUint2x32(halves.x), unpackUint2x32(halves.y));
}

vec4 read_floats(uint64_t address, uint index) {
    return uintBitsToFloat(read_word(address, index));
}

// From a square table whose first and last entries lie at 0 and 1.
vec4 read_bilinear(uint64_t table, uint side, vec2 place) {
    vec2 spot = clamp(place, 0, 1) * (side - 1.001);
    ivec2 cell = to_integers(floor(spot));
    uint first = cell.y * side + cell.x;
    return mix(
        mix(read_floats(table, first), read_floats(table, first + 1), fract(spot.x)),
        mix(read_floats(table, first + side), read_floats(table, first + side + 1), fract(spot.x)),
        fract(spot.y));
}

void write_floats(uint64_t address, uint index, vec4 value) {
    uvec4 bits = floatBitsToUint(value);
    u64vec2_array(address).at[index] = u64vec2(packUint2x32(bits.xy), packUint2x32(bits.zw));
}

#endif
