/* Rigs, clips and poses.
 *
 * A palette is one pose of a rig: each skinning matrix as three vec4, then the morph weights. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_ANIMATION_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_ANIMATION_H

#include "vulkan/shaders/interface/basics.h"

#define NO_JOINT 0xFFFFFFFFu
#define NOT_BOUND 0xFFFFu
#define MAX_SOCKET_DEPTH 8u
#define EARLY_KEY 1e-6f

/* More of a gpu_mesh's flags. Each says that an array of offsets, as the packet has it, follows the
 * mesh's morph_reaches. They come in this order, each at a multiple of 16 bytes. */
#define MESH_MORPHS_COLORS 0x100u
#define MESH_MORPHS_UV0 0x200u
#define MESH_MORPHS_UV1 0x400u

#define REPEAT_ONCE 1u
#define REPEAT_PING_PONG 2u
#define CURVE_STEP 1u
#define CURVE_CUBIC 2u

/* The next five are uploaded as the packet has them. */

GPU_STRUCT(gpu_joint_pose) {
    vec3 position;
    float rotation[4];
    vec3 scale;
};

GPU_STRUCT(gpu_joint) {
    uint parent;
    gpu_joint_pose rest;
    float reach;
};

GPU_STRUCT(gpu_output) {
    uint joint;
    vec3 columns[4];
};

GPU_STRUCT(gpu_weight) {
    float rest, reach;
};

GPU_STRUCT(gpu_curve) {
    uint key_count, first_time, first_value;
    uint stride_and_interpolation;
};

GPU_ARRAY(gpu_joint_pose)
GPU_ALIGNED_ARRAY(gpu_joint, 16)
GPU_ARRAY(gpu_output)
GPU_ARRAY(gpu_weight)
GPU_ALIGNED_ARRAY(gpu_curve, 16)

GPU_STRUCT(gpu_rig) {
    GPU_POINTER(gpu_joint) joints;
    GPU_POINTER(gpu_output) outputs;
    GPU_POINTER(gpu_weight) weights;
    uint64_t rest_palette;
    uint joint_count, output_count, weight_count;
    uint palette_words;
};

GPU_STRUCT(gpu_clip) {
    GPU_POINTER(gpu_curve) curves;
    GPU_POINTER(float) numbers;
    uint64_t baked_palettes; /* evenly spaced from its start to its end */
    uint last_palette;
    float duration;
    float error;  /* the farthest that the nearest baked palette puts a vertex from its curve */
    float radius; /* about the character's origin, of all that the clip moves */
    uint palette_words;
    uint unused;
};

GPU_STRUCT(gpu_playback) {
    int64_t start, rate;
    float phase;          /* in cycles, at the start */
    uint clip_and_repeat; /* the second in the top two bits */
};

GPU_STRUCT(gpu_track) {
    gpu_playback playback;
    int64_t fade_start;
    uint64_t mask, values; /* addresses, or zero */
    vec2 weights;
    float fade_duration;
    uint additive;
};

/* Most play one clip, or none. In one that mixes, playback.start is the address of gpu_tracks. */
GPU_STRUCT(gpu_pose) {
    gpu_playback playback;
    uint root;
    uint rig_and_tracks; /* the number of those in the top byte; rig zero is no pose */
};

/* A pose's palette, kept for a temporal view's next draw. */
GPU_STRUCT(gpu_kept_palette) {
    uint64_t palette;
    uint rig;
    uint clip; /* that it was baked from, if any */
};

GPU_ALIGNED_ARRAY(gpu_kept_palette, 16)
GPU_ALIGNED_ARRAY(gpu_rig, 16)
GPU_ALIGNED_ARRAY(gpu_clip, 16)
GPU_ALIGNED_ARRAY(gpu_track, 16)
GPU_ALIGNED_ARRAY(gpu_pose, 16)

GPU_STRUCT(gpu_posing) {
    GPU_POINTER(gpu_rig) rigs;
    GPU_POINTER(gpu_clip) clips;
    GPU_POINTER(gpu_pose) poses;
    GPU_POINTER(uint64_t)
    palettes;                  /* for each pose; then in a temporal view, each at the last draw */
    GPU_POINTER(uint) exact;   /* the poses to work out from their curves */
    uint64_t scratch;          /* their palettes, each followed by its joints' local matrices */
    uint64_t previous_scratch; /* of the last draw */
    GPU_POINTER(gpu_kept_palette) kept_palettes;
    GPU_POINTER(gpu_kept_palette) previous_kept_palettes;
    uint pose_limit, previous_pose_limit;
    uint mixed_words, scratch_words; /* the part kept for poses that mix; the whole */
    float error;                     /* allowed per metre of distance */
    uint previous_scratch_words;
    uint clip_limit;
    uint unused;
};

#ifndef VULKAN
_Static_assert(sizeof(gpu_rig) == 48 && sizeof(gpu_clip) == 48 && sizeof(gpu_pose) == 32,
               "table records");
_Static_assert(sizeof(gpu_track) == 64, "read 16 bytes at a time");
#endif

#endif
