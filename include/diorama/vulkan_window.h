/* Showing a view in the program's own window. Create the engine with the instance extensions that
 * the window library asks for, make a surface from its instance, and attach that to a view. */
#ifndef DIORAMA_VULKAN_WINDOW_H
#define DIORAMA_VULKAN_WINDOW_H

#include "vulkan.h"

#include <vulkan/vulkan.h>

/* The engine's instance, which lasts as long as the engine. */
DIO_API VkInstance dio_vulkan_instance(dio_engine *engine);

/* From now on each draw of the view is presented on the surface. Keep the
 * view's size equal to the window's, in pixels. The view takes over the surface and destroys it
 * with itself, or at once if this call fails.
 *
 * If the engine's device cannot present to the surface, each draw is waited for and copied to a
 * device that can, and dio_vulkan_notice says so. */
DIO_API bool dio_vulkan_attach_surface(dio_engine *engine, dio_view view, VkSurfaceKHR surface);

/* When a window shows each picture. What a display lacks is replaced by the nearest that it has. */
typedef enum dio_vsync {
    DIO_VSYNC_ON,       /* in step with the display; draws wait for it */
    DIO_VSYNC_ADAPTIVE, /* the same, but a late picture is shown at once, and may tear */
    DIO_VSYNC_MAILBOX,  /* draws never wait, and the display takes the newest whole picture */
    DIO_VSYNC_OFF       /* at once, and it may tear */
} dio_vsync;

/* For the view's window, now or to come. It starts as DIO_VSYNC_ON. */
DIO_API bool dio_vulkan_set_vsync(dio_engine *engine, dio_view view, dio_vsync vsync);

#endif
