#include "text/cache.h"

#include "base/blob.h"
#include "base/error.h"
#include "system/embed.h"

#include <diorama/memory.h>

#include <string.h>

enum { FIRST_GLYPH_ROOM = 256 };

EMBED(built_in_font, FILE_AT(DIORAMA_FONT));

static text_font *allocate_font(void) {
    text_font *font = dio_calloc(1, sizeof *font);
    if (!font) return NULL;
    font->glyph_room = FIRST_GLYPH_ROOM;
    font->glyphs = dio_calloc(font->glyph_room, sizeof *font->glyphs);
    if (font->glyphs) return font;
    dio_free(font);
    return NULL;
}

static void free_font(text_font *font) {
    FT_Done_Face(font->face);
    blob_release(font->file);
    dio_free(font->glyphs);
    dio_free(font);
}

static bool open_face(text_cache *cache, text_font *font, const uint8_t *file, size_t size,
                      dio_error *error) {
    FT_Face face = NULL;
    FT_Error failure = FT_New_Memory_Face(cache->library, file, (FT_Long)size, 0, &face);
    font->face = face;
    if (failure == FT_Err_Out_Of_Memory)
        return error_set(error, DIO_ERROR_MEMORY, "no memory to open the font");
    if (failure || !FT_IS_SFNT(face))
        return error_set(error, DIO_ERROR_FORMAT,
                         "the data is not a TrueType or OpenType font, or is damaged");
    if (!FT_IS_SCALABLE(face))
        return error_set(error, DIO_ERROR_UNSUPPORTED, "the font has no outlines");
    if (FT_Select_Charmap(face, FT_ENCODING_UNICODE))
        return error_set(error, DIO_ERROR_UNSUPPORTED, "the font has no table of Unicode letters");
    return true;
}

text_cache *text_cache_create(void) {
    text_cache *cache = dio_calloc(1, sizeof *cache);
    if (cache && !FT_Init_FreeType(&cache->library) && (cache->built_in = allocate_font()) &&
        open_face(cache, cache->built_in, (const uint8_t *)built_in_font,
                  (size_t)(built_in_font_end - built_in_font), NULL))
        return cache;
    text_cache_destroy(cache);
    return NULL;
}

void text_cache_destroy(text_cache *cache) {
    if (!cache) return;
    for (text_font *font = cache->user_fonts, *next; font; font = next) {
        next = font->next;
        free_font(font);
    }
    if (cache->built_in) free_font(cache->built_in);
    FT_Done_FreeType(cache->library);
    pages_free(&cache->pages);
    dio_free(cache->quads.items);
    dio_free(cache);
}

text_font *text_font_create(text_cache *cache, const void *file, dio_error *error) {
    if (blob_size(file) == 0) {
        error_set(error, DIO_ERROR_ARGUMENT, "there is no data");
        return NULL;
    }
    text_font *font = allocate_font();
    if (!font) return (void)error_no_memory(error), NULL;
    font->file = blob_retain(file);
    if (!open_face(cache, font, file, blob_size(file), error)) {
        free_font(font);
        return NULL;
    }
    font->next = cache->user_fonts;
    if (font->next) font->next->previous = font;
    cache->user_fonts = font;
    return font;
}

const void *text_font_file(const text_font *font) {
    return font->file;
}

void text_font_destroy(text_cache *cache, text_font *font) {
    *(font->previous ? &font->previous->next : &cache->user_fonts) = font->next;
    if (font->next) font->next->previous = font->previous;
    free_font(font);
}

void text_recycle_pages(text_cache *cache, const bool kept[TEXT_MAX_PAGES]) {
    glyphs_evict(cache->built_in, kept);
    for (text_font *font = cache->user_fonts; font; font = font->next) glyphs_evict(font, kept);
    for (uint32_t page = 0; page < cache->pages.count; page++)
        if (!kept[page]) pages_empty(&cache->pages, page);
}

uint32_t text_used_page_count(const text_cache *cache) {
    uint32_t count = 0;
    for (uint32_t page = 0; page < cache->pages.count; page++)
        count += cache->pages.used_rows[page] > 0;
    return count;
}

uint32_t text_page_count(const text_cache *cache) {
    return cache->pages.count;
}

text_page *text_page_at(text_cache *cache, uint32_t page) {
    return &cache->pages.pages[page];
}
