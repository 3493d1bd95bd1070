/* What the libFuzzer targets share. */
#ifndef DIORAMA_TEST_FUZZ_TARGET_H
#define DIORAMA_TEST_FUZZ_TARGET_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* In an input of the glTF target, this parts the model from the file that all its URIs name. */
#define SIDE_FILE_MARK "\n--side file--\n"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A broken promise is a finding, as a crash is. */
#define REQUIRE(condition) ((condition) ? (void)0 : abort())

/* Aligned, and with nothing readable after it. */
static inline void *exact_copy(const void *data, size_t size) {
    void *copy = malloc(size ? size : 1);
    REQUIRE(copy);
    return memcpy(copy, data, size);
}

#endif
