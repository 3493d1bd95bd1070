/* Rectangles and text on the screen, in points from the window's top left, for one commit. */
#ifndef DIORAMA_CLI_VIEWER_PANEL_H
#define DIORAMA_CLI_VIEWER_PANEL_H

#include "viewer/viewer.h"

enum { MARGIN = 12, PADDING = 10, ROW = 20, TEXT_SIZE = 13 };
enum { TIMELINE_HEIGHT = 32, CLIP_LIST_WIDTH = 190 };

/* A generous mean, for fitting text that cannot be measured. */
#define LETTER_WIDTH 7.4f

/* sRGB */
enum {
    INK_BRIGHT = 0xf2f4f7,
    INK_DIM = 0xaab2bd,
    INK_ACCENT = 0xffa94d,
    INK_PANEL = 0x14171c,
    INK_TRACK = 0x4a515c,
    INK_ERROR = 0x8f1d1d
};

typedef struct panel {
    float x, y, width, height;
} panel;

typedef struct painter {
    dio_debug *list;
    float scale;         /* pixels to a point */
    float width, height; /* of the window */
} painter;

painter painter_of(const viewer *v, float scale);

void paint_box(const painter *p, panel box, uint32_t ink, float opacity);
void paint_panel(const painter *p, panel box);

/* `y` is the top of a row. `align` is 0 to start at `x`, and 1 to end there. */
void paint_text(const painter *p, float x, float y, float align, uint32_t ink, const char *format,
                ...) DIO_PRINTF(6, 7);

/* Valid UTF-8 with no control characters. */
typedef struct line {
    char text[512];
    size_t letters;
} line;

/* Takes at most `letters` from the front of any text, and moves `text` past them. */
line line_take(const char **text, size_t letters);

/* The same, ending in an ellipsis if there was more. */
line shortened(const char *text, size_t letters);

#endif
