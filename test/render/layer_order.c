/* One order at each pixel for billboards, blended meshes, debug shapes and the grid. */
#include "support/blends.h"
#include "support/marks.h"
#include "support/random_scene.h"
#include "support/ray_caster.h"

enum { SIZE = 17, MIDDLE = SIZE / 2, DEEPEST = 300 };

/* Halfway between two lines of the grid, so that the middle pixel is on one line only. */
#define HEIGHT 50.0

/* Layer i lies across the Z axis at z = i / 8. The one in the middle is the grid. */
typedef struct stack {
    uint32_t count;
    dio_rgba colors[DEEPEST];
    dio_vec3 corners[3 * DEEPEST]; /* of the layers that share one mesh */
    dio_rgba corner_colors[3 * DEEPEST];
    size_t corner_count;
} stack;

typedef enum layer_kind { BILLBOARD, OWN_MESH, SHARED_MESH, DEBUG_LINE, MIXED } layer_kind;

static void add_layer(dio_scene *scene, stack *s, uint32_t layer, layer_kind kind) {
    dio_rgba color = s->colors[layer];
    float z = (float)layer / 8;
    dio_point from = {-4, HEIGHT, z}, to = {4, HEIGHT, z};
    if (kind == BILLBOARD)
        add_billboard(
            scene, (dio_sprite_desc){0},
            (dio_billboard_desc){.position = {0, HEIGHT, z}, .size = {8, 8}, .tint = color});
    if (kind == OWN_MESH)
        add_wall(scene, glass(scene, color), (dio_point){-3, HEIGHT - 4, z},
                 (dio_point){5, HEIGHT + 4, z});
    if (kind == DEBUG_LINE)
        dio_debug_line(dio_scene_debug(scene), from, to,
                       &(dio_debug_style){color, .width = 5, .group = 1});
    const dio_vec3 triangle[] = {{-4, -3, z}, {4, -3, z}, {0, 5, z}};
    for (size_t i = 0; kind == SHARED_MESH && i < COUNT_OF(triangle); i++) {
        s->corners[s->corner_count] = triangle[i];
        s->corner_colors[s->corner_count++] = color;
    }
}

static void add_shared_mesh(dio_scene *scene, const stack *s) {
    dio_mesh_desc mesh = {s->corner_count, s->corners, .colors = s->corner_colors};
    dio_object_set_position(scene, add_swatch(scene, mesh, glass_desc(dio_srgb(WHITE))),
                            (dio_point){0, HEIGHT, 0});
}

static stack *add_stack(rig *r, uint32_t count, layer_kind kind, uint32_t most_alpha) {
    stack *s = rig_allocate(r, 1, sizeof *s);
    uint64_t seed = count + kind;
    s->count = count;
    /* The hue drifts with depth, so that no average of the layers passes for their blend. */
    for (uint32_t i = 0; i < count; i++) {
        s->colors[i] = random_tint(&seed, most_alpha / 2, most_alpha);
        s->colors[i].r = (float)(3 * i / count == 0);
        s->colors[i].b = (float)(3 * i / count == 2);
    }
    const uint32_t *order = shuffled(r, count, seed);
    for (uint32_t i = 0; i < count; i++)
        if (order[i] != count / 2)
            add_layer(r->scene, s, order[i], kind == MIXED ? i % MIXED : kind);
    if (s->corner_count) add_shared_mesh(r->scene, s);
    return s;
}

/* The lens is narrow, since a line is as deep as it is wide and must fit between two layers. */
static void check_stack(rig *r, const stack *s, bool from_behind, float ortho_height) {
    uint32_t grid_layer = s->count / 2;
    dio_view_desc view = plain_view(SIZE, SIZE);
    view.grid = true;
    view.grid_style = (dio_grid_style){DIO_GRID_XY,           grid_layer / 8.0, 2 * HEIGHT,
                                       s->colors[grid_layer], .width = 5,       .no_axes = true};
    dio_camera camera = {.eye = {0, HEIGHT, from_behind ? -3 : s->count / 8.0 + 3},
                         .target = {0, HEIGHT, 0},
                         .fov = 0.004f,
                         .ortho_height = ortho_height};
    dio_rgb expected = {0};
    for (uint32_t i = 0; i < s->count; i++)
        expected = over(s->colors[from_behind ? s->count - 1 - i : i], expected);
    picture p = draw_once(r, view, camera);
    assert_color(&p, MIDDLE, MIDDLE, expected, BLEND_LEVELS);
}

