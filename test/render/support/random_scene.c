#include "random_scene.h"

#include <stdio.h>

/* One statement for each draw, since C leaves the order of an initialiser's parts open. */
static dio_vec3 random_vec3(uint64_t *seed, float low, float high) {
    dio_vec3 v;
    v.x = random_between(seed, low, high);
    v.y = random_between(seed, low, high);
    v.z = random_between(seed, low, high);
    return v;
}

static dio_quat random_rotation(uint64_t *seed) {
    dio_vec3 axis = random_vec3(seed, -1, 1);
    return dio_rotation(axis, random_between(seed, 0, 6));
}

static dio_material_desc random_material(uint64_t *seed, size_t kind, dio_texture checks) {
    dio_vec3 color = random_vec3(seed, 0.1f, 1), finish = random_vec3(seed, 0.2f, 1);
    bool cut_out = kind == KIT_MATERIALS - 1;
    return (dio_material_desc){.color = {color.x, color.y, color.z, 1},
                               .roughness = finish.x,
                               .metallic = kind == 1 ? finish.y : 0,
                               .unlit = kind == 2,
                               .color_map.texture =
                                   kind == 3 || cut_out ? checks : (dio_texture){0},
                               .double_sided = kind >= 4,
                               .alpha_mode = cut_out ? DIO_ALPHA_MASK : DIO_ALPHA_OPAQUE};
}

static dio_texture_desc random_checks(rig *r, uint64_t *seed) {
    const uint8_t colors[2][4] = {{255, 255, 255, 255}, {(uint8_t)random_below(seed, 256), 60, 30}};
    uint32_t size = 8u << random_below(seed, 3);
    return make_checks(r, size, size / 4, colors);
}

static void restyle_groups(dio_scene *scene, const kit *k, uint64_t *seed) {
    for (size_t i = 1; i < KIT_GROUPS; i++) {
        dio_vec3 scale = random_vec3(seed, 0.5f, 1.4f);
        if (i == 1) scale.y = -scale.y;
        dio_object_set_scale(scene, k->groups[i], scale);
        dio_object_set_rotation(scene, k->groups[i], random_rotation(seed));
        dio_object_set_position(scene, k->groups[i], widen(random_vec3(seed, -1, 1)));
    }
}

void restyle_kit(rig *r, const kit *k, uint64_t seed) {
    dio_texture_desc checks = random_checks(r, &seed);
    dio_texture_update(r->scene, k->checks, &checks);
    for (size_t i = 0; i < KIT_MATERIALS; i++) {
        dio_material_desc material = random_material(&seed, i, k->checks);
        dio_material_update(r->scene, k->materials[i], &material);
    }
    sheet ball = make_ball(r, 5 + random_below(&seed, 30), 12, 0.2);
    dio_mesh_update(r->scene, k->meshes[0], &ball.mesh);
    dio_light_desc light = {
        .parent = k->groups[0], .position = widen(random_vec3(&seed, -6, 6)), .intensity = 20};
    dio_light_update(r->scene, k->light, &light);
    restyle_groups(r->scene, k, &seed);
}

kit make_kit(rig *r, uint64_t seed) {
    dio_scene *scene = r->scene;
    kit k = {0};
    k.meshes[0] = dio_mesh_quad(scene, 1, 1);
    k.meshes[1] = dio_mesh_quad(scene, 4, 4);
    k.meshes[2] = dio_mesh_box(scene, (dio_vec3){1, 1, 1});
    k.meshes[3] = dio_mesh_box(scene, (dio_vec3){4, 3, 0.2f});
    k.meshes[4] = dio_mesh_box(scene, (dio_vec3){0.05f, 3, 0.05f});
    k.meshes[5] = dio_mesh_sphere(scene, 0.6f);
    k.meshes[6] = dio_mesh_cone(scene, 0.5f, 1.5f);
    k.meshes[7] = dio_mesh_torus(scene, 0.7f, 0.2f);
    k.checks = dio_texture_create(scene, &(dio_texture_desc){1, 1, (uint8_t[4]){0}});
    for (size_t i = 0; i < KIT_MATERIALS; i++) k.materials[i] = dio_material_create(scene, NULL);
    for (size_t i = 0; i < KIT_GROUPS; i++)
        k.groups[i] = dio_object_create(scene, &(dio_object_desc){.parent = k.groups[0]});
    k.light = dio_light_create(scene, &(dio_light_desc){.parent = k.groups[0]});
    restyle_kit(r, &k, seed);
    return k;
}

recipe random_recipe(uint64_t *seed) {
    recipe made;
    made.mesh = random_below(seed, KIT_MESHES);
    made.material = random_below(seed, KIT_MATERIALS);
    made.group = random_below(seed, KIT_GROUPS);
    made.position = widen(random_vec3(seed, -5, 5));
    made.rotation = random_rotation(seed);
    float size = random_below(seed, 5) ? 1 : 0.1f;
    made.scale = random_vec3(seed, 0.4f * size, 1.6f * size);
    if (!random_below(seed, 4)) made.scale.x = -made.scale.x;
    made.hidden = !random_below(seed, 12);
    return made;
}

dio_object add_recipe(rig *r, const kit *k, const recipe *made, size_t number) {
    char name[24];
    snprintf(name, sizeof name, "%zu", number);
    return dio_object_create(r->scene, &(dio_object_desc){.mesh = k->meshes[made->mesh],
                                                          .material = k->materials[made->material],
                                                          .parent = k->groups[made->group],
                                                          .position = made->position,
                                                          .rotation = made->rotation,
                                                          .scale = made->scale,
                                                          .hidden = made->hidden,
                                                          .name = name});
}

kit add_random_scene(rig *r, uint64_t seed, size_t count) {
    kit k = make_kit(r, seed);
    for (size_t i = 0; i < count; i++) {
        recipe made = random_recipe(&seed);
        add_recipe(r, &k, &made, i + 1);
    }
    return k;
}

dio_camera random_camera(uint64_t *seed) {
    vector way = unit(widen(random_vec3(seed, -1, 1)));
    dio_camera camera = {.eye = times(way, random_between(seed, 3, 14))};
    camera.target = widen(random_vec3(seed, -1, 1));
    camera.fov = random_between(seed, 0.6f, 1.6f);
    if (!random_below(seed, 3)) camera.ortho_height = random_between(seed, 4, 14);
    return camera;
}
