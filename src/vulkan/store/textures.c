/* From textures' records to their images and descriptors. */
#include "base/hash.h"
#include "vulkan/gpu/debug_names.h"
#include "vulkan/store/mesh_geometry.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

/* A texture's record, and what follows from it. */
typedef struct texture_change {
    const dio_packet_texture *record;
    dio_texture_desc desc, shape;
    const prepared_texture *prepared; /* null unless it suits the device */
    bool decoded, can_premultiply;
    bool comes_alone; /* with no model that could stay hidden until it has arrived */
} texture_change;

static texture_image *placeholder(store *scene, bool linear) {
    static const uint8_t texels[2][4] = {{128, 128, 128, 255}, {128, 128, 255, 255}};
    texture_image **made = &scene->textures.placeholders[linear];
    mip_chain chain = {{1, 1, .linear = linear, .level_count = 1}, .levels = {texels[linear]}};
    if (*made) return *made;
    *made = texture_image_create(scene, &chain.shape, 0);
    if (*made) (*made)->is_pinned = true;
    if (*made && texture_image_fill(scene, *made, &chain, 0)) return *made;
    texture_image_release(scene, *made);
    return *made = NULL;
}

/* Either form stands in for the other. */
static const texture_image *image_to_show(store *scene, const stored_texture *texture,
                                          alpha_form form) {
    for (alpha_form i = 0; i < FORM_COUNT; i++) {
        const texture_image *picture = texture->forms[(form + i) % FORM_COUNT];
        if (picture && picture->resident.handle) return picture;
    }
    return placeholder(scene, texture->is_linear);
}

static void note_premultiplied(stored_textures *textures, uint32_t index, bool is_premultiplied) {
    uint32_t *word = &textures->premultiplied[index / 32], bit = 1u << index % 32;
    textures->is_copy_stale |= ((*word & bit) != 0) != is_premultiplied;
    *word = is_premultiplied ? *word | bit : *word & ~bit;
}

static bool describe(store *scene, uint32_t index) {
    queue *work = scene->shaders->work;
    stored_texture *texture = &scene->textures.all.items[index];
    if (!texture->forms[FORM_STRAIGHT] && !texture->forms[FORM_PREMULTIPLIED]) return true;
    for (alpha_form form = 0; form < FORM_COUNT; form++) {
        const texture_image *shown = image_to_show(scene, texture, form);
        if (!shown) return false;
        if (texture->described[form] == shown->serial) continue;
        /* Frames in flight may still read the old descriptor. */
        if (texture->described[form] && !queue_wait(work, work->serial - 1)) return false;
        texture->described[form] = shown->serial;
        NAME_OBJECT(work->gpu, IMAGE, shown->resident.handle, "texture %u", index);
        pipelines_set_image(scene->shaders, image_number(index, form), shown->resident.view);
        if (form == FORM_PREMULTIPLIED)
            note_premultiplied(&scene->textures, index, shown->is_premultiplied);
    }
    return true;
}

static bool send_premultiplied(store *scene) {
    stored_textures *textures = &scene->textures;
    queue *work = scene->shaders->work;
    if (!textures->is_copy_stale && textures->premultiplied_copy.size > 0) return true;
    textures->is_copy_stale = false;
    queue_barrier(work);
    return queue_fit(work, &textures->premultiplied_copy, sizeof textures->premultiplied) &&
           queue_upload(work, &textures->premultiplied_copy, 0, textures->premultiplied,
                        sizeof textures->premultiplied);
}

bool store_describe_textures(store *scene) {
    for (uint32_t index = 0; index < scene->textures.all.count; index++)
        if (!describe(scene, index)) return false;
    return send_premultiplied(scene);
}

static bool has_shape(const texture_image *picture, const dio_texture_desc *shape) {
    const dio_texture_desc *own = &picture->shape;
    return own->width == shape->width && own->height == shape->height &&
           own->format == shape->format && own->linear == shape->linear &&
           own->level_count == shape->level_count;
}

static uint64_t key_of(const texture_change *change, alpha_form form) {
    return change->record->content ? hash_combine(change->record->content, form) : 0;
}

static texture_image *find_equal(const store *scene, const texture_change *change,
                                 alpha_form form) {
    texture_image *found = hash_table_find(&scene->textures.images, key_of(change, form));
    return found && has_shape(found, &change->shape) ? found : NULL;
}

static bool can_premultiply(const store *scene, const texture_change *change) {
    for (alpha_form form = 0; form < FORM_COUNT; form++)
        if (find_equal(scene, change, form))
            return find_equal(scene, change, form)->can_premultiply;
    return change->prepared ? change->prepared->can_premultiply
                            : texture_can_premultiply(&change->desc, change->decoded);
}

static bool fill(store *scene, const texture_change *change, alpha_form form,
                 texture_image *picture) {
    picture->can_premultiply = change->can_premultiply;
    const mip_chain *ready = change->prepared ? &change->prepared->chains[form] : NULL;
    if (ready && ready->shape.level_count > 0) {
        uint32_t tail = texture_image_tail(picture);
        bool is_all_tail = tail == 0 && ready->shape.level_count > 1;
        if (change->comes_alone && is_all_tail) return texture_image_fill(scene, picture, ready, 0);
        return (!change->comes_alone || tail == 0 ||
                texture_image_fill(scene, picture, ready, tail)) &&
               texture_image_stream(scene, picture, change->prepared, form);
    }
    mip_chain chain;
    if (!mip_chain_build(&change->desc, change->decoded, form == FORM_PREMULTIPLIED, &chain))
        return device_out_of_memory(store_gpu(scene));
    bool filled = texture_image_fill(scene, picture, &chain, 0);
    dio_free(chain.memory);
    return filled;
}

