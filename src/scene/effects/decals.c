/* Checking, storing and sending decals. */
#include "packet/effect_fields.h"
#include "scene/state.h"

bool decals_init(decal_store *decals) {
    pool_layout layout = {"decal", DIO_MAX_DECALS,
                          .columns = {POOL_COLUMN(decals->items), POOL_COLUMN(decals->serials),
                                      POOL_COLUMN(decals->siblings), POOL_COLUMN(decals->lives)}};
    return pool_init(&decals->ids, &layout);
}

void decals_free(decal_store *decals) {
    pool_free(&decals->ids);
}

static dio_decal_desc with_defaults(const dio_decal_desc *given) {
    dio_decal_desc decal = given ? *given : (dio_decal_desc){0};
    fields_fill_in(&decal_fields, &decal);
    if (is_zero(widen(decal.normal))) decal.normal.y = 1;
    if (decal.depth == 0) decal.depth = fmaxf(decal.size.x, decal.size.y) / 2;
    return decal;
}

/* The textures that it has already may have stale ids. */
static bool prepare(const subject *about, const dio_decal_desc *decal, const dio_decal_desc *held) {
    const pool *textures = &about->scene->textures.pool.ids;
    return check_decal_values(about, decal) &&
           CHECK_HELD_ID(about, textures, decal->texture, held->texture) &&
           CHECK_HELD_ID(about, textures, decal->normal_map, held->normal_map) &&
           carried_prepare_parent(about, decal->parent);
}

static void retain_textures(dio_scene *scene, const dio_decal_desc *decal) {
    texture_retain(scene, decal->texture.index, DIO_TEXTURE_USE_COVERAGE);
    texture_retain(scene, decal->normal_map.index, DIO_TEXTURE_USE_CHANNELS);
}

static void put(dio_scene *scene, uint32_t index, const dio_decal_desc *decal) {
    scene->decals.items[index] = *decal;
    scene->decals.lives[index].length = decal->lifetime > 0 ? decal->lifetime : INFINITY;
    carried_link(scene, CARRIED_DECAL, index, decal->parent.index);
}

static void take_out(dio_scene *scene, uint32_t index) {
    const dio_decal_desc *decal = &scene->decals.items[index];
    carried_unlink(scene, CARRIED_DECAL, index, decal->parent.index);
    texture_release(scene, decal->texture.index);
    texture_release(scene, decal->normal_map.index);
}

dio_decal dio_decal_create(dio_scene *scene, const dio_decal_desc *desc) {
    const subject *about = &(subject){scene, "decal"};
    dio_decal_desc decal = with_defaults(desc);
    if (!scene || !prepare(about, &decal, &(dio_decal_desc){0}) ||
        !check_room(about, &scene->decals.ids, 1))
        return (dio_decal){0};
    uint32_t index = pool_take(&scene->decals.ids);
    scene->decals.serials[index] = ++scene->decals.made;
    scene->decals.lives[index].start = NAN;
    retain_textures(scene, &decal);
    put(scene, index, &decal);
    return POOL_ID(dio_decal, &scene->decals.ids, index);
}

bool dio_decal_update(dio_scene *scene, dio_decal decal, const dio_decal_desc *desc) {
    dio_decal_desc given = with_defaults(desc);
    fields_clamp(&decal_fields, &given);
    if (!SCENE_HAS(scene, decals.ids, decal) ||
        !prepare(&(subject){scene, "decal"}, &given, &scene->decals.items[decal.index]))
        return false;
    retain_textures(scene, &given);
    take_out(scene, decal.index);
    put(scene, decal.index, &given);
    return true;
}

bool dio_decal_get(dio_scene *scene, dio_decal decal, dio_decal_desc *out) {
    const subject *about = &(subject){scene, "decal"};
    if (!SCENE_HAS(scene, decals.ids, decal) || !CHECK_GIVEN(about, out, "out")) return false;
    *out = scene->decals.items[decal.index];
    return true;
}

bool dio_decal_exists(const dio_scene *scene, dio_decal decal) {
    return scene && POOL_HAS(&scene->decals.ids, decal);
}

void decal_destroy(dio_scene *scene, uint32_t index) {
    take_out(scene, index);
    pool_remove(&scene->decals.ids, index);
}

bool dio_decal_destroy(dio_scene *scene, dio_decal decal) {
    if (!SCENE_HAS(scene, decals.ids, decal)) return false;
    decal_destroy(scene, decal.index);
    return true;
}

static void write_decal(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    const decal_store *decals = &scene->decals;
    dio_packet_decal *out = record;
    out->index = index;
    out->removed = !index_set_has(&decals->ids.taken, index) ||
                   !carried_place(scene, decals->items[index].parent.index, &out->carrier);
    if (out->removed) return;
    out->serial = decals->serials[index];
    out->start = life_start(decals->lives[index], writer->time);
    fields_copy(&decal_fields, &out->desc, &decals->items[index]);
    out->desc.parent = (dio_object){0};
}

dio_section decals_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->decals.ids, sizeof(dio_packet_decal), write_decal};
    return packet_write_pool(scene, writer, &section);
}
