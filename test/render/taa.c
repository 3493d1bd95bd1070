/* Views that take one sample a draw and blend it with earlier ones. */
#include "support/blends.h"
#include "support/marks.h"
#include "support/slider.h"

enum { SIZE = 64, SAMPLES = 8, FRAMES = 16 };

static dio_view_desc still_view(uint32_t samples) {
    dio_view_desc view = plain_view(SIZE, SIZE);
    view.samples = samples;
    return view;
}

static screen open_temporal(rig *r, dio_view_desc view) {
    view.temporal = true;
    return open_screen(r, view);
}

static picture draw_until_refined(rig *r, screen s, dio_camera camera) {
    picture p = draw(r, s, camera);
    int draws = 1;
    for (; dio_view_is_refining(s.engine, s.view) && draws < 99; draws++) p = draw(r, s, camera);
    assert_in_range(draws, SAMPLES, SAMPLES + 1);
    return p;
}

PICTURE_TEST(a_view_at_rest_becomes_the_still_and_stops_refining) {
    dio_object *cubes = add_cubes(r, 30, (dio_point){0}, (dio_vec3){3, 1, 3});
    dio_view_desc view = {SIZE, SIZE, SAMPLES, .no_indirect_light = true};
    screen s = open_temporal(r, view);
    dio_camera camera = {.eye = {4, 5, 7}};
    for (int change = 0; change < 3; change++) {
        if (change == 1) camera.eye.x = 3;
        if (change == 2) dio_object_set_position(r->scene, cubes[0], (dio_point){0, 3, 0});
        picture p = colors_of(r, draw_until_refined(r, s, camera));
        picture again = colors_of(r, draw(r, s, camera));
        assert_false(dio_view_is_refining(s.engine, s.view));
        picture still = colors_of(r, draw_once(r, view, camera));
        assert_like_picture(&p, &still, (leeway){.levels = 1});
        assert_same_picture(&again, &p);
    }
}

PICTURE_TEST(a_view_of_one_sample_comes_to_rest_with_nothing_of_earlier_frames) {
    dio_object swatch = add_swatch(r->scene, swatch_mesh(),
                                   (dio_material_desc){.color = {0, 0, 0, 1}, .unlit = true});
    screen s = open_temporal(r, still_view(1));
    dio_camera camera = {.eye = {0, 0, 9}, .ortho_height = 8};
    draw(r, s, camera);
    dio_object_set_material(r->scene, swatch, unlit(r->scene, WHITE));
    draw(r, s, camera);
    picture p = draw(r, s, camera), still = draw_once(r, still_view(1), camera);
    assert_false(dio_view_is_refining(s.engine, s.view));
    assert_like_picture(&p, &still, (leeway){.levels = 1});
}

static dio_texture checks(rig *r, uint32_t size, uint32_t cell, uint8_t red, uint8_t green) {
    dio_texture_desc desc =
        make_checks(r, size, cell, (const uint8_t[2][4]){{red, green, 0, 255}, {0, 0, 0, 255}});
    return dio_texture_create(r->scene, &desc);
}

static dio_material_desc printed(dio_texture texture) {
    return (dio_material_desc){.color_map.texture = texture, .unlit = true};
}

/* A plain mesh, a skinned one and a billboard cross a backdrop, each in its own lane. Their
 * patterns are too fine for clamping to the colours nearby to hide a wrong motion. */
typedef struct race {
    dio_object plain;
    dio_billboard billboard;
} race;

static const dio_camera RACE_CAMERA = {.eye = {0, 0, 9}, .ortho_height = 8};
static const double START = -2, COURSE = 4.3;

static race start_race(rig *r) {
    dio_object backdrop = add_swatch(r->scene, swatch_mesh(), printed(checks(r, 256, 12, 0, 255)));
    dio_object_set_scale(r->scene, backdrop, (dio_vec3){4, 4, 4});
    dio_object_set_position(r->scene, backdrop, (dio_point){0, 0, -1});
    dio_texture red = checks(r, 64, 16, 255, 0);
    dio_object slider = add_slider(r->scene, printed(red), (dio_vec3){(float)COURSE, 0, 0});
    dio_object_set_position(r->scene, slider, (dio_point){START, 0, 0});
    return (race){
        add_swatch(r->scene, swatch_mesh(), printed(red)),
        add_billboard(r->scene, (dio_sprite_desc){red}, (dio_billboard_desc){.size = {2, 2}})};
}

static void run_race(rig *r, race runners, double time) {
    r->time = time;
    double x = START + COURSE * time;
    dio_object_set_position(r->scene, runners.plain, (dio_point){x, 2.5, 0});
    dio_billboard_update_many(r->scene, 1, &runners.billboard,
                              &(dio_billboard_arrays){.positions = &(dio_point){x, -2.5, 0}});
}

/* The mean difference in red light over a runner's lane. */
static double lane_error(const picture *p, const picture *still, uint32_t lane) {
    enum { LANE = 20, RUNNER_AREA = 16 * 16 };
    double sum = 0;
    for (size_t i = (2 + lane * LANE) * SIZE; i < (2 + (lane + 1) * LANE) * SIZE; i++)
        sum += fabs(linear_light(p->color[i].r) - linear_light(still->color[i].r));
    return sum / RUNNER_AREA;
}

