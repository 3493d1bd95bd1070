/* Showing a view's picture on its window. */
#ifndef DIORAMA_VULKAN_VIEWS_WINDOW_H
#define DIORAMA_VULKAN_VIEWS_WINDOW_H

#include "vulkan/views/view.h"

/* Both do nothing for a view with no window. The open submission is to be submitted between them.
 */
bool view_stage_for_window(renderer *owner, vulkan_view *view);
bool view_present(renderer *owner, vulkan_view *view);

void view_close_window(renderer *owner, vulkan_view *view);

/* Leaves the picture in the view's image, ready to blit to an image of this format. */
bool view_stage_picture(queue *work, vulkan_view *view, VkFormat target);

static inline VkExtent2D view_extent(const vulkan_view *view) {
    return (VkExtent2D){view->base.desc.width, view->base.desc.height};
}

#endif
