/* Checking, storing and sending sprites. */
#include "scene/state.h"

#include <string.h>

bool sprites_init(sprite_store *sprites) {
    return resource_pool_init(&sprites->pool, "sprite", DIO_MAX_SPRITES,
                              (pool_column)POOL_COLUMN(sprites->items));
}

void sprites_free(sprite_store *sprites) {
    pool_free(&sprites->pool.ids);
}

/* Leaves the padding zero. */
static void fill_in(const dio_sprite_desc *given, dio_sprite_desc *sprite) {
    memset(sprite, 0, sizeof *sprite);
    fields_copy(&sprite_fields, sprite, given);
    sprite->columns = MAX(given->columns, 1);
    sprite->rows = MAX(given->rows, 1);
    sprite->frame_count = given->frame_count ? given->frame_count : sprite->columns * sprite->rows;
}

static bool check_sprite(const subject *about, const dio_sprite_desc *desc,
                         const dio_sprite_desc *held) {
    return CHECK_HELD_ID(about, &about->scene->textures.pool.ids, desc->texture, held->texture) &&
           CHECK_HELD_ID(about, &about->scene->shaders.pool.ids, desc->shader, held->shader) &&
           check_sprite_values(about, desc);
}

static void retain_parts(dio_scene *scene, const dio_sprite_desc *sprite) {
    texture_retain(scene, sprite->texture.index, DIO_TEXTURE_USE_COVERAGE | DIO_TEXTURE_USE_SIZE);
    resource_retain(&scene->shaders.pool, sprite->shader.index);
}

static void release_parts(dio_scene *scene, const dio_sprite_desc *sprite) {
    texture_release(scene, sprite->texture.index);
    shader_release(scene, sprite->shader.index);
}

dio_sprite dio_sprite_create(dio_scene *scene, const dio_sprite_desc *desc) {
    const subject *about = &(subject){scene, "sprite"};
    dio_sprite_desc given = desc ? *desc : (dio_sprite_desc){0};
    fields_fill_in(&sprite_fields, &given);
    if (!scene || !check_sprite(about, &given, &(dio_sprite_desc){0}) ||
        !check_room(about, &scene->sprites.pool.ids, 1))
        return (dio_sprite){0};
    uint32_t index = resource_take(&scene->sprites.pool);
    retain_parts(scene, &given);
    fill_in(&given, &scene->sprites.items[index]);
    return POOL_ID(dio_sprite, &scene->sprites.pool.ids, index);
}

bool dio_sprite_update(dio_scene *scene, dio_sprite sprite, const dio_sprite_desc *desc) {
    if (!SCENE_HAS(scene, sprites.pool.ids, sprite)) return false;
    dio_sprite_desc given = desc ? *desc : (dio_sprite_desc){0};
    fields_fill_in(&sprite_fields, &given);
    fields_clamp(&sprite_fields, &given);
    dio_sprite_desc *stored = &scene->sprites.items[sprite.index];
    if (!check_sprite(&(subject){scene, "sprite"}, &given, stored)) return false;
    retain_parts(scene, &given);
    release_parts(scene, stored);
    fill_in(&given, stored);
    index_set_add(&scene->sprites.pool.ids.changed, sprite.index);
    return true;
}

bool dio_sprite_get(dio_scene *scene, dio_sprite sprite, dio_sprite_desc *out) {
    const subject *about = &(subject){scene, "sprite"};
    if (!SCENE_HAS(scene, sprites.pool.ids, sprite) || !CHECK_GIVEN(about, out, "out"))
        return false;
    *out = scene->sprites.items[sprite.index];
    return true;
}

void sprite_release(dio_scene *scene, uint32_t index) {
    if (resource_release(&scene->sprites.pool, index))
        release_parts(scene, &scene->sprites.items[index]);
}

bool dio_sprite_destroy(dio_scene *scene, dio_sprite sprite) {
    if (!SCENE_HAS(scene, sprites.pool.ids, sprite)) return false;
    pool_retire(&scene->sprites.pool.ids, sprite.index);
    sprite_release(scene, sprite.index);
    return true;
}

static void write_sprite(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    (void)writer;
    dio_packet_sprite *out = record;
    out->index = index;
    out->removed = !index_set_has(&scene->sprites.pool.ids.taken, index);
    if (!out->removed) memcpy(&out->desc, &scene->sprites.items[index], sizeof out->desc);
}

dio_section sprites_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->sprites.pool.ids, sizeof(dio_packet_sprite), write_sprite};
    return packet_write_pool(scene, writer, &section);
}