/* Whether new texels may simply be written over the old. */
static bool can_overwrite(const texture_image *picture, const texture_change *change) {
    return picture && picture->users == 1 && !picture->key && !change->record->content &&
           !change->prepared && picture->first_level == 0 && has_shape(picture, &change->shape);
}

static bool store_form(store *scene, const texture_change *change, alpha_form form,
                       texture_image **place) {
    uint32_t uses = change->record->uses;
    bool is_needed = change->desc.width > 0 && form_is_needed(form, uses, change->can_premultiply);
    if (!is_needed || !can_overwrite(*place, change)) {
        texture_image *equal = is_needed ? find_equal(scene, change, form) : NULL;
        if (equal) equal->users++;
        texture_image_release(scene, *place);
        *place = equal;
        if (!is_needed) return true;
        if (!equal && !(*place = texture_image_create(scene, &change->shape, key_of(change, form))))
            return false;
        if (!equal && !fill(scene, change, form, *place)) return false;
    } else if (!fill(scene, change, form, *place)) {
        return false;
    }
    if (uses == 0 || uses & DIO_TEXTURE_USE_SIZE) return residency_pin(scene, *place);
    return change->prepared || texture_image_finish(scene, *place);
}

static stored_texture *texture_at(store *scene, uint32_t index) {
    if (ARRAY_EXTEND(&scene->textures.all, index + 1)) return &scene->textures.all.items[index];
    return device_out_of_memory(store_gpu(scene)), NULL;
}

static bool store_texture(store *scene, const dio_packet *packet, const dio_packet_texture *record,
                          bool comes_alone) {
    stored_texture *texture = texture_at(scene, record->index);
    if (!texture) return false;
    texture_change change = {record, dio_packet_texture_desc(packet, record),
                             .comes_alone = comes_alone};
    bool is_foreign = texture_is_compressed(change.desc.format) && !store_gpu(scene)->bc_textures;
    change.decoded = is_foreign || texture_needs_decoding(&change.desc);
    change.shape = mip_chain_shape(&change.desc, change.decoded);
    change.prepared = is_foreign ? NULL : dio_packet_at(packet, record->prepared);
    change.can_premultiply = record->width > 0 && can_premultiply(scene, &change);
    texture->is_linear = change.desc.linear;
    for (alpha_form form = 0; form < FORM_COUNT; form++)
        if (!store_form(scene, &change, form, &texture->forms[form])) return false;
    return describe(scene, record->index);
}

static bool borrows_meshes(const dio_packet *packet) {
    const dio_packet_mesh *meshes = dio_packet_at(packet, packet->meshes.offset);
    for (size_t i = 0; i < packet->meshes.count; i++)
        if (mesh_is_borrowed(packet, &meshes[i])) return true;
    return false;
}

bool store_textures(store *scene, const dio_packet *packet) {
    const dio_packet_texture *changes = dio_packet_at(packet, packet->textures.offset);
    if (packet->textures.count == 0) return true;
    scene->texture_version++;
    bool comes_alone = !borrows_meshes(packet);
    for (size_t i = 0; i < packet->textures.count; i++)
        if (!store_texture(scene, packet, &changes[i], comes_alone)) return false;
    return send_premultiplied(scene);
}

static bool fit_target_form(store *scene, const dio_texture_desc *shape, alpha_form form,
                            texture_image **place) {
    if (*place && has_shape(*place, shape)) return true;
    texture_image_release(scene, *place);
    image made;
    if (!(*place = texture_image_create(scene, shape, 0)) ||
        !image_create_for(scene->shaders->work, shape, 0, &made))
        return false;
    texture_image_replace(scene, *place, made, 0);
    (*place)->is_pinned = true;
    (*place)->is_premultiplied = form == FORM_PREMULTIPLIED;
    return true;
}

/* A texture that has lost its images must never be drawn, so a failure takes the scene with it. */
const stored_texture *store_fit_target(store *scene, uint32_t index, uint32_t width,
                                       uint32_t height, bool has_alpha) {
    dio_texture_desc shape = {width, height, .format = DIO_TEXTURE_RGBA16F,
                              .level_count = texture_full_level_count(width, height)};
    stored_texture *texture = &scene->textures.all.items[index];
    texture_image **covering = &texture->forms[FORM_PREMULTIPLIED];
    scene->texture_version += has_alpha;
    if (!has_alpha) texture_image_release(scene, *covering), *covering = NULL;
    if (fit_target_form(scene, &shape, FORM_STRAIGHT, &texture->forms[FORM_STRAIGHT]) &&
        (!has_alpha || fit_target_form(scene, &shape, FORM_PREMULTIPLIED, covering)) &&
        describe(scene, index) && send_premultiplied(scene))
        return texture;
    store_abandon(scene);
    return NULL;
}

/* Which descriptors have been written outlives the scene's contents. So does the feedback, which a
 * view goes on writing until it has other pipelines. */
void store_forget_textures(store *scene) {
    stored_textures *textures = &scene->textures;
    queue *work = scene->shaders->work;
    for (size_t i = 0; i < textures->all.count * FORM_COUNT; i++) {
        texture_image **place = &textures->all.items[i / FORM_COUNT].forms[i % FORM_COUNT];
        texture_image_release(scene, *place);
        *place = NULL;
    }
    for (size_t linear = 0; linear < 2; linear++) {
        texture_image_release(scene, textures->placeholders[linear]);
        textures->placeholders[linear] = NULL;
    }
    queue_retire(work, &textures->premultiplied_copy);
}
