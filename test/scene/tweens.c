/* Whatever a program tweens has a call in which zero is zero and overshoot is clamped. */
#include "fixture.h"

static dio_billboard_desc billboard_of(dio_scene *scene, dio_billboard billboard) {
    dio_billboard_desc read;
    assert_true(dio_billboard_get(scene, billboard, &read));
    return read;
}

SCENE_TEST(a_billboard_fades_and_shrinks_to_nothing) {
    dio_billboard puff = BILLBOARD(dio_sprite_create(scene, NULL), .size = {2, 2});
    assert_true(dio_billboard_set_size(scene, puff, (dio_vec2){0, 0}));
    assert_true(dio_billboard_set_tint(scene, puff, (dio_rgba){0, 0, 0, 0}));
    assert_true(dio_billboard_set_position(scene, puff, AT(1, 2, 3)));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    const dio_packet_billboard *sent = RECORDS(packet, billboards, dio_packet_billboard);
    assert_true(sent->size.x == 0 && sent->size.y == 0 && sent->tint.r == 0 && sent->tint.a == 0);
    assert_xyz(sent->position, 1, 2, 3);
    BAD(dio_billboard_set_size(scene, puff, (dio_vec2){NAN}), "billboard 1: size is not finite");
}

SCENE_TEST(a_billboards_overshoot_is_clamped_and_never_becomes_the_default) {
    const dio_rgba under = {-1e-7f, -1e-7f, -1e-7f, -1e-7f};
    dio_sprite sprite = dio_sprite_create(scene, NULL);
    dio_billboard puff = BILLBOARD(sprite, .size = {-0.1f, -0.1f}, .tint = under);
    dio_billboard_desc read = billboard_of(scene, puff);
    assert_true(read.size.x == 0 && read.tint.r == 0 && read.tint.a == 0);
    assert_true(dio_billboard_update_many(
        scene, 1, &puff, &(dio_billboard_arrays){.tints = &(dio_rgba){1.01f, 0.5f, -1, 2}}));
    dio_rgba tint = billboard_of(scene, puff).tint;
    assert_true(tint.r == 1 && tint.g == 0.5f && tint.b == 0 && tint.a == 1);
}

SCENE_TEST(a_zero_that_was_set_outlives_reading_and_writing_back) {
    dio_billboard puff = BILLBOARD(dio_sprite_create(scene, NULL));
    dio_billboard_set_size(scene, puff, (dio_vec2){0, 0});
    dio_billboard_set_tint(scene, puff, (dio_rgba){0, 0, 0, 0});
    dio_billboard_desc read = billboard_of(scene, puff);
    assert_true(dio_billboard_update(scene, puff, &read));
    read = billboard_of(scene, puff);
    assert_true(read.size.x == 0 && read.tint.a == 0);

    dio_light light = LIGHT(DIO_LIGHT_SPOT);
    dio_light_desc beam = {0};
    assert_true(dio_light_set_color(scene, light, (dio_rgb){0, 0, 0}));
    assert_true(dio_light_set_cone(scene, light, 0, 0) && dio_light_get(scene, light, &beam));
    assert_true(beam.color.g == 0 && beam.outer_angle == 0);
}

SCENE_TEST(black_debug_shapes_fade_and_shrink_to_nothing) {
    dio_debug *list = dio_scene_debug(scene);
    assert_true(dio_debug_sphere(list, AT(0), -1e-7f, STYLE(dio_fade((dio_rgba){.a = 1}, 0))));
    assert_true(dio_debug_text(list, AT(0), "a", &(dio_text_style){.size = -0.01f}));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    const dio_packet_shape *ball = RECORDS(packet, frame_shapes, dio_packet_shape);
    assert_int_equal(packet->frame_shapes.count, 1);
    assert_true(ball->color.r == 0 && ball->color.a == 0 && ball->axes[0].x == 0);
}

