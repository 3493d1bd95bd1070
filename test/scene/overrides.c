/* Overrides: what is sent, what is inherited, and what is kept. */
#include "fixture.h"

#define OVERRIDE(object, ...) dio_override(scene, object, &(dio_override_desc){__VA_ARGS__})

static const dio_packet *commit_overrides(dio_scene *scene, size_t overrides, size_t objects) {
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_int_equal(packet->overrides.count, overrides);
    assert_int_equal(packet->objects.count, objects);
    return packet;
}

static dio_override_desc effective(dio_scene *scene, dio_object object) {
    const dio_packet *packet = dio_scene_snapshot(scene);
    uint32_t index = 0;
    FOR_EACH_RECORD(objects, dio_packet_object)
    if (record->index == object.index) index = record->overrides;
    FOR_EACH_RECORD(overrides, dio_packet_override) if (record->index == index) return record->desc;
    assert_int_equal(index, 0);
    return (dio_override_desc){0};
}

SCENE_TEST(descendants_share_one_record) {
    dio_object root = OBJECT(0), parts[50];
    dio_object_create_many(scene, 50, &(dio_object_desc){cube, .parent = root}, NULL, parts);
    dio_scene_commit(scene, 0);
    OVERRIDE(root, DIO_FIELD_ROUGHNESS, .roughness = 0, .metallic = NAN);
    commit_overrides(scene, 1, 50);
    OVERRIDE(root, DIO_FIELD_RIM, .rim.intensity = 2);
    const dio_packet *packet = commit_overrides(scene, 1, 0);
    const dio_override_desc *sent = &RECORDS(packet, overrides, dio_packet_override)->desc;
    assert_int_equal(sent->fields, DIO_FIELD_ROUGHNESS | DIO_FIELD_RIM);
    assert_true(sent->rim.width == 0.33f && sent->rim.color.g == 1 && sent->metallic == 0);
    assert_int_equal(effective(scene, OBJECT(cube, .parent = parts[7])).fields, sent->fields);
    dio_override_clear(scene, root, DIO_FIELD_ALL);
    packet = commit_overrides(scene, 1, 51);
    assert_int_equal(RECORDS(packet, overrides, dio_packet_override)->desc.fields, 0);
}

SCENE_TEST(the_nearer_override_wins_field_by_field) {
    dio_object top = OBJECT(0), middle = OBJECT(.parent = top),
               part = OBJECT(cube, .parent = middle);
    OVERRIDE(part, DIO_FIELD_OPACITY, .opacity = 0.25f);
    OVERRIDE(middle, DIO_FIELD_ADD, .add = {1});
    OVERRIDE(top, DIO_FIELD_OPACITY | DIO_FIELD_ADD | DIO_FIELD_NO_SHADOW, .add = {2},
             .no_shadow = true);
    dio_override_desc merged = effective(scene, part), own;
    assert_true(merged.opacity == 0.25f && merged.add.r == 1 && merged.no_shadow);
    dio_override_get(scene, part, &own);
    assert_int_equal(own.fields, DIO_FIELD_OPACITY);
    dio_override_clear(scene, middle, DIO_FIELD_ADD);
    assert_near(effective(scene, part).add.r, 2, 0);
    dio_object_set_parent(scene, middle, (dio_object){0}, DIO_KEEP_LOCAL);
    assert_int_equal(effective(scene, part).fields, DIO_FIELD_OPACITY);
}

SCENE_TEST(a_deep_chain_of_overrides_is_merged) {
    dio_object top = OBJECT(0), at = top;
    for (int i = 0; i < 100000; i++) OVERRIDE(at = OBJECT(cube, .parent = at), DIO_FIELD_METALLIC);
    dio_scene_commit(scene, 0);
    OVERRIDE(top, DIO_FIELD_EMISSIVE, .emissive = {3});
    assert_near(effective(scene, at).emissive.r, 3, 0);
}

SCENE_TEST(storage_is_reused_and_nothing_is_inherited) {
    enum { COUNT = 1000 };
    dio_object objects[COUNT];
    dio_rgb colors[COUNT];
    for (int i = 0; i < COUNT; i++) colors[i] = (dio_rgb){(float)i, 1, 2};
    for (int round = 0; round < 50; round++) {
        dio_object_create_many(scene, COUNT, &(dio_object_desc){cube}, NULL, objects);
        dio_override_many(scene, COUNT, objects, &(dio_override_desc){DIO_FIELD_DISSOLVE},
                          &(dio_override_arrays){colors});
        const dio_packet *packet = commit_overrides(scene, COUNT, COUNT);
        FOR_EACH_RECORD(objects, dio_packet_object) {
            assert_in_range(record->overrides, 1, COUNT);
            const dio_override_desc *desc =
                &RECORDS(packet, overrides, dio_packet_override)[record->overrides - 1].desc;
            assert_int_equal(desc->fields, DIO_FIELD_MULTIPLY | DIO_FIELD_DISSOLVE);
            assert_memory_equal(&desc->multiply, &colors[record->index - 1], sizeof(dio_rgb));
        }
        dio_object_destroy_many(scene, COUNT, objects);
    }
    dio_object_create_many(scene, COUNT, &(dio_object_desc){cube}, NULL, objects);
    const dio_packet *packet = dio_scene_snapshot(scene);
    assert_int_equal(packet->overrides.count, 0);
    FOR_EACH_RECORD(objects, dio_packet_object) assert_int_equal(record->overrides, 0);
}

SCENE_TEST(an_override_keeps_its_textures) {
    dio_object object = OBJECT(cube);
    dio_texture texture = TEXTURE(1, 1, one_pixel);
    OVERRIDE(object, DIO_FIELD_TEXTURE | DIO_FIELD_RIM, .texture = texture,
             .rim.noise_texture = texture);
    dio_texture_destroy(scene, texture);
    dio_override_desc own;
    assert_true(dio_override_get(scene, object, &own) && dio_override(scene, object, &own));
    OVERRIDE(object, DIO_FIELD_TEXTURE);
    assert_int_equal(dio_scene_snapshot(scene)->textures.count, 1);
    dio_object_destroy(scene, object);
    assert_int_equal(dio_scene_snapshot(scene)->textures.count, 0);
}

SCENE_TEST(bad_overrides_change_nothing) {
    dio_object objects[] = {OBJECT(cube, .name = "a"), OBJECT(cube)};
    dio_scene_commit(scene, 0);
    BAD(OVERRIDE(objects[0], DIO_FIELD_OPACITY, .opacity = INFINITY),
        "object \"a\": opacity is not finite");
    BAD(OVERRIDE(objects[0], 0, .opacity = 0.5f),
        "object \"a\": the override has values, but its `fields` names none of them");
    BAD(OVERRIDE(objects[0], 1 << 15),
        "object \"a\": fields is 0x8000, which is not within DIO_FIELD_ALL");
    STALE(OVERRIDE(objects[0], DIO_FIELD_TEXTURE, .texture = {9, 1}),
          "object \"a\": texture 9 was never made in this scene");
    BAD(dio_override_many(scene, 2, objects, NULL,
                          &(dio_override_arrays){.adds = (dio_rgb[2]){[1].b = NAN}}),
        "overrides: entry 1: add is not finite");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(descendants_share_one_record),
        cmocka_unit_test(the_nearer_override_wins_field_by_field),
        cmocka_unit_test(a_deep_chain_of_overrides_is_merged),
        cmocka_unit_test(storage_is_reused_and_nothing_is_inherited),
        cmocka_unit_test(an_override_keeps_its_textures),
        cmocka_unit_test(bad_overrides_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
