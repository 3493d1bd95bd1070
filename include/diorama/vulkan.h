/* The real-time engine. It needs no display, and runs on Mesa's lavapipe where there is no GPU. */
#ifndef DIORAMA_VULKAN_H
#define DIORAMA_VULKAN_H

#include "engine.h"

/* Who draws large triangles. Small ones are always rasterised in compute shaders. The picture is
 * the same either way. */
typedef enum dio_rasterizer {
    DIO_RASTERIZER_AUTO, /* whichever suits the device */
    DIO_RASTERIZER_COMPUTE,
    DIO_RASTERIZER_HARDWARE /* where the device's is exact enough, as on desktop GPUs */
} dio_rasterizer;

/* Pipelines are compiled for the features in use, so a scene's first cut-out, outline or shader
 * needs new ones. A view's first draw, stills of several samples, and pictures that are read always
 * wait for theirs. */
typedef enum dio_compiling {
    DIO_COMPILING_AUTO, /* in the background on a GPU; waiting on a CPU, where that gains nothing */
    DIO_COMPILING_WAIT, /* the frame stalls */
    /* The view goes on as it was, and what is new shows once it is ready. Meanwhile
     * dio_view_is_refining is true. */
    DIO_COMPILING_BACKGROUND
} dio_compiling;

/* Hears of the device chosen, of shaders compiled and of lists that grow. */
typedef void dio_log_handler(const char *message, void *user);

struct VkInstance_T;       /* what a VkInstance points to */
struct VkPhysicalDevice_T; /* what a VkPhysicalDevice points to */

/* Whether queues of that family can present to the program's display. GLFW and SDL3 each have a
 * call that answers this. */
typedef bool dio_present_test(struct VkInstance_T *instance, struct VkPhysicalDevice_T *device,
                              uint32_t queue_family, void *user);

/* All zero suits a program that has no window. */
typedef struct dio_vulkan_desc {
    /* Part of a device's name, or "cuda:N" for the one that CUDA numbers so. Null: the best that
     * has the needed features. */
    const char *device;
    dio_rasterizer rasterizer;
    uint32_t large_triangle; /* the span in pixels above which one is large. Zero: by device */
    dio_compiling compiling; /* what a frame does when it needs a new shader */
    bool validate; /* run the validation layers, synchronisation included; findings are errors */
    uint32_t instance_extension_count; /* those that a window needs: see vulkan_window.h */
    const char *const *instance_extensions;
    dio_error_handler *on_error; /* optional; also hears why creation failed */
    dio_log_handler *on_log;     /* optional */
    void *user;                  /* passed to the handlers and to can_present */
    dio_present_test
        *can_present; /* optional: a device that passes is chosen over any that fails */
    /* Where compiled pipelines are kept between runs. Null: "diorama" in the user's cache folder.
     * Empty: nowhere. */
    const char *cache_folder;
    /* The bytes of adopted assets (see loading.h) that one frame uploads. Zero: 6 MiB. SIZE_MAX:
     * every draw waits for them, as a still does. */
    size_t upload_budget;
    /* The device memory past which the mipmaps that are not needed leave it. Zero: nine tenths of
     * what the driver grants, on a card with memory of its own. */
    uint64_t memory_budget;
} dio_vulkan_desc;

/* Among the devices that have the needed features, it takes the one that the user selects with
 * MESA_VK_DEVICE_SELECT, DRI_PRIME or the like, else a discrete GPU, another GPU, or the CPU.
 * Null on failure. Calls given a null engine fail harmlessly. */
DIO_API dio_engine *dio_vulkan_create(const dio_vulkan_desc *desc);

/* Shows the view in a Win32 window, as dio_vulkan_attach_surface does, with no need of Vulkan's
 * headers. `instance` is the program's HINSTANCE, and `window` an HWND that outlasts the view. The
 * engine needs the instance extensions "VK_KHR_surface" and "VK_KHR_win32_surface". */
DIO_API bool dio_vulkan_attach_win32(dio_engine *engine, dio_view view, void *instance,
                                     void *window);

/* How far the pipelines that a view needs have got. */
typedef struct dio_prewarming {
    uint32_t ready, total; /* it is done when they are equal */
} dio_prewarming;

/* Compiles in the background what the view needs for the scene as last applied, and returns at
 * once. Call it until it is done, as behind a loading screen. Materials and shaders count once they
 * exist, whether or not anything uses them. */
DIO_API bool dio_vulkan_prewarm(dio_engine *engine, dio_view view, dio_prewarming *progress);

/* How uploads and the textures' memory stand. */
typedef struct dio_streaming {
    bool is_done; /* every asset that has been applied is shown */
    uint64_t bytes_left;
    uint64_t texture_bytes, evicted_bytes; /* of mipmaps: on the device, and moved off it */
} dio_streaming;

/* It never waits. Draws move uploads on. */
DIO_API bool dio_vulkan_streaming(dio_engine *engine, dio_streaming *out);

/* One line to show the user if a better device was passed over, or if a window's pictures must be
 * copied to another device. Otherwise null. on_log hears it too. It lasts as long as the engine,
 * and dio_vulkan_attach_surface may change it. */
DIO_API const char *dio_vulkan_notice(dio_engine *engine);

/* As Vulkan tells them apart. */
typedef enum dio_device_kind {
    DIO_DEVICE_OTHER,
    DIO_DEVICE_INTEGRATED,
    DIO_DEVICE_DISCRETE,
    DIO_DEVICE_VIRTUAL,
    DIO_DEVICE_CPU
} dio_device_kind;

/* A device that Vulkan offers, and what dio_vulkan_create would make of it. */
typedef struct dio_vulkan_device {
    char name[256];
    char driver[516]; /* its name and version; empty before Vulkan 1.2 */
    dio_device_kind kind;
    uint32_t vendor_id, device_id; /* MESA_VK_DEVICE_SELECT takes these, in hexadecimal */
    uint64_t memory_bytes;         /* of its largest heap of device memory */
    bool usable;                   /* it has the needed features */
    bool chosen;
    char reason[128]; /* why not, to follow its name: "lacks Vulkan 1.3". Empty if it is chosen */
} dio_vulkan_device;

/* Writes the first `capacity` devices, in Vulkan's order, and returns how many there are. At most
 * one is chosen. Zero is a failure, which fills in `error` if that is not null. */
DIO_API size_t dio_vulkan_list_devices(const dio_vulkan_desc *desc, size_t capacity,
                                       dio_vulkan_device *out, dio_error *error);

#endif
