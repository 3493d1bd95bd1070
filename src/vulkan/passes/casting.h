/* What a lone view's shadow pages and a batch's shadow maps are both drawn with. */
#ifndef DIORAMA_VULKAN_PASSES_CASTING_H
#define DIORAMA_VULKAN_PASSES_CASTING_H

#include "vulkan/passes/passes.h"

static inline bool is_lit(const vec3 light) {
    return light[0] + light[1] + light[2] > 0;
}

/* Rounds up the sizes of a map's lists, and returns their sum. */
size_t align_lists(size_t sizes[BUFFER_COUNT]);

/* The same, having filled them in for a lone view's pages. */
size_t plan_page_lists(const frame *f, size_t sizes[BUFFER_COUNT]);

/* A copy of the frame for drawing `at_once` maps of up to `size` texels across. Each has lists of
 * its own, and they share all else with the first view. */
frame casting_frame(const frame *f, uint32_t size, const size_t sizes[BUFFER_COUNT],
                    uint32_t at_once);

/* `sharers` threads share out the maps for each billboard. */
void cast_billboards(frame *casting, uint sharers);

/* Gives shaders the frame's own values again. */
void end_casting(frame *f, const frame *casting);

#endif
