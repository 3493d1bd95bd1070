/* The numbers that Vulkan and DXGI give to texture formats. */
#ifndef DIORAMA_ASSETS_TEXTURE_FORMAT_CODES_H
#define DIORAMA_ASSETS_TEXTURE_FORMAT_CODES_H

#include "assets/texture/texture_file.h"

/* These set the format, layout, channels and srgb, or refuse the format by name. */
bool texture_set_vulkan_format(texture_file *file, uint32_t code, dio_error *error);
bool texture_set_dxgi_format(texture_file *file, uint32_t code, dio_error *error);

#endif
