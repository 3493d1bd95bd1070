/* Scenes, hierarchies, transforms, instances, cameras and lights. */
#include "assets/fixture.h"

#include <stdio.h>

FILE_TEST(parents_come_first_and_positions_are_doubles) {
    dio_model_desc model =
        load(f, "'scenes':[{'nodes':[2]}],'nodes':[{'name':'b','translation':[1000000.001,0,0]},"
                "{'name':'c','scale':[0,0,0]},{'name':'a','children':[0,1]},{'name':'unused'}]");
    assert_int_equal(model.node_count, 3);
    assert_string_equal(model.nodes[0].name, "a");
    assert_string_equal(model.nodes[1].name, "b");
    assert_int_equal(model.nodes[2].parent, 1);
    assert_near(model.nodes[1].position.x, 1000000.001, 0);
    assert_true(model.nodes[2].zero_scale && !model.nodes[1].zero_scale);
}

static void check_matrix(fixture *f, const dio_vec3 c[3]) {
    char text[512];
    snprintf(text, sizeof text,
             "'nodes':[{},{'name':'m','matrix':[%g,%g,%g,0,%g,%g,%g,0,%g,%g,%g,0,7,8,9,1]}]",
             c[0].x, c[0].y, c[0].z, c[1].x, c[1].y, c[1].z, c[2].x, c[2].y, c[2].z);
    write_gltf(f, "model.gltf", text);
    dio_object root = dio_spawn(f->scene, dio_model_load(f->scene, "model.gltf"), NULL);
    dio_affine world;
    assert_true(dio_object_world(f->scene, dio_object_find(f->scene, root, "m"), &world));
    assert_xyz(world.origin, 7, 8, 9);
    for (int i = 0; i < 3; i++) assert_xyz(world.axes[i], c[i].x, c[i].y, c[i].z);
}

/* Each column of a rotation, scaled by -2, 0 or 3: mirrors, planes and lines. */
FILE_TEST(matrices_survive_decomposition) {
    const dio_vec3 turn[3] = {{0.36f, 0.48f, -0.8f}, {-0.8f, 0.6f, 0}, {0.48f, 0.64f, 0.6f}};
    const float scales[] = {0, -2, 3};
    for (int choice = 1; choice < 27; choice++) {
        dio_vec3 columns[3];
        for (int i = 0, rest = choice; i < 3; i++, rest /= 3) {
            float s = scales[rest % 3];
            columns[i] = (dio_vec3){turn[i].x * s, turn[i].y * s, turn[i].z * s};
        }
        check_matrix(f, columns);
    }
}

/* Whole numbers from -2 to 2 make mirrors, planes and columns of equal length too. */
FILE_TEST(shear_survives_decomposition) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 300; trial++) {
        float m[9];
        for (int i = 0; i < 9; i++) m[i] = (float)random_below(&seed, 5) - 2;
        check_matrix(f, (dio_vec3[]){{m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}});
    }
}

#define SHEARED "'matrix':[1,0,0,0,2,1,0,0,0,0,1,0,5,0,0,1]"
#define MOVED(node)                                                                                \
    ",'animations':[{'samplers':[{'input':1,'output':0}],'channels':[{'sampler':0,'target':{'"     \
    "path':'translation','node':" node "}}]}]"

FILE_TEST(shear_reaches_children_and_joints) {
    add_array(f, (float[]){0, 1, 2}, sizeof(float[3]), FLOATS "'type':'SCALAR','count':3");
    const char *cases[] = {"", MOVED("1")};
    for (int i = 0; i < 2; i++) {
        char text[1024];
        snprintf(text, sizeof text,
                 TRIANGLE_MESH ",'nodes':[{" SHEARED ",'children':[1]},{'mesh':0}]%s", cases[i]);
        write_gltf(f, "model.gltf", text);
        dio_object root = dio_spawn(f->scene, dio_model_load(f->scene, "model.gltf"), NULL);
        dio_bounds box = dio_object_bounds(f->scene, root);
        assert_xyz(box.min, 5, 0, 0);
        assert_xyz(box.max, 8, 1, 0); /* the corner (1, 1) of the triangle's box */
    }
    load(f, "'nodes':[{" SHEARED "}]" MOVED("0"));
    assert_contains(f->last_notice, "node 0: shear is left out of nodes that a clip moves");
}

static const char *first_name_in_scene(fixture *f, const char *scene_name) {
    dio_model model =
        dio_model_load_with(f->scene, "model.gltf", &(dio_load_desc){.scene_name = scene_name});
    dio_model_desc desc;
    if (dio_is_null(model) || !dio_model_get(f->scene, model, &desc))
        return dio_scene_error(f->scene);
    return desc.nodes[0].name;
}

FILE_TEST(scenes_are_chosen_by_default_name_or_number) {
    write_gltf(f, "model.gltf",
               "'scene':1,'scenes':[{'name':'day','nodes':[0]},{'name':'night','nodes':[1]}],"
               "'nodes':[{'name':'sun'},{'name':'moon'}]");
    assert_string_equal(first_name_in_scene(f, NULL), "moon");
    assert_string_equal(first_name_in_scene(f, "day"), "sun");
    assert_string_equal(first_name_in_scene(f, "0"), "sun");
    assert_contains(first_name_in_scene(f, "2"), "the file has 0 \"day\", 1 \"night\"");
}

FILE_TEST(a_file_without_a_scene_still_shows_its_meshes) {
    dio_model_desc model = load(f, TRIANGLE_MESH ",'nodes':[{'mesh':0},{'children':[0]}]");
    assert_int_equal(model.node_count, 2);
    assert_false(dio_is_null(model.nodes[1].mesh));
    assert_false(dio_is_null(load(f, TRIANGLE_MESH).nodes[0].mesh));
    assert_false(dio_is_null(load(f, TRIANGLE_MESH ",'scenes':[{}]").nodes[0].mesh));
    refuse(f, "'scenes':[{}]", DIO_ERROR_FORMAT, "no nodes or meshes");
}

