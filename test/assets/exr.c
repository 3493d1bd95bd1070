/* OpenEXR panoramas. */
#include "assets/fixture.h"

#include "assets/exr/exr.h"
#include "assets/sample.h"

#include <diorama/memory.h>

typedef dio_rgb formula(uint32_t x, uint32_t y);

static dio_rgb colors(uint32_t x, uint32_t y) {
    uint32_t band = y / 8;
    return (dio_rgb){(float)x / 4 + (float)y, (float)(x * y % 7) / 8, (float)(x + 100 * band)};
}

static dio_rgb greys(uint32_t x, uint32_t y) {
    float red = colors(x, y).r;
    return (dio_rgb){red, red, red};
}

static dio_rgb successive_floats(uint32_t x, uint32_t y) {
    return (dio_rgb){1 + (float)(x + 523 * y) * 0x1p-23f, 1, 1};
}

static dio_environment_desc decode(const sample *file) {
    dio_environment_desc panorama = {0};
    dio_error error;
    if (!exr_read_panorama((byte_span){file->data, file->size}, &panorama, &error))
        fail_msg("%s", error.message);
    return panorama;
}

static void check_sample(fixture *f, const char *name, uint32_t width, uint32_t height,
                         formula *expected) {
    sample file = sample_read(name);
    dio_environment_desc panorama = decode(&file);
    assert_true(panorama.width == width && panorama.height == height);
    for (uint32_t i = 0; i < width * height; i++) {
        dio_rgb color = expected(i % width, i / width);
        assert_memory_equal(&panorama.pixels[i], &color, sizeof color);
    }
    dio_free((void *)panorama.pixels);
    write_bytes("sky", file.data, file.size);
    assert_true(dio_scene_load_environment(f->scene, "sky"));
}

FILE_TEST(every_compression_type_and_layout) {
    const char *names[] = {"rle.exr", "zips.exr", "zip.exr", "piz.exr", "pxr24.exr", "tiled.exr"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        check_sample(f, names[i], 37, 45, colors);
    check_sample(f, "none.exr", 9, 5, colors);
    check_sample(f, "grey.exr", 9, 5, greys);
    check_sample(f, "piz_wide.exr", 523, 32, successive_floats);
}

TEST(values_that_no_light_has_are_replaced) {
    const uint16_t halves[9] = {0xBC00, 0x7E00, 0xFC00, 0x7C00, 0x7BFF,
                                0x0001, 0x03FF, 0x0400, 0x8000};
    const float expected[9] = {0, 0, 0, 65504, 65504, 0x1p-24f, 1023 * 0x1p-24f, 0x1p-14f, 0};
    sample file = sample_read("none.exr"); /* it ends with the top row's G and R */
    sample_put(&file, file.size - 9 * sizeof(float) - sizeof halves, halves, sizeof halves);
    dio_environment_desc panorama = decode(&file);
    for (int x = 0; x < 9; x++) assert_near(panorama.pixels[x].g, expected[x], 0);
    dio_free((void *)panorama.pixels);
}

/* Where an attribute's value starts. */
static size_t value_of(const sample *file, const char *name) {
    size_t at = 0;
    while (strcmp((const char *)file->data + at, name) != 0) at++;
    at += strlen(name) + 1;
    return at + strlen((const char *)file->data + at) + 1 + 4;
}

static void refuse_change(fixture *f, const sample *whole, size_t offset, uint8_t byte,
                          dio_status code, const char *cause) {
    sample file = *whole;
    file.data[offset] = byte;
    write_bytes("sky.exr", file.data, file.size);
    assert_false(dio_scene_load_environment(f->scene, "sky.exr"));
    assert_contains(dio_scene_error(f->scene), "sky.exr: ");
    assert_contains(dio_scene_error(f->scene), cause);
    assert_int_equal(dio_scene_status(f->scene), code);
}

FILE_TEST(other_kinds_are_refused_by_name) {
    sample file = sample_read("zip.exr");
    size_t compression = value_of(&file, "compression"), channels = value_of(&file, "channels");
    refuse_change(f, &file, 4, 3, DIO_ERROR_UNSUPPORTED, "version 3");
    refuse_change(f, &file, 5, 0x08, DIO_ERROR_UNSUPPORTED, "deep");
    refuse_change(f, &file, 5, 0x10, DIO_ERROR_UNSUPPORTED, "multi-part");
    refuse_change(f, &file, compression, 6, DIO_ERROR_UNSUPPORTED, "B44 compression");
    refuse_change(f, &file, compression, 9, DIO_ERROR_UNSUPPORTED, "DWAB compression");
    refuse_change(f, &file, channels + 10, 2, DIO_ERROR_UNSUPPORTED, "subsampled");
    refuse_change(f, &file, channels + 18, 'Z', DIO_ERROR_UNSUPPORTED, "neither R, G and B");
    static const char envmap[] = "envmap\0envmap\0\1\0\0\0\0"; /* its last zero ends the header */
    sample_put(&file, 8, envmap, sizeof envmap);
    refuse_change(f, &file, value_of(&file, "envmap"), 1, DIO_ERROR_UNSUPPORTED, "cube map");
    assert_true(dio_is_null(dio_texture_load(f->scene, SAMPLES "/zip.exr", false)));
    assert_contains(dio_scene_error(f->scene), "OpenEXR image");
}

FILE_TEST(false_sizes_and_damage) {
    sample file = sample_read("zip.exr");
    size_t right = value_of(&file, "dataWindow") + 8, bottom = right + 4;
    refuse_change(f, &file, right + 1, 0x40, DIO_ERROR_LIMIT, "16421 by 45 pixels");
    refuse_change(f, &file, right + 3, 0x80, DIO_ERROR_FORMAT, "\"dataWindow\" is missing or");
    refuse_change(f, &file, 5, 0x02, DIO_ERROR_FORMAT, "\"tiles\" is missing or");
    refuse_change(f, &file, file.size - 1, (uint8_t)~file.data[file.size - 1], DIO_ERROR_FORMAT,
                  "chunk 0 of the OpenEXR: the zlib data is damaged");
    file.data[bottom + 1] = 0x3F;
    refuse_change(f, &file, right + 1, 0x3F, DIO_ERROR_FORMAT, "cannot hold 16165 by 16173");

    file = sample_read("tiled.exr");
    size_t tiles = value_of(&file, "tiles"), window = value_of(&file, "dataWindow");
    file.data[window + 9] = file.data[window + 13] = file.data[tiles + 1] = 0x3F;
    refuse_change(f, &file, tiles + 5, 0x3F, DIO_ERROR_LIMIT, "more than 256 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(every_compression_type_and_layout),
        cmocka_unit_test(values_that_no_light_has_are_replaced),
        WITH_FIXTURE(other_kinds_are_refused_by_name),
        WITH_FIXTURE(false_sizes_and_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
