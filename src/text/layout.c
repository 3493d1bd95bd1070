/* Sets letters in lines, from left to right. */
#include "base/error.h"
#include "system/utf8.h"
#include "text/cache.h"

enum {
    SPACES_IN_TAB = 4,
    SIZE_PER_EDGE_PIXEL = 32,
    FARTHEST = 1 << 24 /* pixels. Far off any screen, and sums of a few such cannot overflow */
};

typedef struct typesetter {
    text_cache *cache;
    text_font *font;
    uint16_t size, edge;
    int32_t ascent, line_height;
    int32_t x, line_top, width;
    uint16_t last_index; /* of the glyph before the pen, for kerning */
    float last_rounding; /* what its advance lost to whole pixels */
} typesetter;

static int32_t within_reach(int32_t pixels) {
    return MAX(MIN(pixels, FARTHEST), -FARTHEST);
}

/* Halves round down the screen and to the right, on both sides of zero. */
static int32_t whole_pixels(double pixels) {
    return (int32_t)(MAX(MIN(pixels, FARTHEST), -FARTHEST) + FARTHEST + 0.5) - FARTHEST;
}

static typesetter start_setting(text_cache *cache, const text_options *options) {
    text_font *font = options->font ? options->font : cache->built_in;
    int32_t size = MAX(whole_pixels(options->size), 1);
    int32_t edge = options->outline ? 1 + size / SIZE_PER_EDGE_PIXEL : 0;
    double scale = (double)size / font->face->units_per_EM;
    return (typesetter){
        .cache = cache,
        .font = font,
        .size = (uint16_t)size,
        .edge = (uint16_t)edge,
        .ascent = whole_pixels(font->face->ascender * scale),
        .line_height = whole_pixels(font->face->height * scale) + edge,
    };
}

static const glyph *find(const typesetter *t, uint32_t code, dio_error *error) {
    return glyph_find(t->cache, t->font, (glyph_key){code, t->size, t->edge}, error);
}

/* Letters stand an edge's width further apart, so that none's edge falls on its neighbour's body.
 * Accents have no advance and get none. */
static int32_t advance_of(const typesetter *t, const glyph *letter) {
    return letter->advance > 0 ? whole_pixels(letter->advance) + t->edge : 0;
}

static void move_pen(typesetter *t, int32_t x) {
    t->x = within_reach(x);
    t->width = MAX(t->width, t->x);
    t->last_index = 0;
}

static bool set_letter(typesetter *t, uint32_t code, dio_error *error) {
    const glyph *letter = find(t, code, error);
    if (!letter) return false;
    float kerning = glyph_kerning(t->font, t->last_index, letter->index) * (float)t->size;
    int32_t x = t->x + (kerning != 0 ? whole_pixels(kerning + t->last_rounding) : 0);

    text_quad quad = letter->quad;
    quad.x += x;
    quad.y += t->line_top + t->ascent;
    if (quad.width) t->cache->quads.items[t->cache->quads.count++] = quad;

    move_pen(t, x + advance_of(t, letter));
    t->last_index = letter->index;
    t->last_rounding = letter->advance - (float)whole_pixels(letter->advance);
    return true;
}

/* To the first stop that is at least a space away. */
static bool set_tab(typesetter *t, dio_error *error) {
    const glyph *space = find(t, ' ', error);
    if (!space) return false;
    int32_t least = advance_of(t, space), stop = MAX(SPACES_IN_TAB * least, 1);
    move_pen(t, ROUND_UP(t->x + least, stop));
    return true;
}

static bool set_code(typesetter *t, uint32_t code, dio_error *error) {
    switch (code) {
    case '\n':
        t->line_top = within_reach(t->line_top + t->line_height);
        move_pen(t, 0);
        return true;
    case '\r': return true;
    case '\t': return set_tab(t, error);
    default: return set_letter(t, code, error);
    }
}

static text_layout align_box(const typesetter *t, const text_options *options) {
    text_quad *quads = t->cache->quads.items;
    text_layout box = {quads, t->cache->quads.count, t->width, t->line_top + t->line_height};
    int32_t x = whole_pixels(options->offset.x - (double)options->align.x * box.width);
    int32_t y = whole_pixels(options->offset.y - (double)options->align.y * box.height);
    for (size_t i = 0; i < box.count; i++) {
        quads[i].x += x;
        quads[i].y += y;
    }
    return box;
}

bool text_validate(const char *text, size_t length, dio_error *error) {
    if (length > TEXT_MAX_LENGTH)
        return error_set(error, DIO_ERROR_LIMIT, "the text has %zu bytes, but the limit is %u",
                         length, TEXT_MAX_LENGTH);
    uint32_t code;
    for (size_t at = 0, step; at < length; at += step)
        if (!(step = utf8_decode(text + at, length - at, &code)))
            return error_set(error, DIO_ERROR_ARGUMENT, "the text is not valid UTF-8 at byte %zu",
                             at);
    return true;
}

bool text_lay_out(text_cache *cache, const char *text, size_t length, const text_options *options,
                  text_layout *out, dio_error *error) {
    *out = (text_layout){0};
    if (!text_validate(text, length, error)) return false;
    if (!ARRAY_RESERVE(&cache->quads, length))
        return error_set(error, DIO_ERROR_MEMORY, "no memory for %zu letters", length);
    cache->quads.count = 0;

    typesetter t = start_setting(cache, options);
    for (size_t at = 0; at < length;) {
        uint32_t code;
        at += utf8_decode(text + at, length - at, &code);
        if (!set_code(&t, code, error)) return false;
    }
    *out = align_box(&t, options);
    return true;
}
