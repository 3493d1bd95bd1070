/* Saves a view's draws as files, numbered or not. Pictures are encoded on other threads while the
 * next ones are drawn. */
#ifndef DIORAMA_CLI_DRAWING_IMAGE_SEQUENCE_H
#define DIORAMA_CLI_DRAWING_IMAGE_SEQUENCE_H

#include "drawing/outputs.h"
#include "drawing/renderer.h"

#include <diorama/assets.h>

enum { ENCODER_THREADS = 8 };

typedef struct named_image {
    dio_image image; /* no pixels: there is nothing to save */
    file_name name;
} named_image;

typedef struct encode_job {
    named_image ids, picture;
    dio_error error;
    pthread_t thread;
    bool on_thread;
} encode_job;

/* Start with the first two, and the rest zero. Must stay at one address until it is closed. */
typedef struct image_sequence {
    const renderer *renderer;
    const options *given;
    encode_job jobs[ENCODER_THREADS];
    size_t added;
} image_sequence;

/* Saves the last draw to -o, --ids, --depth and --normals. */
bool image_sequence_add(image_sequence *self, dio_view view, uint32_t number);

/* Waits for the files. Returns whether `succeeded` still holds. */
bool image_sequence_close(image_sequence *self, bool succeeded);

#endif
