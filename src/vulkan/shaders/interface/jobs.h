/* The arguments of shaders that take more than a number. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_JOBS_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_JOBS_H

#include "vulkan/shaders/interface/view.h"

/* A pipeline runs no faster than its most demanding feature allows, even where that is not needed.
 * So a pass may run a lean one for the plain part of its work, beside a full one for the rest. */
#define PART_ALL 0u
#define PART_PLAIN 1u
#define PART_REST 2u

GPU_STRUCT(gpu_split_job) {
    uint phase, part;
};

GPU_STRUCT(gpu_scatter) {
    GPU_POINTER(uvec4) records;
    GPU_POINTER(uint) indices;
    GPU_POINTER(uvec4) table;
    gpu_table_history history;
    uint words_each, word_count;
};

GPU_STRUCT(gpu_prepare_job) {
    uint64_t viewpoints; /* the first; each may start a larger record */
    uint viewpoint_stride, count;
    uint takes_jitter; /* of the first view */
};

GPU_STRUCT(gpu_effect_job) {
    GPU_POINTER(uvec2) light;    /* that it writes */
    GPU_POINTER(uvec4) surfaces; /* for each pixel a depth, an id and a normal; or null */
    uint shader;
    uint unused;
};

/* Of the view before upscaling, whose depths hide the shapes. */
GPU_STRUCT(gpu_shapes_job) {
    ivec2 size;
    vec2 middle;
};

GPU_STRUCT(gpu_meter_job) {
    float given_stops, most_stops;
    float adaptation; /* the share of the way to the metered exposure that this draw goes */
};

#define EXPORT_COLOR 0u
#define EXPORT_DEPTH 1u
#define EXPORT_IDS 2u
#define EXPORT_NORMALS 3u
#define EXPORT_LINEAR 4u
#define EXPORT_OWNERS 5u /* from the picking buffer, each with its generation */
#define EXPORT_DEVICE_DEPTH 6u
#define EXPORT_TEXELS 7u /* half floats with straight alpha */
#define EXPORT_PREMULTIPLIED_TEXELS 8u

/* `count` of a rectangle's pixels, from number `first` in reading order. */
GPU_STRUCT(gpu_export) {
    GPU_POINTER(uint) destination;
    ivec2 corner;
    uint width, first, count;
    uint kind;
    vec2 nearness_range; /* that a device depth maps to 0 and 1 */
};

GPU_STRUCT(gpu_pick) {
    vec3 position; /* relative */
    float depth;
    vec3 normal;
    uint triangle;
    ivec2 pixel;
    uint owner, generation; /* see labels.glsl */
    uint on_cap, has_scalar;
    float scalar;
    uint unused;
};

GPU_ALIGNED_ARRAY(gpu_pick, 16)

GPU_STRUCT(gpu_pick_job) {
    GPU_POINTER(gpu_pick) answer;
    ivec2 pixel;
    int radius;
};

GPU_STRUCT(gpu_inset) {
    GPU_POINTER(uint) source;
    GPU_POINTER(uint) destination;
    GPU_POINTER(uvec2) linear_source; /* either may be null */
    GPU_POINTER(uvec2) linear_destination;
    ivec2 corner, source_size, destination_size;
};

#endif
