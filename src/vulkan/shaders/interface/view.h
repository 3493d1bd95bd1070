/* One view: its camera and its buffers.
 *
 * A texel of the visibility buffer holds a depth in its high half and a visibility id in its low
 * half, and is zero where there is nothing. A visibility id holds the meshlet instance in its high
 * bits and the triangle in its low bits. Colours are premultiplied half floats. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_VIEW_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_VIEW_H

#include "vulkan/shaders/interface/decals.h"
#include "vulkan/shaders/interface/lights.h"
#include "vulkan/shaders/interface/lists.h"
#include "vulkan/shaders/interface/shadows.h"

/* X(NAME, type, member, lifetime). The lifetimes are explained in frame/buffers.h. */
#define VIEW_BUFFERS(X)                                                                            \
    X(COUNTERS, gpu_counters, counters, SCRATCH)                                                   \
    X(CHOICES, gpu_choice, choices, SCRATCH)                                                       \
    /* By group of objects: its meshlets at each LOD step, then its first instance. */             \
    X(GROUP_INSTANCES, uvec4, group_instances, SCRATCH)                                            \
    X(DEFERRED_OBJECTS, uint, deferred_objects, SCRATCH)                                           \
    X(EXPANSIONS, gpu_expansion, expansions, SCRATCH)                                              \
    X(INSTANCES, gpu_meshlet_instance, instances, KEPT)                                            \
    /* Three lists of meshlet instances. */                                                        \
    X(DRAWS, uint, draws, SCRATCH)                                                                 \
    X(BLENDED_MESHLETS, uint, blended_meshlets, SCRATCH)                                           \
    X(DEFERRED_MESHLETS, uint, deferred_meshlets, SCRATCH)                                         \
    X(LARGE_TRIANGLES, gpu_triangle, large_triangles, SCRATCH)                                     \
    /* For each cell: its first entry, then the end of each bucket. */                             \
    X(BINS, uint, bins, SCRATCH)                                                                   \
    /* An item, then its rank in the high half and its box within its cell in the low half. */     \
    X(BIN_ENTRIES, uvec2, bin_entries, SCRATCH)                                                    \
    X(LIGHTS, gpu_view_light, lights, SCRATCH)                                                     \
    X(LIGHT_MASKS, uint, light_masks, SCRATCH)                                                     \
    X(DECALS, gpu_view_decal, decals, SCRATCH)                                                     \
    X(DECAL_MASKS, uint, decal_masks, SCRATCH)                                                     \
    X(SHADOW_MAPS, gpu_shadow_map, shadow_maps, SCRATCH)                                           \
    X(SHADOW_DEPTHS, uint, shadow_depths, SCRATCH)                                                 \
    X(VISIBILITY, uint64_t, visibility, KEPT)                                                      \
    /* The same buffer, or another that leaves out what is unpickable. */                          \
    X(PICK_VISIBILITY, uint64_t, pick_visibility, KEPT)                                            \
    /* Of outlined objects alone, or else counts of overdraw. */                                   \
    X(OUTLINE_VISIBILITY, uint64_t, outline_visibility, SCRATCH)                                   \
    /* See engineering/caps.glsl. */                                                               \
    X(WINDINGS, uint64_t, windings, SCRATCH)                                                       \
    X(CAPS, uint64_t, caps, KEPT)                                                                  \
    /* The exposed light of opaque surfaces; that with the sky and what is blended; and what comes \
     * out as given, such as debug shapes. */                                                      \
    X(RADIANCE, uvec2, radiance, SCRATCH)                                                          \
    X(COMPOSED, uvec2, composed, SCRATCH)                                                          \
    X(OVERLAY, uvec2, overlay, SCRATCH)                                                            \
    X(SAMPLE_SUMS, vec4, sample_sums, HISTORY)                                                     \
    X(LINEAR_PICTURE, uvec2, linear_picture, KEPT)                                                 \
    /* Three chains from half the view's size down. Hi-Z holds farthest depths. */                 \
    X(HIZ, uint, hiz, KEPT)                                                                        \
    X(BLURS, uvec2, blurs, SCRATCH)                                                                \
    X(SSAO, uint, ssao, SCRATCH)                                                                   \
    /* In the order of dio_batch_output. A lone view has no depths or ids. */                      \
    X(PICTURE, uint, picture, OUTPUT)                                                              \
    X(DEPTHS, float, depths, OUTPUT)                                                               \
    X(IDS, uint, ids, OUTPUT)                                                                      \
    X(NORMALS, float, normals, OUTPUT)

#define BUFFER_STRIDE(NAME, type, member, lifetime) uint64_t member;

GPU_STRUCT(gpu_view) {
    VIEWPOINT_FIELDS
    uint64_t source; /* the address that its viewpoint came from: for a shadow map, that map */
    VIEW_BUFFERS(BUFFER_POINTER)
};

/* The bytes from one view's part of each buffer to the next view's. */
GPU_STRUCT(gpu_view_strides){VIEW_BUFFERS(BUFFER_STRIDE)};

GPU_ALIGNED_ARRAY(gpu_view, 16)

#define COUNT_BUFFER(NAME, type, member, lifetime) +1u /* NOLINT(bugprone-macro-parentheses) */
#define VIEW_RECORD_SIZE (VIEWPOINT_SIZE + 8u + 8u * (0u VIEW_BUFFERS(COUNT_BUFFER)))
#define MOST_VIEWS_AT_ONCE 8192u

#ifndef VULKAN
_Static_assert(sizeof(gpu_view) == VIEW_RECORD_SIZE, "C must not pad it");
_Static_assert(VIEW_RECORD_SIZE % 16 == 0, "read 16 bytes at a time");
#endif

#endif
