/* Picks: one small dispatch on the last draw's visibility buffer, which answers straight into host
 * memory. */
#ifndef DIORAMA_VULKAN_VIEWS_PICK_H
#define DIORAMA_VULKAN_VIEWS_PICK_H

#include "vulkan/views/view.h"

bool pick_request(renderer *owner, vulkan_view *view, const dio_pick_desc *desc, uint32_t slot);
bool pick_collect(renderer *owner, uint32_t slot, bool wait, dio_pick *out);
bool view_read_owners(renderer *owner, vulkan_view *view, dio_pixel_box box, dio_pixel_owner *out);

#endif
