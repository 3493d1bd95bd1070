/* A short film with every kind of record in it. every_record.capture was made from it, so it must
 * not change; it leans on no default or primitive that might. */
#ifndef DIORAMA_TEST_CAPTURE_SAMPLE_H
#define DIORAMA_TEST_CAPTURE_SAMPLE_H

#include "check.h"

#include <diorama/diorama.h>
#include <diorama/packet.h>

/* Text, whose look follows the installed font, stays in the top rows. */
enum { SAMPLE_WIDTH = 96, SAMPLE_HEIGHT = 64, SAMPLE_FRAMES = 4, SAMPLE_TEXT_ROWS = 16 };

typedef struct sample {
    dio_scene *scene;
    dio_object arm, rider, marker, doomed;
} sample;

/* The scene before its first commit. */
sample sample_create(void);

/* Makes the frame's edits, and commits. Frames come in order. */
const dio_packet *sample_commit(sample *film, uint32_t frame);

/* Orthographic at 8 pixels a metre, with the origin in the middle. In frame f, an unlit red square
 * of 1 m has its bottom left corner at -5 + f, -3. */
dio_camera sample_camera(void);
dio_view_desc sample_view(void);

/* Gives the engine the whole film. */
void sample_record(dio_engine *engine);

#endif
