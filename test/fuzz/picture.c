/* The KTX2, DDS and OpenEXR readers. */
#include "assets/exr/exr.h"
#include "assets/image.h"
#include "fuzz/target.h"

#include <diorama/memory.h>

enum { LONGEST_SIDE = 1024 }; /* larger ones only take longer */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    byte_span file = {data, size};
    dio_error error = {0};
    if (span_starts_with(file, EXR_SIGNATURE)) {
        dio_environment_desc panorama = {0};
        REQUIRE(exr_read_panorama(file, &panorama, &error) || error.code != DIO_OK);
        dio_free((void *)panorama.pixels);
    } else if (span_starts_with(file, "\xABKTX") || span_starts_with(file, "DDS ")) {
        dio_image image = {0};
        REQUIRE((image_measure_within(file, LONGEST_SIDE, &image, &error) &&
                 image_decode(file, &image, &error)) ||
                error.code != DIO_OK);
        dio_image_destroy(&image);
    }
    return 0;
}
