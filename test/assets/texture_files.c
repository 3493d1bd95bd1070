/* KTX2 and DDS pictures. Format numbers and offsets are those of the specifications. */
#include "assets/fixture.h"

#include "assets/image.h"
#include "assets/sample.h"
#include "base/half.h"
#include "texture/decode.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <unistd.h>
#include <zstd.h>

#define RAW(literal) ((byte_span){(const uint8_t *)(literal), sizeof(literal) - 1})
#define TEXELS(file, ...)                                                                          \
    check_texels(file, sizeof((uint32_t[]){__VA_ARGS__}) / 4, (uint32_t[]){__VA_ARGS__})

enum { KTX2_SCHEME = 44, KTX2_DESCRIPTOR = 104, KTX2_METADATA = 148, KTX2_LEVEL = 256 };

static dio_image decode(const sample *file) {
    byte_span bytes = {file->data, file->size};
    dio_image image;
    dio_error error;
    if (!image_measure(bytes, &image, &error) || !image_decode(bytes, &image, &error))
        fail_msg("%s", error.message);
    return image;
}

/* Each is 0xRRGGBBAA. */
static void check_texels(sample file, size_t count, const uint32_t *expected) {
    dio_image image = decode(&file);
    assert_int_equal(image.width * image.height, count);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(__builtin_bswap32(load_le32(image.pixels + 4 * i)), expected[i]);
    dio_image_destroy(&image);
}

static void refuse_file(sample file, dio_status code, const char *cause) {
    byte_span bytes = {file.data, file.size};
    dio_image image;
    dio_error error;
    assert_false(image_measure(bytes, &image, &error) && image_decode(bytes, &image, &error));
    assert_contains(error.message, cause);
    assert_int_equal(error.code, code);
}

static sample with(sample file, size_t offset, uint32_t value) {
    sample_put32(&file, offset, value);
    return file;
}

static sample ktx2(uint32_t format, uint32_t width, uint32_t height, byte_span level) {
    const uint32_t fields[] = {format, 1,
                               width,  height,
                               0,      0,
                               1,      1,
                               0,      KTX2_DESCRIPTOR,
                               44,     KTX2_METADATA,
                               0,      0,
                               0,      0,
                               0,      KTX2_LEVEL,
                               0,      (uint32_t)level.size};
    sample file = {12, "\xABKTX 20\xBB\r\n\x1A\n"};
    sample_put(&file, 12, fields, sizeof fields);
    sample_put(&file, KTX2_LEVEL, level.data, level.size);
    return file;
}

static sample with_metadata(sample file, byte_span entry) {
    uint32_t used = load_le32(file.data + 60), size = (uint32_t)entry.size + 1;
    sample_put32(&file, KTX2_METADATA + used, size);
    sample_put(&file, KTX2_METADATA + used + 4, entry.data, size);
    return with(file, 60, used + 4 + (size + 3) / 4 * 4);
}

/* `pixel_format` is the flags, the four characters, the bit count and the four masks. */
static sample dds(const uint32_t pixel_format[7], uint32_t width, byte_span row) {
    sample file = {128, "DDS \x7C"};
    sample_put(&file, 8, (uint32_t[]){0x1007, 1, width}, 12);
    sample_put(&file, 80, pixel_format, 28);
    sample_put(&file, 128, row.data, row.size);
    return file;
}

static sample dds_four_cc(const char *code, uint32_t width, byte_span row) {
    return dds((uint32_t[7]){4, load_le32((const uint8_t *)code)}, width, row);
}

static sample dds_dxgi(uint32_t format, uint32_t width, byte_span row) {
    sample file = dds_four_cc("DX10", width, RAW(""));
    sample_put(&file, 128, (uint32_t[]){format, 3, 0, 1, 0}, 20);
    sample_put(&file, 148, row.data, row.size);
    return file;
}

