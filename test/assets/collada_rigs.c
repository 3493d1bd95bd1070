/* The skins, morphs and clips of COLLADA files. */
#include "assets/collada_text.h"

#define ANIMATION(id, target, stride, values, kind, rest)                                          \
    "<animation id='" id                                                                           \
    "'>" SOURCE(id "-t", "float", 1, "0 2") SOURCE(id "-v", "float", stride, values)               \
        SOURCE(id "-i", "Name", 1, kind " " kind) "<sampler id='" id                               \
                                                  "-s'>" INPUT("INPUT", id "-t", 0)                \
                                                      INPUT("OUTPUT", id "-v", 0)                  \
                                                          INPUT("INTERPOLATION", id "-i", 0) rest  \
        "</sampler><channel source='#" id "-s' target='" target "'/></animation>"
#define LIBRARY(animations) "<library_animations>" animations "</library_animations>"
#define ARM                                                                                        \
    "<node id='arm'><translate sid='at'>0 0 0</translate><rotate sid='turn'>0 0 1 0</rotate>"      \
    "<matrix sid='m'>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix><node id='hand' sid='grip'>"          \
    "<translate>1 0 0</translate>" SHOW "</node></node>"

static dio_point hand_at(fixture *f, const char *libraries, const char *clip, double time) {
    load_collada(f, libraries, ARM);
    dio_object character = dio_spawn(f->scene, dio_model_load(f->scene, "model.dae"), NULL);
    assert_true(
        dio_play(f->scene, character, &(dio_play_desc){.clip = clip, .offset = (float)time}));
    dio_scene_commit(f->scene, 0);
    dio_affine world;
    assert_true(dio_object_world(f->scene, dio_object_find(f->scene, character, "hand"), &world));
    return world.origin;
}

#define HAND_AT(animations, time) hand_at(f, QUAD LIBRARY(animations), NULL, time)

FILE_TEST(channels_reach_vectors_members_and_matrices) {
    dio_point at = HAND_AT(ANIMATION("a", "arm/at", 3, "0 0 0 2 4 6", "LINEAR", ""), 1);
    assert_xyz(at, 2, 2, 3);
    at = HAND_AT(ANIMATION("a", "arm/at.Y", 1, "0 4", "LINEAR", "")
                     ANIMATION("b", "arm/at(2)", 1, "5 9", "STEP", ""),
                 1);
    assert_xyz(at, 1, 2, 5);
    at = HAND_AT(ANIMATION("a", "arm/m", 16,
                           "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1  0 -1 0 0 1 0 0 0 0 0 1 0 0 0 0 1",
                           "LINEAR", ""),
                 1);
    assert_xyz(at, sqrt(0.5), sqrt(0.5), 0);
}

FILE_TEST(a_whole_turn_between_two_keys) {
    dio_point at = HAND_AT(ANIMATION("a", "arm/turn.ANGLE", 1, "0 360", "LINEAR", ""), 0.5);
    assert_xyz(at, 0, 1, 0);
}

/* With level handles at the thirds it is 3s² - 2s³, which is 5/32 a quarter of the way. */
FILE_TEST(a_bezier_curve_eases) {
    dio_point at = HAND_AT(
        SOURCE("out", "float", 2, "0.666667 0 3 32") SOURCE("in", "float", 2, "-1 0 1.333333 32")
            ANIMATION("a", "arm/at.Z", 1, "0 32", "BEZIER",
                      INPUT("OUT_TANGENT", "out", 0) INPUT("IN_TANGENT", "in", 0)),
        0.5);
    assert_near(at.z, 5, 0.02);
}

FILE_TEST(clips_are_stated_ranges_or_separate_takes) {
#define RISE ANIMATION("rise", "arm/at.Y", 1, "0 4", "LINEAR", "")
    dio_point at = hand_at(
        f,
        QUAD LIBRARY(RISE) "<library_animation_clips><animation_clip name='late' "
                           "start='1' end='2'><instance_animation url='#rise'/></animation_clip>"
                           "</library_animation_clips>",
        "late", 0.5);
    assert_near(at.y, 3, 1e-5);
    at = hand_at(f, QUAD LIBRARY(RISE ANIMATION("fall", "arm/at.Y", 1, "0 -4", "LINEAR", "")),
                 "fall", 1);
    assert_near(at.y, -2, 1e-5);
}

