/* The KTX2, DDS and OpenEXR readers, and that of meshopt's attributes. */
#include "assets/exr/exr.h"
#include "assets/gltf/meshopt.h"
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
        dio_texture_desc texture = {0};
        REQUIRE((image_measure_within(file, LONGEST_SIDE, &image, &error) &&
                 image_decode(file, &image, &error) &&
                 image_decode_texture(file, image, &texture, &error)) ||
                error.code != DIO_OK);
        dio_image_destroy(&image);
        dio_free((void *)texture.pixels);
    } else if (span_starts_with(file, MESHOPT_ATTRIBUTES_1)) {
        enum { COUNT = 601, STRIDE = 24 }; /* those of the seed */
        static uint8_t values[COUNT * STRIDE];
        if (decode_meshopt_attributes(file, COUNT, STRIDE, values))
            decode_meshopt_colors(values, COUNT, size % 2 ? 4 : 8);
    }
    return 0;
}
