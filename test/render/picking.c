/* Picks name what the picture shows, and say where it is. */
#include "support/picks.h"
#include "support/puppet.h"

static vector in_world(const dio_affine *world, dio_vec3 local) {
    matrix m = {
        {widen(world->axes[0]), widen(world->axes[1]), widen(world->axes[2]), world->origin}};
    return moved_by(m, widen(local));
}

/* The pixel's ray meets the triangle that the pick names, at its position and its depth. */
static void check_triangle(rig *r, const dio_pick *found, ray line) {
    dio_object_desc object = {0};
    dio_mesh_desc mesh = {0};
    dio_affine world = {0};
    assert_true(dio_object_get(r->scene, found->object, &object));
    assert_true(dio_mesh_get(r->scene, object.mesh, &mesh));
    assert_true(dio_object_world(r->scene, found->object, &world));
    assert_true(3 * found->triangle < mesh.index_count);
    vector c[3];
    for (size_t i = 0; i < 3; i++)
        c[i] = in_world(&world, mesh.positions[mesh.indices[3 * found->triangle + i]]);
    vector normal = unit(cross(minus(c[1], c[0]), minus(c[2], c[0])));
    double slope = dot(normal, line.direction);
    assert_at(widen(found->normal), times(normal, slope < 0 ? 1 : -1), 1e-3);
    if (fabs(slope) < 0.1) return; /* a snapped vertex moves the hit far */
    double depth = dot(minus(c[0], line.origin), normal) / slope;
    assert_near(found->depth, depth, 1e-3);
    assert_at(found->position, along(line, depth), 1e-3);
    for (size_t i = 0; i < 3; i++) {
        vector edge = unit(minus(c[(i + 1) % 3], c[i]));
        assert_true(dot(cross(edge, minus(found->position, c[i])), normal) > -1e-3);
    }
}

static void check_solids(rig *r, vector home, float ortho_height) {
    enum { WIDTH = 64, HEIGHT = 48 };
    sheet ball = make_ball(r, 24, 16, 0.1);
    dio_object_desc lump = {dio_mesh_create(r->scene, &ball.mesh), .position = home,
                            .rotation = dio_rotation((dio_vec3){1, 2, 3}, 1),
                            .scale = {-2, 1, 1.5f}};
    dio_object_create(r->scene, &lump);
    add_box(r->scene, (dio_material){0}, plus(home, (vector){0, -1, 0}), (dio_vec3){30, 0.5f, 30});
    dio_camera camera = {plus(home, (vector){1, 2, 4}), home, .ortho_height = ortho_height};
    screen s = open_screen(r, exact_view(WIDTH, HEIGHT));
    picture p = draw(r, s, camera);
    uint64_t seed = 1;
    for (int i = 0; i < 60; i++) {
        uint32_t x = random_below(&seed, WIDTH), y = random_below(&seed, HEIGHT);
        dio_pick found = pick(s, (int32_t)x, (int32_t)y);
        assert_int_equal(found.object.index, p.ids[place_of(&p, x, y)]);
        assert_int_equal(found.hit, found.object.index != 0);
        if (!found.hit) continue;
        assert_true(found.x == (int32_t)x && found.y == (int32_t)y && dio_is_null(found.billboard));
        check_triangle(r, &found, camera_ray(camera, WIDTH, HEIGHT, x + 0.5, y + 0.5));
    }
}

PICTURE_TEST(a_pick_is_on_its_triangle_in_perspective) {
    check_solids(r, (vector){0}, 0);
}

PICTURE_TEST(a_pick_is_on_its_triangle_in_an_orthographic_view) {
    check_solids(r, (vector){0}, 4);
}

PICTURE_TEST(a_pick_holds_a_millimetre_far_from_the_origin) {
    check_solids(r, (vector){1e6, 300, -7e5}, 0);
}

PICTURE_TEST(a_pick_of_a_smoothed_still_is_at_the_centre_of_its_pixel) {
    dio_object strip = add_strip(r, (dio_material){0}, 4.4, 8.6, 0);
    dio_view_desc view = plain_view(16, 16);
    view.samples = 4;
    screen s = open_screen(r, view);
    draw(r, s, pixel_camera(16, 16));
    assert_picks(s, 4, 3, strip);
    assert_picks(s, 8, 3, strip);
    assert_at(pick(s, 6, 3).position, ((vector){6.5, 12.5, 0}), 1e-3);
}

