/* What casts shadows and what catches them. The sun is 45 degrees up in the -Z sky, so something
 * upright at z = 0 lays its own outline on the floor, with heights as distances along Z. */
#include "support/blends.h"
#include "support/ray_caster.h"
#include "support/reflectance.h"
#include "support/skies.h"
#include "support/slider.h"

enum { SIZE = 96 };

static const dio_material_desc CHALK = {.color = {1, 1, 1, 1}, .roughness = 1};
static const lighting SUNLIT = {{0, 1, 0}, {0, 1, 0}, {0, 1, -1}, {3, 3, 3}};
static const dio_camera OVERHEAD = {{0, 20, 1}, {0, 0, 1}, {0, 0, -1}, .ortho_height = 6};

static void add_floor(rig *r, dio_material_desc material) {
    light_by_sun_alone(r->scene, SUNLIT);
    dio_object_desc floor = {dio_mesh_plane(r->scene, 40, 40),
                             dio_material_create(r->scene, &material)};
    dio_object_create(r->scene, &floor);
}

static picture draw_from_above(rig *r) {
    return draw_once(r, shadowed_view(SIZE), OVERHEAD);
}

static size_t place_on_floor(const picture *p, double x, double z) {
    vector place = place_in_view(OVERHEAD, SIZE, SIZE, (vector){x, 0, z});
    return place_of(p, (uint32_t)place.x, (uint32_t)place.y);
}

static double sunlight_at(const picture *p, double x, double z) {
    return linear_light(p->color[place_on_floor(p, x, z)].g) / reflected(&CHALK, SUNLIT).g;
}

#define assert_sunlight(p, x, z, share, tolerance)                                                 \
    assert_in_picture(p, fabs(sunlight_at(p, x, z) - (share)) <= (tolerance),                      \
                      "%.3f of the sun reaches %g, %g", sunlight_at(p, x, z), (double)(x),         \
                      (double)(z))

/* Its shadow runs from -1 to 1 in x, and from 0 to 2 in z. */
static dio_object stand_swatch(rig *r, dio_material_desc material) {
    dio_object swatch = add_swatch(r->scene, swatch_mesh(), material);
    dio_object_set_position(r->scene, swatch, (dio_point){0, 1, 0});
    return swatch;
}

/* A cut-out that dissolves as well, so that the tests of both share their shaders. */
static dio_material_desc fretwork(rig *r, uint8_t hole_alpha, float dissolved) {
    dio_texture_desc checks = make_checks(
        r, 64, 32, (const uint8_t[2][4]){{255, 255, 255, 255}, {255, 255, 255, hole_alpha}});
    return (dio_material_desc){.color_map.texture = dio_texture_create(r->scene, &checks),
                               .alpha_mode = DIO_ALPHA_MASK,
                               .dissolve.amount = dissolved,
                               .double_sided = true};
}

PICTURE_TEST(light_passes_through_the_holes_of_a_cut_out) {
    add_floor(r, CHALK);
    stand_swatch(r, fretwork(r, 0, 1e-6f));
    picture p = draw_from_above(r);
    assert_sunlight(&p, -0.5, 1.5, 0, 0.01);
    assert_sunlight(&p, 0.5, 1.5, 1, 0.02);
    assert_sunlight(&p, -0.5, 0.5, 1, 0.02);
    assert_sunlight(&p, 0.5, 0.5, 0, 0.01);
}

PICTURE_TEST(a_dissolving_thing_casts_the_shadow_of_what_is_left) {
    add_floor(r, CHALK);
    dio_material_desc material = fretwork(r, 255, 0.5f);
    material.dissolve.scale = 0.3f;
    dio_object swatch = stand_swatch(r, material);
    picture p = draw_from_above(r);
    picture front =
        draw_once(r, shadowed_view(SIZE), (dio_camera){{0, 1, 9}, {0, 1, 0}, .ortho_height = 6});
    double agreeing = 0, solid = 0, count = 0;
    for (int i = 0; i < 28 * 28; i++, count++) {
        int across = i % 28 - 14, up = i / 28 - 14;
        bool left =
            front.ids[place_of(&front, SIZE / 2 + across, SIZE / 2 - 1 - up)] == swatch.index;
        agreeing += left == (sunlight_at(&p, (across + 0.5) / 16, 1 + (up + 0.5) / 16) < 0.5);
        solid += left;
    }
    assert_in_range(100 * solid / count, 20, 80);
    assert_in_picture(&p, agreeing > 0.8 * count, "%.2f of the shadow agrees", agreeing / count);
}

PICTURE_TEST(see_through_things_cast_part_shadows) {
    add_floor(r, CHALK);
    dio_object swatch = stand_swatch(r, CHALK);
    for (int quarters = 1; quarters <= 3; quarters++) {
        dio_object_set_material(r->scene, swatch,
                                glass(r->scene, (dio_rgba){1, 1, 1, (float)quarters / 4}));
        picture p = draw_from_above(r);
        for (int i = 0; i < 20; i++)
            assert_sunlight(&p, i / 16.0 - 0.6, 0.5 + i / 23.0, 1 - quarters / 4.0, 0.05);
    }
}

PICTURE_TEST(a_skinned_mesh_casts_its_pose_unless_told_to_cast_nothing) {
    add_floor(r, CHALK);
    dio_object slider = add_slider(r->scene, CHALK, (dio_vec3){3, 4, 0});
    dio_override(r->scene, slider, &(dio_override_desc){DIO_FIELD_NO_SHADOW, .no_shadow = true});
    rig_commit(r);
    r->time = 0.5;
    picture p = draw_from_above(r);
    assert_sunlight(&p, 1.5, 2, 1, 0.02);
    dio_override(r->scene, slider, &(dio_override_desc){DIO_FIELD_NO_SHADOW});
    p = draw_from_above(r);
    assert_sunlight(&p, 1.5, 2, 0, 0.01);
    assert_sunlight(&p, 0, 0.5, 1, 0.02);
}

