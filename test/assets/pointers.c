/* KHR_animation_pointer: each pointer of glTF's object model, from a file to a packet. */
#include "assets/fixture.h"

#include <diorama/checker.h>
#include <diorama/packet.h>

#include <stddef.h>
#include <stdio.h>

#define TEXTURE(key, members) "'" key "':{'index':0" members "}"
#define MAPS(a, b) TEXTURE(a, "") "," TEXTURE(b, "")
#define EXTENSION(name, members) "'KHR_materials_" name "':{" members "}"

/* Every feature is off at rest, in a way that a reader might take as leave to drop it. */
#define ALL_OFF                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                \
    "'alphaMode':'MASK','alphaCutoff':0,'pbrMetallicRoughness':{" MAPS(                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        \
        "baseColorTexture",                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    \
        "metal"                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                \
        "licRo"                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                \
        "ughne"                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                \
        "ssTex"                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                \
        "ture") "}," TEXTURE("normalTexture", ",'scale':0") "," TEXTURE("occlusionTexture",                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    \
                                                                        ",'strength':0") "," TEXTURE("emissiveTextu"                                                                                                                                                                                                                                                                                                                                                                                                                                                                                           \
                                                                                                     "re",                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                     \
                                                                                                     "") ",'"                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                  \
                                                                                                         "extension"                                                                                                                                                                                                                                                                                                                                                                                                                                                                                           \
                                                                                                         "s':"                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                 \
                                                                                                         "{" EXTENSION("anisotropy",                                                                                                                                                                                                                                                                                                                                                                                                                                                                           \
                                                                                                                       TEXTURE(                                                                                                                                                                                                                                                                                                                                                                                                                                                                                \
                                                                                                                           "anisotropyTexture",                                                                                                                                                                                                                                                                                                                                                                                                                                                                \
                                                                                                                           "")) "," EXTENSION("clearcoat", MAPS("clearcoatTexture", "clearcoatRoughnessTexture") "," TEXTURE("clearcoatNormalTexture", ",'scale':0")) "," EXTENSION("iridescence", MAPS("iridescenceTexture", "iridescenceThicknessTexture")) "," EXTENSION("sheen", MAPS("sheenColorTexture", "sheenRoughnessTexture")) "," EXTENSION("specular",                                                                                                                                             \
                                                                                                                                                                                                                                                                                                                                                                                                                                                       MAPS(                                                                                                                                                   \
                                                                                                                                                                                                                                                                                                                                                                                                                                                           "specularTexture", "specularColorTexture")) "," EXTENSION("transmission", TEXTURE("transmissionTexture", "")) "," EXTENSION("volume",               \
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                       TEXTURE(                \
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                           "thicknessTexture", \
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                           "")) "}"

#define OLDER                                                                                      \
    "'extensions':{" EXTENSION("pbrSpecularGlossiness",                                            \
                               MAPS("diffuseTexture", "specularGlossinessTexture")) "}"

#define PAINTED(material)                                                                          \
    PRIMITIVE(POSITIONS ",'material':0")                                                           \
    ",'textures':[{'source':0}],'images':[{'uri':'p.png'}],"                                       \
    "'materials':[{" material "}]"

/* Accessor 1 has the times 0 and 2, and 1 + n has two values of n floats. */
static void add_keys(fixture *f, const float values[8]) {
    write_picture("p.png");
    add_array(f, (const float[]){0, 2}, 8, FLOATS "'type':'SCALAR','count':2");
    const char *const forms[] = {FLOATS "'type':'SCALAR','count':2",
                                 FLOATS "'type':'VEC2','count':2", FLOATS "'type':'VEC3','count':2",
                                 FLOATS "'type':'VEC4','count':2"};
    for (size_t i = 0; i < 4; i++) add_array(f, values, 8 * sizeof *values, forms[i]);
}

static const float rising[8] = {0.125f, 0.25f, 0.375f, 0.5f, 0.625f, 0.75f, 0.875f, 1};

/* Half way between the two values of `rising`. */
static double half_way(size_t width, size_t component) {
    return (rising[component] + rising[width + component]) / 2;
}

static void write_pointer(fixture *f, const char *members, const char *pointer, size_t output) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text,
             "%s,'extensionsRequired':['KHR_animation_pointer'],'animations':[{'samplers':["
             "{'input':1,'output':%zu}],'channels':[{'sampler':0,'target':{'path':'pointer',"
             "'extensions':{'KHR_animation_pointer':{'pointer':'%s'}}}}]}]",
             members, output, pointer);
    write_gltf(f, "model.gltf", text);
}

