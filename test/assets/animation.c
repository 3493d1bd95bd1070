/* Skins, morph targets and clips. */
#include "assets/fixture.h"

#include <diorama/packet.h>

#include <stdio.h>

#define PER_VERTEX "'type':'VEC4','count':3"
#define SKINNED_MESH                                                                               \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}]"

/* Accessors 1 and 2. Vertex 2 follows joint 1, and vertex 0 names joint 200 with no weight. */
static void add_influences(fixture *f) {
    add_array(f, (const uint8_t[12]){0, 200, [8] = 1}, 12, BYTES PER_VERTEX);
    add_array(f, (const float[12]){1, [4] = 1, [8] = 1}, 48, FLOATS PER_VERTEX);
}

static dio_mesh_desc mesh_at(fixture *f, dio_model_desc model, size_t node) {
    dio_mesh_desc mesh;
    assert_true(dio_mesh_get(f->scene, model.nodes[node].mesh, &mesh));
    return mesh;
}

FILE_TEST(skins_are_shared_and_need_no_inverse_binds) {
    const float binds[2][16] = {{1, [5] = 1, [10] = 1, [15] = 1},
                                {0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 5, 6, 7, 1}};
    add_influences(f);
    add_array(f, binds, sizeof binds, FLOATS "'type':'MAT4','count':2");
    dio_model_desc model = load(
        f, "'nodes':[{'mesh':0,'skin':2},{'mesh':0,'skin':1},{'mesh':0,'skin':2},{},{},{'mesh':0}],"
           "'skins':[{'joints':['unused']},{'joints':[3,4]},"
           "{'joints':[4,3],'inverseBindMatrices':3}]," SKINNED_MESH);
    assert_int_equal(model.skin_count, 2);
    assert_int_equal(model.nodes[0].skin, model.nodes[2].skin);
    assert_int_equal(model.nodes[5].skin, 0);
    dio_skin bound = model.skins[model.nodes[0].skin - 1];
    assert_int_equal(bound.joints[0], 4);
    assert_xyz(bound.inverse_binds[1].origin, 5, 6, 7);
    assert_xyz(bound.inverse_binds[1].axes[1], -2, 0, 0);
    assert_int_equal(model.skins[model.nodes[1].skin - 1].joints[0], 3);
}

FILE_TEST(joints_outside_the_scene_come_with_their_ancestors_and_nothing_else) {
    add_influences(f);
    dio_model_desc model =
        load(f, "'scenes':[{'nodes':[0]}],'skins':[{'joints':[1,3]}],'nodes':[{'mesh':0,'skin':0},"
                "{'name':'hand','mesh':0,'scale':[0,0,0]},{'name':'rig','children':[1,3,4]},"
                "{'name':'foot'},{'name':'prop'}]," SKINNED_MESH);
    assert_int_equal(model.node_count, 4);
    dio_model_node hand = model.nodes[model.skins[0].joints[0]];
    assert_string_equal(hand.name, "hand");
    assert_true(dio_is_null(hand.mesh) && hand.zero_scale);
    assert_string_equal(model.nodes[hand.parent - 1].name, "rig");
    assert_int_equal(model.nodes[model.skins[0].joints[1]].parent, hand.parent);
}

static float weight_of(dio_mesh_desc mesh, size_t vertex, uint16_t joint) {
    float sum = 0;
    for (size_t i = vertex * mesh.influences; i < (vertex + 1) * mesh.influences; i++)
        if (mesh.joints[i] == joint) sum += mesh.weights[i];
    return sum;
}