FILE_TEST(instances_become_children) {
    const int8_t rotations[] = {0, 0, 0, 127, 0, 127, 0, 0, 0, 0, 0, 127};
    add_array(f, rotations, sizeof rotations,
              "'componentType':5120,'normalized':true,'type':'VEC4','count':3");
    dio_model_desc model =
        load(f, TRIANGLE_MESH ",'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':"
                              "{'attributes':{'TRANSLATION':0,'ROTATION':1,'SCALE':0}}}}]");
    assert_int_equal(model.node_count, 4);
    assert_true(dio_is_null(model.nodes[0].mesh) && !dio_is_null(model.nodes[3].mesh));
    assert_true(model.nodes[1].zero_scale && !model.nodes[2].zero_scale);
    assert_xyz(model.nodes[2].rotation, 0, 1, 0);
    assert_xyz(model.nodes[3].position, 0, 1, 0);
    assert_xyz(model.nodes[3].scale, 0, 1, 0);
}

FILE_TEST(cameras) {
    dio_model_desc model =
        load(f, "'nodes':[{'camera':0},{'camera':1}],'cameras':["
                "{'type':'perspective','perspective':{'yfov':0.5,'znear':0.25}},"
                "{'type':'orthographic','orthographic':{'xmag':1,'ymag':3,'znear':0,'zfar':9}}]");
    assert_near(model.nodes[0].camera->fov, 0.5, 0);
    assert_near(model.nodes[0].camera->near_clip, 0.25, 0);
    assert_near(model.nodes[1].camera->ortho_height, 6, 0);
    assert_near(model.nodes[1].camera->far_clip, 9, 0);
}

static dio_camera load_camera(fixture *f, const char *type, const char *members) {
    char text[256];
    snprintf(text, sizeof text, "'nodes':[{'camera':0}],'cameras':[{'type':'%s','%s':{%s}}]", type,
             type, members);
    return *load(f, text).nodes[0].camera;
}

FILE_TEST(a_camera_out_of_range_is_mended) {
    assert_near(load_camera(f, "perspective", "'yfov':3.141").fov, 3.14, 1e-6);
    assert_near(load_camera(f, "perspective", "'yfov':45").fov, DIO_PI / 4, 1e-6);
    assert_near(load_camera(f, "perspective", "'yfov':0").fov, DIO_PI / 3, 1e-6);
    assert_near(load_camera(f, "perspective", "'yfov':1,'znear':1,'zfar':1").far_clip, 0, 0);
    assert_near(load_camera(f, "perspective", "'yfov':1,'zfar':-1").far_clip, 0, 0);
    assert_true(load_camera(f, "perspective", "'yfov':1,'zfar':1.79e308").far_clip > 1e38);
    assert_near(load_camera(f, "orthographic", "'xmag':2,'ymag':0").ortho_height, 4, 0);
    assert_near(load_camera(f, "orthographic", "'ymag':1,'znear':-5").near_clip, -5, 0);
}

FILE_TEST(lights) {
    dio_model_desc model = load(
        f,
        "'nodes':[{'extensions':{'KHR_lights_punctual':{'light':0}}},"
        "{'extensions':{'KHR_lights_punctual':{'light':1}}}],'extensions':{'KHR_lights_punctual':"
        "{'lights':[{'type':'spot','color':[1,0.5,0],'range':4,'spot':{'innerConeAngle':0.25}},"
        "{'type':'directional','color':[0,0,0],'intensity':5}]}}");
    const dio_light_desc *spot = model.nodes[0].light, *black = model.nodes[1].light;
    assert_int_equal(spot->type, DIO_LIGHT_SPOT);
    assert_near(spot->color.g, 0.5, 0);
    assert_near(spot->intensity, 1, 0);
    assert_near(spot->range, 4, 0);
    assert_near(spot->inner_angle, 0.25, 0);
    assert_near(spot->outer_angle, DIO_PI / 4, 1e-6);
    assert_int_equal(black->type, DIO_LIGHT_DIRECTIONAL);
    assert_true(black->color.r > 0 && black->color.r * black->intensity < 1e-30f);
}

FILE_TEST(a_deep_chain_needs_no_stack) {
    enum { DEPTH = 200000 };
    FILE *file = fopen("deep.gltf", "w");
    assert_non_null(file);
    fputs("{\"asset\":{\"version\":\"2.0\"},\"nodes\":[", file);
    for (int i = 1; i < DEPTH; i++) fprintf(file, "{\"children\":[%d]},", i);
    fputs("{}]}", file);
    fclose(file);
    dio_model_desc model = load_path(f, "deep.gltf");
    assert_int_equal(model.node_count, DEPTH);
    assert_int_equal(model.nodes[DEPTH - 1].parent, DEPTH - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(parents_come_first_and_positions_are_doubles),
        WITH_FIXTURE(matrices_survive_decomposition),
        WITH_FIXTURE(shear_survives_decomposition),
        WITH_FIXTURE(shear_reaches_children_and_joints),
        WITH_FIXTURE(scenes_are_chosen_by_default_name_or_number),
        WITH_FIXTURE(a_file_without_a_scene_still_shows_its_meshes),
        WITH_FIXTURE(instances_become_children),
        WITH_FIXTURE(cameras),
        WITH_FIXTURE(a_camera_out_of_range_is_mended),
        WITH_FIXTURE(lights),
        WITH_FIXTURE(a_deep_chain_needs_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
