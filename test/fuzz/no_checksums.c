/* The linker makes every checksum of a capture zero, and leaves its blocks uncompressed, so that a
 * changed byte reaches the code behind them. */
#include <stddef.h>
#include <stdint.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's own names */
uint32_t __wrap_libdeflate_crc32(void);
size_t __wrap_libdeflate_deflate_compress(void);

uint32_t __wrap_libdeflate_crc32(void) {
    return 0;
}

size_t __wrap_libdeflate_deflate_compress(void) {
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier) */
