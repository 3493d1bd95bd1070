/* Overrides change their own fields of their own objects, and nothing else. */
#include "support/actor.h"
#include "support/blends.h"
#include "support/picks.h"
#include "support/reflectance.h"

static const lighting SUN = {{0, 0, 1}, {0, 0, 1}, {0.3, 0.2, 1}, {2, 2, 2}};

/* Two strips of one material under the sun: `own` in the left half of a view, and its twin. */
typedef struct pair {
    dio_material_desc desc;
    dio_material material;
    dio_object own;
} pair;

static dio_texture quarters(rig *r) {
    const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0};
    return dio_texture_create(r->scene, &(dio_texture_desc){2, 2, texels});
}

static pair add_pair(rig *r, dio_material_desc desc) {
    /* Unused, but with them every test needs the same shaders. */
    dio_material_create(
        r->scene, &(dio_material_desc){.color_map = {quarters(r)}, .alpha_mode = DIO_ALPHA_BLEND});
    dio_override(r->scene, add_strip(r, (dio_material){0}, 99, 100, 0),
                 &(dio_override_desc){DIO_FIELD_ADD});
    light_by_sun_alone(r->scene, SUN);
    pair made = {desc, dio_material_create(r->scene, &desc)};
    made.own = add_strip(r, made.material, 0, 16, 0);
    add_strip(r, made.material, 16, 32, 0);
    return made;
}

static pair add_lit_pair(rig *r) {
    return add_pair(r, (dio_material_desc){{0.6f, 0.4f, 0.2f, 1}, 0.2f, 0.7f, {0.1f, 0, 0.05f}});
}

static picture draw_pair(rig *r) {
    return draw_once(r, plain_view(32, 16), pixel_camera(32, 16));
}

static dio_rgb shade(const dio_material_desc *desc) {
    dio_rgb glow = desc->emissive;
    return added((dio_rgba){glow.r, glow.g, glow.b, 1}, reflected(desc, SUN));
}

static void check_pair(rig *r, const pair *both, const dio_material_desc *own) {
    picture p = draw_pair(r);
    assert_color(&p, 8, 8, shade(own), SHADING_LEVELS);
    assert_color(&p, 24, 8, shade(&both->desc), SHADING_LEVELS);
}

/* Every member is set, to show that only the named ones count. */
static void set_fields(rig *r, dio_object object, uint32_t fields) {
    dio_override_desc desc = {fields,
                              {0.5f, 1.5f, 0},
                              {0.1f, 0, 0.3f},
                              0.25f,
                              {0, 0.2f, 0},
                              0.5f,
                              1,
                              .uv_offset = {0.5f, 0},
                              .rim = {.intensity = 1},
                              .dissolve = {0.9f},
                              .outline = {1, 1, 1, 1}};
    assert_true(dio_override(r->scene, object, &desc));
}

PICTURE_TEST(each_factor_is_overridden_alone_and_clearing_restores_it) {
    pair both = add_lit_pair(r);
    const uint32_t fields[] = {
        DIO_FIELD_MULTIPLY, DIO_FIELD_ADD,       DIO_FIELD_MULTIPLY | DIO_FIELD_ADD,
        DIO_FIELD_EMISSIVE, DIO_FIELD_ROUGHNESS, DIO_FIELD_METALLIC};
    dio_material_desc expected[COUNT_OF(fields)];
    for (size_t i = 0; i < COUNT_OF(fields); i++) expected[i] = both.desc;
    expected[0].color = (dio_rgba){0.3f, 0.6f, 0, 1};
    expected[1].color = (dio_rgba){0.7f, 0.4f, 0.5f, 1};
    expected[2].color = (dio_rgba){0.4f, 0.6f, 0.3f, 1};
    expected[3].emissive = (dio_rgb){0, 0.2f, 0};
    expected[4].roughness = 0.5f;
    expected[5].metallic = 1;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        set_fields(r, both.own, fields[i]);
        check_pair(r, &both, &expected[i]);
        dio_override_clear(r->scene, both.own, fields[i]);
        check_pair(r, &both, &both.desc);
    }
}

