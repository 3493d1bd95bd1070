/* The KTX 2.0 container. */
#include "assets/decompress.h"
#include "assets/texture/format_codes.h"
#include "base/array.h"
#include "base/error.h"

/* Places in the header, which the index of levels follows. */
enum {
    VK_FORMAT = 12,
    WIDTH = 20,
    HEIGHT = 24,
    DEPTH = 28,
    LAYER_COUNT = 32,
    FACE_COUNT = 36,
    LEVEL_COUNT = 40,
    SCHEME = 44,
    DESCRIPTOR = 48,
    KEY_VALUES = 56,
    GLOBAL_DATA = 64,
    HEADER_SIZE = 80,
    LEVEL_ENTRY_SIZE = 24
};

/* Places in the data format descriptor, counted from its total size. */
enum { COLOR_MODEL = 12, TRANSFER = 14, FLAGS = 15, SAMPLES = 28, SAMPLE_SIZE = 16, CHANNEL = 3 };
enum { MODEL_ETC1S = 163, MODEL_UASTC = 166, TRANSFER_SRGB = 2, FLAG_PREMULTIPLIED = 1 };

static bool truncated(const char *part, dio_error *error) {
    return error_set(error, DIO_ERROR_FORMAT, "the KTX2 is truncated in its %s", part);
}

static bool damaged(const char *part, dio_error *error) {
    return error_set(error, DIO_ERROR_FORMAT, "the KTX2's %s is damaged", part);
}

static bool read_shape(const uint8_t *header, texture_file *file, dio_error *error) {
    const char *kind = load_le32(header + FACE_COUNT) > 1    ? "cube map"
                       : load_le32(header + LAYER_COUNT) > 1 ? "array"
                       : load_le32(header + DEPTH) > 1       ? "volume"
                                                             : NULL;
    if (kind)
        return error_set(error, DIO_ERROR_UNSUPPORTED, "is a KTX2 %s, not one 2D image", kind);
    file->width = load_le32(header + WIDTH);
    file->height = MAX(load_le32(header + HEIGHT), 1);
    file->level_count = MAX(load_le32(header + LEVEL_COUNT), 1);
    return texture_check_shape(file, error);
}

static uint32_t channel_of(byte_span descriptor, size_t sample) {
    return descriptor.data[SAMPLES + sample * SAMPLE_SIZE + CHANNEL] & 15;
}

static void set_uastc(byte_span descriptor, texture_file *file) {
    enum { RGB = 0, RRR = 4, RRRG = 5, RG = 6 };
    static const texture_channels by_id[16] = {
        [RGB] = CHANNELS_RGB, [RRR] = CHANNELS_R, [RRRG] = CHANNELS_RG_IN_RA, [RG] = CHANNELS_RG};
    file->format = TEXTURE_UASTC;
    file->channels = by_id[channel_of(descriptor, 0)];
}

/* There is a sample for each slice. */
static void set_etc1s(byte_span descriptor, texture_file *file) {
    enum { GGG = 4 };
    bool two = descriptor.size >= SAMPLES + 2 * SAMPLE_SIZE;
    file->format = two ? TEXTURE_ETC1S_ALPHA : TEXTURE_ETC1S;
    file->channels = two && channel_of(descriptor, 1) == GGG ? CHANNELS_RG_IN_RA : CHANNELS_RGBA;
}

/* Basis Universal's formats have no VkFormat. */
static bool set_basis_format(byte_span descriptor, texture_file *file, dio_error *error) {
    uint32_t model = descriptor.data[COLOR_MODEL];
    file->srgb = descriptor.data[TRANSFER] == TRANSFER_SRGB;
    if (model == MODEL_UASTC)
        set_uastc(descriptor, file);
    else if (model == MODEL_ETC1S)
        set_etc1s(descriptor, file);
    else
        return error_set(error, DIO_ERROR_UNSUPPORTED,
                         "is a KTX2 of %s texels (colour model %u); convert it to UASTC or ETC1S",
                         model == 167 || model == 168 ? "UASTC HDR"
                         : model == 169               ? "XUASTC"
                                                      : "unknown",
                         model);
    return true;
}

static bool read_format(byte_span bytes, texture_file *file, dio_error *error) {
    const uint8_t *header = bytes.data;
    byte_span descriptor;
    if (!span_slice(bytes, load_le32(header + DESCRIPTOR), load_le32(header + DESCRIPTOR + 4),
                    &descriptor))
        return truncated("format descriptor", error);
    if (descriptor.size < SAMPLES + SAMPLE_SIZE) return damaged("format descriptor", error);
    file->premultiplied = descriptor.data[FLAGS] & FLAG_PREMULTIPLIED;
    uint32_t code = load_le32(header + VK_FORMAT);
    return code ? texture_set_vulkan_format(file, code, error)
                : set_basis_format(descriptor, file, error);
}

