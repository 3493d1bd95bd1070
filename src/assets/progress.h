/* How far a load has got, as any thread reports it and any thread reads it. */
#ifndef DIORAMA_ASSETS_PROGRESS_H
#define DIORAMA_ASSETS_PROGRESS_H

#include <diorama/loading.h>

#include <pthread.h>
#include <stdatomic.h>

typedef enum load_stage { STAGE_READING, STAGE_DECODING, STAGE_PREPARING, STAGE_DONE } load_stage;

typedef struct load_progress {
    const dio_load_desc *desc; /* whose handler hears of it, */
    pthread_t listener;        /* on this thread alone */
    atomic_uint steps;
    atomic_size_t total; /* of preparing */
} load_progress;

void progress_report(load_progress *progress, load_stage stage, size_t done, size_t total);

/* While preparing, at least `simplified` of the total counts as done. */
dio_asset_progress progress_read(const load_progress *progress, size_t simplified);

#endif