static void compare(const char *name, const char *reference, size_t channels, int tolerance) {
    sample file = sample_read(name), png = sample_read(reference);
    dio_image ours = decode(&file), theirs = decode(&png);
    assert_true(ours.width == theirs.width && ours.height == theirs.height);
    for (size_t i = 0; i < image_byte_count(&ours); i++)
        if (i % 4 < channels && abs(ours.pixels[i] - theirs.pixels[i]) > tolerance)
            fail_msg("byte %zu of %s is %d, not %d", i, name, ours.pixels[i], theirs.pixels[i]);
    dio_image_destroy(&ours);
    dio_image_destroy(&theirs);
}

TEST(basis_files_match_the_reference_transcoder) {
    compare("etc1s.ktx2", "etc1s.png", 4, 0);
    compare("etc1s_alpha.ktx2", "etc1s_alpha.png", 4, 0);
    compare("etc1s_grey.ktx2", "etc1s_grey.png", 4, 0);
    compare("uastc_modes.ktx2", "uastc_modes.png", 4, 0);
    compare("uastc_zstd.ktx2", "uastc_zstd.png", 4, 0);
}

/* BC1 to BC5 are specified in real numbers, which the others round down. */
TEST(dds_files_match_other_decoders) {
    compare("bc1.dds", "bc1.png", 4, 1);
    compare("bc2.dds", "bc2.png", 4, 1);
    compare("bc3.dds", "bc3.png", 4, 1);
    compare("bc4.dds", "bc4.png", 4, 1);
    compare("bc5.dds", "bc5.png", 2, 1);
    compare("bc5s.dds", "bc5s.png", 2, 1);
    compare("bc7.dds", "bc7.png", 4, 0);
    compare("bgr.dds", "bgr.png", 4, 0);
    compare("bgra.dds", "bgra.png", 4, 0);
    compare("dxt5.dds", "dxt5.png", 4, 1);
}

TEST(both_containers_name_the_same_blocks) {
    const struct {
        const char *name;
        uint32_t vulkan, dxgi;
    } kinds[] = {{"bc1.dds", 134, 72}, {"bc2.dds", 135, 74}, {"bc3.dds", 138, 78},
                 {"bc4.dds", 139, 80}, {"bc5.dds", 141, 83}, {"bc5s.dds", 142, 84},
                 {"bc7.dds", 146, 99}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        sample file = sample_read(kinds[i].name);
        byte_span blocks =
            span_skip((byte_span){file.data, file.size}, kinds[i].dxgi == 99 ? 148 : 128);
        dio_image expected = decode(&file);
        const sample others[] = {
            ktx2(kinds[i].vulkan, expected.width, expected.height, blocks),
            with(dds_dxgi(kinds[i].dxgi, expected.width, blocks), 12, expected.height)};
        for (int k = 0; k < 2; k++) {
            dio_image image = decode(&others[k]);
            assert_memory_equal(image.pixels, expected.pixels, image_byte_count(&expected));
            dio_image_destroy(&image);
        }
        dio_image_destroy(&expected);
    }
}

TEST(an_image_of_many_ranges_of_blocks) {
    enum { WIDTH = 1022, HEIGHT = 521, COLUMNS = 256, ROWS = 131 };
    static uint8_t blocks[ROWS][COLUMNS][8];
    for (int i = 0; i < ROWS * COLUMNS; i++)
        blocks[i / COLUMNS][i % COLUMNS][0] = (uint8_t)(i % 251);
    uint8_t packed[16384];
    size_t size = ZSTD_compress(packed, sizeof packed, blocks, sizeof blocks, 9);
    assert_false(ZSTD_isError(size));
    sample file = with(ktx2(139, WIDTH, HEIGHT, (byte_span){packed, size}), KTX2_SCHEME, 2);
    dio_image image = decode(&file);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        assert_int_equal(image.pixels[4 * i], blocks[i / WIDTH / 4][i % WIDTH / 4][0]);
    dio_image_destroy(&image);
}

