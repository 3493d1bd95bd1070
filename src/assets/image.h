/* Decoding pictures held in memory. Any thread may call these. Errors give the cause alone. */
#ifndef DIORAMA_ASSETS_IMAGE_H
#define DIORAMA_ASSETS_IMAGE_H

#include "assets/arena.h"
#include "base/bytes.h"

#include <diorama/assets.h>

/* Finds the format from the content, and sets the width and height from the header alone. */
bool image_measure(byte_span file, dio_image *out, dio_error *error);

/* The same for an image that is not to be a texture, and so has a limit of its own. */
bool image_measure_within(byte_span file, uint32_t longest_side, dio_image *out, dio_error *error);

/* Gives a measured image its pixels, which dio_image_destroy frees. */
bool image_decode(byte_span file, dio_image *image, dio_error *error);

/* Whether it is a KTX2 or DDS. */
bool image_is_texture_file(byte_span file);

/* A measured image with such blocks, floats and mipmaps as it has. The caller frees the pixels. */
bool image_decode_texture(byte_span file, dio_image measured, dio_texture_desc *out,
                          dio_error *error);

/* A measured image's grey or red, from 0 to `white`, with every bit that the file has. The caller
 * frees it. Null on failure. */
float *image_decode_levels(byte_span file, dio_image image, float white, dio_error *error);

/* A Radiance panorama, for image_free_panorama. */
bool image_load_panorama(byte_span file, dio_environment_desc *out, dio_error *error);
void image_free_panorama(const dio_environment_desc *panorama);

/* False when memory runs out. */
bool image_encode_png(const dio_image *image, arena *memory, byte_span *out);

/* Null for a format that glTF and its extensions lack. */
const char *image_media_type(byte_span file);

size_t image_byte_count(const dio_image *image);

bool image_check_size(const dio_image *image, dio_error *error);

/* One for each format. If the image has pixels it fills them; if not it measures the image. */
typedef bool image_reader(byte_span file, dio_image *image, dio_error *error);
image_reader image_read_png, image_read_jpeg, image_read_webp, image_read_stb;

/* Fills pixels that have twice the room, with 16 bits a channel. */
image_reader image_read_png_deep;

/* Null on failure. */
dio_rgb *image_decode_radiance(byte_span file, const dio_image *measured, dio_error *error);

#endif
