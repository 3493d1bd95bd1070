#include "vulkan/gpu/cuda_driver.h"

#include "base/error.h"
#include "system/shared_library.h"

#include <diorama/memory.h>

#include <string.h>

bool cuda_check(const cuda_driver *cuda, int result, const char *doing, dio_error *error) {
    enum { OUT_OF_MEMORY = 2 };
    if (result == 0) return true;
    const char *cause = NULL;
    cuda->describe_error(result, &cause);
    return error_set(error, result == OUT_OF_MEMORY ? DIO_ERROR_MEMORY : DIO_ERROR_DEVICE,
                     "CUDA failed at %s: %s", doing, cause ? cause : "unknown error");
}

#define FIND_CALL(member, symbol, ...)                                                             \
    cuda->member = (int (*)(__VA_ARGS__))shared_library_find(library, #symbol);                    \
    has_all = has_all && cuda->member;

static bool start(cuda_driver *cuda, int *device_count, dio_error *error) {
    shared_library *library = shared_library_open("libcuda.so.1", NULL);
    if (!library) return error_set(error, DIO_ERROR_UNSUPPORTED, "there is no libcuda.so.1"), false;
    bool has_all = true;
    CUDA_CALLS(FIND_CALL)
    if (!has_all)
        return error_set(error, DIO_ERROR_UNSUPPORTED, "CUDA's driver is older than 11.4"), false;
    return cuda_check(cuda, cuda->init(0), "starting", error) &&
           cuda_check(cuda, cuda->count_devices(device_count), "counting devices", error);
}

bool cuda_find_uuid(int device, uint8_t uuid[16], dio_error *error) {
    cuda_driver cuda = {0};
    int count = 0;
    if (!start(&cuda, &count, error)) return false;
    if (device >= count) return error_set(error, DIO_ERROR_DEVICE, "CUDA sees only %d", count);
    return cuda_check(&cuda, cuda.get_uuid(uuid, device), "identifying a device", error);
}

static bool find_device(cuda_driver *cuda, const uint8_t uuid[16], dio_error *error) {
    int count = 0;
    if (!start(cuda, &count, error)) return false;
    for (cuda->device = 0; cuda->device < count; cuda->device++) {
        uint8_t own[16];
        if (cuda->get_uuid(own, cuda->device) == 0 && memcmp(own, uuid, sizeof own) == 0)
            return true;
    }
    return error_set(error, DIO_ERROR_UNSUPPORTED,
                     "the engine's device is not one of the %d that CUDA sees", count);
}

cuda_driver *cuda_open(const uint8_t uuid[16], dio_error *error) {
    cuda_driver *cuda = dio_calloc(1, sizeof *cuda);
    if (!cuda) return error_set(error, DIO_ERROR_MEMORY, "out of host memory"), NULL;
    cuda->users = 1;
    if (find_device(cuda, uuid, error) &&
        cuda_check(cuda, cuda->retain_context(&cuda->context, cuda->device), "opening the device",
                   error))
        return cuda;
    dio_free(cuda);
    return NULL;
}

void cuda_release(cuda_driver *cuda) {
    if (--cuda->users > 0) return;
    cuda->release_context(cuda->device);
    dio_free(cuda);
}

void cuda_enter(const cuda_driver *cuda) {
    cuda->push_context(cuda->context);
}

void cuda_leave(const cuda_driver *cuda) {
    void *popped;
    cuda->pop_context(&popped);
}