static void check_stack_from_both_ends(rig *r, const stack *s) {
    for (int i = 0; i < 4; i++) check_stack(r, s, i % 2, i < 2 ? 0 : 0.2f);
}

PICTURE_TEST(forty_shuffled_layers_of_each_kind_blend_in_order) {
    for (layer_kind kind = BILLBOARD; kind < MIXED; kind++) {
        rig_new_scene(r);
        check_stack_from_both_ends(r, add_stack(r, 40, kind, 30));
    }
}

PICTURE_TEST(forty_shuffled_layers_of_all_kinds_blend_in_order) {
    check_stack_from_both_ends(r, add_stack(r, 40, MIXED, 30));
}

PICTURE_TEST(forty_dense_layers_blend_in_order) {
    check_stack_from_both_ends(r, add_stack(r, 40, MIXED, 200));
}

PICTURE_TEST(three_hundred_faint_layers_blend_in_order) {
    check_stack_from_both_ends(r, add_stack(r, DEEPEST, MIXED, 4));
}

/* From many in each rank of depth to one in several. */
PICTURE_TEST(close_billboards_that_face_the_camera_blend_in_order) {
    const double gaps[] = {2e-5, 4e-4, 5e-3};
    for (uint64_t gap = 0, seed = 3; gap < COUNT_OF(gaps); gap++) {
        rig_new_scene(r);
        dio_sprite flat =
            dio_sprite_create(r->scene, &(dio_sprite_desc){.facing = DIO_FACING_CAMERA});
        dio_rgba colors[DEEPEST];
        dio_rgb expected = {0};
        for (uint32_t i = 0; i < DEEPEST; i++) {
            colors[i] = random_tint(&seed, 1, 2);
            /* These lie where a tile's first batch ends, and show their order most. */
            if (i >= DEEPEST - 131 && i < DEEPEST - 125)
                colors[i] = with_alpha(i % 2 ? RED : GREEN, 0.6f);
            expected = over(colors[i], expected);
        }
        const uint32_t *order = shuffled(r, DEEPEST, seed);
        for (uint32_t i = 0; i < DEEPEST; i++)
            dio_billboard_create(r->scene,
                                 &(dio_billboard_desc){flat, .position.z = order[i] * gaps[gap],
                                                       .size = {8, 8}, .tint = colors[order[i]]});
        picture p = draw_once(r, plain_view(SIZE, SIZE), (dio_camera){{0, 0, 4}});
        assert_color(&p, MIDDLE, MIDDLE, expected, BLEND_LEVELS);
    }
}

PICTURE_TEST(a_solid_layer_shows_behind_many_clear_ones_of_the_same_mesh) {
    for (uint32_t count = 2; count <= 12; count++) {
        rig_new_scene(r);
        stack *s = rig_allocate(r, 1, sizeof *s);
        dio_rgb expected = {0};
        for (uint32_t i = 0; i < count; i++) {
            s->colors[i] = i ? with_alpha(BLUE, 0.2f) : dio_srgb(RED);
            add_layer(r->scene, s, i, SHARED_MESH);
            expected = over(s->colors[i], expected);
        }
        add_shared_mesh(r->scene, s);
        picture p =
            draw_once(r, plain_view(SIZE, SIZE), (dio_camera){{0, HEIGHT, 5}, {0, HEIGHT, 0}});
        assert_color(&p, MIDDLE, MIDDLE, expected, BLEND_LEVELS);
    }
}

PICTURE_TEST(billboards_of_two_textures_interleave_with_each_other_and_a_mesh) {
    const uint8_t texels[2][4] = {{255, 0, 0, 128}, {0, 0, 255, 128}};
    dio_sprite sprites[2];
    for (int i = 0; i < 2; i++)
        sprites[i] =
            dio_sprite_create(r->scene, &(dio_sprite_desc){one_texel(r->scene, texels[i])});
    dio_rgba colors[7];
    for (int i = 0; i < 7; i++) {
        int which = (i - (i > 3)) % 2;
        colors[i] = with_alpha(i == 3 ? GREEN : which ? BLUE : RED, 128.0f / 255);
        if (i != 3)
            dio_billboard_create(r->scene,
                                 &(dio_billboard_desc){sprites[which], .position = {0, 0, i - 3}});
    }
    add_wall(r->scene, glass(r->scene, colors[3]), (dio_point){-1, -2, 0}, (dio_point){2, 2, 0});
    for (int side = -1; side <= 1; side += 2) {
        dio_rgb expected = {0};
        for (int i = -3; i <= 3; i++) expected = over(colors[3 + side * i], expected);
        picture p = draw_once(r, plain_view(SIZE, SIZE), (dio_camera){.eye = {0, 0, 6 * side}});
        assert_color(&p, MIDDLE, MIDDLE, expected, BLEND_LEVELS);
    }
}

