/* An array of records on the GPU, numbered as the scene numbers them, and changed one by one. */
#ifndef DIORAMA_VULKAN_STORE_TABLE_H
#define DIORAMA_VULKAN_STORE_TABLE_H

#include "vulkan/gpu/pipelines.h"

typedef struct table {
    size_t record_size; /* a multiple of 16; the last four bytes are the record's index */
    size_t limit;       /* above every index in use; records never written are zero */
    buffer records;
} table;

/* Writes the GPU's form of `count` changes, from number `first` on. It may run on any thread. */
typedef void record_writer(const void *context, size_t first, size_t count, void *records);

/* Grows the table to `limit` records, then applies `count` changes to distinct indices below it. */
bool table_update(table *target, pipelines *shaders, size_t limit, size_t count,
                  record_writer *write, const void *context);

void table_clear(table *target, queue *work);

/* Splits a position into two floats whose sum holds 48 bits of it. */
static inline void split_point(dio_point point, float high[3], float low[3]) {
    const double parts[3] = {point.x, point.y, point.z};
    for (int i = 0; i < 3; i++) {
        high[i] = (float)parts[i];
        low[i] = (float)(parts[i] - high[i]);
    }
}

static inline void put_vec3(float out[3], dio_vec3 v) {
    out[0] = v.x, out[1] = v.y, out[2] = v.z;
}

static inline void put_rgb(float out[3], dio_rgb color, float scale) {
    out[0] = color.r * scale, out[1] = color.g * scale, out[2] = color.b * scale;
}

#endif
