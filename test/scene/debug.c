/* Debug drawing: the records that each call makes, what it refuses, and workers' lists. */
#include "fixture.h"

#include <pthread.h>

#define LIST dio_scene_debug(scene)
#define TEXT_STYLE(...) (&(dio_text_style){__VA_ARGS__})

static const dio_packet_shape *sends_shapes(dio_scene *scene, size_t count) {
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_int_equal(packet->frame_shapes.count, count);
    return RECORDS(packet, frame_shapes, dio_packet_shape);
}

static dio_point end_of(const dio_packet_shape *line) {
    assert_int_equal(line->kind, DIO_SHAPE_LINE);
    return AT(line->origin.x + line->axes[0].x, line->origin.y + line->axes[0].y,
              line->origin.z + line->axes[0].z);
}

SCENE_TEST(simple_shapes) {
    dio_debug_line(LIST, AT(1e7, 1), AT(1e7 + 0.001, 3), NULL);
    dio_debug_box(LIST, AT(1), quarter_turn(0, 0, 1), (dio_vec3){2, 4, 6},
                  STYLE({1, 0, 0, 0.5f}, 3, true));
    dio_debug_sphere(LIST, AT(0), 2, NULL);
    dio_debug_circle(LIST, AT(0), (dio_vec3){0, 0, 9}, 2, NULL);
    dio_debug_affine_box(LIST, &(dio_affine){.axes = {{2}, {1, 2}, {0, 0, 2}}}, NULL);
    dio_debug_bounds(scene, OBJECT(cube, .position = {5}, .scale = {1, 4, 1}), NULL);
    const dio_packet_shape *shapes = sends_shapes(scene, 6);
    assert_xyz(end_of(shapes), 1e7 + 0.001, 3, 0);
    assert_true(shapes[0].color.b == 1 && shapes[0].width == 1.5f && !shapes[0].on_top);
    assert_true(shapes[1].color.a == 0.5f && shapes[1].width == 3 && shapes[1].on_top);
    assert_xyz(shapes[1].axes[0], 0, 1, 0);
    assert_xyz(shapes[1].axes[1], -2, 0, 0);
    assert_true(shapes[2].kind == DIO_SHAPE_BUBBLE && shapes[2].axes[0].x == 2);
    assert_xyz(shapes[3].axes[0], 2, 0, 0);
    assert_xyz(shapes[3].axes[1], 0, 2, 0);
    assert_xyz(shapes[4].axes[1], 0.5, 1, 0);
    assert_true(shapes[5].kind == DIO_SHAPE_BOX && shapes[5].origin.x == 5 &&
                shapes[5].axes[1].y == 2);
}

SCENE_TEST(compound_shapes) {
    dio_debug_polyline(LIST, 3, (dio_point[]){{1}, {2}, {3, 1}}, true, NULL);
    const dio_packet_shape *shapes = sends_shapes(scene, 3);
    assert_xyz(end_of(&shapes[2]), 1, 0, 0);

    dio_debug_arrow(LIST, AT(0), AT(10), NULL);
    shapes = sends_shapes(scene, 6);
    for (int i = 2; i < 6; i++) {
        dio_point barb = end_of(&shapes[i]);
        assert_xyz(shapes[i].origin, 10, 0, 0);
        assert_xyz(AT(barb.x, hypot(barb.y, barb.z)), 8, 0.7, 0);
    }

    dio_debug_capsule(LIST, AT(0), AT(0, 3), 0.5f, NULL);
    shapes = sends_shapes(scene, 10);
    assert_true(shapes[1].kind == DIO_SHAPE_HALF_CIRCLE && shapes[4].origin.y == 3);
    assert_xyz(shapes[1].axes[1], 0, -0.5, 0);
    assert_xyz(shapes[4].axes[1], 0, 0.5, 0);

    dio_camera camera = {.target.z = -1, .fov = (float)(DIO_PI / 2), .near_clip = 1, .far_clip = 4};
    dio_debug_frustum(LIST, &camera, 2, NULL);
    shapes = sends_shapes(scene, 12);
    assert_xyz(shapes[8].origin, 2, 1, -1);
    assert_xyz(end_of(&shapes[8]), 8, 4, -4);

    dio_debug_axes(LIST, &(dio_affine){.axes = {{1}, {0, 1}, {0, 0, 2}}}, 3, NULL);
    shapes = sends_shapes(scene, 18);
    assert_true(shapes[0].color.r == 1 && shapes[12].color.b == 1);
    assert_xyz(end_of(&shapes[12]), 0, 0, 6);
}

