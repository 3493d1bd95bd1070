/* Decals, emitters and the HUD in a scene: refusals, lifetimes and what is sent. */
#include "fixture.h"

#include <diorama/checker.h>
#include <diorama/decal.h>
#include <diorama/hud.h>
#include <diorama/particles.h>

#define DECAL(...) dio_decal_create(scene, &(dio_decal_desc){__VA_ARGS__})
#define EMITTER(...) dio_emitter_create(scene, &(dio_emitter_desc){__VA_ARGS__})
#define PANEL(...) dio_hud_panel(scene, &(dio_hud_panel_desc){__VA_ARGS__})

SCENE_TEST(bad_values_are_named_and_change_nothing) {
    dio_sprite sprite = SPRITE(.lit = false);
    dio_scene_commit(scene, 0);
    assert_refusal(scene, !dio_is_null(DECAL(.position = {NAN})), "position");
    assert_refusal(scene, !dio_is_null(DECAL(.size = {-1, 1})), "size");
    assert_refusal(scene, !dio_is_null(DECAL(.texture = {7, 1})), "texture");
    assert_refusal(scene, !dio_is_null(EMITTER(.rate = 1)), "sprite");
    assert_refusal(scene, !dio_is_null(EMITTER(sprite, .rate = -1)), "rate");
    assert_refusal(scene, !dio_is_null(EMITTER(sprite, .rate = 1e9f)), "particles");
    assert_refusal(scene, !dio_is_null(EMITTER(sprite, .rate = 1, .key_count = 9)), "key");
    assert_refusal(
        scene, !dio_is_null(EMITTER(sprite, .rate = 1, .key_count = 2, .keys = {{0.5f}, {0.25f}})),
        "age");
    assert_refusal(scene, PANEL(.box = {.size = {INFINITY}}), "box");
    assert_refusal(scene, dio_hud_text(scene, NULL, NULL), "text");
    assert_refusal(scene, dio_hud_set_scale(scene, 0), "scale");
}

SCENE_TEST(they_go_with_their_parent) {
    dio_object parent = OBJECT(cube), child = OBJECT(.parent = parent);
    dio_decal decal = DECAL(child);
    dio_emitter emitter = EMITTER(SPRITE(.lit = false), child, .rate = 1);
    dio_scene_commit(scene, 0);
    assert_true(dio_object_destroy(scene, parent));
    assert_false(dio_decal_exists(scene, decal) || dio_emitter_exists(scene, emitter));
}

SCENE_TEST(what_stays_the_same_is_not_sent_again) {
    DECAL(.lifetime = 9), EMITTER(SPRITE(.lit = false), .rate = 100);
    for (int frame = 0; frame < 3; frame++) {
        assert_true(PANEL(.box.size = {9, 9}) && dio_hud_text(scene, "Score", NULL));
        if (frame == 0)
            dio_scene_commit(scene, 0);
        else
            commit_is_empty(scene);
    }
}

static void edit_at_random(dio_scene *scene, uint64_t *seed, dio_object *parent) {
    dio_texture texture = TEXTURE(1, 1, one_pixel);
    dio_sprite sprite = SPRITE(texture);
    float life = (float)random_between(seed, 0.1f, 3);
    switch ((int)random_between(seed, 0, 7)) {
    case 0: DECAL(*parent, .texture = texture, .lifetime = life); break;
    case 1: DECAL(.normal_map = texture, .lifetime = life); break;
    case 2: EMITTER(sprite, *parent, .rate = 9); break;
    case 3: EMITTER(sprite, .burst = 5, .lifetime = life); break;
    case 4:
        PANEL(.texture = texture),
            dio_hud_text(scene, "a\nb", &(dio_hud_text_desc){.size = 20 * life});
        break;
    case 5: dio_object_set_position(scene, *parent, AT(life)); break;
    default: dio_object_destroy(scene, *parent), *parent = OBJECT(.name = "parent"); break;
    }
    dio_sprite_destroy(scene, sprite);
    dio_texture_destroy(scene, texture);
}

TEST(random_edits_give_packets_and_snapshots_that_pass_the_checker) {
    dio_scene *scene = dio_scene_create(NULL);
    dio_checker *checker = dio_checker_create(NULL);
    dio_object parent = OBJECT(.name = "parent");
    dio_error error = {0};
    uint64_t seed = 1;
    for (int frame = 0; frame < 400; frame++) {
        for (int i = 0; i < 3; i++) edit_at_random(scene, &seed, &parent);
        const dio_packet *packet = dio_scene_commit(scene, frame * 0.1);
        if (frame % 50 == 49) packet = dio_scene_snapshot(scene);
        dio_checker_pass(checker, packet, packet->size, &error);
        assert_string_equal(error.message, "");
        assert_string_equal(dio_scene_error(scene), "");
    }
    dio_checker_destroy(checker);
    dio_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_values_are_named_and_change_nothing),
        cmocka_unit_test(they_go_with_their_parent),
        cmocka_unit_test(what_stays_the_same_is_not_sent_again),
        cmocka_unit_test(random_edits_give_packets_and_snapshots_that_pass_the_checker)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
