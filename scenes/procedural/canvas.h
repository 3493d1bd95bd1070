/* A square picture to paint on, which ends as a texture. Channels run from 0 to 1, as they are to
 * be stored, with straight alpha. */
#ifndef DIORAMA_SCENES_PROCEDURAL_CANVAS_H
#define DIORAMA_SCENES_PROCEDURAL_CANVAS_H

#include <diorama/base.h>

typedef struct canvas {
    uint32_t size;
    uint8_t *pixels;
} canvas;

/* It starts clear. A failure is recorded in the scene. */
bool canvas_start(dio_scene *scene, uint32_t size, canvas *out);

/* Frees the canvas, whether or not it succeeds. */
dio_texture canvas_finish(dio_scene *scene, canvas *painted, bool linear);

void canvas_put(canvas *on, uint32_t x, uint32_t y, dio_rgba color);

/* A line with round ends, in a picture that runs from 0, 0 at the top left to 1, 1. */
typedef struct stroke {
    dio_vec2 from, to;
    float radius; /* it fades out over the outer half of this */
    dio_rgba color;
} stroke;

void canvas_stroke(canvas *on, stroke line);

#endif
