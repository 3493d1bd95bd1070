/* Where things lie in a packet, for code that treats every section alike. */
#ifndef DIORAMA_PACKET_LAYOUT_H
#define DIORAMA_PACKET_LAYOUT_H

#include <diorama/packet.h>

enum { OFFSET_ALIGNMENT = 16, MOST_RUNS = 3 };

typedef enum section_kind {
    SECTION_TEXTURES,
    SECTION_MESHES,
    SECTION_MATERIALS,
    SECTION_OVERRIDES,
    SECTION_RIGS,
    SECTION_CLIPS,
    SECTION_POSES,
    SECTION_OBJECTS,
    SECTION_TRANSFORMS,
    SECTION_SOCKETS,
    SECTION_ENVIRONMENTS,
    SECTION_LIGHTS,
    SECTION_SPRITES,
    SECTION_BILLBOARDS,
    SECTION_LASTING_SHAPES,
    SECTION_FRAME_SHAPES,
    SECTION_COUNT
} section_kind;

/* The bytes of a record from `begin` up to `end`. */
typedef struct byte_run {
    size_t begin, end;
} byte_run;

typedef struct section_layout {
    const char *noun;
    size_t place; /* of its dio_section in the header */
    size_t record_size;
    size_t index_place;        /* in a record */
    uint32_t last_index;       /* zero: its records have no index */
    byte_run flags[MOST_RUNS]; /* bools, in which only 0 and 1 are defined */
    byte_run padding[MOST_RUNS];
} section_layout;

const section_layout *layout_of(section_kind kind);

static inline dio_section section_of(const dio_packet *packet, section_kind kind) {
    return *(const dio_section *)((const char *)packet + layout_of(kind)->place);
}

static inline const void *record_of(const dio_packet *packet, section_kind kind, size_t position) {
    return (const char *)packet + section_of(packet, kind).offset +
           position * layout_of(kind)->record_size;
}

/* Zeroes the padding inside the header and the records of a sound packet. */
void packet_clear_padding(dio_packet *packet);

#endif
