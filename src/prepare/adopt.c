/* Everything in the sealed scene is copied, in order. What the model does not own then loses its
 * id. */
#include "base/blob.h"
#include "packet/material_fields.h"
#include "prepare/prepare.h"
#include "scene/state.h"

#include <diorama/memory.h>

/* An id of any kind in the adopting scene. */
typedef struct adopted {
    uint32_t index, generation;
    bool is_owned;
} adopted;

#define ID_OF(type, entry) ((type){(entry).index, (entry).generation})

/* The arrays go by index in the sealed scene. */
typedef struct adoption {
    dio_scene *scene;
    const dio_scene *sealed;
    adopted *textures, *meshes, *materials;
    ARRAY(void *) blocks; /* of the model's descriptor */
} adoption;

dio_texture adopt_texture(dio_scene *scene, const dio_scene *sealed, dio_texture texture) {
    return texture_share(scene, &sealed->textures.items[texture.index]);
}

void adopt_environment(dio_scene *scene, const dio_scene *sealed) {
    blob_retain(sealed->sky.environment.pixels);
    sky_replace_environment(&scene->sky, sealed->sky.environment,
                            blob_retain(sealed->sky.prepared));
}

dio_font adopt_font(dio_scene *scene, const dio_scene *sealed, dio_font font) {
    return font_create(scene, text_font_file(sealed->letters.fonts[font.index].face));
}

static bool note(adopted *entry, uint32_t index, uint32_t generation) {
    *entry = (adopted){index, generation};
    return index != 0;
}

static bool copy_material(const adoption *work, uint32_t index) {
    dio_material_desc desc = work->sealed->materials.items[index].desc;
    for (size_t i = 0; i < MATERIAL_TEXTURES; i++)
        material_set_texture(&desc, i,
                             ID_OF(dio_texture, work->textures[material_texture(&desc, i).index]));
    for (size_t i = 0; i < LAYER_COUNT; i++)
        desc.layers[i] = ID_OF(dio_material, work->materials[desc.layers[i].index]);
    dio_material made = dio_material_create(work->scene, &desc);
    return note(&work->materials[index], made.index, made.generation);
}

static bool copy_resources(const adoption *work) {
    const dio_scene *sealed = work->sealed;
    FOR_EACH_IN(index, &sealed->textures.pool.ids.taken) {
        dio_texture made = texture_share(work->scene, &sealed->textures.items[index]);
        if (!note(&work->textures[index], made.index, made.generation)) return false;
    }
    FOR_EACH_IN(index, &sealed->meshes.pool.ids.taken) {
        dio_mesh made = mesh_share(work->scene, &sealed->meshes.items[index]);
        if (!note(&work->meshes[index], made.index, made.generation)) return false;
    }
    for (int layered = 0; layered < 2; layered++) {
        FOR_EACH_IN(index, &sealed->materials.pool.ids.taken) {
            if (material_is_layered(&sealed->materials.items[index].desc) == layered &&
                !copy_material(work, index))
                return false;
        }
    }
    return true;
}

/* Null when memory runs out. */
static void *copy_block(adoption *work, const void *items, size_t size) {
    void *block = dio_malloc(size + 1);
    if (block && ARRAY_PUSH(&work->blocks, block))
        return size > 0 ? memcpy(block, items, size) : block;
    dio_free(block);
    return NULL;
}

static dio_material own_material(const adoption *work, dio_material material) {
    adopted *entry = &work->materials[material.index];
    const dio_material_desc *desc = &work->sealed->materials.items[material.index].desc;
    for (size_t i = 0; !entry->is_owned && i < MATERIAL_TEXTURES; i++)
        work->textures[material_texture(desc, i).index].is_owned = true;
    entry->is_owned = true;
    return ID_OF(dio_material, *entry);
}

static bool renumber_nodes(adoption *work, dio_model_desc *desc) {
    dio_model_node *nodes = copy_block(work, desc->nodes, desc->node_count * sizeof *nodes);
    desc->nodes = nodes;
    for (dio_model_node *node = nodes; nodes && node < nodes + desc->node_count; node++) {
        work->meshes[node->mesh.index].is_owned = true;
        node->mesh = ID_OF(dio_mesh, work->meshes[node->mesh.index]);
        node->material = own_material(work, node->material);
        if (!node->variant_materials) continue;
        dio_material *others =
            copy_block(work, node->variant_materials, desc->variant_count * sizeof *others);
        if (!others) return false;
        for (size_t i = 0; i < desc->variant_count; i++) others[i] = own_material(work, others[i]);
        node->variant_materials = others;
    }
    return nodes != NULL;
}

static bool renumber_clips(adoption *work, dio_model_desc *desc) {
    dio_clip *clips = copy_block(work, desc->clips, desc->clip_count * sizeof *clips);
    desc->clips = clips;
    for (dio_clip *clip = clips; clips && clip < clips + desc->clip_count; clip++) {
        dio_channel *channels =
            copy_block(work, clip->channels, clip->channel_count * sizeof *channels);
        if (!channels) return false;
        for (dio_channel *channel = channels; channel < channels + clip->channel_count; channel++)
            if (channel->property == DIO_PROPERTY_MATERIAL)
                channel->material = ID_OF(dio_material, work->materials[channel->material.index]);
        clip->channels = channels;
    }
    return clips != NULL;
}

static void drop_ids(const adoption *work, bool all) {
    const dio_scene *sealed = work->sealed;
#define DROP_IDS(kind, array)                                                                      \
    for (uint32_t i = sealed->array.pool.ids.limit; i-- > 0;)                                      \
        if (work->array[i].index && (all || !work->array[i].is_owned))                             \
    dio_##kind##_destroy(work->scene, ID_OF(dio_##kind, work->array[i]))
    DROP_IDS(material, materials);
    DROP_IDS(mesh, meshes);
    DROP_IDS(texture, textures);
#undef DROP_IDS
}

static dio_model copy_model(adoption *work, dio_model_desc desc) {
    dio_model made = {0};
    desc.owns_parts = true;
    if (copy_resources(work) && ((renumber_nodes(work, &desc) && renumber_clips(work, &desc)) ||
                                 REFUSE_MEMORY((&(subject){work->scene, "model", desc.name}))))
        made = dio_model_create(work->scene, &desc);
    drop_ids(work, dio_is_null(made));
    return made;
}

dio_model adopt_model(dio_scene *scene, const dio_scene *sealed, dio_model model) {
    adoption work = {scene, sealed, dio_calloc(sealed->textures.pool.ids.limit, sizeof(adopted)),
                     dio_calloc(sealed->meshes.pool.ids.limit, sizeof(adopted)),
                     dio_calloc(sealed->materials.pool.ids.limit, sizeof(adopted))};
    dio_model made = {0};
    if ((work.textures && work.meshes && work.materials) ||
        REFUSE_MEMORY((&(subject){scene, "model"})))
        made = copy_model(&work, sealed->models.items[model.index].desc);
    for (size_t i = 0; i < work.blocks.count; i++) dio_free(work.blocks.items[i]);
    dio_free((void *)work.blocks.items);
    dio_free(work.textures);
    dio_free(work.meshes);
    dio_free(work.materials);
    return made;
}
