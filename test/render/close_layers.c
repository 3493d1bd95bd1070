/* LOD never lets a surface show through another that lies close over it. What must be seen follows
 * from the shapes: an outer shell hides all of an inner one, and a drape all the ground under it.
 */
#include "support/props.h"
#include "support/ray_caster.h"

#include "support/picture.h"

#define INNER_SCALE 0.997f

static dio_mesh_desc ball_of(rig *r, uint32_t columns, float radius) {
    sheet ball = make_ball(r, columns, columns / 2, 0);
    for (size_t i = 0; i < ball.mesh.vertex_count; i++)
        ball.positions[i] = narrow(times(widen(ball.positions[i]), radius));
    ball.mesh.smooth = true;
    return ball.mesh;
}

typedef struct shells {
    dio_object_desc inner, outer;
} shells;

/* The outer ball is the finer, so that at full detail it holds all of the inner. */
static shells make_shells(rig *r, uint32_t outer_columns) {
    dio_mesh_desc inner = ball_of(r, 70, INNER_SCALE), outer = ball_of(r, outer_columns, 1);
    return (shells){{dio_mesh_create(r->scene, &inner), unlit(r->scene, RED)},
                    {dio_mesh_create(r->scene, &outer), unlit(r->scene, BLUE)}};
}

static size_t red_pixels(const picture *p) {
    size_t count = 0;
    for (size_t i = 0; i < pixel_count(p); i++) count += p->color[i].r > 0;
    return count;
}

/* Snapping can move an outline by 1/256 pixel, so the balls stay over 8 pixels across. */
static void check_no_red(rig *r, dio_point at) {
    screen s = open_screen(r, plain_view(120, 120));
    for (int distance = 2; distance < 24; distance += distance / 2) {
        dio_point eye = step_along(at, unit((vector){1, 2, 3}), distance);
        picture p = draw(r, s, (dio_camera){.eye = eye, .target = at, .far_clip = 30});
        assert_true(pixels_covered(&p) > 50);
        assert_in_picture(&p, red_pixels(&p) == 0, "%zu red pixels from %d m", red_pixels(&p),
                          distance);
    }
    close_screen(r, s);
}

static uint64_t triangles_from_afar(rig *r, dio_point at) {
    dio_camera camera = {.eye = plus(at, (vector){0, 0, 12}), .target = at, .far_clip = 30};
    return draw_once(r, plain_view(120, 120), camera).stats.triangles_drawn;
}

PICTURE_TEST(an_inner_shell_never_shows) {
    shells both = make_shells(r, 96);
    dio_object_create(r->scene, &both.inner);
    dio_object_create(r->scene, &both.outer);
    check_no_red(r, (dio_point){0});
}

PICTURE_TEST(nor_does_it_through_a_large_mesh_far_from_the_origin) {
    shells both = make_shells(r, 200);
    both.inner.position = both.outer.position = (dio_point){5e5, 20, -3e5};
    both.outer.rotation = dio_rotation((dio_vec3){1, 2, 3}, 1);
    both.inner.scale = (dio_vec3){-1, 1, 1};
    dio_object_create(r->scene, &both.outer);
    dio_object_create(r->scene, &both.inner);
    check_no_red(r, both.inner.position);
}

PICTURE_TEST(nor_when_both_shells_are_one_mesh) {
    dio_mesh_desc parts[] = {ball_of(r, 70, INNER_SCALE), ball_of(r, 96, 1)};
    size_t count = parts[0].index_count + parts[1].index_count, next = 0;
    dio_vec3 *positions = rig_allocate(r, count, sizeof *positions);
    dio_rgba *colors = rig_allocate(r, count, sizeof *colors);
    for (size_t part = 0; part < 2; part++)
        for (size_t i = 0; i < parts[part].index_count; i++, next++) {
            positions[next] = parts[part].positions[parts[part].indices[i]];
            colors[next] = dio_srgb(part ? BLUE : RED);
        }
    dio_mesh mesh = dio_mesh_create(r->scene, &(dio_mesh_desc){count, positions, .colors = colors});
    dio_object_create(r->scene, &(dio_object_desc){mesh, unlit(r->scene, WHITE)});
    check_no_red(r, (dio_point){0});
}