PICTURE_TEST(intersecting_quads_swap_order_along_their_crossing) {
    dio_rgba red = with_alpha(RED, 0.6f), blue = with_alpha(BLUE, 0.4f);
    dio_object turned =
        add_wall(r->scene, glass(r->scene, red), (dio_point){-9, -9, 0}, (dio_point){9, 9, 0});
    dio_object_set_rotation(r->scene, turned, dio_rotation((dio_vec3){0, 1, 0}, 0.3f));
    add_billboard(r->scene, (dio_sprite_desc){0},
                  (dio_billboard_desc){.size = {9, 9}, .tint = blue});
    picture p = draw_once(r, plain_view(32, 32), (dio_camera){.eye = {0, 0, 5}});
    dio_rgb left = over(red, over(blue, (dio_rgb){0})), right = over(blue, over(red, (dio_rgb){0}));
    for (uint32_t i = 0; i < 32 * 32; i++)
        assert_color(&p, i % 32, i / 32, i % 32 < 16 ? left : right, BLEND_LEVELS);
}

static void add_random_layer(rig *r, uint64_t seed) {
    recipe made = random_recipe(&seed);
    dio_rgba tint = random_tint(&seed, 20, 240);
    uint32_t kind = random_below(&seed, 8), facing = random_below(&seed, 3);
    if (kind < 4) {
        dio_material_desc material = glass_desc(tint);
        material.alpha_mode = kind ? DIO_ALPHA_BLEND : DIO_ALPHA_OPAQUE;
        material.double_sided = facing != 0;
        dio_mesh mesh =
            kind == 1 ? dio_mesh_box(r->scene, (dio_vec3){2, 2, 2}) : dio_mesh_quad(r->scene, 4, 4);
        dio_object_create(r->scene,
                          &(dio_object_desc){mesh, dio_material_create(r->scene, &material),
                                             .position = made.position, .rotation = made.rotation,
                                             .scale = made.scale, .hidden = made.hidden});
        return;
    }
    dio_sprite_desc sprite = {.facing = facing,
                              .blending = kind % 4 % 3,
                              .pivot = {made.rotation.z, made.rotation.w / 2}};
    add_billboard(r->scene, sprite,
                  (dio_billboard_desc){.position = made.position,
                                       .size = {3 * fabsf(made.scale.x), 3 * made.scale.y},
                                       .tint = tint,
                                       .roll = random_between(&seed, -3, 3),
                                       .axis = {made.rotation.x, made.rotation.y, made.rotation.z},
                                       .hidden = made.hidden});
}

enum { RANDOM_LAYERS = 120 };

static void add_random_layers(rig *r, uint64_t scene_seed, uint64_t order_seed) {
    rig_new_scene(r);
    const uint32_t *order = shuffled(r, RANDOM_LAYERS, order_seed);
    for (uint32_t i = 0; i < RANDOM_LAYERS; i++)
        add_random_layer(r, (scene_seed * RANDOM_LAYERS + order[i]) * 0x9e3779b97f4a7c15u);
}

PICTURE_TEST(random_layers_match_a_sort_and_blend) {
    for (uint64_t scene = 1, seed = 5; scene <= 4; scene++) {
        add_random_layers(r, scene, 0);
        for (int i = 0; i < 3; i++) {
            dio_camera camera = random_camera(&seed);
            picture p = draw_once(r, plain_view(67, 45), camera);
            assert_true(pixels_covered(&p) > 100);
            assert_matches_blended_rays(r, &p, camera, 2);
        }
    }
}

/* An engine that compiles in the background gives each kind of tile a pipeline of its own. */
PICTURE_TEST(tiles_that_are_listed_by_kind_match_a_sort_and_blend) {
    dio_engine *engine =
        rig_add_engine(r, (dio_vulkan_desc){.compiling = DIO_COMPILING_BACKGROUND});
    add_random_layers(r, 1, 0);
    for (uint64_t i = 0, seed = 5; i < 3; i++) {
        dio_camera camera = random_camera(&seed);
        picture p = draw(r, open_screen_on(r, engine, plain_view(200, 130)), camera);
        assert_matches_blended_rays(r, &p, camera, 2);
    }
}

