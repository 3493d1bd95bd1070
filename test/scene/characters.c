/* What characters are made of: meshes, parts, sockets, bindings and bounds. */
#include "figures.h"

static const dio_packet_object *sent_object(dio_scene *scene) {
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_int_equal(packet->objects.count, 1);
    return RECORDS(packet, objects, dio_packet_object);
}

static void check_binding(dio_scene *scene, uint32_t first_output, uint32_t first_weight) {
    const dio_packet_object *record = sent_object(scene);
    assert_int_equal(record->first_output, first_output);
    assert_int_equal(record->first_weight, first_weight);
    assert_int_equal(record->pose == 0,
                     first_output == DIO_NOT_BOUND && first_weight == DIO_NOT_BOUND);
}

SCENE_TEST(weights_are_normalised_and_targets_packed) {
    dio_morph_target targets[] = {{.normals = triangle}, {triangle, .name = "grow"}};
    dio_mesh mesh =
        MESH(3, triangle, .influences = 2, .joints = (uint16_t[]){0, 1, 2, 0, 1, 900},
             .weights = FLOATS(1, 3, 0, 0, 0.5f, 0), .target_count = 2, .targets = targets);
    dio_mesh_desc desc;
    assert_true(dio_mesh_get(scene, mesh, &desc) && dio_mesh_update(scene, mesh, &desc));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    const dio_packet_mesh *record = RECORDS(packet, meshes, dio_packet_mesh);
    assert_memory_equal(dio_packet_at(packet, record->weights), FLOATS(0.25f, 0.75f, 1, 0, 1, 0),
                        24);
    assert_memory_equal(dio_packet_at(packet, record->joints), ((uint16_t[]){0, 1, 2, 0, 1, 0}),
                        12);
    const dio_vec3 *offsets = dio_packet_at(packet, record->target_positions);
    assert_xyz(offsets[1], 0, 0, 0);
    assert_xyz(offsets[4], 1, 0, 0);
    assert_true(record->target_normals && !record->target_tangents);
}

SCENE_TEST(bad_skins_are_refused) {
    dio_model_node node = {.mesh = make_sleeve(scene), .skin = 1};
    const uint16_t joints[3] = {0};
    dio_scene_commit(scene, 0);
    BAD(MODEL("m", 1, &node, 1, &(dio_skin){2, (uint32_t[]){0, 0}}).index,
        "model \"m\": node 0: its mesh names joint 2, but skin 0 has 2 joints");
    BAD(MODEL("m", 1, &node, 1, &(dio_skin){1, (uint32_t[]){5}}).index,
        "model \"m\": skin 0: it names node 5, but there are 1 nodes");
    BAD(MODEL("m", 1, &node).index, "model \"m\": node 0: it names skin 0, but there are 0 skins");
    BAD(MESH(3, triangle, .influences = 1, .joints = joints, .weights = FLOATS(1, -1, 1)).index,
        "mesh: vertex 1: a weight is -1, but must be at least 0");
    BAD(MESH(3, triangle, .joints = joints).index,
        "mesh: it has joints or weights, but influences is 0");
    BAD(MESH(3, triangle, .target_count = 1,
             .targets = &(dio_morph_target){.normals = (dio_vec3[3]){[2].y = NAN}})
            .index,
        "mesh: morph target 0: normal 2 is not finite");
    PAST_LIMIT(MESH(3, triangle, .influences = 17).index,
               "mesh: 17 influences are more than the limit of 16");
}

SCENE_TEST(a_chain_may_have_as_many_joints_as_the_limit) {
    dio_model_node *nodes = calloc(DIO_MAX_JOINTS + 1, sizeof *nodes);
    for (uint32_t i = 0; i <= DIO_MAX_JOINTS; i++) nodes[i] = (dio_model_node){i, .position = {1}};
    uint32_t last = DIO_MAX_JOINTS;
    PAST_LIMIT(MODEL(NULL, last + 1, nodes, 1, &(dio_skin){1, &last}).index,
               "model: 16385 joints are more than the limit of 16384");
    last--;
    dio_object chain =
        dio_spawn(scene, MODEL(NULL, last + 1, nodes, 1, &(dio_skin){1, &last}), NULL);
    assert_xyz(joint_of(scene, chain, last).origin, DIO_MAX_JOINTS, 0, 0);
    free(nodes);
}

SCENE_TEST(one_deformed_mesh_is_one_object) {
    dio_object arm = spawn_arm(scene, (dio_mesh){0});
    assert_int_equal(dio_scene_count(scene).objects, 1);
    assert_true(dio_is_same(dio_object_find(scene, (dio_object){0}, "sleeve"), arm));
    assert_xyz(world_of(scene, arm).origin, 0, 0, 0);
    check_binding(scene, 3, 0);
    dio_spawn(scene, MODEL(NULL, 2, (dio_model_node[]){{0}, {1, .mesh = make_sleeve(scene)}}),
              NULL);
    assert_int_equal(dio_scene_count(scene).objects, 2);
    check_binding(scene, DIO_NOT_BOUND, 0);
}

