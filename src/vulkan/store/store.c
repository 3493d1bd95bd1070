#include "vulkan/store/store.h"

#include <stdlib.h>
#include <string.h>

void store_open(store *scene, pipelines *shaders) {
    *scene = (store){.shaders = shaders,
                     .tables = {[TABLE_PLACEMENTS] = {sizeof(gpu_placement)},
                                [TABLE_OBJECTS] = {sizeof(gpu_object)},
                                [TABLE_MESHES] = {sizeof(gpu_mesh)},
                                [TABLE_MATERIALS] = {sizeof(gpu_material)},
                                [TABLE_LIGHTS] = {sizeof(gpu_light)},
                                [TABLE_SPRITES] = {sizeof(gpu_sprite)},
                                [TABLE_BILLBOARDS] = {sizeof(gpu_billboard)},
                                [TABLE_BILLBOARD_EXTRAS] = {sizeof(gpu_billboard_extra)},
                                [TABLE_LASTING_SHAPES] = {sizeof(gpu_shape)},
                                [TABLE_FRAME_SHAPES] = {sizeof(gpu_shape)}}};
    texel_codec_init(&scene->codecs[0], false);
    texel_codec_init(&scene->codecs[1], true);
}

/* Samplers, and which descriptors have been written, outlive the scene's contents. */
static void forget_scene(store *scene) {
    queue *work = scene->shaders->work;
    for (size_t i = 0; i < TABLE_COUNT; i++) table_clear(&scene->tables[i], work);
    for (size_t i = 0; i < scene->textures.count; i++) {
        queue_retire_image(work, &scene->textures.items[i].plain);
        queue_retire_image(work, &scene->textures.items[i].premultiplied);
    }
    while (scene->meshes.count > 0)
        queue_retire(work, &scene->meshes.items[--scene->meshes.count].data);
    scene->object_meshes.count = scene->material_features.count = 0;
    memset(scene->feature_users, 0, sizeof scene->feature_users);
    scene->objects_shown = 0;
    scene->fewest_meshlets = scene->most_meshlets = 0;
}

void store_close(store *scene) {
    if (!scene->shaders) return;
    forget_scene(scene);
    for (size_t i = 0; i < SAMPLER_DESCRIPTORS; i++)
        vkDestroySampler(store_gpu(scene)->handle, scene->samplers[i], NULL);
    free(scene->textures.items);
    free(scene->meshes.items);
    free(scene->object_meshes.items);
    free(scene->material_features.items);
}

bool store_apply(store *scene, const dio_packet *packet) {
    scene->daylight = packet->daylight;
    scene->time = packet->time;
    if (packet->version == packet->base) return true;
    if (packet->base == 0) forget_scene(scene);
    queue_barrier(scene->shaders->work);
    if (store_textures(scene, packet) && store_meshes(scene, packet) &&
        store_materials(scene, packet) && store_objects(scene, packet) &&
        store_lights(scene, packet) && store_sprites(scene, packet) &&
        store_billboards(scene, packet) && store_shapes(scene, packet))
        return true;
    /* Half a packet may refer to things that are absent, and must never be drawn. */
    forget_scene(scene);
    return false;
}

void store_change_features(store *scene, uint32_t before, uint32_t after) {
    for (uint32_t bit = 0; (before ^ after) >> bit; bit++)
        scene->feature_users[bit] += (after >> bit & 1) - (before >> bit & 1);
}

uint32_t store_features(const store *scene) {
    uint32_t features = scene->tables[TABLE_LIGHTS].limit > 0 ? FEATURE_LIGHTS : 0;
    if (scene->tables[TABLE_BILLBOARDS].limit > 0) features |= FEATURE_BILLBOARDS;
    if (store_shape_limit(scene) > 0) features |= FEATURE_SHAPES;
    for (uint32_t bit = 0; bit < COUNT_OF(scene->feature_users); bit++)
        if (scene->feature_users[bit] > 0) features |= 1u << bit;
    return features;
}