/* Enough that they are ranked along the ground, and that a tile cannot sort them all at once. */
PICTURE_TEST(a_thicket_of_upright_billboards_matches_a_sort_and_blend) {
    add_random_layers(r, 3, 0);
    dio_sprite upright = dio_sprite_create(r->scene, &(dio_sprite_desc){0});
    uint64_t seed = 8;
    for (int i = 0; i < 5000; i++)
        dio_billboard_create(r->scene,
                             &(dio_billboard_desc){upright,
                                                   .position = {random_between(&seed, -9, 9),
                                                                random_between(&seed, -2, 2),
                                                                random_between(&seed, -9, 9)},
                                                   .size = {2, 3}, .tint = random_tint(&seed, 2, 7),
                                                   .roll = random_between(&seed, -1, 1)});
    const dio_camera cameras[] = {
        {.eye = {3, 1, 16}}, {.eye = {1, 9, 2}}, {{0.3, 0, 0.2}, {5, 2, 1}}};
    screen s = open_screen(r, plain_view(40, 27));
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        picture p = draw(r, s, cameras[i]);
        assert_matches_blended_rays(r, &p, cameras[i], 2);
    }
}

PICTURE_TEST(the_order_of_creation_changes_no_colour) {
    for (uint64_t scene = 1, seed = 6; scene <= 3; scene++) {
        dio_camera camera = random_camera(&seed);
        picture pictures[2];
        for (int i = 0; i < 2; i++) {
            add_random_layers(r, scene, i);
            pictures[i] = colors_of(r, draw_once(r, plain_view(67, 45), camera));
        }
        assert_same_picture(&pictures[0], &pictures[1]);
    }
}

PICTURE_TEST(culling_and_earlier_frames_change_nothing) {
    add_random_layers(r, 9, 0);
    add_wall(r->scene, unlit(r->scene, GREY), (dio_point){-4, -4, 0}, (dio_point){4, 4, 0});
    dio_view_desc view = plain_view(67, 45);
    view.grid = true;
    uint64_t seed = 7;
    for (int i = 0; i < 20; i++) {
        recipe made = random_recipe(&seed);
        dio_debug_style style = {random_tint(&seed, 60, 255), .width = 3, .group = 1};
        dio_debug_box(dio_scene_debug(r->scene), made.position, made.rotation, (dio_vec3){1, 2, 1},
                      &style);
        dio_debug_sphere(dio_scene_debug(r->scene), made.position, made.scale.y, &style);
    }
    screen s = open_screen(r, view);
    for (int i = 0; i < 6; i++) {
        dio_camera camera = random_camera(&seed);
        picture first = draw_against_no_culling(r, s, camera), second = draw(r, s, camera);
        assert_same_picture(&second, &first);
    }
}

PICTURE_TEST(additive_light_hides_nothing_and_is_dimmed_by_what_is_in_front) {
    dio_rgba flame = with_alpha(0xff8000, 0.8f), smoke = with_alpha(0x4040ff, 0.4f),
             wall = dio_srgb(0x306030);
    add_wall(r->scene, unlit(r->scene, 0x306030), (dio_point){-2, -2, -2}, (dio_point){2, 2, -2});
    dio_sprite_desc glowing = {.color = {0.25f, 2, 1}, .blending = DIO_BLENDING_ADDITIVE};
    add_billboard(r->scene, glowing, (dio_billboard_desc){.position = {0, 0, -1}, .tint = flame});
    add_billboard(r->scene, (dio_sprite_desc){0}, (dio_billboard_desc){.tint = smoke});
    add_billboard(r->scene, glowing, (dio_billboard_desc){.position = {0, 0, 1}, .tint = flame});
    add_billboard(r->scene, glowing, (dio_billboard_desc){.position = {0, 0, -3}, .tint = flame});
    dio_rgba glow = {flame.r / 4, flame.g * 2, flame.b, flame.a};
    picture p = draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
    assert_color(&p, MIDDLE, MIDDLE,
                 added(glow, over(smoke, added(glow, over(wall, (dio_rgb){0})))), BLEND_LEVELS);
    assert_near(p.depth[place_of(&p, MIDDLE, MIDDLE)], 7, 1e-4);
}

