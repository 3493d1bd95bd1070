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

/* The door's origin starts a metre from its hinge, and has swung an eighth of a turn midway. */
FILE_TEST(a_clip_turns_about_a_pivot) {
    write_fbx("Model: 3, 'Model::door', 'Null' {\nProperties70: {\n"
              "P: 'RotationPivot', 'Vector3D', 'Vector', '',100,0,0\n}\n}\n" TAKE CURVE(23, "0,90"),
              "C: 'OO',3,0\n" TAKE_LINKS "C: 'OP',22,3,'Lcl Rotation'\nC: 'OP',23,22,'d|Z'\n");
    dio_object character = dio_spawn(f->scene, dio_model_load(f->scene, "model.fbx"), NULL);
    assert_true(dio_play(f->scene, character, &(dio_play_desc){.offset = 1}));
    dio_scene_commit(f->scene, 0);
    assert_near(joint_origin(f, character, "door").x, 1 - sqrt(0.5), 1e-3);
    assert_near(joint_origin(f, character, "door").z, sqrt(0.5), 1e-3);
}

#define PROPERTIES(list) " {\nProperties70: {\n" list "}\n}\n"
#define P(name, values) "P: '" name "', '', '', ''," values "\n"

FILE_TEST(hidden_nodes_stay_hidden) {
    write_fbx("Model: 3, 'Model::shell', 'Mesh'" PROPERTIES(
                  P("Visibility", "0")) "Model: 4, "
                                        "'Model::proxy', 'Mesh'" PROPERTIES(P("Show", "0")),
              "C: 'OO',3,0\nC: 'OO',1,3\nC: 'OO',4,0\nC: 'OO',1,4\n");
    dio_model_desc model = load_path(f, "model.fbx");
    assert_int_equal(count_drawn(model), 3);
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(drawn_at(model, i).hidden, strcmp(drawn_at(model, i).name, "body") != 0);
}

FILE_TEST(a_geometric_transform_moves_the_mesh) {
    write_fbx("Model: 3, 'Model::far', 'Mesh'" PROPERTIES(P("GeometricTranslation", "500,0,0")),
              "C: 'OO',3,0\nC: 'OO',1,3\n");
    assert_xyz(dio_model_bounds(f->scene, dio_model_load(f->scene, "model.fbx")).max, 6, 3, 0);
}

static dio_material_desc load_material(fixture *f, const char *properties) {
    char text[1024];
    snprintf(text, sizeof text, "Material: 3, 'Material::paint', ''" PROPERTIES("%s"), properties);
    write_fbx(text, "C: 'OO',3,2\n");
    return first_material(f, load_path(f, "model.fbx"));
}

FILE_TEST(transparency_and_physical_materials) {
    assert_near(load_material(f, P("TransparencyFactor", "0.25")).color.a, 0.75, 0);
    assert_near(
        load_material(f, P("TransparencyFactor", "1") P("TransparentColor", "0.25,0.25,0.25"))
            .color.a,
        0.75, 0);
    assert_near(load_material(f, P("TransparencyFactor", "1") P("Opacity", "1")).color.a, 1, 0);
    dio_material_desc m = load_material(f, P("Maya|baseColor", "0,1,0") P("Maya|metalness", "1")
                                               P("Maya|specularRoughness", "0.25"));
    assert_true(m.color.r == 0 && m.metallic == 1 && m.roughness == 0.25f);
}

/* An FBX camera faces along its X, and a light against its Y. */
FILE_TEST(cameras_and_lights) {
    write_fbx(
        "Model: 3, 'Model::eye', 'Camera' {\n}\nModel: 5, 'Model::sun', 'Light' {\n}\n"
        "NodeAttribute: 4, 'NodeAttribute::', 'Camera'" PROPERTIES(P("FieldOfView", "30") P(
            "NearPlane",
            "50")) "NodeAttribute: 6, 'NodeAttribute::', 'Light'" PROPERTIES(P("LightType", "1")
                                                                                 P("Intensity",
                                                                                   "50")),
        "C: 'OO',3,0\nC: 'OO',4,3\nC: 'OO',5,0\nC: 'OO',6,5\n");
    dio_model_desc model = load_path(f, "model.fbx");
    size_t found = 0;
    for (const dio_model_node *n = model.nodes; n < model.nodes + model.node_count; n++) {
        found += n->camera || n->light;
        if (n->camera) {
            assert_near(n->camera->fov, DIO_PI / 6, 1e-6);
            assert_near(n->camera->near_clip, 0.5, 1e-6);
            assert_near(n->rotation.y / n->rotation.w, -1, 1e-6);
        } else if (n->light) {
            assert_int_equal(n->light->type, DIO_LIGHT_DIRECTIONAL);
            assert_near(n->light->intensity, DIO_PI / 2, 1e-6);
            assert_near(n->rotation.x / n->rotation.w, -1, 1e-6);
        }
    }
    assert_int_equal(found, 2);
}

FILE_TEST(text_reads_the_same_however_it_is_saved) {
    char text[TEXT_SIZE] = "";
    write_fbx("", "");
    read_bytes("model.fbx", text, sizeof text);
    for (text_variant variant = 0; variant < VARIANT_CAPITALS; variant++) {
        write_variant("saved.fbx", text, variant);
        assert_xyz(first_mesh(f, load_path(f, "saved.fbx")).positions[2], 0, 0, 300);
    }
}

FILE_TEST(a_cut_file_is_refused) {
    char text[TEXT_SIZE] = "";
    write_fbx("", "");
    size_t size = read_bytes("model.fbx", text, sizeof text);
    for (size_t length = 70; length < size - 2; length += 41) {
        write_bytes("cut.fbx", text, length);
        refuse_path(f, "cut.fbx", DIO_ERROR_FORMAT, "truncated");
    }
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
        WITH_FIXTURE(hidden_nodes_stay_hidden),
        WITH_FIXTURE(a_geometric_transform_moves_the_mesh),
        WITH_FIXTURE(transparency_and_physical_materials),
        WITH_FIXTURE(cameras_and_lights),
        WITH_FIXTURE(text_reads_the_same_however_it_is_saved),
        WITH_FIXTURE(a_cut_file_is_refused),
        WITH_FIXTURE(a_morph_target_and_its_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
