#include "vulkan/store/store.h"

#include <stdlib.h>
#include <string.h>

void store_open(store *scene, pipelines *shaders) {
    *scene = (store){.shaders = shaders,
                     .placement_table = {sizeof(gpu_placement)},
                     .object_table = {sizeof(gpu_object)},
                     .mesh_table = {sizeof(gpu_mesh)},
                     .material_table = {sizeof(gpu_material)},
                     .light_table = {sizeof(gpu_light)}};
}

/* Samplers, and which descriptors have been written, outlive the scene's contents. */
static void forget_scene(store *scene) {
    queue *work = scene->shaders->work;
    table *tables[] = {&scene->placement_table, &scene->object_table, &scene->mesh_table,
                       &scene->material_table, &scene->light_table};
    for (size_t i = 0; i < COUNT_OF(tables); i++) table_clear(tables[i], work);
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
        vkDestroySampler(scene->shaders->work->gpu->handle, scene->samplers[i], NULL);
    free(scene->textures.items);
    free(scene->meshes.items);
    free(scene->object_meshes.items);
    free(scene->material_features.items);
}

bool store_apply(store *scene, const dio_packet *packet) {
    scene->daylight = packet->daylight;
    if (packet->version == packet->base) return true;
    if (packet->base == 0) forget_scene(scene);
    queue_barrier(scene->shaders->work);
    if (store_textures(scene, packet) && store_meshes(scene, packet) &&
        store_materials(scene, packet) && store_objects(scene, packet) &&
        store_lights(scene, packet))
        return true;
    /* Half a packet may refer to things that are absent, and must never be drawn. */
    forget_scene(scene);
    return false;
}

uint32_t store_features(const store *scene) {
    uint32_t features = scene->light_table.limit > 0 ? FEATURE_LIGHTS : 0;
    for (uint32_t bit = 0; bit < COUNT_OF(scene->feature_users); bit++)
        if (scene->feature_users[bit] > 0) features |= 1u << bit;
    return features;
}
