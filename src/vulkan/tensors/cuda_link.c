#include "vulkan/tensors/cuda_link.h"

#include "base/error.h"
#include "system/shared_library.h"
#include "vulkan/gpu/requirements.h"

#include <diorama/memory.h>

typedef struct shared_timeline {
    VkSemaphore semaphore;
    void *imported;
    uint64_t value;
} shared_timeline;

typedef struct cuda_link {
    cuda_driver *cuda;
    dio_error missing; /* why it cannot be used, or DIO_OK */
    shared_timeline to_cuda, from_cuda;
    uint64_t led_at; /* the queue's serial when to_cuda was last signalled */
} cuda_link;

static bool check(const renderer *owner, int result, const char *doing) {
    dio_error error;
    return cuda_check(owner->link->cuda, result, doing, &error) ||
           dio_engine_fail(owner->gpu.engine, error.code, "%s", error.message);
}

static bool share_timeline(const renderer *owner, shared_timeline *out) {
    const device *gpu = &owner->gpu;
    VkExportSemaphoreCreateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                            .handleTypes =
                                                VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT};
    VkSemaphoreTypeCreateInfo type = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, &exported,
                                      VK_SEMAPHORE_TYPE_TIMELINE};
    VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
    if (!device_check(gpu, vkCreateSemaphore(gpu->handle, &info, NULL, &out->semaphore),
                      "creating a semaphore"))
        return false;
    PFN_vkGetSemaphoreFdKHR get =
        (PFN_vkGetSemaphoreFdKHR)vkGetDeviceProcAddr(gpu->handle, "vkGetSemaphoreFdKHR");
    VkSemaphoreGetFdInfoKHR wanted = {VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, NULL,
                                      out->semaphore,
                                      VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT};
    cuda_semaphore_desc desc = {CUDA_TIMELINE_SEMAPHORE_FD, {.others = {0}}};
    if (!device_check(gpu, get(gpu->handle, &wanted, &desc.handle.descriptor),
                      "exporting a semaphore"))
        return false;
    const cuda_driver *cuda = owner->link->cuda;
    cuda_enter(cuda);
    int result = cuda->import_semaphore(&out->imported, &desc);
    cuda_leave(cuda);
    if (result != 0) descriptor_close(desc.handle.descriptor);
    return check(owner, result, "importing a semaphore");
}

static void connect(renderer *owner) {
    cuda_link *link = owner->link;
    if (!owner->gpu.exports) {
        error_set(&link->missing, DIO_ERROR_UNSUPPORTED, "%s does not export memory and semaphores",
                  owner->gpu.borrowed ? "the host's device" : owner->gpu.properties.deviceName);
        return;
    }
    property_set all;
    read_properties(owner->gpu.physical, &all);
    link->cuda = cuda_open(all.v11.deviceUUID, &link->missing);
    if (link->cuda &&
        !(share_timeline(owner, &link->to_cuda) && share_timeline(owner, &link->from_cuda)))
        error_set(&link->missing, DIO_ERROR_DEVICE, "%s", dio_engine_error(owner->gpu.engine));
}

static const char *link_missing(renderer *owner) {
    if (!owner->link) {
        owner->link = dio_calloc(1, sizeof *owner->link);
        if (!owner->link) return "out of host memory";
        connect(owner);
    }
    return owner->link->missing.code == DIO_OK ? NULL : owner->link->missing.message;
}

const char *dio_cuda_missing(dio_engine *engine) {
    renderer *owner = usable_renderer(engine);
    return owner ? link_missing(owner) : dio_engine_error(engine);
}

bool link_require(renderer *owner) {
    const char *missing = link_missing(owner);
    return !missing || dio_engine_fail(owner->gpu.engine, DIO_ERROR_UNSUPPORTED,
                                       "nothing can be shared with CUDA: %s", missing);
}

void link_close(renderer *owner) {
    cuda_link *link = owner->link;
    if (link && link->cuda) {
        cuda_enter(link->cuda);
        link->cuda->finish_context();
        const shared_timeline *timelines[] = {&link->to_cuda, &link->from_cuda};
        for (size_t i = 0; i < COUNT_OF(timelines); i++) {
            if (timelines[i]->imported) link->cuda->destroy_semaphore(timelines[i]->imported);
            vkDestroySemaphore(owner->gpu.handle, timelines[i]->semaphore, NULL);
        }
        cuda_leave(link->cuda);
        cuda_release(link->cuda);
    }
    dio_free(link);
}

static bool import_buffer(renderer *owner, const buffer *range, dio_tensor *tensor) {
    const cuda_driver *cuda = tensor->cuda;
    cuda_memory_desc desc = {CUDA_MEMORY_OPAQUE_FD, {.others = {0}}};
    if (!buffer_export(&owner->work.memory, range, &desc.handle.descriptor, &desc.size))
        return false;
    cuda_enter(cuda);
    int result = cuda->import_memory(&tensor->memory, &desc);
    if (result != 0)
        descriptor_close(desc.handle.descriptor);
    else
        result = cuda->map_memory(&tensor->info.address, tensor->memory,
                                  &(cuda_buffer_desc){range->offset, range->size});
    cuda_leave(cuda);
    return check(owner, result, "importing memory");
}

