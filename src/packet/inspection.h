/* One packet being checked, and the rules for each kind of record. Like those of checks.h, these
 * return whether they passed, having recorded the error if not. */
#ifndef DIORAMA_PACKET_INSPECTION_H
#define DIORAMA_PACKET_INSPECTION_H

#include "base/hash_table.h"
#include "packet/checks.h"
#include "packet/ledger.h"

#include <diorama/checker.h>

typedef struct inspection {
    const dio_checker *checker;
    ledger *book;
    const dio_packet *packet;
    uint64_t unclaimed;  /* bytes that no section or array has yet accounted for */
    hash_table contents; /* the first texture or mesh with each */
    bool allows_shaders;
    subject about;
    thing *self; /* of the record at hand; null if its section has no indices */
} inspection;

#define REJECT(look, ...) REFUSE(&(look)->about, DIO_ERROR_FORMAT, __VA_ARGS__)

/* That `count` items lie at `offset`, which must be absent if there are none. Arrays together may
 * not outweigh the packet, so that it cannot multiply work by naming the same bytes many times. */
bool claim_array(inspection *look, const char *what, dio_offset offset, uint64_t count,
                 size_t item_size);

/* The same for `count` floats, each from `low` to `high`. */
bool claim_floats(inspection *look, const char *what, dio_offset offset, uint64_t count, float low,
                  float high);

/* Gives the earlier record of this packet that has the same content and first array, and so may
 * have all the same arrays, or null. */
bool find_equal(inspection *look, section_kind kind, uint64_t content, dio_offset first_array,
                const void *record, const void **equal);

/* Notes that the record at hand needs a thing, unless the index is zero. */
bool refer_to(inspection *look, section_kind kind, uint32_t index);

/* Notes that it needs the thing's traits too, and gives them. Null if the thing is absent. */
const traits *rely_on(inspection *look, section_kind kind, uint32_t index);

/* Every record of a packet is defined before any is linked. */
typedef struct record_rules {
    /* Checks what needs no other record, and sets `present` and `traits` in `made`. */
    bool (*define)(inspection *look, const void *record, thing *made);
    bool (*link)(inspection *look, const void *record); /* optional */
    bool constant; /* it cannot be replaced while anything relies on it, even by its like */
} record_rules;

#define DECLARE_RULES(NAME, member, kind, ...) extern const record_rules kind##_rules;
PACKET_SECTIONS(DECLARE_RULES)

/* That no chain of sockets is too long, or a cycle. It comes after linking. */
bool check_socket_chains(inspection *look);

bool check_direction(inspection *look, const char *what, dio_vec3 direction);

#endif
