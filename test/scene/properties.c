/* Clips that animate visibility, materials, lights and cameras, as engines are told of them. */
#include "figures.h"

#include <diorama/checker.h>

enum { MOST = 32, BULB = 0, SHADE, GLASS, LIGHT_NODES };

/* What an engine would know. Every packet passes the checker. */
typedef struct seen {
    dio_checker *checker;
    dio_packet_object objects[MOST];
    dio_packet_material materials[MOST];
    dio_packet_light light;
} seen;

static const dio_packet *commit(dio_scene *scene, seen *known, double time) {
    const dio_packet *packet = dio_scene_commit(scene, time);
    dio_error error = {0};
    if (!dio_checker_pass(known->checker, packet, packet->size, &error))
        fail_msg("%s", error.message);
    FOR_EACH_RECORD(objects, dio_packet_object) known->objects[record->index] = *record;
    FOR_EACH_RECORD(materials, dio_packet_material) known->materials[record->index] = *record;
    FOR_EACH_RECORD(lights, dio_packet_light) known->light = *record;
    return packet;
}

#define SEEN_TEST(name)                                                                            \
    static void name##_seen(dio_scene *scene, dio_mesh cube, seen *known);                         \
    TEST(name) {                                                                                   \
        dio_scene *scene = dio_scene_create(NULL);                                                 \
        seen known = {dio_checker_create(NULL)};                                                   \
        name##_seen(scene, dio_mesh_box(scene, (dio_vec3){1, 1, 1}), &known);                      \
        dio_checker_destroy(known.checker);                                                        \
        dio_scene_destroy(scene);                                                                  \
    }                                                                                              \
    static void name##_seen(dio_scene *scene, dio_mesh cube, seen *known)

static const float second[] = {0, 1};

#define OF_MATERIAL(id, name, ...)                                                                 \
    { 0, DIO_PROPERTY_MATERIAL, 0, 2, second, FLOATS(__VA_ARGS__), name, id }