SCENE_TEST(overrides_are_clamped) {
    dio_object object = OBJECT(cube);
    dio_override_desc read;
    assert_true(dio_override(scene, object,
                             &(dio_override_desc){DIO_FIELD_DISSOLVE | DIO_FIELD_OPACITY,
                                                  .opacity = -0.01f, .dissolve.amount = 1.01f}));
    assert_true(dio_override_get(scene, object, &read));
    assert_true(read.opacity == 0 && read.dissolve.amount == 1);
    assert_true(dio_override_many(
        scene, 1, &object, NULL,
        &(dio_override_arrays){.emissives = &(dio_rgb){-1, 5, 0}, .opacities = &(float){1.2f}}));
    assert_true(dio_override_get(scene, object, &read));
    assert_true(read.opacity == 1 && read.emissive.r == 0 && read.emissive.g == 5);
}

SCENE_TEST(no_overrides_can_be_read_and_written_back) {
    dio_object object = OBJECT(cube);
    dio_override_desc read;
    assert_true(dio_override_get(scene, object, &read) && dio_override(scene, object, &read));
    assert_true(dio_override(scene, object, &(dio_override_desc){0}));
}

SCENE_TEST(updates_are_clamped) {
    dio_material material = MATERIAL(.metallic = 0);
    dio_material_desc paint = {.metallic = 1.02f, .occlusion_strength = -1e-7f};
    assert_true(dio_material_update(scene, material, &paint));
    assert_true(dio_material_get(scene, material, &paint));
    assert_true(paint.metallic == 1 && paint.occlusion_strength == 0);

    dio_light light = LIGHT(DIO_LIGHT_SPOT);
    dio_light_desc beam = {DIO_LIGHT_SPOT, .color = {-1e-7f, -1e-7f, -1e-7f}, .intensity = -3,
                           .inner_angle = 0.6f, .outer_angle = 0.5f};
    assert_true(dio_light_update(scene, light, &beam) && dio_light_get(scene, light, &beam));
    assert_true(beam.color.r == 0 && beam.intensity == 0 && beam.inner_angle == 0.5f);

    dio_sprite sprite = dio_sprite_create(scene, NULL);
    dio_sprite_desc look = {.color = {-1e-7f, -1e-7f, -1e-7f}};
    assert_true(dio_sprite_update(scene, sprite, &look) && dio_sprite_get(scene, sprite, &look));
    assert_true(look.color.r == 0);
}

SCENE_TEST(dusk_and_lifting_fog_are_clamped) {
    assert_true(dio_scene_set_fog(scene, &(dio_fog){-1e-7f}));
    assert_true(dio_scene_set_daylight(scene, &(dio_daylight){.sun = {-0.1f, 1, 1}}));
    assert_true(dio_scene_fog(scene).density == 0 && dio_scene_daylight(scene).sun.r == 0);
}

SCENE_TEST(a_debug_shape_is_clamped) {
    assert_true(dio_debug_line(dio_scene_debug(scene), AT(0), AT(1),
                               STYLE({1.01f, 0, 0, -1e-7f}, .width = -0.1f)));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    const dio_packet_shape *line = RECORDS(packet, frame_shapes, dio_packet_shape);
    assert_true(line->color.r == 1 && line->color.a == 0);
    assert_near(line->width, 0, 1e-6);
}

SCENE_TEST(an_object_shrinks_to_nothing) {
    dio_object object = OBJECT(cube);
    assert_true(dio_object_set_scale(scene, object, (dio_vec3){0, 0, 0}));
    assert_xyz(world_of(scene, object).axes[0], 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_billboard_fades_and_shrinks_to_nothing),
        cmocka_unit_test(a_billboards_overshoot_is_clamped_and_never_becomes_the_default),
        cmocka_unit_test(a_zero_that_was_set_outlives_reading_and_writing_back),
        cmocka_unit_test(black_debug_shapes_fade_and_shrink_to_nothing),
        cmocka_unit_test(overrides_are_clamped),
        cmocka_unit_test(no_overrides_can_be_read_and_written_back),
        cmocka_unit_test(updates_are_clamped),
        cmocka_unit_test(dusk_and_lifting_fog_are_clamped),
        cmocka_unit_test(a_debug_shape_is_clamped),
        cmocka_unit_test(an_object_shrinks_to_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
