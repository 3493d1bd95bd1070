#include "tracing.h"

#include <stdlib.h>

static dio_engine *create_tracer(rig *r, bool path_tracing) {
    return dio_trace_create(
        &(dio_trace_desc){rig_watch(r, (dio_vulkan_desc){0}).on_error, r, path_tracing});
}

static void do_nothing(rig *r) {
    (void)r;
}

static int run_on_tracer(bool path_tracing, int argc, char **argv, struct CMUnitTest *tests,
                         size_t count) {
    rig traced = {.program = argv[0]};
    traced.engine = create_tracer(&traced, path_tracing);
    if (!traced.engine) return EXIT_FAILURE;
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    for (size_t i = 0; i < count; i++) tests[i].initial_state = &traced;
    int failures = _cmocka_run_group_tests(argv[0], tests, count, NULL, NULL);
    rig_run_test(&traced, "", do_nothing); /* releases what a failed test left */
    dio_engine_destroy(traced.engine);
    free(traced.screens.items);
    free(traced.blocks.items);
    return failures;
}

int run_trace_tests(int argc, char **argv, struct CMUnitTest *tests, size_t count) {
    return run_on_tracer(false, argc, argv, tests, count);
}

int run_path_tests(int argc, char **argv, struct CMUnitTest *tests, size_t count) {
    return run_on_tracer(true, argc, argv, tests, count);
}

dio_engine *add_tracer(rig *r) {
    dio_engine *engine = create_tracer(r, false);
    assert_true(engine && r->follower_count < COUNT_OF(r->followers));
    r->followers[r->follower_count++] = engine;
    assert_true(dio_engine_apply(engine, dio_scene_snapshot(r->scene)));
    return engine;
}

static dio_mesh make_bar(rig *r) {
    dio_mesh_desc bar = make_ball(r, 8, 8, 0).mesh;
    size_t count = bar.vertex_count;
    dio_vec3 *positions = rig_allocate(r, 2 * count, sizeof *positions), *swell = positions + count;
    uint16_t *joints = rig_allocate(r, 2 * count, sizeof *joints);
    float *weights = rig_allocate(r, 2 * count, sizeof *weights);
    for (size_t i = 0; i < count; i++) {
        dio_vec3 p = bar.positions[i];
        positions[i] = (dio_vec3){p.x + 1, 0.25f * p.y, 0.25f * p.z};
        swell[i] = (dio_vec3){0, 0.25f * p.y, 0.25f * p.z};
        joints[2 * i + 1] = 1;
        weights[2 * i + 1] = fminf(fmaxf(0.5f + 2 * p.x, 0), 1);
        weights[2 * i] = 1 - weights[2 * i + 1];
    }
    return MESH(count, positions, .influences = 2, .joints = joints, .weights = weights,
                .target_count = 1, .targets = &(dio_morph_target){swell},
                .index_count = bar.index_count, .indices = bar.indices);
}

dio_model make_limb(rig *r, dio_material material) {
    const dio_model_node nodes[] = {
        {0, "upper"},
        {1, "lower", {1}},
        {0, "bar", .mesh = make_bar(r), .material = material, .skin = 1}};
    const dio_affine binds[] = {{{0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
                                {{-1}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    const float times[] = {0, 1}, half_turn[] = {0, 0, 0, 1, 0, 0, 1, 0};
    const dio_channel wave = {1, DIO_PROPERTY_ROTATION, 0, 2, times, half_turn};
    const dio_channel swell = {2, DIO_PROPERTY_WEIGHTS, 0, 2, times, times};
    return dio_model_create(
        r->scene, &(dio_model_desc){"limb", 3, nodes, 1, &(dio_skin){2, (uint32_t[]){0, 1}, binds},
                                    2, (dio_clip[]){{"wave", 1, &wave}, {"swell", 1, &swell}}});
}

static bool is_on_edge(const picture *p, size_t at) {
    uint32_t x = (uint32_t)(at % p->width), y = (uint32_t)(at / p->width);
    for (uint32_t row = y - (y > 0); row <= MIN(y + 1, p->height - 1); row++)
        for (uint32_t column = x - (x > 0); column <= MIN(x + 1, p->width - 1); column++)
            if (p->ids[place_of(p, column, row)] != p->ids[at]) return true;
    return false;
}

size_t check_agreement(const picture *drawn, const picture *traced, const char *what) {
    size_t differing = 0, inside = 0, misplaced = 0, allowed = pixel_count(drawn) / 200;
    for (size_t i = 0; i < pixel_count(drawn); i++) {
        bool differs = drawn->ids[i] != traced->ids[i];
        differing += differs;
        inside += differs && !is_on_edge(drawn, i) && !is_on_edge(traced, i);
        misplaced +=
            !differs && drawn->ids[i] &&
            fabsf(drawn->depth[i] - traced->depth[i]) > 0.002f * fabsf(traced->depth[i]) + 0.002f;
    }
    if (differing > allowed || inside > 0 || misplaced > allowed) {
        print_error("%s: %zu of %zu ids differ, %zu of them away from edges; %zu depths differ\n",
                    what, differing, pixel_count(drawn), inside, misplaced);
        assert_same_picture(drawn, traced);
    }
    return differing;
}
