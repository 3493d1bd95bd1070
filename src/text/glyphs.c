/* Draws each letter once, and finds it again quickly. */
#include "base/error.h"
#include "system/utf8.h"
#include "text/cache.h"

#include <diorama/memory.h>

#include <string.h>

/* No font has it, so it is drawn as the built-in font's box, which all missing letters share. */
#define MISSING_CODE (LAST_CODE_POINT + 1)

#define GOLDEN_RATIO_64 0x9E3779B97F4A7C15u

/* The slot that holds the key, or the empty one where it belongs. */
static glyph *slot_for(glyph *table, size_t room, glyph_key key) {
    uint64_t bits = key.code | (uint64_t)key.size << 21 | (uint64_t)key.edge << 30;
    for (size_t at = (size_t)(bits * GOLDEN_RATIO_64 >> 32);; at++) {
        glyph *slot = &table[at & (room - 1)];
        if (!slot->key.size || memcmp(&slot->key, &key, sizeof key) == 0) return slot;
    }
}

static const glyph *recall(text_font *font, glyph_key key) {
    const glyph *slot = slot_for(font->glyphs, font->glyph_room, key);
    return slot->key.size ? slot : NULL;
}

static bool grow_table(text_font *font) {
    size_t room = 2 * font->glyph_room;
    glyph *table = dio_calloc(room, sizeof *table);
    if (!table) return false;
    for (const glyph *old = font->glyphs; old < font->glyphs + font->glyph_room; old++)
        if (old->key.size) *slot_for(table, room, old->key) = *old;
    dio_free(font->glyphs);
    font->glyphs = table;
    font->glyph_room = room;
    return true;
}

/* Starting after an empty slot, no run is entered in its middle, so each glyph that is put back
 * lands at or before where it was. */
void glyphs_evict(text_font *font, const bool *kept) {
    size_t room = font->glyph_room, start = 0;
    while (font->glyphs[start].key.size) start++;
    for (size_t i = 1; i < room; i++) {
        glyph *slot = &font->glyphs[(start + i) & (room - 1)], taken = *slot;
        if (!taken.key.size) continue;
        *slot = (glyph){0};
        if (taken.quad.width && kept[taken.quad.page])
            *slot_for(font->glyphs, room, taken.key) = taken;
        else
            font->glyph_count--;
    }
}

static const glyph *fail_for_memory(dio_error *error) {
    error_set(error, DIO_ERROR_MEMORY, "no memory for a new letter");
    return NULL;
}

static const glyph *remember(text_font *font, glyph made, dio_error *error) {
    if (2 * font->glyph_count >= font->glyph_room && !grow_table(font))
        return fail_for_memory(error);
    font->glyph_count++;
    glyph *slot = slot_for(font->glyphs, font->glyph_room, made.key);
    *slot = made;
    return slot;
}

/* Leaves the letter's outline in the face's slot, with the size that its bitmap will have. */
static FT_Error load_outline(FT_Face face, glyph_key key) {
    FT_UInt index = FT_Get_Char_Index(face, key.code);
    if (!index && key.code != MISSING_CODE) return FT_Err_Invalid_Character_Code;
    FT_Error failure = FT_Set_Pixel_Sizes(face, 0, key.size);
    return failure ? failure : FT_Load_Glyph(face, index, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP);
}

static bool paint_outline(page_set *pages, FT_GlyphSlot slot, glyph_key key, text_quad *quad,
                          dio_error *error) {
    const FT_Bitmap *bitmap = &slot->bitmap;
    if (!bitmap->width || !bitmap->rows) return true;
    if (MAX(bitmap->width, bitmap->rows) > TEXT_PAGE_SIZE - 2u * key.edge)
        return error_set(error, DIO_ERROR_LIMIT, "at size %u, U+%04X is over %u pixels across",
                         key.size, key.code, TEXT_PAGE_SIZE);
    FT_Error failure = FT_Render_Glyph(slot, FT_RENDER_MODE_LIGHT);
    if (failure)
        return error_set(error,
                         failure == FT_Err_Out_Of_Memory ? DIO_ERROR_MEMORY : DIO_ERROR_FORMAT,
                         "the font's U+%04X cannot be drawn", key.code);
    quad->x = slot->bitmap_left - key.edge;
    quad->y = -slot->bitmap_top - key.edge;
    coverage letter = {bitmap->buffer, (int)bitmap->width, (int)bitmap->rows, bitmap->pitch};
    return pages_add(pages, letter, key.edge, quad, error);
}

static const glyph *draw_loaded(text_cache *cache, text_font *font, glyph_key key,
                                dio_error *error) {
    FT_GlyphSlot slot = font->face->glyph;
    glyph made = {.key = key,
                  .advance = (float)slot->linearHoriAdvance / 65536,
                  .index = (uint16_t)slot->glyph_index};
    if (!paint_outline(&cache->pages, slot, key, &made.quad, error)) return NULL;
    return remember(font, made, error);
}

/* A letter that is absent or damaged comes from the built-in font, or failing that is a box. */
/* NOLINTNEXTLINE(misc-no-recursion): at most three deep */
const glyph *glyph_find(text_cache *cache, text_font *font, glyph_key key, dio_error *error) {
    const glyph *found = recall(font, key);
    if (found) return found;

    FT_Error failure = load_outline(font->face, key);
    if (!failure) return draw_loaded(cache, font, key, error);
    if (failure == FT_Err_Out_Of_Memory || key.code == MISSING_CODE) return fail_for_memory(error);

    glyph_key other = {font == cache->built_in ? MISSING_CODE : key.code, key.size, key.edge};
    found = glyph_find(cache, cache->built_in, other, error);
    if (!found) return NULL;
    return remember(font, (glyph){.key = key, .quad = found->quad, .advance = found->advance},
                    error);
}

float glyph_kerning(text_font *font, uint16_t left, uint16_t right) {
    if (!left || !right) return 0;
    uint32_t pair = (uint32_t)left << 16 | right;
    kerning_slot *slot = &font->recent_kerning[pair * GOLDEN_RATIO_64 >> (64 - KERNING_SLOT_BITS)];
    if (slot->pair != pair) {
        FT_Vector units = {0};
        FT_Get_Kerning(font->face, left, right, FT_KERNING_UNSCALED, &units);
        *slot = (kerning_slot){pair, (float)units.x / (float)font->face->units_per_EM};
    }
    return slot->ems;
}