bool shared_buffer_create(renderer *owner, size_t size, shared_buffer *out) {
    cuda_driver *cuda = owner->link->cuda;
    *out = (shared_buffer){.tensor = dio_calloc(1, sizeof *out->tensor)};
    if (!out->tensor) return device_out_of_memory(&owner->gpu);
    out->tensor->users = 1;
    out->tensor->cuda = cuda;
    out->tensor->info.device = cuda->device;
    cuda->users++;
    if (buffer_create(&owner->work.memory, MEMORY_EXPORTED, size, &out->range) &&
        import_buffer(owner, &out->range, out->tensor))
        return true;
    shared_buffer_retire(owner, out);
    return false;
}

void shared_buffer_retire(renderer *owner, shared_buffer *shared) {
    dio_tensor_destroy(shared->tensor);
    shared->tensor = NULL;
    queue_retire(&owner->work, &shared->range);
}

void dio_tensor_destroy(dio_tensor *tensor) {
    if (!tensor || --tensor->users > 0) return;
    cuda_driver *cuda = tensor->cuda;
    cuda_enter(cuda);
    cuda->finish_context();
    if (tensor->info.address) cuda->unmap_memory(tensor->info.address);
    if (tensor->memory) cuda->destroy_memory(tensor->memory);
    cuda_leave(cuda);
    cuda_release(cuda);
    dio_free(tensor);
}

dio_tensor_info dio_tensor_describe(const dio_tensor *tensor) {
    return tensor ? tensor->info : (dio_tensor_info){0};
}

bool dio_tensor_wait(dio_tensor *tensor, void *stream, dio_error *error) {
    enum { LEGACY_STREAM = 1 }; /* the default stream's other handle */
    if (!tensor) return error_set(error, DIO_ERROR_ARGUMENT, "the tensor is null");
    if ((uintptr_t)stream <= LEGACY_STREAM) return true;
    const cuda_driver *cuda = tensor->cuda;
    void *event = NULL;
    tensor->is_on_other_streams = true;
    cuda_enter(cuda);
    int result = cuda->create_event(&event, CUDA_EVENT_DISABLE_TIMING);
    if (result == 0) result = cuda->record_event(event, CUDA_DEFAULT_STREAM);
    if (result == 0) result = cuda->wait_for_event(stream, event, 0);
    if (event) cuda->destroy_event(event);
    cuda_leave(cuda);
    return cuda_check(cuda, result, "ordering a stream", error);
}

/* With no commands, a signal follows all earlier submissions, and a wait holds up all later ones.
 */
static bool submit_alone(const renderer *owner, const shared_timeline *timeline, bool is_wait) {
    VkSemaphoreSubmitInfo at = {VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                .semaphore = timeline->semaphore, .value = timeline->value,
                                .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    VkSubmitInfo2 info = {VK_STRUCTURE_TYPE_SUBMIT_INFO_2, .waitSemaphoreInfoCount = is_wait,
                          .pWaitSemaphoreInfos = &at, .signalSemaphoreInfoCount = !is_wait,
                          .pSignalSemaphoreInfos = &at};
    return device_check(&owner->gpu, vkQueueSubmit2(owner->gpu.queue, 1, &info, VK_NULL_HANDLE),
                        "submitting");
}

bool link_lead_cuda(renderer *owner) {
    cuda_link *link = owner->link;
    if (link->led_at == owner->work.serial) return true;
    link->to_cuda.value++;
    if (!submit_alone(owner, &link->to_cuda, false)) return false;
    cuda_enter(link->cuda);
    int result =
        link->cuda->wait(&link->to_cuda.imported, &(cuda_semaphore_value){link->to_cuda.value}, 1,
                         CUDA_DEFAULT_STREAM);
    cuda_leave(link->cuda);
    if (result == 0) link->led_at = owner->work.serial;
    return check(owner, result, "waiting for a semaphore");
}

bool link_follow_cuda(renderer *owner, bool all_streams) {
    cuda_link *link = owner->link;
    link->from_cuda.value++;
    cuda_enter(link->cuda);
    int result = all_streams ? link->cuda->finish_context() : 0;
    if (result == 0)
        result = link->cuda->signal(&link->from_cuda.imported,
                                    &(cuda_semaphore_value){link->from_cuda.value}, 1,
                                    CUDA_DEFAULT_STREAM);
    cuda_leave(link->cuda);
    return check(owner, result, "signalling a semaphore") &&
           submit_alone(owner, &link->from_cuda, true);
}

bool link_copy(renderer *owner, uint64_t to, const void *from, size_t size) {
    const cuda_driver *cuda = owner->link->cuda;
    cuda_enter(cuda);
    int result = cuda->copy(to, (uintptr_t)from, size, CUDA_DEFAULT_STREAM);
    cuda_leave(cuda);
    return check(owner, result, "copying");
}

bool link_finish_stream(renderer *owner) {
    const cuda_driver *cuda = owner->link->cuda;
    cuda_enter(cuda);
    int result = cuda->finish_stream(CUDA_DEFAULT_STREAM);
    cuda_leave(cuda);
    return check(owner, result, "waiting");
}