#define MORPH                                                                                      \
    GEOMETRY("smile", "0 0 0 1.5 0 2 1.5 1 0 0 1 0", QUAD_SHAPES)                                  \
    "<library_controllers><controller id='morph'><morph source='#g'>" SOURCE("ids", "IDREF", 1,    \
                                                                             "smile")              \
        SOURCE("weights", "float", 1, "0.25") "<targets>" INPUT("MORPH_TARGET", "ids", 0) INPUT(   \
            "MORPH_WEIGHT", "weights", 0) "</targets></morph></controller></library_controllers>"

FILE_TEST(a_skin_over_a_morph) {
    dio_model_desc model = load_collada(
        f,
        QUAD MORPH LIBRARY(ANIMATION(
            "a", "weights(0)", 1, "0.5 1", "LINEAR",
            "")) "<library_controllers><controller id='skin'><skin "
                 "source='#morph'><bind_shape_matrix>"
                 "1 0 0 0 0 1 0 3 0 0 1 0 0 0 0 1</bind_shape_matrix>" SOURCE("joints", "Name", 1,
                                                                              "grip")
                     SOURCE("binds", "float", 16, "1 0 0 -1 0 1 0 0 0 0 1 0 0 0 0 1")
                         SOURCE("w", "float", 1, "1") "<joints>" INPUT("JOINT", "joints", 0)
                             INPUT("INV_BIND_MATRIX", "binds",
                                   0) "</joints>"
                                      "<vertex_weights>" INPUT("JOINT", "joints", 0)
                                          INPUT("WEIGHT", "w",
                                                1) "<vcount>0 1 1 1</vcount><v>0 0 0 0 -1 "
                                                   "0</v></vertex_weights></skin></controller>"
                                                   "</library_controllers>",
        "<node id='twin'><node id='other' sid='grip'/></node>" ARM
        "<node id='body'><instance_controller url='#skin'><skeleton>#arm</skeleton>"
        "</instance_controller></node>");
    dio_model_node body = node_named(model, "body");
    dio_mesh_desc mesh = mesh_of(f, body);
    dio_skin skin = model.skins[body.skin - 1];
    const char *const movers[] = {"body", "hand", "hand", "body"};
    for (size_t v = 0; v < 4; v++)
        assert_string_equal(model.nodes[skin.joints[mesh.joints[v * mesh.influences]]].name,
                            movers[v]);
    assert_xyz(skin.inverse_binds[0].origin, -1, 3, 0);
    assert_string_equal(mesh.targets[0].name, "smile");
    assert_xyz(mesh.targets[0].positions[1], 0, 0, 2);
    assert_near(body.morph_weights[0], 0.25, 0);
    dio_channel channel = model.clips[0].channels[0];
    assert_true(channel.property == DIO_PROPERTY_WEIGHTS && channel.values[0] == 0.5f);
}

FILE_TEST(blenders_shape_keys) {
    dio_model_desc model = load_collada(
        f, "<asset><authoring_tool>Blender 3.4.1</authoring_tool></asset>" QUAD MORPH, SHOWN);
    assert_int_equal(first_mesh(f, model).target_count, 1);
}

FILE_TEST(mayas_visibility) {
    dio_model_desc model = load_collada(
        f, QUAD LIBRARY(ANIMATION("a", "part/v", 1, "0 1", "STEP", "")),
        "<node id='part'>" SHOW "<extra><technique profile='FCOLLADA'><visibility sid='v'>0"
        "</visibility></technique></extra></node>");
    assert_true(node_named(model, "part").hidden);
    assert_int_equal(model.clips[0].channels[0].property, DIO_PROPERTY_VISIBLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(channels_reach_vectors_members_and_matrices),
        WITH_FIXTURE(a_whole_turn_between_two_keys),
        WITH_FIXTURE(a_bezier_curve_eases),
        WITH_FIXTURE(clips_are_stated_ranges_or_separate_takes),
        WITH_FIXTURE(a_skin_over_a_morph),
        WITH_FIXTURE(blenders_shape_keys),
        WITH_FIXTURE(mayas_visibility),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
