/* Every clip of the public animated models, against the test's own reading of their curves. */
#include "support/puppet.h"

#include <stdio.h>
#include <sys/stat.h>

/* Only shapes are compared, and fewer kinds of material need fewer shaders. */
static void strip_materials(rig *r, const dio_model_desc *model) {
    for (size_t i = 0; i < model->node_count; i++) {
        dio_material material = model->nodes[i].material;
        if (!dio_is_null(material))
            dio_material_update(r->scene, material, &(dio_material_desc){.double_sided = true});
    }
}

static void check_model(rig *r, const char *name) {
    struct stat file;
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", DIORAMA_DATA, name);
    if (stat(DIORAMA_DATA, &file) != 0) skip();
    rig_new_scene(r);
    actor a = spawn_actor(r, dio_model_load(r->scene, path), (dio_spawn_desc){0});
    strip_materials(r, &a.model);
    assert_true(a.model.clip_count > 0);
    screen s = open_screen(r, exact_view(48, 48));
    uint64_t seed = strlen(name) + (uint64_t)name[strlen(name) - 6];
    for (size_t i = 0, count = a.model.clip_count; count > 0 && i < MAX(count, 3); i++) {
        uint32_t clip = (uint32_t)(i % count);
        double time = random_unit(&seed) * a.model.clips[clip].duration;
        play(r, &a, (dio_play_desc){.clip_index = clip, .offset = time});
        expect_clip(&a, clip, time);
        dio_camera camera = camera_on(r, &a);
        picture exact = draw(r, s, camera), usual = draw_once(r, plain_view(48, 48), camera);
        check_actors(r, &exact, camera, &a, 1, name, (int)clip);
        assert_in_picture(&usual, outlines_agree(&usual, &exact), "%s strays in clip %u", name,
                          clip);
    }
    close_screen(r, s);
}

static void check_generated(rig *r, const char *group, int first, int last) {
    for (int number = first; number <= last; number++) {
        char name[256];
        snprintf(name, sizeof name, "asset-generator/%s/%s_%02d.gltf", group, group, number);
        check_model(r, name);
    }
}

PICTURE_TEST(models_with_moving_nodes_follow_their_curves) {
    check_model(r, "khronos/BoxAnimated/glTF-Binary/BoxAnimated.glb");
    check_model(r, "khronos/InterpolationTest/glTF-Binary/InterpolationTest.glb");
    check_generated(r, "Animation_Node", 0, 5);
    check_generated(r, "Buffer_Misc", 0, 0);
    check_generated(r, "Instancing", 10, 12);
}

PICTURE_TEST(skinned_models_follow_their_curves) {
    check_model(r, "khronos/SimpleSkin/glTF/SimpleSkin.gltf");
    check_model(r, "khronos/RiggedSimple/glTF-Binary/RiggedSimple.glb");
    check_model(r, "khronos/CesiumMan/glTF-Binary/CesiumMan.glb");
    check_model(r, "khronos/Fox/glTF/Fox.gltf");
    check_model(r, "characters/RobotExpressive.glb");
    check_generated(r, "Animation_SkinType", 0, 3);
    const int animated[] = {1, 4, 7, 9};
    for (size_t i = 0; i < COUNT_OF(animated); i++)
        check_generated(r, "Animation_Skin", animated[i], animated[i]);
}

PICTURE_TEST(morphed_models_follow_their_curves) {
    check_model(r, "khronos/SimpleMorph/glTF-Embedded/SimpleMorph.gltf");
    check_model(r, "khronos/AnimatedMorphCube/glTF-Binary/AnimatedMorphCube.glb");
    check_model(r, "khronos/AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf");
}

/* A triangle whose top a morph target lifts by 2 m. The weight goes from 0 to 1 in two seconds,
 * leaving at 1.5 a second and arriving at -0.5. */
static dio_model load_spike(rig *r, const char *target) {
    const float data[] = {0,  1,    0,
                          -1, 0,    0,
                          1,  0,    0, /* positions */
                          0,  2,    0,
                          0,  0,    0,
                          0,  0,    0, /* offsets; the zeros are also an index */
                          0,  2,    /* times */ 0,
                          0,  1.5f, -0.5f,
                          1,  0};
    static const char format[] =
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':1}]}]}],"
        "'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}],"
        "'samplers':[{'input':2,'output':3,'interpolation':'CUBICSPLINE'}]}],"
        "'buffers':[{'byteLength':104}],'bufferViews':[{'buffer':0,'byteLength':104}],'accessors':["
        "{'bufferView':0,'componentType':5126,'type':'VEC3','count':3},"
        "{%s,'componentType':5126,'type':'VEC3','count':3},"
        "{'bufferView':0,'byteOffset':72,'componentType':5126,'type':'SCALAR','count':2},"
        "{'bufferView':0,'byteOffset':80,'componentType':5126,'type':'SCALAR','count':6}]}";
    struct {
        uint32_t header[5];
        char text[1024];
        uint32_t chunk[2];
        float data[COUNT_OF(data)];
    } glb = {{0x46546C67, 2, sizeof glb, sizeof glb.text, 0x4E4F534A},
             .chunk = {sizeof data, 0x004E4942}};
    snprintf(glb.text, sizeof glb.text, format, target);
    for (char *c = glb.text; c < glb.text + sizeof glb.text; c++)
        *c = *c == '\'' ? '"' : *c ? *c : ' ';
    memcpy(glb.data, data, sizeof data);

    char path[4096];
    snprintf(path, sizeof path, "%s.spike.glb", r->program);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(&glb, sizeof glb, 1, file), 1);
    assert_int_equal(fclose(file), 0);
    dio_model model = dio_model_load(r->scene, path);
    assert_int_equal(remove(path), 0);
    return model;
}

PICTURE_TEST(dense_and_sparse_targets_follow_the_same_spline_on_every_reload) {
    const char *targets[] = {"'bufferView':0,'byteOffset':36",
                             "'sparse':{'count':1,'values':{'bufferView':0,'byteOffset':36},"
                             "'indices':{'bufferView':0,'byteOffset':48,'componentType':5125}}"};
    screen s = open_screen(r, exact_view(1, 400));
    for (int i = 0; i < 10; i++) {
        double t = (i - i % 2 + 1) / 10.0;
        double weight = 3 * t * (1 - t) * (1 - t) + t * t * (3 - 2 * t) + t * t * (1 - t);
        dio_model model = load_spike(r, targets[i % 2]);
        dio_object spike = dio_spawn(r->scene, model, NULL);
        dio_play(r->scene, spike, &(dio_play_desc){.offset = 2 * t});
        picture p = draw(r, s, (dio_camera){{0, 2, 5}, {0, 2, 0}, .ortho_height = 4});
        assert_near(pixels_covered(&p), 100 * (1 + 2 * weight), 0.51);
        dio_object_destroy(r->scene, spike);
        dio_model_destroy(r->scene, model);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(models_with_moving_nodes_follow_their_curves),
        picture_test(skinned_models_follow_their_curves),
        picture_test(morphed_models_follow_their_curves),
        picture_test(dense_and_sparse_targets_follow_the_same_spline_on_every_reload),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
