/* Users' surface, vertex and light functions, against arithmetic and against the same scenes made
 * without them. */
#include "support/shaders.h"
#include "support/picks.h"

#include <stdio.h>

enum { SIZE = 32, HALF = SIZE / 2 };
enum { PAINT, SHOW_UV, READ_MAP, SHOW_STEPS, SHOW_CUSTOM, CUT_LEFT, SHOW_BEHIND };

static const char *const source = "#pragma dio reach 40\n" GLSL(
    uniform int mode; uniform vec4 paint = vec4(0.5, 0.25, 1, 1); uniform vec3 shift, velocity;
    uniform float repeat = 1; uniform sampler2D map; void vertex(inout dio_vertex v) {
        v.position += shift + velocity * dio_time;
        v.custom = vec4(v.uv.yx, 0, 1);
    } vec4 tap(vec2 uv) { return texture(map, uv); } void surface(inout dio_surface s) {
        if (mode == 0) s.color = paint;
        if (mode == 1) s.color.rgb = vec3(s.uv, 0);
        if (mode == 2) s.color = tap(s.uv * repeat) + 1e-6 * tap(s.uv * 200);
        if (mode == 3)
            s.color.rgb = vec3(dFdx(s.position.x), -dFdy(s.position.y), fwidth(s.uv.x * 2));
        if (mode == 4) s.color = s.custom;
        if (mode == 5) s.color.a = step(0.5, s.uv.x);
        if (mode == 6) s.color = vec4(vec3(s.depth_behind / 10), 1);
    });

static const dio_rgb painted = {0.5f, 0.25f, 1}, black = {0};

static dio_shader in_mode(rig *r, int mode) {
    return with_value(r, add_shader(r, source), "mode", (dio_vec4){(float)mode});
}

static picture draw_swatch(rig *r, dio_material_desc material) {
    material.unlit = true;
    add_swatch(r->scene, swatch_mesh(), material);
    return draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
}

PICTURE_TEST(values_come_from_the_object_then_the_shader_then_the_source) {
    dio_shader first = in_mode(r, PAINT), second = dio_shader_copy(r->scene, first);
    with_value(r, second, "paint", (dio_vec4){0, 1, 0, 1});
    add_strip(r, unlit_with(r, first), 0, 8, 0);
    add_strip(r, unlit_with(r, second), 8, 16, 0);
    dio_object own = add_strip(r, unlit_with(r, second), 16, 24, 0);
    assert_true(dio_object_set_parameter(r->scene, own, "paint", (dio_vec4){1, 0, 0, 1}));
    screen s = show_pixels(r, SIZE, 16);
    picture p = read_screen(r, s);
    assert_color(&p, 4, 8, painted, 1);
    assert_color(&p, 12, 8, ((dio_rgb){0, 1, 0}), 1);
    assert_color(&p, 20, 8, ((dio_rgb){1, 0, 0}), 1);

    assert_true(dio_override_clear(r->scene, own, DIO_FIELD_PARAMETERS));
    p = draw(r, s, pixel_camera(SIZE, 16));
    assert_color(&p, 20, 8, ((dio_rgb){0, 1, 0}), 1);
}

PICTURE_TEST(a_surface_gets_its_coordinates_and_what_the_vertex_passed_on) {
    dio_shader shader = in_mode(r, SHOW_UV);
    picture p = draw_swatch(r, (dio_material_desc){.shader = shader});
    assert_color(&p, 7, 23, ((dio_rgb){7.5f / SIZE, 23.5f / SIZE, 0}), 1);
    with_value(r, shader, "mode", (dio_vec4){SHOW_CUSTOM});
    p = draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
    assert_color(&p, 7, 23, ((dio_rgb){23.5f / SIZE, 7.5f / SIZE, 0}), 1);
}

PICTURE_TEST(derivatives_are_steps_of_one_pixel) {
    picture p = draw_swatch(r, (dio_material_desc){.shader = in_mode(r, SHOW_STEPS)});
    assert_color(&p, 9, 20, ((dio_rgb){2.0f / SIZE, 2.0f / SIZE, 2.0f / SIZE}), 1);
}

PICTURE_TEST(textures_start_white_and_are_filtered_for_the_coordinates_given) {
    dio_shader shader = in_mode(r, READ_MAP);
    picture p = draw_swatch(r, (dio_material_desc){.shader = shader});
    assert_color(&p, 8, 8, ((dio_rgb){1, 1, 1}), 0.5);

    dio_texture_desc checks =
        make_checks(r, 32, 16, (const uint8_t[2][4]){{255, 0, 0, 255}, {0, 0, 255, 255}});
    assert_true(dio_shader_set_texture(r->scene, shader, "map",
                                       dio_texture_create(r->scene, &checks), (dio_sampler){0}));
    p = draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
    assert_color(&p, 8, 8, ((dio_rgb){1, 0, 0}), 1);
    assert_color(&p, 24, 8, ((dio_rgb){0, 0, 1}), 1);

    with_value(r, shader, "repeat", (dio_vec4){77.3f});
    p = draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
    for (uint32_t x = 0; x < SIZE; x++) assert_color(&p, x, 8, ((dio_rgb){0.5f, 0, 0.5f}), 2);
}

