/* Sections, colour maps and wide strokes in the Vulkan engine against the ray-traced one. */
#include "render/support/random_scene.h"
#include "tracing.h"

enum { WIDTH = 128, HEIGHT = 96, SOLIDS = 8 };

static dio_vec3 random_way(uint64_t *seed) {
    return (dio_vec3){random_between(seed, -1, 1), random_between(seed, -1, 1),
                      random_between(seed, -1, 1)};
}

/* They overlap in pairs, and every other one is mirrored. The last is on a layer of its own. */
static void add_solids(rig *r, uint64_t *seed) {
    dio_mesh meshes[] = {dio_mesh_box(r->scene, (dio_vec3){3, 2, 4}),
                         dio_mesh_sphere(r->scene, 1.6f), dio_mesh_torus(r->scene, 2, 0.7f),
                         dio_mesh_cylinder(r->scene, 1, 5)};
    for (uint32_t i = 0; i < SOLIDS; i++) {
        dio_object solid = OBJECT(
            meshes[i % COUNT_OF(meshes)], MATERIAL(.color = {0.2f, 0.4f, 0.6f, 1}, .unlit = true),
            .position = step_along((dio_point){i & 2 ? 2 : -2, i & 4 ? 2 : -2},
                                   widen(random_way(seed)), 0.4),
            .rotation = dio_rotation(random_way(seed), random_between(seed, 0, 3)),
            .scale = {i % 2 ? -0.6f : 0.6f, 0.6f, 0.6f}, .layers = i + 1 == SOLIDS ? 2 : 0);
        if (i % 3) OVERRIDE(solid, DIO_FIELD_SCALAR, .scalar = (float)i / SOLIDS);
    }
    OBJECT(dio_mesh_plane(r->scene, 30, 30), unlit(r->scene, GREY), .position = {0, -2, 0});
}

static void add_strokes(rig *r, uint64_t *seed) {
    enum { POINTS = 34, ENDS = 6 };
    dio_vec3 places[POINTS + ENDS];
    float scalars[COUNT_OF(places)];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        places[i] = dio_vec3_scale(random_way(seed), 5);
        scalars[i] = random_unit(seed);
    }
    OBJECT(MESH(POINTS, places, .topology = DIO_TOPOLOGY_POINTS, .scalars = scalars),
           MATERIAL(.point_size = 5.5f));
    OBJECT(MESH(ENDS, places + POINTS, .topology = DIO_TOPOLOGY_LINES, .scalars = scalars));
}

static dio_view_desc random_section(uint32_t round, uint64_t *seed) {
    dio_view_desc desc = exact_view(WIDTH, HEIGHT);
    desc.section = (dio_section_style){
        .cutaway = round % 2, .no_caps = round == 4, .no_hatching = true, .uncut_layers = 2};
    for (uint32_t i = 0; i <= round % 3; i++)
        desc.section.planes[i] = (dio_section_plane){
            widen(random_way(seed)), dio_vec3_add(random_way(seed), (dio_vec3){0, 0.3f, 0.8f})};
    desc.scalars = (dio_scalar_style){DIO_COLOR_MAP_VIRIDIS + round % 4};
    desc.line_width = 3;
    return desc;
}

static size_t compare_picks(screen drawn, screen traced) {
    size_t caps = 0;
    for (int32_t i = 0; i < 64; i++) {
        dio_pick_desc where = {WIDTH / 2 + 8 * (i % 8) - 28, HEIGHT / 2 + 8 * (i / 8) - 28};
        dio_pick got = {0}, wanted = {0};
        assert_true(dio_view_pick(drawn.engine, drawn.view, &where, &got) &&
                    dio_view_pick(traced.engine, traced.view, &where, &wanted));
        if (!got.hit || !dio_is_same(got.object, wanted.object) ||
            fabsf(got.depth - wanted.depth) > 0.1f)
            continue; /* the ids and depths have been compared */
        assert_true(got.on_cap == wanted.on_cap && got.has_scalar == wanted.has_scalar);
        assert_near(got.scalar, wanted.scalar, 0.01);
        assert_near(dio_point_distance(got.position, wanted.position), 0, 0.02);
        assert_near(dio_vec3_dot(got.normal, wanted.normal), 1, 0.02);
        caps += got.on_cap;
    }
    return caps;
}

PICTURE_TEST(random_sections_agree) {
    uint64_t seed = 5;
    size_t caps = 0;
    add_solids(r, &seed);
    add_strokes(r, &seed);
    dio_engine *tracer = add_tracer(r);
    for (uint32_t round = 0; round < 6; round++) {
        dio_view_desc desc = random_section(round, &seed);
        dio_camera camera = {plus((dio_point){0, 3, 9}, times(widen(random_way(&seed)), 3)),
                             .ortho_height = round == 2 ? 11 : 0};
        screen real = open_screen(r, desc), oracle = open_screen_on(r, tracer, desc);
        picture drawn = draw(r, real, camera), traced = draw(r, oracle, camera);
        check_agreement(&drawn, &traced, "sections");
        assert_like_picture(&drawn, &traced, ((leeway){2, 0.05, WIDTH * HEIGHT / 100}));
        caps += compare_picks(real, oracle);
    }
    assert_true(caps > 20);
}

PICTURE_TEST(the_tracer_says_that_it_has_no_edges) {
    screen s =
        open_screen_on(r, add_tracer(r), (dio_view_desc){8, 8, .edges.kind = DIO_EDGES_FEATURE});
    rig_commit(r);
    assert_refused(r, dio_view_draw(s.engine, s.view, &(dio_camera){.eye.z = 1}),
                   DIO_ERROR_UNSUPPORTED);
    assert_contains(r->last_error.message, "cannot draw edges");
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(random_sections_agree),
        picture_test(the_tracer_says_that_it_has_no_edges),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
