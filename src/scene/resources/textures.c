/* Checking, storing and sending textures. */
#include "base/blob.h"
#include "scene/containers/shared.h"
#include "scene/state.h"

enum { ALL_USES = DIO_TEXTURE_USE_CHANNELS | DIO_TEXTURE_USE_COVERAGE | DIO_TEXTURE_USE_SIZE };

bool textures_init(texture_store *textures) {
    return resource_pool_init(&textures->pool, "texture", DIO_MAX_TEXTURES,
                              (pool_column)POOL_COLUMN(textures->items));
}

static void clear_texture(stored_texture *texture) {
    blob_release(texture->desc.pixels);
    blob_release(texture->prepared);
    shared_release(texture->desc.name);
    *texture = (stored_texture){0};
}

void textures_free(texture_store *textures) {
    FOR_EACH_IN(index, &textures->pool.ids.taken) clear_texture(&textures->items[index]);
    pool_free(&textures->pool.ids);
}

/* One that has no use yet is sent for the commonest. */
static uint32_t sent_uses(const stored_texture *texture) {
    return texture->uses ? texture->uses : DIO_TEXTURE_USE_CHANNELS;
}

void texture_retain(dio_scene *scene, uint32_t index, uint32_t uses) {
    if (!index) return;
    stored_texture *texture = &scene->textures.items[index];
    uint32_t before = sent_uses(texture);
    texture->uses |= uses;
    if (texture->uses != before) index_set_add(&scene->textures.pool.ids.changed, index);
    resource_retain(&scene->textures.pool, index);
}

void texture_release(dio_scene *scene, uint32_t index) {
    if (!resource_release(&scene->textures.pool, index)) return;
    trash_hold(&scene->freed, scene->textures.items[index].prepared);
    clear_texture(&scene->textures.items[index]);
    target_remove(&scene->targets, index);
}

/* Gives a texture that owns its blobs the subject's name, or else clears it. */
static bool name_texture(const subject *about, stored_texture *texture) {
    texture->desc.name = shared_text(about->name);
    if (texture->desc.pixels && (texture->desc.name || !about->name)) return true;
    clear_texture(texture);
    return REFUSE_MEMORY(about);
}

/* Checks `texture`, and makes it a copy that owns what it points to. */
static bool own_texture(const subject *about, stored_texture *texture) {
    if (!check_texture_shape(about, &texture->desc)) return false;
    texture->desc.pixels = blob_copy(texture->desc.pixels, dio_texture_size(&texture->desc));
    return name_texture(about, texture);
}

static dio_texture add_texture(dio_scene *scene, const stored_texture *texture) {
    uint32_t index = resource_take(&scene->textures.pool);
    scene->textures.items[index] = *texture;
    return POOL_ID(dio_texture, &scene->textures.pool.ids, index);
}

dio_texture dio_texture_create(dio_scene *scene, const dio_texture_desc *desc) {
    stored_texture texture = {desc ? *desc : (dio_texture_desc){0}};
    const subject *about = &(subject){scene, "texture", texture.desc.name};
    if (!scene || !check_room(about, &scene->textures.pool.ids, 1) || !own_texture(about, &texture))
        return (dio_texture){0};
    return add_texture(scene, &texture);
}

dio_texture texture_share(dio_scene *scene, const stored_texture *source) {
    const subject *about = &(subject){scene, "texture", source->desc.name};
    if (!check_room(about, &scene->textures.pool.ids, 1)) return (dio_texture){0};
    stored_texture texture = {source->desc, 0, source->content, blob_retain(source->prepared)};
    blob_retain(texture.desc.pixels);
    return name_texture(about, &texture) ? add_texture(scene, &texture) : (dio_texture){0};
}

/* It has every use from the start, since sending it again would blacken it. */
dio_texture dio_texture_create_target(dio_scene *scene, const char *name) {
    if (!scene) return (dio_texture){0};
    if (!targets_reserve(&scene->targets, pool_limit_after(&scene->textures.pool.ids, 1)))
        return (void)REFUSE_MEMORY((&(subject){scene, "texture", name})), (dio_texture){0};
    dio_texture made = dio_texture_create(
        scene, &(dio_texture_desc){1, 1, (uint8_t[]){0, 0, 0, 255}, .name = name});
    if (dio_is_null(made)) return made;
    scene->textures.items[made.index].uses = ALL_USES;
    target_add(&scene->targets, made);
    return made;
}

bool dio_texture_update(dio_scene *scene, dio_texture texture, const dio_texture_desc *desc) {
    if (!SCENE_HAS(scene, textures.pool.ids, texture)) return false;
    stored_texture *stored = &scene->textures.items[texture.index];
    stored_texture fresh = {desc ? *desc : (dio_texture_desc){0}, stored->uses};
    const char *name = fresh.desc.name ? fresh.desc.name : stored->desc.name;
    if (is_target(&scene->targets, texture.index))
        return REFUSE((&(subject){scene, "texture", stored->desc.name}), DIO_ERROR_ARGUMENT,
                      "it is a render target, which only a view can fill");
    if (!own_texture(&(subject){scene, "texture", name}, &fresh)) return false;
    clear_texture(stored);
    *stored = fresh;
    index_set_add(&scene->textures.pool.ids.changed, texture.index);
    return true;
}

bool dio_texture_get(dio_scene *scene, dio_texture texture, dio_texture_desc *out) {
    const subject *about = &(subject){scene, "texture"};
    if (!SCENE_HAS(scene, textures.pool.ids, texture) || !CHECK_GIVEN(about, out, "out"))
        return false;
    *out = scene->textures.items[texture.index].desc;
    return true;
}

bool dio_texture_destroy(dio_scene *scene, dio_texture texture) {
    if (!SCENE_HAS(scene, textures.pool.ids, texture)) return false;
    pool_retire(&scene->textures.pool.ids, texture.index);
    texture_release(scene, texture.index);
    return true;
}

static void write_texture(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    const stored_texture *texture = &scene->textures.items[index];
    const dio_texture_desc *desc = &texture->desc;
    writer->array_key = texture->content;
    *(dio_packet_texture *)record = (dio_packet_texture){
        .index = index,
        .width = desc->width,
        .height = desc->height,
        .linear = desc->linear,
        .pixels = texture->content || texture->prepared
                      ? packet_attach(writer, desc->pixels, texture->prepared != NULL)
                      : packet_append(writer, desc->pixels, dio_texture_size(desc)),
        .format = desc->format,
        .level_count = desc->level_count,
        .uses = desc->pixels ? sent_uses(texture) : 0,
        .content = texture->content,
        .prepared = packet_attach(writer, texture->prepared, true)};
}

dio_section textures_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->textures.pool.ids, sizeof(dio_packet_texture), write_texture};
    return packet_write_pool(scene, writer, &section);
}
