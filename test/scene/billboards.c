/* Sprites and billboards: what they refuse, what they send, and how they follow objects. */
#include "fixture.h"

static const dio_packet_billboard *sends_billboards(dio_scene *scene, size_t billboards,
                                                    size_t transforms) {
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_int_equal(packet->billboards.count, billboards);
    assert_int_equal(packet->transforms.count, transforms);
    return RECORDS(packet, billboards, dio_packet_billboard);
}

SCENE_TEST(defaults_are_filled_in) {
    dio_sprite sprite = SPRITE(.columns = 3, .rows = 2);
    dio_billboard plain = BILLBOARD(sprite, .position = {1e7, 2, 3});
    BILLBOARD(sprite, .size = {0, 2}, .axis = {0, 0, -4}, .frame = 60001, .start_time = 2.5);
    const dio_packet *packet = dio_scene_commit(scene, 0);
    const dio_sprite_desc *sent = &RECORDS(packet, sprites, dio_packet_sprite)->desc;
    assert_true(sent->frame_count == 6 && sent->alpha_cutoff == 0.5f && sent->color.g == 1);

    const dio_packet_billboard *records = RECORDS(packet, billboards, dio_packet_billboard);
    assert_true(records[0].generation == plain.generation && records[0].sprite == sprite.index);
    assert_true(records[0].size.x == 1 && records[0].tint.a == 1);
    assert_xyz(records[0].position, 1e7, 2, 3);
    assert_xyz(records[0].axis, 0, 1, 0);
    assert_xyz(records[1].axis, 0, 0, -1);
    assert_true(records[1].size.x == 0 && records[1].frame == 1 && records[1].start_time == 2.5);
    assert_true(dio_scene_count(scene).sprites == 1 && dio_scene_count(scene).billboards == 2);
    commit_is_empty(scene);
}

SCENE_TEST(bad_values) {
    BAD(SPRITE(.color.r = -1).index, "sprite: color holds -1, but must be at least 0");
    BAD(SPRITE(.facing = 3).index, "sprite: facing is 3, but must be from 0 to 2");
    BAD(SPRITE(.rows = 2, .frame_count = 3).index,
        "sprite: frame_count is 3, but must be from 0 to 2");
    PAST_LIMIT(SPRITE(.columns = 65536, .rows = 65536).index,
               "sprite: 65536 x 65536 frames are more than the limit of 32768");
    STALE(dio_billboard_create(scene, NULL).index, "new billboard: the sprite id is null");
    dio_sprite sprite = dio_sprite_create(scene, NULL);
    dio_scene_commit(scene, 0);
    BAD(BILLBOARD(sprite, .size.y = 7e4f).index,
        "new billboard: size holds 70000, but must be at most 60000");
    BAD(BILLBOARD(sprite, .tint.a = NAN).index, "new billboard: tint is not finite");
    BAD(BILLBOARD(sprite, .start_time = NAN).index, "new billboard: start_time is not finite");
    PAST_LIMIT(
        dio_billboard_create_many(scene, SIZE_MAX, &(dio_billboard_desc){sprite}, NULL, NULL),
        "new billboard: a scene's billboard count is limited to 67108863");
}

SCENE_TEST(a_bad_entry_costs_no_others) {
    dio_point positions[4] = {{1}, {NAN}, {3}, {4}};
    dio_vec2 sizes[4] = {{0, 0}, {1, 1}, {2, 2}, {NAN, 1}};
    dio_billboard ids[4];
    assert_false(dio_billboard_create_many(scene, 4,
                                           &(dio_billboard_desc){dio_sprite_create(scene, NULL)},
                                           &(dio_billboard_arrays){positions, sizes}, ids));
    assert_string_equal(dio_scene_error(scene),
                        "billboards: entry 1: position is not finite; 1 more skipped");
    assert_true(ids[0].index && !ids[1].index && ids[2].index && !ids[3].index);
    const dio_packet_billboard *records = sends_billboards(scene, 2, 0);
    assert_true(records[0].size.x == 0 && records[1].position.x == 3);

    assert_false(dio_billboard_update_many(
        scene, 3, ids, &(dio_billboard_arrays){.rolls = (float[]){INFINITY, 1, 2}}));
    records = sends_billboards(scene, 1, 0);
    assert_true(records->roll == 2 && records->position.x == 3);

    assert_false(dio_billboard_destroy_many(scene, 3, ids));
    assert_string_equal(dio_scene_error(scene), "billboards: entry 1: the billboard id is null");
    records = sends_billboards(scene, 2, 0);
    assert_true(!records[0].sprite && !records[1].sprite);
    assert_true(dio_is_null(dio_billboard_at(scene, ids[0].index)));
}

