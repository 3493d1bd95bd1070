/* The gizmo is 100 pixels long here, so in a front view its axes are a metre long. */
#include "viewports.h"

typedef struct bench {
    dio_scene *scene;
    dio_viewport viewport;
    dio_gizmo gizmo;
    dio_object objects[4];
    size_t count;
} bench;

static const dio_point origin, far_away = {1000000, 5, -700000};

static bench bench_at(dio_point place, dio_gizmo_tool tool, bool orthographic) {
    return (bench){dio_scene_create(NULL), front_view(place, orthographic), {tool, .size = 100}};
}

static dio_object add(bench *b, dio_object_desc desc) {
    return b->objects[b->count++] = dio_object_create(b->scene, &desc);
}

static dio_affine world_of(const bench *b, dio_object object) {
    dio_affine world;
    assert_true(dio_object_world(b->scene, object, &world));
    return world;
}

static bool feed(bench *b, dio_gizmo_mouse mouse) {
    assert_true(dio_gizmo_place(&b->gizmo, b->scene, b->count, b->objects));
    dio_gizmo_change change = dio_gizmo_update(&b->gizmo, &b->viewport, mouse);
    assert_true(dio_gizmo_apply(b->scene, b->count, b->objects, &change));
    assert_true(dio_gizmo_draw(&b->gizmo, &b->viewport, dio_scene_debug(b->scene), 0));
    return change.changed;
}

static dio_gizmo_handle hover(bench *b, float x, float y) {
    feed(b, (dio_gizmo_mouse){{x, y}});
    return b->gizmo.handle;
}

static void drag(bench *b, dio_vec2 from, dio_vec2 to) {
    feed(b, (dio_gizmo_mouse){from, true});
    assert_true(b->gizmo.dragging);
    assert_false(feed(b, (dio_gizmo_mouse){from, true}));
    for (int step = 1; step <= 8; step++) {
        float share = (float)step / 8;
        dio_vec2 at = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
        feed(b, (dio_gizmo_mouse){at, step < 8});
    }
    assert_false(b->gizmo.dragging);
}

TEST(handles_keep_their_size_on_screen) {
    for (int i = 0; i < 6; i++) {
        bench b = bench_at(origin, DIO_GIZMO_MOVE, i % 2);
        add(&b, (dio_object_desc){0});
        dio_viewport_zoom(&b.viewport, origin, i < 2 ? 1e-3 : i < 4 ? 1 : 1e4);
        assert_int_equal(hover(&b, 505, 303), DIO_HANDLE_X);
        assert_int_equal(hover(&b, 515, 300), DIO_HANDLE_NONE);
        assert_int_equal(hover(&b, 400, 220), DIO_HANDLE_Y);
        assert_int_equal(hover(&b, 445, 255), DIO_HANDLE_XY);
        assert_int_equal(hover(&b, 400, 300), DIO_HANDLE_VIEW);
        assert_int_equal(hover(&b, NAN, 300), DIO_HANDLE_NONE);
        dio_scene_destroy(b.scene);
    }
}

TEST(moves_hold_a_micrometre_far_from_the_origin) {
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        bench b = bench_at(far_away, DIO_GIZMO_MOVE, orthographic);
        dio_object one = add(&b, (dio_object_desc){.position = far_away});
        drag(&b, (dio_vec2){480, 300}, (dio_vec2){505, 380});
        assert_at(world_of(&b, one).origin, far_away.x + 0.25, far_away.y, far_away.z, 1e-6);
        drag(&b, (dio_vec2){470, 255}, (dio_vec2){370, 205});
        assert_at(world_of(&b, one).origin, far_away.x - 0.75, far_away.y + 0.5, far_away.z, 1e-6);
        dio_scene_destroy(b.scene);
    }
}

TEST(a_handle_stays_under_the_cursor_in_a_slanting_view) {
    bench b = bench_at(origin, DIO_GIZMO_MOVE, false);
    dio_object one = add(&b, (dio_object_desc){0});
    dio_viewport_orbit(&b.viewport, origin, 0.8, 0.5);
    drag(&b, pixel_of(&b.viewport, (dio_point){0, 0, 0.8}),
         pixel_of(&b.viewport, (dio_point){0, 0, -4.2}));
    assert_at(world_of(&b, one).origin, 0, 0, -5, 1e-4);

    dio_object_set_position(b.scene, one, origin);
    dio_vec2 square = pixel_of(&b.viewport, (dio_point){0.45, 0, 0.45});
    assert_int_equal(hover(&b, square.x, square.y), DIO_HANDLE_ZX);
    feed(&b, (dio_gizmo_mouse){square, true});
    assert_false(feed(&b, (dio_gizmo_mouse){{400, 0}, true})); /* above the horizon */
    dio_scene_destroy(b.scene);
}

