#include "vulkan/views/pick.h"

#include "shaders.h"
#include "vulkan/views/draw.h"
#include "vulkan/views/read_back.h"

#include <math.h>

/* The visibility buffer leads into the scene's tables, so if those have changed since the view was
 * drawn, this draws it again. */
static bool view_bring_up_to_date(renderer *owner, vulkan_view *view) {
    return view->draws[view->latest].version == owner->scene.version ||
           view_draw_again(owner, view);
}

static int32_t scale_pixel(int32_t pixel, double scale) {
    return (int32_t)floor((pixel + 0.5) * scale);
}

/* From a pixel that was drawn to one of the upscaled picture: if possible, the one that was asked.
 */
static int32_t picture_pixel(const pending_pick *pending, const gpu_pick *found, int axis) {
    double scale = pending->render_scale[axis];
    return found->pixel[axis] == scale_pixel(pending->pixel[axis], scale)
               ? pending->pixel[axis]
               : scale_pixel(found->pixel[axis], 1 / scale);
}

bool pick_request(renderer *owner, vulkan_view *view, const dio_pick_desc *desc, uint32_t slot) {
    queue *work = &owner->work;
    if (!view_bring_up_to_date(owner, view) ||
        (!owner->pick_answers.block &&
         !buffer_create(&work->memory, MEMORY_HOST, DIO_MAX_PENDING_PICKS * sizeof(gpu_pick),
                        &owner->pick_answers)))
        return false;
    view_restore_values(owner, view);
    const float *scale = view->values.render_scale;
    gpu_pick_job job = {owner->pick_answers.address + slot * sizeof(gpu_pick),
                        {scale_pixel(desc->x, scale[0]), scale_pixel(desc->y, scale[1])},
                        (int)ceilf((float)desc->radius * scale[1])};
    program picking = {&shader_pick_comp, view->ready.features & FEATURES_OF_CORNERS,
                       .library = view->ready.library};
    if (!pipelines_bind(&owner->shaders, picking, &job, sizeof job)) return false;
    pipelines_dispatch(&owner->shaders, 1);
    queue_barrier(work);
    owner->picks[slot] = (pending_pick){work->serial,
                                        view->draws[view->latest].lens.eye,
                                        owner->scene.version,
                                        {desc->x, desc->y},
                                        {scale[0], scale[1]}};
    return queue_submit(work, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

/* If another has taken the billboard's index since, the id is left stale. */
static uint32_t billboard_generation(const store *scene, uint32_t index, uint32_t version) {
    if (index >= scene->billboard_generations.count) return 0;
    billboard_generation_record kept = scene->billboard_generations.items[index];
    return (int32_t)(kept.since - version) <= 0 ? kept.generation : 0;
}

bool pick_collect(renderer *owner, uint32_t slot, bool wait, dio_pick *out) {
    pending_pick pending = owner->picks[slot];
    if (!(wait || queue_is_done(&owner->work, pending.serial)) ||
        !queue_spin_wait(&owner->work, pending.serial))
        return false;
    gpu_pick found = ((const gpu_pick *)owner->pick_answers.mapped)[slot];
    if (found.owner == 0) return true;
    dio_point eye = pending.eye;
    *out = (dio_pick){.hit = true,
                      .triangle = found.triangle,
                      .position = {eye.x + found.position[0], eye.y + found.position[1],
                                   eye.z + found.position[2]},
                      .normal = {found.normal[0], found.normal[1], found.normal[2]},
                      .depth = found.depth,
                      .x = picture_pixel(&pending, &found, 0),
                      .y = picture_pixel(&pending, &found, 1),
                      .on_cap = found.on_cap,
                      .has_scalar = found.has_scalar,
                      .scalar = found.scalar};
    uint32_t index = found.owner & ~ITEM_BILLBOARD;
    if (found.owner == index)
        out->object = (dio_object){index, found.generation};
    else
        out->billboard =
            (dio_billboard){index, billboard_generation(&owner->scene, index, pending.version)};
    return true;
}

bool view_read_owners(renderer *owner, vulkan_view *view, dio_pixel_box box, dio_pixel_owner *out) {
    if (!view_bring_up_to_date(owner, view) ||
        !view_export_box(owner, view, EXPORT_OWNERS, box, sizeof *out, out))
        return false;
    for (size_t i = 0; i < (size_t)box.width * box.height; i++)
        if (out[i].id & ITEM_BILLBOARD)
            out[i].generation = billboard_generation(&owner->scene, out[i].id - ITEM_BILLBOARD,
                                                     owner->scene.version);
    return true;
}
