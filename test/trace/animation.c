/* Animated materials and visibility, and morphed colours and coordinates, in both engines. */
#include "tracing.h"

enum { SIZE = 32, MIDDLE = SIZE / 2 };

static const float second[] = {0, 1};
static const dio_rgb red = {1, 0, 0}, green = {0, 1, 0}, black = {0};

typedef struct both {
    screen of[2];
} both;

static both open_both(rig *r) {
    return (both){{open_screen(r, plain_view(SIZE, SIZE)),
                   open_screen_on(r, add_tracer(r), plain_view(SIZE, SIZE))}};
}

static void expect(rig *r, both engines, uint32_t x, dio_rgb color) {
    for (int i = 0; i < 2; i++) {
        picture p = draw(r, engines.of[i], swatch_camera());
        assert_color(&p, x, MIDDLE, color, 1.5);
    }
}

static dio_model model_of(rig *r, dio_model_node node, size_t count, const dio_channel *channels) {
    return dio_model_create(r->scene,
                            &(dio_model_desc){NULL, 1, &node, .clip_count = 1,
                                              .clips = &(dio_clip){NULL, count, channels}});
}

/* Red on the left and green on the right. */
static dio_map two_colors(rig *r) {
    return (dio_map){TEXTURE(2, 1, (const uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255}),
                     {.magnify = DIO_FILTER_NEAREST}};
}

PICTURE_TEST(each_copy_is_drawn_at_its_own_time) {
    dio_material paint = MATERIAL(.unlit = true);
    const dio_channel channels[] = {
        {0, DIO_PROPERTY_MATERIAL, 0, 2, second, (float[]){1, 0, 0, 1, 0, 0, 1, 1}, "color", paint},
        {0, DIO_PROPERTY_VISIBLE, DIO_INTERPOLATION_STEP, 2, (float[]){0, 0.75f}, (float[]){1, 0}}};
    dio_model model =
        model_of(r, (dio_model_node){.mesh = dio_mesh_quad(r->scene, 1, 2), paint}, 2, channels);
    dio_object copies[2];
    dio_spawn_many(r->scene, model, 2, NULL, &(dio_transform_arrays){(dio_point[]){{-0.5}, {0.5}}},
                   copies);
    dio_play_many(r->scene, 2, copies, NULL, (double[]){0.25, 0.5}, NULL);
    both engines = open_both(r);
    expect(r, engines, 4, (dio_rgb){0.75f, 0, 0.25f});
    expect(r, engines, 28, (dio_rgb){0.5f, 0, 0.5f});
    r->time = 0.375;
    expect(r, engines, 4, (dio_rgb){0.375f, 0, 0.625f});
    expect(r, engines, 28, black);
}

/* The clip goes from 5 to 6, so as a difference it takes the quad from the middle to the right. */
PICTURE_TEST(an_additive_clip_moves_a_joint_by_its_difference) {
    dio_model_node quad = {.mesh = dio_mesh_quad(r->scene, 1, 2),
                           MATERIAL({1, 0, 0, 1}, .unlit = true)};
    const dio_channel slide = {0, DIO_PROPERTY_POSITION, 0, 2, second, (float[]){5, 0, 0, 6, 0, 0}};
    dio_play(r->scene, dio_spawn(r->scene, model_of(r, quad, 1, &slide), NULL),
             &(dio_play_desc){.offset = 0.5, .additive = true});
    both engines = open_both(r);
    expect(r, engines, 12, black);
    expect(r, engines, 28, red);
}

PICTURE_TEST(a_map_scrolls_and_shrinks_to_one_texel) {
    dio_material paint = MATERIAL(.unlit = true, .color_map = two_colors(r));
    const dio_channel channels[] = {
        {0, DIO_PROPERTY_MATERIAL, 0, 2, second, (float[]){0, 0, 0.75f, 0}, "color_map.offset",
         paint},
        {0, DIO_PROPERTY_MATERIAL, 0, 2, second, (float[]){1, 1, 0, 0}, "color_map.scale", paint}};
    dio_model model =
        model_of(r, (dio_model_node){.mesh = dio_mesh_quad(r->scene, 2, 2), paint}, 2, channels);
    dio_play(r->scene, dio_spawn(r->scene, model, NULL),
             &(dio_play_desc){.repeat = DIO_REPEAT_ONCE});
    both engines = open_both(r);
    expect(r, engines, 14, red);
    r->time = 1;
    expect(r, engines, 14, green);
    expect(r, engines, 1, green);
}

/* A flat white sheet that fills the view, with 0.25 for every coordinate. An odd count of vertices
 * and of targets puts padding between the arrays of offsets. */
enum { CELLS = 16, VERTICES = (CELLS + 1) * (CELLS + 1), TARGETS = 3 };

