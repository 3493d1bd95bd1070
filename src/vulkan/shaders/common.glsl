// Every shader starts with this. One that takes an argument first declares it as ARGUMENT.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require

#include "vulkan/shaders/interface.h"

layout(constant_id = 0) const uint FEATURES = 0;

// A general pipeline has all features, and is told as it runs which are on. See gpu/compiler.h.
layout(constant_id = 1) const bool GENERAL = false;

layout(push_constant, scalar) uniform arguments {
    uint features_on;
#ifdef ARGUMENT
    layout(offset = ARGUMENT_OFFSET) ARGUMENT;
#endif
};

layout(set = FRAME_SET, binding = 0, scalar) uniform frame_block {
    gpu_frame frame;
};

#define counts frame.counters.at[0]

const float PI = 3.14159265;

// The first test is what lets the optimiser drop the code that this build leaves out.
bool uses(uint features) {
    if ((features & ~LEFT_OUT) == 0) return false;
    return (FEATURES & features & (GENERAL ? features_on : ~0u)) != 0;
}

bool frame_has(uint flag) {
    return (frame.flags & flag) != 0;
}

uint divide_up(uint value, uint divisor) {
    return (value + divisor - 1) / divisor;
}

float max3(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float min3(vec3 v) {
    return min(v.x, min(v.y, v.z));
}

// For whole numbers under 2^22 in size. Lavapipe converts floats one thread at a time.
ivec2 to_integers(vec2 whole) {
    const float WITH_UNIT_STEPS = 3 << 22;
    precise vec2 shifted = whole + WITH_UNIT_STEPS;
    return floatBitsToInt(shifted) - floatBitsToInt(WITH_UNIT_STEPS);
}

vec3 unit_or(vec3 v, vec3 fallback) {
    float squared = dot(v, v);
    return squared > 1e-30 && squared < 1e30 ? v * inversesqrt(squared) : fallback;
}

// Two unit vectors at right angles to a third, then the third.
mat3 axes_around(vec3 ahead) {
    vec3 right = normalize(cross(abs(ahead.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0), ahead));
    return mat3(right, cross(ahead, right), ahead);
}

// Sixteen levels between 0 and 1, each once in any four by four pixels, and well mixed.
float dither(ivec2 pixel) {
    ivec2 low = pixel & 1, high = pixel >> 1 & 1;
    return (8 * (low.x ^ low.y) + 4 * low.y + 2 * (high.x ^ high.y) + high.y + 0.5) / 16;
}

// Rounded by hand, so that a colour is the same whether or not it is stored on its way. A compiler
// may drop a packing that is undone at once.
vec4 as_halves(vec4 v) {
    const float LARGEST_HALF = 65504;
    return uintBitsToFloat((floatBitsToUint(clamp(v, 0, LARGEST_HALF)) + 0x1000) & ~0x1FFFu);
}

uvec2 pack_halves(vec4 v) {
    v = as_halves(v);
    return uvec2(packHalf2x16(v.xy), packHalf2x16(v.zw));
}

vec4 unpack_halves(uvec2 bits) {
    return vec4(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y));
}

vec3 decode_direction(uint bits) {
    vec2 folded = vec2(ivec2(bits << 16, bits) >> 16) * (1.0 / 32767);
    vec3 v = vec3(folded, 1 - abs(folded.x) - abs(folded.y));
    v.xy += mix(vec2(max(-v.z, 0)), vec2(min(v.z, 0)), greaterThanEqual(v.xy, vec2(0)));
    return normalize(v);
}

// Takes the lowest thread out of a ballot.
uint take_first(inout uvec4 ballot) {
    uint thread = ballot.x != 0 ? findLSB(ballot.x) : 32 + findLSB(ballot.y);
    ballot.xy &= ballot.x != 0 ? uvec2(ballot.x - 1, ~0u) : uvec2(0, ballot.y - 1);
    return thread;
}

// How far a cycle has got after `ticks`: one bit of whole cycles above 31 of the present one. The
// product wraps, so it is as exact after a week as after a second.
uint cycle_phase(int64_t ticks, int64_t rate) {
    return uint(ticks * rate >> (TICK_BITS + RATE_BITS - 31));
}

// The same without wrapping, and so less exact.
float cycles_in(int64_t ticks, int64_t rate) {
    return float(ticks) * ldexp(float(rate), -TICK_BITS - RATE_BITS);
}

// A minimax fit in the fourth root, within a hundredth of an 8-bit level, and far quicker on a CPU
// than the power.
vec3 encode_srgb(vec3 linear) {
    vec3 root = sqrt(sqrt(linear));
    vec3 curved =
        -0.0648 + root * (0.1978073 + root * (1.1175616 + root * (-0.3290476 + root * 0.0784787)));
    return mix(12.92 * linear, curved, greaterThan(linear, vec3(0.0031308)));
}

vec3 decode_srgb(vec3 encoded) {
    return mix(encoded / 12.92, pow((max(encoded, 0) + 0.055) / 1.055, vec3(2.4)),
               greaterThan(encoded, vec3(0.04045)));
}

// Lavapipe reads each component of a vector apart, so the busiest records are read in 64-bit ones.
GPU_ALIGNED_ARRAY(u64vec2, 16)

uvec4 read_quad(uint64_t address, uint index) {
    u64vec2 halves = u64vec2_array(address).at[index];
    return uvec4(unpackUint2x32(halves.x), unpackUint2x32(halves.y));
}

vec4 read_floats(uint64_t address, uint index) {
    return uintBitsToFloat(read_quad(address, index));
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

uint pixel_index(ivec2 pixel) {
    return pixel.y * frame.size.x + pixel.x;
}

uint depth_from_nearness(float nearness) {
    uint bits = floatBitsToUint(nearness);
    return bits ^ (uint(int(bits) >> 31) | 0x80000000u);
}

float distance_from_depth(uint depth, bool orthographic) {
    float nearness = uintBitsToFloat(depth ^ (~uint(int(depth) >> 31) | 0x80000000u));
    return orthographic ? -nearness : 1 / nearness;
}

// Depths above that of infinite nearness, in the same order, for what is drawn on top.
uint depth_on_top(uint depth) {
    return 0xFF800000u + (depth >> 10);
}

uint key_depth(uint64_t key) {
    return unpackUint2x32(key).y;
}

uint key_id(uint64_t key) {
    return unpackUint2x32(key).x;
}

uint64_t make_key(uint depth, uint id) {
    return packUint2x32(uvec2(id, depth));
}

// Use this in place of a 64-bit max, which RADV 25 miscompiles in some places.
uint64_t nearer_key(uint64_t a, uint64_t b) {
    if (b > a) a = b;
    return a;
}

// That holds the triangle with this id.
gpu_slot slot_of(uint id) {
    uvec2 fields = unpackUint2x32(uint64_t_array(frame.slots).at[id >> MESHLET_TRIANGLE_BITS]);
    return gpu_slot(fields.x, fields.y);
}
