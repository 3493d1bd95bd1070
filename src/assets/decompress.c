#include "assets/decompress.h"

#include "base/error.h"

#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

bool decompress_zlib(byte_span packed, uint8_t *out, size_t size, dio_error *error) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) return error_no_memory(error);
    enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, packed.data, packed.size, out, size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS ||
           error_set(error, DIO_ERROR_FORMAT, "the zlib data is damaged");
}

bool decompress_zstandard(byte_span packed, uint8_t *out, size_t size, dio_error *error) {
    size_t result = ZSTD_decompress(out, size, packed.data, packed.size);
    if (result == size) return true;
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) return error_no_memory(error);
    return error_set(error, DIO_ERROR_FORMAT, "the Zstandard data is damaged: %s",
                     ZSTD_isError(result) ? ZSTD_getErrorName(result) : "it ends early");
}
