/* Drawing lone views: which samples to take, and the draws in flight. */
#ifndef DIORAMA_VULKAN_VIEWS_DRAW_H
#define DIORAMA_VULKAN_VIEWS_DRAW_H

#include "vulkan/views/view.h"

/* In one submission, but for those that a still of many samples adds. */
bool views_draw(renderer *owner, size_t count, const dio_draw_call *draws);

/* With the same camera, as the scene now is. Its target, and a picture with insets, stay as they
 * are. */
bool view_draw_again(renderer *owner, vulkan_view *view);

bool view_wait(renderer *owner, vulkan_view *view);

/* Before its picture is read: draws again what was left out for want of pipelines. */
bool view_complete(renderer *owner, vulkan_view *view);

#endif
