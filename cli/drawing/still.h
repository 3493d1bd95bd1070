/* Drawing a scene with no window: once, as a turntable, or frame by frame. */
#ifndef DIORAMA_CLI_DRAWING_STILL_H
#define DIORAMA_CLI_DRAWING_STILL_H

#include "drawing/renderer.h"
#include "drawing/subject.h"

/* Loads the files while a renderer starts, does the work, and closes both. */
bool with_files_and_renderer(const options *given,
                             bool (*work)(renderer *r, const files *loaded, const options *given));

/* The view that the options ask for, with a still's defaults. */
dio_view_desc still_view(const options *given);

/* Waits for the renderer to start, gives it the scene and makes a view. Null on failure. */
dio_view still_prepare(renderer *r, const subject *shown, const options *given,
                       const dio_view_desc *desc);

/* Draws the picture of this number, which is 0 unless there are --frames or a --turntable. */
bool still_draw(const renderer *r, dio_view view, const subject *shown, const options *given,
                uint32_t number);

bool still_print_stats(const renderer *r, dio_view view);

/* Prepares, then draws and saves every picture. It may stop the renderer. */
bool still_save_all(renderer *r, const subject *shown, const options *given);

#endif
