/* Writing OpenEXR, through tinyexr. */
#ifndef DIORAMA_ASSETS_EXR_WRITE_H
#define DIORAMA_ASSETS_EXR_WRITE_H

#include <diorama/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Half floats, premultiplied as the format asks. Null if memory runs out. */
uint8_t *exr_encode(uint32_t width, uint32_t height, const dio_rgba *straight, size_t *size);
void exr_free(const uint8_t *file);

#ifdef __cplusplus
}
#endif

#endif
