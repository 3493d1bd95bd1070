/* The real-time engine. It needs no display, and runs on Mesa's lavapipe where there is no GPU. */
#ifndef DIORAMA_VULKAN_H
#define DIORAMA_VULKAN_H

#include "engine.h"

/* Who draws large triangles. Small ones are always rasterised in compute shaders. The picture is
 * the same either way. */
typedef enum dio_rasterizer {
    DIO_RASTERIZER_AUTO, /* whichever suits the device */
    DIO_RASTERIZER_COMPUTE,
    DIO_RASTERIZER_HARDWARE
} dio_rasterizer;

/* Shaders are compiled for the features in use, so a scene's first cut-out or outline needs new
 * ones. The first frame, and stills of several samples, always wait for theirs. */
typedef enum dio_compiling {
    DIO_COMPILING_AUTO, /* in the background on a GPU; waiting on a CPU, where that gains nothing */
    DIO_COMPILING_WAIT, /* the frame stalls, and pictures repeat to the last bit */
    /* A slower shader stands in meanwhile, whose colours may differ by a level. The stand-ins are
     * compiled from a view's second draw on, and a frame that needs one sooner still waits. With a
     * cold driver cache that takes some 25 seconds, and dio_engine_destroy waits for the one in
     * hand. */
    DIO_COMPILING_BACKGROUND
} dio_compiling;

/* Hears of the device chosen, of shaders compiled and of lists that grow. */
typedef void dio_log_handler(const char *message, void *user);

/* All zero suits a program that has no window. */
typedef struct dio_vulkan_desc {
    const char *device; /* part of a device's name. Null: the best that has the needed features */
    dio_rasterizer rasterizer;
    uint32_t large_triangle; /* the span in pixels above which one is large. Zero: by device */
    dio_compiling compiling; /* what a frame does when it needs a new shader */
    bool validate; /* run the validation layers, synchronisation included; findings are errors */
    uint32_t instance_extension_count; /* those that a window needs: see vulkan_window.h */
    const char *const *instance_extensions;
    dio_error_handler *on_error; /* optional; also hears why creation failed */
    dio_log_handler *on_log;     /* optional */
    void *user;                  /* passed to both */
} dio_vulkan_desc;

/* Null on failure. Calls given a null engine fail harmlessly. */
DIO_API dio_engine *dio_vulkan_create(const dio_vulkan_desc *desc);

#endif
