/* An engine's link to CUDA: buffers that both can reach, and the order of their work. */
#ifndef DIORAMA_VULKAN_TENSORS_CUDA_LINK_H
#define DIORAMA_VULKAN_TENSORS_CUDA_LINK_H

#include "vulkan/gpu/cuda_driver.h"
#include "vulkan/renderer.h"

#include <diorama/tensors.h>

/* CUDA's side of a shared buffer. CUDA holds its own reference to the memory, so this may outlive
 * the buffer and the device. */
struct dio_tensor {
    atomic_uint users; /* the engine, and the program once for each time that it was given it */
    atomic_bool is_on_other_streams;
    cuda_driver *cuda;
    void *memory;
    dio_tensor_info info;
};

typedef struct shared_buffer {
    buffer range;
    dio_tensor *tensor;
} shared_buffer;

/* Opens the link if need be. False, with an error recorded, without CUDA. The calls below need it.
 */
bool link_require(renderer *owner);

/* Comes once the queue is idle. */
void link_close(renderer *owner);

bool shared_buffer_create(renderer *owner, size_t size, shared_buffer *out);
void shared_buffer_retire(renderer *owner, shared_buffer *shared);

/* Has later work on the default stream wait for all that the engine has submitted. */
bool link_lead_cuda(renderer *owner);

/* Has the engine's later submissions wait for the default stream's work so far, or for all. */
bool link_follow_cuda(renderer *owner, bool all_streams);

/* These two act on the default stream. */
bool link_copy(renderer *owner, uint64_t to, const void *from, size_t size);
bool link_finish_stream(renderer *owner);

#endif