TEST(special_blocks) {
    byte_span three_colors = RAW("\x00\x00\x00\xF8\xE4\0\0\0");
    TEXELS(ktx2(133, 4, 1, three_colors), 0x000000FF, 0xFF0000FF, 0x800000FF, 0);
    TEXELS(ktx2(131, 4, 1, three_colors), 0x000000FF, 0xFF0000FF, 0x800000FF, 0xFF);
    TEXELS(dds_four_cc("BC4S", 2, RAW("\x7F\x80\x08\0\0\0\0\0")), 0xFFFFFFFF, 0xFF);
    TEXELS(ktx2(145, 1, 1, (byte_span){(uint8_t[16]){0, 255, 255}, 16}), 0);
    /* UASTC's reserved mode, and partition 31 of mode 2. */
    TEXELS(with(ktx2(0, 1, 1, (byte_span){(uint8_t[16]){0x45}, 16}), KTX2_DESCRIPTOR + 12, 166),
           0xFF00FFFF);
    TEXELS(with(ktx2(0, 1, 1, (byte_span){(uint8_t[16]){0x1D, 0, 0xF0, 1}, 16}),
                KTX2_DESCRIPTOR + 12, 166),
           0xFF00FFFF);
}

TEST(plain_texels) {
    TEXELS(ktx2(9, 2, 0, RAW("\x11\x22")), 0x111111FF, 0x222222FF);
    TEXELS(ktx2(29, 1, 2, RAW("\x11\x22\x33\x44\x55\x66")), 0x112233FF, 0x445566FF);
    TEXELS(ktx2(30, 1, 1, RAW("\x11\x22\x33")), 0x332211FF);
    TEXELS(ktx2(43, 1, 1, RAW("\x11\x22\x33\x44")), 0x11223344);
    TEXELS(ktx2(44, 1, 1, RAW("\x11\x22\x33\x44")), 0x33221144);
    TEXELS(dds_dxgi(28, 1, RAW("\x11\x22\x33\x44")), 0x11223344);
    TEXELS(dds_dxgi(88, 1, RAW("\x11\x22\x33\x44")), 0x332211FF);
    TEXELS(with(dds_dxgi(87, 1, RAW("\x11\x22\x33\x44")), 144, 3), 0x332211FF);
    TEXELS(dds_dxgi(85, 2, RAW("\x00\xF8\x10\x04")), 0xFF0000FF, 0x008284FF);
    TEXELS(dds((uint32_t[]){0x20001, 0, 16, 0xFF, 0, 0, 0xFF00}, 1, RAW("\x11\x22")), 0x11111122);
    TEXELS(dds((uint32_t[]){2, 0, 8, 0, 0, 0, 0xFF}, 2, RAW("\x11\0")), 0x11, 0);
    TEXELS(dds((uint32_t[]){0x41, 0, 16, 0xF00, 0xF0, 0xF, 0xF000}, 1, RAW("\x23\x41")),
           0x11223344);
}

/* 0xCC is 0.6, whose partner in a unit vector is 0.8, or 229.5. */
TEST(two_channels_are_a_normal) {
    TEXELS(ktx2(16, 3, 1, RAW("\x80\x80\xCC\x80\xFF\xFF")), 0x8080FFFF, 0xCC80E5FF, 0xFFFF80FF);
    uint8_t solid[16] = {0};
    memcpy(solid, &(uint64_t){0x17 | (uint64_t)0x80CCCCCC << 5}, 8);
    sample file = with(ktx2(0, 1, 1, (byte_span){solid, 16}), KTX2_DESCRIPTOR + 12, 166);
    TEXELS(with(file, KTX2_DESCRIPTOR + 28, 3 << 24), 0xCCCCCC80);
    TEXELS(with(file, KTX2_DESCRIPTOR + 28, 5 << 24), 0xCC80E5FF);
}

