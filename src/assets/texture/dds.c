/* The DirectDraw Surface container, with or without its Direct3D 10 extension. */
#include "assets/texture/format_codes.h"
#include "base/array.h"
#include "base/error.h"

#include <ctype.h>

/* Places in the header, counted from the signature, and in the extension. */
enum {
    FLAGS = 8,
    HEIGHT = 12,
    WIDTH = 16,
    LEVEL_COUNT = 28,
    PIXEL_FLAGS = 80,
    FOUR_CC = 84,
    BIT_COUNT = 88,
    MASKS = 92,
    CAPS_2 = 112,
    HEADER_SIZE = 128
};
enum {
    DXGI_FORMAT = 0,
    DIMENSION = 4,
    MISC_FLAGS = 8,
    ARRAY_SIZE = 12,
    ALPHA_MODE = 16,
    EXTENSION_SIZE = 20
};

enum { HAS_LEVEL_COUNT = 0x20000, CAPS_CUBE_MAP = 0x200, CAPS_VOLUME = 0x200000 };
enum { HAS_ALPHA = 1, ALPHA_ONLY = 2, HAS_FOUR_CC = 4, HAS_RGB = 0x40, HAS_LUMINANCE = 0x20000 };

static bool truncated_header(dio_error *error) {
    return error_set(error, DIO_ERROR_FORMAT, "the DDS is truncated in its header");
}

static bool not_2d(const char *kind, dio_error *error) {
    return error_set(error, DIO_ERROR_UNSUPPORTED, "is a DDS %s, not one 2D image", kind);
}

static bool unsupported(const char *kind, dio_error *error) {
    return error_set(error, DIO_ERROR_UNSUPPORTED,
                     "is a DDS of %s texels; convert it to 8-bit RGBA, half floats or BC7", kind);
}

static bool read_extension(byte_span *rest, texture_file *file, dio_error *error) {
    enum { TEXTURE_3D = 4, CUBE_MAP = 4, PREMULTIPLIED = 2, OPAQUE = 3 };
    byte_span extension;
    if (!span_take(rest, EXTENSION_SIZE, &extension)) return truncated_header(error);
    const uint8_t *at = extension.data;
    if (load_le32(at + MISC_FLAGS) & CUBE_MAP) return not_2d("cube map", error);
    if (load_le32(at + DIMENSION) == TEXTURE_3D) return not_2d("volume", error);
    if (load_le32(at + ARRAY_SIZE) > 1) return not_2d("array", error);
    if (!texture_set_dxgi_format(file, load_le32(at + DXGI_FORMAT), error)) return false;
    uint32_t alpha_mode = load_le32(at + ALPHA_MODE) & 7;
    file->premultiplied = alpha_mode == PREMULTIPLIED;
    if (alpha_mode == OPAQUE && file->channels == CHANNELS_RGBA) file->channels = CHANNELS_RGB;
    return true;
}

static bool read_four_cc(const uint8_t *code, texture_file *file, dio_error *error) {
    static const struct {
        char code[5];
        uint8_t dxgi;
        bool premultiplied;
    } known[] = {{"DXT1", 71}, {"DXT2", 74, true}, {"DXT3", 74}, {"DXT4", 77, true},
                 {"DXT5", 77}, {"ATI1", 80},       {"BC4U", 80}, {"BC4S", 81},
                 {"ATI2", 83}, {"BC5U", 83},       {"BC5S", 84}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (memcmp(code, known[i].code, 4) != 0) continue;
        file->premultiplied = known[i].premultiplied;
        return texture_set_dxgi_format(file, known[i].dxgi, error);
    }
    /* Direct3D 9's wide formats are small numbers here. */
    uint32_t number = load_le32(code);
    static const uint8_t floats[] = {54, 34, 10, 41, 16, 2}; /* from number 111 on */
    if (number - 111 < COUNT_OF(floats))
        return texture_set_dxgi_format(file, floats[number - 111], error);
    if (number == 36 || number == 110) return unsupported("16-bit integer", error);
    char name[] = "\"....\"";
    for (int i = 0; i < 4; i++)
        name[1 + i] = (char)(code[i] < 128 && isprint(code[i]) ? code[i] : '?');
    return unsupported(name, error);
}

static bool read_masks(const uint8_t *header, texture_file *file, dio_error *error) {
    uint32_t flags = load_le32(header + PIXEL_FLAGS), bits = load_le32(header + BIT_COUNT);
    if (!(flags & (HAS_RGB | HAS_LUMINANCE | ALPHA_ONLY)))
        return unsupported("palette, YUV or signed", error);
    if (bits == 0 || bits > 32 || bits % 8 != 0)
        return error_set(error, DIO_ERROR_FORMAT,
                         "the DDS has %u bits a pixel, not 8, 16, 24 or 32", bits);
    file->layout.size = bits / 8;
    uint32_t *masks = file->layout.masks;
    for (int c = 0; c < 4; c++) masks[c] = load_le32(header + MASKS + 4 * c);
    if (!(flags & (HAS_ALPHA | ALPHA_ONLY))) masks[3] = 0;
    if (flags & HAS_LUMINANCE) masks[1] = masks[2] = masks[0];
    for (int c = 0; c < 4; c++) {
        uint64_t largest = masks[c] ? masks[c] >> __builtin_ctz(masks[c]) : 0;
        if (largest & (largest + 1) || (uint64_t)masks[c] >> bits)
            return error_set(error, DIO_ERROR_FORMAT, "the DDS's channel mask 0x%X is damaged",
                             masks[c]);
        if (largest > UINT8_MAX) return unsupported("10- or 16-bit", error);
    }
    if (masks[0] && !masks[2] && !masks[3]) file->channels = masks[1] ? CHANNELS_RG : CHANNELS_R;
    return true;
}

static bool read_format(const uint8_t *header, byte_span *rest, texture_file *file,
                        dio_error *error) {
    if (!(load_le32(header + PIXEL_FLAGS) & HAS_FOUR_CC)) return read_masks(header, file, error);
    if (memcmp(header + FOUR_CC, "DX10", 4) == 0) return read_extension(rest, file, error);
    return read_four_cc(header + FOUR_CC, file, error);
}

bool dds_parse(byte_span bytes, texture_file *out, dio_error *error) {
    *out = (texture_file){.level_count = 1};
    byte_span header;
    if (!span_take(&bytes, HEADER_SIZE, &header)) return truncated_header(error);
    if (load_le32(header.data + CAPS_2) & CAPS_CUBE_MAP) return not_2d("cube map", error);
    if (load_le32(header.data + CAPS_2) & CAPS_VOLUME) return not_2d("volume", error);
    out->width = load_le32(header.data + WIDTH);
    out->height = load_le32(header.data + HEIGHT);
    if (load_le32(header.data + FLAGS) & HAS_LEVEL_COUNT)
        out->level_count = MAX(load_le32(header.data + LEVEL_COUNT), 1);
    if (!texture_check_shape(out, error) || !read_format(header.data, &bytes, out, error))
        return false;
    for (uint32_t i = 0; i < out->level_count; i++)
        if (!span_take(&bytes, texture_level_size(out, i), &out->levels[i]))
            return error_set(error, DIO_ERROR_FORMAT, "the DDS is truncated in mip level %u", i);
    return true;
}
