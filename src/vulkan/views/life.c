#include "vulkan/views/life.h"

#include "vulkan/passes/passes.h"
#include "vulkan/tensors/outputs.h"
#include "vulkan/views/insets.h"
#include "vulkan/views/window.h"

#include <diorama/memory.h>

void view_enlist(renderer *owner, vulkan_view *view) {
    if (view->link) return;
    view->next = owner->views;
    if (view->next) view->next->link = &view->next;
    view->link = &owner->views;
    owner->views = view;
}

static void delist(vulkan_view *view) {
    if (!view->link) return;
    *view->link = view->next;
    if (view->next) view->next->link = view->link;
}

void view_release_trial(renderer *owner, vulkan_view *view) {
    delist(view);
    release_buffers(owner, view);
    queue_retire(&owner->work, &view->reports);
}

void view_release(renderer *owner, vulkan_view *view) {
    queue *work = &owner->work;
    delist(view);
    owner->last_draws.count = 0;
    library_release(view->ready.library);
    insets_free(owner, view);
    view_close_window(owner, view);
    release_buffers(owner, view);
    shared_outputs_free(owner, view);
    taa_forget_history(owner, view);
    queue_retire(work, &view->reports);
    queue_retire(work, &view->host_depth);
    queue_retire_image(work, &view->picture_image);
    for (host_pictures *each = view->requested; each < view->requested + COUNT_OF(view->requested);
         each++)
        for (size_t i = 0; i < COUNT_OF(each->outputs); i++) queue_retire(work, &each->outputs[i]);
    queue_drain(work);
    vkDestroyQueryPool(owner->gpu.handle, view->timers, NULL);
    vkDestroyQueryPool(owner->gpu.handle, view->draw_timers, NULL);
    dio_free((void *)view->timed_passes.items);
}
