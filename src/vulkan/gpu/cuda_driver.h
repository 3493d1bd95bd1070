/* The little of CUDA's driver API that sharing needs, declared here so that building needs no CUDA
 * toolkit. The layouts are those of cuda.h. */
#ifndef DIORAMA_VULKAN_GPU_CUDA_DRIVER_H
#define DIORAMA_VULKAN_GPU_CUDA_DRIVER_H

#include <diorama/base.h>

#include <stdatomic.h>

enum { CUDA_MEMORY_OPAQUE_FD = 1, CUDA_TIMELINE_SEMAPHORE_FD = 9, CUDA_EVENT_DISABLE_TIMING = 2 };

#define CUDA_DEFAULT_STREAM NULL

typedef union cuda_os_handle {
    int descriptor;
    void *others[2];
} cuda_os_handle;

/* CUDA_EXTERNAL_MEMORY_HANDLE_DESC */
typedef struct cuda_memory_desc {
    int type;
    cuda_os_handle handle;
    uint64_t size;
    unsigned flags, reserved[16];
} cuda_memory_desc;

/* CUDA_EXTERNAL_MEMORY_BUFFER_DESC */
typedef struct cuda_buffer_desc {
    uint64_t offset, size;
    unsigned flags, reserved[16];
} cuda_buffer_desc;

/* CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC */
typedef struct cuda_semaphore_desc {
    int type;
    cuda_os_handle handle;
    unsigned flags, reserved[16];
} cuda_semaphore_desc;

/* CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS, and _WAIT_PARAMS */
typedef struct cuda_semaphore_value {
    uint64_t value, others[8];
    unsigned flags, reserved[16];
} cuda_semaphore_value;

/* X(member, symbol, parameters...). Each returns a CUresult. */
#define CUDA_CALLS(X)                                                                              \
    X(init, cuInit, unsigned)                                                                      \
    X(describe_error, cuGetErrorString, int, const char **)                                        \
    X(count_devices, cuDeviceGetCount, int *)                                                      \
    X(get_uuid, cuDeviceGetUuid_v2, uint8_t *, int)                                                \
    X(retain_context, cuDevicePrimaryCtxRetain, void **, int)                                      \
    X(release_context, cuDevicePrimaryCtxRelease_v2, int)                                          \
    X(push_context, cuCtxPushCurrent_v2, void *)                                                   \
    X(pop_context, cuCtxPopCurrent_v2, void **)                                                    \
    X(finish_context, cuCtxSynchronize, void)                                                      \
    X(finish_stream, cuStreamSynchronize, void *)                                                  \
    X(import_memory, cuImportExternalMemory, void **, const cuda_memory_desc *)                    \
    X(map_memory, cuExternalMemoryGetMappedBuffer, uint64_t *, void *, const cuda_buffer_desc *)   \
    X(unmap_memory, cuMemFree_v2, uint64_t)                                                        \
    X(destroy_memory, cuDestroyExternalMemory, void *)                                             \
    X(copy, cuMemcpyAsync, uint64_t, uint64_t, size_t, void *)                                     \
    X(import_semaphore, cuImportExternalSemaphore, void **, const cuda_semaphore_desc *)           \
    X(signal, cuSignalExternalSemaphoresAsync, void *const *, const cuda_semaphore_value *,        \
      unsigned, void *)                                                                            \
    X(wait, cuWaitExternalSemaphoresAsync, void *const *, const cuda_semaphore_value *, unsigned,  \
      void *)                                                                                      \
    X(destroy_semaphore, cuDestroyExternalSemaphore, void *)                                       \
    X(create_event, cuEventCreate, void **, unsigned)                                              \
    X(record_event, cuEventRecord, void *, void *)                                                 \
    X(wait_for_event, cuStreamWaitEvent, void *, void *, unsigned)                                 \
    X(destroy_event, cuEventDestroy_v2, void *)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares a member */
#define CUDA_MEMBER(member, symbol, ...) int (*member)(__VA_ARGS__);

/* The driver, and one device's primary context. An engine and its tensors share it. */
typedef struct cuda_driver {
    CUDA_CALLS(CUDA_MEMBER)
    atomic_uint users;
    int device;
    void *context;
} cuda_driver;

/* Of the device that CUDA gives this number. It makes no context. */
bool cuda_find_uuid(int device, uint8_t uuid[16], dio_error *error);

/* Null, with the cause in `error`, if there is no driver or it has no such device. */
cuda_driver *cuda_open(const uint8_t uuid[16], dio_error *error);
void cuda_release(cuda_driver *cuda);

/* Calls go between these, which leave the thread's own context as it was. */
void cuda_enter(const cuda_driver *cuda);
void cuda_leave(const cuda_driver *cuda);

/* True for success. Otherwise says that `doing` failed, and why. */
bool cuda_check(const cuda_driver *cuda, int result, const char *doing, dio_error *error);

#endif
