/* From the structs that a capture's schema describes to this release's, matching fields by name.
 * One that the capture lacks is zero. One that this release lacks must be zero. */
#ifndef DIORAMA_CAPTURE_CONVERT_H
#define DIORAMA_CAPTURE_CONVERT_H

#include "capture/schema.h"

typedef struct converter {
    ARRAY(struct struct_plan) plans;
    bool keeps_packets; /* they are laid out as this release's are */
} converter;

/* Free it whether or not this succeeds. */
bool converter_init(converter *self, const schema *file, dio_error *error);
void converter_free(converter *self);

/* Both replace the contents of `out`. The results are still unchecked. */
bool convert_packet(const converter *self, const byte_buffer *packet, byte_buffer *out,
                    dio_error *error);
bool convert_draws(const converter *self, const byte_buffer *draws, byte_buffer *out,
                   dio_error *error);

#endif
