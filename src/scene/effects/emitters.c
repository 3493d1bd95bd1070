/* Checking, storing and sending emitters. */
#include "packet/effect_fields.h"
#include "scene/state.h"

bool emitters_init(emitter_store *emitters) {
    pool_layout layout = {"emitter", DIO_MAX_EMITTERS,
                          .columns = {POOL_COLUMN(emitters->items), POOL_COLUMN(emitters->flows),
                                      POOL_COLUMN(emitters->siblings),
                                      POOL_COLUMN(emitters->lives)}};
    return pool_init(&emitters->ids, &layout);
}

void emitters_free(emitter_store *emitters) {
    pool_free(&emitters->ids);
}

static dio_emitter_desc with_defaults(const dio_emitter_desc *given) {
    static const dio_particle_key fading[] = {{0.5f, 1, {1, 1, 1, 1}}, {1, 1, {1, 1, 1, 0}}};
    dio_emitter_desc emitter = given ? *given : (dio_emitter_desc){0};
    fields_fill_in(&emitter_fields, &emitter);
    if (is_zero(widen(emitter.direction))) emitter.direction.y = 1;
    if (emitter.key_count == 0 && floats_within(emitter.keys, sizeof emitter.keys, 0)) {
        emitter.key_count = COUNT_OF(fading);
        memcpy(emitter.keys, fading, sizeof fading);
    }
    return emitter;
}

/* `held` is what it replaces, or zeroed. */
static bool prepare(const subject *about, const dio_emitter_desc *emitter,
                    const dio_emitter_desc *held) {
    dio_scene *scene = about->scene;
    if (!check_emitter_values(about, emitter)) return false;
    double capacity = scene->emitters.capacity - emitter_capacity(held) + emitter_capacity(emitter);
    bool is_held = !dio_is_null(held->sprite) && dio_is_same(emitter->sprite, held->sprite);
    return check_limit(about, "particles in the scene", (size_t)capacity, DIO_MAX_PARTICLES) &&
           (is_held || CHECK_ID(about, &scene->sprites.pool.ids, emitter->sprite)) &&
           carried_prepare_parent(about, emitter->parent);
}

static void put(dio_scene *scene, uint32_t index, const dio_emitter_desc *emitter) {
    scene->emitters.items[index] = *emitter;
    scene->emitters.lives[index].length = emitter_span(emitter);
    scene->emitters.capacity += emitter_capacity(emitter);
    carried_link(scene, CARRIED_EMITTER, index, emitter->parent.index);
}

static void take_out(dio_scene *scene, uint32_t index) {
    const dio_emitter_desc *emitter = &scene->emitters.items[index];
    scene->emitters.capacity -= emitter_capacity(emitter);
    carried_unlink(scene, CARRIED_EMITTER, index, emitter->parent.index);
    sprite_release(scene, emitter->sprite.index);
}

dio_emitter dio_emitter_create(dio_scene *scene, const dio_emitter_desc *desc) {
    const subject *about = &(subject){scene, "emitter"};
    dio_emitter_desc emitter = with_defaults(desc);
    if (!scene || !prepare(about, &emitter, &(dio_emitter_desc){0}) ||
        !check_room(about, &scene->emitters.ids, 1))
        return (dio_emitter){0};
    uint32_t index = pool_take(&scene->emitters.ids);
    scene->emitters.flows[index] = 1;
    scene->emitters.lives[index].start = NAN;
    resource_retain(&scene->sprites.pool, emitter.sprite.index);
    put(scene, index, &emitter);
    return POOL_ID(dio_emitter, &scene->emitters.ids, index);
}

bool dio_emitter_update(dio_scene *scene, dio_emitter emitter, const dio_emitter_desc *desc) {
    dio_emitter_desc given = with_defaults(desc);
    fields_clamp(&emitter_fields, &given);
    if (!SCENE_HAS(scene, emitters.ids, emitter) ||
        !prepare(&(subject){scene, "emitter"}, &given, &scene->emitters.items[emitter.index]))
        return false;
    resource_retain(&scene->sprites.pool, given.sprite.index);
    take_out(scene, emitter.index);
    put(scene, emitter.index, &given);
    return true;
}

bool dio_emitter_set_flow(dio_scene *scene, dio_emitter emitter, float share) {
    const subject *about = &(subject){scene, "emitter"};
    if (!SCENE_HAS(scene, emitters.ids, emitter) || !CHECK_FINITE(about, "the share", share))
        return false;
    scene->emitters.flows[emitter.index] = clamp_finite(share, 0, 1);
    index_set_add(&scene->emitters.ids.changed, emitter.index);
    return true;
}

bool dio_emitter_get(dio_scene *scene, dio_emitter emitter, dio_emitter_desc *out) {
    const subject *about = &(subject){scene, "emitter"};
    if (!SCENE_HAS(scene, emitters.ids, emitter) || !CHECK_GIVEN(about, out, "out")) return false;
    *out = scene->emitters.items[emitter.index];
    return true;
}

bool dio_emitter_exists(const dio_scene *scene, dio_emitter emitter) {
    return scene && POOL_HAS(&scene->emitters.ids, emitter);
}

void emitter_destroy(dio_scene *scene, uint32_t index) {
    take_out(scene, index);
    pool_remove(&scene->emitters.ids, index);
}

bool dio_emitter_destroy(dio_scene *scene, dio_emitter emitter) {
    if (!SCENE_HAS(scene, emitters.ids, emitter)) return false;
    emitter_destroy(scene, emitter.index);
    return true;
}

static void write_emitter(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    const emitter_store *emitters = &scene->emitters;
    dio_packet_emitter *out = record;
    out->index = index;
    out->removed = !index_set_has(&emitters->ids.taken, index) ||
                   !carried_place(scene, emitters->items[index].parent.index, &out->carrier);
    if (out->removed) return;
    out->generation = pool_generation(&emitters->ids, index);
    out->flow = emitters->flows[index];
    out->start = life_start(emitters->lives[index], writer->time);
    fields_copy(&emitter_fields, &out->desc, &emitters->items[index]);
    out->desc.parent = (dio_object){0};
}

dio_section emitters_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->emitters.ids, sizeof(dio_packet_emitter), write_emitter};
    return packet_write_pool(scene, writer, &section);
}
