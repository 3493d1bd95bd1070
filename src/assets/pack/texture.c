#include "assets/pack/texture.h"

#include "base/parallel.h"
#include "texture/bc7_encode.h"
#include "texture/bleed.h"
#include "texture/decode.h"
#include "texture/mipmaps.h"

#include <diorama/packet.h>

enum { ANY_USE = DIO_TEXTURE_USE_CHANNELS | DIO_TEXTURE_USE_COVERAGE };

/* Above this, alpha changes too little to matter to a filter. */
enum { NEARLY_SOLID = UINT8_MAX - 8 };

static uint8_t least_alpha(const dio_texture_desc *level) {
    uint8_t least = UINT8_MAX;
    for (size_t i = 3, size = level_size(level); i < size; i += 4)
        least = MIN(least, level->pixels[i]);
    return least;
}

/* A copy with every level, or with those that its file has. It has no pixels on failure. */
static dio_texture_desc with_mipmaps(const dio_texture_desc *texture, bool covers, arena *memory) {
    dio_texture_desc made = mip_chain_shape(texture, false);
    uint8_t *pixels = arena_take(memory, dio_texture_size(&made), 1);
    if (!pixels) return made;
    made.pixels = pixels;
    parallel_copy(pixels, texture->pixels, dio_texture_size(texture));
    for (uint32_t i = MAX(texture->level_count, 1); i < made.level_count; i++) {
        dio_texture_desc finer = texture_level(&made, i - 1);
        (covers ? level_halve_by_coverage : level_halve)(&finer,
                                                         (uint8_t *)texture_level(&made, i).pixels);
    }
    return made;
}

/* The colour of a texel that covers nothing does not count. `scratch` has room for a level. */
static void measure(packed_texture *texture, const dio_texture_desc *original, bool is_opaque,
                    uint8_t *scratch) {
    const uint8_t *ours = level_decode(&texture->desc, scratch).pixels, *theirs = original->pixels;
    uint64_t sum = 0;
    for (size_t i = 0, size = level_size(original); i < size; i += 4) {
        bool is_hidden = texture->uses == DIO_TEXTURE_USE_COVERAGE && theirs[i + 3] == 0;
        size_t first = is_hidden ? 3 : 0, end = is_opaque ? 3 : 4;
        for (size_t at = i + first; at < i + end; at++)
            sum += (uint64_t)((ours[at] - theirs[at]) * (ours[at] - theirs[at]));
        texture->compared += end - first;
    }
    texture->squared_error = (double)sum;
}

static bool compress(packed_texture *texture, bool covers, bool is_opaque, arena *memory,
                     arena *scratch) {
    const dio_texture_desc original = texture->desc,
                           plain = with_mipmaps(&original, covers, scratch);
    dio_texture_desc made = plain;
    made.format = DIO_TEXTURE_BC7;
    made.pixels = arena_take(memory, dio_texture_size(&made), 1);
    if (!plain.pixels || !made.pixels) return false;
    if (covers) texture_bleed(&plain);
    for (uint32_t i = 0; i < made.level_count; i++) {
        dio_texture_desc level = texture_level(&plain, i);
        level_encode_bc7(&level, (uint8_t *)texture_level(&made, i).pixels);
    }
    texture->desc = made;
    measure(texture, &original, is_opaque, (uint8_t *)plain.pixels);
    return true;
}

bool pack_texture(packed_texture *texture, bool lossless, arena *memory) {
    bool is_plain = texture->desc.format == DIO_TEXTURE_RGBA8;
    uint8_t least = is_plain ? least_alpha(&texture->desc) : UINT8_MAX;
    /* Such a picture needs two sets of mipmaps, which engines make from the exact texels. */
    if (least <= NEARLY_SOLID && texture->uses == ANY_USE) return true;
    if (least > NEARLY_SOLID) texture->uses = ANY_USE;
    if (!is_plain) return true;
    bool covers = texture->uses == DIO_TEXTURE_USE_COVERAGE;
    if (lossless)
        return (texture->desc = with_mipmaps(&texture->desc, covers, memory)).pixels != NULL;
    arena scratch = {0};
    bool ok = compress(texture, covers, least == UINT8_MAX, memory, &scratch);
    arena_free(&scratch);
    return ok;
}
