/* Emitters, and the particles that are worked out from them for each draw. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_PARTICLES_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_PARTICLES_H

#include "vulkan/shaders/interface/scene.h"

#define FIRST_PARTICLE 0x20000000u /* as the index of a billboard */

#define EMITTER_BOX 1u
#define EMITTER_DISC 2u
#define EMITTER_RING 3u

/* As dio_emitter_desc. */
GPU_STRUCT(gpu_emitter) {
    gpu_transform place; /* its Z is the direction. No socket */
    vec4 tints[8];
    vec2 ages_and_scales[8];
    vec4 box_axes[3]; /* its parent's, for the extent */
    vec3 extent;
    uint on_joint;     /* the object in whose space it is placed, or zero */
    vec3 acceleration; /* that of a particle at rest, with the wind's pull */
    uint unused_too;
    vec2 size;
    uint sprite, world, layers;
    uint shape, carried, random_roll, key_count, seed;
    float flow, lifetime, lifetime_variation, speed, speed_variation, spread;
    float drag, turbulence, turbulence_scale, size_variation, stretch, spin;
    uint unused[2];
};

/* All that is remembered of a particle. */
GPU_STRUCT(gpu_birth) {
    vec3 position_high;
    uint tag; /* its wave's number plus one, above a bit for whether the flow let it be born */
    vec3 position_low;
    uint unused;
    vec3 velocity;
    uint unused_too;
};

GPU_ALIGNED_ARRAY(gpu_birth, 16)

/* One of an emitter's schedules, as it stands now. Waves take turns at its slots. */
GPU_STRUCT(gpu_waves) {
    GPU_POINTER(gpu_birth) births; /* the first two are where the emitter was: see gpu_particles */
    uint first_particle, emitter;
    uint wave_size, slot_count;
    uint born;                /* waves, up to slot_count */
    uint newest, newest_slot; /* the low bits of that wave's number */
    float newest_age, period;
    uint schedule;
    uint unused[4];
};

GPU_STRUCT(gpu_particle) {
    vec3 position_high;
    uint size; /* two halves */
    vec3 position_low;
    uint sprite_and_roll; /* as in gpu_billboard */
    vec3 velocity;
    uint frame_and_age; /* 16 bits each; the age is a share of its life */
    uvec2 tint;         /* halves */
    uint world, layers;
};

GPU_ALIGNED_ARRAY(gpu_emitter, 16)
GPU_ALIGNED_ARRAY(gpu_waves, 16)
GPU_ALIGNED_ARRAY(gpu_particle, 16)

/* There is a step for each time that is drawn. A moving emitter gives birth all along its way from
 * the step before, so it notes its place in the birth whose number is the step's parity, tagged
 * with two more than the step. */
GPU_STRUCT(gpu_particles) {
    GPU_POINTER(gpu_emitter) emitters;
    GPU_POINTER(gpu_waves) waves;
    GPU_POINTER(gpu_particle) records;
    uint wave_count, count;
    uint step;
    float step_seconds;
};

#ifndef VULKAN
_Static_assert(sizeof(gpu_emitter) == 432 && sizeof(gpu_waves) == 64, "C must not pad them");
#endif

#endif