/* Three piles, each at one depth, with a pane between the first two and the grid behind those. */
PICTURE_TEST(thousands_of_additive_billboards_in_one_place_all_add) {
    enum { PILE = 2000 };
    dio_rgba smoke = with_alpha(0x4040ff, 0.4f), lines = with_alpha(0x40ff40, 0.4f);
    const dio_rgba glows[] = {{0.4f, 0, 0.1f, 1}, {0, 0.3f, 0.2f, 1}, {0.5f, 0.1f, 0, 1}};
    for (int i = 0; i < 3; i++) {
        dio_rgb share = {glows[i].r / PILE, glows[i].g / PILE, glows[i].b / PILE};
        dio_sprite spark = dio_sprite_create(
            r->scene, &(dio_sprite_desc){.color = share, .blending = DIO_BLENDING_ADDITIVE});
        dio_billboard_create_many(r->scene, PILE,
                                  &(dio_billboard_desc){spark, .position = {0, 0, -i}}, NULL, NULL);
    }
    add_billboard(r->scene, (dio_sprite_desc){0},
                  (dio_billboard_desc){.position = {0, 0, -0.5}, .tint = smoke});
    dio_view_desc view = plain_view(SIZE, SIZE);
    view.grid = true;
    view.grid_style = (dio_grid_style){DIO_GRID_XY, -1.5, 100, lines, .width = 5, .no_axes = true};
    picture p = draw_once(r, view, swatch_camera());
    dio_rgb behind = added(glows[1], over(lines, added(glows[2], (dio_rgb){0})));
    assert_color(&p, MIDDLE, MIDDLE, added(glows[0], over(smoke, behind)), BLEND_LEVELS);
}

PICTURE_TEST(thousands_of_coincident_lines_blend_around_a_pane_among_them) {
    enum { PILE = 1000 };
    const dio_rgba pane = with_alpha(0x40ff40, 0.4f), faint = {1, 0.2f, 0, 1.0f / PILE};
    for (int i = 0; i < 2 * PILE; i++) {
        double z = (i % 2 ? 1 : -1) * (0.1 + 1e-7 * i);
        dio_debug_line(dio_scene_debug(r->scene), (dio_point){-4, 0, z}, (dio_point){4, 0, z},
                       &(dio_debug_style){faint, .width = 5});
    }
    add_billboard(r->scene, (dio_sprite_desc){0}, (dio_billboard_desc){.tint = pane});
    picture p = draw_once(r, plain_view(SIZE, SIZE), (dio_camera){{0, 0, 4}, .fov = 0.004f});
    dio_rgba pile = {faint.r, faint.g, faint.b, 1 - powf(1 - faint.a, PILE)};
    assert_color(&p, MIDDLE, MIDDLE, over(pile, over(pane, over(pile, (dio_rgb){0}))),
                 BLEND_LEVELS);
}

PICTURE_TEST(additive_light_adds_in_full_to_glass_over_the_background) {
    dio_rgba pane = with_alpha(WHITE, 0.4f), flame = with_alpha(0xffc000, 0.4f);
    add_wall(r->scene, glass(r->scene, pane), (dio_point){-2, -2, -2}, (dio_point){2, 2, -2});
    add_billboard(r->scene, (dio_sprite_desc){.blending = DIO_BLENDING_ADDITIVE},
                  (dio_billboard_desc){.tint = flame});
    picture p = draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
    assert_color(&p, MIDDLE, MIDDLE, added(flame, over(pane, (dio_rgb){0})), BLEND_LEVELS);
}

PICTURE_TEST(ids_and_depth_are_of_the_nearest_thing_at_least_half_opaque) {
    const float alphas[] = {0.45f, 0.55f};
    dio_object wall =
        add_wall(r->scene, unlit(r->scene, GREY), (dio_point){0, 0, 0}, (dio_point){16, 4, 0});
    uint32_t ids[4];
    for (int i = 0; i < 2; i++) {
        dio_rgba tint = with_alpha(RED, alphas[i]);
        ids[i] = add_wall(r->scene, glass(r->scene, tint), (dio_point){4 * i, 0, 10},
                          (dio_point){4 * i + 4, 4, 10})
                     .index;
        ids[2 + i] = id_of(add_billboard(
            r->scene, (dio_sprite_desc){0},
            (dio_billboard_desc){.position = {10 + 4 * i, 2, 10}, .size = {4, 4}, .tint = tint}));
    }
    add_wall(r->scene, glass(r->scene, with_alpha(BLUE, 0.45f)), (dio_point){0, 0, 20},
             (dio_point){16, 4, 20});
    picture p = draw_once(r, plain_view(16, 4), pixel_camera(16, 4));
    for (size_t i = 0; i < pixel_count(&p); i++) {
        size_t part = i % 16 / 4;
        assert_int_equal(p.ids[i], part % 2 ? ids[part] : wall.index);
        assert_near(p.depth[i], part % 2 ? 90 : 100, 1e-3);
    }
}

