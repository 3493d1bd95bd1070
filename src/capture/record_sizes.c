#include "capture/record_sizes.h"

#include "base/error.h"

record_sizes record_sizes_now(void) {
    record_sizes sizes = {{sizeof(dio_packet), sizeof(dio_packet_joint), sizeof(dio_packet_output),
                           sizeof(dio_packet_weight), sizeof(dio_packet_curve),
                           sizeof(dio_packet_track), sizeof(dio_joint_pose)}};
    for (section_kind kind = 0; kind < SECTION_COUNT; kind++)
        sizes.sections[kind] = (uint32_t)layout_of(kind)->record_size;
    return sizes;
}

/* Half is far more than any record will grow by, and bounds what widening can cost. */
static bool can_widen(const record_sizes *old) {
    record_sizes now = record_sizes_now();
    for (section_kind kind = 0; kind < SECTION_COUNT; kind++)
        if (old->sections[kind] > now.sections[kind] ||
            old->sections[kind] < now.sections[kind] / 2)
            return false;
    return same_bytes(old->fixed, now.fixed, sizeof now.fixed);
}

bool record_sizes_read(const byte_buffer *message, record_sizes *out, dio_error *error) {
    if (message->count == sizeof *out) memcpy(out, message->items, sizeof *out);
    return (message->count == sizeof *out && can_widen(out)) ||
           error_set(error, DIO_ERROR_UNSUPPORTED,
                     "has records from a later release, or from another kind of machine");
}

/* The wider records go at the end of the packet. */
static bool widen_section(byte_buffer *packet, section_kind kind, size_t old_size, size_t end,
                          dio_error *error) {
    dio_section old = section_of((const dio_packet *)packet->items, kind);
    if (old.count == 0) return true;
    if (old.offset > end || old.count > (end - old.offset) / old_size)
        return error_set(error, DIO_ERROR_FORMAT, "packet: %s: the records lie outside the packet",
                         layout_of(kind)->noun);
    size_t size = layout_of(kind)->record_size;
    dio_section wide = {ROUND_UP(packet->count, OFFSET_ALIGNMENT), old.count};
    if (!ARRAY_EXTEND(packet, wide.offset + wide.count * size)) return error_no_memory(error);
    for (size_t i = 0; i < old.count; i++)
        memcpy(packet->items + wide.offset + i * size, packet->items + old.offset + i * old_size,
               old_size);
    memcpy(packet->items + layout_of(kind)->place, &wide, sizeof wide);
    ((dio_packet *)packet->items)->size = packet->count;
    return true;
}

bool packet_widen(byte_buffer *packet, const record_sizes *old, dio_error *error) {
    size_t end = packet->count;
    for (section_kind kind = 0; end >= sizeof(dio_packet) && kind < SECTION_COUNT; kind++)
        if (old->sections[kind] != layout_of(kind)->record_size &&
            !widen_section(packet, kind, old->sections[kind], end, error))
            return false;
    return true;
}
