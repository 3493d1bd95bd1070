/* Finds equal items, on all cores and with the same answer every time. */
#ifndef DIORAMA_GEOMETRY_MESH_WELD_H
#define DIORAMA_GEOMETRY_MESH_WELD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* One part of every item's key: `size` bytes, a multiple of four, every `stride` bytes. */
typedef struct weld_stream {
    const void *data;
    size_t size, stride;
} weld_stream;

/* Gives equal items the same number, counting up in order of first appearance, so an item's number
 * is never above its index. Returns how many numbers were used, or zero when memory runs out. */
size_t weld(const weld_stream *streams, size_t stream_count, size_t count, uint32_t *numbers);

#endif