TEST(swizzle_orientation_and_premultiplied_alpha) {
    sample file = ktx2(37, 1, 1, RAW("\x10\x20\x33\x33"));
    TEXELS(with_metadata(file, RAW("KTXswizzle\0g0r1")), 0x200010FF);
    TEXELS(with(file, KTX2_DESCRIPTOR + 12, 1 << 24), 0x50A0FF33);
    TEXELS(with(dds_dxgi(28, 1, RAW("\x10\x20\x33\x33")), 144, 2), 0x50A0FF33);
    /* In sRGB 0x40 is 0.0513, and five times that is 138.6. */
    TEXELS(with(ktx2(43, 1, 1, RAW("\x40\x00\xFF\x33")), KTX2_DESCRIPTOR + 12, 1 << 24),
           0x8B00FF33);
    TEXELS(with_metadata(ktx2(16, 1, 1, RAW("\x11\x22")), RAW("KTXswizzle\0rrrg")), 0x11111122);

    file = with_metadata(ktx2(9, 2, 2, RAW("\1\2\3\4")), RAW("KTXswizzle\0"
                                                             "000r"));
    TEXELS(with_metadata(file, RAW("KTXorientation\0rd")), 1, 2, 3, 4);
    TEXELS(with_metadata(file, RAW("KTXorientation\0ru")), 3, 4, 1, 2);
    TEXELS(with_metadata(file, RAW("KTXorientation\0ld")), 2, 1, 4, 3);
    refuse_file(with_metadata(file, RAW("KTXswizzle\0rgbx")), DIO_ERROR_FORMAT, "KTXswizzle");
}

static void check_supercompressed(uint32_t scheme, byte_span packed, const char *damage) {
    TEXELS(with(ktx2(37, 1, 1, packed), KTX2_SCHEME, scheme), 0x11223344);
    refuse_file(with(ktx2(37, 2, 1, packed), KTX2_SCHEME, scheme), DIO_ERROR_FORMAT, damage);
    refuse_file(with(ktx2(9, 1, 1, packed), KTX2_SCHEME, scheme), DIO_ERROR_FORMAT, damage);
    refuse_file(with(ktx2(37, 16384, 16384, packed), KTX2_SCHEME, scheme), DIO_ERROR_FORMAT,
                "do not fit 16384 by 16384");
}

TEST(zstandard_and_zlib) {
    uint8_t packed[256];
    size_t size = ZSTD_compress(packed, sizeof packed, "\x11\x22\x33\x44", 4, 1);
    check_supercompressed(2, (byte_span){packed, size}, "Zstandard data is damaged");
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size = libdeflate_zlib_compress(compressor, "\x11\x22\x33\x44", 4, packed, sizeof packed);
    libdeflate_free_compressor(compressor);
    check_supercompressed(3, (byte_span){packed, size}, "zlib data is damaged");
}

TEST(other_kinds_are_refused_by_name) {
    const dio_status code = DIO_ERROR_UNSUPPORTED;
    sample file = ktx2(9, 1, 1, RAW("\1"));
    refuse_file(with(file, 12, 91), code, "16-bit integer texels (VkFormat 91)");
    refuse_file(with(file, 12, 151), code, "ETC2");
    refuse_file(with(file, 12, 157), code, "ASTC");
    refuse_file(with(with(file, 12, 0), KTX2_DESCRIPTOR + 12, 168), code, "UASTC HDR");
    refuse_file(with(file, 28, 2), code, "KTX2 volume");
    refuse_file(with(file, 32, 2), code, "KTX2 array");
    refuse_file(with(file, 36, 6), code, "KTX2 cube map");
    refuse_file(with(file, KTX2_SCHEME, 4), code, "supercompression scheme 4");
    file.data[5] = file.data[6] = '1';
    refuse_file(file, code, "KTX 1");

    file = dds_dxgi(61, 1, RAW("\1"));
    refuse_file(with(file, 128, 24), code, "10-bit texels (DXGI format 24)");
    refuse_file(with(file, 132, 4), code, "DDS volume");
    refuse_file(with(file, 136, 4), code, "DDS cube map");
    refuse_file(with(file, 112, 0xFE00), code, "DDS cube map");
    refuse_file(with(file, 140, 2), code, "DDS array");
    refuse_file(with(file, 84, 36), code, "16-bit integer");
    refuse_file(dds_four_cc("YUY2", 1, RAW("")), code, "\"YUY2\"");
    refuse_file(dds((uint32_t[7]){0x20000, 0, 16, 0xFFFF}, 1, RAW("12")), code, "16-bit");
}