SCENE_TEST(users_keep_sprites_and_textures) {
    dio_texture texture = TEXTURE(1, 1, one_pixel);
    dio_sprite sprite = SPRITE(texture);
    dio_billboard billboard = BILLBOARD(sprite);
    dio_scene_commit(scene, 0);
    assert_true(dio_texture_destroy(scene, texture) && dio_sprite_destroy(scene, sprite));
    commit_is_empty(scene);

    dio_billboard_desc desc;
    assert_true(dio_billboard_get(scene, billboard, &desc));
    assert_true(dio_billboard_update(scene, billboard, &desc));
    assert_true(dio_billboard_destroy(scene, billboard));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_true(RECORDS(packet, sprites, dio_packet_sprite)->removed);
    assert_int_equal(RECORDS(packet, textures, dio_packet_texture)->width, 0);
}

SCENE_TEST(followers_go_with_their_parent) {
    dio_object root = OBJECT(.position = {10}), hand = OBJECT(.parent = root, .position = {0, 1});
    sends_billboards(scene, 0, 0);
    dio_billboard_desc spark = {dio_sprite_create(scene, NULL), hand};
    assert_true(dio_billboard_create_many(scene, 3, &spark, NULL, NULL));
    assert_int_equal(sends_billboards(scene, 3, 1)->parent, hand.index);

    dio_object_set_position(scene, root, AT(20));
    const dio_packet *packet = commit_sends(scene, 0, 1);
    assert_int_equal(packet->billboards.count, 0);
    assert_xyz(RECORDS(packet, transforms, dio_packet_transform)->origin, 20, 1, 0);
    assert_int_equal(dio_scene_snapshot(scene)->transforms.count, 1);

    dio_object_set_hidden(scene, root, true);
    assert_int_equal(sends_billboards(scene, 3, 0)->sprite, 0);
    dio_object_set_hidden(scene, root, false);
    assert_int_equal(sends_billboards(scene, 3, 1)->sprite, spark.sprite.index);
    dio_object_destroy(scene, root);
    assert_int_equal(dio_scene_count(scene).billboards, 0);
    assert_int_equal(sends_billboards(scene, 3, 0)->sprite, 0);
}

SCENE_TEST(bounds_hold_any_turn) {
    dio_sprite tree = SPRITE(.pivot = {0, -0.5f});
    BILLBOARD(tree, OBJECT(.position = {100}, .scale = {2, 2, 2}), {1}, {6, 4});
    BILLBOARD(SPRITE(.pixel_size = true), .position = {0, 0, 50}, .size = {500, 500});
    BILLBOARD(tree, .position = {-1000}, .hidden = true);
    BILLBOARD(tree, OBJECT(.hidden = true), {-1000});
    dio_bounds bounds = dio_scene_bounds(scene); /* the tree's top corners are 3, 4 from its foot */
    assert_xyz(bounds.min, 0, -5, -5);
    assert_xyz(bounds.max, 107, 5, 50);
}

SCENE_TEST(many_arrive_in_order) {
    enum { COUNT = 200000 };
    float *rolls = malloc(COUNT * sizeof *rolls);
    for (int i = 0; i < COUNT; i++) rolls[i] = (float)i;
    assert_true(dio_billboard_create_many(scene, COUNT,
                                          &(dio_billboard_desc){dio_sprite_create(scene, NULL)},
                                          &(dio_billboard_arrays){.rolls = rolls}, NULL));
    const dio_packet_billboard *records = sends_billboards(scene, COUNT, 0);
    for (uint32_t i = 0; i < COUNT; i++)
        assert_true(records[i].index == i + 1 && records[i].roll == rolls[i]);
    dio_billboard_destroy(scene, dio_billboard_at(scene, 70000));
    assert_int_equal(sends_billboards(scene, 1, 0)->index, 70000);
    free(rolls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_filled_in),
        cmocka_unit_test(bad_values),
        cmocka_unit_test(a_bad_entry_costs_no_others),
        cmocka_unit_test(users_keep_sprites_and_textures),
        cmocka_unit_test(followers_go_with_their_parent),
        cmocka_unit_test(bounds_hold_any_turn),
        cmocka_unit_test(many_arrive_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
