/* Whole-buffer decompression. Data that does not give exactly `size` bytes is an error. */
#ifndef DIORAMA_ASSETS_DECOMPRESS_H
#define DIORAMA_ASSETS_DECOMPRESS_H

#include "base/bytes.h"

#include <diorama/base.h>

/* The most that a byte can expand to, which shows up a false size before memory is spent on it. */
enum { ZLIB_MAX_RATIO = 1032, ZSTANDARD_MAX_RATIO = 32768 };

bool decompress_zlib(byte_span packed, uint8_t *out, size_t size, dio_error *error);
bool decompress_zstandard(byte_span packed, uint8_t *out, size_t size, dio_error *error);

#endif