PICTURE_TEST(fields_that_are_not_overridden_follow_later_edits) {
    pair both = add_lit_pair(r);
    set_fields(r, both.own, DIO_FIELD_METALLIC | DIO_FIELD_EMISSIVE);
    rig_commit(r);
    both.desc = (dio_material_desc){{0.1f, 0.3f, 0.5f, 1}, 0, 0.9f, {0.3f, 0, 0}};
    dio_material_update(r->scene, both.material, &both.desc);
    check_pair(r, &both, &(dio_material_desc){both.desc.color, 1, 0.9f, {0, 0.2f, 0}});
}

PICTURE_TEST(descendants_inherit_and_the_nearer_override_wins) {
    pair both = add_lit_pair(r);
    dio_object group = dio_object_create(r->scene, NULL);
    dio_override(r->scene, group,
                 &(dio_override_desc){DIO_FIELD_METALLIC | DIO_FIELD_EMISSIVE, .metallic = 0.6f});
    set_fields(r, both.own, DIO_FIELD_EMISSIVE);
    rig_commit(r);
    dio_object_set_parent(r->scene, both.own, group, DIO_KEEP_WORLD);
    check_pair(r, &both, &(dio_material_desc){both.desc.color, 0.6f, 0.7f, {0, 0.2f, 0}});
}

/* The colours in the quarters of the left strip, in reading order. */
static void check_quarters(rig *r, const uint32_t expected[4]) {
    picture p = draw_pair(r);
    for (uint32_t i = 0; i < 4; i++)
        assert_color(&p, 4 + i % 2 * 8, 4 + i / 2 * 8, added(dio_srgb(expected[i]), (dio_rgb){0}),
                     1);
}

PICTURE_TEST(a_texture_is_given_replaced_and_taken_away) {
    dio_material_desc desc = {.color_map.sampler.magnify = DIO_FILTER_NEAREST, .unlit = true};
    pair both = add_pair(r, desc);
    dio_override(r->scene, both.own,
                 &(dio_override_desc){DIO_FIELD_TEXTURE, .texture = quarters(r)});
    check_quarters(r, (uint32_t[]){RED, GREEN, BLUE, WHITE});
    desc.alpha_mode = DIO_ALPHA_BLEND;
    dio_material_update(r->scene, both.material, &desc);
    check_quarters(r, (uint32_t[]){RED, GREEN, BLUE, 0});
    desc.color_map.texture = one_texel(r->scene, (uint8_t[]){128, 128, 128, 255});
    dio_material_update(r->scene, both.material, &desc);
    check_quarters(r, (uint32_t[]){RED, GREEN, BLUE, 0});
    dio_override(r->scene, both.own, &(dio_override_desc){DIO_FIELD_TEXTURE});
    check_quarters(r, (uint32_t[]){WHITE, WHITE, WHITE, WHITE});
    dio_override_clear(r->scene, both.own, DIO_FIELD_ALL);
    check_quarters(r, (uint32_t[]){GREY, GREY, GREY, GREY});
}

PICTURE_TEST(coordinates_are_transformed_before_the_map_transforms_them) {
    dio_material_desc desc = {.color_map = {quarters(r), {.magnify = DIO_FILTER_NEAREST}},
                              .unlit = true};
    pair both = add_pair(r, desc);
    set_fields(r, both.own, DIO_FIELD_UV);
    check_quarters(r, (uint32_t[]){GREEN, RED, WHITE, BLUE});
    /* u, v becomes v, -u */
    dio_override(r->scene, both.own,
                 &(dio_override_desc){DIO_FIELD_UV, .uv_rotation = (float)DIO_PI / 2});
    check_quarters(r, (uint32_t[]){BLUE, RED, WHITE, GREEN});
    /* u becomes 2 (u / 2 + 1 / 4); in the other order it would be u + 1 / 4. */
    desc.color_map.scale = (dio_vec2){2, 1};
    dio_material_update(r->scene, both.material, &desc);
    dio_override(
        r->scene, both.own,
        &(dio_override_desc){DIO_FIELD_UV, .uv_offset = {0.25f, 0}, .uv_scale = {0.5f, -1}});
    check_quarters(r, (uint32_t[]){WHITE, BLUE, GREEN, RED});
}

