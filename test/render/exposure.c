/* Automatic exposure. Walls glow with known radiance, so the exposure can be read off them. */
#include "support/picture.h"
#include "support/props.h"
#include "support/skies.h"

#include <math.h>

enum { SIZE = 48 };

static const double mid_grey = 0.18;

static dio_material glowing(rig *r, double radiance) {
    float light = (float)radiance;
    return dio_material_create(r->scene,
                               &(dio_material_desc){{light, light, light, 1}, .unlit = true});
}

static dio_object add_glow(rig *r, double radiance, double from, double to) {
    return add_wall(r->scene, glowing(r, radiance), (dio_point){from, 0}, (dio_point){to, SIZE});
}

static dio_view_desc metered_view(float most_stops) {
    dio_view_desc desc = plain_view(SIZE, SIZE);
    desc.auto_exposure = most_stops;
    return desc;
}

static double middle_light(const picture *p) {
    return linear_color(p->color[place_of(p, SIZE / 2, SIZE / 2)]).g;
}

PICTURE_TEST(a_still_is_mid_grey_on_its_first_draw_from_moonlight_to_noon) {
    const double radiances[] = {0.001, 20000, 0.7};
    dio_object wall = add_glow(r, 1, 0, SIZE);
    dio_view_desc desc = metered_view(20);
    desc.samples = 3;
    desc.no_shadows = false;
    screen s = open_screen(r, desc);
    for (size_t i = 0; i < COUNT_OF(radiances); i++) {
        dio_object_set_material(r->scene, wall, glowing(r, radiances[i]));
        picture p = draw(r, s, pixel_camera(SIZE, SIZE));
        assert_color(&p, SIZE / 2, SIZE / 2, grey(mid_grey), 1);
    }
}

PICTURE_TEST(it_adds_to_the_given_exposure_and_keeps_within_its_limit) {
    add_glow(r, 0.01, 0, SIZE);
    dio_view_desc desc = metered_view(20);
    desc.exposure = 1;
    picture raised = draw_once(r, desc, pixel_camera(SIZE, SIZE)),
            limited = draw_once(r, metered_view(2), pixel_camera(SIZE, SIZE));
    assert_color(&raised, 0, 0, grey(2 * mid_grey), 1);
    assert_color(&limited, 0, 0, grey(0.04), 1);
    desc.auto_exposure = -1;
    assert_refused(r, dio_view_create(r->engine, &desc).index, DIO_ERROR_ARGUMENT);
    assert_refused(r, dio_batch_create(r->engine, &(dio_batch_desc){metered_view(2)}).index,
                   DIO_ERROR_ARGUMENT);
}

PICTURE_TEST(a_small_light_a_dark_corner_and_the_background_do_not_count) {
    add_glow(r, 0.05, 12, 40);
    add_glow(r, 5000, 40, 41);
    add_glow(r, 1e-4, 8, 12);
    dio_view_desc desc = metered_view(20);
    desc.background_color = (dio_rgba){0, 0, 0.5f, 1};
    picture p = draw_once(r, desc, pixel_camera(SIZE, SIZE));
    assert_color(&p, SIZE / 2, SIZE / 2, grey(mid_grey), 1);
    assert_color(&p, 0, 0, ((dio_rgb){0, 0, 0.5f}), 1);
}

/* The light falls by three stops. After one time constant of 0.3 s, 1 / e of that is left. */
PICTURE_TEST(a_temporal_view_adapts_with_the_scenes_time) {
    dio_object wall = add_glow(r, 8, 0, SIZE);
    dio_view_desc desc = metered_view(20);
    desc.temporal = true;
    screen s = open_screen(r, desc);
    dio_camera camera = pixel_camera(SIZE, SIZE);
    picture p = draw(r, s, camera);
    assert_color(&p, 0, 0, grey(mid_grey), 1);

    dio_object_set_material(r->scene, wall, glowing(r, 1));
    for (int frame = 0; frame <= 6; frame++) {
        r->time += 0.05;
        p = draw(r, s, camera);
        assert_near(log2(middle_light(&p) / mid_grey), -3 * exp(-frame / 6.0), 0.1);
    }
    for (int draws = 0; dio_view_is_refining(s.engine, s.view); draws++) {
        assert_true(draws < 200);
        assert_true(dio_view_draw(s.engine, s.view, &camera));
    }
    p = read_screen(r, s);
    assert_near(log2(middle_light(&p) / mid_grey), 0, 0.08);

    desc.auto_exposure = 0;
    desc.exposure = -1;
    assert_true(dio_view_update(s.engine, s.view, &desc));
    p = draw(r, s, camera);
    assert_color(&p, 0, 0, grey(0.5), 1);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_still_is_mid_grey_on_its_first_draw_from_moonlight_to_noon),
        picture_test(it_adds_to_the_given_exposure_and_keeps_within_its_limit),
        picture_test(a_small_light_a_dark_corner_and_the_background_do_not_count),
        picture_test(a_temporal_view_adapts_with_the_scenes_time),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
