/* Decoding PNG and JPEG files made by other encoders. */
#include "assets/fixture.h"

#include <spng.h>
#include <stdio.h>
#include <stdlib.h>
#include <webp/encode.h>

#include <jpeglib.h>

static void assert_first_pixel(const char *path, const uint8_t expected[4], int tolerance) {
    dio_image image;
    dio_error error;
    if (!dio_image_load(path, &image, &error)) fail_msg("%s", error.message);
    for (int c = 0; c < 4; c++) assert_near(image.pixels[c], expected[c], tolerance);
    dio_image_destroy(&image);
}

static void refuse_image(const char *path, dio_status code, const char *cause) {
    dio_image image;
    dio_error error;
    assert_false(dio_image_load(path, &image, &error));
    assert_contains(error.message, path);
    assert_contains(error.message, cause);
    assert_int_equal(error.code, code);
    assert_null(image.pixels);
}

/* With a gamma that must be ignored. A height of zero is one row. */
static void write_png(struct spng_ihdr header, const void *rows, size_t size) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    if (header.height == 0) header.height = 1;
    spng_set_ihdr(encoder, &header);
    spng_set_gama(encoder, 1.0);
    if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
        spng_set_plte(encoder, &(struct spng_plte){2, {{0}, {10, 20, 30}}});
        spng_set_trns(encoder, &(struct spng_trns){.n_type3_entries = 2, .type3_alpha = {255, 40}});
    }
    int status = spng_encode_image(encoder, rows, size, SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE);
    assert_int_equal(status, SPNG_OK);
    void *file = spng_get_png_buffer(encoder, &size, &status);
    write_bytes("picture.jpg", file, size);
    free(file);
    spng_ctx_free(encoder);
}

FILE_TEST(png_colour_types_whatever_the_name) {
    const struct {
        uint8_t type, depth, row[6], row_size, expected[4];
    } cases[] = {
        {SPNG_COLOR_TYPE_GRAYSCALE, 1, {0x80}, 1, {255, 255, 255, 255}},
        {SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, 8, {100, 50}, 2, {100, 100, 100, 50}},
        {SPNG_COLOR_TYPE_INDEXED, 4, {0x10}, 1, {10, 20, 30, 40}},
        {SPNG_COLOR_TYPE_TRUECOLOR, 16, {1, 0, 128, 128, 255, 255}, 6, {1, 128, 255, 255}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_png((struct spng_ihdr){.width = 1,
                                     .bit_depth = cases[i].depth,
                                     .color_type = cases[i].type},
                  cases[i].row, cases[i].row_size);
        assert_first_pixel("picture.jpg", cases[i].expected, 0);
    }
}

/* Eight by eight pixels of one colour. */
static void write_jpeg(J_COLOR_SPACE space, int channels, const uint8_t *color, bool progressive) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *file = NULL, row[8 * 4];
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &file, &size);
    jpeg.image_width = jpeg.image_height = 8;
    jpeg.input_components = channels;
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (int i = 0; i < 8 * channels; i++) row[i] = color[i % channels];
    for (int y = 0; y < 8; y++) jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    write_bytes("picture.jpg", file, size);
    free(file);
}

FILE_TEST(jpeg_colour_spaces) {
    const uint8_t orange[] = {200, 100, 50, 255};
    write_jpeg(JCS_RGB, 3, orange, false);
    assert_first_pixel("picture.jpg", orange, 2);
    write_jpeg(JCS_RGB, 3, orange, true);
    assert_first_pixel("picture.jpg", orange, 2);
    write_jpeg(JCS_GRAYSCALE, 1, orange, false);
    assert_first_pixel("picture.jpg", (const uint8_t[]){200, 200, 200, 255}, 1);
    write_jpeg(JCS_CMYK, 4, (const uint8_t[]){255, 100, 0, 51}, false);
    assert_first_pixel("picture.jpg", (const uint8_t[]){51, 20, 0, 255}, 1);
}

FILE_TEST(truncated_jpeg) {
    uint8_t bytes[1024];
    write_jpeg(JCS_GRAYSCALE, 1, (const uint8_t[]){9}, true);
    size_t size = read_bytes("picture.jpg", bytes, sizeof bytes);
    for (size_t length = 3; length < size; length++) {
        write_bytes("cut.jpg", bytes, length);
        refuse_image("cut.jpg", DIO_ERROR_FORMAT, "truncated");
    }
}

FILE_TEST(absurd_sizes) {
    const uint8_t row[2049] = {0};
    write_png((struct spng_ihdr){.width = 16385, .bit_depth = 1}, row, sizeof row);
    refuse_image("picture.jpg", DIO_ERROR_LIMIT, "16385 by 1 pixels");

    uint8_t bytes[1024];
    write_jpeg(JCS_GRAYSCALE, 1, row, false);
    size_t size = read_bytes("picture.jpg", bytes, sizeof bytes), frame = 0;
    while (bytes[frame] != 0xFF || bytes[frame + 1] != 0xC0) frame++;
    memcpy(bytes + frame + 5, (const uint8_t[]){0x40, 0, 0x40, 0}, 4);
    write_bytes("picture.jpg", bytes, size);
    refuse_image("picture.jpg", DIO_ERROR_FORMAT, "cannot hold 16384 by 16384");
}

FILE_TEST(a_file_as_a_texture) {
    write_picture("a.png");
    dio_texture_desc texture;
    assert_true(dio_texture_get(f->scene, dio_texture_load(f->scene, "a.png", true), &texture));
    assert_true(texture.linear && texture.width == 2 && texture.pixels[7] == 128);
    assert_true(dio_is_null(dio_texture_load(f->scene, "b.png", false)));
    assert_contains(dio_scene_error(f->scene), "b.png: cannot be read");
}

