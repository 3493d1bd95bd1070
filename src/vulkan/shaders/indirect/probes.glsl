// The hash table of probes (after Majercik and others, Dynamic Diffuse Global Illumination, 2019,
// and Gautron, Real-Time Ray-Traced Ambient Occlusion of Complex Scenes using Spatial Hashing,
// 2020).
#ifndef INDIRECT_PROBES_GLSL
#define INDIRECT_PROBES_GLSL

#include "common/prelude.glsl"
#include "common/lists.glsl"
#include "common/math.glsl"
#include "common/memory.glsl"
#include "indirect/samples.glsl"

#define probe_at(slot) indirect.probes.at[slot]

const uint NO_PROBE = ~0u;
const uint MATURE_UPDATES = 3; // from which a far probe has most of its light

gpu_list_array sample_list() {
    return nth_list(uint64_t(indirect.lists), 0);
}

gpu_list_array job_list() {
    return nth_list(uint64_t(indirect.lists), 1);
}

gpu_list_array reflection_list() {
    return nth_list(uint64_t(indirect.lists), 2);
}

bool is_due(gpu_probe_round round) {
    return round.due != (indirect.lists.at[0].is_urgent != 0 ? DUE_UNLESS_URGENT : DUE_IF_URGENT);
}

// Where the eye is on a grid: in a cell, and that far through it.
struct probe_grid {
    int level;
    float spacing;
    ivec3 eye_cell;
    vec3 eye_within;
};

const int CELL_BITS = 20;

// It is offset, lest probes lie in floors and walls at round numbers.
probe_grid grid_of(int level) {
    const vec3 OFFSET = vec3(0.37, 0.59, 0.43);
    float spacing = power_of_two(level), wrap = 1 << CELL_BITS;
    precise vec3 cells = view.camera.eye_high * power_of_two(-level), whole = floor(cells),
                 within = (cells - whole) + (view.camera.eye_low * power_of_two(-level) + OFFSET);
    return probe_grid(level, spacing, ivec3(whole - wrap * floor(whole / wrap)), within);
}

// Its whole part is a grid's level.
float level_at(vec3 position, float spacing) {
    return clamp(log2(view_scale(position) * spacing), -100, 100);
}

// In cells, from the eye's.
vec3 on_grid(probe_grid grid, vec3 position) {
    return position / grid.spacing + grid.eye_within;
}

vec3 off_grid(probe_grid grid, vec3 cells) {
    return (cells - grid.eye_within) * grid.spacing;
}

int level_of(gpu_probe probe) {
    return int(probe.grid & 0xFF) - 128;
}

uint kind_of(gpu_probe probe) {
    return probe.grid >> 8;
}

uint batch_count(gpu_probe probe) {
    return kind_of(probe) == PROBE_GATHER ? GATHER_BATCHES : 1;
}

// Of bounce probes or far ones.
float spacing_of(uint kind) {
    return kind == PROBE_FAR ? FAR_SPACING : indirect.bounce_spacing;
}

vec3 probe_position(gpu_probe probe) {
    probe_grid grid = grid_of(level_of(probe));
    return off_grid(grid, bitfieldExtract(probe.cell - grid.eye_cell, 0, CELL_BITS));
}

// Finds the probe at a point of the grid. With `asks` it is kept alive, and made if there is room.
uint find_probe(probe_grid grid, vec3 cells, uint kind, bool asks, uint tick) {
    ivec3 cell = grid.eye_cell + ivec3(cells) & (1 << CELL_BITS) - 1;
    uint grid_bits = grid.level + 128 | kind << 8,
         key = hashed(hashed(1, grid_bits), uvec3(cell)) | 1,
         first = (hashed(key, uvec3(cell.zxy)) * PROBE_WAYS) & indirect.slot_count - 1,
         slot = NO_PROBE;
    [[unroll]] for (uint word = 0; word < PROBE_WAYS / 4; word++) {
        uvec4 keys = read_word(uint64_t(indirect.keys), first / 4 + word);
        [[unroll]] for (uint i = 0; i < 4; i++) slot = keys[i] == key ? first + 4 * word + i : slot;
    }
    for (uint way = first; asks && slot == NO_PROBE && way < first + PROBE_WAYS; way++) {
        uint before = atomicCompSwap(indirect.keys.at[way], 0, key);
        if (before == 0) probe_at(way).cell = cell, probe_at(way).grid = grid_bits;
        if (before == 0 || before == key) slot = way;
    }
    if (asks && slot != NO_PROBE && probe_at(slot).used != tick) probe_at(slot).used = tick;
    return slot;
}

#endif
