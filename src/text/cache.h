/* What a cache and its fonts hold. */
#ifndef DIORAMA_TEXT_CACHE_H
#define DIORAMA_TEXT_CACHE_H

#include "base/array.h"
#include "text/pages.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#define KERNING_SLOT_BITS 12

/* A letter in one look. No letter's is all zero. */
typedef struct glyph_key {
    uint32_t code;
    uint16_t size, edge; /* pixels */
} glyph_key;

typedef struct glyph {
    glyph_key key;
    text_quad quad; /* from the pen on the baseline; of no width for a blank */
    float advance;  /* pixels */
    uint16_t index; /* in the font; zero if the font lacks it */
} glyph;

typedef struct kerning_slot {
    uint32_t pair;
    float ems;
} kerning_slot;

struct text_font {
    text_font *previous, *next;
    FT_Face face;
    glyph *glyphs;                  /* a hash table, at most half full */
    size_t glyph_count, glyph_room; /* the room is a power of two */
    kerning_slot recent_kerning[1 << KERNING_SLOT_BITS];
    const void *file; /* a blob; null for the built-in font */
};

struct text_cache {
    FT_Library library;
    text_font *built_in, *user_fonts;
    page_set pages;
    ARRAY(text_quad) quads;
};

/* Finds or draws a letter. It lasts until the next call. Null on failure. */
const glyph *glyph_find(text_cache *cache, text_font *font, glyph_key key, dio_error *error);

/* Forgets the font's letters but for those on the pages that are `kept`. */
void glyphs_evict(text_font *font, const bool *kept);

/* Ems to add between two glyphs of a font, by their indices. */
float glyph_kerning(text_font *font, uint16_t left, uint16_t right);

#endif