SCENE_TEST(bad_values_draw_nothing) {
    BAD(dio_debug_line(LIST, AT(0), AT(NAN), NULL), "debug drawing: line end is not finite");
    BAD(dio_debug_arrow(LIST, AT(-1e300), AT(1e300), NULL),
        "debug drawing: the shape is more than 1e+30 across");
    BAD(dio_debug_sphere(LIST, AT(0), NAN, NULL), "debug drawing: sphere radius is not finite");
    BAD(dio_debug_cross(LIST, AT(0), 1, STYLE(.duration = -1)),
        "debug drawing: duration is -1, but must be at least 0");
    BAD(dio_debug_cone(LIST, AT(0), AT(1), 1, STYLE(.color.g = NAN)),
        "debug drawing: color is not finite");
    BAD(dio_debug_polyline(LIST, 3, (dio_point[]){{1}, {2}, {NAN}}, false, STYLE(.group = 1)),
        "debug drawing: polyline point 2 is not finite");
    BAD(dio_debug_frustum(LIST, NULL, 1, NULL), "debug drawing: the camera is null");
    BAD(dio_debug_submit(scene, LIST),
        "debug drawing: only a list from dio_debug_create can be submitted");
    PAST_LIMIT(dio_debug_polyline(LIST, DIO_MAX_DEBUG_SHAPES + 1, &AT(0), true, NULL),
               "debug drawing: the count of shapes is limited to 4194304 at once");
    STALE(dio_debug_text(LIST, AT(0), "a", TEXT_STYLE(.font = {1, 1})),
          "debug text: font 1 was never made in this scene");

    dio_debug_sphere(LIST, AT(1), 1, NULL);
    assert_false(dio_debug_text(LIST, AT(0), "a\xC3", NULL));
    assert_contains(dio_scene_error(scene), "UTF-8");
    assert_true(dio_is_null(dio_font_create(scene, "no font", 7)));
    dio_debug_sphere(LIST, AT(2), 1, NULL);
    assert_true(sends_shapes(scene, 2)[1].origin.x == 2);
}

SCENE_TEST(frame_shapes_last_for_one_commit) {
    dio_debug_sphere(LIST, AT(1), 1, NULL);
    const dio_packet_shape *shapes = sends_shapes(scene, 1);
    for (int i = 0; i < 1000; i++) dio_debug_sphere(LIST, AT(2), 1, NULL);
    const dio_packet *packet = dio_scene_snapshot(scene);
    assert_int_equal(packet->frame_shapes.count, 1);
    assert_true(shapes->origin.x == 1 &&
                RECORDS(packet, frame_shapes, dio_packet_shape)->origin.x == 1);

    sends_shapes(scene, 1000);
    packet = dio_scene_commit(scene, 0);
    assert_true(packet->frame_shapes.count == 0 && packet->version == packet->base + 1);
    commit_is_empty(scene);
}

SCENE_TEST(letters_bring_their_texture_once) {
    assert_true(dio_debug_text(LIST, AT(1, 2, 3), "A é", NULL));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    const dio_packet_shape *letter = RECORDS(packet, frame_shapes, dio_packet_shape);
    const dio_packet_texture *page = RECORDS(packet, textures, dio_packet_texture);
    assert_true(packet->frame_shapes.count == 2 && letter->kind == DIO_SHAPE_GLYPH);
    assert_true(letter[1].axes[0].x > letter[0].axes[0].x && letter[1].origin.z == 3);
    assert_true(letter->axes[2].z == (float)page->index && page->linear);
    const uint8_t *texels = dio_packet_at(packet, page->pixels);
    int ink = 0;
    for (int y = 0; y < (int)letter->axes[1].y; y++)
        for (int x = 0; x < (int)letter->axes[1].x; x++)
            ink += texels[4 * (((int)letter->axes[2].y + y) * page->width + (int)letter->axes[2].x +
                               x) +
                          1];
    assert_in_range(ink / 255, 16, 64); /* three strokes, each about 10 by 1.5 pixels */
    assert_int_equal(dio_scene_count(scene).textures, 0);
    assert_false(dio_texture_destroy(scene, (dio_texture){page->index, 1}));

    assert_true(dio_debug_screen_text(LIST, (dio_vec2){0.5f, 1}, "A", NULL));
    packet = dio_scene_commit(scene, 0);
    letter = RECORDS(packet, frame_shapes, dio_packet_shape);
    assert_true(packet->textures.count == 0 && letter->kind == DIO_SHAPE_SCREEN_GLYPH &&
                letter->on_top);
    assert_true(dio_debug_text(LIST, AT(0), "B", NULL));
    assert_int_equal(dio_scene_commit(scene, 0)->textures.count, 1);
}

enum { WORKERS = 4, SHAPES_EACH = 5000 };