static bool read_scheme(byte_span bytes, texture_file *file, dio_error *error) {
    uint32_t scheme = load_le32(bytes.data + SCHEME);
    if (scheme > SUPERCOMPRESSION_ZLIB)
        return error_set(
            error, DIO_ERROR_UNSUPPORTED,
            "is a KTX2 with supercompression scheme %u, not BasisLZ, Zstandard or zlib", scheme);
    file->supercompression = (supercompression)scheme;
    bool is_etc1s = file->format == TEXTURE_ETC1S || file->format == TEXTURE_ETC1S_ALPHA;
    if (is_etc1s != (scheme == SUPERCOMPRESSION_BASIS_LZ))
        return error_set(error, DIO_ERROR_FORMAT,
                         "the KTX2 has only one of ETC1S and BasisLZ, which go together");
    const uint8_t *place = bytes.data + GLOBAL_DATA;
    return !is_etc1s ||
           span_slice(bytes, load_le64(place), load_le64(place + 8), &file->global_data) ||
           truncated("global data", error);
}

static bool read_key_value(byte_span entry, texture_file *file, dio_error *error) {
    const char *key = span_take_string(&entry);
    if (!key) return damaged("metadata", error);
    if (strcmp(key, "KTXorientation") == 0) {
        file->right_to_left = entry.size > 0 && entry.data[0] == 'l';
        file->bottom_up = entry.size > 1 && entry.data[1] == 'u';
    } else if (strcmp(key, "KTXswizzle") == 0) {
        for (size_t c = 0; c < 4; c++) {
            if (c >= entry.size || !entry.data[c] || !strchr("rgba01", entry.data[c]))
                return damaged("KTXswizzle", error);
            file->swizzle[c] = (char)entry.data[c];
        }
    }
    return true;
}

static bool read_metadata(byte_span bytes, texture_file *file, dio_error *error) {
    byte_span rest, size, entry;
    if (!span_slice(bytes, load_le32(bytes.data + KEY_VALUES),
                    load_le32(bytes.data + KEY_VALUES + 4), &rest))
        return truncated("metadata", error);
    while (span_take(&rest, 4, &size)) {
        if (!span_take(&rest, load_le32(size.data), &entry)) return damaged("metadata", error);
        if (!read_key_value(entry, file, error)) return false;
        rest = span_skip(rest, MIN(ROUND_UP(entry.size, 4) - entry.size, rest.size));
    }
    return true;
}

static bool can_hold(supercompression scheme, uint64_t stored, uint64_t size) {
    switch (scheme) {
    case SUPERCOMPRESSION_NONE: return stored == size;
    case SUPERCOMPRESSION_ZSTANDARD: return stored * ZSTANDARD_MAX_RATIO >= size;
    case SUPERCOMPRESSION_ZLIB: return stored * ZLIB_MAX_RATIO >= size;
    default: return true; /* BasisLZ's runs have no bound */
    }
}

static bool read_levels(byte_span bytes, texture_file *file, dio_error *error) {
    byte_span index;
    if (!span_slice(bytes, HEADER_SIZE, LEVEL_ENTRY_SIZE * file->level_count, &index))
        return truncated("index of levels", error);
    for (uint32_t i = 0; i < file->level_count; i++) {
        const uint8_t *entry = index.data + LEVEL_ENTRY_SIZE * i;
        if (!span_slice(bytes, load_le64(entry), load_le64(entry + 8), &file->levels[i]))
            return error_set(error, DIO_ERROR_FORMAT, "the KTX2 is truncated in mip level %u", i);
        if (!can_hold(file->supercompression, file->levels[i].size, texture_level_size(file, i)))
            return error_set(
                error, DIO_ERROR_FORMAT,
                "mip level %u of the KTX2 has %zu bytes, which do not fit %u by %u pixels", i,
                file->levels[i].size, texture_level_side(file->width, i),
                texture_level_side(file->height, i));
    }
    return true;
}

bool ktx2_parse(byte_span bytes, texture_file *out, dio_error *error) {
    *out = (texture_file){0};
    if (bytes.size < HEADER_SIZE) return truncated("header", error);
    if (!span_starts_with(bytes, "\xABKTX 20\xBB\r\n\x1A\n")) return damaged("signature", error);
    return read_shape(bytes.data, out, error) && read_format(bytes, out, error) &&
           read_scheme(bytes, out, error) && read_metadata(bytes, out, error) &&
           read_levels(bytes, out, error);
}