static void check_straight_alpha(const picture *p, uint32_t x, dio_rgb on_black, double alpha) {
    pixel c = p->color[place_of(p, x, 1)];
    assert_near(c.a, 255 * alpha, 1);
    assert_near(c.r, srgb_level(on_black.r / alpha), BLEND_LEVELS);
    assert_near(c.g, srgb_level(on_black.g / alpha), BLEND_LEVELS);
    assert_near(c.b, srgb_level(on_black.b / alpha), BLEND_LEVELS);
}

PICTURE_TEST(a_transparent_background_gets_straight_alpha) {
    dio_rgba back = with_alpha(0xff8020, 0.2f), front = with_alpha(0x2060ff, 0.4f),
             line = with_alpha(0x40ff80, 0.6f);
    add_wall(r->scene, glass(r->scene, back), (dio_point){4, 0, 0}, (dio_point){12, 4, 0});
    add_billboard(r->scene, (dio_sprite_desc){0},
                  (dio_billboard_desc){.position = {14, 2, 1}, .size = {12, 4}, .tint = front});
    add_wall(r->scene, unlit(r->scene, WHITE), (dio_point){16, 0, 0}, (dio_point){20, 4, 0});
    dio_debug_line(dio_scene_debug(r->scene), (dio_point){26, -9, 0}, (dio_point){26, 9, 0},
                   &(dio_debug_style){line, .width = 4, .group = 1});
    dio_view_desc view = plain_view(32, 4);
    view.background = DIO_BACKGROUND_TRANSPARENT;
    for (view.samples = 1; view.samples <= 4; view.samples += 3) {
        picture p = draw_once(r, view, pixel_camera(32, 4));
        assert_int_equal(p.color[place_of(&p, 1, 1)].a, 0);
        check_straight_alpha(&p, 6, over(back, (dio_rgb){0}), 0.2);
        check_straight_alpha(&p, 10, over(front, over(back, (dio_rgb){0})), 1 - 0.8 * 0.6);
        check_straight_alpha(&p, 14, over(front, (dio_rgb){0}), 0.4);
        check_straight_alpha(&p, 18, over(front, (dio_rgb){1, 1, 1}), 1);
        check_straight_alpha(&p, 26, over(line, (dio_rgb){0}), 0.6);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(forty_shuffled_layers_of_each_kind_blend_in_order),
        picture_test(forty_shuffled_layers_of_all_kinds_blend_in_order),
        picture_test(forty_dense_layers_blend_in_order),
        picture_test(three_hundred_faint_layers_blend_in_order),
        picture_test(close_billboards_that_face_the_camera_blend_in_order),
        picture_test(a_solid_layer_shows_behind_many_clear_ones_of_the_same_mesh),
        picture_test(billboards_of_two_textures_interleave_with_each_other_and_a_mesh),
        picture_test(intersecting_quads_swap_order_along_their_crossing),
        picture_test(random_layers_match_a_sort_and_blend),
        picture_test(tiles_that_are_listed_by_kind_match_a_sort_and_blend),
        picture_test(a_thicket_of_upright_billboards_matches_a_sort_and_blend),
        picture_test(the_order_of_creation_changes_no_colour),
        picture_test(culling_and_earlier_frames_change_nothing),
        picture_test(additive_light_hides_nothing_and_is_dimmed_by_what_is_in_front),
        picture_test(thousands_of_additive_billboards_in_one_place_all_add),
        picture_test(thousands_of_coincident_lines_blend_around_a_pane_among_them),
        picture_test(additive_light_adds_in_full_to_glass_over_the_background),
        picture_test(ids_and_depth_are_of_the_nearest_thing_at_least_half_opaque),
        picture_test(a_transparent_background_gets_straight_alpha),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
