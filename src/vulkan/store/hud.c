/* The HUD's items. */
#include "vulkan/store/store.h"

_Static_assert(HUD_LETTER == DIO_HUD_LETTER &&
                   offsetof(gpu_hud_item, image) == offsetof(dio_packet_hud_item, texture),
               "passed as is");

static dio_sampler sampler_of(uint32_t kind) {
    dio_sampler sampler = CLAMPING_SAMPLER;
    sampler.magnify = kind == DIO_HUD_NEAREST ? DIO_FILTER_NEAREST : DIO_FILTER_LINEAR;
    return sampler;
}

static void write_items(const void *context, size_t first, size_t count, void *records,
                        uint32_t *indices) {
    for (size_t i = 0; i < count; i++) {
        const dio_packet_hud_item *item = (const dio_packet_hud_item *)context + first + i;
        gpu_hud_item record = {
            .image = item->texture ? image_number(item->texture, item->kind != DIO_HUD_LETTER) : 0,
            .filtering = sampler_number(sampler_of(item->kind)),
            .kind = item->kind,
            .layers = item->layers};
        memcpy(&record, item, offsetof(gpu_hud_item, image));
        ((gpu_hud_item *)records)[i] = record;
        indices[i] = (uint32_t)(first + i);
    }
}

bool store_hud(store *scene, const dio_packet *packet) {
    const dio_packet_hud *hud = dio_packet_at(packet, packet->huds.offset);
    if (!hud) return true;
    table *items = &scene->tables[TABLE_HUD_ITEMS];
    items->limit = 0;
    return store_sampler(scene, sampler_of(DIO_HUD_SMOOTH)) &&
           store_sampler(scene, sampler_of(DIO_HUD_NEAREST)) &&
           table_update(items, scene->shaders, hud->item_count, hud->item_count, write_items,
                        dio_packet_at(packet, hud->items));
}
