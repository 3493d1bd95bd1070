/* Reading OpenEXR. tinyexr 1.0.1 only writes for us, since damaged files crash its reader.
 * Errors give the cause alone. */
#ifndef DIORAMA_ASSETS_EXR_EXR_H
#define DIORAMA_ASSETS_EXR_EXR_H

#include "base/bytes.h"

#include <diorama/light.h>

#define EXR_SIGNATURE "\x76\x2F\x31\x01"

/* The pixels are the caller's, for dio_free. */
bool exr_read_panorama(byte_span file, dio_environment_desc *out, dio_error *error);

#endif
