#include "sample.h"

#include "scene/figures.h"

static const dio_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};

static dio_mesh make_square(dio_scene *scene) {
    dio_vec3 ahead = {0, 0, 1};
    dio_vec4 along = {1, 0, 0, 1};
    dio_rgba white = {1, 1, 1, 1};
    const dio_vec2 uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    return MESH(4, corners, (dio_vec3[]){ahead, ahead, ahead, ahead},
                (dio_vec4[]){along, along, along, along}, {uvs, uvs},
                (dio_rgba[]){white, white, white, white}, .index_count = 6,
                .indices = (uint32_t[]){0, 1, 2, 0, 2, 3});
}

static void add_light(dio_scene *scene) {
    dio_rgb sky[8];
    for (int i = 0; i < 8; i++) sky[i] = (dio_rgb){0.1f * (float)i, 0.4f, 0.5f};
    dio_scene_set_environment(scene, &(dio_environment_desc){4, 2, sky});
    dio_scene_set_daylight(scene, &(dio_daylight){{0, -1, -1}, {1, 1, 1}});
    dio_scene_set_fog(scene, &(dio_fog){.falloff = 3, .base_height = 1, .color = {1, 1, 1}});
    LIGHT(DIO_LIGHT_SPOT, .position = {3, -2, 2}, .color = {0, 1, 0}, .intensity = 9);
}

/* A rider on the arm's hand, with a square in its own. */
static void add_arms(sample *film, dio_mesh square, dio_material paint) {
    dio_scene *scene = film->scene;
    dio_model model = make_arm(scene, make_sleeve(scene), square);
    film->arm = dio_spawn(scene, model, &(dio_spawn_desc){.position = {-4, -1, 0}});
    film->rider = dio_spawn(scene, model, &(dio_spawn_desc){.scale = {0.5f, 0.5f, 0.5f}});
    dio_object_attach(scene, film->rider, film->arm, "hand");
    dio_object roots[] = {film->arm, film->rider};
    for (int i = 0; i < 2; i++) {
        dio_object_set_material(scene, dio_object_find(scene, roots[i], "tip"), paint);
        dio_object_set_material(scene, dio_object_find(scene, roots[i], "sleeve"), paint);
    }
    PLAY(film->arm, "raise");
    PLAY(film->rider, "bend", .mask_joint = "elbow");
    dio_morph_set(scene, film->arm, "flex", -0.5f);
}

sample sample_create(void) {
    sample film = {dio_scene_create(NULL)};
    dio_scene *scene = film.scene;
    dio_mesh square = make_square(scene);
    dio_texture checks = TEXTURE(2, 1, (uint8_t[]){255, 255, 0, 255, 0, 90, 255, 200});
    dio_material paint =
        MATERIAL(.roughness = 1, .color_map.texture = checks, .double_sided = true);
    dio_material layered = MATERIAL(.layer_mask.texture = checks, .layers = {paint});
    film.marker = OBJECT(square, MATERIAL({1, 0, 0, 1}, .unlit = true));
    film.doomed = OBJECT(square, paint, .position = {3, -3, 0});
    dio_override(
        scene, film.doomed,
        &(dio_override_desc){DIO_FIELD_ADD | DIO_FIELD_TEXTURE, .add = {0.3f}, .texture = checks});
    OBJECT(TERRAIN(2, 2, FLOATS(0, 0.2f, 0, 0), 2, 2), layered, .position = {4, 0, 0},
           .rotation = quarter_turn(1, 0, 0));
    BILLBOARD(SPRITE(checks, .facing = DIO_FACING_CAMERA), film.doomed, .position = {-1, 1, 0});
    add_light(scene);
    add_arms(&film, square, paint);
    dio_debug_line(dio_scene_debug(scene), AT(0, -1, 1), AT(2, 1, 1),
                   STYLE(.color = {0, 0, 1, 1}, .width = 2, .duration = 0.6));
    assert_string_equal(dio_scene_error(scene), "");
    return film;
}

const dio_packet *sample_commit(sample *film, uint32_t frame) {
    dio_scene *scene = film->scene;
    dio_object_set_position(scene, film->marker, AT(-5.0 + frame, -3, 0));
    if (frame == 1) PLAY(film->arm, "lower", .fade = 1);
    if (frame == 2) dio_object_destroy(scene, film->doomed);
    dio_debug_screen_text(dio_scene_debug(scene), (dio_vec2){0.5f, 0.1f}, "I",
                          &(dio_text_style){.size = 10, .align = {0.5f, 0.5f}});
    assert_string_equal(dio_scene_error(scene), "");
    return dio_scene_commit(scene, frame * 0.25);
}

dio_camera sample_camera(void) {
    return (dio_camera){.eye = {0, 0, 10}, .ortho_height = 8};
}

dio_view_desc sample_view(void) {
    return (dio_view_desc){SAMPLE_WIDTH,
                           SAMPLE_HEIGHT,
                           .tonemap = DIO_TONEMAP_NONE,
                           .background = DIO_BACKGROUND_COLOR,
                           .no_shadows = true,
                           .no_ambient_occlusion = true,
                           .no_indirect_light = true};
}

void sample_record(dio_engine *engine) {
    sample film = sample_create();
    dio_camera camera = sample_camera();
    dio_view_desc settings = sample_view();
    dio_view view = dio_view_create(engine, &settings);
    for (uint32_t frame = 0; frame < SAMPLE_FRAMES; frame++) {
        assert_true(dio_engine_apply(engine, sample_commit(&film, frame)));
        assert_true(dio_view_draw(engine, view, &camera));
    }
    dio_scene_destroy(film.scene);
}