PICTURE_TEST(alpha_cuts_masked_materials_out_of_pictures_and_ids) {
    picture p = draw_swatch(
        r, (dio_material_desc){.shader = in_mode(r, CUT_LEFT), .alpha_mode = DIO_ALPHA_MASK});
    assert_int_equal(pixels_covered(&p), HALF * SIZE);
    assert_color(&p, HALF - 1, 8, black, 0.5);
    assert_color(&p, HALF, 8, ((dio_rgb){1, 1, 1}), 0.5);
}

PICTURE_TEST(blended_surfaces_keep_their_order_and_know_the_depth_behind) {
    dio_shader shader = with_value(r, in_mode(r, PAINT), "paint", (dio_vec4){1, 0, 0, 0.5f});
    dio_material_desc glass = {
        .unlit = true, .alpha_mode = DIO_ALPHA_BLEND, .color = {0, 0, 1, 0.5f}};
    add_strip(r, dio_material_create(r->scene, &glass), 0, 8, 3);
    add_strip(r, dio_material_create(r->scene, &glass), 8, 16, 1);
    glass.shader = shader;
    add_strip(r, dio_material_create(r->scene, &glass), 0, 16, 2);
    glass.shader =
        with_value(r, dio_shader_copy(r->scene, shader), "mode", (dio_vec4){SHOW_BEHIND});
    add_strip(r, dio_material_create(r->scene, &glass), 16, 24, 2);
    add_strip(r, unlit(r->scene, GREEN), 16, 24, -1);
    picture p = read_screen(r, show_pixels(r, SIZE, 16));
    assert_color(&p, 4, 8, ((dio_rgb){0.25f, 0, 0.5f}), 1);
    assert_color(&p, 12, 8, ((dio_rgb){0.5f, 0, 0.25f}), 1);
    assert_color(&p, 20, 8, ((dio_rgb){0.3f, 0.3f, 0.3f}), 1);
}

PICTURE_TEST(a_mesh_that_moves_in_from_outside_the_view_is_drawn_and_picked) {
    dio_shader shader = with_value(r, in_mode(r, PAINT), "velocity", (dio_vec4){10});
    dio_object box =
        add_box(r->scene, unlit_with(r, shader), (dio_point){-10, 8}, (dio_vec3){1, 1, 1});
    screen s = show_pixels(r, SIZE, 16);
    picture p = read_screen(r, s);
    assert_int_equal(pixels_covered(&p), 0);
    r->time = 2.05;
    dio_object_set_position(r->scene, box, (dio_point){-10, 8.5});
    p = draw_against_no_culling(r, s, pixel_camera(SIZE, 16));
    assert_color(&p, 10, 7, painted, 1);
    assert_picks(s, 10, 7, box);
}

static picture draw_lit_ball(rig *r, dio_shader shader, dio_point position) {
    dio_material_desc material = {.color = {0.5f, 0.25f, 1, 1}, .shader = shader};
    add_box(r->scene, (dio_material){0}, (dio_point){0, -1.5}, (dio_vec3){12, 1, 12});
    dio_object_create(r->scene,
                      &(dio_object_desc){.mesh = dio_mesh_sphere(r->scene, 1),
                                         .material = dio_material_create(r->scene, &material),
                                         .position = position});
    dio_view_desc desc = exact_view(96, 64);
    desc.no_shadows = false;
    return draw_once(r, desc, (dio_camera){.eye = {0, 5, 6}});
}

PICTURE_TEST(a_moved_mesh_is_lit_and_casts_its_shadow_as_if_it_stood_there) {
    picture moved = draw_lit_ball(r, with_value(r, in_mode(r, PAINT), "shift", (dio_vec4){2, 0.5f}),
                                  (dio_point){-1});
    rig_new_scene(r);
    picture placed = draw_lit_ball(r, (dio_shader){0}, (dio_point){1, 0.5});
    assert_like_picture(&moved, &placed, ((leeway){.levels = 3, .metres = 1e-3, .pixels = 12}));
}

