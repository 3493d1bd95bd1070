/* Turns UTF-8 into rectangles of texels, one for each letter. It knows nothing of scenes.
 *
 * A cache is for one thread at a time. Every `error` may be null. Messages give the cause alone,
 * for the caller to say which call failed. */
#ifndef DIORAMA_TEXT_TEXT_H
#define DIORAMA_TEXT_TEXT_H

#include <diorama/base.h>

#define TEXT_MAX_SIZE 256u       /* pixels to the em */
#define TEXT_MAX_LENGTH 1048576u /* bytes in one string */
#define TEXT_PAGE_SIZE 512u      /* texels along each side */
#define TEXT_MAX_PAGES 256u

typedef struct text_cache text_cache;
typedef struct text_font text_font;

typedef struct text_options {
    text_font *font; /* of the same cache. Null: the built-in one */
    float size;      /* above zero, up to TEXT_MAX_SIZE. Rounded to whole pixels, at least one */
    dio_vec2 align;  /* as in dio_text_style; finite */
    dio_vec2 offset; /* likewise */
    bool outline;
} text_options;

typedef struct text_quad {
    int32_t x, y; /* its top left, in pixels right of and below the text's position */
    uint16_t width, height;
    uint16_t page, page_x, page_y; /* its top left texel, which stays until its page is recycled */
} text_quad;

typedef struct text_layout {
    const text_quad *quads; /* the cache's, until its next layout. A blank has none */
    size_t count;           /* at most the string's length */
    int32_t width, height;  /* of the box that `align` refers to */
} text_layout;

typedef struct text_page {
    /* Linear RGBA8, top row first, at one address for the cache's life. Red, green and blue are a
     * letter's coverage; alpha is that of the letter with its dark edge, and never less. */
    uint8_t *texels;
    bool dirty; /* set when a letter is added; the cache's owner clears it */
} text_page;

/* Whether `length` bytes are well-formed UTF-8, and at most TEXT_MAX_LENGTH. For any thread. */
bool text_validate(const char *text, size_t length, dio_error *error);

/* Null when memory runs out. It opens the built-in font, so make it when text is first needed. */
text_cache *text_cache_create(void);

/* With its fonts and pages. Null is allowed. */
void text_cache_destroy(text_cache *cache);

/* From a TrueType or OpenType file in a blob, which it retains. Null on failure. */
text_font *text_font_create(text_cache *cache, const void *file, dio_error *error);
const void *text_font_file(const text_font *font);

/* Its letters stay on their pages. */
void text_font_destroy(text_cache *cache, text_font *font);

/* Draws any new letters on the pages. It fails for text that text_validate refuses, for a letter
 * larger than a page, past TEXT_MAX_PAGES, or when memory runs out. */
bool text_lay_out(text_cache *cache, const char *text, size_t length, const text_options *options,
                  text_layout *out, dio_error *error);

/* Empties each page that is not `kept`, for new letters to fill, and forgets the letters on it. */
void text_recycle_pages(text_cache *cache, const bool kept[TEXT_MAX_PAGES]);

/* Those that hold any letter. */
uint32_t text_used_page_count(const text_cache *cache);

/* Empty ones included: it never falls. */
uint32_t text_page_count(const text_cache *cache);
text_page *text_page_at(text_cache *cache, uint32_t page);

#endif