PICTURE_TEST(nor_when_the_outer_shell_is_dynamic_or_comes_later) {
    shells both = make_shells(r, 96);
    dio_object_create(r->scene, &both.inner);
    assert_in_range(triangles_from_afar(r, (dio_point){0}), 1, 1000);
    dio_mesh_desc outer = ball_of(r, 100, 1);
    outer.dynamic = true;
    dio_object_create(r->scene, &both.outer);
    check_no_red(r, (dio_point){0});
    dio_mesh_update(r->scene, both.outer.mesh, &outer);
    check_no_red(r, (dio_point){0});
}

PICTURE_TEST(shells_that_part_are_simplified_again) {
    shells both = make_shells(r, 96);
    both.outer.position.x = 100;
    dio_object_create(r->scene, &both.inner);
    dio_object outer = dio_object_create(r->scene, &both.outer);
    uint64_t alone = triangles_from_afar(r, (dio_point){0});
    dio_object_set_position(r->scene, outer, (dio_point){0});
    check_no_red(r, (dio_point){0});
    dio_object_destroy(r->scene, outer);
    assert_int_equal(triangles_from_afar(r, (dio_point){0}), alone);
}

static uint64_t triangles_in_world(rig *r, uint32_t world) {
    dio_camera camera = {.eye = {0, 0, 12}, .far_clip = 30, .world = world};
    return draw_once(r, plain_view(120, 120), camera).stats.triangles_drawn;
}

PICTURE_TEST(shells_are_layers_only_while_they_share_a_world) {
    shells both = make_shells(r, 96);
    both.inner.world = 1;
    both.outer.world = 2;
    dio_object_create(r->scene, &both.inner);
    uint64_t alone = triangles_in_world(r, 1);
    dio_object outer = dio_object_create(r->scene, &both.outer);
    assert_int_equal(triangles_in_world(r, 1), alone);
    uint64_t outer_alone = triangles_in_world(r, 2);
    assert_in_range(outer_alone, 1, 1000);
    dio_object_set_world_index(r->scene, outer, 1);
    assert_true(triangles_in_world(r, 1) > alone + outer_alone);
}

PICTURE_TEST(a_still_finds_layers_that_have_only_just_stopped) {
    shells both = make_shells(r, 96);
    dio_object_create(r->scene, &both.inner);
    dio_object outer = dio_object_create(r->scene, &both.outer);
    for (int step = 4; step >= 0; step--) {
        dio_object_set_position(r->scene, outer, (dio_point){10.0 * step, 0, 0});
        rig_commit(r);
    }
    dio_view_desc still = plain_view(120, 120);
    still.samples = 2;
    picture p = draw_once(r, still, (dio_camera){.eye = {0, 0, 8}});
    assert_in_picture(&p, red_pixels(&p) == 0, "%zu red pixels", red_pixels(&p));
}

/* Copies stand 50 m apart along X. */
static dio_object *spawn_row(rig *r, dio_model model, size_t count) {
    dio_point *places = rig_allocate(r, count, sizeof *places);
    dio_object *copies = rig_allocate(r, count, sizeof *copies);
    for (size_t i = 0; i < count; i++) places[i].x = 50.0 * (double)i;
    dio_spawn_many(r->scene, model, count, NULL, &(dio_transform_arrays){.positions = places},
                   copies);
    return copies;
}

PICTURE_TEST(every_copy_in_a_crowd_keeps_its_layers) {
    enum { COPIES = 6000, FIRST = 100 };
    shells both = make_shells(r, 96);
    dio_model_node nodes[] = {{.mesh = both.inner.mesh, .material = both.inner.material},
                              {.mesh = both.outer.mesh, .material = both.outer.material}};
    dio_model model =
        dio_model_create(r->scene, &(dio_model_desc){.node_count = 2, .nodes = nodes});
    dio_object *copies = spawn_row(r, model, COPIES);
    check_no_red(r, (dio_point){50.0 * (COPIES - 1), 0, 0});
    for (size_t i = 0; i < FIRST; i++) dio_object_destroy(r->scene, copies[i]);
    check_no_red(r, (dio_point){50.0 * FIRST, 0, 0});
}

