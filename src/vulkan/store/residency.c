/* Which mipmaps stay on the card once it is full. Shading then notes the resolution at which it
 * reads each texture. Finer levels than that move to host memory, those of the longest unseen
 * first, and come back when they are wanted. If what is wanted does not fit, all of it is made
 * coarser alike. */
#include "vulkan/store/store.h"

#include <diorama/memory.h>

#include <stdlib.h>

enum {
    FEEDBACK_SIZE = (DIO_MAX_TEXTURES + 1) * sizeof(uint32_t),
    PATIENCE = 30,            /* feedbacks, before less detail is believed to be enough */
    ROUNDS_BETWEEN_ASKS = 64, /* of the driver, for the card's budget */
    VIEW_RESERVE = 512 << 20  /* for views that are yet to be drawn */
};

typedef struct planned_image {
    texture_image *picture;
    uint32_t level;
    size_t position;
} planned_image;

typedef ARRAY(planned_image) residency_plan;

static uint64_t room_for_textures(store *scene) {
    residency *own = &scene->textures.memory;
    const allocator *memory = &scene->shaders->work->memory;
    if (!own->budget && !own->card_budget) own->card_budget = allocator_budget(memory);
    uint64_t budget = own->budget ? own->budget : own->card_budget;
    uint64_t others = MAX(memory->buffer_bytes, own->budget ? 0 : MIN(VIEW_RESERVE, budget / 2)) +
                      scene->sky.panorama.memory.size;
    return budget - MIN(others, budget);
}

static bool move_level(store *scene, texture_image *picture, const image *fresh,
                       uint32_t first_level, uint32_t level) {
    const VkImageLayout reading = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    queue *work = scene->shaders->work;
    dio_texture_desc shape = texture_level(&picture->shape, level);
    VkExtent3D extent = {shape.width, shape.height, 1};
    VkImageSubresourceLayers from = {VK_IMAGE_ASPECT_COLOR_BIT, level - picture->first_level, 0, 1},
                             to = {VK_IMAGE_ASPECT_COLOR_BIT, level - first_level, 0, 1};
    buffer *kept = &picture->evicted[level];
    if (level < picture->first_level) {
        queue_copy_to_level(work, kept, fresh, to.mipLevel, 0, shape.height);
        scene->textures.memory.evicted_bytes -= kept->size;
        queue_retire(work, kept);
    } else if (level < first_level) {
        if (!buffer_create(&work->memory, MEMORY_HOST, level_size(&shape), kept)) return false;
        scene->textures.memory.evicted_bytes += kept->size;
        vkCmdCopyImageToBuffer(
            work->commands, picture->resident.handle, reading, kept->handle, 1,
            &(VkBufferImageCopy){kept->offset, .imageSubresource = from, .imageExtent = extent});
    } else {
        vkCmdCopyImage(work->commands, picture->resident.handle, reading, fresh->handle,
                       VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                       &(VkImageCopy){from, .dstSubresource = to, .extent = extent});
    }
    return true;
}