PICTURE_TEST(a_ridge_of_terrain_shades_the_plain_behind_it) {
    enum { SIDE = 65, RIDGE = 32 };
    float *heights = rig_allocate(r, SIDE * SIDE, sizeof *heights);
    for (int i = 0; i < SIDE; i++) heights[RIDGE * SIDE + i] = 2;
    light_by_sun_alone(r->scene, SUNLIT);
    dio_mesh terrain = dio_terrain_create(r->scene, &(dio_terrain_desc){SIDE, SIDE, heights, 8, 8});
    dio_object_create(r->scene, &(dio_object_desc){terrain, dio_material_create(r->scene, &CHALK)});
    picture p = draw_from_above(r);
    for (int x = -2; x <= 2; x++) {
        assert_sunlight(&p, x, -1, 1, 0.02);
        assert_sunlight(&p, x, 0.5, 0, 0.01);
        assert_sunlight(&p, x, 1.7, 0, 0.01);
        assert_sunlight(&p, x, 2.3, 1, 0.02);
    }
}

/* Three metres tall: a trunk a quarter as wide as the square crown on it. */
static dio_billboard plant_tree(rig *r) {
    enum { SIDE = 32 };
    uint8_t *pixels = rig_allocate(r, SIDE * SIDE, 4);
    for (int i = 0; i < SIDE * SIDE; i++)
        if (i < SIDE * SIDE / 2 || (i % SIDE >= 12 && i % SIDE < 20))
            memset(&pixels[4 * i], 255, 4);
    dio_sprite_desc sprite = {dio_texture_create(r->scene, &(dio_texture_desc){SIDE, SIDE, pixels}),
                              .lit = true, .pivot = {0, -0.5f}};
    return add_billboard(r->scene, sprite, (dio_billboard_desc){.size = {3, 3}});
}

PICTURE_TEST(a_lit_billboard_casts_its_shape_from_its_foot) {
    add_floor(r, CHALK);
    plant_tree(r);
    picture p = draw_from_above(r);
    assert_sunlight(&p, 0, 0.2, 0, 0.1);
    assert_sunlight(&p, 0, -0.2, 1, 0.02);
    for (int side = -1; side <= 1; side += 2) {
        assert_sunlight(&p, side, 0.7, 1, 0.02);
        assert_sunlight(&p, side, 2.2, 0, 0.01);
        assert_sunlight(&p, side, 3.3, 1, 0.02);
    }
}

PICTURE_TEST(a_lit_billboard_is_shaded_by_other_things_but_not_by_itself) {
    add_floor(r, CHALK);
    uint32_t tree = id_of(plant_tree(r));
    for (int step = 0; step < 8; step++) {
        dio_camera camera = {{6 * sin(step * DIO_PI / 4), 2, 6 * cos(step * DIO_PI / 4)},
                             {0, 1.5, 0}};
        picture p = draw_once(r, shadowed_view(SIZE), camera),
                open = draw_once(r, plain_view(SIZE, SIZE), camera);
        assert_int_equal(p.ids[place_of(&p, SIZE / 2, SIZE / 2)], tree);
        for (uint32_t i = 0; i < SIZE * SIZE; i++)
            if (p.ids[i] == tree && p.ids[i + SIZE] == tree && p.ids[i - 1] == tree &&
                p.ids[i + 1] == tree)
                assert_color(&p, i % SIZE, i / SIZE, linear_color(open.color[i]), 2);
    }
    add_wall(r->scene, (dio_material){0}, (dio_point){-9, 0, -5}, (dio_point){9, 12, -5});
    picture p = draw_once(r, shadowed_view(SIZE), (dio_camera){{0, 2, 6}, {0, 2, 0}});
    assert_color(&p, SIZE / 2, SIZE / 2, grey(0), 1);
}

PICTURE_TEST(a_catcher_shows_nothing_but_the_light_that_is_lost) {
    const double SKY = 0.3;
    add_floor(r, (dio_material_desc){.shadow_catcher = true});
    dio_daylight daylight = dio_scene_daylight(r->scene);
    daylight.zenith = daylight.horizon = daylight.ground = grey(SKY);
    dio_scene_set_daylight(r->scene, &daylight);
    stand_swatch(r, CHALK);
    dio_view_desc view = {SIZE, SIZE, .background = DIO_BACKGROUND_TRANSPARENT,
                          .no_indirect_light = true};
    picture p = draw_once(r, view, OVERHEAD);
    double sun = reflected(&CHALK, SUNLIT).g;
    pixel shade = p.color[place_on_floor(&p, 0, 1)];
    assert_near(shade.a / 255.0, sun / (sun + SKY), 0.02);
    assert_int_equal(shade.r + shade.g + shade.b, 0);
    for (uint32_t y = 0; y < SIZE; y++)
        for (uint32_t x = 0; x < SIZE / 4; x++) assert_int_equal(p.color[place_of(&p, x, y)].a, 0);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(light_passes_through_the_holes_of_a_cut_out),
        picture_test(a_dissolving_thing_casts_the_shadow_of_what_is_left),
        picture_test(see_through_things_cast_part_shadows),
        picture_test(a_skinned_mesh_casts_its_pose_unless_told_to_cast_nothing),
        picture_test(a_ridge_of_terrain_shades_the_plain_behind_it),
        picture_test(a_lit_billboard_casts_its_shape_from_its_foot),
        picture_test(a_lit_billboard_is_shaded_by_other_things_but_not_by_itself),
        picture_test(a_catcher_shows_nothing_but_the_light_that_is_lost),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