FILE_TEST(sets_of_different_types_join_and_sum_to_one) {
    add_influences(f);
    add_array(f, (const uint16_t[12]){1, 2, [8] = 2}, 24, SHORTS PER_VERTEX);
    add_array(f, (const uint8_t[12]){51, 204}, 12, BYTES PER_VERTEX ",'normalized':true");
    add_array(f, (const uint16_t[12]){[8] = 65535}, 24, SHORTS PER_VERTEX ",'normalized':true");
    dio_mesh_desc mesh = load_mesh(
        f, "'nodes':[{'mesh':0,'skin':0},{},{},{}],'skins':[{'joints':[1,2,3]}],"
           "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,"
           "'JOINTS_1':3,'WEIGHTS_1':4,'JOINTS_2':3,'WEIGHTS_2':5}}]}]");
    assert_near(weight_of(mesh, 0, 0), 0.5, 1e-4);
    assert_near(weight_of(mesh, 0, 1), 0.1, 1e-4);
    assert_near(weight_of(mesh, 0, 2), 0.4, 1e-4);
    assert_near(weight_of(mesh, 2, 2), 0.5, 1e-4);
}

FILE_TEST(bad_skins) {
    add_influences(f);
    add_accessor(f, FLOATS "'type':'MAT4','count':1");
#define SKIN(members)                                                                              \
    "'scenes':[{'nodes':[0]}],'skins':[{" members "}]," SKINNED_MESH                               \
    ",'nodes':[{'name':'body','mesh':0,'skin':0},{},{},{'children':[4]},{'children':[3]}]"
    const char *cases[][2] = {
        {SKIN("'joints':[1]"), "node 0 \"body\": its mesh uses joint 1, but skin 0 has 1 joints"},
        {SKIN("'joints':[1,9]"), "skin 0: a joint is 9, but the file has 5 nodes"},
        {SKIN("'joints':[]"), "skin 0: has no joints"},
        {SKIN("'joints':[1,3]"), "node 3: has no root"},
        {SKIN("'joints':[1,2],'inverseBindMatrices':3"), "has 2 joints, but 1 inverse bind"},
        {PRIMITIVE("'attributes':{'POSITION':0,'JOINTS_0':1}"), "WEIGHTS_0 must come together"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        refuse(f, cases[i][0], DIO_ERROR_FORMAT, cases[i][1]);
    refuse(f, PRIMITIVE("'attributes':{'POSITION':0,'JOINTS_4':1}"), DIO_ERROR_LIMIT,
           "at most 16 joints");
}

#define HIDDEN "'extensions':{'KHR_node_visibility':{'visible':false}}"
#define SHOWN "'extensions':{'KHR_node_visibility':{'visible':true}}"

FILE_TEST(a_hidden_node_hides_its_descendants_and_still_bends_skins) {
    add_influences(f);
    write_gltf(f, "model.gltf",
               "'extensionsRequired':['KHR_node_visibility'],'skins':[{'joints':[1,2]}],"
               "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},'nodes':["
               "{'mesh':0,'skin':0,'extensions':{'KHR_node_visibility':{}}},"
               "{'children':[2,4]," HIDDEN "},{'translation':[0,2,0],'children':[3]," SHOWN "},"
               "{'mesh':0,'translation':[9,0,0]," SHOWN "},"
               "{'extensions':{'KHR_lights_punctual':{'light':0}}},"
               "{'children':[6]," HIDDEN "},{'mesh':0,'skin':0}]," SKINNED_MESH);
    dio_model model = dio_model_load(f->scene, "model.gltf");
    dio_spawn(f->scene, model, NULL);
    assert_xyz(dio_model_bounds(f->scene, model).max, 1, 3, 0);
    assert_xyz(dio_scene_bounds(f->scene).max, 1, 3, 0);
    const dio_packet *packet = dio_scene_commit(f->scene, 0);
    assert_int_equal(packet->objects.count, 1);
    assert_true(((const dio_packet_light *)dio_packet_at(packet, packet->lights.offset))->removed);
    refuse(f, "'nodes':[{'extensions':{'KHR_node_visibility':{'visible':0}}}]", DIO_ERROR_FORMAT,
           "visible");
}

#define KEYS(count) FLOATS "'type':'SCALAR','count':" #count
#define CLIP(sampler, target)                                                                      \
    "'animations':[{'name':'Wave','samplers':[{" sampler                                           \
    "}],'channels':[{'sampler':0,'target':{" target "}}]}]"

FILE_TEST(dense_sparse_and_quantised_targets_agree_on_every_reload) {
    const float spline[] = {0, 0.25f, 2, -2, 1, 0};
    add_array(f, (const float[]){0, 2}, 8, KEYS(2));
    add_array(f, spline, sizeof spline, KEYS(6));
    add_array(f, (const float[9]){[7] = -1}, 36, FLOATS "'type':'VEC3','count':3");
    add_array(f, (const int8_t[9]){[7] = -127}, 9,
              "'componentType':5120,'type':'VEC3','count':3,'normalized':true");
    add_view(f, (const uint8_t[]){2}, 1, "");
    add_accessor(f, FLOATS "'type':'VEC3','count':3,'sparse':{'count':1,'indices':{" BYTES
                           "'bufferView':5},'values':{'bufferView':3,'byteOffset':24}}");
    for (int round = 0; round < 6; round++) {
        char text[512];
        snprintf(
            text, sizeof text,
            PRIMITIVE(POSITIONS ",'targets':[{'POSITION':%d}]") "," CLIP(
                "'input':1,'output':2,'interpolation':'CUBICSPLINE'", "'node':0,'path':'weights'"),
            3 + round % 3);
        write_gltf(f, "model.gltf", text);
        dio_model id = dio_model_load(f->scene, "model.gltf");
        dio_model_desc model;
        assert_true(dio_model_get(f->scene, id, &model));
        assert_xyz(mesh_at(f, model, 0).targets[0].positions[1], 0, 0, 0);
        assert_xyz(mesh_at(f, model, 0).targets[0].positions[2], 0, -1, 0);
        assert_int_equal(model.clips[0].channels[0].interpolation, DIO_INTERPOLATION_CUBIC);
        assert_memory_equal(model.clips[0].channels[0].values, spline, sizeof spline);
        assert_true(dio_model_destroy(f->scene, id));
    }
}

FILE_TEST(each_primitive_with_targets_gets_the_weights_and_a_channel) {
    add_array(f, (const float[]){3}, 4, KEYS(1));
    add_array(f, (const uint8_t[]){51, 255}, 2,
              BYTES "'type':'SCALAR','count':2,'normalized':true");
    dio_model_desc model =
        load(f, "'nodes':[{'mesh':0},{'mesh':0,'weights':[0.75,1]}],'meshes':[{'weights':[0.5,0],"
                "'extras':{'targetNames':['smile','frown']},'primitives':["
                "{" POSITIONS ",'targets':[{},{'POSITION':0}]},{" POSITIONS "},"
                "{" POSITIONS ",'targets':[{'POSITION':0}]}]}]," CLIP("'input':1,'output':2",
                                                                      "'node':1,'path':'weights'"));
    assert_near(model.nodes[3].morph_weights[0], 0.5, 0);
    assert_near(model.nodes[5].morph_weights[0], 0.75, 0);
    assert_int_equal(mesh_at(f, model, 2).target_count, 0);
    assert_string_equal(mesh_at(f, model, 3).targets[1].name, "frown");
    dio_clip clip = model.clips[0];
    assert_int_equal(clip.channel_count, 2);
    assert_int_equal(clip.channels[0].node, 5);
    assert_int_equal(clip.channels[1].node, 7);
    assert_near(clip.channels[1].values[0], 0.2, 1e-6);
    assert_near(clip.duration, 3, 0);
}

FILE_TEST(targets_morph_colours_and_the_coordinates_in_use) {
    add_array(f, (const float[]){0, 0, 0.5f, 0, 0, -2}, 24, FLOATS "'type':'VEC2','count':3");
    add_array(f, (const int8_t[12]){[4] = -127, [7] = 127}, 12,
              "'componentType':5120,'normalized':true," PER_VERTEX);
    write_picture("p.png");
    dio_mesh_desc mesh =
        load_mesh(f, PRIMITIVE("'material':0,'attributes':{'POSITION':0,'COLOR_0':0,'"
                               "TEXCOORD_2':1},'targets':["
                               "{'COLOR_0':0,'TEXCOORD_0':1},{'COLOR_0':2,'TEXCOORD_2':"
                               "1}]") ",'materials':[{'emissiveTexture':{'index':0,'"
                                      "texCoord':2}}],'textures':[{'source':0}],"
                                      "'images':[{'uri':'p.png'}]");
    assert_int_equal(f->notice_count, 0);
    assert_memory_equal(&mesh.targets[0].colors[1], (&(dio_rgba){1, 0, 0, 0}), sizeof(dio_rgba));
    assert_memory_equal(&mesh.targets[1].colors[1], (&(dio_rgba){-1, 0, 0, 1}), sizeof(dio_rgba));
    assert_null(mesh.targets[0].uvs[0]);
    assert_near(mesh.targets[1].uvs[1][2].y, -2, 0);
}

FILE_TEST(node_channels_and_those_left_out) {
    add_array(f, (const float[]){0, 1, 1}, 12, KEYS(3));
    add_array(f, (const int16_t[12]){[3] = 32767, [5] = -32768, [11] = 32767}, 24,
              "'componentType':5122,'normalized':true," PER_VERTEX);
    dio_model_desc model =
        load(f, "'scenes':[{'nodes':[1]}],'nodes':[{},{'mesh':0}]," TRIANGLE_MESH
                ",'animations':[{'channels':[]},{'name':'Spin','samplers':[{'input':1,'output':0},"
                "{'input':1,'output':2,'interpolation':'STEP'}],'channels':["
                "{'sampler':0,'target':{'node':0,'path':'scale'}},{'sampler':0,'target':{'path':'"
                "colour'}},"
                "{'sampler':0,'target':{'node':1,'path':'translation'}},"
                "{'sampler':1,'target':{'node':1,'path':'rotation'}}]}]");
    assert_contains(f->last_notice, "channel 1: target: channels whose path is \"colour\"");
    dio_clip clip = model.clips[1];
    assert_string_equal(clip.name, "Spin");
    assert_int_equal(clip.channel_count, 2);
    assert_int_equal(clip.channels[0].property, DIO_PROPERTY_POSITION);
    assert_near(clip.channels[0].values[3], 1, 0);
    assert_int_equal(clip.channels[1].interpolation, DIO_INTERPOLATION_STEP);
    assert_near(fabsf(clip.channels[1].values[5]), 1, 1e-6);
}

FILE_TEST(bad_clips) {
    add_array(f, (const float[]){0, 2, 1}, 12, KEYS(3));
    add_array(f, (const float[]){0, NAN, 1}, 12, KEYS(3));
#define MOVE(sampler) PRIMITIVE(POSITIONS) "," CLIP(sampler, "'node':0,'path':'translation'")
    const char *cases[][2] = {
        {MOVE("'input':1,'output':0"), "animation 0 \"Wave\", channel 0: the key times are out of "
                                       "order: key 2 is at 1 s, after one at 2 s"},
        {MOVE("'input':2,'output':0"), "entry 1 of the key times is NaN"},
        {MOVE("'input':1,'output':1"), "sampler 0: output cannot be accessor 1"},
        {MOVE("'input':1,'output':0,'interpolation':'CUBICSPLINE'"), "3 keys need 9 values"},
        {MOVE("'output':0"), "input is missing"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        refuse(f, cases[i][0], DIO_ERROR_FORMAT, cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(skins_are_shared_and_need_no_inverse_binds),
        WITH_FIXTURE(joints_outside_the_scene_come_with_their_ancestors_and_nothing_else),
        WITH_FIXTURE(sets_of_different_types_join_and_sum_to_one),
        WITH_FIXTURE(bad_skins),
        WITH_FIXTURE(a_hidden_node_hides_its_descendants_and_still_bends_skins),
        WITH_FIXTURE(dense_sparse_and_quantised_targets_agree_on_every_reload),
        WITH_FIXTURE(each_primitive_with_targets_gets_the_weights_and_a_channel),
        WITH_FIXTURE(targets_morph_colours_and_the_coordinates_in_use),
        WITH_FIXTURE(node_channels_and_those_left_out),
        WITH_FIXTURE(bad_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
