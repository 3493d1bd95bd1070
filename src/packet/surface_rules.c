/* What a packet's textures, panorama, materials, overrides, sprites and targets may be. */
#include "packet/inspection.h"
#include "packet/material_fields.h"
#include "packet/values.h"

static bool check_unprepared(inspection *look, dio_offset prepared) {
    return prepared == 0 ||
           REJECT(look, "it borrows from an asset: send what dio_packet_copy makes");
}

static bool define_texture(inspection *look, const void *record, thing *made) {
    const dio_packet_texture *texture = record;
    const void *found;
    made->present = texture->width > 0 || texture->height > 0;
    made->traits.texture.width = texture->width;
    made->traits.texture.height = texture->height;
    dio_texture_desc desc = dio_packet_texture_desc(look->packet, texture);
    size_t size = dio_texture_size(&desc);
    if (!check_unprepared(look, texture->prepared) ||
        (made->present && size == 0 && !check_texture_shape(&look->about, &desc)) ||
        !find_equal(look, SECTION_TEXTURES, texture->content, texture->pixels, record, &found))
        return false;
    dio_texture_desc equal = found ? dio_packet_texture_desc(look->packet, found) : desc;
    return (found && equal.pixels == desc.pixels && dio_texture_size(&equal) == size) ||
           claim_array(look, "pixels", texture->pixels, size, 1);
}

static bool define_environment(inspection *look, const void *record, thing *made) {
    const dio_packet_environment *sky = record;
    made->present = sky->width > 0 || sky->height > 0;
    if (!check_unprepared(look, sky->prepared) ||
        !claim_array(look, "pixels", sky->pixels, (uint64_t)sky->width * sky->height,
                     sizeof(dio_rgb)))
        return false;
    dio_environment_desc desc = {sky->width, sky->height, dio_packet_at(look->packet, sky->pixels)};
    return !made->present || check_environment(&look->about, &desc);
}

static bool define_material(inspection *look, const void *record, thing *made) {
    const dio_packet_material *material = record;
    made->present = !material->removed;
    made->traits.material.layered = made->present && material_is_layered(&material->desc);
    return material->removed || check_material_values(&look->about, &material->desc);
}

static bool link_layer(inspection *look, uint32_t index) {
    const traits *layer = rely_on(look, SECTION_MATERIALS, index);
    return layer && (!layer->material.layered ||
                     REJECT(look, "material %u has layers, so it cannot be one", index));
}

static bool link_material(inspection *look, const void *record) {
    const dio_material_desc *desc = &((const dio_packet_material *)record)->desc;
    for (size_t i = 0; i < MATERIAL_TEXTURES; i++)
        if (!refer_to(look, SECTION_TEXTURES, material_texture(desc, i).index)) return false;
    for (size_t i = 0; i < LAYER_COUNT; i++)
        if (!dio_is_null(desc->layers[i]) && !link_layer(look, desc->layers[i].index)) return false;
    return refer_to(look, SECTION_SHADERS, desc->shader.index);
}

static bool define_override(inspection *look, const void *record, thing *made) {
    const dio_override_desc *desc = &((const dio_packet_override *)record)->desc;
    made->present = desc->fields != 0;
    return !made->present || (check_override_fields(&look->about, desc->fields) &&
                              fields_check(&look->about, &override_fields, desc, ALL_FIELDS));
}

static bool link_override(inspection *look, const void *record) {
    const dio_override_desc *desc = &((const dio_packet_override *)record)->desc;
    return (!(desc->fields & DIO_FIELD_TEXTURE) ||
            refer_to(look, SECTION_TEXTURES, desc->texture.index)) &&
           (!(desc->fields & DIO_FIELD_RIM) ||
            refer_to(look, SECTION_TEXTURES, desc->rim.noise_texture.index));
}

static bool define_sprite(inspection *look, const void *record, thing *made) {
    const dio_packet_sprite *sprite = record;
    const dio_sprite_desc *desc = &sprite->desc;
    made->present = !sprite->removed;
    if (sprite->removed) return true;
    if (!desc->columns || !desc->rows || !desc->frame_count)
        return REJECT(look, "it has no frames");
    return check_sprite_values(&look->about, desc);
}

static bool link_sprite(inspection *look, const void *record) {
    const dio_packet_sprite *sprite = record;
    return refer_to(look, SECTION_TEXTURES, sprite->desc.texture.index) &&
           refer_to(look, SECTION_SHADERS, sprite->desc.shader.index);
}

static bool define_target(inspection *look, const void *record, thing *made) {
    const dio_packet_target *target = record;
    made->present = target->generation != 0;
    return check_world(&look->about, target->world);
}

/* Its size changes with no record, so nothing may rely on more than one pixel. */
static bool link_target(inspection *look, const void *record) {
    const traits *texture =
        rely_on(look, SECTION_TEXTURES, ((const dio_packet_target *)record)->index);
    return texture && ((texture->texture.width == 1 && texture->texture.height == 1) ||
                       REJECT(look, "its texture is not of one pixel"));
}

const record_rules target_rules = {define_target, link_target};
const record_rules texture_rules = {define_texture};
const record_rules environment_rules = {define_environment};
const record_rules material_rules = {define_material, link_material};
const record_rules override_rules = {define_override, link_override};
const record_rules sprite_rules = {define_sprite, link_sprite};
