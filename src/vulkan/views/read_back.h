/* Pictures and statistics of a finished draw, for the program. */
#ifndef DIORAMA_VULKAN_VIEWS_READ_BACK_H
#define DIORAMA_VULKAN_VIEWS_READ_BACK_H

#include "vulkan/shaders/interface/jobs.h"
#include "vulkan/views/view.h"

/* Has shaders see the values of the view's last sample again, and its picture with any insets. */
void view_restore_values(renderer *owner, const vulkan_view *view);

bool view_export(renderer *owner, const vulkan_view *view, const gpu_export *job);

/* Waits for them. `kind` is one of EXPORT_, whose items take `item_size` bytes. */
bool view_export_box(renderer *owner, const vulkan_view *view, uint kind, dio_pixel_box box,
                     size_t item_size, void *out);

bool view_read(renderer *owner, vulkan_view *view, dio_picture_kind kind, void *pixels);
bool view_stats(renderer *owner, vulkan_view *view, dio_stats *out);

#endif
