/* An array of records on the GPU, numbered as the scene numbers them, and changed one by one. */
#ifndef DIORAMA_VULKAN_STORE_TABLE_H
#define DIORAMA_VULKAN_STORE_TABLE_H

#include "vulkan/gpu/pipelines.h"
#include "vulkan/shaders/interface/frame.h"

typedef struct table {
    size_t record_size; /* a multiple of 16 */
    size_t limit;       /* above every index in use; records never written are zero */
    buffer records;
    ARRAY(bool) present; /* only for tables that use table_mark */
    size_t present_count;
    struct table_history *histories; /* a list of those that follow it */
} table;

/* The records that a table held at some moment, where they have changed since: see
 * gpu_table_history. */
typedef struct table_history {
    table *followed; /* or null */
    struct table_history *next;
    table records, marks;
    size_t changes; /* since that moment, or the most records that they can have replaced */
    uint32_t period;
} table_history;

/* Writes the GPU's form of `count` changes, from number `first` on, and the index of each. It may
 * run on any thread. */
typedef void record_writer(const void *context, size_t first, size_t count, void *records,
                           uint32_t *indices);

/* Defines a record_writer for changes that have an `index`, from a function that turns a pointer to
 * one into its record. Its context is the array of changes. */
#define DEFINE_RECORD_WRITER(name, change_type, record_type, convert)                              \
    static void name(const void *context, size_t first, size_t count, void *records,               \
                     uint32_t *indices) {                                                          \
        const change_type *changes = (const change_type *)context + first;                         \
        for (size_t i = 0; i < count; i++) {                                                       \
            ((record_type *)records)[i] = convert(&changes[i]);                                    \
            indices[i] = changes[i].index;                                                         \
        }                                                                                          \
    }

/* Grows the table to `limit` records, then applies `count` changes to distinct indices below it. */
bool table_update(table *target, pipelines *shaders, size_t limit, size_t count,
                  record_writer *write, const void *context);

/* The same for changes that are on the device: `count` records, and then their indices. */
bool table_update_from(table *target, pipelines *shaders, const buffer *changes, size_t count);

/* For tables that shaders go through from end to end: marks whether an index is in use. */
bool table_mark(table *target, const device *gpu, uint32_t index, bool present);

/* Applies the changes that were marked. A table that they leave empty is freed. */
bool table_update_marked(table *target, pipelines *shaders, size_t count, record_writer *write,
                         const void *context);

/* From now on, `history` keeps the table's present records as they are replaced. It starts as all
 * zero, and must stay at its address until table_history_release. */
void table_history_restart(table_history *history, table *followed, queue *work);

/* While pre-warming, asks for the pipeline that the first change to a followed table needs. */
void table_history_prewarm(pipelines *shaders);
void table_history_release(table_history *history, queue *work);
gpu_table_history table_history_values(const table_history *history);

/* Frees everything. The table stays usable. */
void table_clear(table *target, queue *work);

#endif
