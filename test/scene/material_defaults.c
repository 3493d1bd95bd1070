/* Materials that start from dio_material_defaults. */
#include "fixture.h"

static dio_material_desc read_back(dio_scene *scene, dio_material material) {
    dio_material_desc stored;
    assert_true(dio_material_get(scene, material, &stored));
    return stored;
}

static void assert_all_zero(const dio_material_desc *m) {
    const float fields[] = {m->color.r,
                            m->color.a,
                            m->normal_scale,
                            m->occlusion_strength,
                            m->alpha_cutoff,
                            m->color_map.scale.x,
                            m->rim.color.g,
                            m->rim.width,
                            m->rim.noise_scale,
                            m->dissolve.scale,
                            m->specular.factor,
                            m->specular.color.b,
                            m->clearcoat.normal_scale};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) assert_near(fields[i], 0, 0);
}

TEST(the_defaults_are_those_of_the_header) {
    dio_material_desc m = dio_material_defaults();
    assert_true(m.color.r == 1 && m.color.a == 1 && m.alpha_cutoff == 0.5f && m.normal_scale == 1);
    assert_true(m.specular.ior == 1.5f && m.rim.width == 0.33f && m.anisotropy.map.scale.y == 1);
}

SCENE_TEST(zero_means_zero_when_created_read_back_and_updated) {
    dio_material_desc desc = {.specular.ior = 1,
                              .iridescence.ior = 1,
                              .zero_means_zero = dio_material_defaults().zero_means_zero};
    dio_material material = dio_material_create(scene, &desc);
    desc = read_back(scene, material);
    assert_all_zero(&desc);
    assert_true(dio_material_update(scene, material, &desc));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_all_zero(&RECORDS(packet, materials, dio_packet_material)->desc);
}

SCENE_TEST(an_ior_of_zero_is_refused_or_clamped) {
    dio_material_desc desc = dio_material_defaults();
    desc.specular.ior = 0;
    BAD(dio_material_create(scene, &desc).index,
        "material: specular.ior is 0, but must be at least 1");
    dio_material material = dio_material_create(scene, NULL);
    dio_material_update(scene, material, &desc);
    assert_near(read_back(scene, material).specular.ior, 1, 0);
}

SCENE_TEST(other_materials_keep_zero_as_the_default) {
    dio_material material = MATERIAL(.alpha_cutoff = 0.1f);
    dio_material_desc desc = read_back(scene, material);
    desc.alpha_cutoff = 0;
    dio_material_update(scene, material, &desc);
    assert_near(read_back(scene, material).alpha_cutoff, 0.5, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_are_those_of_the_header),
        cmocka_unit_test(zero_means_zero_when_created_read_back_and_updated),
        cmocka_unit_test(an_ior_of_zero_is_refused_or_clamped),
        cmocka_unit_test(other_materials_keep_zero_as_the_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
