#include "vulkan/views/insets.h"

#include "shaders.h"
#include "vulkan/shaders/interface/jobs.h"

#include <diorama/memory.h>

bool insets_add(renderer *owner, const dio_draw_call *draw) {
    vulkan_view *onto = (vulkan_view *)draw->onto;
    if (!onto) return true;
    inset added = {(vulkan_view *)draw->view, draw->x, draw->y, draw->position};
    if (!ARRAY_PUSH(&onto->insets, added)) return device_out_of_memory(&owner->gpu);
    inset *at = &onto->insets.items[onto->insets.count - 1];
    for (; at > onto->insets.items && at[-1].position > added.position; at--) at[0] = at[-1];
    *at = added;
    return true;
}

static bool lay_over(renderer *owner, const vulkan_view *view, const inset *one) {
    const dio_view_desc *source = &one->source->base.desc, *own = &view->base.desc;
    const buffer *pictures = one->source->buffers;
    gpu_inset job = {pictures[BUFFER_PICTURE].address,
                     view->with_insets.address,
                     source->tonemap == DIO_TONEMAP_LINEAR ? pictures[BUFFER_LINEAR_PICTURE].address
                                                           : 0,
                     own->tonemap == DIO_TONEMAP_LINEAR ? view->linear_with_insets.address : 0,
                     {one->x, one->y},
                     {(int)source->width, (int)source->height},
                     {(int)own->width, (int)own->height}};
    if (!pipelines_bind(&owner->shaders, (program){&shader_inset_comp}, &job, sizeof job))
        return false;
    pipelines_dispatch(&owner->shaders, DIVIDE_UP(view_pixels(one->source), LARGE_GROUP));
    queue_barrier(&owner->work);
    return true;
}

static bool copy_picture(queue *work, const buffer *from, size_t size, buffer *to) {
    if (!queue_fit(work, to, size)) return false;
    if (size == 0) return true;
    queue_barrier(work);
    vkCmdCopyBuffer(work->commands, from->handle, to->handle, 1,
                    &(VkBufferCopy){from->offset, to->offset, size});
    queue_barrier(work);
    return true;
}

bool insets_compose(renderer *owner, vulkan_view *view) {
    size_t pixels = view->insets.count > 0 ? view_pixels(view) : 0;
    size_t linear_pixels = view->base.desc.tonemap == DIO_TONEMAP_LINEAR ? pixels : 0;
    bool composed = copy_picture(&owner->work, &view->buffers[BUFFER_PICTURE],
                                 pixels * sizeof(uint), &view->with_insets) &&
                    copy_picture(&owner->work, &view->buffers[BUFFER_LINEAR_PICTURE],
                                 linear_pixels * sizeof(uvec2), &view->linear_with_insets);
    for (size_t i = 0; composed && i < view->insets.count; i++)
        composed = lay_over(owner, view, &view->insets.items[i]);
    return composed;
}

void insets_free(renderer *owner, vulkan_view *view) {
    queue_retire(&owner->work, &view->with_insets);
    queue_retire(&owner->work, &view->linear_with_insets);
    dio_free(view->insets.items);
}