PICTURE_TEST(opacity_takes_one_object_into_the_blend_order) {
    pair both = add_pair(r, (dio_material_desc){.color = {0, 1, 0, 0.1f}, .unlit = true});
    dio_rgba far = with_alpha(RED, 0.6f), near = with_alpha(BLUE, 0.4f);
    add_strip(r, glass(r->scene, far), 0, 32, -1);
    dio_object pane = add_strip(r, glass(r->scene, near), 0, 32, 1);
    set_fields(r, both.own, DIO_FIELD_OPACITY);
    picture p = draw_pair(r);
    dio_rgb behind = over(with_alpha(GREEN, 0.25f), over(far, (dio_rgb){0}));
    assert_color(&p, 8, 8, over(near, behind), BLEND_LEVELS);
    assert_color(&p, 24, 8, over(near, (dio_rgb){0, 1, 0}), BLEND_LEVELS);

    set_fields(r, pane, DIO_FIELD_OPACITY);
    dio_override(r->scene, both.own, &(dio_override_desc){DIO_FIELD_OPACITY, .opacity = 0});
    p = draw_pair(r);
    assert_color(&p, 8, 8, over(with_alpha(BLUE, 0.1f), over(far, (dio_rgb){0})), BLEND_LEVELS);
}

PICTURE_TEST(thousands_of_colours_come_and_go_with_no_growth_and_no_inheritance) {
    enum { SIDE = 64, COUNT = SIDE * SIDE, ROUNDS = 8 };
    pair both = add_pair(r, (dio_material_desc){.unlit = true});
    dio_object_desc tile = {dio_mesh_quad(r->scene, 1, 1), both.material};
    dio_point *places = rig_allocate(r, COUNT, sizeof *places);
    dio_rgb *colors = rig_allocate(r, COUNT, sizeof *colors);
    dio_object *tiles = rig_allocate(r, COUNT, sizeof *tiles);
    screen s = open_screen(r, exact_view(SIDE, SIDE));
    uint64_t meshlets[ROUNDS], bytes[ROUNDS];
    uint64_t seed = 6;
    for (int round = 0; round < ROUNDS; round++) {
        bool last = round == ROUNDS - 1;
        for (uint32_t i = 0, y = 0; i < COUNT; y = ++i / SIDE) {
            places[i] = (vector){i % SIDE + 0.5, SIDE - 0.5 - y, 1};
            colors[i] = added(last ? dio_srgb(WHITE) : random_tint(&seed, 255, 255), (dio_rgb){0});
        }
        dio_object_create_many(r->scene, COUNT, &tile, &(dio_transform_arrays){places}, tiles);
        if (!last) dio_override_many(r->scene, COUNT, tiles, NULL, &(dio_override_arrays){colors});
        picture p = draw(r, s, pixel_camera(SIDE, SIDE));
        for (uint32_t i = 0; i < COUNT; i++) assert_color(&p, i % SIDE, i / SIDE, colors[i], 1);
        meshlets[round] = p.stats.meshlets_drawn, bytes[round] = p.stats.gpu_bytes;
        dio_object_destroy_many(r->scene, COUNT, tiles);
    }
    assert_int_equal(meshlets[ROUNDS - 2], meshlets[ROUNDS - 1]);
    assert_true(bytes[ROUNDS - 2] <= bytes[2]);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(each_factor_is_overridden_alone_and_clearing_restores_it),
        picture_test(fields_that_are_not_overridden_follow_later_edits),
        picture_test(descendants_inherit_and_the_nearer_override_wins),
        picture_test(a_texture_is_given_replaced_and_taken_away),
        picture_test(coordinates_are_transformed_before_the_map_transforms_them),
        picture_test(opacity_takes_one_object_into_the_blend_order),
        picture_test(thousands_of_colours_come_and_go_with_no_growth_and_no_inheritance),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
