#include "assets/exr/header.h"

#include "base/array.h"
#include "base/error.h"

#include <diorama/light.h>

enum { FLAG_TILED = 0x200, FLAG_DEEP = 0x800, FLAG_MULTI_PART = 0x1000, MAX_CHUNK_MIB = 256 };

/* An absent one is empty. */
typedef struct attributes {
    byte_span channels, compression, data_window, tiles, envmap;
} attributes;

static bool truncated(dio_error *error) {
    return error_set(error, DIO_ERROR_FORMAT, "the OpenEXR header is truncated");
}

static bool bad_attribute(const char *name, dio_error *error) {
    return error_set(error, DIO_ERROR_FORMAT, "the OpenEXR attribute \"%s\" is missing or damaged",
                     name);
}

static bool unsupported(const char *kind, dio_error *error) {
    return error_set(error, DIO_ERROR_UNSUPPORTED,
                     "is %s; save it as one flat, equirectangular RGB image", kind);
}

static bool find_attributes(byte_span *rest, attributes *out, dio_error *error) {
    for (;;) {
        const char *name = span_take_string(rest);
        if (name && !name[0]) return true;
        byte_span size, value;
        if (!name || !span_take_string(rest) || !span_take(rest, 4, &size) ||
            !span_take(rest, load_le32(size.data), &value))
            return truncated(error);
        if (strcmp(name, "channels") == 0) out->channels = value;
        if (strcmp(name, "compression") == 0) out->compression = value;
        if (strcmp(name, "dataWindow") == 0) out->data_window = value;
        if (strcmp(name, "tiles") == 0) out->tiles = value;
        if (strcmp(name, "envmap") == 0) out->envmap = value;
    }
}

static bool read_channels(byte_span list, exr_header *header, dio_error *error) {
    enum { TYPE = 0, X_SAMPLING = 8, Y_SAMPLING = 12, RECORD_SIZE = 16 };
    for (;;) {
        const char *name = list.size > 0 ? span_take_string(&list) : NULL;
        if (name && !name[0]) return true;
        byte_span record;
        if (!name || !span_take(&list, RECORD_SIZE, &record) ||
            load_le32(record.data + TYPE) > EXR_FLOAT)
            return bad_attribute("channels", error);
        if (load_le32(record.data + X_SAMPLING) != 1 || load_le32(record.data + Y_SAMPLING) != 1)
            return unsupported("an OpenEXR with subsampled channels", error);
        if (header->channel_count == EXR_MAX_CHANNELS)
            return error_set(error, DIO_ERROR_LIMIT, "the OpenEXR has more than %d channels",
                             EXR_MAX_CHANNELS);
        exr_type type = (exr_type)load_le32(record.data + TYPE);
        uint32_t size = type == EXR_HALF ? 2 : 4;
        header->channels[header->channel_count++] =
            (exr_channel){name, type, size, header->pixel_size};
        header->pixel_size += size;
    }
}

static bool find_channel(const exr_header *header, const char *name, exr_channel *out) {
    for (uint32_t i = 0; i < header->channel_count; i++) {
        if (strcmp(header->channels[i].name, name) != 0) continue;
        *out = header->channels[i];
        return true;
    }
    return false;
}

static bool choose_channels(exr_header *header, dio_error *error) {
    exr_channel *rgb = header->rgb;
    if (find_channel(header, "R", &rgb[0]) && find_channel(header, "G", &rgb[1]) &&
        find_channel(header, "B", &rgb[2]))
        return true;
    if (find_channel(header, "RY", &rgb[0]) || !find_channel(header, "Y", &rgb[0]))
        return unsupported("an OpenEXR with neither R, G and B channels nor Y alone", error);
    rgb[1] = rgb[2] = rgb[0];
    return true;
}

static bool read_window(byte_span box, exr_header *header, dio_error *error) {
    if (box.size != 16) return bad_attribute("dataWindow", error);
    int32_t left = (int32_t)load_le32(box.data), top = (int32_t)load_le32(box.data + 4);
    long long width = (int32_t)load_le32(box.data + 8) + 1LL - left;
    long long height = (int32_t)load_le32(box.data + 12) + 1LL - top;
    if (width < 1 || height < 1) return bad_attribute("dataWindow", error);
    if (MAX(width, height) > DIO_MAX_ENVIRONMENT_SIZE)
        return error_set(error, DIO_ERROR_LIMIT,
                         "the image is %lld by %lld pixels, but each side must be from 1 to %u",
                         width, height, DIO_MAX_ENVIRONMENT_SIZE);
    header->width = (uint32_t)width;
    header->height = (uint32_t)height;
    header->top = top;
    return true;
}

static bool read_compression(byte_span value, exr_header *header, dio_error *error) {
    static const char *const others[] = {"B44", "B44A", "DWAA", "DWAB", "HTJ2K", "HTJ2K"};
    if (value.size != 1) return bad_attribute("compression", error);
    if (value.data[0] <= EXR_PXR24) {
        header->compression = (exr_compression)value.data[0];
        return true;
    }
    size_t other = value.data[0] - (EXR_PXR24 + 1u);
    return error_set(error, DIO_ERROR_UNSUPPORTED,
                     "is an OpenEXR with %s compression; save it with ZIP or PIZ",
                     other < COUNT_OF(others) ? others[other] : "unknown");
}

static bool read_chunk_size(byte_span tiles, exr_header *header, dio_error *error) {
    static const uint8_t scanlines[] = {[EXR_NONE] = 1, [EXR_RLE] = 1,  [EXR_ZIPS] = 1,
                                        [EXR_ZIP] = 16, [EXR_PIZ] = 32, [EXR_PXR24] = 16};
    uint32_t width = header->width, height = scanlines[header->compression];
    if (header->tiled) {
        if (tiles.size != 9) return bad_attribute("tiles", error);
        width = load_le32(tiles.data);
        height = load_le32(tiles.data + 4);
        if (width == 0 || height == 0) return bad_attribute("tiles", error);
    }
    header->chunk_width = MIN(width, header->width);
    header->chunk_height = MIN(height, header->height);
    uint64_t size = (uint64_t)header->chunk_width * header->chunk_height * header->pixel_size;
    return size <= (uint64_t)MAX_CHUNK_MIB << 20 ||
           error_set(error, DIO_ERROR_LIMIT, "a tile of the OpenEXR holds more than %d MiB",
                     MAX_CHUNK_MIB);
}

bool exr_read_header(byte_span file, exr_header *out, dio_error *error) {
    *out = (exr_header){.rest = file};
    byte_span start;
    if (!span_take(&out->rest, 8, &start)) return truncated(error);
    uint32_t flags = load_le32(start.data + 4);
    if ((flags & 0xFF) != 2)
        return error_set(error, DIO_ERROR_UNSUPPORTED, "is an OpenEXR of version %u, not 2",
                         flags & 0xFF);
    if (flags & FLAG_DEEP) return unsupported("a deep OpenEXR", error);
    if (flags & FLAG_MULTI_PART) return unsupported("a multi-part OpenEXR", error);
    out->tiled = flags & FLAG_TILED;

    attributes found = {0};
    if (!find_attributes(&out->rest, &found, error)) return false;
    if (found.envmap.size == 1 && found.envmap.data[0] == 1)
        return unsupported("an OpenEXR cube map", error);
    return read_window(found.data_window, out, error) &&
           read_compression(found.compression, out, error) &&
           read_channels(found.channels, out, error) && choose_channels(out, error) &&
           read_chunk_size(found.tiles, out, error);
}
