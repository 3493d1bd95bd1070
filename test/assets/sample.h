/* The files in samples/, held in memory so that a test can change them. */
#ifndef DIORAMA_TEST_ASSETS_SAMPLE_H
#define DIORAMA_TEST_ASSETS_SAMPLE_H

#include "base/bytes.h"

typedef struct sample {
    size_t size;
    uint8_t data[32768];
} sample;

sample sample_read(const char *name);

/* These grow the file if they write past its end. */
void sample_put(sample *file, size_t offset, const void *data, size_t size);
void sample_put32(sample *file, size_t offset, uint32_t value);

#endif
