#include "assets/sample.h"

#include "assets/fixture.h"

#include <stdio.h>

sample sample_read(const char *name) {
    char path[DIO_MAX_PATH];
    snprintf(path, sizeof path, SAMPLES "/%s", name);
    sample file = {0};
    file.size = read_bytes(path, file.data, sizeof file.data);
    return file;
}

void sample_put(sample *file, size_t offset, const void *data, size_t size) {
    assert_true(offset + size <= sizeof file->data);
    memcpy(file->data + offset, data, size);
    if (file->size < offset + size) file->size = offset + size;
}

void sample_put32(sample *file, size_t offset, uint32_t value) {
    for (int i = 0; i < 4; i++)
        sample_put(file, offset + i, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
}
