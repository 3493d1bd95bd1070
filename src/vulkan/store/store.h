/* The engine's copy of the scene, on the GPU, kept in step by packets. */
#ifndef DIORAMA_VULKAN_STORE_STORE_H
#define DIORAMA_VULKAN_STORE_STORE_H

#include "vulkan/store/formats.h"
#include "vulkan/store/mipmaps.h"
#include "vulkan/store/table.h"

#include <diorama/packet.h>

typedef struct stored_texture {
    image plain;
    image premultiplied; /* only for colour that is not opaque all over */
    bool described;      /* its descriptors have been written before */
} stored_texture;

typedef struct stored_mesh {
    buffer data;
    gpu_mesh record;
    uint32_t users;
    uint32_t features;
    uint32_t fewest_meshlets, most_meshlets; /* in the range of any one level */
} stored_mesh;

typedef enum table_name {
    TABLE_PLACEMENTS,
    TABLE_OBJECTS,
    TABLE_MESHES,
    TABLE_MATERIALS,
    TABLE_LIGHTS,
    TABLE_SPRITES,
    TABLE_BILLBOARDS,
    TABLE_BILLBOARD_EXTRAS,
    TABLE_LASTING_SHAPES,
    TABLE_FRAME_SHAPES,
    TABLE_COUNT
} table_name;

typedef struct store {
    pipelines *shaders;
    table tables[TABLE_COUNT];
    ARRAY(stored_texture) textures;
    ARRAY(stored_mesh) meshes;
    ARRAY(uint32_t) object_meshes;
    ARRAY(uint32_t) material_features;
    VkSampler samplers[SAMPLER_DESCRIPTORS];
    texel_codec codecs[2]; /* sRGB, and linear */
    dio_daylight daylight;
    double time;

    uint32_t feature_users[32]; /* by bit of the FEATURE_ flags */
    uint32_t objects_shown;
    uint64_t fewest_meshlets, most_meshlets; /* that all objects together can ask for */
} store;

void store_open(store *scene, pipelines *shaders);
void store_close(store *scene);
bool store_apply(store *scene, const dio_packet *packet);

/* The FEATURE_ flags that the scene needs. */
uint32_t store_features(const store *scene);

/* One function for each section of a packet. */
bool store_textures(store *scene, const dio_packet *packet);
bool store_meshes(store *scene, const dio_packet *packet);
bool store_materials(store *scene, const dio_packet *packet);
bool store_objects(store *scene, const dio_packet *packet);
bool store_lights(store *scene, const dio_packet *packet);
bool store_sprites(store *scene, const dio_packet *packet);
bool store_billboards(store *scene, const dio_packet *packet);
bool store_shapes(store *scene, const dio_packet *packet);

/* Notes that something which needed the features `before` now needs those `after`. */
void store_change_features(store *scene, uint32_t before, uint32_t after);

static inline const device *store_gpu(const store *scene) {
    return scene->shaders->work->gpu;
}

static inline size_t store_shape_limit(const store *scene) {
    return scene->tables[TABLE_LASTING_SHAPES].limit + scene->tables[TABLE_FRAME_SHAPES].limit;
}

/* Makes the sampler if need be. Its descriptor is sampler_number(sampler). */
bool store_sampler(store *scene, dio_sampler sampler);
uint32_t sampler_number(dio_sampler sampler);

/* The descriptor of a texture's image. */
static inline uint32_t image_number(uint32_t texture, bool premultiplied) {
    return 2 * texture + premultiplied;
}

/* Adds `change` users of the mesh to the store's totals. */
static inline void store_count_meshlets(store *scene, const stored_mesh *mesh, int64_t change) {
    scene->fewest_meshlets += change * mesh->fewest_meshlets;
    scene->most_meshlets += change * mesh->most_meshlets;
}

#endif