PICTURE_TEST(so_do_the_last_few_of_a_crowd_if_they_alone_are_dressed) {
    enum { BODIES = 1100, DRESSED = 100 };
    shells both = make_shells(r, 96);
    for (int i = 0; i < BODIES + DRESSED; i++) {
        dio_object_desc *part = i < BODIES ? &both.inner : &both.outer;
        part->position.x = 50.0 * (i < BODIES ? i : i - DRESSED);
        dio_object_create(r->scene, part);
    }
    check_no_red(r, both.outer.position);
}

PICTURE_TEST(a_layer_that_is_put_on_while_walking_is_kept) {
    shells both = make_shells(r, 96);
    dio_object body = dio_object_create(r->scene, &both.inner);
    both.outer.position.y = 20;
    dio_object coat = dio_object_create(r->scene, &both.outer);
    screen s = open_screen(r, plain_view(120, 120));
    for (int frame = 0; frame < 8; frame++) {
        dio_point at = {0.01 * frame};
        dio_object_set_position(r->scene, body, at);
        dio_object_set_position(r->scene, coat, (dio_point){at.x, frame < 5 ? 20 : 0});
        picture p = draw(r, s, (dio_camera){{at.x, 0, 5}, at, .far_clip = 10});
        assert_true(frame < 5 || red_pixels(&p) == 0);
    }
}

/* The body is skinned to a joint that is 3 m up at rest, and the helmet hangs on that joint. */
PICTURE_TEST(a_skinned_body_stays_inside_what_a_joint_carries) {
    shells both = make_shells(r, 96);
    dio_mesh_desc body = ball_of(r, 70, INNER_SCALE);
    float *weights = rig_allocate(r, body.vertex_count, sizeof *weights);
    for (size_t i = 0; i < body.vertex_count; i++) weights[i] = 1;
    body.influences = 1;
    body.joints = rig_allocate(r, body.vertex_count, sizeof(uint16_t));
    body.weights = weights;
    dio_model_node nodes[] = {
        {.name = "head", .position = {0, 3, 0}},
        {.mesh = dio_mesh_create(r->scene, &body), .material = both.inner.material, .skin = 1},
        {.parent = 1, .mesh = both.outer.mesh, .material = both.outer.material}};
    dio_model_desc desc = {
        .node_count = 3, .nodes = nodes, .skin_count = 1, .skins = &(dio_skin){1, (uint32_t[]){0}}};
    spawn_row(r, dio_model_create(r->scene, &desc), 2000);
    check_no_red(r, (dio_point){50.0 * 1999, 3, 0});
}

enum { GROUND_SIDE = 257, DRAPE_CELLS = 48 };

static dio_object add_ground(rig *r) {
    float *heights = rig_allocate(r, (size_t)GROUND_SIDE * GROUND_SIDE, sizeof *heights);
    for (int z = 0; z < GROUND_SIDE; z++)
        for (int x = 0; x < GROUND_SIDE; x++)
            heights[z * GROUND_SIDE + x] =
                (float)(0.8 * sin(x * 0.05) * cos(z * 0.07) + 0.03 * sin((x + z) * 0.4));
    dio_terrain_desc desc = {GROUND_SIDE, GROUND_SIDE, heights, 64, 64};
    return dio_object_create(
        r->scene, &(dio_object_desc){dio_terrain_create(r->scene, &desc), unlit(r->scene, RED)});
}

/* 8 m a side, and 2 cm over the ground at each vertex. */
static dio_object add_drape(rig *r, dio_object ground, bool faces_down) {
    sheet drape = make_sheet(r, DRAPE_CELLS, DRAPE_CELLS);
    for (size_t i = 0; i < drape.mesh.vertex_count; i++) {
        dio_vec3 at = drape.positions[i];
        dio_ground under;
        dio_point above = {8 * at.x - 4, 0, (8 * at.y - 4) * (faces_down ? 1 : -1)};
        assert_true(dio_terrain_ground(r->scene, ground, above, &under));
        drape.positions[i] = narrow(plus(under.position, (vector){0, 0.02, 0}));
    }
    dio_material_desc paint = {.color = dio_srgb(BLUE), .unlit = true, .double_sided = true};
    return dio_object_create(r->scene, &(dio_object_desc){dio_mesh_create(r->scene, &drape.mesh),
                                                          dio_material_create(r->scene, &paint)});
}