/* In a new scene, held at 1 s. */
static dio_object play(fixture *f, const char *members, const char *pointer, size_t width) {
    write_pointer(f, members, pointer, 1 + width);
    dio_scene_destroy(f->scene);
    f->scene = dio_scene_create(NULL);
    dio_model model = dio_model_load_with(f->scene, "model.gltf", &(dio_load_desc){.strict = true});
    dio_object root = dio_spawn(f->scene, model, NULL);
    if (!dio_play(f->scene, root, &(dio_play_desc){.offset = 1}))
        fail_msg("%s: %s", pointer, dio_scene_error(f->scene));
    return root;
}

static const dio_packet *checked_commit(fixture *f) {
    const dio_packet *packet = dio_scene_commit(f->scene, 0);
    dio_checker *checker = dio_checker_create(NULL);
    dio_error error = {0};
    dio_checker_pass(checker, packet, packet->size, &error);
    dio_checker_destroy(checker);
    assert_string_equal(error.message, "");
    return packet;
}

static const dio_material_desc *played_material(fixture *f, const char *members, const char *path,
                                                size_t width) {
    char pointer[256];
    snprintf(pointer, sizeof pointer, "/materials/0/%s", path);
    play(f, members, pointer, width);
    const dio_packet *packet = checked_commit(f);
    const dio_packet_object *object = dio_packet_at(packet, packet->objects.offset);
    const dio_packet_material *materials = dio_packet_at(packet, packet->materials.offset);
    assert_int_equal(materials[object->material].index, object->material);
    return &materials[object->material].desc;
}

static void assert_half_way(const void *desc, size_t offset, size_t width, float least) {
    const float *values = (const float *)((const char *)desc + offset);
    for (size_t i = 0; i < width; i++) assert_near(values[i], fmax(half_way(width, i), least), 0);
}

typedef struct pointer_case {
    const char *path;
    size_t offset, size;
    float least;
    const char *members; /* null: all off */
} pointer_case;

#define AT(field) offsetof(dio_material_desc, field), sizeof(((dio_material_desc *)NULL)->field)
#define IN(name) "extensions/KHR_materials_" name "/"

static const pointer_case factors[] = {
    {"pbrMetallicRoughness/baseColorFactor", AT(color)},
    {"pbrMetallicRoughness/metallicFactor", AT(metallic)},
    {"pbrMetallicRoughness/roughnessFactor", AT(roughness)},
    {"alphaCutoff", AT(alpha_cutoff)},
    {"emissiveFactor", AT(emissive)},
    {"normalTexture/scale", AT(normal_scale)},
    {"occlusionTexture/strength", AT(occlusion_strength)},
    {IN("anisotropy") "anisotropyStrength", AT(anisotropy.strength)},
    {IN("anisotropy") "anisotropyRotation", AT(anisotropy.rotation)},
    {IN("clearcoat") "clearcoatFactor", AT(clearcoat.factor)},
    {IN("clearcoat") "clearcoatRoughnessFactor", AT(clearcoat.roughness)},
    {IN("clearcoat") "clearcoatNormalTexture/scale", AT(clearcoat.normal_scale)},
    {IN("ior") "ior", AT(specular.ior), 1},
    {IN("iridescence") "iridescenceFactor", AT(iridescence.factor)},
    {IN("iridescence") "iridescenceIor", AT(iridescence.ior), 1},
    {IN("iridescence") "iridescenceThicknessMinimum", AT(iridescence.thickness_min)},
    {IN("iridescence") "iridescenceThicknessMaximum", AT(iridescence.thickness_max)},
    {IN("sheen") "sheenColorFactor", AT(sheen.color)},
    {IN("sheen") "sheenRoughnessFactor", AT(sheen.roughness)},
    {IN("specular") "specularFactor", AT(specular.factor)},
    {IN("specular") "specularColorFactor", AT(specular.color)},
    {IN("transmission") "transmissionFactor", AT(transmission.factor)},
    {IN("volume") "thicknessFactor", AT(transmission.thickness)},
    {IN("volume") "attenuationColor", AT(transmission.attenuation_color)},
    {IN("volume") "attenuationDistance", AT(transmission.attenuation_distance)},
    {IN("pbrSpecularGlossiness") "diffuseFactor", AT(color), 0, PAINTED(OLDER)},
    {IN("pbrSpecularGlossiness") "specularFactor", AT(specular.color), 0, PAINTED(OLDER)},
};

