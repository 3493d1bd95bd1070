#include "workloads/kit.h"

#include "procedural/hall.h"
#include "procedural/robot.h"

#include <string.h>

const workload *const workloads[] = {
    &level_workload,         &level_moving_workload,   &town_workload,
    &product_workload,       &showcase_workload,       &cloud_workload,
    &plain_workload,         &crowd_workload,          &forest_workload,
    &swarm_workload,         &debug_workload,          &pick_workload,
    &city_workload,          &interior_workload,       &variety_workload,
    &overrides_workload,     &parade_workload,         &smoke_workload,
    &churn_workload,         &cameras_simple_workload, &cameras_arms_workload,
    &cameras_level_workload, &load_large_workload,     &load_nodes_workload,
    &load_small_workload,    &scan_workload,           &remesh_workload,
    &points_workload,        &hierarchy_deep_workload, &hierarchy_wide_workload,
    &labels_workload,        &lights_workload,         &growth_workload,
    &streaming_workload,     &toon_workload,           &programs_workload,
    &decals_workload,        &particles_workload,      NULL};

static const dio_daylight sun_and_ambient = {.sun_direction = {-0.4f, -0.8f, -0.4f},
                                             .sun = {2.5f, 2.5f, 2.5f},
                                             .zenith = {0.25f, 0.25f, 0.25f},
                                             .horizon = {0.25f, 0.25f, 0.25f},
                                             .ground = {0.25f, 0.25f, 0.25f}};

const workload *workload_find(const char *name) {
    const workload *const *each = workloads;
    while (*each && strcmp((*each)->name, name) != 0) each++;
    return *each;
}

/* The monkey has no texture, and coordinates would only make its LODs more cautious. */
static dio_mesh copy_untextured(dio_scene *scene, dio_mesh original) {
    dio_mesh_desc mesh;
    if (!dio_mesh_get(scene, original, &mesh)) return (dio_mesh){0};
    mesh.uvs[0] = mesh.uvs[1] = NULL;
    mesh.tangents = NULL;
    return dio_mesh_create(scene, &mesh);
}

static dio_mesh copy_first_mesh(dio_scene *scene, dio_model model, const char *path) {
    dio_model_desc desc;
    if (!dio_model_get(scene, model, &desc)) return (dio_mesh){0};
    for (size_t i = 0; i < desc.node_count; i++)
        if (!dio_is_null(desc.nodes[i].mesh)) return copy_untextured(scene, desc.nodes[i].mesh);
    dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "%s: there is no mesh to be the monkey", path);
    return (dio_mesh){0};
}

/* The file's textures go with its model, so they count in no memory figure. */
static dio_mesh load_monkey(dio_scene *scene, const char *path, const dio_load_desc *how) {
    dio_model model = dio_model_load_with(scene, path, how);
    if (dio_is_null(model)) return (dio_mesh){0};
    dio_mesh mesh = copy_first_mesh(scene, model, path);
    dio_model_destroy(scene, model);
    return mesh;
}

/* It has Suzanne's 3,936 triangles, and is about her size. */
static dio_mesh make_built_in_monkey(dio_scene *scene) {
    dio_mesh blob = procedural_blob(scene, 48, 42, 0);
    if (dio_is_null(blob)) return blob;
    dio_mesh mesh = copy_untextured(scene, blob);
    dio_mesh_destroy(scene, blob);
    return mesh;
}

static dio_model load_walker(dio_scene *scene, const char *path, const dio_load_desc *how) {
    dio_model_desc desc;
    dio_model model = dio_model_load_with(scene, path, how);
    if (!dio_is_null(model) && dio_model_get(scene, model, &desc) && desc.clip_count == 0)
        dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "%s: there is no clip for the walker to play",
                       path);
    return model;
}

bool workload_build(workload_scene *world, const workload *chosen, uint32_t count,
                    workload_models models) {
    dio_scene *scene = world->scene;
    world->workload = chosen;
    world->count = count;
    dio_scene_set_daylight(scene, &sun_and_ambient);
    world->prop.material = dio_material_create(
        scene, &(dio_material_desc){.color = {0.8f, 0.6f, 0.4f, 1}, .roughness = 0.7f});
    if (chosen->uses_monkey)
        world->prop.mesh = models.monkey ? load_monkey(scene, models.monkey, &models.how)
                                         : make_built_in_monkey(scene);
    if (chosen->uses_walker)
        world->walker =
            models.walker ? load_walker(scene, models.walker, &models.how) : robot_create(scene);
    if (chosen->uses_level)
        world->model = models.level ? dio_model_load_with(scene, models.level, &models.how)
                                    : hall_create(scene);
    if (chosen->uses_product && models.product)
        world->model = dio_model_load_with(scene, models.product, &models.how);
    world->panorama = models.panorama;
    return dio_scene_status(scene) == DIO_OK && (!chosen->build || chosen->build(world)) &&
           dio_scene_status(scene) == DIO_OK;
}

bool workload_update(workload_scene *world, uint32_t frame, dio_camera *camera) {
    if (world->workload->camera) *camera = world->workload->camera(world, frame);
    return !world->workload->update || world->workload->update(world, frame);
}
