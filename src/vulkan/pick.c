/* Picks: one small dispatch on the last draw's keys, which answers straight into host memory. */
#include "shaders.h"
#include "vulkan/renderer.h"

/* Keys lead into the scene's tables, so they only make sense against the edition that drew them. */
bool view_ready_for_picks(renderer *owner, vulkan_view *view) {
    draw_record draw = view->draws[view->latest];
    return draw.edition == owner->scene.edition || view_draw(owner, view, &draw.camera);
}

bool pick_request(renderer *owner, vulkan_view *view, const dio_pick_desc *desc, uint32_t slot) {
    queue *work = &owner->work;
    if (!view_ready_for_picks(owner, view) ||
        (!owner->pick_answers.block &&
         !buffer_create(&work->memory, MEMORY_HOST, DIO_MAX_PENDING_PICKS * sizeof(gpu_pick),
                        &owner->pick_answers)))
        return false;
    view_restore_values(owner, view);
    gpu_pick_job job = {owner->pick_answers.address + slot * sizeof(gpu_pick),
                        {desc->x, desc->y},
                        (int)desc->radius};
    program picking = {&shader_pick_comp, store_features(&owner->scene) & FEATURES_OF_CORNERS};
    if (!pipelines_bind(&owner->shaders, picking, &job, sizeof job)) return false;
    pipelines_dispatch(&owner->shaders, 1);
    queue_barrier(work);
    owner->picks[slot] =
        (pending_pick){work->serial, view->draws[view->latest].camera.eye, owner->scene.edition};
    return queue_submit(work, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

/* If another has taken the billboard's index since, the id is left stale. */
uint32_t billboard_generation(const store *scene, uint32_t index, uint32_t edition) {
    if (index >= scene->billboard_tenants.count) return 0;
    billboard_tenant tenant = scene->billboard_tenants.items[index];
    return (int32_t)(tenant.since - edition) <= 0 ? tenant.generation : 0;
}

bool pick_collect(renderer *owner, uint32_t slot, bool wait, dio_pick *out) {
    pending_pick pending = owner->picks[slot];
    if (!(wait || queue_is_done(&owner->work, pending.serial)) ||
        !queue_wait_keenly(&owner->work, pending.serial))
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
                      .x = found.pixel[0],
                      .y = found.pixel[1]};
    uint32_t index = found.owner & ~ITEM_BILLBOARD;
    if (found.owner == index)
        out->object = (dio_object){index, found.generation};
    else
        out->billboard =
            (dio_billboard){index, billboard_generation(&owner->scene, index, pending.edition)};
    return true;
}