static const pointer_case maps[] = {
    {"pbrMetallicRoughness/baseColorTexture", AT(color_map)},
    {"pbrMetallicRoughness/metallicRoughnessTexture", AT(metal_rough_map)},
    {"normalTexture", AT(normal_map)},
    {"occlusionTexture", AT(occlusion_map)},
    {"emissiveTexture", AT(emissive_map)},
    {IN("anisotropy") "anisotropyTexture", AT(anisotropy.map)},
    {IN("clearcoat") "clearcoatTexture", AT(clearcoat.map)},
    {IN("clearcoat") "clearcoatRoughnessTexture", AT(clearcoat.roughness_map)},
    {IN("clearcoat") "clearcoatNormalTexture", AT(clearcoat.normal_map)},
    {IN("iridescence") "iridescenceTexture", AT(iridescence.map)},
    {IN("iridescence") "iridescenceThicknessTexture", AT(iridescence.thickness_map)},
    {IN("sheen") "sheenColorTexture", AT(sheen.color_map)},
    {IN("sheen") "sheenRoughnessTexture", AT(sheen.roughness_map)},
    {IN("specular") "specularTexture", AT(specular.map)},
    {IN("specular") "specularColorTexture", AT(specular.color_map)},
    {IN("transmission") "transmissionTexture", AT(transmission.map)},
    {IN("volume") "thicknessTexture", AT(transmission.thickness_map)},
    {IN("pbrSpecularGlossiness") "diffuseTexture", AT(color_map), 0, PAINTED(OLDER)},
    {IN("pbrSpecularGlossiness") "specularGlossinessTexture", AT(specular.color_map), 0,
     PAINTED(OLDER)},
};

#define FOR_EACH_CASE(c, cases)                                                                    \
    for (const pointer_case *(c) = (cases); (c) < (cases) + sizeof(cases) / sizeof *(cases); (c)++)

static const dio_material_desc *play_case(fixture *f, const pointer_case *c, const char *path,
                                          size_t width) {
    return played_material(f, c->members ? c->members : PAINTED(ALL_OFF), path, width);
}

FILE_TEST(every_factor_plays) {
    add_keys(f, rising);
    FOR_EACH_CASE(c, factors) {
        size_t width = c->size / sizeof(float);
        const dio_material_desc *material = play_case(f, c, c->path, width);
        assert_half_way(material, c->offset, width, c->least);
        assert_int_equal(material->alpha_mode, c->members ? DIO_ALPHA_OPAQUE : DIO_ALPHA_MASK);
    }
}

FILE_TEST(every_map_is_kept_and_its_transform_plays) {
    const pointer_case parts[] = {{"offset", offsetof(dio_map, offset), 2},
                                  {"scale", offsetof(dio_map, scale), 2},
                                  {"rotation", offsetof(dio_map, rotation), 1}};
    add_keys(f, rising);
    FOR_EACH_CASE(c, maps) {
        FOR_EACH_CASE(part, parts) {
            char path[200];
            snprintf(path, sizeof path, "%s/extensions/KHR_texture_transform/%s", c->path,
                     part->path);
            const dio_map *map =
                (const dio_map *)((const char *)play_case(f, c, path, part->size) + c->offset);
            assert_false(dio_is_null(map->texture));
            assert_half_way(map, part->offset, part->size, 0);
        }
    }
}

#define LIT                                                                                        \
    "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'},{'type':'spot','color':[0,0," \
    "0],"                                                                                          \
    "'intensity':5,'range':9,'spot':{'innerConeAngle':0.125}}]}},'nodes':[" LIGHT "," LIGHT "]"
#define LIGHT "{'extensions':{'KHR_lights_punctual':{'light':1}}}"
#define LIGHT_AT(field) offsetof(dio_light_desc, field), sizeof(((dio_light_desc *)NULL)->field)

