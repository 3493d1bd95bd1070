/* Recording and submitting commands, staging data for them, and freeing what they use only once
 * they are done. One submission is always open for recording. */
#ifndef DIORAMA_VULKAN_GPU_QUEUE_H
#define DIORAMA_VULKAN_GPU_QUEUE_H

#include "base/array.h"
#include "vulkan/gpu/images.h"

enum { SUBMISSION_COUNT = 3, STAGING_SIZE = 8 << 20 };

typedef struct submission {
    VkCommandPool pool;
    VkCommandBuffer commands;
    buffer staging; /* made when first needed */
    VkDeviceSize staged;
    ARRAY(image) retired; /* a buffer is an image with only its memory */
} submission;

typedef struct queue {
    const device *gpu;
    allocator memory;
    submission submissions[SUBMISSION_COUNT];
    VkCommandBuffer commands; /* the open submission's; it changes with every submit */
    submission diversion;
    VkSemaphore timeline;
    uint64_t serial;             /* of the open submission; those before it are submitted */
    ARRAY(image) unused;         /* retired and done with, to be freed a few at a time */
    uint64_t blocks_made_before; /* the open submission */
    bool broken;                 /* a submit failed, so no submission is open */
} queue;

bool queue_open(queue *work, const device *gpu);
void queue_close(queue *work);

/* Submits the open submission and opens the next. The semaphores, for presenting, may be null. */
bool queue_submit(queue *work, VkSemaphore wait, VkSemaphore signal);

/* Gives what there is to a GPU that has nothing to do, while the rest is recorded. */
bool queue_submit_if_idle(queue *work);

/* Between these, commands go to a buffer that is never submitted, and nothing may be staged. */
bool queue_divert(queue *work);
void queue_end_diversion(queue *work);

/* Without waiting. A failure counts as done, so that waiting for it then reports it. */
bool queue_is_done(queue *work, uint64_t serial);

/* Waits for the submission with this serial, submitting it if it is the open one. */
bool queue_wait(queue *work, uint64_t serial);

/* Waits for all that is recorded, and frees all that is retired. */
bool queue_drain(queue *work);

/* queue_wait, spinning at first. For when the program itself is waiting for the result. */
bool queue_spin_wait(queue *work, uint64_t serial);

/* Host memory for the open submission: as many items as fit, from one up to `*count`, which is
 * updated. It may submit first. The memory is good until two more submissions have been submitted.
 */
bool queue_stage(queue *work, size_t item_size, size_t *count, buffer *out);

/* Copies any amount of data to `offset` in `destination`. */
bool queue_upload(queue *work, const buffer *destination, VkDeviceSize offset, const void *data,
                  size_t size);

/* Writes `count` items, from number `first` on. It may run on any thread. */
typedef void item_writer(const void *context, size_t first, size_t count, void *items);

/* The same for items that are made as they are staged. */
bool queue_upload_made(queue *work, const buffer *destination, VkDeviceSize offset,
                       size_t item_size, size_t count, item_writer *write, const void *context);

/* Copies data into a new device buffer. */
bool queue_upload_new(queue *work, buffer *out, const void *data, size_t size);

/* Fills rows of texels in a level of an image that is ready for transfers. */
void queue_copy_to_level(queue *work, const buffer *from, const image *picture, uint32_t level,
                         uint32_t first_row, uint32_t rows);

/* These free their argument after all work recorded so far, and clear it. */
void queue_retire(queue *work, buffer *range);
void queue_retire_image(queue *work, image *picture);

/* Makes `range` a device buffer of at least `size`, and not far more. Contents may be lost.
 * It may submit first. */
bool queue_fit(queue *work, buffer *range, VkDeviceSize size);

/* Zeroes the first `size` bytes. */
void queue_clear(queue *work, const buffer *range, VkDeviceSize size);

/* Orders everything recorded so far before everything that follows, and before the host's reads. */
void queue_barrier(queue *work);

/* The same between dispatches, which is cheaper. */
void queue_compute_barrier(queue *work);

static inline void queue_change_layout(queue *work, VkImage picture, VkImageLayout from,
                                       VkImageLayout to) {
    change_layout(work->commands, picture, VK_IMAGE_ASPECT_COLOR_BIT, from, to);
}

#endif
