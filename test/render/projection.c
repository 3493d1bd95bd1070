/* Ids and depth against a ray caster, for every kind of camera and transform. */
#include "support/random_scene.h"
#include "support/ray_caster.h"

static const dio_view_desc VIEW = {
    .width = 83, .height = 59, .no_lod = true, .no_indirect_light = true};

static picture draw_against_rays(rig *r, dio_camera camera) {
    picture p = draw_once(r, VIEW, camera);
    assert_matches_rays(r, &p, camera);
    return p;
}

static void check_sees_something(rig *r, dio_camera camera) {
    picture p = draw_against_rays(r, camera);
    assert_in_picture(&p, pixels_covered(&p) > 100, "the view is almost empty");
}

static kit add_opaque_scene(rig *r, uint64_t seed) {
    kit k = add_random_scene(r, seed, 60);
    dio_material_update(r->scene, k.materials[KIT_MATERIALS - 1], NULL);
    return k;
}

static void check_random_scenes(rig *r, uint64_t seed, float ortho_height) {
    for (int i = 0; i < 4; i++) {
        rig_new_scene(r);
        add_opaque_scene(r, seed);
        dio_camera camera = random_camera(&seed);
        camera.ortho_height = ortho_height;
        check_sees_something(r, camera);
    }
}

PICTURE_TEST(mirrored_and_sheared_objects_match_in_perspective) {
    check_random_scenes(r, 21, 0);
}

PICTURE_TEST(mirrored_and_sheared_objects_match_in_orthographic_views) {
    check_random_scenes(r, 22, 10);
}

PICTURE_TEST(near_and_far_planes_cut_through_objects) {
    add_opaque_scene(r, 23);
    const dio_camera cameras[] = {
        {.eye = {1, 2, 9}, .near_clip = 8},
        {.eye = {1, 2, 9}, .far_clip = 9},
        {.eye = {1, 2, 9}, .near_clip = 7, .far_clip = 11},
        {.eye = {1, 2, 9}, .ortho_height = 10, .near_clip = 7, .far_clip = 11},
        {.eye = {0.1, 0.2, 0.9}, .ortho_height = 10},
        {.eye = {0.1, 0.2, 0.9}, .ortho_height = 10, .near_clip = -3, .far_clip = 2},
    };
    for (size_t i = 0; i < COUNT_OF(cameras); i++) check_sees_something(r, cameras[i]);
}

PICTURE_TEST(triangles_that_cross_the_near_plane_keep_their_shape) {
    uint64_t seed = 24;
    dio_material_desc both_sides = {.double_sided = true};
    for (int i = 0; i < 12; i++) {
        dio_vec3 corners[3];
        for (int j = 0; j < 3; j++) {
            corners[j].x = random_between(&seed, -3, 3);
            corners[j].y = random_between(&seed, -3, 3);
            corners[j].z = j <= i % 2 ? -6 : 4; /* one or two corners are behind the eye */
        }
        add_swatch(r->scene, (dio_mesh_desc){.vertex_count = 3, .positions = corners}, both_sides);
    }
    check_sees_something(r, (dio_camera){.target = {0, 0, -5}});
    check_sees_something(r, (dio_camera){.target = {1, 0, -5}, .fov = 2.6f});
    check_sees_something(r, (dio_camera){.target = {0, 1, -5}, .near_clip = 1.5f});
}

static dio_object add_floor(rig *r, float size) {
    return dio_object_create(r->scene, &(dio_object_desc){dio_mesh_plane(r->scene, size, size)});
}

PICTURE_TEST(a_huge_floor_passes_under_the_camera) {
    add_floor(r, 20000);
    add_box(r->scene, (dio_material){0}, (dio_point){2, 0.25, -5}, (dio_vec3){1, 1, 1});
    check_sees_something(r, (dio_camera){.eye = {0, 1.7, 0}, .target = {1, 1.6, -5}});
    check_sees_something(r, (dio_camera){.eye = {0, 1.7, 0}, .target = {2, 0, -5}, .up = {1, 3}});
    check_sees_something(r, (dio_camera){.eye = {40, 0.3, 9}, .target = {39, 0, 9.5}});
}

