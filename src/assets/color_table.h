/* Scanners and painting tools write vertex colours as sRGB bytes. This makes them linear. */
#ifndef DIORAMA_ASSETS_COLOR_TABLE_H
#define DIORAMA_ASSETS_COLOR_TABLE_H

#include <diorama/base.h>

typedef struct color_table {
    float linear[UINT8_MAX + 1];
} color_table;

static inline void color_table_init(color_table *table) {
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) table->linear[byte] = dio_srgb(byte).b;
}

static inline float color_table_channel(const color_table *table, float value) {
    return table->linear[value >= 1 ? UINT8_MAX : value > 0 ? (int)(value * UINT8_MAX + 0.5f) : 0];
}

/* Channels run from 0 to 1. Alpha stays as it is. */
static inline dio_rgba color_table_apply(const color_table *table, dio_rgba c) {
    return (dio_rgba){color_table_channel(table, c.r), color_table_channel(table, c.g),
                      color_table_channel(table, c.b), c.a};
}

#endif
