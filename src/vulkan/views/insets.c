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

/* The source's size is that of its last draw, whatever its settings have become since. */
static bool lay_over(renderer *owner, const vulkan_view *view, const inset *one) {
    const gpu_view *source = &one->source->values.first_view, *own = &view->values.first_view;
    const buffer *picture = &one->source->buffers[BUFFER_PICTURE];
    size_t pixels = (size_t)source->size[0] * source->size[1];
    if (picture->size < pixels * sizeof(uint)) return true; /* a later draw of it has failed */
    gpu_inset job = {picture->address,
                     view->with_insets.address,
                     {one->x, one->y},
                     {source->size[0], source->size[1]},
                     {own->size[0], own->size[1]}};
    if (!pipelines_bind(&owner->shaders, (program){&shader_inset_comp}, &job, sizeof job))
        return false;
    pipelines_dispatch(&owner->shaders, DIVIDE_UP(pixels, LARGE_GROUP));
    queue_barrier(&owner->work);
    return true;
}

bool insets_compose(renderer *owner, vulkan_view *view) {
    queue *work = &owner->work;
    const buffer *own = &view->buffers[BUFFER_PICTURE];
    size_t size = view->insets.count > 0 ? view_pixels(view) * sizeof(uint) : 0;
    if (!queue_fit(work, &view->with_insets, size)) return false;
    if (size == 0) return true;
    queue_barrier(work);
    vkCmdCopyBuffer(work->commands, own->handle, view->with_insets.handle, 1,
                    &(VkBufferCopy){own->offset, view->with_insets.offset, size});
    queue_barrier(work);
    for (size_t i = 0; i < view->insets.count; i++)
        if (view->insets.items[i].source && !lay_over(owner, view, &view->insets.items[i]))
            return false;
    return true;
}

void insets_forget(renderer *owner, vulkan_view *view) {
    for (vulkan_view *other = owner->views; other; other = other->next)
        for (size_t i = 0; i < other->insets.count; i++)
            if (other->insets.items[i].source == view) other->insets.items[i].source = NULL;
    queue_retire(&owner->work, &view->with_insets);
    dio_free(view->insets.items);
}
