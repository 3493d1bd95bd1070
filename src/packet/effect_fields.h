/* The fields of decals and emitters, and when an emitter's particles are born. */
#ifndef DIORAMA_PACKET_EFFECT_FIELDS_H
#define DIORAMA_PACKET_EFFECT_FIELDS_H

#include "packet/fields.h"

#include <diorama/decal.h>
#include <diorama/particles.h>

extern const field_table decal_fields, emitter_fields;

/* Both check all but ids, with defaults filled in. */
bool check_decal_values(const subject *about, const dio_decal_desc *decal);
bool check_emitter_values(const subject *about, const dio_emitter_desc *emitter);

/* Particles come in waves: one at a time for an emitter's rate, and many for its bursts. */
typedef struct birth_schedule {
    double period;      /* seconds from one wave to the next */
    double wave_count;  /* in all. Zero, or perhaps infinite */
    double waves_alive; /* at most */
    uint32_t wave_size;
} birth_schedule;

enum { SCHEDULE_OF_RATE, SCHEDULE_OF_BURSTS, SCHEDULE_COUNT };

birth_schedule emitter_schedule(const dio_emitter_desc *emitter, int which);

/* The most particles that it can have alive. */
double emitter_capacity(const dio_emitter_desc *emitter);

/* Seconds from its start until its last particle has died; perhaps infinite. */
double emitter_span(const dio_emitter_desc *emitter);

#endif
