/* The two effects that are worked out from the picture itself. */
#include "support/blends.h"
#include "support/marks.h"
#include "support/ray_caster.h"
#include "support/skies.h"

enum { SIZE = 128 };

static const double SKY = 0.8;
static const float ALBEDO = 0.25f; /* dark enough for light that bounces to matter little */

static dio_view_desc occluded_view(void) {
    dio_view_desc view = plain_view(SIZE, SIZE);
    view.no_ambient_occlusion = false;
    return view;
}

static dio_material add_grey_floor(rig *r, double side) {
    light_evenly(r->scene, SKY);
    dio_material_desc matte = {{ALBEDO, ALBEDO, ALBEDO, 1}, .roughness = 1};
    dio_material paint = dio_material_create(r->scene, &matte);
    dio_object_create(
        r->scene, &(dio_object_desc){dio_mesh_plane(r->scene, (float)side, (float)side), paint});
    return paint;
}

static double sky_seen_at(rig *r, const picture *p, dio_camera camera, vector point) {
    picture open = draw_once(r, plain_view(SIZE, SIZE), camera);
    vector place = place_in_view(camera, SIZE, SIZE, point);
    uint32_t x = (uint32_t)place.x, y = (uint32_t)place.y;
    return light_at(p, x, y) / light_at(&open, x, y);
}

static void check_unoccluded(rig *r, dio_camera camera) {
    picture p = draw_once(r, occluded_view(), camera),
            open = draw_once(r, plain_view(SIZE, SIZE), camera);
    assert_like_picture(&p, &open, (leeway){.levels = 2});
}

PICTURE_TEST(a_plane_does_not_occlude_itself) {
    add_grey_floor(r, 2000);
    const dio_camera cameras[] = {{.eye = {0, 5, 0.1}},
                                  {.eye = {3, 2, 4}},
                                  {.eye = {3, 0.2, 4}},
                                  {.eye = {30, 5, 40}, .ortho_height = 4}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) check_unoccluded(r, cameras[i]);
}

/* In the very corner half of the sky is hidden. */
PICTURE_TEST(a_corner_is_darker_at_any_scale) {
    const double scales[] = {1, 0.001, 10000};
    for (size_t i = 0; i < 2 * COUNT_OF(scales); i++) {
        double scale = scales[i / 2];
        rig_new_scene(r);
        add_wall(r->scene, add_grey_floor(r, 100 * scale), times((vector){-9, 0, 0}, scale),
                 times((vector){9, 9, 0}, scale));
        dio_camera camera = {times((vector){0, 3, 3}, scale),
                             .ortho_height = i % 2 ? (float)(4 * scale) : 0};
        picture p = draw_once(r, occluded_view(), camera);
        double corner = sky_seen_at(r, &p, camera, (vector){0});
        assert_in_picture(&p, corner > 0.45 && corner < 0.85, "the corner sees %.2f of the sky",
                          corner);
        assert_near(sky_seen_at(r, &p, camera, (vector){0, 0, 1.5 * scale}), 1, 0.02);
    }
}

PICTURE_TEST(a_thing_far_in_front_leaves_no_halo) {
    add_box(r->scene, add_grey_floor(r, 100), (dio_point){0, 5, 0}, (dio_vec3){1, 1, 1});
    check_unoccluded(r, (dio_camera){.eye = {0.7, 9, 1}});
}

/* What is blended goes into the depths tile by tile, so a catcher that saw it would flicker. */
PICTURE_TEST(a_shadow_catcher_is_darkened_by_opaque_things_alone) {
    light_evenly(r->scene, SKY);
    dio_material catcher =
        dio_material_create(r->scene, &(dio_material_desc){.shadow_catcher = true});
    dio_object_create(r->scene, &(dio_object_desc){dio_mesh_plane(r->scene, 100, 100), catcher});
    add_wall(r->scene, unlit(r->scene, GREY), (dio_point){-9, 0, 0}, (dio_point){0, 9, 0});
    add_wall(r->scene, glass(r->scene, with_alpha(GREY, 0.9f)), (dio_point){0, 0, 0},
             (dio_point){9, 9, 0});
    dio_view_desc view = occluded_view();
    view.background = DIO_BACKGROUND_TRANSPARENT;
    picture p = draw_once(r, view, (dio_camera){{0, 3, 3}});
    for (uint32_t x = 0; x < SIZE / 4; x++) {
        int by_wall = p.color[place_of(&p, x, SIZE / 2 + 1)].a,
            by_glass = p.color[place_of(&p, SIZE - 1 - x, SIZE / 2 + 1)].a;
        assert_in_picture(&p, by_wall > 0 && by_glass == 0,
                          "alpha is %d by the wall and %d by the glass", by_wall, by_glass);
    }
}

static dio_view_desc blooming_view(float bloom) {
    dio_view_desc view = plain_view(SIZE, SIZE);
    view.bloom = bloom;
    return view;
}

PICTURE_TEST(bloom_spreads_light_evenly_and_makes_none) {
    enum { MIDDLE = SIZE / 2, HALF = 8 };
    add_wall(r->scene, unlit(r->scene, WHITE), (dio_point){MIDDLE - HALF, MIDDLE - HALF, 0},
             (dio_point){MIDDLE + HALF, MIDDLE + HALF, 0});
    picture p = draw_once(r, blooming_view(0.3f), pixel_camera(SIZE, SIZE));
    assert_near(light_in_picture(&p) / (4 * HALF * HALF), 1, 0.03);
    assert_true(light_at(&p, MIDDLE + 2 * HALF, MIDDLE) > 0.002);
    for (uint32_t x = MIDDLE; x + 1 < SIZE; x++) {
        dio_rgb here = grey(light_at(&p, x, MIDDLE));
        assert_true(light_at(&p, x + 1, MIDDLE) <= light_at(&p, x, MIDDLE));
        assert_color(&p, SIZE - 1 - x, MIDDLE, here, 1.01);
        assert_color(&p, MIDDLE, x, here, 1.01);
    }
}

PICTURE_TEST(bloom_leaves_an_even_picture_as_it_is) {
    light_evenly(r->scene, SKY);
    dio_view_desc view = blooming_view(0.5f);
    view.background = DIO_BACKGROUND_SKY;
    view.width = 75;
    view.height = 33;
    picture p = draw_once(r, view, swatch_camera());
    for (uint32_t i = 0; i < pixel_count(&p); i++)
        assert_color(&p, i % p.width, i / p.width, grey(SKY), 1);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_plane_does_not_occlude_itself),
        picture_test(a_corner_is_darker_at_any_scale),
        picture_test(a_thing_far_in_front_leaves_no_halo),
        picture_test(a_shadow_catcher_is_darkened_by_opaque_things_alone),
        picture_test(bloom_spreads_light_evenly_and_makes_none),
        picture_test(bloom_leaves_an_even_picture_as_it_is),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
