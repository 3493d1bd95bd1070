#include "text/pages.h"

#include "base/array.h"
#include "base/error.h"

#include <diorama/memory.h>

#include <math.h>
#include <string.h>

typedef uint8_t texel[4];
enum { ALPHA = 3 };

static bool add_page(page_set *set, dio_error *error) {
    if (set->count == TEXT_MAX_PAGES)
        return error_set(error, DIO_ERROR_LIMIT,
                         "all %u pages of letters are full; use fewer sizes or fonts",
                         TEXT_MAX_PAGES);
    uint8_t *texels = dio_calloc((size_t)TEXT_PAGE_SIZE * TEXT_PAGE_SIZE, sizeof(texel));
    if (!texels) return error_set(error, DIO_ERROR_MEMORY, "no memory for a page of letters");
    set->pages[set->count++].texels = texels;
    return true;
}

static bool open_shelf(page_set *set, uint32_t height, shelf *out, dio_error *error) {
    uint16_t page = 0;
    while (page < set->count && set->used_rows[page] + height > TEXT_PAGE_SIZE) page++;
    if (page == set->count && !add_page(set, error)) return false;
    *out = (shelf){.page = page, .y = set->used_rows[page], .room = TEXT_PAGE_SIZE};
    set->used_rows[page] += (uint16_t)height;
    return true;
}

static bool find_room(page_set *set, text_quad *quad, dio_error *error) {
    uint32_t steps = DIVIDE_UP(quad->height, SHELF_HEIGHT_STEP);
    shelf *open = &set->open_shelves[steps - 1];
    if (open->room < quad->width && !open_shelf(set, steps * SHELF_HEIGHT_STEP, open, error))
        return false;
    quad->page = open->page;
    quad->page_x = (uint16_t)(TEXT_PAGE_SIZE - open->room);
    quad->page_y = open->y;
    open->room -= quad->width;
    return true;
}

static void paint_body(texel *corner, coverage letter) {
    for (int y = 0; y < letter.height; y++)
        for (int x = 0; x < letter.width; x++)
            memset(corner[y * TEXT_PAGE_SIZE + x], letter.values[y * letter.stride + x],
                   sizeof(texel));
}

/* Coverage is doubled, so that a thin stroke that straddles two pixels still gets a solid edge. */
static void paint_shadow(texel *corner, coverage letter, float strength) {
    for (int y = 0; y < letter.height; y++)
        for (int x = 0; x < letter.width; x++) {
            int solid = MIN(2 * letter.values[y * letter.stride + x], 255);
            uint8_t *alpha = &corner[y * TEXT_PAGE_SIZE + x][ALPHA];
            uint8_t shadow = (uint8_t)((float)solid * strength);
            *alpha = MAX(*alpha, shadow);
        }
}

/* The edge is the letter's shadow cast to every pixel of a soft-rimmed disc. */
static void paint_edge(texel *corner, coverage letter, int edge) {
    for (int y = 0; y <= 2 * edge; y++)
        for (int x = 0; x <= 2 * edge; x++) {
            float inside = (float)(edge + 1) - hypotf((float)(x - edge), (float)(y - edge));
            if (inside > 0) paint_shadow(corner + y * TEXT_PAGE_SIZE + x, letter, MIN(inside, 1));
        }
}

bool pages_add(page_set *set, coverage letter, int edge, text_quad *quad, dio_error *error) {
    quad->width = (uint16_t)(letter.width + 2 * edge);
    quad->height = (uint16_t)(letter.height + 2 * edge);
    if (!find_room(set, quad, error)) return false;

    text_page *page = &set->pages[quad->page];
    texel *corner = (texel *)page->texels + quad->page_y * TEXT_PAGE_SIZE + quad->page_x;
    paint_body(corner + edge * TEXT_PAGE_SIZE + edge, letter);
    if (edge) paint_edge(corner, letter, edge);
    page->dirty = true;
    return true;
}

void pages_empty(page_set *set, uint32_t page) {
    memset(set->pages[page].texels, 0, sizeof(texel) * set->used_rows[page] * TEXT_PAGE_SIZE);
    set->used_rows[page] = 0;
    for (size_t i = 0; i < COUNT_OF(set->open_shelves); i++)
        if (set->open_shelves[i].page == page) set->open_shelves[i].room = 0;
}

void pages_free(page_set *set) {
    for (uint32_t page = 0; page < set->count; page++) dio_free(set->pages[page].texels);
}