SCENE_TEST(only_what_joints_carry_is_socketed) {
    dio_model_node nodes[] = {{0, "tower", .mesh = cube},
                              {0, "sails", {0, 5}, .mesh = cube, .zero_scale = true}};
    dio_channel grow = {1, DIO_PROPERTY_SCALE, 0, 1, FLOATS(0), FLOATS(2, 2, 2)};
    dio_object mill = dio_spawn(
        scene, MODEL(NULL, 2, nodes, .clip_count = 1, .clips = &(dio_clip){NULL, 1, &grow}), NULL);
    dio_object sails = dio_object_find(scene, mill, "sails");
    const dio_packet *packet = commit_sends(scene, 2, 2);
    assert_int_equal(packet->sockets.count, 1);
    assert_int_equal(RECORDS(packet, sockets, dio_packet_socket)->joint_from_object.index,
                     sails.index);
    assert_int_equal(RECORDS(packet, poses, dio_packet_pose)->root, mill.index);
    assert_xyz(world_of(scene, sails).axes[0], 0, 0, 0);
    dio_play(scene, mill, NULL);
    assert_xyz(dio_object_bounds(scene, mill).max, 1, 6, 1);
}

SCENE_TEST(sockets_follow_the_pose_and_are_sent_once) {
    dio_object arm = spawn_arm(scene, cube), torch = OBJECT(.position = {1});
    dio_object flame = OBJECT(.parent = torch, .position = {0, 0, 2}, .mesh = cube);
    dio_object_set_camera(scene, flame, &(dio_camera){0});
    assert_true(dio_object_attach(scene, torch, arm, "hand"));
    PLAY(arm, "lower");
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_int_equal(packet->sockets.count, 3); /* the light's carrier, the tip and the flame */
    const dio_packet_socket *socket = RECORDS(packet, sockets, dio_packet_socket) + 2;
    assert_int_equal(socket->joint, HAND);
    assert_xyz(socket->joint_from_object.origin, 1, 0, 2);
    const dio_light_desc *light = &RECORDS(packet, lights, dio_packet_light)->desc;
    assert_true(dio_is_same(light->parent, dio_object_find(scene, arm, "shoulder")));
    assert_xyz(light->position, 0, 0, 3);

    dio_object_set_position(scene, arm, AT(10));
    packet = commit_sends(scene, 0, 2);
    assert_int_equal(packet->sockets.count + packet->poses.count + packet->lights.count, 0);
    dio_camera camera;
    dio_object_camera(scene, flame, &camera);
    assert_xyz(camera.eye, 10, -3, 2);
    assert_true(dio_object_set_parent(scene, torch, arm, DIO_KEEP_WORLD));
    packet = commit_sends(scene, 0, 1);
    assert_xyz(RECORDS(packet, transforms, dio_packet_transform)->origin, 10, -3, 2);
}

SCENE_TEST(sockets_nest_up_to_the_limit) {
    dio_model model = make_arm(scene, make_sleeve(scene), (dio_mesh){0});
    dio_model armed = make_arm(scene, make_sleeve(scene), cube);
    dio_object arms[DIO_MAX_SOCKET_DEPTH + 2], box = OBJECT(0);
    dio_spawn_many(scene, model, 10, NULL, NULL, arms);
    for (int i = 1; i < 9; i++) assert_true(dio_object_attach(scene, arms[i + 1], arms[i], "hand"));
    PLAY(arms[8], "lower");
    assert_xyz(world_of(scene, arms[9]).origin, 14, -2, 0);
    dio_scene_commit(scene, 0);
    const char *cause = "9 sockets, one within another, are more than the limit of 8";
    assert_false(dio_object_attach(scene, arms[1], arms[0], "hand"));
    assert_contains(dio_scene_error(scene), cause);
    assert_false(dio_object_attach(scene, box, arms[9], "hand"));
    assert_true(dio_is_null(dio_spawn(scene, armed, &(dio_spawn_desc){arms[9]})));
    assert_contains(dio_scene_error(scene), cause);
    BAD(dio_object_attach(scene, arms[1], arms[2], "hand"),
        "object \"sleeve\": it would become its own ancestor");
}

