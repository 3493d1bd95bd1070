/* What the CPU keeps of decals and emitters. */
#ifndef DIORAMA_VULKAN_STORE_EFFECTS_H
#define DIORAMA_VULKAN_STORE_EFFECTS_H

#include "packet/effect_fields.h"
#include "vulkan/store/table.h"

typedef struct ordered_decal {
    uint64_t serial;
    uint32_t index;
} ordered_decal;

typedef struct stored_decals {
    ARRAY(uint64_t) serials;    /* by index: its serial above a set bit, or zero if it is absent */
    ARRAY(ordered_decal) order; /* from the bottom up */
    buffer order_on_gpu;
} stored_decals;

typedef struct stored_waves {
    birth_schedule schedule;
    buffer births;
} stored_waves;

typedef struct stored_emitter {
    uint32_t generation;
    double start; /* with its head start */
    stored_waves waves[SCHEDULE_COUNT];
} stored_emitter;

typedef struct stored_particles {
    ARRAY(stored_emitter) emitters;
    ARRAY(gpu_waves) waves;
    buffer waves_on_gpu, records;
    gpu_particles values;
    size_t capacity; /* in particles, of all emitters */
    double step_time;
    bool has_changed; /* since the step was worked out */
} stored_particles;

#endif