TEST(local_moves_snap_along_the_objects_axis) {
    bench b = bench_at(origin, DIO_GIZMO_MOVE, true);
    dio_quat turned = dio_rotation((dio_vec3){0, 0, 1}, atan2f(3, 4));
    dio_object one = add(&b, (dio_object_desc){.rotation = turned, .scale = {7, 2, 3}});
    b.gizmo.local = true;
    b.gizmo.move_step = 0.5;
    drag(&b, (dio_vec2){464, 252}, (dio_vec2){464 + 88, 252 - 66});
    assert_at(world_of(&b, one).origin, 0.8, 0.6, 0, 1e-6);
    dio_scene_destroy(b.scene);
}

TEST(rotation_passes_a_full_turn_and_carries_a_group_round) {
    bench b = bench_at(origin, DIO_GIZMO_ROTATE, false);
    dio_object right = add(&b, (dio_object_desc){.position = {2, 0, 0}});
    add(&b, (dio_object_desc){.position = {-2, 0, 0}});
    b.gizmo.rotate_step = DIO_PI / 12;
    for (int degrees = 45; degrees <= 45 + 453; degrees += 3) {
        float angle = (float)(degrees * DIO_PI / 180);
        feed(&b, (dio_gizmo_mouse){{400 + 100 * cosf(angle), 300 - 100 * sinf(angle)}, true});
        assert_int_equal(b.gizmo.handle, DIO_HANDLE_Z);
    }
    assert_near(b.gizmo.drag.angle, 2.5 * DIO_PI, 1e-9);
    assert_at(world_of(&b, right).origin, 0, 2, 0, 1e-5);
    assert_at(world_of(&b, right).axes[0], 0, 1, 0, 1e-5);
    dio_scene_destroy(b.scene);
}

TEST(a_ring_seen_edge_on_rolls) {
    bench b = bench_at(origin, DIO_GIZMO_ROTATE, true);
    dio_object one = add(&b, (dio_object_desc){0});
    drag(&b, (dio_vec2){440, 300}, (dio_vec2){490, 300});
    assert_at(world_of(&b, one).axes[2], sin(0.5), 0, cos(0.5), 1e-6);
    dio_scene_destroy(b.scene);
}

TEST(scaling_follows_local_axes_and_never_reaches_zero) {
    bench b = bench_at(origin, DIO_GIZMO_SCALE, false);
    dio_quat upright = dio_rotation((dio_vec3){0, 0, 1}, (float)DIO_PI / 2);
    dio_object one = add(&b, (dio_object_desc){.rotation = upright, .scale = {2, 3, 4}});
    dio_object_desc now;
    drag(&b, (dio_vec2){400, 200}, (dio_vec2){400, 150});
    assert_true(dio_object_get(b.scene, one, &now));
    assert_at(now.scale, 3, 3, 4, 1e-5);
    b.gizmo.scale_step = 0.5;
    drag(&b, (dio_vec2){400, 300}, (dio_vec2){510, 300});
    assert_true(dio_object_get(b.scene, one, &now));
    assert_at(now.scale, 6, 6, 8, 1e-5);
    drag(&b, (dio_vec2){400, 200}, (dio_vec2){400, 500});
    assert_true(dio_object_get(b.scene, one, &now));
    assert_at(now.scale, 0.06, 6, 8, 1e-5);
    dio_scene_destroy(b.scene);
}

TEST(objects_under_a_turned_mirrored_parent_change_in_world_space) {
    bench b = bench_at(origin, DIO_GIZMO_MOVE, true);
    dio_object_desc above = {.position = {3, 1, -2},
                             .rotation = dio_rotation((dio_vec3){1, 2, 3}, 1),
                             .scale = {-2, 2, 2}};
    dio_object child = add(&b, (dio_object_desc){0});
    dio_object_set_parent(b.scene, child, dio_object_create(b.scene, &above), DIO_KEEP_WORLD);
    drag(&b, (dio_vec2){480, 300}, (dio_vec2){580, 300});
    assert_at(world_of(&b, child).origin, 1, 0, 0, 1e-5);
    b.gizmo.tool = DIO_GIZMO_ROTATE;
    drag(&b, (dio_vec2){560, 220}, (dio_vec2){420, 240});
    assert_at(world_of(&b, child).origin, 1, 0, 0, 1e-5);
    assert_at(world_of(&b, child).axes[0], 0, 1, 0, 1e-5);
    assert_at(world_of(&b, child).axes[2], 0, 0, 1, 1e-5);
    dio_scene_destroy(b.scene);
}

TEST(repeats_descendants_and_flat_objects_move_once) {
    bench b = bench_at(origin, DIO_GIZMO_MOVE, true);
    dio_object parent = add(&b, (dio_object_desc){0});
    dio_object between = dio_object_create(b.scene, &(dio_object_desc){.parent = parent});
    add(&b, (dio_object_desc){.parent = between});
    add(&b, (dio_object_desc){.scale = {0, 1, 1}});
    b.objects[b.count++] = parent;
    drag(&b, (dio_vec2){480, 300}, (dio_vec2){580, 300});
    for (size_t i = 0; i < b.count; i++)
        assert_at(world_of(&b, b.objects[i]).origin, 1, 0, 0, 1e-6);
    dio_scene_destroy(b.scene);
}

