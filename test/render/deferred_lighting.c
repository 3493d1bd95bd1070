/* A temporal view lights billboards after it has blended them. Any other lights each layer as it
 * comes, and so says what the picture should be. */
#include "support/blends.h"
#include "support/picture.h"

enum { SIZE = 48 };

static const dio_camera AHEAD = {.target = {0, 0, -1}, .ortho_height = 2};

/* Each layer gets other light: they lie ever deeper in fog, and ever farther from a lamp. */
static void light_unevenly(rig *r) {
    dio_rgb dim = {0.1f, 0.1f, 0.1f};
    dio_scene_set_daylight(r->scene, &(dio_daylight){.zenith = dim, .horizon = dim, .ground = dim});
    dio_scene_set_fog(r->scene, &(dio_fog){.color = {0.1f, 0.2f, 0.5f}, .density = 0.1f});
    dio_light_create(r->scene,
                     &(dio_light_desc){.position = {2, 0, 0}, .intensity = 20, .no_shadows = true});
}

static void add_layer(rig *r, dio_sprite_desc sprite, double distance, dio_rgba tint) {
    sprite.facing = DIO_FACING_CAMERA;
    add_billboard(
        r->scene, sprite,
        (dio_billboard_desc){.position = {0, 0, -distance}, .size = {3, 3}, .tint = tint});
}

static picture draw_first(rig *r, bool temporal) {
    dio_view_desc view = plain_view(SIZE, SIZE);
    view.temporal = temporal;
    return draw_once(r, view, AHEAD);
}

static void assert_both_ways_agree(rig *r) {
    picture deferred = draw_first(r, true), expected = draw_first(r, false);
    assert_like_picture(&deferred, &expected, (leeway){.levels = 1});
}

PICTURE_TEST(layers_that_each_show_well_get_their_own_light) {
    light_unevenly(r);
    const uint32_t colors[] = {RED, 0x000000, GREEN, WHITE};
    const float alphas[] = {0.3f, 0.4f, 0.6f, 1};
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        add_layer(r, (dio_sprite_desc){.lit = true}, 1 + 2 * (double)i,
                  with_alpha(colors[i], alphas[i]));
        assert_both_ways_agree(r);
    }
}

PICTURE_TEST(lit_layers_keep_their_order_among_other_kinds) {
    light_unevenly(r);
    add_layer(r, (dio_sprite_desc){.lit = true}, 1, with_alpha(RED, 0.4f));
    add_layer(r, (dio_sprite_desc){.lit = true}, 5, with_alpha(WHITE, 0.9f));
    add_layer(r, (dio_sprite_desc){0}, 2, with_alpha(GREEN, 0.3f));
    add_layer(r, (dio_sprite_desc){.blending = DIO_BLENDING_ADDITIVE}, 3, with_alpha(BLUE, 0.5f));
    assert_both_ways_agree(r);
    add_layer(r, (dio_sprite_desc){.lit = true, .blending = DIO_BLENDING_ADDITIVE}, 1.5,
              with_alpha(WHITE, 0.5f));
    assert_both_ways_agree(r);
}

static dio_rgb mean_color(const picture *p) {
    dio_rgb sum = {0};
    float share = 1 / (float)pixel_count(p);
    for (size_t i = 0; i < pixel_count(p); i++) {
        dio_rgb color = linear_color(p->color[i]);
        sum = (dio_rgb){sum.r + share * color.r, sum.g + share * color.g, sum.b + share * color.b};
    }
    return sum;
}

PICTURE_TEST(many_faint_layers_are_right_on_average) {
    light_unevenly(r);
    for (int i = 0; i < 60; i++)
        add_layer(r, (dio_sprite_desc){.lit = true}, 1 + 0.2 * i, with_alpha(0xe0c080, 0.04f));
    picture deferred = draw_first(r, true), expected = draw_first(r, false);
    dio_rgb mean = mean_color(&deferred), right = mean_color(&expected);
    assert_near(mean.r, right.r, 0.02 * right.r);
    assert_near(mean.g, right.g, 0.02 * right.g);
    assert_near(mean.b, right.b, 0.02 * right.b);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(layers_that_each_show_well_get_their_own_light),
        picture_test(lit_layers_keep_their_order_among_other_kinds),
        picture_test(many_faint_layers_are_right_on_average),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
