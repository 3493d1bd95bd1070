#include "base/trash.h"

#include "base/blob.h"

#include <diorama/memory.h>

void trash_hold(trash *bin, const void *blob) {
    if (blob && ARRAY_PUSH(&bin->waiting, blob)) blob_retain(blob);
}

static void release_all(blob_list *list) {
    for (size_t i = 0; i < list->count; i++) blob_release(list->items[i]);
    dio_free((void *)list->items);
    *list = (blob_list){0};
}

static void release_going(void *context) {
    trash *bin = context;
    release_all(&bin->going);
    bin->is_busy = false;
}

void trash_empty(trash *bin) {
    if (bin->waiting.count == 0 || bin->is_busy) return;
    background_task_finish(bin->task);
    bin->going = bin->waiting;
    bin->waiting = (blob_list){0};
    bin->is_busy = true;
    if (!(bin->task = background_task_start(release_going, bin))) release_going(bin);
}

void trash_close(trash *bin) {
    background_task_finish(bin->task);
    bin->task = NULL;
    release_all(&bin->waiting);
}