TEST(false_sizes_and_damage) {
    refuse_file(ktx2(9, 16385, 1, RAW("\1")), DIO_ERROR_LIMIT, "from 1 to 16384");
    refuse_file(dds_dxgi(61, UINT32_MAX, RAW("\1")), DIO_ERROR_LIMIT, "from 1 to 16384");
    refuse_file(with(ktx2(9, 3, 1, RAW("123")), 40, 3), DIO_ERROR_FORMAT, "3 mip levels");
    refuse_file(ktx2(9, 2, 1, RAW("\1")), DIO_ERROR_FORMAT, "do not fit 2 by 1");
    refuse_file(dds((uint32_t[7]){0x40, 0, 8, 5}, 1, RAW("1")), DIO_ERROR_FORMAT, "mask 0x5");
    sample file = sample_read("etc1s_alpha.ktx2");
    size_t global = load_le32(file.data + 64);
    refuse_file(with(file, KTX2_SCHEME, 0), DIO_ERROR_FORMAT, "ETC1S and BasisLZ");
    refuse_file(with(file, global + 4, 9), DIO_ERROR_FORMAT, "endpoint codebook is damaged");
    refuse_file(with(file, global + 28, 9), DIO_ERROR_FORMAT, "colour slice is damaged");
    refuse_file(with(file, global + 36, 9), DIO_ERROR_FORMAT, "alpha slice is damaged");
}

static dio_texture_desc texture_of(fixture *f, sample file) {
    write_bytes("texture", file.data, file.size);
    dio_texture_desc desc;
    assert_true(dio_texture_get(f->scene, dio_texture_load(f->scene, "texture", true), &desc));
    return desc;
}

/* Adds a second and last level, for which the format descriptor makes way. */
static sample with_level(sample file, byte_span level) {
    enum { NEW_PLACE = 208 };
    uint32_t end = (uint32_t)file.size;
    sample_put(&file, NEW_PLACE, file.data + KTX2_DESCRIPTOR, 44);
    sample_put(&file, KTX2_DESCRIPTOR, (uint32_t[6]){end, 0, (uint32_t)level.size}, 24);
    sample_put(&file, end, level.data, level.size);
    return with(with(file, 40, 2), 48, NEW_PLACE);
}

FILE_TEST(textures_keep_blocks_and_levels) {
    const uint32_t kinds[][3] = {
        {131, DIO_TEXTURE_BC1_OPAQUE, 8}, {133, DIO_TEXTURE_BC1, 8},
        {135, DIO_TEXTURE_BC2, 16},       {137, DIO_TEXTURE_BC3, 16},
        {139, DIO_TEXTURE_BC4, 8},        {141, DIO_TEXTURE_BC5, 16},
        {143, DIO_TEXTURE_BC6H, 16},      {144, DIO_TEXTURE_BC6H_SIGNED, 16},
        {145, DIO_TEXTURE_BC7, 16}};
    const uint8_t *bytes = (const uint8_t *)"Any thirty-two bytes are blocks.";
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t size = kinds[i][2];
        sample file = ktx2(kinds[i][0], 3, 2, (byte_span){bytes, size});
        assert_int_equal(texture_of(f, file).level_count, 0);
        dio_texture_desc texture = texture_of(f, with_level(file, (byte_span){bytes + size, size}));
        assert_true(texture.format == kinds[i][1] && texture.level_count == 2);
        assert_memory_equal(texture.pixels, bytes, 2 * size);
    }
    sample file = with(with(dds_dxgi(98, 2, (byte_span){bytes, 32}), 8, 0x21007), 28, 2);
    assert_memory_equal(texture_of(f, file).pixels, bytes, 32);
}