PICTURE_TEST(moving_skinned_and_billboard_surfaces_leave_no_ghosts) {
    race runners = start_race(r);
    screen s = open_temporal(r, still_view(SAMPLES));
    picture p = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        run_race(r, runners, (double)frame / FRAMES);
        p = draw(r, s, RACE_CAMERA);
    }
    picture still = draw_once(r, still_view(SAMPLES), RACE_CAMERA);
    for (uint32_t lane = 0; lane < 3; lane++) {
        double error = lane_error(&p, &still, lane);
        assert_in_picture(&p, error < 0.1, "lane %u is out by %.3f", lane, error);
    }
    uint32_t tail = (uint32_t)(SIZE / 2.0 + 8 * (START + COURSE * r->time - 1)) - 2;
    for (size_t i = 0; i < pixel_count(&p); i++)
        assert_in_picture(&p, i % SIZE >= tail || p.color[i].r <= 2, "a trail at pixel %zu", i);
}

/* Its outline stays where it is, though each point of its rim moves by six pixels a frame. */
PICTURE_TEST(the_rim_of_a_quickly_turning_table_stays_in_place) {
    dio_object table = dio_object_create(
        r->scene, &(dio_object_desc){dio_mesh_cylinder(r->scene, 3, 0.2f), unlit(r->scene, WHITE)});
    dio_view_desc view = still_view(SAMPLES);
    view.no_lod = true;
    dio_camera camera = {.eye = {0, 8, 3}, .ortho_height = 8};
    screen s = open_temporal(r, view);
    picture p = {0};
    for (int frame = 0; frame < 2 * FRAMES; frame++) {
        dio_object_set_rotation(r->scene, table,
                                dio_rotation((dio_vec3){0, 1, 0}, (float)frame / 4));
        p = draw(r, s, camera);
    }
    picture still = draw_once(r, view, camera);
    double misplaced = 0, rim = 2 * DIO_PI * 3 * SIZE / 8;
    for (size_t i = 0; i < pixel_count(&p); i++)
        misplaced += fabs(linear_light(p.color[i].g) - linear_light(still.color[i].g));
    assert_in_picture(&p, misplaced / rim < 1.0 / 3, "the rim is out by %.2f pixels",
                      misplaced / rim);
}

static void plant_forest(rig *r) {
    enum { TREES = 3000 };
    dio_point *spots = rig_allocate(r, TREES, sizeof *spots);
    uint64_t seed = 5;
    for (size_t i = 0; i < TREES; i++) {
        spots[i].x = random_between(&seed, -250, 250);
        spots[i].z = random_between(&seed, -250, 250);
    }
    dio_billboard_desc tree = {
        .sprite = dio_sprite_create(r->scene, &(dio_sprite_desc){.color = {1, 1, 1}}),
        .size = {3, 7}};
    dio_billboard_create_many(r->scene, TREES, &tree, &(dio_billboard_arrays){.positions = spots},
                              NULL);
}

/* How far the light of a pixel strays from changing steadily, as the eye drifts sideways. */
static double flicker(rig *r, screen s) {
    picture frames[2 * FRAMES];
    double sum = 0;
    for (int i = 0; i < 2 * FRAMES; i++) {
        frames[i] = draw(r, s, (dio_camera){{i * 0.8, 200, 400}, {i * 0.8, 0, 0}});
        for (size_t j = 0; i >= FRAMES && j < SIZE * SIZE; j++)
            sum += fabs(linear_light(frames[i].color[j].g) -
                        2 * linear_light(frames[i - 1].color[j].g) +
                        linear_light(frames[i - 2].color[j].g));
    }
    return sum;
}

PICTURE_TEST(a_distant_forest_flickers_far_less_than_with_one_sample) {
    plant_forest(r);
    double plain = flicker(r, open_screen(r, still_view(1)));
    assert_true(plain > 100);
    assert_near(flicker(r, open_temporal(r, still_view(SAMPLES))) / plain, 0, 0.35);
}

PICTURE_TEST(lines_text_and_the_grid_are_as_crisp_in_motion_as_without) {
    dio_debug_style persistent = {.group = 1};
    dio_debug *list = dio_scene_debug(r->scene);
    dio_debug_line(list, (dio_point){-2, 0.3, 0}, (dio_point){2, 2, 1}, &persistent);
    dio_debug_text(list, (dio_point){-1, 1, 0}, "Ag", &(dio_text_style){persistent});
    dio_view_desc moving = still_view(SAMPLES), plain = still_view(1);
    moving.grid = plain.grid = true;
    screen s = open_temporal(r, moving);
    for (int frame = 0; frame < SAMPLES; frame++) {
        dio_camera camera = {.eye = {0.13 * frame, 2, 5}};
        picture p = draw(r, s, camera), single = draw_once(r, plain, camera);
        assert_true(light_in_picture(&single) > 50);
        assert_like_picture(&p, &single, (leeway){.levels = 2});
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_view_at_rest_becomes_the_still_and_stops_refining),
        picture_test(a_view_of_one_sample_comes_to_rest_with_nothing_of_earlier_frames),
        picture_test(moving_skinned_and_billboard_surfaces_leave_no_ghosts),
        picture_test(the_rim_of_a_quickly_turning_table_stays_in_place),
        picture_test(a_distant_forest_flickers_far_less_than_with_one_sample),
        picture_test(lines_text_and_the_grid_are_as_crisp_in_motion_as_without),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
