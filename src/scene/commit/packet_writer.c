#include "scene/commit/packet_writer.h"

#include "base/blob.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "packet/sections.h"

#include <diorama/memory.h>

#include <assert.h>
#include <string.h>

enum {
    ALWAYS_KEPT_SIZE = 64 << 10,
    SHRINK_PATIENCE = 8 /* packets; a program that moves everything every few frames is not hurt */
};

/* The buffer may move until the packet is finished, so what it borrows starts as an address. */
#define ADDRESS_BIT ((dio_offset)1 << 63)

static void zero_padding(char *block, size_t size) {
    memset(block + size, 0, ROUND_UP(size, PACKET_ALIGNMENT) - size);
}

void copy_padded(void *destination, const void *source, size_t size) {
    parallel_copy(destination, source, size);
    zero_padding(destination, size);
}

static dio_offset claim(packet_writer *writer, size_t size) {
    size_t offset = writer->bytes.count, end = offset + ROUND_UP(size, PACKET_ALIGNMENT);
    writer->failed = writer->failed || !ARRAY_RESERVE(&writer->bytes, end);
    if (writer->failed || size == 0) return 0;
    writer->bytes.count = end;
    return offset;
}

static void release_borrowed(packet_writer *writer) {
    while (writer->borrowed.count > 0)
        blob_release(writer->borrowed.items[--writer->borrowed.count]);
}

void packet_begin(packet_writer *writer, bool snapshot, double time) {
    release_borrowed(writer);
    writer->time = time;
    writer->bytes.count = 0;
    writer->snapshot = snapshot;
    writer->failed = false;
    claim(writer, PACKET_HEADER_SIZE);
}

bool packet_is_empty(const packet_writer *writer) {
    return writer->bytes.count == PACKET_HEADER_SIZE;
}

static void give_back_slack(packet_writer *writer) {
    size_t wanted = MAX(writer->bytes.count, ALWAYS_KEPT_SIZE);
    writer->small_streak = wanted < writer->bytes.capacity / 4 ? writer->small_streak + 1 : 0;
    char *smaller =
        writer->small_streak >= SHRINK_PATIENCE ? dio_realloc(writer->bytes.items, wanted) : NULL;
    if (!smaller) return;
    writer->bytes.items = smaller;
    writer->bytes.capacity = wanted;
}

static void resolve_addresses(dio_packet *packet, section_kind kind) {
    for (size_t i = 0; i < section_of(packet, kind).count; i++) {
        FOR_EACH_FIELD(row, layout_of(kind)->record) {
            if (row->type != FIELD_OFFSET) continue;
            dio_offset *offset = (dio_offset *)((char *)record_of(packet, kind, i) + row->offset);
            if (*offset & ADDRESS_BIT) *offset -= ADDRESS_BIT + (uintptr_t)packet;
        }
    }
}

const dio_packet *packet_finish(packet_writer *writer, const dio_packet *header) {
    static const section_kind borrowers[] = {SECTION_TEXTURES, SECTION_MESHES,
                                             SECTION_ENVIRONMENTS};
    hash_table_clear(&writer->copied);
    if (writer->failed) return NULL;
    give_back_slack(writer);
    dio_packet *packet = (dio_packet *)writer->bytes.items;
    *packet = *header;
    packet->size = writer->bytes.count;
    zero_padding(writer->bytes.items, sizeof *packet);
    for (size_t i = 0; writer->borrowed.count > 0 && i < COUNT_OF(borrowers); i++)
        resolve_addresses(packet, borrowers[i]);
    return packet;
}

void packet_discard(packet_writer *writer) {
    release_borrowed(writer);
    dio_free((void *)writer->borrowed.items);
    dio_free(writer->bytes.items);
    *writer = (packet_writer){0};
}

void packet_rest(packet_writer *writer) {
    release_borrowed(writer);
    if (++writer->small_streak >= SHRINK_PATIENCE) packet_discard(writer);
}

dio_offset packet_append(packet_writer *writer, const void *data, size_t size) {
    dio_offset offset = claim(writer, size);
    if (offset) copy_padded(writer->bytes.items + offset, data, size);
    return offset;
}

dio_offset packet_attach(packet_writer *writer, const void *blob, bool borrow) {
    if (blob && borrow) {
        writer->failed = writer->failed || !ARRAY_PUSH(&writer->borrowed, blob);
        return writer->failed ? 0 : ADDRESS_BIT | (uintptr_t)blob_retain(blob);
    }
    if (writer->array_key) writer->array_key = hash_combine(writer->array_key, (uintptr_t)blob);
    uint64_t key = writer->array_key;
    dio_offset offset = (uintptr_t)hash_table_find(&writer->copied, key);
    if (offset) return offset;
    offset = packet_append(writer, blob, blob_size(blob));
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the table holds a number */
    void *place = (void *)(uintptr_t)offset;
    writer->failed |= key && offset && !hash_table_set(&writer->copied, key, place);
    return offset;
}

dio_section packet_section(packet_writer *writer, size_t count, size_t record_size) {
    dio_offset offset = claim(writer, count * record_size);
    if (!offset) return (dio_section){0};
    zero_padding(writer->bytes.items + offset, count * record_size);
    return (dio_section){offset, count};
}

void *packet_records(packet_writer *writer, dio_section section) {
    return writer->bytes.items + section.offset;
}

dio_section packet_write_set(packet_writer *writer, const index_set *indices, size_t record_size,
                             index_set_job *job, void *store) {
    dio_section section = packet_section(writer, index_set_count(indices), record_size);
    if (section.count > 0)
        index_set_in_parallel(indices, section.count, job,
                              &(section_work){store, packet_records(writer, section)});
    return section;
}

dio_section packet_write_pool(dio_scene *scene, packet_writer *writer, const section_desc *desc) {
    const index_set *indices = packet_indices(writer, desc->ids);
    bool with_default = writer->snapshot && desc->has_default;
    size_t size = desc->record_size;
    dio_section section = packet_section(writer, index_set_count(indices) + with_default, size);

    uint32_t index = 0;
    for (size_t i = 0; i < section.count; i++) {
        /* Built apart, because appending may move the buffer. */
        max_align_t record[DIVIDE_UP(sizeof(dio_packet_material), sizeof(max_align_t))];
        assert(size <= sizeof record);
        if (i > 0 || !with_default) index = index_set_next(indices, indices, index);
        memset(record, 0, size);
        desc->write(scene, writer, index, record);
        memcpy((char *)packet_records(writer, section) + i * size, record, size);
    }
    return section;
}