FILE_TEST(other_conventions_decode_every_level) {
    sample file =
        with_level(ktx2(139, 2, 1, RAW("\x11\x22\x08\0\0\0\0\0")), RAW("\x33\0\0\0\0\0\0\0"));
    dio_texture_desc texture = texture_of(f, with_metadata(file, RAW("KTXswizzle\0rrr1")));
    assert_int_equal(texture.format, DIO_TEXTURE_BC4);
    file = with_metadata(with_metadata(file, RAW("KTXswizzle\0r01r")), RAW("KTXorientation\0ld"));
    texture = texture_of(f, file);
    assert_true(texture.format == DIO_TEXTURE_RGBA8 && texture.level_count == 2);
    assert_memory_equal(texture.pixels, "\x22\0\xFF\x22\x11\0\xFF\x11\x33\0\xFF\x33", 12);
}

static void check_floats(fixture *f, sample file, dio_rgba expected) {
    dio_texture_desc texture = texture_of(f, file);
    dio_rgba color;
    assert_true(texture.format == DIO_TEXTURE_RGBA16F && dio_texture_decode(&texture, &color));
    assert_memory_equal(&color, &expected, sizeof color);
}

#define VALUES(type, ...)                                                                          \
    ((byte_span){(const uint8_t *)(type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})})

FILE_TEST(floats_become_finite_halves) {
    byte_span halves = VALUES(uint16_t, 0x4500, 0x7C00, 0xFE00, 0x3800);
    check_floats(f, ktx2(97, 1, 1, halves), (dio_rgba){5, 65504, 0, 0.5f});
    check_floats(f, with(dds_dxgi(10, 1, halves), 144, 2), (dio_rgba){10, 65504, 0, 0.5f});
    check_floats(f, dds_four_cc("o\0\0", 1, halves), (dio_rgba){5, 5, 5, 1});
    check_floats(f, with_metadata(ktx2(97, 1, 1, halves), RAW("KTXswizzle\0a0r1")),
                 (dio_rgba){0.5f, 0, 5, 1});
    check_floats(f, ktx2(106, 1, 1, VALUES(float, -2, NAN, 1e9f)), (dio_rgba){-2, 0, 65504, 1});
    check_floats(f, dds_dxgi(16, 1, VALUES(float, 3, 4)), (dio_rgba){3, 4, 0, 1});
    check_floats(f, ktx2(122, 1, 1, VALUES(uint32_t, 15 << 6 | (16 << 6 | 32) << 11 | 14u << 27)),
                 (dio_rgba){1, 3, 0.5f, 1});
    check_floats(f, dds_dxgi(67, 1, VALUES(uint32_t, 256 | 384 << 9 | 1 << 18 | 17u << 27)),
                 (dio_rgba){2, 3, 0x1p-7f, 1});
    /* In sRGB a half is 187.5. */
    TEXELS(ktx2(109, 1, 1, VALUES(float, 0.501f, 9, -1, 0.2f)), 0xBCFF0033);
}

