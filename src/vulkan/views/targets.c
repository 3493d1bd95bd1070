#include "vulkan/views/targets.h"

#include "vulkan/views/read_back.h"

static bool fill_image(renderer *owner, vulkan_view *view, const image *picture, uint kind) {
    queue *work = &owner->work;
    buffer *staged = &owner->target_texels;
    size_t count = view_pixels(view);
    if (!queue_fit(work, staged, MAX(count * sizeof(uvec2), staged->size))) return false;
    gpu_export job = {staged->address, .width = picture->width, .count = (uint)count, .kind = kind};
    if (!view_export(owner, view, &job)) return false;
    queue_change_layout(work, picture->handle, VK_IMAGE_LAYOUT_UNDEFINED,
                        VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    queue_copy_to_level(work, staged, picture, 0, 0, picture->height);
    blit_mipmaps(work->commands, picture);
    queue_barrier(work);
    return true;
}

bool view_fill_target(renderer *owner, vulkan_view *view) {
    const dio_view_desc *desc = &view->base.desc;
    if (!view->base.fills_target) return true;
    bool has_alpha = desc->background == DIO_BACKGROUND_TRANSPARENT;
    const stored_texture *texture =
        store_fit_target(&owner->scene, desc->target.index, desc->width, desc->height, has_alpha);
    return texture &&
           fill_image(owner, view, &texture->forms[FORM_STRAIGHT]->resident, EXPORT_TEXELS) &&
           (!has_alpha || fill_image(owner, view, &texture->forms[FORM_PREMULTIPLIED]->resident,
                                     EXPORT_PREMULTIPLIED_TEXELS));
}