static bool set_first_level(store *scene, texture_image *picture, uint32_t first_level) {
    const VkImageLayout sampling = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                        writing = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    queue *work = scene->shaders->work;
    image fresh;
    if (!image_create_for(work, &picture->shape, first_level, &fresh)) return false;
    queue_change_layout(work, picture->resident.handle, sampling,
                        VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    queue_change_layout(work, fresh.handle, VK_IMAGE_LAYOUT_UNDEFINED, writing);
    queue_barrier(work);
    bool moved = true;
    for (uint32_t level = MIN(first_level, picture->first_level);
         moved && level < picture->shape.level_count; level++)
        moved = move_level(scene, picture, &fresh, first_level, level);
    queue_change_layout(work, fresh.handle, writing, sampling);
    texture_image_replace(scene, picture, fresh, first_level);
    return moved;
}

static bool list_evictable(store *scene, residency_plan *plan) {
    const stored_textures *textures = &scene->textures;
    uint64_t now = ++scene->textures.memory.plan_count;
    for (size_t i = 0; i < textures->all.count * FORM_COUNT; i++) {
        texture_image *picture = textures->all.items[i / FORM_COUNT].forms[i % FORM_COUNT];
        if (!picture || picture->listed_at == now || picture->is_pinned || picture->source ||
            !picture->resident.handle)
            continue;
        picture->listed_at = now;
        if (!ARRAY_PUSH(plan, ((planned_image){picture, .position = i})))
            return device_out_of_memory(store_gpu(scene));
    }
    return true;
}

static uint32_t biased_level(const texture_image *picture, uint32_t bias) {
    return MIN(picture->wanted_level + bias, texture_image_tail(picture));
}

/* Returns the bytes that would then be resident. */
static uint64_t apply_bias(const store *scene, residency_plan *plan, uint32_t bias) {
    uint64_t total = scene->textures.memory.resident_bytes;
    for (planned_image *each = plan->items; each < plan->items + plan->count; each++) {
        each->level = biased_level(each->picture, bias);
        total += texture_image_size(each->picture, each->level) -
                 texture_image_size(each->picture, each->picture->first_level);
    }
    return total;
}

/* A level more of bias frees three quarters, so some images can do without the last. */
static void choose_levels(const store *scene, residency_plan *plan, uint64_t room) {
    uint32_t bias = 0;
    uint64_t total;
    while ((total = apply_bias(scene, plan, bias)) > room && bias < DIO_MAX_TEXTURE_LEVELS) bias++;
    for (planned_image *each = plan->items; bias > 0 && each < plan->items + plan->count; each++) {
        uint32_t finer = biased_level(each->picture, bias - 1);
        uint64_t more = texture_image_size(each->picture, finer) -
                        texture_image_size(each->picture, each->level);
        if (total + more <= room) total += more, each->level = finer;
    }
}

static int longest_unseen_first(const void *a, const void *b) {
    const planned_image *first = a, *second = b;
    if (first->picture->seen_at != second->picture->seen_at)
        return first->picture->seen_at < second->picture->seen_at ? -1 : 1;
    return first->position < second->position ? -1 : 1;
}

/* Each takes the bytes that it moves from the budget. */
static bool move(store *scene, texture_image *picture, uint32_t level, size_t *budget) {
    uint64_t before = texture_image_size(picture, picture->first_level),
             after = texture_image_size(picture, level);
    *budget -= MIN(*budget, MAX(before, after) - MIN(before, after));
    return set_first_level(scene, picture, level);
}

static bool evict(store *scene, const residency_plan *plan, uint64_t room, size_t *budget) {
    uint64_t needed = scene->textures.memory.resident_bytes;
    const planned_image *end = plan->items + plan->count;
    for (const planned_image *each = plan->items; each < end; each++)
        if (each->level < each->picture->first_level)
            needed += texture_image_size(each->picture, each->level) -
                      texture_image_size(each->picture, each->picture->first_level);
    for (const planned_image *each = plan->items; each != end && *budget > 0; each++) {
        texture_image *picture = each->picture;
        uint32_t level = picture->first_level;
        for (; level < each->level && needed > room; level++)
            needed -= texture_image_size(picture, level) - texture_image_size(picture, level + 1);
        if (level > picture->first_level && !move(scene, picture, level, budget)) return false;
    }
    return true;
}

static bool restore(store *scene, const residency_plan *plan, size_t *budget) {
    for (size_t i = plan->count; i-- > 0 && *budget > 0;) {
        const planned_image *each = &plan->items[i];
        if (each->level < each->picture->first_level &&
            !move(scene, each->picture, each->level, budget))
            return false;
    }
    return true;
}

static bool start_feedback(store *scene) {
    residency *own = &scene->textures.memory;
    queue *work = scene->shaders->work;
    if (own->feedback.size > 0) return true;
    device_log(work->gpu,
               "the textures do not all fit, so mipmaps that are not needed leave the GPU");
    if (!buffer_create(&work->memory, MEMORY_HOST, FEEDBACK_SIZE, &own->feedback_copy) ||
        !buffer_create(&work->memory, MEMORY_DEVICE, FEEDBACK_SIZE, &own->feedback))
        return false;
    queue_clear(work, &own->feedback, FEEDBACK_SIZE);
    return true;
}

static bool rebalance(store *scene, uint64_t room, size_t budget) {
    residency *own = &scene->textures.memory;
    if (own->resident_bytes <= room && own->evicted_bytes == 0) return true;
    uint64_t serial = scene->textures.last_serial;
    residency_plan plan = {0};
    bool ok = list_evictable(scene, &plan);
    if (ok && plan.count > 0) {
        choose_levels(scene, &plan, room);
        qsort(plan.items, plan.count, sizeof *plan.items, longest_unseen_first);
        ok = evict(scene, &plan, room, &budget) && restore(scene, &plan, &budget);
    }
    dio_free(plan.items);
    if (!ok || serial == scene->textures.last_serial) return ok;
    scene->changes++, scene->texture_version++;
    return start_feedback(scene) && store_describe_textures(scene);
}

/* It makes more room than is needed, so that a long load does not plan for every texture. Draining
 * frees what was evicted. */
bool residency_make_room(store *scene, uint64_t size) {
    queue *work = scene->shaders->work;
    uint64_t room = room_for_textures(scene), serial = scene->textures.last_serial;
    if (scene->textures.memory.resident_bytes + size <= room) return true;
    return rebalance(scene, room - MIN(size + room / 16, room), SIZE_MAX) &&
           (serial == scene->textures.last_serial || queue_drain(work));
}

bool residency_pin(store *scene, texture_image *picture) {
    uint64_t serial = picture->serial;
    picture->is_pinned = true;
    if (!texture_image_finish(scene, picture) ||
        (picture->first_level > 0 && !set_first_level(scene, picture, 0)))
        return false;
    return picture->serial == serial || picture->users == 1 || store_describe_textures(scene);
}

static void ask_for_feedback(store *scene) {
    residency *own = &scene->textures.memory;
    queue *work = scene->shaders->work;
    queue_barrier(work);
    vkCmdCopyBuffer(
        work->commands, own->feedback.handle, own->feedback_copy.handle, 1,
        &(VkBufferCopy){own->feedback.offset, own->feedback_copy.offset, FEEDBACK_SIZE});
    queue_barrier(work);
    queue_clear(work, &own->feedback, FEEDBACK_SIZE);
    queue_barrier(work);
    own->copied_in = work->serial;
}

/* `detail` is as note_detail writes it, or zero for unseen. */
static void take_detail(texture_image *picture, uint32_t detail, uint64_t now, uint64_t patience) {
    uint32_t side = MIN(picture->shape.width, picture->shape.height),
             finest = texture_full_level_count(side, side), level = texture_image_tail(picture);
    if (detail > 0) level = MIN(finest - MIN(detail, finest), level), picture->seen_at = now;
    if (level > picture->wanted_level && now - picture->wanted_at <= patience) return;
    picture->wanted_level = level;
    picture->wanted_at = now;
}

/* Draws that were skipped, as nothing had changed, say nothing. */
static void take_feedback(store *scene, uint64_t patience) {
    stored_textures *textures = &scene->textures;
    const uint32_t *details = textures->memory.feedback_copy.mapped;
    uint32_t any = 0;
    for (size_t i = 0; i < textures->all.count; i++) any |= details[i];
    textures->memory.copied_in = 0;
    textures->memory.rounds_to_settle -= textures->memory.rounds_to_settle > 0;
    if (!any) return;
    uint64_t now = ++textures->memory.feedback_count;
    for (size_t i = 0; i < textures->all.count * FORM_COUNT; i++) {
        texture_image *picture = textures->all.items[i / FORM_COUNT].forms[i % FORM_COUNT];
        if (picture) take_detail(picture, details[i / FORM_COUNT], now, patience);
    }
}

bool residency_advance(store *scene) {
    residency *own = &scene->textures.memory;
    if (own->resident_bytes == 0) return true;
    if (scene->round % ROUNDS_BETWEEN_ASKS == 0 && own->resident_bytes > VIEW_RESERVE)
        own->card_budget = 0;
    if (own->copied_in && queue_is_done(scene->shaders->work, own->copied_in))
        take_feedback(scene, PATIENCE);
    if (own->feedback.size > 0 && !own->copied_in) ask_for_feedback(scene);
    return rebalance(scene, room_for_textures(scene), scene->uploads.budget);
}

bool residency_settle(store *scene) {
    residency *own = &scene->textures.memory;
    if (own->evicted_bytes == 0) return true;
    ask_for_feedback(scene);
    if (!queue_wait(scene->shaders->work, own->copied_in)) return false;
    take_feedback(scene, 0);
    return rebalance(scene, room_for_textures(scene), SIZE_MAX);
}