PICTURE_TEST(a_pick_of_terrain_is_on_its_ground_and_in_its_cell) {
    enum { SIDE = 41 };
    float heights[SIDE * SIDE];
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(heights); i++) heights[i] = random_unit(&seed);
    dio_object_desc desc = {dio_terrain_create(r->scene, &(dio_terrain_desc){SIDE, SIDE, heights})};
    dio_object terrain = dio_object_create(r->scene, &desc);
    screen s = open_screen(r, exact_view(48, 48));
    draw(r, s, (dio_camera){{1, 22, 5}});
    for (int i = 0; i < 30; i++) {
        dio_pick found = pick(s, (int)random_below(&seed, 48), (int)random_below(&seed, 48));
        dio_ground ground = {0};
        assert_true(dio_terrain_ground(r->scene, found.object, found.position, &ground));
        assert_true(dio_is_same(found.object, terrain));
        assert_at(found.position, ground.position, 2e-3);
        assert_at(widen(found.normal), widen(ground.normal), 2e-3);
        assert_int_equal(found.triangle / 2,
                         (int)(found.position.z + 20) * (SIDE - 1) + (int)(found.position.x + 20));
    }
}

PICTURE_TEST(a_posed_character_is_picked_where_it_is_drawn) {
    actor a = add_puppet(r, (puppet_recipe){.own_clip = leap_clip()});
    dio_object wall =
        add_wall(r->scene, (dio_material){0}, (dio_point){-9, -9, -2}, (dio_point){30, 9, -2});
    vector at_rest = world_from_node(&a, PUPPET_GLOVE).columns[3];
    play(r, &a, (dio_play_desc){"leap", .offset = 0.2});
    expect_clip(&a, OWN_CLIP, 0.2);
    vector hand = world_from_node(&a, PUPPET_GLOVE).columns[3];
    screen s = open_screen(r, exact_view(9, 9));
    draw(r, s, (dio_camera){plus(hand, (vector){0, 0, 3}), hand});
    dio_pick found = pick(s, 4, 4);
    assert_true(dio_is_same(found.object, dio_object_find(r->scene, a.object, "glove")));
    assert_true(dio_is_same(dio_object_owner(r->scene, found.object), a.object));
    assert_at(found.position, plus(hand, (vector){0, 0, 0.2}), 1e-3);
    draw(r, s, (dio_camera){plus(at_rest, (vector){0, 0, 3}), at_rest});
    assert_picks(s, 4, 4, wall);

    vector waist = {4, 1, 0};
    draw(r, s, (dio_camera){plus(waist, (vector){0, 0, 3}), waist});
    found = pick(s, 4, 4);
    assert_true(dio_is_same(found.object, dio_object_find(r->scene, a.object, "body")));
    assert_at(found.position, waist, 0.5);
}

PICTURE_TEST(a_copy_that_moves_far_away_is_picked_in_that_frame) {
    dio_object moved = add_cubes(r, 1000, (dio_point){0}, (dio_vec3){9, 9, 9})[321];
    screen s = open_screen(r, plain_view(33, 33));
    draw(r, s, (dio_camera){{0, 0, 30}});
    dio_object_set_position(r->scene, moved, (dio_point){5000, 0, 0});
    draw(r, s, (dio_camera){{5000, 0, 4}, {5000, 0, 0}});
    assert_picks(s, 16, 16, moved);
}

