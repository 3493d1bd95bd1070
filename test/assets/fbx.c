/* FBX files, written as text. They are in centimetres, with Z up. */
#include "assets/fixture.h"

#include <stdio.h>

#define TRIANGLE                                                                                   \
    "Geometry: 1, 'Geometry::', 'Mesh' {\nVertices: *9 {\na: 0,0,0,100,0,0,0,0,300\n}\n"           \
    "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\nLayerElementMaterial: 0 {\nMappingInformationType: "  \
    "'AllSame'\n"                                                                                  \
    "ReferenceInformationType: 'IndexToDirect'\nMaterials: *1 {\na: 0\n}\n}\nLayer: 0 {\n"         \
    "LayerElement: {\nType: 'LayerElementMaterial'\nTypedIndex: 0\n}\n}\n}\nModel: 2, "            \
    "'Model::body', 'Mesh' {\nVersion: "                                                           \
    "232\n}\n"

/* Keys at one and three seconds. */
#define CURVE(id, values)                                                                          \
    "AnimationCurve: " #id                                                                         \
    ", 'AnimCurve::', '' {\nKeyTime: *2 {\na: 46186158000,138558474000\n}\n"                       \
    "KeyValueFloat: *2 {\na: " values "\n}\n}\n"
#define TAKE                                                                                       \
    "AnimationStack: 20, 'AnimStack::Wave', '' {\n}\nAnimationLayer: 21, 'AnimLayer::', '' {\n}\n" \
    "AnimationCurveNode: 22, 'AnimCurveNode::', '' {\n}\n"
#define TAKE_LINKS "C: 'OO',21,20\nC: 'OO',22,21\n"

static void write_fbx(const char *objects, const char *links) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text,
             "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
             "GlobalSettings: {\nProperties70: {\nP: 'UpAxis', 'int', 'Integer', '',2\n"
             "P: 'FrontAxis', 'int', 'Integer', '',1\nP: 'FrontAxisSign', 'int', 'Integer', '',-1\n"
             "P: 'UnitScaleFactor', 'double', 'Number', '',1\n}\n}\n"
             "Objects: {\n" TRIANGLE "%s}\nConnections: {\nC: 'OO',2,0\nC: 'OO',1,2\n%s}\n",
             objects, links);
    write_json("model.fbx", text);
}

FILE_TEST(units_and_up_axis) {
    write_fbx("", "");
    assert_xyz(dio_model_bounds(f->scene, dio_model_load(f->scene, "model.fbx")).max, 1, 3, 0);
}

FILE_TEST(an_embedded_texture) {
    /* The bytes of a TGA of one orange pixel. */
    write_fbx("Material: 3, 'Material::paint', '' {\nShadingModel: 'phong'\n}\n"
              "Texture: 4, 'Texture::', '' {\nRelativeFilename: 'C:\\art\\orange.tga'\n}\n"
              "Video: 5, 'Video::', 'Clip' {\nRelativeFilename: 'C:\\art\\orange.tga'\n"
              "Content: ,\n'AAACAAAAAAAAAAAAAQABABgAMmTI'\n}\n",
              "C: 'OO',3,2\nC: 'OP',4,3,'DiffuseColor'\nC: 'OO',5,4\n");
    dio_material_desc material;
    dio_texture_desc texture;
    assert_true(
        dio_material_get(f->scene, first_drawn(load_path(f, "model.fbx")).material, &material));
    assert_true(dio_texture_get(f->scene, material.color_map.texture, &texture));
    assert_memory_equal(texture.pixels, "\xC8\x64\x32\xFF", 4);
}

static dio_point joint_origin(fixture *f, dio_object character, const char *name) {
    dio_affine world;
    assert_true(
        dio_joint_world(f->scene, character, dio_joint_find(f->scene, character, name), &world));
    return world.origin;
}

