/* The compute and hardware rasterisers give the same picture, and meet without cracks. */
#include "support/picture.h"
#include "support/random_scene.h"

enum { WIDTH = 160, HEIGHT = 120, CELLS = 96, WAYS = 5 };

/* The same view in an engine for each way of sharing out triangles; the first is the default. */
static void open_screens(rig *r, dio_view_desc view, screen screens[WAYS]) {
    const dio_vulkan_desc ways[WAYS - 1] = {
        {.rasterizer = DIO_RASTERIZER_COMPUTE, .large_triangle = 2},
        {.rasterizer = DIO_RASTERIZER_COMPUTE, .large_triangle = 50},
        {.rasterizer = DIO_RASTERIZER_HARDWARE, .large_triangle = 1},
        {.rasterizer = DIO_RASTERIZER_HARDWARE, .large_triangle = 100000},
    };
    screens[0] = open_screen(r, view);
    for (int i = 1; i < WAYS; i++)
        screens[i] = open_screen_on(r, rig_add_engine(r, ways[i - 1]), view);
}

static picture draw_every_way(rig *r, const screen screens[WAYS], dio_camera camera) {
    picture usual = draw(r, screens[0], camera);
    for (int i = 1; i < WAYS; i++) {
        picture other = draw(r, screens[i], camera);
        assert_same_picture(&other, &usual);
    }
    return usual;
}

PICTURE_TEST(every_rasterizer_draws_a_random_scene_alike) {
    uint64_t seed = 11;
    add_random_scene(r, seed, 120);
    add_box(r->scene, (dio_material){0}, (dio_point){0, -15, 0}, (dio_vec3){5000, 1, 5000});
    screen screens[WAYS];
    open_screens(r, (dio_view_desc){.width = WIDTH, .height = HEIGHT, .no_indirect_light = true},
                 screens);
    for (int i = 0; i < 6; i++) {
        picture p = draw_every_way(r, screens, random_camera(&seed));
        assert_true(pixels_covered(&p) > 0);
    }
}

/* Grid lines from -1000 to 1000 m, with gaps from 5 cm to 40 m between the outermost two. */
static void space_lines(uint64_t *seed, float lines[CELLS + 1]) {
    lines[1] = -150;
    for (int i = 2; i < CELLS; i++) lines[i] = lines[i - 1] + 0.05f * powf(800, random_unit(seed));
    lines[0] = -1000;
    lines[CELLS] = 1000;
}

/* Under a quarter of the way to either neighbour, so that no triangle turns over. */
static float jittered(uint64_t *seed, const float lines[CELLS + 1], size_t i) {
    if (i == 0 || i == CELLS) return lines[i];
    float room = fminf(lines[i] - lines[i - 1], lines[i + 1] - lines[i]);
    return lines[i] + room * random_between(seed, -0.24f, 0.24f);
}

static dio_object add_jittered_grid(rig *r, uint64_t seed) {
    float columns[CELLS + 1], rows[CELLS + 1];
    space_lines(&seed, columns);
    space_lines(&seed, rows);
    sheet grid = make_sheet(r, CELLS, CELLS);
    for (size_t i = 0; i < grid.mesh.vertex_count; i++) {
        grid.positions[i].x = jittered(&seed, columns, i % (CELLS + 1));
        grid.positions[i].y = jittered(&seed, rows, i / (CELLS + 1));
    }
    return dio_object_create(r->scene, &(dio_object_desc){dio_mesh_create(r->scene, &grid.mesh)});
}

/* Every vertex on a pixel centre, where only the tie rule decides who draws. */
static dio_object add_aligned_grid(rig *r) {
    sheet grid = make_sheet(r, 40, 40);
    for (size_t i = 0; i < grid.mesh.vertex_count; i++) {
        dio_vec3 *p = &grid.positions[i];
        *p = (dio_vec3){roundf(p->x * p->x * 400) - 9.5f, roundf(p->y * p->y * 400) - 9.5f, 0};
    }
    return dio_object_create(r->scene, &(dio_object_desc){dio_mesh_create(r->scene, &grid.mesh)});
}

static void check_covers(rig *r, const screen screens[WAYS], dio_camera camera, dio_object grid) {
    picture p = draw_every_way(r, screens, camera);
    size_t cracks = pixel_count(&p) - pixels_showing(&p, grid);
    assert_in_picture(&p, cracks == 0, "%zu pixels fall through", cracks);
}

PICTURE_TEST(a_grid_of_tiny_and_huge_triangles_covers_every_pixel) {
    dio_view_desc view = exact_view(WIDTH, HEIGHT);
    screen screens[WAYS];
    open_screens(r, view, screens);

    dio_object aligned = add_aligned_grid(r);
    check_covers(r, screens, pixel_camera(WIDTH, HEIGHT), aligned);
    dio_object_destroy(r->scene, aligned);

    dio_object grid = add_jittered_grid(r, 12);
    const dio_camera cameras[] = {
        pixel_camera(WIDTH, HEIGHT),
        {.eye = {0, 0, 50}, .up = {1, 2, 0}, .ortho_height = 500},
        {.eye = {30, -40, 90}, .up = {-1, 3, 0}},
        {.eye = {3, 2, 4}, .target = {8, 5, 0}, .up = {0, 0, 1}},
        {.eye = {-20, 7, 0.05}, .target = {-20.05, 7.04, 0}, .up = {0, 0, 1}},
    };
    for (size_t i = 0; i < COUNT_OF(cameras); i++) check_covers(r, screens, cameras[i], grid);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(every_rasterizer_draws_a_random_scene_alike),
        picture_test(a_grid_of_tiny_and_huge_triangles_covers_every_pixel),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