#define OF_NODE(node, property, name, ...)                                                         \
    { node, DIO_PROPERTY_##property, 0, 2, second, FLOATS(__VA_ARGS__), name }

/* Each clip takes 1 s. "polish" takes the roughness, which rests at 0.5, from 0 to 1; "plate" does
 * so to metallic; "dim" takes the light from 8 to 0; "blink" hides the shade from half way on. */
static dio_model make_light(dio_scene *scene, dio_mesh cube, dio_material paint) {
    const dio_model_node nodes[] = {
        [BULB] = {0, "bulb", .mesh = cube, paint, .camera = &(dio_camera){.far_clip = 9},
                  .light = &(dio_light_desc){.intensity = 3}},
        [SHADE] = {0, "shade"},
        [GLASS] = {1 + SHADE, "glass", {4}, .mesh = cube, paint},
    };
    const dio_channel channels[] = {
        OF_MATERIAL(paint, "roughness", 0, 1),   OF_MATERIAL(paint, "metallic", 0, 1),
        OF_NODE(BULB, LIGHT, "intensity", 8, 0), OF_NODE(BULB, CAMERA, "fov", 1, 2),
        OF_NODE(SHADE, VISIBLE, NULL, 1, 0),
    };
    return MODEL("lamp", LIGHT_NODES, nodes, .clip_count = 5,
                 .clips = (dio_clip[]){{"polish", 1, channels},
                                       {"plate", 1, channels + 1},
                                       {"dim", 2, channels + 2},
                                       {"blink", 1, channels + 4},
                                       {"idle"}});
}

static dio_object spawn_light(dio_scene *scene, dio_mesh cube) {
    return dio_spawn(scene, make_light(scene, cube, MATERIAL(.roughness = 0.5f)), NULL);
}

static dio_material_desc look_of(const seen *known, dio_object object) {
    return known->materials[known->objects[object.index].material].desc;
}

#define PART(root, name) dio_object_find(scene, root, name)

static float roughness_at(dio_scene *scene, seen *known, dio_object point_light, double time) {
    commit(scene, known, time);
    return look_of(known, PART(point_light, "bulb")).roughness;
}

SEEN_TEST(each_copy_shows_its_own_time_and_leaves_the_material_alone) {
    dio_material paint = MATERIAL(.roughness = 0.5f);
    dio_object point_lights[3], bystander = OBJECT(.mesh = cube, .material = paint);
    assert_true(dio_spawn_many(scene, make_light(scene, cube, paint), 3, NULL, NULL, point_lights));
    commit(scene, known, 0);
    assert_true(dio_play_many(scene, 2, point_lights, NULL, (double[]){0, 0.125}, NULL));
    commit(scene, known, 10);
    const dio_packet *packet = commit(scene, known, 10.25);
    assert_int_equal(packet->materials.count, 2);
    assert_int_equal(packet->objects.count + packet->poses.count + packet->lights.count, 0);
    const float expected[] = {0.25f, 0.375f, 0.5f};
    for (int i = 0; i < 3; i++)
        assert_near(look_of(known, PART(point_lights[i], "glass")).roughness, expected[i], 0);
    assert_near(look_of(known, bystander).roughness, 0.5, 0);
    dio_object_desc bulb;
    assert_true(dio_object_get(scene, PART(point_lights[0], "bulb"), &bulb));
    assert_true(dio_is_same(bulb.material, paint));
    assert_int_equal(dio_scene_count(scene).materials, 1);
}

SEEN_TEST(pauses_seeks_and_repeats_apply_and_what_holds_still_is_not_sent) {
    dio_object point_light = spawn_light(scene, cube);
    PLAY(point_light, "polish", .repeat = DIO_REPEAT_PING_PONG);
    commit(scene, known, 0);
    assert_near(roughness_at(scene, known, point_light, 1.25), 0.75, 0);
    dio_playback_pause(scene, point_light, 0, true);
    dio_scene_bounds(scene);
    assert_near(roughness_at(scene, known, point_light, 1.75), 0.25, 0);
    assert_int_equal(commit(scene, known, 3)->materials.count, 0);
    dio_playback_seek(scene, point_light, 0, 0.125);
    assert_near(roughness_at(scene, known, point_light, 3), 0.125, 0);
    PLAY(point_light, "polish", .repeat = DIO_REPEAT_ONCE);
    commit(scene, known, 3);
    assert_near(roughness_at(scene, known, point_light, 9), 1, 0);
    assert_int_equal(commit(scene, known, 10)->materials.count, 0);
    dio_playback_stop(scene, point_light, 0, 0);
    assert_near(roughness_at(scene, known, point_light, 10), 0.5, 0);
}

SEEN_TEST(fades_go_to_rest_and_a_higher_layer_changes_only_what_it_animates) {
    dio_object point_light = spawn_light(scene, cube);
    PLAY(point_light, "polish", .paused = true);
    PLAY(point_light, "plate", .layer = 1, .offset = 0.5, .paused = true, .weight = 0.5f);
    assert_near(roughness_at(scene, known, point_light, 0), 0, 0);
    assert_near(look_of(known, PART(point_light, "bulb")).metallic, 0.25, 0);
    PLAY(point_light, "idle", .fade = 4);
    commit(scene, known, 0);
    assert_near(roughness_at(scene, known, point_light, 1), 0.125, 0);
    assert_near(roughness_at(scene, known, point_light, 4), 0.5, 0);
    dio_playback_stop(scene, point_light, 1, 2);
    commit(scene, known, 4);
    commit(scene, known, 5);
    assert_near(look_of(known, PART(point_light, "bulb")).metallic, 0.125, 0);
}

/* No more than four fades of 8 s are under way, between values at most 1 apart. */
SEEN_TEST(fades_that_interrupt_each_other_stay_smooth) {
    dio_object point_light = spawn_light(scene, cube);
    float before = roughness_at(scene, known, point_light, 0);
    for (int i = 0; i < 12; i++) {
        PLAY(point_light, "polish", .offset = i % 2 ? 0.75 : 0.99, .paused = true, .fade = 8);
        assert_near(roughness_at(scene, known, point_light, i), before, 1e-5);
        before = roughness_at(scene, known, point_light, i + 1);
    }
    assert_true(before > 0.75f && before < 0.99f);
}

SEEN_TEST(a_copy_follows_updates_and_variants_of_its_material) {
    dio_material red = MATERIAL(.color = {1, 0, 0, 1}), blue = MATERIAL(.color = {0, 0, 1, 1});
    dio_model_node node = {.mesh = cube, red, .variant_materials = &blue};
    const dio_channel channels[] = {OF_MATERIAL(red, "metallic", 0.25f, 1),
                                    OF_MATERIAL(blue, "metallic", 0.75f, 1)};
    dio_object sofa =
        dio_spawn(scene,
                  MODEL(NULL, 1, &node, .clip_count = 1, .clips = &(dio_clip){NULL, 2, channels},
                        .variant_count = 1, .variants = (const char *[]){"blue"}),
                  NULL);
    PLAY(sofa, .paused = true);
    commit(scene, known, 0);
    assert_true(dio_material_update(scene, red, &(dio_material_desc){.color = {0, 1, 0, 1}}));
    commit(scene, known, 0);
    assert_true(look_of(known, sofa).color.g == 1 && look_of(known, sofa).metallic == 0.25f);
    dio_object_set_variant(scene, sofa, "blue");
    commit(scene, known, 0);
    assert_true(look_of(known, sofa).color.b == 1 && look_of(known, sofa).metallic == 0.75f);
    dio_object_set_material(scene, sofa, MATERIAL(.metallic = 1));
    commit(scene, known, 0);
    assert_near(look_of(known, sofa).metallic, 1, 0);
}

SEEN_TEST(lights_and_cameras_play) {
    dio_object point_light = spawn_light(scene, cube);
    PLAY(point_light, "dim", .repeat = DIO_REPEAT_ONCE);
    commit(scene, known, 0);
    commit(scene, known, 0.25);
    dio_camera camera;
    assert_true(dio_object_camera(scene, PART(point_light, "bulb"), &camera));
    assert_true(known->light.desc.intensity == 6 && camera.fov == 1.25f && camera.far_clip == 9);
    dio_playback_set_weight(scene, point_light, 0, 0.5f);
    commit(scene, known, 1);
    assert_true(dio_object_camera(scene, PART(point_light, "bulb"), &camera));
    assert_near(known->light.desc.intensity, 1.5, 0);
    assert_near(camera.fov, (DIO_PI / 3 + 2) / 2, 1e-6);
}

SEEN_TEST(clips_and_the_program_each_hide_for_themselves) {
    dio_object point_light = spawn_light(scene, cube), glass = PART(point_light, "glass");
    PLAY(point_light, "blink", .offset = 0.75);
    assert_near(dio_object_bounds(scene, point_light).max.x, 0.5, 0);
    for (int frame = 0; frame < 6; frame++) {
        dio_object_set_hidden(scene, PART(point_light, "shade"), frame == 3);
        commit(scene, known, frame / 2.0);
        assert_int_equal(known->objects[glass.index].mesh != 0, frame == 1 || frame == 5);
    }
}

SEEN_TEST(visibility_passes_through_joints_to_skins_and_lights_but_not_to_sockets) {
    const dio_model_node nodes[] = {
        {0, "ghost", .hidden = true},
        {1, "arm"},
        {2, "sleeve", .mesh = make_sleeve(scene), .skin = 1, .light = &(dio_light_desc){0}}};
    const dio_channel channels[] = {OF_NODE(0, VISIBLE, NULL, 1, 1),
                                    OF_NODE(1, VISIBLE, NULL, 1, 0)};
    dio_object ghost = dio_spawn(scene,
                                 MODEL(NULL, 3, nodes, 1, &(dio_skin){3, (uint32_t[]){0, 1, 1}}, 1,
                                       &(dio_clip){NULL, 2, channels}),
                                 NULL);
    dio_object sword = OBJECT(.mesh = cube), sleeve = PART(ghost, "sleeve");
    assert_true(dio_object_attach(scene, sword, ghost, "arm"));
    for (int frame = 0; frame < 4; frame++) {
        if (frame == 1) PLAY(ghost, 0);
        if (frame == 3) dio_playback_stop(scene, ghost, 0, 0);
        commit(scene, known, 0.75 * frame);
        assert_int_equal(known->objects[sleeve.index].mesh != 0, frame == 1);
        assert_int_equal(!known->light.removed, frame == 1);
        assert_true(known->objects[sword.index].mesh);
    }
}

SEEN_TEST(a_part_that_leaves_is_at_rest_and_nothing_outlasts_its_users) {
    dio_texture texture = TEXTURE(1, 1, one_pixel);
    dio_material paint = MATERIAL(.roughness = 0.5f, .color_map.texture = texture);
    dio_model model = make_light(scene, cube, paint);
    dio_object point_light = dio_spawn(scene, model, NULL), bulb = PART(point_light, "bulb"),
               glass = PART(point_light, "glass");
    assert_true(dio_model_destroy(scene, model) && dio_material_destroy(scene, paint) &&
                dio_texture_destroy(scene, texture));
    const char *clips[] = {"polish", "dim", "blink"};
    for (uint32_t i = 0; i < 3; i++)
        assert_true(PLAY(point_light, clips[i], .offset = 0.75, .paused = true, .layer = i));
    assert_near(roughness_at(scene, known, point_light, 0), 0.75, 0);
    dio_object_set_parent(scene, bulb, (dio_object){0}, DIO_KEEP_LOCAL);
    dio_object_set_parent(scene, PART(point_light, "shade"), bulb, DIO_KEEP_LOCAL);
    commit(scene, known, 0);
    assert_true(known->objects[glass.index].mesh && known->light.desc.intensity == 3);
    assert_near(look_of(known, bulb).roughness, 0.5, 0);
    dio_object_destroy(scene, bulb);
    PLAY(point_light, "dim");
    commit(scene, known, 0);
    dio_object_destroy(scene, point_light);
    const dio_packet *packet = commit(scene, known, 1);
    assert_true(known->materials[1].removed && known->materials[2].removed);
    assert_int_equal(RECORDS(packet, textures, dio_packet_texture)->width, 0);
}

SEEN_TEST(zero_is_zero_and_strength_multiplies_emission) {
    dio_material paint = MATERIAL(.emissive = {1, 2, 0});
    const dio_channel channels[] = {OF_MATERIAL(paint, "color", 0, 0, 0, 0, 1, 1, 1, 1),
                                    OF_MATERIAL(paint, "normal_scale", 0, 1),
                                    OF_MATERIAL(paint, "color_map.scale", 0, 0, 1, 1),
                                    OF_MATERIAL(paint, "emissive_strength", 3, 1),
                                    OF_NODE(0, LIGHT, "color", 0, 0, 0, 1, 1, 1)};
    dio_model_node node = {.mesh = cube, paint, .light = &(dio_light_desc){0}};
    dio_object copy = dio_spawn(
        scene, MODEL(NULL, 1, &node, .clip_count = 1, .clips = &(dio_clip){NULL, 5, channels}),
        NULL);
    PLAY(copy, 0);
    commit(scene, known, 0);
    dio_material_desc look = look_of(known, copy);
    assert_true(look.color.r == 0 && look.color.a == 0 && look.normal_scale == 0);
    assert_true(look.color_map.scale.x == 0 && known->light.desc.color.g == 0);
    assert_true(look.emissive.r == 3 && look.emissive.g == 6 && look.emissive.b == 0);
}

SCENE_TEST(one_weight_moves_one_target) {
    dio_morph_target targets[] = {{(dio_vec3[]){{0}, {1}, {0}}}, {(dio_vec3[]){{0}, {0}, {0, 2}}}};
    dio_model_node node = {.mesh = MESH(3, triangle, .target_count = 2, .targets = targets),
                           .morph_weights = FLOATS(1, 0)};
    dio_channel lift = {0, DIO_PROPERTY_WEIGHT, 0, 2, second, second, .target = 1};
    dio_object face = dio_spawn(
        scene, MODEL(NULL, 1, &node, .clip_count = 1, .clips = &(dio_clip){NULL, 1, &lift}), NULL);
    PLAY(face, .offset = 0.5);
    assert_xyz(dio_object_bounds(scene, face).max, 2, 2, 0);
}

SEEN_TEST(added_clips_find_their_materials_and_lights_by_node) {
    dio_model model = make_light(scene, cube, MATERIAL(0));
    dio_material other = MATERIAL(0);
    dio_model_node node = {0, "bulb", .mesh = cube, other, .light = &(dio_light_desc){0}};
    const dio_channel channels[] = {OF_MATERIAL(other, "roughness", 0.125f, 0),
                                    OF_NODE(0, LIGHT, "intensity", 7, 0),
                                    OF_NODE(0, LIGHT, "range", 1, 2)};
    dio_object point_light = dio_spawn(scene, model, NULL);
    assert_true(dio_model_add_clips(
        scene, model,
        MODEL(NULL, 1, &node, .clip_count = 1, .clips = &(dio_clip){"flash", 3, channels})));
    assert_true(PLAY(point_light, "flash"));
    assert_near(roughness_at(scene, known, point_light, 0), 0.125, 0);
    assert_near(known->light.desc.intensity, 7, 0);
}

static bool accepts(dio_scene *scene, dio_channel channel) {
    return MODEL("m", 1, &(dio_model_node){0}, .clip_count = 1,
                 .clips = &(dio_clip){NULL, 1, &channel})
        .index;
}

SCENE_TEST(bad_channels_name_their_cause) {
    BAD(accepts(scene, (dio_channel)OF_NODE(0, LIGHT, "glow", 0, 1)),
        "model \"m\": clip 0: channel 0: there is no member \"glow\" to animate");
    BAD(accepts(scene, (dio_channel)OF_NODE(0, LIGHT, NULL, 0, 1)),
        "model \"m\": clip 0: channel 0: its member is null");
    BAD(accepts(scene, (dio_channel)OF_NODE(0, LIGHT, "range", 0, 1)),
        "model \"m\": clip 0: channel 0: node 0 has no light");
    BAD(accepts(scene, (dio_channel)OF_NODE(0, CAMERA, "fov", 0, 1)),
        "model \"m\": clip 0: channel 0: node 0 has no camera");
    STALE(accepts(scene, (dio_channel)OF_MATERIAL({0}, "metallic", 0, 1)),
          "model \"m\": clip 0: channel 0: the material id is null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_copy_shows_its_own_time_and_leaves_the_material_alone),
        cmocka_unit_test(pauses_seeks_and_repeats_apply_and_what_holds_still_is_not_sent),
        cmocka_unit_test(fades_go_to_rest_and_a_higher_layer_changes_only_what_it_animates),
        cmocka_unit_test(fades_that_interrupt_each_other_stay_smooth),
        cmocka_unit_test(a_copy_follows_updates_and_variants_of_its_material),
        cmocka_unit_test(lights_and_cameras_play),
        cmocka_unit_test(clips_and_the_program_each_hide_for_themselves),
        cmocka_unit_test(visibility_passes_through_joints_to_skins_and_lights_but_not_to_sockets),
        cmocka_unit_test(a_part_that_leaves_is_at_rest_and_nothing_outlasts_its_users),
        cmocka_unit_test(zero_is_zero_and_strength_multiplies_emission),
        cmocka_unit_test(one_weight_moves_one_target),
        cmocka_unit_test(added_clips_find_their_materials_and_lights_by_node),
        cmocka_unit_test(bad_channels_name_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
