/* Cached shadows equal fresh ones, and are drawn again only where something changed. */
#include "support/blends.h"
#include "support/puppet.h"
#include "support/random_scene.h"
#include "support/rooms.h"

enum { SIZE = 128 };

static const dio_camera CAMERA = {{5, 6, 11}};

/* A page that was drawn from another eye may round a few texels otherwise. */
static picture draw_against_fresh(rig *r, screen s, dio_camera camera) {
    picture cached = draw(r, s, camera), fresh = draw_once(r, shadowed_view(SIZE), camera);
    assert_like_picture(&cached, &fresh, ((leeway){1, 0, 12}));
    return cached;
}

static void add_ground(rig *r) {
    add_box(r->scene, (dio_material){0}, (dio_point){0, -0.5, 0}, (dio_vec3){60, 1, 60});
}

PICTURE_TEST(a_still_scene_draws_no_page_twice) {
    add_ground(r);
    dio_object *cubes = add_cubes(r, 40, (dio_point){0, 1, 0}, (dio_vec3){7, 1, 7});
    dio_light_create(r->scene, &(dio_light_desc){.position = {0, 5, 0}, .intensity = 30});
    screen s = open_screen(r, shadowed_view(SIZE));
    uint32_t all = draw(r, s, CAMERA).stats.shadow_pages_drawn;
    assert_true(all > 20);
    assert_int_equal(draw(r, s, CAMERA).stats.shadow_pages_drawn, 0);
    dio_object_set_position(r->scene, cubes[0], (dio_point){6, 1, -6});
    assert_in_range(draw_against_fresh(r, s, CAMERA).stats.shadow_pages_drawn, 1, all / 2);
    dio_camera moved = CAMERA;
    moved.eye.x += 0.2;
    assert_in_range(draw_against_fresh(r, s, moved).stats.shadow_pages_drawn, 0, all / 4);
}

PICTURE_TEST(cached_shadows_follow_every_kind_of_change) {
    dio_scene *scene = r->scene;
    add_ground(r);
    dio_texture_desc checks =
        make_checks(r, 8, 4, (const uint8_t[2][4]){{255, 255, 255, 255}, {0}});
    dio_texture texture = dio_texture_create(scene, &checks);
    dio_material_desc fret = {.color_map.texture = texture, .alpha_mode = DIO_ALPHA_MASK};
    dio_material material = dio_material_create(scene, &fret);
    dio_mesh mesh = dio_mesh_plane(scene, 4, 4);
    dio_object roof =
        dio_object_create(scene, &(dio_object_desc){mesh, material, .position = {0, 2, 0}});
    dio_object box = add_box(scene, (dio_material){0}, (dio_point){4, 1, 2}, (dio_vec3){1, 2, 1});
    dio_light_desc torch = {.parent = box, .position = {0, 1.5, 0}, .intensity = 40, .range = 20};
    dio_light light = dio_light_create(scene, &torch);
    dio_billboard tree =
        add_billboard(scene, (dio_sprite_desc){texture, .lit = true},
                      (dio_billboard_desc){.position = {-4, 2, 3}, .size = {3, 3}});
    actor puppet = add_puppet(r, (puppet_recipe){0});
    dio_object_set_position(scene, puppet.object, (dio_point){1, 0, 5});
    play(r, &puppet, (dio_play_desc){0});
    screen s = open_screen(r, shadowed_view(SIZE));
    dio_daylight daylight = dio_scene_daylight(scene);
    picture before = draw(r, s, CAMERA);
    for (int change = 0; change < 12; change++) {
        switch (change) {
        case 0: r->time += 0.7; break;
        case 1: dio_object_set_position(scene, box, (dio_point){3, 1, 3}); break;
        case 2:
            checks = make_checks(r, 8, 2, (const uint8_t[2][4]){{255, 255, 255, 255}, {0}});
            dio_texture_update(scene, texture, &checks);
            break;
        case 3: fret.color_map.offset.x = 0.25f, dio_material_update(scene, material, &fret); break;
        case 4: dio_mesh_update(scene, mesh, (dio_mesh_desc[]){swatch_mesh()}); break;
        case 5:
            dio_override(scene, roof, &(dio_override_desc){DIO_FIELD_NO_SHADOW, .no_shadow = true});
            break;
        case 6: torch.range = 5, dio_light_update(scene, light, &torch); break;
        case 7: torch.range = 30, dio_light_update(scene, light, &torch); break;
        case 8: dio_billboard_destroy(scene, tree); break;
        case 9:
            daylight.sun_direction = (dio_vec3){1, -1, 0}, dio_scene_set_daylight(scene, &daylight);
            break;
        case 10: dio_object_set_hidden(scene, puppet.object, true); break;
        default: dio_object_destroy(scene, box);
        }
        picture after = draw_against_fresh(r, s, CAMERA);
        assert_memory_not_equal(after.color, before.color, sizeof(pixel) * SIZE * SIZE);
        before = after;
    }
}

