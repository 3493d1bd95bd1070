/* Decals, and their order. */
#include "vulkan/store/store.h"

#include <diorama/memory.h>

#include <stdlib.h>

static gpu_decal decal_record(const dio_packet_decal *change) {
    if (change->removed) return (gpu_decal){0};
    const dio_decal_desc *desc = &change->desc;
    dio_rgba color = desc->color;
    bool ends = desc->lifetime > 0;
    return (gpu_decal){
        place_carried(&change->carrier, desc->position, desc->normal, desc->roll,
                      (dio_vec3){desc->size.x / 2, desc->size.y / 2, desc->depth / 2}),
        .color = {color.r, color.g, color.b, color.a},
        .emissive = {desc->emissive.r, desc->emissive.g, desc->emissive.b},
        .keeps_color = desc->keeps_color,
        .end = to_ticks(ends ? change->start + desc->lifetime : INFINITY),
        .fade_ticks = fmaxf((float)to_ticks(ends ? fminf(desc->fade, desc->lifetime) : 0), 1),
        .on_joint = change->carrier.on_joint,
        .image = dio_is_null(desc->texture) ? 0 : image_number(desc->texture.index, true),
        .normal_image = image_number(desc->normal_map.index, false),
        .roughness = desc->roughness,
        .metallic = desc->metallic,
        .world = change->carrier.world,
        .layers = desc->layers ? desc->layers : UINT32_MAX};
}

DEFINE_RECORD_WRITER(write_decals, dio_packet_decal, gpu_decal, decal_record)

static int compare_serials(const void *first, const void *second) {
    uint64_t a = ((const ordered_decal *)first)->serial,
             b = ((const ordered_decal *)second)->serial;
    return (a > b) - (a < b);
}

/* New decals nearly always come last, so only those from the first that is out of place are sorted.
 */
static void settle_order(stored_decals *decals, size_t old_count) {
    ordered_decal *order = decals->order.items;
    size_t kept = 0, sorted = 0;
    uint64_t lowest_new = UINT64_MAX;
    for (size_t i = old_count; i < decals->order.count; i++)
        lowest_new = MIN(lowest_new, order[i].serial);
    for (size_t i = 0; i < decals->order.count; i++) {
        if (decals->serials.items[order[i].index] != order[i].serial) continue;
        sorted += order[i].serial < lowest_new;
        order[kept++] = order[i];
    }
    decals->order.count = kept;
    if (kept > sorted) qsort(order + sorted, kept - sorted, sizeof *order, compare_serials);
}

static void write_indices(const void *order, size_t first, size_t count, void *items) {
    for (size_t i = 0; i < count; i++)
        ((uint32_t *)items)[i] = ((const ordered_decal *)order)[first + i].index;
}

static bool update_order(store *scene, const dio_packet_decal *changes, size_t count) {
    stored_decals *decals = &scene->decals;
    size_t old_count = decals->order.count;
    bool has_changed = false;
    for (size_t i = 0; i < count; i++) {
        ordered_decal own = {changes[i].removed ? 0 : changes[i].serial << 1 | 1, changes[i].index};
        if (!ARRAY_EXTEND(&decals->serials, own.index + 1))
            return device_out_of_memory(store_gpu(scene));
        if (decals->serials.items[own.index] == own.serial) continue;
        decals->serials.items[own.index] = own.serial;
        has_changed = true;
        if (own.serial && !ARRAY_PUSH(&decals->order, own))
            return device_out_of_memory(store_gpu(scene));
    }
    if (!has_changed) return true;
    settle_order(decals, old_count);
    queue *work = scene->shaders->work;
    return queue_fit(work, &decals->order_on_gpu, decals->order.count * sizeof(uint32_t)) &&
           queue_upload_made(work, &decals->order_on_gpu, 0, sizeof(uint32_t), decals->order.count,
                             write_indices, decals->order.items);
}

bool store_decals(store *scene, const dio_packet *packet) {
    const dio_packet_decal *changes = dio_packet_at(packet, packet->decals.offset);
    size_t count = packet->decals.count;
    if (count == 0) return true;
    scene->kept_features |= FEATURE_DECALS;
    table *records = &scene->tables[TABLE_DECALS];
    for (size_t i = 0; i < count; i++)
        if (!table_mark(records, store_gpu(scene), changes[i].index, !changes[i].removed))
            return false;
    return store_sampler(scene, CLAMPING_SAMPLER) && update_order(scene, changes, count) &&
           table_update_marked(records, scene->shaders, count, write_decals, changes);
}

void store_forget_decals(store *scene) {
    dio_free(scene->decals.serials.items);
    dio_free(scene->decals.order.items);
    queue_retire(scene->shaders->work, &scene->decals.order_on_gpu);
    scene->decals = (stored_decals){0};
}