static const pointer_case light_cases[] = {
    {"/extensions/KHR_lights_punctual/lights/1/color", LIGHT_AT(color)},
    {"/extensions/KHR_lights_punctual/lights/1/intensity", LIGHT_AT(intensity)},
    {"/extensions/KHR_lights_punctual/lights/1/range", LIGHT_AT(range)},
    {"/extensions/KHR_lights_punctual/lights/1/spot/innerConeAngle", LIGHT_AT(inner_angle)},
    {"/extensions/KHR_lights_punctual/lights/1/spot/outerConeAngle", LIGHT_AT(outer_angle)},
};

FILE_TEST(a_light_plays_on_every_node_that_has_it) {
    add_keys(f, rising);
    FOR_EACH_CASE(c, light_cases) {
        play(f, LIT, c->path, c->size / sizeof(float));
        const dio_packet *packet = checked_commit(f);
        const dio_packet_light *lights = dio_packet_at(packet, packet->lights.offset);
        assert_int_equal(packet->lights.count, 2);
        for (int i = 0; i < 2; i++)
            assert_half_way(&lights[i].desc, c->offset, c->size / sizeof(float), 0);
        assert_true(lights->desc.intensity > 0);
    }
}

static void play_wild_keys(fixture *f, float value) {
    add_keys(f, (const float[8]){value, value, value, value, value, value, value, value});
    FOR_EACH_CASE(c, factors) play_case(f, c, c->path, c->size / sizeof(float));
    FOR_EACH_CASE(c, light_cases) play(f, LIT, c->path, c->size / sizeof(float)), checked_commit(f);
}

FILE_TEST(values_above_their_range_give_valid_packets) {
    play_wild_keys(f, 1e30f);
}

FILE_TEST(values_below_their_range_give_valid_packets) {
    play_wild_keys(f, -1e30f);
}