typedef struct canvas {
    dio_rgba colors[VERTICES], tint[VERTICES];
    dio_vec2 uvs[VERTICES], slide[VERTICES];
    dio_morph_target targets[TARGETS];
    dio_mesh_desc mesh;
} canvas;

/* The offsets change only a stripe down the middle, which simplifying the sheet would lose. */
static canvas *make_canvas(rig *r) {
    canvas *c = rig_allocate(r, 1, sizeof *c);
    sheet flat = make_sheet(r, CELLS, CELLS);
    for (size_t i = 0; i < VERTICES; i++) {
        dio_vec3 *at = &flat.positions[i];
        *at = (dio_vec3){2 * at->x - 1, 2 * at->y - 1};
        c->colors[i] = (dio_rgba){1, 1, 1, 1};
        c->uvs[i] = (dio_vec2){0.25f, 0.25f};
        if (fabsf(at->x) > 0.2f) continue;
        c->tint[i] = (dio_rgba){-1, 1, -0.5f, -1};
        c->slide[i] = (dio_vec2){0.5f};
    }
    c->mesh = flat.mesh;
    c->mesh.uvs[0] = c->uvs;
    c->mesh.target_count = TARGETS;
    c->mesh.targets = c->targets;
    return c;
}

/* The last target's weight rises by 1 a second. */
static void play_canvas(rig *r, const canvas *c, dio_material_desc look) {
    look.unlit = true;
    dio_model_node node = {.mesh = dio_mesh_create(r->scene, &c->mesh),
                           dio_material_create(r->scene, &look)};
    dio_channel rise = {
        0, DIO_PROPERTY_WEIGHT, 0, 2, (float[]){0, 4}, (float[]){0, 4}, .target = TARGETS - 1};
    dio_play(r->scene, dio_spawn(r->scene, model_of(r, node, 1, &rise), NULL), NULL);
    r->time = 0;
    rig_commit(r);
}

PICTURE_TEST(colours_morph_and_are_clamped) {
    canvas *c = make_canvas(r);
    c->mesh.colors = c->colors;
    c->targets[TARGETS - 1].colors = c->tint;
    play_canvas(r, c, (dio_material_desc){.color = {1, 0.5f, 1, 1}});
    both engines = open_both(r);
    r->time = 0.5;
    expect(r, engines, MIDDLE, (dio_rgb){0.5f, 0.5f, 0.75f});
    expect(r, engines, 4, (dio_rgb){1, 0.5f, 1});
    r->time = 1.5;
    expect(r, engines, MIDDLE, (dio_rgb){0, 0.5f, 0.25f});
}

PICTURE_TEST(morphed_alpha_cuts_holes) {
    canvas *c = make_canvas(r);
    c->mesh.colors = c->colors;
    c->targets[TARGETS - 1].colors = c->tint;
    play_canvas(r, c, (dio_material_desc){.color = {0, 1, 0, 1}, .alpha_mode = DIO_ALPHA_MASK});
    both engines = open_both(r);
    r->time = 0.25;
    expect(r, engines, MIDDLE, green);
    r->time = 0.75;
    expect(r, engines, MIDDLE, black);
}

/* In the last two rounds, the other arrays have offsets too, which must not be taken for these. */
PICTURE_TEST(each_set_of_coordinates_morphs) {
    both engines = open_both(r);
    for (uint32_t round = 0; round < 4; round++) {
        rig_new_scene(r);
        canvas *c = make_canvas(r);
        dio_map map = two_colors(r);
        map.uv_set = round % 2;
        if (round > 0) c->mesh.uvs[1] = c->uvs;
        if (round > 1) {
            c->mesh.colors = c->targets[0].colors = c->colors;
            c->targets[0].uvs[1 - map.uv_set] = c->uvs;
        }
        c->targets[TARGETS - 1].uvs[map.uv_set] = c->slide;
        play_canvas(r, c, (dio_material_desc){.color_map = map});
        r->time = 0.25;
        expect(r, engines, MIDDLE, red);
        r->time = 0.75;
        expect(r, engines, MIDDLE, green);
        expect(r, engines, 4, red);
    }
}

PICTURE_TEST(offsets_need_something_to_add_to) {
    canvas *c = make_canvas(r);
    c->targets[1].colors = c->tint;
    assert_refused(r, dio_mesh_create(r->scene, &c->mesh).index, DIO_ERROR_ARGUMENT);
    assert_contains(r->last_error.message,
                    "morph target 1: it morphs a colour that the vertices lack");
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(each_copy_is_drawn_at_its_own_time),
        picture_test(an_additive_clip_moves_a_joint_by_its_difference),
        picture_test(a_map_scrolls_and_shrinks_to_one_texel),
        picture_test(colours_morph_and_are_clamped),
        picture_test(morphed_alpha_cuts_holes),
        picture_test(each_set_of_coordinates_morphs),
        picture_test(offsets_need_something_to_add_to),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
