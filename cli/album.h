/* Saves a view's draws as files, numbered or not. Pictures are encoded on other threads while the
 * next ones are drawn. */
#ifndef DIORAMA_CLI_ALBUM_H
#define DIORAMA_CLI_ALBUM_H

#include "outputs.h"
#include "renderer.h"

#include <diorama/assets.h>

enum { ALBUM_THREADS = 8 };

typedef struct album_page {
    dio_image image; /* no pixels: there is nothing to save */
    file_name name;
} album_page;

typedef struct album_job {
    album_page ids, picture;
    dio_error error;
    pthread_t thread;
    bool on_thread;
} album_job;

/* Start with the first two, and the rest zero. Must stay at one address until it is closed. */
typedef struct album {
    const renderer *renderer;
    const options *given;
    album_job jobs[ALBUM_THREADS];
    size_t added;
} album;

/* Saves the last draw to -o, --ids and --depth. */
bool album_add(album *self, dio_view view, uint32_t number);

/* Waits for the files. Returns whether `succeeded` still holds. */
bool album_close(album *self, bool succeeded);

#endif