PICTURE_TEST(outside_the_view_there_is_nothing) {
    dio_object strip = add_strip(r, (dio_material){0}, -9, 30, 0);
    assert_false(pick(open_screen(r, plain_view(20, 16)), 3, 3).hit);
    screen s = show_pixels(r, 20, 16);
    assert_picks(s, 0, 0, strip);
    assert_picks(s, 19, 15, strip);
    const int32_t outside[][2] = {{-1, -1}, {20, 16}, {20, 0}, {0, 16}, {INT32_MIN, INT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(outside); i++)
        assert_false(pick(s, outside[i][0], outside[i][1]).hit);
}

PICTURE_TEST(a_radius_takes_the_frontmost_thing_where_it_is_closest) {
    dio_object back = add_strip(r, (dio_material){0}, 0, 12, 0);
    dio_object wire = add_strip(r, (dio_material){0}, 5, 6, 3);
    screen s = show_pixels(r, 32, 16);
    assert_true(dio_is_same(pick_within(s, 9, 7, 3).object, back));
    dio_pick found = pick_within(s, 9, 7, 4);
    assert_true(dio_is_same(found.object, wire) && found.x == 5 && found.y == 7);
    assert_at(found.position, ((vector){5.5, 8.5, 3}), 1e-3);
    assert_false(pick_within(s, 20, 0, 8).hit);
    found = pick_within(s, 31, 15, DIO_MAX_PICK_RADIUS);
    assert_true(dio_is_same(found.object, wire) && found.x == 5 && found.y == 15);
    dio_pick_desc too_wide = {.radius = DIO_MAX_PICK_RADIUS + 1};
    assert_refused(r, dio_view_pick(s.engine, s.view, &too_wide, &found), DIO_ERROR_LIMIT);
}

PICTURE_TEST(a_rectangle_lists_what_shows_in_it_once_and_in_order) {
    dio_object right = add_strip(r, (dio_material){0}, 8, 12, 0);
    add_strip(r, (dio_material){0}, 1, 3, -1);
    dio_object left = add_strip(r, (dio_material){0}, 0, 4, 0);
    screen s = show_pixels(r, 16, 16);
    dio_selection found = select_box(s, 8, 9, 3, 2);
    assert_int_equal(found.object_count, 2);
    assert_true(dio_is_same(found.objects[0], right) && dio_is_same(found.objects[1], left));
    assert_int_equal(select_box(s, 4, 0, 7, 15).object_count, 0);
    assert_int_equal(select_box(s, 11, 5, 11, 5).object_count, 1);
    assert_int_equal(select_box(s, INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX).object_count, 2);
    assert_int_equal(select_box(s, -9, 0, -1, 15).object_count, 0);
}

PICTURE_TEST(handles_are_right_after_many_deletions) {
    enum { SIDE = 320, COUNT = SIDE * SIDE };
    dio_point *places = rig_allocate(r, COUNT, sizeof *places);
    dio_object *tiles = rig_allocate(r, COUNT, sizeof *tiles);
    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t x = 0; x < SIDE; x++)
            places[y * SIDE + x] = (vector){x + 0.5, SIDE - 0.5 - y};
    dio_object_desc tile = {dio_mesh_quad(r->scene, 0.8f, 0.8f)};
    dio_object_create_many(r->scene, COUNT, &tile, &(dio_transform_arrays){places}, tiles);
    rig_commit(r);
    for (size_t i = 0; i < COUNT; i += 3) dio_object_destroy(r->scene, tiles[i]);
    for (size_t i = 0; i < COUNT; i += 3) {
        tile.position = places[i];
        tiles[i] = dio_object_create(r->scene, &tile);
    }
    screen s = open_screen(r, exact_view(SIDE, SIDE));
    draw(r, s, pixel_camera(SIDE, SIDE));
    for (int i = COUNT - 1; i >= 0; i -= 1021) assert_picks(s, i % SIDE, i / SIDE, tiles[i]);
    assert_int_equal(select_box(s, 0, 0, SIDE, SIDE).object_count, COUNT);
}

PICTURE_TEST(a_pending_pick_never_names_a_replacement) {
    dio_object old = add_strip(r, (dio_material){0}, 0, 16, 0);
    screen s = show_pixels(r, 16, 16);
    dio_pick_request request = dio_view_request_pick(s.engine, s.view, &(dio_pick_desc){4, 4});
    dio_object_destroy(r->scene, old);
    rig_commit(r);
    dio_object replacement = add_strip(r, (dio_material){0}, 0, 16, 0);
    assert_int_equal(replacement.index, old.index);
    draw(r, s, pixel_camera(16, 16));
    assert_picks(s, 4, 4, replacement);
    dio_pick found = collect(s, request);
    assert_true(dio_is_same(found.object, old));
    assert_refused(r, dio_engine_collect_pick(s.engine, request, true, &found), DIO_ERROR_STALE_ID);
}

PICTURE_TEST(as_many_picks_as_the_limit_may_be_pending_and_outlive_their_view) {
    add_strip(r, (dio_material){0}, 0, 16, 0);
    screen s = show_pixels(r, 16, 16);
    dio_pick_request requests[DIO_MAX_PENDING_PICKS];
    for (int i = 0; i < (int)COUNT_OF(requests); i++)
        requests[i] = dio_view_request_pick(s.engine, s.view, &(dio_pick_desc){i % 16, i / 16});
    dio_pick found = {0};
    assert_refused(r, dio_view_pick(s.engine, s.view, &(dio_pick_desc){0}, &found),
                   DIO_ERROR_LIMIT);
    close_screen(r, s);
    for (int i = (int)COUNT_OF(requests) - 1; i >= 0; i--) {
        while (!dio_engine_collect_pick(s.engine, requests[i], false, &found))
            assert_int_equal(r->unexpected_errors, 0);
        assert_int_equal(found.hit, i < 256);
        assert_int_equal(found.y * 16 + found.x, i < 256 ? i : 0);
    }
}