/* Asking each leaf about all of its ancestors would take minutes. */
TEST(leaves_all_along_a_deep_chain_move_once) {
    enum { DEPTH = 100000 };
    static dio_object listed[DEPTH + 1];
    dio_scene *scene = dio_scene_create(NULL);
    dio_object_desc child = {0};
    for (int i = DEPTH; i-- > 0;) {
        child.parent = dio_object_create(scene, &child);
        listed[i] = dio_object_create(scene, &child);
        if (i == DEPTH / 2) listed[DEPTH] = child.parent; /* it carries half of the leaves */
    }
    dio_gizmo_change change = {true, .scale = {1, 1, 1}, .offset = {1, 0, 0}};
    assert_true(dio_gizmo_apply(scene, DEPTH + 1, listed, &change));
    for (int i = 0; i < DEPTH; i++) {
        dio_affine world;
        assert_true(dio_object_world(scene, listed[i], &world));
        assert_at(world.origin, 1, 0, 0, 0);
    }
    dio_scene_destroy(scene);
}

TEST(cancelling_undoes_each_tool) {
    for (dio_gizmo_tool tool = DIO_GIZMO_MOVE; tool <= DIO_GIZMO_SCALE; tool++) {
        bench b = bench_at(origin, tool, false);
        dio_quat askew = dio_rotation((dio_vec3){0, 0, 1}, atan2f(3, 4));
        dio_object one = add(&b, (dio_object_desc){.position = {1, 1, 0}, .rotation = askew});
        add(&b, (dio_object_desc){.position = {-1, -1, 0}});
        feed(&b, (dio_gizmo_mouse){{499, 300}, true});
        assert_true(feed(&b, (dio_gizmo_mouse){{600, 200}, true}));
        assert_true(feed(&b, (dio_gizmo_mouse){{600, 200}, true, .cancel = true}));
        assert_false(feed(&b, (dio_gizmo_mouse){{499, 300}, true}));
        assert_false(b.gizmo.dragging);
        assert_at(world_of(&b, one).origin, 1, 1, 0, 1e-5);
        assert_at(world_of(&b, one).axes[0], 0.8, 0.6, 0, 1e-5);
        dio_scene_destroy(b.scene);
    }
}

TEST(a_drag_that_began_elsewhere_passes_over_the_handles) {
    bench b = bench_at(origin, DIO_GIZMO_MOVE, false);
    add(&b, (dio_object_desc){0});
    feed(&b, (dio_gizmo_mouse){{10, 10}, true});
    feed(&b, (dio_gizmo_mouse){{480, 300}, true});
    assert_false(b.gizmo.dragging);
    assert_int_equal(b.gizmo.handle, DIO_HANDLE_NONE);
    dio_viewport_fly(&b.viewport, 0, 0, 6);
    assert_int_equal(hover(&b, 400, 300), DIO_HANDLE_NONE); /* it is now behind the eye */
    dio_scene_destroy(b.scene);
}

TEST(a_bad_object_fails_the_whole_change) {
    bench b = bench_at(origin, DIO_GIZMO_MOVE, false);
    dio_object good = add(&b, (dio_object_desc){0});
    dio_object flat = dio_object_create(b.scene, &(dio_object_desc){.scale = {1, 0, 1}});
    add(&b, (dio_object_desc){.parent = flat});
    dio_gizmo_change change = {true, .scale = {1, 1, 1}, .offset = {1, 0, 0}};
    assert_false(dio_gizmo_apply(b.scene, b.count, b.objects, &change));
    assert_contains(dio_scene_error(b.scene), "scale of zero");
    dio_object_destroy(b.scene, flat);
    assert_false(dio_gizmo_apply(b.scene, b.count, b.objects, &change));
    assert_false(dio_gizmo_place(&b.gizmo, b.scene, b.count, b.objects));
    assert_contains(dio_scene_error(b.scene), "position 1");
    assert_false(b.gizmo.shown);
    assert_at(world_of(&b, good).origin, 0, 0, 0, 0);
    dio_scene_destroy(b.scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(handles_keep_their_size_on_screen),
        cmocka_unit_test(moves_hold_a_micrometre_far_from_the_origin),
        cmocka_unit_test(a_handle_stays_under_the_cursor_in_a_slanting_view),
        cmocka_unit_test(local_moves_snap_along_the_objects_axis),
        cmocka_unit_test(rotation_passes_a_full_turn_and_carries_a_group_round),
        cmocka_unit_test(a_ring_seen_edge_on_rolls),
        cmocka_unit_test(scaling_follows_local_axes_and_never_reaches_zero),
        cmocka_unit_test(objects_under_a_turned_mirrored_parent_change_in_world_space),
        cmocka_unit_test(repeats_descendants_and_flat_objects_move_once),
        cmocka_unit_test(leaves_all_along_a_deep_chain_move_once),
        cmocka_unit_test(cancelling_undoes_each_tool),
        cmocka_unit_test(a_drag_that_began_elsewhere_passes_over_the_handles),
        cmocka_unit_test(a_bad_object_fails_the_whole_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