typedef struct worker {
    pthread_t thread;
    dio_debug *list;
    uint32_t number;
    bool refused;
} worker;

static void *fill_list(void *context) {
    worker *own = context;
    for (int i = 0; i < SHAPES_EACH; i++) {
        dio_debug_sphere(own->list, AT(i, own->number), 1, NULL);
        dio_debug_sphere(own->list, AT(i), 2, STYLE(.group = own->number));
    }
    char text[] = "ok";
    dio_debug_text(own->list, AT(0), text, NULL);
    text[0] = 0;
    if (own->number == WORKERS)
        own->refused = !dio_debug_text(own->list, AT(0), "\xFF", NULL) &&
                       !dio_debug_sphere(own->list, AT(0), NAN, NULL);
    return NULL;
}

SCENE_TEST(workers_fill_their_own_lists) {
    worker workers[WORKERS];
    for (uint32_t i = 0; i < WORKERS; i++) {
        workers[i] = (worker){.list = dio_debug_create(), .number = i + 1};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, fill_list, &workers[i]), 0);
    }
    commit_is_empty(scene);
    for (int i = 0; i < WORKERS; i++) {
        pthread_join(workers[i].thread, NULL);
        assert_int_equal(dio_scene_status(scene), DIO_OK);
        assert_int_equal(dio_debug_submit(scene, workers[i].list), !workers[i].refused);
        assert_true(dio_debug_submit(scene, workers[i].list));
        dio_debug_destroy(workers[i].list);
    }
    assert_contains(dio_scene_error(scene), "UTF-8");
    assert_true(sends_shapes(scene, WORKERS * (SHAPES_EACH + 2))[SHAPES_EACH + 2].origin.y == 2);
    dio_debug_clear(scene, 2);
    assert_int_equal(dio_scene_snapshot(scene)->lasting_shapes.count, (WORKERS - 1) * SHAPES_EACH);
}

/* The sum of the coverage under the packet's first letter, from pages that are kept up to date. */
static unsigned ink_of(const dio_packet *packet, dio_section shapes, uint8_t **pages) {
    FOR_EACH_RECORD(textures, dio_packet_texture) {
        size_t size = (size_t)record->width * record->height * 4;
        if (!pages[record->index]) pages[record->index] = test_malloc(size);
        memcpy(pages[record->index], dio_packet_at(packet, record->pixels), size);
    }
    const dio_vec3 *axes = ((const dio_packet_shape *)((const char *)packet + shapes.offset))->axes;
    unsigned ink = 0;
    for (size_t y = 0; y < (size_t)axes[1].y; y++)
        for (size_t x = 0; x < (size_t)axes[1].x; x++)
            ink += pages[(size_t)axes[2].z]
                        [4 * (((size_t)axes[2].y + y) * 512 + (size_t)axes[2].x + x)];
    return ink;
}

SCENE_TEST(text_of_endless_sizes_needs_few_pages_and_spares_what_still_shows) {
    enum { SIZES = 256, FEW_PAGES = 64 };
    uint8_t *pages[1 + 256] = {0};
    unsigned first_ink[1 + SIZES];
    assert_true(dio_debug_text(LIST, AT(0), "Q", TEXT_STYLE(.style.group = 1, .size = 40)));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    unsigned persistent_ink = ink_of(packet, packet->lasting_shapes, pages);
    for (unsigned frame = 0; frame < 2 * SIZES; frame++) {
        unsigned size = 1 + frame % SIZES;
        assert_true(dio_debug_text(LIST, AT(0), "Warning: Hull Breach",
                                   TEXT_STYLE(.size = (float)size, .no_outline = true)));
        packet = dio_scene_commit(scene, 0);
        unsigned ink = ink_of(packet, packet->frame_shapes, pages);
        if (frame < SIZES) first_ink[size] = ink;
        assert_int_equal(ink, first_ink[size]);
    }
    packet = dio_scene_snapshot(scene);
    assert_in_range(packet->textures.count, 1, FEW_PAGES);
    assert_true(persistent_ink > 0 &&
                ink_of(packet, packet->lasting_shapes, pages) == persistent_ink);
    for (size_t i = 0; i < sizeof pages / sizeof *pages; i++) test_free(pages[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(simple_shapes),
        cmocka_unit_test(compound_shapes),
        cmocka_unit_test(bad_values_draw_nothing),
        cmocka_unit_test(frame_shapes_last_for_one_commit),
        cmocka_unit_test(letters_bring_their_texture_once),
        cmocka_unit_test(workers_fill_their_own_lists),
        cmocka_unit_test(text_of_endless_sizes_needs_few_pages_and_spares_what_still_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