/* The eye jumps about, so that the pool is used many times over, and things move unseen. */
PICTURE_TEST(cached_shadows_equal_fresh_ones_from_anywhere) {
    uint64_t seed = 5;
    add_ground(r);
    dio_object *cubes = add_cubes(r, 100, (dio_point){0, 2, 0}, (dio_vec3){8, 2, 8});
    dio_light_create(r->scene,
                     &(dio_light_desc){.position = {1, 6, 2}, .intensity = 40, .radius = 0.2f});
    screen s = open_screen(r, shadowed_view(SIZE));
    for (int i = 0; i < 24; i++) {
        dio_object_set_position(
            r->scene, cubes[i],
            (dio_point){random_between(&seed, -8, 8), 1, random_between(&seed, -8, 8)});
        draw_against_fresh(r, s, i % 3 == 0 ? CAMERA : random_camera(&seed));
    }
}

PICTURE_TEST(a_thing_that_passes_near_the_eye_changes_no_other_shadow) {
    add_ground(r);
    for (int i = 0; i < 12; i++)
        add_box(r->scene, (dio_material){0}, (dio_point){i - 6.0, 1, 0}, (dio_vec3){0.1f, 2, 0.1f});
    screen s = open_screen(r, shadowed_view(SIZE));
    picture alone = draw(r, s, CAMERA);
    dio_object speck = add_box(r->scene, (dio_material){0}, (dio_point){4.8, 5.9, 10.7},
                               (dio_vec3){0.05f, 0.05f, 0.05f});
    dio_override(r->scene, speck, &(dio_override_desc){DIO_FIELD_NO_SHADOW, .no_shadow = true});
    picture passed = draw(r, s, CAMERA);
    assert_true(pixels_showing(&passed, speck) > 0);
    assert_like_picture(&passed, &alone, ((leeway){.pixels = pixels_showing(&passed, speck)}));
}

/* Walls of no thickness, with the sun and each kind of light outside. */
PICTURE_TEST(a_sealed_room_is_dark_to_its_corners) {
    uint64_t seed = 9;
    dio_material chalk = dio_material_create(r->scene, &(dio_material_desc){.double_sided = true});
    add_box(r->scene, chalk, (dio_point){0}, (dio_vec3){4, 3, 5});
    dio_light_desc outside[3] = {{DIO_LIGHT_DIRECTIONAL, .intensity = 3},
                                 {.intensity = 100},
                                 {DIO_LIGHT_SPOT, .intensity = 100, .outer_angle = 1.5f}};
    dio_light lights[3];
    for (int i = 0; i < 3; i++) lights[i] = dio_light_create(r->scene, &outside[i]);
    screen s = open_screen(r, lit_view(SIZE));
    for (int step = 0; step < 16; step++) {
        vector ways[5];
        for (int i = 0; i < 5; i++)
            ways[i] = unit((vector){random_between(&seed, -1, 1), random_between(&seed, -1, 1),
                                    random_between(&seed, -1, 1)});
        dio_scene_set_daylight(r->scene,
                               &(dio_daylight){narrow(ways[3]), grey(3), .sun_radius = 0.005f});
        for (int i = 0; i < 3; i++) {
            outside[i].direction = narrow(times(ways[i], -1));
            outside[i].position = times(ways[i], 5);
            dio_light_update(r->scene, lights[i], &outside[i]);
        }
        picture p = draw(r, s, (dio_camera){times(ways[4], -0.8), ways[4], .fov = 1.6f});
        assert_in_picture(&p, brightest_level(&p) == 0, "step %d: light gets in", step);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_still_scene_draws_no_page_twice),
        picture_test(cached_shadows_follow_every_kind_of_change),
        picture_test(cached_shadows_equal_fresh_ones_from_anywhere),
        picture_test(a_thing_that_passes_near_the_eye_changes_no_other_shadow),
        picture_test(a_sealed_room_is_dark_to_its_corners),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
