#include "assets/texture/format_codes.h"

#include "base/array.h"
#include "base/error.h"

typedef struct format_codes {
    uint8_t vulkan[2], dxgi[3]; /* UNORM or SNORM, sRGB, and typeless; zero if there is none */
    texture_format format;
    texture_channels channels;
    texel_layout layout;
} format_codes;

enum { SRGB_CODE = 1 };

static const format_codes supported[] = {
    {{9, 15}, {61, 0, 60}, TEXTURE_PLAIN, CHANNELS_R, {1, {0xFF}}},
    {{16, 22}, {49, 0, 48}, TEXTURE_PLAIN, CHANNELS_RG, {2, {0xFF, 0xFF00}}},
    {{23, 29}, {0}, TEXTURE_PLAIN, CHANNELS_RGBA, {3, {0xFF, 0xFF00, 0xFF0000}}},
    {{30, 36}, {0}, TEXTURE_PLAIN, CHANNELS_RGBA, {3, {0xFF0000, 0xFF00, 0xFF}}},
    {{37, 43},
     {28, 29, 27},
     TEXTURE_PLAIN,
     CHANNELS_RGBA,
     {4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}},
    {{51, 57}, {0}, TEXTURE_PLAIN, CHANNELS_RGBA, {4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}},
    {{44, 50},
     {87, 91, 90},
     TEXTURE_PLAIN,
     CHANNELS_RGBA,
     {4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
    {{0}, {88, 93, 92}, TEXTURE_PLAIN, CHANNELS_RGBA, {4, {0xFF0000, 0xFF00, 0xFF}}},
    {{0}, {65}, TEXTURE_PLAIN, CHANNELS_RGBA, {1, {0, 0, 0, 0xFF}}},
    {{4}, {85}, TEXTURE_PLAIN, CHANNELS_RGBA, {2, {0xF800, 0x7E0, 0x1F}}},
    {{8}, {86}, TEXTURE_PLAIN, CHANNELS_RGBA, {2, {0x7C00, 0x3E0, 0x1F, 0x8000}}},
    {{76}, {54}, TEXTURE_HALVES, CHANNELS_R, {2}},
    {{83}, {34}, TEXTURE_HALVES, CHANNELS_RG, {4}},
    {{90}, {0}, TEXTURE_HALVES, CHANNELS_RGBA, {6}},
    {{97}, {10}, TEXTURE_HALVES, CHANNELS_RGBA, {8}},
    {{100}, {41}, TEXTURE_FLOATS, CHANNELS_R, {4}},
    {{103}, {16}, TEXTURE_FLOATS, CHANNELS_RG, {8}},
    {{106}, {6}, TEXTURE_FLOATS, CHANNELS_RGBA, {12}},
    {{109}, {2}, TEXTURE_FLOATS, CHANNELS_RGBA, {16}},
    {{122}, {26}, TEXTURE_B10G11R11, CHANNELS_RGBA, {4}},
    {{123}, {67}, TEXTURE_E5B9G9R9, CHANNELS_RGBA, {4}},
    {{131, 132}, {0}, TEXTURE_BC1, CHANNELS_RGB},
    {{133, 134}, {71, 72, 70}, TEXTURE_BC1, CHANNELS_RGBA},
    {{135, 136}, {74, 75, 73}, TEXTURE_BC2, CHANNELS_RGBA},
    {{137, 138}, {77, 78, 76}, TEXTURE_BC3, CHANNELS_RGBA},
    {{139}, {80, 0, 79}, TEXTURE_BC4, CHANNELS_R},
    {{140}, {81}, TEXTURE_BC4_SIGNED, CHANNELS_R},
    {{141}, {83, 0, 82}, TEXTURE_BC5, CHANNELS_RG},
    {{142}, {84}, TEXTURE_BC5_SIGNED, CHANNELS_RG},
    {{143}, {95, 0, 94}, TEXTURE_BC6H, CHANNELS_RGBA},
    {{144}, {96}, TEXTURE_BC6H_SIGNED, CHANNELS_RGBA},
    {{145, 146}, {98, 99, 97}, TEXTURE_BC7, CHANNELS_RGBA},
};

/* The first that fits names a format that is refused. */
typedef struct family {
    uint32_t first, last;
    const char *name;
} family;

static const family vulkan_families[] = {
    {1, 7, "4- or 5-bit"},
    {10, 56, "signed or integer"},
    {58, 69, "10-bit"},
    {70, 97, "16-bit integer"},
    {98, 121, "32-bit integer or 64-bit"},
    {124, 130, "depth or stencil"},
    {147, 156, "ETC2 or EAC"},
    {157, 184, "ASTC"},
    {1000054000, 1000054007, "PVRTC"},
    {1000066000, 1000066013, "ASTC or UASTC HDR"},
    {0, UINT32_MAX, "unknown"},
};

static const family dxgi_families[] = {
    {1, 8, "32-bit integer"},   {9, 14, "16-bit integer"},     {15, 22, "32-bit integer"},
    {23, 25, "10-bit"},         {33, 38, "16-bit integer"},    {39, 47, "32-bit integer"},
    {53, 59, "16-bit integer"}, {30, 64, "signed or integer"}, {100, 114, "video"},
    {0, UINT32_MAX, "unknown"},
};

static bool refuse(const char *container, const char *field, const family *families, uint32_t code,
                   dio_error *error) {
    while (code < families->first || code > families->last) families++;
    return error_set(error, DIO_ERROR_UNSUPPORTED,
                     "is a %s of %s texels (%s %u); convert it to 8-bit RGBA, half floats or BC7",
                     container, families->name, field, code);
}

static bool set_if_listed(texture_file *file, const format_codes *row, const uint8_t *codes,
                          size_t count, uint32_t code) {
    for (size_t i = 0; i < count && code != 0; i++) {
        if (codes[i] != code) continue;
        file->format = row->format;
        file->channels = row->channels;
        file->layout = row->layout;
        file->srgb = i == SRGB_CODE;
        return true;
    }
    return false;
}

bool texture_set_vulkan_format(texture_file *file, uint32_t code, dio_error *error) {
    for (const format_codes *row = supported; row < supported + COUNT_OF(supported); row++)
        if (set_if_listed(file, row, row->vulkan, COUNT_OF(row->vulkan), code)) return true;
    return refuse("KTX2", "VkFormat", vulkan_families, code, error);
}

bool texture_set_dxgi_format(texture_file *file, uint32_t code, dio_error *error) {
    for (const format_codes *row = supported; row < supported + COUNT_OF(supported); row++)
        if (set_if_listed(file, row, row->dxgi, COUNT_OF(row->dxgi), code)) return true;
    return refuse("DDS", "DXGI format", dxgi_families, code, error);
}
