/* Radiance panoramas. */
#include "assets/fixture.h"

#include "assets/image.h"

#include <stdlib.h>

#define HEADER(size) "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n" size "\n"
#define TEXT(literal)                                                                              \
    { (const uint8_t *)(literal), sizeof(literal) - 1 }

/* Every pixel is (128, 64, 32) * 2^(130 - 136): flat, then in runs. */
#define PIXEL "\x80\x40\x20\x82"
#define ROW_OF_RUNS "\2\2\0\x08\x88\x80\x88\x40\x88\x20\x88\x82"
static const byte_span files[] = {TEXT(HEADER("-Y 2 +X 1") PIXEL PIXEL),
                                  TEXT(HEADER("-Y 2 +X 8") ROW_OF_RUNS ROW_OF_RUNS)};

static void refuse_panorama(fixture *f, byte_span file, dio_status code, const char *cause) {
    write_bytes("sky.hdr", file.data, file.size);
    assert_false(dio_scene_load_environment(f->scene, "sky.hdr"));
    assert_contains(dio_scene_error(f->scene), "sky.hdr: ");
    assert_contains(dio_scene_error(f->scene), cause);
    assert_int_equal(dio_scene_status(f->scene), code);
}

FILE_TEST(flat_and_run_length_pixels) {
    for (size_t i = 0; i < 2; i++) {
        dio_environment_desc panorama;
        assert_true(image_load_panorama(files[i], &panorama, NULL));
        assert_int_equal(panorama.height, 2);
        assert_memory_equal(&panorama.pixels[2 * panorama.width - 1], (&(dio_rgb){2, 1, 0.5f}),
                            sizeof(dio_rgb));
        image_free_panorama(&panorama);
        write_bytes("sky.hdr", files[i].data, files[i].size);
        assert_true(dio_scene_load_environment(f->scene, "sky.hdr"));
    }
}

FILE_TEST(truncation_at_every_length) {
    for (size_t i = 0; i < 2; i++)
        for (size_t length = strlen("#?R"); length < files[i].size; length++)
            refuse_panorama(f, (byte_span){files[i].data, length}, DIO_ERROR_FORMAT, "truncated");
}

FILE_TEST(false_sizes_and_other_files) {
    refuse_panorama(f, (byte_span)TEXT(HEADER("-Y 8192 +X 16384") PIXEL), DIO_ERROR_FORMAT,
                    "cannot hold 16384 by 8192");
    refuse_panorama(f, (byte_span)TEXT(HEADER("-Y 1 +X 16385") PIXEL), DIO_ERROR_LIMIT,
                    "from 1 to 16384");
    refuse_panorama(f, (byte_span)TEXT("\x89PNG"), DIO_ERROR_FORMAT, "is not a Radiance");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(flat_and_run_length_pixels),
        WITH_FIXTURE(truncation_at_every_length),
        WITH_FIXTURE(false_sizes_and_other_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