/* Checks of two pixels slide by one each frame. With no motion vectors they would blur to grey. */
PICTURE_TEST(what_a_vertex_function_moves_stays_sharp_under_taa) {
    dio_texture_desc checks =
        make_checks(r, 64, 2, (const uint8_t[2][4]){{0, 0, 0, 255}, {255, 255, 255, 255}});
    dio_shader shader = with_value(r, in_mode(r, READ_MAP), "velocity", (dio_vec4){1});
    dio_shader_set_texture(r->scene, shader, "map", dio_texture_create(r->scene, &checks),
                           (dio_sampler){.magnify = DIO_FILTER_NEAREST});
    add_wall(r->scene, unlit_with(r, shader), (dio_point){-32, 0}, (dio_point){32, 64});
    dio_view_desc desc = plain_view(SIZE, SIZE);
    desc.temporal = true;
    screen s = open_screen(r, desc);
    picture p;
    for (int frame = 0; frame <= 12; frame++)
        r->time = frame, p = draw(r, s, pixel_camera(SIZE, SIZE));
    picture still = draw_once(r, plain_view(SIZE, SIZE), pixel_camera(SIZE, SIZE));
    for (uint32_t x = HALF; x < SIZE; x++) {
        size_t at = place_of(&p, x, HALF);
        assert_in_picture(
            &p, fabs(linear_light(p.color[at].r) - linear_light(still.color[at].r)) < 0.35,
            "column %u is blurred", x);
    }
}

PICTURE_TEST(billboards_take_shaders_whatever_their_blending) {
    dio_shader shader = with_value(r, in_mode(r, PAINT), "shift", (dio_vec4){0, 4});
    for (dio_blending way = DIO_BLENDING_ALPHA; way <= DIO_BLENDING_ADDITIVE; way++) {
        dio_sprite sprite =
            dio_sprite_create(r->scene, &(dio_sprite_desc){.blending = way, .shader = shader});
        dio_billboard_create(
            r->scene,
            &(dio_billboard_desc){sprite, .position = {4 + 8.0 * (int)way, 8}, .size = {4, 4}});
    }
    picture p = read_screen(r, show_pixels(r, SIZE, 16));
    for (uint32_t x = 4; x < 24; x += 8) {
        assert_color(&p, x, 4, painted, 1);
        assert_color(&p, x, 8, black, 0.5);
    }
}

PICTURE_TEST(a_billboards_shadow_has_the_holes_that_its_shader_cuts) {
    dio_scene_set_daylight(r->scene,
                           &(dio_daylight){.sun_direction = {0, -1, -1}, .sun = {3, 3, 3}});
    add_box(r->scene, (dio_material){0}, (dio_point){0, -0.5}, (dio_vec3){20, 1, 20});
    dio_sprite_desc half = {.blending = DIO_BLENDING_CUTOUT,
                            .lit = true,
                            .pivot.y = -0.5f,
                            .shader = in_mode(r, CUT_LEFT)};
    dio_billboard_create(r->scene, &(dio_billboard_desc){dio_sprite_create(r->scene, &half),
                                                         .position = {0, 0, 3}, .size = {6, 6}});
    dio_view_desc desc = exact_view(SIZE, SIZE);
    desc.no_shadows = false;
    picture p = draw_once(r, desc, (dio_camera){{0, 20, 0.01}, .ortho_height = 8});
    int left = p.color[place_of(&p, HALF - 6, HALF - 4)].g,
        right = p.color[place_of(&p, HALF + 6, HALF - 4)].g;
    assert_in_picture(&p, left > 100 && right < 10, "the ground is %d and %d", left, right);
}

PICTURE_TEST(a_light_function_replaces_each_lights_part) {
    dio_shader shader =
        add_shader(r, GLSL(vec3 light(dio_surface s, dio_light l) {
                       return vec3(l.color.r, l.direction.z, s.color.b) * l.visibility / 4;
                   }));
    dio_scene_set_daylight(r->scene,
                           &(dio_daylight){.sun_direction = {0, -0.6f, -0.8f}, .sun = {2, 2, 2}});
    add_swatch(r->scene, swatch_mesh(),
               (dio_material_desc){.color = {1, 1, 0.5f, 1}, .shader = shader});
    picture p = draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
    assert_color(&p, HALF, HALF, ((dio_rgb){0.5f, 0.2f, 0.125f}), 1);
}

PICTURE_TEST(programs_draw_side_by_side_and_an_update_keeps_values_by_name) {
    dio_shader first = with_value(r, in_mode(r, PAINT), "paint", (dio_vec4){0, 1, 0, 1});
    const char *other = GLSL(uniform float unused; uniform vec4 paint = vec4(1, 0, 0, 1);
                             void surface(inout dio_surface s) {
                                 s.color.rgb = paint.grb + vec3(0, 0, sqrt(-paint.a));
                             });
    add_strip(r, unlit_with(r, first), 0, 8, 0);
    add_strip(r, unlit_with(r, add_shader(r, other)), 8, 16, 0);
    screen s = show_pixels(r, SIZE, 16);
    picture p = read_screen(r, s);
    assert_color(&p, 4, 8, ((dio_rgb){0, 1, 0}), 0.5);
    assert_color(&p, 12, 8, ((dio_rgb){0, 1, 0}), 0.5);

    assert_true(dio_shader_update(r->scene, first, compiled(r, other)));
    p = draw(r, s, pixel_camera(SIZE, 16));
    assert_color(&p, 4, 8, ((dio_rgb){1, 0, 0}), 0.5);
}

