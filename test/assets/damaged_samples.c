/* Every KTX2, DDS and OpenEXR sample, cut and changed at random. Sanitizers see the most here. */
#include "assets/fixture.h"

#include "assets/exr/exr.h"
#include "assets/image.h"
#include "assets/sample.h"
#include "fuzz/target.h"

#include <diorama/memory.h>

static const char *const names[] = {
    "none.exr",        "rle.exr",          "zips.exr",        "zip.exr",    "piz.exr",
    "piz_wide.exr",    "pxr24.exr",        "tiled.exr",       "etc1s.ktx2", "etc1s_alpha.ktx2",
    "etc1s_grey.ktx2", "uastc_modes.ktx2", "uastc_zstd.ktx2", "bc1.dds",    "bc2.dds",
    "bc3.dds",         "bc4.dds",          "bc5.dds",         "bc5s.dds",   "bc7.dds",
    "bgr.dds",         "dxt5.dds",         "bc6h.dds",        "bc6hs.dds",
};

static bool decode(const char *name, const uint8_t *data, size_t size, dio_error *error) {
    byte_span file = {exact_copy(data, size), size};
    dio_environment_desc panorama = {0};
    dio_image image = {0};
    dio_texture_desc texture = {0};
    bool ok = strstr(name, ".exr")
                  ? exr_read_panorama(file, &panorama, error)
                  : image_measure(file, &image, error) && image_decode(file, &image, error) &&
                        image_decode_texture(file, image, &texture, error);
    dio_free((void *)texture.pixels);
    dio_free((void *)panorama.pixels);
    dio_image_destroy(&image);
    free((void *)file.data);
    return ok;
}

TEST(truncation_at_every_length) {
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        sample file = sample_read(names[i]);
        /* An OpenEXR's coarser levels are never looked at. */
        size_t needed = strcmp(names[i], "tiled.exr") == 0 ? file.size / 2 : file.size;
        for (size_t size = 8; size < needed; size++) {
            dio_error error;
            assert_false(decode(names[i], file.data, size, &error));
            assert_int_equal(error.code, DIO_ERROR_FORMAT);
            assert_contains(error.message, "truncated");
        }
    }
}

/* Half of the changes fall in the headers. */
static void mutate(sample *file, uint64_t *seed) {
    static const uint32_t extremes[] = {0, 1, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
    size_t reach = file->size > 512 && random_below(seed, 2) ? 512 : file->size;
    size_t at = random_below(seed, reach - 3);
    switch (random_below(seed, 3)) {
    case 0: file->data[at] ^= (uint8_t)(1 << random_below(seed, 8)); break;
    case 1: file->data[at] = (uint8_t)random_below(seed, 256); break;
    default: sample_put32(file, at, extremes[random_below(seed, 6)]); break;
    }
}

TEST(changed_bytes_give_a_picture_or_an_error) {
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const sample whole = sample_read(names[i]);
        for (int round = 0; round < 1000; round++) {
            sample file = whole;
            for (int change = 0; change <= round % 3; change++) mutate(&file, &seed);
            dio_error error = {0};
            if (decode(names[i], file.data, file.size, &error)) continue;
            assert_true(error.code != DIO_OK && error.code != DIO_ERROR_MEMORY && error.message[0]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(truncation_at_every_length),
        cmocka_unit_test(changed_bytes_give_a_picture_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