static dio_terrain_desc load_terrain(fixture *f, dio_vec3 size) {
    dio_terrain_desc terrain;
    dio_mesh mesh = dio_terrain_load(f->scene, "picture.jpg", size);
    assert_string_equal(dio_scene_error(f->scene), "");
    assert_true(dio_terrain_get(f->scene, mesh, &terrain));
    return terrain;
}

FILE_TEST(a_terrain_keeps_all_16_bits) {
    const uint8_t grey[] = {0, 0, 0, 1, 1, 0, 0x80, 1, 0xff, 0xfe, 0xff, 0xff};
    const float levels[] = {0, 1, 256, 32769, 65534, 65535};
    write_png((struct spng_ihdr){3, 2, 16, SPNG_COLOR_TYPE_GRAYSCALE}, grey, sizeof grey);
    dio_terrain_desc terrain = load_terrain(f, (dio_vec3){30, 65535, 20});
    assert_true(terrain.columns == 3 && terrain.rows == 2);
    assert_true(terrain.width == 30 && terrain.depth == 20);
    for (int i = 0; i < 6; i++) assert_near(terrain.heights[i], levels[i], 0.01);
}

FILE_TEST(a_terrain_from_red_or_from_a_jpeg) {
    const uint8_t rgb[] = {0, 9, 9, 51, 9, 9, 102, 9, 9, 153, 9, 9};
    write_png((struct spng_ihdr){2, 2, 8, SPNG_COLOR_TYPE_TRUECOLOR}, rgb, sizeof rgb);
    dio_terrain_desc terrain = load_terrain(f, (dio_vec3){1, 5, 1});
    for (int i = 0; i < 4; i++) assert_near(terrain.heights[i], i, 1e-5);

    write_jpeg(JCS_GRAYSCALE, 1, (const uint8_t[]){51}, false);
    terrain = load_terrain(f, (dio_vec3){1, 5, 1});
    for (int i = 0; i < 8 * 8; i++) assert_near(terrain.heights[i], 1, 0.02);
}

FILE_TEST(a_terrain_may_be_one_wider_than_a_texture) {
    const uint8_t rows[2][2049] = {0};
    write_png((struct spng_ihdr){16385, 2, 1}, rows, sizeof rows);
    assert_int_equal(load_terrain(f, (dio_vec3){1, 1, 1}).columns, 16385);
}

static void refuse_terrain(fixture *f, const char *path, float height, const char *cause) {
    assert_true(dio_is_null(dio_terrain_load(f->scene, path, (dio_vec3){1, height, 1})));
    assert_contains(dio_scene_error(f->scene), path ? path : "path");
    assert_contains(dio_scene_error(f->scene), cause);
    assert_int_equal(dio_scene_count(f->scene).meshes, 0);
}

FILE_TEST(bad_terrains) {
    uint8_t bytes[2 * 2049] = {0};
    refuse_terrain(f, NULL, 1, "needs a path");
    refuse_terrain(f, "absent.png", 1, "cannot be read");
    write_picture("a.png");
    refuse_terrain(f, "a.png", 1, "2 x 1");
    write_png((struct spng_ihdr){16386, 2, 1}, bytes, sizeof bytes);
    refuse_terrain(f, "picture.jpg", 1, "from 1 to 16385");
    write_png((struct spng_ihdr){2, 2, 16}, bytes, 8);
    refuse_terrain(f, "picture.jpg", NAN, "height");
    refuse_terrain(f, "picture.jpg", -1, "height");
    write_bytes("cut.png", bytes, read_bytes("picture.jpg", bytes, sizeof bytes) - 20);
    refuse_terrain(f, "cut.png", 1, "truncated");
    assert_int_equal(f->error_count, 7);
}

static void check_orange_and_every_prefix(const uint8_t *file, size_t size, uint8_t alpha) {
    write_bytes("picture", file, size);
    assert_first_pixel("picture", (const uint8_t[]){200, 100, 50, alpha}, 0);
    for (size_t length = 0; length + 1 < size; length++) { /* the last byte may be padding */
        write_bytes("picture", file, length);
        refuse_image("picture", DIO_ERROR_FORMAT, "");
    }
}

FILE_TEST(webp_bmp_and_tga) {
    uint8_t *webp;
    size_t size = WebPEncodeLosslessRGBA((const uint8_t[]){200, 100, 50, 25}, 1, 1, 4, &webp);
    check_orange_and_every_prefix(webp, size, 25);
    WebPFree(webp);

    /* One pixel by two, stored from the bottom. */
    const uint8_t bmp[62] = {'B',      'M',      62,        [10] = 54, [14] = 40, [18] = 1,
                             [22] = 2, [26] = 1, [28] = 24, [58] = 50, 100,       200};
    const uint8_t tga[26] = {[2] = 2, [12] = 1, [14] = 2, [16] = 32, 8, [22] = 50, 100, 200, 25};
    check_orange_and_every_prefix(bmp, sizeof bmp, 255);
    check_orange_and_every_prefix(tga, sizeof tga, 25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(png_colour_types_whatever_the_name),
        WITH_FIXTURE(jpeg_colour_spaces),
        WITH_FIXTURE(truncated_jpeg),
        WITH_FIXTURE(absurd_sizes),
        WITH_FIXTURE(a_file_as_a_texture),
        WITH_FIXTURE(a_terrain_keeps_all_16_bits),
        WITH_FIXTURE(a_terrain_from_red_or_from_a_jpeg),
        WITH_FIXTURE(a_terrain_may_be_one_wider_than_a_texture),
        WITH_FIXTURE(bad_terrains),
        WITH_FIXTURE(webp_bmp_and_tga),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