/* The arm is 2 m up, turned a quarter about the vertical at rest and half as much again midway. */
FILE_TEST(a_skin_and_a_clip_on_a_joint_with_a_rest_rotation) {
    write_fbx("Model: 3, 'Model::arm', 'LimbNode' {\nProperties70: {\n"
              "P: 'PreRotation', 'Vector3D', 'Vector', '',0,0,90\n"
              "P: 'Lcl Translation', 'Lcl Translation', '', 'A',0,0,200\n}\n}\n"
              "Model: 4, 'Model::hand', 'LimbNode' {\nProperties70: {\n"
              "P: 'Lcl Translation', 'Lcl Translation', '', 'A',100,0,0\n}\n}\n"
              "Deformer: 5, 'Deformer::', 'Skin' {\n}\nDeformer: 6, 'SubDeformer::', 'Cluster' {\n"
              "Indexes: *1 {\na: 2\n}\nWeights: *1 {\na: 1\n}\n"
              "Transform: *16 {\na: 0,-1,0,0,1,0,0,0,0,0,1,0,-100,0,-200,1\n}\n"
              "TransformLink: *16 {\na: 0,1,0,0,-1,0,0,0,0,0,1,0,0,100,200,1\n}\n}\n" TAKE CURVE(
                  23, "0,90"),
              "C: 'OO',3,0\nC: 'OO',4,3\nC: 'OO',5,1\nC: 'OO',6,5\nC: 'OO',4,6\n" TAKE_LINKS
              "C: 'OP',22,3,'Lcl Rotation'\nC: 'OP',23,22,'d|Z'\n");
    dio_model_desc model = load_path(f, "model.fbx");
    dio_skin skin = model.skins[first_drawn(model).skin - 1];
    dio_mesh_desc mesh = first_mesh(f, model);
    assert_string_equal(model.nodes[skin.joints[mesh.joints[2 * mesh.influences]]].name, "hand");
    assert_string_equal(model.nodes[skin.joints[mesh.joints[0]]].name, "body");
    assert_xyz(skin.inverse_binds[0].origin, -100, 0, -200);

    dio_object character = dio_spawn(f->scene, dio_model_load(f->scene, "model.fbx"), NULL);
    assert_xyz(joint_origin(f, character, "hand"), 0, 2, -1);
    assert_true(dio_play(f->scene, character,
                         &(dio_play_desc){.clip = "Wave", .offset = model.clips[0].duration - 1}));
    dio_scene_commit(f->scene, 0);
    assert_xyz(joint_origin(f, character, "hand"), -sqrt(0.5), 2, -sqrt(0.5));
}

FILE_TEST(a_clip_turns_about_a_pivot) {
    write_fbx("Model: 3, 'Model::door', 'Null' {\nProperties70: {\n"
              "P: 'RotationPivot', 'Vector3D', 'Vector', '',100,0,0\n}\n}\n" TAKE CURVE(23, "0,90"),
              "C: 'OO',3,0\n" TAKE_LINKS "C: 'OP',22,3,'Lcl Rotation'\nC: 'OP',23,22,'d|Z'\n");
    dio_model_desc model = load_path(f, "model.fbx");
    assert_int_equal(model.clip_count, 1);
    uint32_t turned = model.clips[0].channels[0].node;
    assert_xyz(model.nodes[model.nodes[turned].parent - 1].position, 100, 0, 0);
    assert_xyz(model.nodes[turned + 1].position, -100, 0, 0);
    assert_string_equal(model.nodes[turned + 2].name, "door");
}

FILE_TEST(a_morph_target_and_its_clip) {
    write_fbx("Geometry: 3, 'Geometry::smile', 'Shape' {\nIndexes: *1 {\na: 1\n}\n"
              "Vertices: *3 {\na: 0,50,0\n}\nNormals: *3 {\na: 0,0,0\n}\n}\n"
              "Deformer: 4, 'Deformer::', 'BlendShape' {\n}\n"
              "Deformer: 5, 'SubDeformer::smile', 'BlendShapeChannel' {\nDeformPercent: 0\n}\n" TAKE
                  CURVE(23, "25,100"),
              "C: 'OO',4,1\nC: 'OO',5,4\nC: 'OO',3,5\n" TAKE_LINKS
              "C: 'OP',22,5,'DeformPercent'\nC: 'OP',23,22,'d|DeformPercent'\n");
    dio_model_desc model = load_path(f, "model.fbx");
    dio_morph_target target = first_mesh(f, model).targets[0];
    assert_string_equal(target.name, "smile");
    assert_xyz(target.positions[0], 0, 0, 0);
    assert_xyz(target.positions[1], 0, 50, 0);
    dio_channel channel = model.clips[0].channels[0];
    assert_int_equal(channel.property, DIO_PROPERTY_WEIGHTS);
    assert_near(channel.times[1] - channel.times[0], 2, 1e-5);
    assert_true(channel.values[0] == 0.25f && channel.values[1] == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(units_and_up_axis),
        WITH_FIXTURE(an_embedded_texture),
        WITH_FIXTURE(a_skin_and_a_clip_on_a_joint_with_a_rest_rotation),
        WITH_FIXTURE(a_clip_turns_about_a_pivot),
        WITH_FIXTURE(a_morph_target_and_its_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