FILE_TEST(bc6h_matches_another_decoder) {
    const char *pairs[][2] = {{"bc6h.dds", "bc6h_halves.dds"}, {"bc6hs.dds", "bc6hs_halves.dds"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        dio_texture_desc blocks = texture_of(f, sample_read(pairs[i][0]));
        sample ours, theirs = sample_read(pairs[i][1]);
        level_decode(&blocks, ours.data);
        for (size_t at = 0; at < theirs.size - 148; at += 2) /* zero has either sign */
            assert_true(float_of_half(load_le16(ours.data + at)) ==
                        float_of_half(load_le16(theirs.data + 148 + at)));
    }
}

static double psnr_of(const uint8_t *a, const uint8_t *b, size_t size) {
    double sum = 0;
    for (size_t i = 0; i < size; i++) sum += (a[i] - b[i]) * (a[i] - b[i]);
    return 10 * log10(255 * 255 * (double)size / sum);
}

/* The exact texels come from the same file with a swizzle, which makes every level be decoded. */
FILE_TEST(basis_levels_become_bc7) {
    const char *names[] = {"etc1s.ktx2", "uastc_zstd.ktx2"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        sample file = sample_read(names[i]), texels;
        dio_texture_desc blocks = texture_of(f, file);
        sample_put(&file, 56, (uint32_t[]){(uint32_t)file.size, 20}, 8);
        sample_put(&file, file.size, "\x10\0\0\0KTXswizzle\0bgra", 20);
        dio_texture_desc exact = texture_of(f, file);
        assert_true(blocks.format == DIO_TEXTURE_BC7 && exact.format == DIO_TEXTURE_RGBA8);
        assert_int_equal(blocks.level_count, texture_full_level_count(blocks.width, blocks.height));
        for (uint32_t level = 0; level < blocks.level_count; level++) {
            dio_texture_desc ours = texture_level(&blocks, level);
            ours = level_decode(&ours, texels.data);
            for (uint8_t *at = texels.data, red; at < texels.data + level_size(&ours); at += 4)
                red = at[0], at[0] = at[2], at[2] = red;
            assert_true(
                psnr_of(texels.data, texture_level(&exact, level).pixels, level_size(&ours)) > 40);
        }
    }
}

/* Random blocks are of every mode, with the widest ranges. Going by the nearest index and endpoint
 * costs at most half a step of each: 1/30 and 1/62 of the range. */
TEST(transcoded_blocks_stay_near) {
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        uint8_t block[16], bc7[16], exact[BLOCK_TEXELS][4], near[BLOCK_TEXELS][4];
        for (size_t i = 0; i < sizeof block; i++) block[i] = (uint8_t)random_below(&seed, 256);
        decode_uastc(block, exact);
        transcode_uastc(block, bc7);
        decode_bc7(bc7, near);
        for (int i = 0; i < 4 * BLOCK_TEXELS; i++)
            assert_near(near[i >> 2][i & 3], exact[i >> 2][i & 3], 14);
        transcode_opaque_uastc(block, bc7);
        decode_bc7(bc7, near);
        for (int i = 0; i < BLOCK_TEXELS; i++) assert_int_equal(near[i][3], 255);

        /* ETC1S with modifiers of up to 17, from base colours that leave room for them. */
        for (int i = 0; i < 12; i++)
            if (i % 8 < 4) block[i] = i % 4 == 3 ? block[i] % 2 : 4 + block[i] % 24;
        decode_etc1s_alpha(block, exact);
        transcode_etc1s_alpha(block, bc7);
        decode_bc7(bc7, near);
        for (int i = 0; i < 4 * BLOCK_TEXELS; i++)
            assert_near(near[i >> 2][i & 3], exact[i >> 2][i & 3], 3);
    }
}

FILE_TEST(a_public_model_with_ktx2_textures) {
    const char *path = DIORAMA_DATA "/extensions/ktx2/TextureVariants-Embedded-KTX.gltf";
    if (access(path, R_OK) != 0) skip();
    f->how.strict = true;
    dio_texture_desc texture;
    assert_true(dio_texture_get(f->scene, first_material(f, load_path(f, path)).color_map.texture,
                                &texture));
    assert_int_equal(texture.format, texture.level_count ? DIO_TEXTURE_BC7 : DIO_TEXTURE_RGBA8);
}

#define TEXTURED(extension, image, fallback)                                                       \
    "'extensionsUsed':['" extension "'],'extensionsRequired':['" extension "'],"                   \
    "'images':[{'uri':'" image "'},{'uri':'a.png'}],"                                              \
    "'textures':[{" fallback "'extensions':{'" extension "':{'source':0}}}],"                      \
    "'materials':[{'emissiveTexture':{'index':0}}]," PRIMITIVE(POSITIONS ",'material':0")

static uint32_t emission(fixture *f, dio_model_desc model) {
    return texel_at(f, first_material(f, model).emissive_map, 0.5f, 0.5f);
}

