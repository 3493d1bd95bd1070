/* Checking, storing and sending textures. */
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

bool textures_init(texture_store *textures) {
    return resource_pool_init(&textures->pool, "texture", DIO_MAX_TEXTURES,
                              (pool_column)POOL_COLUMN(textures->items));
}

static void clear_texture(dio_texture_desc *texture) {
    dio_free((void *)texture->pixels);
    shared_release(texture->name);
    *texture = (dio_texture_desc){0};
}

void textures_free(texture_store *textures) {
    FOR_EACH_IN(index, &textures->pool.ids.taken) clear_texture(&textures->items[index]);
    pool_free(&textures->pool.ids);
}

void texture_release(dio_scene *scene, uint32_t index) {
    if (!resource_release(&scene->textures.pool, index)) return;
    clear_texture(&scene->textures.items[index]);
    target_remove(&scene->targets, index);
}

static size_t pixels_size(const dio_texture_desc *desc) {
    return (size_t)desc->width * desc->height * 4;
}

/* Checks `texture`, and makes it a copy that owns what it points to. */
static bool own_texture(const subject *about, dio_texture_desc *texture) {
    if (!check_picture(about, texture->width, texture->height, DIO_MAX_TEXTURE_SIZE,
                       texture->pixels))
        return false;
    uint8_t *pixels = dio_malloc(ROUND_UP(pixels_size(texture), PACKET_ALIGNMENT));
    if (pixels) copy_padded(pixels, texture->pixels, pixels_size(texture));
    texture->pixels = pixels;
    texture->name = shared_text(about->name);
    if (pixels && (texture->name || !about->name)) return true;
    clear_texture(texture);
    return REFUSE_MEMORY(about);
}

dio_texture dio_texture_create(dio_scene *scene, const dio_texture_desc *desc) {
    dio_texture_desc texture = desc ? *desc : (dio_texture_desc){0};
    const subject *about = &(subject){scene, "texture", texture.name};
    if (!scene || !check_room(about, &scene->textures.pool.ids, 1) || !own_texture(about, &texture))
        return (dio_texture){0};
    uint32_t index = resource_take(&scene->textures.pool);
    scene->textures.items[index] = texture;
    return POOL_ID(dio_texture, &scene->textures.pool.ids, index);
}

dio_texture dio_texture_create_target(dio_scene *scene, const char *name) {
    if (!scene) return (dio_texture){0};
    if (!targets_reserve(&scene->targets, pool_limit_after(&scene->textures.pool.ids, 1)))
        return (void)REFUSE_MEMORY((&(subject){scene, "texture", name})), (dio_texture){0};
    dio_texture made = dio_texture_create(
        scene, &(dio_texture_desc){1, 1, (uint8_t[]){0, 0, 0, 255}, .name = name});
    if (!dio_is_null(made)) target_add(&scene->targets, made);
    return made;
}

bool dio_texture_update(dio_scene *scene, dio_texture texture, const dio_texture_desc *desc) {
    if (!SCENE_HAS(scene, textures.pool.ids, texture)) return false;
    dio_texture_desc fresh = desc ? *desc : (dio_texture_desc){0};
    dio_texture_desc *stored = &scene->textures.items[texture.index];
    if (is_target(&scene->targets, texture.index))
        return REFUSE((&(subject){scene, "texture", stored->name}), DIO_ERROR_ARGUMENT,
                      "it is a render target, which only a view can fill");
    if (!own_texture(&(subject){scene, "texture", fresh.name ? fresh.name : stored->name}, &fresh))
        return false;
    clear_texture(stored);
    *stored = fresh;
    index_set_add(&scene->textures.pool.ids.changed, texture.index);
    return true;
}

bool dio_texture_get(dio_scene *scene, dio_texture texture, dio_texture_desc *out) {
    const subject *about = &(subject){scene, "texture"};
    if (!SCENE_HAS(scene, textures.pool.ids, texture) || !CHECK_GIVEN(about, out, "out"))
        return false;
    *out = scene->textures.items[texture.index];
    return true;
}

bool dio_texture_destroy(dio_scene *scene, dio_texture texture) {
    if (!SCENE_HAS(scene, textures.pool.ids, texture)) return false;
    pool_retire(&scene->textures.pool.ids, texture.index);
    texture_release(scene, texture.index);
    return true;
}

static void write_texture(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    const dio_texture_desc *texture = &scene->textures.items[index];
    *(dio_packet_texture *)record =
        (dio_packet_texture){index, texture->width, texture->height, texture->linear,
                             packet_append(writer, texture->pixels, pixels_size(texture))};
}

dio_section textures_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->textures.pool.ids, sizeof(dio_packet_texture), write_texture};
    return packet_write_pool(scene, writer, &section);
}
