/* Indirect light and reflections, for a lone view.
 *
 * The view scale at a point is its distance from a centre, which is the eye unless the lens is long
 * or orthographic. Probes lie on grids that are fixed to the world, at spacings that are powers of
 * two and follow that scale. They exist only where they are asked for.
 *
 * Gather probes serve samples: a few points for each tile of the view, and a grid through whatever
 * is blended. Bounce probes are coarser, and light the surfaces that their rays meet. Far probes
 * are coarser again, and do so for the rays of bounce probes and for their own. A probe is used
 * only by points that a ray has shown can see it, so no light comes through walls. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_INDIRECT_LIGHT_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_INDIRECT_LIGHT_H

#include "vulkan/shaders/interface/proxy.h"
#include "vulkan/shaders/interface/transparency.h"

#define PROBE_WAYS 8u         /* slots of the hash table that a probe may take */
#define GATHER_BATCHES 8u     /* of rays, which are traced one at a time. Other probes have one */
#define SAMPLE_LINKS 16u      /* to the corners of two cells */
#define FAR_SPACING 0.8f      /* see gather_spacing */
#define ROUGHEST_TRACED 0.45f /* rougher reflections are left to the probes */
#define VOLUME_SIDE (RANGE_CELLS + 1u)
#define VOLUME_SLICES 64u

/* What a round of tracing is for. */
#define ROUND_MOVING 0u /* a share of the work, in real time */
/* The rest are those of a still, in order. */
#define ROUND_SEEDING 1u /* finding out which bounce probes it needs */
#define ROUND_FAR 2u     /* again and again */
#define ROUND_BOUNCE 3u
#define ROUND_GATHER 4u

/* A probe's `grid` has its kind above its spacing's exponent plus 128. */
#define PROBE_GATHER 0u
#define PROBE_BOUNCE 1u
#define PROBE_FAR 2u

/* The light that arrives at a point is the sky's times `openness`, plus spherical harmonics up to
 * the second band. The coefficients are 16-bit shares of `scale`. */
GPU_STRUCT(gpu_harmonics) {
    uvec4 channels[3]; /* the first eight of each */
    uvec2 ninth_and_openness;
    float scale;
    uint unused;
};

#define TRACED_FULLY 1u
#define TRACED_IN_PART 2u /* its rays met surfaces whose own probes had no light yet */

GPU_STRUCT(gpu_probe) {
    ivec3 cell; /* its low bits */
    uint grid;
    uint used;          /* the last tick in which it was asked for */
    uint updates;       /* zero: it has no light yet */
    uint stale_batches; /* that are still to be traced again */
    uint traced;        /* in this round, or zero */
};

GPU_STRUCT(gpu_sample) {
    vec3 position;
    uint index;  /* of its light */
    vec3 normal; /* zero in the volume */
    uint is_linked;
};

GPU_STRUCT(gpu_probe_totals) {
    uint probes, far_probes;
    uint change; /* the sum of the far probes' relative changes, in 1,024ths */
};

GPU_STRUCT(gpu_indirect_lists) {
    gpu_list samples, jobs, reflections;
    uint is_urgent; /* a sample has only probes that have no light yet */
    uint unused[3];
};

/* When a round is traced. In motion it runs beside the reflections, since both leave the GPU mostly
 * idle, and its light shows a draw later. If a sample cannot wait, it runs before shading. */
#define DUE_ALWAYS 0u
#define DUE_IF_URGENT 1u
#define DUE_UNLESS_URGENT 2u

/* What may have changed the light since the last round. */
#define CHANGE_NONE 0u
#define CHANGE_OF_GEOMETRY 1u
#define CHANGE_OF_LIGHTS 2u

GPU_STRUCT(gpu_probe_round) {
    uint purpose, tick;
    uint change;
    uint due;
};

GPU_ALIGNED_ARRAY(gpu_harmonics, 16)
GPU_ALIGNED_ARRAY(gpu_probe, 16)
GPU_ALIGNED_ARRAY(gpu_sample, 16)
GPU_ARRAY(gpu_probe_totals)
GPU_ALIGNED_ARRAY(gpu_indirect_lists, 16)

/* X(NAME, type, member, lifetime), as for VIEW_BUFFERS. */
#define INDIRECT_BUFFERS(X)                                                                        \
    /* By slot of the hash table. A key of zero is no probe. */                                    \
    X(PROBE_KEYS, uint, keys, KEPT)                                                                \
    X(PROBES, gpu_probe, probes, KEPT)                                                             \
    X(PROBE_LIGHT, gpu_harmonics, probe_light, KEPT)                                               \
    X(BATCH_LIGHT, gpu_harmonics, batch_light, KEPT)                                               \
    /* Of the last round and of this one, by the parity of the tick. */                            \
    X(PROBE_TOTALS, gpu_probe_totals, totals, KEPT)                                                \
    X(INDIRECT_LISTS, gpu_indirect_lists, lists, SCRATCH)                                          \
    /* A slot times GATHER_BATCHES, plus a batch. */                                               \
    X(PROBE_JOBS, uint, jobs, SCRATCH)                                                             \
    X(SAMPLES, gpu_sample, samples, SCRATCH)                                                       \
    /* A slot, and a weight. */                                                                    \
    X(LINKS, uvec2, links, SCRATCH)                                                                \
    /* For each tile, its two samples: see pack_sample. */                                         \
    X(TILE_SAMPLES, uvec2, tile_samples, HISTORY)                                                  \
    /* Two for each tile, then the volume's. */                                                    \
    X(SAMPLE_LIGHT, gpu_harmonics, sample_light, HISTORY)                                          \
    /* How many samples there are, and how many of them have any light. */                         \
    X(DARKNESS, uvec2, darkness, HISTORY)                                                          \
    /* Four planes of the view's size: see reflection_requests.glsl. */                            \
    X(REFLECTIONS, uint, reflections, SCRATCH)                                                     \
    /* See pack_reflection_ray. */                                                                 \
    X(REFLECTION_RAYS, uint, reflection_rays, SCRATCH)

GPU_STRUCT(gpu_indirect) {
    INDIRECT_BUFFERS(BUFFER_POINTER)
    vec3 center; /* of the view scale */
    float least_scale;
    ivec2 tiles;
    int tile_bits;
    uint slot_count;
    float gather_spacing, bounce_spacing; /* at most, as shares of the view scale */
    uint batch_rays;                      /* of a gather probe. The other kinds have half as many */
    uint tick;                            /* at the start of this sample */
    uint has_shadows, has_headlight;
    float roughest_traced; /* up to ROUGHEST_TRACED */
    uint unused;
};

#endif
