/* Lays out a packet in a buffer that is kept from one commit to the next. */
#ifndef DIORAMA_SCENE_COMMIT_PACKET_WRITER_H
#define DIORAMA_SCENE_COMMIT_PACKET_WRITER_H

#include "base/array.h"
#include "base/hash_table.h"
#include "scene/containers/pool.h"

#include <diorama/packet.h>

enum { PACKET_ALIGNMENT = 16, PACKET_HEADER_SIZE = ROUND_UP(sizeof(dio_packet), PACKET_ALIGNMENT) };

/* All zero is ready to begin. Once memory runs out, writes do nothing and the finish says so. */
typedef struct packet_writer {
    ARRAY(char) bytes;
    ARRAY(const void *) borrowed; /* the blobs that the packet points to */
    hash_table copied;            /* the offsets of blobs, by such keys as the next */
    uint64_t array_key;           /* of the record's next blob. Zero: it shares none */
    double time;                  /* of the packet */
    bool snapshot;                /* everything is to be written, rather than what changed */
    bool failed;
    dio_section frame_shapes; /* which come first */
    uint32_t small_streak;    /* packets in a row that used little of the buffer */
} packet_writer;

/* What the buffer holds stays, so records can be put in place before their section is made. */
void packet_begin(packet_writer *writer, bool snapshot, double time);

/* Whether nothing has been written since the beginning. */
bool packet_is_empty(const packet_writer *writer);

/* Puts `header` in front, with its size filled in. Null if memory ran out along the way. */
const dio_packet *packet_finish(packet_writer *writer, const dio_packet *header);

/* Frees the buffer, and leaves the writer ready to begin. */
void packet_discard(packet_writer *writer);

/* Counts a commit that had no use for the buffer, and frees it after several in a row. */
void packet_rest(packet_writer *writer);

/* Copies a block into the packet. */
dio_offset packet_append(packet_writer *writer, const void *data, size_t size);

/* The same for a blob, unless it is borrowed. Set `array_key` to the record's content first: only
 * equal records share a copy, since a checker bounds its work by the packet's size. */
dio_offset packet_attach(packet_writer *writer, const void *blob, bool borrow);

/* Where an array within a block, or null, is once the block has been copied to `copy`. */
static inline dio_offset offset_in_copy(const char *block, dio_offset copy, const void *array) {
    return array ? copy + (dio_offset)((const char *)array - block) : 0;
}

static inline size_t padded_size(size_t count, size_t item_size) {
    return ROUND_UP(count * item_size, PACKET_ALIGNMENT);
}

/* Room for `count` records. The section is empty if memory runs out. */
dio_section packet_section(packet_writer *writer, size_t count, size_t record_size);

/* Where a section's records are, until the packet next grows. */
void *packet_records(packet_writer *writer, dio_section section);

/* Fills in a zeroed record, and may append the blocks that it refers to. */
typedef void record_writer(dio_scene *scene, packet_writer *writer, uint32_t index, void *record);

typedef struct section_desc {
    const pool *ids;
    size_t record_size; /* at most that of a material */
    record_writer *write;
    bool has_default; /* a snapshot has a record for index 0 */
} section_desc;

/* Those of a pool that have changed, or for a snapshot those that are taken. */
static inline const index_set *packet_indices(const packet_writer *writer, const pool *ids) {
    return writer->snapshot ? &ids->taken : &ids->changed;
}

/* A record for each of the pool's packet_indices. */
dio_section packet_write_pool(dio_scene *scene, packet_writer *writer, const section_desc *desc);

/* For records that are written in order. An engine's threads had their cache lines last. */
static inline void prefetch_ahead(const void *record) {
    __builtin_prefetch((const char *)record + 2048, 1);
}

/* The context of a job that fills in records. */
typedef struct section_work {
    void *store, *records;
} section_work;

/* A record for each of `indices`, filled in on all the cores by a job that appends nothing. */
dio_section packet_write_set(packet_writer *writer, const index_set *indices, size_t record_size,
                             index_set_job *job, void *store);

/* parallel_copy, and then zeros up to PACKET_ALIGNMENT. */
void copy_padded(void *destination, const void *source, size_t size);

#endif
