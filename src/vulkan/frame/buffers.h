/* The buffers that drawing uses, and how long each must last.
 *
 * SCRATCH: during one draw, so all views share it. KEPT: a lone view needs it afterwards, for picks
 * or for its next draw. HISTORY: likewise, if the view is temporal. OUTPUT: always the view's own,
 * and a batch has room in it for all its cameras at once. */
#ifndef DIORAMA_VULKAN_FRAME_BUFFERS_H
#define DIORAMA_VULKAN_FRAME_BUFFERS_H

#include "vulkan/gpu/memory.h"
#include "vulkan/shaders/interface/frame.h"

/* Those that all the views drawn together have one of: X(NAME, its member of gpu_frame, lifetime).
 */
#define FRAME_BUFFERS(X)                                                                           \
    X(PALETTES, posing.palettes, KEPT)                                                             \
    X(EXACT_POSES, posing.exact, SCRATCH)                                                          \
    X(POSE_SCRATCH, posing.scratch, KEPT)                                                          \
    X(KEPT_PALETTES, posing.kept_palettes, KEPT)                                                   \
    X(PREVIOUS_KEPT_PALETTES, posing.previous_kept_palettes, KEPT)                                 \
    X(BLENDED_VISIBILITY, blended_visibility, SCRATCH)                                             \
    X(BLENDED_RANGES, blended_ranges, SCRATCH)                                                     \
    X(EDGE_TEXELS, edge_texels, SCRATCH)                                                           \
    X(SHARED_MAP, shared_map, SCRATCH)                                                             \
    X(SHARED_DEPTHS, shared_depths, SCRATCH)                                                       \
    X(BACKDROPS, backdrops, SCRATCH)                                                               \
    X(OWN_MOTIONS, own_motions, SCRATCH)                                                           \
    X(EXPOSURE, adapted_exposure, KEPT)                                                            \
    X(HISTORY, history, KEPT)                                                                      \
    X(NEXT_HISTORY, next_history, KEPT)

#define NAME_BUFFER(NAME, ...) BUFFER_##NAME,

typedef enum buffer_name {
    VIEW_BUFFERS(NAME_BUFFER) VIEW_BUFFER_COUNT,

    /* These have no member of gpu_frame. */
    BUFFER_PREVIOUS_POSE_SCRATCH = VIEW_BUFFER_COUNT,
    BUFFER_VIEWPOINTS,
    BUFFER_SHADOW_LISTS,
    BUFFER_EFFECT_LIGHT,
    BUFFER_EFFECT_SURFACES,
    BUFFER_HUD_EXTENTS,
    FRAME_BUFFERS(NAME_BUFFER) PAGING_BUFFERS(NAME_BUFFER) PROXY_BUFFERS(NAME_BUFFER)
        INDIRECT_BUFFERS(NAME_BUFFER) BUFFER_COUNT
} buffer_name;

typedef struct scratch_memory {
    buffer buffers[BUFFER_COUNT];
    size_t sizes[BUFFER_COUNT]; /* the most that any view's last draw needed */
    size_t clear_visibility; /* the bytes at the start of that buffer that are known to be zero */
} scratch_memory;

#endif
