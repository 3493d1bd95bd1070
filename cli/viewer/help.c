#include "viewer/help.h"

#include "viewer/panel.h"

#include <math.h>

enum { ROWS = 25, COLUMNS = 2, KEY_WIDTH = 150, COLUMN_WIDTH = 390, EDGE = 22 };

/* One with no action is a heading. */
typedef struct entry {
    const char *keys, *action;
} entry;

static const entry columns[COLUMNS][ROWS] = {{{"Camera"},
                                              {"Drag", "Orbit"},
                                              {"Middle or Ctrl drag", "Pan"},
                                              {"Scroll", "Zoom to the cursor"},
                                              {"Right drag", "Look around"},
                                              {"   with W A S D Q E", "Fly; faster with Shift"},
                                              {"F", "Frame the selection, or all"},
                                              {"1  3  7", "Front, right, top; Shift: opposite"},
                                              {"5", "Orthographic or perspective"},
                                              {"Home", "Back to the start"},
                                              {0},
                                              {"Selection"},
                                              {"Click", "Select; Shift adds or removes"},
                                              {"Shift drag", "Select in a box"},
                                              {"P", "Select the parent"},
                                              {"W  E  R", "Move, rotate, scale"},
                                              {"L", "Local or world axes"},
                                              {"Ctrl", "Snap while dragging a handle"},
                                              {"H  I  U", "Hide, isolate, show all"},
                                              {"Ctrl Z  Ctrl Y", "Undo, redo"},
                                              {0},
                                              {"Sections"},
                                              {"X", "Add a plane; Shift: remove it"},
                                              {"   with no selection", "The gizmo moves it"},
                                              {"V  O", "Flip it; cut away only a corner"}},
                                             {{"Display"},
                                              {"G  B  K", "Grid, bounds, skeleton"},
                                              {"M", "Next view mode; Shift: previous"},
                                              {"N  J", "Edges, hidden lines"},
                                              {"[  ]", "Width of points and lines"},
                                              {"Y", "Next colour map"},
                                              {"C", "Freeze culling"},
                                              {"T", "Frame statistics"},
                                              {0},
                                              {"Animation"},
                                              {"Space", "Play or pause"},
                                              {"Up  Down", "Previous or next clip"},
                                              {"Left  Right", "Step back or forward"},
                                              {0},
                                              {"Files"},
                                              {"Drop", "Open"},
                                              {"F5", "Reload, as when a file changes"},
                                              {"F12", "Save a screenshot"},
                                              {0},
                                              {"Window"},
                                              {"F1", "This help"},
                                              {"Esc", "Cancel, deselect, then quit"}}};

static void draw_column(const painter *p, const entry *entries, float x, float y) {
    for (const entry *each = entries; each < entries + ROWS; each++, y += ROW) {
        if (each->keys)
            paint_text(p, x, y, 0, each->action ? INK_BRIGHT : INK_ACCENT, "%s", each->keys);
        if (each->action) paint_text(p, x + KEY_WIDTH, y, 0, INK_DIM, "%s", each->action);
    }
}

/* In a small window it shrinks to fit. */
void help_draw(const viewer *v) {
    panel box = {.width = COLUMNS * COLUMN_WIDTH + 2 * EDGE, .height = ROWS * ROW + 2 * EDGE};
    float fit = fminf((float)v->viewport.width / box.width, (float)v->viewport.height / box.height);
    painter p = painter_of(v, fmaxf(fminf(v->scale, fit), 0.25f));
    box.x = (p.width - box.width) / 2;
    box.y = (p.height - box.height) / 2;
    paint_box(&p, box, INK_PANEL, 1);
    for (int i = 0; i < COLUMNS; i++)
        draw_column(&p, columns[i], box.x + EDGE + (float)i * (COLUMN_WIDTH + PADDING),
                    box.y + EDGE);
}
