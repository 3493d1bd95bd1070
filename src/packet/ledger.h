/* What the packets so far have made, and what refers to what. It counts each thing's users, so a
 * packet is checked in time that follows its own size. */
#ifndef DIORAMA_PACKET_LEDGER_H
#define DIORAMA_PACKET_LEDGER_H

#include "base/array.h"
#include "packet/sections.h"

enum { INLINE_REFERENCES = 4 };

/* What others may know of a thing. Start from zero, since they are compared as bytes. */
typedef union traits {
    struct {
        uint32_t width, height;
    } texture;
    struct {
        uint32_t joint_limit, target_count;
    } mesh;
    struct {
        uint32_t layered;
    } material;
    struct {
        uint32_t joint_count, output_count, weight_count;
    } rig;
    struct {
        uint32_t rig;
    } clip;
    struct {
        uint32_t rig, root, rig_serial; /* so that the traits differ once the rig is sent anew */
    } pose;
    struct {
        uint32_t pose, carrier; /* of its socket, and that pose's root */
    } place;
} traits;

typedef struct reference {
    unsigned index : 26, kind : 5;
    unsigned relies : 1; /* on the traits, not just on the thing being there */
} reference;

typedef struct thing {
    traits traits;
    uint32_t serial;            /* of the last packet with a record of it */
    uint32_t users, dependents; /* the references to it, and those of them that rely on it */
    uint16_t reference_count;
    bool present;
    bool changed; /* by that packet, in its traits */
    union {
        reference few[INLINE_REFERENCES];
        reference *many;
    };
} thing;

/* All zero is empty. Sockets share the table of transforms, since each replaces the other. */
typedef struct ledger {
    ARRAY(thing) tables[SECTION_COUNT];
} ledger;

void ledger_clear(ledger *book);

/* Null if the table does not reach it. */
thing *ledger_find(ledger *book, section_kind kind, uint32_t index);

/* Null when memory runs out. Other things of the kind may move. */
thing *ledger_reach(ledger *book, section_kind kind, uint32_t index);

/* The target is in the ledger. False when memory runs out. */
bool ledger_add_reference(ledger *book, thing *from, reference to);
void ledger_drop_references(ledger *book, thing *from);

#endif