PICTURE_TEST(resizing_with_a_pick_pending_keeps_the_answer_and_the_edits) {
    dio_object strip = add_strip(r, (dio_material){0}, -500, 500, 0);
    screen s = show_pixels(r, 80, 16);
    dio_camera camera = pixel_camera(80, 16);
    dio_view_desc view = plain_view(80, 16);
    uint64_t seed = 4, bytes[2];
    for (int i = 0; i < 40; i++) {
        dio_pick_request request = dio_view_request_pick(s.engine, s.view, &(dio_pick_desc){0});
        bool showed = view.width > 0;
        uint32_t size = i % 4 < 2 ? (uint32_t)i % 4 : 2 + random_below(&seed, 200);
        view = i % 20 == 19 ? plain_view(80, 16) : plain_view(size, size / 2 + size % 2);
        assert_true(dio_view_update(s.engine, s.view, &view));
        dio_object_set_position(r->scene, strip, (dio_point){0, 8, i + 1});
        rig_commit(r);
        assert_true(dio_view_draw(s.engine, s.view, &camera));
        assert_near(collect(s, request).depth, showed ? 100 - i : 0, 1e-3);
        assert_near(pick(s, 0, 0).depth, view.width > 0 ? 99 - i : 0, 1e-3);
        if (i % 20 == 19) bytes[i / 20] = read_screen(r, s).stats.gpu_bytes;
    }
    assert_true(bytes[1] <= bytes[0]);
}

PICTURE_TEST(a_pick_after_a_change_sees_the_scene_as_it_now_is) {
    dio_object back = add_strip(r, (dio_material){0}, 0, 16, 0);
    dio_object front = add_strip(r, (dio_material){0}, 0, 16, 1);
    screen s = show_pixels(r, 16, 16);
    dio_object_destroy(r->scene, front);
    rig_commit(r);
    assert_picks(s, 4, 4, back);
    dio_object_destroy(r->scene, back);
    rig_commit(r);
    assert_int_equal(select_box(s, 0, 0, 15, 15).object_count, 0);
    assert_false(pick(s, 4, 4).hit);
}

PICTURE_TEST(each_view_answers_from_its_own_picture) {
    dio_object box = add_box(r->scene, (dio_material){0}, (dio_point){0}, (dio_vec3){2, 2, 2});
    screen front = open_screen(r, plain_view(33, 33)), side = open_screen(r, plain_view(9, 17));
    draw(r, front, (dio_camera){{0, 0, 5}});
    draw(r, side, (dio_camera){{-7, 0, 0}, .ortho_height = 5});
    assert_at(pick(front, 16, 16).position, ((vector){0, 0, 1}), 1e-4);
    assert_at(pick(side, 4, 8).position, ((vector){-1, 0, 0}), 1e-4);
    assert_picks(front, 20, 20, box);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_pick_is_on_its_triangle_in_perspective),
        picture_test(a_pick_is_on_its_triangle_in_an_orthographic_view),
        picture_test(a_pick_holds_a_millimetre_far_from_the_origin),
        picture_test(a_pick_of_a_smoothed_still_is_at_the_centre_of_its_pixel),
        picture_test(a_pick_of_terrain_is_on_its_ground_and_in_its_cell),
        picture_test(a_posed_character_is_picked_where_it_is_drawn),
        picture_test(a_copy_that_moves_far_away_is_picked_in_that_frame),
        picture_test(outside_the_view_there_is_nothing),
        picture_test(a_radius_takes_the_frontmost_thing_where_it_is_closest),
        picture_test(a_rectangle_lists_what_shows_in_it_once_and_in_order),
        picture_test(handles_are_right_after_many_deletions),
        picture_test(a_pending_pick_never_names_a_replacement),
        picture_test(as_many_picks_as_the_limit_may_be_pending_and_outlive_their_view),
        picture_test(resizing_with_a_pick_pending_keeps_the_answer_and_the_edits),
        picture_test(a_pick_after_a_change_sees_the_scene_as_it_now_is),
        picture_test(each_view_answers_from_its_own_picture),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
