/* Checking and storing terrains, which are meshes that hold only heights. */
#include "base/blob.h"
#include "scene/state.h"

static bool build_terrain(const subject *about, const void *given, stored_mesh *mesh) {
    const dio_terrain_desc *desc = given;
    if (!check_terrain(about, desc)) return false;
    mesh->block = blob_copy(desc->heights, terrain_height_count(desc) * sizeof(float));
    if (!mesh->block) return REFUSE_MEMORY(about);
    mesh->terrain = (dio_terrain_desc){
        .columns = desc->columns,
        .rows = desc->rows,
        .heights = (const float *)mesh->block,
        .width = desc->width > 0 ? desc->width : (float)(desc->columns - 1),
        .depth = desc->depth > 0 ? desc->depth : (float)(desc->rows - 1),
        .name = mesh->desc.name,
    };
    return true;
}

dio_mesh dio_terrain_create(dio_scene *scene, const dio_terrain_desc *desc) {
    dio_terrain_desc given = desc ? *desc : (dio_terrain_desc){0};
    return mesh_create((subject){scene, "terrain", given.name}, build_terrain, &given);
}

bool dio_terrain_update(dio_scene *scene, dio_mesh terrain, const dio_terrain_desc *desc) {
    dio_terrain_desc given = desc ? *desc : (dio_terrain_desc){0};
    return mesh_update((subject){scene, "terrain", given.name}, terrain, build_terrain, &given);
}

bool dio_terrain_get(dio_scene *scene, dio_mesh terrain, dio_terrain_desc *out) {
    if (!SCENE_HAS(scene, meshes.pool.ids, terrain)) return false;
    const stored_mesh *mesh = &scene->meshes.items[terrain.index];
    const subject *about = &(subject){scene, "mesh", mesh->desc.name};
    if (!CHECK_GIVEN(about, out, "out")) return false;
    if (!mesh->terrain.heights) return REFUSE(about, DIO_ERROR_ARGUMENT, "it is not a terrain");
    *out = mesh->terrain;
    return true;
}

dio_bounds terrain_bounds(const dio_terrain_desc *terrain) {
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < terrain_height_count(terrain); i++) {
        low = MIN(low, terrain->heights[i]);
        high = MAX(high, terrain->heights[i]);
    }
    double x = terrain->width / 2.0, z = terrain->depth / 2.0;
    return (dio_bounds){{-x, low, -z}, {x, high, z}};
}
