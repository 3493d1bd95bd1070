/* What packets borrow is uploaded in order, within a budget for each frame. All that one packet
 * brought is then shown at once. */
#ifndef DIORAMA_VULKAN_STORE_UPLOADS_H
#define DIORAMA_VULKAN_STORE_UPLOADS_H

#include "base/array.h"

#include <stdint.h>

struct store;
struct upload;

typedef struct upload_type {
    /* Takes what it sends from `budget`, and sets `is_sent` once all is. */
    bool (*advance)(struct store *scene, struct upload *job, size_t *budget);
    bool (*show)(struct store *scene, const struct upload *job);
    void (*release)(struct store *scene, void *item);
} upload_type;

typedef struct upload {
    const upload_type *type;
    void *item;
    uint32_t index; /* for the type's own use */
    uint64_t size;
    uint64_t serial;
    bool is_sent, ends_packet;
} upload;

typedef struct upload_queue {
    ARRAY(upload) jobs; /* that are not yet shown */
    size_t sent_count;
    uint64_t last_serial, bytes_left;
    size_t budget;
    uint32_t frames_rested;       /* since it was last empty */
    bool has_shown;               /* something, in the last frame */
    ARRAY(uint32_t) shown_meshes; /* whose records are to be sent */
} upload_queue;

/* Takes over the caller's use of the item, even on failure. Returns the job's serial, or zero. */
uint64_t uploads_add(struct store *scene, upload job);

/* Without `may_show`, what is all there still waits. */
bool uploads_advance(struct store *scene, size_t budget, bool may_show);

/* The first frames of a large upload have enough to do, so work that only it needs can wait: views
 * grow their lists for it, and its close layers are searched for. */
static inline bool uploads_have_just_started(const upload_queue *all) {
    return all->frames_rested < 3 && all->bytes_left > all->budget;
}

void uploads_forget(struct store *scene);

#endif