/* LOD may move an outline by a pixel, so only what lies within that counts. */
static size_t holes_in(const picture *p, const picture *alone, dio_object drape) {
    size_t holes = 0, width = p->width;
    for (size_t i = width; i + width < pixel_count(p); i++) {
        const uint32_t *id = &alone->ids[i];
        bool is_inside = id[-1] == drape.index && id[1] == drape.index &&
                         *(id - width) == drape.index && id[width] == drape.index;
        holes += is_inside && p->ids[i] != drape.index;
    }
    return holes;
}

/* Seen from above the steepest slope, so that no hill hides any of it. */
static void check_drape_is_whole(rig *r, bool faces_down) {
    dio_object ground = add_ground(r), drape = add_drape(r, ground, faces_down);
    for (int distance = 20; distance <= 80; distance *= 2) {
        dio_camera camera = {.eye = times(unit((vector){1, 2, 1.5}), distance)};
        dio_object_set_hidden(r->scene, ground, true);
        picture alone = draw_once(r, exact_view(160, 160), camera);
        dio_object_set_hidden(r->scene, ground, false);
        picture p = draw_once(r, plain_view(160, 160), camera);
        assert_true(pixels_showing(&alone, drape) > 100);
        assert_in_picture(&p, holes_in(&p, &alone, drape) == 0, "%zu holes from %d m",
                          holes_in(&p, &alone, drape), distance);
        /* The ground away from the drape is still simplified. */
        assert_in_range(p.stats.triangles_drawn, 1, 2 * GROUND_SIDE * GROUND_SIDE / 3);
    }
}

PICTURE_TEST(a_drape_over_terrain_stays_whole) {
    check_drape_is_whole(r, false);
}

PICTURE_TEST(so_does_one_that_is_wound_the_other_way) {
    check_drape_is_whole(r, true);
}

/* 4,096 copies at 14,000 triangles each are over three times the budget. */
PICTURE_TEST(past_the_budget_the_smallest_on_screen_give_way) {
    enum { SIDE = 64, COPIES = SIDE * SIDE };
    shells both = make_shells(r, 96);
    dio_point *places = rig_allocate(r, COPIES, sizeof *places);
    for (int i = 1; i < COPIES; i++) {
        int column = i % SIDE - SIDE / 2, row = i / SIDE + 12;
        places[i] = (dio_point){2.5 * column, 2.5 * row, -400};
    }
    dio_object_create_many(r->scene, COPIES, &both.inner,
                           &(dio_transform_arrays){.positions = places}, NULL);
    dio_object_create_many(r->scene, COPIES, &both.outer,
                           &(dio_transform_arrays){.positions = places}, NULL);
    picture p = draw_once(r, plain_view(120, 120), (dio_camera){.eye = {0, 0, 20}});
    assert_in_range(p.stats.triangles_drawn, 1, 1 << 20);
    for (uint32_t y = 56; y < 64; y++)
        for (uint32_t x = 56; x < 64; x++) assert_int_equal(p.color[place_of(&p, x, y)].r, 0);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(an_inner_shell_never_shows),
        picture_test(nor_does_it_through_a_large_mesh_far_from_the_origin),
        picture_test(nor_when_both_shells_are_one_mesh),
        picture_test(nor_when_the_outer_shell_is_dynamic_or_comes_later),
        picture_test(shells_that_part_are_simplified_again),
        picture_test(shells_are_layers_only_while_they_share_a_world),
        picture_test(a_still_finds_layers_that_have_only_just_stopped),
        picture_test(every_copy_in_a_crowd_keeps_its_layers),
        picture_test(so_do_the_last_few_of_a_crowd_if_they_alone_are_dressed),
        picture_test(a_layer_that_is_put_on_while_walking_is_kept),
        picture_test(a_skinned_body_stays_inside_what_a_joint_carries),
        picture_test(a_drape_over_terrain_stays_whole),
        picture_test(so_does_one_that_is_wound_the_other_way),
        picture_test(past_the_budget_the_smallest_on_screen_give_way),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
