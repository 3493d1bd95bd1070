/* Packs letters' pictures into pages, on shelves of like height. */
#ifndef DIORAMA_TEXT_PAGES_H
#define DIORAMA_TEXT_PAGES_H

#include "text/text.h"

#define SHELF_HEIGHT_STEP 4u

typedef struct shelf {
    uint16_t page, y;
    uint16_t room; /* texels still free at its right end */
} shelf;

/* All zero is empty. */
typedef struct page_set {
    text_page pages[TEXT_MAX_PAGES];
    uint16_t used_rows[TEXT_MAX_PAGES];
    uint32_t count;
    shelf open_shelves[TEXT_PAGE_SIZE / SHELF_HEIGHT_STEP];
} page_set;

/* One byte a pixel, top row first. */
typedef struct coverage {
    const uint8_t *values;
    int width, height, stride;
} coverage;

/* Paints a letter with a dark edge of `edge` pixels, which together must fit a page and not be
 * empty. Fills in the quad's size and its place on the pages. */
bool pages_add(page_set *set, coverage letter, int edge, text_quad *quad, dio_error *error);

/* Leaves the page blank, and open to any shelf. */
void pages_empty(page_set *set, uint32_t page);

void pages_free(page_set *set);

#endif
