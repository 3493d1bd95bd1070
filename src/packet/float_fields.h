/* Tables of a descriptor's floats and their ranges, from which it is both checked and clamped. */
#ifndef DIORAMA_PACKET_FLOAT_FIELDS_H
#define DIORAMA_PACKET_FLOAT_FIELDS_H

#include "packet/checks.h"

/* A float, or a struct of floats. A table ends with an entry that has no name. */
typedef struct float_field {
    const char *name;
    size_t offset, size;
    float low, high;
    float fallback; /* what each float becomes if all are zero */
    uint32_t mask;  /* it counts only when one of these bits is asked for. Zero: always */
} float_field;

#define FLOAT_FIELD(type, member, ...)                                                             \
    { #member, offsetof(type, member), sizeof(((type *)NULL)->member), __VA_ARGS__ }

#define ANY_FLOAT -FLT_MAX, FLT_MAX
#define NOT_NEGATIVE 0, FLT_MAX
#define ALL_FIELDS UINT32_MAX

bool fields_check(const subject *about, const float_field *table, const void *desc, uint32_t mask);

/* Leaves what is not finite, for the check to refuse. */
void fields_clamp(const float_field *table, void *desc);

void fields_fill_in(const float_field *table, void *desc);

#endif