#define GLOWING(strength)                                                                          \
    PAINTED("'emissiveFactor':[1,0.5,0],'extensions':{" EXTENSION(                                 \
        "emissive_strength", "'emissiveStrength':" #strength) "}")

FILE_TEST(emission_is_its_factor_times_its_strength_and_glossiness_is_roughness) {
    add_keys(f, rising);
    const char *strength = IN("emissive_strength") "emissiveStrength";
    assert_near(played_material(f, GLOWING(10), "emissiveFactor", 3)->emissive.g,
                10 * half_way(3, 1), 1e-6);
    assert_near(played_material(f, GLOWING(10), strength, 1)->emissive.g, 0.5 * half_way(1, 0),
                1e-6);
    assert_near(played_material(f, GLOWING(0), strength, 1)->emissive.g, 0.5 * half_way(1, 0),
                1e-6);
    assert_near(
        played_material(f, PAINTED(OLDER), IN("pbrSpecularGlossiness") "glossinessFactor", 1)
            ->roughness,
        1 - half_way(1, 0), 0);
}

#define FILMED                                                                                     \
    "'nodes':[{'name':'p','camera':0},{'name':'o','camera':1}],'cameras':["                        \
    "{'type':'perspective','perspective':{'yfov':1,'znear':0.1,'zfar':9}},"                        \
    "{'type':'orthographic','orthographic':{'xmag':1,'ymag':1,'znear':0.1,'zfar':9}}]"

static dio_camera played_camera(fixture *f, const char *name, const char *pointer) {
    dio_object root = play(f, FILMED, pointer, 1);
    dio_camera camera;
    assert_true(dio_object_camera(f->scene, dio_object_find(f->scene, root, name), &camera));
    return camera;
}

FILE_TEST(cameras_play) {
    add_keys(f, rising);
    double value = half_way(1, 0);
    assert_near(played_camera(f, "p", "/cameras/0/perspective/yfov").fov, value, 0);
    assert_near(played_camera(f, "p", "/cameras/0/perspective/znear").near_clip, value, 0);
    assert_near(played_camera(f, "p", "/cameras/0/perspective/zfar").far_clip, value, 0);
    assert_near(played_camera(f, "o", "/cameras/1/orthographic/ymag").ortho_height, 2 * value, 0);
    assert_near(played_camera(f, "o", "/cameras/1/orthographic/znear").near_clip, value, 0);
    assert_near(played_camera(f, "o", "/cameras/1/orthographic/zfar").far_clip, value, 0);
}

#define MORPHED(node, targets)                                                                     \
    "'nodes':[{'mesh':0" node "}],'meshes':[{'primitives':[{" POSITIONS ",'targets':[" targets     \
    "]}]}]"
#define GROW "{'POSITION':0}"

static dio_point played_corner(fixture *f, const char *members, const char *pointer, size_t width) {
    dio_object root = play(f, members, pointer, width);
    return dio_object_bounds(f->scene, root).max;
}

FILE_TEST(transforms_and_weights_play) {
    add_keys(f, rising);
    double grown = 1 + half_way(1, 0);
    assert_near(played_corner(f, PRIMITIVE(POSITIONS), "/nodes/0/translation", 3).z, half_way(3, 2),
                1e-6);
    assert_near(played_corner(f, PRIMITIVE(POSITIONS), "/nodes/0/scale", 3).y, half_way(3, 1),
                1e-6);
    assert_true(played_corner(f, PRIMITIVE(POSITIONS), "/nodes/0/rotation", 4).z > 0.1);
    assert_near(played_corner(f, MORPHED("", GROW), "/nodes/0/weights", 1).x, grown, 1e-6);
    assert_near(played_corner(f, MORPHED("", GROW), "/meshes/0/weights", 1).x, grown, 1e-6);
    assert_near(played_corner(f, MORPHED("", "{}," GROW), "/meshes/0/weights/1", 1).x, grown, 1e-6);
    assert_near(
        played_corner(f, MORPHED(",'weights':[1,9]", GROW "," GROW), "/nodes/0/weights/1", 1).x,
        grown + 1, 1e-6);
}

FILE_TEST(visibility_steps_and_any_byte_but_zero_shows) {
    add_array(f, (const float[]){0, 1, 2}, 12, FLOATS "'type':'SCALAR','count':3");
    add_array(f, (const uint8_t[]){1, 0, 255}, 3,
              BYTES "'type':'SCALAR','count':3,'normalized':true");
    dio_object root =
        play(f, PRIMITIVE(POSITIONS), "/nodes/0/extensions/KHR_node_visibility/visible", 1);
    const double times[] = {0.9, 1, 1.9};
    for (int i = 0; i < 3; i++) {
        dio_playback_seek(f->scene, root, 0, times[i]);
        assert_int_equal(dio_object_bounds(f->scene, root).max.x == 1, i == 0);
    }
}

FILE_TEST(pointers_that_change_nothing_and_bad_ones) {
    add_keys(f, rising);
    const char *harmless[][2] = {
        {FILMED, "/cameras/0/perspective/aspectRatio"},
        {FILMED, "/cameras/0/orthographic/ymag"},
        {FILMED, "/nodes/0/extras/speed"},
        {PAINTED(OLDER), "/materials/0/pbrMetallicRoughness/metallicFactor"},
        {PRIMITIVE(POSITIONS) ",'materials':[{}]", "/materials/0/alphaCutoff"},
        {MORPHED(",'weights':[0]", GROW), "/meshes/0/weights"}};
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++) {
        write_pointer(f, harmless[i][0], harmless[i][1], 2);
        assert_int_equal(load_path(f, "model.gltf").clip_count, 0);
        assert_null(strstr(f->last_notice, "channels"));
    }
    write_pointer(f, PAINTED(""), "/materials/0/doubleSided", 2);
    load_path(f, "model.gltf");
    assert_contains(f->last_notice,
                    "channels that point to \"/materials/0/doubleSided\" are left out");
    const char *bad[][2] = {{"/materials/7/alphaCutoff", "the pointer's index is 7"},
                            {"/nodes/99999999999999999999999/scale", "the pointer's index"},
                            {"/nodes/0/weights/1", "points to weight 1, but the mesh has 1 morph"},
                            {"/nodes/0/scale", "output cannot be accessor 2"}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        write_pointer(f, MORPHED("", GROW), bad[i][0], 2);
        refuse_path(f, "model.gltf", DIO_ERROR_FORMAT, bad[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(every_factor_plays),
        WITH_FIXTURE(every_map_is_kept_and_its_transform_plays),
        WITH_FIXTURE(a_light_plays_on_every_node_that_has_it),
        WITH_FIXTURE(values_above_their_range_give_valid_packets),
        WITH_FIXTURE(values_below_their_range_give_valid_packets),
        WITH_FIXTURE(emission_is_its_factor_times_its_strength_and_glossiness_is_roughness),
        WITH_FIXTURE(cameras_play),
        WITH_FIXTURE(transforms_and_weights_play),
        WITH_FIXTURE(visibility_steps_and_any_byte_but_zero_shows),
        WITH_FIXTURE(pointers_that_change_nothing_and_bad_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
