/* Sprites, and billboards packed into 32 bytes each. */
#include "geometry/mesh/packing.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

static dio_sampler sprite_sampler(const dio_sprite_desc *desc) {
    return (dio_sampler){.wrap_u = DIO_WRAP_CLAMP,
                         .wrap_v = DIO_WRAP_CLAMP,
                         .magnify = desc->nearest ? DIO_FILTER_NEAREST : DIO_FILTER_LINEAR};
}

static uint sprite_flags(const dio_sprite_desc *desc) {
    return (dio_is_null(desc->texture) ? 0 : SPRITE_TEXTURED) |
           flag_if(desc->facing == DIO_FACING_CAMERA, SPRITE_FACES_CAMERA) |
           flag_if(desc->facing == DIO_FACING_AXIS, SPRITE_OWN_AXIS) |
           flag_if(desc->blending == DIO_BLENDING_CUTOUT, SPRITE_CUTOUT) |
           flag_if(desc->blending == DIO_BLENDING_ADDITIVE, SPRITE_ADDITIVE) |
           flag_if(desc->lit, SPRITE_LIT) | flag_if(desc->pixel_size, SPRITE_PIXEL_SIZE) |
           flag_if(desc->once, SPRITE_ONCE) | flag_if(desc->unpickable, SPRITE_UNPICKABLE) |
           flag_if(desc->no_fog, SPRITE_NO_FOG);
}

static gpu_sprite sprite_record(const dio_packet_sprite *change) {
    const dio_sprite_desc *desc = &change->desc;
    if (change->removed) return (gpu_sprite){0};
    return (gpu_sprite){.color = {desc->color.r, desc->color.g, desc->color.b},
                        .flags = sprite_flags(desc),
                        .pivot = {desc->pivot.x, desc->pivot.y},
                        .sheet = {desc->columns, desc->rows},
                        .rate = to_rate((double)desc->frames_per_second / desc->frame_count),
                        .frame_count = desc->frame_count,
                        .layers = desc->layers,
                        .shader = desc->shader.index,
                        .soft_distance = desc->soft_distance,
                        .alpha_cutoff = desc->alpha_cutoff,
                        .image = image_number(desc->texture.index, true),
                        .filtering = sampler_number(sprite_sampler(desc))};
}

DEFINE_RECORD_WRITER(write_sprites, dio_packet_sprite, gpu_sprite, sprite_record)

bool store_sprites(store *scene, const dio_packet *packet) {
    const dio_packet_sprite *changes = dio_packet_at(packet, packet->sprites.offset);
    for (size_t i = 0; i < packet->sprites.count; i++) {
        const dio_sprite_desc *desc = &changes[i].desc;
        feature_set features =
            flag_if(desc->unpickable, FEATURE_UNPICKABLE) |
            flag_if(desc->lit, FEATURE_LIT_SPRITES) |
            flag_if(!dio_is_null(desc->shader), FEATURE_SPRITE_SHADERS) |
            flag_if(desc->columns > 1 || desc->rows > 1, FEATURE_SPRITE_SHEETS) |
            flag_if(desc->soft_distance > 0 || desc->no_fog, FEATURE_SPRITE_FADES);
        if (!store_sampler(scene, sprite_sampler(desc)) ||
            !store_set_features(scene, TABLE_SPRITES, changes[i].index,
                                changes[i].removed ? 0 : features))
            return false;
    }
    return table_update(&scene->tables[TABLE_SPRITES], scene->shaders,
                        scene->features[TABLE_SPRITES].count, packet->sprites.count, write_sprites,
                        changes);
}

static bool has_extra(const dio_packet_billboard *change) {
    return change->sprite && (change->parent || change->start_time != 0 || change->axis.y != 1);
}

static uint position_rest(const float high[3], const float low[3]) {
    uint packed = 0;
    for (int i = 0; i < 3; i++)
        if (high[i] != 0) packed |= to_unorm(fminf(low[i] / high[i] * 0x1p23f, 1), 0x3FF) << 10 * i;
    return packed;
}

static gpu_billboard billboard_record(const dio_packet_billboard *change) {
    if (!change->sprite) return (gpu_billboard){0};
    dio_rgba tint = change->tint;
    double turns = change->roll / (2 * DIO_PI);
    gpu_billboard out = {
        .size = pack_halves(change->size.x, change->size.y),
        .tint = to_unorm(sqrtf(tint.r), 0x7FF) | to_unorm(sqrtf(tint.g), 0x7FF) << 11 |
                to_unorm(sqrtf(tint.b), 0x3FF) << 22,
        .sprite_and_roll = change->sprite | to_unorm((float)(turns - floor(turns)), 1 << 16) << 16,
        .alpha_and_frame = to_unorm(tint.a, 0xFFFF) | change->frame << 16 |
                           (has_extra(change) ? BILLBOARD_HAS_EXTRA : 0)};
    float low[3];
    split_point(change->position, out.position, low);
    out.position_rest = position_rest(out.position, low);
    return out;
}

DEFINE_RECORD_WRITER(write_billboards, dio_packet_billboard, gpu_billboard, billboard_record)

/* The context is an array of pointers to the changes that have one. */
static void write_extras(const void *context, size_t first, size_t count, void *records,
                         uint32_t *indices) {
    for (size_t i = 0; i < count; i++) {
        const dio_packet_billboard *change =
            ((const dio_packet_billboard *const *)context)[first + i];
        ((gpu_billboard_extra *)records)[i] =
            (gpu_billboard_extra){to_ticks(change->start_time), change->parent,
                                  pack_direction(change->axis.x, change->axis.y, change->axis.z)};
        indices[i] = change->index;
    }
}

static bool keep_generation(store *scene, const dio_packet_billboard *change) {
    if (change->sprite == 0) return true;
    if (!ARRAY_EXTEND(&scene->billboard_generations, change->index + 1))
        return device_out_of_memory(store_gpu(scene));
    billboard_generation_record *kept = &scene->billboard_generations.items[change->index];
    if (kept->generation != change->generation)
        *kept = (billboard_generation_record){change->generation, scene->version};
    return true;
}

bool store_billboards(store *scene, const dio_packet *packet) {
    const dio_packet_billboard *changes = dio_packet_at(packet, packet->billboards.offset);
    table *billboards = &scene->tables[TABLE_BILLBOARDS],
          *extras = &scene->tables[TABLE_BILLBOARD_EXTRAS];
    ARRAY(const void *) with_extra = {0};
    size_t extra_limit = 0;
    bool stored = true;
    for (size_t i = 0; stored && i < packet->billboards.count; i++) {
        stored =
            table_mark(billboards, store_gpu(scene), changes[i].index, changes[i].sprite != 0) &&
            keep_generation(scene, &changes[i]);
        if (!stored || !has_extra(&changes[i])) continue;
        extra_limit = MAX(extra_limit, changes[i].index + 1);
        stored = ARRAY_PUSH(&with_extra, &changes[i]) || device_out_of_memory(store_gpu(scene));
    }
    stored = stored &&
             table_update(extras, scene->shaders, extra_limit, with_extra.count, write_extras,
                          (const void *)with_extra.items) &&
             table_update_marked(billboards, scene->shaders, packet->billboards.count,
                                 write_billboards, changes);
    if (billboards->limit == 0) table_clear(extras, scene->shaders->work);
    dio_free((void *)with_extra.items);
    return stored;
}