PICTURE_TEST(effects_run_in_turn_and_read_colours_depths_ids_and_normals) {
    dio_shader mirror =
        add_shader(r, GLSL(uniform bool describes; void effect(inout dio_pixel p) {
                       ivec2 across = ivec2(p.size.x - 1 - p.pixel.x, p.pixel.y);
                       if (!describes)
                           p.color = dio_color_at(across) * vec4(0.5, 1, 1, 1);
                       else if (p.pixel.y < 8)
                           p.color.rgb = vec3(dio_depth_at(across) / 200, dio_id_at(across) / 4.0,
                                              dio_normal_at(across).z);
                   }));
    dio_object strip = add_strip(r, unlit(r->scene, RED), 0, 8, 20);
    dio_view_desc desc = plain_view(SIZE, 16);
    desc.effects[0] = mirror;
    desc.effects[1] = with_value(r, dio_shader_copy(r->scene, mirror), "describes", (dio_vec4){1});
    picture p = draw_once(r, desc, pixel_camera(SIZE, 16));
    assert_color(&p, 4, 12, black, 0.5);
    assert_color(&p, 28, 12, ((dio_rgb){0.5f, 0, 0}), 1);
    assert_color(&p, 28, 4, ((dio_rgb){0.4f, (float)strip.index / 4, 1}), 1);
}

PICTURE_TEST(a_capture_holds_shaders_decals_particles_and_the_hud) {
    dio_object strip = add_strip(r, unlit_with(r, in_mode(r, PAINT)), 0, 16, 0);
    dio_object_set_parameter(r->scene, strip, "paint", (dio_vec4){0, 1, 0, 1});
    dio_decal_create(r->scene,
                     &(dio_decal_desc){.position = {4, 8}, .normal.z = 1, .size = {4, 4}});
    dio_sprite sprite = dio_sprite_create(r->scene, &(dio_sprite_desc){0});
    dio_emitter_create(r->scene, &(dio_emitter_desc){sprite, .position = {24}, .rate = 9,
                                                     .head_start = 1, .speed = 14, .spread = 0.4f});
    dio_hud_text(r->scene, "A", &(dio_hud_text_desc){.box.offset.x = 8});
    dio_view_desc desc = plain_view(SIZE, 16);
    dio_camera camera = pixel_camera(SIZE, 16);
    picture live = draw_once(r, desc, camera);

    dio_engine *recorder = dio_capture_create(&(dio_capture_desc){"effects.capture"});
    assert_true(dio_engine_apply(recorder, dio_scene_snapshot(r->scene)) &&
                dio_view_draw(recorder, dio_view_create(recorder, &desc), &camera));
    dio_engine_destroy(recorder);
    dio_replay *replay =
        dio_replay_create(&(dio_replay_desc){"effects.capture", .trusted = true}, NULL);
    dio_engine *player = rig_add_engine(r, (dio_vulkan_desc){0});
    picture replayed = read_screen(r, (screen){player, dio_replay_draw(replay, player, 0)});
    assert_same_picture(&replayed, &live);
    dio_replay_destroy(replay);
    assert_int_equal(remove("effects.capture"), 0);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(values_come_from_the_object_then_the_shader_then_the_source),
        picture_test(a_surface_gets_its_coordinates_and_what_the_vertex_passed_on),
        picture_test(derivatives_are_steps_of_one_pixel),
        picture_test(textures_start_white_and_are_filtered_for_the_coordinates_given),
        picture_test(alpha_cuts_masked_materials_out_of_pictures_and_ids),
        picture_test(blended_surfaces_keep_their_order_and_know_the_depth_behind),
        picture_test(a_mesh_that_moves_in_from_outside_the_view_is_drawn_and_picked),
        picture_test(a_moved_mesh_is_lit_and_casts_its_shadow_as_if_it_stood_there),
        picture_test(what_a_vertex_function_moves_stays_sharp_under_taa),
        picture_test(billboards_take_shaders_whatever_their_blending),
        picture_test(a_billboards_shadow_has_the_holes_that_its_shader_cuts),
        picture_test(a_light_function_replaces_each_lights_part),
        picture_test(programs_draw_side_by_side_and_an_update_keeps_values_by_name),
        picture_test(a_capture_holds_shaders_decals_particles_and_the_hud),
        picture_test(effects_run_in_turn_and_read_colours_depths_ids_and_normals)};
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