PICTURE_TEST(only_a_double_sided_box_is_seen_from_inside) {
    dio_material walls = dio_material_create(r->scene, NULL);
    dio_object room = add_box(r->scene, walls, (dio_point){0}, (dio_vec3){4, 3, 5});
    dio_camera inside = {.eye = {1, 0.5, 2}, .target = {-2, -1, -1}, .fov = 1.8f};
    picture p = draw_against_rays(r, inside);
    assert_int_equal(pixels_covered(&p), 0);

    dio_material_update(r->scene, walls, &(dio_material_desc){.double_sided = true});
    p = draw_against_rays(r, inside);
    assert_int_equal(pixels_showing(&p, room), pixel_count(&p));
}

/* Which way is up on the screen is the engine's choice, so the view is square and any quarter turn
 * passes. A mirror image does not. */
static void check_looking_down(rig *r, dio_camera camera) {
    dio_view_desc square = {.width = 64, .height = 64, .no_lod = true, .no_indirect_light = true};
    picture p = draw_once(r, square, camera);
    const dio_vec3 ups[] = {{0, 0, -1}, {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(ups); i++) {
        camera.up = ups[i];
        picture turned = draw_once(r, square, camera);
        if (memcmp(turned.ids, p.ids, pixel_count(&p) * sizeof *p.ids) != 0) continue;
        assert_matches_rays(r, &p, camera);
        return;
    }
    fail_with_picture(&p, __FILE__, __LINE__, "no choice of up gives this picture");
}

PICTURE_TEST(looking_straight_down_is_fine) {
    add_opaque_scene(r, 25);
    check_looking_down(r, (dio_camera){.eye = {0, 12, 0}});
    check_looking_down(r, (dio_camera){.eye = {0, 12, 0}, .up = {0, 1, 0}, .ortho_height = 12});
}

PICTURE_TEST(a_z_up_view_gives_the_camera_its_up) {
    add_opaque_scene(r, 26);
    dio_view_desc view = VIEW;
    view.z_up = true;
    dio_camera camera = {.eye = {9, 5, 3}};
    picture p = draw_once(r, view, camera);
    camera.up = (dio_vec3){0, 0, 1};
    assert_matches_rays(r, &p, camera);
}

PICTURE_TEST(a_scene_far_from_the_origin_matches_its_twin_at_each_millimetre) {
    kit k = add_opaque_scene(r, 27);
    const vector shift = {500000, 0, 300000};
    /* So near that each step moves it by half a pixel. */
    dio_object_desc pebble = {k.meshes[2], k.materials[0],        k.groups[0],
                              {0, 2, 8.9}, {0.1f, 0.3f, 0.2f, 1}, {0.03f, 0.03f, 0.03f}};
    dio_object_create(r->scene, &pebble);
    /* Shadow texels are fixed to the world, so a shadow's edge rightly differs by part of one. */
    dio_view_desc view = VIEW;
    view.no_shadows = true;
    screen at_home = open_screen(r, view), away = open_screen(r, view);
    for (int step = 0; step < 6; step++) {
        dio_camera camera = {.eye = {step * 0.001, 2, 9}, .target = {step * 0.001, 0, 0}};
        dio_object_set_position(r->scene, k.groups[0], (dio_point){0});
        picture twin = draw(r, at_home, camera);

        dio_object_set_position(r->scene, k.groups[0], shift);
        camera = (dio_camera){plus(camera.eye, shift), plus(camera.target, shift)};
        picture p = draw(r, away, camera);
        assert_like_picture(&p, &twin, ((leeway){.levels = 1, .metres = 1e-3, .pixels = 5}));
        assert_matches_rays(r, &p, camera);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(mirrored_and_sheared_objects_match_in_perspective),
        picture_test(mirrored_and_sheared_objects_match_in_orthographic_views),
        picture_test(near_and_far_planes_cut_through_objects),
        picture_test(triangles_that_cross_the_near_plane_keep_their_shape),
        picture_test(a_huge_floor_passes_under_the_camera),
        picture_test(only_a_double_sided_box_is_seen_from_inside),
        picture_test(looking_straight_down_is_fine),
        picture_test(a_z_up_view_gives_the_camera_its_up),
        picture_test(a_scene_far_from_the_origin_matches_its_twin_at_each_millimetre),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