FILE_TEST(wherever_a_png_is_accepted) {
    sample file = ktx2(43, 1, 1, RAW("\x11\x22\x33\xFF"));
    write_bytes("a.ktx2", file.data, file.size);
    file = dds_dxgi(29, 1, RAW("\x44\x55\x66\xFF"));
    write_bytes("a.dds", file.data, file.size);
    write_picture("a.png");
    assert_false(dio_is_null(dio_texture_load(f->scene, "a.ktx2", false)));
    assert_false(dio_is_null(dio_texture_load(f->scene, "a.dds", true)));
    assert_int_equal(emission(f, load(f, TEXTURED("KHR_texture_basisu", "a.ktx2", ""))),
                     0x112233FF);
    assert_int_equal(emission(f, load(f, TEXTURED("KHR_texture_basisu", "a.ktx2", "'source':1,"))),
                     0x112233FF);
    assert_int_equal(emission(f, load(f, TEXTURED("MSFT_texture_dds", "a.dds", "'source':1,"))),
                     0x445566FF);
    write_json("a.mtl", "newmtl a\nKe 1 1 1\nmap_Ke a.dds\n");
    write_json("a.obj",
               "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    assert_int_equal(emission(f, load_path(f, "a.obj")), 0x445566FF);
    assert_int_equal(f->notice_count, 0);

    write_bytes("a.dds", file.data, file.size - 1);
    load(f, TEXTURED("MSFT_texture_dds", "a.dds", ""));
    assert_contains(f->last_notice, "a.dds: the DDS is truncated in mip level 0");
}

FILE_TEST(damaged_sources_fall_back) {
    WRITE_ROW("a.png", 0x778899FF);
    const char *model = TEXTURED("KHR_texture_basisu", "a.ktx2", "'source':1,");
    const char *causes[] = {"a.ktx2", "a.ktx2: the KTX2 is truncated", "Zstandard data is damaged"};
    sample file = with(ktx2(43, 1, 1, RAW("\x11\x22\x33\xFF")), KTX2_SCHEME, 2);
    for (int i = 0; i < 3; i++) {
        if (i > 0) write_bytes("a.ktx2", file.data, i == 1 ? 100 : file.size);
        assert_int_equal(emission(f, load(f, model)), 0x778899FF);
        assert_contains(f->last_notice, "take their plain source");
        assert_contains(f->last_notice, causes[i]);
    }
    write_bytes("a.png", "\x89PNG", 4);
    assert_true(dio_is_null(first_material(f, load(f, model)).emissive_map.texture));
    assert_contains(f->last_notice, "left out: a.png");
    f->how.strict = true;
    refuse(f, model, DIO_ERROR_UNSUPPORTED, "Zstandard data is damaged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(basis_files_match_the_reference_transcoder),
        cmocka_unit_test(dds_files_match_other_decoders),
        cmocka_unit_test(both_containers_name_the_same_blocks),
        cmocka_unit_test(an_image_of_many_ranges_of_blocks),
        cmocka_unit_test(special_blocks),
        cmocka_unit_test(plain_texels),
        cmocka_unit_test(two_channels_are_a_normal),
        cmocka_unit_test(swizzle_orientation_and_premultiplied_alpha),
        cmocka_unit_test(zstandard_and_zlib),
        cmocka_unit_test(other_kinds_are_refused_by_name),
        cmocka_unit_test(false_sizes_and_damage),
        WITH_FIXTURE(textures_keep_blocks_and_levels),
        WITH_FIXTURE(other_conventions_decode_every_level),
        WITH_FIXTURE(floats_become_finite_halves),
        WITH_FIXTURE(bc6h_matches_another_decoder),
        WITH_FIXTURE(basis_levels_become_bc7),
        WITH_FIXTURE(a_public_model_with_ktx2_textures),
        WITH_FIXTURE(damaged_sources_fall_back),
        cmocka_unit_test(transcoded_blocks_stay_near),
        WITH_FIXTURE(wherever_a_png_is_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