SCENE_TEST(a_mesh_that_no_longer_fits_is_sent_unbound) {
    dio_mesh mesh = make_sleeve(scene), spare = make_sleeve(scene);
    dio_object arm = dio_spawn(scene, make_arm(scene, mesh, cube), NULL);
    dio_object sleeve = dio_object_find(scene, arm, "sleeve");
    dio_mesh_desc desc;
    dio_mesh_get(scene, spare, &desc);
    dio_scene_commit(scene, 0);
    desc.joints = (uint16_t[]){0, 1, 3};
    dio_mesh_update(scene, mesh, &desc);
    check_binding(scene, DIO_NOT_BOUND, 0);
    desc.joints = (uint16_t[]){0, 1, 1};
    desc.target_count = 0;
    dio_mesh_update(scene, mesh, &desc);
    check_binding(scene, 3, DIO_NOT_BOUND);
    dio_object_set_mesh(scene, sleeve, cube);
    check_binding(scene, DIO_NOT_BOUND, DIO_NOT_BOUND);
    dio_object_set_mesh(scene, sleeve, spare);
    check_binding(scene, 3, 0);
    assert_true(dio_is_same(dio_object_owner(scene, sleeve), arm));
    dio_object_set_parent(scene, sleeve, (dio_object){0}, DIO_KEEP_LOCAL);
    check_binding(scene, DIO_NOT_BOUND, DIO_NOT_BOUND);
    assert_true(dio_is_same(dio_object_owner(scene, sleeve), sleeve));
}

SCENE_TEST(a_rig_lasts_as_long_as_its_characters) {
    dio_model model = make_arm(scene, make_sleeve(scene), cube);
    dio_object arm = dio_spawn(scene, model, NULL);
    dio_scene_commit(scene, 0);
    dio_model_destroy(scene, model);
    commit_is_empty(scene);
    PLAY(arm, "lower");
    dio_joint_info joint;
    dio_joint_get(scene, arm, dio_joint_find(scene, arm, "hand"), &joint);
    assert_string_equal(joint.name, "hand");
    assert_near(raised(scene, arm), -1, 1e-6);
    dio_object_destroy(scene, arm);
    make_arm(scene, make_sleeve(scene), cube);
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_true(packet->rigs.count == 2 && packet->clips.count == 6);
    assert_int_equal(RECORDS(packet, rigs, dio_packet_rig)->joint_count, 0);
    assert_int_equal(RECORDS(packet, poses, dio_packet_pose)->rig, 0);
}

SCENE_TEST(bounds_and_bones_follow_the_pose) {
    dio_model model = make_arm(scene, make_sleeve(scene), cube);
    dio_object arm = dio_spawn(scene, model, &(dio_spawn_desc){.position = {1e7}});
    PLAY(arm, "lower");
    dio_bounds sleeve = dio_object_bounds(scene, dio_object_find(scene, arm, "sleeve"));
    assert_xyz(sleeve.min, 1e7, -2, 0);
    assert_xyz(sleeve.max, 1e7, 0, 0);
    assert_xyz(dio_scene_bounds(scene).min, 1e7 - 0.5, -3, -0.5);
    assert_xyz(dio_model_bounds(scene, model).max, 3, 0.5, 0.5);
    dio_morph_set(scene, arm, "flex", 2);
    assert_near(dio_object_bounds(scene, arm).max.x, 1e7 + 2, 1e-5);
    assert_true(dio_debug_skeleton(scene, arm, NULL));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_int_equal(packet->frame_shapes.count, 2);
    assert_xyz(RECORDS(packet, frame_shapes, dio_packet_shape)[1].origin, 1e7, -1, 0);
}

SCENE_TEST(a_target_that_shrinks_a_mesh_shrinks_its_bounds) {
    dio_mesh mesh = MESH(3, triangle, .target_count = 1,
                         .targets = &(dio_morph_target){(dio_vec3[]){{0}, {-0.5f}, {0, -1}}});
    dio_model model =
        MODEL(NULL, 1, &(dio_model_node){.mesh = mesh, .morph_weights = FLOATS(0.5f)});
    assert_xyz(dio_model_bounds(scene, model).min, 0, 0, 0);
    assert_xyz(dio_model_bounds(scene, model).max, 0.75, 0.5, 0);
    dio_morph_set(scene, dio_spawn(scene, model, NULL), "0", -1);
    assert_xyz(dio_scene_bounds(scene).max, 1.5, 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_are_normalised_and_targets_packed),
        cmocka_unit_test(bad_skins_are_refused),
        cmocka_unit_test(a_chain_may_have_as_many_joints_as_the_limit),
        cmocka_unit_test(one_deformed_mesh_is_one_object),
        cmocka_unit_test(only_what_joints_carry_is_socketed),
        cmocka_unit_test(sockets_follow_the_pose_and_are_sent_once),
        cmocka_unit_test(sockets_nest_up_to_the_limit),
        cmocka_unit_test(a_mesh_that_no_longer_fits_is_sent_unbound),
        cmocka_unit_test(a_rig_lasts_as_long_as_its_characters),
        cmocka_unit_test(bounds_and_bones_follow_the_pose),
        cmocka_unit_test(a_target_that_shrinks_a_mesh_shrinks_its_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
