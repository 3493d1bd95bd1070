/* Material extensions, variants, and what surrounds a scene. */
#include "fixture.h"

SCENE_TEST(extensions_get_defaults_and_limits) {
    dio_material_desc desc;
    dio_material_get(scene, MATERIAL(.specular.color = {0, 0.5f}), &desc);
    assert_true(desc.specular.factor == 1 && desc.specular.ior == 1.5f &&
                desc.specular.color.r == 0);
    assert_true(desc.iridescence.ior == 1.3f && desc.clearcoat.normal_scale == 1);
    assert_true(desc.anisotropy.map.scale.y == 1 && desc.rim.width == 0.33f &&
                desc.dissolve.scale == 1);
    dio_scene_commit(scene, 0);
    BAD(MATERIAL(.sheen.roughness = 2).index,
        "material: sheen.roughness is 2, but must be at most 1");
    BAD(MATERIAL(.specular.ior = 0.5f).index,
        "material: specular.ior is 0.5, but must be at least 1");
    BAD(MATERIAL(.rim.intensity = NAN).index, "material: rim.intensity is not finite");
    BAD(MATERIAL(.clearcoat.map.uv_set = 2).index,
        "material: clearcoat.map.uv_set is 2, but must be from 0 to 1");
}

SCENE_TEST(every_map_keeps_its_texture) {
    dio_material_desc d = {0};
    dio_texture *textures[] = {&d.specular.map.texture,
                               &d.specular.color_map.texture,
                               &d.clearcoat.map.texture,
                               &d.clearcoat.roughness_map.texture,
                               &d.clearcoat.normal_map.texture,
                               &d.sheen.color_map.texture,
                               &d.sheen.roughness_map.texture,
                               &d.transmission.map.texture,
                               &d.transmission.thickness_map.texture,
                               &d.iridescence.map.texture,
                               &d.iridescence.thickness_map.texture,
                               &d.anisotropy.map.texture,
                               &d.rim.noise_texture};
    for (int i = 0; i < 13; i++) *textures[i] = TEXTURE(1, 1, one_pixel);
    dio_material material = dio_material_create(scene, &d);
    for (int i = 0; i < 13; i++) dio_texture_destroy(scene, *textures[i]);
    assert_true(dio_material_update(scene, material, &d));
    assert_int_equal(dio_scene_snapshot(scene)->textures.count, 13);
    dio_material_destroy(scene, material);
    assert_int_equal(dio_scene_snapshot(scene)->textures.count, 0);
}

static uint32_t material_of(dio_scene *scene, dio_object root, const char *part) {
    dio_object_desc desc;
    assert_true(dio_object_get(scene, dio_object_find(scene, root, part), &desc));
    return desc.material.index;
}

SCENE_TEST(variants_outlast_their_model) {
    dio_material own = MATERIAL(0), red = MATERIAL(.color = {1, 0, 0, 1});
    dio_model_node nodes[] = {
        {0, "seat", .mesh = cube, own, .variant_materials = (dio_material[]){red, {0}}},
        {1, "leg", .mesh = cube, own}};
    dio_model model = dio_model_create(
        scene, &(dio_model_desc){NULL, 2, nodes, .variant_count = 2,
                                 .variants = (const char *[]){"red", "plain"}, .owns_parts = true});
    dio_object chair = dio_spawn(scene, model, &(dio_spawn_desc){.name = "chair"});
    dio_object other = dio_spawn(scene, model, &(dio_spawn_desc){chair});
    dio_model_destroy(scene, model);
    assert_int_equal(dio_scene_count(scene).materials, 0);
    assert_true(dio_is_same(dio_object_owner(scene, dio_object_find(scene, other, "leg")), other));
    assert_true(dio_object_set_variant(scene, chair, "red"));
    assert_int_equal(material_of(scene, chair, "seat"), red.index);
    assert_int_equal(material_of(scene, chair, "leg"), own.index);
    assert_int_equal(material_of(scene, other, "seat"), own.index);
    assert_true(dio_object_set_variant(scene, chair, "plain") &&
                dio_object_set_variant(scene, chair, NULL));
    assert_int_equal(material_of(scene, chair, "seat"), own.index);
    dio_scene_commit(scene, 0);
    BAD(dio_object_set_variant(scene, chair, "blue"),
        "object \"chair\": there is no variant \"blue\"; it has \"red\", \"plain\"");
    dio_object_destroy(scene, chair);
    assert_int_equal(dio_scene_snapshot(scene)->materials.count, 1);
}

SCENE_TEST(a_panorama_is_sent_when_it_changes) {
    const dio_rgb pixels[] = {{1, 2, 3}, {4, 5, 6000}};
    BAD(dio_scene_set_environment(scene,
                                  &(dio_environment_desc){2, 1, (dio_rgb[2]){[1].g = INFINITY}}),
        "environment: pixel 1: its colour is not finite");
    assert_true(dio_scene_set_environment(scene, &(dio_environment_desc){2, 1, pixels}));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_memory_equal(
        dio_packet_at(packet, RECORDS(packet, environments, dio_packet_environment)->pixels),
        pixels, sizeof pixels);
    commit_is_empty(scene);
    dio_scene_set_environment(scene, NULL);
    packet = dio_scene_commit(scene, 0);
    assert_int_equal(RECORDS(packet, environments, dio_packet_environment)->width, 0);
}

SCENE_TEST(fog_and_flags_reach_the_packet) {
    BAD(dio_scene_set_fog(scene, &(dio_fog){NAN}), "fog: density is not finite");
    BAD(dio_scene_set_daylight(scene, &(dio_daylight){.environment_exposure = INFINITY}),
        "daylight: environment_exposure is not finite");
    dio_scene_set_fog(scene, &(dio_fog){0.5f, .base_height = 7});
    LIGHT(.shadows = true);
    SPRITE(.unpickable = true);
    dio_debug_screen_rectangle(dio_scene_debug(scene), (dio_vec2){1, 0.5f}, (dio_vec2){-20.2f, 3},
                               (dio_vec2){10, 4}, NULL);
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_true(packet->fog.density == 0.5f && packet->fog.base_height == 7);
    assert_true(RECORDS(packet, lights, dio_packet_light)->desc.shadows);
    assert_true(RECORDS(packet, sprites, dio_packet_sprite)->desc.unpickable);
    const dio_packet_shape *shape = RECORDS(packet, frame_shapes, dio_packet_shape);
    assert_true(shape->kind == DIO_SHAPE_SCREEN_RECTANGLE && shape->on_top);
    assert_xyz(shape->origin, 1, 0.5, 0);
    assert_xyz(shape->axes[0], -20, 3, 0);
    assert_xyz(shape->axes[1], 10, 4, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extensions_get_defaults_and_limits),
        cmocka_unit_test(every_map_keeps_its_texture),
        cmocka_unit_test(variants_outlast_their_model),
        cmocka_unit_test(a_panorama_is_sent_when_it_changes),
        cmocka_unit_test(fog_and_flags_reach_the_packet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
