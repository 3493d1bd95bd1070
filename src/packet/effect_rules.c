/* What a packet's shaders, decals, emitters and HUD may be. */
#include "packet/effect_fields.h"
#include "packet/inspection.h"
#include "packet/shader_code.h"
#include "packet/values.h"

#include <diorama/hud.h>

static bool define_program(inspection *look, const void *record, thing *made) {
    const dio_packet_program *program = record;
    made->present = program->size > 0;
    if (made->present && !look->allows_shaders)
        return REFUSE(&look->about, DIO_ERROR_UNSUPPORTED,
                      "a shader is code, which runs only from a source that is trusted");
    dio_shader_code code = {0, program->size};
    if (!claim_array(look, "bytes", program->code, program->size, 1)) return false;
    code.data = dio_packet_at(look->packet, program->code);
    return !made->present || check_shader_code(&look->about, code);
}

static bool define_shader(inspection *look, const void *record, thing *made) {
    const dio_packet_shader *shader = record;
    made->present = shader->program != 0;
    for (size_t i = 0; i < DIO_MAX_SHADER_TEXTURES; i++)
        if (!check_sampler(&look->about, shader->samplers[i])) return false;
    return fields_check(&look->about, &shader_record_fields, shader, ALL_FIELDS);
}

static bool link_shader(inspection *look, const void *record) {
    const dio_packet_shader *shader = record;
    for (size_t i = 0; i < DIO_MAX_SHADER_TEXTURES; i++)
        if (!refer_to(look, SECTION_TEXTURES, shader->textures[i].index)) return false;
    return refer_to(look, SECTION_PROGRAMS, shader->program);
}

static bool check_carrier(inspection *look, const dio_packet_carrier *carrier, double start) {
    return check_time(&look->about, "start", start) &&
           check_point(&look->about, "origin", carrier->origin) &&
           CHECK_FINITE(&look->about, "axes", carrier->axes) &&
           check_world(&look->about, carrier->world);
}

static bool define_decal(inspection *look, const void *record, thing *made) {
    const dio_packet_decal *decal = record;
    made->present = !decal->removed;
    return decal->removed || (check_carrier(look, &decal->carrier, decal->start) &&
                              check_decal_values(&look->about, &decal->desc));
}

static bool link_decal(inspection *look, const void *record) {
    const dio_packet_decal *decal = record;
    return refer_to(look, SECTION_TEXTURES, decal->desc.texture.index) &&
           refer_to(look, SECTION_TEXTURES, decal->desc.normal_map.index) &&
           refer_to(look, SECTION_TRANSFORMS, decal->carrier.on_joint);
}

static bool define_emitter(inspection *look, const void *record, thing *made) {
    const dio_packet_emitter *emitter = record;
    made->present = !emitter->removed;
    return emitter->removed || (check_carrier(look, &emitter->carrier, emitter->start) &&
                                CHECK_RANGE(&look->about, "flow", emitter->flow, 0, 1) &&
                                check_emitter_values(&look->about, &emitter->desc));
}

static bool link_emitter(inspection *look, const void *record) {
    const dio_packet_emitter *emitter = record;
    if (dio_is_null(emitter->desc.sprite)) return REJECT(look, "it has no sprite");
    return refer_to(look, SECTION_SPRITES, emitter->desc.sprite.index) &&
           refer_to(look, SECTION_TRANSFORMS, emitter->carrier.on_joint);
}

static bool define_hud(inspection *look, const void *record, thing *made) {
    const dio_packet_hud *hud = record;
    made->present = true;
    if (!check_limit(&look->about, "items", hud->item_count, DIO_MAX_HUD_ITEMS) ||
        !claim_array(look, "items", hud->items, hud->item_count, sizeof(dio_packet_hud_item)))
        return false;
    const dio_packet_hud_item *items = dio_packet_at(look->packet, hud->items);
    for (size_t i = 0; i < hud->item_count; i++)
        if (!fields_check(&look->about, &hud_item_fields, &items[i], ALL_FIELDS)) return false;
    return true;
}

/* The HUD outlasts its packet and has no index, so the ledger keeps it as thing 0 of its kind. */
static bool link_hud(inspection *look, const void *record) {
    const dio_packet_hud *hud = record;
    const dio_packet_hud_item *items = dio_packet_at(look->packet, hud->items);
    uint64_t seen[DIVIDE_UP(DIO_MAX_TEXTURES + 1, 64)] = {0};
    look->self = ledger_reach(look->book, SECTION_HUDS, 0);
    if (!look->self) return REFUSE_MEMORY(&look->about);
    for (size_t i = 0; i < hud->item_count; i++) {
        uint32_t texture = items[i].texture;
        if (texture <= DIO_MAX_TEXTURES && seen[texture / 64] >> texture % 64 & 1) continue;
        if (!refer_to(look, SECTION_TEXTURES, texture)) return false;
        seen[texture / 64] |= UINT64_C(1) << texture % 64;
    }
    return true;
}

const record_rules program_rules = {define_program};
const record_rules shader_rules = {define_shader, link_shader};
const record_rules decal_rules = {define_decal, link_decal};
const record_rules emitter_rules = {define_emitter, link_emitter};
const record_rules hud_rules = {define_hud, link_hud};
